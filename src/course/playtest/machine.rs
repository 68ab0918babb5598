//! What a playtest needs from its host: somewhere to run a program. On the command line that is a process, and in a
//! browser it can be a Python that runs in the page.

use std::io;

use super::reply::{End, Reply};
use crate::formats::code::Language;

pub(crate) trait Machine: Sync {
    fn caps(&self) -> Caps;
    /// Starts Python in a new folder that holds `files`, and has it run [`START_HARNESS`].
    fn start_python(&self, files: &[File]) -> io::Result<Box<dyn Interpreter + '_>>;
    /// Starts the command that the host was given, which may be a program in any language.
    fn start_command(&self) -> io::Result<Box<dyn Process + '_>>;
    /// Makes a folder that holds `files` and an empty `build`. The error says what to install.
    fn open_workspace(&self, language: Language, _files: &[File]) -> io::Result<Box<dyn Workspace + '_>> {
        Err(io::Error::other(format!("{} can be built only on Linux or macOS. On Windows, use WSL", language.name())))
    }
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
    /// Ends a program that was built in a [`Workspace`], and returns the stack that it prints.
    fn stop(&mut self) -> String {
        String::new()
    }
}

/// A folder with the tools of one language.
pub(crate) trait Workspace {
    /// Runs the compiler in the folder. The inner error is what it said when it refused the program.
    fn compile(&self, arguments: Vec<String>) -> Result<Result<(), String>, End>;
    /// Starts what was built, in a new folder that holds `files`. That is [`BUILT_GAME`], or Java with the classes in
    /// `build`.
    fn start(&self, arguments: &[String], files: &[File]) -> io::Result<Box<dyn Process + '_>>;
}

pub(crate) const BUILT_GAME: &str = "build/game";

#[derive(Clone, Copy, Debug)]
pub(crate) struct Caps {
    /// Processor time for one answer, or for a whole run of the user's own command.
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
