//! Checks a submission in C++ or Java. It has no map, so some of its criteria are left to the instructor, with clues.

use super::evidence::Evidence;
use super::examine::{Examined, Examiner, Play, stops_all_play};
use super::review::NoScore;
use super::rubric::Rubric;
use crate::course::playtest::{self, File};
use crate::formats::Reading;
use crate::formats::code::{Classes, Language};
use crate::output::render;
use crate::proof::check;
use crate::proof::solve::Budget;

impl Examiner {
    /// `data` are the other files that the program may open.
    pub(super) fn examine_code(&self, reading: Reading, data: Vec<File>, rubric: &Rubric) -> Examined {
        let report = check::check(reading, Some(&rubric.rules), &mut Budget::new(self.budget));
        let mut examined = Examined { loads: true, play: Play::Untested, ..self.read_from(&report) };
        let Some(checked) = &report.code else { return examined };
        let code = &*checked.code;
        examined.kind = Some(code.language.kind());
        examined.source = Some(report.source.clone());
        examined.joined = Some(code.joined());
        examined.classes = (code.language == Language::Cpp).then(|| render::classes_svg(&Classes::of(code))).flatten();
        if rubric.kind() != examined.kind {
            let reason = report.no_verdict.as_ref().map(|it| it.explained(self.tips));
            return Examined { unchecked: Some(NoScore::NeedsAPerson(reason.unwrap_or_default())), ..examined };
        }
        examined.note_undecided_rules(&report, rubric);
        let mut win = None;
        if let Some(machine) = self.machine.as_deref() {
            let mut playtest = playtest::code(code, data, self.tips, machine);
            examined.play = if playtest.checks.iter().any(stops_all_play) { Play::Unplayable } else { Play::Played };
            win = playtest.winning_transcript.take();
            examined.add_playtest(&report, playtest);
        }
        examined.by_hand = checked.clues.iter().map(|clue| Evidence::of(clue, code, win.as_deref())).collect();
        examined
    }
}
