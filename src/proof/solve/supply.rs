//! How often a script can run at most. A treasure can be banked only once, and a score has to count that.

use rustc_hash::FxHashMap;

use super::rules::{Site, meanings};
use crate::game::engine::{Game, Layout};
use crate::game::model::{Condition, Effect, FlagId, IdVec, ItemId, ScriptId, Test, required};

/// A slot that a script needs at one value, and then changes for good.
#[derive(Clone, Copy, Debug)]
struct Latch {
    slot: usize,
    open: i32,
}

#[derive(Clone, Copy, Debug)]
enum Source {
    Latch(Latch),
    /// The copies of an item that exist.
    Stock {
        first_slot: usize,
        copies: usize,
    },
    Constant,
}

/// A number that depends on the state: a sum of sources, each taken some number of times.
#[derive(Clone, Debug)]
pub(super) struct Quota(Vec<(Source, i64)>);

impl Quota {
    pub fn once() -> Self {
        Self(vec![(Source::Constant, 1)])
    }

    pub fn in_state(&self, slots: &[i32]) -> i64 {
        let amount = |source| match source {
            Source::Latch(Latch { slot, open }) => i64::from(slots[slot] == open),
            Source::Stock { first_slot, copies } => {
                slots[first_slot..][..copies].iter().filter(|&&place| place != Layout::NOWHERE).count() as i64
            }
            Source::Constant => 1,
        };
        self.0.iter().map(|&(source, times)| amount(source) * times).sum()
    }
}

pub(super) struct Supply<'a, 'w> {
    game: &'a Game<'w>,
    /// For each flag, whether some effect makes it false, and whether some effect makes it true.
    can_become: IdVec<FlagId, [bool; 2]>,
    /// For the first copy of each item, the sites that give or place it, and how many times they do.
    producers: IdVec<ItemId, Vec<(Site, i64)>>,
}

impl<'a, 'w> Supply<'a, 'w> {
    /// Chains of trades are followed no further than this, and an item with more makers counts as endless.
    const DEEPEST: usize = 4;
    const MOST_PRODUCERS: usize = 8;

    pub fn new(game: &'a Game<'w>, sites: &[Site]) -> Self {
        let world = game.world;
        let (mut can_become, mut producers) = (world.flags.map(|_| [false; 2]), world.items.map(|_| Vec::new()));
        for &site in sites {
            for effect in meanings(game, world.scripts[site.script].effects()) {
                match effect {
                    Effect::Set(flag) => can_become[flag][1] = true,
                    Effect::Clear(flag) => can_become[flag][0] = true,
                    Effect::Give(item) | Effect::Place(item) => match producers[item].last_mut() {
                        Some((last, times)) if *last == site => *times += 1,
                        _ => producers[item].push((site, 1)),
                    },
                    _ => {}
                }
            }
        }
        Self { game, can_become, producers }
    }

    /// Whether a flag that has this value keeps it.
    pub fn is_final(&self, flag: FlagId, value: bool) -> bool {
        !self.can_become[flag][usize::from(!value)]
    }

    pub fn producers(&self, item: ItemId) -> impl ExactSizeIterator<Item = Site> + '_ {
        self.producers[item].iter().map(|&(site, _)| site)
    }

    /// How many more times a site can run. `None` where no limit is known.
    pub fn runs(&self, site: Site) -> Option<Quota> {
        self.runs_within(site, Self::DEEPEST)
    }

    /// An item of several copies, which nothing makes, and of which each run of a site uses up one.
    pub fn paid_with(&self, site: Site) -> Option<ItemId> {
        let is_currency = |&item: &ItemId| self.game.world.items[item].copies > 1 && self.producers[item].is_empty();
        self.used_up_by(site.script).find(is_currency).filter(|_| self.latch(site).is_none())
    }

    fn runs_within(&self, site: Site, depth: usize) -> Option<Quota> {
        if let Some(latch) = self.latch(site) {
            return Some(Quota(vec![(Source::Latch(latch), 1)]));
        }
        let depth = depth.checked_sub(1)?;
        self.used_up_by(site.script).find_map(|item| {
            let (copies, producers) = (self.game.world.items[item].copies, &self.producers[item]);
            if producers.len() > Self::MOST_PRODUCERS {
                return None;
            }
            if !producers.is_empty() && producers.iter().all(|&(other, _)| self.shuts_off(site.script, other.script)) {
                return Some(Quota(vec![(Source::Constant, copies as i64)]));
            }
            let mut sources = vec![(Source::Stock { first_slot: self.game.layout.item(item), copies }, 1)];
            // Of the producers that share a latch, only one can run.
            let mut latches = FxHashMap::default();
            for &(producer, times) in producers {
                if let Some(Latch { slot, open }) = self.latch(producer) {
                    latches.entry((slot, open)).and_modify(|most: &mut i64| *most = times.max(*most)).or_insert(times);
                } else {
                    let Quota(runs) = self.runs_within(producer, depth)?;
                    sources.extend(runs.into_iter().map(|(source, each)| (source, (each * times).min(1 << 40))));
                }
            }
            sources
                .extend(latches.into_iter().map(|((slot, open), times)| (Source::Latch(Latch { slot, open }), times)));
            Some(Quota(sources))
        })
    }

    fn latch(&self, site: Site) -> Option<Latch> {
        let mut asked = self.asked_by(site.script);
        let by_flag = asked.find_map(|condition| self.latch_shut_by(site.script, condition));
        by_flag.or_else(|| Some(Latch { slot: site.once_slot(self.game)?, open: 0 }))
    }

    fn latch_shut_by(&self, script: ScriptId, Condition { negated, test }: Condition) -> Option<Latch> {
        let Test::Flag(flag) = test else { return None };
        let shutting = if negated { Effect::Set(flag) } else { Effect::Clear(flag) };
        let is_shut = self.is_final(flag, negated) && self.always_does(script, shutting);
        is_shut.then_some(Latch { slot: Layout::flag(flag), open: i32::from(!negated) })
    }

    /// Whether running one script keeps the other from ever running again.
    fn shuts_off(&self, script: ScriptId, other: ScriptId) -> bool {
        let mut asked = self.asked_by(other);
        asked.any(|condition| self.latch_shut_by(script, condition).is_some())
    }

    /// The items that a script asks for and then removes.
    fn used_up_by(&self, script: ScriptId) -> impl Iterator<Item = ItemId> + '_ {
        self.asked_by(script).filter_map(move |condition| {
            let Condition { negated: false, test: Test::Has(item) } = condition else { return None };
            Some(self.game.world.first_copy(item)).filter(|&item| self.always_does(script, Effect::Remove(item)))
        })
    }

    fn asked_by(&self, script: ScriptId) -> impl Iterator<Item = Condition> + '_ {
        meanings(self.game, required(&self.game.world.scripts[script].when))
    }

    fn always_does(&self, script: ScriptId, effect: Effect) -> bool {
        meanings(self.game, &self.game.world.scripts[script].outcome.effects).any(|done| done == effect)
    }
}
