//! Plays a program side by side with a design that is known, and sees whether it follows.
//!
//! It needs only the program's output, so it works in any language. `learn` finds the commands that move and take, a
//! `session` plays one game in the program and in the engine at once, and `checks` plays the games that each check needs.

mod checks;
mod dialect;
mod ending;
mod learn;
mod session;
mod walk;

use std::cell::RefCell;

use super::Settings;
use super::check::Check;
use super::conversation::Conversation;
use super::fault::{Fault, FaultKind, Outcome};
use super::machine::Machine;
use super::program::Program;
use crate::game::engine::{Command, Game, Silent, Stream};
use crate::game::model::{Design, World};
use crate::proof::solve::{self, Budget, Solved};
use crate::text::join;
use checks::Checker;
use learn::Learner;
use session::{Dialect, Driver, Replay, Take};

/// Returns the checks, and notes on the program's commands. Without `program`, the host's command is played.
pub(super) fn play(
    program: Option<&Program>,
    design: &Design,
    settings: &Settings,
    machine: &dyn Machine,
) -> (Vec<(Check, Outcome)>, Vec<String>) {
    let of_design = |fault| vec![(Check::Design, Err(fault))];
    let fault = |detail: &str, is_sure| Fault::new(detail, is_sure, String::new());
    let Some(world) = design.world().filter(|world| !world.has_chance()) else {
        return (
            of_design(fault("the design has chance in it, so no single game can show the program wrong", false)),
            Vec::new(),
        );
    };
    let (game, stream) = Game::deal(world, 0);
    let (route, mut checks) = match solve::shortest_win(&game, &game.start(), &stream, &mut Budget::default()) {
        Solved::Won(solution) => (taking_early(&game, world, solution.commands), Vec::new()),
        Solved::Unwinnable => {
            (Vec::new(), of_design(fault("the map cannot be won", true).of_kind(FaultKind::CannotWin)))
        }
        Solved::Unknown { .. } => (Vec::new(), of_design(fault("no win was found in the budget", false))),
    };
    let literals: Vec<String> = program.iter().flat_map(|it| &it.literals).map(|it| it.text.clone()).collect();
    let conversation = program.map(|program| RefCell::new(Conversation::new(machine, program)));
    let replay = conversation.as_ref().map(|it| |lines: &[String]| it.borrow_mut().after(lines));
    let driver = Driver::new(replay.as_ref().map(|it| it as Replay<'_>), settings, machine, &game);
    let learner = Learner::new(&driver, &literals).and_then(|mut it| it.learn_to_move().map(|()| it));
    let mut learner = match learner {
        Ok(learner) => learner,
        Err(fault) => return ([checks, vec![(Check::Commands, Err(fault))]].concat(), Vec::new()),
    };
    let learnt = learner.learn_to_take().map(|()| Some("the commands that move and take were found".into()));
    let checker = Checker { driver: &driver, dialect: &learner.dialect, route: &route };
    let endings = checker.endings();
    checks.extend([
        (Check::Commands, learnt),
        (Check::ShortestWin, checker.shortest_win(&endings)),
        (Check::EarlyVillain, checker.early_villain(&endings)),
        (Check::Exits, checker.exits()),
        (Check::BadDirection, checker.bad_direction()),
        (Check::BadItem, checker.bad_item()),
        (Check::ItemTwice, checker.item_twice(&endings)),
    ]);
    (checks, notes(&learner.dialect))
}

/// The same walk with each item taken when it is first seen, since some programs offer it only then.
fn taking_early(game: &Game<'_>, world: &World, commands: Vec<Command>) -> Vec<Command> {
    if !world.is_plain() {
        return commands;
    }
    let (mut state, mut route) = (game.start(), Vec::new());
    let wanted: rustc_hash::FxHashSet<Command> = commands.iter().copied().collect();
    let moves = commands.iter().filter(|command| matches!(command, Command::Go(_))).map(|&command| Some(command));
    for step in moves.chain([None]) {
        let takes =
            world.rooms[state.room()].items.iter().map(|&item| Command::Get(item)).filter(|it| wanted.contains(it));
        for command in takes.chain(step) {
            route.extend(game.play(&mut state, command, &mut Stream::new(0), &mut Silent).is_ok().then_some(command));
        }
    }
    route
}

fn notes(dialect: &Dialect) -> Vec<String> {
    let answers = dialect.opening.iter().map(|answer| format!("`{answer}`"));
    let opening =
        (!dialect.opening.is_empty()).then(|| format!("the opening is answered with {}", join(answers, "and")));
    let go = dialect.go.as_ref().map(|form| format!("a move is `{}`", form.0));
    let take = match &dialect.take {
        Take::Unlearnt => None,
        Take::Automatic => Some("items are picked up automatically".into()),
        Take::Typed(form) => Some(format!("an item is taken with `{}`", form.0)),
        Take::Asked(form, _) => Some(format!("an item is offered, and accepted with `{}`", form.0)),
    };
    [opening, go, take].into_iter().flatten().collect()
}
