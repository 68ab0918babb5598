//! `roomwright import`.

use std::path::PathBuf;

use super::input::{self, PythonArguments};
use super::output::{Exit, Failure, note, print};
use super::running::RunOption;
use crate::formats::{Format, table, write};
use crate::host::TIPS;
use crate::output::report::imported;
use crate::proof::check::Assignment;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A Python program, a drawn map, or `-` for a program on standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// What to print
    #[arg(long, value_enum, ignore_case = true, default_value_t = Output::Yaml)]
    format: Output,
    #[command(flatten)]
    python: PythonArguments,
    #[command(flatten)]
    running: RunOption,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Output {
    /// A design, to edit and to check
    Yaml,
    /// The rooms, exits and items, for scripts. It is printed even where there is a doubt
    Json,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let path = &arguments.file;
    let name = if path.as_os_str() == "-" { "program.py".into() } else { path.to_string_lossy() };
    let mut reading = input::read_as(&name, path, &arguments.python)?;
    let is_drawn = reading.details().source.format.is_drawing();
    if !is_drawn && Format::named(&name) != Some(&table::PYTHON) {
        let maps = Format::map_endings();
        return Err(Failure::bad_call(format!("{name} is not a Python program (.py) or a drawn map ({maps})")));
    }
    arguments.running.runner(Assignment::Pitch)?.complete(&mut reading, path)?;
    let details = reading.details();
    details.notes.iter().for_each(|inference| note(&format!("note: {inference}\n")));
    if details.design().is_some() {
        // A wrong count is a fault of the program and not of its map, so the design is still printed.
        input::show_faults(&details.source, details.diagnostics.clone());
    }
    if arguments.format == Output::Json {
        print(&imported::json(details, TIPS))?;
        return input::loaded(reading).map(|_| Exit::Passed);
    }
    if is_drawn {
        print(&imported::drawn_yaml(details, TIPS))?;
        return input::loaded(reading).map(|_| Exit::Passed);
    }
    let design = input::loaded(reading)?;
    let yaml = design.model().world().map(|world| write::design(design.model(), world)).unwrap_or_default();
    print(&yaml).map(|()| Exit::Passed)
}
