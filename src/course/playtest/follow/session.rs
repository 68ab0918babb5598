//! One game with a program, played side by side with the design's own engine.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashSet;

use crate::course::playtest::form::Form;
use crate::course::playtest::machine::{Machine, Process};
use crate::course::playtest::memory::{Value, Variable};
use crate::course::playtest::reply::{End, Reply};
use crate::course::playtest::wording::{self, Mask, mentions, spaced};
use crate::course::playtest::{Settings, transcript};
use crate::game::engine::{Command, Game, Silent, State, Status, Stream};
use crate::game::model::{ItemId, Place, RoomId};
use crate::text::name_key;

#[derive(Clone, Debug, Default)]
pub(super) enum Take {
    #[default]
    Unlearnt,
    Automatic,
    Typed(Form),
    /// An answer to a prompt of its own, which is given by its signature.
    Asked(Form, String),
}

/// All that has been learnt about a program.
#[derive(Clone, Debug, Default)]
pub(super) struct Dialect {
    /// The answers to the questions before the game.
    pub opening: Vec<String>,
    pub go: Option<Form>,
    pub take: Take,
    /// The variables that hold the player's room, or else the words that come before its name.
    pub place: Vec<Variable>,
    pub lead_in: Option<String>,
    /// The variable that holds the items, and its length at the start.
    pub bag: Option<(Variable, usize)>,
}

/// The reply of a Python program to the last of some lines.
pub(super) type Replay<'d> = &'d dyn Fn(&[String]) -> Reply;

pub(super) struct Driver<'d> {
    /// `None` for the host's command.
    python: Option<Replay<'d>>,
    pub settings: &'d Settings,
    pub game: &'d Game<'d>,
    pub mask: Mask,
    /// Masked lines that the program has printed, and signatures of prompts that took a move, in games not yet over.
    pub ordinary_lines: RefCell<FxHashSet<String>>,
    pub move_prompts: RefCell<FxHashSet<String>>,
    pub machine: &'d dyn Machine,
    is_out_of_time: Box<dyn Fn() -> bool>,
    has_hung: Cell<bool>,
}

impl<'d> Driver<'d> {
    pub fn new(
        python: Option<Replay<'d>>,
        settings: &'d Settings,
        machine: &'d dyn Machine,
        game: &'d Game<'d>,
    ) -> Self {
        let (rooms, items) = (game.world.rooms.iter().map(|it| &*it.name), game.world.items.iter().map(|it| &*it.name));
        let names = rooms.chain(items).chain(game.world.directions().map(|it| it.name() as &str));
        let (mask, (ordinary_lines, move_prompts)) = (Mask::new(names), Default::default());
        Self {
            python,
            settings,
            game,
            mask,
            ordinary_lines,
            move_prompts,
            machine,
            is_out_of_time: machine.timer(),
            has_hung: Cell::new(false),
        }
    }

    /// Whether no more runs will be started: the time is up, or one has already hung.
    pub fn has_given_up(&self) -> bool {
        self.has_hung.get() || (self.is_out_of_time)()
    }

    fn start(&self) -> std::io::Result<Box<dyn Process + 'd>> {
        match self.python {
            Some(replay) => Ok(Box::new(PythonRun { replay, typed: Vec::new() })),
            None => self.machine.start_command(),
        }
    }

    /// Starts a game and answers the opening questions.
    pub fn session<'s>(&'s self, dialect: &'s Dialect) -> Session<'s> {
        let started = (!self.has_given_up()).then(|| self.start());
        let (process, end) = match started {
            Some(Ok(process)) => (Some(process), End::Waiting),
            Some(Err(error)) => (None, End::Unsupported(crate::text::cause(&error))),
            None => (None, End::TimedOut),
        };
        let last = Reply { end, ..Reply::default() };
        let mut session = Session { driver: self, dialect, process, state: self.game.start(), log: Vec::new(), last };
        session.exchange(None);
        for answer in &dialect.opening {
            session.send(answer);
        }
        session.collect_automatically();
        session.remember_as_ordinary();
        session
    }
}

/// One of several games that take turns in the same Python.
struct PythonRun<'r> {
    replay: Replay<'r>,
    typed: Vec<String>,
}

impl Process for PythonRun<'_> {
    fn send(&mut self, line: &str) {
        self.typed.push(line.to_owned());
    }

    fn reply(&mut self) -> Reply {
        (self.replay)(&self.typed)
    }
}

pub(super) struct Session<'s> {
    pub driver: &'s Driver<'s>,
    pub dialect: &'s Dialect,
    process: Option<Box<dyn Process + 's>>,
    /// Where the design says that the game stands.
    pub state: State,
    /// Each line typed, and what the program printed after it.
    pub log: Vec<(Option<String>, String)>,
    pub last: Reply,
}

