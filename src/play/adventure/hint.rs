//! The next step of a shortest win, claiming no more than the search has shown.

use super::progress::Progress;
use crate::engine::Status;
use crate::solve::{Budget, Solved, shortest_win};
use crate::text::count;

pub(super) fn hint(progress: &Progress<'_>, budget: &mut Budget<'_>) -> String {
    if progress.state.status == Status::Won {
        return "You have won already.".into();
    }
    match search(progress, budget) {
        Solved::Won(solution) => {
            let step = solution.commands.first().map(|&command| progress.game.spell(command)).unwrap_or_default();
            let turns = count(solution.commands.len(), "turn");
            if solution.optimal {
                format!("Hint: {step}. The shortest win from here takes {turns}.")
            } else {
                format!("Hint: {step}. That leads to a win in {turns}, though there may be a shorter one.")
            }
        }
        Solved::Unwinnable => {
            let dice = if progress.game.world.has_dice() { ", as the dice will fall" } else { "" };
            format!("No win is left from here{dice}.{}", way_back(progress, budget))
        }
        Solved::Unknown { .. } => "No hint: the search gave up before it found a win or ruled one out.".into(),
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
            Solved::Unknown { .. } => return " Undo may bring one back.".into(),
        }
    }
    let Some(mistake) = first_hopeless.checked_sub(1) else {
        return " There was none at the start either.".into();
    };
    let command = progress.game.spell(progress.history[mistake]);
    format!(" Undo {}, to before \"{command}\", and there is one again.", count(played - mistake, "turn"))
}
