//! `playtest`, on the cases and on one small game with each habit and fault put into it.
#![cfg(unix)]

mod confinement;
mod kinds;

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::support::{ROOMWRIGHT, has_tool, repository, run, run_in};

const DESIGN: &str = "tests/cases/playtest/design.yaml";

fn has_python() -> bool {
    has_tool("python3", &["--version"])
}

fn write_game(folder: &Path, changes: &[(&str, &str)]) {
    let usual = fs::read_to_string(repository("tests/cases/playtest/game.py")).unwrap();
    let game = changes.iter().fold(usual, |game, (old, new)| {
        assert!(game.contains(old), "no `{old}`");
        game.replace(old, new)
    });
    fs::write(folder.join("game.py"), game).unwrap();
}

fn playtest(changes: &[(&str, &str)], arguments: &[&str]) -> Value {
    let folder = tempfile::tempdir().unwrap();
    write_game(folder.path(), changes);
    let arguments: Vec<&str> = ["playtest", "--format", "json"].iter().chain(arguments).copied().collect();
    let run = run_in(folder.path(), &arguments, "");
    let report = run.json();
    let verdict = ["pass", "fail", "", "inconclusive"][run.code as usize];
    assert_eq!((&report["schema"], &report["verdict"]), (&1.into(), &verdict.into()));
    report
}

/// The verdict, then each check that does not pass.
fn summary(report: &Value) -> String {
    let checks = report["checks"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["status"] == report["verdict"] && it["status"] != "pass");
    let checks =
        checks.map(|check| format!("; {}: {}", check["name"].as_str().unwrap(), check["detail"].as_str().unwrap()));
    report["verdict"].as_str().unwrap().to_owned() + &checks.collect::<String>()
}

#[track_caller]
fn assert_says(changes: &[(&str, &str)], arguments: &[&str], expected: &str) {
    if has_python() {
        let report = playtest(changes, arguments);
        assert!(summary(&report).starts_with(expected), "{}\n{report:#}", summary(&report));
    }
}

#[track_caller]
fn assert_plays(changes: &[(&str, &str)], expected: &str) {
    assert_says(changes, &["game.py"], expected);
}

/// The same as any other program, of which only the output can be seen.
#[track_caller]
fn assert_plays_unseen(changes: &[(&str, &str)], expected: &str) {
    let python = Command::new("python3").args(["-c", "import sys; print(sys.executable, end='')"]).output();
    let python = String::from_utf8(python.map(|output| output.stdout).unwrap_or_default()).unwrap();
    assert_says(changes, &["--design", repository(DESIGN).to_str().unwrap(), "--", &python, "-S", "game.py"], expected);
}

#[test]
fn each_case_gets_its_verdict() {
    for (path, expected) in crate::python::cases().iter().filter(|(_, it)| !it["playtest"].is_null() && has_python()) {
        let report = run(&["playtest", path, "--format", "json"], "").json();
        assert_eq!(report["verdict"], expected["playtest"], "{path}: {report:#}");
    }
}

#[test]
fn a_dialect_is_learnt() {
    assert_plays(
        &[("'go'", "'SWIM'"), ("'get'", "'nab'"), ("rooms[here].get('item')", "rooms[here].get('item', '*').lower()")],
        "pass",
    );
    let opening = "name = input('Who are you? ')\nwhile input('1. Play\\n2. Leave\\n') != '1': pass\ninput()";
    assert_plays(&[("# opening", opening)], "pass");
    let insists = "    while 'item' in rooms[here]:\n        if input('Name it: ') == rooms[here]['item']: \
                   bag.append(rooms[here].pop('item'))\n    verb, _";
    assert_plays(&[("    verb, _", insists)], "pass");
    let two_questions = "verb, noun = 'go', input('Way? ')\n    if noun != 'item' and noun in rooms[here]: here = rooms[here][noun]\n    \
                         if here == 'Lair': continue\n    verb, noun = 'get', input('Thing? ')";
    assert_plays(&[("verb, _, noun = input('Now what? ').partition(' ')", two_questions)], "pass");
}

#[test]
fn a_program_that_cannot_be_driven_is_inconclusive_until_flags_state_its_dialect() {
    let secret = [
        ("verb == 'go'", "verb.encode() == b'GOGO'"),
        ("verb == 'get'", "verb.encode() == b'getget'"),
        ("# opening", "while input().encode() != b'aaa': pass"),
    ];
    assert_plays(&secret, "inconclusive; commands: no command was found that moves");
    assert_says(
        &secret,
        &["game.py", "--answer", "aaa", "--move", "GOGO {direction}", "--take", "getget {name}"],
        "pass",
    );
    assert_plays(
        &[("# opening", "import no_such_module")],
        "inconclusive; commands: at the start the program cannot run here",
    );
}

#[test]
fn each_fault_fails_its_check_whether_or_not_the_variables_can_be_seen() {
    let faults = [
        ("bag.append(rooms[here].pop('item'))", "bag.append(noun)", "item-twice: Rope can be taken twice"),
        ("len(bag) == 2", "len(bag) >= 1", "early-villain: meeting the villain one item short wins"),
        ("len(bag) == 2", "len(bag) == 3", "shortest-win: with every item, the game ends just as"),
        ("        break", "        if len(bag) == 2: break", "early-villain: the game goes on"),
        (
            "rooms[here].get('item')",
            "rooms[here]['item']",
            "bad-item: after `get Xyzzy` the program crashed with KeyError",
        ),
        (
            "        print('Nothing",
            "        if verb == 'go': here = 'Hall'\n        print('Nothing",
            "bad-direction: `go north` moves",
        ),
    ];
    for (old, new, fault) in faults {
        assert_says(
            &[(old, new)],
            &["game.py", "--design", repository(DESIGN).to_str().unwrap()],
            &format!("fail; {fault}"),
        );
        assert_plays_unseen(&[(old, new)], &format!("fail; {fault}"));
    }
}

