//! `roomwright grade`

mod closing;
mod results;

use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::input::BudgetArgument;
use super::out_folder::OutFolder;
use super::output::{self, Exit, Failure};
use super::rules;
use super::running::RunArguments;
use crate::course::download::Download;
use crate::course::grade::class::{self, Class, Student};
use crate::course::grade::gradebook::{Gradebook, Parcel};
use crate::course::grade::pages::{self, Pages};
use crate::course::grade::report::Report;
use crate::course::grade::{self, Examiner, Graded, Grader, History, Marks, Roster, Rubric, Ruling, Rulings, sheets};
use crate::course::integrity::{Handouts, Prints};
use crate::course::playtest::Machine;
use crate::formats::Format;
use crate::host::{GRADING_TIPS, files, folder};
use crate::limits;
use crate::text::printable;

const MARKS: &str = "marks.csv";
/// Which work each mark was given to.
const HISTORY: &str = ".roomwright-marked";
const FOLDERS: [&str; 2] = ["feedback", "report-files"];
const ALWAYS_WRITTEN: [&str; 3] = ["report.html", "grades.csv", HISTORY];

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// What Canvas, Moodle, Brightspace, Blackboard, GitHub Classroom or Gradescope downloads, a folder with a file or a folder for each student, or one file
    #[arg(value_name = "FOLDER|ZIP|FILE")]
    class: PathBuf,
    /// The rubric: a rules file, or `pitch`, `quest`, `cavern`, `storyboard`, `milestone`, `program` or `none` [default: that of each design's kind]
    #[arg(long, value_name = "FILE|SET")]
    rules: Option<String>,
    /// The class list, best as the gradebook's own export. It shows who handed in nothing, and what the assignment is worth
    #[arg(long, value_name = "CSV")]
    roster: Option<PathBuf>,
    /// Who is in which group, where the roster has no `Group` column
    #[arg(long, value_name = "CSV", requires = "roster")]
    groups: Option<PathBuf>,
    /// The assignment's column in the roster [default: the one with the rubric's title, or the only one]
    #[arg(long, value_name = "NAME", requires = "roster")]
    column: Option<String>,
    /// Your own points, comments and decisions. It is only read [default: marks.csv in --out]
    #[arg(long, value_name = "FILE")]
    marks: Option<PathBuf>,
    /// A file that you handed out, so that sharing it is no sign of copying. May be given several times
    #[arg(long, value_name = "FILE")]
    starter: Vec<PathBuf>,
    /// Where to write report.html, grades.csv, feedback/ and the files for your gradebook
    #[arg(long, value_name = "DIR", default_value = "out/grades")]
    out: PathBuf,
    /// Take FOLDER as one student's submission, and write only Gradescope's results.json
    #[arg(long, conflicts_with_all = ["roster", "marks"])]
    gradescope: bool,
    /// Also play each program in Python, C++ or Java. This runs students' code, which is confined on Linux
    #[arg(long)]
    playtest: bool,
    #[command(flatten)]
    budget: BudgetArgument,
    #[command(flatten)]
    running: RunArguments,
}

impl Arguments {
    fn marks_path(&self) -> PathBuf {
        self.marks.clone().unwrap_or_else(|| self.out.join(MARKS))
    }

