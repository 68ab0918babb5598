//! Shrinks a map to its core, exactly, and turns a walk of the core back into rooms.
//!
//! Exits that no route can use are dropped, dead-end branches are folded into the room they hang from, and corridors
//! with nothing in them become single links. A tree shrinks to its start.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::RouteProblem;
use super::graph::{Length, RouteEdge, RouteGraph};

/// The best way to end a route from a room.
#[derive(Clone, Copy)]
struct Finish {
    /// Negative where ending in a branch saves the walk back out of it.
    cost: Length,
    /// The folded neighbour to go on to.
    branch: Option<usize>,
}

#[derive(Clone, Default)]
struct FoldedRoom {
    exits: Vec<usize>,
    /// Rooms joined to this one either way, that have not been folded.
    neighbours: Vec<usize>,
    /// Folded neighbours that hold a stop, or lead to one.
    branches: Vec<usize>,
    is_stop: bool,
    finish: Option<Finish>,
}

pub(super) struct Core {
    pub graph: RouteGraph,
    /// The moves of a route, less the length of its walk in `graph`.
    pub offset: Length,
    rooms: Vec<FoldedRoom>,
    /// The room that each node but the goal stands for.
    junctions: Vec<usize>,
    end: Option<u32>,
}

impl Core {
    pub fn of(problem: &RouteProblem) -> Self {
        let start = problem.start as usize;
        let stage = stages(problem);
        let mut rooms = usable_rooms(problem, &stage);
        let folded_moves = fold_branches(&mut rooms, start);

        let others = (0..rooms.len()).filter(|&room| room != start && rooms[room].is_junction());
        let junctions: Vec<_> = std::iter::once(start).chain(others).collect();
        let mut node_of = vec![0; rooms.len()];
        for (node, &room) in junctions.iter().enumerate() {
            node_of[room] = node;
        }
        let cheapest_finish = junctions.iter().filter_map(|&room| Some(rooms[room].finish?.cost)).min().unwrap_or(0);
        let links_of = |&room: &usize| {
            let mut links: Vec<_> = corridors(&rooms, room)
                .map(|corridor| RouteEdge {
                    to: node_of[corridor[corridor.len() - 1]],
                    length: corridor.len() as Length,
                })
                .collect();
            links.sort_unstable();
            links.dedup_by_key(|link| link.to);
            links.extend(
                rooms[room].finish.map(|way| RouteEdge { to: junctions.len(), length: way.cost - cheapest_finish }),
            );
            links
        };
        let graph = RouteGraph {
            links: junctions.iter().map(links_of).chain([Vec::new()]).collect(),
            is_stop: junctions.iter().map(|&room| rooms[room].is_stop).chain([true]).collect(),
            stage: junctions.iter().map(|&room| stage[room]).chain([usize::MAX]).collect(),
        };
        Self { graph, offset: folded_moves + cheapest_finish, rooms, junctions, end: problem.end }
    }

    /// The rooms of a walk from the start to the goal.
    pub fn expand(&self, walk: &[usize]) -> Vec<u32> {
        let mut trunk = vec![self.junctions[RouteGraph::START]];
        for step in walk[..walk.len() - 1].windows(2) {
            let (from, to) = (self.junctions[step[0]], self.junctions[step[1]]);
            let ways = corridors(&self.rooms, from).filter(|corridor| corridor.last() == Some(&to));
            trunk.extend(ways.min_by_key(Vec::len).expect("each link is a corridor"));
        }
        let mut is_last_branch = vec![false; self.rooms.len()];
        while let Some(Finish { branch: Some(next), .. }) = self.rooms[trunk[trunk.len() - 1]].finish {
            is_last_branch[next] = true;
            trunk.push(next);
        }

        let mut unexplored: Vec<_> = self.rooms.iter().map(|room| room.branches.iter()).collect();
        let (mut route, mut trail) = (Vec::new(), Vec::new());
        for room in trunk {
            trail.push(room);
            while let Some(&here) = trail.last() {
                route.push(here as u32);
                match unexplored[here].find(|&&branch| !is_last_branch[branch]) {
                    Some(&branch) => trail.push(branch),
                    None => _ = trail.pop(),
                }
            }
        }
        route.extend(self.end);
        route
    }
}

impl FoldedRoom {
    fn is_junction(&self) -> bool {
        !self.neighbours.is_empty() && (self.neighbours.len() != 2 || self.is_stop || self.finish.is_some())
    }
}

