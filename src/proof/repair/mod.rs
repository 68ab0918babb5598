//! Repairs. Each is made to a copy of the source, read again and checked again before it is shown or kept.

mod change;
mod joins;
mod search;
mod typos;

pub(crate) use typos::fix_typos;

use crate::diagnostic::Edit;
use crate::formats::write;
use crate::formats::{self, Editing, Overrides, Reading, Source};
use crate::proof::check::Report;
use crate::proof::solve::Budget;

/// Gives the findings of a report the fixes that were seen to work.
pub(crate) fn find_fixes(report: &mut Report, overrides: &Overrides, budget: &mut Budget<'_>) {
    if report.source.format.editing == Editing::Never {
        return;
    }
    let mut trials = Trials::new(&report.source, overrides);
    typos::try_proposals(&mut report.diagnostics, &mut trials);
    if let Some((rule, fix)) = search::find(report, &mut trials, budget)
        && let Some(diagnostic) = report.diagnostics.iter_mut().find(|diagnostic| diagnostic.rule == rule)
    {
        diagnostic.fix = Some(Box::new(fix));
    }
}

/// About the most names that a reading has compared: each fault that is left with every name, up to the reader's limit.
fn comparisons(reading: &Reading) -> usize {
    (reading.diagnostics.len() * reading.source.line_count()).min(500_000 + reading.source.text.len())
}

/// Reads edited copies of a source, but only so many that checking a huge file stays linear in its size.
struct Trials<'a> {
    source: &'a Source,
    overrides: &'a Overrides,
    /// In bytes read, or the like.
    spent: usize,
}

impl<'a> Trials<'a> {
    const BYTES: usize = 2 << 20;

    fn new(source: &'a Source, overrides: &'a Overrides) -> Self {
        Self { source, overrides, spent: 0 }
    }

    fn are_used_up(&self) -> bool {
        self.spent >= Self::BYTES
    }

    fn read<'e>(&mut self, edits: impl IntoIterator<Item = &'e Edit>) -> Option<Reading> {
        (!self.are_used_up()).then_some(())?;
        self.spent += self.source.text.len();
        let edited = self.source.with_text(write::apply(&self.source.text, edits)?);
        let reading = formats::read_source(edited, self.overrides);
        self.spent += comparisons(&reading);
        Some(reading)
    }
}
