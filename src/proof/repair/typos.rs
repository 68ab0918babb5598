//! Slips of spelling and punctuation, whose fixes the reader proposes.

use super::Trials;
use crate::diagnostic::{Diagnostic, Fix, Rule, Scope};
use crate::formats::{Overrides, Reading};

/// A file after `--fix`.
pub(crate) struct Fixed {
    pub reading: Reading,
    /// What was changed, each with its line.
    pub changes: Vec<(usize, String)>,
}

/// Makes every fix that has one clear answer. Mending one fault can uncover the next, so it goes round again.
pub(crate) fn fix_typos(mut reading: Reading, overrides: &Overrides) -> Fixed {
    const MOST_ROUNDS: usize = 100;
    let mut changes = Vec::new();
    for _ in 0..MOST_ROUNDS {
        let mut diagnostics = reading.diagnostics.clone();
        for diagnostic in &mut diagnostics {
            diagnostic.fix.take_if(|fix| !fix.sure);
        }
        keep_working_fixes(&mut diagnostics, &mut Trials::new(&reading.source, overrides));
        let fixes: Vec<(&Diagnostic, &Fix)> =
            diagnostics.iter().filter_map(|fault| Some((fault, fault.fix.as_deref()?))).collect();
        // Fixes that work alone may still clash, and then they go in one at a time.
        let made = [fixes.len(), 1].into_iter().filter(|_| !fixes.is_empty()).find_map(|count| {
            let trial =
                Trials::new(&reading.source, overrides).read(fixes[..count].iter().flat_map(|(_, fix)| &fix.edits))?;
            (count == 1 || errors(&trial.diagnostics) + count <= errors(&diagnostics)).then_some((count, trial))
        });
        let Some((count, fixed)) = made else { break };
        changes.extend(
            fixes[..count].iter().map(|(fault, fix)| (reading.source.line_of(fault.span.start), fix.summary.clone())),
        );
        reading = fixed;
    }
    changes.sort();
    Fixed { reading, changes }
}

/// Takes away each fix that does not cure its fault, or that there is no time to try.
pub(super) fn keep_working_fixes(diagnostics: &mut [Diagnostic], trials: &mut Trials<'_>) {
    let errors_before = errors(diagnostics);
    for fault in diagnostics {
        let Some(fix) = fault.fix.take() else { continue };
        let fixes_it = trials.read(&fix.edits).is_some_and(|trial| {
            if fault.rule == Rule::Syntax {
                // A fault of syntax hides those after it, so their number may well rise.
                let line = trials.source.line_of(fault.span.start);
                !trial.diagnostics.iter().any(|found| {
                    let found_at = trial.source.position(found.span.start);
                    found.rule == Rule::Syntax
                        && (found_at == trials.source.position(fault.span.start)
                            || (trial.draft.is_none() && found_at.0 < line))
                })
            } else {
                errors(&trial.diagnostics) < errors_before
                    && !trial.diagnostics.iter().any(|found| found.rule == Rule::Syntax && trial.draft.is_none())
            }
        });
        fault.fix = fixes_it.then_some(fix);
    }
}

/// The errors that reading finds, whatever checks have added theirs.
fn errors(diagnostics: &[Diagnostic]) -> usize {
    diagnostics.iter().filter(|diagnostic| diagnostic.rule.scope() == Scope::Loading).count()
}
