//! The fine points of a quest's rules, as a player meets them.

use super::{Table, after, assert_says, summary, text};

fn outcome(design: &str, lines: &str) -> String {
    summary(&after(design, lines))
}

#[test]
fn a_lock_holds_from_both_sides_and_trying_it_is_free() {
    let design = "
        start: A
        limits: {carry: 1}
        rooms: {A: {item: Key, east: {to: B, when: has Key, blocked: Locked.}}, B: }
    ";
    assert_eq!(outcome(design, "e"), "A [] 0 playing");
    assert_eq!(outcome(design, "get key; e; drop key; w"), "B [] 3 playing");
    assert_says(&after(design, "get key; e; drop key; w"), "Locked.");
}

#[test]
fn the_bag_is_limited_by_weight_and_a_gift_that_does_not_fit_lands_on_the_floor() {
    let design = "
        start: A
        limits: {carry: 2}
        items: {Anvil: {weight: 2}}
        rooms: {A: {items: [Anvil, Pin], actions: [{name: wish, do: give Gem}]}, B: {item: Gem}}
    ";
    assert_eq!(outcome(design, "get pin; get anvil"), "A [Pin] 1 playing");
    assert_eq!(outcome(design, "get pin; wish"), "A [Pin, Gem] 2 playing");
    assert_says(&after(design, "get anvil; wish"), "You see: Pin, Gem");
    assert_eq!(outcome(design, "get anvil; wish; drop anvil; get gem"), "A [Gem] 4 playing");
}

#[test]
fn drop_exists_only_with_a_carry_limit_that_allows_it() {
    let dropped =
        |limits| outcome(&format!("{{start: A, carrying: Hat, limits: {limits}, rooms: {{A: }}}}"), "drop hat");
    assert_eq!(dropped("{carry: 1}"), "A [] 1 playing");
    assert_eq!(dropped("{carry: 1, drop: false}"), "A [Hat] 0 playing");
    assert_eq!(dropped("{turns: 5}"), "A [Hat] 0 playing");
}

#[test]
fn place_and_remove_move_an_item_from_wherever_it_is() {
    let design = "
        start: A
        actions: [{name: summon, do: place Cat}, {name: banish, do: remove Cat}]
        rooms: {A: {east: B}, B: {item: Cat}}
    ";
    assert_eq!(outcome(design, "summon; e; get cat"), "B [] 2 playing");
    assert_eq!(outcome(design, "summon; get cat; summon"), "A [] 3 playing");
    assert_eq!(outcome(design, "banish; e; get cat; summon; get cat"), "B [Cat] 4 playing");
}

#[test]
fn a_counter_is_clamped_and_a_clock_ticks_only_on_a_go() {
    let design = "
        start: A
        counters: {air: {start: 2, max: 3, per_move: -1, lose_at: 0}}
        actions: [{name: gulp, do: air += 9}, {name: blink, do: go B}]
        rooms: {A: {east: B}, B: }
    ";
    assert_says(&after(design, "gulp; blink; blink"), "Air: 3 ");
    assert_eq!(outcome(design, "e; w"), "A [] 2 lost");
    assert_says(&after(design, "e; w"), "Air has reached 0.");
}

#[test]
fn a_script_runs_its_do_then_one_branch_then_each_follow_up_that_holds_by_then() {
    let design = "
        start: A
        flags: [hit, dead]
        rooms:
          A:
            actions:
              - name: swing
                say: one
                roll: [{do: set hit, say: two}]
                then: [{when: dead, say: never}, {when: hit, do: set dead, say: three}, {when: dead, say: four}]
    ";
    assert!(text(&after(design, "swing")).starts_with("one\ntwo\nthree\nfour\n"));
}

