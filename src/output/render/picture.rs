//! The map before it is any file, for a host that draws it in its own way.

use super::{board, map};
use crate::game::model::{Design, Setting};
use crate::output::layout::Picture;

/// It has a shape for each room in the design's order, or for each cell of the board that `seed` deals.
pub(crate) fn of_map(design: &Design, seed: u64) -> Picture {
    match &design.setting {
        Setting::Rooms(world) => map::draw(&design.title, world, map::Purpose::Exits, true, &[]).picture,
        Setting::Cavern(cavern) => board::draw(&design.title, cavern, Some(seed), &[]).picture,
    }
}
