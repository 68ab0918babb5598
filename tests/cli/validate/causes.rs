//! The first real obstacle, its repair, and the witnesses of findings.

use serde_json::{Value, json};

use super::{case, findings, result};

const MAP: &str = "start: Hall\nvillain: {name: Troll, room: Cave}\n";

/// Makes the edits of a repair, as an editor would.
fn repaired(design: &str, fix: &Value) -> String {
    let offset = |edit: &Value, line: &str, column: &str| {
        let before: usize =
            design.split_inclusive('\n').take(edit[line].as_u64().unwrap() as usize - 1).map(str::len).sum();
        before + edit[column].as_u64().unwrap() as usize - 1
    };
    let mut edits: Vec<_> = fix["edits"].as_array().unwrap().iter().collect();
    edits.sort_by_key(|edit| offset(edit, "line", "column"));
    edits.into_iter().rfold(design.to_owned(), |mut text, edit| {
        text.replace_range(
            offset(edit, "line", "column")..offset(edit, "end_line", "end_column"),
            edit["text"].as_str().unwrap(),
        );
        text
    })
}

#[test]
fn an_unwinnable_design_names_its_obstacle_and_a_repair_that_works() {
    for (rest, reason, repair) in [
        (
            "items: {Coin: {copies: 2}}\nrooms:\n  Vault: {item: Coin, north: Cave}\n  Cave:\n  Shed: {item: Coin}\n  \
             Hall: {east: Shed, north: {to: Vault, when: has 2 Coin}}\n",
            "the key is behind its own door: one Coin is in Vault and the way to Vault, north from Hall, needs `has 2 Coin`",
            "move Coin to Hall",
        ),
        (
            "directions: {in: out}\nrooms:\n  Hall: {in: Cave}\n  Cave:\n  Shed: {item: Axe}\n",
            "Axe is in Shed, and no way leads from Hall to Shed",
            "add an exit out from Hall to Shed",
        ),
        (
            "directions: {in: out}\nrooms:\n  Hall: {up: Cave, IN: {to: Shed, one_way: true}}\n  Cave:\n  Shed: {item: Axe}\n",
            "one-way exits leave no way from Axe in Shed to Troll in Cave",
            "let the exit in from Hall work both ways",
        ),
        (
            "rooms:\n  Hall: {north: {to: Vault, when: has Key}}\n  Vault: {items: [Gem, Key], north: Cave}\n  Cave:\n",
            "the key is behind its own door: Key is in Vault and the way to Vault, north from Hall, needs `has Key`",
            "move Key to Hall",
        ),
        (
            "rooms:\n  Hall:\n    north: Cave\n  Cave:\n    east: Shed\n  Shed:\n    item: Axe\n",
            "Axe is in Shed, and the only way to Shed is through Cave, where Troll waits",
            "move Troll to Shed, and Axe to Cave",
        ),
        (
            "rooms:\n- name: Hall\n  north: Cave\n- name: Cave\n  item: Axe\n",
            "Axe is in Cave, where the game ends before it can be picked up",
            "move Axe to Hall",
        ),
        (
            "limits: {carry: 1}\nrooms: {Hall: {items: [Axe, Oar], north: Cave}, Cave: }\n",
            "the bag holds 1, but the ending needs Axe and Oar at once, a weight of 2",
            "raise `carry` to 2",
        ),
        (
            "limits:\n  turns: 2\nrooms: {Hall: {north: Cave, east: Shed}, Shed: {item: Axe}, Cave: }\n",
            "the limit is 2 turns, and the shortest win needs 4",
            "raise `turns` to 4",
        ),
        (
            "counters: {tide: {max: 2, per_move: 1, lose_at: 2}}\nrooms: {Hall: {north: Cave, east: Shed}, Shed: {item: Axe}, Cave: }\n",
            "`tide` runs out too soon: it has 2 to spend, and a win needs 4",
            "give `tide` `max: 4` and `lose_at: 4`",
        ),
        (
            "rooms: {Hall: {north: Cave, east: {to: Pit, one_way: true}}, Pit: {item: Axe}, Cave: }\n",
            "one-way exits leave no way from Axe in Pit to Troll in Cave",
            "let the exit east from Hall work both ways",
        ),
        (
            "flags: open\nrooms: {Hall: {item: Key, north: {to: Cave, when: open}, actions: {name: unlock, when: has Key, once: true, do: [remove Key, set open]}}, Cave: }\n",
            "Key must be used up on the way to Troll, but with no `needs` list every item is needed",
            "list only the items that are kept in `needs`",
        ),
    ] {
        let design = format!("{MAP}{rest}");
        let found = result("none", design.clone())["diagnostics"][0].take();
        assert_eq!(found["message"], format!("the game cannot be won: {reason}"));
        assert_eq!((&found["fix"]["summary"], &found["fix"]["automatic"]), (&json!(repair), &json!(false)));
        assert_eq!(result("none", repaired(&design, &found["fix"]))["winnable"], "yes", "{repair}");
    }
}

