//! The next step of a shortest win, claiming no more than the search has shown.

use super::progress::Progress;
use crate::game::engine::{Command, Status};
use crate::proof::solve::{Answer, Budget, Solution, Solved, can_win_from, shortest_win};
use crate::text::count;

/// Remembers the last win found. While the player follows it, hints are instant, and they cannot lead in a circle as
/// fresh searches might where none is proved shortest.
#[derive(Default)]
pub(super) struct Hints {
    /// From the start of the game to the win.
    plan: Vec<Command>,
    /// How many commands had been played when the plan was searched.
    searched_from: usize,
    is_shortest: bool,
}

impl Hints {
    pub fn hint(&mut self, progress: &Progress<'_>, budget: &mut Budget<'_>) -> String {
        let played = &progress.history;
        let is_on_plan = (self.searched_from..self.plan.len()).contains(&played.len()) && self.plan.starts_with(played);
        if !is_on_plan && progress.state.status != Status::Won {
            match search(progress, budget) {
                Solved::Won(Solution { commands, optimal, .. }) => {
                    let as_typed = commands.into_iter().map(|command| match command {
                        Command::Get(item) => progress.getting(item),
                        Command::Drop(item) => progress.dropping(item),
                        other => other,
                    });
                    *self = Self {
                        plan: played.iter().copied().chain(as_typed).collect(),
                        searched_from: played.len(),
                        is_shortest: optimal,
                    };
                }
                Solved::Unwinnable => {
                    let (game, state) = (&progress.game, &progress.state);
                    let is_unlucky = state.status == Status::Playing
                        && game.world.has_luck()
                        && can_win_from(game, state, budget) != Answer::No;
                    let dice = if is_unlucky { " with the dice rolls that are coming" } else { "" };
                    return format!("No win is left from here{dice}.{}", way_back(progress, budget));
                }
                Solved::Unknown { .. } => {
                    return "No hint: the search gave up before it could tell whether you can still win.".into();
                }
            }
        }
        let Some(&step) = self.plan.get(played.len()).filter(|_| progress.state.status != Status::Won) else {
            return "You have won already.".into();
        };
        let turns = progress.game.turns_in(&self.plan[played.len()..]);
        let (step, turns) = (progress.game.spell(step), count(turns as usize, "turn"));
        if self.is_shortest {
            format!("Hint: {step}. The shortest win from here takes {turns}.")
        } else {
            format!("Hint: {step}. That leads to a win in {turns}, though there may be a shorter one.")
        }
    }
}

fn search(progress: &Progress<'_>, budget: &mut Budget<'_>) -> Solved {
    if progress.state.status == Status::Playing {
        shortest_win(&progress.game, &progress.state, &progress.stream, budget)
    } else {
        Solved::Unwinnable
    }
}

/// How far to undo. A win that is lost stays lost, so the last turn that still had one is found by bisection.
fn way_back(progress: &Progress<'_>, budget: &mut Budget<'_>) -> String {
    let played = progress.history.len();
    let (mut low, mut first_hopeless) = (0, played);
    while low < first_hopeless {
        let middle = low.midpoint(first_hopeless);
        match search(&progress.rewound(middle), budget) {
            Solved::Won(_) => low = middle + 1,
            Solved::Unwinnable => first_hopeless = middle,
            Solved::Unknown { .. } => return " If you undo some turns, you may be able to win again.".into(),
        }
    }
    let Some(mistake) = first_hopeless.checked_sub(1) else {
        return " There was none at the start either.".into();
    };
    let command = progress.game.spell(progress.history[mistake]);
    let unit = if progress.game.world.has_even_turns() { "turn" } else { "command" };
    format!(" Undo {}, to before \"{command}\", and there is one again.", count(played - mistake, unit))
}
