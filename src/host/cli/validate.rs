//! `roomwright validate`

use std::io::Write;
use std::path::{Path, PathBuf};

use rayon::iter::Either;
use rayon::prelude::*;

use super::input::{self, BudgetArgument, PythonArguments};
use super::output::{self, Exit, Failure};
use super::running::{RunOption, Runner};
use super::{paths, rules, submission};
use crate::api::Rules;
use crate::host::TIPS;
use crate::output::report::{Checked, github, human, json, junit};
use crate::proof::check::{Assignment, Standing};
use crate::proof::solve::Budget;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// YAML designs, Python programs, folders of them, drawn maps, or `-` for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// `pitch`, `quest`, `cavern`, `storyboard`, `milestone`, `program`, `none` or an instructor's rules file [default: those of the design's kind]
    #[arg(long, value_name = "SET|FILE")]
    rules: Option<String>,
    /// Take each PATH, a folder or a zip, as one student's work: find its map, storyboard, procedures and program
    #[arg(long, conflicts_with = "fix")]
    submission: bool,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Make the repairs that have one clear answer, in the file itself
    #[arg(long)]
    fix: bool,
    /// How to show the results
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
    #[command(flatten)]
    budget: BudgetArgument,
    #[command(flatten)]
    python: PythonArguments,
    #[command(flatten)]
    running: RunOption,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For people
    Human,
    /// For scripts
    Json,
    /// Annotations and a job summary for GitHub Actions
    Github,
    /// XML for GitLab and Jenkins
    Junit,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    if arguments.fix && arguments.paths.iter().any(|path| path == Path::new("-")) {
        return Err(Failure::bad_call("`--fix` changes a file, so it cannot work on standard input"));
    }
    let rules = arguments.rules.as_deref().map(rules::load).transpose()?;
    let runner =
        arguments.running.runner(rules.as_ref().map_or(Assignment::Pitch, |it| it.rubric().rules.assignment))?;
    let check = |found: &paths::Found, budget: &mut Budget<'_>| {
        let checked = match &found.fault {
            Some(fault) => Err(fault.to_string()),
            None => check_file(&found.path, arguments, rules.as_ref(), &runner, budget).map_err(|it| it.to_string()),
        };
        let checked =
            checked.unwrap_or_else(|cause| Checked::Unreadable { path: found.path.display().to_string(), cause });
        let loads = matches!(&checked, Checked::Read { report, .. } if report.design.is_some());
        (loads || !found.is_passed_over()).then(|| {
            let verdict = verdict(&checked);
            let is_for_people = arguments.format == Format::Human;
            (verdict, if is_for_people { Either::Left(human::file(&checked, TIPS)) } else { Either::Right(checked) })
        })
    };
    let files = if arguments.submission {
        arguments.paths.iter().map(|path| paths::Found::named(path)).collect()
    } else {
        paths::designs_in(&arguments.paths)
    };
    // One file is not worth starting threads for.
    let results: Vec<_> = if let [only] = &files[..] {
        arguments.budget.search(|budget| check(only, budget)).into_iter().collect()
    } else {
        files.par_iter().filter_map(|found| check(found, &mut Budget::new(arguments.budget.budget))).collect()
    };
    let (mut exit, mut told, mut reports) = (Exit::Passed, Vec::new(), Vec::new());
    for (verdict, result) in results {
        exit = exit.max(verdict.unwrap_or_else(|failure| failure.report()));
        result.either(|it| told.push(it), |it| reports.push(it));
    }
    match show(&told, &reports, arguments) {
        Ok(()) | Err(Failure::ClosedPipe) => Ok(exit),
        Err(failure) => Err(failure),
    }
}

fn check_file(
    path: &Path,
    arguments: &Arguments,
    rules: Option<&Rules>,
    runner: &Runner,
    budget: &mut Budget<'_>,
) -> Result<Checked, Failure> {
    if arguments.submission {
        let report = submission::check(path, rules, &arguments.python, runner, budget)?;
        return Ok(Checked::Read { standing: report.standing(arguments.strict), report, fixed: Vec::new() });
    }
    let mut reading = input::read_path(path, &arguments.python)?;
    let mut fixed = if arguments.fix { reading.fix_typos() } else { Vec::new() };
    if !fixed.is_empty() && path.metadata().is_ok_and(|it| it.permissions().readonly()) {
        output::warn(&format!("{} is read-only, so `--fix` has left it as it is", path.display()));
        (reading, fixed) = (input::read_path(path, &arguments.python)?, Vec::new());
    }
    if !fixed.is_empty() {
        let bytes = reading.bytes().ok_or_else(|| {
            let path = path.display();
            Failure::bad_call(format!("cannot fix {path}: its encoding lacks a character of the fix; save it as UTF-8"))
        })?;
        output::write_file(path, &bytes)?;
    }
    runner.complete(&mut reading, path)?;
    let mut report = reading.check_within(rules, budget);
    report.find_fixes_within(budget);
    let report = report.into_details();
    Ok(Checked::Read { standing: report.standing(arguments.strict), report, fixed })
}

fn verdict(checked: &Checked) -> Result<Exit, Failure> {
    match checked {
        Checked::Read { standing: Standing::Passed, .. } => Ok(Exit::Passed),
        Checked::Read { standing: Standing::Undecided, .. } => Ok(Exit::Undecided),
        Checked::Read { standing: Standing::Failed, .. } => Ok(Exit::Failed),
        Checked::Unreadable { cause, .. } => Err(Failure::bad_call(cause)),
    }
}

/// People get what is `told`, and every other format is made from the `results`.
fn show(told: &[human::Told], results: &[Checked], arguments: &Arguments) -> Result<(), Failure> {
    output::print(&match arguments.format {
        Format::Human => told.iter().map(|it| it.text.as_str()).chain([&*human::closing(told, TIPS)]).collect(),
        Format::Json => json::render(results, TIPS),
        Format::Junit => junit::render(results, arguments.strict, TIPS),
        Format::Github => github::annotations(results, TIPS),
    })?;
    let summary_file =
        std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty() && arguments.format == Format::Github);
    summary_file.map_or(Ok(()), |path| {
        let file = std::fs::File::options().create(true).append(true).open(&path);
        let written = file.and_then(|mut file| file.write_all(github::job_summary(results, TIPS).as_bytes()));
        written.map_err(|error| Failure::cannot_write(Path::new(&path), &error))
    })
}
