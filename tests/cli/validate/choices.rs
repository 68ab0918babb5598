//! `any`, one counter against another, and descriptions with a `when`.

use super::{findings, result};

fn design(hall: &str) -> String {
    format!(
        "flags: [lit]\ncounters: {{air: {{start: 3}}, cost: {{start: 5}}}}\nstart: Hall\nrooms:\n  Hall: {{{hall}}}\n"
    )
}

fn winning(when: &str) -> String {
    design(&format!("actions: {{name: leave, do: win, when: {when}}}"))
}

#[test]
fn a_mistake_is_refused_once_and_in_its_place() {
    for (design, start, words) in [
        (winning("{any: []}"), "bad-value 5:49", "empty"),
        (winning("{anny: [lit, air > 1]}"), "unknown-key 5:49", "`anny`"),
        (winning("{all: [lit, air > 1]}"), "unknown-key 5:49", "`all`"),
        (winning("{any: [lit, [lit, air > 1]]}"), "bad-value 5:60", "a list inside"),
        (winning("{any: [lti, air > 1]}"), "unknown-name 5:55", "`lti`"),
        (winning("air > cots"), "unknown-name 5:54", "`cots`"),
        (winning("air > plenty"), "bad-value 5:54", "not a number"),
        (design("on_enter: {do: air -= cots}"), "unknown-name 5:32", "`cots`"),
        (design("description: [Dark., {when: lit, text: Bright.}]"), "bad-value 5:31", "never shown"),
        (design("description: [{when: lit}]"), "missing-key 5:24", "`text`"),
        (design("description: [{when: has Lamp, text: Bright.}]"), "unknown-name 5:35", "`Lamp`"),
    ] {
        let found = findings(&result("none", design.clone()));
        assert!(matches!(&found[..], [only] if only.starts_with(start) && only.contains(words)), "{design}{found:?}");
    }
}

#[test]
fn a_likely_guess_at_the_format_is_shown_the_right_form() {
    for (design, help) in [
        (winning("lit or air > 1"), "`when: {any: [lit, air > 1]}`"),
        (winning("lit and in Hall"), "`when: [lit, in Hall]`"),
        (winning("{or: [lit, air > 1]}"), "Did you mean `any`?"),
        (design("on_enter: {if: lit}"), "Did you mean `when`?"),
        (design("description: {when: lit, say: Bright.}"), "Did you mean `text`?"),
        (design("description: [Dark., Cold.]"), "`{when: …, text: …}`"),
        (design("each_turn: {do: lose}"), "`each_turn: [{when: in Hall,"),
        (design("") + "every_turn: {do: lose}", "Did you mean `each_turn`?"),
        (design("") + "each_turn: [air -= 1]", "`- do: air -= 1`"),
    ] {
        let found = result("none", design.clone())["diagnostics"].take();
        assert!(found[1].is_null() && found[0]["help"].as_str().unwrap().contains(help), "{design}{found}");
    }
    let named = design("item: Salt and Pepper, actions: {name: leave, do: win, when: has Salt and Pepper}");
    assert_eq!(result("none", named)["winnable"], "yes");
}

#[test]
fn one_condition_of_an_any_is_enough() {
    for (when, winnable) in [
        ("{any: [lit, air < cost]}", "yes"),
        ("{any: [lit, air >= cost]}", "no"),
        ("[not lit, any: [lit, {any: [air == cost, in Hall]}]]", "yes"),
        ("[lit, {any: [in Hall, air < cost]}]", "no"),
        ("{any: in Hall}", "yes"),
    ] {
        assert_eq!(result("none", winning(when))["winnable"], winnable, "{when}");
    }
}

#[test]
fn an_any_that_cannot_hold_is_named_in_full() {
    let found = findings(&result("none", winning("{any: [lit, air > cost]}")));
    assert!(found[0].contains("needs `lit` or `air > cost`, and nothing sets `lit`"), "{found:?}");
}

#[test]
fn a_counter_named_like_dice_and_a_flag_called_any_keep_their_meaning() {
    let design = "{start: A, flags: [any], counters: {d1: {start: 5}, n: }, rooms: {A: {actions: [
        {name: throw, once: true, do: [n += d1, set any]}, {name: leave, when: [any, n == 1], do: win}]}}}";
    assert_eq!(result("none", design)["winnable"], "yes");
}
