//! Items with `copies`.

use super::{Table, after, assert_says, summary};

const ARCADE: &str = include_str!("../export/arcade.yaml");
const ORCHARD: &str = include_str!("../export/orchard.yaml");

#[test]
fn copies_are_counted_and_picked_up_one_at_a_time() {
    assert_says(&after(ORCHARD, "e"), "You see: Apple x2");
    for line in ["get Apple", "take the apple", "get it", "pick up Apple"] {
        assert_eq!(summary(&after(ORCHARD, &format!("e; get Apple; {line}"))), "Near Tree [Apple, Apple] 3 playing");
    }
    assert_says(&after(ORCHARD, "e; get all; i"), "Apple x2: It is red.");
    assert_says(&after(ORCHARD, "e; get all; get Apple"), "You see no Apple here.");
    assert_says(&after(ORCHARD, "w; get Apple; x apple"), "It is red.");
}

#[test]
fn any_copies_meet_the_needs_of_the_villain() {
    assert!(summary(&after(ORCHARD, "w; get all; e; e; get all; w; n")).ends_with("won"));
    assert!(summary(&after(ORCHARD, "e; get all; e; get all; w; w; n")).ends_with("won"));
    assert_says(&after(ORCHARD, "w; get all; e; n"), "without Apple x2");
    let needs_all = ORCHARD.replace(", needs: [Apple, Apple, Apple]", "");
    assert_says(&after(&needs_all, "e; get all; e; get all; w; w; n"), "without one Apple");
}

#[test]
fn a_count_opens_a_lock() {
    assert_eq!(summary(&after(ARCADE, "e; get Coin; e")), "Slots [Coin, Coin] 2 playing");
    assert_eq!(summary(&after(ARCADE, "e; get all; e")), "Street [Coin, Coin, Coin] 4 lost");
}

#[test]
fn each_effect_moves_one_copy_from_the_first_place_that_has_one() {
    let floor_of_slots = |lines: &str| {
        let state = after(ARCADE, &format!("{lines}; e"));
        let seen = super::text(&state).lines().find_map(|line| line.strip_prefix("You see: ")).map(str::to_owned);
        (state["inventory"].as_array().unwrap().len(), seen.unwrap_or_default())
    };
    for (lines, held, floor) in [
        ("beg", 2, "Coin x2"),
        ("beg; beg", 3, "Coin"),
        ("toss; beg", 2, "Coin x2"),
        ("toss", 1, "Coin x2"),
        ("toss; toss", 0, "Coin x2"),
        ("toss; toss; toss", 0, "Coin"),
        ("spend", 0, "Coin x2"),
        ("spend; spend", 0, "Coin"),
        ("drop Coin; spend", 0, "Coin x2"),
    ] {
        assert_eq!(floor_of_slots(lines), (held, floor.into()), "{lines}");
    }
}

#[test]
fn the_menu_lists_an_item_once_and_a_save_keeps_the_count() {
    let table = Table::new(ARCADE);
    let saved = table.last(0, "beg; e; get Coin; drop Coin; save");
    let choices = saved["choices"].as_array().unwrap();
    assert_eq!(choices.iter().filter(|choice| choice.as_str().unwrap().ends_with(" Coin")).count(), 2);
    assert_eq!(summary(&table.last(0, "load")), "Slots [Coin, Coin] 4 playing");
    table.write("game.yaml", &ARCADE.replace("copies: 4", "copies: 5"));
    assert_says(&table.last(0, "load"), "items changed");
}
