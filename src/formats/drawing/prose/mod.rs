//! The storyboard's prose: its theme and story, what it says of the rooms, and whether it has the two procedures.

mod agreement;
mod names;
mod procedures;
mod roles;
mod storyboard;

pub(super) use agreement::disagreements;
pub(crate) use procedures::{Presence, Procedures};
pub(super) use roles::Roles;
pub(super) use storyboard::Prose;
