//! Where a new exit could go, and whether the map could still be drawn on a grid.

use std::collections::VecDeque;

use petgraph::graphmap::DiGraphMap;
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashSet;

use crate::game::model::{Direction, Id, IdVec, RoomId, World};

/// What a repair does to the map. The best comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// It joins two rooms that lie side by side.
    Neighbours,
    /// It adds no corridor.
    Unchanged,
    /// Every corridor can still be straight, if some are made longer.
    Stretched,
    /// Some corridor has to bend.
    OffGrid,
}

/// A new two-way exit.
#[derive(Clone, Copy)]
pub(super) struct Join {
    pub to: RoomId,
    pub direction: Direction,
    pub fit: Fit,
}

type Cell = (i32, i32);

/// The ways to join `room` to one of the `wanted` rooms, the best fit first.
pub(super) fn joins(world: &World, room: RoomId, wanted: impl Fn(RoomId) -> bool) -> Vec<Join> {
    /// Judging one exit takes a look at every room.
    const ROOMS_LOOKED_AT: usize = 1_000_000;
    let paced = PacedMap::new(world);
    let others =
        world.rooms.ids().filter(|&other| other != room && wanted(other) && Some(other) != world.villain_room());
    let named = world.directions_in_play().into_iter().filter(|direction| direction.is_named());
    let directions: Vec<Direction> = Direction::COMPASS.into_iter().chain(named).collect();
    let is_free = |&(other, direction): &(RoomId, Direction)| {
        world.rooms[room].exit(direction).is_none() && world.rooms[other].exit(direction.opposite()).is_none()
    };
    let mut free: Vec<_> =
        others.flat_map(|other| directions.iter().map(move |&it| (other, it))).filter(is_free).collect();
    // A map keeps to the sort of direction that it has.
    let has_compass = world.has_compass();
    let is_foreign = |direction: Direction| direction.is_named() == has_compass;
    free.sort_by_cached_key(|&(other, direction)| (is_foreign(direction), paced.misfit(room, direction, other)));
    free.truncate((ROOMS_LOOKED_AT / world.rooms.len()).min(1_000));

    let is_on_grid = can_be_straight(world, None);
    let judge = |(to, direction): (RoomId, Direction)| {
        let fit = if is_foreign(direction) {
            if direction.is_named() { Fit::OffGrid } else { Fit::Stretched }
        } else if direction.is_named() || paced.are_neighbours(room, direction, to) {
            Fit::Neighbours
        } else if is_on_grid && can_be_straight(world, Some((room, direction, to))) {
            Fit::Stretched
        } else {
            Fit::OffGrid
        };
        Join { to, direction, fit }
    };
    let mut joins: Vec<Join> = free.into_iter().map(judge).collect();
    joins.sort_by_key(|join| join.fit);
    joins
}

/// Where the rooms lie if every exit is one step long.
struct PacedMap {
    /// Each room's piece of the map, known by its first room, and its cell in that piece.
    places: IdVec<RoomId, (RoomId, Cell)>,
    taken: FxHashSet<(RoomId, Cell)>,
}

impl PacedMap {
    fn new(world: &World) -> Self {
        let mut neighbours = world.rooms.map(|_| Vec::new());
        for (from, exit) in world.exits() {
            if let Some((east, south)) = exit.direction.offset() {
                neighbours[from].push((exit.to, (east, south)));
                neighbours[exit.to].push((from, (-east, -south)));
            }
        }
        let mut places = world.rooms.map(|_| None);
        for first in world.rooms.ids() {
            let mut open = VecDeque::from([(first, (0, 0))]);
            while let Some((room, (x, y))) = open.pop_front() {
                if places[room].is_none() {
                    places[room] = Some((first, (x, y)));
                    open.extend(neighbours[room].iter().map(|&(next, (east, south))| (next, (x + east, y + south))));
                }
            }
        }
        let places: IdVec<RoomId, _> = places.iter().flatten().copied().collect();
        Self { taken: places.iter().copied().collect(), places }
    }

    /// How far `to` is from the cell beside `from`.
    fn shift(&self, from: RoomId, direction: Direction, to: RoomId) -> Option<Cell> {
        let ((x, y), (east, south), there) = (self.places[from].1, direction.offset()?, self.places[to].1);
        Some((x + east - there.0, y + south - there.1))
    }

    /// A quick guess at how badly an exit would fit.
    fn misfit(&self, from: RoomId, direction: Direction, to: RoomId) -> u32 {
        let Some((east, south)) = self.shift(from, direction, to) else { return u32::MAX };
        let ((own_piece, (x, y)), piece) = (self.places[from], self.places[to].0);
        if own_piece == piece {
            east.unsigned_abs() + south.unsigned_abs()
        } else {
            u32::from(self.taken.contains(&(piece, (x - east, y - south))))
        }
    }

    /// Whether the two lie side by side, or can be laid so with no room on top of another.
    fn are_neighbours(&self, from: RoomId, direction: Direction, to: RoomId) -> bool {
        let Some((east, south)) = self.shift(from, direction, to) else { return false };
        let (own_piece, piece) = (self.places[from].0, self.places[to].0);
        if own_piece == piece {
            return (east, south) == (0, 0);
        }
        let mut own_cells = self.places.iter().filter(|&&(of, _)| of == own_piece);
        !own_cells.any(|&(_, (x, y))| self.taken.contains(&(piece, (x - east, y - south))))
    }
}

/// Whether some grid holds every compass exit, and one more, as a straight line.
///
/// Rooms that are joined north to south share a column, and an exit east puts one column before another. There is a
/// drawing unless that order, or the same order of the rows, goes round in a circle.
fn can_be_straight(world: &World, added: Option<(RoomId, Direction, RoomId)>) -> bool {
    let exits = world.exits().map(|(from, exit)| (from, exit.direction, exit.to)).chain(added);
    let compass = exits.filter(|&(from, direction, to)| direction.is_compass() && from != to);
    let steps: Vec<_> = compass
        .filter_map(|(from, way, to)| Some((from.index(), <[i32; 2]>::from(way.offset()?), to.index())))
        .collect();
    (0..2).all(|axis| {
        let mut lines = UnionFind::new(world.rooms.len());
        for &(from, _, to) in steps.iter().filter(|(_, step, _)| step[axis] == 0) {
            lines.union(from, to);
        }
        let order = steps.iter().filter(|(_, step, _)| step[axis] != 0).map(|&(from, step, to)| {
            let (from, to) = (lines.find_mut(from), lines.find_mut(to));
            if step[axis] > 0 { (from, to) } else { (to, from) }
        });
        petgraph::algo::toposort(&DiGraphMap::<usize, ()>::from_edges(order), None).is_ok()
    })
}