/// Numbers the strongly connected parts of the map so that no exit leads to a lower number.
fn stages(problem: &RouteProblem) -> Vec<usize> {
    let mut map = DiGraph::<(), ()>::new();
    let nodes: Vec<_> = problem.exits.iter().map(|_| map.add_node(())).collect();
    for (&from, exits) in nodes.iter().zip(&problem.exits) {
        map.extend_with_edges(exits.iter().map(|&to| (from, nodes[to as usize])));
    }
    let mut stage = vec![0; nodes.len()];
    for (number, part) in kosaraju_scc(&map).iter().rev().enumerate() {
        for room in part {
            stage[room.index()] = number;
        }
    }
    stage
}

/// The map without the end room, and with only the exits that lie on some route.
fn usable_rooms(problem: &RouteProblem, stage: &[usize]) -> Vec<FoldedRoom> {
    let mut rooms = vec![FoldedRoom::default(); problem.exits.len()];
    let mut stop_stages = Vec::new();
    for &stop in problem.stops.iter().filter(|&&stop| Some(stop) != problem.end).chain([&problem.start]) {
        rooms[stop as usize].is_stop = true;
        stop_stages.push(stage[stop as usize]);
    }
    stop_stages.sort_unstable();
    let next_stop_stage = |room: usize| stop_stages.get(stop_stages.partition_point(|&passed| passed <= stage[room]));

    let mut entrances = vec![Vec::new(); rooms.len()];
    let mut reached = vec![false; rooms.len()];
    let mut finishes = Vec::new();
    flood(vec![problem.start as usize], &mut reached, |room, frontier| {
        let limit = next_stop_stage(room);
        let exits = &problem.exits[room];
        if limit.is_none() && problem.end.map_or(rooms[room].is_stop, |end| exits.contains(&end)) {
            rooms[room].finish = Some(Finish { cost: problem.end.is_some().into(), branch: None });
            finishes.push(room);
        }
        for to in exits.iter().filter(|&&to| Some(to) != problem.end).map(|&to| to as usize) {
            // An exit that jumps over the stage of a stop leaves that stop behind for good.
            if limit.is_none_or(|&limit| stage[to] <= limit) {
                entrances[to].push(room);
                frontier.push(to);
            }
        }
    });
    reached.fill(false);
    flood(finishes, &mut reached, |room, frontier| {
        for &from in &entrances[room] {
            rooms[from].exits.push(room);
            rooms[from].neighbours.push(room);
            rooms[room].neighbours.push(from);
            frontier.push(from);
        }
    });
    for room in &mut rooms {
        room.neighbours.sort_unstable();
        room.neighbours.dedup();
    }
    rooms
}

/// Visits each room of `frontier` once. A visit may add more.
fn flood(mut frontier: Vec<usize>, reached: &mut [bool], mut visit: impl FnMut(usize, &mut Vec<usize>)) {
    while let Some(room) = frontier.pop() {
        if !std::mem::replace(&mut reached[room], true) {
            visit(room, &mut frontier);
        }
    }
}

/// Folds each room with one neighbour into it, over and over. Returns the moves spent going in and out of them.
///
/// A branch behind a one-way exit needs no care: if it holds a stop it holds every finish, so it is walked last.
fn fold_branches(rooms: &mut [FoldedRoom], start: usize) -> Length {
    let mut degree: Vec<_> = rooms.iter().map(|room| room.neighbours.len()).collect();
    let mut moves = 0;
    for mut leaf in 0..rooms.len() {
        while leaf != start && degree[leaf] == 1 {
            let parent = *rooms[leaf].neighbours.iter().find(|&&room| degree[room] > 0).expect("one neighbour is left");
            degree[leaf] = 0;
            degree[parent] -= 1;
            let FoldedRoom { is_stop, finish, .. } = rooms[leaf];
            if is_stop {
                moves += 2;
                rooms[parent].is_stop = true;
                rooms[parent].branches.push(leaf);
            }
            if let Some(cost) = finish.map(|finish| if is_stop { finish.cost - 1 } else { finish.cost + 1 })
                && rooms[parent].finish.is_none_or(|known| cost < known.cost)
            {
                rooms[parent].finish = Some(Finish { cost, branch: Some(leaf) });
            }
            leaf = parent;
        }
    }
    for (index, room) in rooms.iter_mut().enumerate() {
        room.neighbours.retain(|&other| degree[index] > 0 && degree[other] > 0);
        room.exits.retain(|&other| degree[other] > 0);
    }
    moves
}

/// The ways from a junction to another, each as the rooms entered.
fn corridors(rooms: &[FoldedRoom], junction: usize) -> impl Iterator<Item = Vec<usize>> {
    rooms[junction].exits.iter().filter_map(move |&first| {
        let (mut behind, mut here) = (junction, first);
        let mut corridor = vec![here];
        while !rooms[here].is_junction() {
            (behind, here) = (here, *rooms[here].exits.iter().find(|&&next| next != behind)?);
            corridor.push(here);
        }
        (here != junction).then_some(corridor)
    })
}
