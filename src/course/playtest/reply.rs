//! What a program does between one line of input and the next.

use std::rc::Rc;

use super::memory::{Memory, Text};

#[derive(Clone, Debug, Default)]
pub(crate) struct Reply {
    pub(super) text: String,
    pub(super) end: End,
    /// Only a Python program can be seen into.
    pub(super) inside: Option<Inside>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum End {
    #[default]
    Waiting,
    Exited,
    Crashed(Crash),
    Flooded,
    OutOfMemory,
    /// It used up its processor time, or sleeps for ever.
    Stuck,
    /// It was slow, which may be the machine's doing.
    TimedOut,
    /// It cannot run here, through no known fault of its own.
    Unsupported(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Crash {
    pub kind: CrashKind,
    /// Such as `KeyError: 'item'`.
    pub words: String,
}

/// The exceptions that beginners meet most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub(crate) enum CrashKind {
    IndexError,
    KeyError,
    ValueError,
    #[serde(alias = "UnboundLocalError")]
    NameError,
    #[serde(other)]
    Other,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Inside {
    /// The calls that are waiting, which tell one prompt from another.
    pub place: Text,
    /// The line that waits, crashed or was stopped.
    pub line: Option<u32>,
    /// That line throws the answer away.
    pub is_pause: bool,
    pub memory: Rc<Memory>,
    /// The lines that ran and the functions that were called, each once and in order.
    pub ran: Vec<u32>,
    pub called: Vec<String>,
    /// How many lines ran, counting repeats.
    pub steps: usize,
    /// Only where they were asked for.
    pub comparisons: Vec<Comparison>,
}

/// A test of some part of a typed line.
#[derive(Clone, Debug, serde::Deserialize)]
pub(super) struct Comparison {
    pub line: u32,
    /// In lower case.
    pub part: String,
    pub wanted: String,
}

impl Reply {
    /// The escape codes that colour a terminal are left out of the text.
    pub fn new(text: &str, end: End) -> Self {
        let plain = |line: &str| anstream::adapter::strip_str(line).to_string();
        // An escape that is never finished must not swallow the lines after it.
        let text = if text.contains('\x1b') {
            text.split('\n').map(plain).collect::<Vec<_>>().join("\n")
        } else {
            text.into()
        };
        Self { text: text.replace("\r\n", "\n"), end, inside: None }
    }

    pub(super) fn memory(&self) -> Option<&Memory> {
        self.inside.as_ref().map(|inside| &*inside.memory)
    }

    /// The last line with any words in it.
    pub(super) fn prompt(&self) -> &str {
        last_words(&self.text)
    }
}

pub(super) fn last_words(text: &str) -> &str {
    text.lines().rfind(|line| line.contains(char::is_alphabetic)).unwrap_or_default()
}