    /// The files that are read, apart from the download.
    fn own_files(&self) -> Vec<PathBuf> {
        let named = [self.roster.clone(), self.groups.clone(), self.rules.as_ref().map(PathBuf::from)];
        named.into_iter().flatten().chain([self.marks_path()]).chain(self.starter.clone()).collect()
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let rubric = arguments.rules.as_deref().map(read_rubric).transpose()?;
    refuse_points_that_cannot_be_earned(rubric.as_ref(), arguments)?;
    let download = open(arguments)?;
    let machine = arguments.playtest.then(|| arguments.running.computer(Vec::new())).transpose()?;
    let machine = machine.map(|machine| Box::new(machine) as Box<dyn Machine>);
    let grader = Grader::new(rubric, Examiner { budget: arguments.budget.budget, machine, tips: GRADING_TIPS });
    let out = OutFolder::new(&arguments.out, arguments.own_files().iter().chain([&arguments.class]));
    if !arguments.gradescope {
        return grade_class(arguments, &download, &grader, &out);
    }
    let assessment = grader.assess(&download, &class::lone_student(&download), &Ruling::default());
    let marks = assessment.marks(&Ruling::default());
    out.write("results.json", &sheets::gradescope_json(&marks, &assessment))?;
    output::note(&format!("Wrote {}\n", printable(&arguments.out.join("results.json").to_string_lossy())));
    Ok(exit_for(&marks))
}

/// Every input is read and checked before the first file is written.
fn grade_class(arguments: &Arguments, download: &Download, grader: &Grader, out: &OutFolder) -> Result<Exit, Failure> {
    let (Class { system, students, assignment, mut cautions }, roster) = make_up_class(arguments, download)?;
    let marks_path = arguments.marks_path();
    let rulings = match files::read(&marks_path, limits::DESIGN_BYTES) {
        Err(error) if arguments.marks.is_none() && matches!(error.kind(), NotFound | NotADirectory) => {
            Rulings::default()
        }
        Err(error) => return Err(Failure::cannot_read(&marks_path, &error)),
        Ok(bytes) => Rulings::read(&bytes, &students, &grader.rubrics, &mut cautions)
            .map_err(|fault| cannot_use(&marks_path, "your marks", &fault))?,
    };
    let gradebook = Gradebook::new(system, assignment, roster.as_ref(), arguments.column.as_deref())
        .map_err(|fault| Failure::bad_call(fault.to_string()))?;
    let handouts =
        Handouts::new(&arguments.starter.iter().map(|path| read_starter(path)).collect::<Result<Vec<_>, _>>()?);
    out.refuse_inputs(ALWAYS_WRITTEN.into_iter().chain(gradebook.file_names()))?;

    let desk = Desk { download, grader, rulings: &rulings, gradebook: &gradebook, handouts, pages: Pages::new(), out };
    let (mut class, (prints, parcels)): (Vec<_>, (Vec<_>, Vec<_>)) = desk.grade_each(&students)?.into_iter().unzip();
    grade::note_likenesses(&mut class, prints);
    let mut history =
        History::read(&files::read(&arguments.out.join(HISTORY), limits::METADATA_BYTES).unwrap_or_default());
    cautions.extend(grade::audit(&mut class, &rulings, &mut history));
    let rubric = grader.commonest_rubric(&class);
    let returns = gradebook.returns(&class, &parcels, rubric);
    cautions.extend(returns.cautions);

    let written: Vec<&str> = ["grades.csv"].into_iter().chain(returns.files.iter().map(|(name, _)| *name)).collect();
    out.write("grades.csv", &sheets::grades_csv(&class))?;
    returns.files.iter().try_for_each(|(name, bytes)| out.write(name, bytes))?;
    out.write(HISTORY, &history.bytes())?;
    let warnings: Vec<String> = cautions.iter().map(closing::with_advice).chain(closing::left_behind(out)).collect();
    let marks_path = marks_path.to_string_lossy();
    let report = Report {
        class: &class,
        rubric,
        rulings: &rulings,
        marks_path: &marks_path,
        files: &written,
        warnings: &warnings,
    };
    out.write("report.html", report.html(&desk.pages).as_bytes())?;

    for warning in &warnings {
        output::warn(warning);
    }
    match output::print(&printable(&closing::summary(&report, system, returns.destination, arguments))) {
        Ok(()) | Err(Failure::ClosedPipe) => {
            Ok(class.iter().map(|graded| exit_for(&graded.marks)).max().unwrap_or(Exit::Passed))
        }
        Err(failure) => Err(failure),
    }
}

/// A rule set's name stands for its shipped rubric, which may ask for more than the set does.
fn read_rubric(name_or_path: &str) -> Result<Rubric, Failure> {
    Rubric::shipped_as(name_or_path).map_or_else(|| Ok(rules::load(name_or_path)?.rubric().clone()), Ok)
}

fn refuse_points_that_cannot_be_earned(rubric: Option<&Rubric>, arguments: &Arguments) -> Result<(), Failure> {
    let mut criteria = rubric.iter().flat_map(|rubric| &rubric.criteria);
    match criteria.find(|criterion| criterion.is_only_about_play() && !arguments.playtest) {
        Some(criterion) => Err(Failure::bad_call(format!("the criterion `{}` needs `--playtest`", criterion.name))),
        None => Ok(()),
    }
}

fn make_up_class(arguments: &Arguments, download: &Download) -> Result<(Class, Option<Roster>), Failure> {
    let mut roster = arguments.roster.as_deref().map(|path| read_list(path, "a roster")).transpose()?;
    let mut class = match &roster {
        Some(roster) => Class::of(download, roster.knows()),
        None => Class::of(download, |_| false),
    };
    if class.students.is_empty() {
        return Err(Failure::bad_call(format!("there are no submissions in {}", arguments.class.display())));
    }
    if let Some(roster) = &mut roster {
        if let Some(path) = &arguments.groups {
            let unmatched = roster.add_groups(&read_list(path, "a list of groups")?);
            class.cautions.extend(unmatched.map_err(|fault| cannot_use(path, "a list of groups", &fault))?);
        }
        roster.complete(&mut class);
    }
    class.close();
    Ok((class, roster))
}

fn read_list(path: &Path, what: &str) -> Result<Roster, Failure> {
    let bytes = files::read(path, limits::DESIGN_BYTES).map_err(|error| Failure::cannot_read(path, &error))?;
    Roster::read(&bytes).map_err(|fault| cannot_use(path, what, &fault))
}

fn read_starter(path: &Path) -> Result<(String, Vec<u8>), Failure> {
    let name = path.to_string_lossy().into_owned();
    let bytes = files::read(path, Format::limit_for(&name)).map_err(|error| Failure::cannot_read(path, &error))?;
    if !grade::may_be_work(&name) {
        return Err(cannot_use(path, "a starter", &"it is no design, program or drawn map"));
    }
    Ok((name, bytes))
}

fn cannot_use(path: &Path, what: &str, fault: &dyn std::fmt::Display) -> Failure {
    Failure::bad_call(format!("cannot use {} as {what}: {fault}", path.display()))
}

fn open(arguments: &Arguments) -> Result<Download, Failure> {
    let own = [results::among(&arguments.class, &arguments.out), arguments.own_files()].concat();
    folder::open_class(&arguments.class, &own).map_err(|error| Failure::cannot_read(&arguments.class, &error))
}

/// All that grading one student takes.
struct Desk<'d> {
    download: &'d Download,
    grader: &'d Grader,
    rulings: &'d Rulings,
    gradebook: &'d Gradebook<'d>,
    handouts: Handouts,
    pages: Pages,
    out: &'d OutFolder,
}

