//! The game with no turn limit and with clocks reset at will. A dead end is a state that cannot win even so.

use std::ops::ControlFlow;

use super::slots::SlotAnalysis;
use super::successors::{DiceModel, Drops, Successors};
use super::table::Table;
use crate::game::engine::{Game, Status};
use crate::proof::solve::{Budget, Exhausted};

pub(in crate::proof::solve) struct Relaxed {
    table: Table,
    can_win: Vec<bool>,
}

impl Relaxed {
    /// Visits every state of the relaxed game that follows `from`, which takes in every state of real play.
    pub fn explore(
        game: &Game<'_>,
        analysis: &SlotAnalysis,
        from: &[i32],
        budget: &mut Budget<'_>,
    ) -> Result<Self, Exhausted> {
        let mut successors = Successors::new(game, analysis, DiceModel::Any, Drops::Exact);
        let mut table = Table::new(&successors.ranges(), &analysis.fixed_when_relaxed, &[], &analysis.copies);
        let mut slots = [from, &[0]].concat();
        table.insert(&slots);
        // As (to, from), to be walked backward from the wins.
        let mut turns: Vec<(u32, u32)> = Vec::new();
        let mut winners = Vec::new();
        let mut state = 0;
        while state < table.len() {
            let known = table.len();
            table.read(state, &mut slots);
            successors.each(&slots, None, budget, |next| {
                match next.status {
                    Status::Playing => turns.push((table.insert(next.slots).0 as u32, state as u32)),
                    Status::Won => winners.push(state as u32),
                    Status::Lost(_) => {}
                }
                ControlFlow::<()>::Continue(())
            })?;
            for &(clock, start) in &analysis.resettable_clocks {
                budget.spend(table.cost_of_state())?;
                let before = std::mem::replace(&mut slots[clock], start);
                turns.push((table.insert(&slots).0 as u32, state as u32));
                slots[clock] = before;
            }
            budget.spend((table.len() - known) as u64 * table.cost_of_state())?;
            state += 1;
        }
        Ok(Self { can_win: leading_to(winners, turns, table.len()), table })
    }

    pub fn has_lost_states(&self) -> bool {
        self.can_win.contains(&false)
    }

    /// For a state of real play.
    pub fn can_win(&mut self, slots: &[i32]) -> bool {
        self.table.find(slots).is_none_or(|state| self.can_win[state])
    }
}

fn leading_to(mut open: Vec<u32>, mut turns: Vec<(u32, u32)>, states: usize) -> Vec<bool> {
    turns.sort_unstable();
    let mut leads = vec![false; states];
    while let Some(state) = open.pop() {
        if !std::mem::replace(&mut leads[state as usize], true) {
            let first = turns.partition_point(|&(to, _)| to < state);
            let arriving = turns[first..].iter().take_while(|&&(to, _)| to == state);
            open.extend(arriving.map(|&(_, from)| from).filter(|&from| !leads[from as usize]));
        }
    }
    leads
}
