//! Items: their details and copies, where they start, and which of them the villain asks for.

use super::descriptions::has_passages;
use super::keys;
use super::world::WorldBuilder;
use crate::diagnostic::{Diagnostic, Rule};
use crate::formats::yaml::{Fields, Node};
use crate::game::model::{Id, Item, ItemId, Place};
use crate::limits;

impl WorldBuilder<'_, '_> {
    /// Gives the items whose descriptions have to wait until every name is declared. `None` where there are too many
    /// copies to go on.
    pub fn declare_items<'n>(&mut self, design: &Fields<'n>) -> Option<Vec<(ItemId, Fields<'n>)>> {
        let (mut all_copies, mut copied_bytes, mut waiting) = (0, 0, Vec::new());
        for node in self.names_under(design, "items") {
            if !node.is_map() {
                if let Some(item) = self.declare_item(node) {
                    self.world.items.push(item);
                }
                continue;
            }
            for entry in self.reader.sound_entries(node, "`items`") {
                let Some(mut item) = self.declare_item(&entry.key) else { continue };
                let fields = self.reader.fields(&entry.value, "an item", keys::ITEM);
                let must_wait = has_passages(&fields);
                if !must_wait {
                    item.description = self.description(&fields);
                }
                item.weight = self.reader.number_from(&fields, "weight", 0).unwrap_or(1);
                let copies = fields.get("copies");
                waiting.extend(must_wait.then_some((ItemId::new(self.world.items.len()), fields)));
                let Some(copies) = copies else {
                    self.world.items.push(item);
                    continue;
                };
                // With a wrong number, each use of the item would be reported too.
                let count = self.reader.number(copies, "`copies`", 1..=limits::COPIES as i32)? as usize;
                all_copies += count;
                copied_bytes += count * (item.name.len() + item.description.fixed().map_or(0, str::len));
                if all_copies > limits::ENTRIES || copied_bytes > limits::EXPANDED_BYTES {
                    let (most, size) = (limits::ENTRIES, limits::EXPANDED_BYTES >> 20);
                    let message = format!("a design may have {most} copies in all, with {size} MiB of text");
                    let help = "Use fewer copies. A counter can hold a large amount.";
                    return self.reader.skip(Diagnostic::new(Rule::TOO_LARGE, copies.span, message, help));
                }
                self.world.add_copies(&item, &vec![Place::Nowhere; count]);
            }
        }
        Some(waiting)
    }

    pub fn describe_items(&mut self, bodies: &[(ItemId, Fields<'_>)]) {
        for (item, fields) in bodies {
            let description = self.description(fields);
            self.world.copies_of(*item).for_each(|copy| self.world.items[copy].description = description.clone());
        }
    }

    /// An item that must be the next to join the world.
    fn declare_item(&mut self, node: &Node) -> Option<Item> {
        let name = self.reader.name(node, "an item's name")?;
        if let Err((_, first)) = self.items.declare_as(ItemId::new(self.world.items.len()), &name, node.span) {
            self.reader.repeated_name(&name, node.span, first);
            return None;
        }
        Some(Item::new(name, Place::Nowhere, node.span))
    }

    /// Puts a copy of an item in a room or the bag, which declares it if `items` has not.
    pub fn place_item(&mut self, node: &Node, place: Place) {
        self.reader.warn_if_cut(node);
        let says_none = |text: &str| ["", "none", "nothing"].iter().any(|it| it.eq_ignore_ascii_case(text.trim()));
        if node.is_null() || node.text().is_some_and(says_none) {
            return;
        }
        let Some(name) = self.reader.name(node, "an item's name") else { return };
        let first = match self.items.declare_as(ItemId::new(self.world.items.len()), &name, node.span) {
            Ok(_) => {
                self.reader.warn_if_several(node);
                self.world.items.push(Item::new(name, Place::Nowhere, node.span))
            }
            Err((declared, _)) => declared,
        };
        let Some(id) = self.world.copies_of(first).find(|&copy| self.world.items[copy].start == Place::Nowhere) else {
            return self.no_copy_left(first, node);
        };
        (self.world.items[id].start, self.world.items[id].span) = (place, node.span);
        if let Place::Room(room) = place {
            self.world.rooms[room].items.push(id);
        }
    }

    fn no_copy_left(&mut self, first: ItemId, node: &Node) {
        let Item { name, span, start, copies, .. } = &self.world.items[first];
        let (message, help) = if *copies == 1 {
            let earlier = if let Place::Room(room) = *start { &self.world.rooms[room].name } else { "the bag" };
            (
                format!("{name} is already in {earlier}, and an item can be in only one place"),
                "Give one of the two another name, or remove it. To have several, give it `copies` under `items`.",
            )
        } else {
            (
                format!("{name} has {copies} copies, and all of them are already in a room or the bag"),
                "Raise its `copies`, or remove this one.",
            )
        };
        let fault = Diagnostic::new(Rule::DUPLICATE_ITEM, node.span, message, help).related(*span, "first put here");
        self.reader.skip::<()>(fault);
    }

    /// Each mention asks for one more copy. An item with no copies may be repeated, to no effect.
    pub fn needs(&mut self, list: &Node) -> Vec<ItemId> {
        let mut is_listed = self.world.items.map(|_| false);
        let mut needs = Vec::new();
        for node in self.reader.names(list) {
            let Some(first) = self.items.resolve(self.reader, node) else {
                self.reader.has_gaps = true;
                continue;
            };
            let Item { name, copies, .. } = &self.world.items[first];
            if let Some(copy) = self.world.copies_of(first).find(|&copy| !is_listed[copy]) {
                is_listed[copy] = true;
                needs.push(copy);
            } else if *copies > 1 {
                let message = format!("{name} has only {copies} copies, and `needs` asks for more");
                self.reader.bad_value::<()>(node.span, message, "Raise its `copies`, or remove this one.");
            }
        }
        needs
    }
}
