//! Learns how an item is taken, and which variable is the bag.

use super::{Learner, MOST_RESTARTS, note_crash, return_to};
use crate::course::playtest::fault::Fault;
use crate::course::playtest::follow::dialect;
use crate::course::playtest::follow::session::{Dialect, Driver, Session, Take};
use crate::course::playtest::follow::walk;
use crate::course::playtest::form::Form;
use crate::course::playtest::memory::{Text, Variable};
use crate::course::playtest::reply::Reply;
use crate::course::playtest::wording::{self, NO_ITEM, mentions};
use crate::diagnostic::Tip;
use crate::game::engine::{Command, Status};
use crate::game::model::{ItemId, Place};

/// One item to learn on, and what the program does on the way to it.
struct Trial<'t> {
    driver: &'t Driver<'t>,
    dialect: &'t Dialect,
    way: &'t [Command],
    name: &'t str,
    opening: Reply,
    arrival: Reply,
    /// The signature of the prompt in the item's room.
    prompt: String,
    /// That prompt is about the item, and takes no moves.
    is_offer: bool,
}

/// What shows that a command took the item. Variables are the better evidence, but a bag may be no list.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Evidence {
    Variables,
    Words,
}

type Bag = Option<(Variable, usize)>;

impl Learner<'_> {
    /// Learns how an item is taken, on the nearest that allows it.
    pub fn learn_to_take(&mut self) -> Result<(), Fault> {
        let game = self.driver.game;
        let placed = game.world.items.entries().filter_map(|(id, item)| match item.start {
            Place::Room(room) => Some((walk::way_to(game, room)?, id)),
            _ => None,
        });
        let mut lessons: Vec<(Vec<Command>, ItemId)> = placed.take(40).collect();
        lessons.sort_by_key(|(way, _)| (way.is_empty(), way.len()));
        let stated = self.driver.settings.take.clone();
        let mut failure = None;
        self.crash = None;
        for (way, item) in lessons.iter().take(3) {
            match self.learn_on(way, *item, stated.as_deref()) {
                Ok(()) => return Ok(()),
                Err(fault) => failure = failure.or(Some(fault)),
            }
        }
        self.dialect.take = match stated.as_deref() {
            Some("auto") => Take::Automatic,
            Some(form) => Take::Typed(Form(form.into())),
            None if lessons.is_empty() => Take::Typed(Form("get {name}".into())),
            None => return failure.map_or(Ok(()), |fault| Err(self.crash.take().unwrap_or(fault))),
        };
        Ok(())
    }

    fn learn_on(&mut self, way: &[Command], item: ItemId, stated: Option<&str>) -> Result<(), Fault> {
        let (driver, dialect) = (self.driver, self.dialect.clone());
        let name = &driver.game.world.items[item].name;
        let mut session = driver.session(&dialect);
        let opening = session.last.clone();
        session.follow(way)?;
        let (arrival, prompt, is_offer) = (session.last.clone(), session.signature(), session.is_offering());
        let unlearnt = session.fault(format!("no command was found that takes {name}"), false).with_tip(Tip::StateTake);

        let can_leave = step_out(&mut session);
        if stated.is_none_or(|it| it == "auto")
            && can_leave == Some(true)
            && !is_offer
            && let Some(bag) = was_picked_up_by_itself(&opening, &session.last, name)
        {
            (self.dialect.take, self.dialect.bag) = (Take::Automatic, bag);
            return Ok(());
        }
        let is_offer = is_offer || (can_leave == Some(false) && !driver.move_prompts.borrow().contains(&prompt));
        let trial = Trial { driver, dialect: &dialect, way, name, opening, arrival, prompt, is_offer };
        let forms = dialect::distinct(self.take_forms(&trial, stated), name);
        let by_variables = trial.opening.memory().map(|_| Evidence::Variables);
        for evidence in by_variables.into_iter().chain([Evidence::Words]) {
            if let Some((form, bag)) = trial.search(&forms, evidence, &mut self.crash)? {
                self.dialect.take = if is_offer { Take::Asked(form, trial.prompt) } else { Take::Typed(form) };
                self.dialect.bag = bag;
                return Ok(());
            }
        }
        Err(unlearnt)
    }

    fn take_forms(&self, trial: &Trial<'_>, stated: Option<&str>) -> Vec<Form> {
        let prompt = trial.arrival.prompt();
        match stated {
            Some(form) => vec![Form(form.into())],
            None if wording::is_yes_or_no(prompt) && !wording::asks_for_a_move(prompt) => {
                let others = ["y", "Y", "yes", "Yes", "YES"].map(|yes| Form(yes.into()));
                let yes = Form(wording::yes_or_no(prompt, true));
                std::iter::once(yes).chain(others).chain(self.words.takes(trial.name)).collect()
            }
            None => self.words.takes(trial.name),
        }
    }
}

