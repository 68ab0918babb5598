//! The definitions of winnable and of a dead end, searched for in the plainest way.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use crate::game::engine::{Chance, Command, Game, Layout, Silent, State, Status, Stream};
use crate::game::model::{Branch, Id, RoomId};

const MOST_STATES: usize = 4000;

pub struct Brute {
    /// In turns, as is the next.
    pub shortest_win: Option<u32>,
    pub nearest_dead_end: Option<u32>,
    /// Every state of the game with no turn limit and with clocks reset at will, and those of them that can be won.
    pub states: HashSet<Vec<i32>>,
    pub can_win: HashSet<Vec<i32>>,
}

impl Brute {
    /// `None` where there are too many states.
    pub fn of(game: &Game<'_>) -> Option<Self> {
        let start = game.start();
        let (mut open, mut seen) = (vec![start.slots.clone()], HashSet::from([start.slots.clone()]));
        let (mut leading_to, mut winners) = (HashMap::<_, Vec<_>>::new(), Vec::new());
        while let Some(slots) = open.pop() {
            let resets = game.world.counters.entries().filter(|(_, counter)| counter.is_clock()).map(|(id, clock)| {
                let mut reset = slots.clone();
                reset[game.layout.counter(id)] = clock.start;
                (reset, Status::Playing)
            });
            for (next, status) in steps(game, &slots).into_iter().chain(resets) {
                if status == Status::Won {
                    winners.push(slots.clone());
                } else if status == Status::Playing {
                    leading_to.entry(next.clone()).or_default().push(slots.clone());
                    open.extend(seen.insert(next.clone()).then_some(next));
                }
            }
            (seen.len() <= MOST_STATES).then_some(())?;
        }
        let mut brute = Self { shortest_win: None, nearest_dead_end: None, states: seen, can_win: HashSet::new() };
        while let Some(slots) = winners.pop() {
            winners.extend(leading_to.remove(&slots).unwrap_or_default());
            brute.can_win.insert(slots);
        }

        let limit = game.world.limits.turns.unwrap_or(u32::MAX);
        let (mut open, mut seen) = (Agenda::of((start.slots, Status::Playing)), HashSet::new());
        while let Some((turn, (slots, status))) = open.next() {
            if status == Status::Won && turn <= limit {
                brute.shortest_win.get_or_insert(turn);
            } else if status == Status::Playing && turn < limit && seen.insert(slots.clone()) {
                if !brute.can_win.contains(&slots) {
                    brute.nearest_dead_end.get_or_insert(turn);
                }
                for command in every_command(game) {
                    let after = turn + game.turns_of(command);
                    for result in results(game, &slots, command) {
                        open.add(after, result);
                    }
                }
            }
        }
        Some(brute)
    }

    /// Each command that can lead from a state that can be won to one that cannot, with its room.
    pub fn blunders(&self, game: &Game<'_>) -> HashSet<(RoomId, Command)> {
        let is_lost = |(next, status): &(Vec<i32>, Status)| *status == Status::Playing && !self.can_win.contains(next);
        let tries = self.can_win.iter().flat_map(|slots| every_command(game).map(move |command| (slots, command)));
        let losing = tries.filter(|&(slots, command)| results(game, slots, command).iter().any(is_lost));
        losing.map(|(slots, command)| (RoomId::new(slots[Layout::ROOM] as usize), command)).collect()
    }

    pub fn is_dead_end(&self, state: &State) -> bool {
        state.status == Status::Playing && !self.can_win.contains(&state.slots)
    }
}

/// The turns of the shortest win, if any. The outer `None` is too many states.
#[expect(clippy::option_option)]
pub fn shortest_seeded_win(game: &Game<'_>, stream: &Stream) -> Option<Option<u32>> {
    let (mut open, mut seen) = (Agenda::of((game.start(), stream.clone())), HashSet::new());
    while let Some((turn, (state, stream))) = open.next() {
        if state.status == Status::Won {
            return Some(Some(turn));
        }
        if state.status == Status::Playing && seen.insert((state.slots.clone(), stream.position())) {
            for command in every_command(game) {
                let (mut next, mut stream) = (state.clone(), stream.clone());
                if game.play(&mut next, command, &mut stream, &mut Silent).is_ok() {
                    open.add(next.turn, (next, stream));
                }
            }
        }
        (seen.len() <= MOST_STATES).then_some(())?;
    }
    Some(None)
}

/// What is still to be visited, by its turn.
struct Agenda<T>(BTreeMap<u32, Vec<T>>);

impl<T> Agenda<T> {
    fn of(start: T) -> Self {
        Self(BTreeMap::from([(0, vec![start])]))
    }

    fn add(&mut self, turn: u32, entry: T) {
        self.0.entry(turn).or_default().push(entry);
    }

    fn next(&mut self) -> Option<(u32, T)> {
        let mut first = self.0.first_entry()?;
        let next = (*first.key(), first.get_mut().pop()?);
        if first.get().is_empty() {
            first.remove();
        }
        Some(next)
    }
}

fn every_command(game: &Game<'_>) -> impl Iterator<Item = Command> {
    let handling = game.world.items.ids().flat_map(|item| [Command::Get(item), Command::Drop(item)]);
    let ways: BTreeSet<_> = game.world.exits().map(|(_, exit)| exit.direction).collect();
    ways.into_iter().map(Command::Go).chain(handling).chain(game.world.scripts.ids().map(Command::Act))
}

fn steps(game: &Game<'_>, slots: &[i32]) -> Vec<(Vec<i32>, Status)> {
    every_command(game).flat_map(|command| results(game, slots, command)).collect()
}

/// The result of a command under every run of luck.
fn results(game: &Game<'_>, slots: &[i32], command: Command) -> Vec<(Vec<i32>, Status)> {
    let (mut results, mut runs) = (Vec::new(), vec![Vec::new()]);
    while let Some(faces) = runs.pop() {
        let (mut next, mut luck) = (slots.to_vec(), Faces { given: faces.iter(), wanted: None });
        let result = game.step(next.as_mut_slice(), command, &mut luck, &mut Silent);
        match luck.wanted {
            Some(sides) => runs.extend((0..sides).map(|face| [&faces[..], &[face]].concat())),
            None => results.extend(result.ok().map(|status| (next, status))),
        }
    }
    results
}

/// Gives the faces that it has, and notes the first die that it has none for.
struct Faces<'f> {
    given: std::slice::Iter<'f, u32>,
    wanted: Option<u32>,
}

impl Faces<'_> {
    fn throw(&mut self, sides: u32) -> u32 {
        self.given.next().copied().unwrap_or_else(|| {
            self.wanted.get_or_insert(sides);
            0
        })
    }
}

impl Chance for Faces<'_> {
    fn dice(&mut self, count: u32, sides: u32) -> u32 {
        (0..count).map(|_| self.throw(sides) + 1).sum()
    }

    fn branch(&mut self, branches: &[Branch]) -> usize {
        self.throw(branches.len() as u32) as usize
    }
}
