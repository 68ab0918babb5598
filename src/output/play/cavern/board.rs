//! The diamond as text.

use std::collections::BTreeSet;

use crate::game::engine::cavern::{Board, CavernPlayer};
use crate::game::model::Cell;
use crate::output::play::{Reply, Tone};

/// While the game goes on, a larger board is shown only this far around the player.
const SIGHT: i32 = 7;

/// The player and what has been found. Treasure always shows, since the rules say where it lies.
pub(super) fn draw_found(board: &Board<'_>, explorer: &CavernPlayer, visited: &BTreeSet<Cell>, reply: &mut Reply) {
    let is_known = |cell| visited.contains(&cell) || board.is_treasure(cell);
    draw(board, explorer, SIGHT, |cell| if is_known(cell) { symbol(board, explorer, cell) } else { '?' }, reply);
    reply.add(Tone::Aside, "[ ] you   ? unexplored   $ treasure   D dragon   T trap   . empty");
}

pub(super) fn draw_whole(board: &Board<'_>, explorer: &CavernPlayer, reply: &mut Reply) {
    reply.gap().say("The whole cavern:");
    draw(board, explorer, board.cavern.radius, |cell| symbol(board, explorer, cell), reply);
    reply.add(Tone::Aside, "[ ] you   E escape   C cliff   $ treasure   D dragon   T trap   . empty");
}

fn symbol(board: &Board<'_>, explorer: &CavernPlayer, cell: Cell) -> char {
    let contents = [
        (board.is_dragon(cell), 'D'),
        (board.is_trap(cell), 'T'),
        (board.is_escape_exit(cell), 'E'),
        (board.is_cliff_exit(cell), 'C'),
        (board.is_treasure(cell) && !explorer.piles_taken.contains(&cell), '$'),
    ];
    contents.into_iter().find(|&(is_there, _)| is_there).map_or('.', |(_, symbol)| symbol)
}

fn draw(board: &Board<'_>, explorer: &CavernPlayer, sight: i32, symbol: impl Fn(Cell) -> char, reply: &mut Reply) {
    let side = board.cavern.side();
    let around = |centre: i32| {
        let first = (centre - sight).min(side - 2 * sight).max(1);
        first..=side.min(first + 2 * sight)
    };
    let (rows, columns) = (around(explorer.position.row), around(explorer.position.column));
    let numbers: Vec<_> = columns.clone().map(|column| format!("{column:2} ")).collect();
    reply.gap().add(Tone::Drawing, format!("    {}", numbers.concat().trim_end()));
    for row in rows {
        let cells = columns.clone().map(|column| match (Cell { row, column }) {
            cell if cell == explorer.position => format!("[{}]", symbol(cell)),
            cell if board.cavern.contains(cell) => format!(" {} ", symbol(cell)),
            _ => "   ".into(),
        });
        reply.add(Tone::Drawing, format!("{row:3} {}", cells.collect::<String>().trim_end()));
    }
}
