//! The searches that several rules share: whether a design can be won, why not, and whether it has a dead end.

use super::unwinnable::{self, Explanation};
use super::{Cause, dead_end};
use crate::diagnostic::Diagnostic;
use crate::formats::Played;
use crate::game::engine::Game;
use crate::game::model::{Design, Setting, World};
use crate::proof::solve::{self, Answer, Budget};

pub(super) struct Analysis {
    pub winnable: Answer,
    /// `None` where the design is not known to be winnable.
    pub dead_ends: Option<Answer>,
    /// Why a design with rooms cannot be won.
    pub explanation: Option<Explanation>,
    pub dead_end: Option<Diagnostic>,
    /// What stands in the way of winning, or makes the dead end, for a repair to work on.
    pub cause: Option<Cause>,
    /// Running the program gave another answer than its map does, so the map explains nothing.
    pub is_overruled: bool,
}

impl Analysis {
    pub fn of(design: &Design, budget: &mut Budget<'_>) -> Self {
        match &design.setting {
            Setting::Rooms(world) => Self::of_rooms(design, world, budget),
            // Every deal leaves the escape reachable and every move can be walked back, so only a deal can fail.
            Setting::Cavern(cavern) if cavern.pieces_fit() => Self::new(Answer::Yes, Some(Answer::No)),
            Setting::Cavern(_) => Self::new(Answer::No, None),
        }
    }

    /// What the map says is kept only as far as play bears it out.
    pub fn borne_out_by(self, played: Option<&Played>) -> Self {
        match played.map(answer_of) {
            Some(answer) if answer != self.winnable => Self { is_overruled: true, ..Self::new(answer, None) },
            _ => self,
        }
    }

    fn new(winnable: Answer, dead_ends: Option<Answer>) -> Self {
        Self { winnable, dead_ends, explanation: None, dead_end: None, cause: None, is_overruled: false }
    }

    fn of_rooms(design: &Design, world: &World, budget: &mut Budget<'_>) -> Self {
        let verdict = solve::verdict(world, budget);
        let mut analysis = Self::new(verdict.winnable, verdict.dead_ends);
        if let Some(draw) = verdict.lost_draw {
            let (explanation, cause) = unwinnable::explain(design, &Game::new(world, draw), budget);
            (analysis.explanation, analysis.cause) = (Some(explanation), Some(cause));
        }
        if let Some((draw, path)) = verdict.dead_end {
            let (diagnostic, cause) = dead_end::explain(&Game::new(world, draw), &path, budget);
            (analysis.dead_end, analysis.cause) = (Some(diagnostic), cause);
        }
        analysis
    }
}

pub(super) fn answer_of(played: &Played) -> Answer {
    match played {
        Played::Won => Answer::Yes,
        Played::Unwinnable(_) => Answer::No,
        Played::Unknown(_) => Answer::Unknown,
    }
}
