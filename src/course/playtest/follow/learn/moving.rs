//! Learns the answers to the opening questions, the command that moves, and how to tell where the player is.

use super::{Learner, MOST_RESTARTS, note_crash, return_to};
use crate::course::playtest::fault::Fault;
use crate::course::playtest::follow::dialect::{self, KnownWords};
use crate::course::playtest::follow::session::Session;
use crate::course::playtest::follow::walk;
use crate::course::playtest::form::Form;
use crate::course::playtest::memory::Variable;
use crate::course::playtest::reply::Reply;
use crate::course::playtest::wording::{self, mentions, spaced};
use crate::diagnostic::Tip;
use crate::game::engine::{Command, State, Status};
use crate::game::model::{Direction, Room};
use crate::text::name_key;

const MOST_QUESTIONS: usize = 8;
const MOST_FAILED_SEARCHES: usize = 3;

impl Learner<'_> {
    pub fn learn_to_move(&mut self) -> Result<(), Fault> {
        let direction = self.safe_first_move()?;
        let stated_opening = self.dialect.opening.clone();
        let mut failed_searches = 0;
        while failed_searches < MOST_FAILED_SEARCHES
            && self.dialect.opening.len() < stated_opening.len() + MOST_QUESTIONS
        {
            let prompt = self.driver.session(&self.dialect).last.prompt().to_owned();
            if !is_opening_question(&prompt) {
                let forms = self.move_forms(direction);
                let found = self.search_moves(&forms, direction);
                if self.confirm_likeliest(&forms, found.as_ref(), &prompt, direction) {
                    return Ok(());
                }
                failed_searches += usize::from(found.is_none());
            }
            if !self.answer_question() {
                break;
            }
        }
        self.dialect.opening = stated_opening;
        self.dialect.go = self.driver.settings.go.clone().map(Form);
        if self.dialect.go.is_some() { Ok(()) } else { Err(self.cannot_move(direction)) }
    }

    fn safe_first_move(&self) -> Result<Direction, Fault> {
        let game = self.driver.game;
        let is_safe = |_, _, state: &State| state.status == Status::Playing && state.room() != game.world.start;
        match walk::nearest(game, &game.start(), is_safe).as_deref() {
            Some(&[Command::Go(direction)]) => Ok(direction),
            _ => Err(Fault::new("no move from the start is safe to try", false, String::new())),
        }
    }

    fn move_forms(&self, direction: Direction) -> Vec<Form> {
        let stated = self.driver.settings.go.clone().map(Form);
        stated.map_or_else(|| dialect::distinct(self.words.moves(), direction.name()), |form| vec![form])
    }

    /// A question that was not recognised may have swallowed some of the search's tries, so its find is tried in a new
    /// game. So are the likeliest forms, since a wrong try may have led to a question that swallowed the right one.
    fn confirm_likeliest(&mut self, forms: &[Form], found: Option<&Form>, prompt: &str, direction: Direction) -> bool {
        let likeliest = if wording::asks_for_a_move(prompt) { 6 } else { usize::from(found.is_some()) };
        let (first, others) = (forms.iter().take(likeliest.min(1)), forms.iter().take(likeliest).skip(1));
        first.chain(found).chain(others).any(|form| self.confirm_move(form, direction))
    }

    fn cannot_move(&mut self, direction: Direction) -> Fault {
        let mut session = self.driver.session(&self.dialect);
        session.type_in(&self.move_forms(direction)[0], direction.name());
        let not_found = || session.fault("no command was found that moves the player", false).with_tip(Tip::StateMove);
        self.crash.take().unwrap_or_else(not_found)
    }

    /// Adds the first answer that gets past the question now asked.
    fn answer_question(&mut self) -> bool {
        let first = self.driver.session(&self.dialect);
        let (asked, answers) = (first.signature(), wording::answers(&first.last.text, first.last.prompt()));
        let mut session = first;
        let found = answers.into_iter().find(|answer| {
            if !session.is_waiting() || session.signature() != asked {
                session = self.driver.session(&self.dialect);
            }
            session.send(answer);
            let is_refused = wording::is_refusal(session.last.prompt());
            session.is_waiting() && session.signature() != asked && !is_refused
        });
        self.words = KnownWords::new(self.driver.game.world, self.literals, &session.text_since(0));
        drop(session);
        self.dialect.opening.extend(found.clone());
        found.is_some()
    }

    fn search_moves(&mut self, forms: &[Form], direction: Direction) -> Option<Form> {
        let mut forms = forms.iter();
        for _ in 0..MOST_RESTARTS {
            let mut session = self.driver.session(&self.dialect);
            let opening = session.text_since(0);
            session.advance(Command::Go(direction));
            while session.is_waiting() {
                session.decline_offers();
                let (form, before, asked) = (forms.next()?, session.last.clone(), session.signature());
                let exchange = session.log.len();
                session.type_in(form, direction.name());
                if signs_of_moving(&session, &opening, &before, exchange).is_some() {
                    return Some(form.clone());
                }
                return_to(&mut session, &asked);
            }
            note_crash(&mut self.crash, &session);
        }
        None
    }

    fn confirm_move(&mut self, form: &Form, direction: Direction) -> bool {
        let mut session = self.driver.session(&self.dialect);
        session.decline_offers();
        let (opening, before, exchange) = (session.text_since(0), session.last.clone(), session.log.len());
        let asked = session.signature();
        session.advance(Command::Go(direction));
        session.type_in(form, direction.name());
        let signs = signs_of_moving(&session, &opening, &before, exchange);
        drop(session);
        let Some(signs) = signs else { return false };
        self.driver.move_prompts.borrow_mut().insert(asked);
        (self.dialect.place, self.dialect.lead_in, self.dialect.go) = (signs.0, signs.1, Some(form.clone()));
        true
    }
}

