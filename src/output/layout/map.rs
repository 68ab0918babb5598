//! From a grid to pixels: rooms of even size, corridors between their walls, and a direction beside each door.

use rustc_hash::{FxHashMap, FxHashSet};

use super::detour::{Detour, Door, MOST_ROOMS_WEIGHED, Surveyor};
use super::gutters::{Gutters, LANE, Spaced};
use super::{Corridor, Grid, Link, Picture, Point, Role, Shape, Stroke, Style, labels, stubs};
use crate::game::model::{Direction, Exit, Id, RoomId};

/// The clear strip beside a room, along each axis, where directions are written. A long name widens it.
const VERGE: Point = [50, 25];
/// Links that would pass this many cells are far, and so are those that would be more tangled than this.
const FAR: u32 = 5;
const MOST_TANGLE: usize = 9;
/// Rooms all get the height of the tallest, unless that is more than this. A taller one stretches only its own row.
const EVEN_HEIGHT: i32 = 84;

/// How a corridor runs. The numbers are those of runs booked in the gutters.
enum Course {
    /// Along an axis, with a run for its lock.
    Straight(usize, Option<usize>),
    /// From corner to corner of two diagonal neighbours.
    Slant,
    /// Round one corner, in an empty cell. It leaves along this axis.
    Corner(usize),
    Round(Detour, Vec<usize>),
    /// It has a stub at each end, and no line.
    Far,
}

/// What is shown on a corridor.
pub(crate) struct Marking {
    pub lock: Option<Shape>,
    pub on_route: bool,
}

/// Draws a shape for each room, in the world's order, and a link for each corridor. On a large map `with_stubs` lets a
/// far corridor be two stubs, whose words follow the rooms among the shapes.
pub(crate) fn map(
    grid: &Grid<'_>,
    mut rooms: Vec<Shape>,
    with_stubs: bool,
    mark: impl Fn(&Corridor<'_>) -> Marking,
) -> Picture {
    let mut corridors: Vec<_> =
        grid.straight.iter().chain(&grid.bent).map(|corridor| (corridor, mark(corridor))).collect();
    // Short corridors have the better claim to a clear way.
    corridors[grid.straight.len()..].sort_by_key(|(corridor, _)| grid.distance(corridor));
    let mut plan = CorridorRouter {
        surveyor: Surveyor::new(grid),
        gutters: Default::default(),
        junctions: FxHashSet::default(),
        walls: FxHashSet::default(),
        with_stubs: with_stubs && may_have_stubs(rooms.len()),
    };
    let courses: Vec<Course> = (corridors.iter().enumerate())
        .map(|(number, (corridor, marking))| plan.course(corridor, number < grid.straight.len(), marking))
        .collect();
    let far = corridors.iter().zip(&courses).filter(|(_, course)| matches!(course, Course::Far));
    let far: Vec<_> = far.map(|((corridor, _), _)| *corridor).collect();
    let stubs = stubs::plan(&far, &plan.surveyor, std::mem::take(&mut plan.walls), &mut rooms);
    for stub in &stubs {
        stub.reserve(&plan.surveyor, &mut plan.gutters);
    }
    let exits = corridors.iter().flat_map(|(corridor, _)| [corridor.exit, corridor.back]).flatten();
    let named: FxHashSet<Direction> = exits.map(|exit| exit.direction).filter(|it| it.is_named()).collect();
    let named: Vec<Point> = named.into_iter().map(|direction| caption(direction).size).collect();
    let spaced = [0, 1].map(|axis| {
        let sizes = cell_sizes(grid, &rooms, axis);
        let spaced =
            plan.gutters[axis].space(&sizes, named.iter().map(|size| size[axis] + 6).fold(VERGE[axis], i32::max));
        for (room, cell) in rooms.iter_mut().zip(grid.cells.iter()) {
            (room.centre[axis], room.size[axis]) = (spaced.cells[cell[axis] as usize], sizes[cell[axis] as usize]);
        }
        spaced
    });
    let mut pen = Pen { rooms: &rooms, spaced, doors: FxHashMap::default() };
    for course in &courses {
        if let Course::Round(detour, _) = course {
            for (door, half) in detour.doors.into_iter().zip(detour.halves()) {
                pen.doors.entry(door.half_wall(half)).or_default().total += 1;
            }
        }
    }
    let links = corridors
        .into_iter()
        .zip(&courses)
        .filter_map(|((corridor, marking), course)| pen.link(corridor, course, marking));
    let mut picture = Picture { links: links.collect(), shapes: rooms, areas: Vec::new() };
    for stub in stubs {
        stub.draw(&mut picture);
    }
    if !grid.bent.is_empty() {
        labels::declutter(&mut picture);
    }
    picture
}

pub(crate) fn may_have_stubs(rooms: usize) -> bool {
    (Grid::LARGE..=MOST_ROOMS_WEIGHED).contains(&rooms)
}

fn cell_sizes(grid: &Grid<'_>, rooms: &[Shape], axis: usize) -> Vec<i32> {
    let lines = grid.cells.iter().map(|cell| cell[axis] as usize + 1).max().unwrap_or(0);
    let usual = rooms.iter().map(|room| room.size[1]).filter(|&height| height <= EVEN_HEIGHT).fold(60, i32::max);
    let mut sizes = vec![usual; lines];
    for (room, cell) in rooms.iter().zip(grid.cells.iter()) {
        sizes[cell[axis] as usize] = sizes[cell[axis] as usize].max(room.size[axis]);
    }
    sizes
}

struct CorridorRouter<'g> {
    surveyor: Surveyor<'g>,
    gutters: [Gutters; 2],
    /// The crossings of gutters that a slanting corridor passes over.
    junctions: FxHashSet<Point>,
    /// The walls that lines use, which is noted only for the sake of stubs.
    walls: FxHashSet<Door>,
    with_stubs: bool,
}

