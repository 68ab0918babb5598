//! Checks one submission, and keeps what was found apart from what could not be decided.

use super::review::NoScore;
use super::rubric::{Check, Criterion, Rubric};
use crate::course::playtest::{self, CheckResult, Machine, Neighbour, Playtest, Run, Settings, Verdict};
use crate::diagnostic::{Diagnostic, Rule, Scope, Severity, Tips};
use crate::formats::{Reading, table};
use crate::game::model::{Design, Kind};
use crate::output::render;
use crate::output::report::{human, summary};
use crate::proof::check::{self, Decision, NoVerdict, Report};
use crate::proof::solve::{Answer, Budget};

pub(crate) struct Examiner {
    /// The work allowed on each submission.
    pub budget: u64,
    /// Where programs are playtested, if they are.
    pub machine: Option<Box<dyn Machine>>,
    pub tips: Tips,
}

#[derive(Default)]
pub(super) struct Examined {
    pub file: String,
    pub kind: Option<Kind>,
    design: Option<Design>,
    pub findings: Vec<Feedback>,
    /// Why no criterion can be decided.
    pub unchecked: Option<NoScore>,
    /// The checks that could cost points but have no verdict, each with the reason.
    pub doubts: Vec<(Check, NoScore)>,
    /// The checks that were made.
    pub checked: Vec<Check>,
    /// What was inferred from a program, and what was left out.
    pub notes: Vec<String>,
}

/// One fault, as the student is told of it.
pub(super) struct Feedback {
    pub check: Check,
    pub severity: Severity,
    pub message: String,
    /// The lines under the message: the source or the transcript, and what to do.
    pub detail: String,
}

impl Feedback {
    pub fn costs(&self, criterion: &Criterion, rubric: &Rubric) -> bool {
        self.severity == Severity::Error && rubric.covers(criterion, self.check)
    }

    /// As a report on the terminal shows it.
    pub fn text(&self) -> String {
        format!("{}[{}]: {}\n{}", self.severity.name(), self.check.name(), self.message, self.detail)
    }
}

impl Examiner {
    /// No fixes are looked for, since fixing the design is the student's exercise.
    pub(super) fn examine<'n>(
        &self,
        mut reading: Reading,
        neighbours: impl FnOnce() -> Vec<Neighbour<'n>>,
        rubric: &Rubric,
    ) -> Examined {
        let machine = self.machine.as_deref().filter(|_| *reading.source.format == table::PYTHON);
        let settings = Settings::new(rubric.rules.assignment, self.tips);
        let run = machine.map(|machine| playtest::program(&reading, &neighbours(), None, &settings, machine));
        if let Some(run) = &run {
            run.complete(&mut reading, None, None);
        }
        let kind = reading.draft.as_ref().map(|draft| draft.kind);
        let report = check::check(reading, Some(&rubric.rules), &mut Budget::new(self.budget));
        let decided = report.decisions.iter().filter(|(_, decision)| decision.is_decided());
        let mut examined = Examined {
            file: report.source.name.clone(),
            kind,
            findings: report.diagnostics.iter().map(|found| self.feedback(&report, found)).collect(),
            unchecked: self.why_unchecked(&report, run.as_ref(), rubric),
            checked: decided.map(|&(rule, _)| Check::Rule(rule)).collect(),
            notes: summary::notes(&report, self.tips),
            ..Examined::default()
        };
        if examined.unchecked.is_none() {
            examined.note_undecided_rules(&report, rubric);
        }
        if let Some(run) = run {
            examined.add_playtest(&report, run.playtest);
        }
        Examined { design: report.design, ..examined }
    }

    fn feedback(&self, report: &Report, found: &Diagnostic) -> Feedback {
        let styled = human::diagnostic(report.source_of(found), found, self.tips);
        let message = crate::text::printable(&found.message).into_owned();
        let plain = anstream::adapter::strip_str(&styled).to_string();
        let detail = plain.split_inclusive('\n').skip(message.lines().count()).collect();
        Feedback { check: Check::Rule(found.rule), severity: found.severity, message, detail }
    }

    fn why_unchecked(&self, report: &Report, run: Option<&Run>, rubric: &Rubric) -> Option<NoScore> {
        let file = report.source.name.clone();
        let fault = report.diagnostics.iter().find(|found| found.rule.scope() == Scope::Loading);
        match (&report.design, fault, rubric.kind()) {
            (None, Some(fault), _) => {
                let place = report.source.locate(fault.span).to_string();
                Some(NoScore::DoesNotLoad { file, place, fault: fault.message.clone() })
            }
            (None, None, _) => {
                let reason = report.no_verdict.as_ref().map(|reason| reason.explained(self.tips));
                let fault = run.iter().flat_map(|run| &run.playtest.checks).find(|check| check.status == Verdict::Fail);
                let reason = fault.map(|check| check.detail.clone()).or(reason);
                Some(NoScore::NoMap { file, reason: reason.unwrap_or_else(|| "it holds no map".into()) })
            }
            (Some(design), _, Some(wanted)) if (design.kind == Kind::Cavern) != (wanted == Kind::Cavern) => {
                Some(NoScore::OtherKind { file, found: design.kind, wanted })
            }
            _ => None,
        }
    }
}

