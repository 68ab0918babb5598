//! One command in a game with rooms. Every search calls these rules, and `docs/architecture.md` lists their copies.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{Chance, Command, Event, Events, Game, Layout, Loss, Refusal, Slots, Status, View};
use crate::game::model::{
    Amount, Change, Clause, Condition, CounterId, Description, Effect, Id, ItemId, Outcome, Place, RoomId, ScriptId,
    Test, WinRule,
};

/// The first ending counts, and stops the remaining effects.
type UntilEnding = ControlFlow<Status>;

impl<'w> Game<'w> {
    /// Carries out a command, with no regard to the turn limit. A refusal leaves the slots as they were.
    pub fn step<S: Slots + ?Sized>(
        &self,
        slots: &mut S,
        command: Command,
        chance: &mut impl Chance,
        events: &mut impl Events<'w>,
    ) -> Result<Status, Refusal> {
        let room = RoomId::new(slots.read(Layout::ROOM) as usize);
        let mut turn = Turn { game: self, slots, chance, events, room, was_sent: false, is_passing_time: false };
        let ending = turn.carry_out(command)?.break_value();
        Ok(ending.or_else(|| turn.pass_time(command).break_value()).unwrap_or(Status::Playing))
    }

    /// Whether every clause holds for a player in `room`.
    pub fn all_hold<S: Slots + ?Sized>(&self, slots: &mut S, room: RoomId, when: &[Clause]) -> bool {
        when.iter().all(|clause| clause.options().iter().any(|it| self.holds(slots, room, it.meaning(&self.draw))))
    }

    fn holds<S: Slots + ?Sized>(&self, slots: &mut S, room: RoomId, Condition { negated, test }: Condition) -> bool {
        let mut value = |counter| slots.read(self.layout.counter(counter));
        let holds = match test {
            Test::Has(item) => self.holds_enough(slots, item),
            Test::In(named) => named == room,
            Test::Flag(flag) => slots.holds(Layout::flag(flag), 1),
            Test::Counter(counter, comparison, n) => comparison.holds(value(counter), n),
            Test::Counters(one, comparison, other) => comparison.holds(value(one), value(other)),
            Test::Drawn(random, drawn) => self.draw[random] == drawn,
        };
        holds != negated
    }

    /// The text that a description shows now, with its `$name`s still to be filled.
    pub fn passage<S: Slots + ?Sized>(&self, slots: &mut S, description: &'w Description) -> Option<&'w str> {
        let room = RoomId::new(slots.read(Layout::ROOM) as usize);
        description.0.iter().find(|it| self.all_hold(slots, room, &it.when)).map(|passage| passage.text.as_str())
    }

    fn view<S: Slots + ?Sized>(&self, slots: &mut S, room: RoomId) -> View<'w> {
        let mut texts = self.world.descriptions_of(room).map(|description| self.passage(slots, description));
        [texts.next().flatten(), texts.next().flatten()]
    }

    /// Whether the bag holds as many copies as this one stands for. It looks at no more slots than it must.
    fn holds_enough<S: Slots + ?Sized>(&self, slots: &mut S, item: ItemId) -> bool {
        let mut lacking = self.world.items[item].copy + 1;
        let mut copies = self.world.copies_of(item);
        while (1..=copies.len()).contains(&lacking)
            && let Some(copy) = copies.next()
        {
            lacking -= usize::from(slots.holds(self.layout.item(copy), Layout::BAG));
        }
        lacking == 0
    }

    /// Whether this is the first available action of its name.
    pub(super) fn is_offered<S: Slots + ?Sized>(&self, slots: &mut S, room: RoomId, action: ScriptId) -> bool {
        for rival in self.world.actions_in(room).filter(|&rival| self.namesake[rival] == self.namesake[action]) {
            let available = self.is_available(slots, room, rival);
            if available || rival == action {
                return available && rival == action;
            }
        }
        false
    }

    fn is_available<S: Slots + ?Sized>(&self, slots: &mut S, room: RoomId, id: ScriptId) -> bool {
        let script = &self.world.scripts[id];
        !(script.once && slots.holds(self.layout.once(id, room), 1)) && self.all_hold(slots, room, &script.when)
    }
}

struct Turn<'a, 'w, S: ?Sized, C, E> {
    game: &'a Game<'w>,
    slots: &'a mut S,
    chance: &'a mut C,
    events: &'a mut E,
    room: RoomId,
    /// A `go` effect has run, which ends a list of `on_enter` or `each_turn` rules.
    was_sent: bool,
    /// The `each_turn` rules have begun.
    is_passing_time: bool,
}

