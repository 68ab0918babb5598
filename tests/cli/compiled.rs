//! Quests in C++ and caverns in Java: one sound program of each kind, with each fault put into it.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{ROOMWRIGHT, has_tool, repository, run, run_in};

const CHECKED_CHOICE: &str = "line.size() == 1 && line[0] >= '1' && line[0] <= '0' + most) return line[0] - '0';";
const TIDYING: &str = "for (int i = 0; i < 6; i++) delete grid[i];";
const WRONG_TRAP: (&str, &str) = ("|| (x3 == x_player && y3 == y_player);", "|| (x3 == x_player && y2 == y_player);");

fn write(case: &str, changes: &[(&str, &str)], folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    let mut made = 0;
    for file in fs::read_dir(repository(&format!("tests/cases/compiled/{case}"))).unwrap().flatten() {
        let text = changes.iter().fold(fs::read_to_string(file.path()).unwrap(), |text, (old, new)| {
            made += usize::from(text.contains(old));
            text.replace(old, new)
        });
        fs::write(folder.join(file.file_name()), text).unwrap();
    }
    assert_eq!(made, changes.len());
}

fn changed(case: &str, changes: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    write(case, changes, folder.path());
    folder
}

fn findings(case: &str, changes: &[(&str, &str)]) -> Vec<String> {
    let report =
        run_in(changed(case, changes).path(), &["validate", "--submission", ".", "--format", "json"], "").json();
    let result = &report["results"][0];
    assert_eq!(result["winnable"], Value::Null);
    let brief = |found: &Value| format!("{} {}", found["rule"].as_str().unwrap(), found["line"]);
    result["diagnostics"].as_array().unwrap().iter().map(brief).collect()
}

fn playtest(folder: &Path) -> Value {
    run_in(folder, &["playtest", ".", "--format", "json"], "").json()
}

/// The verdict, and then each check that is not met, with its place.
fn summary(report: &Value) -> String {
    let unmet =
        report["checks"].as_array().unwrap().iter().filter(|it| it["status"] != "pass" && it["status"] != "skipped");
    let brief =
        |it: &Value| format!(" {} {}:{}", it["name"], it["path"], it["line"]).replace(['"'], "").replace("./", "");
    report["verdict"].as_str().unwrap().to_owned() + &unmet.map(brief).collect::<String>()
}

fn assert_plays(case: &str, changes: &[(&str, &str)], expected: &str) -> Value {
    if !has_tool(if case == "quest" { "g++" } else { "javac" }, &["--version"]) {
        return Value::Null;
    }
    let report = playtest(changed(case, changes).path());
    assert_eq!(summary(&report), expected, "{report:#}");
    report
}

#[test]
fn the_classes_of_a_quest_are_checked_on_their_lines() {
    assert_eq!(findings("quest", &[]), [""; 0]);
    assert_eq!(findings("quest", &[("&bag) = 0;", "&bag) { return false; }")]), ["no-abstract-class 6"]);
    assert_eq!(findings("quest", &[("*top, *bottom", "*top, bottom")]), ["too-few-pointers 6"]);
    assert_eq!(findings("quest", &[("Pond : public Space", "Pond")]), ["too-few-types 6"]);
}

#[test]
fn the_methods_of_a_cavern_are_checked_on_their_lines() {
    assert_eq!(findings("cavern", &[]), [""; 0]);
    assert_eq!(findings("cavern", &[("isCliffExit", "isCliff")]), ["missing-method 28"]);
    assert_eq!(findings("cavern", &[("boolean isTreasure(", "int isTreasure(")]), ["wrong-signature 20"]);
    let never_called = [("isTreasure(x, y)", "false"), ("isTreasure(row, column)", "false")];
    assert_eq!(findings("cavern", &never_called), ["unused-method 20"]);
}

#[test]
fn a_lone_file_is_reported_under_its_own_path() {
    let file = "tests/cases/compiled/cavern/DragonGame.java";
    assert_eq!(run(&["validate", "--submission", file, "--format", "json"], "").json()["results"][0]["path"], file);
}

#[test]
fn a_sound_quest_passes_even_if_it_needs_an_older_standard() {
    let report =
        assert_plays("quest", &[("Space *here", "register int unused = 0; int f() throw(int); Space *here")], "pass");
    assert!(report.is_null() || report["winning_transcript"].as_str().unwrap().contains("You win!"), "{report:#}");
}

