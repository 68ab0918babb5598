//! Finds the way to each room from one state, by calling the engine, so that a whole walk can count as one step.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::patience::Patience;
use crate::game::engine::{Chance, Command, Game, Layout, Silent, Slots, Status, Stream};
use crate::game::model::{Branch, Effect, Id, IdVec, RoomId};
use crate::proof::solve::rules::{amount_slot, meanings, tested_slots, written_slot};
use crate::proof::solve::search::{DiceModel, SlotAnalysis};
use crate::proof::solve::{Budget, Exhausted};

/// The slots that differ from some state, with their values.
pub(super) type Patch = Vec<(usize, i32)>;

struct Patched<'a> {
    base: &'a [i32],
    patch: &'a mut Patch,
}

fn read(base: &[i32], patch: &[(usize, i32)], slot: usize) -> i32 {
    patch.iter().find(|&&(changed, _)| changed == slot).map_or(base[slot], |&(_, value)| value)
}

impl Slots for Patched<'_> {
    fn read(&mut self, slot: usize) -> i32 {
        read(self.base, self.patch, slot)
    }

    fn write(&mut self, slot: usize, value: i32) {
        match self.patch.iter_mut().find(|(changed, _)| *changed == slot) {
            Some(entry) => entry.1 = value,
            None => self.patch.push((slot, value)),
        }
    }
}

/// One run of luck, by its number. Dice fall as high or as low as they can.
struct Luck<'r> {
    number: u32,
    /// How many runs there are, as far as this one has seen.
    ways: u32,
    rolls: &'r mut Vec<u32>,
}

impl Luck<'_> {
    fn choose(&mut self, ways: u32) -> u32 {
        let chosen = self.number % ways;
        (self.number, self.ways) = (self.number / ways, self.ways.saturating_mul(ways));
        chosen
    }
}

impl Chance for Luck<'_> {
    fn dice(&mut self, count: u32, sides: u32) -> u32 {
        let total = if self.choose(2) == 0 { count * sides } else { count };
        self.rolls.push(total);
        total
    }

    fn branch(&mut self, branches: &[Branch]) -> usize {
        let index = self.choose(branches.len() as u32);
        self.rolls.push(index + 1);
        index as usize
    }
}

/// A room that a walk has come to.
#[derive(Clone)]
pub(super) struct Stop {
    pub room: RoomId,
    pub turns: u32,
    /// The stop before, and the command and the luck that led here from it.
    arrival: Option<(usize, Command, u32)>,
    patch: Range<usize>,
}

/// What trying a command at a stop came to.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub status: Status,
    pub room: RoomId,
    pub luck: u32,
    /// With any waiting that came first.
    pub turns: u32,
    /// It changed something that a walk does not change as a matter of course.
    pub has_effect: bool,
    /// How much nearer to their losses it took the reserves.
    pub toll: i32,
    pub used_seed: bool,
}

pub(super) struct Walker<'a, 'w> {
    game: &'a Game<'w>,
    analysis: &'a SlotAnalysis,
    /// Under seeded luck, the stream at each position met. The position is kept in one more slot.
    streams: Option<FxHashMap<i32, Stream>>,
    /// Otherwise the plain clocks stand still.
    pub heeds_clocks: bool,
    /// What one point of a reserve is worth, where a move costs [`Self::MOVE`].
    pub caution: u32,
    /// For each slot, whether it changes with every walk, or does not matter.
    is_passive: Vec<bool>,
    patience: Option<Patience>,
    /// The exits of each room with where they lead, and the actions that may move the player.
    ways: IdVec<RoomId, Vec<(Command, Option<RoomId>)>>,
    cost_of_try: u64,

    /// The rooms that the latest walk came to, the nearest first.
    pub stops: Vec<Stop>,
    found: Vec<Stop>,
    patches: Patch,
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    least_cost: IdVec<RoomId, u32>,
    patch: Patch,
    pub rolls: Vec<u32>,
}

/// The counters that only say how fast the passive ones change.
fn rates(game: &Game<'_>, is_passive: &[bool]) -> Vec<usize> {
    let world = game.world;
    let feeds = world.effects().filter_map(|effect| amount_slot(game, effect).zip(written_slot(game, effect)));
    let (mut rates, others): (Vec<_>, Vec<_>) = feeds.partition(|&(_, fed)| is_passive[fed]);
    if !rates.is_empty() {
        let tested = world.conditions().flat_map(|condition| tested_slots(game, condition.test));
        let is_more: FxHashSet<usize> = tested.chain(others.into_iter().map(|(amount, _)| amount)).collect();
        rates.retain(|(rate, _)| !is_more.contains(rate));
    }
    rates.into_iter().map(|(rate, _)| rate).collect()
}

