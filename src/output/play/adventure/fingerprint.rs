//! Telling whether a design is still the one that a game was saved from.
//!
//! These hashes are part of the save format, so what goes into them must never change within a format. They are made
//! from names and phrases, not from ids or the file's bytes, so comments, layout and the order of rooms do not count.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::game::model::{Clause, Description, Design, Outcome, Phrase, Place, Script, ScriptId, WinRule, World};

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Fingerprint {
    map: String,
    items: String,
    rules: String,
    /// All that is only read, and has no bearing on play.
    pub wording: String,
}

impl Fingerprint {
    pub fn of(design: &Design, world: &World) -> Self {
        let mut survey = FactHasher { world, map: 0, items: 0, rules: 0, wording: 0 };
        survey.rooms();
        survey.items();
        survey.rules();
        for text in [&design.theme, &design.story, &design.goal] {
            survey.prose(text.as_deref());
        }
        let [map, items, rules, wording] =
            [survey.map, survey.items, survey.rules, survey.wording].map(|hash| format!("{hash:016x}"));
        Self { map, items, rules, wording }
    }

    /// The parts of the game that differ.
    pub fn changes(&self, other: &Self) -> Vec<&'static str> {
        let parts = [
            ("map", &self.map, &other.map),
            ("items", &self.items, &other.items),
            ("rules", &self.rules, &other.rules),
        ];
        parts.into_iter().filter(|(_, one, another)| one != another).map(|(part, ..)| part).collect()
    }
}

/// Each hash is a sum over facts, so the order of the facts is of no account.
struct FactHasher<'w> {
    world: &'w World,
    map: u64,
    items: u64,
    rules: u64,
    wording: u64,
}

/// Adds the 64-bit FNV-1a hash of a fact, whose fields each end in a zero byte.
fn note(sum: &mut u64, fields: &[&dyn Display]) {
    let bytes = fields.iter().flat_map(|field| format!("{field}\0").into_bytes());
    let hash =
        bytes.fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    *sum = sum.wrapping_add(hash);
}

fn phrases<T>(phrases: &[Phrase<T>]) -> String {
    phrases.iter().map(|phrase| phrase.text.split_whitespace().collect::<Vec<_>>().join(" ") + "\n").collect()
}

fn clauses(when: &[Clause]) -> String {
    let clause = |clause: &Clause| match clause {
        Clause::One(_) => phrases(clause.options()),
        Clause::Any(options) => format!("any {}\n{}", options.len(), phrases(options)),
    };
    when.iter().map(clause).collect()
}

fn optional(number: Option<impl Display>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

impl FactHasher<'_> {
    fn prose(&mut self, text: Option<&str>) {
        if let Some(text) = text {
            note(&mut self.wording, &[&text]);
        }
    }

    fn description(&mut self, description: &Description) {
        for passage in description.0.iter() {
            self.prose(Some(&(clauses(&passage.when) + &passage.text)));
        }
    }

    fn rooms(&mut self) {
        let world = self.world;
        note(&mut self.map, &[&"start", &world.rooms[world.start].name]);
        for room in world.rooms.iter() {
            note(&mut self.map, &[&"room", &room.name]);
            self.description(&room.description);
            for exit in &room.exits {
                let to = &world.rooms[exit.to].name;
                note(&mut self.map, &[&"exit", &room.name, &exit.direction.name(), to, &clauses(&exit.when)]);
                self.prose(exit.blocked.as_deref());
            }
            if let Some(id) = room.room_type {
                note(&mut self.rules, &[&"type", &room.name, &world.types[id].name]);
            }
            self.scripts(&format!("room {}", room.name), &room.actions, &room.on_enter);
        }
    }

    fn items(&mut self) {
        for item in self.world.items.iter() {
            let place = match item.start {
                Place::Nowhere => "nowhere".into(),
                Place::Bag => "bag".into(),
                Place::Room(room) => format!("room {}", self.world.rooms[room].name),
            };
            note(&mut self.items, &[&item.name, &item.weight, &place]);
            self.description(&item.description);
        }
        // An effect takes a copy from the earliest room that has one, so then the order of rooms is a rule.
        let is_scripted = self.world.scripted_items();
        if self.world.items.entries().any(|(id, item)| item.copies > 1 && is_scripted[id]) {
            for (order, room) in self.world.rooms.iter().enumerate() {
                note(&mut self.map, &[&"order", &order, &room.name]);
            }
        }
    }

    fn rules(&mut self) {
        let world = self.world;
        let limits = &world.limits;
        note(&mut self.rules, &[&"limits", &optional(limits.turns), &optional(limits.carry), &limits.can_drop()]);
        if let Some(villain) = &world.villain {
            let collects = villain.win == WinRule::Collect;
            note(&mut self.rules, &[&"villain", &world.rooms[villain.room].name, &collects, &villain.needs.is_some()]);
            for &item in villain.needs.iter().flatten() {
                note(&mut self.rules, &[&"needs", &world.items[item].name]);
            }
        }
        for (order, it) in world.counters.iter().enumerate() {
            let lose_at = optional(it.lose_at);
            note(&mut self.rules, &[&"counter", &order, &it.name, &it.start, &it.min, &it.max, &it.per_move, &lose_at]);
        }
        for (order, random) in world.randoms.iter().enumerate() {
            note(&mut self.rules, &[&"random", &order, &random.name, &random.values.join("\n")]);
        }
        for room_type in world.types.iter() {
            self.description(&room_type.description);
            self.scripts(&format!("type {}", room_type.name), &room_type.actions, &room_type.on_enter);
        }
        self.scripts("design", &world.actions, &world.each_turn);
    }

    fn scripts(&mut self, owner: &str, actions: &[ScriptId], rules: &[ScriptId]) {
        for (order, &id) in actions.iter().chain(rules).enumerate() {
            let Script { name, when, once, turns, outcome, roll, then, span: _ } = &self.world.scripts[id];
            let script = format!("{owner}\n{order}");
            note(&mut self.rules, &[&"script", &script, name, &clauses(when), once]);
            if *turns != 1 {
                note(&mut self.rules, &[&"turns", &script, turns]);
            }
            self.outcome(&script, "do", outcome);
            for (order, branch) in roll.iter().enumerate() {
                self.outcome(&script, &format!("roll {order} {}", branch.odds), &branch.outcome);
            }
            for (order, follow_up) in then.iter().enumerate() {
                self.outcome(&script, &format!("then {order} {}", clauses(&follow_up.when)), &follow_up.outcome);
            }
        }
    }

    fn outcome(&mut self, script: &str, part: &str, outcome: &Outcome) {
        note(&mut self.rules, &[&"outcome", &script, &part, &phrases(&outcome.effects)]);
        self.prose(outcome.say.as_deref());
    }
}
