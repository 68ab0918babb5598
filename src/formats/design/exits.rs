//! Exits as stated, and the ways back that they supply.

use super::keys;
use super::world::WorldBuilder;
use crate::diagnostic::{Diagnostic, Rule};
use crate::formats::yaml::{Entry, Reader};
use crate::game::model::{Direction, Exit, ExitOrigin, IdVec, Room, RoomId, Span};
use crate::text::{excerpt, join_some};

impl WorldBuilder<'_, '_> {
    pub fn exits(&mut self, mut entries: Vec<&Entry>) -> Vec<Exit> {
        entries.sort_by_key(|entry| entry.key.span);
        let mut stated: Vec<(Direction, Span)> = Vec::new();
        let mut exits = Vec::with_capacity(entries.len());
        for entry in entries {
            let direction = self.direction(entry);
            let exit = self.exit(entry, direction.unwrap_or(Direction::North));
            let Some(direction) = direction else { continue };
            if let Some(&(_, first)) = stated.iter().find(|(earlier, _)| *earlier == direction) {
                self.reader.repeated_name(direction.name(), entry.key.span, first);
            } else {
                stated.push((direction, entry.key.span));
                exits.extend(exit);
            }
        }
        exits
    }

    fn direction(&mut self, entry: &Entry) -> Option<Direction> {
        if let Some(direction) = self.world.direction(entry.name()) {
            return Some(direction);
        }
        let names: Vec<&str> = self.world.directions().map(Direction::name).collect();
        let guess = self.reader.guess(entry.name(), names.iter().copied());
        let is_room_key = Reader::known_key(entry, keys::ROOM).is_some();
        let help = match guess {
            _ if is_room_key => "It is a key of the room. Indent it less, so that it lines up with `exits`.".into(),
            Some(guess) => guess.question(),
            None if names.len() > Direction::ALL.len() => format!(
                "Add it under `directions` with its opposite, or use a direction that exists. The design adds {}.",
                join_some(&names[Direction::ALL.len()..])
            ),
            None => "Use north, south, east or west. A quest may also use up, down, diagonals such as northeast, \
                     and its own pairs, such as `directions: {in: out}`."
                .into(),
        };
        let message = format!("`{}` is not a direction", excerpt(entry.name()));
        let fix = guess.filter(|_| !is_room_key).map(|guess| Reader::correction(&entry.key, guess));
        self.reader.report(Diagnostic::new(Rule::UNKNOWN_DIRECTION, entry.key.span, message, help).with_proposal(fix));
        self.reader.has_gaps |= is_room_key;
        None
    }

    fn exit(&mut self, entry: &Entry, direction: Direction) -> Option<Exit> {
        if Reader::known_key(entry, keys::ROOM).is_some() && self.world.direction(entry.name()).is_none() {
            return None;
        }
        let help = "Name the room that it leads to. Where there is no exit, leave the direction out.";
        let says_none =
            |text: &str| ["", "~", "null", "none", "nothing"].iter().any(|it| it.eq_ignore_ascii_case(text.trim()));
        if entry.value.text().is_some_and(|text| says_none(text) && self.rooms.find(text).is_none()) {
            self.reader.report(Diagnostic::new(Rule::MISSING_KEY, entry.key.span, "this exit leads nowhere", help));
            return None;
        }
        let span_to = |end: u32| Span { end: end.max(entry.key.span.end), ..entry.key.span };
        if !entry.value.is_map() {
            let to = self.rooms.resolve(self.reader, &entry.value)?;
            return Some(Exit::open(direction, to, span_to(entry.value.span.end)));
        }
        let fields = self.reader.fields(&entry.value, "an exit", keys::EXIT);
        let one_way = self.reader.boolean(&fields, "one_way").unwrap_or(false);
        let when = self.conditions(&fields).into();
        let blocked = self.reader.prose(&fields, "blocked").map(Into::into);
        let to_node = self.reader.required(&fields, "to", (entry.key.span, "this exit"), help)?;
        let to = self.rooms.resolve(self.reader, to_node)?;
        let origin = if one_way { ExitOrigin::OneWay } else { ExitOrigin::Stated };
        Some(Exit { direction, to, origin, when, blocked, span: span_to(to_node.span.end) })
    }

    pub fn supply_ways_back(&mut self) {
        let rooms = &self.world.rooms;
        let needs_way_back = |&(from, exit): &(RoomId, &Exit)| {
            let covers = |other: &Exit| other.to == from || other.direction == exit.direction.opposite();
            exit.origin == ExitOrigin::Stated && !rooms[exit.to].exits.iter().any(covers)
        };
        let ways_back: Vec<(RoomId, Exit)> = (self.world.exits().filter(needs_way_back))
            .map(|(from, exit)| {
                let direction = exit.direction.opposite();
                (exit.to, Exit { direction, to: from, origin: ExitOrigin::Supplied, ..exit.clone() })
            })
            .collect();
        // An exit that could not be read might have been the one that settles a conflict.
        let is_exit_fault = |fault: &Diagnostic| matches!(fault.rule, Rule::UNKNOWN_ROOM | Rule::UNKNOWN_DIRECTION);
        let exits_are_missing = self.reader.has_gaps || self.reader.diagnostics.iter().any(is_exit_fault);
        for (room, way_back) in ways_back {
            match self.world.rooms[room].exit(way_back.direction) {
                None => self.world.rooms[room].exits.push(way_back),
                Some(_) if exits_are_missing => {}
                Some(rival) => self.reader.report(conflict(&self.world.rooms, room, rival, &way_back)),
            }
        }
    }
}

fn conflict(rooms: &IdVec<RoomId, Room>, room: RoomId, first: &Exit, second: &Exit) -> Diagnostic {
    let (name, back, there) = (&rooms[room].name, first.direction, first.direction.opposite());
    let (one, other) = (&rooms[first.to].name, &rooms[second.to].name);
    let message =
        format!("{one} and {other} both lead {there} to {name}, so going {back} from there could lead to either");
    let help =
        format!("Change one of the directions, mark one exit `one_way: true`, or give {name} its own `{back}` exit.");
    Diagnostic::new(Rule::CONFLICTING_EXITS, second.span, message, help).related(first.span, "the other exit")
}
