//! `save` and `load`.

use super::{HOUSE, Table, assert_says, summary};

/// Saves must open in every later release, so neither of these files may ever change.
const DESIGN: &str = include_str!("../../saves/format-1.yaml");
const SAVE: &str = include_str!("../../saves/format-1.save");

fn load(design: &str, save: &str) -> serde_json::Value {
    let table = Table::new(design);
    table.write("game.save", save);
    table.last(0, "load")
}

#[test]
fn a_save_in_format_1_still_opens() {
    let state = load(DESIGN, SAVE);
    assert_eq!((summary(&state), &state["seed"]), ("Cave [Rope, Tin] 4 playing".into(), &1.into()));
    assert!(!super::text(&state).contains("wording"));
}

#[test]
fn the_save_of_another_game_is_kept() {
    let table = Table::new(HOUSE);
    table.write("game.save", SAVE);
    assert_says(&table.last(0, "save"), "kept as game.save.kept");
    assert!(!super::text(&table.last(0, "save")).contains("kept"));
    assert_says(&table.last(0, "load game.save.kept"), "a different design");
}

#[test]
fn a_loaded_game_goes_on_as_the_saved_one_would_have() {
    let table = Table::new(DESIGN);
    let rest = "dig; map; undo; undo; undo; dig; dig";
    let unbroken = table.play(7, &format!("get Rope; d; dig; save “My  Game”; {rest}"));
    let resumed = table.play(8, &format!("load My  Game; {rest}"));
    assert_eq!(resumed[2..], unbroken[5..]);
}

#[test]
fn a_save_from_a_changed_game_is_refused_with_the_reason() {
    let changes = [
        ("down: {to: Cave", "west: {to: Cave", "map"),
        ("when: has Rope", "when: not has Rope", "map"),
        ("weight: 2", "weight: 1", "items"),
        ("turns: 30", "turns: 31", "rules"),
        ("[Gold, Tin]", "[Tin, Gold]", "rules"),
        ("odds: 3", "odds: 2", "rules"),
        ("air -= d4", "air -= d6", "rules"),
        ("per_move: -1", "per_move: -2", "rules"),
        ("once: true", "once: false", "rules"),
        ("air < 3", "air < 4", "rules"),
        ("needs: [Rope]", "needs: [Tin]", "rules"),
    ];
    for (old, new, part) in changes {
        let state = load(&DESIGN.replace(old, new), SAVE);
        assert_says(&state, &format!("Cannot load game.save: the design's {part} changed after it was saved."));
        assert_eq!(state["turn"], 0);
    }
    assert_says(&load(HOUSE, SAVE), "it was saved from a different design, \"The Dig\"");
}

#[test]
fn comments_layout_and_wording_do_not_spoil_a_save() {
    let reordered = DESIGN.replace("  Lair:\n", "").replace("rooms:\n", "rooms:  # all three\n\n  Lair:\n");
    assert_eq!(load(&reordered.replace('\n', "\r\n"), &format!("\u{feff}{SAVE}")), load(DESIGN, SAVE));
    let state = load(&DESIGN.replace("Only mud.", "Just mud."), SAVE);
    assert_says(&state, "The design's wording has changed");
    assert_eq!(state["turn"], 4);
}

#[test]
fn a_bad_save_is_refused_and_the_game_goes_on() {
    let saves = [
        (SAVE[..SAVE.len() / 2].to_owned(), "it is not a saved game"),
        (String::new(), "it is not a saved game"),
        (r#"{"roomwright_save": 2}"#.into(), "needs a newer Roomwright"),
        (r#"{"roomwright_save": 1}"#.into(), "it is damaged"),
        (SAVE.replace("go down", "go up"), "turn 2, \"go up\", cannot be played"),
    ];
    let table = Table::new(DESIGN);
    assert!(!super::text(&table.last(0, "load")).contains("Loaded"));
    for (save, reason) in saves {
        table.write("game.save", &save);
        let state = table.last(0, "get rope; load");
        assert_says(&state, reason);
        assert_eq!(summary(&state), "Camp [Rope] 1 playing");
    }
}

#[test]
fn saving_replaces_a_save_and_nothing_else() {
    let table = Table::new(HOUSE);
    let states = table.play(0, "save; n; save; save game.yaml; save no/such/folder; s; load");
    assert_says(&states[3], "Saved to game.save.");
    assert_says(&states[4], "it exists and is not a saved game");
    assert_says(&states[5], "Cannot save to no/such/folder");
    assert_eq!(summary(&states[7]), "Hall [] 1 playing");
    assert_eq!(table.read("game.yaml"), HOUSE);
    assert_eq!(std::fs::read_dir(table.0.path()).unwrap().count(), 2);
}
