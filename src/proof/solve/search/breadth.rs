//! Breadth-first search of real play, limits and all.
//!
//! No condition can test the turn count, so the first arrival at a state is the best and the count is not stored.

use std::ops::ControlFlow::{Break, Continue};

use super::slots::{Reserve, SlotAnalysis};
use super::successors::{DiceModel, Drops, Successors};
use super::table::Table;
use crate::game::engine::{Command, Game, Loss, State, Status, Stream};
use crate::proof::solve::{Budget, Exhausted, Path};

pub(in crate::proof::solve) enum Visit {
    Goal,
    Explore,
    Skip,
}

impl Visit {
    pub fn seeking_win(_: Command, _: &[i32], status: Status) -> Self {
        if status == Status::Won { Self::Goal } else { Self::Explore }
    }
}

pub(in crate::proof::solve) enum SearchOutcome {
    /// A shortest path to a goal, the state there and, under seeded luck, the stream.
    Found(Path, State, Option<Stream>),
    Impossible,
    /// The budget ran out. No goal is nearer than `lower_bound` turns.
    Stopped {
        lower_bound: u32,
    },
}

impl SearchOutcome {
    pub fn path(self) -> Result<Option<Path>, Exhausted> {
        match self {
            Self::Found(path, ..) => Ok(Some(path)),
            Self::Impossible => Ok(None),
            Self::Stopped { .. } => Err(Exhausted),
        }
    }
}

#[derive(Clone, Copy)]
pub(in crate::proof::solve) struct Search<'a, 'w> {
    pub game: &'a Game<'w>,
    pub analysis: &'a SlotAnalysis,
    /// Counters of which more is never worse for reaching the goal.
    pub reserves: &'a [Reserve],
    pub dice: DiceModel<'a>,
    pub drops: Drops,
}

/// How a state was first reached: from which state, and as which of its successors.
#[derive(Clone, Copy)]
struct Arrival {
    from: u32,
    successor: u32,
}

impl<'a, 'w> Search<'a, 'w> {
    pub fn for_wins(game: &'a Game<'w>, analysis: &'a SlotAnalysis, dice: DiceModel<'a>) -> Self {
        Self { game, analysis, reserves: &analysis.reserves, dice, drops: Drops::Exact }
    }

    /// Joins searches end to end, each from where the last one arrived, until `leg` has no more to make.
    pub fn in_legs(
        &self,
        from: &State,
        mut leg: impl FnMut(Search<'_, 'w>, &State) -> Option<SearchOutcome>,
    ) -> Option<Path> {
        let mut stream = if let DiceModel::Seeded(stream) = self.dice { Some(stream.clone()) } else { None };
        let (mut state, mut path) = (from.clone(), Path::default());
        while let Some(outcome) =
            leg(Search { dice: stream.as_ref().map_or(DiceModel::Any, DiceModel::Seeded), ..*self }, &state)
        {
            let SearchOutcome::Found(way, reached, stream_then) = outcome else { return None };
            path.commands.extend(way.commands);
            path.rolls.extend(way.rolls);
            (state, stream) = (reached, stream_then);
        }
        Some(path)
    }

    /// Searches until `judge`, which sees the result of each turn, names a goal.
    pub fn run(
        &self,
        from: &State,
        budget: &mut Budget<'_>,
        mut judge: impl FnMut(Command, &[i32], Status) -> Visit,
    ) -> SearchOutcome {
        let mut successors = Successors::new(self.game, self.analysis, self.dice, self.drops);
        let mut table = Table::new(&successors.ranges(), &self.analysis.idle, self.reserves);
        let mut slots = [&from.slots[..], &[0]].concat();
        table.insert(&slots);
        let mut arrivals = vec![Arrival { from: 0, successor: 0 }];
        let (mut turns, mut end_of_layer) = (1, 1);
        let mut state = 0;
        while state < arrivals.len() {
            if state == end_of_layer {
                (turns, end_of_layer) = (turns + 1, arrivals.len());
            }
            let is_last_turn = self.game.world.limits.turns.is_some_and(|limit| from.turn + turns >= limit);
            let (known, mut arrival) = (arrivals.len(), Arrival { from: state as u32, successor: 0 });
            table.read(state, &mut slots);
            let goal = successors.each(&slots, budget, |next| {
                let status = if is_last_turn && next.status == Status::Playing {
                    Status::Lost(Loss::OutOfTurns)
                } else {
                    next.status
                };
                match judge(next.command, next.slots, status) {
                    Visit::Goal => return Break((next.slots.to_vec(), status)),
                    Visit::Explore if status == Status::Playing && table.insert(next.slots).1 => arrivals.push(arrival),
                    _ => {}
                }
                arrival.successor += 1;
                Continue(())
            });
            if let Ok(Some((mut slots, status))) = goal {
                let path = retrace(&mut successors, &table, &arrivals, arrival, slots.len());
                let stream = successors.stream(&slots);
                slots.pop();
                return SearchOutcome::Found(path, State { slots, turn: from.turn + turns, status }, stream);
            }
            if goal.is_err() || budget.spend((arrivals.len() - known) as u64 * table.cost_of_state()).is_err() {
                return SearchOutcome::Stopped { lower_bound: turns };
            }
            state += 1;
        }
        SearchOutcome::Impossible
    }
}

/// Rebuilds a path by making each of its steps again, which spares storing commands and rolls for every state.
fn retrace(
    successors: &mut Successors<'_, '_>,
    table: &Table,
    arrivals: &[Arrival],
    last: Arrival,
    width: usize,
) -> Path {
    let steps: Vec<Arrival> =
        std::iter::successors(Some(last), |step| (step.from > 0).then(|| arrivals[step.from as usize])).collect();
    let (mut path, mut slots) = (Path::default(), vec![0; width]);
    for step in steps.into_iter().rev() {
        table.read(step.from as usize, &mut slots);
        let mut numbers = 0..;
        let _ = successors.each(&slots, &mut Budget::new(u64::MAX), |next| {
            if numbers.next() != Some(step.successor) {
                return Continue(());
            }
            path.commands.push(next.command);
            path.rolls.extend(next.rolls);
            Break(())
        });
    }
    path
}
