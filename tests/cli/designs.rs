//! The shipped designs, and the starters that `new` writes.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::support::{files_in, run, run_in};

fn assert_passes_strictly_and_is_won(design: &Path) {
    let design = design.to_str().unwrap();
    let validated = run(&["validate", design, "--strict", "--format", "json"], "");
    let result = &validated.json()["results"][0];
    assert_eq!((validated.code, &result["winnable"]), (0, &"yes".into()), "{result}");
    assert_ne!(result["dead_ends"], "unknown", "{design}");
    for seed in ["0", "1", "2", "2024"] {
        // Any win will do, and most of a full budget would go on proving it the shortest.
        let solution = run(&["solve", design, "--seed", seed, "--budget", "5000000"], "");
        let played = run(&["play", design, "--seed", seed], solution.stdout);
        assert!(played.code == 0 && played.stdout.contains("*** You win! ***"), "{design}, seed {seed}: {played:?}");
    }
}

#[test]
fn every_shipped_design_passes_strictly_and_is_won_by_its_solution() {
    for design in files_in("designs", "yaml") {
        assert_passes_strictly_and_is_won(&design);
    }
}

#[test]
fn every_broken_design_breaks_the_rules_that_it_says() {
    for design in files_in("designs/broken", "yaml") {
        let text = fs::read_to_string(&design).unwrap();
        let stated: BTreeSet<_> = text.lines().next().unwrap().strip_prefix("# Breaks: ").unwrap().split(' ').collect();
        let validated = run(&["validate", design.to_str().unwrap(), "--strict", "--format", "json"], "");
        let report = validated.json();
        let diagnostics = report["results"][0]["diagnostics"].as_array().unwrap();
        let found: BTreeSet<_> = diagnostics.iter().map(|diagnostic| diagnostic["rule"].as_str().unwrap()).collect();
        assert!(validated.code == 1 && found.is_superset(&stated), "{}: {found:?}", design.display());
        assert!(text.contains("# Lesson: ") && text.contains("# Fix: "));
    }
}

#[test]
fn the_assigned_cavern_is_the_default_one() {
    let keys = "a\na\nw\n7860\nw\ns\ns\na\nd\ns\n1000\ns\na\ns\n";
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("bare.yaml"), "{kind: cavern, title: Dragon Cavern}").unwrap();
    let bare = run_in(folder.path(), &["play", "bare.yaml", "--seed", "0"], keys);
    assert!(bare.stdout.contains("You win!"));
    assert_eq!(run(&["play", "designs/cavern.yaml", "--seed", "0"], keys).stdout, bare.stdout);
}

#[test]
fn each_starter_passes_strictly_and_is_won_by_its_solution() {
    let folder = TempDir::new().unwrap();
    for kind in ["pitch", "quest", "cavern"] {
        let created = run_in(folder.path(), &["new", "--kind", kind], "");
        assert!(created.code == 0 && created.stdout.contains(&format!("roomwright play {kind}.yaml")), "{created:?}");
        assert_passes_strictly_and_is_won(&folder.path().join(format!("{kind}.yaml")));
    }
}

#[test]
fn new_writes_where_it_is_told_and_never_overwrites() {
    let folder = TempDir::new().unwrap();
    let new = |file| run_in(folder.path(), &["new", file], "");
    let read = |file| fs::read_to_string(folder.path().join(file)).unwrap();
    assert_eq!(new("games/mine.yaml").code, 0);
    assert_eq!(read("games/mine.yaml"), new("-").stdout);

    fs::write(folder.path().join("work.yaml"), "a week's work").unwrap();
    for (file, cause) in [("work.yaml", "already exists"), ("games", "already exists"), ("game.py", "as a program")] {
        let refused = new(file);
        assert!(refused.code == 2 && refused.stderr.contains(cause), "{refused:?}");
    }
    assert_eq!(read("work.yaml"), "a week's work");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}
