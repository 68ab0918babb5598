//! All that is known about one file once it has been checked.

use super::{Assignment, Cause, CheckedCode, RuleSet};
use crate::diagnostic::{Diagnostic, Rule, Severity, Tip, Tips};
use crate::formats::{Doubt, Source};
use crate::game::model::{Design, Kind};
use crate::proof::solve::Answer;
use crate::text::printable;

#[derive(Debug)]
pub(crate) struct Report {
    pub source: Source,
    /// The other files of a submission that a finding may point into.
    pub other_files: Vec<Source>,
    /// `None` where it does not load.
    pub design: Option<Design>,
    /// For C++ or Java, which has no design.
    pub code: Option<CheckedCode>,
    /// The rule set that was applied.
    pub rules: RuleSet,
    /// Errors first, and then in the order of the source.
    pub diagnostics: Vec<Diagnostic>,
    /// Every rule that applies.
    pub decisions: Vec<(Rule, Decision)>,
    /// `None` where the design does not load.
    pub winnable: Option<Answer>,
    /// `None` where the design is not known to be winnable.
    pub dead_ends: Option<Answer>,
    /// What stands in the way of winning, or makes a dead end, for a repair to work on.
    pub cause: Option<Cause>,
    pub notes: Vec<String>,
    pub no_verdict: Option<NoVerdict>,
    /// The rules that only a person can decide, each with the reason.
    pub for_a_person: Vec<(Rule, String)>,
    /// The file is a program, and `winnable` speaks of how it plays and not of its map.
    pub was_run: bool,
}

/// What is known of one rule. The last two are the ways to be undecided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decision {
    Met,
    Broken,
    OutOfBudget,
    /// Another fault keeps it from being checked.
    NotReached,
}

/// Why it is not known whether the game can be won, or whether the work passes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NoVerdict {
    #[error("the search ran out of budget before it could tell whether the game can be won")]
    OutOfBudget,
    #[error(transparent)]
    Unread(Doubt),
    #[error("running the program did not show whether it can be won: {0}")]
    Inconclusive(String),
    #[error("{0}")]
    NeedsAPerson(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Passed,
    Undecided,
    Failed,
}

impl Decision {
    pub fn is_decided(self) -> bool {
        matches!(self, Self::Met | Self::Broken)
    }
}

impl NoVerdict {
    /// The reason, and how to get a verdict.
    pub fn explained(&self, tips: Tips) -> String {
        let tip = match self {
            Self::OutOfBudget => Some(Tip::RaiseBudget),
            Self::Unread(doubt) => doubt.tip(),
            Self::Inconclusive(_) | Self::NeedsAPerson(_) => None,
        };
        tips.after(&printable(&self.to_string()), tip)
    }
}

impl Report {
    /// For a file that is no design, such as a rules file.
    pub fn of_faults(source: Source, diagnostics: Vec<Diagnostic>) -> Self {
        let (design, decisions, winnable, dead_ends, cause, notes, no_verdict) = Default::default();
        let rules = RuleSet::new(Assignment::None);
        Self {
            source,
            design,
            rules,
            diagnostics,
            decisions,
            winnable,
            dead_ends,
            cause,
            notes,
            no_verdict,
            code: None,
            was_run: false,
            other_files: Vec::new(),
            for_a_person: Vec::new(),
        }
    }

    pub fn kind(&self) -> Option<Kind> {
        self.design.as_ref().map(|design| design.kind).or(self.code.as_ref().map(|it| it.code.language.kind()))
    }

    /// The file that a finding points into.
    pub fn source_of(&self, found: &Diagnostic) -> &Source {
        found.file.map_or(&self.source, |file| &self.other_files[file])
    }

    /// Adds the faults of a rule that is on, or why a person has to look.
    pub(super) fn record(&mut self, rule: Rule, outcome: Result<Vec<Diagnostic>, String>) {
        if self.rules.severity(rule).is_none() {
            return;
        }
        match outcome {
            Ok(faults) => {
                self.decisions.push((rule, if faults.is_empty() { Decision::Met } else { Decision::Broken }));
                self.diagnostics.extend(self.rules.apply(faults));
            }
            Err(reason) => {
                self.decisions.push((rule, Decision::NotReached));
                self.for_a_person.push((rule, reason));
            }
        }
    }

    /// Work does not pass while a rule that would be an error waits for a person.
    pub(super) fn tell_what_needs_a_person(&mut self) {
        for (rule, reason) in &self.for_a_person {
            if self.no_verdict.is_none() && self.rules.severity(*rule) == Some(Severity::Error) {
                self.no_verdict = Some(NoVerdict::NeedsAPerson(reason.clone()));
            } else {
                self.notes.push(reason.clone());
            }
        }
    }

    /// `strict` fails on warnings too.
    pub fn standing(&self, strict: bool) -> Standing {
        if self.diagnostics.iter().any(|diagnostic| strict || diagnostic.is_error()) {
            Standing::Failed
        } else if self.no_verdict.is_some() {
            Standing::Undecided
        } else {
            Standing::Passed
        }
    }

    /// The rules that a search was too small to decide.
    pub fn undecided_rules(&self) -> impl Iterator<Item = Rule> + '_ {
        self.decisions.iter().filter(|(_, decision)| *decision == Decision::OutOfBudget).map(|&(rule, _)| rule)
    }
}
