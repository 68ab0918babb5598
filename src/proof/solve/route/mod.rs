//! The shortest route through a set of rooms: all that a plain pitch asks for.
//!
//! The map is shrunk to its core, and three methods then take turns on it, with twice the work each round, until the
//! best walk meets the best bound. Annealing finds good walks. Dynamic programming proves them where the map is
//! narrow, and branch and cut where it is wide or has one-way exits.

mod best;
mod branch;
mod cuts;
mod graph;
mod narrow;
mod pattern;
mod reduce;
mod shortcut;
mod simplex;
#[cfg(test)]
mod tests;
mod tour;

use self::best::Best;
use self::branch::BranchAndCut;
use self::graph::Length;
use self::narrow::EliminationOrder;
use self::reduce::Core;
use self::tour::Annealer;
use super::{Budget, Exhausted};

/// Rooms are `0..exits.len()`. The caller has shown that a route exists.
#[derive(Debug)]
pub(super) struct RouteProblem {
    /// No list has a repeat or a self-loop, and that of `end` is empty.
    pub exits: Vec<Vec<u32>>,
    pub start: u32,
    /// The rooms to visit, each listed once.
    pub stops: Vec<u32>,
    /// `None` to finish at the last stop.
    pub end: Option<u32>,
}

pub(super) struct Route {
    /// The start first.
    pub rooms: Vec<u32>,
    /// In moves. It equals the route's length when that is proven the shortest.
    pub lower_bound: u32,
}

/// The work of the first round, for each node of the core.
const FIRST_ROUND: u64 = 300;

/// The best route that the budget allows. With `enough`, stops once it is settled whether so many moves suffice.
pub(super) fn shortest(problem: &RouteProblem, enough: Option<u32>, budget: &mut Budget) -> Route {
    let core = Core::of(problem);
    let enough = enough.map(|moves| Length::from(moves) - core.offset);
    let mut best = Best::new(&core.graph, tour::nearest_first(&core.graph), enough);
    if !best.is_settled() {
        // However it ends, `best` holds a real walk and a true bound.
        _ = take_turns(&mut best, budget);
    }
    Route { rooms: core.expand(best.walk()), lower_bound: (best.bound() + core.offset) as u32 }
}

fn take_turns(best: &mut Best, budget: &mut Budget) -> Result<(), Exhausted> {
    let mut plan = EliminationOrder::of(best.graph);
    let (mut annealer, mut search) = (None, None);
    let (nodes, stops) = (best.graph.len() as u64, best.graph.stops().count() as u64);
    let mut work = FIRST_ROUND * nodes;
    while budget.left() > 0 {
        if let Some(plan) = plan.take_if(|plan| plan.work <= 4 * work) {
            // A map that proves too wide leaves the other methods their share.
            _ = budget.at_most(budget.left() / 2, |budget| solve_narrow(&plan, best, budget));
        }
        if !best.is_settled() {
            let annealer = match &mut annealer {
                Some(annealer) => annealer,
                None => annealer.insert(Annealer::new(best.graph, budget)?),
            };
            annealer.improve(best, work / nodes * stops, budget)?;
        }
        if best.is_settled() {
            break;
        }
        if let Some(search) = search.get_or_insert_with(|| BranchAndCut::new(best, budget)) {
            search.advance(best, 2 * work, budget)?;
        }
        work = work.saturating_mul(2);
    }
    Ok(())
}

/// With one-way exits the answer is only a bound, but its order of stops is often as good.
fn solve_narrow(plan: &EliminationOrder, best: &mut Best, budget: &mut Budget) -> Result<(), Exhausted> {
    let (walk, length) = plan.solve(best.graph, budget)?;
    best.prove(length);
    let mut stops = best.graph.stops_along(&walk);
    if best.graph.is_walk(&walk) {
        best.offer(walk);
    }
    if !best.is_settled() {
        stops.sort_by_key(|&stop| best.graph.stage[stop]);
        best.offer(tour::join(best.graph, &stops, budget)?.0);
    }
    Ok(())
}
