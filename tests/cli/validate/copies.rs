//! Items with `copies`.

use super::{findings, result};

fn design(copies: &str, needs: &str, hall: &str) -> String {
    format!(
        "items: {{Coin: {{copies: {copies}}}}}\nvillain: {{room: Den{needs}}}\nstart: Hall\nrooms:\n  \
         Hall: {{north: Den, {hall}}}\n  Den:\n"
    )
}

#[test]
fn a_wrong_count_is_refused_once_and_in_its_place() {
    let asking = |when| format!("actions: {{name: pay, when: {when}}}");
    for (design, start, words) in [
        (design("0", "", "items: [Coin, Coin]"), "bad-value 1:24", "cannot be 0"),
        (design("many", "", ""), "bad-value 1:24", "whole number"),
        (design("101", "", ""), "too-large 1:24", "101"),
        (design("2", "", "items: [Coin, Coin, Coin]"), "duplicate-item 5:42", "has 2 copies"),
        (design("2", ", needs: [Coin, Coin, Coin]", ""), "bad-value 2:42", "only 2 copies"),
        (design("2", "", &asking("has 3 Coin")), "bad-value 5:53", "has only 2"),
        (design("2", "", &asking("has 0 Coin")), "bad-value 5:53", "always true"),
        (design("2", "", &asking("has 2 Coins")), "unknown-name 5:55", "`Coins`"),
        (design("2", "", "actions: {name: pay, do: give 2 Coin}"), "bad-value 5:52", "moves one copy"),
    ] {
        let found = findings(&result("none", design.clone()));
        assert!(matches!(&found[..], [only] if only.starts_with(start) && only.contains(words)), "{design}{found:?}");
    }
}

#[test]
fn all_copies_together_have_a_limit() {
    let items: Vec<_> = (0..1001).map(|number| format!("I{number}: {{copies: 100}}")).collect();
    let found = findings(&result("none", format!("{{start: A, rooms: [A], items: {{{}}}}}", items.join(", "))));
    assert!(matches!(&found[..], [only] if only.contains("100000 copies in all")), "{found:?}");
}

#[test]
fn an_item_whose_name_starts_with_a_number_keeps_its_meaning() {
    let design = "{start: A, rooms: {A: {items: [2 Coin, Coin], actions: {name: pay, when: has 2 Coin, do: win}}}}";
    assert_eq!(result("none", design)["winnable"], "yes");
}

#[test]
fn the_villain_needs_every_copy_unless_told_otherwise() {
    let found = findings(&result("none", design("4", "", "items: [Coin, Coin]")));
    assert_eq!(found.len(), 2, "{found:?}");
    assert!(found.iter().all(|it| it.contains(" 1:9 ") && it.contains("one Coin is in no room")), "{found:?}");
    assert_eq!(findings(&result("none", design("4", ", needs: [Coin, Coin]", "items: [Coin, Coin]"))), [""; 0]);
}

#[test]
fn a_hundred_copies_that_are_earned_and_spent_are_decided() {
    let actions = "actions: [{name: work, do: give Coin}, {name: eat, do: remove Coin}]";
    let checked = result("none", design("100", "", actions));
    assert_eq!((&checked["winnable"], &checked["dead_ends"]), (&"yes".into(), &"no".into()));
}

#[test]
fn many_copies_in_a_bag_that_can_be_emptied_are_counted_and_so_decided() {
    let shop = |copies: usize, waste: &str| {
        let rooms: Vec<_> = (1..8).map(|room| format!("R{room}: {{east: R{}}}", room + 1)).collect();
        let buying = "when: has 3 Coin, once: true, do: [remove Coin, remove Coin, remove Coin";
        format!(
            "{{start: R0, limits: {{carry: 5}}, items: {{Coin: {{copies: {copies}}}, Axe: , Cap: }}, rooms: {{
              R0: {{east: R1, items: [{}]}}, {}, R8: {{actions: [{{name: buy axe, {buying}, give Axe]}}, {waste}
              {{name: buy cap, {buying}, give Cap]}}, {{name: fight, when: [has Axe, has Cap], do: win}}]}}}}}}",
            vec!["Coin"; copies].join(", "),
            rooms.join(", ")
        )
    };
    assert_eq!(result("none", shop(20, ""))["dead_ends"], "no");
    assert_eq!(result("none", shop(20, "{name: wish, when: has Coin, do: remove Coin},"))["dead_ends"], "yes");
    assert_eq!(result("none", shop(5, ""))["winnable"], "no");
}
