//! Obstacles that are found by changing one thing in the design and solving it again.

use super::Cause;
use super::obstacle::Obstacle;
use crate::game::engine::Game;
use crate::game::model::{Direction, Effect, ItemId, Place, RoomId, WinRule, World};
use crate::limits;
use crate::proof::solve::map::Map;
use crate::proof::solve::{self, Answer, Budget, Solved};
use crate::text::{count, join_some};

pub(super) fn obstacle(game: &Game<'_>, budget: &mut Budget<'_>) -> Option<Obstacle> {
    (overweight_ending(game))
        .or_else(|| turn_limit(game, budget))
        .or_else(|| used_up(game, budget))
        .or_else(|| small_bag(game, budget))
        .or_else(|| short_clock(game, budget))
        .or_else(|| parted_ways(game))
}

fn changed(world: &World, change: impl FnOnce(&mut World)) -> World {
    let mut world = world.clone();
    change(&mut world);
    world
}

fn wins_if(game: &Game<'_>, budget: &mut Budget<'_>, change: impl FnOnce(&mut World)) -> bool {
    let world = changed(game.world, change);
    budget.at_most(budget.left() / 4, |budget| solve::can_win(&Game::new(&world, game.draw.clone()), budget))
        == Answer::Yes
}

/// The least number above `fails` for which `works`, taking it that a larger one never does harm.
fn least_that_works(mut fails: i32, most: i32, mut works: impl FnMut(i32) -> bool) -> Option<i32> {
    let mut enough = fails + 1;
    while !works(enough) {
        if enough >= most {
            return None;
        }
        (fails, enough) = (enough, (enough + 2 * (enough - fails)).min(most));
    }
    while enough - fails > 1 {
        let middle = fails.midpoint(enough);
        *(if works(middle) { &mut enough } else { &mut fails }) = middle;
    }
    Some(enough)
}

fn turn_limit(game: &Game<'_>, budget: &mut Budget<'_>) -> Option<Obstacle> {
    let limit = game.world.limits.turns?;
    let unlimited = changed(game.world, |world| world.limits.turns = None);
    let mut shortest = |draw| match budget
        .at_most(budget.left() / 4, |budget| solve::luckiest_win(&Game::new(&unlimited, draw), budget))
    {
        Solved::Won(solution) => Some((solution.commands.len() as u32, solution.optimal)),
        _ => None,
    };
    let (turns, optimal) = shortest(game.draw.clone())?;
    let others = unlimited.draws().filter(|draw| *draw != game.draw).map_while(shortest);
    let needed = others.map(|(turns, _)| turns).fold(turns, u32::max);
    let takes = if optimal {
        format!("the shortest win needs {turns}")
    } else {
        format!("the shortest win found needs {turns}")
    };
    Some(Obstacle {
        reason: format!("the limit is {}, and {takes}", count(limit as usize, "turn")),
        span: game.world.limits.turns_span,
        help: format!("Raise `turns` to {needed} or more, or shorten the way."),
        cause: Cause::TurnLimit { needed },
    })
}

fn used_up(game: &Game<'_>, budget: &mut Budget<'_>) -> Option<Obstacle> {
    let world = game.world;
    let is_removed = world.removed_items();
    let (lost, kept): (Vec<ItemId>, Vec<ItemId>) = game.needs.iter().partition(|&&item| is_removed[item]);
    let villain = world.villain.as_ref().filter(|_| !lost.is_empty())?;
    let names = join_some(lost.iter().map(|&item| &world.items[item].name));
    let asks = if villain.needs.is_some() { "`needs` lists it" } else { "with no `needs` list every item is needed" };
    wins_if(game, budget, |world| world.villain.iter_mut().for_each(|villain| villain.needs = Some(kept.clone()))).then(
        || Obstacle {
            reason: format!("{names} must be used up on the way to {}, but {asks}", villain.name),
            span: world.items[lost[0]].span,
            help: "Give the villain a `needs` list with only the items that the player keeps to the end.".into(),
            cause: Cause::UsedUp(lost),
        },
    )
}

