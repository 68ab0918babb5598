//! The texts that a request holds, and the ways in which a request can fail.

use serde::Deserialize;

use crate::api::Rules;
use crate::diagnostic::{Rule, Tips};
use crate::formats::write::change::Refusal;
use crate::formats::{self, Overrides, Reading, Source};
use crate::game::model::Design;
use crate::output::render::RenderError;
use crate::proof::check::RuleSet;

/// The game that the map, the shortest win and the documents show, as on the command line.
pub(super) const SEED: u64 = 0;
/// The page has buttons where the command line has words about flags.
pub(super) const TIPS: Tips = Tips::NONE;

/// A design or a rules file.
#[derive(Deserialize)]
pub(super) struct Text {
    pub name: String,
    pub text: String,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("the engine did not understand the request: {0}")]
    Request(#[from] serde_json::Error),
    #[error("the design has a mistake, which must be fixed first")]
    DoesNotLoad,
    #[error("line {line} of {name} has a mistake: {message}")]
    Rules { name: String, line: usize, message: String },
    #[error("the dragons, traps and exits do not fit on the board, so the game cannot start")]
    CannotDeal,
    #[error("there is no design, map or Python program among these files")]
    NothingToRead,
    #[error(transparent)]
    Change(#[from] Refusal),
    #[error(transparent)]
    Render(#[from] RenderError),
}

impl Text {
    pub fn source(&self) -> Source {
        Source::new(&self.name, self.text.clone())
    }

    pub fn read(&self) -> Reading {
        formats::read(&self.name, self.text.as_bytes(), &Overrides::default())
    }

    pub fn load(&self) -> Result<Design, Failure> {
        let reading = self.read();
        let loads = reading.design().is_some();
        reading.draft.filter(|_| loads).ok_or(Failure::DoesNotLoad)
    }

    pub fn rules(&self) -> Result<Rules, Failure> {
        Rules::read(&self.name, self.text.as_bytes()).map_err(|report| {
            let (line, message) = report.findings().next().map(|first| (first.line, first.message)).unwrap_or_default();
            Failure::Rules { name: self.name.clone(), line, message }
        })
    }

    /// The rules for a design. The editor makes the storyboard and the procedures, so it does not ask for them.
    pub fn rules_for_a_design(&self) -> Result<RuleSet, Failure> {
        let mut rules = self.rules()?.rubric().rules.clone();
        for &rule in Rule::OF_SUBMISSIONS {
            rules.set(rule, None);
        }
        Ok(rules)
    }
}
