//! Actions that cannot be undone, and that it never hurts to have done early: using a key on its only door, banking a
//! treasure, trading one item for another.
//!
//! Take any win from the state before such an action. The same commands win from the state after it, if the player
//! leaves out the action itself and all handling of what it used up. That holds when whatever it takes is wanted by
//! nothing else, and whatever it gives stays, and stands in the way of nothing else.

use super::preferences::{Objector, Preferences, Trend, asks_for};
use crate::game::engine::{Game, Layout};
use crate::game::model::{
    Amount, Change, Condition, CounterId, Effect, IdVec, ItemId, Place, ScriptId, Test, mentioned,
};
use crate::proof::solve::rules::{Site, meanings};
use crate::proof::solve::supply::Supply;

pub(super) struct Exchanges<'a, 'w> {
    game: &'a Game<'w>,
    preferences: &'a Preferences<'a, 'w>,
    supply: &'a Supply<'a, 'w>,
    start: &'a [i32],
    /// For each counter, whether anything can take it down, and whether anything can take it up.
    can_move: IdVec<CounterId, [bool; 2]>,
    /// Whether a player with a lighter bag can always do as one with a heavier bag does.
    lighter_is_better: bool,
}

impl<'a, 'w> Exchanges<'a, 'w> {
    pub fn new(
        game: &'a Game<'w>,
        preferences: &'a Preferences<'a, 'w>,
        supply: &'a Supply<'a, 'w>,
        start: &'a [i32],
    ) -> Self {
        let world = game.world;
        let mut can_move = world.counters.map(|counter| [counter.per_move < 0, counter.per_move > 0]);
        let mut gifts_can_be_put_down = true;
        for (id, script) in world.scripts.entries() {
            let effects = &preferences.effects[id];
            for &effect in effects {
                match effect {
                    Effect::Counter(counter, Change::Assign, _) | Effect::Counter(counter, _, Amount::Counter(_)) => {
                        can_move[counter] = [true; 2];
                    }
                    Effect::Counter(counter, change, amount) => {
                        let most = *amount.range(&world.counters).end();
                        can_move[counter][usize::from(change.apply(0, most) > 0)] = true;
                    }
                    // Whether a gift fits must make no difference before the player has had a turn to drop it.
                    Effect::Give(_) => {
                        let moves_on = effects.iter().any(|effect| matches!(effect, Effect::Go(_)));
                        gifts_can_be_put_down &=
                            world.limits.can_drop() && !script.name.is_empty() && script.then.is_empty() && !moves_on;
                    }
                    _ => {}
                }
            }
        }
        let lighter_is_better = world.bag_holds_everything() || gifts_can_be_put_down;
        Self { game, preferences, supply, start, can_move, lighter_is_better }
    }

    pub fn is_safe(&self, site: Site) -> bool {
        let effects = &self.preferences.effects[site.script];
        self.is_plain_action(site.script)
            && effects.iter().all(|&effect| match effect {
                Effect::Set(flag) | Effect::Clear(flag) => {
                    let value = effect == Effect::Set(flag);
                    let is_answered =
                        |&it: &Objector| self.is_alike(site, it) || self.preferences.only_does(it, effect);
                    self.supply.is_final(flag, value)
                        && self.preferences.objectors(Layout::flag(flag), Trend::of(value)).iter().all(is_answered)
                }
                Effect::Counter(id, change @ (Change::Add | Change::Subtract), Amount::Fixed(amount)) => {
                    let is_up = change.apply(0, amount) > 0;
                    !self.can_move[id][usize::from(!is_up)]
                        && !self.game.world.counters[id].is_clock()
                        && self.preferences.objectors(self.game.layout.counter(id), Trend::of(is_up)).is_empty()
                }
                Effect::Remove(item) => self.lighter_is_better && self.can_be_spared(site, item),
                Effect::Give(item) | Effect::Place(item) => self.lighter_is_better && self.can_wait(site, item, effect),
                Effect::Counter(..) | Effect::Go(_) | Effect::Win | Effect::Lose => false,
            })
    }

    /// Whether it is an action that always does the same.
    fn is_plain_action(&self, id: ScriptId) -> bool {
        let script = &self.game.world.scripts[id];
        !script.name.is_empty() && self.preferences.that_matter(&script.outcome.effects) == self.preferences.effects[id]
    }

    /// Whether an objector is the action itself, or one that does the very same, such as the other side of a door.
    fn is_alike(&self, site: Site, objector: Objector) -> bool {
        let (scripts, effects) = (&self.game.world.scripts, &self.preferences.effects);
        let has_no_twin = |&effect: &Effect| match effect {
            Effect::Remove(item) => self.game.world.items[item].copies > 1,
            other => matches!(other, Effect::Give(_) | Effect::Place(_)),
        };
        objector.is_some_and(|other| {
            other == site.script
                || !(scripts[other].once || scripts[site.script].once || effects[other].iter().any(has_no_twin))
                    && self.is_plain_action(other)
                    && effects[other] == effects[site.script]
        })
    }

    /// Whether an item that the action uses up has no other use, and never comes back.
    fn can_be_spared(&self, site: Site, item: ItemId) -> bool {
        let (world, script) = (self.game.world, &self.game.world.scripts[site.script]);
        let is_made = self.supply.producers(item).len() > 0;
        let never_returns = if world.items[item].copies == 1 {
            !is_made || self.is_made_once(item)
        } else {
            // Each copy must be good for one more go, whichever was used first.
            let is_count =
                |it: Condition| matches!(it.test, Test::Has(copy) if copy != item && world.first_copy(copy) == item);
            !is_made
                && !script.once
                && !self.preferences.is_snatched[item]
                && !meanings(self.game, mentioned(&script.when)).any(is_count)
        };
        let wanting = self.preferences.objectors(self.game.layout.item(item), Trend::Down);
        never_returns && asks_for(self.game, site.script, item) && wanting.iter().all(|&it| self.is_alike(site, it))
    }

    /// Whether an item that the action makes can lie here, or stay in the bag, until the win would have made it.
    fn can_wait(&self, site: Site, item: ItemId, effect: Effect) -> bool {
        let unwanted = self.preferences.objectors(self.game.layout.item(item), Trend::Up);
        let can_be_left = effect == Effect::Place(item) || self.game.world.limits.can_drop();
        site.room.is_some()
            && self.is_made_once(item)
            && !self.preferences.is_snatched[item]
            && !self.preferences.effects[site.script].contains(&Effect::Remove(item))
            && (can_be_left || unwanted.iter().all(|&objector| objector == Some(site.script)))
    }

    /// Whether there is one copy of an item, which starts nowhere, and just one chance to make it.
    fn is_made_once(&self, item: ItemId) -> bool {
        let (details, mut producers) = (&self.game.world.items[item], self.supply.producers(item));
        let runs_once = |site| self.supply.runs(site).is_some_and(|quota| quota.in_state(self.start) <= 1);
        details.copies == 1 && details.start == Place::Nowhere && producers.len() == 1 && producers.all(runs_once)
    }
}
