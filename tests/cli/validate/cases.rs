//! Known answers, from searches that share no code with this project. See `tests/cases/README.md`.

use serde_json::Value;

use super::case;
use crate::support::run;

fn check_folder(folder: &str, takes_part: impl Fn(&str) -> bool) {
    let expected: Value = serde_json::from_str(&case(&format!("{folder}/expected.json"))).unwrap();
    for (name, wanted) in expected.as_object().unwrap().iter().filter(|(name, _)| takes_part(name)) {
        let path = format!("tests/cases/{folder}/{name}");
        check_verdict(&path, wanted);
        if wanted["turns"].is_u64() {
            let solution = run(&["solve", &path, "--format", "json"], "").json();
            assert_eq!((&solution["turns"], &solution["optimal"]), (&wanted["turns"], &Value::Bool(true)), "{path}");
            assert_solution_wins(&path);
        }
    }
}

fn check_verdict(path: &str, wanted: &Value) {
    let rules = wanted["rule_set"].as_str().unwrap_or("pitch");
    let output = run(&["validate", path, "--rules", rules, "--format", "json"], "");
    let result = &output.json()["results"][0];
    assert_eq!(output.code, i32::from(result["passed"] == false), "{path}");
    for key in ["passed", "winnable", "dead_ends"] {
        assert!(wanted.get(key).is_none_or(|value| *value == result[key]), "{path}: {key} is {}", result[key]);
    }
    let diagnostics = result["diagnostics"].as_array().unwrap();
    for rule in wanted["rules"].as_array().into_iter().flatten() {
        let is_it =
            |found: &Value| found["rule"] == *rule && wanted.get("line").is_none_or(|line| *line == found["line"]);
        assert!(diagnostics.iter().any(is_it), "{path}: no {rule}");
    }
    let said = result["diagnostics"].to_string().to_lowercase();
    assert!(wanted["mentions"].as_str().is_none_or(|words| said.contains(words)), "{path}: {said}");
}

fn assert_solution_wins(path: &str) {
    let commands = run(&["solve", path], "").stdout;
    let last = run(&["play", path, "--seed", "0", "--format", "json"], commands.clone()).json_lines().pop().unwrap();
    assert_eq!(
        (last["status"].as_str(), last["turn"].as_u64()),
        (Some("won"), Some(commands.lines().count() as u64)),
        "{path}"
    );
}

#[test]
fn maps() {
    check_folder("maps", |_| true);
}

#[test]
fn tangles() {
    check_folder("tangles", |_| true);
}

#[test]
fn forms() {
    check_folder("forms", |_| true);
}

#[test]
fn quests() {
    check_folder("quests", |_| true);
}

#[test]
fn mazes() {
    check_folder("mazes", |_| true);
}

#[test]
fn relics() {
    check_folder("relics", |_| true);
}

#[test]
fn adventures() {
    check_folder("adventures", |_| true);
}

#[test]
fn a_planned_win_wins_in_play_and_gives_hints() {
    let path = "tests/cases/adventures/squeeze.yaml";
    let commands = run(&["solve", path, "--budget", "2000000"], "").stdout;
    let last = run(&["play", path, "--seed", "0", "--format", "json"], commands).json_lines().pop().unwrap();
    assert_eq!(last["status"], "won");
    assert!(run(&["play", path, "--budget", "2000000"], "hint\n").stdout.contains("get Lamp"));
}

#[test]
fn a_win_that_is_not_proved_shortest_says_so() {
    let path = "tests/cases/relics/relics-3.yaml";
    let output = run(&["solve", path, "--budget", "10000000", "--format", "json"], "");
    let solution = output.json();
    assert_eq!((output.code, &solution["optimal"]), (0, &Value::Bool(false)));
    assert!(solution["lower_bound"].as_u64() < solution["turns"].as_u64());
    assert!(output.stderr.contains("not proved the shortest"));
}

#[test]
fn running_out_of_budget_is_unknown_with_exit_code_3() {
    for command in ["validate", "solve"] {
        let output = run(&[command, "tests/cases/relics/relics-1.yaml", "--budget", "1000", "--format", "json"], "");
        assert!(output.stdout.contains(r#""winnable": "unknown""#), "{output:?}");
        assert_eq!(output.code, if command == "solve" { 3 } else { 1 }, "the quest rules fail it, and 1 outranks 3");
    }
    let output = run(&["validate", "tests/cases/relics/relics-1.yaml", "--budget", "1000", "--rules", "none"], "");
    assert_eq!(output.code, 3);
    assert!(output.stdout.contains("raise `--budget`"));
}
