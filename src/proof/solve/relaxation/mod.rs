//! The delete relaxation: the game as it would be if nothing, once true, ever became false again.
//!
//! Whatever real play can reach, the relaxation reaches too, so a win that it cannot reach does not exist. Where it
//! does reach the goal, the operators that it used are a *relaxed plan* (Hoffmann and Nebel's FF). Their number says
//! how far off the goal is, and they are the *helpful* things to try next.

mod task;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;
pub(super) use task::Trigger;
use task::{Gauges, Need, Raise, Task};

use super::search::SlotAnalysis;
use super::{Budget, Exhausted};
use crate::game::engine::{Command, Game, Layout};
use crate::game::model::{Effect, Id, IdVec, ItemId, Place, RoomId};

#[derive(Clone, Copy, Debug)]
pub(super) enum Goal {
    Win,
    /// To stand in the room, able to give the command.
    Ready(RoomId, Command),
}

/// A level of a gauge that something needs.
struct Fact {
    level: i64,
    needed_by: Vec<u32>,
}

/// One raising of a gauge.
#[derive(Clone, Copy)]
struct Rise {
    operator: u32,
    how: Raise,
    from: i64,
    to: i64,
    /// The rise of the same gauge before this one.
    earlier: Option<u32>,
}

/// How far a gauge has come in one exploration.
#[derive(Clone, Copy, Default)]
struct Reading {
    /// The highest that it was at first or was set to, and all that may be added to that.
    base: i64,
    added: i64,
    facts_met: u32,
    latest: Option<u32>,
}

#[derive(Clone, Copy)]
struct Waiting {
    unmet: u32,
    cost: u64,
}

pub(super) struct Relaxation<'a, 'w> {
    game: &'a Game<'w>,
    task: Task,
    /// For each gauge, from the lowest level up.
    facts: Vec<Vec<Fact>>,
    /// Items that no rule takes out of a bag that cannot be emptied.
    pub is_stuck_in_bag: IdVec<ItemId, bool>,
    /// How many moves a relaxed plan would rather walk than do one more deed.
    pub cost_of_deed: u64,

    readings: Vec<Reading>,
    waiting: Vec<Waiting>,
    rises: Vec<Rise>,
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    /// The items that can be picked up, in order of their rooms.
    lying: Vec<(usize, ItemId)>,
    /// The gauges that may not be raised.
    is_frozen: Vec<bool>,
    work: u64,

    /// How often the latest relaxed plan applies each operator.
    repeats: Vec<u32>,
    pub helpful: FxHashSet<Trigger>,
    /// For the first copy of each item, whether the latest relaxed plan needs it in the bag.
    pub is_needed: IdVec<ItemId, bool>,
}

/// As good as endless, and safe to add up.
const ENDLESS: i64 = 1 << 40;

impl<'a, 'w> Relaxation<'a, 'w> {
    pub const USUAL_COST_OF_DEED: u64 = 64;

    pub fn new(game: &'a Game<'w>, analysis: &SlotAnalysis, budget: &mut Budget<'_>) -> Result<Self, Exhausted> {
        let world = game.world;
        let mut task = Task::new(game, analysis, budget)?;
        let mut wanted: Vec<(Need, u32)> = Vec::new();
        for (index, operator) in task.operators.iter_mut().enumerate() {
            operator.needs.sort_unstable();
            operator.needs.dedup();
            wanted.extend(operator.needs.iter().map(|&need| (need, index as u32)));
        }
        wanted.sort_unstable();
        let mut facts: Vec<Vec<Fact>> = (0..task.gauge_count).map(|_| Vec::new()).collect();
        for alike in wanted.chunk_by(|one, other| one.0 == other.0) {
            let (gauge, level) = alike[0].0;
            facts[gauge].push(Fact { level, needed_by: alike.iter().map(|&(_, operator)| operator).collect() });
        }
        let mut is_stuck_in_bag = world.items.map(|_| !world.limits.can_drop());
        for effect in world.effects() {
            if let Effect::Remove(item) | Effect::Place(item) = effect {
                world.copies_of(item).for_each(|copy| is_stuck_in_bag[copy] = false);
            }
        }
        Ok(Self {
            game,
            is_stuck_in_bag,
            cost_of_deed: Self::USUAL_COST_OF_DEED,
            readings: vec![Reading::default(); facts.len()],
            waiting: Vec::new(),
            rises: Vec::new(),
            queue: BinaryHeap::new(),
            lying: Vec::new(),
            is_frozen: vec![false; facts.len()],
            work: 0,
            repeats: vec![0; task.operators.len()],
            helpful: FxHashSet::default(),
            is_needed: world.items.map(|_| false),
            facts,
            task,
        })
    }

