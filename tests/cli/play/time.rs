//! `each_turn` rules, and actions that take no turn or several.

use super::{Table, after, assert_says, summary, text};

const MINE: &str = "
    start: A
    limits: {turns: 5, carry: 2}
    counters: {air: {start: 20, max: 20, lose_at: 0}, cost: {start: 1, max: 5}}
    each_turn: {do: air -= cost}
    actions:
      - {name: think, turns: 0, say: Hmm.}
      - {name: panic, turns: 0, do: cost += 2}
      - {name: dig, turns: 3, do: give Gem}
      - {name: leave, when: has Gem, do: win}
    items: [Gem]
    rooms: {A: {item: Rope, east: B}, B: }
";

#[test]
fn each_turn_runs_once_for_every_turn_that_a_command_takes() {
    for (lines, air, turn) in [
        ("e", 19, 1),
        ("get rope; drop rope", 18, 2),
        ("think; look; west", 20, 0),
        ("dig", 17, 3),
        ("panic; dig", 11, 3),
        ("dig; think; undo; undo", 20, 0),
    ] {
        let state = after(MINE, lines);
        assert_says(&state, &format!("Air: {air} "));
        assert_eq!(state["turn"], turn, "{lines}");
    }
}

#[test]
fn an_action_that_needs_more_turns_than_are_left_is_refused() {
    let state = after(MINE, "e; w; e; dig");
    assert_eq!(summary(&state), "B [] 3 playing");
    assert_says(&state, "That takes 3 turns, and you do not have so many left.");
    assert_eq!(summary(&after(MINE, "e; w; dig")), "A [Gem] 5 lost");
    assert_eq!(summary(&after(MINE, "e; dig; think; leave")), "B [Gem] 5 won");
}

#[test]
fn the_player_is_told_how_long_an_action_takes_and_not_of_every_drain() {
    let state = after(MINE, "e");
    assert_says(&state, "Actions: think (no turn), panic (no turn), dig (3 turns)");
    assert!(!text(&state).contains("air -1"), "{state}");
}

#[test]
fn an_action_that_takes_no_turn_can_end_the_game() {
    let state = after("{start: A, rooms: {A: {actions: {name: wake, turns: 0, do: win}}}}", "wake");
    assert_says(&state, "*** You win! *** (0 turns)");
}

#[test]
fn each_turn_follows_on_enter_and_stops_at_its_own_go() {
    let design = "
        start: A
        each_turn:
          - {when: in C, once: true, do: go D, say: Swept on.}
          - {say: Drip.}
        rooms: {A: {east: B}, B: {on_enter: {do: go C, say: Slip.}}, C: , D: {north: A}}
    ";
    let first = after(design, "e");
    assert_eq!(summary(&first), "D [] 1 playing");
    assert!(text(&first).contains("Swept on.") && !text(&first).contains("Drip."), "{first}");
    let again = after(design, "e; n; e");
    assert_eq!(summary(&again), "C [] 3 playing");
    assert_says(&again, "Slip.\n\nC\nDrip.");
}

#[test]
fn collecting_wins_before_each_turn_and_after_it() {
    let outcome = |rule| {
        let design = format!(
            "{{start: A, villain: {{room: Z, win: collect}}, each_turn: {rule}, rooms: {{A: {{item: Gem, east: B}}, B: , Z: }}}}"
        );
        ["get gem", "e"].map(|line| summary(&after(&design, line)))
    };
    assert_eq!(outcome("{do: lose}"), ["A [Gem] 1 won", "B [] 1 lost"]);
    assert_eq!(outcome("{do: give Gem}"), ["A [Gem] 1 won", "B [Gem] 1 won"]);
}

#[test]
fn solutions_hints_and_walkthroughs_count_turns_and_not_commands() {
    let table = Table::new(
        "{start: A, flags: [a, b], actions: [{name: blast, turns: 3, do: win}, {name: one, turns: 0, do: set a},
          {name: two, turns: 0, when: a, do: set b}, {name: three, turns: 2, when: b, do: win}], rooms: [A]}",
    );
    let solved = table.run("solve", &["--format", "json"], "").json();
    assert_eq!(solved["commands"], serde_json::json!(["one", "two", "three"]));
    assert_eq!((&solved["turns"], &solved["optimal"]), (&2.into(), &true.into()));
    assert_says(&table.last(0, "hint"), "Hint: one. The shortest win from here takes 2 turns.");
    assert_eq!(table.run("render", &["--only", "walkthrough.md", "--out", "."], "").code, 0);
    let walkthrough = table.read("walkthrough.md");
    assert!(walkthrough.contains("|  | two |") && walkthrough.contains("| 2 | three |"), "{walkthrough}");
}

#[test]
fn dice_that_cost_no_turn_do_not_keep_the_shortest_win_from_being_found() {
    let table = Table::new(
        "{start: A, flags: [open], rooms: {B: {east: C}, C: {on_enter: {do: win}}, A: {east: {to: B, when: open},
          actions: {name: pick, turns: 0, roll: [{do: set open}, {odds: 9, say: No luck.}]}}}}",
    );
    for seed in ["0", "1", "2"] {
        let solved = table.run("solve", &["--format", "json", "--seed", seed], "").json();
        assert_eq!((&solved["turns"], &solved["optimal"]), (&2.into(), &true.into()), "{solved}");
    }
}

#[test]
fn idle_chatter_on_every_turn_does_not_slow_the_search() {
    let table = Table::new(
        "{start: A, flags: [rested], each_turn: {roll: [{say: A gull.}, {say: A wave.}, {say: A bell.}]},
          rooms: {A: {actions: [{name: sleep, turns: 40, do: set rested}, {name: rise, when: rested, do: win}]}}}",
    );
    let solved = table.run("solve", &["--format", "json", "--budget", "10000"], "").json();
    assert_eq!((&solved["turns"], &solved["optimal"]), (&41.into(), &true.into()), "{solved}");
}

#[test]
fn a_hint_blames_the_dice_only_where_other_luck_would_win() {
    let design = "{start: A, limits: {turns: 3}, actions: {name: wait}, rooms: {A: {east: B},
        B: {actions: {name: toss, once: true, roll: [{do: win}, {odds: 1000, say: No.}]}}}}";
    assert_says(&after(design, "hint"), "No win is left from here with the dice rolls that are coming.");
    assert_says(&after(design, "wait; wait; hint"), "No win is left from here.");
}

#[test]
fn a_save_opens_unless_what_takes_time_has_changed() {
    let table = Table::new(MINE);
    table.play(0, "panic; dig; save");
    assert_says(&table.last(0, "load"), "Air: 11 ");
    for (old, new) in [("turns: 3", "turns: 2"), ("air -= cost", "air -= 1"), ("has Gem", "{any: [has Gem, in B]}")] {
        table.write("game.yaml", &MINE.replace(old, new));
        assert_says(&table.last(0, "load"), "rules");
        assert_eq!(table.last(0, "load")["turn"], 0, "{new}");
    }
}
