//! Each method and reduction is held to a plain search over (room, stops visited), on seeded random maps.

use std::collections::{HashSet, VecDeque};

use super::graph::Graph;
use super::*;
use crate::engine::Stream;

/// A maze on a grid: a random spanning tree, `loops` more passages, and `one_way` in a hundred passages one-way.
pub(super) fn maze(luck: &mut Stream, (width, height): (usize, usize), loops: usize, one_way: usize) -> Vec<Vec<u32>> {
    let rooms = width * height;
    let across = (0..rooms).filter(|room| (room + 1) % width != 0).map(|room| (room, room + 1));
    let walls = shuffled(luck, across.chain((width..rooms).map(|room| (room - width, room))).collect());
    let mut joined = petgraph::unionfind::UnionFind::new(rooms);
    let (tree, spare): (Vec<_>, Vec<_>) = walls.into_iter().partition(|&(one, other)| joined.union(one, other));
    map(luck, rooms, tree.into_iter().chain(spare.into_iter().take(loops)).collect(), one_way)
}

fn map(luck: &mut Stream, rooms: usize, passages: Vec<(usize, usize)>, one_way: usize) -> Vec<Vec<u32>> {
    let mut exits = vec![Vec::new(); rooms];
    for (one, other) in passages {
        let ways = shuffled(luck, vec![(one, other), (other, one)]);
        for &(from, to) in &ways[usize::from(luck.below(100) < one_way)..] {
            if from != to && !exits[from].contains(&(to as u32)) {
                exits[from].push(to as u32);
            }
        }
    }
    exits
}

fn shuffled<T>(luck: &mut Stream, mut things: Vec<T>) -> Vec<T> {
    for last in 1..things.len() {
        things.swap(last, luck.below(last + 1));
    }
    things
}

pub(super) fn errand(luck: &mut Stream, mut exits: Vec<Vec<u32>>, stops: usize, has_end: bool) -> Errand {
    let mut rooms = shuffled(luck, (0..exits.len() as u32).collect());
    let end = rooms.pop_if(|_| has_end);
    end.inspect(|&end| exits[end as usize].clear());
    rooms.truncate(stops);
    let start = std::iter::repeat_with(|| luck.below(exits.len()) as u32).find(|&room| Some(room) != end).unwrap();
    Errand { exits, start, stops: rooms, end }
}

fn plain_search(errand: &Errand) -> Option<u32> {
    let bit = |room| errand.stops.iter().position(|&stop| stop == room).map_or(0, |index| 1_u32 << index);
    let mut queue = VecDeque::from([(errand.start, bit(errand.start), 0)]);
    let mut seen = HashSet::new();
    while let Some((room, visited, moves)) = queue.pop_front() {
        if visited.count_ones() as usize == errand.stops.len() && errand.end.is_none_or(|end| end == room) {
            return Some(moves);
        }
        let onward = errand.exits[room as usize].iter().map(|&next| (next, visited | bit(next), moves + 1));
        queue.extend(onward.filter(|&(next, visited, _)| seen.insert((next, visited))));
    }
    None
}

/// Small errands of every shape that have a route, each with its fewest moves.
fn small_errands(count: usize, one_way: &[usize]) -> impl Iterator<Item = (Errand, u32)> {
    let errands = (0..).filter_map(|seed| {
        let luck = &mut Stream::new(seed);
        let one_way = one_way[luck.below(one_way.len())];
        let exits = if seed % 2 == 0 {
            let (size, loops) = ((2 + luck.below(5), 1 + luck.below(5)), luck.below(14));
            maze(luck, size, loops, one_way)
        } else {
            let rooms = 2 + luck.below(18);
            let mut passages: Vec<_> = (1..rooms).map(|room| (room, luck.below(room))).collect();
            passages.extend((0..luck.below(rooms)).map(|_| (luck.below(rooms), luck.below(rooms))));
            map(luck, rooms, passages, one_way)
        };
        let (stops, has_end) = (luck.below(10), luck.below(2) == 0);
        let errand = errand(luck, exits, stops, has_end);
        plain_search(&errand).map(|fewest| (errand, fewest))
    });
    errands.take(count)
}

const MIXED: &[usize] = &[0, 15, 40, 80];

/// The moves of a route, which must be a real one.
pub(super) fn moves(errand: &Errand, rooms: &[u32]) -> u32 {
    assert_eq!(rooms[0], errand.start);
    assert!(rooms.windows(2).all(|step| errand.exits[step[0] as usize].contains(&step[1])), "{errand:?}");
    let visited: HashSet<_> = rooms.iter().collect();
    assert!(errand.stops.iter().all(|stop| visited.contains(stop)), "{errand:?}");
    assert!(errand.end.is_none_or(|end| rooms.last() == Some(&end)), "{errand:?}");
    rooms.len() as u32 - 1
}

/// The moves and the bound that one method reaches by itself.
fn using(errand: &Errand, method: impl FnOnce(&Graph, &mut Best, &mut Budget) -> Result<(), Exhausted>) -> (u32, u32) {
    let core = Core::of(errand);
    let mut best = Best::new(&core.graph, tour::nearest_first(&core.graph), None);
    method(&core.graph, &mut best, &mut Budget::default()).unwrap();
    let moves = moves(errand, &core.expand(best.walk()));
    assert_eq!(Length::from(moves), best.length() + core.offset, "{errand:?}");
    (moves, (best.bound() + core.offset) as u32)
}