impl<'w, S: Slots + ?Sized, C: Chance, E: Events<'w>> Turn<'_, 'w, S, C, E> {
    fn carry_out(&mut self, command: Command) -> Result<UntilEnding, Refusal> {
        let world = self.game.world;
        match command {
            Command::Go(direction) => {
                let exit = world.rooms[self.room].exit(direction).ok_or(Refusal::NoExit)?;
                require(self.game.all_hold(self.slots, self.room, &exit.when), Refusal::Blocked)?;
                return Ok(self.walk(exit.to));
            }
            Command::Act(action) => {
                require(self.game.is_offered(self.slots, self.room, action), Refusal::NotOffered)?;
                return Ok(self.run(action));
            }
            Command::Get(item) => {
                let here = Layout::encode(Place::Room(self.room));
                require(self.slots.holds(self.game.layout.item(item), here), Refusal::NotHere)?;
                require(self.stow(item), Refusal::BagFull)?;
                self.events.record(Event::Took(item));
            }
            Command::Drop(item) => {
                require(world.limits.can_drop(), Refusal::CannotDrop)?;
                require(self.has(item), Refusal::NotCarried)?;
                self.put(item, Place::Room(self.room));
                self.events.record(Event::Dropped(item));
            }
        }
        Ok(Continue(()))
    }

    fn walk(&mut self, to: RoomId) -> UntilEnding {
        let world = self.game.world;
        self.enter(to);
        let ticking = world.counters.entries().filter(|(_, counter)| counter.per_move != 0).try_for_each(|(id, it)| {
            let value = self.slots.read(self.game.layout.counter(id)) + it.per_move;
            self.set_counter(id, value)
        });
        self.describe();
        ticking?;
        self.meet_villain()?;
        self.run_rules(world.on_enter(to))
    }

    /// What follows a command that has not ended the game.
    fn pass_time(&mut self, command: Command) -> UntilEnding {
        let game = self.game;
        self.win_by_collecting()?;
        if !game.each_turn.is_empty() {
            self.is_passing_time = true;
            for _ in 0..game.turns_of(command) {
                let before = E::IS_HEARD.then(|| game.view(self.slots, self.room));
                self.run_rules(game.each_turn.iter().copied())?;
                if let Some(before) = before.filter(|_| !self.was_sent) {
                    let after = game.view(self.slots, self.room);
                    if after != before {
                        self.events.record(Event::Changed(before, after));
                    }
                }
                self.win_by_collecting()?;
            }
        }
        Continue(())
    }

    fn run_rules(&mut self, rules: impl Iterator<Item = ScriptId>) -> UntilEnding {
        self.was_sent = false;
        for script in rules {
            if !self.was_sent && self.game.is_available(self.slots, self.room, script) {
                self.run(script)?;
            }
        }
        Continue(())
    }

    fn describe(&mut self) {
        if E::IS_HEARD {
            self.events.record(Event::Described(self.game.view(self.slots, self.room)));
        }
    }

    fn enter(&mut self, room: RoomId) {
        self.room = room;
        self.slots.write(Layout::ROOM, room.index() as i32);
        self.events.record(Event::Entered(room));
    }

    fn meet_villain(&mut self) -> UntilEnding {
        if self.game.world.villain_room() != Some(self.room) {
            return Continue(());
        }
        self.events.record(Event::MetVillain);
        Break(if self.has_all_needs() { Status::Won } else { Status::Lost(Loss::Villain) })
    }

    fn run(&mut self, id: ScriptId) -> UntilEnding {
        let script = &self.game.world.scripts[id];
        if script.once {
            self.slots.write(self.game.layout.once(id, self.room), 1);
        }
        self.bring_about(&script.outcome)?;
        if !script.roll.is_empty() {
            let branch = self.chance.branch(&script.roll);
            self.bring_about(&script.roll[branch].outcome)?;
        }
        for follow_up in &script.then {
            if self.game.all_hold(self.slots, self.room, &follow_up.when) {
                self.bring_about(&follow_up.outcome)?;
            }
        }
        Continue(())
    }

    /// The `say` comes first, so that an ending does not swallow the words that explain it.
    fn bring_about(&mut self, outcome: &'w Outcome) -> UntilEnding {
        if let Some(text) = &outcome.say {
            self.events.record(Event::Said(text));
        }
        outcome.effects.iter().try_for_each(|effect| self.apply(effect.meaning(&self.game.draw)))
    }

    /// The copy that an effect moves: from the first of `sources` that has one, or else from the earliest other room.
    /// Where there is none, every copy is already where the effect would put it.
    fn copy_to_move(&mut self, item: ItemId, sources: [Place; 2]) -> ItemId {
        let (layout, copies) = (&self.game.layout, self.game.world.copies_of(item));
        if copies.len() == 1 {
            return item;
        }
        for source in sources {
            let is_there = |copy: &ItemId| self.slots.holds(layout.item(*copy), Layout::encode(source));
            // Last in, first out: gaining a copy and losing one then leads back to the very same state.
            let found =
                if source == Place::Bag { copies.clone().rfind(is_there) } else { copies.clone().find(is_there) };
            if let Some(copy) = found {
                return copy;
            }
        }
        let elsewhere =
            self.slots.earliest_elsewhere(self.game.copy_slots(item), Layout::encode(Place::Room(self.room)));
        elsewhere.and_then(|slot| layout.item_in(slot)).unwrap_or(item)
    }

