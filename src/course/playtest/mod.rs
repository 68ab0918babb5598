//! Judges a program by playing it. This is the only place where a student's code is run.
//!
//! A Python program runs inside the `harness`, which reports its output and its variables at each prompt. A
//! `conversation` types lines into it, `explore` learns the game from what they change, and `verify` makes the checks.
//! What was `learnt` is also a design, which `merge` puts together with what reading found.
//!
//! Where a design is given, `follow` walks it in the program instead, which works for any language. C++ and Java
//! source is `compiled` and played by its menus. The host supplies the `machine` that programs run on.

mod check;
mod compiled;
mod conversation;
mod explore;
mod fault;
mod follow;
mod form;
mod learnt;
mod machine;
mod memory;
mod merge;
mod program;
mod reply;
mod result;
mod transcript;
mod verify;
mod wording;

pub(crate) use check::Check;
pub(crate) use compiled::play as code;
#[cfg(unix)]
pub(crate) use machine::{BUILT_GAME, Workspace};
pub(crate) use machine::{Caps, File, Interpreter, Machine, Process, START_HARNESS};
pub(crate) use merge::Run;
pub(crate) use program::Neighbour;
pub(crate) use reply::End;
#[cfg(unix)]
pub(crate) use reply::{Crash, CrashKind, Reply};
pub(crate) use result::{CheckResult, Playtest, Verdict};

use crate::diagnostic::{Diagnostic, Rule, Tips};
use crate::formats::Reading;
use crate::game::model::Design;
use crate::proof::check::Assignment;
use explore::Exploration;
use fault::{Fault, FaultKind, Outcome};
use program::Program;
use verify::Judge;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub assignment: Assignment,
    pub tips: Tips,
    /// The program's commands, where the user states them.
    pub go: Option<String>,
    pub take: Option<String>,
    pub answers: Vec<String>,
}

impl Settings {
    pub fn new(assignment: Assignment, tips: Tips) -> Self {
        Self { assignment, tips, go: None, take: None, answers: Vec::new() }
    }
}

/// Plays a Python program, and holds it to `design` if there is one. Any number of playtests may run at once.
pub(crate) fn program(
    reading: &Reading,
    neighbours: &[Neighbour<'_>],
    design: Option<&Design>,
    settings: &Settings,
    machine: &dyn Machine,
) -> Run {
    let unreadable =
        reading.diagnostics.iter().find(|fault| fault.rule == Rule::SYNTAX || fault.rule == Rule::TOO_LARGE);
    let program = match unreadable
        .map_or_else(|| Program::new(&reading.source, neighbours), |fault| Err(Box::new(fault.clone())))
    {
        Ok(program) => program,
        Err(fault) => return Run { playtest: not_python(reading, &fault, settings), learnt: None, is_won: false },
    };
    let exploration = Exploration::of(&program, settings, machine);
    let judge = Judge::new(&exploration, &program, machine.caps(), settings.assignment);
    let (mut checks, mut notes) = (judge.checks(), judge.notes());
    let has_lost_its_way = !exploration.main.is_complete || judge.items.is_empty();
    if let Some(design) = design {
        let (followed, own_notes) = follow::play(Some(&program), design, settings, machine);
        // The design says how this game is won and lost, so only the checks that need no design are kept.
        checks.retain(|(check, _)| *check > Check::ItemTwice && *check != Check::AnyOrder);
        (checks, notes) = ([followed, checks].concat(), own_notes);
    } else if let Some(read) = reading.design().filter(|_| has_lost_its_way && needs_a_second_opinion(&checks)) {
        settle_with(&mut checks, follow::play(Some(&program), read, settings, machine).0);
    }
    let refusals = reading.side_faults.iter().chain(&reading.diagnostics).filter(|it| it.rule == Rule::WRONG_ENCODING);
    notes.extend(refusals.map(|it| format!("{}. {}", it.message, it.help)));
    let has_won =
        |(check, outcome): &(Check, Outcome)| *check == Check::ShortestWin && Verdict::of(outcome) == Verdict::Pass;
    let is_won = judge.wins().next().is_some() || checks.iter().any(has_won);
    Run { playtest: Playtest::new(checks, &notes, settings.tips), learnt: learnt::design(&judge), is_won }
}

/// Plays the host's command, which may be a program in any language.
pub(crate) fn command(design: &Design, settings: &Settings, machine: &dyn Machine) -> Playtest {
    let (checks, notes) = follow::play(None, design, settings, machine);
    Playtest::new(checks, &notes, settings.tips)
}

fn not_python(reading: &Reading, fault: &Diagnostic, settings: &Settings) -> Playtest {
    let line = reading.source.line_of(fault.span.start) as u32;
    let fault =
        Fault::new(&fault.message, fault.rule == Rule::SYNTAX, String::new()).with_help(&fault.help).at(Some(line));
    Playtest::new(vec![(Check::Design, Err(fault))], &[], settings.tips)
}

/// Exploring may lose its way in a very large game or under a tight limit, where the map that was read has the route.
fn needs_a_second_opinion(checks: &[(Check, Outcome)]) -> bool {
    let faults = || checks.iter().filter_map(|(_, outcome)| outcome.as_ref().err());
    faults().next().is_some() && faults().all(|fault| !fault.is_sure && fault.kind != FaultKind::Breakdown)
}

/// Only a pass is taken, since a fault might be one of the reading.
fn settle_with(checks: &mut Vec<(Check, Outcome)>, followed: Vec<(Check, Outcome)>) {
    if followed.iter().all(|(_, outcome)| outcome.is_ok()) {
        checks.retain(|(check, _)| followed.iter().all(|(other, _)| other != check));
        checks.extend(followed);
    }
}
