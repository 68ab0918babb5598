//! Rooms and their types.

use super::keys;
use super::world::WorldBuilder;
use crate::diagnostic::{Diagnostic, Rule};
use crate::formats::yaml::{Entry, Fields, Node, Reader, Value};
use crate::game::model::{Direction, Id, Place, Room, RoomId, RoomType, TypeId, World};
use crate::text::{excerpt, name_key};

/// What is written under a room, kept until every name is declared.
#[derive(Default)]
pub(super) struct RoomBody<'n> {
    fields: Fields<'n>,
    /// Those written straight in the room.
    exits: Vec<&'n Entry>,
}

impl WorldBuilder<'_, '_> {
    pub fn declare_types<'n>(&mut self, design: &Fields<'n>) -> Vec<Fields<'n>> {
        let mut bodies = Vec::new();
        for entry in design.get("types").map_or_else(Vec::new, |node| self.reader.entries(node, "`types`")) {
            let Some(name) = self.reader.name(&entry.key, "a type's name") else { continue };
            if self.types.declare(&name, entry.key.span).is_ok() {
                self.world.types.push(RoomType { name, ..RoomType::default() });
                bodies.push(self.reader.fields(&entry.value, "a type", keys::TYPE));
            }
        }
        bodies
    }

    pub fn fill_types(&mut self, bodies: &[Fields<'_>]) {
        for (index, fields) in bodies.iter().enumerate() {
            let id = TypeId::new(index);
            self.world.types[id].description = self.description(fields);
            self.world.types[id].on_enter = self.scripts(fields, "on_enter");
            self.world.types[id].actions = self.scripts(fields, "actions");
        }
    }

    /// Declares each room and the items in it. `None` where there is no room at all.
    pub fn declare_rooms<'n>(&mut self, node: &'n Node) -> Option<Vec<RoomBody<'n>>> {
        let faults = self.reader.diagnostics.len();
        let mut bodies = Vec::new();
        if let Value::List(entries) = &node.value {
            for entry in entries {
                let body = if entry.is_map() { self.room_body(entry) } else { RoomBody::default() };
                let help = "In a list of rooms each entry starts with its name: `- name: Hall`";
                let name = if entry.is_map() {
                    self.reader.required(&body.fields, "name", (entry.span, "this room"), help)
                } else {
                    Some(entry)
                };
                bodies.extend(name.and_then(|name| self.declare_room(name, body)));
            }
        } else {
            for entry in self.reader.sound_entries(node, "`rooms`") {
                if !entry.value.is_null() && entry.value.text().is_some() && is_part_of_room(&self.world, entry) {
                    let message = format!("`{}` is lined up with the rooms, and not inside one", entry.name());
                    self.reader.bad_value::<()>(entry.key.span, message, "Indent it further than its room's name.");
                    continue;
                }
                let body = self.room_body(&entry.value);
                self.check_inner_name(entry, &body);
                bodies.extend(self.declare_room(&entry.key, body));
            }
        }
        if bodies.is_empty() && self.reader.diagnostics.len() == faults {
            return self.reader.bad_value(
                self.world.rooms_span,
                "there are no rooms",
                "Indent each room under `rooms:`.",
            );
        }
        (!bodies.is_empty()).then_some(bodies)
    }

    fn room_body<'n>(&mut self, node: &'n Node) -> RoomBody<'n> {
        let mut entries = self.reader.sound_entries(node, "a room");
        entries.retain(|entry| self.refuse_role(entry).is_some());
        let (exits, others) = entries.into_iter().partition(|entry| self.is_meant_as_exit(entry));
        RoomBody { fields: self.reader.fields_among(others, "a room", keys::ROOM), exits }
    }

    /// Students put keys of the top level in a room, as they would mark the start and the villain on a map.
    fn refuse_role(&mut self, entry: &Entry) -> Option<()> {
        let Some(key) = Reader::known_key(entry, &["villain", "start", "each_turn"]) else { return Some(()) };
        if self.world.direction(key).is_some() {
            return Some(());
        }
        let example = match key {
            "start" => "start: Hall",
            "villain" => "villain: {name: The Dragon, room: Cave}",
            _ => "each_turn: [{when: in Hall, say: A clock ticks.}]",
        };
        let help = format!("Write it once, outside `rooms` and with no indentation, and name the room: `{example}`");
        let message = format!("`{}` is not a key of a room", entry.name());
        self.reader.skip(Diagnostic::new(Rule::UNKNOWN_KEY, entry.key.span, message, help))
    }

    /// Whether a key of a room is a direction, or more like one than like any other key.
    fn is_meant_as_exit(&mut self, entry: &Entry) -> bool {
        if self.world.direction(entry.name()).is_some() {
            return true;
        }
        Reader::known_key(entry, keys::ROOM).is_none() && {
            let directions = self.world.directions().map(Direction::name);
            let candidates: Vec<&str> = keys::ROOM.iter().copied().chain(directions).collect();
            self.reader.guess(entry.name(), candidates.into_iter()).is_some_and(|guess| guess.index >= keys::ROOM.len())
        }
    }

    fn check_inner_name(&mut self, entry: &Entry, body: &RoomBody<'_>) {
        let inner = body.fields.get("name");
        if let Some(inner) = inner.filter(|inner| inner.text().map(name_key) != Some(name_key(entry.name()))) {
            let message = format!("this room is already called `{}`", excerpt(entry.name()));
            self.reader.bad_value::<()>(inner.span, message, "Delete this line, or make it a `description`.");
        }
    }

    fn declare_room<'n>(&mut self, name_node: &Node, body: RoomBody<'n>) -> Option<RoomBody<'n>> {
        self.reader.warn_if_cut(name_node);
        let name = self.reader.name(name_node, "a room's name")?;
        if let Err((_, first)) = self.rooms.declare(&name, name_node.span) {
            self.reader.repeated_name(&name, name_node.span, first);
            return None;
        }
        let id = self.world.rooms.push(Room { name, span: name_node.span, ..Room::default() });
        for key in ["item", "items"] {
            let Some(Entry { value, .. }) = body.fields.entry(key) else { continue };
            let listed = if key == "items" { self.reader.names(value) } else { value.as_list() };
            for node in listed.iter().chain(value.is_null().then_some(value)) {
                self.place_item(node, Place::Room(id));
            }
        }
        Some(body)
    }

    pub fn fill_rooms(&mut self, bodies: &[RoomBody<'_>]) {
        for (index, RoomBody { fields, exits }) in bodies.iter().enumerate() {
            let id = RoomId::new(index);
            self.world.rooms[id].description = self.description(fields);
            self.world.rooms[id].region =
                fields.get("region").and_then(|node| self.reader.name(node, "a region's name"));
            if let Some(node) = fields.get("type") {
                self.world.rooms[id].room_type = self.types.resolve(self.reader, node);
                self.reader.has_gaps |= self.world.rooms[id].room_type.is_none();
            }
            self.world.rooms[id].on_enter = self.scripts(fields, "on_enter");
            self.world.rooms[id].actions = self.scripts(fields, "actions");
            // `exits` may also be a list of one-entry mappings.
            let mut entries: Vec<&Entry> =
                fields.list("exits").iter().flat_map(|node| self.reader.sound_entries(node, "`exits`")).collect();
            entries.extend(exits);
            self.world.rooms[id].exits = self.exits(entries);
        }
        self.supply_ways_back();
    }
}

fn is_part_of_room(world: &World, entry: &Entry) -> bool {
    Reader::known_key(entry, keys::ROOM).is_some() || world.direction(entry.name()).is_some()
}
