//! A quest's clock and turn limit, set from a route that wins it.

use std::collections::VecDeque;

use super::Errand;
use crate::game::model::{IdVec, RoomId};
use crate::output::generate::draft::Draft;
use crate::output::generate::theme::RoomRole;
use crate::output::generate::{Difficulty, proved_fewest_turns};

pub(super) struct Pace {
    /// What the clock starts at.
    pub clock: usize,
    /// The length of the route, stops at refuges included.
    pub turns: usize,
}

fn with_slack(needed: usize, difficulty: Difficulty) -> usize {
    (needed * difficulty.choose([250, 175, 125])).div_ceil(100)
}

/// Walks the errands in order, and gives the clock enough for the longest stretch from one refuge to the next.
/// `toll` is the most that entering a hazard takes from the clock, on top of the move.
pub(super) fn measure(draft: &Draft<'_>, errands: &[Errand], toll: usize, difficulty: Difficulty) -> Pace {
    let (mut room, mut open_zones, mut turns) = (draft.world.start, 1, errands.len());
    let (mut stretches, mut stretch) = (Vec::new(), 0);
    for errand in errands.iter().chain([&Errand::at(draft.plan.lair())]) {
        let onward = ways_to(draft, errand.room, open_zones);
        while let Some(next) = onward[room].filter(|_| room != errand.room) {
            (room, turns) = (next, turns + 1);
            stretch += 1 + if draft.role(room) == Some(RoomRole::Hazard) { toll } else { 0 };
            if draft.role(room) == Some(RoomRole::Refuge) {
                stretches.push(std::mem::take(&mut stretch));
            }
        }
        open_zones = errand.opens.map_or(open_zones, |zone| zone + 1);
    }
    stretches.push(stretch);

    let clock = with_slack(stretches.iter().copied().max().unwrap_or_default(), difficulty) + toll + 2;
    let mut left = clock;
    for stretch in stretches {
        if stretch >= left {
            (left, turns) = (clock, turns + 1);
        }
        left -= stretch;
    }
    Pace { clock, turns }
}

/// Slack over the shortest win or, in a quest too large for that to be proved at once, over the walk of its errands.
pub(super) fn turn_limit(draft: &Draft<'_>, walked: usize, difficulty: Difficulty) -> u32 {
    with_slack(proved_fewest_turns(draft).unwrap_or(walked), difficulty) as u32
}

/// For each open room, the next room on a shortest way to the goal.
fn ways_to(draft: &Draft<'_>, goal: RoomId, open_zones: usize) -> IdVec<RoomId, Option<RoomId>> {
    let Draft { world, plan, .. } = draft;
    let mut onward = world.rooms.map(|_| None);
    onward[goal] = Some(goal);
    let mut waiting = VecDeque::from([goal]);
    while let Some(room) = waiting.pop_front() {
        for exit in &world.rooms[room].exits {
            if onward[exit.to].is_none() && plan.sites[exit.to].zone < open_zones {
                onward[exit.to] = Some(room);
                waiting.push_back(exit.to);
            }
        }
    }
    onward
}
