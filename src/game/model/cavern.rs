//! The settings of a dragon cavern, and the shape of its board.

use super::Span;

/// A place on the board. Rows and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    pub row: i32,
    pub column: i32,
}

impl Cell {
    pub fn toward(self, heading: Heading) -> Self {
        let (down, right) = [(-1, 0), (1, 0), (0, 1), (0, -1)][heading as usize];
        Self { row: self.row + down, column: self.column + right }
    }

    /// Treasure lies where row and column are both odd.
    pub fn is_treasure(self) -> bool {
        self.row % 2 == 1 && self.column % 2 == 1
    }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "({}, {})", self.row, self.column)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    Up,
    Down,
    Right,
    Left,
}

impl Heading {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Right, Self::Left];
    pub const NAMES: [&str; 4] = ["up", "down", "right", "left"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Cavern {
    pub radius: i32,
    pub start: Cell,
    pub dragons: usize,
    pub traps: usize,
    /// In lower case, in the order of [`Heading::ALL`].
    pub keys: [char; 4],
    pub treasure_amount: i32,
    pub guesses: u32,
    pub hints: bool,
    pub bribe_min: i32,
    pub bribe_max: i32,
    pub bribe_reward: i32,
    pub bribe_penalty: i32,
    pub trap_loss: i32,
    pub span: Span,
}

/// The cavern as assigned.
impl Default for Cavern {
    fn default() -> Self {
        Self {
            radius: 3,
            start: Cell { row: 4, column: 1 },
            dragons: 5,
            traps: 3,
            keys: ['w', 's', 'a', 'd'],
            treasure_amount: 100,
            guesses: 1,
            hints: false,
            bribe_min: 10,
            bribe_max: 80,
            bribe_reward: 10,
            bribe_penalty: 10,
            trap_loss: 30,
            span: Span::default(),
        }
    }
}

impl Cavern {
    /// The number of rows, and of columns.
    pub fn side(&self) -> i32 {
        2 * self.radius + 1
    }

    pub fn contains(&self, cell: Cell) -> bool {
        let centre = self.radius + 1;
        (cell.row - centre).abs() + (cell.column - centre).abs() <= self.radius
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let square = (1..=self.side()).flat_map(|row| (1..=self.side()).map(move |column| Cell { row, column }));
        square.filter(|&cell| self.contains(cell))
    }

    /// The cells that a dragon, a trap or an exit may be dealt to, row by row.
    pub fn free_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.cells().filter(|&cell| !cell.is_treasure() && cell != self.start)
    }

    /// Dragons, traps and the two exits.
    pub fn pieces(&self) -> usize {
        self.dragons + self.traps + 2
    }

    pub fn pieces_fit(&self) -> bool {
        self.pieces() <= self.free_cells().count()
    }

    pub fn key(&self, heading: Heading) -> char {
        self.keys[heading as usize]
    }

    /// The heading of a key in either letter case.
    pub fn heading(&self, key: char) -> Option<Heading> {
        Heading::ALL.into_iter().find(|&heading| key.to_lowercase().eq([self.key(heading)]))
    }
}
