//! The first stage: a file that has been read, and not yet checked.

use super::{Design, Report, Rules};
use crate::course::download::Download;
use crate::course::grade::{NoScore, Submission};
use crate::course::playtest::{self, Machine, Neighbour, Settings};
use crate::formats::{self, Overrides};
use crate::proof::solve::Budget;
use crate::proof::{check, repair};

/// A file that has been read, and not yet checked. Reading never runs a program.
#[derive(Debug)]
pub struct Reading {
    details: Box<formats::Reading>,
    overrides: Overrides,
}

impl Reading {
    /// Reads a file of any format. `name` helps to tell the format, and is shown in findings.
    #[must_use]
    pub fn new(name: &str, bytes: &[u8]) -> Self {
        Self::with_rooms(name, bytes, None, None)
    }

    /// The same, with the start room or the villain's room named, for a file that leaves them in doubt.
    #[must_use]
    pub fn with_rooms(name: &str, bytes: &[u8], start: Option<&str>, villain: Option<&str>) -> Self {
        let overrides = Overrides::of_rooms(start, villain);
        Self { details: Box::new(formats::read(name, bytes, &overrides)), overrides }
    }

    /// A drawn map and its storyboard, each as a name and its bytes.
    pub(crate) fn with_storyboard(map: (&str, &[u8]), storyboard: (&str, &[u8]), overrides: Overrides) -> Self {
        Self { details: Box::new(formats::read_with_storyboard(map, storyboard, &overrides)), overrides }
    }

    /// One student's work as a whole. `folder` goes before the name of each file.
    pub(crate) fn of_submission(
        submission: &mut Submission,
        download: &Download,
        folder: &str,
        rules: Option<&Rules>,
        overrides: Overrides,
    ) -> Result<Self, NoScore> {
        let details = submission.read(download, folder, rules.map(|rules| &rules.rubric().rules), &overrides)?;
        Ok(Self { details: Box::new(details), overrides })
    }

    /// Makes every fix that has one clear answer, and returns the line and a summary of each. A file whose format
    /// cannot be edited is left as it is.
    pub fn fix_typos(&mut self) -> Vec<(usize, String)> {
        repair::fix_typos(&mut self.details, &self.overrides)
    }

    /// The file with those fixes, in its own encoding. `None` where its format cannot be edited, or its encoding
    /// lacks a character of a fix.
    #[must_use]
    pub fn bytes(&self) -> Option<Vec<u8>> {
        self.details.source.encode().filter(|_| self.details.source.format.editing != formats::Editing::Never)
    }

    /// The design in the file.
    ///
    /// # Errors
    /// This same reading, where the design does not load. Checking it tells why.
    pub fn into_design(mut self) -> Result<Design, Self> {
        let loads = self.details.design().is_some();
        self.details.draft.take_if(|_| loads).map(Design).ok_or(self)
    }

    /// Decides each rule, doing at most `budget` steps of search. Without `rules`, those of the design's kind apply.
    #[must_use]
    pub fn check(self, rules: Option<&Rules>, budget: u64) -> Report {
        self.check_within(rules, &mut Budget::new(budget))
    }

    pub(crate) fn check_within(self, rules: Option<&Rules>, budget: &mut Budget<'_>) -> Report {
        Report::new(check::check(*self.details, rules.map(|rules| &rules.rubric().rules), budget), self.overrides)
    }

    /// Checks and looks for fixes, with one budget for the two.
    pub(super) fn review(self, budget: u64) -> Report {
        let mut budget = Budget::new(budget);
        let mut report = self.check_within(None, &mut budget);
        report.find_fixes_within(&mut budget);
        report
    }

    /// Runs a Python program, to learn what reading leaves open and whether the game is really won. Any other file
    /// is left as it was read.
    pub(crate) fn run(&mut self, neighbours: &[Neighbour<'_>], settings: &Settings, machine: &dyn Machine) {
        if *self.details.source.format == formats::table::PYTHON {
            let run = playtest::program(&self.details, neighbours, None, settings, machine);
            run.complete(&mut self.details, self.overrides.start.as_deref(), self.overrides.villain.as_deref());
        }
    }

    pub(crate) fn details(&self) -> &formats::Reading {
        &self.details
    }
}
