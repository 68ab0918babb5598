//! What the pitch assignment asks for.

use super::rules;
use crate::diagnostic::{Diagnostic, Root, Rule};
use crate::game::model::{Effect, Exit, ExitOrigin, Item, ItemId, Room, RoomId, Villain, World};
use crate::proof::check::subject::{RuleFindings, Subject, broken_if};
use crate::text::{join, join_some};

rules! {
    MISSING_VILLAIN "missing-villain" Error Pitch => missing_villain "There is a villain.";
    MISSING_STORY "missing-story" Error Pitch => missing_story "The game has a theme and a storyline.";
    ITEM_IN_START_ROOM "item-in-start-room" Error Pitch => item_in_start_room "The start room holds no item.";
    ITEM_IN_VILLAIN_ROOM "item-in-villain-room" Error Pitch => item_in_villain_room "The villain's room holds no item.";
    ROOM_WITHOUT_ITEM "room-without-item" Error Pitch => room_without_item "Every other room holds an item.";
    TOO_MANY_ITEMS "too-many-items" Error Pitch => too_many_items "No room holds more than one item.";
    NON_COMPASS_EXIT "non-compass-exit" Error Pitch => non_compass_exit "Every exit goes north, south, east or west.";
    ITEM_NOT_NEEDED "item-not-needed" Error Pitch => item_not_needed "Every item is needed to win.";
}

const MOVE_IT: &str = "Move it to another room. Only the start and the villain's room have no item.";

fn missing_villain(subject: &mut Subject<'_, '_>) -> RuleFindings {
    let help = if subject.is_drawn {
        "Write `Villain:` and the villain's name in the box of one room."
    } else {
        "Add `villain: {name: The Dragon, room: Cave}`, with one of your own rooms."
    };
    let fault = || Diagnostic::new(Rule::MISSING_VILLAIN, subject.design.span, "the design has no villain", help);
    Ok(broken_if(subject.whole_world()?.villain.is_none(), fault))
}

fn missing_story(subject: &mut Subject<'_, '_>) -> RuleFindings {
    let design = subject.whole_world().and(subject.whole_design())?;
    let texts = [("`theme`", &design.theme), ("`story`", &design.story)];
    let lacking: Vec<&str> = texts.into_iter().filter(|(_, text)| text.is_none()).map(|(key, _)| key).collect();
    Ok(broken_if(!lacking.is_empty(), || {
        if subject.is_drawn {
            let message = format!("the storyboard has no {}", join(&lacking, "and no").replace('`', ""));
            let help = "Under the heading Theme, say where the game is set. Under Storyline, say what the player must do and why.";
            return Diagnostic::new(Rule::MISSING_STORY, design.span, message, help);
        }
        let message = format!("the design has no {}", join(&lacking, "and no"));
        let help = "Say where the game is set with `theme: …`, and what the player must do and why with `story: …`.";
        Diagnostic::new(Rule::MISSING_STORY, design.span, message, help)
    }))
}

/// The items that start in a room. A design that does not load may name a room that it lacks.
fn items_in(world: &World, room: RoomId) -> impl Iterator<Item = (&Room, ItemId)> {
    let room = world.rooms.entries().find(|&(id, _)| id == room).map(|(_, room)| room);
    room.into_iter().flat_map(move |room| room.items.iter().map(move |&item| (room, item)))
}

fn item_in_start_room(subject: &mut Subject<'_, '_>) -> RuleFindings {
    let world = subject.world_so_far()?;
    let fault = |(room, item): (&Room, ItemId)| {
        let item = &world.items[item];
        let message = format!("{} is in {}, the start room, which must be empty", item.name, room.name);
        Diagnostic::new(Rule::ITEM_IN_START_ROOM, item.span, message, MOVE_IT)
    };
    subject.unless_gaps(items_in(world, world.start).map(fault).collect())
}

