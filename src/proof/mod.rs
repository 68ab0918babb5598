//! What can be proved about a design.
//!
//! `solve` searches for wins and dead ends, within a budget of steps. `check` decides each rule from what the searches
//! found. `repair` proposes a change, makes it to a copy and checks the copy. A claim comes with commands that replay
//! in the engine, and a search that runs out of budget says so.

pub(crate) mod check;
pub(crate) mod repair;
pub(crate) mod solve;