impl CorridorRouter<'_> {
    fn course(&mut self, corridor: &Corridor<'_>, is_straight: bool, marking: &Marking) -> Course {
        let (from, to) = (self.surveyor.place(corridor.from), self.surveyor.place(corridor.to));
        let step = [0, 1].map(|axis| (to[axis] - from[axis]).signum());
        let (outside, lock) = ([from[0] + step[0], from[1] + step[1]], marking.lock.as_ref());
        let mut book_lock = |axis: usize| {
            lock.map(|lock| {
                self.gutters[axis].book(outside[axis], outside[1 - axis], outside[1 - axis], lock.size[axis])
            })
        };
        let door = |room: RoomId, axis: usize, sign: i32| Door { room, axis, sign, corner: 0 };
        let cells_apart = self.surveyor.grid.distance(corridor);
        let axis = usize::from(step[0] == 0);
        let is_free_hop = corridor.exit.is_none() && cells_apart == 1 && self.surveyor.is_clear(outside);
        if is_straight || is_free_hop {
            let run = book_lock(axis);
            self.note_walls([door(corridor.from, axis, step[axis]), door(corridor.to, axis, -step[axis])]);
            if is_free_hop {
                self.surveyor.lay(&[outside]);
            }
            return Course::Straight(axis, run);
        }
        let touch_corners = (0..2).all(|axis| from[axis].abs_diff(to[axis]) == 2);
        let [out, back] = corridor.directions().map(|direction| direction.and_then(Direction::offset));
        let is_true =
            out.is_none_or(|offset| offset == step.into()) && back.is_none_or(|it| it == (-step[0], -step[1]));
        if touch_corners && is_true && self.junctions.insert(outside) {
            let _ = [0, 1].map(book_lock);
            self.surveyor.lay(&[outside]);
            return Course::Slant;
        }
        if cells_apart < FAR
            && let Some(axis) = self.surveyor.claim_corner(corridor)
        {
            self.note_walls([door(corridor.from, axis, step[axis]), door(corridor.to, 1 - axis, -step[1 - axis])]);
            return Course::Corner(axis);
        }
        let detour = self.surveyor.detour(corridor);
        // A stub has no place for a lock, and a route should be one line.
        let may_be_stubs = self.with_stubs && !marking.on_route && lock.is_none_or(|it| it.role != Role::Lock);
        // The name of an action would widen its gutter all across the map.
        if may_be_stubs
            && (corridor.exit.is_none()
                || detour.half_steps() >= 2 * FAR
                || self.surveyor.tangle(&detour) > MOST_TANGLE)
        {
            return Course::Far;
        }
        self.surveyor.lay(&detour.path);
        self.note_walls(detour.doors);
        let book = |(leg, ends): (usize, &[Point])| {
            let axis = detour.gutter_axis(leg);
            let thickness = lock.filter(|_| leg == 0).map_or(LANE, |lock| lock.size[axis] + 6);
            self.gutters[axis].book(ends[0][axis], ends[0][1 - axis], ends[1][1 - axis], thickness)
        };
        let runs = detour.path.windows(2).enumerate().map(book).collect();
        Course::Round(detour, runs)
    }

    fn note_walls(&mut self, doors: [Door; 2]) {
        self.walls.extend(doors.into_iter().filter(|_| self.with_stubs).map(Door::wall));
    }
}

