//! The shortest way to a cavern's escape.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::{Answer, Walkthrough};
use crate::game::engine::cavern::Board;
use crate::game::model::{Cavern, Heading};

pub(super) fn solve(cavern: &Cavern, seed: u64) -> Walkthrough {
    let Some((board, mut stream)) = Board::deal(cavern, seed) else { return Walkthrough::none(Answer::No, 0) };
    let headings = way_out(&board);
    let mut explorer = board.start();
    let mut commands = Vec::new();
    for &heading in &headings {
        board.walk(&mut explorer, heading, &mut stream);
        commands.push(cavern.key(heading).to_string());
        // The seed fixes the number, and a right guess is the quickest way past a pile.
        if let Some(riddle) = explorer.riddle {
            board.guess(&mut explorer, riddle.number);
            commands.push(riddle.number.to_string());
        }
    }
    let (turns, moves) = (commands.len() as u32, headings.len());
    Walkthrough { winnable: Answer::Yes, commands, turns, moves, optimal: true, lower_bound: explorer.turn }
}

/// The way with the fewest turns, where a pile costs a guess, and among those the fewest moves.
fn way_out(board: &Board<'_>) -> Vec<Heading> {
    let mut came_from = FxHashMap::default();
    let mut open = BinaryHeap::from([Reverse((0, 0, board.cavern.start, None))]);
    while let Some(Reverse((turns, moves, cell, step))) = open.pop() {
        if came_from.contains_key(&cell) {
            continue;
        }
        came_from.insert(cell, step);
        if board.is_escape_exit(cell) {
            break;
        }
        for (heading, next) in board.safe_moves(cell) {
            let turns = turns + 1 + u32::from(board.is_treasure(next));
            open.push(Reverse((turns, moves + 1, next, Some((cell, heading as usize)))));
        }
    }
    // Every deal leaves the escape reachable.
    let way_back = std::iter::successors(came_from[&board.escape], |(cell, _)| came_from[cell]);
    let mut headings: Vec<_> = way_back.map(|(_, heading)| Heading::ALL[heading]).collect();
    headings.reverse();
    headings
}
