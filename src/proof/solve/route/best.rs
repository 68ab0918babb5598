//! What is known so far: the shortest walk found, and a length that no walk can beat.

use petgraph::unionfind::UnionFind;

use super::graph::{Dijkstra, Length, RouteEdge, RouteGraph};

pub(super) struct Best<'g> {
    pub graph: &'g RouteGraph,
    walk: Vec<usize>,
    length: Length,
    bound: Length,
    enough: Option<Length>,
    parity: Parity,
}

impl<'g> Best<'g> {
    pub fn new(graph: &'g RouteGraph, walk: Vec<usize>, enough: Option<Length>) -> Self {
        let mut best =
            Self { graph, length: graph.length_of(&walk), walk, bound: 0, enough, parity: Parity::of(graph) };
        best.prove(spanning_bound(graph));
        best
    }

    pub fn walk(&self) -> &[usize] {
        &self.walk
    }

    pub fn length(&self) -> Length {
        self.length
    }

    pub fn bound(&self) -> Length {
        self.bound
    }

    pub fn offer(&mut self, walk: Vec<usize>) {
        let length = self.graph.length_of(&walk);
        if length < self.length {
            (self.walk, self.length) = (walk, length);
        }
    }

    /// Records that no walk shorter than the best one is shorter than `bound`.
    pub fn prove(&mut self, bound: Length) {
        self.bound = self.bound.max(self.parity.round_up(bound)).min(self.length);
    }

    pub fn is_settled(&self) -> bool {
        self.bound == self.length || self.enough.is_some_and(|enough| self.length <= enough || self.bound > enough)
    }
}

/// The remainder by two of the lengths of some walks, where they all share one, as on a grid.
#[derive(Clone, Copy)]
pub(super) struct Parity(pub Option<Length>);

impl Parity {
    fn of(graph: &RouteGraph) -> Self {
        Self(graph.sides().and_then(|sides| {
            let finishes = graph.all_links().filter(|(_, link)| link.to == graph.goal());
            let mut parities = finishes.map(|(from, link)| (sides[from] + link.length) & 1);
            parities.next().filter(|&first| parities.all(|other| other == first))
        }))
    }

    pub fn round_up(self, length: Length) -> Length {
        length + self.0.map_or(0, |parity| (length + parity) & 1)
    }

    pub fn round_down(self, length: Length) -> Length {
        length - (self.round_up(length) - length)
    }
}

/// A walk joins the stops, so it is no shorter than their minimum spanning tree and a last leg to the goal.
///
/// The tree needs no table of distances: its edges all cross a border between the regions nearest to two stops
/// (Mehlhorn's method).
fn spanning_bound(graph: &RouteGraph) -> Length {
    let passages = graph.passages();
    let mut links = vec![Vec::new(); graph.len()];
    for &(one, other, length) in &passages {
        links[one].push(RouteEdge { to: other, length });
        links[other].push(RouteEdge { to: one, length });
    }
    let mut nearest: Vec<(usize, Length)> = (0..graph.len()).map(|node| (node, 0)).collect();
    let mut explorer = Dijkstra::new(&links);
    explorer.from(graph.stops());
    while let Some((node, distance)) = explorer.next() {
        nearest[node] = (nearest[explorer.came_from(node)].0, distance);
    }
    let mut borders: Vec<_> = passages
        .iter()
        .map(|&(one, other, length)| (nearest[one].1 + length + nearest[other].1, nearest[one].0, nearest[other].0))
        .collect();
    borders.sort_unstable();
    let mut joined = UnionFind::new(graph.len());
    let tree: Length = borders.iter().filter(|&&(_, one, other)| joined.union(one, other)).map(|border| border.0).sum();
    let last_legs = graph.all_links().filter(|(_, link)| link.to == graph.goal());
    tree + last_legs.map(|(from, link)| nearest[from].1 + link.length).min().unwrap_or(0)
}
