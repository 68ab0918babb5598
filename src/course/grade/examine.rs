//! Checks one submission, and keeps what was found apart from what could not be decided.

use super::evidence::Evidence;
use super::names::speaks_of_a_game;
use super::points::Points;
use super::review::NoScore;
use super::rubric::{Check, Criterion, Rubric};
use crate::course::playtest::{self, CheckResult, Machine, Neighbour, Playtest, Run, Settings, Verdict};
use crate::diagnostic::{Diagnostic, Rule, Scope, Severity, Tips};
use crate::formats::{self, Overrides, Reading, Source, table};
use crate::game::model::{Design, Kind};
use crate::output::render;
use crate::output::report::{human, summary};
use crate::proof::check::{self, Assignment, Decision, NoVerdict, Report};
use crate::proof::repair;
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
    /// The file that was checked, as it was handed in.
    pub source: Option<Source>,
    /// As much of the design as could be read, whether or not it could be checked.
    pub design: Option<Design>,
    /// That design, as SVG.
    pub map: Option<String>,
    /// All the files of a C++ or Java program, as one.
    pub joined: Option<Source>,
    /// The classes of a C++ program, as SVG.
    pub classes: Option<String>,
    /// The rules that source code cannot show.
    pub by_hand: Vec<Evidence>,
    /// Whether the design could be checked.
    pub loads: bool,
    pub play: Play,
    pub findings: Vec<Feedback>,
    /// Why no criterion can be decided.
    pub unchecked: Option<NoScore>,
    /// Why the source of a program that cannot be played does not show what else it has earned.
    pub unread: Option<NoScore>,
    /// The checks that could cost points but have no verdict, each with the reason.
    pub doubts: Vec<(Check, NoScore)>,
    /// The checks that were made.
    pub checked: Vec<Check>,
    /// The rules that apply, but could not be checked.
    pub not_reached: Vec<Check>,
    /// The rules for which the search ran out of budget, whether or not they cost points.
    pub out_of_budget: Vec<Rule>,
    /// What was inferred from a program, and what was left out.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Play {
    /// It is no program, and none was asked for.
    #[default]
    NotAskedFor,
    /// Programs are played, and this is none.
    NoProgram,
    /// It is a program, and programs are not played.
    Untested,
    Played,
    /// It breaks down or ends before the player can make a move.
    Unplayable,
}

/// One fault, as the student is told of it.
pub(super) struct Feedback {
    pub check: Check,
    pub severity: Severity,
    pub message: String,
    /// The lines under the message: the source or the transcript, and what to do.
    pub detail: String,
    /// The same without the source, for where it stands beside its line.
    pub advice: String,
    /// The file and the line, where it has one.
    pub place: Option<(String, usize)>,
    /// It kept the design from loading, and was repaired so that the rest could be graded.
    is_slip: bool,
}

