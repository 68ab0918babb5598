//! Positions along one axis that keep things apart and make the lines between them as short as can be.
//!
//! This is the dual of a minimum-cost flow, solved by successive shortest paths. The positions are valid after every
//! step, so the work can be cut short.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

/// `after` lies at least `least` beyond `before`, and each unit between them costs `weight`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    pub before: usize,
    pub after: usize,
    pub least: i32,
    pub weight: i32,
}

/// Positions for `count` things, the lowest at 0. In every gap, `before` must be a lower number than `after`.
pub(super) fn space(count: usize, mut gaps: Vec<Gap>) -> Vec<i32> {
    gaps.sort_by_key(|gap| gap.before);
    let mut network = Network {
        positions: vec![0; count],
        pull: vec![0; count],
        touching: vec![Vec::new(); count],
        flow: vec![0; gaps.len()],
        work_left: 200_000 + 8 * gaps.len(),
        gaps: &gaps,
    };
    for (index, gap) in gaps.iter().enumerate() {
        network.positions[gap.after] = network.positions[gap.after].max(network.positions[gap.before] + gap.least);
        network.pull[gap.before] += gap.weight;
        network.pull[gap.after] -= gap.weight;
        network.touching[gap.before].push(index);
        network.touching[gap.after].push(index);
    }
    for source in (0..count).rev() {
        while network.pull[source] > 0 && network.relieve(source).is_some() {}
    }
    let lowest = network.positions.iter().copied().min().unwrap_or(0);
    network.positions.iter().map(|position| position - lowest).collect()
}

struct Network<'g> {
    gaps: &'g [Gap],
    positions: Vec<i32>,
    /// How hard each thing is still pulled forward.
    pull: Vec<i32>,
    touching: Vec<Vec<usize>>,
    flow: Vec<i32>,
    work_left: usize,
}

impl Network<'_> {
    /// Slides `source` forward, with all that it pushes or drags, until it rests on something pulled backward.
    fn relieve(&mut self, source: usize) -> Option<()> {
        let mut reached: FxHashMap<usize, (i32, usize)> = FxHashMap::default();
        let mut open = BinaryHeap::from([Reverse((0, 0, source, usize::MAX))]);
        let mut arrivals = 0;
        let (sink, slide) = loop {
            let Reverse((distance, _, thing, by)) = open.pop()?;
            if reached.contains_key(&thing) {
                continue;
            }
            reached.insert(thing, (distance, by));
            if self.pull[thing] < 0 {
                break (thing, distance);
            }
            self.work_left = self.work_left.checked_sub(self.touching[thing].len())?;
            for &index in &self.touching[thing] {
                let Gap { before, after, least, .. } = self.gaps[index];
                arrivals += 1;
                if before == thing {
                    let slack = self.positions[after] - self.positions[before] - least;
                    open.push(Reverse((distance + slack, arrivals, after, index)));
                } else if self.flow[index] > 0 {
                    open.push(Reverse((distance, arrivals, before, index)));
                }
            }
        };
        for (&thing, &(distance, _)) in &reached {
            self.positions[thing] += slide - distance;
        }
        let mut thing = sink;
        while thing != source {
            let index = reached[&thing].1;
            let Gap { before, after, .. } = self.gaps[index];
            self.flow[index] += if thing == after { 1 } else { -1 };
            thing = before + after - thing;
        }
        self.pull[source] -= 1;
        self.pull[sink] += 1;
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forked_branch_slides_up_to_what_it_hangs_from() {
        let gap = |before, after, least| Gap { before, after, least, weight: 1 };
        let gaps = vec![gap(0, 2, 1), gap(1, 2, 1), gap(2, 4, 1), gap(3, 4, 9)];
        assert_eq!(space(5, gaps), [7, 7, 8, 0, 9]);
    }
}
