//! Runs the procedures by reading their English, as a person would, and holds them equal to the engine.
//!
//! The readers know each phrase and no order of events. A phrase that they do not know fails the test.

mod cavern;
mod rooms;

use std::ops::ControlFlow::{self, Break, Continue};

use super::{Procedure, Step};

/// Why the steps of a procedure were left early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Leave {
    Stop {
        won: bool,
    },
    Return(Option<bool>),
    /// The player has typed all that was planned.
    NoInput,
}

trait Reader<'p> {
    fn procedures(&self) -> &'p [Procedure];
    fn holds(&mut self, condition: &'p str) -> ControlFlow<Leave, bool>;
    fn change(&mut self, change: &'p str);
    fn input(&mut self, what: &str) -> ControlFlow<Leave>;

    fn begin(&mut self, _title: &str) {}

    fn call(&mut self, title: &str) -> ControlFlow<Leave, Option<bool>> {
        self.begin(title);
        let procedure = self.procedures().iter().find(|it| it.title == title).expect(title);
        match self.run(&procedure.steps) {
            Continue(()) => Continue(None),
            Break(Leave::Return(answer)) => Continue(answer),
            Break(leave) => Break(leave),
        }
    }

    fn run(&mut self, steps: &'p [Step]) -> ControlFlow<Leave> {
        for step in steps {
            match step {
                Step::Output(_) => {}
                Step::Input(what) => self.input(what)?,
                Step::Do(change) => self.change(change),
                Step::Call(title) => _ = self.call(title)?,
                &Step::Stop { won } => return Break(Leave::Stop { won }),
                &Step::Return(answer) => return Break(Leave::Return(answer)),
                Step::If(arms, otherwise) => {
                    let mut chosen = otherwise;
                    for (condition, body) in arms {
                        if self.holds(condition)? {
                            chosen = body;
                            break;
                        }
                    }
                    self.run(chosen)?;
                }
                Step::Repeat(body, until) => {
                    self.run(body)?;
                    while !self.holds(until)? {
                        self.run(body)?;
                    }
                }
                Step::While(condition, body) => {
                    while self.holds(condition)? {
                        self.run(body)?;
                    }
                }
            }
        }
        Continue(())
    }
}

/// What stands in a text for each `_` of a pattern.
fn fit<'t, const N: usize>(text: &'t str, pattern: &str) -> Option<[&'t str; N]> {
    let mut fixed = pattern.split('_');
    let mut rest = text.strip_prefix(fixed.next()?)?;
    let mut gaps = Vec::new();
    for piece in fixed {
        let (gap, after) = if piece.is_empty() { (rest, "") } else { rest.split_once(piece)? };
        gaps.push(gap);
        rest = after;
    }
    rest.is_empty().then(|| gaps.try_into().expect(pattern))
}

/// The names in `a, b or c`.
fn listed(text: &str) -> impl Iterator<Item = &str> {
    text.split(", ").flat_map(|part| part.split(" or ")).flat_map(|part| part.split(" and "))
}
