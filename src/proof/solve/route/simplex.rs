//! A small linear program, solved again and again as rows come and go: the dual simplex method on a dense tableau.
//!
//! Only `+ - * /` are used, so every machine takes the same steps. And a bound is never read off the tableau: it is
//! worked out afresh from the rows, so rounding can weaken one but cannot make it false.

use std::rc::Rc;

use crate::proof::solve::{Budget, Exhausted};

const FEASIBLE: f64 = 1e-7;
const SMALLEST_PIVOT: f64 = 1e-7;
const ZERO: f64 = 1e-11;
/// Tableau entries updated for one unit of the budget.
const ENTRIES_PER_UNIT: usize = 32;

/// A sum of columns, each with its coefficient.
pub(super) type Sum = Rc<[(usize, f64)]>;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Range {
    pub low: f64,
    pub high: f64,
}

#[derive(Clone)]
struct Row {
    sum: Sum,
    /// What always holds.
    lasting: Range,
    /// What holds until the limits are lifted.
    range: Range,
    /// How many clean-ups running it has been slack for.
    idle: u32,
}

/// A variable of the basis, in terms of those outside it.
#[derive(Clone)]
struct Basic {
    variable: usize,
    value: f64,
    terms: Vec<f64>,
    /// 1 plus the sum of the squares of `terms`, for steepest-edge pricing.
    weight: f64,
}

/// A variable outside the basis. It rests at one end of its range.
#[derive(Clone)]
struct Resting {
    variable: usize,
    value: f64,
    reduced_cost: f64,
}

/// Minimises the cost of columns that each lie from 0 to `most`. Variables are the columns, then the rows.
#[derive(Clone)]
pub(super) struct LinearProgram {
    costs: Rc<[f64]>,
    most: f64,
    rows: Vec<Row>,
    basis: Vec<Basic>,
    resting: Vec<Resting>,
}

#[derive(PartialEq, Eq)]
pub(super) enum SimplexOutcome {
    Optimal,
    /// Proven to have no solution.
    Impossible,
    Stopped,
}

impl LinearProgram {
    /// Costs must not be negative.
    pub fn new(costs: Rc<[f64]>, most: f64) -> Self {
        let rest = |(variable, &reduced_cost)| Resting { variable, value: 0.0, reduced_cost };
        Self { resting: costs.iter().enumerate().map(rest).collect(), costs, most, rows: Vec::new(), basis: Vec::new() }
    }

    /// The units of work in one pass over the tableau.
    pub fn size(&self) -> u64 {
        (self.basis.len() * self.resting.len() / ENTRIES_PER_UNIT) as u64
    }

    /// Keeps `sum` within `range` from now on.
    pub fn require(&mut self, sum: &Sum, range: Range) {
        let row = self.row_for(sum);
        row.lasting = row.lasting.within(range);
        row.range = row.range.within(range);
    }

    /// Keeps `sum` within `range` until the limits are lifted.
    pub fn limit(&mut self, sum: &Sum, range: Range) {
        let row = self.row_for(sum);
        row.range = row.range.within(range);
    }

    /// Lifts the limits, and drops the rows, past the first `kept`, that have long made no difference.
    pub fn lift_limits(&mut self, kept: usize) {
        let columns = self.costs.len();
        for row in &mut self.rows {
            row.range = row.lasting;
        }
        for row in self.resting.iter().filter_map(|resting| resting.variable.checked_sub(columns)) {
            self.rows[row].idle = 0;
        }
        for place in (0..self.basis.len()).rev() {
            let variable = self.basis[place].variable;
            let Some(row) = variable.checked_sub(columns).filter(|&row| row >= kept) else { continue };
            self.rows[row].idle += 1;
            if self.rows[row].idle > 8 {
                self.basis.swap_remove(place);
                self.rows.swap_remove(row);
                let moved = columns + self.rows.len();
                let basics = self.basis.iter_mut().map(|basic| &mut basic.variable);
                let mut names = basics.chain(self.resting.iter_mut().map(|resting| &mut resting.variable));
                if let Some(name) = names.find(|name| **name == moved) {
                    *name = variable;
                }
            }
        }
    }

    /// The same program with a fresh tableau, free of the rounding that this one has gathered.
    pub fn rebuilt(&self) -> Self {
        let mut fresh = Self::new(self.costs.clone(), self.most);
        for row in &self.rows {
            fresh.row_for(&row.sum).clone_from(row);
        }
        fresh
    }

