//! Components as things to be moved about: the cells that each covers, and what draws it toward the others.

use rustc_hash::FxHashMap;

use super::bearing::Bearing;
use super::component::Component;
use crate::game::model::{Id, World};
use crate::output::layout::{Corridor, Point};
use crate::text::name_key;

/// A component, and what ties it to others.
pub(super) struct Piece<'c> {
    pub component: &'c Component,
    pub footprint: Option<Vec<Point>>,
    pub passages: Vec<Passage>,
}

/// A reason for room `to`, of another component, to lie near room `from`.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    pub from: usize,
    pub to: usize,
    pub bearing: Bearing,
    pub weight: i32,
}

pub(super) fn passages<'a>(world: &'a World, bent: &'a [Corridor<'_>]) -> impl Iterator<Item = Passage> + 'a {
    let of_corridors = bent.iter().map(|corridor| Passage {
        from: corridor.from.index(),
        to: corridor.to.index(),
        bearing: Bearing::of(corridor),
        // A lock needs a whole line, however long.
        weight: [corridor.exit, corridor.back]
            .iter()
            .flatten()
            .map(|exit| if exit.when.is_empty() { 1 } else { 3 })
            .sum::<i32>()
            + if corridor.rules[1].is_empty() { 1 } else { 2 },
    });
    let mut latest = FxHashMap::default();
    let of_regions = world.rooms.entries().filter_map(move |(id, room)| {
        let from = latest.insert(name_key(room.region.as_deref()?), id.index())?;
        Some(Passage { from, to: id.index(), bearing: Bearing::BESIDE, weight: 1 })
    });
    of_corridors.chain(of_regions)
}

pub(super) fn add(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

/// The cells under a component's rooms and corridors. A component of very long corridors has none, and keeps to itself.
pub(super) fn footprint(component: &Component) -> Option<Vec<Point>> {
    let length: usize = component.ties.iter().map(|tie| tie.length(&component.cells)).sum();
    let under_corridors = component.ties.iter().flat_map(|tie| {
        let step = |distance| if tie.axis == 0 { [distance, 0] } else { [0, distance] };
        (1..tie.length(&component.cells) as i32).map(move |distance| add(component.cells[tie.low], step(distance)))
    });
    (length <= 8 * component.rooms.len()).then(|| component.cells.iter().copied().chain(under_corridors).collect())
}
