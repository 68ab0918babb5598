//! The room in which play begins.

use super::map::Map;
use super::trace::Trace;
use super::value::{Atom, Text};
use crate::game::model::Span;

pub(super) enum Start {
    Room(usize, Span),
    /// The program looks up a name that its map lacks.
    Missing(Text),
    Unknown,
}

/// The start is the room whose exits play consults first, and the one that a variable holds until play changes it.
pub(super) fn find(trace: &Trace, map: &Map) -> Start {
    let consulted = trace.probes.iter().find_map(|probe| map.room(&Atom::Object(probe.object)));
    let held: Vec<(usize, &Atom)> =
        trace.overwritten.iter().filter_map(|it| Some((map.listed_room(it)?, it))).collect();
    let lookups = || trace.lookups.iter().filter(|(id, ..)| Some(*id) == map.holder);
    if let Some((_, name, false)) = lookups().next().filter(|_| consulted.is_none()) {
        return Start::Missing(name.clone());
    }
    let room = match (consulted, held.first()) {
        (Some(room), _) if held.is_empty() || held.iter().any(|&(other, _)| other == room) => room,
        (None, Some(&(room, _))) => room,
        _ => return Start::Unknown,
    };
    let name = &map.rooms[room].name;
    let written = held.iter().filter_map(|(_, atom)| atom.text()).chain(lookups().map(|(_, key, _)| key));
    let written = written.filter(|text| *text == name).find(|text| text.span != name.span);
    Start::Room(room, written.unwrap_or(name).span)
}