    /// The value of each column.
    pub fn values(&self) -> Vec<f64> {
        let mut values = vec![0.0; self.costs.len() + self.rows.len()];
        self.basis.iter().for_each(|basic| values[basic.variable] = basic.value);
        self.resting.iter().for_each(|resting| values[resting.variable] = resting.value);
        values.truncate(self.costs.len());
        values
    }

    /// The cost of the current values, which only rises during a solve. A guide, not a proof.
    pub fn cost(&self) -> f64 {
        self.resting.iter().map(|resting| resting.reduced_cost * resting.value).sum()
    }

    /// A cost that no solution beats.
    pub fn proven_bound(&self) -> f64 {
        self.least_cost(
            self.costs.to_vec(),
            self.resting.iter().map(|resting| (resting.variable, resting.reduced_cost)),
        )
    }

    /// The Lagrangian bound on `costs`, which holds whatever the prices of the rows.
    fn least_cost(&self, mut costs: Vec<f64>, prices: impl Iterator<Item = (usize, f64)>) -> f64 {
        let mut bound = 0.0;
        for (variable, price) in prices {
            if let Some(row) = variable.checked_sub(costs.len()).map(|row| &self.rows[row]) {
                bound += price * if price > 0.0 { row.range.low } else { row.range.high };
                row.sum.iter().for_each(|&(column, coefficient)| costs[column] -= price * coefficient);
            }
        }
        bound + costs.iter().map(|cost| cost.min(0.0) * self.most).sum::<f64>()
    }

    /// Whether a basic variable that cannot be moved in `direction` proves that there is no solution.
    fn refutes(&self, stuck: &Basic, direction: f64) -> bool {
        let prices = self.resting.iter().zip(&stuck.terms).map(|(resting, term)| (resting.variable, -direction * term));
        self.least_cost(vec![0.0; self.costs.len()], prices.chain([(stuck.variable, direction)])) > FEASIBLE
    }

    /// Pivots until the values are optimal, the cost passes `cutoff`, or `pivots` have been made.
    pub fn solve(&mut self, cutoff: f64, pivots: usize, budget: &mut Budget) -> Result<SimplexOutcome, Exhausted> {
        self.rest_at_cheaper_ends();
        for _ in 0..pivots {
            if self.cost() > cutoff {
                break;
            }
            let Some((leaving, target)) = self.most_infeasible() else { return Ok(SimplexOutcome::Optimal) };
            let direction = (target - self.basis[leaving].value).signum();
            let Some(entering) = self.cheapest_to_move(leaving, direction) else {
                return Ok(if self.refutes(&self.basis[leaving], direction) {
                    SimplexOutcome::Impossible
                } else {
                    SimplexOutcome::Stopped
                });
            };
            let entries = self.pivot(leaving, entering, target) + 6 * (self.basis.len() + self.resting.len());
            budget.spend((entries / ENTRIES_PER_UNIT) as u64 + 1)?;
        }
        Ok(SimplexOutcome::Stopped)
    }

    fn row_for(&mut self, sum: &Sum) -> &mut Row {
        let known = self.rows.iter().position(|row| row.sum == *sum);
        let index = known.unwrap_or_else(|| self.add_row(sum));
        &mut self.rows[index]
    }

    fn add_row(&mut self, sum: &Sum) -> usize {
        let mut coefficients = vec![0.0; self.costs.len() + self.rows.len()];
        let mut range = Range { low: 0.0, high: 0.0 };
        for &(column, coefficient) in sum.iter() {
            coefficients[column] = coefficient;
            *if coefficient > 0.0 { &mut range.high } else { &mut range.low } += coefficient * self.most;
        }
        let mut terms: Vec<_> = self.resting.iter().map(|resting| coefficients[resting.variable]).collect();
        for basic in self.basis.iter().filter(|basic| coefficients[basic.variable] != 0.0) {
            let coefficient = coefficients[basic.variable];
            terms.iter_mut().zip(&basic.terms).for_each(|(term, part)| *term += coefficient * part);
        }
        let value = terms.iter().zip(&self.resting).map(|(term, resting)| term * resting.value).sum();
        let weight = 1.0 + terms.iter().map(|term| term * term).sum::<f64>();
        self.basis.push(Basic { variable: coefficients.len(), value, terms, weight });
        self.rows.push(Row { sum: sum.clone(), lasting: range, range, idle: 0 });
        self.rows.len() - 1
    }

