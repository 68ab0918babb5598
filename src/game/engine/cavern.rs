//! The rules of the dragon cavern, in the named parts that its assignment asks for.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::{Loss, Status, Stream};
use crate::game::model::{Cavern, Cell, Heading};

pub(crate) const FOUR_DIGITS: std::ops::RangeInclusive<i32> = 1000..=9999;

/// A cavern with its pieces dealt.
#[derive(Clone, Debug)]
pub(crate) struct Board<'c> {
    pub cavern: &'c Cavern,
    pub dragons: Vec<Cell>,
    pub traps: Vec<Cell>,
    pub escape: Cell,
    pub cliff: Cell,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CavernPlayer {
    pub position: Cell,
    pub treasure: i64,
    pub points: i64,
    pub dragons_visited: BTreeSet<Cell>,
    pub piles_taken: BTreeSet<Cell>,
    /// Set while the game waits for a guess and not for a move.
    pub riddle: Option<Riddle>,
    /// Moves and guesses made.
    pub turn: u32,
    pub status: Status,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Riddle {
    pub number: i32,
    pub guesses_left: u32,
}

/// What a move finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encounter {
    Nothing,
    Pile,
    Dragon { bribe: i32, paid: bool },
    Trap { lost: i64 },
    Escape,
    Cliff,
}

/// How the hidden number compares with a guess, and what is left of the riddle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GuessResult {
    pub number_is: Ordering,
    pub riddle: Riddle,
}

impl<'c> Board<'c> {
    /// The board of a seed and the stream that play goes on with, or `None` where the pieces do not fit.
    ///
    /// Each piece in turn (dragons, traps, escape, cliff) is taken out of the list of free cells, which is in row
    /// order. A deal whose cliff cuts off the escape is thrown away whole.
    pub fn deal(cavern: &'c Cavern, seed: u64) -> Option<(Self, Stream)> {
        let mut stream = Stream::new(seed);
        while cavern.pieces_fit() {
            let mut free: Vec<Cell> = cavern.free_cells().collect();
            let mut take = || free.remove(stream.below(free.len()));
            let dragons = (0..cavern.dragons).map(|_| take()).collect();
            let traps = (0..cavern.traps).map(|_| take()).collect();
            let board = Self { cavern, dragons, traps, escape: take(), cliff: take() };
            if board.escape_is_reachable() {
                return Some((board, stream));
            }
        }
        None
    }

    fn escape_is_reachable(&self) -> bool {
        let mut seen = BTreeSet::from([self.cavern.start]);
        let mut open = vec![self.cavern.start];
        while let Some(cell) = open.pop() {
            open.extend(self.safe_moves(cell).map(|(_, next)| next).filter(|&next| seen.insert(next)));
        }
        seen.contains(&self.escape)
    }

    /// The moves from a cell that do not end at the cliff.
    pub fn safe_moves(&self, from: Cell) -> impl Iterator<Item = (Heading, Cell)> + '_ {
        let possible = Heading::ALL.into_iter().filter(move |&heading| self.can_move(from, heading));
        possible.map(move |heading| (heading, from.toward(heading))).filter(|&(_, to)| !self.is_cliff_exit(to))
    }

    pub fn is_dragon(&self, cell: Cell) -> bool {
        self.dragons.contains(&cell)
    }

    pub fn is_trap(&self, cell: Cell) -> bool {
        self.traps.contains(&cell)
    }

    pub fn is_treasure(&self, cell: Cell) -> bool {
        self.cavern.contains(cell) && cell.is_treasure()
    }

    pub fn is_escape_exit(&self, cell: Cell) -> bool {
        cell == self.escape
    }

    pub fn is_cliff_exit(&self, cell: Cell) -> bool {
        cell == self.cliff
    }

    pub fn can_move(&self, from: Cell, heading: Heading) -> bool {
        self.cavern.contains(from.toward(heading))
    }

    pub fn start(&self) -> CavernPlayer {
        CavernPlayer {
            position: self.cavern.start,
            treasure: 0,
            points: 0,
            dragons_visited: BTreeSet::new(),
            piles_taken: BTreeSet::new(),
            riddle: None,
            turn: 0,
            status: Status::Playing,
        }
    }

    /// Makes a move. `None`, at no cost, for a wall, a riddle not yet answered, or a game that is over.
    pub fn walk(&self, explorer: &mut CavernPlayer, heading: Heading, stream: &mut Stream) -> Option<Encounter> {
        let free_to_move = explorer.status == Status::Playing && explorer.riddle.is_none();
        if !free_to_move || !self.can_move(explorer.position, heading) {
            return None;
        }
        let cell = explorer.position.toward(heading);
        explorer.position = cell;
        explorer.turn += 1;
        Some(if self.is_dragon(cell) {
            self.bribe_dragon(explorer, stream)
        } else if self.is_trap(cell) {
            let lost = explorer.treasure.min(self.cavern.trap_loss.into());
            explorer.treasure -= lost;
            Encounter::Trap { lost }
        } else if self.is_escape_exit(cell) {
            explorer.status = Status::Won;
            Encounter::Escape
        } else if self.is_cliff_exit(cell) {
            explorer.treasure = 0;
            explorer.status = Status::Lost(Loss::Cliff);
            Encounter::Cliff
        } else if self.is_treasure(cell) && !explorer.piles_taken.contains(&cell) {
            explorer.riddle = Some(Riddle { number: generate_4_digit_num(stream), guesses_left: self.cavern.guesses });
            Encounter::Pile
        } else {
            Encounter::Nothing
        })
    }

    fn bribe_dragon(&self, explorer: &mut CavernPlayer, stream: &mut Stream) -> Encounter {
        explorer.dragons_visited.insert(explorer.position);
        let bribe = stream.between(self.cavern.bribe_min, self.cavern.bribe_max);
        let paid = explorer.treasure >= bribe.into();
        if paid {
            explorer.treasure -= i64::from(bribe);
            explorer.points += i64::from(self.cavern.bribe_reward);
        } else {
            explorer.points -= i64::from(self.cavern.bribe_penalty);
        }
        Encounter::Dragon { bribe, paid }
    }

    /// Answers the riddle. `None`, at no cost, where there is none or the guess is not four digits.
    pub fn guess(&self, explorer: &mut CavernPlayer, guess: i32) -> Option<GuessResult> {
        let mut riddle = explorer.riddle.filter(|_| FOUR_DIGITS.contains(&guess))?;
        riddle.guesses_left -= 1;
        explorer.turn += 1;
        let number_is = riddle.number.cmp(&guess);
        if number_is.is_eq() {
            explorer.treasure += i64::from(self.cavern.treasure_amount);
            explorer.piles_taken.insert(explorer.position);
        }
        explorer.riddle = (number_is.is_ne() && riddle.guesses_left > 0).then_some(riddle);
        Some(GuessResult { number_is, riddle })
    }
}

pub(crate) fn generate_4_digit_num(stream: &mut Stream) -> i32 {
    stream.between(*FOUR_DIGITS.start(), *FOUR_DIGITS.end())
}