fn small_bag(game: &Game<'_>, budget: &mut Budget<'_>) -> Option<Obstacle> {
    let world = game.world;
    let carry = world.limits.carry.filter(|_| !world.bag_holds_everything())?;
    let most = world.total_weight().min(limits::NUMBER);
    let needed =
        least_that_works(carry, most, |carry| wins_if(game, budget, |world| world.limits.carry = Some(carry)))?;
    Some(bag(world, needed, &format!("winning means carrying a weight of {needed}")))
}

/// Needs no search, so it is told however large the design.
fn overweight_ending(game: &Game<'_>) -> Option<Obstacle> {
    let world = game.world;
    let needed = game.needs.iter().fold(0, |sum: i32, &item| sum.saturating_add(world.items[item].weight));
    let may_need_less = world.effects().any(|effect| matches!(effect, Effect::Win | Effect::Remove(_)));
    (needed > world.limits.carry? && !may_need_less).then(|| {
        let names = join_some(game.needs.iter().map(|&item| &world.items[item].name));
        bag(world, needed, &format!("the ending needs {names} at once, a weight of {needed}"))
    })
}

fn bag(world: &World, needed: i32, why: &str) -> Obstacle {
    Obstacle {
        reason: format!("the bag holds {}, but {why}", world.limits.carry.unwrap_or_default()),
        span: world.limits.carry_span,
        help: format!("Raise `carry` to {needed}, or ask for less to be carried."),
        cause: Cause::Bag { needed },
    }
}

fn short_clock(game: &Game<'_>, budget: &mut Budget<'_>) -> Option<Obstacle> {
    const MOST_TRIED: i32 = 4096;
    game.world.counters.entries().filter(|(_, counter)| counter.is_clock()).take(4).find_map(|(id, clock)| {
        let has = clock.start.abs_diff(clock.lose_at?) as i32;
        let needed = least_that_works(has, has + MOST_TRIED, |length| {
            wins_if(game, budget, |world| world.counters[id] = clock.lengthened(length))
        })?;
        Some(Obstacle {
            reason: format!("`{}` runs out too soon: it has {has} to spend, and a win needs {needed}", clock.name),
            span: clock.span,
            help: "Give the clock more to spend, slow it down, or shorten the way.".into(),
            cause: Cause::Clock { counter: id, needed },
        })
    })
}

/// Each stop can be reached, but one-way exits keep any one run from making them all.
fn parted_ways(game: &Game<'_>) -> Option<Obstacle> {
    let world = game.world;
    let villain = world.villain.as_ref().filter(|_| world.scripts.is_empty())?;
    let map = Map::new(world);
    let mut region = world.rooms.map(|_| 0);
    for (number, rooms) in map.regions().into_iter().rev().enumerate() {
        for room in rooms {
            region[room] = number;
        }
    }
    let lying = |&id: &ItemId| {
        if let Place::Room(room) = world.items[id].start { Some((room, &world.items[id])) } else { None }
    };
    let mut stops: Vec<_> = game.needs.iter().filter_map(lying).collect();
    stops.sort_by_key(|&(room, _)| region[room]);
    stops.dedup_by_key(|&mut (room, _)| region[room]);
    // In this order no stop leads to an earlier one, so a run exists only if each leads to the next.
    let is_cut = |from: RoomId, to: RoomId| !map.leads_to(from, to, |room| region[room] <= region[to]);
    let parted = stops.windows(2).find(|pair| is_cut(pair[0].0, pair[1].0));
    let (room, item, rest) = if let Some(&[(room, item), (other_room, other)]) = parted {
        (room, item, format!("{} in {}, or the other way round", other.name, world.rooms[other_room].name))
    } else {
        let &(room, item) = stops.last().filter(|_| villain.win == WinRule::Confront)?;
        (!map.reachable(room, false)[villain.room]).then_some(())?;
        (room, item, format!("{} in {}", villain.name, world.rooms[villain.room].name))
    };
    let trap: Option<(RoomId, Direction)> = (world.exits())
        .find(|&(from, exit)| region[exit.to] == region[room] && region[from] != region[room] && from != villain.room)
        .map(|(from, exit)| (from, exit.direction));
    Some(Obstacle {
        reason: format!("one-way exits leave no way from {} in {} to {rest}", item.name, world.rooms[room].name),
        span: item.span,
        help: "Add a way back out of that part of the map, or move the item.".into(),
        cause: trap.map_or(Cause::Other, |(from, direction)| Cause::NoWayBack(from, direction)),
    })
}