/// What is kept of a student once their pages are written.
type Kept = (Graded, (Prints, Option<Parcel>));

impl Desk<'_> {
    /// Writes each student's pages as they are made, so that memory holds only the rows of the class.
    fn grade_each(&self, students: &[Student]) -> Result<Vec<Kept>, Failure> {
        let style = ProgressStyle::with_template("grading {bar:30} {pos} of {len}, {eta} left");
        let bar =
            ProgressBar::new(students.len() as u64).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let paths = pages::feedback_paths(students);
        let grade = |places: Vec<usize>| -> Result<Vec<(usize, Kept)>, Failure> {
            let assessment = self.grader.assess(self.download, &students[places[0]], &self.rulings.of(places[0]));
            let (made_with, prints) = assessment.sift(self.download, &self.handouts);
            let member = |place: usize| {
                let (student, path) = (&students[place], &paths[place]);
                let marks = assessment.marks(&self.rulings.of(place));
                let page = self.pages.feedback(student, &marks, &assessment);
                self.out.write(path, page.as_bytes())?;
                self.out.write(&grade::script_path(path), assessment.exhibit(self.download, path).as_bytes())?;
                let parcel = self.gradebook.parcel(student, &marks, &assessment, &page);
                bar.inc(1);
                let graded = Graded::new(self.download, student.clone(), marks, path.clone(), made_with.clone());
                Ok((place, (graded, (prints.clone(), parcel))))
            };
            places.into_iter().map(member).collect()
        };
        // One at a time, because a playtest can take a thousand times as long as its neighbour.
        let batches = grade::batches(students, self.rulings).into_par_iter().with_max_len(1);
        let class: Result<Vec<_>, _> = batches.map(grade).collect();
        bar.finish_and_clear();
        let mut class: Vec<_> = class?.into_iter().flatten().collect();
        class.sort_unstable_by_key(|&(place, _)| place);
        Ok(class.into_iter().map(|(_, kept)| kept).collect())
    }
}

fn exit_for(marks: &Marks) -> Exit {
    match (marks.errors.is_empty(), marks.score) {
        (false, _) => Exit::Failed,
        (true, None) => Exit::Undecided,
        (true, Some(_)) => Exit::Passed,
    }
}
