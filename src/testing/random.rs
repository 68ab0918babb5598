//! Small random designs that use the whole rule language, with no care for whether they can be won.

use serde_json::{Value, json};

use crate::game::engine::Stream;
use crate::game::model::Direction;

pub(super) struct RandomDesigner {
    pub stream: Stream,
    rooms: usize,
    items: usize,
}

/// A plain pitch on a grid, with one-way exits and badly placed villains.
pub fn pitch(seed: u64) -> String {
    let mut writer = RandomDesigner::new(seed, 4..=9, 1..=5);
    let mut design = writer.map(3, false);
    design["villain"] = writer.villain();
    if writer.one_in(4) {
        design["limits"] = json!({"turns": writer.stream.between(3, 16)});
    }
    if writer.one_in(4) {
        design["counters"]["air"] = json!({"start": writer.stream.between(1, 9), "max": 10, "lose_at": writer.pick(&[0, 10]), "per_move": writer.pick(&[-2, -1, 1])});
    }
    serde_yaml::to_string(&design).unwrap()
}

pub fn quest(seed: u64) -> String {
    let mut writer = RandomDesigner::new(seed, 2..=4, 2..=3);
    let mut design = writer.map(2, true);
    design["kind"] = json!("quest");
    design["flags"] = json!(["f0", "f1"]);
    design["random"] = json!({"pick": if writer.one_in(3) { json!(["I0", "I1"]) } else { json!(["I0"]) }});
    design["counters"] = json!({"c0": writer.counter(), "c1": writer.counter()});
    if writer.one_in(2) {
        design["limits"]["carry"] = json!(writer.stream.between(2, 3));
        design["limits"]["drop"] = json!(!writer.one_in(4));
        design["items"]["I1"] = json!({"weight": writer.stream.between(0, 2)});
    }
    if writer.one_in(3) {
        design["limits"]["turns"] = json!(writer.stream.between(3, 12));
    }
    design["types"]["T"] = json!({"actions": writer.some(1, |writer| writer.script(true)), "on_enter": writer.some(1, |writer| writer.script(false))});
    design["actions"] = writer.some(1, |writer| writer.script(true));
    for room in 0..writer.rooms {
        let room = &mut design["rooms"][format!("R{room}")];
        room["actions"] = writer.some(2, |writer| writer.script(true));
        room["type"] = json!(writer.one_in(4).then_some("T"));
        room["on_enter"] = json!(writer.one_in(5).then(|| writer.script(false)));
    }
    if writer.rooms > 2 && writer.one_in(3) {
        design["villain"] = writer.villain();
    } else {
        let ending =
            json!({"name": "finish", "when": [format!("has {}", writer.item()), writer.condition()], "do": "win"});
        design["rooms"][writer.room()]["actions"].as_array_mut().unwrap().push(ending);
    }
    serde_yaml::to_string(&design).unwrap()
}

/// The same design with copies of some items, counts in some conditions and needs, and named directions. It has a stream
/// of its own, so the design that it starts from is the one that the seed has always given.
pub fn with_copies(yaml: &str, seed: u64) -> String {
    let mut writer = RandomDesigner::adding_to(yaml, !seed);
    let yaml = yaml.replace("east:", "in:").replace("west:", "out:");
    let mut design: Value = serde_yaml::from_str(&yaml).unwrap();
    design["directions"] = json!({"in": "out"});
    let copies = writer.pick(&[2, 2, 3]);
    design["items"]["I0"] = json!({"copies": copies});
    for _ in 1..copies {
        match writer.stream.below(8) {
            0 if design["carrying"] == json!([]) => design["carrying"] = json!(["I0"]),
            1 | 2 if design["kind"] == "quest" => {}
            _ => {
                let room = format!("R{}", writer.stream.below(writer.rooms - 1));
                design["rooms"][room]["items"].as_array_mut().unwrap().push(json!("I0"));
            }
        }
    }
    if design["villain"].is_object() && writer.one_in(2) {
        design["villain"]["needs"] = json!(vec!["I0"; 1 + writer.stream.below(copies)]);
    }
    let yaml = serde_yaml::to_string(&design).unwrap();
    let counted = |part: &str| part.replace("has I0", &format!("has {} I0", 1 + writer.stream.below(copies)));
    yaml.split_inclusive('\n').map(counted).collect()
}

impl RandomDesigner {
    pub fn new(seed: u64, rooms: std::ops::RangeInclusive<i32>, items: std::ops::RangeInclusive<i32>) -> Self {
        let mut stream = Stream::new(seed);
        let [rooms, items] = [rooms, items].map(|range| stream.between(*range.start(), *range.end()) as usize);
        Self { stream, rooms, items }
    }

