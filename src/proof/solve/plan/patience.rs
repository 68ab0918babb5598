//! Waiting for a way to open, so that a plan need not be searched for at every state of the tide.

use crate::game::engine::{Command, Game};
use crate::game::model::{Clause, Condition, RoomId, Script, mentioned};
use crate::proof::solve::rules::{meanings, tested_slots, tests_only, written_slot};
use crate::proof::solve::search::SlotAnalysis;

pub(super) struct Patience {
    pub wait: Command,
    /// The slots that change by themselves as turns pass, in order.
    pub moving: Vec<usize>,
}

impl Patience {
    pub const MOST_WAITS: u32 = 64;

    /// `None` where the player has no plain way to wait.
    pub fn of(game: &Game<'_>, analysis: &SlotAnalysis) -> Option<Self> {
        let wait = analysis.wait?;
        let rules = || game.each_turn.iter().map(|&rule| &game.world.scripts[rule]);
        let written = |rules: &mut dyn Iterator<Item = &Script>| {
            let effects = rules.flat_map(|rule| meanings(game, rule.effects()));
            let mut slots: Vec<usize> = effects.filter_map(|effect| written_slot(game, effect)).collect();
            slots.retain(|&slot| !analysis.is_inert[slot] && game.layout.item_in(slot).is_none());
            slots.sort_unstable();
            slots.dedup();
            slots
        };
        let all = written(&mut rules());
        let is_own = |Condition { test, .. }| tests_only(game, test, |slot| all.binary_search(&slot).is_ok());
        let moving = written(&mut rules().filter(|rule| meanings(game, mentioned(&rule.when)).all(is_own)));
        Some(Self { wait, moving })
    }

    /// Whether time alone might come to allow a command.
    pub fn may_allow(&self, game: &Game<'_>, room: RoomId, command: Command) -> bool {
        let when: &[Clause] = match command {
            Command::Go(direction) => game.world.rooms[room].exit(direction).map_or(&[], |exit| &exit.when),
            Command::Act(action) => &game.world.scripts[action].when,
            Command::Get(_) | Command::Drop(_) => &[],
        };
        let mut tested = meanings(game, mentioned(when)).flat_map(|condition| tested_slots(game, condition.test));
        tested.any(|slot| self.moving.binary_search(&slot).is_ok())
    }
}
