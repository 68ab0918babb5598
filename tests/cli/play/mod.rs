//! `play`, over a pipe and on a terminal.

mod aids;
mod cavern;
mod commands;
mod copies;
mod descriptions;
mod directions;
mod names;
mod quest_rules;
mod saves;
mod seeds;
#[cfg(unix)]
mod terminal;
mod time;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Run, run_in};

/// A scratch folder that holds one design, `game.yaml`.
struct Table(TempDir);

impl Table {
    fn new(design: &str) -> Self {
        let table = Self(TempDir::new().unwrap());
        table.write("game.yaml", design);
        table
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn run(&self, command: &str, options: &[&str], input: impl Into<Vec<u8>>) -> Run {
        run_in(self.0.path(), &[&[command, "game.yaml"], options].concat(), input)
    }

    /// The object at the start and after each line. The lines are separated by `; `.
    fn play(&self, seed: u64, lines: &str) -> Vec<Value> {
        let run =
            self.run("play", &["--format", "json", "--seed", &seed.to_string()], lines.replace("; ", "\n") + "\n");
        assert_eq!((run.code, run.stderr.as_str()), (0, ""));
        run.json_lines()
    }

    fn last(&self, seed: u64, lines: &str) -> Value {
        self.play(seed, lines).pop().unwrap()
    }
}

/// Where a game stands after these lines, with seed 0.
fn after(design: &str, lines: &str) -> Value {
    Table::new(design).last(0, lines)
}

fn text(state: &Value) -> &str {
    state["text"].as_str().unwrap()
}

/// A state in short, such as `Hall [Key, Lamp] 3 playing`.
fn summary(state: &Value) -> String {
    let bag: Vec<_> = state["inventory"].as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect();
    let (room, status) = (state["room"].as_str().unwrap(), state["status"].as_str().unwrap());
    format!("{room} [{}] {} {status}", bag.join(", "), state["turn"])
}

#[track_caller]
fn assert_says(state: &Value, words: &str) {
    assert!(text(state).contains(words), "expected {words:?} in:\n{}", text(state));
}

const HOUSE: &str = "
title: House
start: Porch
villain: {name: The Ghost, room: Attic}
items: {Brass Key: {description: It is warm.}}
rooms:
  Porch: {description: A draughty porch., exits: {north: Hall}}
  Hall: {item: Brass Key, exits: {north: Attic, east: Den}}
  Den: {item: Mayor’s Épée}
  Attic:
";
