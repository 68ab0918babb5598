//! Which rules apply, with what severity, and with what thresholds.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Rule, Scope, Severity};
use crate::game::model::Kind;

/// The work that a built-in rule set is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Assignment {
    Pitch,
    Quest,
    Cavern,
    /// The pitch as it is handed in: a storyboard, a map and two procedures.
    Storyboard,
    /// A first Python program, which only moves between a few rooms.
    Milestone,
    /// The finished Python game.
    Program,
    /// Only the rules that apply to every design.
    None,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RuleSet {
    /// The built-in set that this one started from.
    pub assignment: Assignment,
    /// The rules that are on.
    severities: FxHashMap<Rule, Severity>,
    pub min_rooms: usize,
    pub min_items: usize,
    pub min_types: usize,
}

impl Assignment {
    pub const ALL: [Self; 7] =
        [Self::Pitch, Self::Quest, Self::Cavern, Self::Storyboard, Self::Milestone, Self::Program, Self::None];

    pub fn name(self) -> &'static str {
        ["pitch", "quest", "cavern", "storyboard", "milestone", "program", "none"][self as usize]
    }

    pub fn of(kind: Kind) -> Self {
        match kind {
            Kind::Pitch => Self::Pitch,
            Kind::Quest => Self::Quest,
            Kind::Cavern => Self::Cavern,
        }
    }

    /// The kind of game that it asks for.
    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::Pitch | Self::Storyboard | Self::Milestone | Self::Program => Some(Kind::Pitch),
            Self::Quest => Some(Kind::Quest),
            Self::Cavern => Some(Kind::Cavern),
            Self::None => None,
        }
    }

    fn has(self, rule: Rule) -> bool {
        match rule.scope() {
            Scope::Loading | Scope::Drawing => true,
            Scope::All | Scope::Python => self != Self::Milestone || !rule.is_about_winning(),
            Scope::Pitch => matches!(self, Self::Pitch | Self::Storyboard | Self::Program),
            Scope::PitchAndQuest => matches!(self, Self::Pitch | Self::Storyboard | Self::Program | Self::Quest),
            Scope::Quest | Scope::Cpp => self == Self::Quest,
            Scope::Java => self == Self::Cavern,
            // A cavern of one's own is a sound design, so only a rubric asks for the assigned one.
            Scope::Cavern => self == Self::Cavern && rule != Rule::DIFFERS_FROM_ASSIGNMENT,
            Scope::Storyboard => self == Self::Storyboard,
            Scope::Program => self == Self::Program,
        }
    }
}

impl RuleSet {
    pub fn new(assignment: Assignment) -> Self {
        let severities =
            Rule::all().filter(|&rule| assignment.has(rule)).map(|it| (it, it.default_severity())).collect();
        let min_rooms = match assignment {
            Assignment::Quest => 6,
            Assignment::Cavern => 0,
            _ => 8,
        };
        Self { assignment, severities, min_rooms, min_items: 6, min_types: 3 }
    }

    /// The rules that a design of this kind is checked under by default.
    pub fn of(kind: Kind) -> Self {
        Self::new(Assignment::of(kind))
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
