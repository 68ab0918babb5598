//! Chooses the one design, map or program to check among what a student handed in, and reads it with the rest.

use super::class::{Student, System};
use super::documents::Documents;
use super::names::{
    base_name, before_resubmission, is_document, is_milestone, is_preferred, is_test, program_or_design, was_preferred,
};
use super::project;
use super::review::NoScore;
use super::rubric::Rubric;
use super::uploads::{self, File, Held};
use crate::course::download::Download;
use crate::course::integrity::is_not_begun;
use crate::course::playtest::{self, Neighbour};
use crate::diagnostic::Rule;
use crate::formats::code::{Code, Language};
use crate::formats::{self, Format, Overrides, Reading, Source, table};
use crate::proof::check::{Assignment, RuleSet};
use crate::text::{join_some, name_key};

pub(crate) struct Submission {
    file: File,
    /// What the work is for: the rubric's assignment, or else the one that the files show. `None` leaves it to the
    /// design's own kind.
    pub assignment: Option<Assignment>,
    /// The designs and programs that were not chosen.
    passed_over: Vec<File>,
    /// All that was handed in.
    all: Vec<Held>,
    /// Only where they had to be opened to make the choice.
    documents: Option<Documents>,
    is_from_canvas: bool,
    /// The whole program, where `file` is the one with `main` in C++ or Java.
    code: Option<Code>,
}

impl Submission {
    /// Fails with the reason why a person must choose.
    pub fn choose(
        download: &Download,
        student: &Student,
        rubric: Option<&Rubric>,
        notes: &mut Vec<String>,
    ) -> Result<Self, NoScore> {
        let (asked, prefer) = (rubric.map(|it| it.rules.assignment), rubric.and_then(|it| it.prefer.as_deref()));
        let (mut found, all) = uploads::list(download, student, asked == Some(Assignment::Storyboard), notes)?;
        let is_wanted = |name: &str| was_preferred(prefer, name);
        if is_handed_in_as_code(&found, &all, asked, &is_wanted) {
            return Self::of_code(download, student, all, &is_wanted, notes);
        }
        let mut assignment = asked.or_else(|| found.iter().any(is_the_game).then_some(Assignment::Program));
        let has_a_design = found.iter().any(is_a_design);
        let may_be_drawn = match assignment {
            Some(Assignment::Storyboard) => true,
            Some(Assignment::Pitch | Assignment::None) => found.is_empty(),
            Some(_) => false,
            None => !has_a_design,
        };
        let documents = may_be_drawn.then(|| Documents::open(download, &all)).transpose()?;
        let mut map = None;
        if let Some(documents) = &documents {
            let is_wanted = matches!(assignment, None | Some(Assignment::Storyboard)) && !has_a_design;
            map = match documents.map(download, prefer)? {
                None if !has_a_design => documents.unreadable_map(is_wanted && (asked.is_some() || found.is_empty())),
                map => map,
            };
        }
        let names = || join_some(all.iter().map(|held| &held.name).collect::<std::collections::BTreeSet<_>>());
        let (file, mut passed_over) = match map {
            Some(map) => {
                assignment = assignment.or(Some(Assignment::Storyboard));
                (map.read(download)?, found)
            }
            None if all.is_empty() => return Err(NoScore::EmptyZip),
            None if assignment == Some(Assignment::Storyboard) && !has_a_design => {
                return Err(NoScore::NoDrawnMap(names()));
            }
            None if found.is_empty()
                && asked.is_none()
                && documents.as_ref().is_some_and(Documents::has_storyboard) =>
            {
                return Err(NoScore::NoDrawnMap(names()));
            }
            None if found.is_empty() => return Err(NoScore::NothingToGrade(names())),
            None => {
                if assignment.is_none() && !has_a_design && found.iter().any(|file| is_milestone(&file.name)) {
                    assignment = Some(Assignment::Milestone);
                }
                let passed_over = narrow(&mut found, assignment, prefer)?;
                (found.swap_remove(0), passed_over)
            }
        };
        if file.bytes.trim_ascii().is_empty() {
            return Err(NoScore::EmptyFile(file.name));
        }
        passed_over.sort_by(|one, other| one.name.cmp(&other.name));
        let names = || join_some(passed_over.iter().map(|file| &file.name));
        notes.extend((!passed_over.is_empty()).then(|| format!("passed over {}", names())));
        let is_from_canvas = student.handle.system == Some(System::Canvas);
        Ok(Self { file, assignment, passed_over, all, documents, is_from_canvas, code: None })
    }

    /// The C++ or Java program, even where there is a design beside it. `None` where there is none, or where there is a
    /// Python game and no file is `wanted`.
    pub fn choose_code(download: &Download, student: &Student, wanted: Option<&str>) -> Result<Option<Self>, NoScore> {
        let (found, all) = uploads::list(download, student, false, &mut Vec::new())?;
        let is_code = project::has_code(&all) && (wanted.is_some() || !found.iter().any(is_the_game));
        is_code
            .then(|| Self::of_code(download, student, all, &|name| Some(name) == wanted, &mut Vec::new()))
            .transpose()
    }

