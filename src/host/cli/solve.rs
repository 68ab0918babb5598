//! `roomwright solve`

use super::input::{BudgetArgument, DesignArgument};
use super::output::{self, Exit, Failure};
use crate::game::model::{Design, World};
use crate::output::report::json;
use crate::proof::solve::{Answer, Walkthrough};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The seed of the game to solve, if the design has any chance in it
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How to show the solution
    #[arg(long, value_enum, default_value_t = SolutionFormat::Text)]
    format: SolutionFormat,
    #[command(flatten)]
    budget: BudgetArgument,
    #[command(flatten)]
    design: DesignArgument,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SolutionFormat {
    /// One command a line, to pipe into `play`
    Text,
    /// The commands, the numbers of turns and moves, and whether the win is proved to be the shortest
    Json,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let show = |walkthrough: Option<&Walkthrough>| {
        output::print(&match arguments.format {
            SolutionFormat::Text => {
                walkthrough.iter().flat_map(|found| &found.commands).flat_map(|command| [command, "\n"]).collect()
            }
            SolutionFormat::Json => as_json(walkthrough, arguments.seed),
        })
    };
    let design = match arguments.design.load() {
        Ok(design) => design,
        Err(failure @ Failure::Said(Exit::BadCall, _)) => return Err(failure),
        Err(failure) => return show(None).and(Err(failure)),
    };
    let walkthrough = arguments.budget.search(|budget| design.solve_within(arguments.seed, budget));
    show(Some(&walkthrough))?;
    let Walkthrough { winnable, turns, optimal, lower_bound, .. } = walkthrough;
    match winnable {
        Answer::Yes if !optimal => output::note(&format!(
            "note: this win takes {turns} turns and is not proved the shortest; none takes fewer than {lower_bound}\n"
        )),
        Answer::Yes => {}
        Answer::No => return Err(Failure::Said(Exit::Failed, no_solution(design.model(), arguments.seed))),
        Answer::Unknown => {
            return Err(Failure::Said(
                Exit::Undecided,
                "the search ran out of budget before it found a win; raise `--budget`".into(),
            ));
        }
    }
    Ok(Exit::Passed)
}

fn no_solution(design: &Design, seed: u64) -> String {
    if design.world().is_some_and(World::has_chance) {
        format!("the game with seed {seed} cannot be won; `roomwright validate` says whether another `--seed` can be")
    } else {
        "this game cannot be won; `roomwright validate` says why".into()
    }
}

/// `None` is a design that does not load.
fn as_json(walkthrough: Option<&Walkthrough>, seed: u64) -> String {
    let won = walkthrough.filter(|found| found.winnable == Answer::Yes);
    json::pretty(&serde_json::json!({
        "schema": json::SCHEMA,
        "winnable": walkthrough.map(|found| found.winnable),
        "turns": won.map(|won| won.turns),
        "moves": won.map(|won| won.moves),
        "optimal": won.is_some_and(|won| won.optimal),
        "lower_bound": walkthrough.filter(|found| found.winnable != Answer::No).map(|found| found.lower_bound),
        "seed": seed,
        "commands": won.map_or(&[][..], |won| &won.commands),
    }))
}
