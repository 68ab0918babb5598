//! What a program keeps for each room besides its exits: the items, the villain and a description.

use rustc_hash::{FxHashMap, FxHashSet};

use super::doubt::Doubt;
use super::map::Map;
use super::value::{Atom, Entry, Object, Shape, Text, Value};
use super::words;
use crate::game::model::Span;
use crate::text::{join, name_key};

/// One key of the rooms' records, or one separate dict about the rooms.
#[derive(Debug)]
pub(super) struct Column {
    /// The key, or the dict's variable.
    pub label: String,
    pub span: Span,
    /// Each text and its room. An empty text stands for `True`.
    pub cells: Vec<(usize, Text)>,
    /// Some room's entry is not a constant.
    pub is_unsure: bool,
    /// The dict, if it is a separate one.
    pub holder: Option<usize>,
}

pub(super) fn all(objects: &[Object], map: &Map) -> Vec<Column> {
    let mut columns = Columns { objects, found: Vec::new(), by_label: FxHashMap::default() };
    for (index, room) in map.rooms.iter().enumerate() {
        let fields = room.record.iter().flat_map(|&id| &objects[id].entries);
        for entry in fields.filter(|entry| entry.value.object().is_none_or(|id| Some(id) != room.table)) {
            let leads = entry.value.object().is_some_and(|id| map.room(&Atom::Object(id)).is_some());
            if !leads && room.exits.iter().all(|exit| exit.written != entry.span || exit.key.text != key_of(entry).text)
            {
                columns.add_field(index, entry, None);
            }
        }
    }
    // A function that is called twice builds the map twice.
    let is_map = |object: &Object| map.holder.is_some_and(|id| objects[id].span == object.span);
    for (id, object) in objects.iter().enumerate().filter(|(_, object)| !is_map(object)) {
        if object.shape == Shape::Dict && map.room(&Atom::Object(id)).is_none() {
            columns.add_dict(map, id);
        }
    }
    columns.found
}

fn key_of(entry: &Entry) -> Text {
    let position = || Text { text: format!("[{}]", entry.key.int().unwrap_or_default()).into(), span: entry.span };
    entry.key.text().cloned().unwrap_or_else(position)
}

struct Columns<'o> {
    objects: &'o [Object],
    found: Vec<Column>,
    by_label: FxHashMap<(String, Option<Span>), usize>,
}

impl Columns<'_> {
    /// The column, unless it belongs to an earlier copy of the same dict.
    fn column(&mut self, label: &str, span: Span, holder: Option<usize>) -> Option<&mut Column> {
        let key = (name_key(label), holder.map(|id| self.objects[id].span));
        let index = *self.by_label.entry(key).or_insert(self.found.len());
        if index == self.found.len() {
            self.found.push(Column { label: label.to_owned(), span, cells: Vec::new(), is_unsure: false, holder });
        }
        Some(&mut self.found[index]).filter(|column| column.holder == holder)
    }

    fn add(&mut self, label: &Text, holder: Option<usize>, room: usize, value: &Value, written: Span) {
        let texts = texts(self.objects, value, written, 2);
        if let Some(column) = self.column(&label.text, label.span, holder) {
            column.is_unsure |= texts.is_none();
            column.cells.extend(texts.into_iter().flatten().map(|text| (room, text)));
        }
    }

    fn add_field(&mut self, room: usize, entry: &Entry, holder: Option<usize>) {
        if entry.name().and_then(words::direction).is_none() {
            self.add(&key_of(entry), holder, room, &entry.value, entry.span);
        }
    }

    /// A dict from rooms to things, or from things to rooms.
    fn add_dict(&mut self, map: &Map, id: usize) {
        let dict = &self.objects[id];
        let label = Text { text: dict.label.as_str().into(), span: dict.span };
        let room_in = |value: &Value| {
            let inner = value.object().into_iter().flat_map(|id| self.objects[id].entries.iter().take(8));
            value
                .only()
                .into_iter()
                .chain(inner.filter_map(|entry| entry.value.only()))
                .find_map(|it| map.room(it).filter(|_| it.int().is_none()))
        };
        let keyed = dict.entries.iter().filter(|entry| map.room(&entry.key).is_some()).count();
        let placed: Vec<_> = dict.entries.iter().filter_map(|entry| Some((room_in(&entry.value)?, entry))).collect();
        if keyed > 0 && keyed * 2 >= dict.entries.len() {
            for entry in &dict.entries {
                let Some(room) = map.room(&entry.key) else { continue };
                let record = entry.value.object().map(|id| &self.objects[id]).filter(|it| it.shape == Shape::Dict);
                match record
                    .filter(|it| it.entries.iter().filter_map(Entry::name).any(|key| words::item_score(key) > 0))
                {
                    Some(record) => record.entries.iter().for_each(|field| self.add_field(room, field, Some(id))),
                    None => self.add(&label, Some(id), room, &entry.value, entry.span),
                }
            }
        } else if placed.len() > 1 && placed.len() * 2 >= dict.entries.len() {
            for (room, entry) in placed.into_iter().filter(|(_, it)| it.name().and_then(words::direction).is_none()) {
                self.add(&label, Some(id), room, &entry.key.clone().into(), entry.span);
            }
        }
    }
}

