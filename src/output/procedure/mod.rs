//! The steps of a game as small trees. Pseudocode and flowcharts are two views of them, so they cannot disagree.

mod cavern;
mod counting;
mod rooms;
#[cfg(test)]
mod running;
mod scripts;
#[cfg(test)]
mod tests;
mod time;
mod words;

use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

pub(crate) use words::{Words, any_room_of, quoted};

use crate::game::model::{Design, Setting};

#[derive(Clone, Debug)]
pub(crate) struct Procedure {
    /// Names its files: `move` gives `flow-move.svg`.
    pub stem: String,
    pub title: String,
    /// Such as `xPlayer, yPlayer`, for a procedure that is a function.
    pub parameters: Option<String>,
    /// What it is for, in a sentence or two.
    pub purpose: String,
    pub steps: Vec<Step>,
    /// Counts from 1, in a procedure that is cut into parts of about a page.
    pub part: usize,
    /// The assignment asks for it, so the storyboard has its flowchart as well as its pseudocode.
    pub is_assigned: bool,
}

/// A condition, and the steps taken when it is the first that holds.
pub(crate) type Arm = (String, Vec<Step>);

#[derive(Clone, Debug)]
pub(crate) enum Step {
    Input(String),
    Output(String),
    /// A change, beginning with its verb in capitals.
    Do(String),
    /// Another procedure, by its title.
    Call(String),
    /// The game ends, and the program with it.
    Stop {
        won: bool,
    },
    /// Back to the caller, with the answer of a function.
    Return(Option<bool>),
    /// The arms, and the steps for when none holds.
    If(Vec<Arm>, Vec<Step>),
    /// The steps, and the condition that ends the loop.
    Repeat(Vec<Step>, String),
    /// The condition that keeps the loop going, and its steps, which have no branches.
    While(String, Vec<Step>),
}

/// One line of pseudocode.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct PseudocodeLine {
    pub depth: usize,
    pub text: String,
}

/// A design's procedures. The first is `main`, which calls the others. Without `spoilers`, none names an item or the villain.
pub(crate) fn procedures(design: &Design, spoilers: bool) -> Vec<Procedure> {
    match &design.setting {
        Setting::Rooms(world) => rooms::ProcedureWriter::new(design, world, spoilers).procedures(),
        Setting::Cavern(settings) => cavern::procedures(settings),
    }
}

impl Procedure {
    fn new(stem: &str, title: &str, purpose: impl Into<String>, steps: Vec<Step>) -> Self {
        let (stem, title, purpose, steps) = (stem.into(), title.into(), purpose.into(), reachable(steps));
        Self { stem, title, parameters: None, purpose, steps, part: 1, is_assigned: false }
    }

    fn assigned(self) -> Self {
        Self { is_assigned: true, ..self }
    }

    /// This procedure, and then each that it calls, directly or not.
    pub fn with_callees<'p>(&'p self, all: &'p [Self]) -> Vec<&'p Self> {
        let by_title: FxHashMap<&str, &Self> = all.iter().map(|it| (it.title.as_str(), it)).collect();
        let (mut found, mut seen, mut next) = (vec![self], FxHashSet::default(), 0);
        while let Some(caller) = found.get(next) {
            let mut titles = Vec::new();
            called(&caller.steps, &mut titles);
            found
                .extend(titles.into_iter().filter(|&title| seen.insert(title)).filter_map(|title| by_title.get(title)));
            next += 1;
        }
        found
    }

    pub fn pseudocode(&self) -> Vec<PseudocodeLine> {
        let parameters = self.parameters.as_ref().map(|names| format!("({names})")).unwrap_or_default();
        let mut lines = vec![PseudocodeLine { depth: 0, text: format!("BEGIN {}{parameters}", self.title) }];
        write(&self.steps, 1, &mut lines);
        lines.push(PseudocodeLine { depth: 0, text: "END".into() });
        lines
    }
}

/// The titles after `CALL`, and the names that conditions start with where they call a function.
fn called<'s>(steps: &'s [Step], titles: &mut Vec<&'s str>) {
    for step in steps {
        match step {
            Step::Call(title) => titles.push(title),
            Step::If(arms, otherwise) => {
                for (condition, body) in arms {
                    titles.extend(condition.split_once('(').map(|(function, _)| function));
                    called(body, titles);
                }
                called(otherwise, titles);
            }
            Step::Repeat(body, _) | Step::While(_, body) => called(body, titles),
            _ => {}
        }
    }
}

