//! Adds to a random quest: `each_turn` rules, actions that take no turn or several, `any`, and counters that depend
//! on each other.

use serde_json::{Value, json};

use super::random::RandomDesigner;

pub fn with_time(yaml: &str, seed: u64) -> String {
    let mut writer = RandomDesigner::adding_to(yaml, seed.rotate_left(17) ^ 1);
    let mut design: Value = serde_yaml::from_str(yaml).unwrap();
    design["each_turn"] = writer.turn_rules(&mut design);
    writer.vary(&mut design);
    design["rooms"]["R0"]["description"] = json!([{"when": writer.condition(), "text": "Now."}, {"text": "Then."}]);
    if writer.one_in(2) {
        let actions = design["actions"].as_array().into_iter().flatten().cloned();
        design["actions"] = actions.chain([json!({"name": "wait"})]).collect();
    }
    serde_yaml::to_string(&design).unwrap()
}

impl RandomDesigner {
    fn turn_rules(&mut self, design: &mut Value) -> Value {
        match self.stream.below(8) {
            0 | 1 => json!([]),
            2 => json!([self.script(false)]),
            3 => json!([self.script(false), self.script(false)]),
            4 => json!([{"when": [self.condition(), self.condition()], "do": self.effect()}]),
            5 => {
                design["counters"]["air"] = json!({"start": 7, "max": 7, "per_move": -1, "lose_at": 0});
                json!([{"when": self.condition(), "do": self.pick(&["air -= 1", "air -= c0"])}])
            }
            _ => {
                design["counters"]["tide"] = json!({"max": 3});
                let turning = format!("tide == {}", self.stream.between(2, 3));
                json!([{"do": "tide += 1"}, {"when": turning, "do": format!("tide = {}", self.pick(&[0, 0, 0, 1]))}])
            }
        }
    }

    fn vary(&mut self, design: &mut Value) {
        let has_tide = !design["counters"]["tide"].is_null();
        let mut open = vec![design];
        while let Some(value) = open.pop() {
            if value.get("name").is_some() {
                value["turns"] = json!(self.pick(&[0, 0, 1, 1, 1, 1, 2, 3]));
            }
            if value.get("when").is_some() && value.get("do") != Some(&json!("tide = 0")) {
                self.vary_conditions(&mut value["when"], has_tide);
            }
            match value {
                Value::String(text) if text.starts_with('c') && text.contains("= ") && self.one_in(3) => {
                    let (start, _) = text.rsplit_once(' ').unwrap();
                    *text = format!("{start} {}", self.pick(&["c0", "c1"]));
                }
                Value::Array(entries) => open.extend(entries),
                Value::Object(entries) => open.extend(entries.values_mut()),
                _ => {}
            }
        }
    }

    fn vary_conditions(&mut self, when: &mut Value, has_tide: bool) {
        let mut clauses = match when.take() {
            Value::Array(clauses) => clauses,
            Value::Null => Vec::new(),
            only => vec![only],
        };
        for clause in &mut clauses {
            if self.one_in(4) {
                *clause = json!({"any": [clause.take(), self.condition()]});
            }
        }
        let comparison = self.pick(&["<", "<=", ">", ">=", "=="]);
        match self.stream.below(12) {
            0 => clauses.push(json!(format!("{}c0 {comparison} c1", self.pick(&["", "not "])))),
            1..=3 if has_tide => clauses.push(json!(format!("tide {comparison} 1"))),
            _ => {}
        }
        *when = clauses.into();
    }
}