/// The names in a string, a list of them, or an object with a name. `None` if they cannot be told.
fn texts(objects: &[Object], value: &Value, written: Span, depth: usize) -> Option<Vec<Text>> {
    let object = match value.atoms() {
        [Atom::Text(text)] => {
            return Some((!words::is_placeholder(&text.text)).then(|| text.clone()).into_iter().collect());
        }
        [Atom::Bool(true)] => return Some(vec![Text { text: "".into(), span: written }]),
        [] | [Atom::None | Atom::Bool(false) | Atom::Int(_)] => return Some(Vec::new()),
        [Atom::Object(id)] if depth > 0 => &objects[*id],
        _ => return None,
    };
    let inner = |entry: &Entry| texts(objects, &entry.value, entry.span, depth - 1);
    if object.is_sequence() {
        let mut texts = object.entries.iter().map(inner).collect::<Option<Vec<_>>>()?.concat();
        // `('Sword', 'It is old and blunt.')` is one item and its description.
        if texts.iter().skip(1).any(|text| !words::is_name(&text.text)) {
            texts.retain(|text| words::is_name(&text.text));
            let name = texts.iter().min_by_key(|text| text.text.len())?;
            let is_about_it = |text: &Text| name_key(&text.text).contains(&name_key(&name.text));
            return texts.iter().all(is_about_it).then(|| vec![name.clone()]);
        }
        texts.retain(|text| !text.text.is_empty());
        return Some(texts);
    }
    let is_name = |entry: &&Entry| entry.name().is_some_and(|key| words::words(key).contains(&"name".to_owned()));
    match object.entries.iter().find(is_name) {
        Some(name) => inner(name),
        None if object.shape == Shape::Dict => Some(object.entries.iter().map(key_of).collect()),
        None => None,
    }
}

impl Column {
    fn names(&self) -> FxHashSet<&str> {
        self.cells.iter().map(|(_, text)| &*text.text).filter(|text| !text.is_empty()).collect()
    }

    /// Whether it gives many rooms each a short name that is not the room's own.
    fn looks_like_items(&self, map: &Map) -> bool {
        let is_thing = |(room, text): &&(usize, Text)| {
            words::is_name(&text.text) && !name_key(&text.text).ends_with(&name_key(&map.rooms[*room].name.text))
        };
        let things = self.cells.iter().filter(is_thing).count();
        let least = if words::item_score(&self.label) > 0 { 1 } else { (map.rooms.len() / 3).max(2) };
        let is_other = words::means_prose(&self.label) || words::means_villain(&self.label);
        self.names().len() >= least && things * 3 >= self.cells.len() * 2 && !is_other
    }
}

/// The column of the items.
pub(super) fn items<'c>(columns: &'c [Column], map: &Map) -> Result<&'c Column, Doubt> {
    let mut likely: Vec<&Column> = columns.iter().filter(|column| column.looks_like_items(map)).collect();
    // Items leave some room empty, unlike most other things that are said of rooms.
    let rank = |column: &Column| {
        let names = column.names().len();
        let score = words::item_score(&column.label);
        (names * 3 >= map.rooms.len(), score, score > 0 || names < map.rooms.len())
    };
    let best = likely.iter().map(|column| rank(column)).max().ok_or(Doubt::NoItems)?;
    likely.retain(|column| rank(column) == best);
    // Of `item` and `item_status`, the plainer name is the item.
    likely.sort_by_key(|column| (column.holder.is_some(), words::words(&column.label).len()));
    let (first, rivals) = (likely[0], &likely[1..]);
    let is_rival = |other: &&Column| {
        let is_as_plain = words::words(&other.label).len() <= words::words(&first.label).len();
        (best.1 == 0 || is_as_plain) && !other.names().is_subset(&first.names())
    };
    if rivals.iter().any(is_rival) {
        let labels = likely.iter().take(4).map(|column| format!("`{}`", column.label));
        return Err(Doubt::SeveralItemKeys(join(labels, "or")));
    }
    if first.is_unsure {
        return Err(Doubt::ChangingItems(first.label.clone()));
    }
    Ok(first)
}

pub(super) fn descriptions(columns: &[Column]) -> Option<&Column> {
    let describes = |column: &&Column| {
        let words = words::words(&column.label).concat();
        matches!(words.trim_start_matches("room").trim_end_matches('s'), "description" | "desc" | "text")
    };
    columns.iter().find(describes)
}
