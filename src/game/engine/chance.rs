//! Where luck comes from.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::game::model::Branch;

/// Play supplies a seeded [`Stream`]; a search supplies each outcome in turn.
pub(crate) trait Chance {
    /// The total of `count` dice.
    fn dice(&mut self, count: u32, sides: u32) -> u32;
    /// The index of one branch of a `roll`.
    fn branch(&mut self, branches: &[Branch]) -> usize;
}

/// The numbers of a seed: xoshiro256++, its state filled by `SplitMix64`.
///
/// A seed must deal the same game in every release and in every exported program. So each choice takes exactly one
/// raw number, and none goes through `rand`'s ranges or shuffles, which change between its versions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stream {
    generator: Xoshiro256PlusPlus,
    position: usize,
}

impl Stream {
    pub fn new(seed: u64) -> Self {
        Self { generator: Xoshiro256PlusPlus::seed_from_u64(seed), position: 0 }
    }

    /// How many numbers have been taken.
    pub fn position(&self) -> usize {
        self.position
    }

    /// A number from 0 to `bound - 1`. The top bit is dropped so that Java's signed `long` gives the same answer.
    pub fn below(&mut self, bound: usize) -> usize {
        self.position += 1;
        ((self.generator.next_u64() >> 1) % bound as u64) as usize
    }

    /// A number from `low` to `high`, both included.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below((high - low + 1) as usize) as i32
    }
}

impl Chance for Stream {
    fn dice(&mut self, count: u32, sides: u32) -> u32 {
        (0..count).map(|_| self.below(sides as usize) as u32 + 1).sum()
    }

    fn branch(&mut self, branches: &[Branch]) -> usize {
        let ticket = self.below(branches.iter().map(|branch| branch.odds as usize).sum());
        let mut tickets = 0;
        let passed = branches.iter().take_while(|branch| {
            tickets += branch.odds as usize;
            tickets <= ticket
        });
        passed.count()
    }
}
