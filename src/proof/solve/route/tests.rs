//! Each method and reduction is held to a plain search over (room, stops visited), on seeded random maps.

use std::collections::{HashSet, VecDeque};

use super::graph::RouteGraph;
use super::*;
use crate::game::engine::Stream;

/// A maze on a grid: a random spanning tree, `loops` more passages, and `one_way` in a hundred passages one-way.
pub(super) fn maze(dice: &mut Stream, (width, height): (usize, usize), loops: usize, one_way: usize) -> Vec<Vec<u32>> {
    let rooms = width * height;
    let across = (0..rooms).filter(|room| (room + 1) % width != 0).map(|room| (room, room + 1));
    let walls = shuffled(dice, across.chain((width..rooms).map(|room| (room - width, room))).collect());
    let mut joined = petgraph::unionfind::UnionFind::new(rooms);
    let (tree, spare): (Vec<_>, Vec<_>) = walls.into_iter().partition(|&(one, other)| joined.union(one, other));
    map(dice, rooms, tree.into_iter().chain(spare.into_iter().take(loops)).collect(), one_way)
}

fn map(dice: &mut Stream, rooms: usize, passages: Vec<(usize, usize)>, one_way: usize) -> Vec<Vec<u32>> {
    let mut exits = vec![Vec::new(); rooms];
    for (one, other) in passages {
        let ways = shuffled(dice, vec![(one, other), (other, one)]);
        for &(from, to) in &ways[usize::from(dice.below(100) < one_way)..] {
            if from != to && !exits[from].contains(&(to as u32)) {
                exits[from].push(to as u32);
            }
        }
    }
    exits
}

fn shuffled<T>(dice: &mut Stream, mut things: Vec<T>) -> Vec<T> {
    for last in 1..things.len() {
        things.swap(last, dice.below(last + 1));
    }
    things
}

pub(super) fn problem(dice: &mut Stream, mut exits: Vec<Vec<u32>>, stops: usize, has_end: bool) -> RouteProblem {
    let mut rooms = shuffled(dice, (0..exits.len() as u32).collect());
    let end = rooms.pop_if(|_| has_end);
    end.inspect(|&end| exits[end as usize].clear());
    rooms.truncate(stops);
    let start = std::iter::repeat_with(|| dice.below(exits.len()) as u32).find(|&room| Some(room) != end).unwrap();
    RouteProblem { exits, start, stops: rooms, end }
}

fn plain_search(problem: &RouteProblem) -> Option<u32> {
    let bit = |room| problem.stops.iter().position(|&stop| stop == room).map_or(0, |index| 1_u32 << index);
    let mut queue = VecDeque::from([(problem.start, bit(problem.start), 0)]);
    let mut seen = HashSet::new();
    while let Some((room, visited, moves)) = queue.pop_front() {
        if visited.count_ones() as usize == problem.stops.len() && problem.end.is_none_or(|end| end == room) {
            return Some(moves);
        }
        let onward = problem.exits[room as usize].iter().map(|&next| (next, visited | bit(next), moves + 1));
        queue.extend(onward.filter(|&(next, visited, _)| seen.insert((next, visited))));
    }
    None
}

/// Small errands of every shape that have a route, each with its fewest moves.
fn small_errands(count: usize, one_way: &[usize]) -> impl Iterator<Item = (RouteProblem, u32)> {
    let errands = (0..).filter_map(|seed| {
        let dice = &mut Stream::new(seed);
        let one_way = one_way[dice.below(one_way.len())];
        let exits = if seed % 2 == 0 {
            let (size, loops) = ((2 + dice.below(5), 1 + dice.below(5)), dice.below(14));
            maze(dice, size, loops, one_way)
        } else {
            let rooms = 2 + dice.below(18);
            let mut passages: Vec<_> = (1..rooms).map(|room| (room, dice.below(room))).collect();
            passages.extend((0..dice.below(rooms)).map(|_| (dice.below(rooms), dice.below(rooms))));
            map(dice, rooms, passages, one_way)
        };
        let (stops, has_end) = (dice.below(10), dice.below(2) == 0);
        let problem = problem(dice, exits, stops, has_end);
        plain_search(&problem).map(|fewest| (problem, fewest))
    });
    errands.take(count)
}

const MIXED: &[usize] = &[0, 15, 40, 80];

/// The moves of a route, which must be a real one.
pub(super) fn moves(problem: &RouteProblem, rooms: &[u32]) -> u32 {
    assert_eq!(rooms[0], problem.start);
    assert!(rooms.windows(2).all(|step| problem.exits[step[0] as usize].contains(&step[1])), "{problem:?}");
    let visited: HashSet<_> = rooms.iter().collect();
    assert!(problem.stops.iter().all(|stop| visited.contains(stop)), "{problem:?}");
    assert!(problem.end.is_none_or(|end| rooms.last() == Some(&end)), "{problem:?}");
    rooms.len() as u32 - 1
}

/// The moves and the bound that one method reaches by itself.
fn using(
    problem: &RouteProblem,
    method: impl FnOnce(&RouteGraph, &mut Best, &mut Budget) -> Result<(), Exhausted>,
) -> (u32, u32) {
    let core = Core::of(problem);
    let mut best = Best::new(&core.graph, tour::nearest_first(&core.graph), None);
    method(&core.graph, &mut best, &mut Budget::default()).unwrap();
    let moves = moves(problem, &core.expand(best.walk()));
    assert_eq!(Length::from(moves), best.length() + core.offset, "{problem:?}");
    (moves, (best.bound() + core.offset) as u32)
}

