//! Arranging rooms that compass exits hold together.

use rustc_hash::FxHashSet;

use super::chains::Chains;
use super::{Tie, faces};
use crate::game::engine::Stream;
use crate::output::layout::Point;

#[derive(Default)]
pub(super) struct Component {
    /// The world's number for each room. Ties and cells go by the position in this list.
    pub rooms: Vec<usize>,
    pub ties: Vec<Tie>,
    pub cells: Vec<Point>,
}

impl Component {
    /// The components of a world, beginning with the start room's.
    pub fn split(rooms: usize, start: usize, ties: &[Tie]) -> Vec<Self> {
        let neighbours = faces::neighbours(rooms, ties);
        let mut homes: Vec<Option<(usize, usize)>> = vec![None; rooms];
        let mut components: Vec<Self> = Vec::new();
        for first in std::iter::once(start).chain(0..rooms) {
            let mut component = Self::default();
            let mut open = vec![first];
            while let Some(room) = open.pop() {
                if homes[room].is_none() {
                    homes[room] = Some((components.len(), component.rooms.len()));
                    component.rooms.push(room);
                    open.extend(neighbours[room].into_iter().flatten());
                }
            }
            if !component.rooms.is_empty() {
                components.push(component);
            }
        }
        for &tie in ties {
            if let (Some((component, low)), Some((_, high))) = (homes[tie.low], homes[tie.high]) {
                components[component].ties.push(Tie { low, high, ..tie });
            }
        }
        components
    }