#[test]
fn a_wrong_exit_is_shown_by_the_shortest_transcript() {
    if has_python() {
        let design = repository(DESIGN);
        let report =
            playtest(&[("{'east': 'Den',", "{'east': 'Hall',")], &["game.py", "--design", design.to_str().unwrap()]);
        assert!(summary(&report).starts_with("fail; shortest-win: going east from Loft leads to Hall, not to Den"));
        let transcript = report["checks"][1]["transcript"].as_str().unwrap();
        assert_eq!(
            transcript.lines().filter(|line| line.starts_with('>')).collect::<Vec<_>>(),
            ["> go north", "> go west", "> go east"]
        );
    }
}

#[test]
fn a_win_that_comes_too_soon_fails() {
    let design = repository(DESIGN);
    let changes = [("    verb, _", "    if len(bag) == 2: exit('You win')\n    verb, _")];
    assert_says(
        &changes,
        &["game.py", "--design", design.to_str().unwrap()],
        "fail; shortest-win: the game ended too soon",
    );
}

#[test]
fn a_loop_at_the_end_of_input_and_bytes_that_are_not_text_do_no_harm() {
    let stubborn = "import sys\nsys.stdout.buffer.write(b'\\xff\\xfe\\x1b]0;\\x07\\n')\n\
                    def ask(prompt):\n    while True:\n        try: return input(prompt)\n        except BaseException: pass";
    let changes = [("input('Now", "ask('Now"), ("# opening", stubborn)];
    assert_plays(&changes, "pass");
    assert_plays_unseen(&changes, "pass");
}

#[test]
fn control_characters_never_reach_the_report() {
    if has_python() {
        let report =
            playtest(&[("# opening", "print('\\x07\\x9b\\x1b')\nassert not here, ('\\x1b[2J')")], &["game.py"]);
        let shown = summary(&report) + report["checks"][0]["transcript"].as_str().unwrap();
        assert!(shown.starts_with("fail") && !shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
    }
}

#[test]
fn a_cap_that_is_broken_is_named() {
    if !has_python() {
        return;
    }
    let stuck = "fail; commands: at the start the program got stuck";
    assert_says(&[("# opening", "while id(here): pass")], &["game.py", "--max-time", "1"], stuck);
    assert_plays(&[("# opening", "import time\nwhile time.time(): time.sleep(60)")], stuck);
    let flood = [("# opening", "import time\nwhile time.time(): print('x' * 99)")];
    assert_plays(&flood, "fail; commands: at the start the program kept printing, and was stopped after 256 KiB");
    assert_plays_unseen(&flood, "fail; commands: at the start the program kept printing");
    if cfg!(target_os = "linux") {
        let hog = [("# opening", "hog = bytearray(200 << 20)")];
        assert_says(
            &hog,
            &["game.py", "--max-memory", "100"],
            "fail; commands: at the start the program used more than 100 MiB",
        );
    }
}

#[test]
fn f_strings_of_a_newer_python_are_played() {
    assert_plays(
        &[("'You are in the', here", r#"f"You {"are"!s:>{3}} in{{}} {f"{"\n".join(["the"])}"} " f'{here}'"#)],
        "pass",
    );
}

#[test]
fn a_program_in_c_that_never_flushes_is_played() {
    if has_tool("cc", &["--version"]) {
        let folder = tempfile::tempdir().unwrap();
        let built = Command::new("cc")
            .arg(repository("tests/cases/playtest/game.c"))
            .args(["-o", "game"])
            .current_dir(&folder)
            .status();
        assert!(built.unwrap().success());
        let playtest =
            run_in(folder.path(), &["playtest", "--design", repository(DESIGN).to_str().unwrap(), "--", "./game"], "");
        assert!(playtest.code == 0 && playtest.stdout.contains("accepted with `y`"), "{playtest:?}");
    }
}

#[test]
fn the_built_in_player_passes() {
    let playtest = run(&["playtest", "--design", DESIGN, "--", ROOMWRIGHT, "play", DESIGN], "");
    assert_eq!(playtest.code, 0, "{}", playtest.stdout);
}

#[test]
fn a_loss_that_says_you_win_and_an_item_out_of_thin_air_both_fail() {
    let usual =
        std::fs::read_to_string(crate::support::repository("tests/cases/python/inline_item_go_get.py")).unwrap();
    for (old, new, check) in [
        ("Eight arms pull you over the rail. GAME OVER", "Eight arms wave. You win!", "early-villain"),
        ("print('That is not lying here.')", "inventory.append(wanted)", "bad-item"),
        ("print('That is not lying here.')", "inventory += [wanted] * (wanted == 'Rubber Gloves')", "bad-item"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("game.py"), usual.replace(old, new)).unwrap();
        if crate::support::has_tool("python3", &["--version"]) {
            let report = crate::support::run_in(folder.path(), &["playtest", "game.py", "--format", "json"], "").json();
            let found = report["checks"].as_array().unwrap().iter().find(|found| found["name"] == check);
            assert_eq!(found.unwrap()["status"], "fail", "{report}");
        }
    }
}
