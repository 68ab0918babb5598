//! Looks for a dead end where there are too many states to visit: it plays badly on purpose, and then proves the loss.

use crate::game::engine::{Command, Silent, State, Status, Stream};
use crate::proof::solve::plan::{Errand, Moment, Plan, Planner};
use crate::proof::solve::relaxation::Goal;
use crate::proof::solve::safety::Suspect;
use crate::proof::solve::search::{Relaxed, SlotAnalysis};
use crate::proof::solve::{Budget, Exhausted, Path};

/// How to prove that a state cannot be won.
#[derive(Clone, Copy)]
pub(in crate::proof::solve) enum Proof<'s> {
    /// The relaxation does not reach the win.
    Quick,
    /// That, or the states that can follow are few, and none of them wins.
    Thorough(&'s SlotAnalysis),
    /// The lost states are known.
    Listed(&'s dyn Fn(&[i32]) -> bool),
}

impl Proof<'_> {
    const FEW_STATES: u64 = 20_000;

    fn shows_lost(
        self,
        planner: &mut Planner<'_, '_>,
        slots: &[i32],
        budget: &mut Budget<'_>,
    ) -> Result<bool, Exhausted> {
        let slots = &slots[..planner.game.layout.ranges.len()];
        Ok(match self {
            Self::Listed(is_lost) => is_lost(slots),
            _ if !planner.relaxation.may_win(slots, budget)? => true,
            Self::Quick => false,
            Self::Thorough(analysis) => budget
                .at_most(Self::FEW_STATES, |budget| Relaxed::explore(planner.game, analysis, slots, budget))
                .is_ok_and(|mut states| !states.can_win(slots)),
        })
    }

    fn shows_dead_end(
        self,
        planner: &mut Planner<'_, '_>,
        moment: &Moment,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Exhausted> {
        Ok(moment.status == Status::Playing && self.shows_lost(planner, &moment.slots, budget)?)
    }

    fn quicker(self) -> Self {
        if let Self::Thorough(_) = self { Self::Quick } else { self }
    }
}

pub(in crate::proof::solve) struct Hunt<'h, 'a, 'w> {
    pub planner: &'h mut Planner<'a, 'w>,
    pub suspects: &'h [Suspect],
    pub proof: Proof<'h>,
}

