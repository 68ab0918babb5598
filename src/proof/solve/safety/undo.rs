//! Commands that can be undone: whatever the state, the player can come back to it, or to one that is no worse.
//!
//! The engine runs the command once for each way that it can go, and each run shows a little of the state: a door
//! that let the player through was open. The way back may rely only on that, and on what is always true in the room.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::knowledge::{Changes, Claim, Gaps, Knowledge, PartialState};
use super::preferences::{Preferences, Trend};
use crate::game::engine::{Command, Game, Layout, Silent, Status};
use crate::game::model::{Effect, FlagId, Id, IdVec, RoomId};
use crate::proof::solve::choices::Choices;
use crate::proof::solve::relaxation::Relaxation;
use crate::proof::solve::search::{SlotAnalysis, by_slot};
use crate::proof::solve::supply::Supply;
use crate::proof::solve::{Budget, Exhausted};

pub(super) struct Undoing<'r, 'a, 'w> {
    game: &'r Game<'w>,
    analysis: &'a SlotAnalysis,
    preferences: &'r Preferences<'r, 'w>,
    supply: &'r Supply<'r, 'w>,
    relaxation: &'r mut Relaxation<'a, 'w>,
    start: &'r [i32],
    fixed: Vec<Option<i32>>,
    /// The slots of `once` scripts that have nothing left to give when they have run.
    is_spent_freely: FxHashSet<usize>,
    /// For a flag or an item, the rooms that can be reached without it.
    reach_without: FxHashMap<usize, IdVec<RoomId, bool>>,
}

impl<'r, 'a, 'w> Undoing<'r, 'a, 'w> {
    const MOST_CASES: usize = 2048;
    /// How many unknown things on the way back are tried both ways.
    const MOST_SPLITS: u32 = 4;

