//! The smallest change that makes a design winnable, or removes its dead ends.

use super::Trials;
use super::change::Repair;
use super::joins::Fit;
use crate::diagnostic::{Edit, Fix, Rule, Severity};
use crate::formats::write::Mapping;
use crate::formats::{Editing, yaml};
use crate::proof::check::{self, Report};
use crate::proof::solve::{Answer, Budget};
use crate::text::join;

/// One obstacle may hide another, so a repair has up to this many steps.
const MOST_STEPS: usize = 4;

/// A repair, and the rule whose finding it fixes. It takes the map off its grid only where nothing else works.
pub(super) fn find(report: &Report, trials: &mut Trials<'_>, budget: &mut Budget<'_>) -> Option<(Rule, Fix)> {
    let mut is_any_left_out = false;
    let mut keeps_to_grid = |fit| {
        is_any_left_out |= fit == Fit::OffGrid;
        fit != Fit::OffGrid
    };
    let on_grid = find_among(report, &mut keeps_to_grid, trials, budget);
    on_grid.or_else(|| is_any_left_out.then(|| find_among(report, &mut |_| true, trials, budget))?)
}

fn find_among(
    report: &Report,
    allows: &mut dyn FnMut(Fit) -> bool,
    trials: &mut Trials<'_>,
    budget: &mut Budget<'_>,
) -> Option<(Rule, Fix)> {
    let rule = if report.winnable == Some(Answer::No) { Rule::UNWINNABLE } else { Rule::DEAD_END };
    if report.cause.is_none() || report.source.format.editing != Editing::Structure || count(report, rule) == 0 {
        return None;
    }
    let root = yaml::parse(&report.source).ok()?;
    let document = Mapping::new(&report.source, &root);
    let is_repaired = |after: &Report| {
        after.winnable == Some(Answer::Yes) && (rule == Rule::UNWINNABLE || after.dead_ends == Some(Answer::No))
    };
    let (mut edits, mut summaries) = (Vec::new(), Vec::new());
    let mut latest: Option<Report> = None;
    for _ in 0..MOST_STEPS {
        let before = latest.as_ref().unwrap_or(report);
        let mut best: Option<(Report, Fix)> = None;
        let candidates = Repair::candidates(before.design.as_ref()?.world()?, before.cause.as_ref()?);
        for change in candidates.into_iter().filter(|change| allows(change.fit())) {
            let Some(step) = change.fix(document) else { continue };
            let Some(trial) = trials.read(kept_by(&edits, &step).chain(&step.edits)) else { continue };
            let after = budget.at_most(budget.left() / 8, |budget| check::check(trial, Some(&report.rules), budget));
            let merit = |after: &Report| (!is_repaired(after), after.diagnostics.len());
            if does_no_harm(report, &after) && best.as_ref().is_none_or(|(best, _)| merit(&after) < merit(best)) {
                let is_flawless =
                    is_repaired(&after) && Rule::all().all(|rule| count(&after, rule) <= count(report, rule));
                best = Some((after, step));
                if is_flawless {
                    break;
                }
            }
        }
        let (after, step) = best?;
        edits = kept_by(&edits, &step).chain(&step.edits).cloned().collect();
        summaries.push(step.summary);
        if is_repaired(&after) {
            return Some((rule, Fix { summary: join(summaries, "and"), edits, sure: false }));
        }
        latest = Some(after);
    }
    None
}

/// The earlier edits, without a deletion of what this step rewrites.
fn kept_by<'e>(edits: &'e [Edit], step: &'e Fix) -> impl Iterator<Item = &'e Edit> {
    let rewrites = |new: &Edit, old: &Edit| old.span.start < new.span.start && new.span.start < old.span.end;
    edits.iter().filter(move |old| !(old.text.is_empty() && step.edits.iter().any(|new| rewrites(new, old))))
}

fn count(report: &Report, rule: Rule) -> usize {
    report.diagnostics.iter().filter(|diagnostic| diagnostic.rule == rule).count()
}

/// Whether the design still loads and breaks no rule more often, apart from the next obstacle coming to light.
fn does_no_harm(before: &Report, after: &Report) -> bool {
    let is_an_error =
        |&rule: &Rule| before.rules.severity(rule) == Some(Severity::Error) && rule != Rule::TOO_FEW_TURNS;
    after.design.is_some() && Rule::all().filter(is_an_error).all(|rule| count(after, rule) <= count(before, rule))
}
