//! The strips between the columns (or the rows) of a map, where bent corridors run and locks are written.
//!
//! Places along an axis are counted in half steps: gutter `g` is at `2g`, and the cell after it at `2g + 1`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::picture::even;

/// What a line needs of a gutter.
pub(super) const LANE: i32 = 12;

/// A stretch of one gutter that something needs to itself.
struct Run {
    gutter: i32,
    span: [i32; 2],
    thickness: i32,
}

#[derive(Default)]
pub(super) struct Gutters {
    runs: Vec<Run>,
    /// The strips that are wider than usual, by the gutter and the way that the wall beside it faces.
    verges: FxHashMap<(i32, i32), i32>,
}

/// Where the middle of each cell and of each run came to lie.
pub(super) struct Spaced {
    pub cells: Vec<i32>,
    pub runs: Vec<i32>,
}

impl Gutters {
    /// Books the gutter at `gutter` between two places on the other axis, and gives the run's number.
    pub fn book(&mut self, gutter: i32, from: i32, to: i32, thickness: i32) -> usize {
        self.runs.push(Run { gutter, span: [from.min(to), from.max(to)], thickness: even(thickness) });
        self.runs.len() - 1
    }

    /// Keeps lanes at least `width` from the walls that face `sign` into a gutter.
    pub fn keep_clear(&mut self, gutter: i32, sign: i32, width: i32) {
        let verge = self.verges.entry((gutter, sign)).or_default();
        *verge = even(width).max(*verge);
    }

    /// Gives each run a lane, and widens the gutters to hold them. `verge` is kept clear beside each cell.
    pub fn space(&self, cell_sizes: &[i32], verge: i32) -> Spaced {
        let mut in_gutter = vec![Vec::new(); cell_sizes.len() + 1];
        for (number, run) in self.runs.iter().enumerate() {
            in_gutter[run.gutter as usize / 2].push(number);
        }
        let mut spaced = Spaced { cells: Vec::new(), runs: vec![0; self.runs.len()] };
        let mut edge = 0;
        for (gutter, runs) in in_gutter.into_iter().enumerate() {
            let verge = |sign| self.verges.get(&(2 * gutter as i32, sign)).map_or(verge, |&wide| wide.max(verge));
            edge += verge(1);
            // Words share lanes with other words, so that few lanes are thick.
            let (thin, thick) = runs.into_iter().partition(|&run: &usize| self.runs[run].thickness <= LANE);
            for lane in [self.lanes(thin), self.lanes(thick)].concat() {
                let thickness = lane.iter().map(|&run| self.runs[run].thickness).max().unwrap_or(0);
                for run in lane {
                    spaced.runs[run] = edge + thickness / 2;
                }
                edge += thickness;
            }
            let size = cell_sizes.get(gutter).copied().unwrap_or(0);
            spaced.cells.push(edge + verge(-1) + size / 2);
            edge += verge(-1) + size;
        }
        spaced
    }

    /// The fewest lanes in which no two runs meet.
    fn lanes(&self, mut runs: Vec<usize>) -> Vec<Vec<usize>> {
        runs.sort_by_key(|&run| self.runs[run].span);
        let mut lanes: Vec<Vec<usize>> = Vec::new();
        let mut ends = BinaryHeap::new();
        for run in runs {
            let [first, last] = self.runs[run].span;
            let lane = match ends.peek() {
                Some(&Reverse((end, lane))) if end < first => {
                    ends.pop();
                    lane
                }
                _ => {
                    lanes.push(Vec::new());
                    lanes.len() - 1
                }
            };
            lanes[lane].push(run);
            ends.push(Reverse((last, lane)));
        }
        lanes
    }
}
