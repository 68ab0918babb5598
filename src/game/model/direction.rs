//! The ways out of a room: ten that are built in, and the pairs that a design names.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use crate::text::name_key;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Direction {
    North,
    South,
    East,
    West,
    Northeast,
    Southwest,
    Northwest,
    Southeast,
    Up,
    Down,
    /// One of a pair of opposites, made by [`super::World::add_directions`].
    Named {
        pair: &'static [String; 2],
        is_second: bool,
    },
}

impl Direction {
    /// The built-in directions. Opposites stand side by side.
    pub const ALL: [Self; 10] = [
        Self::North,
        Self::South,
        Self::East,
        Self::West,
        Self::Northeast,
        Self::Southwest,
        Self::Northwest,
        Self::Southeast,
        Self::Up,
        Self::Down,
    ];
    pub const COMPASS: [Self; 4] = [Self::North, Self::South, Self::East, Self::West];
    pub const NAMES: [&str; 10] =
        ["north", "south", "east", "west", "northeast", "southwest", "northwest", "southeast", "up", "down"];
    pub const SHORT_NAMES: [&str; 10] = ["n", "s", "e", "w", "ne", "sw", "nw", "se", "u", "d"];

    /// Reads a built-in full or short name in any letter case. `north-east` and `north east` count too.
    pub fn parse(word: &str) -> Option<Self> {
        if let Some(at) = Self::NAMES.iter().position(|name| name.eq_ignore_ascii_case(word)) {
            return Some(Self::ALL[at]);
        }
        let spells = |name: &str| letters(word).map(|c| c.to_ascii_lowercase()).eq(name.chars());
        (0..Self::ALL.len())
            .find(|&at| spells(Self::NAMES[at]) || spells(Self::SHORT_NAMES[at]))
            .map(|at| Self::ALL[at])
    }

    /// The first of a pair. Each distinct pair is interned for the life of the process, so that a direction is `Copy`
    /// and can print itself with no world at hand.
    pub(super) fn named(names: [String; 2]) -> Self {
        static PAIRS: Mutex<BTreeSet<&[String; 2]>> = Mutex::new(BTreeSet::new());
        let mut pairs = PAIRS.lock().unwrap_or_else(PoisonError::into_inner);
        let pair = pairs.get(&names).copied().unwrap_or_else(|| Box::leak(Box::new(names)));
        pairs.insert(pair);
        Self::Named { pair, is_second: false }
    }

    /// What two spellings of one direction have in common.
    pub fn key(word: &str) -> String {
        Self::parse(word).map_or_else(|| letters(&name_key(word)).collect(), |built_in| built_in.name().into())
    }

    /// The place in [`Direction::ALL`], which a named direction does not have.
    fn built_in_index(self) -> usize {
        Self::ALL.iter().take_while(|&&other| other != self).count()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Named { pair, is_second } => &pair[usize::from(is_second)],
            _ => Self::NAMES[self.built_in_index()],
        }
    }

    /// A named direction has only its full name.
    pub fn short_name(self) -> &'static str {
        if self.is_named() { self.name() } else { Self::SHORT_NAMES[self.built_in_index()] }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Named { pair, is_second } => Self::Named { pair, is_second: !is_second },
            _ => Self::ALL[self.built_in_index() ^ 1],
        }
    }

    pub fn is_named(self) -> bool {
        matches!(self, Self::Named { .. })
    }

    pub fn is_compass(self) -> bool {
        Self::COMPASS.contains(&self)
    }

    /// The built-in direction that a map treats this one as. A pair with no meaning on a page is drawn like stairs.
    pub fn drawn_as(self) -> Self {
        let on_page = |direction: Self| match direction.name() {
            "fore" | "forward" | "forwards" | "ahead" | "front" => Some(Self::North),
            "aft" | "astern" | "backward" | "backwards" => Some(Self::South),
            "right" | "starboard" => Some(Self::East),
            "left" | "port" => Some(Self::West),
            _ => None,
        };
        match self {
            Self::Named { is_second: true, .. } => self.opposite().drawn_as().opposite(),
            Self::Named { .. } => on_page(self).or(on_page(self.opposite()).map(Self::opposite)).unwrap_or(Self::Down),
            built_in => built_in,
        }
    }

    /// One step on a page, as (rightward, downward). Up and down leave the page.
    pub fn offset(self) -> Option<(i32, i32)> {
        let steps = [(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, 1), (-1, -1), (1, 1)];
        steps.get(self.drawn_as().built_in_index()).copied()
    }
}

fn letters(word: &str) -> impl Iterator<Item = char> {
    word.chars().filter(|c| !c.is_whitespace() && !matches!(c, '-' | '_'))
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
