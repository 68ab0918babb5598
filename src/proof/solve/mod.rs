//! Whether a design can be won, by what shortest route, and where its dead ends are.
//!
//! A plain pitch is a question about its map (`plain`, `route`). Anything else is a question about states (`win`,
//! `dead_end`). Few states are visited one at a time (`search`). With more, a win or a dead end needs only a witness
//! (`plan`), a loss mostly follows from the `relaxation`, and the lack of dead ends from the `safety` of each command.
//! What is still open after that is tried a set of states at a time (`symbolic`).

mod budget;
mod cavern;
mod choices;
mod dead_end;
pub(crate) mod map;
mod path;
mod plain;
mod plan;
mod relaxation;
mod route;
mod rules;
mod safety;
mod search;
mod supply;
mod symbolic;
#[cfg(test)]
mod tests;
mod win;

pub(crate) use budget::{Budget, Exhausted};
pub(crate) use path::Path;
pub(crate) use win::wins_empty_handed;

use crate::game::engine::{Command, Game, State, Status, Stream};
use crate::game::model::{Design, Draw, Setting, World};
use search::DiceModel;
use symbolic::Symbolic;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Answer {
    Yes,
    No,
    Unknown,
}

/// How good a win a search has to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Wanted {
    AnyWin,
    Shortest,
}

#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    pub winnable: Answer,
    /// A draw that cannot be won, where `winnable` is no.
    pub lost_draw: Option<Draw>,
    /// `None` unless the design is known to be winnable.
    pub dead_ends: Option<Answer>,
    /// The way into a dead end, where `dead_ends` is yes.
    pub dead_end: Option<(Draw, Path)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Solution {
    pub commands: Vec<Command>,
    pub turns: u32,
    pub optimal: bool,
    /// No win takes fewer turns.
    pub lower_bound: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Solved {
    Won(Solution),
    Unwinnable,
    Unknown { lower_bound: u32 },
}

impl Solved {
    fn won(commands: Vec<Command>, turns: u32, lower_bound: u32) -> Self {
        Self::Won(Solution { commands, turns, optimal: turns == lower_bound, lower_bound })
    }

    pub fn answer(&self) -> Answer {
        match self {
            Self::Won(_) => Answer::Yes,
            Self::Unwinnable => Answer::No,
            Self::Unknown { .. } => Answer::Unknown,
        }
    }
}

/// A solution as a player types it. It has no commands unless `winnable` is yes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Walkthrough {
    pub winnable: Answer,
    pub commands: Vec<String>,
    pub turns: u32,
    /// The `go` commands, or a cavern's keys, among them.
    pub moves: usize,
    pub optimal: bool,
    pub lower_bound: u32,
}

impl Walkthrough {
    fn none(winnable: Answer, lower_bound: u32) -> Self {
        Self { winnable, commands: Vec::new(), turns: 0, moves: 0, optimal: false, lower_bound }
    }
}

/// Decides every draw. A third of the budget is kept for dead ends, so that neither answer starves the other.
pub(crate) fn verdict(world: &World, budget: &mut Budget<'_>) -> Verdict {
    let (mut symbolic, share) = (None, budget.left() - budget.left() / 3);
    let (winnable, lost_draw) = budget.at_most(share, |budget| winnable(world, &mut symbolic, budget));
    // It is that of the last draw.
    symbolic.take_if(|_| world.draws_that_matter().nth(1).is_some());
    let mut verdict = Verdict { winnable, lost_draw, dead_ends: None, dead_end: None };
    if winnable != Answer::Yes {
        return verdict;
    }
    // Once there is a dead end, the other draws can only give a shorter way into one.
    let enough = budget.spent() + budget.left() / 10;
    let finished = for_each_draw(world, budget, |game, budget| {
        if let Some(path) = dead_end::find(game, symbolic.take(), budget)?
            && verdict
                .dead_end
                .as_ref()
                .is_none_or(|(_, known)| game.turns_in(&path.commands) < game.turns_in(&known.commands))
        {
            verdict.dead_end = Some((game.draw.clone(), path));
        }
        Ok(verdict.dead_end.is_none() || budget.spent() < enough)
    });
    verdict.dead_ends = Some(match (&verdict.dead_end, finished) {
        (Some(_), _) => Answer::Yes,
        (None, true) => Answer::No,
        (None, false) => Answer::Unknown,
    });
    verdict
}