impl Trial<'_> {
    /// Tries the forms in one game after another, until one takes the item.
    fn search(
        &self,
        forms: &[Form],
        evidence: Evidence,
        crash: &mut Option<Fault>,
    ) -> Result<Option<(Form, Bag)>, Fault> {
        let mut forms = forms.iter().take(if evidence == Evidence::Variables { usize::MAX } else { 80 });
        for _ in 0..MOST_RESTARTS * if self.is_offer { 3 } else { 1 } {
            let mut session = self.driver.session(self.dialect);
            session.follow(self.way)?;
            while session.is_waiting() && session.is_in_step() != Some(false) {
                let Some(form) = forms.next() else { break };
                if let Some(found) = self.attempt(&mut session, form, evidence) {
                    return Ok(Some(found));
                }
                if !return_to(&mut session, &self.prompt) && self.is_offer {
                    break;
                }
            }
            note_crash(crash, &session);
            if forms.len() == 0 {
                break;
            }
        }
        Ok(None)
    }

    fn attempt(&self, session: &mut Session<'_>, form: &Form, evidence: Evidence) -> Option<(Form, Bag)> {
        let used = match evidence {
            Evidence::Variables => try_form(session, form, self.name),
            Evidence::Words => try_form_by_words(session, form, self.name)?,
        };
        let length_at_start = |bag: &Variable| Some(self.opening.memory()?.get(bag)?.list()?.len());
        let bag = gained(&self.arrival, &session.last, self.name)
            .and_then(|(bag, _)| length_at_start(&bag).map(|it| (bag, it)));
        (bag.is_some() || evidence == Evidence::Words).then_some((used, bag))
    }
}

/// The bag, if walking through the item's room was enough to take it.
fn was_picked_up_by_itself(opening: &Reply, after: &Reply, name: &str) -> Option<Bag> {
    let bag = gained(opening, after, name);
    let is_shown = opening.memory().is_none() && mentions(&after.text, name) && !mentions(&opening.text, name);
    (bag.is_some() || is_shown).then_some(bag)
}

/// Types a command, and gives as much of it as the program asked for.
fn try_form(session: &mut Session<'_>, form: &Form, name: &str) -> Form {
    let exchange = session.log.len();
    session.type_in(form, name);
    let typed = session.log[exchange..].iter().filter(|(typed, _)| typed.as_ref().is_some_and(|it| !it.is_empty()));
    Form(form.0.split(';').take(typed.count().max(1)).collect::<Vec<_>>().join(";"))
}

/// Tries a command where only the program's words can tell whether it takes: they must differ from those for nonsense.
fn try_form_by_words(session: &mut Session<'_>, form: &Form, name: &str) -> Option<Form> {
    let (asked, control) = (session.signature(), session.log.len());
    if session.is_offering() {
        let used = try_form(session, form, name);
        return (session.is_waiting() && !session.is_offering()).then_some(used);
    }
    session
        .type_in(&if form.has_slot() && !form.0.contains(';') { form.clone() } else { Form(NO_ITEM.into()) }, NO_ITEM);
    let for_nonsense = session.text_since(control);
    return_to(session, &asked);
    let (before, exchange) = (session.text_since(0), session.log.len());
    let used = try_form(session, form, name);
    let (mask, said) = (&session.driver.mask, session.text_since(exchange));
    let masked = |text| mask.lines(text).map(|(masked, _)| masked).collect::<Vec<_>>();
    let is_echo = |line: &str| mask.lines(&for_nonsense).any(|it| it.0 == line && mentions(it.1, NO_ITEM));
    let is_listed =
        mask.lines(&said).any(|(masked, line)| mentions(line, name) && !before.contains(line) && !is_echo(&masked));
    let is_refused = said.lines().any(|line| !before.contains(line) && wording::is_refusal(line));
    let has_differed = used.has_slot() && !used.0.contains(';') && masked(&said) != masked(&for_nonsense);
    (session.is_waiting() && !is_refused && (is_listed || has_differed)).then_some(used)
}

/// Walks into a neighbouring room. `None` where there is no safe one, and false where the program does not follow.
fn step_out(session: &mut Session<'_>) -> Option<bool> {
    let (game, here) = (session.driver.game, session.state.room());
    let way =
        walk::nearest(game, &session.state, |_, _, state| state.status == Status::Playing && state.room() != here)?;
    let Some(&Command::Go(direction)) = way.first() else { return None };
    session.decline_offers();
    session.advance(Command::Go(direction));
    session.type_in(session.dialect.go.as_ref()?, direction.name());
    Some(session.is_waiting() && session.is_in_step() != Some(false))
}

/// A list that has gained an item, and its earlier length. A list of the words just typed is not the bag.
fn gained(before: &Reply, after: &Reply, item: &str) -> Bag {
    let is_item = |entry: &&Text| !entry.is_empty() && (mentions(item, entry) || mentions(entry, item));
    before.memory()?.iter().find_map(|(variable, old)| {
        let (old, new) = (old.list()?, after.memory()?.get(variable)?.list()?);
        let has_gained = new.iter().filter(is_item).count() > old.iter().filter(is_item).count();
        (has_gained && new.len() > old.len() && old.iter().all(|entry| new.contains(entry)))
            .then(|| (variable.clone(), old.len()))
    })
}
