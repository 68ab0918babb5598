//! `roomwright import`.

use std::path::PathBuf;

use super::input::{self, PythonArguments};
use super::output::{Exit, Failure, note, print};
use crate::formats::write;
use crate::formats::{self, Language};
use crate::host::files;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A Python program, or `-` for standard input
    #[arg(value_name = "PROGRAM.py")]
    program: PathBuf,
    #[command(flatten)]
    python: PythonArguments,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let (path, overrides) = (&arguments.program, arguments.python.overrides());
    let reading = if path.as_os_str() == "-" {
        let bytes = files::read_from(std::io::stdin().lock(), Language::Python.max_bytes());
        formats::read("program.py", &bytes.map_err(|error| Failure::cannot_read(path, &error))?, &overrides)
    } else if Language::of(&path.to_string_lossy()) == Language::Python {
        input::read_path(path, &overrides)?
    } else {
        return Err(Failure::bad_call(format!("{} is not a Python program, which ends in `.py`", path.display())));
    };
    reading.notes.iter().for_each(|inference| note(&format!("note: {inference}\n")));
    let faults = reading.diagnostics.clone();
    let (design, source) = input::loaded(reading)?;
    // A wrong count is a fault of the program and not of its map, so the design is still printed.
    input::show_faults(&source, faults);
    let yaml = design.world().map(|world| write::design(&design, world)).unwrap_or_default();
    print(&yaml).map(|()| Exit::Passed)
}
