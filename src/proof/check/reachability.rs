//! All that a player could hope for if nothing were ever lost, used up or too heavy.
//!
//! What is out of reach even so is out of reach in the real game, and has a reason that can be named.

use rustc_hash::FxHashSet;

use crate::game::engine::{Game, State};
use crate::game::model::{
    Clause, Condition, Counter, CounterId, Effect, Exit, FlagId, IdVec, ItemId, Outcome, Place, RoomId, Script,
    ScriptId, Test,
};
use crate::proof::solve::{Budget, Exhausted};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fact {
    Reach(RoomId),
    /// For the nth copy of an item, to hold n of it.
    Hold(ItemId),
    Flag(FlagId, bool),
    Change(CounterId),
    /// By a `win` effect.
    Win,
}

impl Fact {
    pub fn brought_by(effect: Effect) -> Option<Self> {
        match effect {
            Effect::Give(item) | Effect::Place(item) => Some(Self::Hold(item)),
            Effect::Set(flag) => Some(Self::Flag(flag, true)),
            Effect::Clear(flag) => Some(Self::Flag(flag, false)),
            Effect::Counter(counter, ..) => Some(Self::Change(counter)),
            Effect::Go(room) => Some(Self::Reach(room)),
            Effect::Win => Some(Self::Win),
            Effect::Remove(_) | Effect::Lose => None,
        }
    }
}

pub(super) struct RelaxedReachability<'a, 'w> {
    pub game: &'a Game<'w>,
    pub from: &'a State,
    facts: FxHashSet<Fact>,
    through_villain: bool,
    lying_in: IdVec<RoomId, Vec<ItemId>>,
    /// Which very copies can be had.
    pub can_take: IdVec<ItemId, bool>,
    /// Rooms reached and not yet looked at.
    new_rooms: Vec<RoomId>,
}

