//! Arguments that name a design, and loading it.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::output::{Exit, Failure, note};
use crate::diagnostic::Diagnostic;
use crate::formats::{self, Language, Overrides, Reading, Source};
use crate::game::model::Design;
use crate::host::files;
use crate::output::report::human;
use crate::proof::solve::Budget;

#[derive(clap::Args)]
pub(super) struct DesignArgument {
    /// A YAML design, a Python program, or `-` for standard input
    #[arg(value_name = "DESIGN")]
    pub path: PathBuf,
    #[command(flatten)]
    pub python: PythonArguments,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Python programs")]
pub(super) struct PythonArguments {
    /// The start room, where the source leaves it in doubt
    #[arg(long, value_name = "ROOM")]
    start: Option<String>,
    /// The villain's room, where the source leaves it in doubt
    #[arg(long, value_name = "ROOM")]
    villain: Option<String>,
}

impl PythonArguments {
    pub fn overrides(&self) -> Overrides {
        Overrides { start: self.start.clone(), villain: self.villain.clone() }
    }
}

impl DesignArgument {
    pub fn usual_out_folder(&self) -> PathBuf {
        Path::new("out").join(self.path.file_stem().filter(|&stem| stem != "-").unwrap_or("design".as_ref()))
    }

    pub fn load(&self) -> Result<(Design, Source), Failure> {
        loaded(read_path(&self.path, &self.python.overrides())?)
    }
}

pub(super) fn read_path(path: &Path, overrides: &Overrides) -> Result<Reading, Failure> {
    let name = path.to_string_lossy();
    let limit = Language::of(&name).max_bytes();
    let bytes = if name == "-" { files::read_from(std::io::stdin().lock(), limit) } else { files::read(path, limit) };
    Ok(formats::read(&name, &bytes.map_err(|error| Failure::cannot_read(path, &error))?, overrides))
}

/// The design of a reading. If it does not load, the reasons go to standard error.
pub(super) fn loaded(mut reading: Reading) -> Result<(Design, Source), Failure> {
    if let Some(design) = reading.design().is_some().then(|| reading.draft.take()).flatten() {
        return Ok((design, reading.source));
    }
    match reading.undecided {
        Some(reason) if !reading.diagnostics.iter().any(Diagnostic::is_error) => {
            Err(Failure::Said(Exit::Undecided, reason))
        }
        _ => {
            show_faults(&reading.source, reading.diagnostics);
            Err(Failure::Shown(Exit::Failed))
        }
    }
}

/// Shows the first faults of a file on standard error. Their fixes have not been tried, so they are left out.
pub(super) fn show_faults(source: &Source, mut diagnostics: Vec<Diagnostic>) {
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    for diagnostic in diagnostics.into_iter().take(crate::limits::FINDINGS_PER_RULE) {
        note(&(human::diagnostic(source, &diagnostic.with_fix(None)) + "\n"));
    }
}

#[derive(clap::Args)]
pub(super) struct BudgetArgument {
    /// The most work that a search may do before it answers `unknown`, in steps
    #[arg(long, value_name = "STEPS", default_value_t = Budget::DEFAULT)]
    pub budget: u64,
}

impl BudgetArgument {
    /// Runs a search, with a progress bar if it is long and standard error is a terminal.
    pub fn search<T>(&self, search: impl FnOnce(&mut Budget<'_>) -> T) -> T {
        if !std::io::stderr().is_terminal() {
            return search(&mut Budget::new(self.budget));
        }
        let bar = std::cell::OnceCell::new();
        let show = |spent| {
            let style = ProgressStyle::with_template("searching {bar:30} {percent}% of the budget");
            let new_bar = || ProgressBar::with_draw_target(Some(self.budget), ProgressDrawTarget::stderr());
            bar.get_or_init(|| new_bar().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar())))
                .set_position(spent);
        };
        let result = search(&mut Budget::new(self.budget).reporting(&show));
        bar.get().inspect(|bar| bar.finish_and_clear());
        result
    }
}