    /// False proves that no luck wins from these slots, even with no turn limit and with clocks reset at will.
    pub fn may_win(&mut self, slots: &[i32], budget: &mut Budget<'_>) -> Result<bool, Exhausted> {
        self.explore(slots, &[(self.task.gauges.win, 1)], budget)
    }

    /// Runs a question as if these flags could never be set, and these items never be held.
    pub fn without<T>(&mut self, slots: &[usize], ask: impl FnOnce(&mut Self) -> T) -> T {
        let gauges = self.task.gauges;
        let freeze = |this: &mut Self, on| slots.iter().for_each(|&slot| this.is_frozen[gauges.up(slot)] = on);
        freeze(self, true);
        let answer = ask(self);
        freeze(self, false);
        answer
    }

    /// False proves that the player never stands in a room after these slots.
    pub fn rooms_in_reach(&mut self, slots: &[i32], budget: &mut Budget<'_>) -> Result<IdVec<RoomId, bool>, Exhausted> {
        self.explore(slots, &[(self.task.gauges.win, ENDLESS)], budget)?;
        Ok(self.game.world.rooms.ids().map(|room| self.level(Gauges::room(room)) > 0).collect())
    }

    /// The deeds in a relaxed plan for the goal, or `None` where there is no such plan. It fills in `helpful` and
    /// `is_needed`.
    pub fn estimate(&mut self, slots: &[i32], goal: Goal, budget: &mut Budget<'_>) -> Result<Option<u32>, Exhausted> {
        let needs = match goal {
            Goal::Win => vec![(self.task.gauges.win, 1)],
            Goal::Ready(room, command) => [self.needs_of(room, command), &[(Gauges::room(room), 1)]].concat(),
        };
        Ok(self.explore(slots, &needs, budget)?.then(|| self.extract_plan(slots, needs)))
    }