fn by_dynamic_programming(errand: &Errand) -> (u32, u32) {
    using(errand, |graph, best, budget| solve_narrow(&Plan::of(graph).unwrap(), best, budget))
}

/// Searches the core and the map of its stops, which must agree.
fn by_branch_and_cut(errand: &Errand) -> (u32, u32) {
    let on_the_core = using(errand, |graph, best, budget| {
        Search::over(graph.clone(), (0..graph.len()).collect(), best).unwrap().advance(best, u64::MAX, budget)
    });
    let on_the_stops = using(errand, |graph, best, budget| {
        let stops = shortcut::between_stops(graph, budget)?;
        Search::over(stops, graph.stops().collect(), best).unwrap().advance(best, u64::MAX, budget)
    });
    assert_eq!(on_the_core, on_the_stops, "{errand:?}");
    on_the_core
}

#[test]
fn routes_are_the_shortest_and_proven() {
    for (errand, fewest) in small_errands(1500, MIXED) {
        let route = shortest(&errand, None, &mut Budget::default());
        assert_eq!((moves(&errand, &route.rooms), route.lower_bound), (fewest, fewest), "{errand:?}");
    }
}

#[test]
fn dynamic_programming_is_exact_on_two_way_maps() {
    for (errand, fewest) in small_errands(600, &[0]) {
        assert_eq!(by_dynamic_programming(&errand), (fewest, fewest), "{errand:?}");
    }
}

#[test]
fn dynamic_programming_bounds_maps_with_one_way_exits() {
    for (errand, fewest) in small_errands(600, &MIXED[1..]) {
        assert!(by_dynamic_programming(&errand).1 <= fewest, "{errand:?}");
    }
}

#[test]
fn branch_and_cut_is_exact() {
    for (errand, fewest) in small_errands(1500, MIXED) {
        assert_eq!(by_branch_and_cut(&errand), (fewest, fewest), "{errand:?}");
    }
}

#[test]
fn annealing_alone_finds_the_shortest_of_small_maps() {
    let anneal =
        |graph: &Graph, best: &mut Best, budget: &mut Budget| Annealer::new(graph, budget)?.improve(best, 4000, budget);
    let missed = small_errands(400, MIXED).filter(|(errand, fewest)| using(errand, anneal).0 != *fewest);
    assert!(missed.count() <= 4);
}

#[test]
fn the_exact_methods_agree_on_mazes_too_large_for_plain_search() {
    for seed in 0..20 {
        let luck = &mut Stream::new(seed);
        let mut exits = maze(luck, (8, 8), 14, 0);
        // The end is a room of its own, so that it cuts nothing off.
        exits[63].push(64);
        exits.push(Vec::new());
        let stops = shuffled(luck, (0..64).collect())[..48].to_vec();
        let errand = Errand { exits, start: 0, stops, end: (seed % 2 == 0).then_some(64) };
        let (moves, bound) = by_dynamic_programming(&errand);
        assert_eq!(moves, bound);
        assert_eq!(by_branch_and_cut(&errand), (moves, bound), "{errand:?}");
    }
}

#[test]
fn any_budget_gives_a_real_route_and_a_true_bound() {
    let mut unproven = 0;
    for (index, (errand, fewest)) in small_errands(1500, MIXED).enumerate() {
        let route = shortest(&errand, None, &mut Budget::new([0, 30, 300, 3000][index % 4]));
        let moves = moves(&errand, &route.rooms);
        assert!(route.lower_bound <= fewest, "{errand:?}");
        unproven += usize::from(route.lower_bound < moves);
    }
    assert!(unproven > 50, "the budgets are too large to test anything");
}

#[test]
fn enough_is_settled_either_way() {
    for (errand, fewest) in small_errands(500, MIXED).filter(|&(_, fewest)| fewest > 0) {
        let within = |enough| shortest(&errand, Some(enough), &mut Budget::default());
        assert_eq!(moves(&errand, &within(fewest).rooms), fewest);
        assert_eq!(within(fewest - 1).lower_bound, fewest);
    }
}

#[test]
fn a_generous_limit_costs_no_search() {
    let luck = &mut Stream::new(1);
    let exits = maze(luck, (20, 20), 400, 0);
    let mut budget = Budget::default();
    shortest(&errand(luck, exits, 300, false), Some(1000), &mut budget);
    assert_eq!(budget.left(), Budget::DEFAULT);
}

#[test]
fn trees_and_near_trees_of_50_000_rooms_are_proven() {
    for (loops, budget) in [(0, 0), (40, Budget::DEFAULT)] {
        let luck = &mut Stream::new(2);
        let exits = maze(luck, (250, 200), loops, 0);
        let errand = errand(luck, exits, 40_000, false);
        let route = shortest(&errand, None, &mut Budget::new(budget));
        assert_eq!(moves(&errand, &route.rooms), route.lower_bound);
    }
}

#[test]
fn a_few_stops_on_a_wide_open_map_are_proven() {
    let luck = &mut Stream::new(3);
    let exits = maze(luck, (60, 60), usize::MAX, 10);
    let errand = errand(luck, exits, 10, true);
    let route = shortest(&errand, None, &mut Budget::default());
    assert_eq!(moves(&errand, &route.rooms), route.lower_bound);
}