    fn apply(&mut self, effect: Effect) -> UntilEnding {
        let here = Place::Room(self.room);
        let effect = match effect {
            Effect::Give(item) => Effect::Give(self.copy_to_move(item, [Place::Nowhere, here])),
            Effect::Remove(item) => Effect::Remove(self.copy_to_move(item, [Place::Bag, here])),
            Effect::Place(item) => Effect::Place(self.copy_to_move(item, [Place::Nowhere, Place::Bag])),
            other => other,
        };
        match effect {
            Effect::Give(item) if self.has(item) => {}
            Effect::Give(item) if self.stow(item) => self.events.record(Event::Received(item)),
            Effect::Give(item) => {
                self.put(item, Place::Room(self.room));
                self.events.record(Event::Overflowed(item));
            }
            Effect::Remove(item) => {
                if self.put(item, Place::Nowhere) {
                    self.events.record(Event::Surrendered(item));
                }
            }
            Effect::Place(item) => {
                let was_held = self.put(item, Place::Room(self.room));
                self.events.record(if was_held { Event::Surrendered(item) } else { Event::Appeared(item) });
            }
            Effect::Set(flag) => self.slots.write(Layout::flag(flag), 1),
            Effect::Clear(flag) => self.slots.write(Layout::flag(flag), 0),
            Effect::Counter(counter, change, amount) => return self.change_counter(counter, change, amount),
            Effect::Go(room) => {
                self.was_sent = true;
                self.enter(room);
                self.describe();
                return self.meet_villain();
            }
            Effect::Win => return Break(Status::Won),
            Effect::Lose => return Break(Status::Lost(Loss::Scripted)),
        }
        Continue(())
    }

    fn change_counter(&mut self, counter: CounterId, change: Change, amount: Amount) -> UntilEnding {
        let slot = self.game.layout.counter(counter);
        let amount = match amount {
            Amount::Fixed(amount) => amount,
            Amount::Dice { count, sides } => self.chance.dice(count, sides) as i32,
            Amount::Counter(other) => self.slots.read(self.game.layout.counter(other)),
        };
        let from = self.slots.read(slot);
        let ending = self.set_counter(counter, change.apply(from, amount));
        let to = self.slots.read(slot);
        if to != from && !self.is_passing_time {
            self.events.record(Event::CounterChanged { counter, from, to });
        }
        ending
    }

    fn set_counter(&mut self, id: CounterId, wanted: i32) -> UntilEnding {
        let counter = &self.game.world.counters[id];
        let value = wanted.clamp(counter.min, counter.max);
        self.slots.write(self.game.layout.counter(id), value);
        if counter.lose_at == Some(value) { Break(Status::Lost(Loss::Counter(id))) } else { Continue(()) }
    }

    fn has(&mut self, item: ItemId) -> bool {
        self.slots.holds(self.game.layout.item(item), Layout::BAG)
    }

    fn has_all_needs(&mut self) -> bool {
        self.game.needed_counts.iter().all(|&item| self.game.holds_enough(self.slots, item))
    }

    fn win_by_collecting(&mut self) -> UntilEnding {
        let collects = self.game.world.villain.as_ref().is_some_and(|villain| villain.win == WinRule::Collect);
        if collects && self.has_all_needs() { Break(Status::Won) } else { Continue(()) }
    }

    /// Moves an item from outside the bag into it, if it fits.
    fn stow(&mut self, item: ItemId) -> bool {
        if let Some(carry) = self.game.world.limits.carry {
            let load = self.slots.read(Layout::LOAD) + self.game.world.items[item].weight;
            if load > carry {
                return false;
            }
            self.slots.write(Layout::LOAD, load);
        }
        self.slots.write(self.game.layout.item(item), Layout::BAG);
        true
    }

    /// Moves an item to a place other than the bag, and says whether it came out of the bag.
    fn put(&mut self, item: ItemId, place: Place) -> bool {
        let was_held = self.has(item);
        if was_held && self.game.world.limits.carry.is_some() {
            let load = self.slots.read(Layout::LOAD) - self.game.world.items[item].weight;
            self.slots.write(Layout::LOAD, load);
        }
        self.slots.write(self.game.layout.item(item), Layout::encode(place));
        was_held
    }
}

fn require(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(otherwise) }
}
