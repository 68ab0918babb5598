//! What a program does between one line of input and the next.

use std::collections::BTreeMap;

use super::Caps;

#[derive(Clone, Debug, Default)]
pub(crate) struct Reply {
    pub text: String,
    pub end: End,
    /// Only a Python program tells these.
    pub asking: Option<Asking>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum End {
    #[default]
    Waiting,
    Exited,
    Crashed(String),
    Flooded,
    /// It used up its processor time, or sleeps for ever.
    Stuck,
    /// It was slow, which may be the machine's doing.
    TimedOut,
    /// It cannot run here, through no known fault of its own.
    Unsupported(String),
}

#[derive(Clone, Debug, Default, serde::Deserialize)]
pub(crate) struct Asking {
    /// The line that calls `input`.
    pub line: u32,
    /// That line throws the answer away.
    pub is_pause: bool,
    pub memory: Memory,
}

/// A program's variables, by the paths that lead to them.
#[derive(Clone, Debug, Default, serde::Deserialize)]
pub(crate) struct Memory {
    pub texts: BTreeMap<String, String>,
    pub lists: BTreeMap<String, Vec<String>>,
}

impl Reply {
    pub fn memory(&self) -> Option<&Memory> {
        self.asking.as_ref().map(|asking| &asking.memory)
    }

    /// The last line with any words in it.
    pub fn prompt(&self) -> &str {
        self.text.lines().rfind(|line| line.contains(char::is_alphabetic)).unwrap_or_default()
    }
}

impl End {
    /// What went wrong, to follow "the program", and whether the program is surely to blame.
    pub fn trouble(&self, settings: Caps) -> Option<(String, bool)> {
        Some(match self {
            Self::Waiting | Self::Exited => return None,
            Self::Crashed(cause) if cause.contains("MemoryError") => {
                (format!("used more than {} MiB of memory, the cap set by --max-memory", settings.memory_mib), true)
            }
            Self::Crashed(cause) => (format!("crashed with {cause}"), true),
            Self::Flooded => {
                let cap = settings.output_kib;
                (format!("kept printing, and was stopped after {cap} KiB, the cap set by --max-output"), true)
            }
            Self::Stuck => {
                let cap = settings.seconds;
                (format!("got stuck without asking for input (--max-time allows {cap} s of processor time)"), true)
            }
            Self::TimedOut => ("was too slow to answer; --max-time allows it longer".into(), false),
            Self::Unsupported(cause) => (format!("cannot run here: {cause}"), false),
        })
    }
}
