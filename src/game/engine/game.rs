//! A world with its `random` values drawn: the thing that is played and searched.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Chance, Command, Events, Layout, Loss, Refusal, State, Status, Stream};
use crate::game::model::{CounterId, Draw, Id, IdVec, ItemId, Place, RoomId, ScriptId, World};
use crate::text::name_key;

#[derive(Clone, Debug)]
pub(crate) struct Game<'w> {
    pub world: &'w World,
    pub draw: Draw,
    pub layout: Layout,
    pub needs: Vec<ItemId>,
    /// The same as tests, one for each item however many copies are asked for.
    pub needed_counts: Vec<ItemId>,
    /// For each action, the first of all the actions that share its name.
    pub namesake: IdVec<ScriptId, ScriptId>,
    /// The design's `each_turn` rules. An analysis may leave some out.
    pub each_turn: Vec<ScriptId>,
}

impl<'w> Game<'w> {
    pub fn new(world: &'w World, mut draw: Draw) -> Self {
        // A value may be listed twice to make it likelier, and conditions know it by its first place.
        for (id, random) in world.randoms.entries() {
            let drawn = name_key(&random.values[draw[id]]);
            draw[id] = random.values.iter().position(|value| name_key(value) == drawn).unwrap_or(draw[id]);
        }
        let mut first_named = FxHashMap::default();
        let namesake = (world.scripts.entries())
            .map(|(id, script)| *first_named.entry(name_key(&world.fill(&script.name, &draw))).or_insert(id))
            .collect();
        let (needs, needed_counts) = (world.needed_items(), world.needed_counts());
        Self {
            world,
            draw,
            layout: Layout::new(world),
            needs,
            needed_counts,
            namesake,
            each_turn: world.each_turn.clone(),
        }
    }

    /// The game of a seed, and the stream that its dice come from. Randoms are drawn first, in the order written.
    pub fn deal(world: &'w World, seed: u64) -> (Self, Stream) {
        let mut stream = Stream::new(seed);
        let draw = world.randoms.map(|random| stream.below(random.values.len()));
        (Self::new(world, draw), stream)
    }

    pub fn start(&self) -> State {
        let mut slots = vec![0; self.layout.ranges.len()];
        slots[Layout::ROOM] = self.world.start.index() as i32;
        for (id, counter) in self.world.counters.entries() {
            slots[self.layout.counter(id)] = counter.start;
        }
        for (id, item) in self.world.items.entries() {
            slots[self.layout.item(id)] = Layout::encode(item.start);
            if item.start == Place::Bag && self.world.limits.carry.is_some() {
                slots[Layout::LOAD] += item.weight;
            }
        }
        State { slots, turn: 0, status: Status::Playing }
    }

    /// Plays one command: [`Game::step`], within the turn limit. `get` and `drop` may name any copy of an item.
    pub fn play(
        &self,
        state: &mut State,
        command: Command,
        chance: &mut impl Chance,
        events: &mut impl Events<'w>,
    ) -> Result<(), Refusal> {
        if state.status != Status::Playing {
            return Err(Refusal::GameOver);
        }
        let copy_at = |item, place| self.copies_at(&state.slots, item, place);
        let command = match command {
            Command::Get(item) => Command::Get(copy_at(item, Place::Room(state.room())).next().unwrap_or(item)),
            Command::Drop(item) => Command::Drop(copy_at(item, Place::Bag).next_back().unwrap_or(item)),
            other => other,
        };
        let turn = state.turn + self.turns_of(command);
        if let Command::Act(action) = command
            && self.world.limits.turns.is_some_and(|limit| turn > limit)
            && self.offered(state).contains(&action)
        {
            return Err(Refusal::NoTime);
        }
        state.status = self.step(state.slots.as_mut_slice(), command, chance, events)?;
        state.turn = turn;
        if state.status == Status::Playing && self.world.limits.turns.is_some_and(|limit| state.turn >= limit) {
            state.status = Status::Lost(Loss::OutOfTurns);
        }
        Ok(())
    }

    pub fn turns_of(&self, command: Command) -> u32 {
        if let Command::Act(action) = command { self.world.scripts[action].turns } else { 1 }
    }

    pub fn turns_in(&self, commands: &[Command]) -> u32 {
        commands.iter().map(|&command| self.turns_of(command)).sum()
    }

    /// The slots of all the copies of an item. No rule can tell which of them holds which place.
    pub fn copy_slots(&self, item: ItemId) -> Range<usize> {
        let first = self.layout.item(self.world.first_copy(item));
        first..first + self.world.items[item].copies
    }

    /// The copies of an item that are in a place.
    pub fn copies_at<'s>(
        &'s self,
        slots: &'s [i32],
        item: ItemId,
        place: Place,
    ) -> impl DoubleEndedIterator<Item = ItemId> + 's {
        self.world.copies_of(item).filter(move |&copy| slots[self.layout.item(copy)] == Layout::encode(place))
    }

    pub fn place_of(&self, state: &State, item: ItemId) -> Place {
        Layout::decode(state.slots[self.layout.item(item)])
    }

    /// The items in a room or in the bag, in the design's order.
    pub fn items_at<'a>(&'a self, state: &'a State, place: Place) -> impl Iterator<Item = ItemId> + 'a {
        self.world.items.ids().filter(move |&item| self.place_of(state, item) == place)
    }

    pub fn counter(&self, state: &State, counter: CounterId) -> i32 {
        state.slots[self.layout.counter(counter)]
    }

    /// Whether a `once` script of this room has run.
    pub fn is_used_up(&self, state: &State, script: ScriptId, room: RoomId) -> bool {
        self.world.scripts[script].once && state.slots[self.layout.once(script, room)] == 1
    }

    /// The actions that can be carried out now, one for each name.
    pub fn offered(&self, state: &State) -> Vec<ScriptId> {
        let mut slots = state.slots.clone();
        let actions = self.world.actions_in(state.room());
        actions.filter(|&action| self.is_offered(slots.as_mut_slice(), state.room(), action)).collect()
    }

    /// Every command that might be carried out from these slots. [`Game::step`] refuses those that cannot.
    /// Copies in one place are alike, so only the first is picked up and only the last is dropped.
    pub fn candidates(&self, slots: &[i32], commands: &mut Vec<Command>) {
        let room = RoomId::new(slots[Layout::ROOM] as usize);
        let here = Layout::encode(Place::Room(room));
        let is_at = |place| move |&item: &ItemId| slots[self.layout.item(item)] == place;
        let items_at = |place| self.world.items.ids().filter(is_at(place));
        let is_first_here = |&item: &ItemId| self.world.copies_of(item).find(is_at(here)) == Some(item);
        let is_last_held = |&item: &ItemId| self.world.copies_of(item).rfind(is_at(Layout::BAG)) == Some(item);
        commands.clear();
        commands.extend(items_at(here).filter(is_first_here).map(Command::Get));
        commands.extend(self.world.actions_in(room).map(Command::Act));
        commands.extend(self.world.rooms[room].exits.iter().map(|exit| Command::Go(exit.direction)));
        if self.world.limits.can_drop() {
            commands.extend(items_at(Layout::BAG).filter(is_last_held).map(Command::Drop));
        }
    }

    /// A command as a player types it.
    pub fn spell(&self, command: Command) -> String {
        match command {
            Command::Go(direction) => format!("go {direction}"),
            Command::Get(item) => format!("get {}", self.world.items[item].name),
            Command::Drop(item) => format!("drop {}", self.world.items[item].name),
            Command::Act(action) => self.world.fill(&self.world.scripts[action].name, &self.draw).into_owned(),
        }
    }
}
