//! Which rules apply, how gravely, and with what thresholds.

use crate::diagnostic::{Diagnostic, Rule, Scope, Severity};
use crate::game::model::Kind;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RuleSet {
    /// By rule. `None` is off.
    severities: Vec<Option<Severity>>,
    pub min_rooms: usize,
    pub min_items: usize,
    pub min_types: usize,
}

impl RuleSet {
    /// The rules of an assignment.
    pub fn of(kind: Kind) -> Self {
        match kind {
            Kind::Pitch => Self::with(&[Scope::Pitch, Scope::PitchAndQuest], 8),
            Kind::Quest => Self::with(&[Scope::Quest, Scope::PitchAndQuest], 6),
            Kind::Cavern => Self::with(&[Scope::Cavern], 0),
        }
    }

    /// Only the rules that apply to every design.
    pub fn none() -> Self {
        Self::with(&[], 8)
    }

    /// `pitch`, `quest`, `cavern` or `none`.
    pub fn named(name: &str) -> Option<Self> {
        let kind = Kind::ALL.into_iter().find(|kind| kind.name() == name);
        kind.map(Self::of).or_else(|| (name == "none").then(Self::none))
    }

    fn with(scopes: &[Scope], min_rooms: usize) -> Self {
        let applies = |scope| matches!(scope, Scope::Loading | Scope::All | Scope::Python) || scopes.contains(&scope);
        let severities = Rule::ALL.iter().map(|rule| applies(rule.scope()).then(|| rule.default_severity())).collect();
        Self { severities, min_rooms, min_items: 6, min_types: 3 }
    }

    /// `None` where the rule is off.
    pub fn severity(&self, rule: Rule) -> Option<Severity> {
        self.severities[rule as usize]
    }

    /// The rules of [`Scope::Loading`] stay errors, since a design that breaks one cannot be checked at all.
    pub fn set(&mut self, rule: Rule, severity: Option<Severity>) {
        if rule.scope() != Scope::Loading {
            self.severities[rule as usize] = severity;
        }
    }

    /// Drops the findings of rules that are off, and gives the rest their severity.
    pub(super) fn apply(&self, diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        diagnostics
            .into_iter()
            .filter_map(|found| Some(Diagnostic { severity: self.severity(found.rule)?, ..found }))
            .collect()
    }
}
