//! The relaxed game (no turn limit, clocks reset at will), decided a set of states at a time.
//!
//! A bag that can be emptied makes rooms^items states, but where one item lies mostly has nothing to do with where
//! another does. A decision diagram stores such a set in space that adds where the states multiply, and loses nothing.

mod counts;
mod diagram;
mod drop_heuristic;
mod guide;
mod order;
mod probe;
mod relation;

pub(super) use diagram::StateSet;

use super::rules::meanings;
use super::search::SlotAnalysis;
use super::{Budget, Exhausted};
use crate::game::engine::Game;
use crate::game::model::ScriptId;
use counts::Counts;
use diagram::Diagrams;
use probe::{SlotAccess, Transition};
use relation::{Relation, Traversal};

/// Diagrams are walked by recursion, one call deep for each level.
const MOST_LEVELS: usize = 400;

pub(super) struct Symbolic {
    diagrams: Diagrams,
    counts: Counts,
    /// The slot or the count at each level.
    levels: Vec<usize>,
    /// With levels in the place of slots.
    rules: Vec<Transition>,
    reachable: StateSet,
    /// The reachable states from which one turn can win. Searching backward is far quicker from these than from
    /// all that the slots could hold.
    pub about_to_win: StateSet,
}

impl Symbolic {
    pub fn new(
        game: &Game<'_>,
        analysis: &SlotAnalysis,
        from: &[i32],
        budget: &mut Budget<'_>,
    ) -> Result<Self, Exhausted> {
        let further_copies: usize = analysis.copies.iter().map(|copies| copies.len() - 1).sum();
        if game.layout.ranges.len() - analysis.fixed_when_relaxed.len() - further_copies > MOST_LEVELS {
            return Err(Exhausted);
        }
        // Every command would otherwise branch on the conditions of rules that only talk, or only drain a clock.
        let mut game = game.clone();
        game.each_turn = game.each_turn.iter().copied().filter(|&rule| leaves_a_trace(&game, analysis, rule)).collect();
        let game = &game;
        let mut domains = probe::domains(game, analysis, from, budget)?;
        let counts = Counts::replacing(game, &analysis.copies, &mut domains);
        if domains.iter().filter(|domain| domain.len() > 1).count() > MOST_LEVELS {
            return Err(Exhausted);
        }
        let mut rules = probe::rules(game, analysis, (&domains, &counts), budget)?;
        let levels = order::levels(&domains, &rules);
        let mut level_of = vec![0; domains.len()];
        levels.iter().enumerate().for_each(|(level, &slot)| level_of[slot] = level);
        for rule in &mut rules {
            for touch in &mut rule.touches {
                touch.slot = level_of[touch.slot];
                touch.after = touch.after.filter(|&after| !rule.wins && touch.before != [after]);
            }
            rule.touches.sort();
        }
        let mut diagrams = Diagrams::new();
        let start = diagrams.singleton(levels.iter().map(|&slot| counts.value(from, slot)));
        let playing_on = touches(rules.iter().filter(|rule| !rule.wins));
        let reachable = Relation::repeating(playing_on, Traversal::Forward).close(start, &mut diagrams, budget)?;
        let mut once = Relation::default();
        let winning = once.step(touches(rules.iter().filter(|rule| rule.wins)), Traversal::Forward);
        let about_to_win = once.after(winning, reachable, &mut diagrams, budget)?;
        rules.retain(|rule| !rule.wins);
        Ok(Self { diagrams, counts, levels, rules, reachable, about_to_win })
    }

    /// The reachable states from which no luck wins.
    pub fn lost(&mut self, budget: &mut Budget<'_>) -> Result<StateSet, Exhausted> {
        let mut backward = Relation::repeating(touches(&self.rules), Traversal::Backward);
        let can_win = backward.close(self.about_to_win, &mut self.diagrams, budget)?;
        Ok(self.diagrams.difference(self.reachable, can_win))
    }

    pub fn contains(&self, set: StateSet, slots: &[i32]) -> bool {
        self.diagrams.contains(set, self.levels.iter().map(|&slot| self.counts.value(slots, slot)))
    }
}

fn leaves_a_trace(game: &Game<'_>, analysis: &SlotAnalysis, rule: ScriptId) -> bool {
    let script = &game.world.scripts[rule];
    let mut effects = meanings(game, script.effects());
    analysis.is_relevant[rule] && (script.once || effects.any(|effect| analysis.matters(game, effect)))
}

fn touches<'r>(rules: impl IntoIterator<Item = &'r Transition>) -> Vec<&'r [SlotAccess]> {
    rules.into_iter().map(|rule| &rule.touches[..]).collect()
}
