//! Items that exist several times.
//!
//! Each copy is an [`Item`] with a place of its own, and the copies of one item have consecutive ids. No rule can tell
//! them apart. So in a condition or a villain's needs the nth copy stands for "at least n", and in an effect the first
//! stands for "one of them".

use rustc_hash::FxHashMap;

use super::{Id, Item, ItemId, Place, World};

impl World {
    /// Adds one copy of an item for each place, lists each in its room, and gives the first. No place at all gives one
    /// copy that starts nowhere.
    pub fn add_copies(&mut self, item: &Item, starts: &[Place]) -> ItemId {
        let (first, copies) = (ItemId::new(self.items.len()), starts.len().max(1));
        for copy in 0..copies {
            let start = starts.get(copy).copied().unwrap_or_default();
            let id = self.items.push(Item { start, copy, copies, ..item.clone() });
            if let Place::Room(room) = start {
                self.rooms[room].items.push(id);
            }
        }
        first
    }

    pub fn first_copy(&self, item: ItemId) -> ItemId {
        ItemId::new(item.index() - self.items[item].copy)
    }

    /// Every copy of an item, in order. Most items are their own only copy.
    pub fn copies_of(
        &self,
        item: ItemId,
    ) -> impl DoubleEndedIterator<Item = ItemId> + ExactSizeIterator + Clone + use<> {
        let first = self.first_copy(item).index();
        (first..first + self.items[item].copies).map(ItemId::new)
    }

    /// The first copy of each item.
    pub fn distinct_items(&self) -> impl Iterator<Item = (ItemId, &Item)> + Clone {
        self.items.entries().filter(|(_, item)| item.copy == 0)
    }

    pub fn has_copies(&self) -> bool {
        self.items.iter().any(|item| item.copies > 1)
    }

    /// Each item among these, as its first copy, with how many of it there are.
    pub fn tally(&self, items: impl IntoIterator<Item = ItemId>) -> Vec<(ItemId, usize)> {
        let (mut tally, mut places) = (Vec::new(), FxHashMap::default());
        for first in items.into_iter().map(|item| self.first_copy(item)) {
            let place = *places.entry(first).or_insert(tally.len());
            if place == tally.len() {
                tally.push((first, 0));
            }
            tally[place].1 += 1;
        }
        tally
    }

    /// The names of these items, with copies counted, as in `Coin x3`.
    pub fn item_names(&self, items: impl IntoIterator<Item = ItemId>) -> Vec<String> {
        self.tally(items).into_iter().map(|(item, count)| self.items[item].counted(count)).collect()
    }

    /// For each item that the villain asks for, the copy that stands for how many.
    pub fn needed_counts(&self) -> Vec<ItemId> {
        let highest = |(first, count): (ItemId, usize)| ItemId::new(first.index() + count - 1);
        self.tally(self.needed_items()).into_iter().map(highest).collect()
    }
}

impl Item {
    pub fn counted(&self, count: usize) -> String {
        if count == 1 { self.name.clone() } else { format!("{} x{count}", self.name) }
    }

    /// Whether asking for this copy asks for them all.
    pub fn is_last_copy(&self) -> bool {
        self.copy + 1 == self.copies
    }

    /// How a sentence about one copy names it.
    pub fn one(&self) -> String {
        if self.copies == 1 { self.name.clone() } else { format!("one {}", self.name) }
    }
}
