//! The `--rules` argument.

use std::io::ErrorKind;
use std::path::Path;

use super::input;
use super::output::{Exit, Failure};
use crate::course::grade::{self, Rubric};
use crate::formats::Source;
use crate::game::model::Kind;
use crate::host::files;
use crate::limits;
use crate::proof::check::RuleSet;
use crate::text;

const BUILT_IN: [&str; 4] = ["pitch", "quest", "cavern", "none"];

/// A built-in rule set by name, or else that of an instructor's rules file.
pub(super) fn rule_set(name_or_path: &str) -> Result<RuleSet, Failure> {
    RuleSet::named(name_or_path).map_or_else(|| Ok(rubric(name_or_path)?.rules), Ok)
}

/// The shipped rubric of a built-in rule set, or else an instructor's rules file.
pub(super) fn rubric(name_or_path: &str) -> Result<Rubric, Failure> {
    if BUILT_IN.contains(&name_or_path) {
        return Ok(Rubric::shipped(Kind::ALL.into_iter().find(|kind| kind.name() == name_or_path)));
    }
    let path = Path::new(name_or_path);
    let bytes = files::read(path, limits::DESIGN_BYTES).map_err(|error| match error.kind() {
        ErrorKind::NotFound if path.extension().is_none() => {
            let names = text::join(BUILT_IN.map(|name| format!("`{name}`")), "and");
            Failure::bad_call(format!(
                "there is no rule set or file called `{name_or_path}`; the rule sets are {names}"
            ))
        }
        _ => Failure::cannot_read(path, &error),
    })?;
    let refuse = |source: &Source, faults| {
        input::show_faults(source, faults);
        Failure::Said(Exit::BadCall, format!("the rules file {name_or_path} has errors, so nothing was checked"))
    };
    let source = Source::decode(name_or_path, &bytes)
        .map_err(|fault| refuse(&Source::new(name_or_path, String::new()), vec![*fault]))?;
    Rubric::read(&source).map_err(|faults| refuse(&source, faults))
}

/// Whether a file met in a folder is a rules file, and so no design.
pub(super) fn is_rules_file(path: &Path) -> bool {
    const LARGEST: usize = 64 << 10;
    let bytes = files::read(path, LARGEST).ok().filter(|bytes| bytes.len() <= LARGEST);
    bytes.and_then(|bytes| Source::decode("rules", &bytes).ok()).is_some_and(|source| grade::is_rules_file(&source))
}