    fn range_of(&self, variable: usize) -> Range {
        let row = variable.checked_sub(self.costs.len());
        row.map_or(Range { low: 0.0, high: self.most }, |row| self.rows[row].range)
    }

    /// Every range is finite, so this makes any basis dual feasible, however the ranges have changed.
    fn rest_at_cheaper_ends(&mut self) {
        for place in 0..self.resting.len() {
            let Resting { variable, value, reduced_cost } = self.resting[place];
            let range = self.range_of(variable);
            let stays_high = reduced_cost <= FEASIBLE && value >= range.high;
            let end = if reduced_cost < -FEASIBLE || stays_high { range.high } else { range.low };
            if (end - value).abs() > ZERO {
                self.resting[place].value = end;
                self.basis.iter_mut().for_each(|basic| basic.value += basic.terms[place] * (end - value));
            }
        }
    }

    /// The basic variable that is furthest out of its range, and the end that it must go to.
    fn most_infeasible(&self) -> Option<(usize, f64)> {
        let (mut worst, mut found) = (0.0, None);
        for (place, basic) in self.basis.iter().enumerate() {
            let range = self.range_of(basic.variable);
            let target = basic.value.max(range.low).min(range.high);
            let gap = (target - basic.value).abs();
            if gap > FEASIBLE && gap * gap > worst * basic.weight {
                (worst, found) = (gap * gap / basic.weight.max(1.0), Some((place, target)));
            }
        }
        found
    }

    /// Harris's ratio test: of the resting variables that are about the cheapest to move, the one that moves most.
    fn cheapest_to_move(&self, leaving: usize, direction: f64) -> Option<usize> {
        let terms = self.basis[leaving].terms.iter().enumerate().filter(|(_, term)| term.abs() > SMALLEST_PIVOT);
        let movable = terms.filter_map(|(place, &term)| {
            let Resting { variable, value, reduced_cost } = self.resting[place];
            let range = self.range_of(variable);
            let (room, cost) = if term * direction > 0.0 {
                (range.high - value, reduced_cost)
            } else {
                (value - range.low, -reduced_cost)
            };
            (room > 0.0).then_some((place, cost.max(0.0), term.abs()))
        });
        let movable: Vec<_> = movable.collect();
        let limit = movable.iter().map(|&(_, cost, size)| (cost + 1e-10) / size).fold(f64::INFINITY, f64::min);
        let cheap = movable.iter().filter(|&&(_, cost, size)| cost <= limit * size);
        cheap.max_by(|one, other| one.2.total_cmp(&other.2)).map(|&(place, ..)| place)
    }

    /// Exchanges a basic variable, which comes to rest at `target`, for a resting one. Returns the entries updated.
    fn pivot(&mut self, leaving: usize, entering: usize, target: f64) -> usize {
        let row = &mut self.basis[leaving];
        let pivot = std::mem::replace(&mut row.terms[entering], -1.0);
        let step = (target - row.value) / pivot;
        let mut terms = Vec::new();
        for (place, term) in row.terms.iter_mut().enumerate().filter(|(_, term)| **term != 0.0) {
            *term = if term.abs() < ZERO { 0.0 } else { *term / -pivot };
            terms.push((place, *term));
        }
        let left = Resting { variable: row.variable, value: target, reduced_cost: 0.0 };
        let entered = std::mem::replace(&mut self.resting[entering], left);
        (row.variable, row.value) = (entered.variable, entered.value + step);
        row.weight = 1.0 + terms.iter().map(|(_, term)| term * term).sum::<f64>();
        for &(place, term) in &terms {
            self.resting[place].reduced_cost += entered.reduced_cost * term;
        }

        let mut entries = 0;
        for (_, basic) in self.basis.iter_mut().enumerate().filter(|&(place, _)| place != leaving) {
            let factor = std::mem::take(&mut basic.terms[entering]);
            if factor.abs() > ZERO {
                basic.value += factor * step;
                let mut growth = -factor * factor;
                for &(place, term) in &terms {
                    let (old, change) = (basic.terms[place], factor * term);
                    basic.terms[place] = old + change;
                    growth += change * (2.0 * old + change);
                }
                basic.weight += growth;
                entries += terms.len();
            }
        }
        entries
    }
}

impl Range {
    fn within(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }
}
