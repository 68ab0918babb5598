//! Says what has gone wrong by the end of the way into a dead end.

use super::Cause;
use super::reachability::RelaxedReachability;
use super::witness::witness;
use crate::diagnostic::{Diagnostic, Root, Rule};
use crate::game::engine::{Command, Game, State};
use crate::game::model::{Counter, CounterId, World};
use crate::proof::solve::{self, Answer, Budget, Path};

pub(super) fn explain(game: &Game<'_>, path: &Path, budget: &mut Budget<'_>) -> (Diagnostic, Option<Cause>) {
    let world = game.world;
    let (mut state, mut before) = (game.start(), game.start());
    let mut rolls = path.scripted_dice();
    for &command in &path.commands {
        before.clone_from(&state);
        let played = game.play(&mut state, command, &mut rolls, &mut crate::game::engine::Silent);
        debug_assert!(played.is_ok());
    }
    let last_room = before.room();
    let there = &world.rooms[last_room];
    let has_open_way = |from, to| world.rooms[from].exits.iter().any(|exit| exit.to == to && exit.when.is_empty());
    let (deed, span, cause, help) = match path.commands.last() {
        Some(&Command::Go(direction)) if has_open_way(state.room(), last_room) => (
            format!("going {direction} from {}", there.name),
            there.exit(direction).map_or(there.span, |exit| exit.span),
            None,
            if world.each_turn.is_empty() {
                "There is a way back, so look at the `on_enter` rules on this way, and let the player undo what they do."
            } else {
                "There is a way back, so look at the `on_enter` and `each_turn` rules, and let the player undo what they do."
            },
        ),
        Some(&Command::Go(direction)) => (
            format!("going {direction} from {}", there.name),
            there.exit(direction).map_or(there.span, |exit| exit.span),
            Some(Cause::NoWayBack(last_room, direction)),
            "Add a way back, or lock this way until the player has all that is needed.",
        ),
        Some(&command @ Command::Act(action)) => (
            format!("`{}` in {}", game.spell(command), there.name),
            world.scripts[action].span,
            None,
            "Give the action a `when`, let the player reverse what it does, or make it `lose` the game right away.",
        ),
        Some(&command @ (Command::Get(item) | Command::Drop(item))) => (
            format!("`{}` in {}", game.spell(command), there.name),
            world.items[item].span,
            None,
            "Give the player a way to undo it, such as a bag that can be emptied or another way to the item.",
        ),
        None => ("the start".into(), there.span, None, "Give the player a way to continue."),
    };
    let relaxed = RelaxedReachability::new(game, &state, false, budget).ok();
    let obstacle = relaxed.and_then(|relaxed| relaxed.lacking_for_win().map(|fact| relaxed.obstacle(fact)));
    let spent = obstacle.is_none().then(|| spent_counter(game, &before, &state, budget)).flatten();
    let (because, help, cause) = match (obstacle, spent) {
        (Some(obstacle), _) => (format!(": {}", obstacle.reason), help.to_owned(), cause),
        (None, Some(id)) => {
            let Counter { name, lose_at, max, .. } = &world.counters[id];
            let (value, too) = (game.counter(&state, id), if *lose_at == Some(*max) { "high" } else { "low" });
            let help =
                format!("Give the player a way to restore `{name}`, or make the way to the win cost less of it.");
            (format!(": `{name}` is {value}, which is too {too}"), help, None)
        }
        (None, None) => (String::new(), help.to_owned(), cause),
    };
    let message = format!("after {deed} the game can go on with no way left to win{because}");
    let root =
        if let Some(Cause::NoWayBack(from, direction)) = cause { Some(Root::Exit(from, direction)) } else { None };
    (
        Diagnostic::new(Rule::DEAD_END, span, message, help).with_root(root).with_witness(witness(game, Some(path))),
        cause,
    )
}

/// A counter that the last command changed, and that is all that stands in the way: with it restored, the game could
/// still be won.
fn spent_counter(game: &Game<'_>, before: &State, state: &State, budget: &mut Budget<'_>) -> Option<CounterId> {
    const MOST_TRIED: usize = 8;
    let was_changed = |id| game.counter(before, id) != game.counter(state, id);
    let mut suspects =
        game.world.counters.entries().filter(|&(id, it)| !it.is_clock() && was_changed(id)).take(MOST_TRIED);
    let found = suspects.find(|&(id, counter)| {
        let mut world: World = game.world.clone();
        // Time never makes a dead end.
        world.limits.turns = None;
        for other in world.counters.ids().filter(|&other| other == id || game.world.counters[other].is_clock()) {
            world.counters[other].lose_at = None;
        }
        let (changed, mut state) = (Game::new(&world, game.draw.clone()), state.clone());
        state.slots[changed.layout.counter(id)] =
            if counter.lose_at == Some(counter.max) { counter.min } else { counter.max };
        budget.at_most(budget.left() / 16, |budget| solve::can_win_from(&changed, &state, budget)) == Answer::Yes
    });
    found.map(|(id, _)| id)
}
