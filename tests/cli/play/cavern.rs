//! The rules of the cavern, one by one. Most tests play the board of seed 0, from its left tip:
//!
//! ```text
//!    1 2 3 4 5 6 7
//! 1        .
//! 2      D . .
//! 3    . $ . $ D
//! 4  . . . T . D T
//! 5    D $ C $ .
//! 6      D . T
//! 7        E
//! ```

use serde_json::{Value, json};

use super::{Table, after, assert_says, text};

const ASSIGNED: &str = "kind: cavern";
/// Takes the pile at (3, 3) and stays there.
const FIRST_PILE: &str = "a; a; w; 7860";

fn cavern(settings: &str) -> String {
    format!("{{kind: cavern, cavern: {{{settings}}}}}")
}

/// Position, treasure, points, dragons visited and turn.
fn score(state: &Value) -> Value {
    ["position", "treasure", "points", "dragons_visited", "turn"].map(|key| state[key].clone()).into()
}

/// The cells of each row of the board that is shown at the end.
pub fn whole_board(state: &Value) -> Vec<String> {
    let rows = text(state).split("The whole cavern:\n\n").nth(1).unwrap().lines().skip(1);
    let rows = rows.take_while(|row| !row.starts_with("[ ]"));
    rows.map(|row| row.chars().filter(|&c| "DTEC$.".contains(c)).collect()).collect()
}

#[test]
fn play_starts_at_the_left_tip_where_the_only_move_is_right() {
    let states = Table::new(ASSIGNED).play(0, "w; s; d; x; ; aa; A");
    let mut first = states[0].clone();
    first["text"].take();
    let expected = json!({"position": [4, 1], "treasure": 0, "points": 0, "dragons_visited": 0, "turn": 0,
                          "status": "playing", "text": null, "seed": 0});
    assert_eq!(first, expected);
    assert_says(&states[1], "You can move right (a).");
    assert_eq!(score(&states[6]), json!([[4, 1], 0, 0, 0, 0]));
    assert_eq!(score(&states[7]), json!([[4, 2], 0, 0, 0, 1]));
    assert_says(&states[7], "Location: (4, 2) | Treasure: 0 | Dragons visited: 0 | Points: 0");
}

#[test]
fn the_keys_are_the_assignments_unless_the_design_has_its_own() {
    let path = |design: &str, keys| -> Value {
        Table::new(design).play(0, keys)[1..].iter().map(|state| state["position"].clone()).collect()
    };
    let expected = json!([[4, 2], [3, 2], [4, 2], [4, 1]]);
    assert_eq!(path(ASSIGNED, "a; w; s; d"), expected);
    assert_eq!(path(ASSIGNED, "right; UP; go down; left"), expected);
    assert_eq!(path(&cavern("keys: {right: q, up: '?', down: '.', left: É}"), "q; ?; .; e\u{301}"), expected);
}

#[test]
fn every_deal_keeps_the_pieces_apart_and_treasure_on_the_odd_cells() {
    let table = Table::new(ASSIGNED);
    for seed in 0..20 {
        let rows = whole_board(&table.last(seed, "quit"));
        let all = rows.concat();
        assert_eq!(['D', 'T', 'E', 'C', '$', '.'].map(|piece| all.matches(piece).count()), [5, 3, 1, 1, 4, 11]);
        assert!([&rows[2], &rows[4]].iter().all(|row| &row[1..2] == "$" && &row[3..4] == "$"));
        // The start is empty, and its only way out is not the cliff.
        assert!(rows[3].starts_with('.') && !rows[3].starts_with(".C"), "{rows:?}");
    }
}

#[test]
fn the_radius_and_the_start_can_be_set() {
    let states = Table::new(&cavern("radius: 5, start: [6, 6], dragons: 0, traps: 0")).play(0, "quit");
    assert_eq!(states[0]["position"], json!([6, 6]));
    assert_eq!(whole_board(&states[1]).concat().len(), 61);
    let run = Table::new(&cavern("radius: 2, dragons: 6")).run("play", &[], "");
    assert_eq!((run.code, run.stdout.as_str()), (1, ""));
    assert!(run.stderr.contains("11 pieces, 8 free cells"));
}

#[test]
fn a_right_guess_takes_the_pile_once() {
    assert_eq!(score(&after(ASSIGNED, FIRST_PILE)), json!([[3, 3], 100, 0, 0, 4]));
    assert_eq!(score(&after(ASSIGNED, &format!("{FIRST_PILE}; s; w; s"))), json!([[4, 3], 100, 0, 0, 7]));
    assert_eq!(after(&cavern("treasure: {amount: 7}"), FIRST_PILE)["treasure"], 7);
}

