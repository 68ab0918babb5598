//! Playing a pitch or a quest, by typed commands or from a menu.

mod fingerprint;
mod hint;
mod map;
mod narrate;
mod parse;
mod progress;
mod request;
mod save;
#[cfg(any(test, feature = "editor"))]
mod view;

use std::cell::OnceCell;

pub(crate) use save::SaveStore;

use super::{Awaiting, FAREWELL, Options, Position, Reply, introduce};
use crate::game::engine::{Command, Event, Status};
use crate::game::model::{Design, World};
use crate::output::layout;
use crate::proof::solve::Budget;
use crate::text::{count, excerpt};
use hint::Hints;
use map::Cells;
use narrate::Narrator;
use parse::{CommandParser, GameNames};
use progress::Progress;
use request::{FREE_COMMANDS, NotUnderstood, PlayerRequest};
use save::SaveError;

pub(super) struct Adventure<'d> {
    design: &'d Design,
    options: Options,
    progress: Progress<'d>,
    vocabulary: GameNames,
    hints: Hints,
    /// Worked out when `map` is first asked for.
    grid: OnceCell<Cells>,
    /// What the player was last told of this room, so that a change can be shown.
    view: Vec<String>,
    has_quit: bool,
}

impl<'d> Adventure<'d> {
    pub fn start(design: &'d Design, world: &'d World, options: Options, reply: &mut Reply) -> Self {
        let progress = Progress::new(world, options.seed);
        let vocabulary = GameNames::new(&progress.game);
        introduce(design, &options, |text| progress.fill(text), reply);
        let mut adventure = Self {
            design,
            options,
            progress,
            vocabulary,
            hints: Hints::default(),
            grid: OnceCell::new(),
            view: Vec::new(),
            has_quit: false,
        };
        adventure.narrator(reply).instructions();
        adventure.look(reply);
        adventure
    }

    pub fn respond(&mut self, line: &str, reply: &mut Reply) {
        match self.parse(line) {
            Ok(PlayerRequest::Turns(commands)) => return self.take_turns(&commands, reply),
            Ok(PlayerRequest::Look) => return self.look(reply),
            Ok(PlayerRequest::Undo) => return self.undo(reply),
            Ok(PlayerRequest::Load(file)) => {
                if self.load(file, reply) {
                    return self.look(reply);
                }
            }
            Ok(PlayerRequest::Quit) => {
                self.has_quit = true;
                reply.say(FAREWELL);
                return;
            }
            Ok(PlayerRequest::Save(file)) => self.save(file, reply),
            Ok(PlayerRequest::Examine(item)) => self.narrator(reply).examine(item),
            Ok(PlayerRequest::Inventory) => self.narrator(reply).inventory(),
            Ok(PlayerRequest::Help) => {
                self.restate_goal(reply);
                self.narrator(reply).help();
            }
            Ok(PlayerRequest::Hint) => {
                _ = reply.say(self.hints.hint(&self.progress, &mut Budget::new(self.options.budget)));
            }
            Ok(PlayerRequest::Map) => {
                let grid = self.grid.get_or_init(|| layout::grid(self.world()).cells);
                map::draw(&self.progress, grid, reply);
            }
            Err(_) if self.status() != Status::Playing => _ = reply.refuse(narrate::GAME_OVER),
            Err(reason) => self.narrator(reply.refuse(reason.to_string())).possibilities(),
        }
        self.narrator(reply).menu();
    }

    fn parse(&self, line: &str) -> Result<PlayerRequest, NotUnderstood> {
        CommandParser { vocabulary: &self.vocabulary, progress: &self.progress, menu: self.options.menu }.parse(line)
    }

