//! A game with rooms: a pitch or a quest.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::{
    Clause, Condition, CounterId, Description, Direction, Effect, FlagId, IdVec, ItemId, Phrase, RandomId, RoomId,
    Script, ScriptId, Span, Test, TypeId, mentioned,
};
use crate::text::name_key;

/// The index of the value drawn for each `random`.
pub(crate) type Draw = IdVec<RandomId, usize>;

#[derive(Clone, Debug, Default)]
pub(crate) struct World {
    pub start: RoomId,
    pub villain: Option<Villain>,
    pub limits: Limits,
    pub rooms: IdVec<RoomId, Room>,
    /// Each with its [`Direction::key`]. [`World::add_directions`] adds to them.
    pub named_directions: Vec<(String, Direction)>,
    pub items: IdVec<ItemId, Item>,
    pub flags: IdVec<FlagId, Flag>,
    pub counters: IdVec<CounterId, Counter>,
    pub randoms: IdVec<RandomId, Random>,
    pub types: IdVec<TypeId, RoomType>,
    /// Every action and rule, whoever offers it.
    pub scripts: IdVec<ScriptId, Script>,
    /// The actions offered in every room.
    pub actions: Vec<ScriptId>,
    /// The rules that run after every turn.
    pub each_turn: Vec<ScriptId>,
    /// The `rooms` key.
    pub rooms_span: Span,
}

#[derive(Clone, Debug, Default)]
#[expect(clippy::struct_field_names, reason = "`type` is a keyword")]
pub(crate) struct Room {
    pub name: String,
    pub span: Span,
    pub description: Description,
    /// The part of the map that it is drawn in. It has no bearing on play.
    pub region: Option<String>,
    pub room_type: Option<TypeId>,
    /// At most one for each direction. Stated exits come first, in the order written.
    pub exits: Vec<Exit>,
    /// The items that start here.
    pub items: Vec<ItemId>,
    pub actions: Vec<ScriptId>,
    pub on_enter: Vec<ScriptId>,
}

