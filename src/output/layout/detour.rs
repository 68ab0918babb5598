//! The way round for a corridor that cannot be straight. It keeps to the gutters, so it meets no room.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Corridor, Grid, Point};
use crate::game::model::{Direction, RoomId};

pub(super) const MOST_ROOMS_WEIGHED: usize = 1_000;

/// A wall of a room, through which a corridor leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Door {
    pub room: RoomId,
    pub axis: usize,
    pub sign: i32,
    /// The half of the wall that a diagonal must use, and else 0.
    pub corner: i32,
}

impl Door {
    /// What the doors in one half of one wall have in common.
    pub fn half_wall(self, half: i32) -> Self {
        Self { corner: half, ..self }
    }

    pub fn wall(self) -> Self {
        self.half_wall(0)
    }
}

pub(super) struct Detour {
    pub doors: [Door; 2],
    /// In half steps: the place outside the first door, each corner, and the place outside the second door.
    pub path: Vec<Point>,
}

impl Detour {
    /// The axis whose gutter holds the stretch from `path[leg]` to the next place.
    pub fn gutter_axis(&self, leg: usize) -> usize {
        (self.doors[0].axis + leg) % 2
    }

    pub fn half_steps(&self) -> u32 {
        self.path.windows(2).map(|leg| leg[0][0].abs_diff(leg[1][0]) + leg[0][1].abs_diff(leg[1][1])).sum()
    }

    /// Which half of its wall each door is in: a diagonal's own, or the one toward which the corridor turns.
    pub fn halves(&self) -> [i32; 2] {
        let last = self.path.len() - 1;
        [(0, 0, 1), (1, last, last - 1)].map(|(end, outside, next)| {
            let along = 1 - self.doors[end].axis;
            let turn = (self.path[next][along] - self.path[outside][along]).signum();
            // A loop back into one wall turns neither way, and needs both halves.
            [self.doors[end].corner, turn].into_iter().find(|&half| half != 0).unwrap_or([-1, 1][end])
        })
    }
}

pub(super) struct Surveyor<'g> {
    pub grid: &'g Grid<'g>,
    /// The half steps under corridors that pass through cells. Empty for a map too large to weigh one way round against another.
    obstacles: FxHashSet<Point>,
    /// How many detours pass each half step, on such a map.
    traffic: FxHashMap<Point, usize>,
    far_edge: Point,
}

impl<'g> Surveyor<'g> {
    pub fn new(grid: &'g Grid<'g>) -> Self {
        let far_edge = [0, 1].map(|axis| grid.cells.iter().map(|cell| 2 * cell[axis] + 2).max().unwrap_or(0));
        let mut surveyor = Self { grid, obstacles: FxHashSet::default(), traffic: FxHashMap::default(), far_edge };
        if surveyor.weighs_ways() {
            let under = |corridor: &Corridor<'_>| between(surveyor.place(corridor.from), surveyor.place(corridor.to));
            surveyor.obstacles = grid.straight.iter().flat_map(under).collect();
        }
        surveyor
    }

    pub fn place(&self, room: RoomId) -> Point {
        self.grid.cells[room].map(|line| 2 * line + 1)
    }

    fn weighs_ways(&self) -> bool {
        self.grid.cells.len() <= MOST_ROOMS_WEIGHED
    }

    pub fn outside(&self, door: Door) -> Point {
        let mut outside = self.place(door.room);
        outside[door.axis] += door.sign;
        outside
    }

    /// Whether it is known that no line passes a place.
    pub fn is_clear(&self, place: Point) -> bool {
        self.weighs_ways() && !self.obstacles.contains(&place) && !self.traffic.contains_key(&place)
    }

    /// Whether there is no line in the gutter beyond a wall, and nothing at all in the next cell.
    pub fn is_open_beyond(&self, door: Door) -> bool {
        let (outside, mut next) = (self.outside(door), self.outside(door));
        next[door.axis] += door.sign;
        self.is_clear(outside) && self.is_clear(next) && !self.has_room(next)
    }

