//! Arguments that name a design, and loading it.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::output::{Exit, Failure, note};
use crate::api::{Design, Reading};
use crate::diagnostic::Diagnostic;
use crate::formats::{self, Doubt, Format, Overrides, Paper, Source};
use crate::host::TIPS;
use crate::host::files;
use crate::limits;
use crate::output::report::human;
use crate::proof::solve::Budget;

#[derive(clap::Args)]
pub(super) struct DesignArgument {
    /// A YAML design, a Python program, a drawn map, or `-` for standard input
    #[arg(value_name = "DESIGN")]
    pub path: PathBuf,
    #[command(flatten)]
    pub python: PythonArguments,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Python programs and drawn maps")]
pub(super) struct PythonArguments {
    /// The start room, where the file leaves it in doubt
    #[arg(long, value_name = "ROOM")]
    start: Option<String>,
    /// The villain's room, where the file leaves it in doubt
    #[arg(long, value_name = "ROOM")]
    villain: Option<String>,
}

impl PythonArguments {
    pub fn overrides(&self) -> Overrides {
        Overrides::of_rooms(self.start.as_deref(), self.villain.as_deref())
    }
}

impl DesignArgument {
    pub fn usual_out_folder(&self) -> PathBuf {
        Path::new("out").join(self.path.file_stem().filter(|&stem| stem != "-").unwrap_or("design".as_ref()))
    }

    /// Every file that loading the design reads.
    pub fn files(&self) -> Vec<PathBuf> {
        [self.path.clone()].into_iter().chain(storyboard_beside(&self.path)).collect()
    }

    pub fn load(&self) -> Result<Design, Failure> {
        loaded(read_path(&self.path, &self.python)?)
    }
}

pub(super) fn read_path(path: &Path, rooms: &PythonArguments) -> Result<Reading, Failure> {
    read_as(&path.to_string_lossy(), path, rooms)
}

/// Reads a file, or standard input for `-`, as if it had this name.
pub(super) fn read_as(name: &str, path: &Path, rooms: &PythonArguments) -> Result<Reading, Failure> {
    let limit = Format::limit_for(name);
    let is_stdin = path.as_os_str() == "-";
    let bytes = if is_stdin { limits::read_at_most(std::io::stdin().lock(), limit) } else { files::read(path, limit) };
    let bytes = bytes.map_err(|error| Failure::cannot_read(path, &error))?;
    let reading = match storyboard_beside(path) {
        Some(storyboard) => {
            let title = storyboard.to_string_lossy();
            let text = files::read(&storyboard, Format::limit_for(&title));
            let text = text.map_err(|error| Failure::cannot_read(&storyboard, &error))?;
            Reading::with_storyboard((name, &bytes), (&title, &text), rooms.overrides())
        }
        None => Reading::with_rooms(name, &bytes, rooms.start.as_deref(), rooms.villain.as_deref()),
    };
    check_named_rooms(&reading)?;
    Ok(reading)
}

/// The one file in a drawn map's folder that is named as its storyboard. A link is never followed.
fn storyboard_beside(map: &Path) -> Option<PathBuf> {
    let name = map.file_name()?.to_string_lossy();
    Format::named(&name).filter(|format| format.is_drawing())?;
    let folder = map.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let files = folder.read_dir().ok()?.flatten().filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
    let mut found =
        files.map(|entry| entry.file_name()).filter(|it| Paper::names_the_storyboard_of(&name, &it.to_string_lossy()));
    let only = found.next().filter(|_| found.next().is_none())?;
    Some(map.with_file_name(only))
}

/// A `--start` or a `--villain` that names no room is a mistake in the call.
pub(super) fn check_named_rooms(reading: &Reading) -> Result<(), Failure> {
    match &reading.details().doubt {
        Some(doubt @ Doubt::NoSuchRoom { .. }) => Err(Failure::bad_call(doubt.to_string())),
        _ => Ok(()),
    }
}

/// The design of a reading. If it does not load, the reasons go to standard error.
pub(super) fn loaded(reading: Reading) -> Result<Design, Failure> {
    reading.into_design().map_err(|reading| match reading.details() {
        formats::Reading { doubt: Some(doubt), diagnostics, .. } if !diagnostics.iter().any(Diagnostic::is_error) => {
            Failure::Said(Exit::Undecided, TIPS.after(&doubt.to_string(), doubt.tip()))
        }
        formats::Reading { source, diagnostics, .. } => {
            show_faults(source, diagnostics.clone());
            Failure::Shown(Exit::Failed)
        }
    })
}

/// Shows the first faults of a file on standard error.
pub(super) fn show_faults(source: &Source, mut diagnostics: Vec<Diagnostic>) {
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    for diagnostic in diagnostics.iter().take(limits::FINDINGS_PER_RULE) {
        note(&(human::diagnostic(source, diagnostic, TIPS) + "\n"));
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
