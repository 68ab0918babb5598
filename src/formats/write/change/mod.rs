//! The changes that a person makes on a map, written into the design's own text so that its comments and layout stay.
//!
//! A change is a few small edits to a `draft`, which is parsed again after each. The result is then read as a design.
//! If it does not load, the change is refused in the reader's own words, so no rule of the format is stated twice.

mod doors;
mod draft;
mod placing;
mod renaming;
#[cfg(test)]
mod tests;

use serde::Deserialize;

use crate::formats::Source;
use crate::formats::yaml::{Value, quote};
use crate::game::model::{Place, World};
use crate::text::{name_key, tidy};
use doors::Doors;
pub(crate) use draft::Refusal;
use draft::{Draft, room_in};
use renaming::Sort;

/// The first keys of a design and of a room, in the order in which people write them.
const DESIGN_ORDER: &[&str] = &["format", "kind", "title", "author", "theme", "story", "goal", "start", "villain"];
const ROOM_ORDER: &[&str] = &["name", "type", "description", "item", "items"];

/// Rooms and items go by name.
#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Change {
    AddRoom {
        name: String,
    },
    RenameRoom {
        room: String,
        name: String,
    },
    /// With its doors, its items, and the villain if there.
    DeleteRoom {
        room: String,
    },
    Describe {
        room: String,
        text: String,
    },
    /// Makes a door, or changes which ways it can be passed.
    Join {
        from: String,
        direction: String,
        to: String,
        both_ways: bool,
    },
    /// Removes an exit, and the way straight back.
    Cut {
        from: String,
        direction: String,
    },
    AddItem {
        room: String,
        name: String,
    },
    RenameItem {
        item: String,
        name: String,
    },
    RemoveItem {
        room: String,
        item: String,
    },
    SetStart {
        room: String,
    },
    /// With no room, there is no villain.
    SetVillain {
        room: Option<String>,
    },
    NameVillain {
        name: String,
    },
    /// One of the design's texts, such as its `story`. An empty one is removed.
    Write {
        key: String,
        text: String,
    },
}

/// The text of a design that loads, after all of the changes.
pub(crate) fn changed(source: Source, changes: &[Change]) -> Result<String, Refusal> {
    let mut draft = Draft::of(source)?;
    changes.iter().try_for_each(|change| make(&mut draft, change))?;
    draft.finish()
}

fn make(draft: &mut Draft, change: &Change) -> Result<(), Refusal> {
    match change {
        Change::AddRoom { name } => add_room(draft, &named(name)?),
        Change::RenameRoom { room, name } => renaming::rename(draft, Sort::Room, room, &named(name)?),
        Change::DeleteRoom { room } => delete_room(draft, room),
        Change::Describe { room, text } => {
            open_up(draft, room)?;
            draft.edit(|design| room_in(design, room)?.put_prose("description", text, ROOM_ORDER))
        }
        Change::Join { from, direction, to, both_ways } => {
            open_up(draft, from)?;
            Doors::of(&draft.world()?).joined(from, direction, to, *both_ways)?.write(draft)
        }
        Change::Cut { from, direction } => Doors::of(&draft.world()?).cut(from, direction).write(draft),
        Change::AddItem { room, name } => add_item(draft, room, named(name)?),
        Change::RenameItem { item, name } => renaming::rename(draft, Sort::Item, item, &named(name)?),
        Change::RemoveItem { room, item } => remove_item(draft, room, item),
        Change::SetStart { room } => draft.edit(|design| design.put("start", &quote(room), DESIGN_ORDER)),
        Change::SetVillain { room: None } => draft.edit(|design| Some(Vec::from_iter(design.remove("villain")))),
        Change::SetVillain { room: Some(room) } => draft.edit(|design| match design.get("villain") {
            Some(villain) => villain.put("room", &quote(room), &["name"]),
            None => design.put("villain", &format!("{{room: {}}}", quote(room)), DESIGN_ORDER),
        }),
        Change::NameVillain { name } => draft.edit(|design| design.get("villain")?.put_prose("name", &tidy(name), &[])),
        Change::Write { key, text } => draft.edit(|design| design.put_prose(key, text, DESIGN_ORDER)),
    }
}

fn named(name: &str) -> Result<String, Refusal> {
    Some(tidy(name)).filter(|name| !name.is_empty()).ok_or(Refusal::NoName)
}

