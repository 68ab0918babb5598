//! Finds the rooms among the objects that a program builds.

use rustc_hash::{FxHashMap, FxHashSet};

use super::doubt::Doubt;
use super::trace::Trace;
use super::value::{Atom, Entry, Object, ObjectId, Shape, Text};
use super::words;
use crate::game::model::{Direction, Span};

#[derive(Debug)]
pub(super) struct Map {
    pub rooms: Vec<Room>,
    /// The dict or list that holds the rooms, unless they are loose objects.
    pub holder: Option<ObjectId>,
    pub span: Span,
    by_name: FxHashMap<std::rc::Rc<str>, usize>,
    by_object: FxHashMap<ObjectId, usize>,
    by_number: FxHashMap<i64, usize>,
}

#[derive(Debug)]
pub(super) struct Room {
    pub name: Text,
    /// Its key, in a map whose exits are numbers.
    pub number: Option<i64>,
    /// All that the program says about the room, and the part of that which holds the exits.
    pub record: Option<ObjectId>,
    pub table: Option<ObjectId>,
    pub exits: Vec<Exit>,
    /// Exits name it, but the map has no entry for it.
    pub is_unlisted: bool,
}

#[derive(Debug)]
pub(super) struct Exit {
    pub key: Text,
    /// `None` where the key is no direction, though its value is a room.
    pub direction: Option<Direction>,
    pub to: usize,
    /// Where the program names the other room.
    pub written: Span,
}

/// The map that play consults, or else the largest.
pub(super) fn find(trace: &Trace) -> Result<Map, Doubt> {
    let objects = &trace.objects;
    let tables: Vec<Option<ObjectId>> = (0..objects.len()).map(|id| exit_table(objects, id)).collect();
    let mut first_probe = FxHashMap::default();
    for (order, probe) in trace.probes.iter().enumerate() {
        first_probe.entry(probe.object).or_insert(order);
    }
    let held = (0..objects.len()).filter_map(|id| Some((Some(id), held_rooms(objects, &tables, id)?)));
    let rank = |(holder, rooms): &(Option<ObjectId>, Vec<Room>)| {
        let probed = rooms.iter().filter_map(|room| first_probe.get(&room.table?)).min();
        let is_dict = holder.is_some_and(|id| objects[id].shape == Shape::Dict);
        (probed.is_some(), rooms.len(), is_dict, holder.is_some(), std::cmp::Reverse(probed))
    };
    let (holder, rooms) =
        held.chain(loose_rooms(objects, &tables).map(|rooms| (None, rooms))).max_by_key(rank).ok_or(Doubt::NoMap)?;
    let span = holder.map_or(rooms[0].name.span, |id| Span { end: objects[id].span.start + 1, ..objects[id].span });
    let (by_name, by_object, by_number) = Default::default();
    let mut map = Map { rooms, holder, span, by_name, by_object, by_number };
    for (index, room) in map.rooms.iter().enumerate() {
        map.by_name.entry(room.name.text.clone()).or_insert(index);
        map.by_number.extend(room.number.map(|number| (number, index)));
        map.by_object.extend(room.record.into_iter().chain(room.table).map(|id| (id, index)));
    }
    for index in 0..map.rooms.len() {
        for entry in map.rooms[index].table.into_iter().flat_map(|id| &objects[id].entries) {
            let exit = map.exit(objects, index, entry)?;
            map.rooms[index].exits.extend(exit);
        }
    }
    Ok(map)
}

impl Map {
    /// The room that a name, a number or an object stands for.
    pub fn room(&self, atom: &Atom) -> Option<usize> {
        match atom {
            Atom::Text(name) => self.by_name.get(&name.text).copied(),
            Atom::Object(id) => self.by_object.get(id).copied(),
            Atom::Int(number) => self.by_number.get(number).copied(),
            _ => None,
        }
    }

    pub fn listed_room(&self, atom: &Atom) -> Option<usize> {
        self.room(atom).filter(|&room| !self.rooms[room].is_unlisted)
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        let key = crate::text::name_key(name);
        (self.by_name.get(name).copied())
            .or_else(|| self.rooms.iter().position(|room| crate::text::name_key(&room.name.text) == key))
    }

    /// Whether exits hold the rooms themselves, and not their names.
    pub fn links_objects(&self, objects: &[Object]) -> bool {
        let mut entries = self.rooms.iter().filter_map(|room| room.table).flat_map(|id| &objects[id].entries);
        entries.any(|entry| entry.value.only().is_some_and(|to| to.object().is_some() && self.room(to).is_some()))
    }

