//! Runs the same step again and again, taking another way at its forks each time, until all have been taken.

use std::cell::RefCell;

use crate::game::engine::Chance;
use crate::game::model::Branch;

/// An odometer whose wheels are added as a run comes to them.
#[derive(Default)]
pub(super) struct Choices {
    /// The way taken, and the number of ways, at each fork.
    forks: Vec<(u32, u32)>,
    passed: usize,
    /// What chance gave in this run, as a witness reports it.
    pub rolls: Vec<u32>,
}

impl Choices {
    /// One of `0..ways`.
    pub fn choose(&mut self, ways: u32) -> u32 {
        if self.passed == self.forks.len() {
            self.forks.push((0, ways));
        }
        self.passed += 1;
        self.forks[self.passed - 1].0
    }

    /// Sets up the next run. False when every way has been taken, which leaves the odometer as new.
    pub fn advance(&mut self) -> bool {
        self.passed = 0;
        self.rolls.clear();
        while let Some((taken, ways)) = self.forks.pop() {
            if taken + 1 < ways {
                self.forks.push((taken + 1, ways));
                return true;
            }
        }
        false
    }
}

impl Chance for Choices {
    fn dice(&mut self, count: u32, sides: u32) -> u32 {
        let total = count + self.choose(count * (sides - 1) + 1);
        self.rolls.push(total);
        total
    }

    fn branch(&mut self, branches: &[Branch]) -> usize {
        // Branches that only talk are all one to a search, and an action of many turns would multiply them.
        let only_talks = branches.iter().all(|branch| branch.outcome.effects.is_empty());
        let index = if only_talks { 0 } else { self.choose(branches.len() as u32) };
        self.rolls.push(index + 1);
        index as usize
    }
}

/// For dice and slots that fork on the same odometer.
impl Chance for &RefCell<Choices> {
    fn dice(&mut self, count: u32, sides: u32) -> u32 {
        self.borrow_mut().dice(count, sides)
    }

    fn branch(&mut self, branches: &[Branch]) -> usize {
        self.borrow_mut().branch(branches)
    }
}
