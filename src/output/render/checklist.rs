//! The assignment's rules as statements to tick off.

use serde::Serialize;

use crate::diagnostic::Rule;
use crate::game::model::Design;
use crate::proof::check::{RuleSet, check_design};
use crate::proof::solve::Budget;
use crate::text::capitalised;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Mark {
    Met,
    NotMet,
    /// The search could not tell, or the question does not arise.
    Undecided,
}

#[derive(Clone, Serialize)]
pub(super) struct Check {
    statement: String,
    mark: Mark,
    /// What is wrong. Empty where nothing is, or where saying so would give the game away.
    detail: String,
}

pub(super) fn checklist(design: &Design, spoilers: bool, budget: &mut Budget<'_>) -> Vec<Check> {
    let rules = RuleSet::of(design.kind);
    let findings = check_design(design, &rules, budget);
    let check = |(rule, statement): (Rule, String)| {
        let mut faults = findings.diagnostics.iter().filter(|diagnostic| diagnostic.rule == rule);
        let (mark, detail) = match (faults.next(), faults.count()) {
            (None, _) if findings.checked.contains(&rule) => (Mark::Met, String::new()),
            (None, _) => (Mark::Undecided, String::new()),
            (Some(_), _) if !spoilers => (Mark::NotMet, String::new()),
            (Some(fault), 0) => (Mark::NotMet, format!("{}.", fault.message)),
            (Some(fault), more) => (Mark::NotMet, format!("{} (and {more} more).", fault.message)),
        };
        Check { statement, mark, detail: capitalised(&detail).replace('`', "\"") }
    };
    let applies = |(rule, _): &(Rule, String)| {
        let about_rooms = ![Rule::CavernTooSmall, Rule::Unwinnable, Rule::DeadEnd].contains(rule);
        rules.severity(*rule).is_some() && (design.world().is_some() || !about_rooms)
    };
    statements(&rules).into_iter().filter(applies).map(check).collect()
}

/// The causes of `unwinnable` are left out, since that rule speaks for them.
fn statements(rules: &RuleSet) -> Vec<(Rule, String)> {
    let counted = [
        (Rule::TooFewRooms, format!("There are at least {} rooms.", rules.min_rooms)),
        (Rule::TooFewItems, format!("There are at least {} items.", rules.min_items)),
        (Rule::TooFewTypes, format!("At least {} types of room are in use, each with a rule.", rules.min_types)),
    ];
    let plain = [
        (Rule::MissingStory, "The game has a theme and a storyline."),
        (Rule::MissingVillain, "There is a villain."),
        (Rule::ItemInStartRoom, "The start room holds no item."),
        (Rule::ItemInVillainRoom, "The villain's room holds no item."),
        (Rule::RoomWithoutItem, "Every other room holds an item."),
        (Rule::TooManyItems, "No room holds more than one item."),
        (Rule::ItemNotNeeded, "Every item is needed to win."),
        (Rule::NonCompassExit, "Every exit goes north, south, east or west."),
        (Rule::MissingGoal, "A goal is shown before play."),
        (Rule::MissingCarryLimit, "The bag has a limit."),
        (Rule::MissingTimeLimit, "There is a time limit."),
        (Rule::NoRequiredItem, "At least one item is needed to win."),
        (Rule::NoInteraction, "The player can change the state of the world."),
        (Rule::CavernTooSmall, "The dragons, traps and exits fit on the board."),
        (Rule::UnreachableRoom, "Every room can be reached."),
        (Rule::OneWayExit, "No exit is one-way by mistake."),
        (Rule::CrookedExit, "No way back points in the wrong direction."),
        (Rule::Unwinnable, "The game can be won."),
        (Rule::DeadEnd, "There is no dead end from which the game cannot be won."),
    ];
    counted.into_iter().chain(plain.map(|(rule, statement)| (rule, statement.to_owned()))).collect()
}