impl Feedback {
    /// A slip says little about a criterion that only takes it among the `others`, so there it costs little.
    pub fn price(&self, criterion: &Criterion, rubric: &Rubric) -> Points {
        const SLIP_PERCENT: u64 = 5;
        let is_cheap = self.is_slip && !criterion.checks.contains(&self.check);
        if is_cheap { criterion.each.min(rubric.total().percent(SLIP_PERCENT)) } else { criterion.each }
    }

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
        neighbours: impl Fn() -> Vec<Neighbour<'n>>,
        rubric: &Rubric,
        overrides: &Overrides,
    ) -> Examined {
        let (source, is_program) = (reading.source.clone(), *reading.source.format == table::PYTHON);
        let machine = self.machine.as_deref().filter(|_| is_program);
        let settings = Settings::new(rubric.rules.assignment, self.tips);
        let play = |reading: &mut Reading| {
            let run = playtest::program(reading, &neighbours(), None, &settings, machine?);
            run.complete(reading, overrides.start.as_deref(), overrides.villain.as_deref());
            Some(run)
        };
        // Play comes first, since it may show that a slip was only a misreading.
        let run = play(&mut reading);
        let slips = self.repair(&mut reading, overrides);
        let run = if slips.is_empty() { run } else { play(&mut reading) };
        let in_doubt = reading.doubt.is_some().then(|| sketch_of(&reading)).flatten();
        let has_start = reading.drawing.as_ref().is_none_or(|drawing| !drawing.is_start_unknown);
        let kind = reading.draft.as_ref().map(|draft| draft.kind);
        let report = check::check(reading, Some(&rubric.rules), &mut Budget::new(self.budget));
        let play = match &run {
            Some(run) if run.playtest.checks.iter().any(stops_all_play) => Play::Unplayable,
            Some(_) => Play::Played,
            None if is_program => Play::Untested,
            None if self.machine.is_some() => Play::NoProgram,
            None => Play::NotAskedFor,
        };
        let mut examined = Examined {
            kind,
            loads: report.design.is_some(),
            play,
            unchecked: self.why_unchecked(&report, run.as_ref(), rubric).filter(|_| play != Play::Unplayable),
            unread: (play == Play::Unplayable).then(|| self.why_unread(&report)).flatten(),
            ..self.read_from(&report)
        };
        examined.findings.splice(..0, slips);
        if examined.unchecked.is_none() {
            examined.note_undecided_rules(&report, rubric);
        }
        if let Some(run) = run {
            examined.add_playtest(&report, run.playtest);
        }
        let design = report.design.or(in_doubt);
        Examined {
            source: Some(source),
            map: design.as_ref().and_then(|design| map_of(design, has_start)),
            design,
            ..examined
        }
    }

    pub(super) fn read_from(&self, report: &Report) -> Examined {
        let rules = |is_decided: bool| -> Vec<Check> {
            let decisions = report.decisions.iter().filter(|(_, decision)| decision.is_decided() == is_decided);
            decisions.map(|&(rule, _)| Check::Rule(rule)).collect()
        };
        Examined {
            file: report.source.name.clone(),
            findings: report.diagnostics.iter().map(|found| self.feedback(report.source_of(found), found)).collect(),
            checked: rules(true),
            not_reached: rules(false),
            out_of_budget: report.undecided_rules().collect(),
            notes: summary::notes(report, self.tips),
            ..Examined::default()
        }
    }

    /// Makes the repairs that have one clear answer, if the design loads with them. Each is still a fault.
    fn repair(&self, reading: &mut Reading, overrides: &Overrides) -> Vec<Feedback> {
        let mut faults: Vec<_> = reading.diagnostics.iter().filter(|it| it.rule.scope() == Scope::Loading).collect();
        let Some(&first) = faults.first().filter(|_| reading.drawing.is_none()) else { return Vec::new() };
        let (source, mut repaired) = (&reading.source, formats::read_source(reading.source.clone(), overrides));
        let changes = repair::fix_typos(&mut repaired, overrides);
        if repaired.design().is_none() {
            return Vec::new();
        }
        let slip = |(line, summary): (usize, String)| {
            let line = line.min(source.line_count());
            // One fault may have hidden the next.
            let hidden = || Diagnostic::new(first.rule, source.code_span(line), "this line has a slip too", "");
            let own = faults.iter().position(|fault| source.line_of(fault.span.start) == line);
            let help = format!("To fix it, {summary}. The rest was graded as if you had.");
            let fault = Diagnostic { help, tip: None, ..own.map_or_else(hidden, |at| faults.remove(at).clone()) };
            Feedback { is_slip: true, ..self.feedback(source, &fault) }
        };
        let slips = changes.into_iter().map(slip).collect();
        repaired.companions = std::mem::take(&mut reading.companions);
        *reading = repaired;
        slips
    }

    fn feedback(&self, source: &Source, found: &Diagnostic) -> Feedback {
        let styled = human::diagnostic(source, found, self.tips);
        let message = crate::text::printable(&found.message).into_owned();
        let plain = anstream::adapter::strip_str(&styled).to_string();
        let detail = plain.split_inclusive('\n').skip(message.lines().count()).collect();
        let place = (!source.format.is_drawing()).then(|| (source.name.clone(), source.line_of(found.span.start)));
        let in_full = summary::in_full(found, self.tips);
        let advice = crate::text::printable(in_full[found.message.len()..].trim()).into_owned();
        let (check, severity) = (Check::Rule(found.rule), found.severity);
        Feedback { check, severity, message, detail, advice, place, is_slip: false }
    }

    /// A source that shows no sign of a game has nothing that reading could have missed.
    fn why_unread(&self, report: &Report) -> Option<NoScore> {
        if report.design.is_some() || !speaks_of_a_game(&report.source.text) {
            return None;
        }
        let reason = match report.diagnostics.iter().find(|found| found.rule.scope() == Scope::Loading) {
            Some(fault) => format!("{}: {}", report.source.locate(fault.span), fault.message),
            None => report.no_verdict.as_ref().map_or_else(|| "no map was found".into(), |it| it.explained(self.tips)),
        };
        Some(NoScore::NeitherPlayedNorRead { file: report.source.name.clone(), reason })
    }

    fn why_unchecked(&self, report: &Report, run: Option<&Run>, rubric: &Rubric) -> Option<NoScore> {
        let file = report.source.name.clone();
        let fault = report.diagnostics.iter().find(|found| found.rule.scope() == Scope::Loading);
        let wants_a_program = matches!(rubric.rules.assignment, Assignment::Program | Assignment::Milestone);
        match (&report.design, fault, rubric.kind()) {
            _ if wants_a_program && *report.source.format != table::PYTHON => Some(NoScore::NotAProgram(file)),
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

pub(super) fn stops_all_play(result: &CheckResult) -> bool {
    use playtest::Check::{Build, Commands, Design};
    matches!(result.check, Design | Build | Commands) && result.status == Verdict::Fail
}

/// The rooms and exits that were read, though a doubt keeps them from being checked.
fn sketch_of(reading: &Reading) -> Option<Design> {
    reading.draft.as_ref().or(reading.map_alone.as_ref().map(|map| &map.design)).cloned()
}

/// A map too large to read on a page is not drawn.
fn map_of(design: &Design, has_start: bool) -> Option<String> {
    const MOST_ROOMS: usize = 500;
    match design.world() {
        Some(world) if !(1..=MOST_ROOMS).contains(&world.rooms.len()) => None,
        Some(world) if !has_start => Some(render::startless_map_svg(design, world)),
        _ => Some(render::map_svg(design)),
    }
}

impl Examined {
    /// Whether only the instructor can mark a criterion.
    pub fn is_by_hand(&self, criterion: &Criterion) -> bool {
        criterion.checks.is_empty() || self.by_hand.iter().any(|it| criterion.checks.contains(&it.rule))
    }

    pub fn add_playtest(&mut self, report: &Report, playtest: Playtest) {
        self.checked.extend(playtest.checks.iter().map(|result| Check::Play(result.check)));
        self.notes.extend(playtest.notes);
        // What a rule has already reported should not cost twice.
        let has = |rule| report.diagnostics.iter().any(|found| found.rule == rule);
        let is_news = |it: &CheckResult| !(it.is_unwinnable && has(Rule::UNWINNABLE) || has(Rule::SYNTAX));
        for result in playtest.checks.into_iter().filter(is_news) {
            let check = Check::Play(result.check);
            let source = result.source_in(report.code.as_ref().map(|it| &*it.code), &report.source);
            match result.status {
                Verdict::Fail | Verdict::Warning => self.findings.push(Feedback {
                    check,
                    severity: if result.status == Verdict::Fail { Severity::Error } else { Severity::Warning },
                    detail: textwrap::indent(&result.evidence(source), "  "),
                    advice: result.without_line().evidence(source).trim_end().into(),
                    message: result.detail,
                    place: result.line.map(|line| (source.name.clone(), line as usize)),
                    is_slip: false,
                }),
                Verdict::Inconclusive => self.doubts.push((check, NoScore::Inconclusive(result.detail))),
                Verdict::Pass | Verdict::Skipped => {}
            }
        }
    }

    pub fn note_undecided_rules(&mut self, report: &Report, rubric: &Rubric) {
        let errors = report.decisions.iter().filter(|(rule, _)| report.rules.severity(*rule) == Some(Severity::Error));
        for &(rule, decision) in errors {
            let check = Check::Rule(rule);
            let is_listed = || rubric.criteria.iter().any(|criterion| criterion.checks.contains(&check));
            if decision == Decision::OutOfBudget {
                self.doubts.push((check, NoScore::OutOfBudget(vec![rule])));
            } else if let (Rule::UNWINNABLE, Some(NoVerdict::Inconclusive(reason))) = (rule, &report.no_verdict) {
                self.doubts.push((check, NoScore::Inconclusive(reason.clone())));
            } else if let Some((_, reason)) = report.for_a_person.iter().find(|(waiting, _)| *waiting == rule) {
                self.doubts.push((check, NoScore::NeedsAPerson(reason.clone())));
            } else if rule == Rule::DEAD_END && report.winnable == Some(Answer::No) && is_listed() {
                let message = "a game that cannot be won is a dead end from its first move".into();
                let (severity, detail, advice) = (Severity::Error, String::new(), String::new());
                self.findings.push(Feedback { check, severity, message, detail, advice, place: None, is_slip: false });
            }
        }
    }
}
