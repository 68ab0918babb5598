//! The state of a game with rooms, as a row of numbered slots.

use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashMap;

use super::Status;
use crate::game::model::{CounterId, FlagId, Id, ItemId, Place, RoomId, ScriptId, World};

/// All that a step can see and change. A search may stand in for the values, to learn what a step depends on.
pub(crate) trait Slots {
    fn read(&mut self, slot: usize) -> i32;
    fn write(&mut self, slot: usize, value: i32);

    /// Asks less than [`Slots::read`] does, which lets a search treat all other values alike.
    fn holds(&mut self, slot: usize, value: i32) -> bool {
        self.read(slot) == value
    }

    /// Of an item's copies, one in the earliest room other than `here`. A search that counts copies can tell that
    /// without asking where each one is.
    fn earliest_elsewhere(&mut self, copies: Range<usize>, here: i32) -> Option<usize> {
        let elsewhere = copies.filter_map(|slot| {
            let is_near = [Layout::NOWHERE, Layout::BAG, here].into_iter().any(|place| self.holds(slot, place));
            (!is_near).then(|| (self.read(slot), slot))
        });
        elsewhere.min().map(|(_, slot)| slot)
    }
}

impl Slots for [i32] {
    fn read(&mut self, slot: usize) -> i32 {
        self[slot]
    }

    fn write(&mut self, slot: usize, value: i32) {
        self[slot] = value;
    }
}

/// Which slot holds what: the room, the bag's load, then flags, counters, items and used-up `once` rules.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    counters: usize,
    items: usize,
    /// A top-level action or rule has no room, since it is used up everywhere at once.
    once: FxHashMap<(ScriptId, Option<RoomId>), usize>,
    /// The values that each slot can take.
    pub ranges: Vec<RangeInclusive<i32>>,
}

impl Layout {
    pub const ROOM: usize = 0;
    /// Stays 0 without a carry limit.
    pub const LOAD: usize = 1;
    const FLAGS: usize = 2;
    pub const NOWHERE: i32 = 0;
    pub const BAG: i32 = 1;

    pub fn new(world: &World) -> Self {
        let rooms = world.rooms.len() as i32;
        let mut ranges = vec![0..=rooms - 1, 0..=world.limits.carry.unwrap_or(0).min(world.total_weight())];
        ranges.extend(world.flags.iter().map(|_| 0..=1));
        let counters = ranges.len();
        ranges.extend(world.counters.iter().map(|counter| counter.min..=counter.max));
        let items = ranges.len();
        ranges.extend(world.items.iter().map(|_| 0..=rooms + 1));

        let everywhere = world.actions.iter().chain(&world.each_turn).map(|&script| (script, None));
        let local = world.rooms.entries().flat_map(|(id, room)| {
            let of_type = room.room_type.into_iter().flat_map(|id| &world.types[id].actions);
            let scripts = room.actions.iter().chain(of_type).copied().chain(world.on_enter(id));
            scripts.map(move |script| (script, Some(id)))
        });
        let mut once = FxHashMap::default();
        for key in everywhere.chain(local).filter(|&(script, _)| world.scripts[script].once) {
            once.insert(key, ranges.len());
            ranges.push(0..=1);
        }
        Self { counters, items, once, ranges }
    }

    pub fn flag(flag: FlagId) -> usize {
        Self::FLAGS + flag.index()
    }

    pub fn counter(&self, counter: CounterId) -> usize {
        self.counters + counter.index()
    }

    pub fn item(&self, item: ItemId) -> usize {
        self.items + item.index()
    }

    /// The item whose place a slot holds.
    pub fn item_in(&self, slot: usize) -> Option<ItemId> {
        (self.items..self.ranges.len() - self.once.len()).contains(&slot).then(|| ItemId::new(slot - self.items))
    }

    /// The slot that says a `once` script has been used, when it is offered in this room.
    pub fn once(&self, script: ScriptId, room: RoomId) -> usize {
        self.once.get(&(script, Some(room))).copied().unwrap_or_else(|| self.once[&(script, None)])
    }

    /// Each slot that says a `once` script has been used, in no order.
    pub fn once_slots(&self) -> impl Iterator<Item = (ScriptId, usize)> + '_ {
        self.once.iter().map(|(&(script, _), &slot)| (script, slot))
    }

    /// The value of an item's slot.
    pub fn encode(place: Place) -> i32 {
        match place {
            Place::Nowhere => Self::NOWHERE,
            Place::Bag => Self::BAG,
            Place::Room(room) => room.index() as i32 + 2,
        }
    }

    pub fn decode(value: i32) -> Place {
        match value {
            Self::NOWHERE => Place::Nowhere,
            Self::BAG => Place::Bag,
            _ => Place::Room(RoomId::new(value as usize - 2)),
        }
    }
}

/// A moment of play. [`super::Game`] reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub slots: Vec<i32>,
    /// Turns taken.
    pub turn: u32,
    pub status: Status,
}

impl State {
    pub fn room(&self) -> RoomId {
        RoomId::new(self.slots[Layout::ROOM] as usize)
    }

    pub fn flag(&self, flag: FlagId) -> bool {
        self.slots[Layout::flag(flag)] == 1
    }

    /// The weight in the bag, where there is a carry limit.
    pub fn load(&self) -> i32 {
        self.slots[Layout::LOAD]
    }
}
