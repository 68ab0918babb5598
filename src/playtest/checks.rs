//! The checks. Each plays its own games.

use rustc_hash::FxHashSet;

use super::ending::Ending;
use super::session::{Dialect, Driver, NO_DIRECTION, NO_ITEM, Session, Take};
use super::walk::{Fault, nearest, state_after, way_to};
use super::wording::{Tone, mentions, times_mentioned};
use crate::engine::{Command, Loss, State, Status};
use crate::model::{Direction, ItemId, RoomId};
use crate::text::count;

/// What a check saw when it passed. `None` where the game gives it nothing to check.
pub(super) type Finding = Result<Option<String>, Fault>;

const MOST_EXITS: usize = 400;

pub(super) struct Checker<'c> {
    pub driver: &'c Driver<'c>,
    pub dialect: &'c Dialect,
    /// The shortest win, or nothing if there is none.
    pub route: &'c [Command],
}

/// The endings that the checks of winning and losing compare.
pub(super) struct Endings {
    win: Option<Result<Ending, Fault>>,
    /// Every item is known to have been taken on the way to it.
    is_bag_full: bool,
    empty_handed: Option<Result<Ending, Fault>>,
}

impl Endings {
    /// What only a win says.
    fn winning_words(&self) -> Option<Ending> {
        let (win, loss) = (self.win.clone()?.ok()?, self.empty_handed.clone()?.ok()?);
        Some(win.without(&loss)).filter(|words| !words.is_silent() && words.tone() != Tone::Lost)
    }
}

