//! Decides each rule of a rule set for one file.
//!
//! A rule is met, broken or undecided. It is met only when its own check has run to the end and found nothing, so a
//! search that runs out of budget can never pass in silence. The checks are in `rules`. They see the design through a
//! `subject`, and share the searches of one `analysis`. `submission` adds the rules that look at a student's other files,
//! and `code` has those for C++ and Java.

mod analysis;
mod cause;
#[cfg(any(test, feature = "editor"))]
mod checklist;
mod code;
mod dead_end;
mod differences;
mod obstacle;
mod one_way;
mod reachability;
mod report;
mod roots;
mod rule_set;
mod rules;
mod subject;
mod submission;
#[cfg(test)]
mod tests;
mod unwinnable;
mod what_if;
mod witness;

pub(crate) use cause::Cause;
pub(crate) use code::CheckedCode;
pub(crate) use code::Clue;
pub(crate) use report::{Decision, NoVerdict, Report, Standing};
pub(crate) use rule_set::{Assignment, RuleSet};

use crate::diagnostic::{Diagnostic, Rule, Scope};
use crate::formats::{MapAlone, Played, Reading, table};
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
pub(crate) fn check(mut reading: Reading, rules: Option<&RuleSet>, budget: &mut Budget<'_>) -> Report {
    if let Some(code) = reading.code {
        return code::check(code, rules);
    }
    let rules = rules_for(&reading, rules);
    let asks_for_a_win = rules.assignment != Assignment::Milestone || rules.severity(Rule::UNWINNABLE).is_some();
    if let Some(map) = reading.map_alone.take().filter(|_| !asks_for_a_win && reading.doubt.is_some()) {
        let MapAlone { design, diagnostics } = *map;
        (reading.draft, reading.diagnostics, reading.doubt) = (Some(design), diagnostics, None);
    }
    let (loads, mut decisions) = (reading.design().is_some(), decide_reader_rules(&reading, &rules));
    let played = reading.played.take().filter(|_| asks_for_a_win);
    let analysis = reading.design().map(|design| Analysis::of(design, budget).borne_out_by(played.as_ref()));
    let Reading { source, draft, has_gaps, mut diagnostics, side_faults, notes, doubt, companions, .. } = reading;
    diagnostics.extend(side_faults);

    let design = draft.as_ref().filter(|_| doubt.is_none());
    let mut results = match design {
        Some(design) => run_checks(Subject {
            design,
            rules: &rules,
            has_gaps: has_gaps && !loads,
            is_drawn: source.format.is_drawing(),
            analysis: analysis.as_ref(),
            budget,
        }),
        None => not_reached(&rules),
    };
    if let Some(played) = &played {
        overrule(&mut results, played);
    }
    for result in results {
        decisions.push((result.rule, result.decision));
        diagnostics.extend(result.faults);
    }
    if let Some(world) = design.and_then(Design::world).filter(|_| loads) {
        roots::join_cut_off_rooms(world, &mut diagnostics);
    }
    let diagnostics = rules.apply(diagnostics);

    let analysis = analysis.filter(|_| asks_for_a_win);
    let winnable = played.as_ref().map(analysis::answer_of).or(analysis.as_ref().map(|it| it.winnable));
    let (dead_ends, cause) = analysis.map_or((None, None), |analysis| (analysis.dead_ends, analysis.cause));
    let was_run = played.is_some();
    let no_verdict = match (played, doubt) {
        (Some(Played::Unknown(reason)), _) => Some(NoVerdict::Inconclusive(reason)),
        (Some(Played::Unwinnable(_)), _) => None,
        (_, Some(doubt)) => Some(NoVerdict::Unread(doubt)),
        _ => (winnable == Some(Answer::Unknown)).then_some(NoVerdict::OutOfBudget),
    };
    let design = draft.filter(|_| loads);
    let mut report = Report {
        design,
        rules,
        decisions,
        winnable,
        dead_ends,
        cause,
        notes,
        no_verdict,
        was_run,
        ..Report::of_faults(source, diagnostics)
    };
    submission::check(&mut report, companions);
    report.tell_what_needs_a_person();
    report
        .diagnostics
        .sort_by_key(|found| (found.severity, found.rule != Rule::UNWINNABLE, found.file, found.span.start));
    report.notes.extend(keep_first_of_each_rule(&mut report.diagnostics));
    report
}

fn not_reached(rules: &RuleSet) -> Vec<RuleResult> {
    let result = |check: &rules::Check| RuleResult {
        rule: check.rule,
        decision: Decision::NotReached,
        faults: Vec::new(),
        statement: check.statement,
    };
    rules::checks().filter(|check| rules.severity(check.rule).is_some()).map(result).collect()
}

/// A program that was run can be won if it was won, whatever its map says.
fn overrule(results: &mut [RuleResult], played: &Played) {
    for result in results.iter_mut().filter(|result| result.rule == Rule::UNWINNABLE && result.faults.is_empty()) {
        (result.decision, result.faults) = match played {
            Played::Won => (Decision::Met, Vec::new()),
            Played::Unwinnable(fault) => (Decision::Broken, vec![(**fault).clone()]),
            Played::Unknown(_) => (Decision::NotReached, Vec::new()),
        };
    }
}

/// Checks a design that loads.
pub(crate) fn check_design(design: &Design, rules: &RuleSet, budget: &mut Budget<'_>) -> Vec<RuleResult> {
    let analysis = Analysis::of(design, budget);
    run_checks(Subject { design, rules, has_gaps: false, is_drawn: false, analysis: Some(&analysis), budget })
}

/// A program has no place for a story, and only a program counts its items. Only a drawing has labels.
fn rules_for(reading: &Reading, chosen: Option<&RuleSet>) -> RuleSet {
    let kind = reading.draft.as_ref().map(|draft| draft.kind).unwrap_or_default();
    let mut rules = chosen.cloned().unwrap_or_else(|| RuleSet::of(kind));
    for &rule in Rule::OF_CODE {
        rules.set(rule, None);
    }
    if *reading.source.format == table::PYTHON {
        rules.set(Rule::MISSING_STORY, None);
    } else {
        Rule::all()
            .filter(|rule| matches!(rule.scope(), Scope::Python | Scope::Program))
            .for_each(|rule| rules.set(rule, None));
    }
    match &reading.drawing {
        Some(drawing) if drawing.needs_no_story && rules.assignment != Assignment::Storyboard => {
            rules.set(Rule::MISSING_STORY, None);
        }
        Some(_) => {}
        None => Rule::all().filter(|rule| rule.scope() == Scope::Drawing).for_each(|rule| rules.set(rule, None)),
    }
    rules
}

fn decide_reader_rules(reading: &Reading, rules: &RuleSet) -> Vec<(Rule, Decision)> {
    let (loads, was_read_whole) = (reading.design().is_some(), reading.draft.is_some() && !reading.has_gaps);
    let decide = |rule: Rule| match rule.scope() {
        _ if reading.diagnostics.iter().chain(&reading.side_faults).any(|found| found.rule == rule) => Decision::Broken,
        Scope::Program if reading.doubt.is_some() => Decision::Met,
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
