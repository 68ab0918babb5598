//! How each flag and counter bears on the game, which says how much of it a search has to remember.

use crate::game::engine::{Game, Layout};
use crate::game::model::{Effect, IdVec, ItemId, ScriptId, Test, World};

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
    /// The reserves that are clocks and are never better than at their start. Where clocks may be reset at will,
    /// these may as well stay at their start.
    pub draining_clocks: Vec<Reserve>,
    /// The idle slots and the draining clocks, with their values at the start.
    pub fixed_when_relaxed: Vec<(usize, i32)>,
    /// The other clocks, with their starts.
    pub resettable_clocks: Vec<(usize, i32)>,
    /// About the most phrases that one turn runs, so that the budget counts a heavy turn as such.
    pub longest_turn: usize,
    /// The items whose place may be forgotten once they are dropped. Which copy an effect moves depends on where they
    /// all lie, so such copies are not among them.
    pub is_forgettable: IdVec<ItemId, bool>,
}

impl SlotAnalysis {
    pub fn of(game: &Game<'_>) -> Self {
        let world = game.world;
        let mut flag_is_tested = world.flags.map(|_| false);
        let mut counter_is_tested = world.counters.map(|_| false);
        for condition in world.conditions() {
            match condition.test {
                Test::Flag(flag) => flag_is_tested[flag] = true,
                Test::Counter(counter, ..) => counter_is_tested[counter] = true,
                _ => {}
            }
        }
        // The least and the greatest that one change could make of each counter's start.
        let mut swing = world
            .counters
            .map(|counter| (counter.start + counter.per_move.min(0), counter.start + counter.per_move.max(0)));
        for effect in world.effects() {
            let Effect::Counter(id, change, amount) = effect else { continue };
            for amount in [*amount.range().start(), *amount.range().end()] {
                let value = change.apply(world.counters[id].start, amount);
                swing[id] = (swing[id].0.min(value), swing[id].1.max(value));
            }
        }

        let idle_flags = flag_is_tested.entries().filter(|(_, tested)| !**tested).map(|(id, _)| (Layout::flag(id), 0));
        let is_scripted = world.scripted_items();
        let most_copies = world.items.iter().map(|item| item.copies).max().unwrap_or(1);
        let mut analysis = Self {
            idle: idle_flags.collect(),
            longest_turn: phrases_in_longest_turn(world) * most_copies,
            is_forgettable: world.items.entries().map(|(id, item)| item.copies == 1 || !is_scripted[id]).collect(),
            ..Self::default()
        };
        for (id, counter) in world.counters.entries() {
            let slot = game.layout.counter(id);
            let reserve = counter.lose_at.map(|lose_at| Reserve { slot, lose_at }).filter(|_| !counter_is_tested[id]);
            let best = if counter.lose_at == Some(counter.min) {
                swing[id].1.min(counter.max)
            } else {
                swing[id].0.max(counter.min)
            };
            analysis.reserves.extend(reserve);
            match reserve {
                Some(reserve) if counter.is_clock() && best == counter.start => {
                    analysis.draining_clocks.push(reserve);
                    analysis.fixed_when_relaxed.push((slot, counter.start));
                }
                _ if counter.is_clock() => analysis.resettable_clocks.push((slot, counter.start)),
                None if !counter_is_tested[id] => analysis.idle.push((slot, counter.start)),
                _ => {}
            }
        }
        analysis.fixed_when_relaxed.extend(&analysis.idle);
        analysis
    }
}

fn phrases_in_longest_turn(world: &World) -> usize {
    let size = |&id: &ScriptId| 1 + world.scripts[id].conditions().count() + world.scripts[id].effects().count();
    let size_of = |actions: &[ScriptId], on_enter: &[ScriptId]| {
        actions.len() + actions.iter().map(size).max().unwrap_or(0) + on_enter.iter().map(size).sum::<usize>()
    };
    let of_room = world.rooms.iter().map(|room| size_of(&room.actions, &room.on_enter)).max();
    let of_type = world.types.iter().map(|of_type| size_of(&of_type.actions, &of_type.on_enter)).max();
    let of_exit = world.exits().map(|(_, exit)| exit.when.len()).max();
    size_of(&world.actions, &[]) + [of_room, of_type, of_exit].into_iter().flatten().sum::<usize>()
}
