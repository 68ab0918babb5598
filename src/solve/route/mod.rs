//! The shortest walk that visits some rooms.

use std::collections::{HashMap, VecDeque};

use super::Budget;

/// Rooms are `0..exits.len()`. `exits[r]` has no repeats or self-loops, and `exits[end]` is empty.
/// The caller has shown that a route exists.
pub(super) struct Errand {
    pub exits: Vec<Vec<u32>>,
    pub start: u32,
    /// Distinct rooms to visit.
    pub stops: Vec<u32>,
    /// `None`: finish at the last stop.
    pub end: Option<u32>,
}

pub(super) struct Route {
    /// The start first.
    pub rooms: Vec<u32>,
    /// In moves. It equals the route's length when that is proved optimal.
    pub lower_bound: u32,
}

/// Breadth-first over sets of stops, which suits classroom sizes.
pub(super) fn shortest(errand: &Errand, _enough: Option<u32>, _budget: &mut Budget<'_>) -> Route {
    let bit = |room| errand.stops.iter().position(|&stop| stop == room).map_or(0, |index| 1u128 << index);
    let first = (errand.start, bit(errand.start));
    let mut came_from = HashMap::from([(first, None)]);
    let mut open = VecDeque::from([first]);
    while let Some(state @ (room, seen)) = open.pop_front() {
        if seen.count_ones() as usize == errand.stops.len() && errand.end.is_none_or(|end| end == room) {
            let mut rooms: Vec<u32> = std::iter::successors(Some(state), |at| came_from[at]).map(|at| at.0).collect();
            rooms.reverse();
            return Route { lower_bound: rooms.len() as u32 - 1, rooms };
        }
        for &to in &errand.exits[room as usize] {
            came_from.entry((to, seen | bit(to))).or_insert_with_key(|&next| {
                open.push_back(next);
                Some(state)
            });
        }
    }
    unreachable!("the caller has shown that a route exists")
}