#[derive(Default)]
struct DoorCount {
    drawn: i64,
    total: i64,
}

struct Pen<'r> {
    rooms: &'r [Shape],
    spaced: [Spaced; 2],
    /// The doors of bent corridors in each half of each wall.
    doors: FxHashMap<Door, DoorCount>,
}

impl Pen<'_> {
    fn link(&mut self, corridor: &Corridor<'_>, course: &Course, Marking { lock, on_route }: Marking) -> Option<Link> {
        let (from, to) = (corridor.from.index(), corridor.to.index());
        let (here, there) = (&self.rooms[from], &self.rooms[to]);
        let toward = [0, 1].map(|axis| (there.centre[axis] - here.centre[axis]).signum());
        let middle = |points: &[Point]| [0, 1].map(|axis| points[0][axis].midpoint(points[1][axis]));
        // For each end: the axis along which the line leaves, which way, and the side of it that its label takes.
        let (points, lock_at, leaving) = match course {
            &Course::Straight(axis, run) => {
                let sign = toward[axis];
                let points = vec![here.side(axis, sign), there.side(axis, -sign)];
                let mut lock_at = points[0];
                lock_at[axis] = run.map_or(0, |run| self.spaced[axis].runs[run]);
                (points, lock_at, [(axis, sign, -sign), (axis, -sign, sign)])
            }
            Course::Slant => {
                let corner = |room: &Shape, sign: i32| {
                    [room.side(0, sign * toward[0])[0] - sign * toward[0] * 10, room.side(1, sign * toward[1])[1]]
                };
                let points = vec![corner(here, 1), corner(there, -1)];
                let lock_at = middle(&points);
                (points, lock_at, [(1, toward[1], -toward[0]), (1, -toward[1], toward[0])])
            }
            &Course::Corner(axis) => {
                let (signs, mut corner) = ([toward[axis], -toward[1 - axis]], here.centre);
                corner[axis] = there.centre[axis];
                let points = vec![here.side(axis, signs[0]), corner, there.side(1 - axis, signs[1])];
                (points, corner, [(axis, signs[0], -signs[0]), (1 - axis, signs[1], -signs[1])])
            }
            Course::Round(detour, runs) => {
                let points = self.round(detour, runs);
                let (lock_at, halves) = (middle(&points[1..]), detour.halves());
                (points, lock_at, [0, 1].map(|end| (detour.doors[end].axis, detour.doors[end].sign, halves[end])))
            }
            Course::Far => return None,
        };
        let ends = [(corridor.exit, points[0], leaving[0]), (corridor.back, points[points.len() - 1], leaving[1])];
        Some(Link {
            derives: false,
            from,
            to,
            labels: ends.map(|(exit, door, leaving)| exit.map(|exit| direction_label(exit, door, leaving))),
            stroke: match (corridor.exit.map(|exit| exit.direction.offset()), &lock) {
                (Some(None), _) => Stroke::Dotted,
                (_, Some(_)) => Stroke::Dashed,
                _ => Stroke::Solid,
            },
            lock: lock.map(|lock| lock.at(lock_at)),
            one_way: corridor.is_one_way(),
            on_route,
            bridges: !matches!(course, Course::Straight(0, _)),
            points,
        })
    }

    fn round(&mut self, detour: &Detour, runs: &[usize]) -> Vec<Point> {
        let halves = detour.halves();
        let [start, end] = [0, 1].map(|end| self.doorway(detour.doors[end], halves[end]));
        let mut points = vec![start];
        let mut corner = start;
        for (leg, &run) in runs.iter().enumerate() {
            let axis = detour.gutter_axis(leg);
            corner[axis] = self.spaced[axis].runs[run];
            points.push(corner);
        }
        let along = 1 - detour.doors[1].axis;
        corner[along] = end[along];
        points.extend([corner, end]);
        points
    }

    /// The next free spot in half a wall. The middle is left to a straight corridor, and the doors of facing walls
    /// are staggered so that their lines do not fall on each other.
    fn doorway(&mut self, door: Door, half: i32) -> Point {
        let (room, along) = (&self.rooms[door.room.index()], 1 - door.axis);
        let count = self.doors.entry(door.half_wall(half)).or_default();
        let outermost = room.size[along] / 2 - [20, 13][along] - 3 * door.sign;
        let mut point = room.side(door.axis, door.sign);
        point[along] += half * (outermost - (i64::from(outermost) * count.drawn / count.total) as i32);
        count.drawn += 1;
        point
    }
}

