//! Turns "this set can be reached" into commands of real play.
//!
//! States are ranked by the fewest deeds between them and the target, where a deed is an action or a pickup that is
//! for good. A short breadth-first search then finds each way down to a lower rank.

use super::diagram::StateSet;
use super::drop_heuristic::DropHeuristic;
use super::probe::Transition;
use super::relation::{Relation, Traversal};
use super::{Symbolic, touches};
use crate::game::engine::{Command, Game, State, Status};
use crate::proof::solve::search::{Search, SearchOutcome, Visit};
use crate::proof::solve::{Budget, Exhausted, Path};

pub(in crate::proof::solve) struct Guide<'s> {
    symbolic: &'s Symbolic,
    target: StateSet,
    /// The states at most 0, 1, 2… deeds from the target.
    ranks: Vec<StateSet>,
}

impl Symbolic {
    /// `None` where the target cannot be reached from these slots even in the relaxed game.
    pub fn guide(
        &mut self,
        game: &Game<'_>,
        from: &[i32],
        target: StateSet,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Guide<'_>>, Exhausted> {
        // Counting pickups where items must be juggled would make each rank as intricate as the route itself.
        let must_juggle = game.world.limits.can_drop() && !game.world.bag_holds_everything();
        let is_deed = |rule: &&Transition| match rule.command {
            Some(Command::Act(_)) => true,
            Some(Command::Get(_)) => !must_juggle,
            _ => false,
        };
        let (deeds, free): (Vec<&Transition>, Vec<&Transition>) = self.rules.iter().partition(is_deed);
        let mut free = Relation::repeating(touches(free), Traversal::Backward);
        let deed = free.step(touches(deeds), Traversal::Backward);
        let mut rank = free.close(target, &mut self.diagrams, budget)?;
        let mut ranks = vec![rank];
        while !self.contains(rank, from) {
            let one_deed_away = free.after(deed, rank, &mut self.diagrams, budget)?;
            let wider = self.diagrams.union(rank, one_deed_away);
            if std::mem::replace(&mut rank, wider) == wider {
                return Ok(None);
            }
            ranks.push(rank);
        }
        Ok(Some(Guide { symbolic: self, target, ranks }))
    }
}

impl Guide<'_> {
    /// A real path into the target or, if that is the states about to win, to a win. `None` proves nothing: a limit
    /// or the dice may spoil this path and not another. Each leg looks `stride` deeds ahead.
    pub fn follow(&self, search: Search<'_, '_>, from: &State, stride: usize, budget: &mut Budget<'_>) -> Option<Path> {
        let drop_heuristic = DropHeuristic::new(search.game);
        search.in_legs(from, |search, state| {
            (!self.is_goal(&state.slots, state.status))
                .then(|| self.leg(search, &drop_heuristic, state, stride, budget))
        })
    }

    fn is_goal(&self, slots: &[i32], status: Status) -> bool {
        if self.target == self.symbolic.about_to_win {
            status == Status::Won
        } else {
            status == Status::Playing && self.symbolic.contains(self.target, slots)
        }
    }

    /// Tries to get on by disturbing few items, then more, and last by any means: bad dice or a low clock may
    /// force a way through higher ranks.
    fn leg(
        &self,
        search: Search<'_, '_>,
        drop_heuristic: &DropHeuristic<'_, '_>,
        from: &State,
        stride: usize,
        budget: &mut Budget<'_>,
    ) -> SearchOutcome {
        let rank = self.ranks.partition_point(|&rank| !self.symbolic.contains(rank, &from.slots));
        let lower = rank.checked_sub(stride).map(|lower| self.ranks[lower]);
        for most_disturbed in [Some(stride), Some(stride + 1), Some(usize::MAX), None] {
            let outcome = search.run(from, budget, |command, slots, status| {
                let is_within = |set: StateSet| status == Status::Playing && self.symbolic.contains(set, slots);
                if self.is_goal(slots, status) || lower.is_some_and(is_within) {
                    Visit::Goal
                } else if most_disturbed.is_none_or(|most| {
                    drop_heuristic.allows(command, &from.slots, slots, most) && is_within(self.ranks[rank])
                }) {
                    Visit::Explore
                } else {
                    Visit::Skip
                }
            });
            if !matches!(outcome, SearchOutcome::Impossible) {
                return outcome;
            }
        }
        SearchOutcome::Impossible
    }
}
