//! Reading Python programs: `import`, and the other commands given a `.py` file.

use std::fs;

use serde_json::Value;

use crate::support::{files_in, repository, run, run_in};

const USUAL: &str = "tests/cases/python/inline_item_go_get.py";

pub fn cases() -> Vec<(String, Value)> {
    let expected: Value =
        serde_json::from_slice(&fs::read(repository("tests/cases/python/expected.json")).unwrap()).unwrap();
    let cases = expected.as_object().unwrap().iter();
    cases.map(|(name, expected)| (format!("tests/cases/python/{name}"), expected.clone())).collect()
}

#[test]
fn each_case_gets_its_verdict_and_imports_as_its_design() {
    for (path, expected) in cases() {
        let report = &run(&["validate", &path, "--format", "json"], "").json()["results"][0];
        assert_eq!(report["winnable"], expected["winnable"], "{path}");
        let found = report["diagnostics"].as_array().unwrap();
        for rule in expected["rules"].as_array().unwrap() {
            assert!(found.iter().any(|fault| fault["rule"] == *rule), "{path} lacks {rule}");
        }
        if expected["rules"] == serde_json::json!([]) {
            assert_eq!(report["passed"], true, "{path}: {found:?}");
        }
        let import = run(&["import", &path], "");
        if expected["winnable"].is_null() {
            assert_eq!((import.code, import.stdout.as_str()), (1, ""), "{path}");
            continue;
        }
        let design: Value = serde_yaml::from_str(&import.stdout).unwrap();
        assert_eq!((&design["start"], &design["villain"]["room"]), (&expected["start"], &expected["villain_room"]));
        assert_eq!(design["rooms"].as_object().unwrap().len(), expected["rooms"], "{path}");
        if !expected["moves"].is_null() {
            assert_eq!(run(&["solve", "-", "--format", "json"], import.stdout).json()["moves"], expected["moves"]);
        }
    }
}

#[test]
fn a_program_is_never_run_by_reading_it() {
    let folder = tempfile::tempdir().unwrap();
    let witness = folder.path().join("ran");
    let program = format!("open(r'{}', 'w')\n{}", witness.display(), fs::read_to_string(repository(USUAL)).unwrap());
    fs::write(folder.path().join("game.py"), program).unwrap();
    for command in ["validate", "import", "solve", "play"] {
        assert_eq!(run_in(folder.path(), &[command, "game.py"], "").code, 0);
    }
    assert!(!witness.exists());
}

#[test]
fn a_doubt_is_exit_code_3_with_the_flag_that_settles_it() {
    let program = fs::read_to_string(repository(USUAL)).unwrap().replace("= 'Ticket Booth'", "= pick_a_room()");
    let undecided = run(&["import", "-"], program.clone());
    assert_eq!(undecided.code, 3);
    assert!(undecided.stderr.contains("--start ROOM"), "{undecided:?}");
    let settled = run(&["import", "-", "--start", "ticket booth", "--villain", "deep tank"], program);
    assert!(settled.stdout.contains("start: Ticket Booth") && settled.stderr.contains("(as given)"), "{settled:?}");
}

