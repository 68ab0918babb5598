//! Finding a state that real play reaches and from which even the relaxed game cannot be won.

mod hunt;

pub(super) use hunt::{Hunt, Proof};

use super::plain::Plain;
use super::plan::Planner;
use super::search::{DiceModel, Drops, Relaxed, Search, SlotAnalysis, Visit};
use super::symbolic::{StateSet, Symbolic};
use super::win::FIRST_TRY;
use super::{Budget, Exhausted, Path, safety};
use crate::game::engine::{Game, Status};

/// The way into a dead end of a winnable game, or `None` where there is none. The cheap methods come first.
/// `symbolic` has the reachable states, if the search for a win has built them.
pub(super) fn find(
    game: &Game<'_>,
    symbolic: Option<Symbolic>,
    budget: &mut Budget<'_>,
) -> Result<Option<Path>, Exhausted> {
    const FIRST_WALKS: u64 = 100;
    if let Some(plain) = Plain::new(game, &game.start()) {
        return Ok(plain.dead_end());
    }
    let analysis = SlotAnalysis::of(game);
    let mut suspects = Vec::new();
    let mut planner = budget.at_most(budget.left() / 8, |budget| Planner::new(game, &analysis, DiceModel::Any, budget));
    if let Ok(Planner { relaxation, .. }) = &mut planner {
        let listing =
            |budget: &mut Budget<'_>| safety::list_suspects(game, &analysis, relaxation, &mut suspects, budget);
        if budget.at_most(budget.left() / 8, listing) == Ok(true) && suspects.is_empty() {
            return Ok(None);
        }
    }
    // Visiting every state gives the fewest turns, and without dropping the states are seldom too many.
    let first_try = if game.world.limits.can_drop() { FIRST_TRY } else { (budget.left() / 8).min(30 * FIRST_TRY) };
    if let Ok(answer) = budget.at_most(first_try, |budget| by_states(game, &analysis, budget)) {
        return Ok(answer);
    }
    let Ok(mut planner) = planner else { return by_states(game, &analysis, budget) };
    let mut hunt = Hunt { planner: &mut planner, suspects: &suspects, proof: Proof::Thorough(&analysis) };
    let found = (budget.at_most(budget.left() / 5, |budget| hunt.try_suspects(budget)).ok().flatten())
        .or_else(|| budget.at_most(budget.left() / 25, |budget| hunt.wander(0..FIRST_WALKS, budget)).ok()?);
    if found.is_some() {
        return Ok(found);
    }
    if let Ok(answer) = budget.at_most(2 * budget.left() / 3, |budget| by_sets(&analysis, symbolic, &mut hunt, budget))
    {
        return Ok(answer);
    }
    let found = budget.at_most(budget.left() / 4, |budget| hunt.wander(FIRST_WALKS..20 * FIRST_WALKS, budget));
    if let Ok(Some(_)) = found { found } else { by_states(game, &analysis, budget) }
}

/// Less health may be just what makes a dead end, so only the clocks count as reserves.
fn real_play<'a, 'w>(game: &'a Game<'w>, analysis: &'a SlotAnalysis) -> Search<'a, 'w> {
    Search { game, analysis, reserves: &analysis.plain_clocks, dice: DiceModel::Any, drops: Drops::Exact }
}

fn nearest(
    search: Search<'_, '_>,
    budget: &mut Budget<'_>,
    mut is_lost: impl FnMut(&[i32]) -> bool,
) -> Result<Option<Path>, Exhausted> {
    let judge = |_, slots: &[i32], status| {
        if status == Status::Playing && is_lost(slots) { Visit::Goal } else { Visit::Explore }
    };
    search.run(&search.game.start(), budget, judge).path()
}

pub(super) fn by_states(
    game: &Game<'_>,
    analysis: &SlotAnalysis,
    budget: &mut Budget<'_>,
) -> Result<Option<Path>, Exhausted> {
    let mut relaxed = Relaxed::explore(game, analysis, &game.start().slots, budget)?;
    if !relaxed.has_lost_states() {
        return Ok(None);
    }
    nearest(real_play(game, analysis), budget, |slots| !relaxed.can_win(slots))
}

pub(super) fn by_sets(
    analysis: &SlotAnalysis,
    symbolic: Option<Symbolic>,
    hunt: &mut Hunt<'_, '_, '_>,
    budget: &mut Budget<'_>,
) -> Result<Option<Path>, Exhausted> {
    const WALKS: u64 = 2000;
    let game = hunt.planner.game;
    let start = game.start();
    let mut symbolic = symbolic.map_or_else(|| Symbolic::new(game, analysis, &start.slots, budget), Ok)?;
    let lost = symbolic.lost(budget)?;
    if lost == StateSet::EMPTY {
        return Ok(None);
    }
    // Some state is lost, but the limits may keep real play from ever getting there.
    let search = real_play(game, analysis);
    let exact =
        |symbolic: &Symbolic, budget: &mut Budget<'_>| nearest(search, budget, |slots| symbolic.contains(lost, slots));
    if let Ok(answer) = budget.at_most(budget.left() / 20, |budget| exact(&symbolic, budget)) {
        return Ok(answer);
    }
    let guided = budget.at_most(budget.left() / 2, |budget| {
        symbolic.guide(game, &start.slots, lost, budget).ok()??.follow(search, &start, 1, budget)
    });
    if guided.is_some() {
        return Ok(guided);
    }
    let is_lost = |slots: &[i32]| symbolic.contains(lost, slots);
    let mut hunt = Hunt { planner: hunt.planner, suspects: hunt.suspects, proof: Proof::Listed(&is_lost) };
    let found = (budget.at_most(budget.left() / 4, |budget| hunt.try_suspects(budget)).ok().flatten())
        .or_else(|| budget.at_most(budget.left() / 4, |budget| hunt.wander(0..WALKS, budget)).ok()?);
    if found.is_some() { Ok(found) } else { exact(&symbolic, budget) }
}
