//! `roomwright playtest`.

use std::ffi::OsString;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};

use super::input::{self, PythonArguments};
use super::output::{Exit, Failure, print};
use super::rules;
use super::running::RunArguments;
use super::submission::prefix;
use crate::api::{Design, Reading, Rules};
use crate::course::download::Download;
use crate::course::grade::{NoScore, Submission, class};
use crate::course::playtest::{self, CheckResult, Neighbour, Playtest, Settings, Verdict};
use crate::formats::code::{Code, Language};
use crate::formats::{self, Source, table};
use crate::host::{TIPS, folder, interrupt};
use crate::output::report::json;
use crate::proof::check::Assignment;
use crate::text::printable;

#[derive(clap::Args)]
#[command(
    after_help = "On Linux a program and its compiler are confined to a scratch folder, with no network. A COMMAND is not."
)]
pub(super) struct Arguments {
    /// A Python program, or the folder or zip of a program in Python, C++ or Java
    #[arg(value_name = "PROGRAM.py|FOLDER", required_unless_present = "command", conflicts_with = "command")]
    program: Option<PathBuf>,
    /// The design that it should follow [default: the game is learnt by playing it]
    #[arg(long, value_name = "DESIGN")]
    design: Option<PathBuf>,
    /// `milestone`, `program` or a rules file that extends one, for the checks of that assignment
    #[arg(long, value_name = "SET|FILE")]
    rules: Option<String>,
    /// How to print the result
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Human)]
    format: Format,
    /// A program in any language, with its arguments
    #[arg(last = true, value_name = "COMMAND", requires = "design")]
    command: Vec<OsString>,
    #[command(flatten)]
    dialect: DialectArguments,
    #[command(flatten)]
    running: RunArguments,
    #[command(flatten)]
    python: PythonArguments,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For people
    Human,
    /// For scripts
    Json,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The program's commands, where they are not found")]
struct DialectArguments {
    /// The command that moves, such as 'go {Direction}', '{direction}' or '{D}'
    #[arg(long = "move", value_name = "FORM", value_parser = move_form)]
    go: Option<String>,
    /// The command that takes an item, such as 'get {name}', 'take {item}' or 'y'; or 'auto'
    #[arg(long, value_name = "FORM")]
    take: Option<String>,
    /// The answer to a question before the game; give it once for each
    #[arg(long, value_name = "TEXT")]
    answer: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("it needs {{direction}}, {{Direction}}, {{DIRECTION}}, {{d}} or {{D}} in it")]
struct NoSlot;

fn move_form(form: &str) -> Result<String, NoSlot> {
    let has_slot = ["{direction}", "{d}"].iter().any(|slot| form.to_lowercase().contains(slot));
    has_slot.then(|| form.to_owned()).ok_or(NoSlot)
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let rules = arguments.rules.as_deref().map(rules::load).transpose()?;
    let assignment = rules.as_ref().map_or(Assignment::Pitch, |rules| rules.rubric().rules.assignment);
    let DialectArguments { go, take, answer } = &arguments.dialect;
    let settings =
        Settings { go: go.clone(), take: take.clone(), answers: answer.clone(), ..Settings::new(assignment, TIPS) };
    let load = |path| input::loaded(input::read_path(path, &arguments.python)?);
    let design = arguments.design.as_deref().map(load).transpose()?;
    let design = design.as_ref().map(Design::model);
    let program = arguments.program.as_deref().map(|path| Program::at(path, assignment, arguments)).transpose()?;
    let code = program.as_ref().and_then(|it| it.reading.details().code.as_deref());
    if code.is_some() && design.is_some() {
        let usage = "Build it yourself, and use `roomwright playtest --design DESIGN -- COMMAND`";
        return Err(Failure::bad_call(format!("C++ and Java source is played without a design. {usage}")));
    }
    let computer = arguments.running.computer(arguments.command.clone())?;
    let playtest = match (&program, design) {
        (Some(Program { files, chosen: Some(submission), .. }), _) if let Some(code) = code => {
            playtest::code(code, submission.data_of(code, files), TIPS, &computer)
        }
        (Some(Program { reading, files, chosen: None }), _) => {
            playtest::program(reading.details(), &Neighbour::all_in(files), design, &settings, &computer).playtest
        }
        (Some(Program { reading, files, chosen: Some(submission) }), _) => {
            let mut run =
                playtest::program(reading.details(), &submission.neighbours(files), design, &settings, &computer);
            run.playtest.notes.insert(0, format!("{} was chosen", printable(&reading.details().source.name)));
            run.playtest
        }
        (None, Some(design)) => playtest::command(design, &settings, &computer),
        (None, None) => return Err(Failure::bad_call("a command needs `--design DESIGN`")),
    };
    // After Ctrl-C this never returns, so checks that were cut short are not reported.
    drop(interrupt::hold());
    let no_source = Source::new("", String::new());
    print(&match arguments.format {
        Format::Human => human(&playtest, code, program.as_ref().map_or(&no_source, |it| &it.reading.details().source)),
        Format::Json => json::pretty(&Versioned { schema: json::SCHEMA, playtest: &playtest }),
    })?;
    Ok(match playtest.verdict {
        Verdict::Pass => Exit::Passed,
        Verdict::Fail => Exit::Failed,
        Verdict::Inconclusive | Verdict::Warning | Verdict::Skipped => Exit::Undecided,
    })
}