#[test]
fn a_pile_not_taken_has_a_fresh_number_on_the_next_entry() {
    assert_eq!(after(ASSIGNED, "a; a; w; 1234; 7860")["treasure"], 0);
    assert_eq!(after(ASSIGNED, "a; a; w; 1234; s; w; 7860")["treasure"], 0);
    assert_eq!(after(ASSIGNED, "a; a; w; 1234; s; w; 9190")["treasure"], 100);
}

#[test]
fn a_guess_that_is_not_four_digits_is_asked_again_at_no_cost() {
    let states = Table::new(ASSIGNED).play(0, "a; a; w; 786; 78600; 0786; +786; -786; 07860; 78.6; s; ; 7860");
    for state in &states[4..13] {
        assert_eq!(score(state), json!([[3, 3], 0, 0, 0, 3]));
        assert_says(state, "(1 guess left)");
    }
    assert_eq!(states[13]["treasure"], 100);
}

#[test]
fn hints_say_higher_or_lower_only_when_they_are_on() {
    let guesses = "a; a; w; 1000; 9999; 7860";
    let hinted = Table::new(&cavern("treasure: {guesses: 3, hints: true}")).play(0, guesses);
    assert_says(&hinted[4], "higher than 1000");
    assert_says(&hinted[5], "lower than 9999.\nGuess the number, from 1001 to 9998");
    assert_eq!(score(&hinted[6]), json!([[3, 3], 100, 0, 0, 6]));
    let plain = Table::new(&cavern("treasure: {guesses: 3}")).play(0, guesses);
    assert_eq!(text(&plain[4]), "Wrong.\nGuess the number, from 1000 to 9999 (2 guesses left).");
}

#[test]
fn a_dragon_wants_a_bribe_on_every_entry_and_is_counted_once() {
    let design = cavern("bribe: {min: 60, max: 60, reward: 7, penalty: 9}");
    let states = Table::new(&design).play(0, &format!("{FIRST_PILE}; w; s; w; s; d; s; s"));
    assert_eq!(score(&states[5]), json!([[2, 3], 40, 7, 1, 5]));
    assert_eq!(score(&states[7]), json!([[2, 3], 40, -2, 1, 7]));
    assert_eq!(score(&states[11]), json!([[5, 2], 40, -11, 2, 11]));
    let exact = after(&cavern("bribe: {min: 100, max: 100}"), &format!("{FIRST_PILE}; w"));
    assert_eq!(score(&exact), json!([[2, 3], 0, 10, 1, 5]));
}

#[test]
fn a_trap_takes_treasure_on_every_entry_but_never_below_zero() {
    let states = Table::new(ASSIGNED).play(0, &format!("{FIRST_PILE}; s{}", "; a; d".repeat(5)));
    let treasure: Vec<_> = states[6..].iter().step_by(2).map(|state| state["treasure"].clone()).collect();
    assert_eq!(treasure, [70, 40, 10, 0, 0]);
}

#[test]
fn the_cliff_takes_all_treasure_and_loses() {
    let states = Table::new(ASSIGNED).play(0, &format!("{FIRST_PILE}; a; s; s; w"));
    assert_eq!((score(&states[7]), &states[7]["status"]), (json!([[5, 4], 0, 0, 0, 7]), &json!("lost")));
    assert_eq!(whole_board(&states[7]).len(), 7);
    assert_eq!(score(&states[8]), score(&states[7]));
}

#[test]
fn the_escape_wins_and_shows_the_points_and_the_whole_board() {
    let run = Table::new(ASSIGNED).run("play", &["--seed", "0"], "a\na\ns\n7860\ns\na\ns\nw\n");
    let expected = "\
You move down. Daylight! You have found the escape.
Location: (7, 4) | Treasure: 47 | Dragons visited: 1 | Points: 10

The whole cavern:

     1  2  3  4  5  6  7
  1           .
  2        D  .  .
  3     .  $  .  $  D
  4  .  .  .  T  .  D  T
  5     D  .  C  $  .
  6        D  .  T
  7          [E]
[ ] you   E escape   C cliff   $ treasure   D dragon   T trap   . empty

*** You win! *** You escape with 10 points.
";
    assert!(run.code == 0 && run.stdout.ends_with(expected), "{}", run.stdout);
}

#[test]
fn the_map_shows_only_what_has_been_found() {
    let state = after(ASSIGNED, "a; s; w; map");
    assert_says(&state, "  4  . [.] ?  ?  ?  ?  ?\n  5     D  $  ?  $  ?\n  6        ?  ?  ?\n");
}
