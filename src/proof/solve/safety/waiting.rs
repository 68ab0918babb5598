//! `each_turn` rules that make no difference to which states can be won.
//!
//! Rules that only talk, or only drain a clock, make none. Nor does a cycle that runs by itself, such as a tide, if the
//! player can wait anywhere: any moment of the cycle can then be had at any time.

use rustc_hash::FxHashSet;

use super::preferences::Preferences;
use crate::game::engine::{Game, Silent, Status};
use crate::game::model::{Condition, Effect, ScriptId, mentioned};
use crate::proof::solve::choices::Choices;
use crate::proof::solve::rules::{amount_slot, meanings, tests_only, written_slot};
use crate::proof::solve::search::SlotAnalysis;
use crate::proof::solve::{Budget, Exhausted};

const LONGEST_CYCLE: usize = 1_000;

pub(super) fn time_is_harmless(
    game: &Game<'_>,
    analysis: &SlotAnalysis,
    preferences: &Preferences<'_, '_>,
    budget: &mut Budget<'_>,
) -> Result<bool, Exhausted> {
    let rules: Vec<ScriptId> =
        game.each_turn.iter().copied().filter(|&id| !preferences.effects[id].is_empty()).collect();
    if rules.is_empty() {
        return Ok(true);
    }
    let Some((wait, own)) = analysis.wait.zip(own_slots(game, preferences, &rules)) else {
        return Ok(false);
    };
    let start = game.start().slots;
    let mut slots = start.clone();
    for _ in 0..LONGEST_CYCLE {
        budget.spend(1 + (slots.len() + analysis.longest_turn) as u64 / 32)?;
        if game.step(slots.as_mut_slice(), wait, &mut Choices::default(), &mut Silent) != Ok(Status::Playing) {
            break;
        }
        if own.iter().all(|&slot| slots[slot] == start[slot]) {
            return Ok(true);
        }
        analysis.fixed_when_relaxed.iter().for_each(|&(slot, value)| slots[slot] = value);
    }
    Ok(false)
}

/// The flags and counters that the rules change, if nothing else changes those and the rules depend on nothing else.
fn own_slots(game: &Game<'_>, preferences: &Preferences<'_, '_>, rules: &[ScriptId]) -> Option<FxHashSet<usize>> {
    let world = game.world;
    let effects = || rules.iter().flat_map(|&rule| &preferences.effects[rule]).copied();
    let changed = |effect| match effect {
        Effect::Set(_) | Effect::Clear(_) => written_slot(game, effect),
        Effect::Counter(id, ..) if world.counters[id].per_move == 0 => written_slot(game, effect),
        _ => None,
    };
    let own: FxHashSet<usize> = effects().map(changed).collect::<Option<_>>()?;

    let is_own = |Condition { test, .. }| tests_only(game, test, |slot| own.contains(&slot));
    let runs_by_itself = |&rule: &ScriptId| {
        let script = &world.scripts[rule];
        let follow_ups = script.then.iter().filter(|it| !preferences.that_matter(&it.outcome.effects).is_empty());
        let conditions = mentioned(&script.when).chain(follow_ups.flat_map(|follow_up| mentioned(&follow_up.when)));
        !script.once && !script.has_dice() && meanings(game, conditions).all(is_own)
    };
    let takes_own_amounts = effects().filter_map(|effect| amount_slot(game, effect)).all(|slot| own.contains(&slot));
    let mut others = preferences.effects.entries().filter(|(id, _)| !rules.contains(id)).flat_map(|(_, it)| it);
    let is_disturbed = others.any(|&effect| written_slot(game, effect).is_some_and(|slot| own.contains(&slot)));
    (rules.iter().all(runs_by_itself) && takes_own_amounts && !is_disturbed).then_some(own)
}
