//! Obstacles that are found by changing one thing in the design and solving it again.

use super::obstacle::Obstacle;
use super::{Cause, one_way};
use crate::game::engine::Game;
use crate::game::model::{Draw, Effect, ItemId, World};
use crate::limits;
use crate::proof::solve::{self, Answer, Budget, Solution, Solved};
use crate::text::{count, join_some};

pub(super) struct WhatIf<'a, 'p> {
    game: &'a Game<'a>,
    budget: &'a mut Budget<'p>,
    /// Some changed design could not be decided, so an obstacle may have been missed.
    pub ran_out: bool,
}

impl<'a, 'p> WhatIf<'a, 'p> {
    pub fn new(game: &'a Game<'a>, budget: &'a mut Budget<'p>) -> Self {
        Self { game, budget, ran_out: false }
    }

    pub fn obstacle(&mut self) -> Option<Obstacle> {
        (overweight_ending(self.game))
            .or_else(|| self.turn_limit())
            .or_else(|| self.used_up_item())
            .or_else(|| self.small_bag())
            .or_else(|| self.short_clock())
            .or_else(|| one_way::obstacle(self.game))
    }

    fn changed(&self, change: impl FnOnce(&mut World)) -> World {
        let mut world = self.game.world.clone();
        change(&mut world);
        world
    }

    fn can_win_if(&mut self, change: impl FnOnce(&mut World)) -> Answer {
        let world = self.changed(change);
        let game = Game::new(&world, self.game.draw.clone());
        let answer = self.budget.at_most(self.budget.left() / 4, |budget| solve::can_win(&game, budget));
        self.ran_out |= answer == Answer::Unknown;
        answer
    }

    fn shortest_win(&mut self, world: &World, draw: Draw) -> Option<Solution> {
        let game = Game::new(world, draw);
        let solved = self.budget.at_most(self.budget.left() / 4, |budget| solve::luckiest_win(&game, budget));
        self.ran_out |= solved.answer() == Answer::Unknown;
        if let Solved::Won(solution) = solved { Some(solution) } else { None }
    }

    fn turn_limit(&mut self) -> Option<Obstacle> {
        let game = self.game;
        let limit = game.world.limits.turns?;
        let unlimited = self.changed(|world| world.limits.turns = None);
        let Solution { turns, optimal, .. } = self.shortest_win(&unlimited, game.draw.clone())?;
        let other_draws = unlimited.draws_that_matter().filter(|draw| *draw != game.draw);
        let other_wins = other_draws.map_while(|draw| self.shortest_win(&unlimited, draw));
        let needed = other_wins.map(|win| win.turns).fold(turns, u32::max);
        let win = if optimal { "the shortest win" } else { "the shortest win found" };
        Some(Obstacle {
            reason: format!("the limit is {}, and {win} needs {turns}", count(limit as usize, "turn")),
            span: game.world.limits.turns_span,
            help: format!("Raise `turns` to {needed} or more, or make the route shorter."),
            cause: Cause::TurnLimit { needed },
        })
    }

    fn used_up_item(&mut self) -> Option<Obstacle> {
        let world = self.game.world;
        let is_removed = world.removed_items();
        let (lost, kept): (Vec<ItemId>, Vec<ItemId>) = self.game.needs.iter().partition(|&&item| is_removed[item]);
        let villain = world.villain.as_ref().filter(|_| !lost.is_empty())?;
        let need_only_kept =
            |world: &mut World| world.villain.iter_mut().for_each(|villain| villain.needs = Some(kept.clone()));
        if self.can_win_if(need_only_kept) != Answer::Yes {
            return None;
        }
        let names = join_some(world.tally(lost.iter().copied()).iter().map(|&(item, _)| &world.items[item].name));
        let asks =
            if villain.needs.is_some() { "`needs` lists it" } else { "with no `needs` list every item is needed" };
        Some(Obstacle {
            reason: format!("{names} must be used up on the way to {}, but {asks}", villain.name),
            span: world.items[lost[0]].span,
            help: "Give the villain a `needs` list with only the items that the player keeps to the end.".into(),
            cause: Cause::UsedUp(lost),
        })
    }

    fn small_bag(&mut self) -> Option<Obstacle> {
        let world = self.game.world;
        let carry = world.limits.carry.filter(|_| !world.bag_holds_everything())?;
        let most = world.total_weight().min(limits::NUMBER);
        let (needed, is_least) =
            least_that_works(carry, most, |carry| self.can_win_if(|world| world.limits.carry = Some(carry)))?;
        let why = if is_least { "winning means carrying" } else { "the lightest win found means carrying" };
        Some(bag(world, needed, &format!("{why} a weight of {needed}")))
    }

    fn short_clock(&mut self) -> Option<Obstacle> {
        const MOST_TRIED: i32 = 4096;
        self.game.world.timers().take(4).find_map(|(id, clock)| {
            let has = clock.start.abs_diff(clock.lose_at?) as i32;
            let is_enough = |length| self.can_win_if(|world| world.counters[id] = clock.lengthened(length));
            let (needed, is_least) = least_that_works(has, has + MOST_TRIED, is_enough)?;
            let win = if is_least { "a win" } else { "the best win found" };
            Some(Obstacle {
                reason: format!("`{}` runs out too soon: it has {has} to spend, and {win} needs {needed}", clock.name),
                span: clock.span,
                help: "Start the clock further from `lose_at`, slow it down, or make the route shorter.".into(),
                cause: Cause::Clock { counter: id, needed },
            })
        })
    }
}

/// The least number above `fails` that is shown to win, taking it that a larger one never does harm. Beside it, whether
/// the number below is shown to lose.
fn least_that_works(mut fails: i32, most: i32, mut wins: impl FnMut(i32) -> Answer) -> Option<(i32, bool)> {
    let (mut enough, mut is_least) = (fails + 1, true);
    let mut works = |number| {
        let answer = wins(number);
        if answer != Answer::Yes {
            is_least = answer == Answer::No;
        }
        answer == Answer::Yes
    };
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
    Some((enough, is_least))
}

/// Needs no search, so it is told however large the design.
fn overweight_ending(game: &Game<'_>) -> Option<Obstacle> {
    let world = game.world;
    let needed = game.needs.iter().fold(0, |sum: i32, &item| sum.saturating_add(world.items[item].weight));
    let may_need_less = world.effects().any(|effect| matches!(effect, Effect::Win | Effect::Remove(_)));
    (needed > world.limits.carry? && !may_need_less).then(|| {
        let names = join_some(world.item_names(game.needs.iter().copied()));
        bag(world, needed, &format!("the ending needs {names} at once, a weight of {needed}"))
    })
}

fn bag(world: &World, needed: i32, why: &str) -> Obstacle {
    Obstacle {
        reason: format!("the bag holds {}, but {why}", world.limits.carry.unwrap_or_default()),
        span: world.limits.carry_span,
        help: format!("Raise `carry` to {needed}, or let the player win with fewer items."),
        cause: Cause::Bag { needed },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_called_the_least_only_if_the_one_below_is_shown_to_lose() {
        let answers = |open: i32| {
            move |size| match size {
                6.. => Answer::Yes,
                _ if size == open => Answer::Unknown,
                _ => Answer::No,
            }
        };
        assert_eq!(least_that_works(2, 20, answers(3)), Some((6, true)));
        assert_eq!(least_that_works(2, 20, answers(5)), Some((6, false)));
    }
}
