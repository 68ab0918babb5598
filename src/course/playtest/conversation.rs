//! Talks with a Python program: a line goes in, and its reply comes out. It needs no design, and knows no game.

use std::rc::Rc;

use serde_json::json;

use super::machine::{Interpreter, Machine};
use super::memory::{Memory, Text, Variable};
use super::program::Program;
use super::reply::{Comparison, Crash, CrashKind, End, Inside, Reply};
use crate::text::cause;

pub(super) struct Conversation<'m> {
    machine: &'m dyn Machine,
    program: &'m Program,
    python: Option<Box<dyn Interpreter + 'm>>,
    /// The lines typed into the game that is waiting. `None` where none is.
    typed: Option<Vec<String>>,
    memory: Rc<Memory>,
}

/// A line of the harness.
#[derive(serde::Deserialize)]
struct HarnessReport {
    #[serde(flatten)]
    end: ReportedEnd,
    text: String,
    line: Option<u32>,
    ran: Vec<u32>,
    steps: usize,
    called: Vec<String>,
    comparisons: Vec<Comparison>,
    changed: Memory,
    gone: Vec<Variable>,
}

#[derive(serde::Deserialize)]
#[serde(tag = "end", rename_all = "snake_case")]
enum ReportedEnd {
    Waiting { place: Text, is_pause: bool },
    Exited,
    Crashed { error: String, words: String },
    Unsupported { error: String, words: String },
    OutOfMemory,
    Flooded,
    Stuck,
    Threaded,
}

impl<'m> Conversation<'m> {
    pub fn new(machine: &'m dyn Machine, program: &'m Program) -> Self {
        Self { machine, program, python: None, typed: None, memory: Rc::default() }
    }

    /// The reply to the last of these lines in a game that is given all of them, or with none, the opening.
    pub fn after(&mut self, lines: &[String]) -> Reply {
        match lines.split_last() {
            Some((line, earlier)) if self.typed.as_deref() == Some(earlier) => self.go_on(line),
            _ => self.replay(lines, false),
        }
    }

    /// Types a line into the game that is waiting.
    pub fn go_on(&mut self, line: &str) -> Reply {
        let mut lines = self.typed.take().unwrap_or_default();
        lines.push(line.to_owned());
        let reply = self.ask(&json!({"type": line}));
        self.note(lines, reply)
    }

    /// How many lines the game that is waiting has been given.
    pub fn lines_typed(&self) -> Option<usize> {
        self.typed.as_ref().map(Vec::len)
    }

    /// The reply to the last of these lines, with what it was compared with. Noting that is slow, so the game ends there.
    pub fn compared(&mut self, lines: &[String]) -> Reply {
        let reply = self.replay(lines, true);
        self.typed = None;
        reply
    }

    fn replay(&mut self, lines: &[String], notes_comparisons: bool) -> Reply {
        let request = json!({"replay": lines, "comparisons": notes_comparisons});
        let was_running = self.python.is_some();
        let mut reply = self.ask(&request);
        // The last game may have taken its Python with it.
        if reply.is_err() && was_running {
            reply = self.ask(&request);
        }
        self.note(lines.to_vec(), reply)
    }

    fn note(&mut self, lines: Vec<String>, reply: Result<Reply, End>) -> Reply {
        let reply = reply.unwrap_or_else(|end| Reply::new("", end));
        self.typed = (reply.end == End::Waiting).then_some(lines);
        reply
    }

    fn ask(&mut self, request: &serde_json::Value) -> Result<Reply, End> {
        let mut python = self.python.take().map_or_else(|| self.start(), Ok)?;
        python.send(&request.to_string());
        let turn = serde_json::from_str(&python.receive()?);
        let turn = turn.map_err(|_| End::Unsupported("it wrote over the playtest's own messages".into()))?;
        self.python = Some(python);
        Ok(self.reply_of(turn))
    }

    fn start(&mut self) -> Result<Box<dyn Interpreter + 'm>, End> {
        let (program, caps) = (self.program, self.machine.caps());
        let mut python = self.machine.start_python(&program.files).map_err(|error| End::Unsupported(cause(&error)))?;
        let settings = json!({
            "program": program.path,
            "modules": program.modules,
            "seconds": caps.seconds,
            "output_bytes": caps.output_kib << 10,
        });
        python.send(&settings.to_string());
        self.memory = Rc::default();
        Ok(python)
    }

    fn reply_of(&mut self, turn: HarnessReport) -> Reply {
        let HarnessReport { end, text, line, ran, steps, called, comparisons, changed, gone } = turn;
        if !changed.is_empty() || !gone.is_empty() {
            let memory = Rc::make_mut(&mut self.memory);
            memory.extend(changed);
            for variable in &gone {
                memory.remove(variable);
            }
        }
        let mut inside =
            Inside { line, memory: self.memory.clone(), ran, called, steps, comparisons, ..Inside::default() };
        let in_full =
            |error: &str, words: &str| if words.is_empty() { error.into() } else { format!("{error}: {words}") };
        let end = match end {
            ReportedEnd::Waiting { place, is_pause } => {
                (inside.place, inside.is_pause) = (place, is_pause);
                End::Waiting
            }
            ReportedEnd::Exited => End::Exited,
            ReportedEnd::Crashed { error, words } => {
                let kind = serde_json::from_value(error.as_str().into()).unwrap_or(CrashKind::Other);
                End::Crashed(Crash { kind, words: in_full(&error, &words) })
            }
            ReportedEnd::Unsupported { error, words } => End::Unsupported(in_full(&error, &words)),
            ReportedEnd::OutOfMemory => End::OutOfMemory,
            ReportedEnd::Flooded => End::Flooded,
            ReportedEnd::Stuck => End::Stuck,
            ReportedEnd::Threaded => End::Unsupported("it reads the keyboard in a second thread".into()),
        };
        Reply { inside: Some(inside), ..Reply::new(&text, end) }
    }
}
