//! Every state that one command can lead to, found by calling the engine.

use std::ops::{ControlFlow, RangeInclusive};

use rustc_hash::FxHashMap;

use super::slots::SlotAnalysis;
use crate::game::engine::{Command, Game, Layout, Silent, Status, Stream};
use crate::game::model::{Id, Place, RoomId};
use crate::proof::solve::choices::Choices;
use crate::proof::solve::{Budget, Exhausted};

#[derive(Clone, Copy)]
pub(in crate::proof::solve) enum DiceModel<'s> {
    /// Each outcome of each throw.
    Any,
    /// Only what this stream throws. Its position is kept in one more slot.
    Seeded(&'s Stream),
}

impl DiceModel<'_> {
    /// Under seeded luck, a place to keep the stream at each position.
    pub fn streams(self) -> Option<FxHashMap<i32, Stream>> {
        match self {
            Self::Seeded(stream) => Some(FxHashMap::from_iter([(0, stream.clone())])),
            Self::Any => None,
        }
    }
}

/// Where dropped items lie multiplies the states by rooms^items, so a search may keep less of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::proof::solve) enum Drops {
    /// The game as it is.
    Exact,
    /// A dropped item can be picked up anywhere. No real win is shorter than one found so.
    Follow,
    /// A dropped item is never picked up again. A win found so is real.
    Vanish,
}

pub(super) struct Successor<'a> {
    pub command: Command,
    pub rolls: &'a [u32],
    pub slots: &'a [i32],
    pub status: Status,
}

pub(super) struct Successors<'a, 'w> {
    game: &'a Game<'w>,
    analysis: &'a SlotAnalysis,
    drops: Drops,
    /// The stream at each position met, under seeded luck.
    streams: Option<FxHashMap<i32, Stream>>,
    commands: Vec<Command>,
    next: Vec<i32>,
    cost_of_try: u64,
}

/// The slot of an item that follows the player.
const FOLLOWING: i32 = -1;

impl<'a, 'w> Successors<'a, 'w> {
    pub fn new(game: &'a Game<'w>, analysis: &'a SlotAnalysis, dice: DiceModel<'_>, drops: Drops) -> Self {
        let streams = dice.streams();
        let cost_of_try = 1 + (game.layout.ranges.len() + analysis.longest_turn) as u64 / 32;
        Self { game, analysis, drops, streams, commands: Vec::new(), next: Vec::new(), cost_of_try }
    }

    /// The engine's slots, and then the stream's position.
    pub fn ranges(&self) -> Vec<RangeInclusive<i32>> {
        let mut ranges = self.game.layout.ranges.clone();
        if self.drops == Drops::Follow {
            for slot in self.game.world.items.ids().map(|item| self.game.layout.item(item)) {
                ranges[slot] = FOLLOWING..=*ranges[slot].end();
            }
        }
        ranges.push(0..=if self.streams.is_some() && self.game.world.has_dice() { i32::MAX } else { 0 });
        ranges
    }

    /// The stream as it stands in a state that this has produced.
    pub fn stream(&self, slots: &[i32]) -> Option<Stream> {
        self.streams.as_ref()?.get(slots.last()?).cloned()
    }

    /// Calls `visit` for each way that a command can go, always in the same order. `taking` keeps to the commands that
    /// take so many turns.
    pub fn each<T>(
        &mut self,
        slots: &[i32],
        taking: Option<u32>,
        budget: &mut Budget<'_>,
        mut visit: impl FnMut(Successor<'_>) -> ControlFlow<T>,
    ) -> Result<Option<T>, Exhausted> {
        let (game, layout) = (self.game, &self.game.layout);
        let here = Layout::encode(Place::Room(RoomId::new(slots[Layout::ROOM] as usize)));
        game.candidates(slots, &mut self.commands);
        self.commands.retain(|&command| !matches!(command, Command::Get(item) if self.analysis.is_scenery[item]));
        if self.drops == Drops::Follow {
            let following = game.world.items.ids().filter(|&item| slots[layout.item(item)] == FOLLOWING);
            self.commands.extend(following.map(Command::Get));
        }
        if let Some(turns) = taking {
            self.commands.retain(|&command| game.turns_of(command) == turns);
        }
        let mut choices = Choices::default();
        for index in 0..self.commands.len() {
            let command = self.commands[index];
            loop {
                budget.spend(self.cost_of_try)?;
                self.next.clear();
                self.next.extend(slots);
                if let Command::Get(item) = command {
                    self.next[layout.item(item)] = here;
                }
                let Some(status) = self.step(command, &mut choices) else { break };
                match (command, self.drops) {
                    // An `each_turn` rule may have moved it already.
                    (Command::Drop(item), _)
                        if !self.analysis.is_forgettable[item] || self.next[layout.item(item)] != here => {}
                    (Command::Drop(item), Drops::Follow) => self.next[layout.item(item)] = FOLLOWING,
                    (Command::Drop(item), Drops::Vanish) => self.next[layout.item(item)] = Layout::NOWHERE,
                    _ => {}
                }
                if let ControlFlow::Break(found) =
                    visit(Successor { command, rolls: &choices.rolls, slots: &self.next, status })
                {
                    return Ok(Some(found));
                }
                if !choices.advance() {
                    break;
                }
            }
        }
        Ok(None)
    }

    fn step(&mut self, command: Command, choices: &mut Choices) -> Option<Status> {
        let (position, slots) = self.next.split_last_mut()?;
        let Some(streams) = &mut self.streams else { return self.game.step(slots, command, choices, &mut Silent).ok() };
        let mut stream = streams[position].clone();
        let before = stream.position();
        let status = self.game.step(slots, command, &mut stream, &mut Silent).ok()?;
        if stream.position() > before {
            *position += (stream.position() - before) as i32;
            streams.entry(*position).or_insert(stream);
        }
        Some(status)
    }
}
