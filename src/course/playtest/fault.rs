//! Where a program goes wrong, and how sure the playtest is that the program is to blame.

use super::machine::Caps;
use super::reply::{CrashKind, End};
use crate::diagnostic::Tip;

/// What a check saw when it passed. `None` where the game gives it nothing to check.
pub(super) type Outcome = Result<Option<String>, Fault>;

#[derive(Clone, Debug)]
pub(super) struct Fault(Box<Facts>);

#[derive(Clone, Debug)]
pub(super) struct Facts {
    pub detail: String,
    /// What the student can do about it.
    pub help: Option<String>,
    pub tip: Option<Tip>,
    /// The program is to blame, and not the playtest or the machine.
    pub is_sure: bool,
    pub kind: FaultKind,
    /// Which of a C++ or Java program's files the line is in.
    pub file: Option<usize>,
    pub line: Option<u32>,
    pub transcript: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FaultKind {
    /// A crash or a broken cap, which is a fault whatever the rules of the game are.
    Breakdown,
    CannotWin,
    /// It is worth a warning, and fails nothing.
    Advice,
    Other,
}

impl std::ops::Deref for Fault {
    type Target = Facts;

    fn deref(&self) -> &Facts {
        &self.0
    }
}

impl std::ops::DerefMut for Fault {
    fn deref_mut(&mut self) -> &mut Facts {
        &mut self.0
    }
}

impl Fault {
    pub fn new(detail: impl Into<String>, is_sure: bool, transcript: String) -> Self {
        let (detail, kind) = (detail.into(), FaultKind::Other);
        Self(Box::new(Facts { detail, help: None, tip: None, is_sure, kind, file: None, line: None, transcript }))
    }

    /// A crash or a broken cap. `when` is such as "after `go north`".
    pub fn of_breakdown(end: &End, when: &str, caps: Caps, transcript: impl FnOnce() -> String) -> Option<Self> {
        let leave_the_loop = "Look for a loop that never reaches `input` or `break`.";
        let (trouble, help, tip) = match end {
            End::Waiting | End::Exited => return None,
            End::Crashed(crash) => (format!("crashed with {}", crash.words), Some(crash_help(crash.kind)), None),
            End::OutOfMemory => {
                (format!("used more than {} MiB of memory", caps.memory_mib), None, Some(Tip::RaiseMemory))
            }
            End::Flooded => {
                let trouble = format!("kept printing, and was stopped after {} KiB", caps.output_kib);
                (trouble, Some(leave_the_loop), Some(Tip::RaiseOutput))
            }
            End::Stuck => {
                let trouble = format!("got stuck without asking for input, with a cap of {} s", caps.seconds);
                (trouble, Some(leave_the_loop), Some(Tip::RaiseTime))
            }
            End::TimedOut => ("was too slow to answer".into(), None, Some(Tip::RaiseTime)),
            End::Unsupported(cause) => (format!("cannot run here: {cause}"), None, None),
        };
        let is_sure = !matches!(end, End::TimedOut | End::Unsupported(_));
        let mut fault = Self::new(format!("{when} the program {trouble}"), is_sure, transcript());
        (fault.kind, fault.help, fault.tip) = (FaultKind::Breakdown, help.map(str::to_owned), tip);
        Some(fault)
    }

    /// The fault where it rests on something that may not be so.
    pub fn provided(mut self, is_so: bool) -> Self {
        self.is_sure &= is_so || self.kind == FaultKind::Breakdown;
        self
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub fn with_tip(mut self, tip: Tip) -> Self {
        self.tip = Some(tip);
        self
    }

    pub fn at(mut self, line: Option<u32>) -> Self {
        self.line = line;
        self
    }

    pub fn within(mut self, place: Option<(usize, u32)>) -> Self {
        (self.file, self.line) = place.unzip();
        self
    }

    pub fn of_kind(mut self, kind: FaultKind) -> Self {
        self.kind = kind;
        self
    }
}

fn crash_help(kind: CrashKind) -> &'static str {
    match kind {
        CrashKind::IndexError => "Check with `len` how many words or letters there are before you use one of them.",
        CrashKind::KeyError => {
            "Check that the key is `in` the dictionary before you look it up, and that it is spelt the same there."
        }
        CrashKind::ValueError => "Check what was typed before you unpack it or turn it into a number.",
        CrashKind::NameError => "Give the variable a value before this line runs, on every way that leads to it.",
        CrashKind::Other => "Type these commands yourself, and look at the values that this line uses.",
    }
}
