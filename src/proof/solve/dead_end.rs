//! Finding a state that real play reaches and from which even the relaxed game cannot be won.

use super::plain::Plain;
use super::search::{DiceModel, Drops, Relaxed, Search, SlotAnalysis, Visit};
use super::symbolic::{StateSet, Symbolic};
use super::win::FIRST_TRY;
use super::{Budget, Exhausted, Path};
use crate::game::engine::{Game, Status};

/// The way into a dead end of a winnable game, or `None` where there is none.
pub(super) fn find(game: &Game<'_>, budget: &mut Budget<'_>) -> Result<Option<Path>, Exhausted> {
    if let Some(plain) = Plain::new(game, &game.start()) {
        return Ok(plain.dead_end());
    }
    let analysis = SlotAnalysis::of(game);
    // Without dropping, states are seldom so many that sets repay the cost of learning the rules.
    let first_try = if game.world.limits.can_drop() { FIRST_TRY } else { (budget.left() / 8).min(30 * FIRST_TRY) };
    (budget.at_most(first_try, |budget| by_states(game, &analysis, budget)))
        .or_else(|_| budget.at_most(budget.left() / 2, |budget| by_sets(game, &analysis, budget)))
        .or_else(|_| by_states(game, &analysis, budget))
}

/// Less health may be just what makes a dead end, so only the clocks count as reserves.
fn real_play<'a, 'w>(game: &'a Game<'w>, analysis: &'a SlotAnalysis) -> Search<'a, 'w> {
    Search { game, analysis, reserves: &analysis.draining_clocks, dice: DiceModel::Any, drops: Drops::Exact }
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
    let mut relaxed = Relaxed::explore(game, analysis, budget)?;
    if !relaxed.has_lost_states() {
        return Ok(None);
    }
    nearest(real_play(game, analysis), budget, |slots| !relaxed.can_win(slots))
}

pub(super) fn by_sets(
    game: &Game<'_>,
    analysis: &SlotAnalysis,
    budget: &mut Budget<'_>,
) -> Result<Option<Path>, Exhausted> {
    let start = game.start();
    let mut symbolic = Symbolic::new(game, analysis, &start.slots, budget)?;
    let lost = symbolic.lost(budget)?;
    if lost == StateSet::EMPTY {
        return Ok(None);
    }
    let search = real_play(game, analysis);
    let exact =
        |symbolic: &Symbolic, budget: &mut Budget<'_>| nearest(search, budget, |slots| symbolic.contains(lost, slots));
    if let Ok(answer) = budget.at_most(budget.left() / 20, |budget| exact(&symbolic, budget)) {
        return Ok(answer);
    }
    let guided = budget.at_most(budget.left() / 2, |budget| {
        symbolic.guide(game, &start.slots, lost, budget).ok()??.follow(search, &start, 1, budget)
    });
    guided.map_or_else(|| exact(&symbolic, budget), |path| Ok(Some(path)))
}
