//! Past a limit the answer is `too-large`, within a gibibyte.

use std::fs;
use std::process::Command;

use crate::support::ROOMWRIGHT;

fn rules_broken(write: impl FnOnce(&std::path::Path)) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("big.yaml");
    write(&path);
    let mut command = Command::new(if cfg!(target_os = "linux") { "sh" } else { ROOMWRIGHT });
    if cfg!(target_os = "linux") {
        command.args(["-c", r#"ulimit -v 1048576 && exec "$0" "$@""#, ROOMWRIGHT]);
    }
    let output = command.args(["validate", "--rules", "none", "--format", "json"]).arg(path).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let diagnostics = report["results"][0]["diagnostics"].as_array().unwrap();
    diagnostics.iter().map(|found| found["rule"].as_str().unwrap().into()).collect()
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

#[test]
fn each_limit_gives_too_large() {
    let design = |rest: &str| format!("start: A\nrooms: [A]\n{rest}");
    for text in [
        "[".repeat(100_000),
        "- ".repeat(100_000),
        format!("a: &a {}\nb: [{}]", "x".repeat(20_000), "*a, ".repeat(20_000)),
        format!("a0: &a0 [x, x]\n{}", lines(19, |n| format!("a{0}: &a{0} [{1}]", n + 1, format!("*a{n}, ").repeat(9)))),
        format!("start: R0\nrooms:\n{}", lines(100_001, |n| format!("  R{n}:"))),
        design(&format!("random:\n{}", lines(14, |n| format!("  r{n}: [a, b]")))),
        design(&format!("actions:\n{}", lines(1001, |n| format!("- name: deed {n}")))),
        design("counters: {a: {max: 99999999999999999999}}"),
        design("counters: {a: }\nactions: {name: x, do: a += 999999999999d6}"),
        design(&format!("flags: {}", "a".repeat(1001))),
        "kind: cavern\ncavern: {radius: 51}".into(),
    ] {
        assert_eq!(rules_broken(|path| fs::write(path, &text).unwrap()), ["too-large"], "{text:.80}");
    }
}

#[test]
fn a_huge_file_is_not_read_whole() {
    assert_eq!(rules_broken(|path| fs::File::create(path).unwrap().set_len(2 << 30).unwrap()), ["too-large"]);
}

#[test]
fn a_long_corridor_is_decided_and_its_findings_are_capped() {
    let corridor = lines(10_000, |n| format!("  R{n}: {{item: I{n}, east: R{}}}", n + 1));
    let design = |start| format!("start: {start}\nvillain: {{room: R10000}}\nrooms:\n{corridor}  R10000:\n  Island:");
    assert_eq!(rules_broken(|path| fs::write(path, design("R0")).unwrap()), ["unreachable-room"]);
    let cut_off = rules_broken(|path| fs::write(path, design("Island")).unwrap());
    assert_eq!(cut_off.iter().filter(|rule| *rule == "unreachable-item").count(), 200);
}
