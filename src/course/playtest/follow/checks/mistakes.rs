//! A wrong direction, a wrong item and an item taken again all change nothing.

use super::Checker;
use super::endings::Endings;
use crate::course::playtest::fault::{Fault, Outcome};
use crate::course::playtest::follow::ending::Ending;
use crate::course::playtest::follow::session::{Session, Take};
use crate::course::playtest::follow::walk::nearest;
use crate::course::playtest::form::Form;
use crate::course::playtest::memory::{Text, Value};
use crate::course::playtest::wording::{NO_DIRECTION, NO_ITEM};
use crate::course::playtest::wording::{mentions, times_mentioned};
use crate::game::engine::{Command, State, Status};
use crate::game::model::{Direction, Place};
use crate::text::count;

impl Checker<'_> {
    /// Types something wrong in the start room and in a room with an item, and checks that nothing comes of it.
    fn refuses<'n>(&self, mistakes: impl Fn(&mut Session<'_>) -> Vec<(Form, &'n str)>) -> Result<usize, Fault> {
        let mut tried = 0;
        for way in std::iter::once(Vec::new()).chain(self.first_item().map(|(way, _)| way)) {
            for index in 0.. {
                let mut session = self.session();
                session.follow(&way).map_err(|fault| fault.provided(false))?;
                let wrong = mistakes(&mut session);
                let Some((form, name)) = wrong.get(index).filter(|_| session.state.status == Status::Playing) else {
                    break;
                };
                let held = session.held();
                session.type_in(form, name);
                session.check_still_playing()?;
                let is_bare = self.driver.game.world.rooms[session.state.room()].items.is_empty();
                let is_item = *name != NO_DIRECTION && Direction::parse(name).is_none();
                if is_item && is_bare && held.is_some() && session.held() > held {
                    return Err(session.fault("an item that is not there can be taken", true));
                }
                session.remember_as_ordinary();
                tried += 1;
                if let Some(room) = session.room().filter(|&room| room != session.state.room()) {
                    let (typed, room) = (form.lines(name).join("`, `"), &self.driver.game.world.rooms[room].name);
                    return Err(session.fault(format!("`{typed}` moves the player to {room}"), true));
                }
                if session.room().is_none() {
                    Self::check_unmoved(&mut session)?;
                }
                if index + 1 == wrong.len() {
                    break;
                }
            }
        }
        Ok(tried)
    }

    /// Where a refusal names no room, the next move shows where the player was.
    fn check_unmoved(session: &mut Session<'_>) -> Result<(), Fault> {
        let way = nearest(session.driver.game, &session.state, |_, _, state| state.status == Status::Playing);
        let has_followed = session.follow(&way.unwrap_or_default()).is_ok() && session.is_in_step() == Some(true);
        has_followed.then_some(()).ok_or_else(|| session.fault("nothing shows where the player is afterwards", false))
    }

    pub fn bad_direction(&self) -> Outcome {
        let Some(form) = &self.dialect.go else { return Ok(None) };
        let tried = self.refuses(|session| {
            session.decline_offers();
            let room = &self.driver.game.world.rooms[session.state.room()];
            let wall = Direction::COMPASS.into_iter().find(|&direction| room.exit(direction).is_none());
            wall.map(Direction::name).into_iter().chain([NO_DIRECTION]).map(|name| (form.clone(), name)).collect()
        })?;
        Ok(Some(format!("{} left the player in place", count(tried, "wrong move"))))
    }

    pub fn bad_item(&self) -> Outcome {
        let (Take::Typed(form) | Take::Asked(form, _)) = &self.dialect.take else { return Ok(None) };
        let is_typed = matches!(self.dialect.take, Take::Typed(_));
        let tried = self.refuses(|session| {
            let is_empty = self.driver.game.world.rooms[session.state.room()].items.is_empty();
            let can_be_wrong = (form.has_slot() || is_empty) && (is_typed || session.is_offering());
            let mut lying = self.driver.game.world.items.iter().filter(|item| matches!(item.start, Place::Room(_)));
            let elsewhere =
                lying.next().filter(|_| is_empty && is_typed && form.has_slot()).map(|item| item.name.as_str());
            [NO_ITEM].into_iter().chain(elsewhere).filter(|_| can_be_wrong).map(|name| (form.clone(), name)).collect()
        })?;
        Ok((tried > 0).then(|| "asking for an item that is not there left the player in place".into()))
    }

    pub fn item_twice(&self, endings: &Endings) -> Outcome {
        let Some((way, item)) = self.first_item().filter(|_| self.can_take()) else { return Ok(None) };
        let (game, mut session) = (self.driver.game, self.session());
        session.follow(&[&way[..], &[Command::Get(item)]].concat()).map_err(|fault| fault.provided(false))?;
        if session.state.status != Status::Playing {
            return Ok(None);
        }
        let (name, here) = (&game.world.items[item].name, session.state.room());
        let most_in_a_line = |text: &str| text.lines().map(|line| times_mentioned(line, name)).max().unwrap_or(0);
        let shown = most_in_a_line(&session.text_since(0)).max(1);
        let has_two = |session: &Session<'_>| match (&self.dialect.bag, session.last.memory()) {
            (Some((path, _)), Some(memory)) => memory.get(path).and_then(Value::list).is_some_and(|bag| {
                let is_copy = |entry: &&Text| mentions(name, entry) || mentions(entry, name);
                let expected = game.items_at(&session.state, Place::Bag).count();
                bag.iter().filter(is_copy).count() > 1 && session.held().is_some_and(|held| held > expected)
            }),
            _ => most_in_a_line(&session.last.text) > shown,
        };
        let is_safe = |state: &State| state.status == Status::Playing;
        let away = nearest(game, &session.state, |_, _, state| is_safe(state) && state.room() != here);
        for detour in [Some(Vec::new()), away].into_iter().flatten() {
            let back =
                |session: &Session<'_>| nearest(game, &session.state, |_, _, it| is_safe(it) && it.room() == here);
            let is_back = detour.is_empty()
                || session.follow(&detour).is_ok() && back(&session).is_some_and(|way| session.follow(&way).is_ok());
            if !is_back || !is_safe(&session.state) {
                break;
            }
            take_again(&mut session, name)?;
            if has_two(&session) {
                return Err(session.fault(format!("{name} can be taken twice"), true));
            }
        }
        if self.dialect.bag.is_none() {
            self.check_copies_do_not_win(endings)?;
        }
        Ok(Some(format!("{name} can be taken only once")))
    }

    /// Where the bag cannot be seen, a second copy shows by standing in for an item that was left.
    fn check_copies_do_not_win(&self, endings: &Endings) -> Result<(), Fault> {
        let (Some(commands), Some(words)) = (self.one_item_short(), endings.winning_words()) else { return Ok(()) };
        let Some(first) = commands.iter().position(|command| matches!(command, Command::Get(_))) else { return Ok(()) };
        let (Command::Get(item), mut session) = (commands[first], self.session()) else { return Ok(()) };
        let name = &self.driver.game.world.items[item].name;
        session.follow(&commands[..=first])?;
        take_again(&mut session, name)?;
        let wins = |ending: Result<Ending, Fault>| ending.is_ok_and(|ending| words.without(&ending).is_silent());
        if wins(session.finish(&commands[first + 1..], "")) && !wins(self.session().finish(&commands, "")) {
            return Err(session.fault(format!("{name} can be taken twice, and the copy counts towards a win"), true));
        }
        Ok(())
    }
}

fn take_again(session: &mut Session<'_>, name: &str) -> Result<(), Fault> {
    match &session.dialect.take {
        Take::Typed(form) => session.type_in(form, name),
        Take::Asked(form, _) if session.is_offering() => session.type_in(form, name),
        _ => {}
    }
    session.check_still_playing()
}
