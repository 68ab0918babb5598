//! Which way each rule would like each slot to be. A change that no rule objects to can never spoil a win.

use rustc_hash::FxHashSet;

use crate::game::engine::{Game, Layout};
use crate::game::model::{
    Clause, Comparison, Condition, Effect, IdVec, ItemId, Outcome, Phrase, Script, ScriptId, Test, mentioned, required,
};
use crate::proof::solve::rules::{Site, amount_slot, is_fatal, meanings, opposite, rivals, tested_slots};
use crate::proof::solve::search::SlotAnalysis;

/// For a flag, up is set. For an item, up is in the bag.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trend {
    Down,
    Up,
}

impl Trend {
    pub fn of(is_up: bool) -> Self {
        if is_up { Self::Up } else { Self::Down }
    }
}

/// The script whose own `when` objects to a change. `None` is any other reason.
pub(super) type Objector = Option<ScriptId>;

pub(super) struct Preferences<'a, 'w> {
    game: &'a Game<'w>,
    analysis: &'a SlotAnalysis,
    /// For each slot, who objects to its going down, and who to its going up.
    objectors: Vec<[Vec<Objector>; 2]>,
    /// For each script, the effects that can matter, from all its parts.
    pub effects: IdVec<ScriptId, Vec<Effect>>,
    /// For the first copy of each item, whether some script can remove one that is not in the bag.
    pub is_snatched: IdVec<ItemId, bool>,
    /// The same for `give` and `place`, which fetch a copy from wherever it lies.
    is_fetched: IdVec<ItemId, bool>,
}

impl<'a, 'w> Preferences<'a, 'w> {
    pub fn new(game: &'a Game<'w>, analysis: &'a SlotAnalysis, sites: &[Site]) -> Self {
        let (world, layout) = (game.world, &game.layout);
        let objectors = vec![[Vec::new(), Vec::new()]; layout.ranges.len()];
        let (is_snatched, is_fetched) = (world.items.map(|_| false), world.items.map(|_| false));
        let mut this = Self { game, analysis, objectors, effects: IdVec::default(), is_snatched, is_fetched };
        this.effects = world.scripts.map(|script| this.that_matter(script.effects()));
        for (id, effects) in this.effects.entries() {
            let mut removed = FxHashSet::default();
            for &effect in effects {
                match effect {
                    Effect::Remove(item) => {
                        let is_second = !removed.insert(item) && world.items[item].copies > 1;
                        this.is_snatched[item] |= is_second || !asks_for(game, id, item);
                    }
                    Effect::Give(item) | Effect::Place(item) => this.is_fetched[item] = true,
                    _ if let Some(slot) = amount_slot(game, effect) => {
                        this.objectors[slot].iter_mut().for_each(|objectors| objectors.push(None));
                    }
                    _ => {}
                }
            }
        }
        for (_, exit) in world.exits() {
            meanings(game, mentioned(&exit.when)).for_each(|condition| this.want(condition, None));
        }
        game.needs.iter().for_each(|&item| this.want(Condition { negated: false, test: Test::Has(item) }, None));
        for (id, counter) in world.counters.entries() {
            for (trend, end) in [(Trend::Down, counter.min), (Trend::Up, counter.max)] {
                this.objectors[layout.counter(id)][trend as usize]
                    .extend((counter.lose_at == Some(end)).then_some(None));
            }
        }
        let mut is_read = world.scripts.map(|_| false);
        for &site in sites {
            let (id, script) = (site.script, &world.scripts[site.script]);
            if this.has_use(id) && !std::mem::replace(&mut is_read[id], true) {
                this.read_script(site, script);
            }
            if site.is_action {
                rivals(game, site).for_each(|rival| this.read_hiding(id, rival));
                // A room's action hides those of the top level, which know nothing of it.
                let everywhere =
                    world.actions.iter().filter(|&&it| site.room.is_some() && game.namesake[it] == game.namesake[id]);
                everywhere.for_each(|&hidden| this.read_hiding(hidden, id));
            }
        }
        this
    }

    fn has_use(&self, script: ScriptId) -> bool {
        !self.effects[script].is_empty() || self.game.world.scripts[script].once
    }

    /// An action would like a rival of the same name not to be available.
    fn read_hiding(&mut self, action: ScriptId, rival: ScriptId) {
        let game = self.game;
        let [own, hiding] = [action, rival].map(|id| &game.world.scripts[id].when);
        let rules_out = |own| meanings(game, required(hiding)).any(|other| other == opposite(own));
        if self.has_use(action) && !meanings(game, required(own)).any(rules_out) {
            meanings(game, mentioned(hiding)).for_each(|condition| self.want(opposite(condition), None));
        }
    }

