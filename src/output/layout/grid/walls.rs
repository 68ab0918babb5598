//! Walls that more than one corridor leads to, as when two one-way exits go north into one room.
//!
//! Only one of them can be straight without running through a room. The rooms of the others can often still be put in
//! their true direction, further along the same row or column.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Tie;
use super::chains::Chains;

/// Ties that use each wall at most once. Earlier ones have the better claim to be among them.
pub(super) fn one_for_each_wall(rooms: usize, ties: &[Tie]) -> Vec<Tie> {
    let mut owners: FxHashMap<(usize, usize, bool), Tie> = FxHashMap::default();
    let (mut first_come, mut further_out) = (Vec::new(), Vec::new());
    for &tie in ties {
        let walls = tie.walls();
        match walls.map(|wall| owners.get(&wall).copied()) {
            [Some(owner), _] => further_out.push(Tie { low: owner.high, ..tie }),
            [_, Some(owner)] => further_out.push(Tie { high: owner.low, ..tie }),
            [None, None] => {
                owners.extend(walls.map(|wall| (wall, tie)));
                first_come.push(tie);
            }
        }
    }
    if further_out.is_empty() { first_come } else { lined_up(rooms, ties, &further_out).unwrap_or(first_come) }
}

/// Ties from each room to the next in its row and its column, if every direction can be true at once.
fn lined_up(rooms: usize, ties: &[Tie], wishes: &[Tie]) -> Option<Vec<Tie>> {
    let [columns, rows] = [0, 1].map(|axis| Chains::new(rooms, ties, axis).spread(wishes, |_| 0));
    let cells: Vec<[i32; 2]> = columns?.into_iter().zip(rows?).map(Into::into).collect();
    if cells.iter().collect::<FxHashSet<_>>().len() < rooms {
        return None;
    }
    let mut lined_up = Vec::new();
    for axis in [0, 1] {
        let mut in_order: Vec<usize> = (0..rooms).collect();
        in_order.sort_by_key(|&room| (cells[room][1 - axis], cells[room][axis]));
        let pairs = in_order.array_windows().map(|&[low, high]| Tie { low, high, axis });
        lined_up.extend(pairs.filter(|tie| tie.is_straight(&cells)));
    }
    Some(lined_up)
}
