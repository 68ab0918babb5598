//! The assignment's rules as statements to tick off.

use serde::Serialize;

use crate::diagnostic::{Rule, Scope};
use crate::proof::check::{Decision, RuleResult, RuleSet};
use crate::text::capitalised;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Tick {
    Met,
    NotMet,
    /// The search could not tell, or another fault has to be fixed first.
    Undecided,
}

#[derive(Clone, Serialize)]
pub(super) struct ChecklistItem {
    statement: String,
    mark: Tick,
    /// What is wrong. Empty where nothing is, or where saying so would give the game away.
    detail: String,
}

pub(super) fn checklist(results: &[RuleResult], rules: &RuleSet, spoilers: bool) -> Vec<ChecklistItem> {
    let mut results = Vec::from_iter(results);
    // What the assignment asks for comes first, and the win last.
    results.sort_by_key(|it| (it.rule.scope() == Scope::All, [Rule::UNWINNABLE, Rule::DEAD_END].contains(&it.rule)));
    let item = |result: &RuleResult| {
        let mark = match result.decision {
            Decision::Met => Tick::Met,
            Decision::Broken => Tick::NotMet,
            Decision::OutOfBudget | Decision::NotReached => Tick::Undecided,
        };
        let detail = match &result.faults[..] {
            [fault] if spoilers => format!("{}.", fault.message),
            [fault, more @ ..] if spoilers => format!("{} (and {} more).", fault.message, more.len()),
            _ => String::new(),
        };
        let statement = result.statement(rules)?;
        Some(ChecklistItem { statement, mark, detail: capitalised(&detail).replace('`', "\"") })
    };
    results.into_iter().filter_map(item).collect()
}
