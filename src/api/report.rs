//! The second and third stages: what checking finds, and the fixes for it.

use std::fmt;

use super::{Finding, Reading};
use crate::diagnostic::Rule;
use crate::formats::Overrides;
use crate::output::report::human;
use crate::proof::check::{self, Standing};
use crate::proof::repair;
use crate::proof::solve::{self, Budget};

/// All three stages at once: reads a file, checks it under the rules of its kind, and looks for fixes. It does at most
/// `budget` steps of search.
#[must_use]
pub fn validate(name: &str, bytes: &[u8], budget: u64) -> Report {
    Reading::new(name, bytes).review(budget)
}

/// All that is known about one file. It displays as `roomwright validate` prints it, without colour.
#[derive(Debug)]
pub struct Report {
    details: Box<check::Report>,
    overrides: Overrides,
}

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

impl Report {
    pub(super) fn new(details: check::Report, overrides: Overrides) -> Self {
        Self { details: Box::new(details), overrides }
    }

    /// Tries repairs on copies of the file, and gives each finding the one that works, if any does.
    pub fn find_fixes(&mut self, budget: u64) {
        self.find_fixes_within(&mut Budget::new(budget));
    }

    pub(crate) fn find_fixes_within(&mut self, budget: &mut Budget<'_>) {
        repair::find_fixes(&mut self.details, &self.overrides, budget);
    }

    pub(crate) fn details(&self) -> &check::Report {
        &self.details
    }

    pub(crate) fn into_details(self) -> Box<check::Report> {
        self.details
    }

    /// Whether there is no error, and the game is known to be winnable.
    #[must_use]
    pub fn passed(&self) -> bool {
        self.details.standing(false) == Standing::Passed
    }

    /// `None` where the design does not load.
    #[must_use]
    pub fn winnable(&self) -> Option<Answer> {
        self.details.winnable.map(Answer::of)
    }

    /// `None` where the design is not known to be winnable.
    #[must_use]
    pub fn dead_ends(&self) -> Option<Answer> {
        self.details.dead_ends.map(Answer::of)
    }

    /// Errors first, then warnings.
    pub fn findings(&self) -> impl Iterator<Item = Finding> + '_ {
        self.details.diagnostics.iter().map(|found| Finding::new(self.details.source_of(found), found))
    }

    /// The names of the rules that a search was too small to decide. A larger budget may find them broken.
    pub fn undecided_rules(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.details.undecided_rules().map(Rule::name)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let styled = human::report(&self.details, self.details.standing(false), crate::TIPS);
        anstream::adapter::strip_str(&styled).fmt(f)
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
