//! Searches that visit states one at a time, packed into a few words each.

mod bearing;
mod breadth;
mod relaxed;
mod successors;
mod table;

pub(super) use bearing::Bearing;
pub(super) use breadth::{Outcome, Search, Visit};
pub(super) use relaxed::Relaxed;
pub(super) use successors::{Drops, Luck};
