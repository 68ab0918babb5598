//! Learns how a program wants to be spoken to, by trying the likely commands and watching what they do.

use super::dialect::{self, Form, Vocabulary};
use super::reply::{End, Reply};
use super::session::{Dialect, Driver, NO_DIRECTION, NO_ITEM, Session, Take};
use super::walk::{self, Fault};
use super::wording::{self, mentions, spaced};
use crate::game::engine::{Command, Status};
use crate::game::model::{Direction, ItemId, Place, Room};
use crate::text::name_key;

/// Runs that one search may lose to a command that ends or crashes the program.
const MOST_RESTARTS: usize = 14;
const MOST_QUESTIONS: usize = 8;

pub(super) struct Learner<'l> {
    driver: &'l Driver<'l>,
    pub dialect: Dialect,
    literals: &'l [String],
    vocabulary: Vocabulary,
    /// The first crash at a command that was tried.
    crash: Option<Fault>,
}

impl<'l> Learner<'l> {
    pub fn new(driver: &'l Driver<'l>, literals: &'l [String]) -> Result<Self, Fault> {
        let dialect = Dialect { opening: driver.settings.answers.clone(), ..Dialect::default() };
        let session = driver.session(&dialect);
        session.check_health()?;
        if !session.is_waiting() {
            return Err(session.fault("the program ends without asking for a move", false));
        }
        let vocabulary = Vocabulary::new(driver.game.world, literals, &session.text_since(0));
        drop(session);
        Ok(Self { driver, dialect, literals, vocabulary, crash: None })
    }

