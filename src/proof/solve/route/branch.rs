//! The exact method for wide maps and one-way exits: branch and cut.
//!
//! The unknowns are how often each link is taken. Every node is left as often as it is entered, except at the two ends,
//! and every set of nodes that holds a stop but not the start is entered. Those sets are added as they are missed.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::best::{Best, Parity};
use super::cuts::unentered_sets;
use super::graph::{Crossing, Length, RouteGraph, euler_walk};
use super::shortcut::between_stops;
use super::simplex::{LinearProgram, Range, SimplexOutcome, Sum};
use super::tour;
use crate::proof::solve::{Budget, Exhausted};

/// The tableau is dense, so larger maps are left to the other methods.
const MOST_LINKS: usize = 2_000;
const AT_LEAST_ONCE: Range = Range { low: 1.0, high: f64::INFINITY };
/// More than the rounding in a proven bound.
const MARGIN: f64 = 1e-4;
/// How many ways to split a case are tried, and for how many pivots each.
const TRIALS: usize = 8;
const TRIAL_PIVOTS: usize = 25;

/// The walks that keep to some limits.
#[derive(Clone)]
struct Case {
    limits: Vec<(Sum, Range)>,
    parity: Parity,
}

pub(super) struct BranchAndCut {
    graph: RouteGraph,
    /// The node of the core that each node of `graph` stands for.
    originals: Vec<usize>,
    steps: Vec<(usize, usize)>,
    program: LinearProgram,
    /// The rows that are never dropped.
    first_rows: usize,
    /// Sums that are whole numbers in a walk. Later tiers are split on only when the earlier are all whole.
    tiers: [Vec<Sum>; 2],
    /// The cases left, lowest bound first and then newest first.
    open: BTreeMap<(Length, Reverse<usize>), Case>,
    opened: usize,
    /// The lowest bound of a case that rounding kept from being settled.
    abandoned: Length,
}

impl BranchAndCut {
    /// Searches the core or the map of its stops alone, whichever promises less work. `None` if both are too large.
    pub fn new(best: &Best, budget: &mut Budget) -> Option<Self> {
        let core = best.graph;
        let size = |graph: &RouteGraph| (graph.link_count() > MOST_LINKS, graph.link_count() * graph.len());
        match between_stops(core, budget).ok().filter(|stops| size(stops) < size(core)) {
            Some(stops) => Self::over(stops, core.stops().collect(), best),
            None => Self::over(core.clone(), (0..core.len()).collect(), best),
        }
    }

    pub fn over(graph: RouteGraph, originals: Vec<usize>, best: &Best) -> Option<Self> {
        if graph.link_count() > MOST_LINKS {
            return None;
        }
        let steps: Vec<_> = graph.all_links().map(|(from, link)| (from, link.to)).collect();
        // Ties stall the simplex method. Lowering each cost a little breaks them, and keeps every bound true.
        let discount = |step: usize| (step * 7919 % 1009) as f64 / 1009.0 * 0.01 / best.length() as f64;
        let costs = graph.all_links().enumerate().map(|(step, (_, link))| link.length as f64 * (1.0 - discount(step)));
        // Between one stop and the next, a shortest walk takes no link twice.
        let mut program = LinearProgram::new(costs.collect(), graph.stops().count() as f64);

        let sum_of = |coefficient: &dyn Fn(usize, usize) -> i8| -> Sum {
            let terms = steps.iter().map(|&(from, to)| coefficient(from, to)).enumerate();
            terms.filter(|term| term.1 != 0).map(|(step, coefficient)| (step, coefficient.into())).collect()
        };
        let mut undirected = Vec::new();
        for node in 1..graph.len() {
            let surplus = f64::from(node == graph.goal());
            let balance = sum_of(&|from, to| i8::from(to == node) - i8::from(from == node));
            program.require(&balance, Range { low: surplus, high: surplus });
            undirected.push(sum_of(&|_, to| (to == node).into()));
        }
        for stop in graph.stops().skip(1) {
            program.require(&undirected[stop - 1], AT_LEAST_ONCE);
        }
        for (one, other, _) in graph.passages() {
            undirected.push(sum_of(&|from, to| ((from, to) == (one, other) || (to, from) == (one, other)).into()));
        }
        // Splitting on one direction of a passage mostly just turns a loop round, so it comes last.
        let tiers = [undirected, (0..steps.len()).map(|step| Sum::from([(step, 1.0)])).collect()];
        let (cases, first_rows) = (first_cases(&graph), graph.len() - 1);
        let open = BTreeMap::new();
        let mut search =
            Self { graph, originals, steps, program, first_rows, tiers, open, opened: 0, abandoned: Length::MAX };
        for case in cases {
            search.add_case(case.parity.round_up(best.bound()), case);
        }
        Some(search)
    }

    fn add_case(&mut self, bound: Length, case: Case) {
        self.opened += 1;
        self.open.insert((bound, Reverse(self.opened)), case);
    }

    /// Works through cases until about `work` units are spent.
    pub fn advance(&mut self, best: &mut Best, work: u64, budget: &mut Budget) -> Result<(), Exhausted> {
        let pause_at = budget.left().saturating_sub(work);
        while !best.is_settled() && budget.left() >= pause_at {
            let Some(((bound, _), case)) = self.open.pop_first() else { break };
            self.examine(&case, bound, best, budget)?;
            best.prove(self.bound_elsewhere().min(best.length()));
        }
        Ok(())
    }

    fn bound_elsewhere(&self) -> Length {
        self.open.keys().next().map_or(self.abandoned, |&(bound, _)| bound.min(self.abandoned))
    }

