//! How each flag and counter bears on the game, which says how much of it a search has to remember.

use std::collections::BTreeSet;
use std::ops::Range;

use super::drain;
use super::relevance::Relevance;
use crate::game::engine::{Command, Game, Layout};
use crate::game::model::{Effect, IdVec, ItemId, ScriptId, World, mentioned};
use crate::proof::solve::rules::{meanings, written_slot};

/// A counter that no condition tests and that can lose the game. Further from `lose_at` is never worse.
#[derive(Clone, Copy, Debug)]
pub(in crate::proof::solve) struct Reserve {
    pub slot: usize,
    pub lose_at: i32,
}

#[derive(Default)]
pub(in crate::proof::solve) struct SlotAnalysis {
    /// Slots that nothing depends on, such as a score, with their values at the start.
    pub idle: Vec<(usize, i32)>,
    pub reserves: Vec<Reserve>,
    /// The reserves that are clocks, and get through as many turns from their start as from any other value. Where
    /// clocks may be reset at will, these may as well stay at their start.
    pub plain_clocks: Vec<Reserve>,
    /// The idle slots and the plain clocks, with their values at the start.
    pub fixed_when_relaxed: Vec<(usize, i32)>,
    /// The other clocks, with their starts.
    pub resettable_clocks: Vec<(usize, i32)>,
    /// For each slot, whether it is idle, or is a plain clock that no one turn can run down from its start. No change
    /// to such a slot can make a dead end.
    pub is_inert: Vec<bool>,
    /// About the most phrases that one turn runs, so that the budget counts a heavy turn as such.
    pub longest_turn: usize,
    /// The slots of each item that has several copies.
    pub copies: Vec<Range<usize>>,
    /// Each number of turns that a command can take, the largest first.
    pub durations: Vec<u32>,
    /// A way to let `each_turn` rules run: an action that is always offered, takes one turn, and does nothing that matters.
    pub wait: Option<Command>,
    /// The items whose place may be forgotten once they are dropped. Which copy an effect moves depends on where they
    /// all lie, so such copies are not among them.
    pub is_forgettable: IdVec<ItemId, bool>,
    /// The items that it never helps or harms to pick up.
    pub is_scenery: IdVec<ItemId, bool>,
    /// The scripts that can make a difference to how the game ends.
    pub is_relevant: IdVec<ScriptId, bool>,
}

impl SlotAnalysis {
    pub fn of(game: &Game<'_>) -> Self {
        let (world, layout) = (game.world, &game.layout);
        let Relevance { is_tested, can_lose, is_relevant, time_matters } = Relevance::of(game);
        let unused_once = layout.once_slots().filter(|&(script, _)| !is_relevant[script]).map(|(_, slot)| slot);
        let idle_flags = world.flags.ids().map(Layout::flag).filter(|&slot| !is_tested[slot]);
        let is_scripted = world.scripted_items();
        let most_copies = world.items.iter().map(|item| item.copies).max().unwrap_or(1);
        // A full bag can make a gift fall on the floor, or keep another item out for good.
        let load_is_harmless = world.bag_holds_everything()
            || world.limits.can_drop() && !world.effects().any(|effect| matches!(effect, Effect::Give(_)));
        let is_scenery =
            |id| load_is_harmless && !time_matters && !is_scripted[id] && !is_tested[layout.item(world.first_copy(id))];
        let durations: BTreeSet<u32> = world.scripts.iter().map(|script| script.turns).chain([1]).collect();
        let mut analysis = Self {
            idle: idle_flags.chain(unused_once).map(|slot| (slot, 0)).collect(),
            longest_turn: phrases_in_longest_turn(world) * most_copies,
            copies: world.distinct_items().filter(|(_, it)| it.copies > 1).map(|(id, _)| game.copy_slots(id)).collect(),
            durations: durations.into_iter().rev().collect(),
            is_forgettable: world.items.entries().map(|(id, item)| item.copies == 1 || !is_scripted[id]).collect(),
            is_scenery: world.items.ids().map(is_scenery).collect(),
            is_relevant,
            is_inert: vec![false; layout.ranges.len()],
            ..Self::default()
        };
        let outlasts_any_turn = drain::outlasts_any_turn(game);
        let is_best_at_start = drain::is_best_at_start(game);
        for (id, counter) in world.counters.entries() {
            let slot = layout.counter(id);
            if !is_tested[slot] && !can_lose[id] {
                analysis.idle.push((slot, counter.start));
                continue;
            }
            let reserve = counter.lose_at.map(|lose_at| Reserve { slot, lose_at }).filter(|_| !is_tested[slot]);
            analysis.reserves.extend(reserve);
            match reserve {
                Some(reserve) if counter.is_clock() && (is_best_at_start[id] || outlasts_any_turn[id]) => {
                    analysis.plain_clocks.push(reserve);
                    analysis.is_inert[slot] = outlasts_any_turn[id];
                    analysis.fixed_when_relaxed.push((slot, counter.start));
                }
                _ if counter.is_clock() => analysis.resettable_clocks.push((slot, counter.start)),
                _ => {}
            }
        }
        analysis.fixed_when_relaxed.extend(&analysis.idle);
        analysis.idle.iter().for_each(|&(slot, _)| analysis.is_inert[slot] = true);
        analysis.wait = time_matters.then(|| analysis.way_to_wait(game)).flatten();
        analysis
    }

    fn way_to_wait(&self, game: &Game<'_>) -> Option<Command> {
        let mut namesakes = game.world.scripts.map(|_| 0);
        game.namesake.iter().for_each(|&first| namesakes[first] += 1);
        let is_waiting = |&id: &ScriptId| {
            let script = &game.world.scripts[id];
            let is_always_offered = script.when.is_empty() && !script.once && namesakes[game.namesake[id]] == 1;
            is_always_offered && script.turns == 1 && !meanings(game, script.effects()).any(|it| self.matters(game, it))
        };
        game.world.actions.iter().copied().find(is_waiting).map(Command::Act)
    }

    /// Whether an effect can make a dead end, or lead out of one.
    pub fn matters(&self, game: &Game<'_>, effect: Effect) -> bool {
        written_slot(game, effect).is_none_or(|slot| !self.is_inert[slot])
    }
}

/// For each slot, the value that it is fixed at, if any.
pub(in crate::proof::solve) fn by_slot(game: &Game<'_>, fixed: &[(usize, i32)]) -> Vec<Option<i32>> {
    let mut values = vec![None; game.layout.ranges.len()];
    for &(slot, value) in fixed {
        values[slot] = Some(value);
    }
    values
}

fn phrases_in_longest_turn(world: &World) -> usize {
    let size = |&id: &ScriptId| 1 + world.scripts[id].conditions().count() + world.scripts[id].effects().count();
    let size_of = |actions: &[ScriptId], on_enter: &[ScriptId]| {
        actions.len() + actions.iter().map(size).max().unwrap_or(0) + on_enter.iter().map(size).sum::<usize>()
    };
    let of_room = world.rooms.iter().map(|room| size_of(&room.actions, &room.on_enter)).max();
    let of_type = world.types.iter().map(|of_type| size_of(&of_type.actions, &of_type.on_enter)).max();
    let of_exit = world.exits().map(|(_, exit)| mentioned(&exit.when).count()).max();
    let each_turn = size_of(&[], &world.each_turn) * world.most_turns() as usize;
    size_of(&world.actions, &[]) + each_turn + [of_room, of_type, of_exit].into_iter().flatten().sum::<usize>()
}