fn by_dynamic_programming(problem: &RouteProblem) -> (u32, u32) {
    using(problem, |graph, best, budget| solve_narrow(&EliminationOrder::of(graph).unwrap(), best, budget))
}

/// Searches the core and the map of its stops, which must agree.
fn by_branch_and_cut(problem: &RouteProblem) -> (u32, u32) {
    let on_the_core = using(problem, |graph, best, budget| {
        BranchAndCut::over(graph.clone(), (0..graph.len()).collect(), best).unwrap().advance(best, u64::MAX, budget)
    });
    let on_the_stops = using(problem, |graph, best, budget| {
        let stops = shortcut::between_stops(graph, budget)?;
        BranchAndCut::over(stops, graph.stops().collect(), best).unwrap().advance(best, u64::MAX, budget)
    });
    assert_eq!(on_the_core, on_the_stops, "{problem:?}");
    on_the_core
}

#[test]
fn routes_are_the_shortest_and_proven() {
    for (problem, fewest) in small_errands(1500, MIXED) {
        let route = shortest(&problem, None, &mut Budget::default());
        assert_eq!((moves(&problem, &route.rooms), route.lower_bound), (fewest, fewest), "{problem:?}");
    }
}

#[test]
fn dynamic_programming_is_exact_on_two_way_maps() {
    for (problem, fewest) in small_errands(600, &[0]) {
        assert_eq!(by_dynamic_programming(&problem), (fewest, fewest), "{problem:?}");
    }
}

#[test]
fn dynamic_programming_bounds_maps_with_one_way_exits() {
    for (problem, fewest) in small_errands(600, &MIXED[1..]) {
        assert!(by_dynamic_programming(&problem).1 <= fewest, "{problem:?}");
    }
}

#[test]
fn branch_and_cut_is_exact() {
    for (problem, fewest) in small_errands(1500, MIXED) {
        assert_eq!(by_branch_and_cut(&problem), (fewest, fewest), "{problem:?}");
    }
}

#[test]
fn annealing_alone_finds_the_shortest_of_small_maps() {
    let anneal = |graph: &RouteGraph, best: &mut Best, budget: &mut Budget| {
        Annealer::new(graph, budget)?.improve(best, 4000, budget)
    };
    let missed = small_errands(400, MIXED).filter(|(problem, fewest)| using(problem, anneal).0 != *fewest);
    assert!(missed.count() <= 4);
}

#[test]
fn the_exact_methods_agree_on_mazes_too_large_for_plain_search() {
    for seed in 0..20 {
        let dice = &mut Stream::new(seed);
        let mut exits = maze(dice, (8, 8), 14, 0);
        // The end is a room of its own, so that it cuts nothing off.
        exits[63].push(64);
        exits.push(Vec::new());
        let stops = shuffled(dice, (0..64).collect())[..48].to_vec();
        let problem = RouteProblem { exits, start: 0, stops, end: (seed % 2 == 0).then_some(64) };
        let (moves, bound) = by_dynamic_programming(&problem);
        assert_eq!(moves, bound);
        assert_eq!(by_branch_and_cut(&problem), (moves, bound), "{problem:?}");
    }
}

#[test]
fn any_budget_gives_a_real_route_and_a_true_bound() {
    let mut unproven = 0;
    for (index, (problem, fewest)) in small_errands(1500, MIXED).enumerate() {
        let route = shortest(&problem, None, &mut Budget::new([0, 30, 300, 3000][index % 4]));
        let moves = moves(&problem, &route.rooms);
        assert!(route.lower_bound <= fewest, "{problem:?}");
        unproven += usize::from(route.lower_bound < moves);
    }
    assert!(unproven > 50, "the budgets are too large to test anything");
}

#[test]
fn enough_is_settled_either_way() {
    for (problem, fewest) in small_errands(500, MIXED).filter(|&(_, fewest)| fewest > 0) {
        let within = |enough| shortest(&problem, Some(enough), &mut Budget::default());
        assert_eq!(moves(&problem, &within(fewest).rooms), fewest);
        assert_eq!(within(fewest - 1).lower_bound, fewest);
    }
}

#[test]
fn a_generous_limit_costs_no_search() {
    let dice = &mut Stream::new(1);
    let exits = maze(dice, (20, 20), 400, 0);
    let mut budget = Budget::default();
    shortest(&problem(dice, exits, 300, false), Some(1000), &mut budget);
    assert_eq!(budget.left(), Budget::DEFAULT);
}

#[test]
fn trees_and_near_trees_of_50_000_rooms_are_proven() {
    for (loops, budget) in [(0, 0), (40, Budget::DEFAULT)] {
        let dice = &mut Stream::new(2);
        let exits = maze(dice, (250, 200), loops, 0);
        let problem = problem(dice, exits, 40_000, false);
        let route = shortest(&problem, None, &mut Budget::new(budget));
        assert_eq!(moves(&problem, &route.rooms), route.lower_bound);
    }
}

#[test]
fn a_few_stops_on_a_wide_open_map_are_proven() {
    let dice = &mut Stream::new(3);
    let exits = maze(dice, (60, 60), usize::MAX, 10);
    let problem = problem(dice, exits, 10, true);
    let route = shortest(&problem, None, &mut Budget::default());
    assert_eq!(moves(&problem, &route.rooms), route.lower_bound);
}