    pub fn new(
        (game, analysis): (&'r Game<'w>, &'a SlotAnalysis),
        preferences: &'r Preferences<'r, 'w>,
        supply: &'r Supply<'r, 'w>,
        relaxation: &'r mut Relaxation<'a, 'w>,
        start: &'r [i32],
    ) -> Self {
        let mut fixed = by_slot(game, &analysis.fixed_when_relaxed);
        fixed[Layout::LOAD] = game.world.bag_holds_everything().then_some(0);
        let only_sets_for_good = |id| {
            let effects = &preferences.effects[id];
            preferences.that_matter(&game.world.scripts[id].outcome.effects) == *effects
                && effects.iter().all(|effect| matches!(*effect, Effect::Set(flag) if supply.is_final(flag, true)))
        };
        let is_spent_freely = game.layout.once_slots().filter(|it| only_sets_for_good(it.0)).map(|it| it.1).collect();
        Self {
            game,
            analysis,
            preferences,
            supply,
            relaxation,
            start,
            fixed,
            is_spent_freely,
            reach_without: FxHashMap::default(),
        }
    }

    pub fn can_undo(&mut self, room: RoomId, command: Command, budget: &mut Budget<'_>) -> Result<bool, Exhausted> {
        let (choices, ranges) = (RefCell::new(Choices::default()), &self.game.layout.ranges);
        for _ in 0..Self::MOST_CASES {
            let mut before = Knowledge::default();
            before.learn(Claim { slot: Layout::ROOM, value: room.index() as i32, holds: true }, &ranges[Layout::ROOM]);
            let gaps = Gaps::Fork(&choices);
            let mut state = PartialState { ranges, fixed: &self.fixed, before: &mut before, changes: Vec::new(), gaps };
            let status = self.game.step(&mut state, command, &mut &choices, &mut Silent);
            let changes = state.into_changes();
            budget.spend(self.cost_of_step(&before))?;
            if status == Ok(Status::Playing) && !self.comes_back(room, before, &changes, Self::MOST_SPLITS, budget)? {
                return Ok(false);
            }
            if !choices.borrow_mut().advance() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn cost_of_step(&self, known: &Knowledge) -> u64 {
        (6 + known.len() * known.len() / 16 + self.analysis.longest_turn / 32) as u64
    }

    fn comes_back(
        &mut self,
        room: RoomId,
        mut before: Knowledge,
        changes: &Changes,
        splits: u32,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Exhausted> {
        let ranges = &self.game.layout.ranges;
        // Which copy a rule moves depends on where all of them lie, and the other arguments do not allow for that.
        let is_copy = |slot| self.game.layout.item_in(slot).is_some_and(|item| self.game.world.items[item].copies > 1);
        if changes.iter().any(|change| is_copy(change.0)) {
            return Ok(false);
        }
        let question = loop {
            let Some(questions) = self.search_back(room, &mut before, changes, budget)? else { return Ok(true) };
            let known = before.len();
            for slot in questions.iter().map(|question| question.slot) {
                if let Some(value) = self.invariant(room, slot, budget)?.filter(|_| before.value(slot).is_none()) {
                    before.learn(Claim { slot, value, holds: true }, &ranges[slot]);
                }
            }
            if before.len() == known {
                break questions.first().copied();
            }
        };
        let Some(question) = question.filter(|_| splits > 0) else { return Ok(false) };
        for holds in [false, true] {
            let mut case = before.clone();
            case.learn(Claim { holds, ..question }, &ranges[question.slot]);
            if !self.comes_back(room, case, changes, splits - 1, budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `None` where there is a way back or a win. Otherwise, what the search would have liked to know.
    fn search_back(
        &self,
        origin: RoomId,
        before: &mut Knowledge,
        changes: &Changes,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Vec<Claim>>, Exhausted> {
        let (world, ranges) = (self.game.world, &self.game.layout.ranges);
        if self.losses(before, changes).next().is_none() {
            return Ok(None);
        }
        let (mut reached, mut seen) = (vec![changes.clone()], FxHashSet::from_iter([changes.clone()]));
        let (mut questions, mut near_miss, mut luck) = (Vec::new(), None, Choices::default());
        for next in 0..64 + 4 * world.rooms.len() {
            let Some(from) = reached.get(next).cloned() else { break };
            let room = from.first().filter(|it| it.0 == Layout::ROOM).map_or(origin, |it| RoomId::new(it.1 as usize));
            let (homeward, others): (Vec<_>, Vec<_>) = world.rooms[room].exits.iter().partition(|it| it.to == origin);
            let exits = homeward.into_iter().chain(others).map(|exit| Command::Go(exit.direction));
            for command in
                exits.chain(world.actions_in(room).filter(|&id| self.analysis.is_relevant[id]).map(Command::Act))
            {
                loop {
                    budget.spend(self.cost_of_step(before) + from.len() as u64)?;
                    let (fixed, changes, gaps) = (&self.fixed[..], from.clone(), Gaps::Note(None));
                    let mut state = PartialState { ranges, fixed, before, changes, gaps };
                    let status = self.game.step(&mut state, command, &mut luck, &mut Silent);
                    if let Gaps::Note(Some(question)) = state.gaps {
                        questions.extend((!questions.contains(&question)).then_some(question));
                    } else if status == Ok(Status::Won) {
                        return Ok(None);
                    } else if status == Ok(Status::Playing) {
                        let changes = state.into_changes();
                        let mut losses = self.losses(before, &changes);
                        let Some((slot, value)) = losses.next() else { return Ok(None) };
                        // This is a way back if one flag was as it is now.
                        if self.flag_in(slot).is_some() && before.value(slot).is_none() && losses.next().is_none() {
                            near_miss.get_or_insert(Claim { slot, value, holds: true });
                        }
                        drop(losses);
                        reached.extend(seen.insert(changes.clone()).then_some(changes));
                    }
                    if !luck.advance() {
                        break;
                    }
                }
            }
        }
        Ok(Some(near_miss.into_iter().chain(questions).collect()))
    }

    /// The changes that might leave the player worse off.
    fn losses(&self, before: &Knowledge, changes: &Changes) -> impl Iterator<Item = (usize, i32)> {
        changes.iter().copied().filter(|&(slot, now)| !self.is_no_worse(slot, before.value(slot), now))
    }

    fn is_no_worse(&self, slot: usize, was: Option<i32>, now: i32) -> bool {
        let world = self.game.world;
        if was == Some(now) || self.is_spent_freely.contains(&slot) {
            true
        } else if let Some(flag) = self.flag_in(slot) {
            self.preferences.is_pure_gain(if now == 1 { Effect::Set(flag) } else { Effect::Clear(flag) })
        } else if let Some(item) = self.game.layout.item_in(slot) {
            now == Layout::BAG && world.items[item].copies == 1 && self.preferences.is_pure_gain(Effect::Give(item))
        } else {
            world.counters.ids().any(|id| self.game.layout.counter(id) == slot)
                && was.is_some_and(|was| self.preferences.objectors(slot, Trend::of(now > was)).is_empty())
        }
    }

    fn flag_in(&self, slot: usize) -> Option<FlagId> {
        let index = slot.checked_sub(Layout::flag(FlagId::new(0)))?;
        (index < self.game.world.flags.len()).then(|| FlagId::new(index))
    }

    /// The value that a slot has whenever the player is in a room: it never changes back, and no way there does without it.
    fn invariant(&mut self, room: RoomId, slot: usize, budget: &mut Budget<'_>) -> Result<Option<i32>, Exhausted> {
        let value = match (self.flag_in(slot), self.game.layout.item_in(slot)) {
            (Some(flag), _) if self.supply.is_final(flag, false) => return Ok(Some(0)),
            (Some(flag), _) if self.supply.is_final(flag, true) => 1,
            (_, Some(item)) if self.game.world.items[item].copies == 1 && self.relaxation.is_stuck_in_bag[item] => {
                Layout::BAG
            }
            _ => return Ok(None),
        };
        if !self.reach_without.contains_key(&slot) {
            let reach = self.relaxation.without(&[slot], |it| it.rooms_in_reach(self.start, budget))?;
            self.reach_without.insert(slot, reach);
        }
        Ok((self.start[slot] == value || !self.reach_without[&slot][room]).then_some(value))
    }
}
