//! `roomwright grade`

use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::input::BudgetArgument;
use super::output::{self, Exit, Failure};
use super::rules;
use super::running::RunArguments;
use crate::course::download::Download;
use crate::course::grade::class::{self, DownloadLayout, Student};
use crate::course::grade::pages::{self, Pages, Summary};
use crate::course::grade::{Check, Examiner, Graded, Grader, Marks, Roster, Rubric, sheets};
use crate::course::playtest::Machine;
use crate::game::model::Kind;
use crate::host::files;
use crate::host::{GRADING_TIPS, folder};
use crate::limits;
use crate::text::{count, name_key, printable};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// What Canvas, Moodle or Brightspace downloads, or a folder with a file or a folder for each student
    #[arg(value_name = "FOLDER|ZIP")]
    class: PathBuf,
    /// The rubric: a rules file, or `pitch`, `quest`, `cavern`, `storyboard`, `milestone`, `program` or `none` [default: that of each design's kind]
    #[arg(long, value_name = "FILE|SET")]
    rules: Option<String>,
    /// The class list, such as Canvas's gradebook export, so that those who handed in nothing get a row too
    #[arg(long, value_name = "CSV")]
    roster: Option<PathBuf>,
    /// Where to write grades.csv, canvas.csv, report.html and feedback/
    #[arg(long, value_name = "DIR", default_value = "out/grades")]
    out: PathBuf,
    /// Take FOLDER as one student's submission, and write only Gradescope's results.json
    #[arg(long, conflicts_with = "roster")]
    gradescope: bool,
    /// Also play each Python program. This runs students' code, which is confined on Linux
    #[arg(long)]
    playtest: bool,
    #[command(flatten)]
    budget: BudgetArgument,
    #[command(flatten)]
    running: RunArguments,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let rubric = arguments.rules.as_deref().map(rules::load).transpose()?.map(|rules| rules.rubric().clone());
    refuse_points_that_cannot_be_earned(rubric.as_ref(), arguments)?;
    let roster = arguments.roster.as_deref().map(read_roster).transpose()?;
    let download = open(arguments)?;
    let machine = arguments.playtest.then(|| arguments.running.computer(Vec::new())).transpose()?;
    let machine = machine.map(|machine| Box::new(machine) as Box<dyn Machine>);
    let grader = Grader::new(rubric, Examiner { budget: arguments.budget.budget, machine, tips: GRADING_TIPS });

    if arguments.gradescope {
        let assessment = grader.assess(&download, &class::lone_student(&download));
        let results = arguments.out.join("results.json");
        output::write_file(&results, &sheets::gradescope_json(&assessment))?;
        output::note(&format!("Wrote {}\n", printable(&results.to_string_lossy())));
        return Ok(exit_for(&assessment.marks));
    }
    let (layout, mut students) = class::students(&download);
    if students.is_empty() {
        return Err(Failure::bad_call(format!("there are no submissions in {}", arguments.class.display())));
    }
    if let Some(roster) = roster {
        roster.complete(layout, &mut students);
    }
    students.sort_by_cached_key(|student| (name_key(&student.name), student.id.clone()));

    let pages = Pages::new();
    let class = grade_each(students, &download, &grader, &pages, &arguments.out)?;
    let rubric = grader.commonest_rubric(&class);
    let write = |name, bytes: &[u8]| output::write_file(&arguments.out.join(name), bytes);
    write("grades.csv", &sheets::grades_csv(&class))?;
    write("canvas.csv", &sheets::canvas_csv(&class, &rubric.title, rubric.total()))?;
    write("report.html", pages.report(&class, &rubric.title, rubric.total()).as_bytes())?;

    match output::print(&printable(&closing(&class, layout, rubric, arguments))) {
        Ok(()) | Err(Failure::ClosedPipe) => {
            Ok(class.iter().map(|graded| exit_for(&graded.marks)).max().unwrap_or(Exit::Passed))
        }
        Err(failure) => Err(failure),
    }
}

fn refuse_points_that_cannot_be_earned(rubric: Option<&Rubric>, arguments: &Arguments) -> Result<(), Failure> {
    let mut criteria = rubric.iter().flat_map(|rubric| &rubric.criteria);
    match criteria.find(|criterion| criterion.checks == [Check::Playtest] && !arguments.playtest) {
        Some(criterion) => Err(Failure::bad_call(format!("the criterion `{}` needs `--playtest`", criterion.name))),
        None => Ok(()),
    }
}

