//! Small random adventures made of the usual puzzles, some of them slightly wrong.
//!
//! Rules that are wholly random seldom form a lock with its key, and so seldom meet the arguments that are made for those.

use serde_json::{Value, json};

use super::random::RandomDesigner;

pub fn adventure(seed: u64) -> String {
    let mut writer = RandomDesigner::new(seed, 3..=4, 2..=3);
    let mut design = writer.map(2, false);
    design["kind"] = json!("quest");
    design["flags"] = json!(["f0", "f1"]);
    design["random"] = json!({"pick": ["I0"]});
    design["counters"] = json!({"c0": {"max": 2}, "c1": writer.counter()});
    if writer.one_in(2) {
        design["limits"] = json!({"carry": writer.stream.between(1, 3), "drop": !writer.one_in(5)});
    }
    for _ in 0..writer.stream.between(2, 4) {
        writer.add_puzzle(&mut design);
    }
    let goal = [writer.pick(&["c0 >= 1", "c0 >= 2", "f0", "f1"]).into(), format!("has {}", writer.item())];
    let goal = &goal[writer.pick(&[0..1, 0..2, 1..2])];
    writer.add_rule(&mut design, "actions", json!({"name": "finish", "when": goal, "do": ["win"]}));
    serde_yaml::to_string(&design).unwrap()
}

impl RandomDesigner {
    fn add_puzzle(&mut self, design: &mut Value) {
        let (item, other, flag) = (self.item(), self.item(), self.pick(&["f0", "f1"]));
        let [has, remove] = ["has", "remove"].map(|verb| format!("{verb} {item}"));
        let [not, set, clear] = ["not", "set", "clear"].map(|verb| format!("{verb} {flag}"));
        match self.stream.below(12) {
            0 => self.lock_an_exit(design, &has),
            1 | 2 => {
                self.lock_an_exit(design, flag);
                for _ in 0..self.stream.between(1, 2) {
                    self.add_rule(design, "actions", json!({"name": "unlock", "when": [has], "do": [remove, set]}));
                }
            }
            3 => {
                self.lock_an_exit(design, flag);
                let room = self.room();
                self.add_rule_in(design, &room, "actions", json!({"name": "pull", "when": [not], "do": [set]}));
                self.add_rule_in(design, &room, "actions", json!({"name": "push", "when": [flag], "do": [clear]}));
            }
            4 | 5 => {
                self.add_rule(design, "actions", json!({"name": "bank", "when": [has], "do": [remove, "c0 += 1"]}));
            }
            6 | 7 => {
                let (made, making) = (format!("M{}", self.stream.below(2)), self.pick(&["give", "place"]));
                design["items"][&made] = Value::Null;
                let trade = json!({"name": "trade", "when": [has], "do": [remove, format!("{making} {made}")]});
                self.add_rule(design, "actions", trade);
                let [has, remove] = ["has", "remove"].map(|verb| format!("{verb} {made}"));
                self.add_rule(design, "actions", json!({"name": "use", "when": [has], "do": [remove, set]}));
            }
            8 => self.add_rule(design, "on_enter", json!({"when": [format!("not {has}")], "do": ["lose"]})),
            9 => {
                let effect = self.pick(&[set, remove, "c1 -= 1".into(), format!("give {other}")]);
                self.add_rule(design, "on_enter", json!({"when": [], "do": [effect]}));
            }
            10 => {
                let to = self.room();
                self.add_rule(design, "actions", json!({"name": "jump", "when": [], "do": [format!("go {to}")]}));
            }
            _ => {
                let prize = self.pick(&["c0 += 1".into(), format!("give {other}"), format!("place {other}")]);
                self.add_rule(design, "actions", json!({"name": "search", "when": [not], "do": [set, prize]}));
            }
        }
    }

    fn lock_an_exit(&mut self, design: &mut Value, when: &str) {
        let rooms = design["rooms"].as_object_mut().unwrap().values_mut();
        let entries = rooms.flat_map(|room| room.as_object_mut().unwrap().values_mut());
        let mut exits: Vec<&mut Value> = entries.filter(|entry| entry.get("to").is_some()).collect();
        if !exits.is_empty() {
            let chosen = self.stream.below(exits.len());
            exits[chosen]["when"] = json!(when);
        }
    }

    fn add_rule(&mut self, design: &mut Value, list: &str, rule: Value) {
        let room = self.room();
        self.add_rule_in(design, &room, list, rule);
    }

    fn add_rule_in(&mut self, design: &mut Value, room: &str, list: &str, mut rule: Value) {
        match self.stream.below(16) {
            0 => rule["when"].as_array_mut().unwrap().push(json!(self.condition())),
            1 => rule["do"].as_array_mut().unwrap().push(self.effect()),
            2 => rule["when"] = json!([]),
            3 => rule["once"] = json!(true),
            4 => rule["then"] = json!({"when": self.condition(), "do": self.effect()}),
            _ => {}
        }
        let rules = &mut design["rooms"][room][list];
        *rules = rules.as_array().into_iter().flatten().cloned().chain([rule]).collect();
    }
}
