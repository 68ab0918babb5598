//! Finding witnesses in games far too large to search whole, as a satisficing planner does.
//!
//! A plan is a list of errands (`errand`), each a whole walk (`walker`) and one command. `best_first` finds a plan,
//! and `shorten` improves it. Nothing here proves that there is no plan, or that a plan is the shortest. A plan also
//! takes no notice of the turn limit, so it counts only once it has been replayed in the engine.

mod best_first;
mod errand;
mod frontier;
mod patience;
mod shorten;
mod walker;

use errand::Breadth;
pub(super) use errand::{Errand, Moment};
pub(super) use shorten::Plan;
use walker::Walker;

use super::relaxation::Relaxation;
use super::rules::meanings;
use super::search::{DiceModel, SlotAnalysis};
use super::{Budget, Exhausted, Path};
use crate::game::engine::{Game, State, Stream};
use crate::game::model::{Effect, IdVec, ItemId, RoomId, Script, ScriptId, Test, mentioned};

/// One way to go about the search. Where one fails, another may not.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// Otherwise time is ignored, in the hope that a short plan will fit.
    heeds_clocks: bool,
    /// Walks go round hazards, and relaxed plans open doors to save walking.
    is_thrifty: bool,
    /// A key is not left behind to make room, even if the relaxed plan has no more use for it.
    keeps_keys: bool,
    /// Seeds the errors that are added to distances, to vary the order of errands.
    noise: Option<u64>,
}

pub(super) struct Planner<'a, 'w> {
    pub game: &'a Game<'w>,
    analysis: &'a SlotAnalysis,
    pub relaxation: Relaxation<'a, 'w>,
    walker: Walker<'a, 'w>,
    /// The scripts that may add to a reserve, and the rooms where one runs on entering.
    refills: IdVec<ScriptId, bool>,
    refills_on_entering: IdVec<RoomId, bool>,
    /// For the first copy of each item, whether getting about may depend on it.
    is_key: IdVec<ItemId, bool>,
    keeps_keys: bool,
    noise: Option<Stream>,
}

impl<'a, 'w> Planner<'a, 'w> {
    /// After this many rounds each style has had its turn, and only the noise differs.
    pub const STYLES: u64 = 4;

    pub fn new(
        game: &'a Game<'w>,
        analysis: &'a SlotAnalysis,
        dice: DiceModel<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Exhausted> {
        let world = game.world;
        budget.spend((world.rooms.len() * (1 + world.actions.len() / 8)) as u64)?;
        let relaxation = Relaxation::new(game, analysis, budget)?;
        let is_refill = |effect| {
            let Effect::Counter(id, change, amount) = effect else { return false };
            let (counter, most) = (&world.counters[id], *amount.range(&world.counters).end());
            let nearly_lost =
                counter.lose_at.filter(|_| analysis.reserves.iter().any(|it| it.slot == game.layout.counter(id)));
            nearly_lost.is_some_and(|low| change.apply(low, most).clamp(counter.min, counter.max) != low)
        };
        let refills = world.scripts.map(|script: &Script| meanings(game, script.effects()).any(is_refill));
        let refills_on_entering = world.rooms.ids().map(|room| world.on_enter(room).any(|id| refills[id])).collect();
        let walker = Walker::new(game, analysis, dice);
        Ok(Self {
            game,
            analysis,
            relaxation,
            walker,
            refills,
            refills_on_entering,
            is_key: keys(game),
            keeps_keys: false,
            noise: None,
        })
    }

    /// The style for one round of trying.
    pub fn style(&self, round: u64) -> Style {
        // Where nothing refills a clock, minding it would only cut off plans that could have been shortened.
        let heeds_first = self.refills.contains(&true);
        let (heeds_clocks, is_thrifty) = (heeds_first == (round % Self::STYLES < 2), round % 2 == 1);
        Style { heeds_clocks, is_thrifty, keeps_keys: round % 3 == 1, noise: (round >= 2).then_some(round) }
    }

    /// Takes up a style, and gives the empty plan that starts from a state. Plans made in another style do not carry over.
    pub fn begin(&mut self, style: Style, from: &State) -> Plan {
        self.walker.heeds_clocks = style.heeds_clocks;
        self.walker.caution = if style.is_thrifty { 2 * Walker::MOVE } else { 1 };
        self.relaxation.cost_of_deed = if style.is_thrifty { 2 } else { Relaxation::USUAL_COST_OF_DEED };
        self.keeps_keys = style.keeps_keys;
        self.noise = style.noise.map(Stream::new);
        Plan::empty(Moment { slots: [&from.slots[..], &[0]].concat(), status: from.status, turns: 0 })
    }

    /// Every errand that might be done next.
    pub fn errands(&mut self, from: &Moment, budget: &mut Budget<'_>) -> Result<Vec<Errand>, Exhausted> {
        Ok(self.prospects(&from.slots, Breadth::All, budget)?.into_iter().map(|prospect| prospect.errand).collect())
    }

    /// A plan command by command. This repeats work that has been paid for, so it cannot run out.
    pub fn path(&mut self, plan: &Plan) -> Path {
        let mut path = Path::default();
        for (&errand, before) in plan.errands.iter().zip(&plan.moments) {
            let _ = self.perform(before, errand, Some(&mut path), &mut Budget::new(u64::MAX));
        }
        path
    }
}

fn keys(game: &Game<'_>) -> IdVec<ItemId, bool> {
    let world = game.world;
    let is_on_the_way = |script: &&Script| {
        script.name.is_empty() || meanings(game, script.effects()).any(|it| matches!(it, Effect::Go(_)))
    };
    let locks = world.exits().flat_map(|(_, exit)| mentioned(&exit.when));
    let mut is_key = world.items.map(|_| false);
    for condition in
        meanings(game, locks.chain(world.scripts.iter().filter(is_on_the_way).flat_map(Script::conditions)))
    {
        if let Test::Has(item) = condition.test {
            is_key[world.first_copy(item)] |= !condition.negated;
        }
    }
    is_key
}

impl Style {
    pub fn heeding_clocks(self) -> Self {
        Self { heeds_clocks: true, ..self }
    }

    pub fn with_noise(self, seed: u64) -> Self {
        Self { noise: Some(seed), ..self }
    }
}