    /// Learns the opening questions, the command that moves, and how to tell where the player is.
    pub fn learn_to_move(&mut self) -> Result<(), Fault> {
        let game = self.driver.game;
        let is_safe = |_, _, state: &crate::game::engine::State| {
            state.status == Status::Playing && state.room() != game.world.start
        };
        let Some(&[Command::Go(direction)]) = walk::nearest(game, &game.start(), is_safe).as_deref() else {
            return Err(Fault::new("no move from the start is safe to try", false, String::new()));
        };
        let stated = self.driver.settings.go.clone().map(Form);
        let forms_of = |vocabulary: &Vocabulary| {
            stated.clone().map_or_else(|| dialect::distinct(vocabulary.moves(), direction.name()), |it| vec![it])
        };
        let stated_opening = self.dialect.opening.clone();
        let mut searches = 0;
        while searches < 3 && self.dialect.opening.len() < stated_opening.len() + MOST_QUESTIONS {
            let prompt = self.driver.session(&self.dialect).last.prompt().to_owned();
            let is_question =
                wording::is_yes_or_no(&prompt) && !wording::offers_an_item(&prompt) || mentions(&prompt, "your name");
            if !is_question || wording::asks_for_a_move(&prompt) {
                searches += 1;
                // A question that was not recognised has swallowed some of the tries, so the find is tried afresh.
                let forms = forms_of(&self.vocabulary);
                let found = self.search_moves(&forms, direction);
                // So are the likeliest, as a wrong try may have led to a question that swallows the right one.
                let likeliest = if wording::asks_for_a_move(&prompt) { 6 } else { usize::from(found.is_some()) };
                for form in
                    forms.iter().take(likeliest.min(1)).chain(&found).chain(forms.iter().take(likeliest).skip(1))
                {
                    if self.confirm_move(form, direction) {
                        return Ok(());
                    }
                }
                searches -= usize::from(found.is_some());
            }
            if !self.answer_question() {
                break;
            }
        }
        self.dialect.opening = stated_opening;
        if stated.is_some() {
            self.dialect.go = stated;
            return Ok(());
        }
        let mut session = self.driver.session(&self.dialect);
        session.type_in(&forms_of(&self.vocabulary)[0], direction.name());
        let detail =
            "no command was found that moves the player; state it with --move, and any opening answers with --answer";
        Err(self.crash.take().unwrap_or_else(|| session.fault(detail, false)))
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
        self.vocabulary = Vocabulary::new(self.driver.game.world, self.literals, &session.text_since(0));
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
        let dialect = self.dialect.clone();
        let driver = self.driver;
        let name = &driver.game.world.items[item].name;
        let arrive = || -> Result<(Session<'_>, Reply), Fault> {
            let mut session = driver.session(&dialect);
            let opening = session.last.clone();
            session.follow(way).map(|()| (session, opening))
        };
        let (mut session, opening) = arrive()?;
        let (arrival, offer) = (session.last.clone(), session.signature());
        let unlearnt = session.fault(format!("no command was found that takes {name}; state it with --take"), false);
        let is_offer = session.is_offering();
        let can_leave = step_out(&mut session);
        let carried = gained(&opening, &session.last, name);
        let is_shown =
            opening.memory().is_none() && mentions(&session.last.text, name) && !mentions(&opening.text, name);
        if stated.is_none_or(|it| it == "auto")
            && can_leave == Some(true)
            && !is_offer
            && (carried.is_some() || is_shown)
        {
            (self.dialect.take, self.dialect.bag) = (Take::Automatic, carried);
            return Ok(());
        }
        let is_offer = is_offer || (can_leave == Some(false) && !driver.move_prompts.borrow().contains(&offer));
        let yes = Form(wording::yes_or_no(arrival.prompt(), true));
        let forms = match stated {
            Some(form) => vec![Form(form.into())],
            None if wording::is_yes_or_no(arrival.prompt()) && !wording::asks_for_a_move(arrival.prompt()) => {
                let others = ["y", "Y", "yes", "Yes", "YES"].map(|yes| Form(yes.into()));
                std::iter::once(yes).chain(others).chain(self.vocabulary.takes(name)).collect()
            }
            None => self.vocabulary.takes(name),
        };
        let forms = dialect::distinct(forms, name);
        // Variables are the better evidence, but a program may keep its items in no list.
        for by_memory in [true, false].into_iter().filter(|&by_memory| !by_memory || opening.memory().is_some()) {
            let mut forms = forms.iter().take(if by_memory { usize::MAX } else { 80 });
            for _ in 0..MOST_RESTARTS * if is_offer { 3 } else { 1 } {
                let (mut session, _) = arrive()?;
                while session.is_waiting() && session.is_in_step() != Some(false) {
                    let Some(form) = forms.next() else { break };
                    let form = if by_memory {
                        Some(try_form(&mut session, form, name))
                    } else {
                        try_form_by_words(&mut session, form, name)
                    };
                    let bag = gained(&arrival, &session.last, name);
                    let bag = bag
                        .and_then(|(path, _)| Some((opening.memory()?.lists.get(&path)?.len(), path)))
                        .map(|(length, path)| (path, length));
                    if let Some(form) = form.filter(|_| bag.is_some() || !by_memory) {
                        self.dialect.take = if is_offer { Take::Asked(form, offer) } else { Take::Typed(form) };
                        self.dialect.bag = bag;
                        return Ok(());
                    }
                    if !return_to(&mut session, &offer) && is_offer {
                        break;
                    }
                }
                note_crash(&mut self.crash, &session);
                if forms.len() == 0 {
                    break;
                }
            }
        }
        Err(unlearnt)
    }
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

/// Backs out of any question that a try has led to.
fn return_to(session: &mut Session<'_>, signature: &str) -> bool {
    for answer in ["no", NO_DIRECTION] {
        if session.signature() != signature && !session.takes_moves() {
            session.send(answer);
        }
    }
    session.signature() == signature
}

/// A menu that wants a number crashes at any word, which shows only that it has not been understood.
fn note_crash(first: &mut Option<Fault>, session: &Session<'_>) {
    if first.is_none() && matches!(&session.last.end, End::Crashed(cause) if !cause.contains("int()")) {
        *first = session.check_health().err();
    }
}

/// A list that has gained an item, and its earlier length. A list of the words just typed is not the bag.
fn gained(before: &Reply, after: &Reply, item: &str) -> Option<(String, usize)> {
    let is_item = |entry: &&String| !entry.is_empty() && (mentions(item, entry) || mentions(entry, item));
    before.memory()?.lists.iter().find_map(|(path, old)| {
        let new = after.memory()?.lists.get(path)?;
        let has_gained = new.iter().filter(is_item).count() > old.iter().filter(is_item).count();
        (has_gained && new.len() > old.len() && old.iter().all(|entry| new.contains(entry)))
            .then(|| (path.clone(), old.len()))
    })
}

/// The variables, and the words before the room's name, that show the player to have left the start for the next room.
fn signs_of_moving(
    session: &Session<'_>,
    opening: &str,
    before: &Reply,
    exchange: usize,
) -> Option<(Vec<String>, Option<String>)> {
    let world = session.driver.game.world;
    let (from, to) = (&world.rooms[world.start], &world.rooms[session.state.room()]);
    let holds = |reply: &Reply, path: &str, room: &Room| {
        reply.memory().and_then(|it| it.texts.get(path)).is_some_and(|name| name_key(name) == name_key(&room.name))
    };
    let paths = before.memory().into_iter().flat_map(|memory| memory.texts.keys());
    let place: Vec<String> =
        paths.filter(|it| holds(before, it, from) && holds(&session.last, it, to)).cloned().collect();
    let lead_ins = |text: &str, room: &Room| -> Vec<String> {
        let lines = text.lines().map(spaced);
        lines.filter_map(|line| Some(line[..=line.find(&spaced(&room.name))?].to_owned())).collect()
    };
    let (said, old) = (session.text_since(exchange), lead_ins(opening, from));
    let was_for_others = |lead_in: &String| lead_ins(opening, to).contains(lead_in);
    let lead_in = lead_ins(&said, to).into_iter().find(|lead_in| old.contains(lead_in) && !was_for_others(lead_in));
    let names_it = |line: &&str| std::iter::once(&to.name).chain(&to.description).any(|sign| mentions(line, sign));
    let is_news = |line: &str| !session.log[..exchange].iter().any(|(_, text)| text.contains(line));
    let has_no_variable = before.memory().is_none_or(|it| !it.texts.keys().any(|path| holds(before, path, from)));
    let is_told = said.lines().filter(names_it).any(is_news) && (has_no_variable || session.is_offering());
    (session.is_waiting() && (!place.is_empty() || lead_in.is_some() || is_told)).then_some((place, lead_in))
}
