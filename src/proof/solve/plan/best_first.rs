//! Greedy best-first search over errands, after LAMA (Richter and Westphal).
//!
//! An errand is ranked by the estimate of the state before it, and is carried out only when its turn comes.

use rustc_hash::FxHashMap;

use super::errand::{Breadth, Promise, Prospect};
use super::frontier::{Frontier, Origin, Work};
use super::{Errand, Moment, Planner};
use crate::game::engine::{Layout, Status};
use crate::proof::solve::relaxation::Goal;
use crate::proof::solve::search::Table;
use crate::proof::solve::{Budget, Exhausted};

/// A fingerprint. Two that collide only make a state wait longer for its turn.
type Outlook = u64;

/// Unlike a library's hash, this is the same on every platform, as a verdict must be.
fn mix(outlook: Outlook, fact: u64) -> Outlook {
    (outlook.rotate_left(23) ^ fact).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

struct Node {
    moment: Moment,
    arrival: Option<(usize, Errand)>,
    origin: Origin,
}

impl Planner<'_, '_> {
    /// Errands that lead to the goal. It gives up after `stall` steps of work that bring the goal no nearer. `None`
    /// proves nothing in any case, because errands do not cover every way to play.
    pub fn search(
        &mut self,
        from: &Moment,
        goal: Goal,
        stall: u64,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Vec<Errand>>, Exhausted> {
        let ranges = [&self.game.layout.ranges[..], &[0..=i32::MAX]].concat();
        let mut table = Table::new(&ranges, &self.analysis.idle, &self.analysis.reserves, &self.analysis.copies);
        let (mut nodes, mut frontier) = (Vec::<Node>::new(), Frontier::new());
        let (mut best_margins, mut left_at_progress) = (FxHashMap::default(), budget.left());
        let mut next = Some((from.clone(), None));
        while left_at_progress - budget.left() <= stall {
            if let Some((moment, arrival)) = next.take() {
                if self.is_at(goal, &moment, budget)? {
                    let arrivals = std::iter::successors(arrival, |&(node, _): &(usize, Errand)| nodes[node].arrival);
                    let mut errands: Vec<Errand> = arrivals.map(|(_, errand)| errand).collect();
                    errands.reverse();
                    return Ok(Some(errands));
                }
                budget.spend(16 + moment.slots.len() as u64 / 4)?;
                if moment.status == Status::Playing
                    && table.insert(&moment.slots).1
                    && let Some(estimate) = self.relaxation.estimate(&moment.slots, goal, budget)?
                {
                    if frontier.note(estimate) {
                        left_at_progress = budget.left();
                    }
                    let (outlook, margin) = self.outlook(&moment.slots);
                    let best_margin = best_margins.entry((estimate, outlook)).or_insert(i64::MIN);
                    let is_stale = margin <= *best_margin;
                    *best_margin = margin.max(*best_margin);
                    let origin = Origin { node: nodes.len() as u32, estimate, turns: moment.turns, is_stale };
                    let node = Node { moment, arrival, origin };
                    self.list(&node, Breadth::Promising, &mut frontier, budget)?;
                    frontier.push(origin, Work::Widen, Promise::Other, 0);
                    nodes.push(node);
                }
            }
            match frontier.pop(budget)? {
                Some((node, Work::Do(errand))) => {
                    let after = self.perform(&nodes[node].moment, errand, None, budget)?;
                    next = after.map(|after| (after, Some((node, errand))));
                }
                Some((node, Work::Widen)) => self.list(&nodes[node], Breadth::All, &mut frontier, budget)?,
                None => break,
            }
        }
        Ok(None)
    }

    /// What bears on the latest relaxed plan: its steps, the room, the dice, and where its items and the keys are. Beside
    /// that, how far the reserves are from their losses.
    fn outlook(&self, slots: &[i32]) -> (Outlook, i64) {
        let world = self.game.world;
        let matters = |item| self.is_key[item] || self.relaxation.is_needed[item];
        let places = world.items.ids().filter(|&it| matters(world.first_copy(it))).map(|it| self.game.layout.item(it));
        let facts = places
            .chain([Layout::ROOM, slots.len() - 1])
            .map(|slot| (slot as u64) << 32 | u64::from(slots[slot] as u32));
        let margins = self.analysis.reserves.iter().map(|it| i64::from(slots[it.slot].abs_diff(it.lose_at)));
        (facts.chain(self.relaxation.planned().map(|operator| !(operator as u64))).fold(0, mix), margins.sum())
    }

    fn is_at(&mut self, goal: Goal, moment: &Moment, budget: &mut Budget<'_>) -> Result<bool, Exhausted> {
        Ok(match goal {
            Goal::Win => moment.status == Status::Won,
            Goal::Ready(room, command) => {
                moment.status == Status::Playing
                    && self.perform(moment, Errand::new(room, command), None, budget)?.is_some()
            }
        })
    }

    fn list(
        &mut self,
        node: &Node,
        breadth: Breadth,
        frontier: &mut Frontier,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        for Prospect { errand, promise, distance } in self.prospects(&node.moment.slots, breadth, budget)? {
            let blur = self.noise.as_mut().map_or(0, |noise| noise.below(2 + distance as usize) as u32);
            frontier.push(node.origin, Work::Do(errand), promise, distance + blur);
        }
        Ok(())
    }
}
