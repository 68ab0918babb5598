//! Advice that suits the cause, and one fault for one cause.

use serde_json::Value;

use super::{clean_but, findings, result};
use crate::support::run;

const FERRY: &str = "kind: quest\nstart: Quay\nitems: [Token]\ncounters: {energy: {start: 7, max: 7, lose_at: 0}}\n\
    types: {road: {on_enter: {do: energy -= 1}}, hill: {on_enter: {do: energy -= 3}}}\nrooms:\n  \
    Quay: {type: road, north: Fen, west: Tor, actions: {name: sail, when: has Token, do: win}}\n  \
    Fen: {type: road, actions: {name: dig, do: give Token}}\n  Tor: {type: hill}\n";

fn of_rule(rule: &str, rules: &str, design: &str) -> Option<Value> {
    result(rules, design)["diagnostics"].as_array().unwrap().iter().find(|found| found["rule"] == rule).cloned()
}

fn repair(rooms: &str) -> Value {
    let design =
        format!("start: Hall\nvillain: {{name: Troll, room: Cave}}\nrooms:\n  {}\n", rooms.replace("; ", "\n  "));
    of_rule("unwinnable", "none", &design).unwrap()["fix"]["summary"].take()
}

fn headings(design: &str) -> Vec<String> {
    let report = run(&["validate", "-", "--rules", "none"], design).stdout;
    let is_heading = |line: &&str| line.starts_with("error[") || line.starts_with("warning[");
    report.lines().filter(is_heading).map(|line| line.split(':').next().unwrap().into()).collect()
}

#[test]
fn a_repair_keeps_the_map_on_its_grid() {
    let beside = "Hall: {north: Cave, east: Yard}; Yard:; Cave: {east: Shed}; Shed: {item: Axe}";
    assert_eq!(repair(beside), "add an exit north from Yard to Shed");
    let in_line = "Hall: {north: Cave}; Cave: {north: Shed}; Shed: {item: Axe}";
    assert_eq!(repair(in_line), "move Troll to Shed, and Axe to Cave");
    // North of Hall is free on the walls, but Cave lies there.
    let apart = "Hall: {east: Yard}; Yard: {north: Loft}; Loft: {west: Cave}; Cave:; Shed: {item: Axe}";
    assert_eq!(repair(apart), "add an exit south from Hall to Shed");
}

#[test]
fn one_cause_is_one_fault_and_two_are_two() {
    let design = "start: Hall\nvillain: {room: Cave}\nrooms:\n  Hall: {north: Cave}\n  Cave: {north: Shed}\n  \
                  Shed: {item: Axe, north: Loft}\n  Loft: {item: Oar}\n";
    assert_eq!(headings(design), ["error[unwinnable]"]);
    let report = run(&["validate", "-", "--rules", "none"], design).stdout;
    assert!(report.contains("[item-behind-villain]") && report.contains(": 1 error; "), "{report}");
    assert_eq!(findings(&result("none", design)).len(), 5);
    assert_eq!(headings(&format!("{design}  Pit: {{item: Gem}}\n")), ["error[unwinnable]", "error[unreachable-item]"]);
}

#[test]
fn a_villain_in_the_wrong_room_is_one_fault_with_one_repair() {
    let rooms = "Hall: {north: Cave}; Cave: {item: Oar, north: Shed}; Shed: {item: Axe, east: Loft}; Loft:";
    assert_eq!(repair(rooms), "move Troll to Loft");
    let design = format!("start: Hall\nvillain: {{room: Cave}}\nrooms:\n  {}\n", rooms.replace("; ", "\n  "));
    assert_eq!(headings(&design), ["error[unwinnable]"]);
    let report = run(&["validate", "-", "--rules", "none"], design).stdout;
    assert_eq!(report.matches("[unreachable-room]").count(), 1, "{report}");
}

#[test]
fn a_new_exit_is_written_as_the_others_of_its_room_are() {
    let design = "start: Hall\nvillain: {room: Cave}\nrooms:\n  Hall: {north: Cave}\n  Cave:\n  Shed: {item: Axe}\n";
    let report = run(&["validate", "-", "--rules", "none"], design).stdout;
    assert!(report.contains("Hall: {north: Cave, south: Shed}"), "{report}");
}

