//! Good walks without proof: nearest stop first, then annealing of the order of the stops.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::best::Best;
use super::graph::{Dijkstra, Length, RouteGraph};
use crate::proof::solve::{Budget, Exhausted};

/// Always goes to the nearest stop that leaves none behind.
pub(super) fn nearest_first(graph: &RouteGraph) -> Vec<usize> {
    let mut stops: Vec<_> = graph.stops().collect();
    stops.sort_by_key(|&stop| graph.stage[stop]);
    let mut waiting = graph.is_stop.clone();
    let mut explorer = Dijkstra::new(&graph.links);
    let mut walk = vec![RouteGraph::START];
    for stop in stops {
        while waiting[stop] {
            let is_next = |&(node, _): &(usize, Length)| waiting[node] && graph.stage[node] == graph.stage[stop];
            let (next, _) = explorer.from(walk.last().copied()).find(is_next).expect("a route exists");
            explorer.extend(&mut walk, next);
            waiting[next] = false;
        }
    }
    walk
}

/// The shortest walk from the start through `stops` in order, and the length of each leg.
///
/// The stops must be in order of stage.
pub(super) fn join(
    graph: &RouteGraph,
    stops: &[usize],
    budget: &mut Budget,
) -> Result<(Vec<usize>, Vec<Length>), Exhausted> {
    let mut explorer = Dijkstra::new(&graph.links);
    let (mut walk, mut legs) = (vec![RouteGraph::START], Vec::new());
    for leg in stops.windows(2) {
        let (_, length) = explorer.from([leg[0]]).find(|&(node, _)| node == leg[1]).expect("stops follow the stages");
        explorer.extend(&mut walk, leg[1]);
        legs.push(length);
        budget.spend(explorer.nodes_seen() as u64)?;
    }
    Ok((walk, legs))
}

/// Reorders stops at random. Only legs to a stop's nearest few are tried, so memory is linear in the map.
pub(super) struct Annealer {
    /// For each stop, the nearest others, nearest first.
    near: Vec<Vec<(usize, Length)>>,
    is_two_way: bool,
    dice: Xoshiro256PlusPlus,
    order: Vec<usize>,
    /// `legs[i]` leads from `order[i]` to `order[i + 1]`.
    legs: Vec<Length>,
    position: Vec<usize>,
}

impl Annealer {
    const NEAR: usize = 24;
    /// The chance, out of 1,024, of accepting each added move as a run begins. It falls to none.
    const HEAT: usize = 160;
    const TRIES_PER_STEP: usize = 256;

    pub fn new(graph: &RouteGraph, budget: &mut Budget) -> Result<Self, Exhausted> {
        let mut explorer = Dijkstra::new(&graph.links);
        let mut near = vec![Vec::new(); graph.len()];
        for stop in graph.stops() {
            let others = explorer.from([stop]).filter(|&(node, _)| graph.is_stop[node] && node != stop);
            near[stop] = others.take(Self::NEAR).collect();
            budget.spend(explorer.nodes_seen() as u64)?;
        }
        let (is_two_way, position) = (graph.is_two_way(), vec![0; graph.len()]);
        Ok(Self {
            near,
            is_two_way,
            dice: Xoshiro256PlusPlus::seed_from_u64(0),
            order: Vec::new(),
            legs: Vec::new(),
            position,
        })
    }

    /// One run from the best walk, of about `work` units.
    pub fn improve(&mut self, best: &mut Best, work: u64, budget: &mut Budget) -> Result<(), Exhausted> {
        self.order = best.graph.stops_along(best.walk());
        self.legs = join(best.graph, &self.order, budget)?.1;
        self.place(0, self.order.len() - 1);
        let mut length: Length = self.legs.iter().sum();
        let mut shortest = (length, self.order.clone());
        // Half of what is left is kept for joining the stops again.
        let work = work.min(budget.left() / 2);
        // Trying a change and moving a stop both cost far more once the order has outgrown the cache.
        let moves_per_unit = if self.order.len() > 2000 { 2 } else { 16 };
        let units_per_try = (self.order.len() / 2500).clamp(1, if self.is_two_way { 6 } else { 16 });
        let mut done = 0;
        while done < work && shortest.0 > best.bound() {
            let heat = (Self::HEAT as u64 * (work - done) / work) as usize;
            let mut moved = 0;
            for _ in 0..Self::TRIES_PER_STEP {
                if let Some((change, stops)) = self.try_a_change(heat) {
                    length += change;
                    moved += stops;
                }
            }
            if length < shortest.0 {
                shortest.0 = length;
                shortest.1.clone_from(&self.order);
                moved += self.order.len() / 4;
            }
            let step = (Self::TRIES_PER_STEP * units_per_try + moved / moves_per_unit) as u64;
            budget.spend(step)?;
            done += step;
        }
        best.offer(join(best.graph, &shortest.1, budget)?.0);
        Ok(())
    }

