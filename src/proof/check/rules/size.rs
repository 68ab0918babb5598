//! How large the assignments ask a design to be.

use super::rules;
use crate::diagnostic::{Diagnostic, Rule, Tip};
use crate::game::model::Kind;
use crate::proof::check::subject::{RuleFindings, Subject, broken_if};
use crate::text::count;

rules! {
    TOO_FEW_ROOMS "too-few-rooms" Error PitchAndQuest => too_few_rooms "There are at least {minimum} rooms.";
    TOO_FEW_ITEMS "too-few-items" Error Pitch => too_few_items "There are at least {minimum} items.";
}

fn too_few_rooms(subject: &mut Subject<'_, '_>) -> RuleFindings {
    let (design, least) = (subject.whole_design()?, subject.rules.min_rooms);
    let Some(world) = design.world() else {
        let (message, help) = ("this is a cavern, and the assignment asks for rooms", "Write a design with `rooms`.");
        let fault = || Diagnostic::new(Rule::TOO_FEW_ROOMS, design.span, message, help);
        return Ok(broken_if(least > 0, || fault().with_tip(Tip::StartNew(Kind::Pitch))));
    };
    let rooms = world.rooms.len();
    Ok(broken_if(rooms < least, || {
        let help = format!("Add {} more, and give each an exit to a room that is there already.", least - rooms);
        Diagnostic::new(Rule::TOO_FEW_ROOMS, world.rooms_span, too_few(rooms, "room", least), help)
    }))
}

fn too_few_items(subject: &mut Subject<'_, '_>) -> RuleFindings {
    let (world, least) = (subject.whole_world()?, subject.rules.min_items);
    let items = world.items.len();
    Ok(broken_if(items < least, || {
        let help = format!("Add {} more, and put each one in its own room.", least - items);
        Diagnostic::new(Rule::TOO_FEW_ITEMS, world.rooms_span, too_few(items, "item", least), help)
    }))
}

fn too_few(found: usize, noun: &str, least: usize) -> String {
    format!("the design has {}, and the assignment asks for at least {least}", count(found, noun))
}
