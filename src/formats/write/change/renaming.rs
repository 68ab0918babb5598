//! Gives a room or an item a new name in every place that refers to it. Prose that mentions it is left as it is.

use super::doors::holders;
use super::draft::{Draft, Refusal, replace};
use crate::diagnostic::Edit;
use crate::formats::write::Mapping;
use crate::formats::yaml::{Node, Value, quote};
use crate::game::model::{Effect, Phrase, Script, Test, World, mentioned};
use crate::text::name_key;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Room,
    Item,
}

pub(super) fn rename(draft: &mut Draft, sort: Sort, old: &str, new: &str) -> Result<(), Refusal> {
    let (world, key) = (draft.world()?, name_key(old));
    let names: Vec<String> = match sort {
        Sort::Room => world.rooms.iter().map(|room| name_key(&room.name)).collect(),
        Sort::Item => world.items.iter().map(|item| name_key(&item.name)).collect(),
    };
    if !names.contains(&key) {
        return Err(Refusal::Missing(old.into()));
    }
    if name_key(new) != key && names.contains(&name_key(new)) {
        return Err(Refusal::Taken(new.into()));
    }
    let uses = uses_in_phrases(&world, sort, &key, new);
    draft.edit(|design| {
        let mut nodes = match sort {
            Sort::Room => room_names(design, &world),
            Sort::Item => item_names(design),
        };
        if uses.is_drawn {
            let randoms = design.get("random").into_iter().flat_map(Mapping::entries);
            nodes.extend(randoms.flat_map(|random| random.value.as_list()));
        }
        nodes.retain(|node| node.text().is_some_and(|text| name_key(text) == key));
        Some(nodes.into_iter().map(|node| replace(node, quote(new))).chain(uses.edits).collect())
    })
}

fn rooms(design: Mapping<'_>) -> Vec<Mapping<'_>> {
    let Some(rooms) = design.get("rooms") else { return Vec::new() };
    match &rooms.node().value {
        Value::List(nodes) => nodes.iter().map(|node| rooms.beside(node)).collect(),
        _ => rooms.entries().iter().map(|entry| rooms.under(entry)).collect(),
    }
}

fn listed<'d>(owner: Option<Mapping<'d>>, key: &str) -> &'d [Node] {
    owner.and_then(|owner| owner.get(key)).map_or(&[], |under| under.node().as_list())
}

/// The names that a list or a mapping declares.
fn declared<'d>(design: Mapping<'d>, key: &str) -> impl Iterator<Item = &'d Node> + use<'d> {
    let nodes = listed(Some(design), key).iter();
    nodes.flat_map(move |node| design.beside(node).entries().iter().map(|entry| &entry.key).chain([node]))
}

/// Every value that is the name of some room.
fn room_names<'d>(design: Mapping<'d>, world: &World) -> Vec<&'d Node> {
    let Some(all) = design.get("rooms") else { return Vec::new() };
    let mut nodes: Vec<&Node> = all.entries().iter().map(|entry| &entry.key).chain(all.node().as_list()).collect();
    nodes.extend(listed(Some(design), "start").iter().chain(listed(design.get("villain"), "room")));
    for room in rooms(design) {
        nodes.extend(listed(Some(room), "name"));
        for exit in holders(room).flat_map(Mapping::entries).filter(|entry| world.direction(entry.name()).is_some()) {
            nodes.extend(exit.value.as_list().iter().chain(listed(Some(room.beside(&exit.value)), "to")));
        }
    }
    nodes
}

/// Every value that is the name of some item.
fn item_names(design: Mapping<'_>) -> Vec<&Node> {
    let in_rooms = rooms(design).into_iter().flat_map(|room| ["item", "items"].map(|key| listed(Some(room), key)));
    let lists = [listed(Some(design), "carrying"), listed(design.get("villain"), "needs")];
    in_rooms.chain(lists).flatten().chain(declared(design, "items")).collect()
}

#[derive(Default)]
struct Uses {
    edits: Vec<Edit>,
    /// A phrase reaches it through a `$name`, so it is a value of a `random`.
    is_drawn: bool,
}

fn uses_in_phrases(world: &World, sort: Sort, key: &str, new: &str) -> Uses {
    let is_room = |room| sort == Sort::Room && name_key(&world.rooms[room].name) == key;
    let is_item = |item| sort == Sort::Item && name_key(&world.items[item].name) == key;
    let mut uses = Uses::default();
    let passages = world.descriptions().flat_map(|description| description.0.iter());
    let conditions: Vec<_> = world.condition_phrases().chain(passages.flat_map(|it| mentioned(&it.when))).collect();
    for phrase in &conditions {
        let names_it = phrase.meanings.iter().any(|condition| match condition.test {
            Test::In(room) => is_room(room),
            Test::Has(item) => is_item(item),
            _ => false,
        });
        uses.note(phrase, names_it, key, new);
    }
    for phrase in world.scripts.iter().flat_map(Script::effects) {
        let names_it = phrase.meanings.iter().any(|effect| match *effect {
            Effect::Go(room) => is_room(room),
            Effect::Give(item) | Effect::Remove(item) | Effect::Place(item) => is_item(item),
            _ => false,
        });
        uses.note(phrase, names_it, key, new);
    }
    // The value of the `random` changes too, and so must each test of it.
    for phrase in conditions.into_iter().filter(|_| uses.is_drawn).collect::<Vec<_>>() {
        let is_value = |random, value: usize| name_key(&world.randoms[random].values[value]) == key;
        let tests_it =
            phrase.meanings.iter().any(|it| matches!(it.test, Test::Drawn(id, value) if is_value(id, value)));
        uses.note(phrase, tests_it, key, new);
    }
    uses
}

impl Uses {
    /// A phrase ends with the name, after words such as `not has 2`.
    fn note<T>(&mut self, phrase: &Phrase<T>, names_it: bool, key: &str, new: &str) {
        if !names_it {
            return;
        }
        self.is_drawn |= !phrase.randoms.is_empty();
        let mut starts = phrase.text.match_indices(' ').map(|(space, _)| space + 1);
        if let Some(start) = starts.find(|&start| name_key(&phrase.text[start..]) == key) {
            self.edits.push(Edit { span: phrase.span, text: quote(&format!("{}{new}", &phrase.text[..start])) });
        }
    }
}
