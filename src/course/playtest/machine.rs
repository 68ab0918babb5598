//! What a playtest needs from its host: somewhere to run a program.

use std::io;

use super::reply::Reply;

/// What is played.
#[derive(Clone, Copy)]
pub(crate) enum Subject<'s> {
    /// Its text, and the files that it names.
    Python(&'s str, &'s [(String, Vec<u8>)]),
    /// The command that the host was given.
    Command,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Caps {
    /// Processor time for one run.
    pub seconds: u64,
    pub memory_mib: u64,
    /// Output between one input and the next.
    pub output_kib: u64,
}

pub(crate) trait Machine: Sync {
    fn caps(&self) -> Caps;
    fn start(&self, subject: Subject<'_>) -> io::Result<Box<dyn Process + '_>>;
    /// Starts a clock, and returns a test of whether the playtest has had its time.
    fn timer(&self) -> Box<dyn Fn() -> bool>;
}

pub(crate) trait Process {
    fn send(&mut self, line: &str);
    /// Waits until the program asks for input, ends or breaks a cap.
    fn reply(&mut self) -> Reply;
}
