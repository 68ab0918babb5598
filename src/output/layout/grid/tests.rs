use std::collections::BTreeSet;

use super::*;
use crate::game::engine::Stream;
use crate::game::model::{Direction, Exit, Room, Span};
use crate::testing;

fn empty_world(rooms: usize) -> World {
    let room = |number| Room { name: format!("Room {number}"), ..Room::default() };
    World { rooms: (0..rooms).map(room).collect(), ..World::default() }
}

/// Adds an exit, and the way back unless it is one-way. Does nothing where either wall has an exit already.
fn join(world: &mut World, from: usize, direction: Direction, to: usize, one_way: bool) -> bool {
    let (from, to) = (RoomId::new(from), RoomId::new(to));
    if world.rooms[from].exit(direction).is_some() || world.rooms[to].exit(direction.opposite()).is_some() {
        return false;
    }
    world.rooms[from].exits.push(Exit::open(direction, to, Span::default()));
    if !one_way {
        world.rooms[to].exits.push(Exit::open(direction.opposite(), from, Span::default()));
    }
    true
}

/// Rooms scattered on a grid, some joined to the next room in their row or column: drawable by construction.
fn drawable(seed: u64, rooms: usize, may_cross: bool) -> World {
    let mut stream = Stream::new(seed);
    let side = (rooms * (2 + stream.below(3))).isqrt() + 1;
    let mut free: Vec<Point> = (0..side * side).map(|cell| [(cell % side) as i32, (cell / side) as i32]).collect();
    let cells: Vec<Point> = (0..rooms).map(|_| free.swap_remove(stream.below(free.len()))).collect();
    let mut world = empty_world(rooms);
    let mut under_corridors = BTreeSet::new();
    for (from, axis) in (0..rooms).flat_map(|room| [(room, 0), (room, 1)]) {
        let beyond = (0..rooms).map(|high| Tie { low: from, high, axis }).filter(|tie| tie.is_straight(&cells));
        let Some(tie) = beyond.min_by_key(|tie| tie.length(&cells)).filter(|_| stream.below(5) > 0) else { continue };
        let [x, y] = cells[from];
        let under: Vec<_> = (1..tie.length(&cells) as i32).map(|step| [[x + step, y], [x, y + step]][axis]).collect();
        if may_cross || under.iter().all(|cell| !under_corridors.contains(cell)) {
            under_corridors.extend(under);
            let direction = [Direction::East, Direction::South][axis];
            match stream.below(8) {
                0 => join(&mut world, tie.high, direction.opposite(), from, true),
                kind => join(&mut world, from, direction, tie.high, kind == 1),
            };
        }
    }
    world
}

/// Exits in all ten directions between any rooms, with no thought for geometry.
pub(in crate::output::layout) fn tangled(seed: u64, rooms: usize) -> World {
    let mut stream = Stream::new(seed);
    let mut world = empty_world(rooms);
    for _ in 0..2 * rooms {
        let directions = if stream.below(3) == 0 { 10 } else { 4 };
        let direction = Direction::ALL[stream.below(directions)];
        join(&mut world, stream.below(rooms), direction, stream.below(rooms), stream.below(4) == 0);
    }
    world
}

/// The same, with named directions that compete for the walls of the compass.
pub(in crate::output::layout) fn tangled_with_names(seed: u64, rooms: usize) -> World {
    let (mut world, mut stream) = (tangled(seed, rooms), Stream::new(!seed));
    let pairs = [["left", "right"], ["aft", "fore"], ["port", "starboard"], ["through the looking glass", "home"]];
    let named = pairs.map(|[name, opposite]| world.add_directions(name, opposite).unwrap());
    for _ in 0..2 * rooms {
        let direction = named[stream.below(named.len())];
        join(&mut world, stream.below(rooms), direction, stream.below(rooms), stream.below(4) == 0);
    }
    world
}

/// Checks what every grid promises, and gives the number of crossings.
fn assert_sound(world: &World, grid: &Grid<'_>, case: &str) -> usize {
    assert_eq!(grid.cells.iter().collect::<BTreeSet<_>>().len(), world.rooms.len(), "{case}: rooms overlap");
    let exits = grid.straight.iter().chain(&grid.bent).map(|corridor| 1 + usize::from(corridor.back.is_some()));
    assert_eq!(exits.sum::<usize>(), world.exits().count(), "{case}");
    for corridor in &grid.straight {
        let ([x, y], end) = (grid.cells[corridor.from], grid.cells[corridor.to]);
        let (east, south) = corridor.heading().unwrap();
        let mut ahead = (1..=world.rooms.len() as i32).map(|step| [x + east * step, y + south * step]);
        assert_eq!(ahead.find(|cell| grid.cells.contains(cell)), Some(end), "{case}: {corridor:?}");
    }
    component::crossings(&grid.straight.iter().filter_map(Tie::of).collect::<Vec<_>>(), &grid.cells)
}

#[test]
fn student_maps_are_straight_exactly_where_a_grid_can_hold_them() {
    let expected: serde_json::Value =
        serde_json::from_str(include_str!("../../../../tests/cases/maps/expected.json")).unwrap();
    for (path, design) in testing::cases("maps") {
        let (name, world) = (path.file_name().unwrap().to_str().unwrap(), design.world().unwrap());
        let grid = grid(world);
        assert_sound(world, &grid, name);
        if let Some(fits) = expected[name]["fits_compass"].as_bool() {
            assert_eq!(grid.bent.iter().all(|corridor| !corridor.exit.unwrap().direction.is_compass()), fits, "{name}");
        }
    }
}

