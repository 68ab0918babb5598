//! A game in progress: a line goes in, and text and a status come out. There is no terminal here.

mod adventure;
mod cavern;
mod reply;
#[cfg(any(test, feature = "editor"))]
pub(crate) mod scene;
mod words;

use std::sync::Arc;

use serde::Serialize;

pub(crate) use adventure::SaveStore;
pub(crate) use reply::{Reply, ReplyLine, Tone};

use crate::diagnostic::{Tip, Tips};
use crate::game::engine::Status;
use crate::game::model::{Design, Kind, Setting, World};
use crate::proof::solve::Budget;
use adventure::Adventure;
use cavern::Expedition;

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub seed: u64,
    /// Whether a game with rooms offers numbered choices.
    pub menu: bool,
    /// Whether a cavern's moves arrive as single key presses, in which case its board is drawn after each.
    pub single_keys: bool,
    /// Without one, the game cannot be saved or loaded.
    pub saves: Option<Arc<dyn SaveStore>>,
    pub tips: Tips,
    /// The work that one `hint` may do.
    pub budget: u64,
}

impl Options {
    /// The way that a design of this kind is played by default.
    pub fn new(kind: Kind, seed: u64, tips: Tips) -> Self {
        let menu = kind == Kind::Quest;
        Self { seed, menu, single_keys: false, saves: None, tips, budget: Budget::DEFAULT }
    }
}

/// What a session waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Awaiting {
    Command,
    /// A move in a cavern.
    Key,
    /// A guess in a cavern.
    Guess,
    /// The game is lost, but `undo` or `load` would revive it.
    SecondChance,
    /// The game is over. Further lines are still answered.
    Nothing,
    /// The player has quit.
    Exit,
}

pub(crate) struct Session<'d>(Playing<'d>);

enum Playing<'d> {
    Rooms(Box<Adventure<'d>>),
    Cavern(Box<Expedition<'d>>),
}

impl<'d> Session<'d> {
    /// Deals the game of a seed and introduces it. `None` for a cavern whose pieces do not fit.
    pub fn start(design: &'d Design, options: Options) -> Option<(Self, Reply)> {
        let mut reply = Reply::default();
        let playing = match &design.setting {
            Setting::Rooms(world) => Playing::Rooms(Box::new(Adventure::start(design, world, options, &mut reply))),
            Setting::Cavern(cavern) => {
                Playing::Cavern(Box::new(Expedition::start(design, cavern, &options, &mut reply)?))
            }
        };
        Some((Self(playing), reply))
    }

    /// Answers one line, whatever is in it.
    pub fn respond(&mut self, line: &str) -> Reply {
        let mut reply = Reply::default();
        match &mut self.0 {
            Playing::Rooms(adventure) => adventure.respond(line, &mut reply),
            Playing::Cavern(expedition) => expedition.respond(line, &mut reply),
        }
        reply
    }

    pub fn status(&self) -> Status {
        match &self.0 {
            Playing::Rooms(adventure) => adventure.status(),
            Playing::Cavern(expedition) => expedition.status(),
        }
    }

    pub fn awaiting(&self) -> Awaiting {
        match &self.0 {
            Playing::Rooms(adventure) => adventure.awaiting(),
            Playing::Cavern(expedition) => expedition.awaiting(),
        }
    }

    /// Whether a line is one of the commands that still mean something after a loss.
    pub fn is_second_chance(&self, line: &str) -> bool {
        matches!(&self.0, Playing::Rooms(adventure) if adventure.is_second_chance(line))
    }

    /// The commands worth typing now.
    pub fn completions(&self) -> Vec<String> {
        match &self.0 {
            Playing::Rooms(adventure) => adventure.completions(),
            Playing::Cavern(_) => Vec::new(),
        }
    }

    pub fn snapshot(&self, reply: &Reply) -> Snapshot<'d> {
        let (position, turn, seed) = match &self.0 {
            Playing::Rooms(adventure) => (adventure.position(), adventure.turn(), adventure.seed()),
            Playing::Cavern(expedition) => (expedition.position(), expedition.turn(), expedition.seed()),
        };
        Snapshot { position, turn, status: self.status().name(), text: reply.text(), seed }
    }
}

/// One line of `play --format json`.
#[derive(Debug, Serialize)]
pub(crate) struct Snapshot<'d> {
    #[serde(flatten)]
    pub position: Position<'d>,
    pub turn: u32,
    pub status: &'static str,
    pub text: String,
    pub seed: u64,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Position<'d> {
    Rooms {
        room: &'d str,
        inventory: Vec<&'d str>,
        /// The commands that the menu numbers, in menu play.
        #[serde(skip_serializing_if = "Option::is_none")]
        choices: Option<Vec<String>>,
    },
    Cavern {
        position: [i32; 2],
        treasure: i64,
        points: i64,
        dragons_visited: usize,
    },
}

/// Whether two seeds can deal two games.
pub(crate) fn has_chance(design: &Design) -> bool {
    design.world().is_none_or(World::has_chance)
}

/// The title, the goal and the story. `fill` puts in the values that were drawn.
fn introduce(design: &Design, &Options { seed, tips, .. }: &Options, fill: impl Fn(&str) -> String, reply: &mut Reply) {
    reply.add(Tone::Title, fill(&design.title));
    if let Some(goal) = &design.goal {
        reply.gap().add(Tone::Heading, format!("Goal: {}", fill(goal)));
    }
    if let Some(story) = design.story.as_ref().or(design.theme.as_ref()) {
        reply.gap().say(fill(story));
    }
    if has_chance(design) {
        let again = (tips.sentence)(Tip::ReplaySeed(seed)).map(|sentence| format!(" ({sentence})"));
        reply.gap().add(Tone::Aside, format!("Seed: {seed}{}", again.unwrap_or_default()));
    }
    reply.gap();
}

const FAREWELL: &str = "Thanks for playing.";