    fn of_code(
        download: &Download,
        student: &Student,
        all: Vec<Held>,
        is_wanted: &dyn Fn(&str) -> bool,
        notes: &mut Vec<String>,
    ) -> Result<Self, NoScore> {
        let is_from_canvas = student.handle.system == Some(System::Canvas);
        let code = project::gather(download, &all, is_from_canvas, is_wanted)?;
        let is_chosen = |name: &str| code.files.iter().any(|file| file.source.name == name);
        let others = all.iter().map(|held| &held.name).filter(|name| Language::of(name).is_some() && !is_chosen(name));
        let others: Vec<_> = others.collect();
        notes.extend((!others.is_empty()).then(|| format!("passed over {}", join_some(others))));
        let file = File { name: code.files[0].source.name.clone(), bytes: Vec::new() };
        let assignment = Some(Assignment::of(code.language.kind()));
        Ok(Self { file, assignment, passed_over: Vec::new(), all, documents: None, is_from_canvas, code: Some(code) })
    }

    /// The other files that a C++ or Java program may open.
    pub fn data_of(&self, code: &Code, download: &Download) -> Vec<playtest::File> {
        project::data(download, &self.all, self.is_from_canvas, code)
    }

    /// With the file that the instructor has named, by its path or by the end of that.
    pub(super) fn named(
        download: &Download,
        student: &Student,
        rubric: &Rubric,
        name: &str,
        notes: &mut Vec<String>,
    ) -> Result<Self, NoScore> {
        let (assignment, wanted) = (Some(rubric.rules.assignment), name_key(&name.replace('\\', "/")));
        let (mut passed_over, all) = uploads::list(download, student, is_document(name), notes)?;
        let own_name = |held: &Held| program_or_design(&held.name).unwrap_or(&held.name).to_owned();
        let tests: [&dyn Fn(&str) -> bool; 3] =
            [&|path| path == wanted, &|path| path.ends_with(&format!("/{wanted}")), &|path| {
                before_resubmission(path).is_some_and(|first| first == wanted)
            }];
        let fitting = |test: &dyn Fn(&str) -> bool| -> Vec<&Held> {
            all.iter().filter(|held| test(&name_key(&held.name)) || test(&name_key(&own_name(held)))).collect()
        };
        let file = match tests.into_iter().map(fitting).find(|found| !found.is_empty()).as_deref() {
            Some([only]) => Held { name: own_name(only), ..(*only).clone() }.read(download)?,
            Some(several) => return Err(NoScore::SeveralFiles(join_some(several.iter().map(|held| &held.name)))),
            None => {
                let files = join_some(all.iter().map(|held| &held.name));
                return Err(NoScore::NoSuchFile { name: name.into(), files });
            }
        };
        if Language::of(&file.name).is_some() {
            return Self::of_code(download, student, all, &|name| name == file.name, notes);
        }
        passed_over.retain(|other| other.name != file.name);
        let documents = is_document(&file.name).then(|| Documents::open(download, &all)).transpose()?;
        let is_from_canvas = student.handle.system == Some(System::Canvas);
        Ok(Self { file, assignment, passed_over, all, documents, is_from_canvas, code: None })
    }

    /// Reads the chosen file, and those of the others that `rules` look at. `folder` goes before each file's name.
    pub fn read(
        &mut self,
        download: &Download,
        folder: &str,
        rules: Option<&RuleSet>,
        overrides: &Overrides,
    ) -> Result<Reading, NoScore> {
        if let Some(code) = self.code.take() {
            return Ok(code.into_reading(folder));
        }
        let is_on = |rule| rules.is_some_and(|rules| rules.severity(rule).is_some());
        if self.documents.is_none() && (is_on(Rule::UNFINISHED_TEXT) || is_on(Rule::MISSING_PROCEDURE)) {
            self.documents = Some(Documents::open(download, &self.all)?);
        }
        let mut reading = match self.documents.take() {
            Some(documents) => documents.read_with(&self.file, download, folder, overrides)?,
            None => formats::read(&format!("{folder}{}", self.file.name), &self.file.bytes, overrides),
        };
        if is_program(&self.file) && is_on(Rule::DIFFERS_FROM_DESIGN) {
            let map = self.own_map(download, folder).map_err(|reason| reason.to_string());
            reading.companions.own_map = map.transpose().map(|map| map.map(Box::new));
        }
        Ok(reading)
    }

