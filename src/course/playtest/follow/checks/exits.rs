//! Every exit leads where the design says.

use rustc_hash::FxHashSet;

use super::Checker;
use crate::course::playtest::fault::{Fault, Outcome};
use crate::course::playtest::follow::session::Session;
use crate::course::playtest::follow::walk::{nearest, state_after, way_to};
use crate::game::engine::{Command, State, Status};
use crate::game::model::{Direction, RoomId};
use crate::text::count;

const MOST_EXITS: usize = 400;

#[derive(Default)]
struct Tour {
    walked: FxHashSet<(RoomId, Direction)>,
    /// Exits that may be locked.
    refused: Vec<((RoomId, Direction), Fault)>,
    /// A move after which nothing showed the room.
    unseen: Option<Fault>,
}

impl Checker<'_> {
    /// Walks every exit from the start, and then those that need items from along the shortest win.
    pub fn exits(&self) -> Outcome {
        let game = self.driver.game;
        let mut tour = Tour::default();
        let has_locks = game.world.exits().any(|(_, exit)| !exit.when.is_empty());
        let mut starts = vec![0];
        starts.extend((1..self.route.len()).rev().filter(|_| has_locks && self.can_take()).take(40));
        for done in starts {
            self.tour_from(&self.route[..done], &mut tour)?;
        }
        if let Some((_, fault)) = tour.refused.first().cloned() {
            // A lock of the program's own should open to a player who has nearly everything.
            let refused = std::mem::take(&mut tour.refused);
            tour.walked.retain(|walked| refused.iter().all(|(exit, _)| exit != walked));
            self.tour_from(&self.route[..self.route.len().saturating_sub(1)], &mut tour).map_err(|_| fault.clone())?;
            if !tour.refused.is_empty() || refused.iter().any(|(exit, _)| !tour.walked.contains(exit)) {
                return Err(fault);
            }
        }
        if let Some(fault) = tour.unseen {
            return Err(fault);
        }
        let extent = if tour.walked.len() >= MOST_EXITS { "the nearest" } else { "all" };
        Ok(Some(format!("walked {extent} {} that a player can take", count(tour.walked.len(), "exit"))))
    }

    fn tour_from(&self, prefix: &[Command], tour: &mut Tour) -> Result<(), Fault> {
        let game = self.driver.game;
        let next_way = |tour: &Tour, state: &State| {
            let is_new = |room, direction, _: &State| !tour.walked.contains(&(room, direction));
            nearest(game, state, is_new).filter(|_| tour.walked.len() < MOST_EXITS)
        };
        while next_way(tour, &state_after(game, prefix)).is_some() {
            let (mut session, walked) = (self.session(), tour.walked.len());
            session.follow(prefix)?;
            'game: while let Some(way) = next_way(tour, &session.state) {
                for command in way {
                    let Command::Go(direction) = command else { continue };
                    if session.state.status != Status::Playing {
                        break 'game;
                    }
                    let exit = (session.state.room(), direction);
                    tour.walked.insert(exit);
                    match self.walk_exit(&mut session, command, tour) {
                        Ok(()) => {}
                        Err(fault) if fault.is_sure => return Err(self.exit_fault(exit, prefix).unwrap_or(fault)),
                        Err(fault) if !session.is_waiting() => return Err(fault),
                        Err(fault) => {
                            tour.refused.push((exit, fault));
                            break 'game;
                        }
                    }
                }
            }
            if tour.walked.len() == walked {
                break;
            }
        }
        Ok(())
    }

    fn walk_exit(&self, session: &mut Session<'_>, command: Command, tour: &mut Tour) -> Result<(), Fault> {
        session.perform(command)?;
        let is_last = session.state.status != Status::Playing;
        let room = &self.driver.game.world.rooms[session.state.room()].name;
        match session.is_in_step() {
            // What happens in a room that ends the game is for the other checks to judge.
            _ if is_last && !session.takes_moves() => {}
            Some(false) if is_last && session.room() != Some(self.driver.game.world.start) => {
                return Err(session.fault(format!("the way into {room} is shut"), false));
            }
            None if tour.unseen.is_none() && !is_last => {
                tour.unseen = Some(session.fault(format!("nothing shows whether the player is in {room}"), false));
            }
            _ => {}
        }
        Ok(())
    }

    fn exit_fault(&self, (room, direction): (RoomId, Direction), prefix: &[Command]) -> Option<Fault> {
        let way = way_to(self.driver.game, room).filter(|_| prefix.is_empty())?;
        let mut session = self.session();
        session.follow(&way).ok()?;
        session.perform(Command::Go(direction)).err().filter(|fault| fault.is_sure)
    }
}
