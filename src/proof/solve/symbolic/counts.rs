//! Copies of an item are alike, so a diagram holds how many are in each place, and not where each one is.

use std::ops::Range;

use crate::game::engine::{Game, Layout};

/// The counts of one item. They are further slots, after the engine's own.
pub(super) struct Tally {
    /// The engine's slots.
    pub copies: Range<usize>,
    /// Where a copy can be, in order.
    pub places: Vec<i32>,
    first_count: usize,
}

impl Tally {
    /// The slot that counts the copies in a place.
    pub fn slot(&self, place: i32) -> Option<usize> {
        self.places.binary_search(&place).ok().map(|index| self.first_count + index)
    }
}

pub(super) struct Counts(Vec<Tally>);

impl Counts {
    /// Adds the domains of the counts, and leaves those of the copies with one value, so that they get no level.
    pub fn replacing(game: &Game<'_>, copies: &[Range<usize>], domains: &mut Vec<Vec<i32>>) -> Self {
        let mut tallies = Vec::new();
        for copies in copies {
            let Some(item) = game.layout.item_in(copies.start) else { continue };
            if domains[copies.clone()].iter().all(|domain| domain.len() == 1) {
                continue;
            }
            let own = domains[copies.clone()].iter_mut();
            let mut places: Vec<i32> = own.flat_map(|domain| std::mem::replace(domain, vec![0])).collect();
            places.sort_unstable();
            places.dedup();
            let all = copies.len() as i32;
            let fitting = game.world.limits.carry.and_then(|carry| carry.checked_div(game.world.items[item].weight));
            let most = |place| fitting.filter(|_| place == Layout::BAG).map_or(all, |fitting| fitting.min(all));
            let first_count = domains.len();
            domains.extend(places.iter().map(|&place| (0..=most(place)).collect()));
            tallies.push(Tally { copies: copies.clone(), places, first_count });
        }
        Self(tallies)
    }

    /// The tally that stands in for one of the engine's slots.
    pub fn of_copy(&self, slot: usize) -> Option<&Tally> {
        self.0.get(self.0.partition_point(|it| it.copies.end <= slot)).filter(|it| it.copies.contains(&slot))
    }

    /// The value that a slot or a count has in a state of the engine.
    pub fn value(&self, slots: &[i32], slot: usize) -> i32 {
        let Some(index) = self.0.partition_point(|it| it.first_count <= slot).checked_sub(1) else {
            return slots[slot];
        };
        let Tally { copies, places, first_count } = &self.0[index];
        slots[copies.clone()].iter().filter(|&&place| place == places[slot - first_count]).count() as i32
    }
}