    /// For additions to a design that one of these wrote.
    pub fn adding_to(yaml: &str, seed: u64) -> Self {
        let design: Value = serde_yaml::from_str(yaml).unwrap();
        Self { stream: Stream::new(seed), rooms: design["rooms"].as_object().unwrap().len(), items: 2 }
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.stream.below(odds) == 0
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.stream.below(options.len())].clone()
    }

    fn some(&mut self, most: usize, make: impl Fn(&mut Self) -> Value) -> Value {
        (0..self.stream.below(most + 1)).map(|_| make(self)).collect()
    }

    pub fn room(&mut self) -> String {
        format!("R{}", self.stream.below(self.rooms))
    }

    pub fn item(&mut self) -> String {
        if self.one_in(6) { "$pick".into() } else { format!("I{}", self.stream.below(self.items)) }
    }

    pub fn map(&mut self, width: usize, has_locks: bool) -> Value {
        let mut design = json!({"start": "R0", "carrying": [], "items": {}, "rooms": {}});
        for room in 0..self.rooms {
            design["rooms"][format!("R{room}")] = json!({"items": []});
        }
        for (room, step, direction) in
            (0..self.rooms).flat_map(|room| [(room, 1, Direction::East), (room, width, Direction::South)])
        {
            if room + step < self.rooms && (step > 1 || (room + 1) % width > 0) && !self.one_in(12) {
                let (from, to, direction) =
                    self.pick(&[(room, room + step, direction), (room + step, room, direction.opposite())]);
                let when = (has_locks && self.one_in(4)).then(|| self.condition());
                design["rooms"][format!("R{from}")][direction.name()] = json!({"to": format!("R{to}"), "one_way": self.one_in(if has_locks { 5 } else { 3 }), "when": when});
            }
        }
        for item in (0..self.items).map(|item| format!("I{item}")) {
            match self.stream.below(24) {
                0 => design["items"][item] = Value::Null,
                1 if item == "I0" => design["carrying"] = json!([item]),
                _ => design["rooms"][format!("R{}", self.stream.below(self.rooms - 1))]["items"]
                    .as_array_mut()
                    .unwrap()
                    .push(json!(item)),
            }
        }
        design
    }

    fn villain(&mut self) -> Value {
        let room = if self.one_in(4) { 1 + self.stream.below(self.rooms - 1) } else { self.rooms - 1 };
        json!({"room": format!("R{room}"), "win": self.pick(&["confront", "confront", "collect"]), "needs": self.one_in(4).then_some(["I0"])})
    }

    pub fn counter(&mut self) -> Value {
        self.pick(&[
            json!({"max": 2}),
            json!({"max": 2}),
            json!({"max": 2, "per_move": 1}),
            json!({"start": 3, "max": 3, "lose_at": 0}),
            json!({"start": 5, "max": 5, "per_move": -1, "lose_at": 0}),
            json!({"start": 2, "max": 5, "per_move": -1, "lose_at": 0}),
            json!({"start": -1, "min": -2, "max": 3, "per_move": 1, "lose_at": 3}),
        ])
    }

    pub fn condition(&mut self) -> String {
        let test = match self.stream.below(10) {
            0..=4 => format!("has {}", self.item()),
            5 | 6 => self.pick(&["f0", "f1"]).into(),
            7 => format!("c0 {} {}", self.pick(&["<", "<=", ">", ">=", "=="]), self.stream.below(3)),
            8 => format!("in {}", self.room()),
            _ => "pick is I0".into(),
        };
        if self.one_in(4) { format!("not {test}") } else { test }
    }

    pub fn effect(&mut self) -> Value {
        json!(match self.stream.below(16) {
            0..=5 => format!("{} {}", self.pick(&["give", "remove", "place"]), self.item()),
            6..=9 => format!("{} {}", self.pick(&["set", "set", "clear"]), self.pick(&["f0", "f1"])),
            10..=13 => format!(
                "{} {} {}",
                self.pick(&["c0", "c1"]),
                self.pick(&["+=", "-=", "="]),
                self.pick(&["1", "2", "d2", "2d2"])
            ),
            14 => format!("go {}", self.room()),
            _ => "lose".into(),
        })
    }

    pub fn script(&mut self, is_action: bool) -> Value {
        let mut script = json!({"when": self.some(1, |writer| json!(writer.condition())), "once": self.one_in(4), "do": self.some(2, Self::effect)});
        if is_action {
            script["name"] = json!(self.pick(&["push", "pull", "turn", "kick"]));
        }
        if self.one_in(5) {
            script["roll"] = json!([{"odds": 2, "do": self.effect()}, {"do": self.effect()}]);
        }
        if self.one_in(5) {
            script["then"] = json!({"when": self.condition(), "do": self.effect()});
        }
        script
    }
}
