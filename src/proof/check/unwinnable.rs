//! Why a draw cannot be won: the first real obstacle, and beside it each cause that has a rule of its own.

use rustc_hash::FxHashSet;

use super::Cause;
use super::obstacle::Obstacle;
use super::reachability::{Fact, RelaxedReachability};
use super::what_if::WhatIf;
use super::witness::witness;
use crate::diagnostic::{Diagnostic, Root, Rule, Tip};
use crate::game::engine::Game;
use crate::game::model::{Condition, Design, Place, Test, Villain, WinRule, World};
use crate::proof::solve::map::RoomGraph;
use crate::proof::solve::{self, Answer, Budget, Exhausted};

/// The `unwinnable` finding and those of its causes.
pub(super) struct Explanation {
    faults: Vec<Diagnostic>,
    /// What lies out of reach was worked out in every draw that cannot be won.
    is_reach_complete: bool,
    /// So was whether more time would help.
    is_time_complete: bool,
}

impl Explanation {
    /// Finding no fault of a rule proves something only if every search for one came to its end.
    pub fn faults_of(&self, rule: Rule) -> Result<Vec<Diagnostic>, Exhausted> {
        let faults: Vec<_> = self.faults.iter().filter(|fault| fault.rule == rule).cloned().collect();
        let is_complete = if rule == Rule::TOO_FEW_TURNS { self.is_time_complete } else { self.is_reach_complete };
        if faults.is_empty() && !is_complete { Err(Exhausted) } else { Ok(faults) }
    }

    /// Adds the causes that another draw has and this one lacks.
    fn merge(&mut self, mut other: Self, game: &Game<'_>) {
        let known: FxHashSet<_> = self.faults.iter().map(|old| (old.rule, old.span)).collect();
        other.faults.retain(|new| new.rule != Rule::UNWINNABLE && !known.contains(&(new.rule, new.span)));
        self.faults.extend(other.faults.into_iter().map(|new| new.with_witness(witness(game, None))));
        self.is_reach_complete &= other.is_reach_complete;
        self.is_time_complete &= other.is_time_complete;
    }

    fn leave_open(&mut self, world: &World) {
        self.is_reach_complete = false;
        self.is_time_complete &= !world.is_timed();
    }
}

/// Explains the first draw that cannot be won, and adds any further causes that the other draws have.
pub(super) fn explain(design: &Design, first: &Game<'_>, budget: &mut Budget<'_>) -> (Explanation, Cause) {
    let world = first.world;
    let (mut explanation, cause) = explain_draw(design, first, budget);
    let others = world.draws_that_matter().filter(|draw| *draw != first.draw);
    budget.at_most(budget.left() / 2, |budget| {
        for draw in others {
            if budget.spend_on_draw(world).is_err() {
                return explanation.leave_open(world);
            }
            let game = Game::new(world, draw);
            budget.at_most(budget.left() / 4, |budget| match solve::can_win(&game, budget) {
                Answer::Yes => {}
                Answer::No => explanation.merge(explain_draw(design, &game, budget).0, &game),
                Answer::Unknown => explanation.leave_open(world),
            });
        }
    });
    (explanation, cause)
}

fn explain_draw(design: &Design, game: &Game<'_>, budget: &mut Budget<'_>) -> (Explanation, Cause) {
    let start = game.start();
    let relaxed = RelaxedReachability::new(game, &start, false, budget);
    let past_villain = RelaxedReachability::new(game, &start, true, budget);
    let reach = relaxed.ok().zip(past_villain.ok());
    let mut faults = reach.as_ref().map(|(relaxed, past)| out_of_reach(relaxed, past)).unwrap_or_default();
    let lacking = reach.as_ref().and_then(|(relaxed, _)| Some((relaxed, relaxed.lacking_for_win()?)));
    let blocked = lacking.map(|(relaxed, fact)| relaxed.obstacle(fact));
    let mut what_if = WhatIf::new(game, budget);
    let obstacle = blocked.or_else(|| what_if.obstacle());

    let (mut unwinnable, cause) = if let Some(Obstacle { reason, span, help, cause }) = obstacle {
        let root = match cause {
            Cause::TurnLimit { .. } | Cause::Clock { .. } => {
                faults.push(Diagnostic::new(Rule::TOO_FEW_TURNS, span, &reason, &help).with_root(Root::Time));
                Some(Root::Time)
            }
            Cause::NoWayBack(from, direction) => Some(Root::Exit(from, direction)),
            _ => lacking.and_then(|(relaxed, fact)| relaxed.root(fact)),
        };
        let message = format!("the game cannot be won: {reason}");
        (Diagnostic::new(Rule::UNWINNABLE, span, message, help).with_root(root), cause)
    } else {
        let message = "the game cannot be won: every order of commands ends in a loss or gets stuck";
        let help = "Look for something that is used up too early, or a loss that cannot be avoided.";
        (Diagnostic::new(Rule::UNWINNABLE, design.span, message, help).with_tip(Tip::Play), Cause::Other)
    };
    if !game.world.randoms.is_empty() {
        unwinnable = unwinnable.with_witness(witness(game, None));
    }
    faults.insert(0, unwinnable);
    let is_time_complete = !(what_if.ran_out && game.world.is_timed());
    (Explanation { faults, is_reach_complete: reach.is_some(), is_time_complete }, cause)
}

