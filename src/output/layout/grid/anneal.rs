//! Packs a large map. Components are moved at random, and a move for the worse is taken less and less often.

use rustc_hash::FxHashSet;

use super::pack::{Passage, Piece, add};
use crate::game::engine::Stream;
use crate::output::layout::Point;

const MOVES_PER_PIECE: usize = 2_500;
/// A corridor this far astray is drawn as two stubs, so further is hardly worse.
const FAR: i32 = 6;
/// The most that a move may cost at first. A two-way corridor that is one cell astray costs 12.
const HEAT: usize = 60;

struct Board<'p> {
    pieces: &'p [Piece<'p>],
    /// The corners of the part of the page that the rooms should keep to.
    frame: [Point; 2],
}

/// Moves the rooms in `cells`, a whole piece at a time.
pub(super) fn anneal(pieces: &[Piece<'_>], cells: &mut [Point]) {
    let Some(footprints) = pieces.iter().map(|piece| piece.footprint.as_deref()).collect::<Option<Vec<_>>>() else {
        return;
    };
    let shift_of =
        |piece: &Piece<'_>, cells: &[Point]| between(piece.component.cells[0], cells[piece.component.rooms[0]]);
    let under = |number: usize, shift: Point| footprints[number].iter().map(move |&cell| add(cell, shift));
    let mut taken: FxHashSet<Point> =
        (0..pieces.len()).flat_map(|number| under(number, shift_of(&pieces[number], cells))).collect();
    let board = Board { pieces, frame: frame(taken.len(), cells) };
    let (mut chance, moves) = (Stream::new(0), MOVES_PER_PIECE * pieces.len());
    for done in 0..moves {
        let number = chance.below(pieces.len());
        let (piece, old) = (&pieces[number], shift_of(&pieces[number], cells));
        let step = board.propose(piece, cells, &mut chance);
        let allowed = chance.below(1 + HEAT * (moves - done) / moves) as i32;
        if board.cost(number, step, cells) - board.cost(number, [0, 0], cells) > allowed {
            continue;
        }
        let is_own = |cell: Point| footprints[number].contains(&between(old, cell));
        if under(number, add(old, step)).all(|cell| !taken.contains(&cell) || is_own(cell)) {
            for cell in under(number, old) {
                taken.remove(&cell);
            }
            taken.extend(under(number, add(old, step)));
            piece.component.rooms.iter().for_each(|&room| cells[room] = add(cells[room], step));
        }
    }
}

fn between(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}

/// Around the middle of the rooms, with half as many cells again as they fill. A cell is wider than it is tall.
fn frame(filled: usize, cells: &[Point]) -> [Point; 2] {
    let area = 3 * filled as i32 / 2;
    let columns = (3 * area / 4).isqrt().max(1);
    let size = [columns, area / columns];
    let low = [0, 1].map(|axis| cells.iter().map(|cell| cell[axis]).sum::<i32>() / cells.len() as i32 - size[axis] / 2);
    [low, add(low, size.map(|cells| cells - 1))]
}

impl Board<'_> {
    /// A step that takes a piece next to one of its neighbours, or only a little way.
    fn propose(&self, piece: &Piece<'_>, cells: &[Point], chance: &mut Stream) -> Point {
        let pick = chance.below(piece.passages.len() + 1);
        let reach = 1 + chance.below(2) * chance.below(3);
        let nudge = [0, 1].map(|_| chance.below(2 * reach + 1) as i32 - reach as i32);
        match piece.passages.get(pick) {
            Some(passage) => add(between(cells[passage.from], cells[passage.to]), nudge),
            None if piece.passages.is_empty() => add(
                between(cells[piece.component.rooms[0]], self.frame[0]),
                [0, 1].map(|axis| chance.below((1 + self.frame[1][axis] - self.frame[0][axis]) as usize) as i32),
            ),
            None => nudge,
        }
    }

    fn cost(&self, number: usize, step: Point, cells: &[Point]) -> i32 {
        let (piece, [low, high]) = (&self.pieces[number], self.frame);
        let stretched = |&Passage { from, to, bearing, weight }: &Passage| {
            let astray = bearing.astray(between(add(cells[from], step), cells[to]));
            weight * (3 * astray.min(FAR) + astray)
        };
        let outside = |&room: &usize| {
            let cell = add(cells[room], step);
            (0..2).map(|axis| (low[axis] - cell[axis]).max(cell[axis] - high[axis]).max(0)).sum::<i32>()
        };
        piece.passages.iter().map(stretched).sum::<i32>() + 24 * piece.component.rooms.iter().map(outside).sum::<i32>()
    }
}
