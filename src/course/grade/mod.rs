//! Grading a class: from a download and a rubric to marks, feedback pages and gradebook files.
//!
//! `class` and `roster` say whose files are whose. `submission` chooses a student's file, `examine` checks it, and
//! `marks` turns the findings and the instructor's `rulings` into points. `pages`, `report`, `exhibit` and `sheets`
//! show the result, and `gradebook` makes the files that go back.

mod caution;
pub(crate) mod class;
mod compiled;
mod documents;
mod evidence;
mod examine;
mod exhibit;
pub(crate) mod gradebook;
mod marks;
mod names;
pub(crate) mod pages;
mod people;
mod points;
mod project;
pub(crate) mod report;
mod review;
mod roster;
mod rubric;
mod rulings;
pub(crate) mod sheets;
mod submission;
mod table;
mod uploads;
mod versions;

use std::panic::{AssertUnwindSafe, catch_unwind};

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use caution::Caution;
pub(crate) use examine::Examiner;
pub(crate) use exhibit::script_path;
pub(crate) use marks::Marks;
pub(crate) use names::may_be_work;
pub(crate) use review::NoScore;
pub(crate) use roster::Roster;
pub(crate) use rubric::{Rubric, is_rules_file};
pub(crate) use rulings::{Ruling, Rulings};
pub(crate) use submission::Submission;
pub(crate) use versions::History;

use self::class::Student;
use self::examine::Examined;
use self::rulings::Settled;
use self::uploads::Held;
use super::download::Download;
use super::integrity::{self, Handouts, Likeness, Origin, Prints};
use crate::formats::{Overrides, drawing};
use crate::game::model::Kind;
use crate::proof::check::Assignment;

pub(crate) struct Grader {
    /// One that serves for all, or the shipped one of each kind, with that of a pitch first. Those for code follow.
    pub rubrics: Vec<Rubric>,
    examiner: Examiner,
}

/// What the checks found in one submission, which may be a whole group's.
pub(crate) struct Assessment<'r> {
    examined: Examined,
    rubric: &'r Rubric,
    /// How the file was chosen.
    notes: Vec<String>,
    files: Vec<Held>,
}

/// One row of the class.
pub(crate) struct Graded {
    pub student: Student,
    pub marks: Marks,
    /// The path of the feedback, within the output folder.
    pub page: String,
    /// Of the work, as [`versions`] tells them apart.
    pub version: String,
    /// The instructor's marks were given to other work.
    pub is_outdated: bool,
    pub made_with: Vec<Origin>,
    /// `other` is a place in the class.
    pub similar: Vec<Likeness>,
}

impl Grader {
    /// Without a rubric, each design is graded by that of its own kind.
    pub fn new(rubric: Option<Rubric>, examiner: Examiner) -> Self {
        let shipped = || Kind::ALL.map(|kind| Rubric::shipped(Assignment::of(kind))).to_vec();
        let mut rubrics = rubric.map_or_else(shipped, |rubric| vec![rubric.for_grading()]);
        rubrics.extend(rubrics.iter().filter_map(Rubric::for_code).collect::<Vec<_>>());
        Self { rubrics, examiner }
    }

    /// The rubric that most of the class was graded by.
    pub fn commonest_rubric(&self, class: &[Graded]) -> &Rubric {
        let uses = |rubric: &&Rubric| {
            let is_own =
                |marks: &Marks| marks.criteria.iter().map(|it| &it.name).eq(rubric.criteria.iter().map(|it| &it.name));
            class.iter().filter(|graded| !graded.marks.kind.is_empty() && is_own(&graded.marks)).count()
        };
        self.rubrics.iter().rev().max_by_key(uses).unwrap_or(&self.rubrics[0])
    }

    pub fn assess(&self, download: &Download, student: &Student, ruling: &Ruling) -> Assessment<'_> {
        let mut notes = Vec::new();
        // A bug that one submission trips must not cost the rest of the class their grades.
        let outcome =
            catch_unwind(AssertUnwindSafe(|| self.try_to_assess(download, student, &ruling.settled, &mut notes)));
        let unchecked = |reason| Assessment {
            examined: Examined { unchecked: Some(reason), ..Examined::default() },
            rubric: &self.rubrics[0],
            notes: Vec::new(),
            files: uploads::as_far_as_possible(download, student),
        };
        Assessment { notes, ..outcome.unwrap_or(Err(NoScore::Bug)).unwrap_or_else(unchecked) }
    }

    fn try_to_assess(
        &self,
        download: &Download,
        student: &Student,
        settled: &Settled,
        notes: &mut Vec<String>,
    ) -> Result<Assessment<'_>, NoScore> {
        let first = &self.rubrics[0];
        let mut submission = match &settled.file {
            _ if student.files.is_empty() => return Err(NoScore::NothingHandedIn),
            Some(name) => Submission::named(download, student, first, name, notes)?,
            None => Submission::choose(download, student, Some(first), notes)?,
        };
        let overrides = Overrides::of_rooms(settled.start.as_deref(), settled.villain.as_deref());
        let reading = submission.read(download, "", Some(&first.rules), &overrides)?;
        if let Some(code) = &reading.code {
            let (kind, data) = (Some(code.language.kind()), submission.data_of(code, download));
            let rubric = self.rubrics.iter().rfind(|rubric| rubric.kind() == kind).unwrap_or(first);
            let examined = self.examiner.examine_code(reading, data, rubric);
            return Ok(Assessment { examined, rubric, notes: Vec::new(), files: submission.into_files() });
        }
        let kind = reading.draft.as_ref().map(|design| design.kind);
        let rubric = self.rubrics.iter().find(|rubric| rubric.kind() == kind).unwrap_or(first);
        let examined = self.examiner.examine(reading, || submission.neighbours(download), rubric, &overrides);
        Ok(Assessment { examined, rubric, notes: Vec::new(), files: submission.into_files() })
    }
}