impl<'a, 'w> RelaxedReachability<'a, 'w> {
    pub fn new(
        game: &'a Game<'w>,
        from: &'a State,
        through_villain: bool,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Exhausted> {
        let world = game.world;
        let lying_in = world.rooms.map(|_| Vec::new());
        let (facts, can_take) = (FxHashSet::default(), world.items.map(|_| false));
        let mut relaxed = Self { game, from, facts, through_villain, lying_in, can_take, new_rooms: Vec::new() };
        for item in world.items.ids() {
            match game.place_of(from, item) {
                Place::Bag => relaxed.take(item),
                Place::Room(room) => relaxed.lying_in[room].push(item),
                Place::Nowhere => {}
            }
        }
        world.flags.ids().for_each(|flag| relaxed.gain(Fact::Flag(flag, from.flag(flag))));
        world
            .counters
            .ids()
            .filter(|&id| world.counters[id].per_move != 0)
            .for_each(|id| relaxed.gain(Fact::Change(id)));
        relaxed.gain(Fact::Reach(from.room()));

        let mut locked: Vec<&Exit> = Vec::new();
        let mut waiting: Vec<ScriptId> = Vec::new();
        let mut is_offered = world.scripts.map(|_| false);
        loop {
            let known = relaxed.facts.len();
            while let Some(room) = relaxed.new_rooms.pop() {
                for item in std::mem::take(&mut relaxed.lying_in[room]) {
                    relaxed.take(item);
                }
                locked.extend(world.rooms[room].exits.iter().filter(|exit| !relaxed.pass(exit)));
                for script in relaxed.scripts_in(room) {
                    budget.spend(1)?;
                    waiting.extend((!std::mem::replace(&mut is_offered[script], true)).then_some(script));
                }
            }
            budget.spend((locked.len() + waiting.len()) as u64)?;
            locked.retain(|exit| !relaxed.pass(exit));
            waiting.retain(|&script| !relaxed.run(&world.scripts[script]));
            if relaxed.facts.len() == known {
                return Ok(relaxed);
            }
        }
    }

    pub fn contains(&self, fact: Fact) -> bool {
        self.facts.contains(&fact)
    }

    /// The scripts of a room that are not used up.
    pub fn scripts_in(&self, room: RoomId) -> Vec<ScriptId> {
        let world = self.game.world;
        world
            .actions_in(room)
            .chain(world.on_enter(room))
            .chain(world.each_turn.iter().copied())
            .filter(|&script| !self.game.is_used_up(self.from, script, room))
            .collect()
    }

    /// The copies of an item that cannot be had.
    pub fn lost_copies(&self, item: ItemId) -> impl Iterator<Item = ItemId> {
        self.game.world.copies_of(item).filter(|&copy| !self.can_take[copy])
    }

    fn take(&mut self, copy: ItemId) {
        self.can_take[copy] = true;
        let copies = self.game.world.copies_of(copy);
        let held = copies.clone().filter(|&copy| self.can_take[copy]).count();
        self.facts.extend(copies.take(held).map(Fact::Hold));
    }

    fn gain(&mut self, fact: Fact) {
        if let Fact::Hold(item) = fact {
            // An effect may run again and again, and so fetch every copy.
            for copy in self.game.world.copies_of(item) {
                self.can_take[copy] = true;
                self.facts.insert(Fact::Hold(copy));
            }
        }
        if self.facts.insert(fact)
            && let Fact::Reach(room) = fact
            && (self.through_villain || Some(room) != self.game.world.villain_room())
        {
            self.new_rooms.push(room);
        }
    }

    fn pass(&mut self, exit: &Exit) -> bool {
        let is_open = self.first_unmet(&exit.when).is_none();
        if is_open {
            self.gain(Fact::Reach(exit.to));
        }
        is_open
    }

    /// Returns whether the script has nothing more to give.
    fn run(&mut self, script: &Script) -> bool {
        if self.first_unmet(&script.when).is_some() {
            return false;
        }
        self.apply(&script.outcome);
        script.roll.iter().for_each(|branch| self.apply(&branch.outcome));
        let mut is_spent = true;
        for follow_up in &script.then {
            match self.first_unmet(&follow_up.when) {
                None => self.apply(&follow_up.outcome),
                Some(_) => is_spent = false,
            }
        }
        is_spent
    }

    fn apply(&mut self, outcome: &Outcome) {
        let draw = &self.game.draw;
        outcome
            .effects
            .iter()
            .filter_map(|effect| Fact::brought_by(effect.meaning(draw)))
            .for_each(|fact| self.gain(fact));
    }

    /// The first clause that cannot hold, and a fact that it lacks, if any fact could help.
    pub fn first_unmet<'p>(&self, when: &'p [Clause]) -> Option<(&'p Clause, Option<Fact>)> {
        when.iter().find_map(|clause| {
            let mut lacking = None;
            for option in clause.options() {
                let facts = self.ways_to_meet(option.meaning(&self.game.draw))?;
                if facts.iter().any(|&fact| self.contains(fact)) {
                    return None;
                }
                lacking = lacking.or(facts.first().copied());
            }
            Some((clause, lacking))
        })
    }

    /// The facts of which a condition needs one. `None` where it needs nothing.
    fn ways_to_meet(&self, Condition { negated, test }: Condition) -> Option<Vec<Fact>> {
        let (value, counters) = (|id| self.game.counter(self.from, id), &self.game.world.counters);
        Some(match test {
            Test::Has(item) if !negated => vec![Fact::Hold(item)],
            Test::In(room) if !negated => vec![Fact::Reach(room)],
            Test::Flag(flag) => vec![Fact::Flag(flag, !negated)],
            Test::Counter(id, comparison, n) if comparison.holds(value(id), n) == negated => {
                let Counter { min, max, .. } = counters[id];
                let can_hold = [min, max, n.clamp(min, max)].into_iter().any(|it| comparison.holds(it, n) != negated);
                Vec::from_iter(can_hold.then_some(Fact::Change(id)))
            }
            Test::Counters(one, comparison, other) if comparison.holds(value(one), value(other)) == negated => {
                vec![Fact::Change(one), Fact::Change(other)]
            }
            Test::Drawn(random, value) if (self.game.draw[random] == value) == negated => Vec::new(),
            _ => return None,
        })
    }
}
