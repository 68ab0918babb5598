//! Runs students' programs on this computer.

mod launch;
#[cfg_attr(not(unix), path = "no_terminal.rs")]
mod terminal;
#[cfg(unix)]
mod waiting;

use std::ffi::OsString;
use std::io;
use std::time::{Duration, Instant};

use super::interrupt;
use crate::course::playtest::{Caps, Machine, Process, Subject};

pub(crate) struct ThisComputer {
    pub caps: Caps,
    /// The words of a command that the program is run inside.
    pub wrap: Vec<String>,
    pub python: String,
    /// A program in any language, with its arguments.
    pub command: Vec<OsString>,
}

impl Machine for ThisComputer {
    fn caps(&self) -> Caps {
        self.caps
    }

    fn start(&self, subject: Subject<'_>) -> io::Result<Box<dyn Process + '_>> {
        Ok(Box::new(terminal::Terminal::start(subject, self)?))
    }

    fn timer(&self) -> Box<dyn Fn() -> bool> {
        let deadline = Instant::now() + Duration::from_secs(60 * self.caps.seconds);
        Box::new(move || Instant::now() >= deadline || interrupt::is_requested())
    }
}
