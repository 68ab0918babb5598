//! What goes into a step, and what comes out.

use crate::game::model::{CounterId, Direction, ItemId, RoomId, ScriptId};

/// Something that can change the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Command {
    Go(Direction),
    Get(ItemId),
    Drop(ItemId),
    Act(ScriptId),
}

/// Why a command was not carried out. Nothing has changed, and no turn has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    GameOver,
    NoExit,
    Blocked,
    NotHere,
    BagFull,
    NotCarried,
    CannotDrop,
    NotOffered,
    /// The action takes more turns than are left.
    NoTime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Playing,
    Won,
    Lost(Loss),
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost(_) => "lost",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loss {
    Villain,
    Counter(CounterId),
    /// A `lose` effect.
    Scripted,
    OutOfTurns,
    Cliff,
}

/// What a room's own description says, and what its type's does, with their `$name`s still to be filled.
pub(crate) type View<'w> = [Option<&'w str>; 2];

/// Something that happened during a turn, for the player to be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event<'w> {
    Entered(RoomId),
    /// The room just entered, as it looked before its rules ran.
    Described(View<'w>),
    /// The `each_turn` rules changed how the room looks, from the first view to the second.
    Changed(View<'w>, View<'w>),
    MetVillain,
    /// A `say`, with its `$name`s still to be filled.
    Said(&'w str),
    Took(ItemId),
    Dropped(ItemId),
    Received(ItemId),
    /// A gift did not fit in the bag, and lies on the floor.
    Overflowed(ItemId),
    /// An item left the bag by `remove` or `place`.
    Surrendered(ItemId),
    Appeared(ItemId),
    /// An effect changed a counter. What `per_move` and `each_turn` do is not reported, since it would be all the time.
    CounterChanged {
        counter: CounterId,
        from: i32,
        to: i32,
    },
}

pub(crate) trait Events<'w> {
    /// Otherwise the engine does not test the conditions of descriptions, which have no bearing on play.
    const IS_HEARD: bool = true;

    fn record(&mut self, event: Event<'w>);
}

impl<'w> Events<'w> for Vec<Event<'w>> {
    fn record(&mut self, event: Event<'w>) {
        self.push(event);
    }
}

/// Forgets every event.
pub(crate) struct Silent;

impl Events<'_> for Silent {
    const IS_HEARD: bool = false;

    fn record(&mut self, _: Event<'_>) {}
}
