//! The exact method for two-way maps that can be cut apart at a few rooms: dynamic programming.
//!
//! A shortest walk crosses each passage at most twice. So it is the cheapest choice of crossings that is connected,
//! touches every stop, and meets each node an even number of times, except at its two ends. Nodes are closed one by
//! one, and each closed part of the map keeps the cheapest choice for every [`Pattern`] on its border. The work is
//! linear in the map, and exponential only in the widest border.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use rustc_hash::FxHashMap;

use super::graph::{Crossing, Length, RouteGraph, euler_walk};
use super::pattern::Pattern;
use crate::proof::solve::{Budget, Exhausted};

/// A part with more patterns than this is given up, to bound the memory used.
const MOST_PATTERNS: usize = 200_000;

/// An order in which to close the nodes, with the start last.
pub(super) struct EliminationOrder {
    order: Vec<usize>,
    /// A guess at the units of work needed.
    pub work: u64,
}

impl EliminationOrder {
    /// Closes the node with the fewest neighbours first. `None` if a border grows too wide.
    pub fn of(graph: &RouteGraph) -> Option<Self> {
        let mut neighbours = vec![BTreeSet::new(); graph.goal()];
        for (one, other, _) in graph.passages() {
            neighbours[one].insert(other);
            neighbours[other].insert(one);
        }
        let mut queue: BinaryHeap<_> = (0..graph.goal()).map(|node| Reverse((neighbours[node].len(), node))).collect();
        let mut plan = Self { order: Vec::new(), work: 0 };
        while let Some(Reverse((degree, node))) = queue.pop() {
            if node == RouteGraph::START || degree == 0 || degree != neighbours[node].len() {
                continue;
            }
            if degree >= Pattern::WIDTH {
                return None;
            }
            let border = std::mem::take(&mut neighbours[node]);
            for &other in &border {
                neighbours[other].remove(&node);
                neighbours[other].extend(border.iter().filter(|&&next| next != other));
                queue.push(Reverse((neighbours[other].len(), other)));
            }
            plan.order.push(node);
            plan.work += 8_u64.pow(degree as u32);
        }
        plan.order.push(RouteGraph::START);
        Some(plan)
    }

    /// The shortest walk and its length, if every passage could be crossed both ways.
    pub fn solve(&self, graph: &RouteGraph, budget: &mut Budget) -> Result<(Vec<usize>, Length), Exhausted> {
        let mut turn_of = vec![0; graph.len()];
        for (turn, &node) in self.order.iter().enumerate() {
            turn_of[node] = turn;
        }
        let mut passages = vec![Vec::new(); self.order.len()];
        for (one, other, length) in graph.passages() {
            let (first, second) = (turn_of[one].min(turn_of[other]), turn_of[one].max(turn_of[other]));
            passages[first].push((second, length));
        }
        let mut choices = SharedWays { made: vec![Choice::Nothing] };
        let mut waiting: Vec<Vec<PartialRoutes>> = self.order.iter().map(|_| Vec::new()).collect();
        for (turn, &node) in self.order.iter().enumerate() {
            let mut parts = std::mem::take(&mut waiting[turn]);
            for &(later, length) in &passages[turn] {
                parts.push(choices.passage(graph, [(turn, node), (later, self.order[later])], length));
            }
            parts.sort_by_key(|part| part.ways.len());
            let mut whole = choices.node(graph, turn, node);
            let Some(largest) = parts.pop() else { return Ok(choices.best_walk(graph, &whole)) };
            for part in &parts {
                whole = choices.merge(&whole, part, false, budget)?;
            }
            whole = choices.merge(&whole, &largest, node != RouteGraph::START, budget)?;
            if node == RouteGraph::START {
                return Ok(choices.best_walk(graph, &whole));
            }
            waiting[whole.border[0]].push(whole);
        }
        unreachable!("the start is closed last")
    }
}

/// The cheapest ways through one part of the map.
struct PartialRoutes {
    /// The turns on which its border nodes will be closed, in order.
    border: Vec<usize>,
    ways: Vec<Way>,
}

#[derive(Clone, Copy)]
struct Way {
    pattern: Pattern,
    length: Length,
    /// An index into [`SharedWays`].
    choice: u32,
}

#[derive(Clone, Copy)]
enum Choice {
    Nothing,
    Cross(u32, u32),
    Both(u32, u32),
}

/// What each way is made of, shared between ways.
struct SharedWays {
    made: Vec<Choice>,
}

impl SharedWays {
    const NOTHING: u32 = 0;

    fn add(&mut self, choice: Choice) -> u32 {
        self.made.push(choice);
        self.made.len() as u32 - 1
    }

