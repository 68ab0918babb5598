//! Putting components together: next to the room that a stair or a diagonal leads from, or else on shelves below.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::component::Component;
use crate::game::model::{Direction, Id};
use crate::output::layout::{Corridor, Point};

/// How many cells from its neighbour a component may be put.
const REACH: i32 = 6;

/// A cell for each of the world's rooms.
pub(super) fn pack(rooms: usize, components: &[Component], bent: &[Corridor<'_>]) -> Vec<Point> {
    let mut homes = vec![(0, 0); rooms];
    for (number, component) in components.iter().enumerate() {
        for (place, &room) in component.rooms.iter().enumerate() {
            homes[room] = (number, place);
        }
    }
    let mut passages = vec![Vec::new(); components.len()];
    for corridor in bent {
        let (from, to, direction) = (corridor.from.index(), corridor.exit.to.index(), corridor.exit.direction);
        passages[homes[from].0].push((from, direction, to));
        passages[homes[to].0].push((to, direction.opposite(), from));
    }
    let footprints: Vec<_> = components.iter().map(footprint).collect();
    let steps: FxHashMap<_, _> = Direction::ALL.into_iter().map(|it| (it, steps_toward(it))).collect();
    let mut cells = vec![[0, 0]; rooms];
    let mut placed = vec![false; components.len()];
    let mut islands = Vec::new();
    for first in 0..components.len() {
        if std::mem::replace(&mut placed[first], true) {
            continue;
        }
        let mut island = Vec::new();
        let mut taken: FxHashSet<Point> = footprints[first].iter().flatten().copied().collect();
        let mut open = VecDeque::from([(first, [0, 0])]);
        while let Some((number, shift)) = open.pop_front() {
            for (&room, &cell) in components[number].rooms.iter().zip(&components[number].cells) {
                cells[room] = add(cell, shift);
                island.push(room);
            }
            for &(from, direction, to) in passages[number].iter().filter(|_| footprints[number].is_some()) {
                let (next, place) = homes[to];
                let Some(footprint) = footprints[next].as_ref().filter(|_| !placed[next]) else { continue };
                let onto_from = add(cells[from], components[next].cells[place].map(|at| -at));
                let fits = |shift: &Point| footprint.iter().all(|&cell| !taken.contains(&add(cell, *shift)));
                if let Some(shift) = steps[&direction.drawn_as()].iter().map(|&step| add(onto_from, step)).find(fits) {
                    taken.extend(footprint.iter().map(|&cell| add(cell, shift)));
                    placed[next] = true;
                    open.push_back((next, shift));
                }
            }
        }
        islands.push(island);
    }
    shelve(&islands, &mut cells);
    close_up(&mut cells);
    cells
}

fn add(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

/// The cells under a component's rooms and corridors. A component of very long corridors has none, and keeps to itself.
fn footprint(component: &Component) -> Option<Vec<Point>> {
    let length: usize = component.ties.iter().map(|tie| tie.length(&component.cells)).sum();
    let under_corridors = component.ties.iter().flat_map(|tie| {
        let step = |distance| if tie.axis == 0 { [distance, 0] } else { [0, distance] };
        (1..tie.length(&component.cells) as i32).map(move |distance| add(component.cells[tie.low], step(distance)))
    });
    (length <= 8 * component.rooms.len()).then(|| component.cells.iter().copied().chain(under_corridors).collect())
}

/// The places for a room that lies in this direction, best first. Stairs slant, so as not to pass for north or south.
fn steps_toward(direction: Direction) -> Vec<Point> {
    let square = (-REACH..=REACH).rev().flat_map(|x| (-REACH..=REACH).map(move |y| [x, y]));
    let mut steps: Vec<Point> = square.collect();
    steps.sort_by_key(|&[x, y]| {
        let rise = if direction == Direction::Up { -1 } else { 1 };
        let (east, south) = direction.offset().unwrap_or((if x < 0 { -1 } else { 1 }, rise));
        let astray = |step: i32, wanted: i32| (step - wanted).abs() + 3 * (step.signum() - wanted).abs() * wanted.abs();
        astray(x, east) + astray(y, south)
    });
    steps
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
