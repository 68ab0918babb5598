//! Breadth-first search of real play, limits and all.
//!
//! No condition can test the turn count, so the first arrival at a state is the best and the count is not stored.
//! Layer n holds the states that are n turns away. It is filled from the earlier layers by the commands that take
//! time, and then from itself by those that take none.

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

struct Visited {
    /// One for each state.
    arrivals: Vec<Arrival>,
    /// The first state of each layer.
    layers: Vec<usize>,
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

    /// Searches until `judge`, which sees the result of each command, names a goal.
    pub fn run(
        &self,
        from: &State,
        budget: &mut Budget<'_>,
        mut judge: impl FnMut(Command, &[i32], Status) -> Visit,
    ) -> SearchOutcome {
        let (world, durations) = (self.game.world, &self.analysis.durations);
        let mut successors = Successors::new(self.game, self.analysis, self.dice, self.drops);
        let mut table = Table::new(&successors.ranges(), &self.analysis.idle, self.reserves, &self.analysis.copies);
        let mut slots = [&from.slots[..], &[0]].concat();
        table.insert(&slots);
        let mut visited = Visited { arrivals: vec![Arrival { from: 0, successor: 0 }], layers: vec![0] };
        for turns in 0..=world.limits.turns.map_or(u32::MAX, |limit| limit.saturating_sub(from.turn)) {
            let is_last_turn = world.limits.turns == Some(from.turn + turns);
            for &duration in durations.iter().filter(|&&duration| duration <= turns) {
                let layer = (turns - duration) as usize;
                let mut state = visited.layers[layer];
                while state < visited.layers.get(layer + 1).copied().unwrap_or(visited.arrivals.len()) {
                    let arrivals = &mut visited.arrivals;
                    let (known, mut arrival) = (arrivals.len(), Arrival { from: state as u32, successor: 0 });
                    table.read(state, &mut slots);
                    let goal = successors.each(&slots, Some(duration), budget, |next| {
                        let is_late = is_last_turn && next.status == Status::Playing;
                        let status = if is_late { Status::Lost(Loss::OutOfTurns) } else { next.status };
                        match judge(next.command, next.slots, status) {
                            Visit::Goal => return Break((next.slots.to_vec(), status)),
                            Visit::Explore if status == Status::Playing && table.insert(next.slots).1 => {
                                arrivals.push(arrival);
                            }
                            _ => {}
                        }
                        arrival.successor += 1;
                        Continue(())
                    });
                    if let Ok(Some((mut slots, status))) = goal {
                        arrivals.push(arrival);
                        let path = visited.retrace(&mut successors, &table, slots.len());
                        let stream = successors.stream(&slots);
                        slots.pop();
                        return SearchOutcome::Found(path, State { slots, turn: from.turn + turns, status }, stream);
                    }
                    if goal.is_err() || budget.spend((arrivals.len() - known) as u64 * table.cost_of_state()).is_err() {
                        return SearchOutcome::Stopped { lower_bound: turns };
                    }
                    state += 1;
                }
            }
            visited.layers.push(visited.arrivals.len());
            if visited.layers[(turns + 1).saturating_sub(durations[0]) as usize] == visited.arrivals.len() {
                break;
            }
        }
        SearchOutcome::Impossible
    }
}

impl Visited {
    /// Rebuilds the path of the latest arrival by making each of its steps again, which spares storing commands and
    /// rolls for every state.
    fn retrace(&self, successors: &mut Successors<'_, '_>, table: &Table, width: usize) -> Path {
        let earlier = |&state: &usize| Some(self.arrivals[state].from as usize).filter(|&from| from > 0);
        let states: Vec<usize> = std::iter::successors(Some(self.arrivals.len() - 1), earlier).collect();
        let layer = |state| self.layers.partition_point(|&first| first <= state) as u32;
        let (mut path, mut slots) = (Path::default(), vec![0; width]);
        for state in states.into_iter().rev() {
            let Arrival { from, successor } = self.arrivals[state];
            table.read(from as usize, &mut slots);
            let (mut numbers, duration) = (0.., layer(state) - layer(from as usize));
            let _ = successors.each(&slots, Some(duration), &mut Budget::new(u64::MAX), |next| {
                if numbers.next() != Some(successor) {
                    return Continue(());
                }
                path.commands.push(next.command);
                path.rolls.extend(next.rolls);
                Break(())
            });
        }
        path
    }
}
