//! Runs students' programs on this computer.
//!
//! A Python program runs in the harness, over pipes (`python`). Any other runs on a `terminal` of its own. Either is a
//! `child` in a scratch folder, which `launch` starts under the caps and, on Linux, inside the `sandbox`. C++ and Java
//! are first built in a `workspace`.

mod child;
mod launch;
#[cfg(target_os = "linux")]
mod orphans;
mod python;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(unix)]
mod terminal;
#[cfg_attr(not(unix), expect(dead_code, reason = "only a terminal asks whether a program is reading"))]
mod waiting;
#[cfg(unix)]
mod workspace;

use std::ffi::OsString;
use std::io;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::interrupt;
use crate::course::playtest::{Caps, File, Interpreter, Machine, Process};
#[cfg(unix)]
use crate::{course::playtest::Workspace, formats::code::Language};

pub(crate) struct ThisComputer {
    caps: Caps,
    /// The words of a command that the program is run inside.
    wrap: Vec<String>,
    python_name: String,
    python: OnceLock<io::Result<python::Installation>>,
    /// A program in any language, with its arguments.
    #[cfg_attr(not(unix), expect(dead_code, reason = "such a program needs a terminal"))]
    command: Vec<OsString>,
    is_confined: bool,
    warning: Option<&'static str>,
}

impl ThisComputer {
    /// A program inside the user's own wrapper is not confined, and nor is the user's own command.
    pub fn new(caps: Caps, wrap: Vec<String>, python: String, command: Vec<OsString>, wants_sandbox: bool) -> Self {
        let wants_sandbox = wants_sandbox && wrap.is_empty() && command.is_empty();
        #[cfg(target_os = "linux")]
        let is_confined = wants_sandbox && sandbox::is_available();
        #[cfg(not(target_os = "linux"))]
        let is_confined = false;
        let warning = match (wants_sandbox && !is_confined, cfg!(target_os = "linux") || !wrap.is_empty()) {
            (true, true) => {
                Some("this system cannot confine programs, so they can read your files and use the network")
            }
            (true, false) => Some(
                "this system cannot confine programs or cap their memory, so they can read your files and use the network",
            ),
            (false, false) => Some("this system cannot cap the memory of a program"),
            (false, true) => None,
        };
        Self { caps, wrap, python_name: python, python: OnceLock::new(), command, is_confined, warning }
    }

    /// What the user should be told once, before any program runs.
    pub fn warning(&self) -> Option<&'static str> {
        self.warning
    }

    /// The time by the clock that one answer may take while the program is not computing.
    fn patience(&self) -> Duration {
        Duration::from_secs(4 * self.caps.seconds)
    }

    fn time_for_a_playtest(&self) -> Duration {
        Duration::from_secs(60 * self.caps.seconds)
    }
}

impl Machine for ThisComputer {
    fn caps(&self) -> Caps {
        self.caps
    }

    fn start_python(&self, files: &[File]) -> io::Result<Box<dyn Interpreter + '_>> {
        Ok(Box::new(python::Python::start(self, files)?))
    }

    #[cfg(unix)]
    fn start_command(&self) -> io::Result<Box<dyn Process + '_>> {
        Ok(Box::new(terminal::Terminal::of_command(self)?))
    }

    #[cfg(unix)]
    fn open_workspace(&self, language: Language, files: &[File]) -> io::Result<Box<dyn Workspace + '_>> {
        Ok(Box::new(workspace::Folder::open(self, language, files)?))
    }

    #[cfg(not(unix))]
    fn start_command(&self) -> io::Result<Box<dyn Process + '_>> {
        Err(io::Error::other("only a Python program can be played on Windows; for any other, use WSL"))
    }

    fn timer(&self) -> Box<dyn Fn() -> bool> {
        let deadline = Instant::now() + self.time_for_a_playtest();
        Box::new(move || Instant::now() >= deadline || interrupt::is_requested())
    }
}