    /// The effects of these that are not on a slot that never matters.
    pub fn that_matter<'p>(&self, effects: impl IntoIterator<Item = &'p Phrase<Effect>>) -> Vec<Effect> {
        let matters = |&effect: &Effect| self.analysis.matters(self.game, effect);
        effects.into_iter().map(|phrase| phrase.meaning(&self.game.draw)).filter(matters).collect()
    }

    fn read_script(&mut self, site: Site, script: &Script) {
        let game = self.game;
        if site.is_action && is_fatal(game, &script.outcome) {
            return;
        }
        if site.is_action {
            meanings(game, mentioned(&script.when)).for_each(|condition| self.want(condition, Some(site.script)));
        } else {
            let is_simple = script.roll.is_empty() && script.then.is_empty();
            self.read_trigger(&script.when, Some(&script.outcome).filter(|_| is_simple), Some(site.script));
        }
        for follow_up in &script.then {
            if !self.that_matter(&follow_up.outcome.effects).is_empty() {
                self.read_trigger(&follow_up.when, Some(&follow_up.outcome), None);
            }
        }
    }

    /// The player has no say in whether such a rule runs, so only an ending makes its conditions plainly good or bad.
    fn read_trigger(&mut self, when: &[Clause], outcome: Option<&Outcome>, objector: Objector) {
        let first = outcome.and_then(|outcome| self.that_matter(&outcome.effects).first().copied());
        for condition in meanings(self.game, mentioned(when)) {
            if first != Some(Effect::Lose) {
                self.want(condition, objector);
            }
            if first != Some(Effect::Win) {
                self.want(opposite(condition), objector);
            }
        }
    }

    fn want(&mut self, Condition { negated, test }: Condition, objector: Objector) {
        let comparison = match test {
            Test::Counter(_, comparison, _) | Test::Counters(_, comparison, _) => comparison,
            Test::Has(_) | Test::Flag(_) | Test::In(_) | Test::Drawn(..) => Comparison::AtLeast,
        };
        let spoiled_by: &[bool] = match comparison {
            Comparison::Equal => &[false, true],
            Comparison::Below | Comparison::AtMost => &[!negated],
            Comparison::Above | Comparison::AtLeast => &[negated],
        };
        // A counter on the right of a comparison counts the other way.
        for (slot, is_on_right) in tested_slots(self.game, test).zip([false, true]) {
            for &is_up in spoiled_by {
                self.objectors[slot][usize::from(is_up != is_on_right)].push(objector);
            }
        }
    }

    pub fn objectors(&self, slot: usize, trend: Trend) -> &[Objector] {
        &self.objectors[slot][trend as usize]
    }

    /// Whether all that an objector could do is this effect, so that it is not missed once the effect has happened.
    pub fn only_does(&self, objector: Objector, effect: Effect) -> bool {
        objector.is_some_and(|id| !self.game.world.scripts[id].once && self.effects[id].iter().all(|&it| it == effect))
    }

    /// Whether a player who has gained this, by `set`, `clear` or `give`, can win whenever one without it can. For an
    /// item, the bag has to be large enough for everything.
    pub fn is_pure_gain(&self, effect: Effect) -> bool {
        let (slot, trend) = match effect {
            Effect::Set(flag) => (Layout::flag(flag), Trend::Up),
            Effect::Clear(flag) => (Layout::flag(flag), Trend::Down),
            Effect::Give(item) if self.game.world.bag_holds_everything() => (self.game.layout.item(item), Trend::Up),
            _ => return false,
        };
        match effect {
            // Which copy such a rule moves depends on where they all lie.
            Effect::Give(item) if self.game.world.items[item].copies > 1 => {
                !self.is_snatched[item] && !self.is_fetched[item] && self.objectors(slot, trend).is_empty()
            }
            _ => self.objectors(slot, trend).iter().all(|&objector| self.only_does(objector, effect)),
        }
    }
}

pub(super) fn asks_for(game: &Game<'_>, script: ScriptId, item: ItemId) -> bool {
    let holding = Condition { negated: false, test: Test::Has(item) };
    meanings(game, required(&game.world.scripts[script].when)).any(|condition| condition == holding)
}