#[test]
fn only_the_first_obstacle_is_named_and_no_untried_repair_is_offered() {
    let design = format!(
        "{MAP}flags: open\nrooms: {{Hall: {{north: {{to: Shed, when: open}}}}, Shed: {{item: Axe, north: Cave}}, Cave: }}"
    );
    let result = result("none", design);
    let first = "the game cannot be won: the way to Shed, north from Hall, needs `open`, and nothing sets `open`";
    assert!(findings(&result)[0].ends_with(first), "{result}");
    assert!(result["diagnostics"][0].get("fix").is_none());
    let rules: Vec<_> =
        result["diagnostics"].as_array().unwrap().iter().map(|found| found["rule"].as_str().unwrap()).collect();
    assert_eq!(
        rules,
        ["unwinnable", "unreachable-villain", "unreachable-item", "unreachable-room", "unreachable-room"]
    );
}

#[test]
fn a_dead_end_comes_with_its_commands_draw_and_rolls() {
    let design = "start: Yard\nrandom: {prize: [Cup, Hat]}\nrooms:\n  Yard:\n    items: [Cup, Hat]\n    actions:\n    \
                  - {name: juggle, when: has Hat, roll: [{say: Phew.}, {do: remove Hat}]}\n    - {name: leave, when: has $prize, do: win}";
    let found = result("none", design)["diagnostics"][0].take();
    assert_eq!(found["rule"], "dead-end");
    assert_eq!(
        (&found["commands"], &found["draw"], &found["rolls"]),
        (&json!(["get Hat", "juggle"]), &json!({"prize": "Hat"}), &json!([2]))
    );
}

#[test]
fn the_draw_that_cannot_be_won_is_named() {
    assert_eq!(result("none", case("quests/one-bad-draw.yaml"))["diagnostics"][0]["draw"], json!({"cure": "Anvil"}));
}

#[test]
fn cavern_settings_that_cannot_be_played_are_refused() {
    for (settings, finding) in [
        ("{keys: {left: A}}", "bad-value 2:23 `a` is the key for both right and left"),
        ("{start: [1, 1]}", "bad-value 2:17 the start, (1, 1), is off the board"),
        ("{bribe: {min: 90}}", "bad-value 2:17 the least bribe, 90, is above the greatest, 80"),
        (
            "{dragons: 16}",
            "cavern-too-small 2:1 16 dragons, 3 traps and 2 exits need 21 cells, but only 20 hold neither treasure nor the start",
        ),
    ] {
        assert_eq!(findings(&result("cavern", format!("kind: cavern\ncavern: {settings}"))), [finding]);
    }
    assert_eq!(result("cavern", "kind: cavern\ncavern: {dragons: 15}")["passed"], true);
}

#[test]
fn findings_do_not_hide_behind_others() {
    let with_villain = |rooms: &str| format!("start: A\nflags: f\nvillain: {{room: V}}\nrooms: {{{rooms}, V: }}");
    for (design, rule) in [
        ("start: A\nrandom: {x: [a, b]}\nlimits: {turns: 1}\nrooms: {A: {n: B}, B: {actions: {name: sail, when: x is b, do: win}}}".into(), "too-few-turns"),
        (with_villain("A: {n: B, e: V, s: {to: B, one_way: true}}, B: {w: A}"), "crooked-exit"),
        (with_villain("A: {n: V, e: {to: B, when: f}}, B: "), "unreachable-room"),
    ] {
        assert!(findings(&result("none", design)).iter().any(|found| found.starts_with(rule)), "{rule}");
    }
}

#[test]
fn a_seed_that_is_lost_is_told_so_though_dice_can_be_thrown_for_ever() {
    let design = "start: A\nflags: f\ncounters: {k: {min: 1, max: 2}}\nrooms:\n  A: {n: {to: B, one_way: true}}\n  B:\n    \
                  on_enter: {roll: [{do: set f}, {odds: 9}]}\n    actions: [{name: fidget, do: k = d2}, {name: sail, when: f, do: win}]";
    let output = crate::support::run(&["solve", "-"], design);
    assert!(output.code == 1 && output.stderr.contains("seed 0"), "{output:?}");
}

#[test]
fn a_random_value_listed_twice_is_one_value() {
    let design = "start: A\nrandom: {x: [Red, red]}\nrooms: {A: {actions: {name: leave, when: x is Red, do: win}}}";
    assert_eq!(result("none", design)["winnable"], "yes");
}
