//! A program that has been built, and one run of it.

use std::io;

use crate::course::playtest::machine::{Caps, File, Process, Workspace};
use crate::course::playtest::reply::{End, Reply};
use crate::course::playtest::transcript;
use crate::formats::code::Code;

/// The folder of the student's files, which tells their lines from those of a library.
pub(super) const STUDENT: &str = "student/";

pub(super) struct Built<'b> {
    pub code: &'b Code,
    pub workspace: Box<dyn Workspace + 'b>,
    pub arguments: Vec<String>,
    pub data: Vec<File>,
    pub caps: Caps,
    pub shows_leaks: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Game {
    pub seed: usize,
    pub opening: String,
    pub turns: Vec<Turn>,
    /// `Waiting` where it was left unfinished.
    pub end: End,
    /// What a sanitizer or Java said of the end, which the player's own terminal would not have shown in this form.
    pub report: String,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Turn {
    pub typed: String,
    /// The program had shown it as a choice.
    pub is_offered: bool,
    /// It was meant to be refused.
    pub is_bad: bool,
    /// Its label says that it leaves the game.
    pub is_quitting: bool,
    pub reply: String,
}

/// A game that is being played.
pub(super) struct Running<'b> {
    process: Box<dyn Process + 'b>,
    pub game: Game,
}

impl<'b> Built<'b> {
    pub fn new(code: &'b Code, workspace: Box<dyn Workspace + 'b>, arguments: Vec<String>, caps: Caps) -> Self {
        Self { code, workspace, arguments, data: Vec::new(), caps, shows_leaks: false }
    }

    pub fn start(&self, seed: usize) -> io::Result<Running<'_>> {
        self.start_with(seed, None)
    }

    /// Our own part of the program finds the seed, and any other order, in a file.
    pub fn start_with(&self, seed: usize, order: Option<File>) -> io::Result<Running<'_>> {
        let seeded = File { path: ".seed".into(), bytes: seed.to_string().into() };
        let files: Vec<File> = self.data.iter().cloned().chain([seeded]).chain(order).collect();
        let process = self.workspace.start(&self.arguments, &files)?;
        let mut running = Running { process, game: Game { seed, ..Game::default() } };
        running.game.opening = running.listen();
        Ok(running)
    }
}

impl Running<'_> {
    pub fn is_waiting(&self) -> bool {
        self.game.end == End::Waiting
    }

    pub fn take(&mut self, turn: Turn) {
        self.process.send(&turn.typed);
        let reply = self.listen();
        self.game.turns.push(Turn { reply, ..turn });
    }

    /// Ends a game that is still waiting, and notes where it waits.
    pub fn abandon(mut self) -> Game {
        if self.is_waiting() {
            self.game.report = self.process.stop();
        }
        self.game
    }

    fn listen(&mut self) -> String {
        let Reply { mut text, end, .. } = self.process.reply();
        match end {
            End::Waiting => {}
            End::Flooded | End::Stuck => self.game.report = self.process.stop(),
            _ => self.game.report = text.split_off(start_of_report(&text)),
        }
        self.game.end = end;
        text
    }
}

impl Game {
    /// What the program printed last.
    pub fn screen(&self) -> &str {
        self.turns.last().map_or(&self.opening, |turn| &turn.reply)
    }

    pub fn transcript(&self) -> String {
        let turns = self.turns.iter().map(|turn| (Some(shortened(&turn.typed)), turn.reply.as_str()));
        transcript::render(&[(None, self.opening.as_str())].into_iter().chain(turns).collect::<Vec<_>>())
    }

    /// Such as "after `go north`".
    pub fn when(&self) -> String {
        match self.turns.last().map(|turn| turn.typed.as_str()) {
            None => "as it starts".into(),
            Some("") => "after a blank line".into(),
            Some(typed) if typed.trim().is_empty() => "after a line of spaces".into(),
            Some(typed) => format!("after `{}`", shortened(typed)),
        }
    }
}

fn shortened(typed: &str) -> String {
    match typed.chars().count() {
        ..=30 => typed.into(),
        length => format!("{}… ({length} letters)", typed.chars().take(10).collect::<String>()),
    }
}

/// Where a program's own words give way to those of a sanitizer, the C++ library or Java.
fn start_of_report(text: &str) -> usize {
    const OPENINGS: [&str; 4] =
        ["AddressSanitizer:DEADLYSIGNAL", "terminate called", "pure virtual method called", "Exception in thread \""];
    const INSIDE_A_LINE: [&str; 3] = ["==ERROR: ", ": runtime error: ", ": Assertion "];
    let line_start = |at: usize| text[..at].rfind('\n').map_or(0, |end| end + 1);
    let openings = OPENINGS.iter().filter_map(|it| text.find(it));
    let at = openings.chain(INSIDE_A_LINE.iter().filter_map(|it| text.find(it)).map(line_start)).min();
    at.map_or(text.len(), |at| text[..at].strip_suffix(&format!("{}\n", "=".repeat(65))).map_or(at, str::len))
}