fn add_room(draft: &mut Draft, name: &str) -> Result<(), Refusal> {
    draft.edit(|design| {
        let rooms = design.get("rooms")?;
        let edit = match &rooms.node().value {
            Value::List(_) => rooms.add_to_list(&format!("{{name: {}}}", quote(name))),
            _ => rooms.add_section(&quote(name)),
        };
        Some(vec![edit?])
    })
}

/// A room that is only a name in a list becomes a mapping, so that it can be given keys.
fn open_up(draft: &mut Draft, room: &str) -> Result<(), Refusal> {
    draft.edit(|design| {
        let listed = design.get("rooms")?.node().as_list().iter();
        let bare_names = listed.filter(|node| node.text().is_some_and(|name| name_key(name) == name_key(room)));
        Some(bare_names.map(|node| draft::replace(node, format!("{{name: {}}}", quote(room)))).collect())
    })
}

fn delete_room(draft: &mut Draft, room: &str) -> Result<(), Refusal> {
    let world = draft.world()?;
    let id = draft::room_named(&world, room)?;
    if id == world.start {
        return Err(Refusal::IsStart(world.rooms[id].name.clone()));
    }
    Doors::of(&world).without(room).write(draft)?;
    items_in(&world, room)?.iter().try_for_each(|item| remove_item(draft, room, item))?;
    if world.villain_room() == Some(id) {
        make(draft, &Change::SetVillain { room: None })?;
    }
    open_up(draft, room)?;
    draft.edit(|design| {
        let rooms = design.get("rooms")?;
        let edit = match &rooms.node().value {
            Value::List(_) => design.remove_from_list("rooms", room_in(design, room)?.node().span),
            _ => rooms.remove_section(&name_key(room)),
        };
        Some(vec![edit?])
    })
}

fn items_in(world: &World, room: &str) -> Result<Vec<String>, Refusal> {
    let items = &world.rooms[draft::room_named(world, room)?].items;
    Ok(items.iter().map(|&item| world.items[item].name.clone()).collect())
}

fn add_item(draft: &mut Draft, room: &str, name: String) -> Result<(), Refusal> {
    let world = draft.world()?;
    // The reader would name whichever of the two rooms comes first in the text.
    let same = world.items.iter().find(|it| it.copies == 1 && name_key(&it.name) == name_key(&name));
    if let Some((item, Place::Room(home))) = same.map(|it| (it.name.clone(), it.start)) {
        return Err(Refusal::LiesElsewhere { item, room: world.rooms[home].name.clone() });
    }
    let mut items = items_in(&world, room)?;
    items.push(name);
    set_items(draft, room, &items)
}

fn set_items(draft: &mut Draft, room: &str, items: &[String]) -> Result<(), Refusal> {
    let names = items.iter().map(|item| quote(item)).collect::<Vec<_>>().join(", ");
    let wanted = match items {
        [] => None,
        [_] => Some(("item", names)),
        _ => Some(("items", format!("[{names}]"))),
    };
    open_up(draft, room)?;
    if let Some((key, value)) = &wanted {
        draft.edit(|design| room_in(design, room)?.put(key, value, ROOM_ORDER))?;
    }
    let mut unwanted = ["item", "items"].into_iter().filter(|key| wanted.as_ref().is_none_or(|it| it.0 != *key));
    unwanted.try_for_each(|key| draft.edit(|design| Some(Vec::from_iter(room_in(design, room)?.remove(key)))))
}

/// The item's details go too where it has no other copy. Otherwise the villain would ask for a thing that is nowhere.
fn remove_item(draft: &mut Draft, room: &str, item: &str) -> Result<(), Refusal> {
    let (world, key) = (draft.world()?, name_key(item));
    let mut items = items_in(&world, room)?;
    items.remove(items.iter().position(|name| name_key(name) == key).ok_or_else(|| Refusal::Missing(item.into()))?);
    set_items(draft, room, &items)?;
    let copies = world.items.iter().filter(|it| name_key(&it.name) == key && it.start != Place::Nowhere).count();
    if copies > 1 {
        return Ok(());
    }
    draft.edit(|design| Some(Vec::from_iter(design.remove_name("items", &key))))?;
    draft.edit(|design| Some(Vec::from_iter(design.get("villain").and_then(|it| it.remove_name("needs", &key)))))
}
