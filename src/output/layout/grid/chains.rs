//! The rooms that must share a column (or a row), and where along the axis each such chain goes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use petgraph::unionfind::UnionFind;

use super::Tie;
use crate::output::layout::Point;
use crate::output::layout::spacing::{Gap, space};

pub(super) struct Chains<'t> {
    axis: usize,
    ties: &'t [Tie],
    of_room: Vec<usize>,
    count: usize,
}

impl<'t> Chains<'t> {
    pub fn new(rooms: usize, ties: &'t [Tie], axis: usize) -> Self {
        let mut joined = UnionFind::new(rooms);
        for tie in ties.iter().filter(|tie| tie.axis != axis) {
            joined.union(tie.low, tie.high);
        }
        let mut numbers = vec![None; rooms];
        let mut count = 0;
        let number = |leader: usize| {
            *numbers[leader].get_or_insert_with(|| {
                count += 1;
                count - 1
            })
        };
        let of_room = joined.into_labeling().into_iter().map(number).collect();
        Self { axis, ties, of_room, count }
    }

    fn pairs<'a>(&'a self, ties: &'a [Tie]) -> impl Iterator<Item = (usize, usize)> + 'a {
        ties.iter().filter(|tie| tie.axis == self.axis).map(|tie| (self.of_room[tie.low], self.of_room[tie.high]))
    }

    /// A coordinate for each room that gives every chain a line of its own, or `None` if the ties go round in a circle.
    ///
    /// With a line to itself, a chain cannot run through another's room. `wishes` are kept where they can be, and
    /// what is left open follows the rooms' `leaning`.
    pub fn spread(&self, wishes: &[Tie], leaning: impl Fn(usize) -> i32) -> Option<Vec<i32>> {
        const TIES: usize = 0;
        const WISHES: usize = 1;
        let mut waiting = vec![[0_u32; 2]; self.count];
        let mut followers = vec![Vec::new(); self.count];
        for (kind, ties) in [(TIES, self.ties), (WISHES, wishes)] {
            for (low, high) in self.pairs(ties) {
                waiting[high][kind] += 1;
                followers[low].push((high, kind));
            }
        }
        let mut leanings = vec![0; self.count];
        for (room, &chain) in self.of_room.iter().enumerate() {
            leanings[chain] = leaning(room);
        }
        let entry = |chain: usize, waits: [u32; 2]| {
            (waits[TIES] == 0).then(|| Reverse((waits[WISHES] > 0, leanings[chain], chain)))
        };
        let mut ready: BinaryHeap<_> = (0..self.count).filter_map(|chain| entry(chain, waiting[chain])).collect();
        let mut lines = vec![None; self.count];
        let mut next_line = 0;
        while let Some(Reverse((_, _, chain))) = ready.pop() {
            if lines[chain].is_some() {
                continue;
            }
            lines[chain] = Some(next_line);
            next_line += 1;
            for &(follower, kind) in &followers[chain] {
                waiting[follower][kind] -= 1;
                ready.extend(entry(follower, waiting[follower]));
            }
        }
        self.of_room.iter().map(|&chain| lines[chain]).collect()
    }

    /// Shortens the corridors along this axis. No chain passes one that it faces, so nothing new touches or crosses.
    pub fn squeeze(&self, cells: &mut [Point]) {
        let mut extents = vec![(0, i32::MAX, i32::MIN); self.count];
        for (cell, &chain) in cells.iter().zip(&self.of_room) {
            let (across, (_, first, last)) = (cell[1 - self.axis], extents[chain]);
            extents[chain] = (cell[self.axis], first.min(across), last.max(across));
        }
        let mut in_order: Vec<usize> = (0..self.count).collect();
        in_order.sort_by_key(|&chain| extents[chain]);
        let mut ranks = vec![0; self.count];
        let mut gaps = Vec::new();
        let mut skyline = Skyline::default();
        for (rank, &chain) in in_order.iter().enumerate() {
            ranks[chain] = rank;
            let (_, first, last) = extents[chain];
            let faced = skyline.cover(first, last, rank);
            gaps.extend(faced.into_iter().map(|before| Gap { before, after: rank, least: 1, weight: 0 }));
        }
        let corridor = |(low, high)| Gap { before: ranks[low], after: ranks[high], least: 1, weight: 1 };
        gaps.extend(self.pairs(self.ties).map(corridor));
        let positions = space(self.count, gaps);
        for (cell, &chain) in cells.iter_mut().zip(&self.of_room) {
            cell[self.axis] = positions[ranks[chain]];
        }
    }
}

/// The latest chain over each stretch of the other axis, by where the stretch starts.
#[derive(Default)]
struct Skyline(BTreeMap<i32, Option<usize>>);

impl Skyline {
    /// Lays a chain over `first..=last`, and gives the chains that it hides.
    fn cover(&mut self, first: i32, last: i32, chain: usize) -> Vec<usize> {
        for edge in [first, last + 1] {
            let there = self.0.range(..=edge).next_back().and_then(|(_, &chain)| chain);
            self.0.insert(edge, there);
        }
        let hidden = self.0.extract_if(first..=last, |_, _| true).filter_map(|(_, chain)| chain).collect();
        self.0.insert(first, Some(chain));
        hidden
    }
}
