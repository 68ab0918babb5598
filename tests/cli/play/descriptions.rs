//! Descriptions that depend on the state of the game.

use super::{after, text};

const SHIP: &str = "
    start: Deck
    flags: [seen, lit]
    random: {beast: [rat]}
    items:
      Lamp:
        description: [{when: [lit, in Bow], text: It shines on the ropes.}, {when: lit, text: It shines.}]
    types:
      wet: {description: {when: not has Lamp, text: You slip about.}}
    actions: {name: light, when: has Lamp, do: set lit}
    rooms:
      Deck: {item: Lamp, north: Bow}
      Bow:
        type: wet
        description:
          - {when: not seen, text: A $beast runs off.}
          - {when: {any: [lit, not has Lamp]}, text: Ropes and tar.}
          - It is dark.
        on_enter: {do: set seen}
";

fn shown(lines: &str) -> Vec<&'static str> {
    let state = after(SHIP, lines);
    let all = ["A rat runs off.", "Ropes and tar.", "It is dark.", "You slip about.", "It shines.", "on the ropes."];
    all.into_iter().filter(|words| text(&state).contains(words)).collect()
}

#[test]
fn the_first_entry_that_holds_is_shown_as_the_player_comes_in() {
    assert_eq!(shown("n"), ["A rat runs off.", "You slip about."]);
    assert_eq!(shown("n; look"), ["Ropes and tar.", "You slip about."]);
    assert_eq!(shown("n; s; get lamp; n"), ["It is dark."]);
}

#[test]
fn a_description_is_shown_again_only_when_it_has_changed() {
    assert_eq!(shown("n; s; get lamp; n; light"), ["Ropes and tar."]);
    assert_eq!(shown("n; s; get lamp; n; light; light"), [""; 0]);
}

#[test]
fn a_room_that_time_changes_as_it_is_entered_is_described_as_it_has_become() {
    let design = "{start: A, flags: [seen], counters: {tide: }, each_turn: {do: tide += 1},
        types: {shore: {description: [{when: tide > 0, text: Wet.}, Dry.]}},
        rooms: {A: {east: B}, B: {type: shore, description: {when: not seen, text: A gull.}, on_enter: {do: set seen}}}}";
    assert!(text(&after(design, "e")).starts_with("B\nA gull.\nWet.\n"), "{}", after(design, "e"));
}

#[test]
fn a_hidden_counter_is_never_shown() {
    let state = after(
        "{start: A, counters: {noise: {hidden: true}, gold: }, rooms: {A: {actions: {name: dig, do: [noise += 1, gold += 1]}}}}",
        "dig",
    );
    assert!(text(&state).contains("Gold: 1") && !text(&state).to_lowercase().contains("noise"), "{state}");
}

#[test]
fn an_item_may_have_nothing_to_say() {
    assert!(text(&after(SHIP, "x lamp")).contains("nothing special"));
    assert_eq!(shown("get lamp; light; x lamp"), ["It shines."]);
    assert_eq!(shown("get lamp; light; n; i"), ["on the ropes."]);
}
