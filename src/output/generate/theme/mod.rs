//! The words of a generated design: places, things, people and puzzles that belong together.

mod read;

use std::sync::OnceLock;

use crate::formats::Source;
use crate::output::templates::built_in;
use crate::text::name_key;

/// A seed picks among these by position, so a theme added later must be left out of that choice.
const BUILT_IN: &[(&str, &str); 6] = built_in![
    "themes/desert.yaml",
    "themes/garden.yaml",
    "themes/harbour.yaml",
    "themes/museum.yaml",
    "themes/orbit.yaml",
    "themes/theatre.yaml",
];

/// No list is empty, apart from the districts.
#[derive(Debug)]
pub(crate) struct Theme {
    pub(super) summary: String,
    pub(super) plots: Vec<Storyline>,
    pub(super) starts: Vec<ThemeRoom>,
    pub(super) rooms: Vec<ThemeRoom>,
    /// The first and the second words of districts' names.
    pub(super) districts: [Vec<String>; 2],
    pub(super) quest: Option<QuestKit>,
}

#[derive(Debug)]
pub(super) struct Storyline {
    pub title: String,
    pub story: String,
    pub villain: String,
    pub lair: ThemeRoom,
}

#[derive(Debug, Default)]
pub(super) struct ThemeRoom {
    pub name: String,
    pub description: String,
    /// What might be found here. A start or a lair has none.
    pub items: Vec<String>,
    pub role: Option<RoomRole>,
}

/// What a type of room does in a quest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RoomRole {
    /// Drains the clock.
    Hazard,
    /// Refills it.
    Refuge,
    /// Tells the player what to do next.
    Lookout,
}

impl RoomRole {
    pub const ALL: [Self; 3] = [Self::Hazard, Self::Refuge, Self::Lookout];
    pub const NAMES: [&str; 3] = ["hazard", "refuge", "lookout"];
}

#[derive(Debug)]
pub(super) struct QuestKit {
    pub clock: String,
    /// Ends the sentence of the goal.
    pub deadline: String,
    /// In the order of [`RoomRole::ALL`].
    pub types: [TypeWords; 3],
    /// Each with the name of its key.
    pub locks: Vec<(String, Barrier)>,
    /// Each with the sentence that its room's description gains.
    pub switches: Vec<(String, Barrier)>,
    pub trades: Vec<Trade>,
}

#[derive(Debug, Default)]
pub(super) struct TypeWords {
    pub name: String,
    /// Empty for a hazard, which acts unasked.
    pub action: String,
    pub say: String,
}

/// Something in the way, and the action that clears it for good.
#[derive(Debug)]
pub(super) struct Barrier {
    pub flag: String,
    pub blocked: String,
    pub action: String,
    pub say: String,
}

#[derive(Debug)]
pub(super) struct Trade {
    pub trader: String,
    pub sight: String,
    pub wants: String,
    pub asks: String,
    pub say: String,
}

impl Theme {
    pub fn names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(path, _)| path.trim_start_matches("themes/").trim_end_matches(".yaml"))
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::index_of(name).map(Self::built_in)
    }

    /// The file of a built-in theme, for a user to start their own from.
    pub fn text_of(name: &str) -> Option<&'static str> {
        Self::index_of(name).map(|index| BUILT_IN[index].1)
    }

    /// Every name that it can give to a room, an item or a villain.
    pub fn vocabulary(&self) -> impl Iterator<Item = &str> {
        let rooms = self.starts.iter().chain(&self.rooms).chain(self.plots.iter().map(|plot| &plot.lair));
        let keys = self.quest.iter().flat_map(|kit| kit.locks.iter().map(|(key, _)| key));
        let villains = self.plots.iter().map(|plot| &plot.villain);
        rooms.flat_map(|room| room.items.iter().chain([&room.name])).chain(keys).chain(villains).map(String::as_str)
    }

    fn index_of(name: &str) -> Option<usize> {
        Self::names().position(|known| known == name_key(name))
    }

    pub(super) fn built_in(index: usize) -> &'static Self {
        static READ: [OnceLock<Theme>; BUILT_IN.len()] = [const { OnceLock::new() }; BUILT_IN.len()];
        READ[index].get_or_init(|| {
            let (path, text) = BUILT_IN[index];
            Self::read(&Source::new(path, text.into())).expect("the built-in themes are sound")
        })
    }
}
