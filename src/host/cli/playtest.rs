//! `roomwright playtest`.

use std::ffi::OsString;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use clap::value_parser;

use super::input::{self, PythonArguments};
use super::output::{Exit, Failure, print};
use crate::api::Design;
use crate::course::playtest::{self, Caps, Neighbour, Playtest, Settings, Status};
use crate::formats::{self, Source, table};
use crate::host::files;
use crate::host::process::ThisComputer;
use crate::host::{folder, interrupt};
use crate::output::report::json;
use crate::text::printable;

#[derive(clap::Args)]
#[command(after_help = "A playtest runs the program with your own rights. It is not a sandbox: see --wrap.")]
pub(super) struct Arguments {
    /// The Python program to run
    #[arg(value_name = "PROGRAM.py", required_unless_present = "command", conflicts_with = "command")]
    program: Option<PathBuf>,
    /// The design that it should follow [default: the one in its source]
    #[arg(long, value_name = "DESIGN")]
    design: Option<PathBuf>,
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

/// How programs are run. `grade --playtest` takes these too.
#[derive(clap::Args)]
#[command(next_help_heading = "Running programs")]
pub(super) struct RunArguments {
    /// Run each program inside this command, such as a sandbox; `{dir}` is its scratch folder
    #[arg(long, value_name = "COMMAND")]
    wrap: Option<String>,
    /// The Python that runs a program
    #[arg(long = "python", value_name = "PROGRAM", default_value = "python3")]
    interpreter: String,
    /// The processor time that one run may use
    #[arg(long, value_name = "SECONDS", default_value_t = 5, value_parser = value_parser!(u64).range(1..=3_600))]
    max_time: u64,
    /// The memory that one run may use
    #[arg(long, value_name = "MIB", default_value_t = 1_024, value_parser = value_parser!(u64).range(32..=1 << 20))]
    max_memory: u64,
    /// The most that a program may print before it asks for input again
    #[arg(long, value_name = "KIB", default_value_t = 256, value_parser = value_parser!(u64).range(1..=1 << 16))]
    max_output: u64,
}

impl RunArguments {
    pub fn machine(&self) -> Result<ThisComputer, Failure> {
        let wrap = shell_words::split(self.wrap.as_deref().unwrap_or_default());
        Ok(ThisComputer {
            wrap: wrap.map_err(|error| Failure::bad_call(format!("cannot read the --wrap command: {error}")))?,
            python: self.interpreter.clone(),
            caps: Caps { seconds: self.max_time, memory_mib: self.max_memory, output_kib: self.max_output },
            command: Vec::new(),
        })
    }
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

fn move_form(form: &str) -> Result<String, &'static str> {
    let has_slot = ["{direction}", "{d}"].iter().any(|slot| form.to_lowercase().contains(slot));
    has_slot.then(|| form.to_owned()).ok_or("it needs {direction}, {Direction}, {DIRECTION}, {d} or {D} in it")
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let DialectArguments { go, take, answer } = &arguments.dialect;
    let settings = Settings { go: go.clone(), take: take.clone(), answers: answer.clone() };
    let machine = ThisComputer { command: arguments.command.clone(), ..arguments.running.machine()? };
    let load = |path| input::loaded(input::read_path(path, &arguments.python)?);
    let design = arguments.design.as_deref().map(load).transpose()?;
    let design = design.as_ref().map(Design::model);
    let playtest = match (&arguments.program, design) {
        (Some(path), _) => {
            let (source, files) = (read_program(path)?, folder::beside(path));
            playtest::program(
                &source,
                &Neighbour::all_in(&files),
                design,
                &arguments.python.overrides(),
                &settings,
                &machine,
            )
        }
        (None, Some(design)) => playtest::command(design, &settings, &machine),
        (None, None) => return Err(Failure::bad_call("a command needs `--design DESIGN`")),
    };
    // After Ctrl-C this never returns, so checks that were cut short are not reported.
    drop(interrupt::hold());
    print(&match arguments.format {
        Format::Human => human(&playtest),
        Format::Json => json::pretty(&Versioned { schema: json::SCHEMA, playtest: &playtest }),
    })?;
    Ok(match playtest.verdict {
        Status::Pass => Exit::Passed,
        Status::Fail => Exit::Failed,
        Status::Inconclusive | Status::Skipped => Exit::Undecided,
    })
}

#[derive(serde::Serialize)]
struct Versioned<'p> {
    schema: u32,
    #[serde(flatten)]
    playtest: &'p Playtest,
}

fn read_program(path: &Path) -> Result<Source, Failure> {
    let name = path.to_string_lossy();
    if formats::Format::named(&name) != Some(&table::PYTHON) {
        let usage = "For any other, use `roomwright playtest --design DESIGN -- COMMAND`";
        return Err(Failure::bad_call(format!("{name} is not a Python program, which ends in `.py`. {usage}")));
    }
    let bytes = files::read(path, table::PYTHON.max_bytes).map_err(|error| Failure::cannot_read(path, &error))?;
    Source::decode(&name, &bytes).map_err(|fault| {
        input::show_faults(&Source::new(&name, String::new()), vec![*fault]);
        Failure::Shown(Exit::Failed)
    })
}

fn human(playtest: &Playtest) -> String {
    let style = |status| match status {
        Status::Pass => AnsiColor::Green.on_default().bold(),
        Status::Fail => AnsiColor::BrightRed.on_default().bold(),
        Status::Inconclusive => AnsiColor::Yellow.on_default().bold(),
        Status::Skipped => Style::new().dimmed(),
    };
    let width = playtest.checks.iter().map(|check| check.status.name().len()).max().unwrap_or(0);
    let mut text = String::new();
    let mut shown = Vec::new();
    for note in &playtest.notes {
        let _ = writeln!(text, "note: {note}");
    }
    for check in &playtest.checks {
        let (style, status) = (style(check.status), check.status.name());
        let _ = writeln!(text, "{style}{status:width$}{style:#}  {:13}  {}", check.name, printable(&check.detail));
        if let Some(transcript) = check.transcript.as_ref().filter(|transcript| !shown.contains(transcript)) {
            transcript.lines().for_each(|line| _ = writeln!(text, "    | {line}"));
            shown.push(transcript);
        }
    }
    let style = style(playtest.verdict);
    text + &format!("verdict: {style}{}{style:#}\n", playtest.verdict.name())
}