fn write(steps: &[Step], depth: usize, lines: &mut Vec<PseudocodeLine>) {
    for step in steps {
        let mut block = |heading: String, body: &[Step]| {
            lines.push(PseudocodeLine { depth, text: heading });
            write(body, depth + 1, lines);
        };
        match step {
            Step::If(arms, otherwise) => {
                for (number, (condition, body)) in arms.iter().enumerate() {
                    block(format!("{}IF {condition} THEN", if number == 0 { "" } else { "ELSE " }), body);
                }
                if !otherwise.is_empty() {
                    block("ELSE".into(), otherwise);
                }
                block("END IF".into(), &[]);
            }
            Step::Repeat(body, until) => {
                block(step.to_string(), body);
                block(format!("UNTIL {until}"), &[]);
            }
            Step::While(_, body) => {
                block(step.to_string(), body);
                block("END WHILE".into(), &[]);
            }
            _ => block(step.to_string(), &[]),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(what) => write!(f, "INPUT {what}"),
            Self::Output(what) => write!(f, "OUTPUT {what}"),
            Self::Do(change) => f.write_str(change),
            Self::Call(title) => write!(f, "CALL {title}"),
            Self::Stop { won } => write!(f, "STOP: the game is {}", if *won { "won" } else { "lost" }),
            Self::Return(None) => f.write_str("RETURN"),
            Self::Return(Some(answer)) => write!(f, "RETURN {answer}"),
            Self::While(condition, _) => write!(f, "WHILE {condition}"),
            Self::If(..) => f.write_str("IF"),
            Self::Repeat(..) => f.write_str("REPEAT"),
        }
    }
}

impl Step {
    pub fn has_loop(&self) -> bool {
        match self {
            Self::Repeat(..) | Self::While(..) => true,
            Self::If(arms, otherwise) => arms.iter().flat_map(|(_, body)| body).chain(otherwise).any(Self::has_loop),
            _ => false,
        }
    }

    fn always_stops(&self) -> bool {
        let stops = |steps: &Vec<Self>| steps.last().is_some_and(Self::always_stops);
        match self {
            Self::Stop { .. } | Self::Return(_) => true,
            Self::If(arms, otherwise) => stops(otherwise) && arms.iter().all(|(_, body)| stops(body)),
            _ => false,
        }
    }
}

/// About how many boxes tall the steps are when drawn.
pub(crate) fn weight(steps: &[Step]) -> usize {
    let of = |step: &Step| match step {
        Step::If(arms, otherwise) => arms.iter().map(arm_weight).sum::<usize>() + weight(otherwise),
        Step::Repeat(body, _) | Step::While(_, body) => weight(body) + 1,
        _ => 1 + step.to_string().len() / 100,
    };
    steps.iter().map(of).sum()
}

fn arm_weight((condition, body): &Arm) -> usize {
    (1 + condition.len() / 40).max(weight(body)) + 1
}

/// The steps without those that follow a stop.
fn reachable(mut steps: Vec<Step>) -> Vec<Step> {
    if let Some(stop) = steps.iter().position(Step::always_stops) {
        steps.truncate(stop + 1);
    }
    steps
}

fn either(condition: impl Into<String>, yes: Vec<Step>, no: Vec<Step>) -> Step {
    Step::If(vec![(condition.into(), reachable(yes))], reachable(no))
}

fn when(condition: impl Into<String>, steps: Vec<Step>) -> Step {
    either(condition, steps, Vec::new())
}

fn say(words: impl fmt::Display) -> Step {
    Step::Output(quoted(&words.to_string()))
}

fn output(what: impl Into<String>) -> Step {
    Step::Output(what.into())
}

fn change(what: impl Into<String>) -> Step {
    Step::Do(what.into())
}

fn ending(won: bool) -> Step {
    Step::Stop { won }
}

fn call(title: &str) -> Step {
    Step::Call(title.into())
}

fn input(what: &str) -> Step {
    Step::Input(what.into())
}
