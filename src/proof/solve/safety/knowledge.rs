//! Running the engine on a state of which little is known, to learn what a command does in every state at once.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use crate::game::engine::Slots;
use crate::proof::solve::choices::Choices;

/// That a slot has a value, or has not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Claim {
    pub slot: usize,
    pub value: i32,
    pub holds: bool,
}

/// What is known of the state before a command.
#[derive(Clone, Default)]
pub(super) struct Knowledge(Vec<Claim>);

impl Knowledge {
    pub fn value(&self, slot: usize) -> Option<i32> {
        self.0.iter().find(|claim| claim.slot == slot && claim.holds).map(|claim| claim.value)
    }

    fn holds(&self, slot: usize, value: i32) -> Option<bool> {
        let is_ruled_out = || self.0.contains(&Claim { slot, value, holds: false }).then_some(false);
        self.value(slot).map(|known| known == value).or_else(is_ruled_out)
    }

    pub fn learn(&mut self, claim: Claim, range: &RangeInclusive<i32>) {
        let has_one_other = !claim.holds && range.end() - range.start() == 1 && range.contains(&claim.value);
        let other = Claim { value: range.start() + range.end() - claim.value, holds: true, ..claim };
        self.0.push(if has_one_other { other } else { claim });
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

/// The slots that have been written since, in order, with their values.
pub(super) type Changes = Vec<(usize, i32)>;

/// What to do when the engine asks about something that is not known.
pub(super) enum Gaps<'a> {
    /// Takes each answer in turn, in one run after another, and remembers it.
    Fork(&'a RefCell<Choices>),
    /// Notes the first such question. The run then shows nothing.
    Note(Option<Claim>),
}

pub(super) struct PartialState<'a> {
    pub ranges: &'a [RangeInclusive<i32>],
    /// The slots that have the same value at the start of every turn.
    pub fixed: &'a [Option<i32>],
    pub before: &'a mut Knowledge,
    pub changes: Changes,
    pub gaps: Gaps<'a>,
}

impl PartialState<'_> {
    fn value(&self, slot: usize) -> Option<i32> {
        let written = self.changes.iter().find(|change| change.0 == slot).map(|change| change.1);
        written.or(self.fixed[slot]).or_else(|| self.before.value(slot))
    }

    /// The changes that last beyond the turn.
    pub fn into_changes(mut self) -> Changes {
        self.changes.retain(|&(slot, value)| self.fixed[slot].is_none() && self.before.value(slot) != Some(value));
        self.changes
    }
}

impl Slots for PartialState<'_> {
    fn read(&mut self, slot: usize) -> i32 {
        let (least, most) = (*self.ranges[slot].start(), *self.ranges[slot].end());
        self.value(slot).unwrap_or_else(|| match &mut self.gaps {
            Gaps::Fork(choices) => {
                // A value that was ruled out may come up again here, which only adds a case that cannot arise.
                let value = least + choices.borrow_mut().choose(least.abs_diff(most) + 1) as i32;
                self.before.learn(Claim { slot, value, holds: true }, &self.ranges[slot]);
                value
            }
            Gaps::Note(question) => {
                question.get_or_insert(Claim { slot, value: least, holds: true });
                least
            }
        })
    }

    fn write(&mut self, slot: usize, value: i32) {
        // To undo a change, one has to know what was there before.
        if matches!(self.gaps, Gaps::Fork(_)) {
            self.read(slot);
        }
        match self.changes.binary_search_by_key(&slot, |change| change.0) {
            Ok(index) => self.changes[index].1 = value,
            Err(index) => self.changes.insert(index, (slot, value)),
        }
    }

    fn holds(&mut self, slot: usize, value: i32) -> bool {
        let known = self.value(slot).map(|known| known == value).or_else(|| self.before.holds(slot, value));
        known.unwrap_or_else(|| match &mut self.gaps {
            Gaps::Fork(choices) => {
                let holds = choices.borrow_mut().choose(2) == 0;
                self.before.learn(Claim { slot, value, holds }, &self.ranges[slot]);
                holds
            }
            Gaps::Note(question) => {
                question.get_or_insert(Claim { slot, value, holds: true });
                false
            }
        })
    }
}