impl Checker<'_> {
    fn session(&self) -> Session<'_> {
        self.driver.session(self.dialect)
    }

    fn can_take(&self) -> bool {
        !matches!(self.dialect.take, Take::Unlearnt)
    }

    fn meets_villain(state: &State) -> bool {
        state.status == Status::Lost(Loss::Villain)
    }

    pub fn endings(&self) -> Endings {
        let (game, mut is_bag_full) = (self.driver.game, false);
        let win = (self.can_take() && !self.route.is_empty()).then(|| {
            let mut session = self.session();
            let ending = session.finish(self.route, "the last command of the shortest win");
            let late_words = session.text_since(session.log.len().saturating_sub(3));
            is_bag_full = self.dialect.bag.is_some()
                || game.needs.iter().all(|&item| mentions(&late_words, session.item_name(item)));
            ending.map_err(|fault| self.shortened(&session, fault))
        });
        let empty_handed = nearest(game, &game.start(), |_, _, state| Self::meets_villain(state)).and_then(|way| {
            let mut session = self.session();
            let ending = session.finish(&way, "meeting the villain early");
            (session.state.status != Status::Won).then_some(ending)
        });
        Endings { win, is_bag_full, empty_handed }
    }

    /// The same fault after the fewest commands, if it shows without all that came before.
    fn shortened(&self, session: &Session<'_>, fault: Fault) -> Fault {
        let (game, done) = (self.driver.game, session.state.turn as usize);
        let Some((&last, earlier)) = self.route.get(..done).and_then(<[Command]>::split_last) else { return fault };
        let way = way_to(game, state_after(game, earlier).room()).filter(|way| way.len() < earlier.len());
        let again = way.filter(|_| session.state.status == Status::Playing).and_then(|way| {
            let mut session = self.session();
            session.follow(&way).ok()?;
            session.perform(last).err()
        });
        again.filter(|again| again.detail == fault.detail).unwrap_or(fault)
    }

    pub fn shortest_win(&self, endings: &Endings) -> Finding {
        let Some(win) = endings.win.clone() else { return Ok(None) };
        // Without proof that each item was taken, a game that goes on may only have been badly played.
        let win = win.map_err(|fault| {
            let is_unproven = !endings.is_bag_full && fault.detail.contains("goes on");
            Fault { is_sure: fault.is_sure && !is_unproven, ..fault }
        })?;
        let loss = endings.empty_handed.clone().and_then(Result::ok);
        let own = loss.as_ref().map_or_else(|| win.clone(), |loss| win.without(loss));
        if own.is_silent() && win.tone() != Tone::Won {
            let detail = if loss.is_some() { "just as it does for a player with none" } else { "without a word" };
            return Err(win.fault(format!("with every item, the game ends {detail}"), endings.is_bag_full));
        }
        if own.tone() == Tone::Lost && win.tone() == Tone::Lost {
            return Err(win.fault("with every item, the ending reads like a loss", false));
        }
        Ok(Some(format!("won on the last of {}", count(self.route.len(), "command"))))
    }

    /// The shortest win less its last item, then on to the villain.
    fn one_item_short(&self) -> Option<Vec<Command>> {
        let last = self.route.iter().rposition(|command| matches!(command, Command::Get(_)))?;
        let (game, before) = (self.driver.game, &self.route[..last]);
        let rest = nearest(game, &state_after(game, before), |_, _, state| Self::meets_villain(state))?;
        matches!(self.dialect.take, Take::Typed(_) | Take::Asked(..)).then(|| [before, &rest].concat())
    }

    pub fn early_villain(&self, endings: &Endings) -> Finding {
        let Some(empty_handed) = endings.empty_handed.clone() else { return Ok(None) };
        if let (Ok(loss), Some(Ok(win))) = (&empty_handed, &endings.win)
            && loss.tone() == Tone::Won
            && win.without(loss).is_silent()
        {
            return Err(loss.fault("meeting the villain without the items wins", true));
        }
        let can_get_there = matches!(endings.win, Some(Ok(_)));
        let Some(commands) = self.one_item_short().filter(|_| can_get_there) else {
            return empty_handed.map(|_| Some("meeting the villain without the items ends the game".into()));
        };
        let nearly = self.session().finish(&commands, "meeting the villain one item short");
        // A door to the villain that needs a key keeps an empty-handed player out, and is no fault.
        let is_locked = || {
            let (game, mut session) = (self.driver.game, self.session());
            let way = nearest(game, &game.start(), |_, _, state| Self::meets_villain(state)).unwrap_or_default();
            let _ = session.follow(&way);
            nearly.is_ok() && session.is_waiting() && session.room().is_some_and(|room| room != session.state.room())
        };
        if let Some(fault) = empty_handed.err().filter(|_| !is_locked()) {
            return Err(fault);
        }
        let nearly = nearly?;
        if endings.winning_words().is_some_and(|words| words.without(&nearly).is_silent())
            && nearly.tone() != Tone::Lost
        {
            return Err(nearly.fault("meeting the villain one item short wins", true));
        }
        Ok(Some("lost with no items, and with all but one".into()))
    }

    /// Walks every exit from the start, and then those that need items from along the shortest win.
    pub fn exits(&self) -> Finding {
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
            refused.iter().for_each(|(exit, _)| _ = tour.walked.remove(exit));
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

    /// The nearest item, and the way to it.
    fn first_item(&self) -> Option<(Vec<Command>, ItemId)> {
        let game = self.driver.game;
        let has_item =
            |state: &State| state.status == Status::Playing && !game.world.rooms[state.room()].items.is_empty();
        let way = nearest(game, &game.start(), |_, _, state| has_item(state))?;
        let item = game.world.rooms[state_after(game, &way).room()].items[0];
        Some((way, item))
    }

    /// Types something wrong in the start room and in a room with an item, and checks that nothing comes of it.
    fn refuses(
        &self,
        tries: impl Fn(&mut Session<'_>) -> Vec<(super::dialect::Form, &'static str)>,
    ) -> Result<usize, Fault> {
        let mut tried = 0;
        for way in std::iter::once(Vec::new()).chain(self.first_item().map(|(way, _)| way)) {
            for index in 0.. {
                let mut session = self.session();
                session.follow(&way).map_err(|fault| Fault { is_sure: false, ..fault })?;
                let wrong = tries(&mut session);
                let Some((form, name)) = wrong.get(index).filter(|_| session.state.status == Status::Playing) else {
                    break;
                };
                session.type_in(form, name);
                session.check_still_playing()?;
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

    pub fn bad_direction(&self) -> Finding {
        let Some(form) = &self.dialect.go else { return Ok(None) };
        let tried = self.refuses(|session| {
            session.decline_offers();
            let room = &self.driver.game.world.rooms[session.state.room()];
            let wall = Direction::COMPASS.into_iter().find(|&direction| room.exit(direction).is_none());
            wall.map(Direction::name).into_iter().chain([NO_DIRECTION]).map(|name| (form.clone(), name)).collect()
        })?;
        Ok(Some(format!("{} left the player in place", count(tried, "wrong move"))))
    }

    pub fn bad_item(&self) -> Finding {
        let (Take::Typed(form) | Take::Asked(form, _)) = &self.dialect.take else { return Ok(None) };
        let is_typed = matches!(self.dialect.take, Take::Typed(_));
        let tried = self.refuses(|session| {
            let is_empty = self.driver.game.world.rooms[session.state.room()].items.is_empty();
            let can_be_wrong = (form.has_slot() || is_empty) && (is_typed || session.is_offering());
            can_be_wrong.then(|| (form.clone(), NO_ITEM)).into_iter().collect()
        })?;
        Ok((tried > 0).then(|| "asking for an item that is not there left the player in place".into()))
    }

    pub fn item_twice(&self, endings: &Endings) -> Finding {
        let Some((way, item)) = self.first_item().filter(|_| self.can_take()) else { return Ok(None) };
        let (game, mut session) = (self.driver.game, self.session());
        session
            .follow(&[&way[..], &[Command::Get(item)]].concat())
            .map_err(|fault| Fault { is_sure: false, ..fault })?;
        if session.state.status != Status::Playing {
            return Ok(None);
        }
        let (name, here) = (&game.world.items[item].name, session.state.room());
        let most_in_a_line = |text: &str| text.lines().map(|line| times_mentioned(line, name)).max().unwrap_or(0);
        let shown = most_in_a_line(&session.text_since(0)).max(1);
        let has_two = |session: &Session<'_>| match (&self.dialect.bag, session.last.memory()) {
            (Some((path, _)), Some(memory)) => memory.lists.get(path).is_some_and(|bag| {
                let is_copy = |entry: &&String| mentions(name, entry) || mentions(entry, name);
                let expected = game.items_at(&session.state, crate::model::Place::Bag).count();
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

#[derive(Default)]
struct Tour {
    walked: FxHashSet<(RoomId, Direction)>,
    /// Exits that may be locked.
    refused: Vec<((RoomId, Direction), Fault)>,
    /// A move after which nothing showed the room.
    unseen: Option<Fault>,
}
