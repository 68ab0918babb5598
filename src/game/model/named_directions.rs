//! The directions of one world, beyond the built-in ten.

use unicode_normalization::char::is_combining_mark;

use super::{Direction, World};
use crate::limits;
use crate::text::{excerpt, tidy};

/// Words that play answers to by themselves, so that no action or direction may have one as its whole name.
pub(crate) const BUILT_IN_COMMANDS: &[&str] = &[
    "go",
    "get",
    "take",
    "pick up",
    "drop",
    "look",
    "inventory",
    "map",
    "help",
    "hint",
    "undo",
    "save",
    "load",
    "quit",
];

/// The keys of a room in a design. Exits may stand among them, so no direction may have such a name. The
/// exception is `region`, which stored designs may use as one.
pub(crate) const ROOM_KEYS: &[&str] =
    &["description", "item", "items", "exits", "type", "actions", "on_enter", "name", "region"];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DirectionError {
    #[error("`{}` cannot be a direction, because it is not made of words", excerpt(.0))]
    NotWords(String),
    #[error("`{}` is longer than {} characters", excerpt(.0), limits::DIRECTION_CHARS)]
    TooLong(String),
    #[error("`{0}` cannot be a direction, because it is a built-in command or a key of a room")]
    Reserved(String),
    #[error("`{0}` cannot be its own opposite")]
    OwnOpposite(String),
    #[error("`{0}` is already a direction, and its opposite is `{opposite}`", opposite = .0.opposite())]
    Taken(Direction),
    #[error("a design may add at most {} pairs of directions", limits::DIRECTION_PAIRS)]
    TooMany,
}

impl World {
    /// Adds a direction and its opposite, and gives the first. A pair that the world has already is simply found.
    pub fn add_directions(&mut self, name: &str, opposite: &str) -> Result<Direction, DirectionError> {
        match (self.direction(name), self.direction(opposite)) {
            (Some(one), Some(other)) if one.opposite() == other => return Ok(one),
            (Some(taken), _) | (_, Some(taken)) => return Err(DirectionError::Taken(taken)),
            (None, None) => {}
        }
        let names = [fit_name(name)?, fit_name(opposite)?];
        if Direction::key(name) == Direction::key(opposite) {
            return Err(DirectionError::OwnOpposite(tidy(name)));
        }
        if self.named_directions.len() >= 2 * limits::DIRECTION_PAIRS {
            return Err(DirectionError::TooMany);
        }
        let first = Direction::named(names);
        self.named_directions.extend([first, first.opposite()].map(|it| (Direction::key(it.name()), it)));
        Ok(first)
    }

    /// The built-in or named direction that a word spells.
    pub fn direction(&self, word: &str) -> Option<Direction> {
        Direction::parse(word).or_else(|| {
            let key = self.named_directions.first().map(|_| Direction::key(word))?;
            self.named_directions.iter().find(|(known, _)| *known == key).map(|&(_, direction)| direction)
        })
    }

    /// The built-in directions, then the named ones in the order they were added. Opposites stand side by side.
    pub fn directions(&self) -> impl Iterator<Item = Direction> + Clone + '_ {
        Direction::ALL.into_iter().chain(self.named_directions.iter().map(|&(_, direction)| direction))
    }

    /// The directions to tell a player of: those that an exit uses, and the compass unless named ones replace it.
    pub fn directions_in_play(&self) -> Vec<Direction> {
        let used: rustc_hash::FxHashSet<Direction> = self.exits().map(|(_, exit)| exit.direction).collect();
        let has_compass = self.has_compass();
        self.directions().filter(|it| used.contains(it) || (has_compass && it.is_compass())).collect()
    }

    /// False for a map that goes by named directions, where north means nothing.
    pub fn has_compass(&self) -> bool {
        let used = || self.exits().map(|(_, exit)| exit.direction);
        used().any(|it| !it.is_named() && it.offset().is_some()) || !used().any(Direction::is_named)
    }
}

/// In lower case, like the built-in names.
fn fit_name(name: &str) -> Result<String, DirectionError> {
    let name = tidy(name).to_lowercase();
    let in_words = |c: char| c.is_alphanumeric() || is_combining_mark(c) || " -_'’".contains(c);
    if !name.starts_with(char::is_alphabetic) || !name.chars().all(in_words) {
        Err(DirectionError::NotWords(name))
    } else if name.chars().count() > limits::DIRECTION_CHARS {
        Err(DirectionError::TooLong(name))
    } else if name != "region"
        && BUILT_IN_COMMANDS.iter().chain(ROOM_KEYS).any(|word| Direction::key(word) == Direction::key(&name))
    {
        Err(DirectionError::Reserved(name))
    } else {
        Ok(name)
    }
}