#[test]
fn once_is_once_for_each_room_but_once_in_all_at_the_top_level() {
    let design = "
        start: A
        types: {field: {actions: [{name: dig, once: true}]}}
        actions: [{name: pray, once: true}]
        rooms: {A: {type: field, east: B}, B: {type: field}}
    ";
    assert_eq!(outcome(design, "dig; dig; e; dig; dig"), "B [] 3 playing");
    assert_eq!(outcome(design, "pray; e; pray"), "B [] 2 playing");
}

#[test]
fn of_actions_that_share_a_name_the_room_comes_first_then_the_type_then_the_top_level() {
    let table = Table::new(
        "
        kind: quest
        start: A
        actions: [{name: KNOCK, say: top}]
        types: {door: {actions: [{name: knock, once: true, say: type}]}}
        rooms: {A: {type: door, actions: [{name: knock, once: true, say: room}]}}
        ",
    );
    let states = table.play(0, "knock; 1; knock");
    assert_eq!(states[0]["choices"], serde_json::json!(["knock"]));
    let said: Vec<_> = states[1..].iter().map(|state| text(state).lines().next().unwrap()).collect();
    assert_eq!(said, ["room", "type", "top"]);
}

#[test]
fn entering_runs_the_types_rules_then_the_rooms_until_one_sends_the_player_away() {
    let design = "
        start: A
        flags: [wet]
        types: {pool: {on_enter: [{do: set wet, say: first}]}}
        rooms:
          A: {east: B, on_enter: [{do: lose}]}
          B: {type: pool, on_enter: [{when: wet, do: go A, say: second}, {do: lose}]}
    ";
    // Neither the start of the game nor a `go` effect fires the rule of A.
    assert_eq!(outcome(design, "e"), "A [] 1 playing");
    assert_says(&after(design, "e"), "first\nsecond\n");
}

#[test]
fn the_clock_comes_before_the_villain_and_the_villain_before_the_rooms_rules() {
    let design = |air| {
        format!(
            "{{start: A, villain: {{room: B}}, counters: {{air: {{start: {air}, per_move: -1, lose_at: 0}}}},
              rooms: {{A: {{east: B, actions: [{{name: jump, do: go B}}]}}, B: {{on_enter: [{{do: lose}}]}}}}}}"
        )
    };
    assert_eq!(outcome(&design(1), "e"), "B [] 1 lost");
    assert_eq!(outcome(&design(2), "e"), "B [] 1 won");
    assert_eq!(outcome(&design(1), "jump"), "B [] 1 won");
}

#[test]
fn the_first_ending_counts_and_stops_the_remaining_effects() {
    let design = "
        start: A
        items: [Cup]
        counters: {life: {start: 1, lose_at: 0}}
        rooms: {A: {actions: [{name: cheer, do: [win, give Cup, lose]}, {name: strain, do: [life -= 1, win]}]}}
    ";
    assert_eq!(outcome(design, "cheer"), "A [] 1 won");
    assert_eq!(outcome(design, "strain"), "A [] 1 lost");
}

#[test]
fn a_win_on_the_last_allowed_turn_stands() {
    let design = "
        start: A
        limits: {turns: 2}
        villain: {room: C, win: collect, needs: [Gem]}
        rooms: {A: {east: B, item: Dust}, B: {item: Gem}, C: }
    ";
    assert_eq!(outcome(design, "look; i; map; help; west; xyzzy; e; get gem"), "B [Gem] 2 won");
    assert_eq!(outcome(design, "get dust; e; get gem"), "B [Dust] 2 lost");
    assert_says(&after(design, "get dust; e"), "You have run out of turns.");
}

#[test]
fn a_drawn_value_stands_for_its_name_and_any_other_dollar_is_text() {
    let design = "
        start: A
        random: {pet: [Cat]}
        rooms:
          A:
            description: The $pet costs $5 or $price.
            item: Cat
            actions: [{name: pat the $pet, when: [has $pet, pet is Cat], do: win}]
    ";
    assert_says(&after(design, "look"), "The Cat costs $5 or $price.");
    assert_eq!(outcome(design, "pat the cat; get cat; pat the cat"), "A [Cat] 2 won");
}