#[test]
fn a_crash_on_a_long_number_and_a_leak_are_each_found() {
    let unchecked = "!line.empty() && isdigit(line[0]) && stoi(line) >= 1 && stoi(line) <= most) return stoi(line);";
    let changes = [
        (CHECKED_CHOICE, unchecked),
        (
            TIDYING,
            "for (int i = 0; i < 6; i++) grid[i]->top = grid[i]->bottom = grid[i]->left = grid[i]->right = NULL; for (int i = 1; i < 6; i++) delete grid[i];",
        ),
    ];
    let report = assert_plays("quest", &changes, "fail bad-input main.cpp:11 leaks main.cpp:20");
    let typed = |check: &Value| {
        check["transcript"].as_str().unwrap_or_default().lines().filter(|it| it.starts_with('>')).count()
    };
    assert!(report["checks"].as_array().into_iter().flatten().all(|it| it["name"] != "bad-input" || typed(it) == 1));
}

#[test]
fn a_number_that_wraps_round_and_is_refused_is_no_fault() {
    let by_hand = "[&] { int n = 0; for (char c : line) n = n * 10 + (c - '0'); return line.size() == 1 && n >= 1 && n <= most; }()) return line[0] - '0';";
    assert_plays("quest", &[(CHECKED_CHOICE, by_hand)], "pass");
}

#[test]
fn a_memory_error_and_a_failed_build_name_their_lines() {
    assert_plays("quest", &[(TIDYING, &format!("{TIDYING} cout << here->name;"))], "fail memory main.cpp:40");
    assert_plays("quest", &[("bag.pop_back();", "bag.pop_back()")], "fail build Space.cpp:24");
}

