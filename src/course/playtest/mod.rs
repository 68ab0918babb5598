//! Runs a program and holds it against its design. This is the only place where a student's code is run.

mod checks;
mod dialect;
mod ending;
mod learn;
mod machine;
mod neighbours;
pub(crate) mod reply;
mod session;
mod transcript;
mod walk;
mod wording;

pub(crate) use machine::{Caps, Machine, Process, Subject};
pub(crate) use neighbours::Neighbour;

use crate::diagnostic::Rule;
use crate::formats::python::{self, Program};
use crate::formats::{Overrides, Source};
use crate::game::engine::{Command, Game, Silent, Stream};
use crate::game::model::{Design, World};
use crate::proof::solve::{self, Budget, Solved};
use crate::text::{join, printable};
use checks::{Checker, Finding};
use learn::Learner;
use session::{Dialect, Driver, Take};
use walk::Fault;

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    /// The dialect, where the user states it.
    pub go: Option<String>,
    pub take: Option<String>,
    pub answers: Vec<String>,
}

/// In rising rank, so that a verdict is the maximum of its checks. A verdict is never `Skipped`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Skipped,
    Pass,
    Inconclusive,
    Fail,
}

impl Status {
    pub fn name(self) -> &'static str {
        ["skipped", "pass", "inconclusive", "fail"][self as usize]
    }
}

/// Its texts are all printable.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Check {
    pub name: &'static str,
    pub status: Status,
    pub detail: String,
    /// The shortest game found that shows a check not passing. Typed lines start with `>`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub transcript: Option<String>,
}

impl Check {
    fn new(name: &'static str, finding: Finding) -> Self {
        let (status, detail, transcript) = match finding {
            Ok(Some(detail)) => (Status::Pass, detail, None),
            Ok(None) => (Status::Skipped, "the game, or the commands found, give no occasion for it".into(), None),
            Err(Fault { detail, is_sure, transcript, .. }) => {
                let status = if is_sure { Status::Fail } else { Status::Inconclusive };
                (status, detail, Some(transcript).filter(|transcript| !transcript.is_empty()))
            }
        };
        Self { name, status, detail: printable(&detail).into_owned(), transcript }
    }

    fn of_design(detail: String, is_sure: bool) -> Self {
        Self::new("design", Err(Fault::new(detail, is_sure, String::new())))
    }
}

#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Playtest {
    pub verdict: Status,
    pub checks: Vec<Check>,
    /// What was learnt about the program's dialect.
    pub notes: Vec<String>,
}

impl Playtest {
    fn new(checks: Vec<Check>, notes: Vec<String>) -> Self {
        let verdict = checks.iter().map(|check| check.status).max().filter(|&status| status != Status::Skipped);
        Self { verdict: verdict.unwrap_or(Status::Inconclusive), checks, notes }
    }

    fn of_design(detail: String, is_sure: bool) -> Self {
        Self::new(vec![Check::of_design(detail, is_sure)], Vec::new())
    }
}

/// Plays a Python program against `design`, or else against the design in its source. Its own modules are looked for
/// in `folder`. Any number of playtests may run at once.
pub(crate) fn program(
    source: &Source,
    neighbours: &[Neighbour<'_>],
    design: Option<&Design>,
    overrides: &Overrides,
    settings: &Settings,
    machine: &dyn Machine,
) -> Playtest {
    let (reading, mut program) = python::read(source.clone(), overrides);
    program.is_win_assumed &= design.is_none();
    let modules = neighbours::modules(neighbours);
    let subject = Subject::Python(&program.text, &modules);
    let placed = |fault: &crate::diagnostic::Diagnostic| {
        format!("{} (line {})", fault.message, source.line_of(fault.span.start))
    };
    if let Some(fault) = reading.diagnostics.iter().find(|fault| matches!(fault.rule, Rule::SYNTAX | Rule::TOO_LARGE)) {
        return Playtest::of_design(placed(fault), fault.rule == Rule::SYNTAX);
    }
    if let Some(design) = design {
        return play(subject, design, &program, settings, machine);
    }
    // No other fault of the map keeps it from being played, and what comes of the rest is for the checks to find.
    let stray = reading.diagnostics.iter().find(|fault| program.stray_exits.contains(&fault.span));
    match (stray, &reading.draft) {
        (Some(fault), _) => Playtest::of_design(placed(fault), true),
        (None, Some(design)) => play(subject, design, &program, settings, machine),
        (None, None) => {
            let reason = reading.doubt.map(|doubt| doubt.to_string()).unwrap_or_default();
            Playtest::of_design(format!("{reason}. A design in YAML can be given with `--design`"), false)
        }
    }
}

/// Plays a program in any language.
pub(crate) fn command(design: &Design, settings: &Settings, machine: &dyn Machine) -> Playtest {
    play(Subject::Command, design, &Program::default(), settings, machine)
}

fn play(
    subject: Subject<'_>,
    design: &Design,
    program: &Program,
    settings: &Settings,
    machine: &dyn Machine,
) -> Playtest {
    let Some(world) = design.world().filter(|world| !world.has_chance()) else {
        return Playtest::of_design("the design has chance in it, so no one game shows a program wrong".into(), false);
    };
    let (game, stream) = Game::deal(world, 0);
    let (route, mut checks) = match solve::shortest_win(&game, &game.start(), &stream, &mut Budget::default()) {
        Solved::Won(solution) => (taking_early(&game, world, solution.commands), Vec::new()),
        Solved::Unwinnable => {
            (Vec::new(), vec![Check::of_design("the map cannot be won".into(), !program.is_win_assumed)])
        }
        Solved::Unknown { .. } => (Vec::new(), vec![Check::of_design("no win was found in the budget".into(), false)]),
    };
    let driver = Driver::new(subject, settings, machine, &game);
    let learner = Learner::new(&driver, &program.literals).and_then(|mut it| it.learn_to_move().map(|()| it));
    let mut learner = match learner {
        Ok(learner) => learner,
        Err(fault) => return Playtest::new([checks, vec![Check::new("commands", Err(fault))]].concat(), Vec::new()),
    };
    let learnt = learner.learn_to_take().map(|()| Some("the commands that move and take were found".into()));
    checks.push(Check::new("commands", learnt));
    let checker = Checker { driver: &driver, dialect: &learner.dialect, route: &route };
    let endings = checker.endings();
    let doubted = |fault: Fault| fault.provided(!program.is_win_assumed);
    checks.push(Check::new("shortest-win", checker.shortest_win(&endings).map_err(doubted)));
    checks.push(Check::new("early-villain", checker.early_villain(&endings).map_err(doubted)));
    checks.push(Check::new("exits", checker.exits()));
    checks.push(Check::new("bad-direction", checker.bad_direction()));
    checks.push(Check::new("bad-item", checker.bad_item()));
    checks.push(Check::new("item-twice", checker.item_twice(&endings)));
    Playtest::new(checks, notes(&learner.dialect))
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
    [opening, go, take].into_iter().flatten().map(|note| printable(&note).into_owned()).collect()
}
