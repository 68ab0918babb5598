//! A resolved design: typed ids, rooms, exits, conditions and effects. No I/O and no YAML.

mod cavern;
mod copies;
mod description;
mod direction;
mod ids;
mod named_directions;
mod script;
mod time;
mod world;

pub(crate) use cavern::{Cavern, Cell, Heading};
pub(crate) use description::{Description, Passage};
pub(crate) use direction::Direction;
pub(crate) use ids::{CounterId, FlagId, Id, IdVec, ItemId, RandomId, RoomId, ScriptId, TypeId};
pub(crate) use named_directions::{BUILT_IN_COMMANDS, DirectionError, ROOM_KEYS};
pub(crate) use script::{
    Amount, Branch, Change, Clause, Comparison, Condition, Effect, FollowUp, Outcome, Phrase, Script, Test, mentioned,
    required,
};
pub(crate) use world::{
    Counter, Draw, Exit, ExitOrigin, Flag, Item, Limits, Place, Random, Room, RoomType, Villain, WinRule, World,
    dollar_names,
};

/// A range of bytes in the decoded source text. The default is the start of the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The assignment that a design answers. It picks the default rule set and way of playing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    #[default]
    Pitch,
    Quest,
    Cavern,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Pitch, Self::Quest, Self::Cavern];

    pub fn name(self) -> &'static str {
        match self {
            Self::Pitch => "pitch",
            Self::Quest => "quest",
            Self::Cavern => "cavern",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Design {
    pub kind: Kind,
    pub title: String,
    pub author: Option<String>,
    pub theme: Option<String>,
    pub story: Option<String>,
    pub goal: Option<String>,
    pub setting: Setting,
    /// Where to point at something that the whole design lacks.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Setting {
    Rooms(Box<World>),
    Cavern(Cavern),
}

impl Design {
    /// A pitch with no prose.
    pub fn of_rooms(title: String, world: World) -> Self {
        let (span, setting) = (world.rooms_span, Setting::Rooms(Box::new(world)));
        Self { kind: Kind::Pitch, title, author: None, theme: None, story: None, goal: None, setting, span }
    }

    pub fn world(&self) -> Option<&World> {
        match &self.setting {
            Setting::Rooms(world) => Some(world),
            Setting::Cavern(_) => None,
        }
    }
}
