//! Mistakes of spelling and punctuation, whose fixes the reader proposes.

use super::{Trials, comparisons};
use crate::diagnostic::{Diagnostic, Fix, Rule, Scope};
use crate::formats::{Editing, Overrides, Reading, Source};

/// A finding, and what is proposed for it.
type Proposal<'d> = (&'d Diagnostic, &'d Fix);

/// Makes every fix that has one clear answer. Fixing one fault can uncover the next, so it goes round again.
/// Returns what was changed, each with its line.
pub(crate) fn fix_typos(reading: &mut Reading, overrides: &Overrides) -> Vec<(usize, String)> {
    const BYTES_IN_ALL_ROUNDS: usize = 64 << 20;
    let mut changes = Vec::new();
    let mut left = if reading.source.format.editing == Editing::Never { 0 } else { BYTES_IN_ALL_ROUNDS };
    while left > 0 {
        let proposals: Vec<_> = proposals(&reading.diagnostics).filter(|(_, fix)| fix.sure).collect();
        let mut trials = Trials::new(&reading.source, overrides);
        let mut made = None;
        try_in_groups(&proposals, &reading.diagnostics, &mut trials, &mut |group, edited| {
            made = Some((group, edited));
            false
        });
        let Some((group, edited)) = made else { break };
        // Comparing two names takes about as long as reading eight bytes. There are at most 1,000 rounds.
        left = left.saturating_sub((trials.spent + 8 * comparisons(&edited)).max(BYTES_IN_ALL_ROUNDS / 1_000));
        changes
            .extend(group.iter().map(|(fault, fix)| (reading.source.line_of(fault.span.start), fix.summary.clone())));
        *reading = edited;
    }
    changes.sort();
    changes
}

/// Makes a fix of each proposal that removes its fault, as long as there is time to try them.
pub(super) fn try_proposals(diagnostics: &mut [Diagnostic], trials: &mut Trials<'_>) {
    let mut working = Vec::new();
    // One clear answer is tried with the others. A guess is tried alone, so that it cannot pass on their merit.
    let (sure, guessed): (Vec<_>, Vec<_>) = proposals(diagnostics).partition(|(_, fix)| fix.sure);
    for group in std::iter::once(&sure[..]).chain(guessed.chunks(1)) {
        try_in_groups(group, diagnostics, trials, &mut |group, _| {
            working.extend(group.iter().map(|(fault, _)| (fault.span, fault.rule)));
            true
        });
    }
    working.sort();
    for fault in diagnostics {
        if let Some(fix) = fault.proposal.take() {
            fault.fix = working.binary_search(&(fault.span, fault.rule)).is_ok().then_some(fix);
        }
    }
}

fn proposals(diagnostics: &[Diagnostic]) -> impl Iterator<Item = Proposal<'_>> {
    diagnostics.iter().filter_map(|fault| Some((fault, fault.proposal.as_deref()?)))
}

/// Tries the proposals together, and each half apart if they fail, so that a thousand typos take one reading and not a
/// thousand. `found` gets each group that works, with the edited file, and says whether to go on.
fn try_in_groups<'p, 'd>(
    group: &'p [Proposal<'d>],
    before: &[Diagnostic],
    trials: &mut Trials<'_>,
    found: &mut impl FnMut(&'p [Proposal<'d>], Reading) -> bool,
) -> bool {
    if group.is_empty() || trials.are_used_up() {
        return true;
    }
    let trial = trials.read(group.iter().flat_map(|(_, fix)| &fix.edits));
    match trial.filter(|trial| removes(group, trials.source, before, trial)) {
        Some(trial) => found(group, trial),
        None if group.len() == 1 => true,
        None => group.chunks(group.len().div_ceil(2)).all(|half| try_in_groups(half, before, trials, found)),
    }
}

/// Whether the faults of a group are gone from the edited file.
fn removes(group: &[Proposal<'_>], source: &Source, before: &[Diagnostic], trial: &Reading) -> bool {
    let is_syntax = |fault: &&Diagnostic| fault.rule == Rule::SYNTAX;
    let mut bad_syntax = trial.diagnostics.iter().filter(is_syntax);
    match group {
        // A fault of syntax hides those after it, so their number may well rise.
        [(fault, _)] if is_syntax(fault) => !bad_syntax.any(|found| {
            let (at, found_at) = (source.position(fault.span.start), trial.source.position(found.span.start));
            found_at == at || (trial.draft.is_none() && found_at.0 < at.0)
        }),
        _ if trial.draft.is_none() && bad_syntax.next().is_some() => false,
        _ if group.iter().all(|(fault, _)| is_syntax(fault)) => {
            bad_syntax.count() + group.len() <= before.iter().filter(is_syntax).count()
        }
        _ => errors(&trial.diagnostics) + group.len() <= errors(before),
    }
}

/// The errors that reading finds, whatever checks have added theirs.
fn errors(diagnostics: &[Diagnostic]) -> usize {
    diagnostics.iter().filter(|diagnostic| diagnostic.rule.scope() == Scope::Loading).count()
}
