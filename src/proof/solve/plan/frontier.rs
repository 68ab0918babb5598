//! Which errand a search tries next.
//!
//! The search is a series of *probes*. A probe is a greedy best-first search over the promising errands alone, and ends
//! when its estimate has stopped falling. The next one starts from any errand not yet tried, so one step that looks like a
//! mistake, such as putting everything down, gets the chance to pay off (Xie, Müller and Holte's local exploration).

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use rustc_hash::FxHashMap;

use super::Errand;
use super::errand::Promise;
use crate::game::engine::Command;
use crate::game::model::RoomId;
use crate::proof::solve::{Budget, Exhausted};

#[derive(Clone, Copy)]
pub(super) enum Work {
    Do(Errand),
    /// Lists the node's other errands, which most nodes never need.
    Widen,
}

/// What is known of the state that a piece of work starts from.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub node: u32,
    pub estimate: u32,
    pub turns: u32,
    /// An earlier state had the same outlook and no less in reserve, so this one is unlikely to do better.
    pub is_stale: bool,
}

/// The least first. The last number is an index into the entries.
type Queue<Rank> = BinaryHeap<Reverse<(Rank, u32)>>;

/// What has started the fewest probes is first. After that it is breadth first, with the stale nodes last.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RankInLevel {
    starts: u32,
    is_stale: bool,
    node: u32,
    promise: Promise,
    distance: u32,
}

pub(super) struct Frontier {
    /// Each piece of work with its node, until it is done.
    entries: Vec<Option<(u32, Work)>>,
    /// By estimate, promise and turns.
    probe: Queue<(u32, Promise, u32)>,
    /// All the work, by estimate.
    levels: BTreeMap<u32, Queue<RankInLevel>>,
    /// How many probes each errand has started since the least estimate last fell.
    starts: FxHashMap<(RoomId, Command), u32>,
    least_of_probe: u32,
    least_of_all: u32,
    /// How many more errands the probe may try without its estimate falling.
    patience: u32,
    probes: u32,
}

impl Frontier {
    const PATIENCE: u32 = 32;
    const PATIENCE_IN_THE_LEAD: u32 = 128;

    pub fn new() -> Self {
        let (entries, probe, levels, starts) = Default::default();
        Self {
            entries,
            probe,
            levels,
            starts,
            least_of_probe: u32::MAX,
            least_of_all: u32::MAX,
            patience: 0,
            probes: 0,
        }
    }

    /// Notes a new node's estimate, and says whether it is the least yet.
    pub fn note(&mut self, estimate: u32) -> bool {
        let is_record = estimate < self.least_of_all;
        if is_record {
            self.starts.clear();
        }
        if estimate < self.least_of_probe {
            self.patience = if is_record { Self::PATIENCE_IN_THE_LEAD } else { Self::PATIENCE };
        }
        (self.least_of_probe, self.least_of_all) = (self.least_of_probe.min(estimate), self.least_of_all.min(estimate));
        is_record
    }

    pub fn push(&mut self, from: Origin, work: Work, promise: Promise, distance: u32) {
        let entry = self.entries.len() as u32;
        self.entries.push(Some((from.node, work)));
        let level = self.levels.entry(from.estimate).or_default();
        level.push(Reverse((
            RankInLevel { starts: 0, is_stale: from.is_stale, node: from.node, promise, distance },
            entry,
        )));
        if promise <= Promise::Preparing && !from.is_stale {
            self.probe.push(Reverse(((from.estimate, promise, from.turns + distance), entry)));
        }
    }

    pub fn pop(&mut self, budget: &mut Budget<'_>) -> Result<Option<(usize, Work)>, Exhausted> {
        if self.patience > 0
            && let Some(found) = take(&mut self.probe, &mut self.entries)
        {
            self.patience -= 1;
            return Ok(Some(found));
        }
        self.probe.clear();
        (self.least_of_probe, self.patience, self.probes) = (u32::MAX, 0, self.probes + 1);
        while let Some(&estimate) = self.levels.keys().nth(self.levels_back() % self.levels.len().max(1)) {
            if let Some(found) = self.take_most_novel(estimate, budget)? {
                return Ok(Some(found));
            }
            self.levels.remove(&estimate);
        }
        Ok(None)
    }

    fn take_most_novel(&mut self, estimate: u32, budget: &mut Budget<'_>) -> Result<Option<(usize, Work)>, Exhausted> {
        let Some(level) = self.levels.get_mut(&estimate) else { return Ok(None) };
        while let Some(Reverse((mut rank, entry))) = level.pop() {
            let Some((node, work)) = self.entries[entry as usize] else { continue };
            if let Work::Do(errand) = work {
                let starts = self.starts.entry((errand.room, errand.command)).or_default();
                if *starts > rank.starts {
                    // Where a game has few errands, ranking them again is most of the work.
                    budget.spend(1)?;
                    rank.starts = *starts;
                    level.push(Reverse((rank, entry)));
                    continue;
                }
                *starts += 1;
            }
            self.entries[entry as usize] = None;
            return Ok(Some((node as usize, work)));
        }
        Ok(None)
    }

    /// Every other probe starts from the best estimate. The rest go back, twice as far half as often, because the best
    /// may lie past a mistake that the relaxation cannot see.
    fn levels_back(&self) -> usize {
        let halvings = self.probes.trailing_zeros().min(16);
        let span = (1 << halvings) / 2;
        (span + (self.probes >> (halvings + 1)) % span.max(1)) as usize
    }
}

fn take(queue: &mut Queue<(u32, Promise, u32)>, entries: &mut [Option<(u32, Work)>]) -> Option<(usize, Work)> {
    let (node, work) = std::iter::from_fn(|| queue.pop()).find_map(|Reverse((_, it))| entries[it as usize].take())?;
    Some((node as usize, work))
}
