//! Standard output, standard error and exit codes.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::host::files;
use crate::text::{cause, printable};

/// In rising rank, so that the outcome of several files is their maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Passed,
    Undecided,
    Failed,
    /// The call is wrong, or a path cannot be read or written.
    BadCall,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Passed => 0,
            Exit::Failed => 1,
            Exit::BadCall => 2,
            Exit::Undecided => 3,
        })
    }
}

/// Why a command stopped early.
#[derive(Debug)]
pub(super) enum Failure {
    /// A message for standard error.
    Said(Exit, String),
    /// The cause has been shown already.
    Shown(Exit),
    /// The reader of the output has gone, as `head` does.
    ClosedPipe,
}

impl Failure {
    pub fn bad_call(message: impl Into<String>) -> Self {
        Self::Said(Exit::BadCall, message.into())
    }

    pub fn cannot_read(path: &Path, error: &io::Error) -> Self {
        let message = format!("cannot read {}: {}", path.display(), cause(error));
        let hint = (error.kind() == io::ErrorKind::NotFound).then(|| with_another_ending(path)).flatten();
        Self::bad_call(hint.map_or_else(|| message.clone(), |hint| format!("{message}. {hint}")))
    }

    pub fn cannot_write(path: &Path, error: &io::Error) -> Self {
        Self::bad_call(format!("cannot write {}: {}", path.display(), cause(error)))
    }

    pub fn report(&self) -> Exit {
        match self {
            Self::Said(exit, message) => {
                let red = anstyle::AnsiColor::BrightRed.on_default().bold();
                note(&format!("{red}error{red:#}: {}\n", printable(message)));
                *exit
            }
            Self::Shown(exit) => *exit,
            Self::ClosedPipe => Exit::Passed,
        }
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Said(_, message) => message,
            Self::Shown(_) => "see the errors above",
            Self::ClosedPipe => "the output was closed",
        })
    }
}

/// The file that Notepad makes when it is asked to save this one.
pub(super) fn saved_by_notepad(path: &Path) -> Option<PathBuf> {
    ["txt", "TXT"].map(|ending| path.with_added_extension(ending)).into_iter().find(|other| other.is_file())
}

/// What to say where a file is missing, and another differs from it only in an ending, which Windows hides.
fn with_another_ending(path: &Path) -> Option<String> {
    if let Some(other) = saved_by_notepad(path).filter(|_| path.extension().is_some()) {
        return Some(added_txt(&other));
    }
    let added = ["yaml", "yml", "py", "yaml.txt"].map(|ending| path.with_added_extension(ending));
    let changed = ["yaml", "yml", "txt"].map(|ending| path.with_extension(ending));
    let other = added.into_iter().chain(changed).find(|other| other.is_file())?;
    Some(format!("Did you mean {}?", other.display()))
}

/// What to say of a file such as `game.yaml.txt`.
pub(super) fn added_txt(path: &Path) -> String {
    let (name, meant) = (path.display(), path.file_stem().unwrap_or_default().display());
    format!(
        "There is a {name}. Notepad adds `.txt` when it saves, and Windows hides it, so rename that file to {meant}"
    )
}

/// Writes to standard output. Styles are stripped for a pipe, or under `NO_COLOR`.
pub(super) fn print(text: &str) -> Result<(), Failure> {
    let mut stdout = anstream::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::cannot_write(Path::new("the output"), &error),
    })
}

/// Writes to standard error, where a failure has nowhere left to be reported.
pub(super) fn note(text: &str) {
    let _ = anstream::stderr().lock().write_all(text.as_bytes());
}

pub(super) fn warn(message: &str) {
    let yellow = anstyle::AnsiColor::BrightYellow.on_default().bold();
    note(&format!("{yellow}warning{yellow:#}: {}\n", printable(message)));
}

/// Writes a file whole or not at all, and makes its folder if need be. It replaces whatever is there, so what a
/// command makes goes through [`OutFolder`](super::out_folder::OutFolder).
pub(super) fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder).map_err(|error| Failure::cannot_write(folder, &error))?;
    }
    files::write(path, bytes).map_err(|error| Failure::cannot_write(path, &error))
}
