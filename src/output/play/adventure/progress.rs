//! One run through a game with rooms: the engine's state, the commands that led to it, and what has been seen.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::game::engine::{Command, Event, Game, Layout, Refusal, State, Stream};
use crate::game::model::{Description, Exit, IdVec, ItemId, Place, RoomId, ScriptId, World};
use crate::output::play::words::list;

pub(super) struct Progress<'w> {
    pub seed: u64,
    pub game: Game<'w>,
    pub state: State,
    pub stream: Stream,
    /// With the seed, this is the whole game: `undo` and `load` replay it.
    pub history: Vec<Command>,
    pub seen: IdVec<RoomId, bool>,
    /// Where each item is, and the reverse, so that a turn need not look at every item of a large design.
    places: IdVec<ItemId, Place>,
    contents: FxHashMap<i32, BTreeSet<ItemId>>,
    /// The items that an effect can move.
    scripted: BTreeSet<ItemId>,
    has_copies: bool,
}

impl<'w> Progress<'w> {
    pub fn new(world: &'w World, seed: u64) -> Self {
        let (game, stream) = Game::deal(world, seed);
        let mut contents: FxHashMap<i32, BTreeSet<ItemId>> = FxHashMap::default();
        for (id, item) in world.items.entries() {
            contents.entry(Layout::encode(item.start)).or_default().insert(id);
        }
        let is_scripted = world.scripted_items();
        let scripted = world.items.ids().filter(|&item| is_scripted[item]);
        Self {
            seed,
            state: game.start(),
            game,
            stream,
            history: Vec::new(),
            seen: world.rooms.ids().map(|room| room == world.start).collect(),
            places: world.items.map(|item| item.start),
            contents,
            scripted: scripted.collect(),
            has_copies: world.has_copies(),
        }
    }

    /// The same game as it stood after this many commands, dice included.
    pub fn rewound(&self, commands: usize) -> Self {
        let mut earlier = Self::new(self.game.world, self.seed);
        for &command in &self.history[..commands] {
            let replayed = earlier.play(command);
            debug_assert!(replayed.is_ok());
        }
        earlier
    }

    pub fn play(&mut self, command: Command) -> Result<Vec<Event<'w>>, Refusal> {
        let mut events = Vec::new();
        self.game.play(&mut self.state, command, &mut self.stream, &mut events)?;
        self.history.push(command);
        bring_up_to_date(&mut events);
        for event in &events {
            if let Event::Entered(room) = *event {
                self.seen[room] = true;
            }
        }
        let handled = if let Command::Get(item) | Command::Drop(item) = command { Some(item) } else { None };
        for item in
            self.scripted.iter().copied().chain(handled.into_iter().flat_map(|it| self.game.world.copies_of(it)))
        {
            let now = self.game.place_of(&self.state, item);
            let before = std::mem::replace(&mut self.places[item], now);
            if before != now {
                self.contents.entry(Layout::encode(before)).or_default().remove(&item);
                self.contents.entry(Layout::encode(now)).or_default().insert(item);
            }
        }
        Ok(events)
    }

    pub fn room(&self) -> RoomId {
        self.state.room()
    }

    pub fn items_at(&self, place: Place) -> impl ExactSizeIterator<Item = ItemId> + Clone {
        static NONE: BTreeSet<ItemId> = BTreeSet::new();
        self.contents.get(&Layout::encode(place)).unwrap_or(&NONE).iter().copied()
    }

    pub fn floor(&self) -> impl ExactSizeIterator<Item = ItemId> + Clone {
        self.items_at(Place::Room(self.room()))
    }

    pub fn bag(&self) -> impl ExactSizeIterator<Item = ItemId> + Clone {
        self.items_at(Place::Bag)
    }

    pub fn holds(&self, item: ItemId) -> bool {
        self.places[item] == Place::Bag
    }

    /// The command to pick up an item, which is the same for each of its copies.
    pub fn getting(&self, item: ItemId) -> Command {
        Command::Get(self.game.world.first_copy(item))
    }

    pub fn dropping(&self, item: ItemId) -> Command {
        Command::Drop(self.game.world.first_copy(item))
    }

    /// How many copies of an item are in the bag.
    pub fn held(&self, item: ItemId) -> usize {
        self.game.world.copies_of(item).filter(|&copy| self.holds(copy)).count()
    }

    /// The names of the items in a place, with copies counted. A list too long to read each turn is cut short.
    pub fn listed(&self, place: Place) -> String {
        let world = self.game.world;
        if self.has_copies {
            list(world.item_names(self.items_at(place)).iter().map(String::as_str))
        } else {
            list(self.items_at(place).map(|item| world.items[item].name.as_str()))
        }
    }

    pub fn offered(&self) -> Vec<ScriptId> {
        let has_actions = self.game.world.actions_in(self.room()).next().is_some();
        if has_actions { self.game.offered(&self.state) } else { Vec::new() }
    }

    /// The exits of this room, always in the same order of directions.
    pub fn exits(&self) -> impl Iterator<Item = &'w Exit> {
        let (world, room) = (self.game.world, &self.game.world.rooms[self.room()]);
        world.directions().filter_map(|direction| room.exit(direction))
    }

    /// Whether an exit of this room would turn the player back.
    pub fn is_blocked(&self, exit: &Exit) -> bool {
        !exit.when.is_empty() && !self.game.all_hold(self.state.slots.clone().as_mut_slice(), self.room(), &exit.when)
    }

    /// The entries of the menu. A blocked exit is among them, since trying it tells why it is blocked.
    pub fn choices(&self) -> Vec<Command> {
        let world = self.game.world;
        let mut choices: Vec<_> = self.floor().map(|item| self.getting(item)).collect();
        choices.extend(self.offered().into_iter().map(Command::Act));
        choices.extend(self.exits().map(|exit| Command::Go(exit.direction)));
        if world.limits.can_drop() {
            choices.extend(self.bag().map(|item| self.dropping(item)));
        }
        choices.dedup();
        choices
    }

    /// What a description says just now.
    pub fn described(&self, description: &'w Description) -> Option<String> {
        let changing = || self.game.passage(self.state.slots.clone().as_mut_slice(), description);
        description.fixed().or_else(|| description.can_change().then(changing)?).map(|text| self.fill(text))
    }

    /// What the descriptions of this room say just now.
    pub fn view(&self) -> Vec<String> {
        self.game.world.descriptions_of(self.room()).filter_map(|description| self.described(description)).collect()
    }

    /// A text of the design, with this game's values for its `$name`s.
    pub fn fill(&self, text: &str) -> String {
        self.game.world.fill(text, &self.game.draw).into_owned()
    }
}

/// A room that time changes in the very turn that it is entered is described as it has become, to agree with its exits.
fn bring_up_to_date(events: &mut Vec<Event<'_>>) {
    for event in std::mem::take(events) {
        let Event::Changed(before, after) = event else {
            events.push(event);
            continue;
        };
        if let Some(Event::Described(view)) = events.iter_mut().rfind(|it| matches!(it, Event::Described(_))) {
            (0..view.len()).filter(|&part| before[part] != after[part]).for_each(|part| view[part] = after[part]);
        }
    }
}
