//! What the quest assignment asks for.

use super::{Findings, RuleSet, witness};
use crate::diagnostic::{Diagnostic, Rule};
use crate::game::engine::Game;
use crate::game::model::{Counter, Design, Effect, World};
use crate::proof::solve::{self, Answer, Budget};
use crate::text::{count, join_some};

pub(super) fn check(design: &Design, world: &World, rules: &RuleSet) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let mut lacks = |is_lacking: bool, rule, what: &str, help: &str| {
        found.extend(is_lacking.then(|| Diagnostic::new(rule, design.span, format!("the design has no {what}"), help)));
    };
    lacks(
        design.goal.is_none(),
        Rule::MissingGoal,
        "`goal`",
        "Tell the player what to do, as in `goal: Reach the lift.`",
    );
    lacks(world.limits.carry.is_none(), Rule::MissingCarryLimit, "limit on the bag", "Add `limits: {carry: 3}`.");
    lacks(
        world.limits.turns.is_none() && !world.counters.iter().any(Counter::is_clock),
        Rule::MissingTimeLimit,
        "time limit",
        "Add `turns: 40` under `limits`, or a counter with both `per_move` and `lose_at`.",
    );

    let mut is_used = world.types.map(|_| false);
    world.rooms.iter().filter_map(|room| room.room_type).for_each(|id| is_used[id] = true);
    let used_types = || world.types.entries().filter(|&(id, _)| is_used[id]).map(|(_, room_type)| room_type);
    let mut actions = (world.rooms.iter().flat_map(|room| &room.actions))
        .chain(used_types().flat_map(|room_type| &room_type.actions))
        .chain(&world.actions);
    let changes_world = |effect: &Effect| !matches!(effect, Effect::Go(_) | Effect::Win | Effect::Lose);
    lacks(
        !actions.any(|&action| world.scripts[action].effects().flat_map(|phrase| &phrase.meanings).any(changes_world)),
        Rule::NoInteraction,
        "action that changes the world",
        "Add an action whose `do` sets a flag, moves an item or changes a counter, such as pulling a lever.",
    );

    let (working, idle): (Vec<_>, Vec<_>) = (world.types.entries())
        .partition(|&(id, room_type)| is_used[id] && room_type.actions.len() + room_type.on_enter.len() > 0);
    if working.len() < rules.min_types {
        let message = format!(
            "the rooms have {} with a rule, and the assignment asks for at least {}",
            count(working.len(), "type"),
            rules.min_types
        );
        let mut help =
            "Add one under `types`, give it `actions` or `on_enter`, and name it in a room's `type`.".to_owned();
        if !idle.is_empty() {
            help = format!(
                "{help} Not counted, for want of a room or a rule: {}.",
                join_some(idle.iter().map(|(_, idle)| &idle.name))
            );
        }
        found.push(Diagnostic::new(Rule::TooFewTypes, world.rooms_span, message, help));
    }
    found
}

/// Returns whether the budget was enough to tell.
pub(super) fn check_required_item(world: &World, budget: &mut Budget<'_>, findings: &mut Findings) -> bool {
    let (answer, win) = solve::wins_empty_handed(world, budget);
    if let Some((draw, path)) = win {
        let help = "Make an exit or an action on the way depend on one, with `when: has Key`.";
        let found = Diagnostic::new(
            Rule::NoRequiredItem,
            world.rooms_span,
            "the game can be won without ever holding an item",
            help,
        );
        findings.diagnostics.push(found.with_witness(witness(&Game::new(world, draw), Some(&path))));
    }
    if answer == Answer::Unknown {
        findings.notes.push(
            "the search ran out of budget before it could tell whether an item is required; raise `--budget`".into(),
        );
    }
    answer != Answer::Unknown
}
