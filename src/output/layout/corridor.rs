//! Exits as a map shows them: an exit and its way straight back are one line.

use crate::game::model::{Exit, RoomId, World};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Corridor<'w> {
    pub from: RoomId,
    pub exit: &'w Exit,
    /// The exit that comes back in the opposite direction.
    pub back: Option<&'w Exit>,
}

/// Every exit, in exactly one corridor. The two-way corridors come first.
pub(crate) fn corridors(world: &World) -> Vec<Corridor<'_>> {
    let corridor = |(from, exit): (RoomId, _)| {
        let exit: &Exit = exit;
        let back = world.rooms[exit.to].exit(exit.direction.opposite()).filter(|back| back.to == from);
        let is_first = back.is_none_or(|back| (from, exit.direction) < (exit.to, back.direction));
        is_first.then_some(Corridor { from, exit, back })
    };
    let mut corridors: Vec<_> = world.exits().filter_map(corridor).collect();
    corridors.sort_by_key(|corridor| corridor.back.is_none());
    corridors
}
