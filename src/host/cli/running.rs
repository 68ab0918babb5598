//! The arguments that say how students' programs are run.

use std::ffi::OsString;
use std::path::Path;

use clap::value_parser;

use super::output::{Failure, note};
use crate::api::Reading;
use crate::course::playtest::{Caps, Neighbour, Settings};
use crate::host::process::ThisComputer;
use crate::host::{TIPS, folder, interrupt};
use crate::proof::check::Assignment;

#[derive(clap::Args)]
#[command(next_help_heading = "Running programs")]
pub(super) struct RunArguments {
    /// Do not confine programs: let them read your files and use the network
    #[arg(long)]
    no_sandbox: bool,
    /// Run each program inside this command instead of the built-in sandbox; `{dir}` is its scratch folder
    #[arg(long, value_name = "COMMAND")]
    wrap: Option<String>,
    /// The Python that runs a program
    #[arg(long = "python", value_name = "PROGRAM", default_value = if cfg!(windows) { "python" } else { "python3" })]
    interpreter: String,
    /// The processor time that a program may use before it asks for input again
    #[arg(long, value_name = "SECONDS", default_value_t = 5, value_parser = value_parser!(u64).range(1..=3_600))]
    max_time: u64,
    /// The memory that one run may use
    #[arg(long, value_name = "MIB", default_value_t = 1_024, value_parser = value_parser!(u64).range(32..=1 << 20))]
    max_memory: u64,
    /// The most that a program may print before it asks for input again
    #[arg(long, value_name = "KIB", default_value_t = 256, value_parser = value_parser!(u64).range(1..=1 << 16))]
    max_output: u64,
}

/// For the commands that read a program, and run it only if they are asked to.
#[derive(clap::Args)]
pub(super) struct RunOption {
    /// Run each Python program, to learn what its source does not show
    #[arg(long, help_heading = "Python programs and drawn maps")]
    run: bool,
    #[command(flatten)]
    how: RunArguments,
}

pub(super) struct Runner {
    computer: Option<ThisComputer>,
    assignment: Assignment,
}

impl RunArguments {
    /// Says what this system cannot do to keep programs safe. `command` is empty for Python programs.
    pub fn computer(&self, command: Vec<OsString>) -> Result<ThisComputer, Failure> {
        let wrap = shell_words::split(self.wrap.as_deref().unwrap_or_default());
        let wrap = wrap.map_err(|error| Failure::bad_call(format!("cannot read the --wrap command: {error}")))?;
        let caps = Caps { seconds: self.max_time, memory_mib: self.max_memory, output_kib: self.max_output };
        let computer = ThisComputer::new(caps, wrap, self.interpreter.clone(), command, !self.no_sandbox);
        computer.warning().inspect(|warning| note(&format!("note: {warning}\n")));
        Ok(computer)
    }
}

impl RunOption {
    pub fn runner(&self, assignment: Assignment) -> Result<Runner, Failure> {
        let computer = self.run.then(|| self.how.computer(Vec::new())).transpose()?;
        Ok(Runner { computer, assignment })
    }
}

impl Runner {
    pub fn complete(&self, reading: &mut Reading, path: &Path) -> Result<(), Failure> {
        let files = (self.computer.is_some() && path.as_os_str() != "-").then(|| folder::beside(path));
        self.complete_among(reading, &files.as_ref().map(Neighbour::all_in).unwrap_or_default(), None)
    }

    /// `assignment` is for work whose files have shown what it is for.
    pub fn complete_among(
        &self,
        reading: &mut Reading,
        neighbours: &[Neighbour<'_>],
        assignment: Option<Assignment>,
    ) -> Result<(), Failure> {
        if let Some(computer) = &self.computer {
            reading.run(neighbours, &Settings::new(assignment.unwrap_or(self.assignment), TIPS), computer);
            // After Ctrl-C this never returns, so a run that was cut short gives no verdict.
            drop(interrupt::hold());
        }
        super::input::check_named_rooms(reading)
    }
}