fn read_roster(path: &Path) -> Result<Roster, Failure> {
    let bytes = files::read(path, limits::DESIGN_BYTES).map_err(|error| Failure::cannot_read(path, &error))?;
    Roster::read(&bytes)
        .map_err(|fault| Failure::bad_call(format!("cannot use {} as a roster: {fault}", path.display())))
}

fn open(arguments: &Arguments) -> Result<Download, Failure> {
    // What an earlier run wrote, and the instructor's own files, are no student's.
    let mut own = ["grades.csv", "canvas.csv", "report.html", "feedback"].map(|name| arguments.out.join(name)).to_vec();
    own.extend(
        arguments.out.ancestors().map(Path::to_owned).filter(|folder| holds_only_the_way_to(folder, &arguments.out)),
    );
    own.extend(arguments.roster.clone().into_iter().chain(arguments.rules.as_ref().map(PathBuf::from)));
    folder::open_class(&arguments.class, &own).map_err(|error| Failure::cannot_read(&arguments.class, &error))
}

/// Whether `folder` is `out`, or was made just to hold it.
fn holds_only_the_way_to(folder: &Path, out: &Path) -> bool {
    folder == out
        || folder
            .read_dir()
            .is_ok_and(|mut entries| entries.all(|entry| entry.is_ok_and(|entry| out.starts_with(entry.path()))))
}

/// Writes each feedback page as it is made, so that memory holds only the rows of the class.
fn grade_each(
    students: Vec<Student>,
    download: &Download,
    grader: &Grader,
    pages: &Pages,
    out: &Path,
) -> Result<Vec<Graded>, Failure> {
    let style = ProgressStyle::with_template("grading {bar:30} {pos} of {len}, {eta} left");
    let bar =
        ProgressBar::new(students.len() as u64).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let paths = pages::feedback_paths(&students);
    let grade = |(student, page): (Student, String)| {
        let assessment = grader.assess(download, &student);
        output::write_file(&out.join(&page), pages.feedback(&student, &assessment).as_bytes())?;
        bar.inc(1);
        Ok(Graded { student, marks: assessment.marks, page })
    };
    // One at a time, because a playtest can take a thousand times as long as its neighbour.
    let class = students.into_par_iter().zip(paths).with_max_len(1).map(grade).collect();
    bar.finish_and_clear();
    class
}

fn exit_for(marks: &Marks) -> Exit {
    match (marks.errors.is_empty(), marks.score) {
        (false, _) => Exit::Failed,
        (true, None) => Exit::Undecided,
        (true, Some(_)) => Exit::Passed,
    }
}

fn closing(class: &[Graded], layout: DownloadLayout, rubric: &Rubric, arguments: &Arguments) -> String {
    const MOST_LISTED: usize = 20;
    let Summary { passed, failed, review, missing, median } = Summary::of(class);
    let mut lines = vec![format!(
        "{} ({} layout): {passed} passed, {failed} with errors, {review} to review, {missing} missing",
        count(class.len(), "student"),
        layout.name()
    )];
    lines.extend(median.map(|median| format!("The median score is {median} out of {}.", rubric.total())));
    let unscored = class.iter().filter(|graded| graded.marks.score.is_none());
    if review + missing > 0 {
        lines.push("\nThese have no score yet. Please look at them:".into());
        lines.extend(
            unscored.take(MOST_LISTED).map(|graded| format!("  {}: {}", graded.student.name, graded.marks.reason)),
        );
        lines
            .extend((review + missing > MOST_LISTED).then(|| format!("  and {} more", review + missing - MOST_LISTED)));
        lines.push(String::new());
    }
    if let (None, Some(kind)) = (&arguments.rules, rubric.kind().map(Kind::name)) {
        let others = class.iter().filter(|graded| !["", kind].contains(&graded.marks.kind)).count();
        lines.extend((others > 0).then(|| {
            format!("Each design was graded by its own kind, and {others} had a kind other than `{kind}`. To grade all by one rubric, pass `--rules {kind}`.")
        }));
    }
    lines.push(format!("Wrote report.html, grades.csv, canvas.csv and feedback/ in {}\n", arguments.out.display()));
    lines.join("\n")
}