/// A program that asks for a number in a loop, with `before` on line 6 and the loop on line 7.
fn looping(before: &str, condition: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let program = format!(
        "#include <ctime>\n#include <iostream>\nusing namespace std;
        char ask(const char* menu) {{ static int turn; cout << (turn++ % 2 ? \"A hall.\" : \"A cave.\") << endl << menu; string line; getline(cin, line); return line.empty() ? 0 : line[0]; }}
        void play() {{\n{before}\nwhile ({condition}) {{\nask(\"1. Go left\\n2. Go right\\n\"); }} }}\nint main() {{ play(); }}"
    );
    fs::write(folder.path().join("main.cpp"), program).unwrap();
    summary(&playtest(folder.path()))
}

#[test]
fn a_game_is_called_endless_only_if_no_clock_or_puzzle_could_explain_it() {
    let levers = r#"for (int i = 0; i < 9;) i = ask("1. Red lever\n2. Blue lever\n3. Gold lever\n") == "132231123"[i] ? i + 1 : 0;"#;
    for (before, condition, expected) in [
        ("", "true", "fail ending main.cpp:7"),
        ("time_t start = time(0);", "time(0) - start < 3600", "pass"),
        (&format!("int steps = 9; {levers}"), "steps--", "inconclusive ending main.cpp:6"),
    ] {
        if has_tool("g++", &["--version"]) {
            assert_eq!(looping(before, condition), expected);
        }
    }
}

#[test]
fn a_method_that_ends_the_program_leaves_the_others_to_be_checked() {
    let leaving = (
        "boolean isTreasure(int x_player, int y_player) {",
        "boolean isTreasure(int x_player, int y_player) { if (x_player == -3) System.exit(0);",
    );
    assert_plays("cavern", &[WRONG_TRAP, leaving], "fail methods DragonGame.java:15");
}

#[test]
fn a_wrong_answer_of_a_method_is_named() {
    let report = assert_plays("cavern", &[WRONG_TRAP], "fail methods DragonGame.java:15");
    assert!(report.is_null() || report.to_string().contains("`isTrap("));
}

#[test]
fn the_usual_keys_for_left_and_right_are_only_a_warning() {
    assert_plays(
        "cavern",
        &[("key == 'a' ? 1 : key == 'd' ? -1", "key == 'd' ? 1 : key == 'a' ? -1")],
        "pass keys DragonGame.java:40",
    );
}

#[test]
fn a_missing_compiler_is_inconclusive_and_says_what_to_install() {
    for (case, package) in [("quest", "no C++ compiler was found. Install `g++`"), ("cavern", "Install a JDK")] {
        let output =
            Command::new(ROOMWRIGHT).arg("playtest").arg(changed(case, &[]).path()).env("PATH", "").output().unwrap();
        assert_eq!(output.status.code(), Some(3));
        assert!(String::from_utf8_lossy(&output.stdout).contains(package));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn neither_the_compiler_nor_a_makefile_reaches_the_users_files() {
    let own = tempfile::tempdir().unwrap();
    let (secret, made) = (own.path().join("secret.h"), own.path().join("made"));
    fs::write(&secret, "").unwrap();
    let folder = changed("quest", &[("#include <cctype>", &format!("#include <{}>", secret.display()))]);
    fs::write(folder.path().join("Makefile"), format!("all:\n\ttouch {}\n", made.display())).unwrap();
    let output = run_in(folder.path(), &["playtest", "."], "");
    if has_tool("g++", &["--version"]) && !output.stderr.contains("cannot confine") {
        assert!(output.stdout.contains("Permission denied") && !made.exists(), "{output:?}");
    }
}

#[test]
fn our_own_exports_pass() {
    for (design, language, compiler) in [("sunken-bell", "cpp", "g++"), ("cavern", "java", "javac")] {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().to_str().unwrap();
        assert_eq!(run(&["export", &format!("designs/{design}.yaml"), "--lang", language, "--out", out], "").code, 0);
        assert_eq!(run(&["validate", "--submission", "--strict", out], "").code, 0, "{design}");
        if has_tool(compiler, &["--version"]) {
            assert_eq!(summary(&playtest(folder.path())), "pass", "{design}");
        }
    }
}

fn grade(class: &Path, options: &[&str]) -> (Vec<Vec<String>>, String) {
    run_in(class, &[&["grade", "class", "--out", "out"], options].concat(), "");
    let mut table = csv::Reader::from_path(class.join("out/grades.csv")).unwrap();
    let headings = table.headers().unwrap().clone();
    let wanted = ["status", "score", "errors", "similar_to", "made_with"];
    let cells =
        |row: csv::StringRecord| wanted.map(|name| row[headings.iter().position(|it| it == name).unwrap()].to_owned());
    let rows = table.records().map(|row| cells(row.unwrap()).into()).collect();
    (rows, fs::read_to_string(class.join("out/feedback/a.html")).unwrap())
}

#[test]
fn a_class_of_quests_is_graded_as_far_as_source_can_show_and_copies_are_noted() {
    let scratch = tempfile::tempdir().unwrap();
    let class = scratch.path().join("class");
    write("quest", &[("&bag) = 0;", "&bag) { return false; }")], &class.join("a"));
    write("quest", &[("grid", "cells"), ("won", "done")], &class.join("b"));
    run(&["export", "designs/sunken-bell.yaml", "--lang", "cpp", "--out", class.join("c").to_str().unwrap()], "");
    fs::create_dir(scratch.path().join("out")).unwrap();
    let marks = "student,Enough spaces,A container and a time limit,A menu and a stated goal,Items and actions lead to a win\na,5,10,5,15\n";
    fs::write(scratch.path().join("out/marks.csv"), marks).unwrap();

    let (rows, page) = grade(scratch.path(), &["--rules", "quest"]);
    assert_eq!(rows[0][..3], ["failed", "90", "no-abstract-class"]);
    assert!(rows[0][3].starts_with('b') && rows[2][3].is_empty(), "{rows:?}");
    assert_eq!([&rows[1][0], &rows[2][4]], ["review", "export"]);
    assert!(page.contains("Your classes, as they were read") && page.contains(">Meadow<"));
    let shown = fs::read_to_string(scratch.path().join("out/report-files/b.js")).unwrap();
    assert!(shown.contains("main.cpp:20: cells[0] = new Hive"), "{shown}");
    let table = fs::read_to_string(scratch.path().join("out/grades.csv")).unwrap();
    assert!(table.contains("goal` and `Items and actions lead to a win` are marked by hand"), "{table}");
}

#[test]
fn a_class_of_caverns_is_played_and_scored() {
    if has_tool("javac", &["--version"]) {
        let scratch = tempfile::tempdir().unwrap();
        write("cavern", &[WRONG_TRAP], &scratch.path().join("class/a"));
        write("cavern", &[("int x = 4, y", "int x = , y")], &scratch.path().join("class/b"));
        let (rows, page) = grade(scratch.path(), &["--playtest"]);
        assert_eq!([&rows[0][..3], &rows[1][..3]], [["failed", "80", "playtest"], ["failed", "40", "playtest"]]);
        assert!(page.contains("isTrap("));
    }
}
