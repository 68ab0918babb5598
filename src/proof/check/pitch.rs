//! What the pitch assignment asks for.

use super::RuleSet;
use crate::diagnostic::{Diagnostic, Rule};
use crate::game::model::{Design, Effect, ExitOrigin, Room, RoomId, World};
use crate::text::{count, join, join_some};

pub(super) fn check(design: &Design, world: &World, rules: &RuleSet) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let lacking: Vec<_> = [("`theme`", &design.theme), ("`story`", &design.story)]
        .into_iter()
        .filter(|(_, text)| text.is_none())
        .collect();
    if !lacking.is_empty() {
        let message = format!("the design has no {}", join(lacking.iter().map(|(key, _)| key), "and no"));
        let help = "Say where the game is set with `theme: …`, and what the player must do and why with `story: …`.";
        found.push(Diagnostic::new(Rule::MissingStory, design.span, message, help));
    }
    if world.villain.is_none() {
        let help = "Add `villain: {name: The Dragon, room: Cave}`, with one of your own rooms.";
        found.push(Diagnostic::new(Rule::MissingVillain, design.span, "the design has no villain", help));
    }
    if world.items.len() < rules.min_items {
        let message = format!(
            "the design has {}, and the assignment asks for at least {}",
            count(world.items.len(), "item"),
            rules.min_items
        );
        let help = format!("Add {} more, each in a room of its own.", rules.min_items - world.items.len());
        found.push(Diagnostic::new(Rule::TooFewItems, world.rooms_span, message, help));
    }
    for (id, room) in world.rooms.entries() {
        found.extend(items_of(world, id, room));
        for exit in room.exits.iter().filter(|exit| !exit.direction.is_compass() && exit.origin != ExitOrigin::Supplied)
        {
            let message = format!(
                "this exit goes {}, and the assignment allows only north, south, east and west",
                exit.direction
            );
            found.push(Diagnostic::new(
                Rule::NonCompassExit,
                exit.span,
                message,
                "Use one of those four that is free.",
            ));
        }
    }
    found.extend(items_not_needed(world));
    found
}

fn items_of(world: &World, id: RoomId, room: &Room) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let (name, villain) = (&room.name, world.villain.as_ref().filter(|villain| villain.room == id));
    let move_it = "Move it to another room. Only the start and the villain's room have no item.";
    for item in room.items.iter().map(|&item| &world.items[item]) {
        if id == world.start {
            let message = format!("{} is in {name}, the start room, which must be empty", item.name);
            found.push(Diagnostic::new(Rule::ItemInStartRoom, item.span, message, move_it));
        } else if let Some(villain) = villain {
            let message = format!("{} is in {name} with {}, and that room must have no item", item.name, villain.name);
            found.push(Diagnostic::new(Rule::ItemInVillainRoom, item.span, message, move_it));
        }
    }
    match room.items[..] {
        [] if id != world.start && villain.is_none() && !is_goal(world, id) => {
            let help = "Give it an item. Every room needs exactly one, but for the start and the villain's.";
            found.push(Diagnostic::new(Rule::RoomWithoutItem, room.span, format!("{name} has no item"), help));
        }
        [_, second, ..] => {
            let items = join_some(room.items.iter().map(|&item| &world.items[item].name));
            let message = format!("{name} holds {items}, and a room may have only one item");
            found.push(Diagnostic::new(
                Rule::TooManyItems,
                world.items[second].span,
                message,
                "Keep one, and give the others rooms of their own.",
            ));
        }
        _ => {}
    }
    found
}

fn items_not_needed(world: &World) -> Vec<Diagnostic> {
    let Some((villain, needs)) = world.villain.as_ref().and_then(|villain| Some((villain, villain.needs.as_ref()?)))
    else {
        return Vec::new();
    };
    let mut has_use = world.removed_items();
    for &item in needs {
        has_use[item] = true;
    }
    let idle = world.items.entries().filter(|&(id, _)| !has_use[id]);
    idle.map(|(_, item)| {
        let message =
            format!("{} is not needed to beat {}, and the assignment asks for every item", item.name, villain.name);
        Diagnostic::new(
            Rule::ItemNotNeeded,
            item.span,
            message,
            "Add it to the villain's `needs`, or delete `needs` to ask for all.",
        )
    })
    .collect()
}

/// A room that is entered to win, which some students have beside the villain's.
fn is_goal(world: &World, room: RoomId) -> bool {
    let mut effects = world.rooms[room].on_enter.iter().flat_map(|&script| world.scripts[script].effects());
    effects.any(|phrase| phrase.meanings.contains(&Effect::Win))
}