fn out_of_reach(relaxed: &RelaxedReachability<'_, '_>, past_villain: &RelaxedReachability<'_, '_>) -> Vec<Diagnostic> {
    let (game, world) = (relaxed.game, relaxed.game.world);
    let on_map = RoomGraph::new(world).reachable(world.start, true);
    let why_not = |room| {
        if on_map[room] {
            "every way there has a lock that cannot be opened"
        } else {
            "no way leads there from the start"
        }
    };
    let mut is_wanted = world.items.map(|item| world.villain.is_none() && item.start != Place::Nowhere);
    game.needs.iter().for_each(|&item| is_wanted[item] = true);
    for phrase in world.condition_phrases() {
        if let Condition { negated: false, test: Test::Has(item) } = phrase.meaning(&game.draw) {
            is_wanted[item] = true;
        }
    }

    let mut found = Vec::new();
    let is_short = |item| world.copies_of(item).any(|copy| is_wanted[copy] && !relaxed.contains(Fact::Hold(copy)));
    let short = world.distinct_items().filter(|&(first, _)| is_short(first));
    let mut lost: Vec<_> = short.flat_map(|(first, _)| relaxed.lost_copies(first)).collect();
    lost.dedup_by_key(|&mut copy| (world.first_copy(copy), world.items[copy].start));
    for id in lost {
        let (item, one) = (&world.items[id], world.items[id].one());
        let villain = world.villain.as_ref().filter(|_| past_villain.can_take[id]);
        let (rule, message, help) = match (villain, item.start) {
            (Some(villain), place) => {
                let (lair, name) = (&world.rooms[villain.room].name, &villain.name);
                let message = match place {
                    Place::Room(room) if room == villain.room => {
                        format!("{one} is in {lair}, where meeting {name} ends the game")
                    }
                    Place::Room(room) => format!(
                        "{one} is in {}, and the only way there is through {lair}, where {name} waits",
                        world.rooms[room].name
                    ),
                    _ => format!("{one} can be reached only by going through {lair}, where {name} waits"),
                };
                let help = "Add another way to the item, move it, or move the villain to the end of a path.";
                (Rule::ITEM_BEHIND_VILLAIN, message, if world.is_villain(id) { Villain::IS_NO_ITEM } else { help })
            }
            (None, Place::Room(room)) => {
                let message = format!("{one} is in {}, and {}", world.rooms[room].name, why_not(room));
                (Rule::UNREACHABLE_ITEM, message, "Open a way to that room, or move the item.")
            }
            (None, _) => {
                let message = format!("{one} is in no room, and nothing that the player can do gives it");
                (Rule::UNREACHABLE_ITEM, message, "Put it in a room, or `give` it in an action.")
            }
        };
        found.push(Diagnostic::new(rule, item.span, message, help).with_root(relaxed.root_of_copy(id)));
    }
    if let Some(villain) = world
        .villain
        .as_ref()
        .filter(|villain| villain.win == WinRule::Confront && !relaxed.contains(Fact::Reach(villain.room)))
    {
        let message =
            format!("{} waits in {}, and {}", villain.name, world.rooms[villain.room].name, why_not(villain.room));
        found.push(
            Diagnostic::new(
                Rule::UNREACHABLE_VILLAIN,
                villain.span,
                message,
                "Open a way to that room, or move the villain.",
            )
            .with_root(Root::Room(villain.room)),
        );
    }
    found
}
