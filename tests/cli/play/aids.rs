//! `undo`, `hint` and `map`.

use super::{HOUSE, Table, after, assert_says, summary, text};

#[test]
fn undo_takes_back_one_turn_and_even_an_ending() {
    assert_says(&after(HOUSE, "undo"), "There is nothing to undo.");
    assert_eq!(summary(&after(HOUSE, "n; get key; look; west; undo")), "Hall [] 1 playing");
    assert_eq!(summary(&after(HOUSE, "n; get key; n; undo")), "Hall [Brass Key] 2 playing");
    assert_eq!(summary(&after(HOUSE, "n; get key; undo; undo; undo")), "Porch [] 0 playing");
}

#[test]
fn undo_puts_the_dice_back() {
    let table =
        Table::new("{start: A, counters: {n: {max: 1000}}, rooms: {A: {actions: [{name: roll, do: n = d1000}]}}}");
    let states = table.play(0, "roll; roll; undo; roll");
    assert_ne!(text(&states[1]), text(&states[2]));
    assert_eq!(states[4], states[2]);
}

#[test]
fn a_hint_is_the_next_step_of_a_shortest_win() {
    let states = Table::new(HOUSE).play(0, "hint; n; get key; e; get it; hint; w; n; hint");
    assert_eq!(text(&states[1]), "Hint: go north. The shortest win from here takes 6 turns.");
    assert_eq!(text(&states[6]), "Hint: go west. The shortest win from here takes 2 turns.");
    assert_eq!((text(&states[9]), &states[9]["turn"]), ("You have won already.", &6.into()));
}

#[test]
fn a_hint_is_worked_out_again_once_the_player_strays_or_goes_back() {
    let states = Table::new(HOUSE).play(0, "n; hint; s; hint; undo; undo; hint");
    for (line, turns) in [(2, 5), (4, 6), (7, 6)] {
        assert_says(&states[line], &format!("takes {turns} turns"));
    }
}

#[test]
fn following_the_hints_wins_a_game_with_dice_from_wherever_it_stands() {
    let table = Table::new(include_str!("../../../designs/sunken-bell.yaml"));
    let mut lines = String::from("d; e; sift the silt; w; n; ");
    for _ in 0..40 {
        let state = table.last(3, &format!("{lines}hint"));
        if state["status"] == "won" {
            return;
        }
        lines += text(&state).strip_prefix("Hint: ").unwrap().split('.').next().unwrap();
        lines += "; ";
    }
    panic!("no win after {lines}");
}

#[test]
fn where_no_win_is_left_a_hint_says_how_far_to_undo() {
    let design = include_str!("../../../designs/broken/one-coin.yaml");
    let state = after(design, "search the sofa; e; n; make a wish; s; e; hint");
    assert_says(&state, "No win is left from here. Undo 3 turns, to before \"make a wish\", and there is one again.");
    assert_says(&after(HOUSE, "n; n; hint"), "Undo 1 turn, to before \"go north\"");
    assert_says(&after("{start: A, rooms: {A: {east: B}, B: }}", "e; hint"), "There was none at the start either.");
}

#[test]
fn a_hint_admits_when_the_search_gave_up() {
    let table = Table::new(include_str!("../../../designs/room-service.yaml"));
    assert!(table.run("play", &["--budget", "1"], "hint\n").stdout.contains("No hint: the search gave up"));
}

#[test]
fn a_hint_does_not_call_a_win_shortest_without_proof() {
    let table = Table::new(include_str!("../../cases/mazes/items-100-1.yaml"));
    assert!(table.run("play", &["--budget", "1000"], "hint\n").stdout.contains("though there may be a shorter one"));
}

#[test]
fn the_map_shows_only_what_has_been_seen() {
    let drawn = |lines| text(&after(HOUSE, lines)).split("\n\n").next().unwrap().to_owned();
    assert_eq!(drawn("map"), "   ?\n*Porch*");
    assert_eq!(drawn("n; e; map"), "   ?\n[Hall]----*Den*\n   |\n[Porch]");
    assert_eq!(drawn("n; e; undo; map"), "   ?\n*Hall*--?\n   |\n[Porch]");
    assert_says(&after(HOUSE, "n; s; map"), "Hall: holds Brass Key");
}

#[test]
fn the_map_marks_one_way_exits_and_lists_those_it_cannot_draw() {
    let design = "{start: A, rooms: {A: {east: {to: 厨房, one_way: true}}, 厨房: {south: C}, C: {up: D}, D: }}";
    let state = after(design, "e; s; map");
    assert_says(&state, "[A]->-[厨房]\n        |\n       *C*\n");
    assert_says(&state, "C: up to ?");
}

#[test]
fn the_map_of_a_long_walk_fits_the_screen() {
    let room = |number| format!("Room with a very long name indeed {number}");
    let rooms: Vec<_> = (0..40).map(|number| format!("{}: {{east: {}}}", room(number), room(number + 1))).collect();
    let state = after(
        &format!("{{start: {}, rooms: {{{}, {}: }}}}", room(0), rooms.join(", "), room(40)),
        &("e; ".repeat(30) + "map"),
    );
    let row = text(&state).lines().next().unwrap();
    assert!(row.chars().count() < 80 && row.contains("*Room"), "{row}");
    assert_says(&state, "31 rooms seen, not all shown");
}
