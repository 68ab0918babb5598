//! What `solve` prints wins in `play`, whatever things are called.

use super::Table;

const NAMES: [&str; 24] = [
    "007",
    "1",
    "item",
    "it",
    "all",
    "the Key",
    "Key",
    "key.",
    "\"Key\"",
    "up",
    "up Key",
    "north",
    "a",
    "?",
    "...",
    "quit",
    "save me",
    "Café",
    "Cafe",
    "钥匙",
    "Key\u{1b}[0m",
    "Lamp\u{200b}",
    "\u{feff}Rope",
    "$1 > 0",
];

fn assert_solution_wins(table: &Table, turns: usize) {
    let solution = table.run("solve", &[], "");
    assert_eq!((solution.code, solution.stdout.lines().count()), (0, turns), "{solution:?}");
    for style in ["--typed", "--menu"] {
        let states =
            table.run("play", &[style, "--seed", "0", "--format", "json"], solution.stdout.clone()).json_lines();
        let last = states.last().unwrap();
        assert_eq!((&last["status"], &last["turn"]), (&"won".into(), &turns.into()), "{solution:?}");
    }
}

/// JSON is YAML, apart from the byte order mark, which YAML wants escaped.
fn table(design: &serde_json::Value) -> Table {
    Table::new(&design.to_string().replace('\u{feff}', "\\ufeff"))
}

#[test]
fn any_item_can_be_picked_up_by_its_name() {
    let rooms = serde_json::json!({"A": {"items": NAMES, "up": "B"}, "B": null});
    let table = table(&serde_json::json!({"start": "A", "villain": {"room": "B"}, "rooms": rooms}));
    assert_solution_wins(&table, NAMES.len() + 1);
    for name in NAMES {
        assert_eq!(
            table.last(0, &format!("get {name}"))["inventory"],
            serde_json::json!([name.replace('\u{1b}', "␛")])
        );
    }
}

#[test]
fn any_action_can_be_done_by_its_name() {
    let names = [
        "\u{feff}wave",
        "q",
        "z",
        "?",
        "exit",
        "get all",
        "go n",
        "take up",
        "load gun",
        "1.",
        "> n",
        "a\u{7}",
        "$pick",
    ];
    let action = |(step, name): (usize, &&str)| {
        let effect = if step + 1 == names.len() { "win" } else { "step += 1" };
        serde_json::json!({"name": name, "when": format!("step == {step}"), "do": effect})
    };
    let actions: Vec<_> = names.iter().enumerate().map(action).collect();
    let design = serde_json::json!({"start": "A", "random": {"pick": ["2"]}, "counters": {"step": {}},
                                    "actions": actions, "rooms": {"A": {"item": "Gun", "north": "B"}, "B": null}});
    assert_solution_wins(&table(&design), names.len());
}

#[test]
fn any_key_moves_in_a_cavern() {
    for keys in ["{up: q, down: m, right: '?', left: h}", "{up: 1, down: 2, right: ß, left: '>'}"] {
        let table = Table::new(&format!("{{kind: cavern, cavern: {{keys: {keys}}}}}"));
        for seed in 0..4 {
            let solution = table.run("solve", &["--seed", &seed.to_string()], "").stdout;
            assert_eq!(table.last(seed, solution.trim_end())["status"], "won", "{solution}");
        }
    }
}
