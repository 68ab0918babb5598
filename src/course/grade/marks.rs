//! From what was found in a submission, and what the instructor has ruled, to its points.

use std::collections::BTreeSet;

use serde::Serialize;

use super::class::Student;
use super::examine::{Examined, Play};
use super::points::Points;
use super::review::NoScore;
use super::rubric::{Check, Criterion, Rubric};
use super::rulings::Ruling;
use crate::diagnostic::{Rule, Severity};
use crate::game::model::Kind;
use crate::proof::check::Assignment;
use crate::text::{join, printable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum GradeStatus {
    Passed,
    /// It has errors, and a score.
    Failed,
    /// It has no score until a person has looked.
    Review,
    Missing,
    /// It could not be checked, and the instructor has given the score.
    Marked,
}

impl GradeStatus {
    pub fn name(self) -> &'static str {
        ["passed", "failed", "review", "missing", "marked"][self as usize]
    }
}

/// All that is kept of a submission once its feedback is written.
#[derive(Serialize)]
pub(crate) struct Marks {
    pub status: GradeStatus,
    pub score: Option<Points>,
    /// The instructor gave the score as a whole, so it need not be the sum of the criteria.
    pub is_by_hand: bool,
    pub out_of: Points,
    /// Why there is no score. Empty when there is one.
    pub reason: String,
    pub comment: String,
    pub file: String,
    /// Empty where it is not known.
    pub kind: &'static str,
    pub criteria: Vec<Mark>,
    pub errors: BTreeSet<Check>,
    pub warnings: BTreeSet<Check>,
    /// The rules and the checks of the playtest that have no verdict.
    pub undecided: BTreeSet<Check>,
    /// How the file was chosen.
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Mark {
    pub name: String,
    /// `None` where that could not be decided.
    pub earned: Option<Points>,
    /// What the checks give, whatever the instructor has said.
    pub automatic: Option<Points>,
    pub is_by_hand: bool,
    /// It lists no rules, or one that code cannot show, so only the instructor can mark it.
    pub is_manual: bool,
    /// It is about how the program plays, and the program was not run.
    pub is_untested: bool,
    pub out_of: Points,
}

impl Marks {
    pub(super) fn of(examined: &Examined, rubric: &Rubric, ruling: &Ruling, notes: &[String]) -> Self {
        let failed = |severity| -> BTreeSet<_> {
            let findings = examined.findings.iter().filter(|finding| finding.severity == severity);
            findings.map(|finding| finding.check).collect()
        };
        let (errors, warnings) = (failed(Severity::Error), failed(Severity::Warning));
        let (mut doubts, mut has_gaps) = (Vec::new(), false);
        let mut mark = |criterion: &Criterion| {
            let (given, outcome) = (ruling.points.get(&criterion.name).copied(), earned(criterion, examined, rubric));
            let automatic = outcome.as_ref().ok().copied();
            has_gaps |= automatic.is_none() && !examined.is_by_hand(criterion);
            doubts.extend(outcome.err().filter(|_| given.is_none()).into_iter().flatten());
            Mark {
                name: criterion.name.clone(),
                earned: given.or(automatic),
                automatic,
                is_by_hand: given.is_some(),
                is_manual: examined.is_by_hand(criterion),
                is_untested: examined.play == Play::Untested && criterion.is_about_play(),
                out_of: criterion.points,
            }
        };
        let criteria: Vec<_> = rubric.criteria.iter().map(&mut mark).collect();
        let score = ruling.score.or_else(|| criteria.iter().map(|mark| mark.earned).sum());
        let status = match score {
            None if examined.unchecked == Some(NoScore::NothingHandedIn) => GradeStatus::Missing,
            None => GradeStatus::Review,
            Some(_) if !errors.is_empty() => GradeStatus::Failed,
            Some(_) if has_gaps || examined.unchecked.is_some() => GradeStatus::Marked,
            Some(_) => GradeStatus::Passed,
        };
        let in_doubt = examined.doubts.iter().map(|&(check, _)| check).filter(|_| examined.play != Play::Unplayable);
        let out_of_budget = examined.out_of_budget.iter().copied().map(Check::Rule);
        let unused = ruling.points.keys().filter(|name| criteria.iter().all(|mark| mark.name != **name));
        let unused =
            unused.map(|name| format!("the points for `{name}` were not used, since that is of another rubric"));
        let is_untested = examined.play == Play::Untested
            && (rubric.rules.assignment == Assignment::Program || examined.joined.is_some());
        let untested = is_untested.then(|| "the program was not run, so how it plays is untested".to_owned());
        Self {
            status,
            score,
            is_by_hand: ruling.score.is_some(),
            out_of: rubric.total(),
            reason: if score.is_none() { in_words(doubts) } else { String::new() },
            comment: printable(&ruling.comment).into_owned(),
            file: examined.file.clone(),
            kind: examined.kind.map_or("", Kind::name),
            notes: notes.iter().cloned().chain(unused).chain(untested).collect(),
            undecided: out_of_budget.chain(in_doubt).collect(),
            criteria,
            errors,
            warnings,
        }
    }

