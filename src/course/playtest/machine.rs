//! What a playtest needs from its host: somewhere to run a program. On the command line that is a process, and in a
//! browser it can be a Python that runs in the page.

use std::io;

use super::reply::{End, Reply};

pub(crate) trait Machine: Sync {
    fn caps(&self) -> Caps;
    /// Starts Python in a new folder that holds `files`, and has it run [`START_HARNESS`].
    fn start_python(&self, files: &[File]) -> io::Result<Box<dyn Interpreter + '_>>;
    /// Starts the command that the host was given, which may be a program in any language.
    fn start_command(&self) -> io::Result<Box<dyn Process + '_>>;
    /// Starts a clock, and returns a test of whether the playtest has had its time.
    fn timer(&self) -> Box<dyn Fn() -> bool>;
}

/// A Python that runs the harness.
pub(crate) trait Interpreter {
    fn send(&mut self, line: &str);
    /// The next line that the harness writes, or how the interpreter ended without one.
    fn receive(&mut self) -> Result<String, End>;
}

/// One run of a program of which only the output can be seen.
pub(crate) trait Process {
    fn send(&mut self, line: &str);
    /// Waits until the program asks for input, ends or breaks a cap.
    fn reply(&mut self) -> Reply;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Caps {
    /// Processor time for one answer of a Python program, or for one run of any other.
    pub seconds: u64,
    pub memory_mib: u64,
    /// Output between one input and the next.
    pub output_kib: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct File {
    /// Inside the folder, with `/` between its parts.
    pub path: String,
    pub bytes: Vec<u8>,
}

pub(crate) const START_HARNESS: &str =
    "import sys; sys.path[0] = '.roomwright'; from roomwright_harness.main import main; main()";

pub(super) fn harness() -> impl Iterator<Item = File> {
    macro_rules! sources {
        ($($name:literal),*) => { [$(($name, include_str!(concat!("harness/", $name, ".py")))),*] };
    }
    let sources = sources![
        "__init__",
        "clock",
        "comparisons",
        "errors",
        "frames",
        "liveness",
        "loader",
        "main",
        "scratch",
        "stand_ins",
        "stop",
        "terminal",
        "variables"
    ];
    let file = |(name, text): (&str, &str)| File {
        path: format!(".roomwright/roomwright_harness/{name}.py"),
        bytes: text.into(),
    };
    sources.into_iter().map(file)
}
