//! What the quest assignment asks for.

use super::rules;
use crate::diagnostic::{Diagnostic, Rule};
use crate::game::engine::Game;
use crate::game::model::{Effect, IdVec, Place, Test, TypeId, World};
use crate::proof::check::subject::{RuleFindings, Stop, Subject, broken_if};
use crate::proof::check::witness::witness;
use crate::proof::solve::{self, Answer};
use crate::text::{count, join_some};

rules! {
    TOO_FEW_TYPES "too-few-types" Error Quest => too_few_types
        "At least {minimum} types of room are in use, each with a rule.";
    MISSING_GOAL "missing-goal" Error Quest => missing_goal "A goal is shown before play.";
    MISSING_CARRY_LIMIT "missing-carry-limit" Error Quest => missing_carry_limit "The bag has a limit.";
    MISSING_TIME_LIMIT "missing-time-limit" Error Quest => missing_time_limit "There is a time limit.";
    NO_REQUIRED_ITEM "no-required-item" Error Quest => no_required_item "At least one item is needed to win.";
    NO_INTERACTION "no-interaction" Error Quest => no_interaction "The player can change the state of the world.";
}

const EXAMPLE_BUDGET: u64 = 100_000;

/// The outcome of a rule that asks the design to have one thing.
fn requires(
    subject: &Subject<'_, '_>,
    rule: Rule,
    what: &str,
    help: &str,
    has_it: impl Fn(&World) -> bool,
) -> RuleFindings {
    let fault = || Diagnostic::new(rule, subject.design.span, format!("the design has no {what}"), help);
    Ok(broken_if(!has_it(subject.whole_world()?), fault))
}

fn used_types(world: &World) -> IdVec<TypeId, bool> {
    let mut is_used = world.types.map(|_| false);
    world.rooms.iter().filter_map(|room| room.room_type).for_each(|id| is_used[id] = true);
    is_used
}

fn too_few_types(subject: &mut Subject<'_, '_>) -> RuleFindings {
    let (world, least) = (subject.whole_world()?, subject.rules.min_types);
    let is_used = used_types(world);
    let (working, idle): (Vec<_>, Vec<_>) = (world.types.entries())
        .partition(|&(id, room_type)| is_used[id] && room_type.actions.len() + room_type.on_enter.len() > 0);
    Ok(broken_if(working.len() < least, || {
        let types = count(working.len(), "type");
        let message = format!("the rooms have {types} with a rule, and the assignment asks for at least {least}");
        let mut help =
            "Add one under `types`, give it `actions` or `on_enter`, and name it in a room's `type`.".to_owned();
        if !idle.is_empty() {
            let names = join_some(idle.iter().map(|(_, idle)| &idle.name));
            help = format!("{help} These have no room or no rule, so they do not count: {names}.");
        }
        Diagnostic::new(Rule::TOO_FEW_TYPES, world.rooms_span, message, help)
    }))
}

fn missing_goal(subject: &mut Subject<'_, '_>) -> RuleFindings {
    let help = "Tell the player what to do, as in `goal: Reach the lift.`";
    requires(subject, Rule::MISSING_GOAL, "`goal`", help, |_| subject.design.goal.is_some())
}

fn missing_carry_limit(subject: &mut Subject<'_, '_>) -> RuleFindings {
    let help = "Add `limits: {carry: 3}`.";
    requires(subject, Rule::MISSING_CARRY_LIMIT, "limit on the bag", help, |world| world.limits.carry.is_some())
}

fn missing_time_limit(subject: &mut Subject<'_, '_>) -> RuleFindings {
    let help = "Add `turns: 40` under `limits`, or a counter with both `per_move` and `lose_at`.";
    requires(subject, Rule::MISSING_TIME_LIMIT, "time limit", help, World::is_timed)
}

fn no_required_item(subject: &mut Subject<'_, '_>) -> RuleFindings {
    let world = subject.playable_world()?;
    let is_evident = asks_for_no_item(world);
    if subject.analysis()?.winnable == Answer::Unknown && !is_evident {
        return Err(Stop::OutOfBudget);
    }
    // Where the answer is known, the search is only for an example.
    let share = if is_evident { EXAMPLE_BUDGET } else { u64::MAX };
    let (answer, win) = subject.budget.at_most(share, |budget| solve::wins_empty_handed(world, budget));
    let help = "Make an exit or an action on the way depend on one, with `when: has Key`.";
    let fault = |message: &str| Diagnostic::new(Rule::NO_REQUIRED_ITEM, world.rooms_span, message, help);
    match win {
        Some((draw, path)) => {
            let example = witness(&Game::new(world, draw), Some(&path));
            Ok(vec![fault("the game can be won without ever holding an item").with_witness(example)])
        }
        None if is_evident => Ok(vec![fault("no rule of the game asks for an item, so no item is needed to win")]),
        None if answer == Answer::No => Ok(Vec::new()),
        None => Err(Stop::OutOfBudget),
    }
}

/// Whether nothing tests for an item or puts one in the bag, so that any win could do without its `get` commands.
/// With `each_turn` rules, a win may need the turn that a `get` takes.
fn asks_for_no_item(world: &World) -> bool {
    (world.villain.is_none() || world.needed_items().is_empty())
        && world.items.iter().all(|item| item.start != Place::Bag)
        && world.each_turn.is_empty()
        && !world.conditions().any(|condition| matches!(condition.test, Test::Has(_)))
        && !world.effects().any(|effect| matches!(effect, Effect::Give(_)))
}

fn no_interaction(subject: &mut Subject<'_, '_>) -> RuleFindings {
    let help = "Add an action whose `do` sets a flag, moves an item or changes a counter, such as pulling a lever.";
    requires(subject, Rule::NO_INTERACTION, "action that changes the world", help, |world| {
        let is_used = used_types(world);
        let of_types = world.types.entries().filter(|&(id, _)| is_used[id]).flat_map(|(_, it)| &it.actions);
        let actions = world.rooms.iter().flat_map(|room| &room.actions).chain(of_types).chain(&world.actions);
        let mut effects = actions.flat_map(|&action| world.scripts[action].effects()).flat_map(|it| &it.meanings);
        effects.any(|effect| !matches!(effect, Effect::Go(_) | Effect::Win | Effect::Lose))
    })
}