fn is_opening_question(prompt: &str) -> bool {
    let is_question =
        wording::is_yes_or_no(prompt) && !wording::offers_an_item(prompt) || mentions(prompt, "your name");
    is_question && !wording::asks_for_a_move(prompt)
}

/// The variables, and the words before the room's name, that show the player to have left the start for the next room.
fn signs_of_moving(
    session: &Session<'_>,
    opening: &str,
    before: &Reply,
    exchange: usize,
) -> Option<(Vec<Variable>, Option<String>)> {
    let world = session.driver.game.world;
    let (from, to) = (&world.rooms[world.start], &world.rooms[session.state.room()]);
    let (held_start, holds_next) = (variables_holding(before, from), variables_holding(&session.last, to));
    let place: Vec<Variable> = held_start.iter().filter(|it| holds_next.contains(it)).cloned().collect();

    let said = session.text_since(exchange);
    let is_for_the_players_room =
        |it: &String| lead_ins(opening, from).contains(it) && !lead_ins(opening, to).contains(it);
    let lead_in = lead_ins(&said, to).into_iter().find(is_for_the_players_room);

    let names_it = |line: &&str| to.description.texts().chain([&*to.name]).any(|sign| mentions(line, sign));
    let is_news = |line: &str| !session.log[..exchange].iter().any(|(_, text)| text.contains(line));
    let is_told = said.lines().filter(names_it).any(is_news) && (held_start.is_empty() || session.is_offering());
    (session.is_waiting() && (!place.is_empty() || lead_in.is_some() || is_told)).then_some((place, lead_in))
}

fn variables_holding(reply: &Reply, room: &Room) -> Vec<Variable> {
    let variables = reply.memory().into_iter().flatten();
    let holding =
        variables.filter(|(_, value)| value.text().is_some_and(|name| name_key(name) == name_key(&room.name)));
    holding.map(|(variable, _)| variable.clone()).collect()
}

/// The words before a room's name, on each line that has it.
fn lead_ins(text: &str, room: &Room) -> Vec<String> {
    text.lines().map(spaced).filter_map(|line| Some(line[..=line.find(&spaced(&room.name))?].to_owned())).collect()
}
