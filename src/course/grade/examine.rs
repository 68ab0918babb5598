//! Checks one submission, and keeps what was found apart from what could not be decided.

use super::rubric::{Check, Criterion, Rubric};
use super::submission::Submission;
use crate::course::playtest;
use crate::diagnostic::{Diagnostic, Rule, Scope, Severity};
use crate::formats::{Language, Overrides, Reading};
use crate::game::model::{Design, Kind};
use crate::output::render;
use crate::output::report::human;
use crate::proof::check::{self, Report};
use crate::proof::solve::{Answer, Budget};

#[derive(Default)]
pub(super) struct Examined {
    pub file: String,
    pub kind: Option<Kind>,
    design: Option<Design>,
    pub findings: Vec<Feedback>,
    /// Why no criterion can be decided.
    pub unchecked: Option<String>,
    /// The checks that could cost points but have no verdict, each with the reason.
    pub doubts: Vec<(Check, String)>,
    /// The checks that were made.
    pub checked: Vec<Check>,
    /// What was inferred from a program, and what was left out.
    pub notes: Vec<String>,
}

pub(super) struct Feedback {
    pub check: Check,
    pub severity: Severity,
    /// As `validate` shows it.
    pub text: String,
}

impl Feedback {
    pub fn costs(&self, criterion: &Criterion, rubric: &Rubric) -> bool {
        self.severity == Severity::Error && rubric.covers(criterion, self.check)
    }
}

impl Examined {
    pub fn of(
        submission: &Submission,
        reading: Reading,
        rubric: &Rubric,
        budget: u64,
        playtest: Option<&playtest::Settings>,
    ) -> Self {
        let kind = reading.draft.as_ref().map(|draft| draft.kind);
        let report = check::check(reading, Some(&rubric.rules), &mut Budget::new(budget));
        let finding = |diagnostic: &Diagnostic| {
            // Mending the design is the student's exercise, so the help is shown and the edit is not.
            let styled = human::diagnostic(&report.source, &diagnostic.clone().with_fix(None));
            let text = anstream::adapter::strip_str(&styled).to_string();
            Feedback { check: Check::Rule(diagnostic.rule), severity: diagnostic.severity, text }
        };
        let mut examined = Self {
            file: report.source.name.clone(),
            kind,
            findings: report.diagnostics.iter().map(finding).collect(),
            unchecked: why_unchecked(&report, rubric),
            checked: report.checked.iter().copied().map(Check::Rule).collect(),
            notes: report.notes.clone(),
            ..Self::default()
        };
        if examined.unchecked.is_none() {
            examined.note_unsettled_rules(&report, rubric);
            if let Some(settings) = playtest.filter(|_| report.source.language() == Language::Python) {
                examined.play(&report, submission, settings);
            }
        }
        Self { design: report.design, ..examined }
    }

    /// As SVG. A map too large to read on a page is not drawn.
    pub fn map(&self) -> Option<String> {
        const MOST_ROOMS: usize = 500;
        let fits = |design: &&Design| design.world().is_none_or(|world| world.rooms.len() <= MOST_ROOMS);
        self.design.as_ref().filter(fits).map(render::map_svg)
    }

    fn play(&mut self, report: &Report, submission: &Submission, settings: &playtest::Settings) {
        let modules = match submission.modules() {
            Ok(modules) => modules,
            Err(error) => return self.doubts.push((Check::Playtest, format!("cannot set up a playtest: {error}"))),
        };
        let played = playtest::program(&report.source, Some(modules.path()), None, &Overrides::default(), settings);
        self.checked.push(Check::Playtest);
        self.notes.extend(played.notes);
        // A map that cannot be won has been reported already, and should not cost twice.
        let is_news = |check: &playtest::Check| check.name != "design" || report.winnable != Some(Answer::No);
        for playtest::Check { name, status, detail, transcript } in played.checks.into_iter().filter(is_news) {
            match status {
                playtest::Status::Fail => {
                    let game = textwrap::indent(&transcript.unwrap_or_default(), "  | ");
                    let text = format!("error[playtest]: {name}: {detail}\n{game}");
                    self.findings.push(Feedback { check: Check::Playtest, severity: Severity::Error, text });
                }
                playtest::Status::Inconclusive => {
                    self.doubts.push((Check::Playtest, format!("the playtest was inconclusive: {detail}")));
                }
                playtest::Status::Pass | playtest::Status::Skipped => {}
            }
        }
    }

    fn note_unsettled_rules(&mut self, report: &Report, rubric: &Rubric) {
        let is_unsettled = |rule: &Rule| {
            rule.scope() != Scope::Python
                && report.rules.severity(*rule) == Some(Severity::Error)
                && !report.checked.contains(rule)
        };
        for rule in Rule::ALL.iter().copied().filter(is_unsettled) {
            let check = Check::Rule(rule);
            if rule != Rule::DeadEnd || report.winnable != Some(Answer::No) {
                self.doubts.push((check, format!("the search ran out of budget before it could decide `{rule}`")));
            } else if rubric.criteria.iter().any(|criterion| criterion.checks.contains(&check)) {
                let text = "error[dead-end]: a game that cannot be won is a dead end from its first move\n".into();
                self.findings.push(Feedback { check, severity: Severity::Error, text });
            }
        }
    }
}

fn why_unchecked(report: &Report, rubric: &Rubric) -> Option<String> {
    let (file, fault) =
        (&report.source.name, report.diagnostics.iter().find(|found| found.rule.scope() == Scope::Loading));
    match (&report.design, fault, rubric.extends) {
        (None, Some(fault), _) => {
            Some(format!("{file} does not load (line {}: {})", report.source.line_of(fault.span.start), fault.message))
        }
        (None, None, _) => {
            Some(format!("{file} could not be read: {}", report.undecided.as_deref().unwrap_or("it holds no map")))
        }
        (Some(design), _, Some(wanted)) if (design.kind == Kind::Cavern) != (wanted == Kind::Cavern) => {
            Some(format!("{file} is a {}, and the assignment asks for a {}", design.kind.name(), wanted.name()))
        }
        _ => None,
    }
}
