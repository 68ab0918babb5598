//! What `validate` finds.

use std::fmt;

use crate::formats::{self, Overrides, Reading};
use crate::output::report::human;
use crate::proof::check::{self, Standing};
use crate::proof::repair;
use crate::proof::solve::{self, Budget};

/// Checks a design or a Python program under the rules of its kind, doing at most `budget` steps of search.
#[must_use]
pub fn validate(name: &str, bytes: &[u8], budget: u64) -> Report {
    Report::of(formats::read(name, bytes, &Overrides::default()), budget)
}

/// All that is known about one file. It displays as `roomwright validate` prints it, without colour.
#[derive(Debug)]
pub struct Report(Box<check::Report>);

/// The answer to a question that a search may be too small to settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Proved true.
    Yes,
    /// Proved false.
    No,
    /// The budget ran out first.
    Unknown,
}

/// One broken rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The rule's name, such as `dead-end`.
    pub rule: &'static str,
    /// False for a warning.
    pub is_error: bool,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: String,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
}

impl Report {
    pub(super) fn of(reading: Reading, budget: u64) -> Self {
        Self(Box::new(repair::review(reading, None, &Overrides::default(), &mut Budget::new(budget))))
    }

    /// Whether there is no error, and the game is known to be winnable.
    #[must_use]
    pub fn passed(&self) -> bool {
        self.0.standing(false) == Standing::Passed
    }

    /// `None` where the design does not load.
    #[must_use]
    pub fn winnable(&self) -> Option<Answer> {
        self.0.winnable.map(Answer::of)
    }

    /// `None` where the design is not known to be winnable.
    #[must_use]
    pub fn dead_ends(&self) -> Option<Answer> {
        self.0.dead_ends.map(Answer::of)
    }

    /// Errors first, then warnings.
    pub fn findings(&self) -> impl Iterator<Item = Finding> + '_ {
        self.0.diagnostics.iter().map(|found| {
            let (line, column) = self.0.source.position(found.span.start);
            let (message, help) = (found.message.clone(), found.help.clone());
            Finding { rule: found.rule.name(), is_error: found.is_error(), message, help, line, column }
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        anstream::adapter::strip_str(&human::report(&self.0, self.0.standing(false))).fmt(f)
    }
}

impl std::error::Error for Report {}

impl Answer {
    pub(super) fn of(answer: solve::Answer) -> Self {
        match answer {
            solve::Answer::Yes => Self::Yes,
            solve::Answer::No => Self::No,
            solve::Answer::Unknown => Self::Unknown,
        }
    }
}
