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
fn an_item_may_have_nothing_to_say() {
    assert!(text(&after(SHIP, "x lamp")).contains("nothing special"));
    assert_eq!(shown("get lamp; light; x lamp"), ["It shines."]);
    assert_eq!(shown("get lamp; light; n; i"), ["on the ropes."]);
}
