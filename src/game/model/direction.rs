//! The ten ways out of a room.

use std::fmt;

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
}

impl Direction {
    /// Opposites stand side by side.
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

    /// Reads a full or short name in any letter case. `north-east` and `north east` count too.
    pub fn parse(word: &str) -> Option<Self> {
        let letters = word.chars().filter(|c| !c.is_whitespace() && !matches!(c, '-' | '_'));
        let spells = |name: &str| letters.clone().map(|c| c.to_ascii_lowercase()).eq(name.chars());
        Self::ALL.into_iter().find(|direction| spells(direction.name()) || spells(direction.short_name()))
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn short_name(self) -> &'static str {
        Self::SHORT_NAMES[self as usize]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub fn is_compass(self) -> bool {
        Self::COMPASS.contains(&self)
    }

    /// One step on a page, as (rightward, downward). Up and down leave the page.
    pub fn offset(self) -> Option<(i32, i32)> {
        [(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, 1), (-1, -1), (1, 1)].get(self as usize).copied()
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
