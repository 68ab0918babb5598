//! The map before it is any file, for a host that draws it in its own way.

use super::{board, map};
use crate::game::model::{Design, Setting};
use crate::output::layout::Picture;

/// It has a shape for each room in the design's order, or for each cell of the board that `seed` deals. The
/// names of regions follow. A map for play has no regions, and no lines for rules.
pub(crate) fn of_map(design: &Design, seed: u64, is_for_play: bool) -> Picture {
    let purpose = if is_for_play { map::Purpose::Exits } else { map::Purpose::Editing };
    match &design.setting {
        Setting::Rooms(world) => map::draw(&design.title, world, purpose, true, &[]).picture,
        Setting::Cavern(cavern) => board::draw(&design.title, cavern, Some(seed), &[]).picture,
    }
}