impl Room {
    pub fn exit(&self, direction: Direction) -> Option<&Exit> {
        self.exits.iter().find(|exit| exit.direction == direction)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Exit {
    pub direction: Direction,
    pub to: RoomId,
    pub origin: ExitOrigin,
    pub when: Arc<[Clause]>,
    pub blocked: Option<Arc<str>>,
    /// From the direction to the room's name. A supplied exit has the span of the exit that supplies it.
    pub span: Span,
}

impl Exit {
    /// A stated exit with no lock.
    pub fn open(direction: Direction, to: RoomId, span: Span) -> Self {
        Self { direction, to, origin: ExitOrigin::Stated, when: Arc::default(), blocked: None, span }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExitOrigin {
    Stated,
    /// Stated with `one_way: true`.
    OneWay,
    /// The way back along an exit that the other room states.
    Supplied,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Place {
    #[default]
    Nowhere,
    Bag,
    Room(RoomId),
}

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub name: String,
    /// Where the item is put, or where it is declared if it starts nowhere.
    pub span: Span,
    pub description: Description,
    pub weight: i32,
    pub start: Place,
    /// Which copy this is, from 0.
    pub copy: usize,
    pub copies: usize,
}

impl Item {
    pub fn new(name: String, start: Place, span: Span) -> Self {
        Self { name, span, description: Description::default(), weight: 1, start, copy: 0, copies: 1 }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Villain {
    /// "the villain" where the design gives no name.
    pub name: String,
    pub room: RoomId,
    pub win: WinRule,
    /// `None` means every copy of every item. To ask for n copies, list the first n.
    pub needs: Option<Vec<ItemId>>,
    /// The name of the room.
    pub span: Span,
}

impl Villain {
    pub const UNNAMED: &str = "the villain";
    /// The help where the villain is written as an item too.
    pub const IS_NO_ITEM: &str = "Delete this line, or only the item if the line holds more. The villain is no item, and is in that room already.";
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum WinRule {
    #[default]
    Confront,
    Collect,
}

#[derive(Clone, Debug)]
pub(crate) struct Limits {
    pub turns: Option<u32>,
    pub carry: Option<i32>,
    /// The `drop` key. [`Limits::can_drop`] says whether the command exists.
    pub drop: bool,
    pub turns_span: Span,
    pub carry_span: Span,
}

impl Default for Limits {
    fn default() -> Self {
        Self { turns: None, carry: None, drop: true, turns_span: Span::default(), carry_span: Span::default() }
    }
}

impl Limits {
    pub fn can_drop(&self) -> bool {
        self.carry.is_some() && self.drop
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Flag {
    pub name: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Counter {
    pub name: String,
    pub span: Span,
    pub start: i32,
    pub min: i32,
    pub max: i32,
    pub per_move: i32,
    pub lose_at: Option<i32>,
    /// The player is not shown its value.
    pub is_hidden: bool,
}

impl Counter {
    pub fn is_clock(&self) -> bool {
        self.per_move != 0 && self.lose_at.is_some()
    }

    /// The same clock, starting `length` away from its loss. One that counts down starts higher, and one that counts
    /// up ends later.
    pub fn lengthened(&self, length: i32) -> Self {
        if self.lose_at == Some(self.min) {
            let start = self.min + length;
            Self { start, max: self.max.max(start), ..self.clone() }
        } else {
            let max = self.start + length;
            Self { max, lose_at: Some(max), ..self.clone() }
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Random {
    pub name: String,
    pub values: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct RoomType {
    pub name: String,
    pub description: Description,
    pub actions: Vec<ScriptId>,
    pub on_enter: Vec<ScriptId>,
}

impl World {
    /// The items that the villain's ending asks for. Empty without a villain.
    pub fn needed_items(&self) -> Vec<ItemId> {
        self.villain
            .as_ref()
            .map_or_else(Vec::new, |villain| villain.needs.clone().unwrap_or_else(|| self.items.ids().collect()))
    }

    pub fn total_weight(&self) -> i32 {
        self.items.iter().fold(0, |sum, item| sum.saturating_add(item.weight))
    }

    pub fn bag_holds_everything(&self) -> bool {
        self.limits.carry.is_none_or(|carry| carry >= self.total_weight())
    }

    pub fn villain_room(&self) -> Option<RoomId> {
        self.villain.as_ref().map(|villain| villain.room)
    }

    /// The actions of a room in order of precedence: its own, its type's, then the top level's.
    pub fn actions_in(&self, room: RoomId) -> impl Iterator<Item = ScriptId> + '_ {
        let room = &self.rooms[room];
        let of_type = room.room_type.map_or(&[][..], |id| &self.types[id].actions);
        room.actions.iter().chain(of_type).chain(&self.actions).copied()
    }

    /// The `on_enter` rules of a room in the order they run: its type's, then its own.
    pub fn on_enter(&self, room: RoomId) -> impl Iterator<Item = ScriptId> + '_ {
        let room = &self.rooms[room];
        room.room_type.map_or(&[][..], |id| &self.types[id].on_enter).iter().chain(&room.on_enter).copied()
    }

    /// A room's own description, and then its type's.
    pub fn descriptions_of(&self, room: RoomId) -> impl Iterator<Item = &Description> {
        let room = &self.rooms[room];
        std::iter::once(&room.description).chain(room.room_type.map(|id| &self.types[id].description))
    }

    /// Every exit, with the room that it leaves.
    pub fn exits(&self) -> impl Iterator<Item = (RoomId, &Exit)> {
        self.rooms.entries().flat_map(|(id, room)| room.exits.iter().map(move |exit| (id, exit)))
    }

    /// Every condition that bears on play: those on exits and in scripts.
    pub fn condition_phrases(&self) -> impl Iterator<Item = &Phrase<Condition>> {
        let locks = self.exits().flat_map(|(_, exit)| mentioned(&exit.when));
        locks.chain(self.scripts.iter().flat_map(Script::conditions))
    }

    /// Every meaning of those conditions.
    pub fn conditions(&self) -> impl Iterator<Item = Condition> + '_ {
        self.condition_phrases().flat_map(|phrase| phrase.meanings.iter().copied())
    }

    /// Every meaning of every effect.
    pub fn effects(&self) -> impl Iterator<Item = Effect> + '_ {
        self.scripts.iter().flat_map(Script::effects).flat_map(|phrase| phrase.meanings.iter().copied())
    }

    /// For each item, whether some effect removes it.
    pub fn removed_items(&self) -> IdVec<ItemId, bool> {
        let mut is_removed = self.items.map(|_| false);
        for effect in self.effects() {
            if let Effect::Remove(item) = effect {
                is_removed[item] = true;
            }
        }
        self.items.ids().map(|item| is_removed[self.first_copy(item)]).collect()
    }

    /// For each item, whether some effect gives, removes or places it.
    pub fn scripted_items(&self) -> IdVec<ItemId, bool> {
        let mut is_moved = self.items.map(|_| false);
        for effect in self.effects() {
            if let Effect::Give(item) | Effect::Remove(item) | Effect::Place(item) = effect {
                is_moved[item] = true;
            }
        }
        self.items.ids().map(|item| is_moved[self.first_copy(item)]).collect()
    }

    /// Whether play is nothing but walking and picking up, to meet a villain. A turn limit is allowed.
    pub fn is_plain(&self) -> bool {
        self.is_plain_apart_from_clocks() && !self.counters.iter().any(Counter::is_clock)
    }

    pub fn is_plain_apart_from_clocks(&self) -> bool {
        self.villain.is_some()
            && self.scripts.is_empty()
            && self.limits.carry.is_none()
            && self.exits().all(|(_, exit)| exit.when.is_empty())
    }

    pub fn has_dice(&self) -> bool {
        self.scripts.iter().any(Script::has_dice)
    }

    /// Whether the dice can change more than what is said.
    pub fn has_luck(&self) -> bool {
        let mut branches = self.scripts.iter().flat_map(|script| &script.roll);
        branches.any(|branch| !branch.outcome.effects.is_empty()) || self.effects().any(Effect::throws_dice)
    }

    /// Whether two seeds can give two games.
    pub fn has_chance(&self) -> bool {
        !self.randoms.is_empty() || self.has_dice()
    }

    /// Whether an item is only the villain, written again as the item of the villain's room.
    pub fn is_villain(&self, item: ItemId) -> bool {
        let own_words = |name: &str| {
            let key = crate::text::name_key(name);
            let words = key.split(|c: char| !c.is_alphanumeric());
            words.filter(|word| !["", "a", "an", "the", "villain", "boss"].contains(word)).collect::<Vec<_>>().join(" ")
        };
        let item = &self.items[item];
        self.villain.as_ref().filter(|villain| item.start == Place::Room(villain.room)).is_some_and(|villain| {
            let words = own_words(&item.name);
            words.is_empty() || words == own_words(&villain.name)
        })
    }

    /// One draw for each way that play can differ. A random that only the prose uses keeps its first value.
    pub fn draws_that_matter(&self) -> impl Iterator<Item = Draw> + '_ {
        let matters = self.randoms_in_rules();
        self.draws().filter(move |draw| draw.entries().all(|(random, &value)| value == 0 || matters[random]))
    }

    fn randoms_in_rules(&self) -> IdVec<RandomId, bool> {
        let in_conditions = self.condition_phrases().flat_map(|phrase| &phrase.randoms);
        let in_effects = self.scripts.iter().flat_map(Script::effects).flat_map(|phrase| &phrase.randoms);
        let tested = self.conditions().filter_map(|condition| match condition.test {
            Test::Drawn(random, _) => Some(random),
            _ => None,
        });
        // Two actions whose names are drawn alike hide one another.
        let in_names = self.scripts.iter().flat_map(|it| dollar_names(&it.name, &self.randoms)).map(|(_, id)| id);
        let mut matters = self.randoms.map(|_| false);
        let in_phrases = in_conditions.chain(in_effects).map(|&(random, _)| random);
        in_phrases.chain(tested).chain(in_names).for_each(|id| matters[id] = true);
        matters
    }

    /// Every combination of `random` values. A design with no `random` has one, which is empty.
    pub fn draws(&self) -> impl Iterator<Item = Draw> + '_ {
        let combinations: usize = self.randoms.iter().map(|random| random.values.len()).product();
        (0..combinations).map(move |number| {
            let mut stride = combinations;
            self.randoms.map(|random| {
                stride /= random.values.len();
                number / stride % random.values.len()
            })
        })
    }

    /// A text with each `$name` of a random replaced by its drawn value.
    pub fn fill<'t>(&self, text: &'t str, draw: &Draw) -> Cow<'t, str> {
        let mut filled = String::new();
        let mut copied = 0;
        for (range, random) in dollar_names(text, &self.randoms) {
            filled.push_str(&text[copied..range.start]);
            filled.push_str(&self.randoms[random].values[draw[random]]);
            copied = range.end;
        }
        if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(filled + &text[copied..]) }
    }
}

/// Each `$name` in a text that names a random. Any other `$` is just text.
pub(crate) fn dollar_names<'a>(
    text: &'a str,
    randoms: &'a IdVec<RandomId, Random>,
) -> impl Iterator<Item = (Range<usize>, RandomId)> + 'a {
    let in_word = |c: char| c.is_alphanumeric() || c == '_' || unicode_normalization::char::is_combining_mark(c);
    text.match_indices('$').filter_map(move |(dollar, _)| {
        let rest = &text[dollar + 1..];
        // A name may hold hyphens, but "$metal-bound" names `metal` when there is no `metal-bound`.
        let hyphenated = rest.find(|c| !in_word(c) && c != '-').unwrap_or(rest.len());
        let ends = rest[..hyphenated].match_indices('-').map(|(hyphen, _)| hyphen).take(8).chain([hyphenated]);
        ends.filter_map(|end| {
            let key = name_key(&rest[..end]);
            let (id, _) = randoms.entries().find(|(_, random)| name_key(&random.name) == key)?;
            Some((dollar..dollar + 1 + end, id))
        })
        .last()
    })
}