    fn node(&mut self, graph: &RouteGraph, turn: usize, node: usize) -> PartialRoutes {
        let pattern = if graph.is_stop[node] { Pattern::USED } else { Pattern::default() };
        let mut ways = vec![Way { pattern, length: 0, choice: Self::NOTHING }];
        if let Some(length) = graph.link(node, graph.goal()) {
            let choice = self.add(Choice::Cross(node as u32, graph.goal() as u32));
            ways.push(Way { pattern: Pattern::FINISH, length, choice });
        }
        PartialRoutes { border: vec![turn], ways }
    }

    /// `ends` are the turn and the node of each end.
    fn passage(&mut self, graph: &RouteGraph, ends: [(usize, usize); 2], length: Length) -> PartialRoutes {
        // A stop must be joined in the end, so marking it used at once spares telling the two apart.
        let stops = (0..2).filter(|&end| graph.is_stop[ends[end].1]).map(|end| Pattern::USED.widen(&[end]));
        let untouched = stops.fold(Pattern::default(), |all, stop| all.merge(stop).unwrap_or(all));
        let once = self.add(Choice::Cross(ends[0].1 as u32, ends[1].1 as u32));
        let ways = vec![
            Way { pattern: untouched, length: 0, choice: Self::NOTHING },
            Way { pattern: Pattern::crossed(1), length, choice: once },
            Way { pattern: Pattern::crossed(2), length: 2 * length, choice: self.add(Choice::Both(once, once)) },
        ];
        PartialRoutes { border: vec![ends[0].0, ends[1].0], ways }
    }

    /// Two parts as one, with the first node of the border closed if `close`.
    fn merge(
        &mut self,
        one: &PartialRoutes,
        other: &PartialRoutes,
        close: bool,
        budget: &mut Budget,
    ) -> Result<PartialRoutes, Exhausted> {
        let mut border = [&one.border[..], &other.border[..]].concat();
        border.sort_unstable();
        border.dedup();
        let widened = |part: &PartialRoutes| -> Vec<Way> {
            let places: Vec<_> = part.border.iter().map(|turn| border.partition_point(|other| other < turn)).collect();
            part.ways.iter().map(|way| Way { pattern: way.pattern.widen(&places), ..*way }).collect()
        };
        let (lefts, rights) = (widened(one), widened(other));
        let mut cheapest = FxHashMap::<Pattern, (Length, u32, u32)>::default();
        for left in &lefts {
            budget.spend(rights.len() as u64)?;
            for right in &rights {
                let merged = left.pattern.merge(right.pattern);
                if let Some(pattern) = if close { merged.and_then(Pattern::close_first) } else { merged } {
                    let way = (left.length + right.length, left.choice, right.choice);
                    cheapest.entry(pattern).and_modify(|known| *known = way.min(*known)).or_insert(way);
                }
            }
            if cheapest.len() > MOST_PATTERNS {
                return Err(Exhausted);
            }
        }

        let mut found: Vec<_> =
            cheapest.into_iter().map(|(pattern, way)| (pattern.kind(), way.0, pattern, way)).collect();
        found.sort_unstable_by_key(|&(kind, length, pattern, _)| (kind, length, pattern));
        let mut ways: Vec<Way> = Vec::new();
        for kind in found.chunk_by(|one, other| one.0 == other.0) {
            let first = ways.len();
            for &(_, length, pattern, (_, left, right)) in kind {
                // A way that is no longer and joins no less serves wherever this one would.
                if !ways[first..].iter().any(|shorter| shorter.pattern.joins_all_of(pattern)) {
                    ways.push(Way { pattern, length, choice: self.add(Choice::Both(left, right)) });
                }
            }
            budget.spend((kind.len() * (3 + (ways.len() - first) / 16)) as u64)?;
        }
        border.drain(..usize::from(close));
        Ok(PartialRoutes { border, ways })
    }

    fn best_walk(&self, graph: &RouteGraph, whole: &PartialRoutes) -> (Vec<usize>, Length) {
        let complete = whole.ways.iter().filter(|way| way.pattern.is_complete());
        let best = complete.min_by_key(|way| way.length).expect("a route exists");
        let (mut steps, mut unpacked) = (Vec::new(), vec![best.choice]);
        while let Some(choice) = unpacked.pop() {
            match self.made[choice as usize] {
                Choice::Nothing => {}
                Choice::Cross(one, other) => steps.push((one as usize, other as usize)),
                Choice::Both(one, other) => unpacked.extend([one, other]),
            }
        }
        (euler_walk(graph.len(), &steps, Crossing::EitherWay), best.length)
    }
}
