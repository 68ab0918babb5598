//! The `--rules` argument.

use std::io::ErrorKind;
use std::path::Path;

use super::input;
use super::output::{Exit, Failure};
use crate::api::Rules;
use crate::course::grade;
use crate::formats::Source;
use crate::host::files;
use crate::proof::check::Assignment;
use crate::{limits, text};

/// A built-in rule set by name, or else an instructor's rules file.
pub(super) fn load(name_or_path: &str) -> Result<Rules, Failure> {
    if let Some(rules) = Rules::named(name_or_path) {
        return Ok(rules);
    }
    let path = Path::new(name_or_path);
    let bytes = files::read(path, limits::DESIGN_BYTES).map_err(|error| match error.kind() {
        ErrorKind::NotFound if path.extension().is_none() => {
            let names = text::join(Assignment::ALL.map(|it| format!("`{}`", it.name())), "and");
            Failure::bad_call(format!(
                "there is no rule set or file called `{name_or_path}`; the rule sets are {names}"
            ))
        }
        _ => Failure::cannot_read(path, &error),
    })?;
    Rules::read(name_or_path, &bytes).map_err(|report| {
        input::show_faults(&report.details().source, report.details().diagnostics.clone());
        Failure::Said(Exit::BadCall, format!("the rules file {name_or_path} has errors, so nothing was checked"))
    })
}

/// Whether a file met in a folder is a rules file, and so no design.
pub(super) fn is_rules_file(path: &Path) -> bool {
    const LARGEST: usize = 64 << 10;
    let bytes = files::read(path, LARGEST).ok().filter(|bytes| bytes.len() <= LARGEST);
    bytes.and_then(|bytes| Source::decode("rules", &bytes).ok()).is_some_and(|source| grade::is_rules_file(&source))
}