    /// The operators of the latest relaxed plan, by their numbers.
    pub fn planned(&self) -> impl Iterator<Item = usize> + '_ {
        self.repeats.iter().enumerate().filter(|&(_, &repeats)| repeats > 0).map(|(operator, _)| operator)
    }

    /// The items of which a command allows only so many copies in the bag.
    pub fn forbidden(&self, room: RoomId, command: Command) -> impl Iterator<Item = (ItemId, usize)> + '_ {
        self.needs_of(room, command).iter().filter_map(|&(gauge, level)| {
            let (item, is_up) = self.item_of(gauge)?;
            (!is_up).then_some((item, -level as usize))
        })
    }

    /// Whether any rule asks for the lack of an item.
    pub fn is_ever_forbidden(&self, item: ItemId) -> bool {
        !self.facts[self.task.gauges.down(self.game.layout.item(self.game.world.first_copy(item)))].is_empty()
    }

    fn needs_of(&self, room: RoomId, command: Command) -> &[Need] {
        let find = |trigger| self.task.by_trigger.get(&trigger);
        let operator = find(Trigger::At(room, command)).or_else(|| find(Trigger::Anywhere(command)));
        operator.map_or(&[], |&index| &self.task.operators[index].needs)
    }

    /// The item that a gauge counts, and whether it counts upward.
    fn item_of(&self, gauge: usize) -> Option<(ItemId, bool)> {
        let offset = gauge.checked_sub(self.task.gauges.up(self.game.layout.item(ItemId::new(0))))?;
        (offset / 2 < self.game.world.items.len()).then(|| (ItemId::new(offset / 2), offset % 2 == 0))
    }

    fn level(&self, gauge: usize) -> i64 {
        self.readings[gauge].base + self.readings[gauge].added
    }

    /// Applies operators, the cheapest first, until the needs are met or nothing more can be done.
    fn explore(&mut self, slots: &[i32], goal: &[Need], budget: &mut Budget<'_>) -> Result<bool, Exhausted> {
        self.read_state(slots);
        let mut met = 0;
        let is_reached = loop {
            met += goal[met..].iter().take_while(|&&(gauge, level)| self.level(gauge) >= level).count();
            if met == goal.len() {
                break true;
            }
            let Some(Reverse((cost, operator))) = self.queue.pop() else { break false };
            self.apply(operator, cost, slots);
        };
        budget.spend(std::mem::take(&mut self.work))?;
        Ok(is_reached)
    }

    fn read_state(&mut self, slots: &[i32]) {
        let (world, layout, gauges) = (self.game.world, &self.game.layout, self.task.gauges);
        self.work += 4 + (self.readings.len() + self.task.operators.len()) as u64 / 8;
        self.readings.fill(Reading::default());
        self.readings[slots[Layout::ROOM] as usize].base = 1;
        let mut set = |slot: usize, least: i32, most: i32| {
            self.readings[gauges.up(slot)].base = most.into();
            self.readings[gauges.down(slot)].base = (-least).into();
        };
        (0..layout.ranges.len()).for_each(|slot| set(slot, slots[slot], slots[slot]));
        for (id, clock) in world.counters.entries().filter(|(_, counter)| counter.is_clock()) {
            let slot = layout.counter(id);
            set(slot, slots[slot].min(clock.start), slots[slot].max(clock.start));
        }
        let is_held = |&item: &ItemId| slots[layout.item(item)] == Layout::BAG;
        for (item, _) in world.distinct_items() {
            let held = world.copies_of(item).filter(is_held).count() as i32;
            set(layout.item(item), held, held);
        }

        let stuck = world.items.ids().filter(|&item| self.is_stuck_in_bag[item]).filter(is_held);
        let room_left = world.limits.carry.map(|carry| stuck.fold(carry, |left, item| left - world.items[item].weight));
        self.lying.clear();
        for (id, item) in world.items.entries().filter(|(_, item)| room_left.is_none_or(|left| item.weight <= left)) {
            if let Place::Room(room) = Layout::decode(slots[layout.item(id)])
                && Some(room) != world.villain_room()
                && !self.facts[gauges.up(layout.item(id) - item.copy)].is_empty()
            {
                self.lying.push((Gauges::room(room), id));
            }
        }
        self.lying.sort_unstable();

        self.rises.clear();
        self.queue.clear();
        self.waiting.clear();
        self.waiting.extend(self.task.operators.iter().map(|it| Waiting { unmet: it.needs.len() as u32, cost: 0 }));
        for operator in world.items.len()..self.waiting.len() {
            if self.waiting[operator].unmet == 0 {
                self.enqueue(operator as u32, 0);
            }
        }
        self.pick_up_in(slots[Layout::ROOM] as usize, 0);
        for gauge in 0..self.readings.len() {
            if !self.facts[gauge].is_empty() {
                self.meet_facts(gauge, |_| 0);
            }
        }
    }

    fn enqueue(&mut self, index: u32, cost_of_needs: u64) {
        let operator = &self.task.operators[index as usize];
        let is_news = |&(gauge, how): &(usize, Raise)| match how {
            Raise::To(level) => level > self.readings[gauge].base,
            Raise::By(_) => !self.facts[gauge].is_empty(),
        };
        if operator.raises.iter().any(is_news) {
            let own = 1 + u64::from(operator.deeds) * self.cost_of_deed;
            self.queue.push(Reverse((cost_of_needs.saturating_add(own), index)));
        }
    }

    fn pick_up_in(&mut self, room: usize, cost: u64) {
        let mut next = self.lying.partition_point(|&(other, _)| other < room);
        while let Some(&(_, item)) = self.lying.get(next).filter(|&&(other, _)| other == room) {
            self.enqueue(item.index() as u32, cost);
            next += 1;
        }
    }

    fn apply(&mut self, index: u32, cost: u64, slots: &[i32]) {
        for effect in 0..self.task.operators[index as usize].raises.len() {
            let operator = &self.task.operators[index as usize];
            let (gauge, how) = operator.raises[effect];
            self.work += 2;
            if self.is_frozen[gauge] {
                continue;
            }
            let (from, ceiling) = (self.level(gauge), self.ceiling(gauge));
            let reading = &mut self.readings[gauge];
            match how {
                Raise::To(level) => reading.base = reading.base.max(level),
                Raise::By(step) => {
                    let times = operator.quota.as_ref().map_or(ENDLESS, |quota| quota.in_state(slots));
                    reading.added = reading.added.saturating_add(step.saturating_mul(times)).min(ENDLESS);
                }
            }
            reading.added = reading.added.min(ceiling - reading.base).max(0);
            let to = reading.base + reading.added;
            if to == from {
                continue;
            }
            let earlier = reading.latest.replace(self.rises.len() as u32);
            let rise = Rise { operator: index, how, from, to, earlier };
            self.rises.push(rise);
            let cost_of_repeat = u64::from(operator.deeds) * self.cost_of_deed;
            self.meet_facts(gauge, |level| cost.saturating_add(u64::from(rise.repeats(level) - 1) * cost_of_repeat));
            if gauge < self.game.world.rooms.len() {
                self.pick_up_in(gauge, cost);
            }
        }
    }

    /// The highest that a gauge can be.
    fn ceiling(&self, gauge: usize) -> i64 {
        let gauges = self.task.gauges;
        if !(gauges.up(0)..gauges.win).contains(&gauge) {
            return 1;
        }
        let slot = (gauge - gauges.up(0)) / 2;
        match (self.item_of(gauge), &self.game.layout.ranges[slot]) {
            (Some((item, true)), _) => self.game.world.items[item].copies as i64,
            (Some((_, false)), _) => 0,
            (None, range) if gauge == gauges.up(slot) => (*range.end()).into(),
            (None, range) => (-range.start()).into(),
        }
    }

    fn meet_facts(&mut self, gauge: usize, cost_of_level: impl Fn(i64) -> u64) {
        let reached = self.level(gauge);
        loop {
            let next = self.readings[gauge].facts_met as usize;
            let Some(fact) = self.facts[gauge].get(next).filter(|fact| fact.level <= reached) else { return };
            let (cost, count) = (cost_of_level(fact.level), fact.needed_by.len());
            self.readings[gauge].facts_met += 1;
            self.work += 1 + count as u64 / 2;
            for index in 0..count {
                let operator = self.facts[gauge][next].needed_by[index];
                let waiting = &mut self.waiting[operator as usize];
                // A sum would charge a walk through ten dark rooms for ten lamps.
                let is_step = self.task.operators[operator as usize].deeds == 0;
                let total = if is_step { waiting.cost.max(cost) } else { waiting.cost.saturating_add(cost) };
                *waiting = Waiting { unmet: waiting.unmet - 1, cost: total };
                if let Waiting { unmet: 0, cost } = *waiting {
                    self.enqueue(operator, cost);
                }
            }
        }
    }

    /// Works backward from the goal through the rises that met each need, and counts their deeds.
    fn extract_plan(&mut self, slots: &[i32], mut open: Vec<Need>) -> u32 {
        self.repeats.fill(0);
        self.helpful.clear();
        self.is_needed.fill(false);
        let mut seen = FxHashSet::default();
        let mut deeds = 0u32;
        while let Some(need @ (gauge, level)) = open.pop() {
            if !seen.insert(need) {
                continue;
            }
            if let Some((item, true)) = self.item_of(gauge) {
                self.is_needed[item] = true;
            }
            let at = |index: Option<u32>| index.map(|index| self.rises[index as usize]);
            let rises = std::iter::successors(at(self.readings[gauge].latest), |rise| at(rise.earlier));
            for rise in rises.filter(|rise| rise.from < level) {
                let (index, repeats) = (rise.operator as usize, rise.repeats(level));
                let operator = &self.task.operators[index];
                self.work += 4;
                if self.repeats[index] == 0 {
                    open.extend(&operator.needs);
                    if let Trigger::Anywhere(Command::Get(item)) = operator.trigger
                        && let Place::Room(room) = Layout::decode(slots[self.game.layout.item(item)])
                    {
                        open.push((Gauges::room(room), 1));
                    }
                    self.helpful.insert(operator.trigger);
                }
                deeds =
                    deeds.saturating_add(repeats.saturating_sub(self.repeats[index]).saturating_mul(operator.deeds));
                self.repeats[index] = self.repeats[index].max(repeats);
                if matches!(rise.how, Raise::To(set) if set >= level) {
                    break;
                }
            }
        }
        deeds
    }
}

impl Rise {
    /// How often its operator is applied on the way to a level.
    fn repeats(self, level: i64) -> u32 {
        match self.how {
            Raise::To(_) => 1,
            Raise::By(step) => ((level.min(self.to) - self.from) as u64).div_ceil(step as u64).max(1) as u32,
        }
    }
}
