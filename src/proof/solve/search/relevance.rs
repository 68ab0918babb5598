//! What can make a difference to how a game ends, found by working backward from its endings, locks and items.

use super::drain;
use crate::game::engine::Game;
use crate::game::model::{Amount, Clause, CounterId, Effect, IdVec, Outcome, Place, ScriptId, WinRule, mentioned};
use crate::proof::solve::rules::{amount_slot, meanings, tested_slots, written_slot};

pub(super) struct Relevance {
    /// For each slot, whether a lock, the villain or a relevant script asks about it.
    pub is_tested: Vec<bool>,
    pub can_lose: IdVec<CounterId, bool>,
    /// A script that only talks, or only changes what nothing relevant tests, is not relevant.
    pub is_relevant: IdVec<ScriptId, bool>,
    /// Some `each_turn` rule is relevant, and so is every command that takes a turn, if only as a way to wait.
    pub time_matters: bool,
}

/// An effect: its script, the conditions of its `then` entry if it is in one, and the slot that its amount is in.
type Part<'w> = (ScriptId, &'w [Clause], Option<usize>);

impl Relevance {
    pub fn of(game: &Game<'_>) -> Self {
        let world = game.world;
        let can_lose = drain::can_lose(game);
        // Here any command at all wins, however idle.
        let starts_won = world.villain.as_ref().is_some_and(|villain| villain.win == WinRule::Collect)
            && game.needed_counts.iter().all(|&item| {
                let held = world.copies_of(item).filter(|&copy| world.items[copy].start == Place::Bag);
                held.count() > world.items[item].copy
            });

        let mut parts: Vec<Part<'_>> = Vec::new();
        let mut writers: Vec<Vec<Part<'_>>> = vec![Vec::new(); game.layout.ranges.len()];
        let mut namesakes = world.scripts.map(|_| Vec::new());
        for (id, script) in world.scripts.entries() {
            if !script.name.is_empty() {
                namesakes[game.namesake[id]].push(id);
            }
            // A throw counts even if nothing comes of it, because it changes what a seed throws next.
            if starts_won || !script.roll.is_empty() {
                parts.push((id, &[], None));
            }
            let own = [&script.outcome].into_iter().chain(script.roll.iter().map(|branch| &branch.outcome));
            let following = script.then.iter().map(|follow_up| (&follow_up.outcome, &follow_up.when[..]));
            for (Outcome { effects, .. }, when) in own.map(|outcome| (outcome, &[][..])).chain(following) {
                for effect in effects.iter().map(|effect| effect.meaning(&game.draw)) {
                    let always_counts = match effect {
                        Effect::Set(_) | Effect::Clear(_) => false,
                        Effect::Counter(id, _, Amount::Fixed(_) | Amount::Counter(_)) => can_lose[id],
                        _ => true,
                    };
                    let part = (id, when, amount_slot(game, effect));
                    match written_slot(game, effect) {
                        Some(slot) if !always_counts => writers[slot].push(part),
                        _ => parts.push(part),
                    }
                }
            }
        }

        let slots_of = |when: &[Clause]| -> Vec<usize> {
            meanings(game, mentioned(when)).flat_map(|condition| tested_slots(game, condition.test)).collect()
        };
        let mut slots: Vec<usize> = world.exits().flat_map(|(_, exit)| slots_of(&exit.when)).collect();
        let needed = world.items.ids().filter(|_| starts_won).chain(game.needs.iter().copied());
        slots.extend(needed.map(|item| game.layout.item(world.first_copy(item))));
        let (mut is_tested, mut is_relevant) = (vec![false; writers.len()], world.scripts.map(|_| false));
        let mut time_matters = false;
        loop {
            if let Some(slot) = slots.pop() {
                is_tested[slot] = true;
                parts.append(&mut writers[slot]);
            } else if let Some((id, when, amount)) = parts.pop() {
                slots.extend(slots_of(when).into_iter().chain(amount));
                if !std::mem::replace(&mut is_relevant[id], true) {
                    slots.extend(slots_of(&world.scripts[id].when));
                    // An action of the same name can hide this one.
                    parts.extend(namesakes[game.namesake[id]].drain(..).map(|rival| (rival, &[][..], None)));
                }
            } else if !time_matters && world.each_turn.iter().any(|&rule| is_relevant[rule]) {
                time_matters = true;
                let slow = world.scripts.entries().filter(|(_, script)| !script.name.is_empty() && script.turns > 0);
                parts.extend(slow.map(|(id, _)| (id, &[][..], None)));
            } else {
                return Self { is_tested, can_lose, is_relevant, time_matters };
            }
        }
    }
}