fn caption(direction: Direction) -> Shape {
    let name = direction.name();
    let text = match direction {
        Direction::North => "north ↑",
        Direction::South => "↓ south",
        Direction::East => "east →",
        Direction::West => "← west",
        _ => name,
    };
    Shape { name: name.to_owned(), ..Shape::snug(Role::Caption, Style::Small, text, 100) }
}

fn direction_label(exit: &Exit, door: Point, (axis, sign, side): (usize, i32, i32)) -> Shape {
    let label = caption(exit.direction);
    let mut centre = door;
    centre[axis] += sign * (label.size[axis] / 2 + [4, 2][axis]);
    centre[1 - axis] += side * (label.size[1 - axis] / 2 + [2, 6][axis]);
    label.at(centre)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::model::Room;
    use crate::output::layout::{bent_corridors, grid};

    #[test]
    fn no_corridor_runs_through_a_room_however_tangled_the_map() {
        for seed in 0..160 {
            let tangle = if seed < 100 { grid::tests::tangled } else { grid::tests::tangled_with_names };
            let world = tangle(seed, 1 + seed as usize % 20);
            let room = |number: usize| {
                let name = "Long name ".repeat(1 + number % 9);
                Shape::new(Role::Room, &name, &[(Style::Name, name.clone())], 156, 10)
            };
            let lock = Shape::snug(Role::Lock, Style::Small, "Brass Key and not alarm", 90);
            let locked = |corridor: &Corridor<'_>| Marking {
                lock: corridor.from.index().is_multiple_of(3).then(|| lock.clone()),
                on_route: false,
            };
            let rooms = world.rooms.len();
            let jumps = (1..rooms)
                .step_by(4)
                .map(|to| Corridor::jump(RoomId::new(to * 7 % rooms), RoomId::new(to), ["jump", ""]));
            let grid = grid::grid_of(&world, bent_corridors(&world).into_iter().chain(jumps).collect());
            let picture = map(&grid, (0..rooms).map(room).collect(), false, locked);
            picture.assert_tidy(&format!("seed {seed}"));
            let labels = picture.links.iter().flat_map(|link| link.labels.iter().flatten());
            assert_eq!(labels.count(), world.exits().count());
        }
    }

    #[test]
    fn with_stubs_every_exit_is_still_shown_once_and_nothing_overlaps() {
        for seed in 0..12 {
            let world = grid::tests::tangled(seed, 25 + 3 * seed as usize);
            let room = |room: &Room| Shape::new(Role::Room, &room.name, &[(Style::Name, room.name.clone())], 160, 10);
            let grid = grid::grid_of(&world, bent_corridors(&world));
            let unmarked = |_: &Corridor<'_>| Marking { lock: None, on_route: false };
            let picture = map(&grid, world.rooms.iter().map(room).collect(), true, unmarked);
            picture.assert_tidy(&format!("seed {seed}"));
            let (rooms, stubs) = picture.shapes.split_at(world.rooms.len());
            let on_lines = picture.links.iter().flat_map(|link| link.labels.iter().flatten()).count();
            let on_stubs = stubs.iter().filter(|words| !words.name.starts_with("from ")).count();
            let listed = rooms.iter().flat_map(|room| &room.texts[1..]).map(|(_, text)| text.split(", ").count());
            assert!(on_stubs > 0, "seed {seed}");
            assert_eq!(on_lines + on_stubs + listed.sum::<usize>(), world.exits().count(), "seed {seed}");
        }
    }
}
