//! Orderings that keep corridors from crossing.
//!
//! The exits' directions fix the outline of every open space between corridors. Cutting each outline into rectangles,
//! as in Tamassia's orthogonal drawings, tells which wall must stop short of which. If the component can be drawn with no
//! crossing at all, then every drawing that keeps these orderings has none.

use std::collections::VecDeque;

use super::Tie;

/// The room beyond each wall: east, south, west, north.
pub(super) type Neighbours = [Option<usize>; 4];

pub(super) fn neighbours(rooms: usize, ties: &[Tie]) -> Vec<Neighbours> {
    let mut neighbours = vec![[None; 4]; rooms];
    for tie in ties {
        neighbours[tie.low][tie.axis] = Some(tie.high);
        neighbours[tie.high][tie.axis + 2] = Some(tie.low);
    }
    neighbours
}

/// A straight stretch of an outline, known by any room on it.
#[derive(Clone, Copy)]
struct Side {
    room: usize,
    heading: usize,
}

/// Walking with the other hand on the wall cuts the spaces another way, which is as valid.
pub(super) fn orderings(neighbours: &[Neighbours], right_handed: bool) -> Vec<Tie> {
    let inward = if right_handed { 1 } else { 3 };
    let mut walked = vec![[false; 4]; neighbours.len()];
    let mut orderings = Vec::new();
    for start in 0..4 * neighbours.len() {
        let (mut room, mut heading) = (start / 4, start % 4);
        let mut outline = VecDeque::new();
        while let Some(next) = neighbours[room][heading].filter(|_| !walked[room][heading]) {
            walked[room][heading] = true;
            room = next;
            let turned = |turn: usize| (heading + turn) % 4;
            let turn = [inward, 0, 4 - inward].into_iter().find(|&turn| neighbours[room][turned(turn)].is_some());
            if turn.is_none() {
                // The far wall of a dead end is a side too.
                outline.push_back(Side { room, heading: turned(4 - inward) });
            }
            heading = turned(turn.unwrap_or(2));
            if turn != Some(0) {
                outline.push_back(Side { room, heading });
            }
        }
        cut_into_rectangles(outline, inward, &mut orderings);
    }
    orderings
}

/// Where an outline turns out, in and in again, the side before that pocket is extended to close it off.
fn cut_into_rectangles(mut outline: VecDeque<Side>, inward: usize, orderings: &mut Vec<Tie>) {
    let mut tried = 0;
    while outline.len() >= 6 && tried <= outline.len() {
        let turns_in = |at: usize| outline[at + 1].heading == (outline[at].heading + inward) % 4;
        if turns_in(0) || !turns_in(1) || !turns_in(2) {
            outline.rotate_left(1);
            tried += 1;
            continue;
        }
        let (extended, met, beyond) = (outline[0], outline[3], outline[4]);
        let (low, high) = if met.heading < 2 { (extended.room, beyond.room) } else { (beyond.room, extended.room) };
        orderings.push(Tie { low, high, axis: met.heading % 2 });
        outline.drain(1..3);
        // The cut may have made a pocket of the two sides before it.
        outline.rotate_right(2);
        tried = 0;
    }
}
