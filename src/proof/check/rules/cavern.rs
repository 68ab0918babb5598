//! What the cavern assignment asks for.

use super::rules;
use crate::diagnostic::{Diagnostic, Rule, Tip};
use crate::game::model::{Cavern, Kind, Setting};
use crate::proof::check::subject::{RuleFindings, Subject, broken_if};
use crate::text::count;

rules! {
    CAVERN_TOO_SMALL "cavern-too-small" Error Cavern => cavern_too_small "The dragons, traps and exits fit on the board.";
    DIFFERS_FROM_ASSIGNMENT "differs-from-assignment" Error Cavern => differs_from_assignment;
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

fn differs_from_assignment(subject: &mut Subject<'_, '_>) -> RuleFindings {
    let Setting::Cavern(cavern) = &subject.whole_design()?.setting else { return Ok(Vec::new()) };
    let numbers = |it: &Cavern| {
        [
            ("radius", it.radius.to_string()),
            ("dragons", it.dragons.to_string()),
            ("traps", it.traps.to_string()),
            ("treasure: amount", it.treasure_amount.to_string()),
            ("treasure: guesses", it.guesses.to_string()),
            ("bribe: min", it.bribe_min.to_string()),
            ("bribe: max", it.bribe_max.to_string()),
            ("bribe: reward", it.bribe_reward.to_string()),
            ("bribe: penalty", it.bribe_penalty.to_string()),
            ("trap: loss", it.trap_loss.to_string()),
        ]
    };
    let assigned = Cavern::default();
    // Another radius moves the left corner, which should not count twice.
    let start =
        (cavern.radius == assigned.radius).then(|| [cavern, &assigned].map(|it| ("start", it.start.to_string())));
    let pairs = numbers(cavern).into_iter().zip(numbers(&assigned)).chain(start.map(<(_, _)>::from));
    let fault = |((key, own), (_, asked))| {
        let message = format!("`{key}` is {own}, and the assignment asks for {asked}");
        let help = "Change it, or leave it out to get the assignment's number.";
        Diagnostic::new(Rule::DIFFERS_FROM_ASSIGNMENT, cavern.span, message, help)
    };
    Ok(pairs.filter(|(own, asked)| own != asked).map(fault).collect())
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