impl Hunt<'_, '_, '_> {
    /// Goes straight for each suspect, so as to give it before anything else has been seen to.
    pub fn try_suspects(&mut self, budget: &mut Budget<'_>) -> Result<Option<Path>, Exhausted> {
        let (start, style) = (self.planner.game.start(), self.planner.style(0).heeding_clocks());
        let empty = self.planner.begin(style, &start);
        let mut by_distance = Vec::new();
        for &(room, command) in self.suspects {
            let estimate = self.planner.relaxation.estimate(&start.slots, Goal::Ready(room, command), budget)?;
            by_distance.extend(estimate.map(|deeds| (deeds, Errand::new(room, command))));
        }
        by_distance.sort_by_key(|&(deeds, _)| deeds);
        for (done, &(_, errand)) in by_distance.iter().enumerate() {
            // One suspect that is out of reach must leave something for the others.
            let share = budget.left() / (1 + by_distance.len() - done).min(8) as u64;
            if let Ok(Some(path)) = budget.at_most(share, |budget| self.try_suspect(empty.clone(), errand, budget)) {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }

    /// Tries a suspect under each run of luck, and after leaving behind each item, or all of them.
    fn try_suspect(
        &mut self,
        empty: Plan,
        suspect: Errand,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Path>, Exhausted> {
        const RUNS_OF_LUCK: u32 = 6;
        let world = self.planner.game.world;
        let Some(errands) =
            self.planner.search(empty.end(), Goal::Ready(suspect.room, suspect.command), u64::MAX, budget)?
        else {
            return Ok(None);
        };
        let mut plan = self.planner.extend(empty, &errands, budget)?;
        let held = if world.limits.can_drop() { self.planner.held(&plan.end().slots) } else { Vec::new() };
        let drops: Vec<Errand> = held.into_iter().map(|item| Errand::new(suspect.room, Command::Drop(item))).collect();
        let leaving = [&[][..]].into_iter().chain(drops.chunks(1)).chain((drops.len() > 1).then_some(&drops[..]));
        let mut tried = Vec::new();
        for left_behind in leaving {
            for luck in 0..if world.has_dice() { RUNS_OF_LUCK } else { 1 } {
                plan.truncate(errands.len());
                plan = self.planner.extend(plan, &[left_behind, &[Errand { luck, ..suspect }]].concat(), budget)?;
                if plan.errands.len() <= errands.len() + left_behind.len() || tried.contains(&plan.end().slots) {
                    continue;
                }
                tried.push(plan.end().slots.clone());
                let proof = if left_behind.is_empty() { self.proof } else { self.proof.quicker() };
                if let Some(path) = self.witness(&plan, proof, budget)? {
                    return Ok(Some(path));
                }
            }
        }
        Ok(None)
    }

    /// Plays at random, with a liking for near errands, for suspects, and for doing the same again.
    pub fn wander(&mut self, walks: std::ops::Range<u64>, budget: &mut Budget<'_>) -> Result<Option<Path>, Exhausted> {
        const LONGEST_WALK: usize = 120;
        let (game, style) = (self.planner.game, self.planner.style(0).heeding_clocks());
        for walk in walks {
            let (mut plan, mut stream) = (self.planner.begin(style, &game.start()), Stream::new(walk));
            for _ in 0..LONGEST_WALK {
                let Some(errand) = self.whim(&plan, &mut stream, budget)? else { break };
                let is_in_time = |after: &Moment| game.world.limits.turns.is_none_or(|limit| after.turns < limit);
                let after = self.planner.perform(plan.end(), errand, None, budget)?;
                if let Some(after) = after.filter(|after| after.status == Status::Playing && is_in_time(after)) {
                    plan.push(errand, after);
                    if let Some(path) = self.witness(&plan, self.proof.quicker(), budget)? {
                        return Ok(Some(path));
                    }
                }
            }
            if let Some(path) = self.witness(&plan, self.proof, budget)? {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }

    fn whim(&mut self, plan: &Plan, stream: &mut Stream, budget: &mut Budget<'_>) -> Result<Option<Errand>, Exhausted> {
        let mut errands = self.planner.errands(plan.end(), budget)?;
        let is_repeat =
            |it: &Errand| plan.errands.last().is_some_and(|last| (last.room, last.command) == (it.room, it.command));
        match stream.below(8) {
            0..=3 if errands.iter().any(is_repeat) => errands.retain(is_repeat),
            4 if !self.suspects.is_empty() => {
                let (room, command) = self.suspects[stream.below(self.suspects.len())];
                return Ok(Some(Errand { luck: stream.below(6) as u32, ..Errand::new(room, command) }));
            }
            5 if self.planner.game.world.limits.can_drop() => {
                let room = errands.get(stream.below(errands.len().max(1))).map_or(plan.end().room(), |it| it.room);
                let held = self.planner.held(&plan.end().slots).into_iter();
                errands.splice(..0, held.map(|item| Errand::new(room, Command::Drop(item))));
            }
            _ => {}
        }
        let mut draw = || stream.below(errands.len().max(1));
        Ok(errands.get(draw().min(draw())).copied())
    }

    /// Where a plan ends in a dead end, a short way there in real play that stops at the command which loses the game.
    fn witness(&mut self, plan: &Plan, proof: Proof<'_>, budget: &mut Budget<'_>) -> Result<Option<Path>, Exhausted> {
        if !proof.shows_dead_end(self.planner, plan.end(), budget)? {
            return Ok(None);
        }
        let mut plan = plan.clone();
        let is_quick = proof.quicker().shows_dead_end(self.planner, plan.end(), budget)?;
        let _ = budget.at_most(budget.left() / 2, |budget| {
            let proof = if is_quick { proof.quicker() } else { proof };
            self.planner.shorten(
                &mut plan,
                &mut |planner, end, budget| proof.shows_dead_end(planner, end, budget),
                budget,
            )
        });
        let (game, mut path) = (self.planner.game, self.planner.path(&plan));
        let mut states: Vec<State> = vec![game.start()];
        let mut dice = path.scripted_dice();
        let mut rolls_used = vec![0];
        for &command in &path.commands {
            let mut state = states[states.len() - 1].clone();
            if game.play(&mut state, command, &mut dice, &mut Silent).is_err() || state.status != Status::Playing {
                break;
            }
            states.push(state);
            rolls_used.push(path.rolls.len() - dice.left());
        }
        // The turn limit may have cut it short, so the state where it really ends is proved lost again.
        let is_whole = states.len() > path.commands.len();
        if !is_whole && !self.proof.shows_lost(self.planner, &states[states.len() - 1].slots, budget)? {
            return Ok(None);
        }
        let mut kept = states.len() - 1;
        while kept > 0 && self.proof.shows_lost(self.planner, &states[kept - 1].slots, budget) == Ok(true) {
            kept -= 1;
        }
        path.commands.truncate(kept);
        path.rolls.truncate(rolls_used[kept]);
        Ok(Some(path))
    }
}
