//! What `solve` prints wins in `play`, whatever things are called.

use serde_json::json;

use super::Table;

const NAMES: &str = "007|1|item|it|all|the Key|Key|key.|\"Key\"|up|up Key|north|a|?|...|quit|save me|Café|Cafe|钥匙|Key\u{1b}[0m|$1 > 0";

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

#[test]
fn any_item_can_be_picked_up_by_its_name() {
    let names: Vec<_> = NAMES.split('|').collect();
    let rooms = json!({"A": {"items": names, "up": "B"}, "B": null});
    let table = Table::new(&json!({"start": "A", "villain": {"room": "B"}, "rooms": rooms}).to_string());
    assert_solution_wins(&table, names.len() + 1);
    for name in names {
        assert_eq!(table.last(0, &format!("get {name}"))["inventory"], json!([name.replace('\u{1b}', "␛")]));
    }
}

#[test]
fn any_action_can_be_done_by_its_name() {
    let names: Vec<_> = "q|z|?|exit|get all|go n|take up|load gun|1.|> n|a\u{7}|$pick".split('|').collect();
    let action = |(step, name): (usize, &&str)| {
        let effect = if step + 1 == names.len() { "win" } else { "step += 1" };
        json!({"name": name, "when": format!("step == {step}"), "do": effect})
    };
    let actions: Vec<_> = names.iter().enumerate().map(action).collect();
    let design = json!({"start": "A", "random": {"pick": ["2nd"]}, "counters": {"step": {}},
                                    "actions": actions, "rooms": {"A": {"item": "Gun", "north": "B"}, "B": null}});
    assert_solution_wins(&Table::new(&design.to_string()), names.len());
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
