//! Warnings about the map: rooms that are cut off, and exits whose way back is odd.

use super::reachability::{Fact, RelaxedReachability};
use crate::diagnostic::{Diagnostic, Rule};
use crate::game::engine::Game;
use crate::game::model::{Exit, ExitOrigin, IdVec, RoomId, World};
use crate::proof::solve::Budget;
use crate::proof::solve::map::Map;

pub(super) fn check(world: &World, budget: &mut Budget<'_>) -> Vec<Diagnostic> {
    let stated = world.exits().filter(|(_, exit)| exit.origin == ExitOrigin::Stated);
    unreachable_rooms(world, budget)
        .into_iter()
        .chain(stated.filter_map(|(from, exit)| way_back(world, from, exit)))
        .collect()
}

/// The rooms that some draw may open the way to. `None` where there is no lock, or no time to tell.
fn within_locks(world: &World, budget: &mut Budget<'_>) -> Option<IdVec<RoomId, bool>> {
    world.exits().find(|(_, exit)| !exit.when.is_empty())?;
    let mut opened = world.rooms.map(|_| false);
    for draw in world.draws() {
        budget.spend_on_draw(world).ok()?;
        let game = Game::new(world, draw);
        let start = game.start();
        let relaxed = RelaxedReachability::new(&game, &start, false, budget).ok()?;
        world.rooms.ids().for_each(|room| opened[room] |= relaxed.contains(Fact::Reach(room)));
    }
    Some(opened)
}

fn unreachable_rooms(world: &World, budget: &mut Budget<'_>) -> Vec<Diagnostic> {
    let map = Map::new(world);
    let (reached, past_villain) = (map.reachable(world.start, false), map.reachable(world.start, true));
    let opened = budget.at_most(budget.left() / 50, |budget| within_locks(world, budget));
    let cut_off = world.rooms.entries().filter(|&(id, _)| !opened.as_ref().unwrap_or(&reached)[id]);
    cut_off
        .map(|(id, room)| {
            let message = match world.villain.as_ref().filter(|_| past_villain[id]) {
                _ if reached[id] => format!("every way to {} has a lock that cannot be opened", room.name),
                Some(villain) => format!(
                    "{} lies beyond {}, where meeting {} ends the game",
                    room.name, world.rooms[villain.room].name, villain.name
                ),
                None => format!("no way leads from {} to {}", world.rooms[world.start].name, room.name),
            };
            Diagnostic::new(
                Rule::UnreachableRoom,
                room.span,
                message,
                "Open a way to it from a room that the player can reach.",
            )
        })
        .collect()
}

fn way_back(world: &World, from: RoomId, exit: &Exit) -> Option<Diagnostic> {
    let (here, there) = (&world.rooms[from].name, &world.rooms[exit.to]);
    let (direction, opposite, name) = (exit.direction, exit.direction.opposite(), &there.name);
    let straight = there.exit(opposite);
    if straight.is_some_and(|back| back.to == from) {
        return None;
    }
    if exit.to == from {
        let message = format!("going {direction} from {here} leads to {here} itself");
        return Some(Diagnostic::new(
            Rule::CrookedExit,
            exit.span,
            message,
            "Name another room or, if it is meant, mark it `one_way: true`.",
        ));
    }
    let mut ways_back = there.exits.iter().filter(|back| back.to == from);
    let Some(back) = ways_back.clone().next() else {
        let message = format!("the player can go {direction} from {here} to {name}, but not back");
        let found = |help| Diagnostic::new(Rule::OneWayExit, exit.span, message, help);
        return (Some(exit.to) != world.villain_room()).then(|| match straight {
            Some(other) => {
                found(format!("Change one of the two exits or, if it is meant, write `{{to: {name}, one_way: true}}`."))
                    .related(
                        other.span,
                        format!("{opposite} from {name} leads to {} instead", world.rooms[other.to].name),
                    )
            }
            None => found(format!("Give {name} an exit {opposite} to {here}.")),
        });
    };
    // Where both exits are crooked, the one written later speaks for the two.
    let is_crooked =
        |back: &Exit| world.rooms[from].exit(back.direction.opposite()).is_none_or(|other| other.to != exit.to);
    let speaks_for_both = |back: &Exit| back.origin == ExitOrigin::Stated && (back.span, exit.to) > (exit.span, from);
    let is_meant = ways_back.clone().all(|back| back.origin == ExitOrigin::OneWay && is_crooked(back));
    if is_meant || ways_back.any(|back| is_crooked(back) && speaks_for_both(back)) {
        return None;
    }
    let message = format!("{name} is {direction} of {here}, but the way back is {}, not {opposite}", back.direction);
    let help = "Make the two directions opposite or, if the passage is meant to bend, mark the exit `one_way: true`.";
    Some(Diagnostic::new(Rule::CrookedExit, exit.span, message, help).related(back.span, "the way back"))
}
