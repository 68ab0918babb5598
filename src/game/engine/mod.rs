//! The rules of play, as pure steps from a state and a command to a state and events.

pub(crate) mod cavern;
mod chance;
mod command;
mod game;
mod state;
mod step;

pub(crate) use chance::{Chance, Stream};
pub(crate) use command::{Command, Event, Events, Loss, Refusal, Silent, Status, View};
pub(crate) use game::Game;
pub(crate) use state::{Layout, Slots, State};
