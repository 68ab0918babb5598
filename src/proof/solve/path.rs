//! A witness: commands, and the luck that they need.

use crate::game::engine::{Chance, Command};
use crate::game::model::Branch;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Path {
    pub commands: Vec<Command>,
    /// In order: the total of each throw of dice, and the number, from 1, of each `roll` branch.
    pub rolls: Vec<u32>,
}

impl Path {
    /// The chance under which the commands replay.
    pub fn scripted_dice(&self) -> Scripted<'_> {
        Scripted(self.rolls.iter())
    }
}

pub(crate) struct Scripted<'p>(std::slice::Iter<'p, u32>);

impl Scripted<'_> {
    /// How many rolls have not been used.
    pub fn left(&self) -> usize {
        self.0.len()
    }
}

impl Chance for Scripted<'_> {
    fn dice(&mut self, count: u32, sides: u32) -> u32 {
        self.0.next().map_or(count, |&total| total.clamp(count, count * sides))
    }

    fn branch(&mut self, branches: &[Branch]) -> usize {
        self.0.next().map_or(0, |&number| (number as usize - 1).min(branches.len() - 1))
    }
}