    /// Settles a case, or splits it in two.
    fn examine(
        &mut self,
        case: &Case,
        mut bound: Length,
        best: &mut Best,
        budget: &mut Budget,
    ) -> Result<(), Exhausted> {
        self.program.lift_limits(self.first_rows);
        for (sum, range) in &case.limits {
            self.program.limit(sum, *range);
        }
        let mut is_fresh = false;
        loop {
            let outcome = self.program.solve(case.cutoff(best), 20 * self.steps.len(), budget)?;
            bound = bound.max(case.parity.round_up((self.program.proven_bound() - MARGIN).ceil() as Length));
            if outcome == SimplexOutcome::Impossible || bound >= best.length() {
                return Ok(());
            }
            best.prove(bound.min(self.bound_elsewhere()));
            if outcome == SimplexOutcome::Optimal {
                let times = self.program.values();
                if self.add_cuts(&times, budget)? {
                    continue;
                }
                if let Some(halves) = self.split(&times, case.cutoff(best), budget)? {
                    for half in halves {
                        let mut narrower = case.clone();
                        narrower.limits.push(half);
                        self.add_case(bound, narrower);
                    }
                    return Ok(());
                }
                if let Some(stops) = self.order_of_stops(&times) {
                    best.offer(tour::join(best.graph, &stops, budget)?.0);
                }
                if bound >= best.length() {
                    return Ok(());
                }
            }
            if std::mem::replace(&mut is_fresh, true) {
                self.abandoned = self.abandoned.min(bound);
                return Ok(());
            }
            budget.spend(self.program.size())?;
            self.program = self.program.rebuilt();
        }
    }

    /// Returns whether any were needed.
    fn add_cuts(&mut self, times: &[f64], budget: &mut Budget) -> Result<bool, Exhausted> {
        let sets = unentered_sets(&self.graph, &self.steps, times);
        budget.spend((self.steps.len() * (8 + sets.len()) / 4) as u64)?;
        for inside in &sets {
            let entering = self.steps.iter().enumerate().filter(|&(_, &(from, to))| inside[to] && !inside[from]);
            self.program.require(&entering.map(|(step, _)| (step, 1.0)).collect(), AT_LEAST_ONCE);
        }
        Ok(!sets.is_empty())
    }

    /// Two limits that between them allow every walk but not `times`, the more promising last.
    fn split(&self, times: &[f64], cutoff: f64, budget: &mut Budget) -> Result<Option<[(Sum, Range); 2]>, Exhausted> {
        let off_whole = |value: f64| (value - value.round()).abs();
        let mut candidates = Vec::new();
        for tier in &self.tiers {
            let valued = tier.iter().map(|sum| (sum, sum.iter().map(|&(step, _)| times[step]).sum::<f64>()));
            candidates.extend(valued.filter(|&(_, value)| off_whole(value) > 1e-5));
            if !candidates.is_empty() {
                break;
            }
        }
        candidates.sort_by_key(|&(_, value)| Reverse((off_whole(value) * 100.0).round() as u32));

        let (mut best_score, mut best_split) = (0.0, None);
        for &(sum, value) in candidates.iter().take(TRIALS) {
            let ranges = [Range { low: 0.0, high: value.floor() }, Range { low: value.ceil(), high: f64::INFINITY }];
            let mut gains = [0.0; 2];
            for (gain, range) in gains.iter_mut().zip(ranges) {
                budget.spend(self.program.size() / 2)?;
                let mut trial = self.program.clone();
                trial.limit(sum, range);
                let is_impossible = trial.solve(cutoff, TRIAL_PIVOTS, budget)? == SimplexOutcome::Impossible;
                let cost = if is_impossible || trial.cost() > cutoff { cutoff + 1.0 } else { trial.cost() };
                *gain = (cost - self.program.cost()).max(0.0) + 0.01;
            }
            if gains[0] * gains[1] > best_score {
                let order = if gains[0] < gains[1] { [1, 0] } else { [0, 1] };
                (best_score, best_split) = (gains[0] * gains[1], Some(order.map(|half| (sum.clone(), ranges[half]))));
            }
        }
        Ok(best_split)
    }

    /// The stops along the walk that takes each step a whole number of `times`, unless rounding has spoilt it.
    fn order_of_stops(&self, times: &[f64]) -> Option<Vec<usize>> {
        let taken =
            self.steps.iter().zip(times).flat_map(|(&step, times)| std::iter::repeat_n(step, times.round() as usize));
        let walk = euler_walk(self.graph.len(), &taken.collect::<Vec<_>>(), Crossing::AsGiven);
        let stops = self.graph.stops_along(&walk).into_iter().map(|stop| self.originals[stop]);
        self.graph.is_walk(&walk).then(|| stops.collect())
    }
}

/// Where only the finish decides whether a length is odd, odd and even walks are searched apart, for the rounding.
fn first_cases(graph: &RouteGraph) -> Vec<Case> {
    let Some(sides) = graph.sides() else { return vec![Case { limits: Vec::new(), parity: Parity(None) }] };
    let case = |parity: Length| {
        let finishes = graph.all_links().enumerate().filter(|(_, (_, link))| link.to == graph.goal());
        let fitting = finishes.filter(|(_, (from, link))| (sides[*from] + link.length) & 1 == parity);
        let sum: Sum = fitting.map(|(step, _)| (step, 1.0)).collect();
        (!sum.is_empty()).then(|| Case { limits: vec![(sum, AT_LEAST_ONCE)], parity: Parity(Some(parity)) })
    };
    (0..2).filter_map(case).collect()
}

impl Case {
    /// Past this cost, the case holds no better walk.
    fn cutoff(&self, best: &Best) -> f64 {
        self.parity.round_down(best.length() - 1) as f64 + 10.0 * MARGIN
    }
}
