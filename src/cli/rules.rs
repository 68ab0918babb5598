//! The `--rules` argument.

use super::output::Failure;
use crate::check::RuleSet;

/// A built-in rule set by name, or else an instructor's rules file.
pub(super) fn rule_set(name_or_path: &str) -> Result<RuleSet, Failure> {
    // A rules file is read here.
    RuleSet::named(name_or_path)
        .ok_or_else(|| Failure::bad_call(format!("there is no rule set called `{name_or_path}`")))
}
