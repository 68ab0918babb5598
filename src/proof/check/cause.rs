//! The first real obstacle, in the terms that a repair needs.

use crate::game::model::{CounterId, Direction, ItemId, RoomId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// No way leads to the room, or none but through the villain's. It may hold an item that is needed.
    CutOff(RoomId, Option<ItemId>),
    /// The item lies behind its own door, or in the villain's room.
    Misplaced(ItemId),
    /// Having taken this exit, the player cannot return for what is needed.
    NoWayBack(RoomId, Direction),
    TurnLimit {
        needed: u32,
    },
    /// The clock would do if it started this far from its `lose_at`.
    Clock {
        counter: CounterId,
        needed: i32,
    },
    Bag {
        needed: i32,
    },
    /// The villain needs these items, and the game takes them away.
    UsedUp(Vec<ItemId>),
    Other,
}
