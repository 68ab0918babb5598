//! A plain pitch, where holding more is never worse and so only the map matters.

use std::collections::VecDeque;

use super::map::RoomGraph;
use super::route::{self, RouteProblem};
use super::{Budget, Path, Solved, Wanted};
use crate::game::engine::{Command, Game, State};
use crate::game::model::{Direction, Id, IdVec, ItemId, Place, RoomId, WinRule, World};

/// What is left to do from some state.
pub(super) struct Plain<'w> {
    world: &'w World,
    here: RoomId,
    turns_left: Option<u32>,
    /// The moves that the clocks allow.
    clock_moves: Option<u32>,
    /// The needed items that lie in each room.
    wanted: IdVec<RoomId, Vec<ItemId>>,
    /// The needed items not in the bag, those that lie nowhere included.
    missing: usize,
    /// The villain's room, if the game is won by entering it.
    end: Option<RoomId>,
    /// Whether one run from each room can gather all that is missing and reach the ending.
    can_finish: IdVec<RoomId, bool>,
}

impl<'w> Plain<'w> {
    /// `None` where the game is not plain.
    pub fn new(game: &Game<'w>, state: &State) -> Option<Self> {
        let world = game.world;
        let villain = world.villain.as_ref().filter(|_| world.is_plain_apart_from_clocks())?;
        if !game.needed_counts.iter().all(|&item| world.items[item].is_last_copy()) {
            // Where only some copies are needed, the stops of the route are a choice.
            return None;
        }
        let mut wanted = world.rooms.map(|_| Vec::new());
        let mut missing = 0;
        for &item in &game.needs {
            match game.place_of(state, item) {
                Place::Bag => continue,
                Place::Room(room) => wanted[room].push(item),
                Place::Nowhere => {}
            }
            missing += 1;
        }
        let end = (villain.win == WinRule::Confront).then_some(villain.room);
        if end.is_none() && missing == 0 {
            // Any turn at all wins, which is no question about the map.
            return None;
        }
        let turns_left = world.limits.turns.map(|limit| limit - state.turn);
        let clock_moves = world.counters.entries().filter_map(|(id, clock)| {
            let gap = clock.lose_at? - game.counter(state, id);
            (gap.signum() == clock.per_move.signum()).then(|| (gap.unsigned_abs() - 1) / clock.per_move.unsigned_abs())
        });
        let clock_moves = clock_moves.min();
        let can_finish = most_in_one_run(world, &wanted, end).map(|&most| most == Some(missing));
        Some(Self { world, here: state.room(), turns_left, clock_moves, wanted, missing, end, can_finish })
    }

    /// Under [`Wanted::AnyWin`] with no limit no route is needed, and the solution has no commands.
    pub fn win(&self, wanted: Wanted, budget: &mut Budget<'_>) -> Solved {
        let moves_left = self.turns_left.map(|turns| turns.checked_sub(self.missing as u32));
        if !self.can_finish[self.here] || moves_left == Some(None) {
            return Solved::Unwinnable;
        }
        let moves_left = moves_left.flatten().into_iter().chain(self.clock_moves).min();
        if wanted == Wanted::AnyWin && moves_left.is_none() {
            return Solved::won(Vec::new(), 0, 0);
        }
        let route = route::shortest(&self.problem(), moves_left.filter(|_| wanted == Wanted::AnyWin), budget);
        let lower_bound = route.lower_bound + self.missing as u32;
        match moves_left {
            Some(most) if route.lower_bound > most => Solved::Unwinnable,
            Some(most) if route.rooms.len() - 1 > most as usize => Solved::Unknown { lower_bound },
            _ => {
                let commands = self.commands(&route.rooms);
                let turns = commands.len() as u32;
                Solved::won(commands, turns, lower_bound)
            }
        }
    }

    fn problem(&self) -> RouteProblem {
        let villain = self.world.villain_room();
        let exits = self.world.rooms.entries().map(|(id, room)| {
            let useful = |to: &RoomId| Some(id) != villain && *to != id && (Some(*to) != villain || self.end.is_some());
            let mut targets: Vec<u32> =
                room.exits.iter().map(|exit| exit.to).filter(useful).map(|to| to.index() as u32).collect();
            targets.sort_unstable();
            targets.dedup();
            targets
        });
        let stops = self.wanted.entries().filter(|(_, items)| !items.is_empty()).map(|(room, _)| room.index() as u32);
        let end = self.end.map(|room| room.index() as u32);
        RouteProblem { exits: exits.collect(), start: self.here.index() as u32, stops: stops.collect(), end }
    }

    fn commands(&self, route: &[u32]) -> Vec<Command> {
        let mut wanted = self.wanted.clone();
        let mut commands = Vec::with_capacity(route.len() + self.missing);
        let mut here = &self.world.rooms[self.here];
        for (step, room) in route.iter().map(|&room| RoomId::new(room as usize)).enumerate() {
            let way = here.exits.iter().find(|exit| exit.to == room).filter(|_| step > 0);
            commands.extend(way.map(|exit| Command::Go(exit.direction)));
            commands.extend(wanted[room].drain(..).map(Command::Get));
            here = &self.world.rooms[room];
        }
        commands
    }

    /// The shortest way into a dead end. Picking things up never helps to find one, so it is only a walk.
    pub fn dead_end(&self) -> Option<Path> {
        let mut came_from: IdVec<RoomId, Option<(RoomId, Direction)>> = self.world.rooms.map(|_| None);
        let mut open = VecDeque::from([(self.here, 0)]);
        let farthest = self.turns_left.map(|left| left - 1).into_iter().chain(self.clock_moves).min();
        while let Some((room, turns)) = open.pop_front().filter(|&(_, turns)| farthest.is_none_or(|most| turns <= most))
        {
            if !self.can_finish[room] {
                let way_back = std::iter::successors(came_from[room], |&(earlier, _)| came_from[earlier]);
                let mut commands: Vec<_> = way_back.map(|(_, direction)| Command::Go(direction)).collect();
                commands.reverse();
                return Some(Path { commands, rolls: Vec::new() });
            }
            for exit in &self.world.rooms[room].exits {
                if exit.to != self.here && Some(exit.to) != self.world.villain_room() && came_from[exit.to].is_none() {
                    came_from[exit.to] = Some((room, exit.direction));
                    open.push_back((exit.to, turns + 1));
                }
            }
        }
        None
    }
}

/// For each room, the most wanted items that one run from it gathers, or `None` if no run reaches `end`.
///
/// One-way exits part the map into regions that are never re-entered, so a run is a chain of regions.
fn most_in_one_run(
    world: &World,
    wanted: &IdVec<RoomId, Vec<ItemId>>,
    end: Option<RoomId>,
) -> IdVec<RoomId, Option<usize>> {
    let mut most = world.rooms.map(|_| None);
    for region in RoomGraph::new(world).regions() {
        let best = if region.first().copied() == world.villain_room() {
            end.map(|_| 0)
        } else {
            let onward =
                region.iter().flat_map(|&room| &world.rooms[room].exits).filter_map(|exit| most[exit.to]).max();
            let inside: usize = region.iter().map(|&room| wanted[room].len()).sum();
            onward.or(end.is_none().then_some(0)).map(|onward| onward + inside)
        };
        for room in region {
            most[room] = best;
        }
    }
    most
}
