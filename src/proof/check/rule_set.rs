//! Which rules apply, with what severity, and with what thresholds.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Rule, Scope, Severity};
use crate::game::model::Kind;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RuleSet {
    /// The rules that are on.
    severities: FxHashMap<Rule, Severity>,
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

    fn with(scopes: &[Scope], min_rooms: usize) -> Self {
        let applies = |scope| matches!(scope, Scope::Loading | Scope::All | Scope::Python) || scopes.contains(&scope);
        let severities =
            Rule::all().filter(|rule| applies(rule.scope())).map(|rule| (rule, rule.default_severity())).collect();
        Self { severities, min_rooms, min_items: 6, min_types: 3 }
    }

    /// `None` where the rule is off.
    pub fn severity(&self, rule: Rule) -> Option<Severity> {
        self.severities.get(&rule).copied()
    }

    /// How many rooms, items or types a rule that counts them asks for.
    pub fn minimum(&self, rule: Rule) -> usize {
        match rule {
            Rule::TOO_FEW_ROOMS => self.min_rooms,
            Rule::TOO_FEW_ITEMS => self.min_items,
            Rule::TOO_FEW_TYPES => self.min_types,
            _ => 0,
        }
    }

    /// The rules of [`Scope::Loading`] stay errors, since a design that breaks one cannot be checked at all.
    pub fn set(&mut self, rule: Rule, severity: Option<Severity>) {
        match severity {
            _ if rule.scope() == Scope::Loading => {}
            Some(severity) => _ = self.severities.insert(rule, severity),
            None => _ = self.severities.remove(&rule),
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
