//! Exits whose way back is missing or odd.

use super::rules;
use crate::diagnostic::{Diagnostic, Root, Rule};
use crate::game::model::{Exit, ExitOrigin, RoomId, World};
use crate::proof::check::subject::{RuleFindings, Subject};

rules! {
    ONE_WAY_EXIT "one-way-exit" Warning All => one_way_exit "No exit is one-way by mistake.";
    CROOKED_EXIT "crooked-exit" Warning All => crooked_exit "No way back points in the wrong direction.";
}

/// The stated exits that the opposite direction does not lead back along, each with the room that it leaves.
fn unmatched(world: &World) -> impl Iterator<Item = (RoomId, &Exit)> {
    world.exits().filter(|&(from, exit)| exit.origin == ExitOrigin::Stated && !has_straight_way_back(world, from, exit))
}

fn has_straight_way_back(world: &World, from: RoomId, exit: &Exit) -> bool {
    world.rooms[exit.to].exit(exit.direction.opposite()).is_some_and(|back| back.to == from)
}

fn one_way_exit(subject: &mut Subject<'_, '_>) -> RuleFindings {
    let world = subject.playable_world()?;
    let is_one_way = |&(from, exit): &(RoomId, &Exit)| {
        Some(exit.to) != world.villain_room() && world.rooms[exit.to].exits.iter().all(|back| back.to != from)
    };
    let fault = |(from, exit): (RoomId, &Exit)| {
        let (here, there) = (&world.rooms[from].name, &world.rooms[exit.to]);
        let (direction, opposite, name) = (exit.direction, exit.direction.opposite(), &there.name);
        let message = format!("the player can go {direction} from {here} to {name}, but not back");
        let Some(other) = there.exit(opposite) else {
            let help = format!("Give {name} an exit {opposite} to {here}.");
            return Diagnostic::new(Rule::ONE_WAY_EXIT, exit.span, message, help);
        };
        let help = if subject.is_drawn {
            "Move one of the rooms, so that each door has a side of its own.".into()
        } else {
            format!("Change one of the two exits. If you want a one-way exit, write `{{to: {name}, one_way: true}}`.")
        };
        let instead = format!("{opposite} from {name} leads to {} instead", world.rooms[other.to].name);
        Diagnostic::new(Rule::ONE_WAY_EXIT, exit.span, message, help).related(other.span, instead)
    };
    let rooted = |(from, exit): (RoomId, &Exit)| fault((from, exit)).with_root(Root::Exit(from, exit.direction));
    Ok(unmatched(world).filter(is_one_way).map(rooted).collect())
}

fn crooked_exit(subject: &mut Subject<'_, '_>) -> RuleFindings {
    let world = subject.playable_world()?;
    Ok(unmatched(world).filter_map(|(from, exit)| crooked(world, from, exit, subject.is_drawn)).collect())
}

fn crooked(world: &World, from: RoomId, exit: &Exit, is_drawn: bool) -> Option<Diagnostic> {
    let (here, there, direction) = (&world.rooms[from].name, &world.rooms[exit.to], exit.direction);
    if exit.to == from {
        let message = format!("going {direction} from {here} leads to {here} itself");
        let help = if is_drawn {
            "Make this exit lead to another room."
        } else {
            "Name another room. If you want this loop, mark the exit `one_way: true`."
        };
        return Some(Diagnostic::new(Rule::CROOKED_EXIT, exit.span, message, help));
    }
    let mut ways_back = there.exits.iter().filter(|back| back.to == from);
    let back = ways_back.clone().next()?;
    // Where both exits are crooked, the one written later speaks for the two.
    let is_crooked = |back: &Exit| !has_straight_way_back(world, exit.to, back);
    let speaks_for_both = |back: &Exit| back.origin == ExitOrigin::Stated && (back.span, exit.to) > (exit.span, from);
    let is_meant = ways_back.clone().all(|back| back.origin == ExitOrigin::OneWay && is_crooked(back));
    if is_meant || ways_back.any(|back| is_crooked(back) && speaks_for_both(back)) {
        return None;
    }
    let (name, opposite) = (&there.name, direction.opposite());
    let message = format!("{name} is {direction} of {here}, but the way back is {}, not {opposite}", back.direction);
    let help = if is_drawn {
        "Make the two directions opposite, such as north one way and south the other."
    } else {
        "Make the two directions opposite. If you want the passage to bend, mark the exit `one_way: true`."
    };
    Some(Diagnostic::new(Rule::CROOKED_EXIT, exit.span, message, help).related(back.span, "the way back"))
}
