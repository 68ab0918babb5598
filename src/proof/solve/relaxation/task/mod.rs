//! The rules, rewritten as operators that only ever raise gauges.
//!
//! A gauge is the highest that something has been: a counter, the copies of an item in the bag, a flag, or whether a
//! room was entered. Each slot also has a gauge for its negative. Every condition then asks for gauges to be high enough.

mod needs;

use rustc_hash::FxHashMap;

use crate::game::engine::{Command, Game, Layout};
use crate::game::model::{Change, Condition, Effect, Id, RoomId, Script, Test, WinRule, mentioned, required};
use crate::proof::solve::rules::{Site, is_fatal, meanings, playable_rooms, rivals, sites, tested_slots, written_slot};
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
    /// Letting a turn pass.
    Waiting,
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
        let mut writer =
            TaskWriter { game, supply: Supply::new(game, &sites), can_wait: analysis.wait.is_some(), task };
        writer.add_handling();
        for room in playable_rooms(world) {
            let known = writer.task.operators.len() + world.rooms[room].exits.len();
            writer.add_exits(room);
            // The exits are paid for, and the choices in their locks are not.
            budget.spend((writer.task.operators.len() - known) as u64)?;
        }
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
    /// Waiting is then a part of walking.
    can_wait: bool,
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
            needs.extend(self.needs_of(&exit.when, Some(room)));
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
            let ticks = |counter| world.counters[counter].per_move != 0;
            let is_settled = |Condition { test, .. }| match test {
                Test::Counter(counter, ..) if ticks(counter) => false,
                Test::Counters(one, _, other) if ticks(one) || ticks(other) => false,
                _ => tested_slots(game, test).all(|slot| !changed.contains(&slot)),
            };
            if is_fatal(game, &script.outcome) && meanings(game, mentioned(&script.when)).all(is_settled) {
                needs.extend(self.needs_to_fail(&script.when, Some(room)));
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
        needs.extend(self.needs_of(&script.when, site.room));
        if site.is_action && script.effects().next().is_some() {
            for rival in rivals(game, site).filter(|&rival| !world.scripts[rival].once).take(Self::MOST_NEIGHBOURS) {
                needs.extend(self.needs_to_fail(&world.scripts[rival].when, site.room));
            }
        }
        let entering = |condition| match condition {
            Condition { negated: false, test: Test::In(room) } => Some(Trigger::Entering(room)),
            _ => None,
        };
        let trigger = match site.room {
            None if site.is_action => Trigger::Anywhere(Command::Act(site.script)),
            None => meanings(game, required(&script.when)).find_map(entering).unwrap_or(Trigger::Waiting),
            Some(room) if site.is_action => Trigger::At(room, Command::Act(site.script)),
            Some(room) => Trigger::Entering(room),
        };
        let quota = self.supply.runs(site);
        let own = [&script.outcome].into_iter().chain(script.roll.iter().map(|branch| &branch.outcome));
        let following = script.then.iter().map(|follow_up| (&follow_up.outcome, &follow_up.when[..]));
        for (outcome, when) in own.map(|outcome| (outcome, &[][..])).chain(following) {
            if !is_fatal(game, outcome) {
                // A `go` may have moved the player by now.
                let needs = [needs.clone(), self.needs_of(when, None)].concat();
                let effects: Vec<Effect> = meanings(game, &outcome.effects).collect();
                let raises: Vec<_> = effects.iter().flat_map(|&effect| self.raises(effect)).collect();
                let is_travel = effects.iter().all(|effect| matches!(effect, Effect::Go(_)));
                let is_on_the_way = is_travel || trigger == Trigger::Waiting && self.can_wait;
                let pickups = effects.iter().filter(|effect| matches!(effect, Effect::Place(_))).count();
                let deeds = u32::from(!is_on_the_way) + pickups as u32;
                let Some(item) = self.supply.paid_with(site) else {
                    self.add(trigger, needs, raises, deeds).quota.clone_from(&quota);
                    continue;
                };
                // The nth run needs n copies to have been in the bag, so a relaxed plan fetches them all.
                for copy in world.copies_of(item) {
                    let needs = [&needs[..], &[self.holding(copy)]].concat();
                    self.add(trigger, needs, raises.clone(), deeds).quota = Some(Quota::once());
                }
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
                let (slot, (least, most)) = (layout.counter(id), amount.range(&self.game.world.counters).into_inner());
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