impl Assessment<'_> {
    pub fn marks(&self, ruling: &Ruling) -> Marks {
        Marks::of(&self.examined, self.rubric, ruling, &self.notes)
    }

    /// Where the work is from, and the prints by which it is compared with the rest.
    pub fn sift(&self, download: &Download, handouts: &Handouts) -> (Vec<Origin>, Prints) {
        let Some(source) = self.examined.joined.as_ref().or(self.examined.source.as_ref()) else {
            return Default::default();
        };
        let sift = || {
            let mut documents = self.files.iter().filter(|held| names::is_document(&held.name));
            let is_rendered = documents.any(|it| it.read(download).is_ok_and(|file| drawing::is_rendered(&file.bytes)));
            handouts.sift(source, self.examined.design.as_ref(), is_rendered)
        };
        catch_unwind(AssertUnwindSafe(sift)).unwrap_or_default()
    }

    /// The script that shows this work in the report.
    pub fn exhibit(&self, download: &Download, page: &str) -> String {
        let script = |files: &[Held]| exhibit::script(download, &self.examined, files, page);
        catch_unwind(AssertUnwindSafe(|| script(&self.files))).unwrap_or_else(|_| script(&[]))
    }
}

impl Graded {
    pub fn new(download: &Download, student: Student, marks: Marks, page: String, made_with: Vec<Origin>) -> Self {
        let version = versions::version_of(download, &student);
        Self { student, marks, page, version, is_outdated: false, made_with, similar: Vec::new() }
    }
}

/// The places of the students who share one assessment: a group's members, unless their doubts are settled apart.
pub(crate) fn batches(students: &[Student], rulings: &Rulings) -> Vec<Vec<usize>> {
    let (mut batches, mut places) = (Vec::<Vec<usize>>::new(), FxHashMap::default());
    for (place, student) in students.iter().enumerate() {
        let batch = *places.entry((student.work(), rulings.of(place).settled)).or_insert(batches.len());
        batches.resize(batches.len().max(batch + 1), Vec::new());
        batches[batch].push(place);
    }
    batches
}

/// Notes whose work is alike. `prints` has those of each student, and a group is never like itself.
pub(crate) fn note_likenesses(class: &mut [Graded], prints: Vec<Prints>) {
    let (mut members, mut works, mut places) = (Vec::<Vec<usize>>::new(), Vec::new(), FxHashMap::default());
    for (place, (graded, prints)) in class.iter().zip(prints).enumerate() {
        let work = *places.entry(graded.student.work()).or_insert(works.len());
        if work == works.len() {
            works.push(prints);
            members.push(Vec::new());
        }
        members[work].push(place);
    }
    for (own, found) in members.iter().zip(integrity::pair(works)) {
        let each_member = |it: &Likeness| -> Vec<_> {
            members[it.other].iter().map(|&other| Likeness { other, ..it.clone() }).collect()
        };
        for &place in own {
            class[place].similar = found.iter().flat_map(each_member).collect();
        }
    }
}

/// Notes whose marks were given to other work, and returns what the instructor should know of the marks as a whole.
pub(crate) fn audit(class: &mut [Graded], rulings: &Rulings, history: &mut History) -> Vec<Caution> {
    // A whole class seldom hands in again.
    const MOST_BY_CHANCE: usize = 2;
    for (place, graded) in class.iter_mut().enumerate() {
        graded.is_outdated = history.is_outdated(&graded.student, &rulings.of(place), &graded.version);
        let note = "resubmitted since your marks were given, and they still count";
        graded.student.notes.extend(graded.is_outdated.then(|| note.into()));
    }
    let names = |test: fn(&Graded) -> bool| class.iter().filter(move |it| test(it)).map(|it| it.student.name.clone());
    let untested = names(|it| it.marks.is_untested()).count();
    let marked = || class.iter().enumerate().filter(|(place, _)| rulings.of(*place).judges()).map(|(_, it)| it);
    let replaced: FxHashSet<_> = marked().filter(|it| it.is_outdated).map(|it| it.student.work()).collect();
    let is_all_replaced = marked().all(|it| it.is_outdated || it.student.files.is_empty());
    let cautions = [
        (untested > 0).then_some(Caution::NotPlayed(untested)),
        Caution::about(Caution::Resubmitted, names(|it| it.is_outdated)),
        (is_all_replaced && replaced.len() > MOST_BY_CHANCE).then_some(Caution::OtherAssignment),
        Caution::about(Caution::AboveFullMarks, names(|it| it.marks.score > Some(it.marks.out_of))),
    ];
    cautions.into_iter().flatten().collect()
}
