//! The steps of a plan: walk to a room, put down what is in the way, and give one command.

use super::Planner;
use super::patience::Patience;
use super::walker::Trial;
use crate::game::engine::{Command, Layout, Status};
use crate::game::model::{Id, ItemId, Place, RoomId};
use crate::proof::solve::relaxation::Trigger;
use crate::proof::solve::{Budget, Exhausted, Path};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::proof::solve) struct Errand {
    pub room: RoomId,
    pub command: Command,
    /// Which way the dice fall, where the search may choose.
    pub luck: u32,
    /// What to drop first if the command picks up something that does not fit.
    pub shed: Option<ItemId>,
}

impl Errand {
    pub fn new(room: RoomId, command: Command) -> Self {
        Self { room, command, luck: 0, shed: None }
    }
}

/// A state of play, with the position of the seeded stream in one more slot.
#[derive(Clone, Debug)]
pub(in crate::proof::solve) struct Moment {
    pub slots: Vec<i32>,
    pub status: Status,
    /// Since the search began.
    pub turns: u32,
}

impl Moment {
    pub fn room(&self) -> RoomId {
        RoomId::new(self.slots[Layout::ROOM] as usize)
    }
}

/// How much an errand promises, the most first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Promise {
    /// The relaxed plan does it.
    Helpful,
    /// The same, but something else that the relaxed plan needs has to be left behind.
    Swap,
    /// It refills a reserve, or is a move that changes something on the way.
    Preparing,
    /// Any other action or move that changes the world.
    Deed,
    Other,
}

