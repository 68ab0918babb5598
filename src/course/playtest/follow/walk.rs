//! Carries out the design's commands in a program, and sees whether it follows.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::session::{Session, Take};
use crate::course::playtest::fault::Fault;
use crate::course::playtest::form::Form;
use crate::course::playtest::reply::End;
use crate::course::playtest::wording::NO_DIRECTION;
use crate::game::engine::{Command, Game, Silent, State, Status, Stream};
use crate::game::model::{Direction, ItemId, Place, RoomId};

impl Session<'_> {
    pub fn fault(&self, detail: impl Into<String>, is_sure: bool) -> Fault {
        Fault::new(detail, is_sure, self.transcript())
    }

    fn last_typed(&self) -> String {
        let mut typed = self.log.iter().rev().filter_map(|(typed, _)| typed.as_ref());
        typed.find(|typed| !typed.is_empty()).map_or_else(|| "at the start".into(), |typed| format!("after `{typed}`"))
    }

    /// A crash, or a cap that was broken.
    pub fn check_health(&self) -> Result<(), Fault> {
        if self.log.is_empty() && self.last.end == End::TimedOut {
            return Err(self.fault("not played, because the program has already hung or used up its time", false));
        }
        let (caps, line) = (self.driver.machine.caps(), self.last.inside.as_ref().and_then(|inside| inside.line));
        let fault = Fault::of_breakdown(&self.last.end, &self.last_typed(), caps, || self.transcript());
        fault.map_or(Ok(()), |fault| Err(fault.at(line)))
    }

    /// How the last command ended, and where it left the player.
    pub fn outcome(&self) -> (End, Option<RoomId>) {
        (self.last.end.clone(), self.room())
    }

    pub fn check_still_playing(&self) -> Result<(), Fault> {
        self.check_health()?;
        if self.is_over() {
            let room = &self.driver.game.world.rooms[self.state.room()].name;
            return Err(self.fault(format!("the game ended too soon, {} in {room}", self.last_typed()), true));
        }
        Ok(())
    }

    pub fn follow(&mut self, commands: &[Command]) -> Result<(), Fault> {
        commands.iter().try_for_each(|&command| self.perform(command))
    }

    /// A command that ends the game in the design is only typed. `finish` judges what comes of it.
    pub fn perform(&mut self, command: Command) -> Result<(), Fault> {
        let (from, asked) = (self.state.room(), self.log.len());
        if self.state.status != Status::Playing {
            return Ok(());
        }
        self.check_still_playing()?;
        if matches!(command, Command::Go(_)) {
            self.decline_offers();
            self.give_in();
            if self.state.status != Status::Playing {
                return Ok(());
            }
            self.check_still_playing()?;
        }
        if !self.advance(command) {
            return Ok(());
        }
        match command {
            Command::Go(direction) => self.go(from, direction)?,
            Command::Get(item) => self.take(item)?,
            Command::Drop(_) | Command::Act(_) => self.send(&self.driver.game.spell(command)),
        }
        if self.state.status == Status::Playing && self.log.len() > asked {
            self.check_still_playing()?;
            self.remember_as_ordinary();
        }
        Ok(())
    }

    /// Some programs will not take no for an answer.
    fn give_in(&mut self) {
        let here = self.driver.game.items_at(&self.state, Place::Room(self.state.room())).next();
        if let (Take::Asked(form, _), Some(item), true) = (&self.dialect.take, here, self.is_offering()) {
            self.advance(Command::Get(item));
            self.type_in(form, &self.driver.game.world.items[item].name);
        }
    }

    fn go(&mut self, from: RoomId, direction: Direction) -> Result<(), Fault> {
        let Some(form) = &self.dialect.go else { return Ok(()) };
        let (prompt, exchange) = (self.signature(), self.log.len());
        let is_for_moves = self.takes_moves();
        self.type_in(form, direction.name());
        if self.is_in_step() != Some(false) {
            self.driver.move_prompts.borrow_mut().insert(prompt);
        }
        let has_stayed = |session: &Self| session.room() == Some(from) && from != session.state.room();
        if !self.is_waiting() || self.is_over() || self.state.status != Status::Playing || self.is_offering() {
            return Ok(());
        }
        let Some(reached) = self.room().filter(|&room| room != self.state.room()) else { return Ok(()) };
        let rooms = &self.driver.game.world.rooms;
        let (from_name, to) = (&rooms[from].name, &rooms[self.state.room()].name);
        if !has_stayed(self) {
            let detail = format!("going {direction} from {from_name} leads to {}, not to {to}", rooms[reached].name);
            return Err(self.fault(detail, is_for_moves));
        }
        let mut fault = self.fault(format!("going {direction} from {from_name} does not lead to {to}"), is_for_moves);
        let refusal = self.text_since(exchange);
        if self.retry(form, direction.name(), |session| !has_stayed(session)) && self.is_in_step() != Some(false) {
            return Ok(());
        }
        // A door with words of its own may be a lock, which a program's map does not show.
        let wall = Direction::COMPASS.into_iter().find(|&way| rooms[from].exit(way).is_none());
        for nowhere in wall.map(Direction::name).into_iter().chain([NO_DIRECTION]) {
            self.type_in(form, nowhere);
        }
        let (before, after) = (self.log[..exchange].iter(), self.log.iter().rev().take(2 * form.lines("").len()));
        let mask = &self.driver.mask;
        let plain: FxHashSet<String> =
            before.chain(after).flat_map(|(_, text)| mask.lines(text)).map(|it| it.0).collect();
        if self.is_waiting() && mask.lines(&refusal).any(|(line, _)| !plain.contains(&line)) {
            fault.is_sure = false;
            fault.detail += ", perhaps because of a lock that the design lacks";
        }
        Err(fault)
    }

    fn take(&mut self, item: ItemId) -> Result<(), Fault> {
        let (name, before) = (self.item_name(item).to_owned(), self.held());
        let (form, is_asked) = match &self.dialect.take {
            Take::Typed(form) => (form, false),
            Take::Asked(form, _) => (form, true),
            Take::Automatic | Take::Unlearnt => return Ok(()),
        };
        let room = &self.driver.game.world.rooms[self.state.room()].name;
        if is_asked && !self.is_offering() && self.takes_moves() {
            return Err(self.fault(format!("the program does not offer {name} in {room}"), false));
        }
        self.type_in(form, &name);
        let has_failed = |session: &Self| before.zip(session.held()).is_some_and(|(before, now)| now <= before);
        if !has_failed(self) || self.is_over() {
            return Ok(());
        }
        // A program may know an item by a name other than the one in its map.
        let is_sure = !is_asked && self.text_since(0).to_lowercase().contains(&name.to_lowercase());
        let fault = self.fault(format!("{name} cannot be taken in {room}, however its name is typed"), is_sure);
        if self.retry(form, &name, |session| !has_failed(session)) { Ok(()) } else { Err(fault) }
    }

    /// Tries the other spellings of a name, as a player would.
    fn retry(&mut self, form: &Form, name: &str, has_worked: impl Fn(&Self) -> bool) -> bool {
        form.respelt(name).iter().any(|other| {
            self.type_in(other, name);
            self.check_health().is_ok() && has_worked(self)
        })
    }
}