#[derive(serde::Serialize)]
struct Versioned<'p> {
    schema: u32,
    #[serde(flatten)]
    playtest: &'p Playtest,
}

struct Program {
    reading: Reading,
    /// Those beside it, or all of its folder.
    files: Download,
    /// Where it was found in a folder.
    chosen: Option<Submission>,
}

impl Program {
    fn at(path: &Path, assignment: Assignment, arguments: &Arguments) -> Result<Self, Failure> {
        if path.is_dir() || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip")) {
            return Self::within(path, assignment, arguments);
        }
        let name = path.to_string_lossy();
        if Language::of(&name).is_some() {
            path.metadata().map_err(|error| Failure::cannot_read(path, &error))?;
            let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
            let (files, wanted) = (folder::beside(path), path.file_name().unwrap_or_default().to_string_lossy());
            let chosen = Submission::choose_code(&files, &class::lone_student(&files), Some(&wanted));
            return Self::of(chosen.and_then(|it| it.ok_or(NoScore::NothingHandedIn)), files, folder, arguments);
        }
        if !is_python(&name) {
            let usage = "Give the folder of one in C++ or Java. For any other, use `roomwright playtest --design DESIGN -- COMMAND`";
            return Err(Failure::bad_call(format!("{name} is not a Python program, which ends in `.py`. {usage}")));
        }
        Ok(Self { reading: input::read_path(path, &arguments.python)?, files: folder::beside(path), chosen: None })
    }

    /// Chooses as `grade` does, but never a design.
    fn within(path: &Path, assignment: Assignment, arguments: &Arguments) -> Result<Self, Failure> {
        let files = folder::open_class(path, &[]).map_err(|error| Failure::cannot_read(path, &error))?;
        let rules = Rules::named(if assignment == Assignment::Milestone { "milestone" } else { "program" });
        let (student, rubric) = (class::lone_student(&files), rules.as_ref().map(Rules::rubric));
        let code = Submission::choose_code(&files, &student, None).transpose();
        let chosen = code.unwrap_or_else(|| Submission::choose(&files, &student, rubric, &mut Vec::new()));
        Self::of(chosen, files, path, arguments)
    }

    fn of(
        chosen: Result<Submission, NoScore>,
        files: Download,
        path: &Path,
        arguments: &Arguments,
    ) -> Result<Self, Failure> {
        let none =
            |reason: NoScore| Failure::bad_call(format!("cannot choose a program in {}: {reason}", path.display()));
        let mut submission = chosen.map_err(none)?;
        let overrides = arguments.python.overrides();
        let reading = Reading::of_submission(&mut submission, &files, &prefix(path), None, overrides).map_err(none)?;
        let name = &reading.details().source.name;
        if !is_python(name) && reading.details().code.is_none() {
            return Err(none(NoScore::NotAProgram(name.clone())));
        }
        input::check_named_rooms(&reading)?;
        Ok(Self { reading, files, chosen: Some(submission) })
    }
}

fn is_python(name: &str) -> bool {
    formats::Format::named(name) == Some(&table::PYTHON)
}

fn human(playtest: &Playtest, code: Option<&Code>, source: &Source) -> String {
    let style = |status| match status {
        Verdict::Pass => AnsiColor::Green.on_default().bold(),
        Verdict::Fail => AnsiColor::BrightRed.on_default().bold(),
        Verdict::Inconclusive | Verdict::Warning => AnsiColor::Yellow.on_default().bold(),
        Verdict::Skipped => Style::new().dimmed(),
    };
    let widest = |text: fn(&CheckResult) -> &str| playtest.checks.iter().map(|it| text(it).len()).max().unwrap_or(0);
    let (status_width, name_width) = (widest(|it| it.status.name()), widest(|it| it.check.name()));
    let mut text = String::new();
    let mut shown = Vec::new();
    for note in &playtest.notes {
        let _ = writeln!(text, "note: {note}");
    }
    for result in &playtest.checks {
        let (style, status, name) = (style(result.status), result.status.name(), result.check.name());
        let _ = writeln!(text, "{style}{status:status_width$}{style:#}  {name:name_width$}  {}", result.detail);
        let news = if shown.contains(&&result.transcript) { &result.without_transcript() } else { result };
        shown.push(&result.transcript);
        text += &textwrap::indent(&news.evidence(result.source_in(code, source)), "    ");
    }
    if let Some(transcript) = &playtest.winning_transcript {
        let typed = transcript.lines().filter_map(|line| line.strip_prefix('>')).map(str::trim);
        let typed: Vec<&str> = typed.map(|answer| if answer.is_empty() { "Enter" } else { answer }).collect();
        let _ = writeln!(text, "note: one game seems to have been won. Its last answers were `{}`", typed.join(", "));
    }
    if let Some(first) = playtest.checks.iter().find(|result| result.status == Verdict::Fail) {
        let _ = writeln!(text, "To learn about a check, run `roomwright explain {}`.", first.check.name());
    }
    let style = style(playtest.verdict);
    text + &format!("verdict: {style}{}{style:#}\n", playtest.verdict.name())
}
