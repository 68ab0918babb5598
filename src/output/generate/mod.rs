//! New designs on demand.
//!
//! A floor plan is grown on a grid (`plan`), dressed in a theme (`draft`), and given its items or its puzzles
//! (`quest`) and perhaps a fault (`flaw`). The text is then read back and checked like anyone else's.
//!
//! A seed must give the same design in later releases. So all chance comes from one [`Stream`], and nothing depends on
//! which of several routes a search happens to find.

mod answer_key;
mod draft;
mod error;
mod flaw;
mod names;
mod plan;
mod quest;
mod request;
mod sampling;
#[cfg(test)]
mod tests;
mod theme;

pub(crate) use answer_key::{Answers, answer_key};
pub(crate) use error::{Rejected, RequestError};
pub(crate) use request::{Difficulty, Options, Request};
pub(crate) use theme::Theme;

use crate::diagnostic::Rule;
use crate::formats::{self, Overrides};
use crate::game::engine::{Game, Stream};
use crate::game::model::Kind;
use crate::proof::check::{self, Report};
use crate::proof::solve::{self, Answer, Budget, Solution, Solved};
use draft::Draft;
use plan::{FloorPlan, Lair};

/// The checked design of a seed. Its text is the report's source.
pub(crate) fn generate(request: &Request<'_>, seed: u64) -> Result<Report, Rejected> {
    let text = compose(request, seed).ok_or(Rejected::NoPlaceForFlaw(seed))?;
    let report = check::check(
        formats::read("generated.yaml", text.as_bytes(), &Overrides::default()),
        None,
        &mut Budget::default(),
    );

    let planted = request.flaw.map(|flaw| flaw.rule);
    let is_expected =
        |rule| planted == Some(rule) || request.flaw.is_some_and(|flaw| flaw.companions().contains(&rule));
    let found = |rule| report.diagnostics.iter().any(|diagnostic| diagnostic.rule == rule);
    if !report.diagnostics.iter().all(|diagnostic| is_expected(diagnostic.rule)) {
        Err(Rejected::UnwantedFault(seed, Box::new(report)))
    } else if !planted.is_none_or(found) || [report.winnable, report.dead_ends].contains(&Some(Answer::Unknown)) {
        Err(Rejected::Undecided(seed))
    } else {
        Ok(report)
    }
}

fn compose(request: &Request<'_>, seed: u64) -> Option<String> {
    const MOST_MAPS: usize = 500;
    let mut stream = Stream::new(seed);
    // Drawn even when a theme is named, so that naming the one that a seed chose changes nothing.
    let drawn = stream.below(Theme::names().count());
    let theme = request.theme.unwrap_or_else(|| Theme::built_in(drawn));
    (0..MOST_MAPS).find_map(|_| {
        let draft = match theme.quest.as_ref().filter(|_| request.kind == Kind::Quest) {
            Some(kit) => quest::build(request, theme, kit, &mut stream),
            None => pitch(request, theme, &mut stream),
        };
        match request.flaw {
            Some(flaw) => flaw.plant(draft, &mut stream),
            None => Some(draft.yaml()),
        }
    })
}

fn pitch<'t>(request: &Request<'_>, theme: &'t Theme, stream: &mut Stream) -> Draft<'t> {
    let needs_far_lair = request.flaw.is_some_and(|flaw| flaw.rule == Rule::DEAD_END);
    let lair = if request.difficulty == Difficulty::Hard && !needs_far_lair { Lair::Near } else { Lair::Far };
    let plan = FloorPlan::grow(request.rooms, 1, lair, request.difficulty, stream);
    let mut draft = Draft::new(Kind::Pitch, theme, plan, stream);
    for room in draft.plan.middle() {
        draft.furnish(room, stream);
    }
    draft
}

/// Whether the shortest win is always proved at once, even with a bag that can be emptied.
fn is_small(kind: Kind, rooms: usize, items: usize) -> bool {
    if kind == Kind::Quest { rooms <= 12 && items <= 6 } else { rooms <= 24 }
}

/// The length of the shortest win of a small design with no dice.
///
/// The size decides and the budget does not, so a faster solver cannot change what a seed gives.
fn proved_fewest_turns(Draft { kind, world, .. }: &Draft<'_>) -> Option<usize> {
    if !is_small(*kind, world.rooms.len(), world.items.len()) || world.has_dice() {
        return None;
    }
    let (game, stream) = Game::deal(world, 0);
    match solve::shortest_win(&game, &game.start(), &stream, &mut Budget::default()) {
        Solved::Won(Solution { commands, optimal: true, .. }) => Some(commands.len()),
        _ => None,
    }
}
