//! Searches that visit states one at a time, packed into a few words each.

mod breadth;
mod relaxed;
mod slots;
mod successors;
mod table;

pub(super) use breadth::{Search, SearchOutcome, Visit};
pub(super) use relaxed::Relaxed;
pub(super) use slots::SlotAnalysis;
pub(super) use successors::{DiceModel, Drops};