impl<'a, 'w> Walker<'a, 'w> {
    pub const MOVE: u32 = 16;
    /// A walk goes this far round to leave the world as it is.
    const SIDE_EFFECT: u32 = 8 * Self::MOVE;
    const MOST_RUNS_OF_LUCK: u32 = 24;

    pub fn new(game: &'a Game<'w>, analysis: &'a SlotAnalysis, dice: DiceModel<'_>) -> Self {
        let (world, layout) = (game.world, &game.layout);
        let mut is_passive = vec![false; layout.ranges.len() + 1];
        let ticking = world.counters.entries().filter(|(_, it)| it.per_move != 0).map(|(id, _)| layout.counter(id));
        let forgotten = analysis.idle.iter().map(|idle| idle.0).chain(analysis.reserves.iter().map(|it| it.slot));
        ticking.chain(forgotten).chain([Layout::ROOM, layout.ranges.len()]).for_each(|slot| is_passive[slot] = true);
        let patience = Patience::of(game, analysis);
        for slot in rates(game, &is_passive).into_iter().chain(patience.iter().flat_map(|it| it.moving.clone())) {
            is_passive[slot] = true;
        }
        let moves = world.scripts.map(|it| meanings(game, it.effects()).any(|effect| matches!(effect, Effect::Go(_))));
        let ways_from = |room: RoomId| {
            let exits = world.rooms[room].exits.iter().map(|exit| (Command::Go(exit.direction), Some(exit.to)));
            exits.chain(world.actions_in(room).filter(|&id| moves[id]).map(|id| (Command::Act(id), None))).collect()
        };
        Self {
            game,
            analysis,
            streams: dice.streams(),
            heeds_clocks: true,
            caution: 1,
            is_passive,
            patience,
            ways: world.rooms.ids().map(ways_from).collect(),
            cost_of_try: 2 + analysis.longest_turn as u64 / 64,
            stops: Vec::new(),
            found: Vec::new(),
            patches: Vec::new(),
            queue: BinaryHeap::new(),
            least_cost: world.rooms.map(|_| u32::MAX),
            patch: Vec::new(),
            rolls: Vec::new(),
        }
    }

    /// Plays one command on `base` and the patch. Gives the status and how many runs of luck the command has.
    fn step(&mut self, base: &[i32], command: Command, luck: u32) -> Option<(Status, u32)> {
        let mut slots = Patched { base, patch: &mut self.patch };
        self.rolls.clear();
        let mut luck = Luck { number: luck, ways: 1, rolls: &mut self.rolls };
        let status = if let Some(streams) = &mut self.streams {
            let position = slots.read(base.len() - 1);
            let mut stream = streams[&position].clone();
            let before = stream.position();
            let status = self.game.step(&mut slots, command, &mut stream, &mut Silent).ok()?;
            if stream.position() > before {
                let position = position + (stream.position() - before) as i32;
                slots.write(base.len() - 1, position);
                streams.entry(position).or_insert(stream);
            }
            status
        } else {
            self.game.step(&mut slots, command, &mut luck, &mut Silent).ok()?
        };
        if !self.heeds_clocks {
            self.patch.retain(|&(slot, _)| self.analysis.plain_clocks.iter().all(|clock| clock.slot != slot));
        }
        Some((status, luck.ways.min(Self::MOST_RUNS_OF_LUCK)))
    }

    /// The command that lets a turn pass, if waiting might come to allow another.
    pub fn waiting_for(&self, room: RoomId, command: Command) -> Option<Command> {
        self.patience.as_ref().filter(|it| it.may_allow(self.game, room, command)).map(|patience| patience.wait)
    }

    /// As [`Self::step`], after waiting for as long as the command is refused. `waits` counts the turns waited.
    fn step_when_allowed(
        &mut self,
        base: &[i32],
        command: Command,
        luck: u32,
        waits: &mut u32,
    ) -> Option<(Status, u32)> {
        if let Some(done) = self.step(base, command, luck) {
            return Some(done);
        }
        let wait = self.waiting_for(RoomId::new(read(base, &self.patch, Layout::ROOM) as usize), command)?;
        let phase = |walker: &Self| -> Vec<i32> {
            walker.patience.iter().flat_map(|it| &it.moving).map(|&slot| read(base, &walker.patch, slot)).collect()
        };
        let mut seen = vec![phase(self)];
        while *waits < Patience::MOST_WAITS && self.step(base, wait, 0)?.0 == Status::Playing {
            *waits += 1;
            if let Some(done) = self.step(base, command, luck) {
                return Some(done);
            }
            let now = phase(self);
            if seen.contains(&now) {
                break;
            }
            seen.push(now);
        }
        None
    }