impl Examined {
    /// As SVG. A map too large to read on a page is not drawn.
    pub fn map(&self) -> Option<String> {
        const MOST_ROOMS: usize = 500;
        let fits = |design: &&Design| design.world().is_none_or(|world| world.rooms.len() <= MOST_ROOMS);
        self.design.as_ref().filter(fits).map(render::map_svg)
    }

    fn add_playtest(&mut self, report: &Report, playtest: Playtest) {
        self.checked.push(Check::Playtest);
        self.notes.extend(playtest.notes);
        // What a rule has already reported should not cost twice.
        let has = |rule| report.diagnostics.iter().any(|found| found.rule == rule);
        let is_news = |it: &CheckResult| !(it.is_unwinnable && has(Rule::UNWINNABLE) || has(Rule::SYNTAX));
        for result in playtest.checks.into_iter().filter(is_news) {
            match result.status {
                Verdict::Fail => self.findings.push(Feedback {
                    check: Check::Playtest,
                    severity: Severity::Error,
                    message: format!("{}: {}", result.check.name(), result.detail),
                    detail: textwrap::indent(&result.evidence(&report.source), "  "),
                }),
                Verdict::Inconclusive => self.doubts.push((Check::Playtest, NoScore::Inconclusive(result.detail))),
                Verdict::Pass | Verdict::Skipped => {}
            }
        }
    }

    fn note_undecided_rules(&mut self, report: &Report, rubric: &Rubric) {
        let errors = report.decisions.iter().filter(|(rule, _)| report.rules.severity(*rule) == Some(Severity::Error));
        for &(rule, decision) in errors {
            let check = Check::Rule(rule);
            let is_listed = || rubric.criteria.iter().any(|criterion| criterion.checks.contains(&check));
            if decision == Decision::OutOfBudget {
                self.doubts.push((check, NoScore::OutOfBudget(rule)));
            } else if let (Rule::UNWINNABLE, Some(NoVerdict::Inconclusive(reason))) = (rule, &report.no_verdict) {
                self.doubts.push((check, NoScore::Inconclusive(reason.clone())));
            } else if let Some((_, reason)) = report.for_a_person.iter().find(|(waiting, _)| *waiting == rule) {
                self.doubts.push((check, NoScore::NeedsAPerson(reason.clone())));
            } else if rule == Rule::DEAD_END && report.winnable == Some(Answer::No) && is_listed() {
                let message = "a game that cannot be won is a dead end from its first move".into();
                self.findings.push(Feedback { check, severity: Severity::Error, message, detail: String::new() });
            }
        }
    }
}