    /// Takes the way that turns just once, if the directions allow it and nothing is there. Gives the axis it starts along.
    pub fn claim_corner(&mut self, corridor: &Corridor<'_>) -> Option<usize> {
        let (from, to, [out, back]) = (self.place(corridor.from), self.place(corridor.to), corridor.directions());
        let step = [0, 1].map(|axis| (to[axis] - from[axis]).signum());
        let may_use =
            |room, direction, axis, sign| doors(room, direction).contains(&Door { room, axis, sign, corner: 0 });
        let way = |axis: usize| {
            let mut corner = from;
            corner[axis] = to[axis];
            between(from, corner).chain([corner]).chain(between(corner, to))
        };
        let axis = (0..2).filter(|_| !step.contains(&0)).find(|&axis| {
            may_use(corridor.from, out, axis, step[axis])
                && may_use(corridor.to, back, 1 - axis, -step[1 - axis])
                && way(axis).all(|place| self.is_clear(place) && !self.has_room(place))
        })?;
        self.obstacles.extend(way(axis));
        Some(axis)
    }

    fn has_room(&self, place: Point) -> bool {
        place.iter().all(|half_steps| half_steps % 2 == 1) && self.grid.cells.contains(&place.map(|it| it / 2))
    }

    /// Notes a line, for later ones to keep away from.
    pub fn lay(&mut self, path: &[Point]) {
        if self.weighs_ways() {
            places(path).for_each(|place| *self.traffic.entry(place).or_default() += 1);
        }
    }

    /// How much a detour gets in the way. Crossing a straight corridor counts 6.
    pub fn tangle(&self, detour: &Detour) -> usize {
        if !self.weighs_ways() {
            return 0;
        }
        let passed = detour.path.windows(2).flat_map(|leg| between(leg[0], leg[1]));
        let crossings = passed.filter(|place| self.obstacles.contains(place)).count();
        let shared_walls = [detour.path[0], detour.path[detour.path.len() - 1]];
        let crowding = shared_walls.iter().filter(|outside| self.obstacles.contains(*outside)).count();
        6 * crossings + 3 * crowding + places(&detour.path).filter_map(|place| self.traffic.get(&place)).sum::<usize>()
    }

    /// The way with the fewest crossings, corners and steps. A compass exit leaves through its own wall.
    pub fn detour(&self, corridor: &Corridor<'_>) -> Detour {
        let [out, back] = corridor.directions();
        let arrivals = doors(corridor.to, back);
        let pairs = doors(corridor.from, out).into_iter().flat_map(|out| arrivals.iter().map(move |&to| [out, to]));
        let detours = pairs.flat_map(|doors| self.paths(doors).into_iter().map(move |path| Detour { doors, path }));
        detours.min_by_key(|detour| self.cost(detour)).expect("every room has a door")
    }

    fn paths(&self, doors: [Door; 2]) -> Vec<Vec<Point>> {
        let [start, end] = doors.map(|door| self.outside(door));
        let (axis, along) = (doors[0].axis, 1 - doors[0].axis);
        let moved = |mut point: Point, to: i32| {
            point[along] = to;
            point
        };
        if doors[1].axis != axis {
            return vec![vec![start, moved(start, end[along]), end]];
        }
        if start[axis] == end[axis] {
            return vec![vec![start, end]];
        }
        let crossovers = [start[along] + 1, start[along] - 1, end[along] + 1, end[along] - 1, 0, self.far_edge[along]];
        crossovers.iter().map(|&gutter| vec![start, moved(start, gutter), moved(end, gutter), end]).collect()
    }

    fn cost(&self, detour: &Detour) -> usize {
        detour.half_steps() as usize + detour.path.len() + self.tangle(detour)
    }
}

/// The walls that an exit may use. The far end of a one-way exit has no direction, and may use any.
pub(super) fn doors(room: RoomId, direction: Option<Direction>) -> Vec<Door> {
    let walls: &[(usize, i32)] = match direction.map(Direction::offset) {
        Some(Some((east, 0))) => &[(0, east)],
        Some(Some((_, south))) => &[(1, south)],
        Some(None) if direction.map(Direction::drawn_as) == Some(Direction::Up) => &[(1, -1), (0, 1), (0, -1)],
        Some(None) => &[(1, 1), (0, 1), (0, -1)],
        None => &[(1, -1), (1, 1), (0, 1), (0, -1)],
    };
    let corner = direction.and_then(Direction::offset).map_or(0, |(east, south)| east * south.abs());
    walls.iter().map(|&(axis, sign)| Door { room, axis, sign, corner }).collect()
}

/// Every half step of a path.
fn places(path: &[Point]) -> impl Iterator<Item = Point> {
    path.iter().copied().chain(path.windows(2).flat_map(|leg| between(leg[0], leg[1])))
}

/// The places strictly between two that share a row or a column.
fn between(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let [east, south] = [to[0] - from[0], to[1] - from[1]];
    (1..east.abs() + south.abs()).map(move |step| [from[0] + step * east.signum(), from[1] + step * south.signum()])
}
