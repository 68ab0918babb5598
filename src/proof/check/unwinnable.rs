//! Why a draw cannot be won: the first real obstacle, and beside it each cause that has a rule of its own.

use rustc_hash::FxHashSet;

use super::obstacle::Obstacle;
use super::reachability::{Fact, RelaxedReachability};
use super::{Cause, what_if, witness};
use crate::diagnostic::{Diagnostic, Rule};
use crate::game::engine::Game;
use crate::game::model::{Condition, Design, Place, Script, Test, WinRule};
use crate::proof::solve::map::Map;
use crate::proof::solve::{self, Answer, Budget};

/// The findings for the first draw that cannot be won, and any further causes that the next few such draws have.
pub(super) fn explain(design: &Design, first: &Game<'_>, budget: &mut Budget<'_>) -> (Vec<Diagnostic>, Cause) {
    const FURTHER_DRAWS: usize = 64;
    let (mut found, cause) = explain_draw(design, first, budget);
    for draw in first.world.draws().skip_while(|draw| *draw != first.draw).skip(1).take(FURTHER_DRAWS) {
        let game = Game::new(first.world, draw);
        budget.at_most(budget.left() / 8, |budget| {
            if solve::can_win(&game, budget) == Answer::No {
                let (mut causes, _) = explain_draw(design, &game, budget);
                let known: FxHashSet<_> = found.iter().map(|old| (old.rule, old.span)).collect();
                causes.retain(|new| new.rule != Rule::Unwinnable && !known.contains(&(new.rule, new.span)));
                found.extend(causes.into_iter().map(|new| new.with_witness(witness(&game, None))));
            }
        });
    }
    (found, cause)
}

fn explain_draw(design: &Design, game: &Game<'_>, budget: &mut Budget<'_>) -> (Vec<Diagnostic>, Cause) {
    let start = game.start();
    let mut causes = Vec::new();
    let mut obstacle = None;
    if let (Ok(relaxed), Ok(past_villain)) =
        (RelaxedReachability::new(game, &start, false, budget), RelaxedReachability::new(game, &start, true, budget))
    {
        causes = out_of_reach(&relaxed, &past_villain);
        obstacle = relaxed.lacking_for_win().map(|fact| relaxed.obstacle(fact));
    }
    let obstacle = obstacle.or_else(|| what_if::obstacle(game, budget)).unwrap_or_else(|| Obstacle {
        reason: "every order of commands ends in a loss or gets stuck".into(),
        span: design.span,
        help: "Play it with `roomwright play`. Look for something that is used up too early, or a loss that cannot be avoided.".into(),
        cause: Cause::Other,
    });
    let mut unwinnable = Diagnostic::new(
        Rule::Unwinnable,
        obstacle.span,
        format!("the game cannot be won: {}", obstacle.reason),
        &obstacle.help,
    );
    if matches!(obstacle.cause, Cause::TurnLimit { .. } | Cause::Clock { .. }) {
        causes.push(Diagnostic::new(Rule::TooFewTurns, obstacle.span, obstacle.reason, obstacle.help));
    }
    if !game.world.randoms.is_empty() {
        unwinnable = unwinnable.with_witness(witness(game, None));
    }
    causes.insert(0, unwinnable);
    (causes, obstacle.cause)
}

fn out_of_reach(relaxed: &RelaxedReachability<'_, '_>, past_villain: &RelaxedReachability<'_, '_>) -> Vec<Diagnostic> {
    let (game, world) = (relaxed.game, relaxed.game.world);
    let on_map = Map::new(world).reachable(world.start, true);
    let why_not = |room| {
        if on_map[room] {
            "every way there has a lock that cannot be opened"
        } else {
            "no way leads there from the start"
        }
    };
    let mut is_wanted = world.items.map(|item| world.villain.is_none() && item.start != Place::Nowhere);
    game.needs.iter().for_each(|&item| is_wanted[item] = true);
    let tested =
        world.exits().flat_map(|(_, exit)| exit.when.iter()).chain(world.scripts.iter().flat_map(Script::conditions));
    for phrase in tested {
        if let Condition { negated: false, test: Test::Has(item) } = phrase.meaning(&game.draw) {
            is_wanted[item] = true;
        }
    }

    let mut found = Vec::new();
    for (id, item) in world.items.entries().filter(|&(id, _)| is_wanted[id] && !relaxed.contains(Fact::Hold(id))) {
        let villain = world.villain.as_ref().filter(|_| past_villain.contains(Fact::Hold(id)));
        let (rule, message, help) = match (villain, item.start) {
            (Some(villain), place) => {
                let (lair, name) = (&world.rooms[villain.room].name, &villain.name);
                let message = match place {
                    Place::Room(room) if room == villain.room => {
                        format!("{} is in {lair}, where meeting {name} ends the game", item.name)
                    }
                    Place::Room(room) => format!(
                        "{} is in {}, and the only way there is through {lair}, where {name} waits",
                        item.name, world.rooms[room].name
                    ),
                    _ => format!("{} can be had only by going through {lair}, where {name} waits", item.name),
                };
                (
                    Rule::ItemBehindVillain,
                    message,
                    "Add another way to the item, move it, or move the villain to the end of a path.",
                )
            }
            (None, Place::Room(room)) => {
                let message = format!("{} is in {}, and {}", item.name, world.rooms[room].name, why_not(room));
                (Rule::UnreachableItem, message, "Open a way to that room, or move the item.")
            }
            (None, _) => {
                let message = format!("{} is in no room, and nothing that the player can do gives it", item.name);
                (Rule::UnreachableItem, message, "Put it in a room, or `give` it in an action.")
            }
        };
        found.push(Diagnostic::new(rule, item.span, message, help));
    }
    if let Some(villain) = world
        .villain
        .as_ref()
        .filter(|villain| villain.win == WinRule::Confront && !relaxed.contains(Fact::Reach(villain.room)))
    {
        let message =
            format!("{} waits in {}, and {}", villain.name, world.rooms[villain.room].name, why_not(villain.room));
        found.push(Diagnostic::new(
            Rule::UnreachableVillain,
            villain.span,
            message,
            "Open a way to that room, or move the villain.",
        ));
    }
    found
}
