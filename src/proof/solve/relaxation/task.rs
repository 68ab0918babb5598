//! The rules, rewritten as operators that only ever raise gauges.
//!
//! A gauge is the highest that something has been: a counter, the copies of an item in the bag, a flag, or whether a
//! room was entered. Each slot also has a gauge for its negative. Every condition then asks for gauges to be high enough.

use rustc_hash::FxHashMap;

use crate::game::engine::{Command, Game, Layout};
use crate::game::model::{Change, Comparison, Condition, Effect, Id, ItemId, RoomId, Script, Test, WinRule};
use crate::proof::solve::rules::{
    Site, is_fatal, meanings, opposite, playable_rooms, rivals, sites, tested_slot, written_slot,
};
use crate::proof::solve::search::SlotAnalysis;
use crate::proof::solve::supply::{Quota, Supply};
use crate::proof::solve::{Budget, Exhausted};

/// A gauge, and a level that it must reach.
pub(super) type Need = (usize, i64);

#[derive(Clone, Copy, Debug)]
pub(super) enum Raise {
    To(i64),
    By(i64),
}

/// What the player does to bring an operator about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::proof::solve) enum Trigger {
    /// A command that only one room offers.
    At(RoomId, Command),
    Anywhere(Command),
    Entering(RoomId),
    /// It follows from other operators.
    Nothing,
}

pub(super) struct Operator {
    pub trigger: Trigger,
    pub needs: Vec<Need>,
    pub raises: Vec<(usize, Raise)>,
    /// How often it can be applied. `None` is without end.
    pub quota: Option<Quota>,
    /// The commands that it stands for, apart from walking.
    pub deeds: u32,
}

/// Which gauge is which: one for each room, two for each slot, the win, and then one for each choice of conditions.
#[derive(Clone, Copy)]
pub(super) struct Gauges {
    rooms: usize,
    pub win: usize,
}

impl Gauges {
    pub fn room(room: RoomId) -> usize {
        room.index()
    }

    pub fn up(self, slot: usize) -> usize {
        self.rooms + 2 * slot
    }

    pub fn down(self, slot: usize) -> usize {
        self.up(slot) + 1
    }
}

pub(super) struct Task {
    pub gauges: Gauges,
    pub gauge_count: usize,
    /// The first ones pick up each item, wherever it lies.
    pub operators: Vec<Operator>,
    /// The operator that holds each command's conditions.
    pub by_trigger: FxHashMap<Trigger, usize>,
}

impl Task {
    pub fn new(game: &Game<'_>, analysis: &SlotAnalysis, budget: &mut Budget<'_>) -> Result<Self, Exhausted> {
        let (world, rooms) = (game.world, game.world.rooms.len());
        let sites: Vec<Site> = sites(world).filter(|site| analysis.is_relevant[site.script]).collect();
        let cost_of_rule = 4 + analysis.longest_turn as u64 / 32;
        budget.spend((sites.len() + world.exits().count() + world.items.len()) as u64 * cost_of_rule)?;
        let gauges = Gauges { rooms, win: rooms + 2 * game.layout.ranges.len() };
        let task =
            Self { gauges, gauge_count: gauges.win + 1, operators: Vec::new(), by_trigger: FxHashMap::default() };
        let mut writer = TaskWriter { game, supply: Supply::new(game, &sites), task };
        writer.add_handling();
        playable_rooms(world).for_each(|room| writer.add_exits(room));
        for site in sites {
            let known = writer.task.operators.len();
            writer.add_script(site);
            let added = writer.task.operators[known..].iter();
            budget.spend(added.map(|it| (2 + it.needs.len() + it.raises.len()) as u64).sum())?;
        }
        writer.add_villain();
        Ok(writer.task)
    }
}

struct TaskWriter<'a, 'w> {
    game: &'a Game<'w>,
    supply: Supply<'a, 'w>,
    task: Task,
}

impl TaskWriter<'_, '_> {
    /// Leaving out a condition is always safe, and this many bound the work on rules that share a name or a room.
    const MOST_NEIGHBOURS: usize = 8;

    fn add(&mut self, trigger: Trigger, needs: Vec<Need>, raises: Vec<(usize, Raise)>, deeds: u32) -> &mut Operator {
        let index = self.task.operators.len();
        self.task.by_trigger.entry(trigger).or_insert(index);
        self.task.operators.push(Operator { trigger, needs, raises, quota: None, deeds });
        &mut self.task.operators[index]
    }

