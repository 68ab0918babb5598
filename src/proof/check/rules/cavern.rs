//! What the cavern assignment asks for.

use super::rules;
use crate::diagnostic::{Diagnostic, Rule, Tip};
use crate::game::model::{Cavern, Kind, Setting};
use crate::proof::check::subject::{RuleFindings, Subject, broken_if};
use crate::text::count;

rules! {
    CAVERN_TOO_SMALL "cavern-too-small" Error Cavern => cavern_too_small "The dragons, traps and exits fit on the board.";
}

fn cavern_too_small(subject: &mut Subject<'_, '_>) -> RuleFindings {
    let design = subject.whole_design()?;
    if let Setting::Cavern(cavern) = &design.setting {
        return Ok(crowding(cavern, Rule::CAVERN_TOO_SMALL));
    }
    let message = format!("this is a {}, and the assignment asks for a cavern", design.kind.name());
    let fault = Diagnostic::new(Rule::CAVERN_TOO_SMALL, design.span, message, "Write a design with `kind: cavern`.");
    Ok(vec![fault.with_tip(Tip::StartNew(Kind::Cavern))])
}

pub(super) fn crowding(cavern: &Cavern, rule: Rule) -> Vec<Diagnostic> {
    broken_if(!cavern.pieces_fit(), || {
        let (dragons, traps) = (count(cavern.dragons, "dragon"), count(cavern.traps, "trap"));
        let (pieces, free) = (cavern.pieces(), cavern.free_cells().count());
        let message = format!(
            "{dragons}, {traps} and 2 exits need {pieces} cells, but only {free} hold neither treasure nor the start"
        );
        Diagnostic::new(rule, cavern.span, message, "Raise `radius`, or use fewer dragons and traps.")
    })
}
