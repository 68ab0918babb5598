//! C++ identifiers for the names in a design.

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::game::model::{CounterId, Direction, FlagId, Id, IdVec, ItemId, RandomId, RoomId, World};

/// Keywords up to C++20, and the lower-case macros of compilers and C libraries.
const RESERVED: &str = "alignas alignof and asm auto bitand bitor bool break case catch char class compl concept const \
    consteval constexpr constinit continue decltype default delete do double else enum explicit export extern false \
    float for friend goto if inline int long mutable namespace new noexcept not nullptr operator or private protected \
    public register requires return short signed sizeof static struct switch template this throw true try typedef \
    typeid typename typeof union unsigned using virtual void volatile while xor \
    errno i386 linux mips sparc std stderr stdin stdout sun unix";

/// Hands out identifiers that differ from each other.
#[derive(Default)]
pub(super) struct IdentifierScope {
    taken: FxHashSet<String>,
    /// The last number tried after each stem, so that many namesakes take linear time.
    numbers: FxHashMap<String, usize>,
}

impl IdentifierScope {
    /// `brassKey` for `Brass Key`. `noun` makes up for a name that is a keyword, a number or in another script.
    pub fn variable(&mut self, name: &str, noun: &str) -> String {
        let mut stem = pascal_case(name, "");
        if !stem.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return self.distinct(&format!("{noun}{stem}"));
        }
        stem[..1].make_ascii_lowercase();
        if RESERVED.split(' ').any(|word| word == stem) {
            stem.push_str(&pascal_case(noun, ""));
        }
        self.distinct(&stem)
    }

    /// `doOpenLocker` for `open locker` with the prefix `do`.
    pub fn prefixed(&mut self, prefix: &str, name: &str) -> String {
        self.distinct(&format!("{prefix}{}", pascal_case(name, "Action")))
    }

    /// `ShaftSpace` for `shaft` with the suffix `Space`.
    pub fn class(&mut self, name: &str, suffix: &str) -> String {
        let stem = pascal_case(name, "Unnamed");
        let starts_well = stem.starts_with(|c: char| c.is_ascii_alphabetic());
        self.distinct(&if starts_well { format!("{stem}{suffix}") } else { format!("{suffix}{stem}") })
    }

    fn distinct(&mut self, stem: &str) -> String {
        let mut identifier = stem.to_owned();
        let number = self.numbers.entry(stem.to_owned()).or_insert(1);
        while !self.taken.insert(identifier.clone()) {
            *number += 1;
            identifier = format!("{stem}{number}");
        }
        identifier
    }
}

fn pascal_case(name: &str, fallback: &str) -> String {
    const MOST_WORDS: usize = 6;
    let plain: String = name.nfkd().filter(|&c| !is_combining_mark(c) && !matches!(c, '\'' | '’')).collect();
    let words = plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).take(MOST_WORDS);
    let joined: String = words.map(|word| word[..1].to_ascii_uppercase() + &word[1..].to_ascii_lowercase()).collect();
    if joined.is_empty() { fallback.into() } else { joined }
}

pub(super) struct Identifiers {
    pub rooms: IdVec<RoomId, String>,
    pub items: IdVec<ItemId, String>,
    pub flags: IdVec<FlagId, String>,
    pub counters: IdVec<CounterId, String>,
    pub randoms: IdVec<RandomId, String>,
    /// Each is also a pointer in `Space`. The assignment asks for four, so the compass is there even if unused.
    pub directions: Vec<(Direction, String)>,
    items_by_name: FxHashMap<String, ItemId>,
}

impl Identifiers {
    pub fn new(world: &World) -> Self {
        let (mut rooms, mut items, mut state) =
            (IdentifierScope::default(), IdentifierScope::default(), IdentifierScope::default());
        let mut item_ids = IdVec::<ItemId, String>::default();
        for (id, item) in world.items.entries() {
            let of_first_copy = item_ids.get(world.first_copy(id).index()).cloned();
            item_ids.push(of_first_copy.unwrap_or_else(|| items.variable(&item.name, "item")));
        }
        let (in_play, mut ways) = (world.directions_in_play(), IdentifierScope::default());
        let directions = world.directions().filter(|it| it.is_compass() || in_play.contains(it)).map(|it| {
            // The prefix keeps a named direction clear of keywords and of the other members of `Space`.
            (
                it,
                if it.is_named() {
                    ways.distinct(&format!("way{}", pascal_case(it.name(), "Out")))
                } else {
                    it.name().into()
                },
            )
        });
        Self {
            directions: directions.collect(),
            rooms: world.rooms.map(|room| rooms.variable(&room.name, "room")),
            items: item_ids,
            flags: world.flags.map(|flag| state.variable(&flag.name, "flag")),
            counters: world.counters.map(|counter| state.variable(&counter.name, "counter")),
            randoms: world.randoms.map(|random| state.variable(&random.name, "drawn")),
            items_by_name: world.distinct_items().map(|(id, item)| (item.name.clone(), id)).collect(),
        }
    }

    pub fn item_named(&self, name: &str) -> Option<ItemId> {
        self.items_by_name.get(name).copied()
    }

    pub fn direction(&self, direction: Direction) -> String {
        let (_, id) = self.directions.iter().find(|(it, _)| *it == direction).expect("an exit's direction is in play");
        format!("Direction::{id}")
    }

    pub fn room(&self, room: RoomId) -> String {
        format!("Room::{}", self.rooms[room])
    }

    pub fn item(&self, item: ItemId) -> String {
        format!("Item::{}", self.items[item])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_gets_an_identifier_of_its_own() {
        let mut scope = IdentifierScope::default();
        let names = ["Mayor's Seal", "Café", "cafe", "Cafe 2", "class", "101", "账本", "钥匙", "errno", "E O F"];
        assert_eq!(
            names.map(|name| scope.variable(name, "item")),
            ["mayorsSeal", "cafe", "cafe2", "cafe22", "classItem", "item101", "item", "item2", "errnoItem", "eOF"]
        );
    }
}
