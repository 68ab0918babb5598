//! How fast the rules can take each counter toward its `lose_at`.

use crate::game::engine::Game;
use crate::game::model::{Change, Counter, CounterId, Effect, IdVec, ScriptId};

/// The most that an effect can take a counter toward its loss, from its start. A gain is negative.
fn harm(counter: &Counter, change: Change, amount: i32) -> i64 {
    let rise = i64::from(change.apply(counter.start, amount) - counter.start);
    if counter.lose_at == Some(counter.min) { -rise } else { rise }
}

fn harm_of_move(counter: &Counter) -> i64 {
    harm(counter, Change::Add, counter.per_move)
}

/// How far a counter starts from its loss.
fn margin(counter: &Counter) -> i64 {
    counter.lose_at.map_or(i64::MAX, |lose_at| counter.start.abs_diff(lose_at).into())
}

/// Each change of a counter that a script might make, with its least and its greatest harm.
fn changes<'a>(game: &'a Game<'_>, script: ScriptId) -> impl Iterator<Item = (CounterId, i64, i64)> + 'a {
    game.world.scripts[script].effects().filter_map(|effect| {
        let Effect::Counter(id, change, amount) = effect.meaning(&game.draw) else { return None };
        let (counters, (least, most)) = (&game.world.counters, amount.range(&game.world.counters).into_inner());
        let [one, other] = [least, most].map(|amount| harm(&counters[id], change, amount));
        Some((id, one.min(other), one.max(other)))
    })
}

/// Whether play might bring each counter to its `lose_at`. It cannot where only `once` rules harm it, and too little.
pub(super) fn can_lose(game: &Game<'_>) -> IdVec<CounterId, bool> {
    let world = game.world;
    let mut places = world.scripts.map(|_| 0);
    game.layout.once_slots().for_each(|(script, _)| places[script] += 1);
    let mut total = world.counters.map(|counter| if harm_of_move(counter) > 0 { i64::MAX } else { 0 });
    for (script, rule) in world.scripts.entries() {
        let times = if rule.once { places[script] } else { i64::MAX };
        for (id, _, most) in changes(game, script) {
            total[id] = total[id].saturating_add(most.max(0).saturating_mul(times));
        }
    }
    world.counters.entries().map(|(id, counter)| counter.lose_at.is_some() && total[id] >= margin(counter)).collect()
}

/// Whether each counter is never further from its loss than at its start.
pub(super) fn is_best_at_start(game: &Game<'_>) -> IdVec<CounterId, bool> {
    let counters = &game.world.counters;
    let mut may_gain = counters.map(|counter| harm_of_move(counter) < 0);
    for (id, least, _) in game.world.scripts.ids().flat_map(|script| changes(game, script)) {
        may_gain[id] |= least < 0;
    }
    let is_full = |counter: &Counter| margin(counter) == i64::from(counter.max - counter.min);
    counters.entries().map(|(id, counter)| !may_gain[id] || is_full(counter)).collect()
}

/// Whether each counter, from its start, survives the worst command there could be.
pub(super) fn outlasts_any_turn(game: &Game<'_>) -> IdVec<CounterId, bool> {
    let world = game.world;
    let on_enter = || world.types.iter().map(|it| &it.on_enter).chain(world.rooms.iter().map(|it| &it.on_enter));
    let groups = on_enter().map(Vec::clone).chain(world.scripts.ids().map(|script| vec![script]));
    let (mut worst, mut sum) = (world.counters.map(|_| 0), world.counters.map(|_| 0));
    for group in groups {
        let all = || group.iter().flat_map(|&script| changes(game, script));
        all().for_each(|(id, _, most)| sum[id] += most.max(0));
        all().for_each(|(id, ..)| worst[id] = worst[id].max(std::mem::take(&mut sum[id])));
    }
    let (mut over_time, most_turns) = (world.counters.map(|_| 0), i64::from(world.most_turns()));
    for (id, _, most) in world.each_turn.iter().flat_map(|&script| changes(game, script)) {
        over_time[id] += most.max(0) * most_turns;
    }
    // A move runs two groups: the rules of the room's type, and the room's own.
    let most_harm = |id, counter| harm_of_move(counter).max(0) + 2 * worst[id] + over_time[id];
    world.counters.entries().map(|(id, counter)| most_harm(id, counter) < margin(counter)).collect()
}
