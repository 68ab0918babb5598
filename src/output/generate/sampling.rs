//! Choices from the seeded stream. Each takes a fixed count of numbers, so that a seed keeps its design.

use crate::game::engine::Stream;

pub(super) trait Sampling {
    fn percent(&mut self, chance: usize) -> bool;
    /// One of a list that is not empty.
    fn pick<'t, T>(&mut self, choices: &'t [T]) -> &'t T;
    fn shuffled<T>(&mut self, values: impl IntoIterator<Item = T>) -> Vec<T>;
}

impl Sampling for Stream {
    fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    fn pick<'t, T>(&mut self, choices: &'t [T]) -> &'t T {
        &choices[self.below(choices.len())]
    }

    fn shuffled<T>(&mut self, values: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut values: Vec<T> = values.into_iter().collect();
        for last in (1..values.len()).rev() {
            values.swap(last, self.below(last + 1));
        }
        values
    }
}
