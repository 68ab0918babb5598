//! A game in progress.

use crate::game::engine;
use crate::game::model::Design;
use crate::output::play::{Options, Session};

/// A game in progress, from [`Design::play`](super::Design::play). It touches no file and no terminal.
pub struct Game<'d> {
    session: Session<'d>,
    text: String,
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It has not ended.
    Playing,
    /// It has ended in a win.
    Won,
    /// It has ended in a loss.
    Lost,
}

impl<'d> Game<'d> {
    pub(super) fn start(design: &'d Design, seed: u64) -> Option<Self> {
        let (session, opening) = Session::start(design, Options::new(design.kind, seed, crate::TIPS))?;
        Some(Self { session, text: opening.text() })
    }

    /// Gives the game one line, as a player would type it, and returns the reply.
    pub fn send(&mut self, line: &str) -> &str {
        self.text = self.session.respond(line).text();
        &self.text
    }

    /// The opening, or else the last reply. Its wording may change between releases.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the game has ended, and how.
    #[must_use]
    pub fn status(&self) -> Status {
        match self.session.status() {
            engine::Status::Playing => Status::Playing,
            engine::Status::Won => Status::Won,
            engine::Status::Lost(_) => Status::Lost,
        }
    }
}
