//! Makes a plan shorter by leaving errands out and by putting them in another order. Each change is played through.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Errand, Moment, Planner};
use crate::game::engine::Status;
use crate::game::model::{Effect, IdVec, RoomId};
use crate::proof::solve::rules::meanings;
use crate::proof::solve::{Budget, Exhausted};

/// Errands, with the moment before each one and after the last.
#[derive(Clone)]
pub(in crate::proof::solve) struct Plan {
    pub errands: Vec<Errand>,
    pub moments: Vec<Moment>,
}

impl Plan {
    pub fn empty(from: Moment) -> Self {
        Self { errands: Vec::new(), moments: vec![from] }
    }

    pub fn end(&self) -> &Moment {
        &self.moments[self.errands.len()]
    }

    pub fn push(&mut self, errand: Errand, after: Moment) {
        self.errands.push(errand);
        self.moments.push(after);
    }

    pub fn truncate(&mut self, errands: usize) {
        self.errands.truncate(errands);
        self.moments.truncate(errands + 1);
    }
}

/// Whether a plan that ends so does what it is for.
pub(in crate::proof::solve) type IsEnd<'f, 'a, 'w> =
    &'f mut dyn FnMut(&mut Planner<'a, 'w>, &Moment, &mut Budget<'_>) -> Result<bool, Exhausted>;

impl<'a, 'w> Planner<'a, 'w> {
    /// The plan with these errands added, as far as they can be done.
    pub fn extend(&mut self, mut plan: Plan, errands: &[Errand], budget: &mut Budget<'_>) -> Result<Plan, Exhausted> {
        for &errand in errands {
            let Some(after) = self.perform(plan.end(), errand, None, budget)? else { break };
            plan.push(errand, after);
        }
        Ok(plan)
    }

    /// Where the budget runs out, the plan is left as the best so far.
    pub fn shorten(
        &mut self,
        plan: &mut Plan,
        is_end: IsEnd<'_, 'a, 'w>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        self.leave_out(plan, is_end, budget)?;
        let distances = self.distances(plan, budget)?;
        while self.reorder(plan, &distances, is_end, budget)? {
            self.leave_out(plan, is_end, budget)?;
        }
        Ok(())
    }

    /// Tries each errand in turn, with the later ones that then cannot be done (Nakhost and Müller).
    fn leave_out(
        &mut self,
        plan: &mut Plan,
        is_end: IsEnd<'_, 'a, 'w>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        const MOST_SKIPPED: usize = 3;
        for index in (0..plan.errands.len()).rev() {
            if let Some(rest) = plan.errands.get(index + 1..).map(<[Errand]>::to_vec) {
                self.try_instead(plan, index, &rest, MOST_SKIPPED, is_end, budget)?;
            }
        }
        Ok(())
    }

    /// Moves short runs of errands to where the map suggests that they save walking. Says whether any did.
    fn reorder(
        &mut self,
        plan: &mut Plan,
        distances: &FxHashMap<RoomId, IdVec<RoomId, i32>>,
        is_end: IsEnd<'_, 'a, 'w>,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Exhausted> {
        const LONGEST_RUN: usize = 4;
        const MOST_PLACES_TRIED: usize = 3;
        let mut has_improved = false;
        for (first, length) in (0..plan.errands.len()).flat_map(|first| (1..=LONGEST_RUN).map(move |it| (first, it))) {
            let (count, past) = (plan.errands.len(), first + length);
            if past >= count {
                continue;
            }
            budget.spend(count as u64 / 2)?;
            // From the end of the errand before one place to the start of the errand at another.
            let leg = |from: usize, to: usize| {
                distances.get(&plan.moments[from].room()).map_or(0, |row| row[plan.errands[to].room])
            };
            let saved = leg(first, first) + leg(past, past) - leg(first, past);
            let places = (0..count).filter(|place| !(first..=past).contains(place));
            let changes = places.map(|place| (leg(place, first) + leg(past, place) - leg(place, place) - saved, place));
            let mut better: Vec<_> = changes.filter(|&(change, _)| change < 0).collect();
            // A near place is likelier to work.
            better.sort_unstable_by_key(|&(change, place)| (place.abs_diff(first), change));
            for (_, place) in better.into_iter().take(MOST_PLACES_TRIED) {
                let mut errands = plan.errands.clone();
                if place < first {
                    errands[place..past].rotate_right(length);
                } else {
                    errands[first..place].rotate_left(length);
                }
                let kept = place.min(first);
                if self.try_instead(plan, kept, &errands[kept..], 0, is_end, budget)? {
                    has_improved = true;
                    break;
                }
            }
        }
        Ok(has_improved)
    }

    /// Replaces all but the first `kept` errands, if that works and is shorter.
    fn try_instead(
        &mut self,
        plan: &mut Plan,
        kept: usize,
        errands: &[Errand],
        mut may_skip: usize,
        is_end: IsEnd<'_, 'a, 'w>,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Exhausted> {
        let mut tail = Plan::empty(plan.moments[kept].clone());
        for &errand in errands {
            match self.perform(tail.end(), errand, None, budget)? {
                Some(after) if after.turns > plan.end().turns => return Ok(false),
                Some(after) => tail.push(errand, after),
                None if may_skip > 0 => may_skip -= 1,
                None => return Ok(false),
            }
            if tail.end().status == Status::Won {
                break;
            }
        }
        let is_shorter = (tail.end().turns, kept + tail.errands.len()) < (plan.end().turns, plan.errands.len());
        if !is_shorter || !is_end(self, tail.end(), budget)? {
            return Ok(false);
        }
        plan.truncate(kept);
        plan.errands.extend(tail.errands);
        plan.moments.extend(tail.moments.into_iter().skip(1));
        Ok(true)
    }

    /// From each room where the plan pauses, the fewest turns to every room, with all locks open.
    fn distances(
        &self,
        plan: &Plan,
        budget: &mut Budget<'_>,
    ) -> Result<FxHashMap<RoomId, IdVec<RoomId, i32>>, Exhausted> {
        let world = self.game.world;
        let onward = |room: RoomId| {
            let effects = world.actions_in(room).flat_map(|id| meanings(self.game, world.scripts[id].effects()));
            let jumps = effects.filter_map(|effect| if let Effect::Go(to) = effect { Some(to) } else { None });
            world.rooms[room].exits.iter().map(|exit| exit.to).chain(jumps).collect::<Vec<_>>()
        };
        let onward: IdVec<RoomId, Vec<RoomId>> = world.rooms.ids().map(onward).collect();
        let (far, mut distances) = (world.rooms.len() as i32, FxHashMap::default());
        for from in plan.moments.iter().map(Moment::room) {
            if distances.contains_key(&from) {
                continue;
            }
            budget.spend(world.rooms.len() as u64)?;
            let (mut row, mut open) = (world.rooms.map(|_| far), VecDeque::from([from]));
            row[from] = 0;
            while let Some(room) = open.pop_front() {
                for &to in &onward[room] {
                    if row[to] == far {
                        row[to] = row[room] + 1;
                        open.push_back(to);
                    }
                }
            }
            distances.insert(from, row);
        }
        Ok(distances)
    }
}