    fn narrator<'a>(&'a self, reply: &'a mut Reply) -> Narrator<'a, 'd> {
        Narrator { progress: &self.progress, menu: self.options.menu, can_save: self.options.saves.is_some(), reply }
    }

    fn world(&self) -> &'d World {
        self.progress.game.world
    }

    fn take_turns(&mut self, commands: &[Command], reply: &mut Reply) {
        let played_before = self.progress.history.len();
        let mut has_moved = false;
        for &command in commands {
            match self.progress.play(command) {
                Ok(events) if events.is_empty() => _ = reply.say("Done."),
                Ok(events) => {
                    for event in events {
                        match event {
                            Event::Entered(_) => has_moved = true,
                            Event::Described(view) => {
                                self.view = view.into_iter().flatten().map(|it| self.progress.fill(it)).collect();
                            }
                            _ => {}
                        }
                        self.narrator(reply).event(event);
                    }
                }
                Err(refusal) => self.narrator(reply).refusal(command, refusal),
            }
            if self.status() != Status::Playing {
                break;
            }
        }
        if self.status() == Status::Playing && !has_moved {
            self.describe_changes(reply);
        }
        if self.status() == Status::Playing || self.progress.history.len() > played_before {
            self.narrator(reply).situation();
        }
    }

    fn look(&mut self, reply: &mut Reply) {
        self.view.clear();
        self.describe_changes(reply);
        self.narrator(reply).situation();
    }

    /// The room's name, and whatever its descriptions say that the player has not just read.
    fn describe_changes(&mut self, reply: &mut Reply) {
        self.narrator(reply).heading(self.progress.room());
        let known = std::mem::replace(&mut self.view, self.progress.view());
        for text in self.view.iter().filter(|text| !known.contains(text)) {
            reply.say(text.clone());
        }
    }

    fn restate_goal(&self, reply: &mut Reply) {
        if let Some(goal) = &self.design.goal {
            reply.say(format!("Goal: {}", self.progress.fill(goal))).gap();
        }
    }

    fn undo(&mut self, reply: &mut Reply) {
        let Some((&last, earlier)) = self.progress.history.split_last() else {
            return self.narrator(reply.refuse("There is nothing to undo.")).menu();
        };
        reply.say(format!("You take back \"{}\".", self.progress.game.spell(last)));
        self.progress = self.progress.rewound(earlier.len());
        self.look(reply);
    }

    /// The store, and the name that was typed or else the store's usual one.
    fn slot(&self, named: Option<String>, reply: &mut Reply) -> Option<(&dyn SaveStore, String)> {
        let Some(store) = self.options.saves.as_deref() else {
            reply.refuse("This game cannot be saved or loaded.");
            return None;
        };
        Some((store, named.unwrap_or_else(|| store.usual_name())))
    }

    fn save(&self, named: Option<String>, reply: &mut Reply) {
        let Some((store, name)) = self.slot(named, reply) else { return };
        match save::write(store, &name, self.design, &self.progress) {
            Ok(None) => reply.say(format!("Saved to {name}.")),
            Ok(Some(kept)) => reply.say(format!("Saved to {name}. It held another game, which is kept as {kept}.")),
            Err(why) => reply.refuse(format!("Cannot save to {}: {why}.", excerpt(&name))),
        };
    }

    /// Returns whether a game was loaded.
    fn load(&mut self, named: Option<String>, reply: &mut Reply) -> bool {
        let Some((store, name)) = self.slot(named, reply) else { return false };
        let refuse = |why: &SaveError| _ = reply.refuse(format!("Cannot load {}: {why}.", excerpt(&name)));
        let Ok(loaded) = save::read(store, &name, self.design, self.world()).inspect_err(refuse) else { return false };
        (self.progress, self.vocabulary, self.hints) = (loaded.progress, loaded.vocabulary, Hints::default());
        let seed = if self.world().has_chance() { format!(", with seed {}", self.seed()) } else { String::new() };
        reply.say(format!("Loaded {name}: {} played{seed}.", count(self.turn() as usize, "turn")));
        if loaded.is_reworded {
            reply.say("The design's wording has changed since then, but it plays the same.");
        }
        self.restate_goal(reply);
        true
    }

    pub fn status(&self) -> Status {
        self.progress.state.status
    }

    pub fn turn(&self) -> u32 {
        self.progress.state.turn
    }

    pub fn seed(&self) -> u64 {
        self.progress.seed
    }

    pub fn awaiting(&self) -> Awaiting {
        match self.status() {
            _ if self.has_quit => Awaiting::Exit,
            Status::Playing => Awaiting::Command,
            Status::Lost(_) => Awaiting::SecondChance,
            Status::Won => Awaiting::Nothing,
        }
    }

    pub fn is_second_chance(&self, line: &str) -> bool {
        matches!(
            self.parse(line),
            Ok(PlayerRequest::Undo | PlayerRequest::Load(_) | PlayerRequest::Hint | PlayerRequest::Map)
        )
    }

    fn choices(&self) -> Vec<String> {
        let choices = if self.status() == Status::Playing { self.progress.choices() } else { Vec::new() };
        choices.into_iter().map(|choice| self.progress.game.spell(choice)).collect()
    }

    pub fn completions(&self) -> Vec<String> {
        let name = |item| &self.world().items[item].name;
        let mut completions = self.choices();
        for verb in ["take", "pick up"] {
            completions.extend(self.progress.floor().map(|item| format!("{verb} {}", name(item))));
        }
        let in_view = self.progress.floor().chain(self.progress.bag());
        completions.extend(in_view.map(|item| format!("examine {}", name(item))));
        completions.dedup();
        completions.extend(FREE_COMMANDS.map(String::from));
        completions
    }

    pub fn position(&self) -> Position<'d> {
        let world = self.world();
        Position::Rooms {
            room: &world.rooms[self.progress.room()].name,
            inventory: self.progress.bag().map(|item| world.items[item].name.as_str()).collect(),
            choices: self.options.menu.then(|| self.choices()),
        }
    }
}
