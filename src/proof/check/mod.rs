//! Decides each rule of a rule set for one file.
//!
//! A rule is met, broken or undecided. It is met only when its own check has run to the end and found nothing, so a
//! search that runs out of budget can never pass in silence. The checks are in `rules`. They see the design through a
//! `subject`, and share the searches of one `analysis`.

mod analysis;
mod cause;
mod dead_end;
mod obstacle;
mod one_way;
mod reachability;
mod report;
mod rule_set;
mod rules;
mod subject;
#[cfg(test)]
mod tests;
mod unwinnable;
mod what_if;
mod witness;

pub(crate) use cause::Cause;
pub(crate) use report::{Decision, NoVerdict, Report, Standing};
pub(crate) use rule_set::RuleSet;

use crate::diagnostic::{Diagnostic, Rule, Scope};
use crate::formats::{Reading, table};
use crate::game::model::Design;
use crate::limits::FINDINGS_PER_RULE;
use crate::proof::solve::{Answer, Budget};
use analysis::Analysis;
use subject::{Stop, Subject};

/// What came of checking one rule.
pub(crate) struct RuleResult {
    pub rule: Rule,
    pub decision: Decision,
    pub faults: Vec<Diagnostic>,
    /// What a checklist says of it.
    statement: Option<&'static str>,
}

impl RuleResult {
    pub fn statement(&self, rules: &RuleSet) -> Option<String> {
        Some(self.statement?.replace("{minimum}", &rules.minimum(self.rule).to_string()))
    }
}

/// Checks a file under a rule set, or else under that of its kind.
pub(crate) fn check(reading: Reading, rules: Option<&RuleSet>, budget: &mut Budget<'_>) -> Report {
    let rules = rules_for(&reading, rules);
    let analysis = reading.design().map(|design| Analysis::of(design, budget));
    let mut decisions = decide_reader_rules(&reading, &rules);
    let Reading { source, draft, has_gaps, mut diagnostics, mut notes, doubt, .. } = reading;
    if let Some(design) = draft.as_ref().filter(|_| doubt.is_none()) {
        let has_gaps = has_gaps && analysis.is_none();
        for result in run_checks(Subject { design, rules: &rules, has_gaps, analysis: analysis.as_ref(), budget }) {
            decisions.push((result.rule, result.decision));
            diagnostics.extend(result.faults);
        }
    } else {
        let unchecked = rules::checks().map(|check| check.rule).filter(|&rule| rules.severity(rule).is_some());
        decisions.extend(unchecked.map(|rule| (rule, Decision::NotReached)));
    }
    let mut diagnostics = rules.apply(diagnostics);
    diagnostics.sort_by_key(|found| (found.severity, found.rule != Rule::UNWINNABLE, found.span.start));
    notes.extend(keep_first_of_each_rule(&mut diagnostics));
    let (winnable, dead_ends, cause) =
        analysis.map_or((None, None, None), |analysis| (Some(analysis.winnable), analysis.dead_ends, analysis.cause));
    let no_verdict =
        doubt.map(NoVerdict::Unread).or((winnable == Some(Answer::Unknown)).then_some(NoVerdict::OutOfBudget));
    let design = draft.filter(|_| winnable.is_some());
    Report { source, design, rules, diagnostics, decisions, winnable, dead_ends, cause, notes, no_verdict }
}

/// Checks a design that loads.
pub(crate) fn check_design(design: &Design, rules: &RuleSet, budget: &mut Budget<'_>) -> Vec<RuleResult> {
    let analysis = Analysis::of(design, budget);
    run_checks(Subject { design, rules, has_gaps: false, analysis: Some(&analysis), budget })
}

/// A program has no place for a story, and only a program counts its items. Only a drawing has labels.
fn rules_for(reading: &Reading, chosen: Option<&RuleSet>) -> RuleSet {
    let kind = reading.draft.as_ref().map(|draft| draft.kind).unwrap_or_default();
    let mut rules = chosen.cloned().unwrap_or_else(|| RuleSet::of(kind));
    if *reading.source.format == table::PYTHON {
        rules.set(Rule::MISSING_STORY, None);
    } else {
        Rule::all().filter(|rule| rule.scope() == Scope::Python).for_each(|rule| rules.set(rule, None));
    }
    match &reading.drawing {
        Some(drawing) if drawing.needs_no_story => rules.set(Rule::MISSING_STORY, None),
        Some(_) => {}
        None => Rule::OF_DRAWINGS.iter().for_each(|&rule| rules.set(rule, None)),
    }
    rules
}

fn decide_reader_rules(reading: &Reading, rules: &RuleSet) -> Vec<(Rule, Decision)> {
    let (loads, was_read_whole) = (reading.design().is_some(), reading.draft.is_some() && !reading.has_gaps);
    let decide = |rule: Rule| match rule.scope() {
        _ if reading.diagnostics.iter().any(|found| found.rule == rule) => Decision::Broken,
        _ if loads => Decision::Met,
        Scope::Loading if was_read_whole => Decision::Met,
        _ => Decision::NotReached,
    };
    Rule::OF_READERS.iter().filter(|&&rule| rules.severity(rule).is_some()).map(|&rule| (rule, decide(rule))).collect()
}

fn run_checks(mut subject: Subject<'_, '_>) -> Vec<RuleResult> {
    let rules = subject.rules;
    let run = |check: &rules::Check| {
        let outcome = (check.run)(&mut subject);
        let decision = match &outcome {
            Ok(faults) if faults.is_empty() => Decision::Met,
            Ok(_) => Decision::Broken,
            Err(Stop::OutOfBudget) => Decision::OutOfBudget,
            Err(Stop::EarlierFault | Stop::NoRooms) => Decision::NotReached,
        };
        // A cavern cannot break a rule that every design has about its rooms, so for a cavern there is no such rule.
        let is_moot = matches!(outcome, Err(Stop::NoRooms)) && check.rule.scope() == Scope::All;
        let (rule, statement) = (check.rule, check.statement);
        (!is_moot).then(|| RuleResult { rule, decision, faults: outcome.unwrap_or_default(), statement })
    };
    rules::checks().filter(|check| rules.severity(check.rule).is_some()).filter_map(run).collect()
}

/// Returns a note for each rule that had more findings than are kept.
fn keep_first_of_each_rule(diagnostics: &mut Vec<Diagnostic>) -> Vec<String> {
    let mut counts = rustc_hash::FxHashMap::<Rule, usize>::default();
    diagnostics.retain(|diagnostic| {
        let count = counts.entry(diagnostic.rule).or_default();
        *count += 1;
        *count <= FINDINGS_PER_RULE
    });
    let mut crowded: Vec<_> = counts.into_iter().filter(|&(_, found)| found > FINDINGS_PER_RULE).collect();
    crowded.sort();
    let note = |(rule, found)| format!("only the first {FINDINGS_PER_RULE} of {found} `{rule}` findings are shown");
    crowded.into_iter().map(note).collect()
}
