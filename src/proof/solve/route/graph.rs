//! The weighted map that the methods work on, and walks over it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A length in moves. Signed, because a change to a route is one too.
pub(super) type Length = i64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RouteEdge {
    pub to: usize,
    pub length: Length,
}

/// A walk leads from [`RouteGraph::START`] through every stop to the goal, which is the last node and has no links out.
#[derive(Clone)]
pub(super) struct RouteGraph {
    /// Each list has at most one link to a node.
    pub links: Vec<Vec<RouteEdge>>,
    /// The start and the goal count as stops.
    pub is_stop: Vec<bool>,
    /// No link leads to an earlier stage, and the nodes of one stage all reach each other.
    pub stage: Vec<usize>,
}

impl RouteGraph {
    pub const START: usize = 0;

    pub fn len(&self) -> usize {
        self.links.len()
    }

    pub fn goal(&self) -> usize {
        self.len() - 1
    }

    pub fn stops(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&node| self.is_stop[node])
    }

    pub fn all_links(&self) -> impl Iterator<Item = (usize, RouteEdge)> {
        self.links.iter().enumerate().flat_map(|(from, links)| links.iter().map(move |&link| (from, link)))
    }

    pub fn link_count(&self) -> usize {
        self.links.iter().map(Vec::len).sum()
    }

    pub fn link(&self, from: usize, to: usize) -> Option<Length> {
        self.links[from].iter().find(|link| link.to == to).map(|link| link.length)
    }

    pub fn length_of(&self, walk: &[usize]) -> Length {
        walk.windows(2).map(|step| self.link(step[0], step[1]).expect("a walk follows links")).sum()
    }

    /// Whether `nodes` follows links, through every stop.
    pub fn is_walk(&self, nodes: &[usize]) -> bool {
        nodes.windows(2).all(|step| self.link(step[0], step[1]).is_some())
            && self.stops_along(nodes).len() == self.stops().count()
    }

    /// The stops in the order that `nodes` first meets them.
    pub fn stops_along(&self, nodes: &[usize]) -> Vec<usize> {
        let mut waiting = self.is_stop.clone();
        nodes.iter().copied().filter(|&node| std::mem::take(&mut waiting[node])).collect()
    }

    /// Whether every link, but those into the goal, is as long one way as the other.
    pub fn is_two_way(&self) -> bool {
        self.all_links().all(|(from, link)| link.to == self.goal() || self.link(link.to, from) == Some(link.length))
    }

    /// For each node but the goal, the remainder by two of every way there, if that is always the same.
    pub fn sides(&self) -> Option<Vec<Length>> {
        let mut sides = vec![0; self.len()];
        for (node, distance) in Dijkstra::new(&self.links).from([Self::START]) {
            sides[node] = distance & 1;
        }
        let fits = |(from, link): (usize, RouteEdge)| {
            link.to == self.goal() || (sides[from] + link.length) & 1 == sides[link.to]
        };
        self.all_links().all(fits).then_some(sides)
    }

    /// Each pair of linked nodes once, with the shorter way between them. The goal is left out.
    pub fn passages(&self) -> Vec<(usize, usize, Length)> {
        let links = self.all_links().filter(|(_, link)| link.to != self.goal());
        let mut passages: Vec<_> =
            links.map(|(from, link)| (from.min(link.to), from.max(link.to), link.length)).collect();
        passages.sort_unstable();
        passages.dedup_by_key(|&mut (low, high, _)| (low, high));
        passages
    }
}

/// Dijkstra's search, kept between uses so that one which stops early costs only what it has seen.
pub(super) struct Dijkstra<'g> {
    links: &'g [Vec<RouteEdge>],
    distance: Vec<Length>,
    came_from: Vec<usize>,
    seen: Vec<usize>,
    queue: BinaryHeap<Reverse<(Length, usize)>>,
}

impl<'g> Dijkstra<'g> {
    pub fn new(links: &'g [Vec<RouteEdge>]) -> Self {
        let nodes = links.len();
        Self {
            links,
            distance: vec![Length::MAX; nodes],
            came_from: vec![0; nodes],
            seen: Vec::new(),
            queue: BinaryHeap::new(),
        }
    }

    /// Starts again. The explorer then yields each node with its distance from a source, nearest first.
    pub fn from(&mut self, sources: impl IntoIterator<Item = usize>) -> &mut Self {
        for node in self.seen.drain(..) {
            self.distance[node] = Length::MAX;
        }
        self.queue.clear();
        for source in sources {
            self.reach(source, source, 0);
        }
        self
    }

    /// The node before this one on its shortest path. A source is its own.
    pub fn came_from(&self, node: usize) -> usize {
        self.came_from[node]
    }

    pub fn nodes_seen(&self) -> usize {
        self.seen.len()
    }

    /// Continues `walk` from the source, where it ends, to a node that has been yielded.
    pub fn extend(&self, walk: &mut Vec<usize>, mut node: usize) {
        let joint = walk.len();
        while self.came_from[node] != node {
            walk.push(node);
            node = self.came_from[node];
        }
        walk[joint..].reverse();
    }

    fn reach(&mut self, node: usize, from: usize, distance: Length) {
        if distance < self.distance[node] {
            if self.distance[node] == Length::MAX {
                self.seen.push(node);
            }
            (self.distance[node], self.came_from[node]) = (distance, from);
            self.queue.push(Reverse((distance, node)));
        }
    }
}

impl Iterator for Dijkstra<'_> {
    type Item = (usize, Length);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let Reverse((distance, node)) = self.queue.pop()?;
            if distance == self.distance[node] {
                for link in &self.links[node] {
                    self.reach(link.to, node, distance + link.length);
                }
                return Some((node, distance));
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Crossing {
    AsGiven,
    EitherWay,
}

/// Orders `steps` into one walk from the start, by Hierholzer's method. Those not joined to the start are left out.
pub(super) fn euler_walk(nodes: usize, steps: &[(usize, usize)], crossing: Crossing) -> Vec<usize> {
    let mut ways = vec![Vec::new(); nodes];
    for (step, &(from, to)) in steps.iter().enumerate() {
        ways[from].push((step, to));
        if crossing == Crossing::EitherWay {
            ways[to].push((step, from));
        }
    }
    let mut taken = vec![false; steps.len()];
    let (mut trail, mut walk) = (vec![RouteGraph::START], Vec::new());
    while let Some(&node) = trail.last() {
        match ways[node].pop() {
            Some((step, to)) if !std::mem::replace(&mut taken[step], true) => trail.push(to),
            Some(_) => {}
            None => walk.extend(trail.pop()),
        }
    }
    walk.reverse();
    walk
}
