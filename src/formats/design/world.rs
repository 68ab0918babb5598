//! The top level of a design with rooms. Names are declared first, so that anything may refer to anything.

use super::keys;
use super::names::{Sort, SymbolTable};
use crate::diagnostic::{Diagnostic, Rule};
use crate::formats::yaml::{Entry, Fields, Node, Reader};
use crate::game::model::{
    CounterId, FlagId, ItemId, Limits, Place, RandomId, RoomId, Span, TypeId, Villain, WinRule, World,
};
use crate::limits;
use crate::text::tidy;

pub(super) struct WorldBuilder<'r, 's> {
    pub reader: &'r mut Reader<'s>,
    pub world: World,
    pub rooms: SymbolTable<RoomId>,
    pub items: SymbolTable<ItemId>,
    pub flags: SymbolTable<FlagId>,
    pub counters: SymbolTable<CounterId>,
    pub randoms: SymbolTable<RandomId>,
    pub types: SymbolTable<TypeId>,
    /// The text of all phrases so far, once for each meaning.
    pub phrase_bytes: usize,
}

pub(super) fn read(reader: &mut Reader<'_>, fields: &Fields<'_>, span: Span) -> Option<World> {
    let owner = (span, "the design");
    let start = reader.required(fields, "start", owner, "Name the room where play begins, such as `start: Hall`.");
    let rooms = reader.required(fields, "rooms", owner, "Add `rooms:` with each room indented under it.")?;
    let mut builder = WorldBuilder {
        reader,
        world: World { rooms_span: fields.entry("rooms")?.key.span, ..World::default() },
        rooms: SymbolTable::new(Sort::ROOM),
        items: SymbolTable::new(Sort::ITEM),
        flags: SymbolTable::new(Sort::FLAG),
        counters: SymbolTable::new(Sort::COUNTER),
        randoms: SymbolTable::new(Sort::RANDOM),
        types: SymbolTable::new(Sort::TYPE),
        phrase_bytes: 0,
    };
    builder.declare_variables(fields)?;
    builder.declare_directions(fields)?;
    let items = builder.declare_items(fields)?;
    let types = builder.declare_types(fields);
    let rooms = builder.declare_rooms(rooms)?;
    for node in builder.names_under(fields, "carrying") {
        builder.place_item(node, Place::Bag);
    }
    builder.limits(fields);
    builder.world.actions = builder.scripts(fields, "actions");
    builder.world.each_turn = builder.scripts(fields, "each_turn");
    builder.describe_items(&items);
    builder.fill_types(&types);
    builder.fill_rooms(&rooms);
    builder.check_script_count();
    let start = start.and_then(|node| builder.rooms.resolve(builder.reader, node));
    if let Some(entry) = fields.entry("villain").filter(|entry| !entry.value.is_null()) {
        builder.world.villain = builder.villain(entry, start);
        builder.reader.has_gaps |= builder.world.villain.is_none();
    }
    Some(World { start: start?, ..builder.world })
}

impl WorldBuilder<'_, '_> {
    pub fn names_under<'n>(&mut self, fields: &Fields<'n>, key: &str) -> &'n [Node] {
        fields.get(key).map_or(&[], |node| self.reader.names(node))
    }

    fn limits(&mut self, design: &Fields<'_>) {
        let Some(node) = design.get("limits") else { return };
        let fields = self.reader.fields(node, "`limits`", keys::LIMITS);
        let span_of = |key| fields.get(key).map_or(node.span, |value| value.span);
        self.world.limits = Limits {
            turns: self.reader.number_from(&fields, "turns", 1).map(|turns| turns as u32),
            carry: self.reader.number_from(&fields, "carry", 0),
            drop: self.reader.boolean(&fields, "drop").unwrap_or(true),
            turns_span: span_of("turns"),
            carry_span: span_of("carry"),
        };
        let carried = self.world.items.iter().filter(|item| item.start == Place::Bag);
        let load: i64 = carried.map(|item| i64::from(item.weight)).sum();
        if let Some(carry) = self.world.limits.carry.filter(|&carry| load > carry.into()) {
            let message = format!("the bag holds {carry}, but the items in `carrying` weigh {load}");
            self.reader.bad_value::<()>(span_of("carry"), message, "Raise `carry`, or start with less.");
        }
    }

    fn villain(&mut self, entry: &Entry, start: Option<RoomId>) -> Option<Villain> {
        let help = "Say where the villain waits: put `name: …` and `room: …` on indented lines under `villain:`.";
        if entry.value.text().is_some_and(|text| !text.contains(':')) {
            return self.reader.skip(Diagnostic::new(
                Rule::MISSING_KEY,
                entry.key.span,
                "the villain has no `room`",
                help,
            ));
        }
        let fields = self.reader.fields(&entry.value, "the villain", keys::VILLAIN);
        let name = self.reader.prose(&fields, "name").map_or_else(|| Villain::UNNAMED.into(), |name| tidy(&name));
        let win = fields.get("win").and_then(|node| self.reader.choice(node, "`win`", &["confront", "collect"]));
        let needs = fields.get("needs").map(|node| self.needs(node));
        let room_node = self.reader.required(&fields, "room", (entry.key.span, "the villain"), help)?;
        let room = self.rooms.resolve(self.reader, room_node)?;
        if Some(room) == start {
            let message = format!("the game starts in {}, where {name} waits", self.world.rooms[room].name);
            return self.reader.bad_value(room_node.span, message, "Move the villain, or start in another room.");
        }
        let win = if win == Some(1) { WinRule::Collect } else { WinRule::Confront };
        Some(Villain { name, room, win, needs, span: room_node.span })
    }

    /// A type or the top level multiplies its scripts by its rooms.
    fn check_script_count(&mut self) {
        let world = &self.world;
        let mut in_all = 0;
        for (id, room) in world.rooms.entries() {
            let here = world.actions_in(id).chain(world.on_enter(id)).count() + world.each_turn.len();
            in_all += here;
            if here > limits::SCRIPTS_IN_ROOM || in_all > limits::SCRIPTS_IN_ALL_ROOMS {
                let (one, all) = (limits::SCRIPTS_IN_ROOM, limits::SCRIPTS_IN_ALL_ROOMS);
                let message =
                    format!("a room may have {one} actions and rules, and all the rooms together may have {all}");
                let help = "Move some from the top level or a type into the rooms that need them.";
                return self.reader.report(Diagnostic::new(Rule::TOO_LARGE, room.span, message, help));
            }
        }
    }
}
