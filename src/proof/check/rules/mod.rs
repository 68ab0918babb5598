//! Every rule that is checked once a file has been read. A rule is one row of a `rules!` table, and the function
//! beside it that looks for its faults.

mod cavern;
mod exits;
mod pitch;
mod quest;
mod reach;
mod size;

use super::subject::{RuleFindings, Subject};
use crate::diagnostic::{Rule, Scope};

pub(super) struct Check {
    pub rule: Rule,
    pub run: fn(&mut Subject<'_, '_>) -> RuleFindings,
    /// What a checklist says of a design that meets the rule. `{minimum}` stands for the rule set's number.
    pub statement: Option<&'static str>,
}

/// Each row is `CONSTANT "name" Severity Scope => function`, and then perhaps the rule's statement.
macro_rules! rules {
    ($($constant:ident $name:literal $severity:ident $scope:ident => $run:ident $($statement:literal)?;)*) => {
        impl Rule {
            $(pub const $constant: Self =
                Self::new($name, crate::diagnostic::Severity::$severity, crate::diagnostic::Scope::$scope);)*
        }

        pub(super) const CHECKS: &[super::Check] =
            &[$(super::Check { rule: Rule::$constant, run: $run, statement: [$($statement)?].first().copied() }),*];
    };
}
use rules;

pub(super) fn checks() -> impl Iterator<Item = &'static Check> + Clone {
    [reach::CHECKS, exits::CHECKS, size::CHECKS, pitch::CHECKS, quest::CHECKS, cavern::CHECKS].into_iter().flatten()
}

impl Rule {
    /// In the order of the manual.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let loading = Self::OF_READERS.iter().filter(|rule| rule.scope() == Scope::Loading);
        let others = Self::OF_READERS.iter().filter(|rule| rule.scope() != Scope::Loading);
        loading
            .copied()
            .chain(checks().map(|check| check.rule))
            .chain(others.chain(Self::OF_SUBMISSIONS).chain(Self::OF_CODE).copied())
    }

    pub fn is_about_winning(self) -> bool {
        let is_about_play = reach::CHECKS.iter().any(|check| check.rule == self) && self != Self::UNREACHABLE_ROOM;
        is_about_play || self == Self::WIN_COUNT_MISMATCH
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|rule| rule.name().eq_ignore_ascii_case(name.trim()))
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::all().map(Self::name)
    }
}

impl Ord for Rule {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        let position = |rule: &Self| Self::all().position(|listed| listed == *rule);
        position(self).cmp(&position(other))
    }
}

impl PartialOrd for Rule {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
