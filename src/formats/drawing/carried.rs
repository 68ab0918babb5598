//! Reading a file that Roomwright made: the design that it carries, unless its drawing now shows another.

use std::collections::BTreeSet;

use super::prose::Prose;
use super::stamp::Stamp;
use super::{Details, words};
use crate::formats::{DrawnShape, Format, Reading, Source, design};
use crate::game::model::{Design, World};

/// `None` where the design does not load, as when a newer release wrote it.
pub(super) fn read(name: &str, format: &'static Format, stamp: &Stamp, prose: &Prose) -> Option<Reading> {
    let mut reading = design::read(Source::new(name, stamp.yaml.clone()));
    let shapes = shape_of_each_line(reading.design()?, &reading.source);
    let design = reading.draft.as_mut()?;
    // A story may have been typed into the storyboard since.
    for (carried, typed) in [&mut design.theme, &mut design.story].into_iter().zip(prose.headed()) {
        *carried = carried.take().or(typed);
    }
    let notes = vec![format!("this file was made with Roomwright {}, and carries its design", stamp.version)];
    Some(Reading {
        source: reading.source.drawn_as(format, shapes),
        notes,
        drawing: Some(Details::default()),
        ..reading
    })
}

/// Nobody sees the lines of the carried text, so a finding points at the room that its line is part of.
fn shape_of_each_line(design: &Design, source: &Source) -> Vec<DrawnShape> {
    let rooms = design.world().into_iter().flat_map(|world| world.rooms.iter());
    let mut rooms = rooms.map(|room| (source.line_of(room.span.start), room.name.as_str())).peekable();
    let mut label = "the map";
    let shape = |line| {
        label = rooms.next_if(|&(first, _)| first <= line).map_or(label, |(_, name)| name);
        DrawnShape { page: 1, id: String::new(), label: label.to_owned() }
    };
    (1..=source.line_count()).map(shape).collect()
}

/// Whether a map can show the whole game. Where it cannot, a box that was only moved must not cost the rest.
pub(super) fn is_all_drawn(carried: &Reading) -> bool {
    let is_plain = |world: &World| world.is_plain() && world.exits().all(|(_, exit)| exit.direction.is_compass());
    carried.draft.as_ref().and_then(Design::world).is_some_and(is_plain)
}

/// An edit may leave the map as it was, and then the carried design still has the descriptions and the rules.
pub(super) fn reconcile(carried: Reading, mut drawn: Reading) -> Reading {
    let (Some(old), Some(new)) = (&carried.draft, &mut drawn.draft) else { return drawn };
    if drawn.diagnostics.is_empty() && old.world().map(what_a_map_shows) == new.world().map(what_a_map_shows) {
        return carried;
    }
    new.title.clone_from(&old.title);
    new.author.clone_from(&old.author);
    for (own, carried) in [(&mut new.theme, &old.theme), (&mut new.story, &old.story), (&mut new.goal, &old.goal)] {
        *own = own.take().or_else(|| carried.clone());
    }
    let doubt =
        "The drawing has changed since Roomwright made it, so the design's descriptions and rules were left out.";
    drawn.drawing.iter_mut().for_each(|details| details.doubts.push(doubt.into()));
    drawn.notes.push("the drawing has changed since Roomwright made it, so only what it shows is checked".into());
    drawn
}

/// Equal for two drawings of one map.
pub(crate) fn what_a_map_shows(world: &World) -> BTreeSet<[String; 3]> {
    let name = |room| world.rooms[room].name.as_str();
    let exits = world.exits().map(|(from, exit)| [name(from), exit.direction.name(), name(exit.to)]);
    let items =
        world.rooms.iter().flat_map(|room| room.items.iter().map(|&it| [&*room.name, "item", &world.items[it].name]));
    let rooms = world.rooms.iter().map(|room| [&*room.name, "", ""]);
    let roles = [[name(world.start), "start", ""], [world.villain_room().map_or("", name), "villain", ""]];
    exits.chain(items).chain(rooms).chain(roles).map(|fact| fact.map(words::key)).collect()
}