    fn add_handling(&mut self) {
        let (world, layout, gauges) = (self.game.world, &self.game.layout, self.task.gauges);
        for item in world.items.ids() {
            let held = gauges.up(layout.item(world.first_copy(item)));
            self.add(Trigger::Anywhere(Command::Get(item)), Vec::new(), vec![(held, Raise::By(1))], 1).quota =
                Some(Quota::once());
        }
        for (item, _) in world.distinct_items().filter(|_| world.limits.can_drop()) {
            let lacking = gauges.down(layout.item(item));
            // It counts twice, because here the item also stays in the bag, and in play it must be picked up again.
            self.add(Trigger::Anywhere(Command::Drop(item)), Vec::new(), vec![(lacking, Raise::By(1))], 2);
        }
        for (id, counter) in world.counters.entries().filter(|(_, counter)| counter.per_move != 0) {
            let raises = self.shift(layout.counter(id), counter.per_move, counter.per_move);
            self.add(Trigger::Nothing, Vec::new(), raises, 0);
        }
    }

    fn add_exits(&mut self, room: RoomId) {
        for exit in &self.game.world.rooms[room].exits {
            let mut needs = vec![(Gauges::room(room), 1)];
            meanings(self.game, exit.when.iter()).for_each(|it| self.ask(it, Some(room), &mut needs));
            self.survive_entering(exit.to, &mut needs);
            let raises = vec![(Gauges::room(exit.to), Raise::To(1))];
            self.add(Trigger::At(room, Command::Go(exit.direction)), needs, raises, 0);
        }
    }

    /// A rule that kills whoever walks in without a lamp is as good as a lock.
    fn survive_entering(&mut self, room: RoomId, needs: &mut Vec<Need>) {
        let (game, world) = (self.game, self.game.world);
        let mut changed = Vec::new();
        for id in world.on_enter(room).take(Self::MOST_NEIGHBOURS).filter(|_| Some(room) != world.villain_room()) {
            let script = &world.scripts[id];
            let is_settled = |Condition { test, .. }| match test {
                Test::Counter(counter, ..) if world.counters[counter].per_move != 0 => false,
                _ => tested_slot(game, test).is_none_or(|slot| !changed.contains(&slot)),
            };
            if is_fatal(game, &script.outcome) && meanings(game, &script.when).all(is_settled) {
                self.ask_any(meanings(game, &script.when).map(opposite), Some(room), needs);
            }
            for effect in meanings(game, script.effects()).filter(|&effect| effect != Effect::Lose) {
                let Some(slot) = written_slot(game, effect) else { return };
                changed.push(slot);
            }
        }
    }

    fn add_script(&mut self, site: Site) {
        let (game, world) = (self.game, self.game.world);
        let script: &Script = &world.scripts[site.script];
        if is_fatal(game, &script.outcome) {
            return;
        }
        let mut needs: Vec<Need> = site.room.map(|room| (Gauges::room(room), 1)).into_iter().collect();
        needs.extend(site.once_slot(game).map(|slot| (self.task.gauges.down(slot), 0)));
        meanings(game, &script.when).for_each(|it| self.ask(it, site.room, &mut needs));
        if site.is_action && script.effects().next().is_some() {
            for rival in rivals(game, site).filter(|&rival| !world.scripts[rival].once).take(Self::MOST_NEIGHBOURS) {
                self.ask_any(meanings(game, &world.scripts[rival].when).map(opposite), site.room, &mut needs);
            }
        }
        let trigger = match site.room {
            None => Trigger::Anywhere(Command::Act(site.script)),
            Some(room) if site.is_action => Trigger::At(room, Command::Act(site.script)),
            Some(room) => Trigger::Entering(room),
        };
        let quota = self.supply.runs(site);
        let own = [&script.outcome].into_iter().chain(script.roll.iter().map(|branch| &branch.outcome));
        let following = script.then.iter().map(|follow_up| (&follow_up.outcome, &follow_up.when[..]));
        for (outcome, when) in own.map(|outcome| (outcome, &[][..])).chain(following) {
            if !is_fatal(game, outcome) {
                let mut needs = needs.clone();
                // A `go` may have moved the player by now.
                meanings(game, when).for_each(|it| self.ask(it, None, &mut needs));
                let effects: Vec<Effect> = meanings(game, &outcome.effects).collect();
                let raises = effects.iter().flat_map(|&effect| self.raises(effect)).collect();
                let is_travel = effects.iter().all(|effect| matches!(effect, Effect::Go(_)));
                let pickups = effects.iter().filter(|effect| matches!(effect, Effect::Place(_))).count();
                self.add(trigger, needs, raises, u32::from(!is_travel) + pickups as u32).quota.clone_from(&quota);
            }
        }
    }

    fn add_villain(&mut self) {
        let Some(villain) = &self.game.world.villain else { return };
        let mut needs: Vec<Need> = self.game.needed_counts.iter().map(|&item| self.holding(item)).collect();
        let raises = vec![(self.task.gauges.win, Raise::To(1))];
        if villain.win == WinRule::Collect {
            self.add(Trigger::Nothing, needs.clone(), raises.clone(), 0);
        }
        needs.push((Gauges::room(villain.room), 1));
        self.add(Trigger::Entering(villain.room), needs, raises, 1);
    }

