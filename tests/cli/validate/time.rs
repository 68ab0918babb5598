//! `each_turn` rules and the turns of an action, as the checks see them.

use super::{findings, result};
use crate::support::repository;

fn is_broken(rule: &str, design: &str) -> bool {
    findings(&result("quest", design)).iter().any(|found| found.starts_with(rule))
}

#[test]
fn a_counter_that_every_turn_drains_is_a_time_limit() {
    for (cost, rule, is_timed) in [
        ("{start: 1}", "{do: air -= 1}", true),
        ("{start: 1}", "{do: [air -= cost, cost += 1]}", true),
        ("{start: 1}", "{do: [air -= cost, cost -= 1]}", false),
        ("{start: 0}", "{do: air -= cost}", false),
        ("{start: 1}", "{when: in A, do: air -= 1}", false),
    ] {
        let counters = format!("{{air: {{start: 9, lose_at: 0}}, cost: {cost}}}");
        let design = format!("{{start: A, rooms: [A], counters: {counters}, each_turn: {rule}}}");
        assert_eq!(is_broken("missing-time-limit", &design), !is_timed, "{design}");
    }
}

#[test]
fn the_turn_limit_counts_what_each_action_takes() {
    let design = |limit| {
        format!(
            "{{start: A, limits: {{turns: {limit}}}, flags: [ready], rooms: {{A: {{actions: [
              {{name: plan, turns: 0, do: set ready}}, {{name: dig, turns: 4, when: ready, do: win}}]}}}}}}"
        )
    };
    assert_eq!(result("none", design(4))["winnable"], "yes");
    let found = findings(&result("none", design(3)));
    assert!(found[0].contains("the limit is 3 turns, and the shortest win needs 4"), "{found:?}");
}

#[test]
fn a_command_that_does_nothing_still_lets_time_pass() {
    let design = |room| {
        format!(
            "{{start: A, counters: {{n: }}, each_turn: {{do: n += 1, then: {{when: n == 2, do: win}}}}, rooms: {{A: {room}}}}}"
        )
    };
    assert_eq!(result("none", design("{actions: {name: hum}}"))["winnable"], "yes");
    assert_eq!(result("none", design("{items: [Pebble, Twig]}"))["winnable"], "yes");
    assert_eq!(result("none", design("{item: Pebble, actions: {name: hum, turns: 0}}"))["winnable"], "no");
    assert!(!is_broken("no-required-item", &design("{items: [Pebble, Twig]}")));
}

#[test]
fn a_door_that_time_shuts_for_good_is_a_dead_end() {
    let design = "{start: A, counters: {sand: {max: 3}}, each_turn: {do: sand += 1}, actions: {name: wait},
        rooms: {A: {east: {to: B, when: sand < 3}}, B: {on_enter: {do: win}}}}";
    let result = result("none", design);
    assert_eq!(result["diagnostics"][0]["commands"], serde_json::json!(["wait", "wait", "wait"]), "{result}");
}

#[test]
fn a_large_quest_with_a_tide_is_proved_free_of_dead_ends_and_a_planted_one_is_found() {
    let moon = std::fs::read_to_string(repository("designs/fallen-moon.yaml")).unwrap();
    assert_eq!(result("quest", moon.clone())["dead_ends"], "no");
    let wasteful = moon.replace(
        "actions:\n  - {name: wait,",
        "actions:\n  - {name: eat, when: has Kipper, do: remove Kipper}\n  - {name: wait,",
    );
    assert_eq!(result("quest", wasteful)["dead_ends"], "yes");
}

#[test]
fn only_an_action_has_turns_and_they_are_from_0_to_100() {
    for (rest, start) in [
        ("actions: {name: dig, turns: -1}", "bad-value"),
        ("actions: {name: dig, turns: 101}", "too-large"),
        ("each_turn: {turns: 2}", "unknown-key"),
        ("each_turn: {name: drip}", "unknown-key"),
    ] {
        let found = findings(&result("none", format!("{{start: A, rooms: [A], {rest}}}")));
        assert!(matches!(&found[..], [only] if only.starts_with(start)), "{rest}{found:?}");
    }
}
