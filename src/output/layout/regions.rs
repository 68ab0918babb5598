//! The tinted areas behind rooms that share a `region`.

use std::collections::BTreeMap;

use super::{Area, Grid, Picture, Point, Role, Shape, Style, labels};
use crate::game::model::{Id, World};
use crate::text::name_key;

/// How far an area reaches past a room at the edge of the map.
const RIM: i32 = 36;
/// Looking for a clear spot for a name weighs it against every line.
const MOST_NAMES: usize = 200;
/// In letters. A name has one line, about as wide as a room.
const LONGEST_NAME: usize = 24;

/// Tints the cell of each room that has a region, and writes the region's name on each patch of such cells.
pub(crate) fn tint(picture: &mut Picture, grid: &Grid<'_>, world: &World) {
    if world.rooms.iter().all(|room| room.region.is_none()) {
        return;
    }
    let mut numbers = BTreeMap::new();
    // By row and then column: the region's number, and the room if the cell has one.
    let mut cells: BTreeMap<Point, (Option<usize>, Option<usize>)> = BTreeMap::new();
    for (id, room) in world.rooms.entries() {
        let (next, [x, y]) = (numbers.len(), grid.cells[id]);
        let number = room.region.as_deref().map(|name| *numbers.entry(name_key(name)).or_insert(next));
        cells.insert([y, x], (number, Some(id.index())));
    }
    fill_gaps(&mut cells);
    let edges = [0, 1].map(|axis| edges(picture, grid, axis));
    let tinted = cells.iter().filter_map(|(&[y, x], &(number, _))| {
        let corner = |past: usize| [edges[0][x as usize + past], edges[1][y as usize + past]];
        Some(Area { tint: number?, corners: [corner(0), corner(1)] })
    });
    picture.areas = tinted.collect();
    cells.retain(|_, (number, _)| number.is_some());
    for rooms in std::iter::from_fn(|| take_patch(&mut cells)).take(MOST_NAMES) {
        let Some(name) = rooms.first().and_then(|&room| world.rooms[Id::new(room)].region.as_deref()) else { continue };
        let cut = if name.chars().count() > LONGEST_NAME { "…" } else { "" };
        let name: String = name.chars().take(LONGEST_NAME).chain(cut.chars()).collect();
        let words = Shape::snug(Role::Caption, Style::Tag, &name.to_uppercase(), 400);
        let at_corner = |room: &Shape, [across, down]: Point| {
            let x = room.side(0, across)[0] - across * (words.size[0] / 2 - 16);
            words.clone().at([x, room.side(1, down)[1] + down * (words.size[1] / 2 + 4)])
        };
        let spots = [[-1, -1], [1, -1], [-1, 1], [1, 1]]
            .into_iter()
            .flat_map(|corner| rooms.iter().take(8).map(move |&room| (room, corner)));
        let spots = spots.map(|(room, corner)| at_corner(&picture.shapes[room], corner));
        let clearest = spots.min_by_key(|words| labels::clutter(picture, words, None));
        picture.shapes.extend(clearest);
    }
}

/// Up to two empty cells between rooms of one region belong to it too.
fn fill_gaps(cells: &mut BTreeMap<Point, (Option<usize>, Option<usize>)>) {
    for ([y, x], (number, _)) in cells.clone().into_iter().filter(|(_, (number, _))| number.is_some()) {
        for [down, across] in [[0, 1], [1, 0]] {
            let ahead = |steps: i32| [y + down * steps, x + across * steps];
            let next = (1..=3).find_map(|steps| Some((steps, cells.get(&ahead(steps))?.0)));
            let steps = next.filter(|it| it.1 == number).map_or(0, |it| it.0);
            cells.extend((1..steps).map(|step| (ahead(step), (number, None))));
        }
    }
}

/// Takes out the first cell and all of its region that touch it, and gives their rooms from the top left.
fn take_patch(cells: &mut BTreeMap<Point, (Option<usize>, Option<usize>)>) -> Option<Vec<usize>> {
    let (&first, &(number, _)) = cells.first_key_value()?;
    let (mut open, mut rooms) = (vec![first], BTreeMap::new());
    while let Some([y, x]) = open.pop() {
        if cells.get(&[y, x]).is_some_and(|it| it.0 == number) {
            rooms.extend(cells.remove(&[y, x]).and_then(|it| it.1).map(|room| ([y, x], room)));
            open.extend([[y - 1, x], [y + 1, x], [y, x - 1], [y, x + 1]]);
        }
    }
    Some(rooms.into_values().collect())
}

/// Where each column or row gives way to the next: halfway across the gutter.
fn edges(picture: &Picture, grid: &Grid<'_>, axis: usize) -> Vec<i32> {
    let walls = grid
        .cells
        .iter()
        .zip(&picture.shapes)
        .map(|(cell, room)| (cell[axis], [-1, 1].map(|sign| room.side(axis, sign)[axis])));
    let walls: Vec<[i32; 2]> = walls.collect::<BTreeMap<_, _>>().into_values().collect();
    let inner = walls.array_windows().map(|[before, after]| before[1].midpoint(after[0]));
    let (first, last) = (walls.first().map(|it| it[0] - RIM), walls.last().map(|it| it[1] + RIM));
    first.into_iter().chain(inner).chain(last).collect()
}
