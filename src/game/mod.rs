//! The game itself: what a design is, and how a turn is played.
//!
//! `model` holds a design once every name in it has been resolved to a typed id. `engine` holds the rules of play as
//! one pure step, from a state and a command to the next state. Everything else in the crate is built on these two,
//! and they know nothing of files, text formats or searches.

pub(crate) mod engine;
pub(crate) mod model;