/// The fewest moves after which `is_wanted` holds of a room left, the way taken and the state reached.
pub(super) fn nearest(
    game: &Game<'_>,
    from: &State,
    is_wanted: impl Fn(RoomId, Direction, &State) -> bool,
) -> Option<Vec<Command>> {
    let mut seen = FxHashSet::from_iter([from.room()]);
    let mut steps: Vec<(Option<usize>, Command)> = Vec::new();
    let mut open = VecDeque::from([(from.clone(), None)]);
    while let Some((state, came_by)) = open.pop_front() {
        for exit in &game.world.rooms[state.room()].exits {
            let (mut next, command) = (state.clone(), Command::Go(exit.direction));
            if game.play(&mut next, command, &mut Stream::new(0), &mut Silent).is_err() {
                continue;
            }
            steps.push((came_by, command));
            if is_wanted(state.room(), exit.direction, &next) {
                let backwards = std::iter::successors(steps.last(), |(earlier, _)| earlier.map(|index| &steps[index]));
                return Some(backwards.map(|&(_, command)| command).collect::<Vec<_>>().into_iter().rev().collect());
            }
            if seen.insert(next.room()) {
                open.push_back((next, Some(steps.len() - 1)));
            }
        }
    }
    None
}

/// The fewest moves from the start to a room, with the game not over.
pub(super) fn way_to(game: &Game<'_>, room: RoomId) -> Option<Vec<Command>> {
    if room == game.world.start {
        return Some(Vec::new());
    }
    nearest(game, &game.start(), |_, _, state| state.room() == room && state.status == Status::Playing)
}

/// Where the design stands after some commands. Those that it refuses change nothing.
pub(super) fn state_after(game: &Game<'_>, commands: &[Command]) -> State {
    let mut state = game.start();
    for &command in commands {
        let _ = game.play(&mut state, command, &mut Stream::new(0), &mut Silent);
    }
    state
}