    pub fn ties_in_world(&self) -> impl Iterator<Item = Tie> + '_ {
        self.ties.iter().map(|tie| Tie { low: self.rooms[tie.low], high: self.rooms[tie.high], axis: tie.axis })
    }

    /// Gives every room a cell, and keeps only the ties that are straight.
    pub fn arrange(&mut self, attempts: usize) {
        self.cells = self.paced_out(0);
        let is_one_step = |tie: &Tie| tie.is_straight(&self.cells) && tie.length(&self.cells) == 1;
        if self.ties.iter().all(is_one_step) && self.cells.iter().collect::<FxHashSet<_>>().len() == self.cells.len() {
            return;
        }
        let mut best = self.best_of(attempts);
        if best.0.len() < self.ties.len() {
            // One wrong exit may be all that is in the way, and then no other should have to go round.
            let others = self.each_without_a_culprit().map(|others| others.best_of(attempts.min(3)));
            let score = |drawing: &(Vec<Tie>, Vec<Point>)| self.score(drawing, attempts);
            best = others.fold(best, |best, other| if score(&other) < score(&best) { other } else { best });
        }
        (self.ties, self.cells) = best;
    }

    fn best_of(&self, attempts: usize) -> (Vec<Tie>, Vec<Point>) {
        let tries = (0..attempts).filter_map(|attempt| self.attempt(attempt));
        tries.min_by_key(|drawing| self.score(drawing, attempts)).expect("ties that agree have a drawing")
    }

    /// The least is the best.
    fn score(&self, (ties, cells): &(Vec<Tie>, Vec<Point>), attempts: usize) -> [usize; 4] {
        let crossings = if attempts > 1 { crossings(ties, cells) } else { 0 };
        let length: usize = ties.iter().map(|tie| tie.length(cells)).sum();
        let span = |axis: usize| cells.iter().map(|cell| cell[axis] as usize + 1).max().unwrap_or(0);
        [self.ties.len() - ties.len(), crossings, length + span(0) + span(1), span(0)]
    }

    /// The component less one tie, for each tie without which all the others agree. One-way exits come last among the
    /// ties, and are the first suspects.
    fn each_without_a_culprit(&self) -> impl Iterator<Item = Self> {
        const MOST_TIES: usize = 600;
        const MOST_TRIED: usize = 16;
        let suspects = (0..self.ties.len()).rev().filter(|_| self.ties.len() <= MOST_TIES);
        let others = suspects.map(|at| [&self.ties[..at], &self.ties[at + 1..]].concat());
        let agreeing = others.filter(|ties| self.agree(ties)).take(MOST_TRIED);
        let connected = agreeing.filter(|ties| Self::split(self.rooms.len(), 0, ties).len() == 1);
        connected.map(|ties| Self { rooms: self.rooms.clone(), ties, cells: Vec::new() })
    }

    fn agree(&self, ties: &[Tie]) -> bool {
        (0..2).all(|axis| Chains::new(self.rooms.len(), ties, axis).spread(&[], |_| 0).is_some())
    }

    /// Where the rooms would be if every corridor from `first` onward were one step long. They may overlap.
    fn paced_out(&self, first: usize) -> Vec<Point> {
        const STEPS: [Point; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
        let neighbours = faces::neighbours(self.rooms.len(), &self.ties);
        let mut cells = vec![None; self.rooms.len()];
        let mut open = std::collections::VecDeque::from([(first, [0, 0])]);
        while let Some((room, [x, y])) = open.pop_front() {
            if cells[room].is_none() {
                cells[room] = Some([x, y]);
                let beyond = neighbours[room].into_iter().zip(STEPS);
                open.extend(beyond.filter_map(|(next, [east, south])| Some((next?, [x + east, y + south]))));
            }
        }
        cells.into_iter().flatten().collect()
    }

    /// One drawing. The number picks among the free choices: where to start, which hand, which axis first.
    fn attempt(&self, number: usize) -> Option<(Vec<Tie>, Vec<Point>)> {
        let rooms = self.rooms.len();
        let mut stream = Stream::new(number as u64);
        let paced = self.paced_out(number % rooms);
        let ties = self.agreeing_ties(&paced);
        let wishes = match number % 3 {
            2 => Vec::new(),
            hand => faces::orderings(&faces::neighbours(rooms, &ties), hand == 0),
        };
        let chains = [0, 1].map(|axis| Chains::new(rooms, &ties, axis));
        let mut cells = vec![[0, 0]; rooms];
        for axis in [0, 1] {
            let leanings: Vec<i32> =
                paced.iter().map(|cell| 8 * cell[axis] + stream.below(1 + number) as i32).collect();
            for (cell, line) in cells.iter_mut().zip(chains[axis].spread(&wishes, |room| leanings[room])?) {
                cell[axis] = line;
            }
        }
        for pass in 0..8 {
            let before = cells.clone();
            chains[(number + pass) % 2].squeeze(&mut cells);
            if pass > 0 && cells == before {
                break;
            }
        }
        Some((ties, cells))
    }

    /// All the ties if they can be straight together. Otherwise those straight in `paced`, and as many more as fit.
    fn agreeing_ties(&self, paced: &[Point]) -> Vec<Tie> {
        let rooms = self.rooms.len();
        let (mut kept, doubtful): (Vec<Tie>, Vec<Tie>) = self.ties.iter().partition(|tie| tie.is_straight(paced));
        let mut batches = vec![&doubtful[..]];
        let checks = if rooms <= 1_000 { 64 } else { 24 };
        for _ in 0..checks {
            let Some(batch) = batches.pop() else { break };
            kept.extend(batch);
            if !self.agree(&kept) {
                kept.truncate(kept.len() - batch.len());
                if batch.len() > 1 {
                    batches.extend(<[_; 2]>::from(batch.split_at(batch.len() / 2)));
                }
            }
        }
        kept
    }
}

pub(super) fn crossings(ties: &[Tie], cells: &[Point]) -> usize {
    let (across, down): (Vec<Tie>, Vec<Tie>) = ties.iter().partition(|tie| tie.axis == 0);
    let passes = |tie: &Tie, other: &Tie| {
        (cells[tie.low][tie.axis] + 1..cells[tie.high][tie.axis]).contains(&cells[other.low][tie.axis])
    };
    let long = across.iter().filter(|tie| tie.length(cells) > 1);
    long.map(|one| down.iter().filter(|other| passes(one, other) && passes(other, one)).count()).sum()
}
