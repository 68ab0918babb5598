//! The map with only its stops left, joined by their distances. A few stops in a large map make a small problem.

use super::graph::{Dijkstra, Length, RouteEdge, RouteGraph};
use crate::proof::solve::{Budget, Exhausted};

/// The table of distances is quadratic, so it is made for this many stops at most.
const MOST_STOPS: usize = 500;

/// Node `i` of the result is the `i`th stop. A link is left out where going by another stop is no longer.
pub(super) fn between_stops(graph: &RouteGraph, budget: &mut Budget) -> Result<RouteGraph, Exhausted> {
    let stops: Vec<_> = graph.stops().collect();
    let work = (stops.len() * graph.len()) as u64;
    if stops.len() > MOST_STOPS || work > budget.left() / 2 {
        return Err(Exhausted);
    }
    budget.spend(work)?;
    let mut explorer = Dijkstra::new(&graph.links);
    let mut table = vec![vec![None; stops.len()]; stops.len()];
    let mut nearest_first = vec![Vec::new(); stops.len()];
    for (from, &stop) in stops.iter().enumerate() {
        for (node, length) in explorer.from([stop]).skip(1) {
            if let Ok(to) = stops.binary_search(&node) {
                table[from][to] = Some(length);
                nearest_first[from].push(RouteEdge { to, length });
            }
        }
    }
    let direct = |all: Vec<RouteEdge>| {
        let mut kept: Vec<RouteEdge> = Vec::new();
        for link in all {
            let by = |other: &RouteEdge| table[other.to][link.to].map(|rest: Length| other.length + rest);
            if !kept.iter().any(|other| by(other) == Some(link.length)) {
                kept.push(link);
            }
        }
        kept
    };
    Ok(RouteGraph {
        links: nearest_first.into_iter().map(direct).collect(),
        is_stop: vec![true; stops.len()],
        stage: stops.iter().map(|&stop| graph.stage[stop]).collect(),
    })
}
