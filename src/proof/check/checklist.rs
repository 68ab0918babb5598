//! A report as statements to tick off.

use super::{Decision, Report, rules};
use crate::diagnostic::{Rule, Scope};

impl Report {
    /// Each rule that has a statement. What the assignment asks for comes first, and the win last.
    pub fn checklist(&self) -> Vec<(Rule, String, Decision)> {
        let line = |&(rule, decision): &(Rule, Decision)| {
            let statement = rules::checks().find(|check| check.rule == rule)?.statement?;
            Some((rule, statement.replace("{minimum}", &self.rules.minimum(rule).to_string()), decision))
        };
        let mut lines: Vec<_> = self.decisions.iter().filter_map(line).collect();
        lines.sort_by_key(|(rule, ..)| (rule.scope() == Scope::All, [Rule::UNWINNABLE, Rule::DEAD_END].contains(rule)));
        lines
    }
}
