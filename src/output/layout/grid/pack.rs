//! Putting components together: next to the room that a stair or a diagonal leads from, or else on shelves below.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Grid;
use super::anneal::anneal;
use super::bearing::Bearing;
use super::component::Component;
use super::pieces::{Passage, Piece, add, footprint, passages};
use crate::game::model::World;
use crate::output::layout::{Corridor, Point};

/// How many cells from its neighbour a component may be put.
const REACH: i32 = 6;
/// A map of more rooms keeps its first arrangement.
pub(super) const MOST_PACKED: usize = 500;

/// A cell for each of the world's rooms.
pub(super) fn pack(world: &World, components: &[Component], bent: &[Corridor<'_>]) -> Vec<Point> {
    let rooms = world.rooms.len();
    let mut homes = vec![(0, 0); rooms];
    for (number, component) in components.iter().enumerate() {
        for (place, &room) in component.rooms.iter().enumerate() {
            homes[room] = (number, place);
        }
    }
    let piece = |component| Piece { component, footprint: footprint(component), passages: Vec::new() };
    let mut pieces: Vec<Piece<'_>> = components.iter().map(piece).collect();
    for passage in passages(world, bent).filter(|it| homes[it.from].0 != homes[it.to].0) {
        let Passage { from, to, bearing, weight } = passage;
        pieces[homes[from].0].passages.push(passage);
        pieces[homes[to].0].passages.push(Passage { from: to, to: from, bearing: bearing.reversed(), weight });
    }
    let mut steps: FxHashMap<Bearing, Vec<Point>> = FxHashMap::default();
    let mut cells = vec![[0, 0]; rooms];
    let mut placed = vec![false; components.len()];
    let mut islands = Vec::new();
    for first in 0..components.len() {
        if std::mem::replace(&mut placed[first], true) {
            continue;
        }
        let mut island = Vec::new();
        let mut taken: FxHashSet<Point> = pieces[first].footprint.iter().flatten().copied().collect();
        let mut open = VecDeque::from([(first, [0, 0])]);
        while let Some((number, shift)) = open.pop_front() {
            for (&room, &cell) in components[number].rooms.iter().zip(&components[number].cells) {
                cells[room] = add(cell, shift);
                island.push(room);
            }
            for &Passage { from, to, bearing, .. } in
                pieces[number].passages.iter().filter(|_| pieces[number].footprint.is_some())
            {
                let (next, place) = homes[to];
                let Some(footprint) = pieces[next].footprint.as_ref().filter(|_| !placed[next]) else { continue };
                let onto_from = add(cells[from], components[next].cells[place].map(|at| -at));
                let fits = |shift: &Point| footprint.iter().all(|&cell| !taken.contains(&add(cell, *shift)));
                let steps = steps.entry(bearing).or_insert_with(|| bearing.steps(REACH));
                if let Some(shift) = steps.iter().map(|&step| add(onto_from, step)).find(fits) {
                    taken.extend(footprint.iter().map(|&cell| add(cell, shift)));
                    placed[next] = true;
                    open.push_back((next, shift));
                }
            }
        }
        islands.push(island);
    }
    shelve(&islands, &mut cells);
    if pieces.len() > 1 && (Grid::LARGE..=MOST_PACKED).contains(&rooms) {
        anneal(&pieces, &mut cells);
    }
    close_up(&mut cells);
    cells
}

/// Sets the islands out in rows, to make a whole that is roughly square.
fn shelve(islands: &[Vec<usize>], cells: &mut [Point]) {
    let bounds = |island: &Vec<usize>| {
        [0, 1].map(|axis| {
            let along = || island.iter().map(|&room| cells[room][axis]);
            let least = along().min().unwrap_or(0);
            (least, along().max().unwrap_or(0) - least + 1)
        })
    };
    let bounds: Vec<_> = islands.iter().map(bounds).collect();
    let area: i64 = bounds.iter().map(|[(_, width), (_, height)]| i64::from(*width) * i64::from(*height)).sum();
    let shelf_width = bounds.iter().map(|[(_, width), _]| *width).fold(area.isqrt() as i32 + 1, i32::max);
    let (mut x, mut y, mut next_shelf) = (0, 0, 0);
    for (island, [(left, width), (top, height)]) in islands.iter().zip(bounds) {
        if x + width > shelf_width {
            (x, y) = (0, next_shelf);
        }
        for &room in island {
            cells[room] = add(cells[room], [x - left, y - top]);
        }
        x += width;
        next_shelf = next_shelf.max(y + height);
    }
}

/// Takes out the columns and rows that hold no room.
fn close_up(cells: &mut [Point]) {
    for axis in [0, 1] {
        let mut used: Vec<i32> = cells.iter().map(|cell| cell[axis]).collect();
        used.sort_unstable();
        used.dedup();
        for cell in cells.iter_mut() {
            cell[axis] = used.partition_point(|&line| line < cell[axis]) as i32;
        }
    }
}