    /// Returns the change in length and the number of stops moved, if the change was kept.
    fn try_a_change(&mut self, heat: usize) -> Option<(Length, usize)> {
        let mut dice = Dice(self.dice.next_u64());
        let first = ((u64::from(self.dice.next_u32()) * self.legs.len() as u64) >> 32) as usize;
        let (target, new_leg) = self.pick_near(first, &mut dice)?;
        let mut tolerance = 0;
        while tolerance < 4 && dice.roll(10) < heat {
            tolerance += 1;
        }
        if self.is_two_way && dice.roll(1) == 0 {
            self.reverse(first.min(target), first.max(target), new_leg, tolerance)
        } else if target == 0 || target == first + 1 {
            None
        } else {
            // Three legs are cut. Each then leads on to the stop that followed the next cut, taken in a ring.
            let second = target - 1;
            let (target, next_leg) = self.pick_near(second, &mut dice)?;
            let third = target.checked_sub(1)?;
            let mut cuts = [(first, new_leg), (second, next_leg), (third, self.leg(third, first + 1)?)];
            let lowest = (0..3).min_by_key(|&cut| cuts[cut].0)?;
            cuts.rotate_left(lowest);
            self.swap(cuts, tolerance)
        }
    }

    /// The position of a stop close to the one at `from`, and the leg to it. The closest are the likeliest.
    fn pick_near(&self, from: usize, dice: &mut Dice) -> Option<(usize, Length)> {
        let rank = if dice.roll(2) == 0 { dice.roll(4) } else { dice.roll(2) };
        self.near[self.order[from]].get(rank).map(|&(stop, length)| (self.position[stop], length))
    }

    fn leg(&self, from: usize, to: usize) -> Option<Length> {
        self.near[self.order[from]].iter().find(|near| near.0 == self.order[to]).map(|near| near.1)
    }

    /// Walks the stops after `low`, up to `high`, backwards.
    fn reverse(&mut self, low: usize, high: usize, leg_in: Length, tolerance: Length) -> Option<(Length, usize)> {
        let old = self.legs[low] + self.legs.get(high)?;
        let leg_out = self.leg(low + 1, high + 1)?;
        let change = leg_in + leg_out - old;
        (change <= tolerance).then(|| {
            self.order[low + 1..=high].reverse();
            self.legs[low + 1..high].reverse();
            (self.legs[low], self.legs[high]) = (leg_in, leg_out);
            (change, self.place(low + 1, high))
        })
    }

    /// Exchanges the two runs of stops between three cuts, each given with its new leg. No run changes direction.
    fn swap(&mut self, cuts: [(usize, Length); 3], tolerance: Length) -> Option<(Length, usize)> {
        let [(low, _), (middle, _), (high, _)] = cuts;
        let change = cuts.iter().map(|&(cut, leg)| leg - self.legs[cut]).sum();
        (low < middle && middle < high && change <= tolerance).then(|| {
            for (cut, leg) in cuts {
                self.legs[cut] = leg;
            }
            self.order[low + 1..=high].rotate_left(middle - low);
            self.legs[low + 1..=high].rotate_left(middle - low);
            (change, self.place(low + 1, high))
        })
    }

    fn place(&mut self, from: usize, to: usize) -> usize {
        for position in from..=to {
            self.position[self.order[position]] = position;
        }
        to + 1 - from
    }
}

/// One random number, used a few bits at a time.
struct Dice(u64);

impl Dice {
    fn roll(&mut self, bits: u32) -> usize {
        let roll = self.0 & ((1 << bits) - 1);
        self.0 >>= bits;
        roll as usize
    }
}