    fn exit(&mut self, objects: &[Object], from: usize, entry: &Entry) -> Result<Option<Exit>, Doubt> {
        let Some(key) = entry.key.text() else { return Ok(None) };
        let direction = words::direction(&key.text);
        let name = self.rooms[from].name.text.clone();
        let unsure = || Doubt::ChangingExit { key: key.text.to_string(), room: name.to_string() };
        if direction.is_some() && !entry.later.atoms().is_empty() {
            return Err(unsure());
        }
        // An exit may be a record of its own, such as `{'to': 'Hall', 'text': 'A door.'}`.
        let entry = match entry.value.object().filter(|id| direction.is_some() && !self.by_object.contains_key(id)) {
            Some(id) if objects[id].entries.is_empty() => return Ok(None),
            Some(id) => {
                let leads = |inner: &&Entry| inner.value.only().is_some_and(|to| self.listed_room(to).is_some());
                let mut leading = objects[id].entries.iter().filter(leads);
                leading.next().filter(|_| leading.next().is_none()).ok_or_else(unsure)?
            }
            None => entry,
        };
        let exit = |to| Ok(Some(Exit { key: key.clone(), direction, to, written: entry.span }));
        let to = entry.value.only();
        match (to.and_then(|to| self.listed_room(to)), direction, to) {
            (Some(to), Some(_), _) => exit(to),
            (Some(to), None, _) if to != from && self.by_number.is_empty() && is_meant_as_direction(&key.text) => {
                exit(to)
            }
            (_, None, _) | (_, _, Some(Atom::None | Atom::Bool(false) | Atom::Int(-1 | 0))) => Ok(None),
            (_, _, Some(Atom::Text(to))) if words::is_placeholder(&to.text) || !words::is_name(&to.text) => Ok(None),
            (_, _, Some(Atom::Text(to))) => {
                let index = *self.by_name.entry(to.text.clone()).or_insert(self.rooms.len());
                if index == self.rooms.len() {
                    self.rooms.push(Room { is_unlisted: true, ..Room::new(to.clone(), None, None) });
                }
                exit(index)
            }
            _ => Err(unsure()),
        }
    }
}

impl Room {
    fn new(name: Text, record: Option<ObjectId>, table: Option<ObjectId>) -> Self {
        Self { name, number: None, record, table, exits: Vec::new(), is_unlisted: false }
    }
}

/// A key whose value is a room may yet be an item or a villain that shares the room's name.
fn is_meant_as_direction(key: &str) -> bool {
    words::item_score(key) == 0 && !words::means_villain(key) && !words::means_prose(key) && !is_name_field(key)
}

fn is_name_field(key: &str) -> bool {
    matches!(words::words(key).concat().as_str(), "name" | "title" | "roomname" | "room" | "id" | "location" | "label")
}

fn has_directions(object: &Object) -> bool {
    let is_exit = |entry: &Entry| entry.name().is_some_and(|key| words::direction(key).is_some());
    matches!(object.shape, Shape::Dict | Shape::Instance) && object.entries.iter().take(40).any(is_exit)
}

/// The object itself if it has directions for keys, or else a field of it that does.
fn exit_table(objects: &[Object], id: ObjectId) -> Option<ObjectId> {
    let object = &objects[id];
    if has_directions(object) {
        return Some(id);
    }
    let fields = object.entries.iter().take(20).filter_map(|entry| entry.value.object());
    let mut tables = fields.filter(|&field| has_directions(&objects[field]) && objects[field].shape == Shape::Dict);
    tables.next().filter(|_| tables.next().is_none())
}

fn own_name(object: &Object) -> Option<Text> {
    let mut fields = object.entries.iter().take(40).filter(|entry| entry.name().is_some_and(is_name_field));
    fields.find_map(|entry| entry.value.text()).cloned()
}

/// The rooms of a dict or a list, if most of what it holds has exits.
fn held_rooms(objects: &[Object], tables: &[Option<ObjectId>], id: ObjectId) -> Option<Vec<Room>> {
    let holder = &objects[id];
    let with_exits = holder.entries.iter().filter_map(|entry| tables[entry.value.object()?]).count();
    if with_exits < 2 || with_exits * 2 < holder.entries.len() || holder.shape == Shape::Instance {
        return None;
    }
    let exits =
        holder.entries.iter().filter_map(|entry| tables[entry.value.object()?]).flat_map(|id| &objects[id].entries);
    let is_number = |exit: &Entry| {
        exit.name().and_then(words::direction).is_some() && matches!(exit.value.only(), Some(Atom::Int(1..)))
    };
    let is_numbered = exits.clone().take(100).any(is_number);
    let room = |entry: &Entry| {
        let record = entry.value.object();
        let name = entry.key.text().cloned().or_else(|| own_name(&objects[record?]))?;
        let number = entry.key.int().filter(|_| is_numbered);
        Some(Room { number, ..Room::new(name, record, record.and_then(|record| tables[record])) })
    };
    let is_led_to = |name: &Text| {
        exits.clone().any(|exit| exit.value.text() == Some(name) && exit.name().and_then(words::direction).is_some())
    };
    let is_real =
        |room: &Room| room.table.is_some() || !words::means_quitting(&room.name.text) || is_led_to(&room.name);
    holder.entries.iter().map(room).filter(|room| room.as_ref().is_none_or(is_real)).collect()
}

/// Rooms that are each in a variable, and are joined straight to one another.
fn loose_rooms(objects: &[Object], tables: &[Option<ObjectId>]) -> Option<Vec<Room>> {
    let mut linked = FxHashSet::default();
    for id in (0..objects.len()).filter(|&id| objects[id].shape == Shape::Instance) {
        let exits = tables[id].iter().flat_map(|&table| &objects[table].entries);
        let exits = exits.filter(|entry| entry.name().is_some_and(|key| words::direction(key).is_some()));
        let neighbours = exits.filter_map(|entry| entry.value.object());
        linked.extend(neighbours.filter(|&to| objects[to].parent == objects[id].parent).flat_map(|to| [id, to]));
    }
    let class = objects[*linked.iter().min()?].parent;
    let mut seen = FxHashSet::default();
    let rooms = (0..objects.len()).filter(|&id| objects[id].shape == Shape::Instance && objects[id].parent == class);
    let rooms = rooms.map(|id| {
        let object = &objects[id];
        let name = own_name(object).unwrap_or_else(|| Text { text: object.label.as_str().into(), span: object.span });
        Room::new(name, Some(id), tables[id])
    });
    Some(rooms.filter(|room| seen.insert(room.name.text.clone())).collect())
}