    /// The drawn map, or else the design in YAML.
    fn own_map(&self, download: &Download, folder: &str) -> Result<Option<Reading>, NoScore> {
        let (documents, overrides) = (Documents::open(download, &self.all)?, Overrides::default());
        let designs: Vec<&File> = self.passed_over.iter().filter(|file| is_a_design(file)).collect();
        let unreadable = || documents.unreadable_map(false).filter(|_| designs.is_empty());
        match (documents.map(download, None)?.or_else(unreadable), &designs[..]) {
            (Some(map), _) => documents.read_with(&map.read(download)?, download, folder, &overrides).map(Some),
            (None, []) => Ok(None),
            (None, [file]) => Ok(Some(formats::read(&format!("{folder}{}", file.name), &file.bytes, &overrides))),
            (None, _) => Err(NoScore::SeveralFiles(join_some(designs.iter().map(|file| &file.name)))),
        }
    }

    pub(super) fn into_files(self) -> Vec<Held> {
        self.all
    }

    /// The student's files in the folder of the one that is graded, and below it.
    pub fn neighbours<'s>(&'s self, download: &'s Download) -> Vec<Neighbour<'s>> {
        let folder = self.file.name.strip_suffix(base_name(&self.file.name)).unwrap_or_default();
        let neighbour = |held: &'s Held| {
            let path = held.name.strip_prefix(folder)?;
            let path = program_or_design(path).unwrap_or(path).to_owned();
            Some(Neighbour { path, download: held.zip.as_deref().unwrap_or(download), entry: held.entry })
        };
        let mut neighbours: Vec<Neighbour<'s>> = self.all.iter().filter_map(neighbour).collect();
        let as_first_named = |it: &Neighbour<'s>| {
            let path = before_resubmission(&it.path).filter(|path| neighbours.iter().all(|it| it.path != *path))?;
            Some(Neighbour { path, ..*it })
        };
        let renamed: Vec<_> = neighbours.iter().filter(|_| self.is_from_canvas).filter_map(as_first_named).collect();
        neighbours.extend(renamed);
        neighbours
    }
}

/// A design or a Python game that is there too is graded instead, unless the instructor prefers the code.
fn is_handed_in_as_code(
    found: &[File],
    all: &[Held],
    asked: Option<Assignment>,
    is_wanted: &dyn Fn(&str) -> bool,
) -> bool {
    let has_other_work = match asked {
        Some(Assignment::Storyboard | Assignment::Milestone | Assignment::Program) => return false,
        Some(Assignment::Quest | Assignment::Cavern) => found.iter().any(is_a_design),
        _ => found.iter().any(|file| is_a_design(file) || is_the_game(file)),
    };
    all.iter().any(|held| Language::of(&held.name).is_some() && (!has_other_work || is_wanted(&held.name)))
}

/// Leaves only copies of one file in `found`, and returns the others.
fn narrow(found: &mut Vec<File>, assignment: Option<Assignment>, prefer: Option<&str>) -> Result<Vec<File>, NoScore> {
    let differ = |files: &[File]| files.iter().any(|file| file.bytes != files[0].bytes);
    let mut passed_over = Vec::new();
    let mut narrow_to = |found: &mut Vec<File>, keep: &dyn Fn(&File) -> bool| {
        if found.len() > 1 && found.iter().any(keep) {
            passed_over.extend(found.extract_if(.., |file| !keep(file)));
        }
    };
    if matches!(assignment, None | Some(Assignment::Storyboard)) {
        narrow_to(found, &is_a_design);
    }
    narrow_to(found, &|file| is_preferred(prefer, &file.name));
    narrow_to(found, &|file| was_preferred(prefer, &file.name));
    narrow_to(found, &might_be_a_game);
    if differ(found) {
        match assignment {
            Some(Assignment::Milestone) => {
                narrow_to(found, &|file| is_program(file) && !is_test(&file.name));
                narrow_to(found, &|file| is_milestone(&file.name));
            }
            Some(Assignment::Program) => narrow_to(found, &|file| is_program(file) && is_main_work(file)),
            _ => narrow_to(found, &is_main_work),
        }
    }
    if differ(found) {
        return Err(NoScore::SeveralFiles(join_some(found.iter().map(|file| &file.name))));
    }
    Ok(passed_over)
}

fn is_program(file: &File) -> bool {
    Format::named(&file.name) == Some(&table::PYTHON)
}

fn is_main_work(file: &File) -> bool {
    !is_test(&file.name) && !is_milestone(&file.name)
}

fn is_a_design(file: &File) -> bool {
    !is_program(file) && !is_test(&file.name) && might_be_a_game(file)
}

fn is_the_game(file: &File) -> bool {
    let is_begun = || !is_not_begun(&String::from_utf8_lossy(&file.bytes));
    is_program(file) && is_main_work(file) && might_be_a_game(file) && is_begun()
}

/// Errs towards yes: a broken final version must not lose to a sound draft beside it.
fn might_be_a_game(file: &File) -> bool {
    let Ok(source) = Source::decode(&file.name, &file.bytes) else { return true };
    !super::rubric::is_rules_file(&source) && super::names::speaks_of_a_game(&source.text)
}