    /// Plays one command for good. What the dice gave is left in `rolls`.
    pub fn play(&mut self, slots: &mut [i32], command: Command, luck: u32) -> Option<Status> {
        self.patch.clear();
        let (status, _) = self.step(slots, command, luck)?;
        self.patch.iter().for_each(|&(slot, value)| slots[slot] = value);
        Some(status)
    }

    /// Tries a command at a stop of the latest walk, under each run of luck.
    pub fn try_at(
        &mut self,
        base: &[i32],
        stop: usize,
        command: Command,
        budget: &mut Budget<'_>,
        mut visit: impl FnMut(&mut Self, Trial),
    ) -> Result<(), Exhausted> {
        let (mut luck, mut ways) = (0, 1);
        while luck < ways {
            let known = self.stops[stop].patch.clone();
            budget.spend(self.cost_of_try + (known.len() * known.len()) as u64 / 64)?;
            self.patch.clear();
            self.patch.extend_from_slice(&self.patches[known.clone()]);
            let mut waits = 0;
            let done = self.step_when_allowed(base, command, luck, &mut waits);
            budget.spend(2 * self.cost_of_try * u64::from(waits))?;
            let Some((status, seen)) = done else { break };
            let before = |slot| read(base, &self.patches[known.clone()], slot);
            let after = |slot| read(base, &self.patch, slot);
            let margins = self
                .analysis
                .reserves
                .iter()
                .map(|it| [before(it.slot), after(it.slot)].map(|value| (value - it.lose_at).abs()));
            let trial = Trial {
                status,
                room: RoomId::new(after(Layout::ROOM) as usize),
                luck,
                turns: waits + self.game.turns_of(command),
                has_effect: self.patch.iter().any(|&(slot, value)| !self.is_passive[slot] && value != before(slot)),
                toll: margins.map(|[before, after]| before - after).sum(),
                used_seed: self.streams.is_some() && before(base.len() - 1) != after(base.len() - 1),
            };
            visit(self, trial);
            (luck, ways) = (luck + 1, ways.max(seen));
        }
        Ok(())
    }

    /// Walks outward from `base`, until it comes to `target` or has been everywhere. It keeps one way to each room.
    pub fn walk(&mut self, base: &[i32], target: Option<RoomId>, budget: &mut Budget<'_>) -> Result<(), Exhausted> {
        self.found.drain(..).for_each(|stop| self.least_cost[stop.room] = u32::MAX);
        self.stops.clear();
        self.patches.clear();
        self.queue.clear();
        let room = RoomId::new(base[Layout::ROOM] as usize);
        self.offer(Stop { room, turns: 0, arrival: None, patch: 0..0 }, 0);
        while let Some(Reverse((cost, index))) = self.queue.pop() {
            let Stop { room, turns, .. } = self.found[index as usize];
            if cost > self.least_cost[room] {
                continue;
            }
            let stop = self.stops.len();
            self.stops.push(self.found[index as usize].clone());
            if Some(room) == target {
                break;
            }
            for way in 0..self.ways[room].len() {
                let (command, leads_to) = self.ways[room][way];
                if leads_to.is_some_and(|to| self.least_cost[to] <= cost) {
                    continue;
                }
                self.try_at(base, stop, command, budget, |walker, trial| {
                    let toll = walker.caution.saturating_mul(trial.toll.max(0) as u32);
                    let own = (Self::MOVE * trial.turns).max(1) + if trial.has_effect { Self::SIDE_EFFECT } else { 0 };
                    let cost = cost.saturating_add(own).saturating_add(toll);
                    // An action that changes the world is an errand of its own.
                    let is_walking = leads_to.is_some() || !trial.has_effect;
                    if trial.status == Status::Playing && is_walking && cost < walker.least_cost[trial.room] {
                        let patch = walker.patches.len()..walker.patches.len() + walker.patch.len();
                        walker.patches.extend_from_slice(&walker.patch);
                        let arrival = Some((stop, command, trial.luck));
                        walker.offer(Stop { room: trial.room, turns: turns + trial.turns, arrival, patch }, cost);
                    }
                })?;
            }
        }
        Ok(())
    }

    fn offer(&mut self, stop: Stop, cost: u32) {
        self.least_cost[stop.room] = cost;
        self.queue.push(Reverse((cost, self.found.len() as u32)));
        self.found.push(stop);
    }

    /// The commands of the latest walk, each with its luck, if it ended in this room.
    pub fn way_to(&self, room: RoomId) -> Option<Vec<(Command, u32)>> {
        let last = self.stops.last().filter(|stop| stop.room == room)?;
        let arrivals = std::iter::successors(last.arrival, |&(from, ..)| self.stops[from].arrival);
        let mut way: Vec<_> = arrivals.map(|(_, command, luck)| (command, luck)).collect();
        way.reverse();
        Some(way)
    }
}
