//! `roomwright generate`

use std::fs;

use crate::support::{run, run_in};

#[test]
fn a_design_goes_to_standard_output_and_passes() {
    for kind in ["pitch", "quest"] {
        let made = run(&["generate", "--kind", kind, "--seed", "5"], "");
        assert_eq!((made.code, made.stderr.as_str()), (0, ""));
        assert_eq!(run(&["validate", "--strict", "-"], made.stdout).code, 0);
    }
}

#[test]
fn a_seed_picked_at_random_is_shown_and_gives_the_design_again() {
    let first = run(&["generate"], "");
    let seed = first.stderr.strip_prefix("seed: ").unwrap().trim();
    assert_eq!(run(&["generate", "--seed", seed], "").stdout, first.stdout);
}

#[test]
fn an_impossible_request_is_refused_with_the_reason() {
    for (options, reason) in [
        ("--rooms 6 --items 9", "it needs 11 rooms for 9 items, not 6"),
        ("--rooms 7", "a pitch needs at least 8 rooms"),
        ("--items 0", "a pitch needs at least 6 items"),
        ("--items 18446744073709551615", "a generated pitch has at most 49998 items"),
        ("--kind quest --rooms 6 --items 9", "6 rooms have a use for at most 6 items, not 9"),
        ("--kind quest --rooms 5", "a quest needs at least 6 rooms"),
        ("--kind quest --rooms 401", "a generated quest has at most 400 rooms"),
        ("--kind cavern", "Use `new --kind cavern`"),
        ("--flaw missing-goal", "Add `--kind quest`"),
        ("--flaw too-large", "`too-large` cannot be planted. A pitch can have syntax, "),
        ("--flaw dead-ends", "Did you mean `dead-end`?"),
        ("--theme harbor", "Did you mean `harbour`?"),
        ("--theme missing.yaml", "cannot read missing.yaml"),
        ("--count 2", "Add `--out DIR`"),
        ("--count 200000 --out unused", "at most 125000 designs of 8 rooms"),
    ] {
        let refused = run(&[&["generate"], &options.split(' ').collect::<Vec<_>>()[..]].concat(), "");
        assert!(refused.code == 2 && refused.stdout.is_empty() && refused.stderr.contains(reason), "{refused:?}");
    }
}

#[test]
fn a_class_set_comes_with_routes_that_win() {
    let folder = tempfile::tempdir().unwrap();
    let roomwright = |arguments: &[&str], stdin: String| run_in(folder.path(), arguments, stdin);
    let made =
        roomwright(&["generate", "--kind", "quest", "--seed", "7", "--count", "3", "--out", "set"], String::new());
    assert_eq!(made.stdout, "Wrote 3 designs and answer-key.md to set\n");
    assert_eq!(roomwright(&["validate", "--strict", "set"], String::new()).code, 0);

    let key = fs::read_to_string(folder.path().join("set/answer-key.md")).unwrap();
    let answers: Vec<&str> = key.split("\n## ").skip(1).collect();
    assert_eq!(answers.len(), 3);
    for (answer, seed) in answers.into_iter().zip(7..) {
        let file = format!("set/{}", answer.lines().next().unwrap());
        let alone = roomwright(&["generate", "--kind", "quest", "--seed", &seed.to_string()], String::new());
        assert_eq!(fs::read_to_string(folder.path().join(&file)).unwrap(), alone.stdout);
        let route = answer.lines().filter_map(|line| line.strip_prefix("    ")).flat_map(|line| [line, "\n"]).collect();
        assert_eq!(
            roomwright(&["play", &file, "--format", "json"], route).json_lines().last().unwrap()["status"],
            "won"
        );
    }
}

#[test]
fn the_key_says_where_a_flaw_is_and_the_design_does_not() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &["generate", "--flaw", "unknown-room", "--seed", "1", "--out", "."], "");
    let checked = run_in(folder.path(), &["validate", "pitch-01.yaml", "--format", "json"], "").json();
    let line = &checked["results"][0]["diagnostics"][0]["line"];
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("answer-key.md").contains(&format!("- Line {line}, `unknown-room`")), "{}", read("answer-key.md"));
    assert!(!read("pitch-01.yaml").contains("unknown"));
}

#[test]
fn a_set_that_was_handed_out_is_not_replaced_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let generate = |more: &[&str]| run_in(folder.path(), &[&["generate", "--out", "."], more].concat(), "").code;
    let design = || fs::read_to_string(folder.path().join("pitch-01.yaml")).unwrap();
    assert_eq!((generate(&["--seed", "1"]), generate(&["--seed", "1"])), (0, 0));
    let first = design();
    assert_eq!(generate(&["--seed", "2", "--count", "2"]), 2);
    assert_eq!((design(), folder.path().join("pitch-02.yaml").exists()), (first.clone(), false));
    assert_eq!(generate(&["--seed", "2", "--force"]), 0);
    assert_ne!(design(), first);
}

#[test]
fn a_theme_file_is_taken_as_people_save_it() {
    let folder = tempfile::tempdir().unwrap();
    let theme = run(&["generate", "--print-theme", "orbit"], "").stdout;
    let saved_on_windows = format!("\u{feff}{}", theme.replace('\n', "\r\n"));
    fs::write(
        folder.path().join("mine.yaml"),
        saved_on_windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    )
    .unwrap();
    let with =
        |theme| run_in(folder.path(), &["generate", "--kind", "quest", "--seed", "3", "--theme", theme], "").stdout;
    assert!(with("mine.yaml").contains("An orchard station"));
    assert_eq!(with("mine.yaml"), with("orbit"));
}

#[test]
fn a_fault_in_a_theme_file_is_shown_at_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let theme = run(&["generate", "--print-theme", "orbit"], "").stdout;
    for (old, new, message) in [
        ("format: 1", "format: 2\nnovelty: yes", "Upgrade Roomwright"),
        ("villain: The Head", "vilain: The Head", "Did you mean `villain`?"),
        (", items: [Ration Bar, Paring Knife]", "", "a room has no `items`"),
        ("[Ration Bar, Paring Knife]", "[]", "`items` is empty"),
        ("Ration Bar", "Nothing", "in a design that means an empty room"),
        ("flag: hatch_open", "flag: hatch open", "it must be one word"),
        ("action: fit the fuse", "action: look", "play has its own meaning"),
        ("type: refuge", "type: refugee", "Did you mean `refuge`?"),
    ] {
        fs::write(folder.path().join("mine.yaml"), theme.replacen(old, new, 1)).unwrap();
        let refused = run_in(folder.path(), &["generate", "--theme", "mine.yaml"], "");
        let place = format!("mine.yaml:{}:", theme[..theme.find(old).unwrap()].matches('\n').count() + 1);
        assert!(
            refused.code == 2 && refused.stderr.contains(message) && refused.stderr.contains(&place),
            "{refused:?}"
        );
    }
}