#[test]
fn every_encoding_and_line_ending_gives_the_same_design_and_lines() {
    let text = fs::read_to_string(repository(USUAL)).unwrap().replace("Clam", "Crêpe");
    let clean = run(&["import", "-"], text.clone());
    assert!(clean.stdout.contains("item: Crêpe"), "{clean:?}");
    let forms: [Vec<u8>; 4] = [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        text.replace('\n', "\r").into(),
        text.chars().map(|c| c as u8).collect(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for bytes in forms {
        let import = run(&["import", "-"], bytes);
        assert_eq!((import.stdout, import.stderr), (clean.stdout.clone(), clean.stderr.clone()));
    }
}

#[test]
fn a_file_past_the_limit_is_too_large() {
    let import = run(&["import", "-"], "x = 1\n".repeat(200_000));
    assert!(import.code == 1 && import.stderr.contains("too-large"), "{import:?}");
}

#[test]
fn a_large_exported_game_is_read_whole() {
    let folder = tempfile::tempdir().unwrap();
    let design = run(&["generate", "--rooms", "120", "--seed", "1"], "").stdout;
    run_in(folder.path(), &["export", "-", "--lang", "python", "--out", "."], design.clone());
    assert_eq!(run_in(folder.path(), &["import", "game.py"], "").stdout, design);
}

#[test]
fn an_exported_game_imports_as_its_design() {
    let mut exported = 0;
    for design in files_in("designs", "yaml") {
        let (folder, design) = (tempfile::tempdir().unwrap(), design.to_str().unwrap());
        if run_in(folder.path(), &["export", design, "--lang", "python", "--out", "."], "").code != 0 {
            continue;
        }
        let program = fs::read_to_string(folder.path().join("game.py")).unwrap();
        fs::write(folder.path().join("back.yaml"), run_in(folder.path(), &["import", "game.py"], "").stdout).unwrap();
        let again = run_in(folder.path(), &["export", "back.yaml", "--lang", "python", "--out", "again"], "");
        assert_eq!(again.code, 0, "{design}: {again:?}");
        let sorted = |text: &str| {
            text.split([',', '{', '}', '\n'])
                .map(|part| part.trim().to_owned())
                .collect::<std::collections::BTreeSet<_>>()
        };
        assert_eq!(
            sorted(&fs::read_to_string(folder.path().join("again/game.py")).unwrap()),
            sorted(&program),
            "{design}"
        );
        exported += 1;
    }
    assert!(exported > 0);
}

#[test]
fn only_the_items_that_a_program_names_are_needed() {
    let clean = std::fs::read_to_string(crate::support::repository("tests/cases/forms/clean.yaml")).unwrap();
    for needs in ["[Coin, Seal]", "[Receipt, Ledger, Coin, Seal]"] {
        let folder = tempfile::tempdir().unwrap();
        let design = clean.replace("villain:\n", &format!("villain:\n  win: collect\n  needs: {needs}\n"));
        crate::support::run_in(folder.path(), &["export", "-", "--lang", "python", "--out", "."], design);
        let imported = crate::support::run_in(folder.path(), &["import", "game.py"], "");
        assert!(imported.stdout.contains(&format!("needs: {needs}")), "{imported:?}");
    }
}

#[test]
fn an_ending_that_asks_for_an_item_that_no_room_holds_is_no_pass() {
    let usual = std::fs::read_to_string(crate::support::repository(USUAL)).unwrap();
    for (last_items, code, words) in [("'Landing Net', 'Key'", 1, "win-count-mismatch"), ("'Net'", 3, "asks for `Net`")]
    {
        let needed =
            format!("NEEDED = ['Rubber Gloves', 'Snorkel', 'Clam', 'Bait Bucket', 'Flippers', {last_items}]\n");
        let folder = tempfile::tempdir().unwrap();
        let program = needed + &usual.replace("len(inventory) == 6", "all(item in inventory for item in NEEDED)");
        std::fs::write(folder.path().join("game.py"), program).unwrap();
        let output = crate::support::run_in(folder.path(), &["validate", "game.py"], "");
        assert!(output.code == code && output.stdout.contains(words), "{output:?}");
    }
}

#[test]
fn a_win_on_collecting_two_named_items_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let design = "start: Hall\nvillain: {name: Ogre, room: Lair, win: collect}\nrooms:\n  Hall: {item: Rope, exits: {north: Den, east: Lair}}\n  Den: {item: Lamp}\n  Lair:\n";
    fs::write(folder.path().join("two.yaml"), design).unwrap();
    assert_eq!(run_in(folder.path(), &["export", "two.yaml", "--lang", "python", "--out", "game"], "").code, 0);
    let import = run_in(folder.path(), &["import", "game/game.py"], "");
    assert!(import.stdout.contains("win: collect"), "{import:?}");
}
