//! The `directions` key.

use super::{findings, result};

fn found(directions: &str, hall: &str) -> Vec<String> {
    findings(&result(
        "none",
        format!("directions: {directions}\nstart: Hall\nrooms:\n  Hall: {hall}\n  Den:\nvillain: {{room: Den}}"),
    ))
}

#[test]
fn a_pair_may_be_repeated_or_built_in() {
    for directions in ["{in: out}", "{in: out, OUT: In}", "[{up: down}, {out: in}]"] {
        assert_eq!(found(directions, "{in: Den}"), [""; 0], "{directions}");
    }
}

#[test]
fn a_wrong_pair_is_refused_once_and_in_its_place() {
    let (long, many) =
        (format!("{{in: {}}}", "o".repeat(41)), (0..60).map(|n| format!("a{n}: b{n}")).collect::<Vec<_>>());
    for (directions, start, words) in [
        ("[in, out]", "bad-value 1:14", "should hold pairs"),
        ("{in: }", "bad-value 1:14", "`in` has no opposite"),
        ("{in: IN}", "bad-value 1:14", "its own opposite"),
        ("{in: n}", "bad-value 1:14", "`north` is already a direction, and its opposite is `south`"),
        ("{in: out, off: out}", "bad-value 1:23", "`out` is already a direction, and its opposite is `in`"),
        ("{in: quit}", "bad-value 1:14", "built-in command"),
        ("{in: item}", "bad-value 1:14", "key of a room"),
        ("{in: 2}", "bad-value 1:14", "not made of words"),
        ("{in: 'a\"b'}", "bad-value 1:14", "not made of words"),
        (&long, "too-large 1:14", "longer than 40"),
        (&format!("{{{}}}", many.join(", ")), "too-large 1:494", "at most 50 pairs"),
    ] {
        let found = found(directions, "{in: Den}");
        assert!(
            matches!(&found[..], [only] if only.starts_with(start) && only.contains(words)),
            "{directions}: {found:?}"
        );
    }
}

#[test]
fn other_words_are_still_typos() {
    assert_eq!(found("{in: out}", "{exits: {left: Den}}"), ["unknown-direction 4:18 `left` is not a direction"]);
    let mistyped = result("none", "{directions: {port: starboard}, start: A, rooms: {A: {starbord: B}, B: }}");
    assert_eq!(mistyped["diagnostics"][0]["help"], "Did you mean `starboard`?");
}

#[test]
fn no_action_may_hide_a_named_direction() {
    for name in ["out", "go in"] {
        let found = found("{in: out}", &format!("{{in: Den, actions: {{name: {name}}}}}"));
        assert!(found[0].contains("built-in command"), "{found:?}");
    }
}

#[test]
fn a_pitch_is_still_held_to_the_compass() {
    let found = findings(&result("pitch", include_str!("../export/ship.yaml")));
    assert!(found.iter().any(|it| it.starts_with("non-compass-exit") && it.contains("goes fore")), "{found:?}");
}