    fn holding(&self, item: ItemId) -> Need {
        let world = self.game.world;
        (self.task.gauges.up(self.game.layout.item(world.first_copy(item))), world.items[item].copy as i64 + 1)
    }

    fn new_gauge(&mut self) -> usize {
        self.task.gauge_count += 1;
        self.task.gauge_count - 1
    }

    /// Adds what a condition needs. `room` is where the player stands, if that is known.
    fn ask(&mut self, Condition { negated, test }: Condition, room: Option<RoomId>, needs: &mut Vec<Need>) {
        let gauges = self.task.gauges;
        let (slot, comparison, n) = match test {
            Test::Flag(flag) => (Layout::flag(flag), Comparison::AtLeast, 1),
            Test::Counter(counter, comparison, n) => (self.game.layout.counter(counter), comparison, n.into()),
            Test::Has(item) => {
                let (held, count) = self.holding(item);
                return needs.push(if negated { (held + 1, 1 - count) } else { (held, count) });
            }
            Test::In(named) => {
                match room {
                    Some(room) if (room == named) == negated => self.ask_any([].into_iter(), None, needs),
                    None if !negated => needs.push((Gauges::room(named), 1)),
                    _ => {}
                }
                return;
            }
            Test::Drawn(random, value) => {
                if (self.game.draw[random] == value) == negated {
                    self.ask_any([].into_iter(), None, needs);
                }
                return;
            }
        };
        let (at_least, at_most) = (|n: i64| (gauges.up(slot), n), |n: i64| (gauges.down(slot), -n));
        match (comparison, negated) {
            (Comparison::AtLeast, false) | (Comparison::Below, true) => needs.push(at_least(n)),
            (Comparison::Above, false) | (Comparison::AtMost, true) => needs.push(at_least(n + 1)),
            (Comparison::AtMost, false) | (Comparison::Above, true) => needs.push(at_most(n)),
            (Comparison::Below, false) | (Comparison::AtLeast, true) => needs.push(at_most(n - 1)),
            (Comparison::Equal, false) => needs.extend([at_least(n), at_most(n)]),
            (Comparison::Equal, true) => needs.push(self.choice(vec![vec![at_least(n + 1)], vec![at_most(n - 1)]])),
        }
    }

    /// Adds the need for one of several conditions to hold. With none, it can never be met.
    fn ask_any(&mut self, conditions: impl Iterator<Item = Condition>, room: Option<RoomId>, needs: &mut Vec<Need>) {
        let mut ways = Vec::new();
        for condition in conditions {
            let mut way = Vec::new();
            self.ask(condition, room, &mut way);
            ways.push(way);
        }
        if let [only] = &mut ways[..] { needs.append(only) } else { needs.push(self.choice(ways)) }
    }

    fn choice(&mut self, ways: Vec<Vec<Need>>) -> Need {
        let gauge = self.new_gauge();
        for needs in ways {
            self.add(Trigger::Nothing, needs, vec![(gauge, Raise::To(1))], 0);
        }
        (gauge, 1)
    }

    fn raises(&self, effect: Effect) -> Vec<(usize, Raise)> {
        let (layout, gauges) = (&self.game.layout, self.task.gauges);
        match effect {
            Effect::Give(item) => self.shift(layout.item(item), 1, 1),
            Effect::Remove(item) => self.shift(layout.item(item), -1, -1),
            // It lands at the player's feet, perhaps out of the bag.
            Effect::Place(item) => self.shift(layout.item(item), -1, 1),
            Effect::Set(flag) => vec![(gauges.up(Layout::flag(flag)), Raise::To(1))],
            Effect::Clear(flag) => vec![(gauges.down(Layout::flag(flag)), Raise::To(0))],
            Effect::Counter(id, change, amount) => {
                let (slot, least, most) = (layout.counter(id), *amount.range().start(), *amount.range().end());
                let clamped = |n: i32| i64::from(n.clamp(*layout.ranges[slot].start(), *layout.ranges[slot].end()));
                match change {
                    Change::Add => self.shift(slot, least, most),
                    Change::Subtract => self.shift(slot, -most, -least),
                    Change::Assign => {
                        vec![
                            (gauges.up(slot), Raise::To(clamped(most))),
                            (gauges.down(slot), Raise::To(-clamped(least))),
                        ]
                    }
                }
            }
            Effect::Go(room) => vec![(Gauges::room(room), Raise::To(1))],
            Effect::Win => vec![(gauges.win, Raise::To(1))],
            Effect::Lose => Vec::new(),
        }
    }

    /// For adding something from `least` to `most` to a slot.
    fn shift(&self, slot: usize, least: i32, most: i32) -> Vec<(usize, Raise)> {
        let both = [(self.task.gauges.up(slot), most), (self.task.gauges.down(slot), -least)];
        both.into_iter().filter(|&(_, step)| step > 0).map(|(gauge, step)| (gauge, Raise::By(step.into()))).collect()
    }
}
