//! Packs a large map. Components are moved at random, and a move for the worse is taken less and less often.

use rustc_hash::FxHashMap;

use super::pieces::{Passage, Piece, add};
use crate::game::engine::Stream;
use crate::output::layout::Point;

const MOVES_PER_PIECE: usize = 2_500;
/// A corridor this far astray is drawn as two stubs, so further is hardly worse.
const FAR: i32 = 6;
/// The most that a move may cost at first. A stair that is one cell astray costs 12.
const HEAT: usize = 90;

struct Board<'p> {
    pieces: &'p [Piece<'p>],
    footprints: Vec<&'p [Point]>,
    /// The corners of the part of the page that the rooms should keep to.
    frame: [Point; 2],
}

/// Moves the rooms in `cells`, a whole piece at a time. Few pieces get several tries, since they jam more easily.
pub(super) fn anneal(pieces: &[Piece<'_>], cells: &mut Vec<Point>) {
    let Some(footprints) = pieces.iter().map(|piece| piece.footprint.as_deref()).collect::<Option<Vec<_>>>() else {
        return;
    };
    let frame = frame(footprints.iter().map(|it| it.len()).sum(), cells);
    let board = Board { pieces, footprints, frame };
    let tries = (0..(80 / pieces.len() as u64).clamp(1, 8)).map(|seed| board.cooled(cells.clone(), Stream::new(seed)));
    let total = |cells: &Vec<Point>| (0..pieces.len()).map(|number| board.cost(number, [0, 0], cells)).sum::<i32>();
    if let Some(best) = std::iter::once(cells.clone()).chain(tries).min_by_key(total) {
        *cells = best;
    }
}

fn between(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}

/// Around the middle of the rooms, with some space to spare, and more of it on a small map. A cell is wider than it
/// is tall.
fn frame(filled: usize, cells: &[Point]) -> [Point; 2] {
    let area = (50 + 4 * filled / 3).max((5 * filled).min(250)) as i32;
    let columns = (3 * area / 4).isqrt().max(1);
    let size = [columns, area / columns];
    let low = [0, 1].map(|axis| cells.iter().map(|cell| cell[axis]).sum::<i32>() / cells.len() as i32 - size[axis] / 2);
    [low, add(low, size.map(|cells| cells - 1))]
}

impl Board<'_> {
    fn cooled(&self, mut cells: Vec<Point>, mut chance: Stream) -> Vec<Point> {
        let Self { pieces, footprints, .. } = self;
        let shift_of =
            |piece: &Piece<'_>, cells: &[Point]| between(piece.component.cells[0], cells[piece.component.rooms[0]]);
        let under = |number: usize, shift: Point| footprints[number].iter().map(move |&cell| add(cell, shift));
        let owned = |number| under(number, shift_of(&pieces[number], &cells)).map(move |cell| (cell, number));
        let mut owners: FxHashMap<Point, usize> = (0..pieces.len()).flat_map(owned).collect();
        let moves = MOVES_PER_PIECE * pieces.len();
        for done in 0..moves {
            let number = chance.below(pieces.len());
            let (piece, old) = (&pieces[number], shift_of(&pieces[number], &cells));
            let step = self.propose(piece, &cells, &mut chance);
            let allowed = chance.below(1 + HEAT * (moves - done) / moves) as i32;
            if under(number, add(old, step)).all(|cell| owners.get(&cell).is_none_or(|&owner| owner == number))
                && self.cost(number, step, &cells) - self.cost(number, [0, 0], &cells) <= allowed
            {
                for cell in under(number, old) {
                    owners.remove(&cell);
                }
                owners.extend(under(number, add(old, step)).map(|cell| (cell, number)));
                piece.component.rooms.iter().for_each(|&room| cells[room] = add(cells[room], step));
            }
        }
        cells
    }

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
            weight * bearing.strictness() * (3 * astray.min(FAR) + astray)
        };
        let outside = |&room: &usize| {
            let cell = add(cells[room], step);
            (0..2).map(|axis| (low[axis] - cell[axis]).max(cell[axis] - high[axis]).max(0)).sum::<i32>()
        };
        piece.passages.iter().map(stretched).sum::<i32>() + 48 * piece.component.rooms.iter().map(outside).sum::<i32>()
    }
}
