//! A quest's clock and turn limit, set from a route that wins it.

use std::collections::VecDeque;

use super::Errand;
use super::rules::HAZARD_TOLL;
use crate::generate::draft::Draft;
use crate::generate::theme::Role;
use crate::generate::{Difficulty, proved_fewest_turns};
use crate::model::{IdVec, ItemId, Place, RoomId, World};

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
pub(super) fn measure(draft: &Draft<'_>, errands: &[Errand], carry: usize, difficulty: Difficulty) -> Pace {
    let mut walker = Walker {
        draft,
        carry,
        room: draft.world.start,
        places: draft.world.items.map(|item| item.start),
        open_zones: 1,
        turns: 0,
        stretches: vec![0],
    };
    errands.iter().for_each(|&errand| walker.run(errand));
    walker.walk_to(draft.plan.lair());

    let clock = with_slack(walker.stretches.iter().copied().max().unwrap_or_default(), difficulty) + HAZARD_TOLL + 2;
    let (mut left, mut turns) = (clock, walker.turns);
    for stretch in walker.stretches {
        if stretch >= left {
            (left, turns) = (clock, turns + 1);
        }
        left -= stretch;
    }
    Pace { clock, turns }
}

/// Slack over the shortest win or, in a quest too large for that to be proved at once, over the walk of its errands.
pub(super) fn turn_limit(world: &World, walked: usize, difficulty: Difficulty) -> u32 {
    with_slack(proved_fewest_turns(world).unwrap_or(walked), difficulty) as u32
}

struct Walker<'d, 't> {
    draft: &'d Draft<'t>,
    carry: usize,
    room: RoomId,
    places: IdVec<ItemId, Place>,
    open_zones: usize,
    turns: usize,
    /// What the clock loses between one refuge and the next.
    stretches: Vec<usize>,
}

impl Walker<'_, '_> {
    fn run(&mut self, errand: Errand) {
        match errand {
            Errand::Fetch(item) => {
                if let Place::Room(room) = self.places[item] {
                    self.walk_to(room);
                    self.take(item);
                }
            }
            Errand::Act { room, spends, gains, opens } => {
                self.walk_to(room);
                self.turns += 1;
                for (item, place) in [(spends, Place::Nowhere), (gains, Place::Bag)] {
                    item.inspect(|&item| self.places[item] = place);
                }
                self.open_zones = opens.map_or(self.open_zones, |zone| zone + 1);
            }
        }
    }

    fn take(&mut self, item: ItemId) {
        if self.places[item] == Place::Room(self.room) {
            self.places[item] = Place::Bag;
            self.turns += 1;
        }
    }

    fn walk_to(&mut self, goal: RoomId) {
        let draft = self.draft;
        let onward = self.ways_to(goal);
        while let Some(next) = onward[self.room].filter(|_| self.room != goal) {
            self.room = next;
            self.turns += 1;
            let cost = 1 + if draft.role(next) == Some(Role::Hazard) { HAZARD_TOLL } else { 0 };
            if let Some(stretch) = self.stretches.last_mut() {
                *stretch += cost;
            }
            if draft.role(next) == Some(Role::Refuge) {
                self.stretches.push(0);
            }
            for &item in &draft.world.rooms[next].items {
                // One place in the bag is kept for the errand in hand, so nothing ever has to be dropped.
                if self.places.iter().filter(|&&place| place == Place::Bag).count() + 1 < self.carry {
                    self.take(item);
                }
            }
        }
    }

    /// For each open room, the next room on a shortest way to the goal.
    fn ways_to(&self, goal: RoomId) -> IdVec<RoomId, Option<RoomId>> {
        let Draft { world, plan, .. } = self.draft;
        let mut onward = world.rooms.map(|_| None);
        onward[goal] = Some(goal);
        let mut waiting = VecDeque::from([goal]);
        while let Some(room) = waiting.pop_front() {
            for exit in &world.rooms[room].exits {
                if onward[exit.to].is_none() && plan.sites[exit.to].zone < self.open_zones {
                    onward[exit.to] = Some(room);
                    waiting.push_back(exit.to);
                }
            }
        }
        onward
    }
}
