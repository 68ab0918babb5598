//! `validate`, `solve` and the commands that describe them.

mod advice;
mod cases;
mod causes;
mod choices;
mod copies;
mod directions;
mod fix;
mod formats;
mod limits;
mod snapshots;
mod time;
mod tooling;
mod typos;

use serde_json::Value;

use crate::support::{repository, run};

/// The JSON result for a design given on standard input.
fn result(rules: &str, design: impl Into<Vec<u8>>) -> Value {
    run(&["validate", "-", "--rules", rules, "--format", "json"], design).json()["results"][0].take()
}

/// Each finding as `rule line:column message`.
fn findings(result: &Value) -> Vec<String> {
    let line = |found: &Value| {
        format!(
            "{} {}:{} {}",
            found["rule"].as_str().unwrap(),
            found["line"],
            found["column"],
            found["message"].as_str().unwrap()
        )
    };
    result["diagnostics"].as_array().unwrap().iter().map(line).collect()
}

fn case(path: &str) -> String {
    std::fs::read_to_string(repository("tests/cases").join(path)).unwrap()
}

/// A case with one piece of it written otherwise.
fn edited(path: &str, old: &str, new: &str) -> String {
    let text = case(path);
    assert!(text.contains(old), "{old}");
    text.replacen(old, new, 1)
}

fn clean_but(old: &str, new: &str) -> String {
    edited("forms/clean.yaml", old, new)
}