    pub fn is_untested(&self) -> bool {
        self.criteria.iter().any(|mark| mark.is_untested && !mark.is_by_hand && mark.earned > Some(Points::NONE))
    }

    /// Whether nothing is in doubt, and the score only waits for the criteria that are marked by hand.
    pub fn only_awaits_marking(&self) -> bool {
        let is_checked = self.criteria.iter().all(|mark| mark.is_manual || mark.earned.is_some());
        self.status == GradeStatus::Review && is_checked && !self.file.is_empty()
    }

    /// A sentence on the checks with no verdict, unless `reason` names them all.
    pub(super) fn what_is_undecided(&self) -> Option<String> {
        let names: Vec<_> = self.undecided.iter().map(|check| format!("`{}`", check.name())).collect();
        let is_said = names.iter().all(|name| self.reason.contains(name));
        (!is_said).then(|| format!("there is no verdict on {}", join(names, "or")))
    }

    /// Everything that the instructor should know, on one line.
    pub fn remarks(&self, student: &Student) -> String {
        let undecided = self.what_is_undecided();
        let all = std::iter::once(&self.reason).chain(&undecided).chain(&self.notes).chain(&student.notes);
        all.filter(|remark| !remark.is_empty()).map(String::as_str).collect::<Vec<_>>().join("; ")
    }
}

/// Each reason once, with the rules that ran out of budget in one sentence, and the criteria marked by hand in another.
fn in_words(doubts: Vec<NoScore>) -> String {
    let (mut reasons, mut rules, mut by_hand) = (Vec::new(), BTreeSet::new(), Vec::new());
    for doubt in doubts {
        match doubt {
            NoScore::OutOfBudget(own) => rules.extend(own),
            NoScore::ByHand(own) => by_hand.extend(own),
            other if !reasons.contains(&other) => reasons.push(other),
            _ => {}
        }
    }
    reasons.extend((!rules.is_empty()).then(|| NoScore::OutOfBudget(rules.into_iter().collect())));
    reasons.extend((!by_hand.is_empty()).then_some(NoScore::ByHand(by_hand)));
    reasons.iter().map(|reason| reason.to_string().trim_end_matches('.').to_owned()).collect::<Vec<_>>().join("; ")
}

/// Whether a program that cannot be played loses a whole criterion: one for playing or winning, or any other if its
/// source holds no game at all.
pub(super) fn is_lost_unplayed(criterion: &Criterion, examined: &Examined, rubric: &Rubric) -> bool {
    let covers = |check: &Check| rubric.covers(criterion, *check);
    examined.play == Play::Unplayable
        && !examined.is_by_hand(criterion)
        && (criterion.is_about_play()
            || covers(&Check::Playtest)
            || covers(&Check::Rule(Rule::UNWINNABLE))
            || (!examined.loads && examined.unread.is_none() && !was_checked(criterion, examined, rubric)))
}

fn was_checked(criterion: &Criterion, examined: &Examined, rubric: &Rubric) -> bool {
    let covers = |check: &Check| rubric.covers(criterion, *check);
    !examined.not_reached.iter().any(covers) && examined.checked.iter().any(covers)
}

/// The points of one criterion, or every reason why they cannot be told.
fn earned(criterion: &Criterion, examined: &Examined, rubric: &Rubric) -> Result<Points, Vec<NoScore>> {
    if let Some(reason) = &examined.unchecked {
        return Err(vec![reason.clone()]);
    }
    if examined.is_by_hand(criterion) {
        return Err(vec![NoScore::ByHand(vec![criterion.name.clone()])]);
    }
    let faults = examined.findings.iter().filter(|finding| finding.costs(criterion, rubric));
    let left = criterion.points.less(faults.map(|fault| fault.price(criterion, rubric)).sum());
    if left == Points::NONE || is_lost_unplayed(criterion, examined, rubric) {
        return Ok(Points::NONE);
    }
    if let Some(reason) = examined.unread.as_ref().filter(|_| !was_checked(criterion, examined, rubric)) {
        return Err(vec![reason.clone()]);
    }
    if criterion.is_about_play() && examined.play == Play::NoProgram {
        return Err(vec![NoScore::NoProgram(criterion.name.clone())]);
    }
    let own = examined.doubts.iter().filter(|(check, _)| rubric.covers(criterion, *check));
    let mut doubts: Vec<NoScore> = own.map(|(_, doubt)| doubt.clone()).collect();
    // A playtest that found no way to move made none of its other checks.
    let is_unmade = |check: &Check| matches!(check, Check::Play(_)) && !examined.checked.contains(check);
    if doubts.is_empty() && criterion.checks.iter().any(is_unmade) {
        doubts.extend(examined.doubts.iter().filter(|(check, _)| check.is_of_play()).map(|(_, doubt)| doubt.clone()));
    }
    if doubts.is_empty() { Ok(left) } else { Err(doubts) }
}