#[test]
fn a_typo_in_a_room_s_own_name_is_corrected_there() {
    let found = of_rule("unknown-room", "none", "start: Hall\nrooms:\n  Hall: {west: Pantry}\n  Pantyr:\n").unwrap();
    assert_eq!(found["fix"]["summary"], "rename the room `Pantyr` to `Pantry`");
    assert_eq!(found["fix"]["automatic"], false);
}

#[test]
fn a_guess_at_a_name_allows_that_it_may_be_wrong() {
    let help = |rule, exit: &str| {
        let design = format!("start: Hall\nrooms:\n  Hall: {{{exit}}}\n  Room A:\n");
        of_rule(rule, "none", &design).unwrap()["help"].take()
    };
    assert_eq!(help("unknown-direction", "est: Room A"), "Did you mean `east` or `west`?");
    assert_eq!(
        help("unknown-room", "up: Room B"),
        "Did you mean `Room A`? If not, the design still lacks it, so add it."
    );
    assert!(help("unknown-key", "villain: Troll").as_str().unwrap().contains("`villain: {name: "));
}

#[test]
fn the_villain_as_an_item_is_to_be_deleted() {
    for item in ["Troll", "the troll", "Villain", "Troll (boss)"] {
        let design = format!(
            "start: Hall\nvillain: {{name: The Troll, room: Cave}}\nrooms:\n  Hall: {{north: Cave}}\n  Cave:\n    item: {item}\n"
        );
        for rule in ["unwinnable", "item-behind-villain", "item-in-villain-room"] {
            let help = of_rule(rule, "pitch", &design).unwrap()["help"].take();
            assert!(help.as_str().unwrap().starts_with("Delete this line"), "{item}: {help}");
        }
        assert_eq!(
            of_rule("unwinnable", "none", &design).unwrap()["fix"]["summary"],
            format!("delete the item {item}")
        );
    }
}

#[test]
fn a_comma_in_an_item_is_doubted_unless_it_is_quoted_or_in_a_number() {
    for (item, is_doubted) in [("Coin, Cup", true), ("Coin,Cup", true), ("'Coin, old'", false), ("1,000 Coins", false)]
    {
        let design = clean_but("item: Coin", &format!("item: {item}"));
        assert_eq!(of_rule("comma-in-item", "pitch", &design).is_some(), is_doubted, "{item}");
    }
}

#[test]
fn a_counter_that_every_move_drains_is_a_time_limit() {
    assert!(of_rule("missing-time-limit", "quest", FERRY).is_none());
    for (old, new) in [
        ("Tor: {type: hill}", "Tor:"),
        ("{do: energy -= 3}", "{do: energy += 3}"),
        ("{do: energy -= 3}", "{once: true, do: energy -= 3}"),
        (", lose_at: 0", ""),
    ] {
        assert!(of_rule("missing-time-limit", "quest", &FERRY.replace(old, new)).is_some(), "{new}");
    }
    let short = of_rule("unwinnable", "none", &FERRY.replace("start: 7", "start: 2")).unwrap();
    assert_eq!(short["fix"]["summary"], "give `energy` `start: 3`");
}

#[test]
fn a_dead_end_for_want_of_a_counter_says_so() {
    let found = of_rule("dead-end", "none", FERRY).unwrap();
    assert!(found["message"].as_str().unwrap().ends_with("which is too low"), "{found}");
    assert!(found["help"].as_str().unwrap().contains("restore `energy`") && found.get("fix").is_none(), "{found}");
}

#[test]
fn a_quest_that_asks_for_no_item_needs_no_search_to_be_told_so() {
    let design = FERRY.replace("when: has Token, ", "").replace("do: give Token", "say: Mud.");
    let report = run(&["validate", "-", "--budget", "1", "--format", "json"], design).json();
    assert!(findings(&report["results"][0]).iter().any(|found| found.starts_with("no-required-item")), "{report}");
}
