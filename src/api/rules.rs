//! A choice of rule set.

use super::Report;
use crate::course::grade::Rubric;
use crate::formats::{Overrides, Source};
use crate::proof::check;

/// The rules to check a design against: those of an assignment, or an instructor's own.
#[derive(Clone, Debug)]
pub struct Rules(Rubric);

impl Rules {
    /// A built-in rule set, such as `pitch`, `quest`, `cavern` or `none`.
    #[must_use]
    pub fn named(name: &str) -> Option<Self> {
        Rubric::named(name).map(Self)
    }

    /// Reads an instructor's rules file.
    ///
    /// # Errors
    /// A report whose findings are the faults of the rules file.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Report> {
        let refuse = |source, faults| Report::new(check::Report::of_faults(source, faults), Overrides::default());
        let source =
            Source::decode(name, bytes).map_err(|fault| refuse(Source::new(name, String::new()), vec![*fault]))?;
        Rubric::read(&source).map(Self).map_err(|faults| refuse(source, faults))
    }

    pub(crate) fn rubric(&self) -> &Rubric {
        &self.0
    }
}