impl Session<'_> {
    pub fn is_waiting(&self) -> bool {
        self.last.end == End::Waiting
    }

    pub fn is_over(&self) -> bool {
        self.last.end == End::Exited || (self.is_waiting() && wording::offers_another_game(self.last.prompt()))
    }

    pub fn send(&mut self, line: &str) {
        self.exchange(Some(line));
    }

    /// Types a line, and presses Enter at each pause that follows.
    fn exchange(&mut self, line: Option<&str>) {
        const MOST_PAUSES: usize = 40;
        let (mut line, mut text) = (line, String::new());
        for _ in 0..MOST_PAUSES {
            let Some(process) = self.process.as_mut().filter(|_| self.last.end == End::Waiting) else { return };
            line.inspect(|line| process.send(line));
            self.last = process.reply();
            if matches!(self.last.end, End::Stuck | End::TimedOut) {
                self.driver.has_hung.set(true);
            }
            self.log.push((line.map(str::to_owned), self.last.text.clone()));
            let is_pause = self.last.inside.as_ref().is_some_and(|inside| inside.is_pause)
                || (wording::is_pause(self.last.prompt()) && !self.is_over());
            text = text + "\n" + &self.last.text;
            self.last.text.clone_from(&text);
            if !is_pause {
                return;
            }
            line = Some("");
        }
    }

    /// What tells this prompt from the program's others.
    pub fn signature(&self) -> String {
        let line = self.last.inside.as_ref().and_then(|inside| inside.line);
        let prompt = self.last.text.rsplit('\n').next().unwrap_or_default();
        // One line may ask every question, through a function, so a prompt that it prints counts as well.
        let prompt = if prompt.trim().is_empty() && line.is_none() { self.last.prompt() } else { prompt };
        format!("{line:?} {}", self.driver.mask.line(prompt))
    }

    /// Whether a move has been seen to work at this prompt.
    pub fn takes_moves(&self) -> bool {
        self.driver.move_prompts.borrow().contains(&self.signature())
    }

    pub fn is_offering(&self) -> bool {
        let is_learnt = matches!(&self.dialect.take, Take::Asked(_, offer) if *offer == self.signature());
        self.is_waiting() && (is_learnt || wording::offers_an_item(self.last.prompt()))
    }

    pub fn decline_offers(&mut self) {
        for attempt in 0..4 {
            if self.is_offering() {
                let no = wording::yes_or_no(self.last.prompt(), false);
                self.send(&[no.clone(), no.to_lowercase(), "N".into(), "n".into()][attempt]);
            }
        }
    }

    /// Types a command. A later line of it is left out unless the program asks something new.
    pub fn type_in(&mut self, form: &Form, name: &str) {
        let asked = self.signature();
        for (index, line) in form.lines(name).iter().enumerate() {
            if index == 0 || (self.signature() != asked && !self.takes_moves()) {
                self.send(line);
            }
        }
    }

    /// Plays a command in the design alone, and says whether it was allowed.
    pub fn advance(&mut self, command: Command) -> bool {
        let is_allowed = self.driver.game.play(&mut self.state, command, &mut Stream::new(0), &mut Silent).is_ok();
        self.collect_automatically();
        is_allowed
    }

    fn collect_automatically(&mut self) {
        if matches!(self.dialect.take, Take::Automatic) {
            let game = self.driver.game;
            for item in game.items_at(&self.state, Place::Room(self.state.room())).collect::<Vec<_>>() {
                let _ = game.play(&mut self.state, Command::Get(item), &mut Stream::new(0), &mut Silent);
            }
        }
    }

    pub fn remember_as_ordinary(&self) {
        if self.state.status == Status::Playing && self.is_waiting() && !self.is_over() {
            let lines = self.log.iter().rev().take(4).flat_map(|(_, text)| self.driver.mask.lines(text));
            self.driver.ordinary_lines.borrow_mut().extend(lines.map(|(masked, _)| masked));
        }
    }

    /// All that was printed from an exchange on.
    pub fn text_since(&self, exchange: usize) -> String {
        self.log.iter().skip(exchange).map(|(_, text)| text.as_str()).collect::<Vec<_>>().join("\n")
    }

    /// The room that the program has the player in, where its variables or its last words tell.
    pub fn room(&self) -> Option<RoomId> {
        let rooms = &self.driver.game.world.rooms;
        if let Some(memory) = self.last.memory().filter(|_| !self.dialect.place.is_empty()) {
            let names: Vec<String> =
                self.dialect.place.iter().filter_map(|path| memory.get(path)?.text()).map(|it| name_key(it)).collect();
            let is_named = |room: &RoomId| names.contains(&name_key(&rooms[*room].name));
            return std::iter::once(self.state.room()).chain(rooms.ids()).find(is_named);
        }
        let lead_in = self.dialect.lead_in.as_ref()?;
        let shown = |line: &str| {
            let rest = spaced(line).strip_prefix(lead_in.trim_end())?.to_owned();
            let named = rooms.entries().filter(|(_, room)| rest.starts_with(&spaced(&room.name)));
            Some(named.max_by_key(|(id, room)| (room.name.len(), *id == self.state.room()))?.0)
        };
        self.last.text.lines().rev().find_map(shown)
    }

    /// Whether the program has the player where the design does. `None` if nothing tells.
    pub fn is_in_step(&self) -> Option<bool> {
        let room = &self.driver.game.world.rooms[self.state.room()];
        let mut signs = room.description.texts().chain([&*room.name]);
        let is_shown = || signs.any(|sign| mentions(&self.last.text, sign)).then_some(true);
        self.room().map(|room| room == self.state.room()).or_else(is_shown)
    }

    /// How many items the program's own bag has gained.
    pub fn held(&self) -> Option<usize> {
        let (path, at_first) = self.dialect.bag.as_ref()?;
        Some(self.last.memory()?.get(path).and_then(Value::list)?.len().saturating_sub(*at_first))
    }

    pub fn item_name(&self, item: ItemId) -> &str {
        &self.driver.game.world.items[item].name
    }

    pub fn transcript(&self) -> String {
        transcript::render(&self.log)
    }
}
