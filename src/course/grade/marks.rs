//! From what was found in a submission to its points.

use std::collections::BTreeSet;

use serde::Serialize;

use super::class::Student;
use super::examine::Examined;
use super::points::Points;
use super::review::NoScore;
use super::rubric::{Check, Criterion, Rubric};
use crate::diagnostic::Severity;
use crate::game::model::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum GradeStatus {
    Passed,
    /// It has errors, and a score.
    Failed,
    /// It has no score until a person has looked.
    Review,
    Missing,
}

impl GradeStatus {
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Review => "review",
            Self::Missing => "missing",
        }
    }
}

/// All that is kept of a submission once its feedback is written.
#[derive(Serialize)]
pub(crate) struct Marks {
    pub status: GradeStatus,
    pub score: Option<Points>,
    pub out_of: Points,
    /// Why there is no score. Empty when there is one.
    pub reason: String,
    pub file: String,
    /// Empty where it is not known.
    pub kind: &'static str,
    pub criteria: Vec<Mark>,
    pub errors: BTreeSet<Check>,
    pub warnings: BTreeSet<Check>,
    /// How the file was chosen.
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Mark {
    pub name: String,
    /// `None` where that could not be decided.
    pub earned: Option<Points>,
    pub out_of: Points,
}

impl Marks {
    /// For a submission with nothing in it to check.
    pub(super) fn without_score(status: GradeStatus, reason: &NoScore, rubric: &Rubric) -> Self {
        let reason = reason.to_string();
        let (errors, warnings) = Default::default();
        let (out_of, file, criteria, notes) = (rubric.total(), String::new(), Vec::new(), Vec::new());
        Self { status, score: None, out_of, reason, file, kind: "", criteria, errors, warnings, notes }
    }

    pub(super) fn of(examined: &Examined, rubric: &Rubric) -> Self {
        let failed = |severity| -> BTreeSet<_> {
            let findings = examined.findings.iter().filter(|finding| finding.severity == severity);
            findings.map(|finding| finding.check).collect()
        };
        let (errors, warnings) = (failed(Severity::Error), failed(Severity::Warning));
        let mut reason = None;
        let mut mark = |criterion: &Criterion| {
            let earned = match examined.unchecked.clone().map_or_else(|| earned(criterion, examined, rubric), Err) {
                Ok(points) => Some(points),
                Err(doubt) => {
                    reason.get_or_insert(doubt.to_string());
                    None
                }
            };
            Mark { name: criterion.name.clone(), earned, out_of: criterion.points }
        };
        let criteria: Vec<_> = rubric.criteria.iter().map(&mut mark).collect();
        let score: Option<Points> = criteria.iter().map(|mark| mark.earned).sum();
        let status = match score {
            None => GradeStatus::Review,
            Some(_) if errors.is_empty() => GradeStatus::Passed,
            Some(_) => GradeStatus::Failed,
        };
        Self {
            status,
            score,
            out_of: rubric.total(),
            reason: reason.unwrap_or_default().trim_end_matches('.').into(),
            file: examined.file.clone(),
            kind: examined.kind.map_or("", Kind::name),
            criteria,
            errors,
            warnings,
            notes: Vec::new(),
        }
    }

    /// Everything that the instructor should know, on one line.
    pub fn remarks(&self, student: &Student) -> String {
        let all = std::iter::once(&self.reason).chain(&self.notes).chain(&student.notes);
        all.filter(|remark| !remark.is_empty()).map(String::as_str).collect::<Vec<_>>().join("; ")
    }
}

/// The points of one criterion, or why they cannot be told.
fn earned(criterion: &Criterion, examined: &Examined, rubric: &Rubric) -> Result<Points, NoScore> {
    let faults = examined.findings.iter().filter(|finding| finding.costs(criterion, rubric)).count();
    let left = criterion.points.less(criterion.each, faults);
    if left == Points::NONE {
        return Ok(left);
    }
    if criterion.checks == [Check::Playtest] && !examined.checked.contains(&Check::Playtest) {
        return Err(NoScore::NoProgram(criterion.name.clone()));
    }
    match examined.doubts.iter().find(|(check, _)| rubric.covers(criterion, *check)) {
        Some((_, doubt)) => Err(doubt.clone()),
        None => Ok(left),
    }
}
