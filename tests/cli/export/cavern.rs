//! The Java export.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use super::{Picker, ending, export, output_of, solution};
use crate::support::{has_tool, repository, run};

const WRONG_GUESS: &str = "5000";
/// More dragons than a Java method has parameters for, no traps, and text that must be escaped.
const CROWDED: &str = r#"
kind: cavern
title: "The \"Deep\" \\u000a */ 洞 🐉"
cavern:
  radius: 11
  start: [11, 11]
  dragons: 130
  traps: 0
  keys: {up: "'", down: '\', right: é, left: k}
  treasure: {amount: 45, guesses: 2, hints: true}
  bribe: {min: 0, max: 30, reward: 7, penalty: 3}
"#;

fn play(design: &Path, seed: u64, lines: &[String]) -> Vec<Value> {
    run(&["play", design.to_str().unwrap(), "--format", "json", "--seed", &seed.to_string()], lines.join("\n"))
        .json_lines()
}

/// Random keys with guesses between them. The first few guesses that count are right, learnt from playing it through.
fn wandering(design: &Path, seed: u64, keys: [&str; 4]) -> Vec<String> {
    let mut picker = Picker(seed);
    let turn = |_| [keys[picker.below(4)], ["123", WRONG_GUESS][picker.below(2)], WRONG_GUESS, WRONG_GUESS];
    let mut lines: Vec<String> = (0..60).flat_map(turn).map(str::to_owned).collect();
    for _ in 0..2 {
        let revealed = |state: &Value| Some(state["text"].as_str()?.split_once("it was ")?.1[..4].to_owned());
        let states = play(design, seed, &lines);
        if let Some((index, number)) =
            states[1..].iter().enumerate().find_map(|(at, state)| Some((at, revealed(state)?)))
        {
            lines[index] = number;
        }
    }
    lines
}

/// The last status shown in each cell, since the program shows none while it waits for a guess.
fn visits(mut statuses: Vec<String>) -> Vec<String> {
    statuses.reverse();
    statuses.dedup_by_key(|status| status.split_once(')').unwrap().0.to_owned());
    statuses
}

fn status_line(state: &Value) -> String {
    let Value::Array(position) = &state["position"] else { panic!("{state}") };
    let (treasure, dragons, points) = (&state["treasure"], &state["dragons_visited"], &state["points"]);
    format!("({}, {})  Treasure: {treasure}  Dragons visited: {dragons}  Points: {points}", position[0], position[1])
}

/// Compares every state of several games, and returns all that the program printed in each.
fn compare_java(design: &Path, folder: &Path, seeds: &[u64], keys: [&str; 4]) -> Vec<String> {
    export(design, "java", folder);
    output_of(folder, &["javac", "-Xlint:all", "-Werror", "-encoding", "ASCII", "Cavern.java"], &[]);
    let games =
        seeds.iter().flat_map(|&seed| [(seed, solution(design, seed).unwrap()), (seed, wandering(design, seed, keys))]);
    let compare = |(seed, lines): (u64, Vec<String>)| {
        let output = output_of(folder, &["java", "Cavern", "--seed", &seed.to_string()], &lines);
        let states = play(design, seed, &lines);
        let shown = output.lines().filter_map(|line| Some(line.split_once("Location: ")?.1.to_owned()));
        assert_eq!(visits(shown.collect()), visits(states.iter().map(status_line).collect()), "seed {seed}: {lines:?}");
        assert_eq!(ending(&output), states.last().unwrap()["status"], "seed {seed}: {lines:?}");
        output
    };
    games.map(compare).collect()
}

#[test]
fn java_plays_the_assigned_cavern_as_the_engine_does() {
    if !has_tool("javac", &["-version"]) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let seeds = [0, 1, 2, 3, 4, 5, 6, u64::MAX];
    let outputs = compare_java(&repository("designs/cavern.yaml"), folder.path(), &seeds, ["w", "s", "A", "d"]);
    assert!(outputs.iter().map(|output| ending(output)).collect::<BTreeSet<_>>().is_superset(&["won", "lost"].into()));
    for event in ["It opens.", "You pay", "You cannot pay", "A trap! You drop 30", "E escape, C cliff"] {
        assert!(outputs.iter().any(|output| output.contains(event)), "no game showed `{event}`");
    }

    let methods = output_of(folder.path(), &["javap", "Cavern.class"], &[]);
    let ints = |count| vec!["int"; count].join(", ");
    for (name, parameters) in [
        ("isDragon", ints(12)),
        ("isTrap", ints(8)),
        ("isTreasure", ints(2)),
        ("isEscapeExit", ints(4)),
        ("isCliffExit", ints(4)),
        ("canMove", "int, int, char".into()),
        ("generate4DigitNum", ints(0)),
    ] {
        assert!(methods.contains(&format!("public static boolean {name}({parameters});")), "{name} in {methods}");
    }
}

#[test]
fn java_takes_any_settings_and_any_text() {
    if !has_tool("javac", &["-version"]) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let design = folder.path().join("crowded.yaml");
    std::fs::write(&design, CROWDED).unwrap();
    let outputs = compare_java(&design, folder.path(), &[7, 8], ["'", "\\", "É", "k"]);
    assert!(outputs[0].starts_with("The \"Deep\" \\u000a */ 洞 🐉\n"), "{}", outputs[0]);
    assert!(outputs.iter().any(|output| output.contains("The number is higher.")));
    assert_eq!(ending(&output_of(folder.path(), &["java", "Cavern"], &[])), "playing");
}