fn item_in_villain_room(subject: &mut Subject<'_, '_>) -> RuleFindings {
    let world = subject.world_so_far()?;
    let villain = world.villain.iter().filter(|villain| villain.room != world.start);
    let faults = villain.flat_map(|villain| {
        items_in(world, villain.room).map(|(room, id)| {
            let (item, lair) = (&world.items[id], &room.name);
            let (message, help) = if world.is_villain(id) {
                (
                    format!("{} is the villain, and is also written as the item of {lair}", item.name),
                    Villain::IS_NO_ITEM,
                )
            } else {
                (format!("{} is in {lair} with {}, and that room must have no item", item.name, villain.name), MOVE_IT)
            };
            Diagnostic::new(Rule::ITEM_IN_VILLAIN_ROOM, item.span, message, help).with_root(Root::Item(id))
        })
    });
    subject.unless_gaps(faults.collect())
}

fn room_without_item(subject: &mut Subject<'_, '_>) -> RuleFindings {
    let world = subject.whole_world()?;
    let needs_one = |id| id != world.start && Some(id) != world.villain_room() && !is_goal(world, id);
    let fault = |(_, room): (RoomId, &Room)| {
        let help = "Give it an item. Every room needs exactly one, except the start and the villain's room.";
        Diagnostic::new(Rule::ROOM_WITHOUT_ITEM, room.span, format!("{} has no item", room.name), help)
    };
    Ok(world.rooms.entries().filter(|&(id, room)| room.items.is_empty() && needs_one(id)).map(fault).collect())
}

/// A room that is entered to win, which some students have beside the villain's.
fn is_goal(world: &World, room: RoomId) -> bool {
    let mut effects = world.rooms[room].on_enter.iter().flat_map(|&script| world.scripts[script].effects());
    effects.any(|phrase| phrase.meanings.contains(&Effect::Win))
}

fn too_many_items(subject: &mut Subject<'_, '_>) -> RuleFindings {
    let world = subject.world_so_far()?;
    let fault = |room: &Room| {
        let second = &world.items[*room.items.get(1)?];
        let items = join_some(world.item_names(room.items.iter().copied()));
        let message = format!("{} holds {items}, and a room may have only one item", room.name);
        let help = "Keep one item here, and move each of the others to its own room.";
        Some(Diagnostic::new(Rule::TOO_MANY_ITEMS, second.span, message, help))
    };
    subject.unless_gaps(world.rooms.iter().filter_map(fault).collect())
}

fn non_compass_exit(subject: &mut Subject<'_, '_>) -> RuleFindings {
    let exits = subject.world_so_far()?.exits().map(|(_, exit)| exit);
    let fault = |exit: &Exit| {
        let message =
            format!("this exit goes {}, and the assignment allows only north, south, east and west", exit.direction);
        Diagnostic::new(
            Rule::NON_COMPASS_EXIT,
            exit.span,
            message,
            "Use one of those four directions that this room does not use yet.",
        )
    };
    let others = exits.filter(|exit| !exit.direction.is_compass() && exit.origin != ExitOrigin::Supplied);
    subject.unless_gaps(others.map(fault).collect())
}

fn item_not_needed(subject: &mut Subject<'_, '_>) -> RuleFindings {
    let world = subject.whole_world()?;
    let Some(villain) = world.villain.as_ref().filter(|villain| villain.needs.is_some()) else { return Ok(Vec::new()) };
    let mut has_use = world.removed_items();
    world.needed_items().into_iter().for_each(|item| has_use[item] = true);
    let fault = |item: &Item| {
        let message =
            format!("{} is not needed to beat {}, and the assignment asks for every item", item.one(), villain.name);
        let help = "Add it to the villain's `needs`, or delete `needs` so that every item is needed.";
        Diagnostic::new(Rule::ITEM_NOT_NEEDED, item.span, message, help)
    };
    Ok(world.items.entries().filter(|&(id, _)| !has_use[id]).map(|(_, item)| fault(item)).collect())
}