#[test]
fn maps_that_can_be_drawn_are_straight_and_cross_only_if_they_were_built_to() {
    for seed in 0..120 {
        let may_cross = seed % 2 == 0;
        let world = drawable(seed, if seed < 6 { 500 } else { 4 + seed as usize % 37 }, may_cross);
        let grid = grid(&world);
        let crossings = assert_sound(&world, &grid, &format!("seed {seed}"));
        assert!(grid.bent.is_empty(), "seed {seed}");
        assert!(may_cross || crossings == 0, "seed {seed}");
    }
}

#[test]
fn a_tree_that_folds_over_itself_is_drawn_without_crossings_at_the_first_attempt() {
    for seed in 0..100 {
        let (mut stream, mut world) = (Stream::new(seed), empty_world(60));
        for room in 1..60 {
            while !join(&mut world, stream.below(room), Direction::COMPASS[stream.below(4)], room, false) {}
        }
        let mut component =
            Component::split(60, 0, &corridors(&world).iter().filter_map(Tie::of).collect::<Vec<_>>()).remove(0);
        component.arrange(1);
        assert_eq!(
            (component.ties.len(), component::crossings(&component.ties, &component.cells)),
            (59, 0),
            "seed {seed}"
        );
    }
}

#[test]
fn maps_that_no_grid_holds_keep_their_rooms_apart() {
    for seed in 0..100 {
        let world = tangled(seed, 1 + seed as usize % 25);
        assert_sound(&world, &grid(&world), &format!("seed {seed}"));
    }
}

#[test]
fn the_course_sample_stretches_by_one_row() {
    let world = testing::world(include_str!("../../../../tests/cases/forms/clean.yaml"));
    let grid = grid(&world);
    assert_eq!([0, 1].map(|axis| grid.cells.iter().map(|cell| cell[axis] + 1).max()), [Some(3), Some(4)]);
}

#[test]
fn diagonals_and_stairs_lead_the_way_they_say() {
    let world = testing::world("start: A\nrooms: {A: {exits: {northwest: B, up: C, down: D}}, B: , C: , D: }");
    assert_eq!(*grid(&world).cells, [[1, 1], [0, 0], [2, 0], [2, 2]]);
}

#[test]
fn a_second_exit_into_one_wall_goes_round_but_still_points_the_right_way() {
    let world = testing::world("start: A\nrooms: {C: {exits: {north: {to: B, one_way: true}}}, A: {north: B}, B: }");
    let grid = grid(&world);
    assert_eq!(*grid.cells, [[0, 2], [0, 1], [0, 0]]);
    assert_eq!(grid.bent.iter().map(|corridor| corridor.from.index()).collect::<Vec<_>>(), [0]);
}

#[test]
fn no_two_straight_corridors_share_a_wall_when_named_directions_compete_for_it() {
    for seed in 0..100 {
        let world = tangled_with_names(seed, 1 + seed as usize % 20);
        let grid = grid(&world);
        assert_sound(&world, &grid, &format!("seed {seed}"));
        let walls: BTreeSet<_> = grid.straight.iter().filter_map(Tie::of).flat_map(Tie::walls).collect();
        assert_eq!(walls.len(), 2 * grid.straight.len(), "seed {seed}");
    }
}

#[test]
fn a_ship_is_drawn_with_its_bow_up_and_port_to_the_left() {
    let world = testing::world(
        "{start: Deck, directions: {aft: fore, port: starboard}, rooms: {Deck: {fore: Bow, port: Rail}, Bow: , Rail: }}",
    );
    assert_eq!(*grid(&world).cells, [[1, 1], [1, 0], [0, 1]]);
}

#[test]
fn a_passage_that_turns_is_one_corridor_round_a_corner() {
    let world = testing::world("start: A\nrooms: {A: {north: B}, B: {west: A}}");
    let grid = grid_of(&world, crate::output::layout::bent_corridors(&world));
    assert_eq!((grid.straight.len(), grid.bent.len()), (0, 1));
    assert_eq!(*grid.cells, [[0, 1], [1, 0]]);
}

#[test]
fn only_the_one_exit_that_contradicts_a_grid_goes_round() {
    const SIDE: usize = 9;
    for (from, to) in [(0, 80), (4, 72), (8, 76)] {
        let mut world = empty_world(SIDE * SIDE);
        for room in 0..SIDE * SIDE {
            let _ = room % SIDE + 1 < SIDE && join(&mut world, room, Direction::East, room + 1, false);
            let _ = room / SIDE + 1 < SIDE && join(&mut world, room, Direction::South, room + SIDE, false);
        }
        assert!(join(&mut world, from, Direction::North, to, true));
        let grid = grid(&world);
        assert_eq!(grid.bent.iter().map(|it| (it.from.index(), it.to.index())).collect::<Vec<_>>(), [(from, to)]);
        assert!(grid.straight.iter().all(|corridor| grid.distance(corridor) == 1));
    }
}