#[derive(Clone, Copy)]
pub(super) struct Prospect {
    pub errand: Errand,
    pub promise: Promise,
    /// The length of the walk.
    pub distance: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Breadth {
    /// Only what the latest relaxed plan suggests.
    Promising,
    All,
}

impl Planner<'_, '_> {
    /// The moment after an errand, or `None` if it cannot be done or loses the game. Its commands are added to `path`.
    pub fn perform(
        &mut self,
        from: &Moment,
        errand: Errand,
        mut path: Option<&mut Path>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Moment>, Exhausted> {
        self.walker.walk(&from.slots, Some(errand.room), budget)?;
        let Some(way) = self.walker.way_to(errand.room) else { return Ok(None) };
        budget.spend((4 + 2 * way.len() + from.slots.len() / 64) as u64)?;
        let mut moment = from.clone();
        let mut play_now = |planner: &mut Self, moment: &mut Moment, command, luck| {
            (moment.status == Status::Playing).then_some(())?;
            moment.status = planner.walker.play(&mut moment.slots, command, luck)?;
            moment.turns += planner.game.turns_of(command);
            if let Some(path) = &mut path {
                path.commands.push(command);
                path.rolls.extend(&planner.walker.rolls);
            }
            Some(())
        };
        let mut waits = 0;
        let mut play = |planner: &mut Self, moment: &mut Moment, command, luck| {
            for _ in 0..=Patience::MOST_WAITS {
                if play_now(planner, moment, command, luck).is_some() {
                    return Some(());
                }
                play_now(planner, moment, planner.walker.waiting_for(moment.room(), command)?, 0)?;
                waits += 1;
            }
            None
        };
        let mut carry_out = || {
            way.iter().try_for_each(|&(command, luck)| play(self, &mut moment, command, luck))?;
            // An `each_turn` rule may hand back whatever is dropped.
            for _ in 0..self.game.world.items.len() {
                let Some(item) = self.in_the_way(&moment.slots, errand) else { break };
                play(self, &mut moment, Command::Drop(item), 0)?;
            }
            let command = match errand.command {
                Command::Get(item) => {
                    Command::Get(self.game.copies_at(&moment.slots, item, Place::Room(errand.room)).next()?)
                }
                Command::Drop(item) => Command::Drop(self.last_held(&moment.slots, item)?),
                other => other,
            };
            play(self, &mut moment, command, errand.luck)
        };
        let done = carry_out();
        budget.spend(4 * waits)?;
        Ok(done.map(|()| moment).filter(|moment| !matches!(moment.status, Status::Lost(_))))
    }

    fn last_held(&self, slots: &[i32], item: ItemId) -> Option<ItemId> {
        self.game.copies_at(slots, item, Place::Bag).next_back()
    }

    /// One copy of each item in the bag.
    pub fn held(&self, slots: &[i32]) -> Vec<ItemId> {
        self.game.world.distinct_items().filter_map(|(item, _)| self.last_held(slots, item)).collect()
    }

    fn fits(&self, slots: &[i32], item: ItemId) -> bool {
        let world = self.game.world;
        world.limits.carry.is_none_or(|carry| slots[Layout::LOAD] + world.items[item].weight <= carry)
    }

    /// The next thing to drop before an errand's command.
    fn in_the_way(&self, slots: &[i32], Errand { room, command, shed, .. }: Errand) -> Option<ItemId> {
        if !self.game.world.limits.can_drop() {
            return None;
        }
        if let Command::Get(item) = command {
            let heaviest = || self.held(slots).into_iter().max_by_key(|&held| self.game.world.items[held].weight);
            let shed = shed.filter(|_| !self.fits(slots, item))?;
            return self.last_held(slots, shed).or_else(heaviest);
        }
        let mut forbidden = self.relaxation.forbidden(room, command);
        let (item, _) = forbidden.find(|&(item, most)| self.game.copies_at(slots, item, Place::Bag).count() > most)?;
        self.last_held(slots, item)
    }

    /// The errands that could come next, the nearest first.
    pub(super) fn prospects(
        &mut self,
        slots: &[i32],
        breadth: Breadth,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Prospect>, Exhausted> {
        let (game, world) = (self.game, self.game.world);
        self.walker.walk(slots, None, budget)?;
        budget.spend((self.walker.stops.len() + world.items.len() / 8) as u64)?;
        let is_wanted = |&item: &ItemId| match breadth {
            Breadth::Promising => self.relaxation.helpful.contains(&Trigger::Anywhere(Command::Get(item))),
            Breadth::All => !self.analysis.is_scenery[item],
        };
        let mut lying: Vec<_> =
            world.items.ids().filter(is_wanted).map(|it| (slots[game.layout.item(it)], it)).collect();
        lying.sort_unstable();
        let held = if world.limits.can_drop() { self.held(slots) } else { Vec::new() };

        let mut prospects = Vec::new();
        // An action that every room offers is tried only in the nearest room that allows it.
        let mut untried = world.actions.clone();
        for stop in 0..self.walker.stops.len() {
            let (room, distance) = (self.walker.stops[stop].room, self.walker.stops[stop].turns);
            let here = Layout::encode(Place::Room(room));
            for &(_, item) in lying[lying.partition_point(|it| it.0 < here)..].iter().take_while(|it| it.0 == here) {
                let errand = Errand::new(room, Command::Get(item));
                let ways = self.ways_to_fit(slots, item, &held, breadth).into_iter();
                prospects.extend(ways.map(|(shed, promise)| Prospect {
                    errand: Errand { shed, ..errand },
                    promise,
                    distance,
                }));
            }
            let local = world.actions_in(room).take(world.actions_in(room).count() - world.actions.len());
            let exits = world.rooms[room].exits.iter().map(|exit| Command::Go(exit.direction));
            for command in local.map(Command::Act).chain(exits) {
                self.consider(slots, stop, command, breadth, &mut prospects, budget)?;
            }
            for action in std::mem::take(&mut untried) {
                let known = prospects.len();
                self.consider(slots, stop, Command::Act(action), breadth, &mut prospects, budget)?;
                untried.extend((prospects.len() == known).then_some(action));
            }
        }
        if breadth == Breadth::All {
            let room = self.walker.stops[0].room;
            let burdens = held.into_iter().filter(|&item| self.relaxation.is_ever_forbidden(item));
            let dropping = |item| Errand::new(room, Command::Drop(item));
            prospects.extend(burdens.map(|it| Prospect { errand: dropping(it), promise: Promise::Other, distance: 0 }));
        }
        budget.spend(4 * prospects.len() as u64)?;
        Ok(prospects)
    }

    /// What might be dropped to make room for an item.
    fn ways_to_fit(
        &self,
        slots: &[i32],
        item: ItemId,
        held: &[ItemId],
        breadth: Breadth,
    ) -> Vec<(Option<ItemId>, Promise)> {
        let world = self.game.world;
        let others = held
            .iter()
            .copied()
            .filter(|&it| world.items[it].weight > 0 && world.first_copy(it) != world.first_copy(item));
        let is_key = |&other: &ItemId| self.is_key[world.first_copy(other)];
        let unneeded = others.clone().filter(|&other| !self.relaxation.is_needed[world.first_copy(other)]);
        let spare = unneeded.min_by_key(is_key).filter(|other| !(self.keeps_keys && is_key(other)));
        match breadth {
            Breadth::Promising if self.fits(slots, item) => vec![(None, Promise::Helpful)],
            Breadth::Promising if spare.is_some() => vec![(spare, Promise::Helpful)],
            Breadth::Promising => others.map(|other| (Some(other), Promise::Swap)).collect(),
            Breadth::All if self.fits(slots, item) => vec![(None, Promise::Other)],
            Breadth::All => others.map(|other| (Some(other), Promise::Other)).collect(),
        }
    }

    /// Adds an action or a move at a stop, once for each way that it can usefully turn out.
    fn consider(
        &mut self,
        slots: &[i32],
        stop: usize,
        command: Command,
        breadth: Breadth,
        prospects: &mut Vec<Prospect>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let (room, distance) = (self.walker.stops[stop].room, self.walker.stops[stop].turns);
        let is_helpful = |trigger| breadth == Breadth::Promising && self.relaxation.helpful.contains(&trigger);
        let is_waiting = stop == 0 && self.game.turns_of(command) > 0 && is_helpful(Trigger::Waiting);
        let is_planned = is_waiting || is_helpful(Trigger::At(room, command));
        let (is_aim, may_refill) = match command {
            Command::Go(direction) => {
                let to = self.game.world.rooms[room].exit(direction).map_or(room, |exit| exit.to);
                (is_helpful(Trigger::Entering(to)), self.refills_on_entering[to])
            }
            Command::Act(action) if !self.analysis.is_relevant[action] => return Ok(()),
            Command::Act(action) => (is_planned || is_helpful(Trigger::Anywhere(command)), self.refills[action]),
            Command::Get(_) | Command::Drop(_) => (false, false),
        };
        if breadth == Breadth::Promising && !(is_planned || is_aim || may_refill) {
            return Ok(());
        }
        let promise = |is_deed| match breadth {
            Breadth::Promising if is_deed => Promise::Helpful,
            Breadth::Promising => Promise::Preparing,
            Breadth::All => Promise::Deed,
        };
        let errand = Errand::new(room, command);
        if self.in_the_way(slots, errand).is_some() {
            prospects.push(Prospect { errand, promise: promise(is_planned || is_aim), distance });
            return Ok(());
        }
        let is_wait = stop == 0 && Some(command) == self.analysis.wait;
        self.walker.try_at(slots, stop, command, budget, |_, trial| {
            let Trial { status, luck, has_effect, toll, used_seed, .. } = trial;
            let is_retry = used_seed && trial.room == room;
            let is_deed = status == Status::Won || is_aim && (has_effect || is_retry);
            let is_worthwhile =
                toll < 0 || (has_effect || used_seed || is_wait) && (is_planned || is_aim || breadth == Breadth::All);
            if !matches!(status, Status::Lost(_)) && (is_deed || is_worthwhile) {
                prospects.push(Prospect { errand: Errand { luck, ..errand }, promise: promise(is_deed), distance });
            }
        })
    }
}
