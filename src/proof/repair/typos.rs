//! Mistakes of spelling and punctuation, whose fixes the reader proposes.

use super::Trials;
use crate::diagnostic::{Diagnostic, Fix, Rule, Scope};
use crate::formats::{Editing, Overrides, Reading};

/// Makes every fix that has one clear answer. Fixing one fault can uncover the next, so it goes round again.
/// Returns what was changed, each with its line.
pub(crate) fn fix_typos(reading: &mut Reading, overrides: &Overrides) -> Vec<(usize, String)> {
    const MOST_ROUNDS: usize = 100;
    let mut changes = Vec::new();
    let rounds = if reading.source.format.editing == Editing::Never { 0 } else { MOST_ROUNDS };
    for _ in 0..rounds {
        let mut diagnostics = reading.diagnostics.clone();
        for diagnostic in &mut diagnostics {
            diagnostic.proposal.take_if(|fix| !fix.sure);
        }
        try_proposals(&mut diagnostics, &mut Trials::new(&reading.source, overrides));
        let fixes: Vec<(&Diagnostic, &Fix)> =
            diagnostics.iter().filter_map(|fault| Some((fault, fault.fix.as_deref()?))).collect();
        // Fixes that work alone may still clash, and then they go in one at a time.
        let made = [fixes.len(), 1].into_iter().filter(|_| !fixes.is_empty()).find_map(|count| {
            let trial =
                Trials::new(&reading.source, overrides).read(fixes[..count].iter().flat_map(|(_, fix)| &fix.edits))?;
            (count == 1 || errors(&trial.diagnostics) + count <= errors(&diagnostics)).then_some((count, trial))
        });
        let Some((count, edited)) = made else { break };
        changes.extend(
            fixes[..count].iter().map(|(fault, fix)| (reading.source.line_of(fault.span.start), fix.summary.clone())),
        );
        *reading = edited;
    }
    changes.sort();
    changes
}

/// Makes a fix of each proposal that removes its fault, as long as there is time to try them.
pub(super) fn try_proposals(diagnostics: &mut [Diagnostic], trials: &mut Trials<'_>) {
    let errors_before = errors(diagnostics);
    for fault in diagnostics {
        let Some(fix) = fault.proposal.take() else { continue };
        let fixes_it = trials.read(&fix.edits).is_some_and(|trial| {
            if fault.rule == Rule::SYNTAX {
                // A fault of syntax hides those after it, so their number may well rise.
                let line = trials.source.line_of(fault.span.start);
                !trial.diagnostics.iter().any(|found| {
                    let found_at = trial.source.position(found.span.start);
                    found.rule == Rule::SYNTAX
                        && (found_at == trials.source.position(fault.span.start)
                            || (trial.draft.is_none() && found_at.0 < line))
                })
            } else {
                errors(&trial.diagnostics) < errors_before
                    && !trial.diagnostics.iter().any(|found| found.rule == Rule::SYNTAX && trial.draft.is_none())
            }
        });
        fault.fix = fixes_it.then_some(fix);
    }
}

/// The errors that reading finds, whatever checks have added theirs.
fn errors(diagnostics: &[Diagnostic]) -> usize {
    diagnostics.iter().filter(|diagnostic| diagnostic.rule.scope() == Scope::Loading).count()
}
