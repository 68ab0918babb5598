//! Says what has gone wrong by the end of the way into a dead end.

use super::Cause;
use super::reachability::RelaxedReachability;
use super::witness::witness;
use crate::diagnostic::{Diagnostic, Rule};
use crate::game::engine::{Command, Game};
use crate::proof::solve::{Budget, Path};

pub(super) fn explain(game: &Game<'_>, path: &Path, budget: &mut Budget<'_>) -> (Diagnostic, Option<Cause>) {
    let world = game.world;
    let (mut state, mut last_room) = (game.start(), world.start);
    let mut rolls = path.scripted_dice();
    for &command in &path.commands {
        last_room = state.room();
        let played = game.play(&mut state, command, &mut rolls, &mut crate::game::engine::Silent);
        debug_assert!(played.is_ok());
    }
    let there = &world.rooms[last_room];
    let (deed, span, cause, help) = match path.commands.last() {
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
    let because = obstacle.map(|obstacle| format!(": {}", obstacle.reason)).unwrap_or_default();
    let message = format!("after {deed} the game can go on with no way left to win{because}");
    (Diagnostic::new(Rule::DEAD_END, span, message, help).with_witness(witness(game, Some(path))), cause)
}
