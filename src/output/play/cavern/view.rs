//! The parts of a scene, for a cavern.

use super::Expedition;
use crate::game::engine::Status;
use crate::game::model::Heading;
use crate::output::play::Awaiting;

impl Expedition<'_> {
    pub fn here(&self) -> usize {
        self.board.cavern.cells().take_while(|&cell| cell != self.explorer.position).count()
    }

    /// Treasure is always known, since the rules say where it lies. So is the whole board once the game is over.
    pub fn known(&self) -> Vec<(usize, Vec<String>)> {
        let is_over = self.status() != Status::Playing;
        let pile = |cell| {
            let is_there = self.board.is_treasure(cell) && !self.explorer.piles_taken.contains(&cell);
            Vec::from_iter(is_there.then(|| self.board.cavern.treasure_amount.to_string()))
        };
        let cells = self.board.cavern.cells().enumerate();
        let known = cells.filter(|(_, cell)| is_over || self.visited.contains(cell) || cell.is_treasure());
        known.map(|(number, cell)| (number, pile(cell))).collect()
    }

    pub fn buttons(&self) -> Vec<(String, String)> {
        let can_go = |&heading: &Heading| {
            self.awaiting() == Awaiting::Key && self.board.can_move(self.explorer.position, heading)
        };
        let button = |heading: Heading| (format!("go {}", heading.name()), self.board.cavern.key(heading).to_string());
        Heading::ALL.into_iter().filter(can_go).map(button).collect()
    }
}