/// Whether every draw can be won with some luck and, if not, one that cannot.
fn winnable(world: &World, symbolic: &mut Option<Symbolic>, budget: &mut Budget<'_>) -> (Answer, Option<Draw>) {
    let mut lost_draw = None;
    let finished = for_each_draw(world, budget, |game, budget| {
        match win::find_keeping(game, &game.start(), DiceModel::Any, Wanted::AnyWin, symbolic, budget).answer() {
            Answer::Yes => {}
            Answer::No => lost_draw = Some(game.draw.clone()),
            Answer::Unknown => return Err(Exhausted),
        }
        Ok(lost_draw.is_none())
    });
    let answer = if finished { Answer::Yes } else { Answer::Unknown };
    (if lost_draw.is_some() { Answer::No } else { answer }, lost_draw)
}

/// Asks about each draw until `ask` says false, and returns whether none was left undecided.
fn for_each_draw(
    world: &World,
    budget: &mut Budget<'_>,
    mut ask: impl FnMut(&Game<'_>, &mut Budget<'_>) -> Result<bool, Exhausted>,
) -> bool {
    // Without phrases nothing depends on the draw.
    let draws = if world.is_plain_apart_from_clocks() { 1 } else { world.draws_that_matter().count() };
    let mut all_decided = true;
    for (done, draw) in world.draws_that_matter().take(draws).enumerate() {
        if done > 0 && budget.spend_on_draw(world).is_err() {
            return false;
        }
        // One hard draw must leave something for the others, of which one may settle the matter.
        let share = budget.left() / (draws - done).min(4) as u64;
        match budget.at_most(share, |budget| ask(&Game::new(world, draw), budget)) {
            Ok(true) => {}
            Ok(false) => break,
            Err(Exhausted) => all_decided = false,
        }
    }
    all_decided
}

/// The shortest win from a state, with the dice that the stream will throw.
pub(crate) fn shortest_win(game: &Game<'_>, from: &State, stream: &Stream, budget: &mut Budget<'_>) -> Solved {
    // Where the dice only choose what is said, there is no need to keep track of them.
    let dice = if game.world.has_dice() && !game.world.has_luck() { DiceModel::Any } else { DiceModel::Seeded(stream) };
    match from.status {
        Status::Playing => win::find(game, from, dice, Wanted::Shortest, budget),
        Status::Won => Solved::won(Vec::new(), 0, 0),
        Status::Lost(_) => Solved::Unwinnable,
    }
}

/// Whether one draw can be won with some luck.
pub(crate) fn can_win(game: &Game<'_>, budget: &mut Budget<'_>) -> Answer {
    can_win_from(game, &game.start(), budget)
}

pub(crate) fn can_win_from(game: &Game<'_>, from: &State, budget: &mut Budget<'_>) -> Answer {
    win::find(game, from, DiceModel::Any, Wanted::AnyWin, budget).answer()
}

/// The shortest win of one draw, given the best of luck.
pub(crate) fn luckiest_win(game: &Game<'_>, budget: &mut Budget<'_>) -> Solved {
    win::find(game, &game.start(), DiceModel::Any, Wanted::Shortest, budget)
}

/// The shortest win of the game that a seed deals.
pub(crate) fn solve(design: &Design, seed: u64, budget: &mut Budget<'_>) -> Walkthrough {
    let world = match &design.setting {
        Setting::Cavern(settings) => return cavern::solve(settings, seed),
        Setting::Rooms(world) => world,
    };
    let (game, stream) = Game::deal(world, seed);
    match shortest_win(&game, &game.start(), &stream, budget) {
        Solved::Won(Solution { commands, turns, optimal, lower_bound }) => Walkthrough {
            winnable: Answer::Yes,
            moves: commands.iter().filter(|command| matches!(command, Command::Go(_))).count(),
            commands: commands.into_iter().map(|command| game.spell(command)).collect(),
            turns,
            optimal,
            lower_bound,
        },
        Solved::Unwinnable => Walkthrough::none(Answer::No, 0),
        Solved::Unknown { lower_bound } => Walkthrough::none(Answer::Unknown, lower_bound),
    }
}
