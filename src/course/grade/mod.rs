//! Grading a class: from a download and a rubric to marks, feedback pages and gradebook files.

pub(crate) mod class;
mod documents;
mod examine;
mod marks;
mod names;
pub(crate) mod pages;
mod points;
mod review;
mod roster;
mod rubric;
pub(crate) mod sheets;
mod submission;
mod uploads;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub(crate) use examine::Examiner;
pub(crate) use marks::{GradeStatus, Marks};
pub(crate) use review::NoScore;
pub(crate) use roster::Roster;
pub(crate) use rubric::{Check, Rubric, is_rules_file};
pub(crate) use submission::Submission;

use self::class::Student;
use self::examine::Examined;
use super::download::Download;
use crate::formats::Overrides;
use crate::game::model::Kind;
use crate::proof::check::Assignment;

pub(crate) struct Grader {
    /// One that serves for all, or the shipped one of each kind, with that of a pitch first.
    rubrics: Vec<Rubric>,
    examiner: Examiner,
}

/// One student's result in full.
pub(crate) struct Assessment<'r> {
    pub marks: Marks,
    examined: Examined,
    rubric: &'r Rubric,
}

/// One row of the class.
pub(crate) struct Graded {
    pub student: Student,
    pub marks: Marks,
    /// The path of the feedback, within the output folder.
    pub page: String,
}

impl Grader {
    /// Without a rubric, each design is graded by that of its own kind.
    pub fn new(rubric: Option<Rubric>, examiner: Examiner) -> Self {
        let shipped = || Kind::ALL.map(|kind| Rubric::shipped(Assignment::of(kind))).to_vec();
        Self { rubrics: rubric.map_or_else(shipped, |rubric| vec![rubric]), examiner }
    }

    /// The rubric that most of the class was graded by.
    pub fn commonest_rubric(&self, class: &[Graded]) -> &Rubric {
        let uses = |rubric: &&Rubric| {
            class.iter().filter(|graded| Some(graded.marks.kind) == rubric.kind().map(Kind::name)).count()
        };
        self.rubrics.iter().rev().max_by_key(uses).unwrap_or(&self.rubrics[0])
    }

    pub fn assess(&self, download: &Download, student: &Student) -> Assessment<'_> {
        if student.files.is_empty() {
            return self.without_score(GradeStatus::Missing, &NoScore::NothingHandedIn);
        }
        let mut notes = Vec::new();
        // A bug that one submission trips must not cost the rest of the class their grades.
        let outcome = catch_unwind(AssertUnwindSafe(|| self.try_to_assess(download, student, &mut notes)));
        let outcome = outcome.unwrap_or(Err(NoScore::Bug));
        let mut assessment = outcome.unwrap_or_else(|reason| self.without_score(GradeStatus::Review, &reason));
        assessment.marks.notes = notes;
        assessment
    }

    fn try_to_assess(
        &self,
        download: &Download,
        student: &Student,
        notes: &mut Vec<String>,
    ) -> Result<Assessment<'_>, NoScore> {
        let mut submission = Submission::choose(download, student, Some(&self.rubrics[0]), notes)?;
        let reading = submission.read(download, "", Some(&self.rubrics[0].rules), &Overrides::default())?;
        let kind = reading.draft.as_ref().map(|design| design.kind);
        let rubric = self.rubrics.iter().find(|rubric| rubric.kind() == kind).unwrap_or(&self.rubrics[0]);
        let examined = self.examiner.examine(reading, || submission.neighbours(download), rubric);
        Ok(Assessment { marks: Marks::of(&examined, rubric), examined, rubric })
    }

    fn without_score(&self, status: GradeStatus, reason: &NoScore) -> Assessment<'_> {
        let rubric = &self.rubrics[0];
        Assessment { marks: Marks::without_score(status, reason, rubric), examined: Examined::default(), rubric }
    }
}
