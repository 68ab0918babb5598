//! What every host calls: the command line, a web page, or a program that uses the library.
//!
//! A file goes through three stages, and a host may stop after any of them. [`Reading`] reads it. [`Reading::check`]
//! decides the [`Rules`] and gives a [`Report`]. [`Report::find_fixes`] tries repairs. A [`Design`] that loads can be
//! solved, played and rendered. All that is `pub` here is a promise, so these types wrap the crate's own and show
//! little of them.

#[cfg(any(test, feature = "editor"))]
pub(crate) mod editor;
mod finding;
mod game;
mod reading;
mod report;
mod rules;

pub use finding::{Edit, Finding, Fix, Shape};
pub use game::{Game, Status};
pub use reading::Reading;
pub use report::{Answer, Report, validate};
pub use rules::Rules;

use crate::game::model;
use crate::output::render::{self, Renderer};
use crate::proof::solve::{self, Budget, Walkthrough};

/// The work that a search may do unless told otherwise: a few seconds' worth.
pub const DEFAULT_BUDGET: u64 = Budget::DEFAULT;

/// A design that loads. It may still break the rules of its assignment, or be impossible to win.
#[derive(Clone, Debug)]
pub struct Design(model::Design);

/// The outcome of [`Design::solve`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Whether the game that the seed deals can be won.
    pub winnable: Answer,
    /// The commands that win, as a player types them.
    pub commands: Vec<String>,
    /// The turns that they take. An action may take none, or several.
    pub turns: u32,
    /// Whether no win takes fewer turns.
    pub optimal: bool,
}

/// Why [`Design::render`] could not make a file.
#[derive(Clone, Debug)]
pub struct RenderError(render::RenderError);

impl Design {
    /// Reads YAML or, where `name` ends in `.py`, a Python program, which is not run.
    ///
    /// # Errors
    /// The report on a file that does not load.
    pub fn load(name: &str, bytes: &[u8]) -> Result<Self, Report> {
        Reading::new(name, bytes).into_design().map_err(|reading| reading.review(DEFAULT_BUDGET))
    }

    pub(crate) fn model(&self) -> &model::Design {
        &self.0
    }

    /// The `title`, or else the stem of the file's name.
    #[must_use]
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// The shortest win of the game that a seed deals.
    #[must_use]
    pub fn solve(&self, seed: u64, budget: u64) -> Solution {
        let found = self.solve_within(seed, &mut Budget::new(budget));
        let Walkthrough { winnable, commands, turns, optimal, .. } = found;
        Solution { winnable: Answer::of(winnable), commands, turns, optimal }
    }

    pub(crate) fn solve_within(&self, seed: u64, budget: &mut Budget<'_>) -> Walkthrough {
        solve::solve(&self.0, seed, budget)
    }

    /// Starts the game that a seed deals. `None` for a cavern whose pieces do not fit.
    #[must_use]
    pub fn play(&self, seed: u64) -> Option<Game<'_>> {
        Game::start(&self.0, seed)
    }

    /// One of the files that `roomwright render` writes, such as `map.svg`.
    ///
    /// # Errors
    /// Where the design has no file of that name.
    pub fn render(&self, file: &str) -> Result<Vec<u8>, RenderError> {
        let options = render::Options { more_fonts: crate::MORE_FONTS, ..render::Options::default() };
        Renderer::new(&self.0, options).and_then(|renderer| renderer.file(file)).map_err(RenderError)
    }
}

impl std::fmt::Display for RenderError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for RenderError {}
