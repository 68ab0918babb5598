//! Directions that a design names.

use super::{Table, after, assert_says, summary, text};

const SHIP: &str = include_str!("../export/ship.yaml");

#[test]
fn a_named_direction_is_typed_like_a_built_in_one_and_has_its_way_back() {
    for line in ["go fore", "fore", "FORE.", "walk fore", "go to the fore"] {
        assert_eq!(summary(&after(SHIP, line)), "Bow [] 1 playing", "{line}");
    }
    assert_eq!(summary(&after(SHIP, "fore; aft; port; ÜBER  BORD; enter; exit")), "Sea [] 6 playing");
    assert_says(&after(SHIP, "in"), "You cannot go in from here.");
    assert_says(&after(SHIP, "go starbord"), "Did you mean \"go starboard\"?");
    assert_says(&after(SHIP, "go left"), "\"left\" is not a direction.");
    assert_says(&after(SHIP, "look"), "Exits: down, fore, aft, port, starboard");
}

#[test]
fn the_instructions_name_a_direction_that_the_game_has() {
    let design = "{start: Yard, directions: {in: out}, rooms: {Yard: {in: Shed}, Shed: }}";
    let states = Table::new(design).play(0, "help");
    assert_says(&states[0], "Move with \"go in\"");
    assert!(states.iter().all(|state| !text(state).contains("north")));
}

#[test]
fn the_map_names_each_named_exit() {
    let map = after(SHIP, "port; starboard; map");
    assert_says(&map, "[Rail]---*Deck*");
    assert_says(&map, "Rail: über bord to ?; starboard to Deck");
}

#[test]
fn a_save_keeps_named_moves() {
    let table = Table::new(SHIP);
    table.play(0, "port; über bord; get Oar; save");
    assert_eq!(summary(&table.last(0, "load")), "Sea [Oar] 3 playing");
    table.write("game.yaml", &SHIP.replace("enter: exit", "enter: leave"));
    assert_says(&table.last(0, "load"), "map changed");
}
