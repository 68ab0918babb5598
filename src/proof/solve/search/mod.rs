//! Searches that visit states one at a time, packed into a few words each.

mod breadth;
mod drain;
mod relaxed;
mod relevance;
mod slots;
mod successors;
mod table;

pub(super) use breadth::{Search, SearchOutcome, Visit};
pub(super) use relaxed::Relaxed;
pub(super) use slots::{SlotAnalysis, by_slot};
pub(super) use successors::{DiceModel, Drops};
pub(super) use table::Table;
