//! The procedures that spell out a quest's own rules: its actions, its locks, and what happens on entering a room.

use super::rooms::{ARRIVAL, LOCKS, ProcedureWriter};
use super::{Arm, Procedure, Step, arm_weight, change, either, ending, output, reachable, say, when};
use crate::game::model::{Amount, Change, CounterId, Effect, ExitOrigin, ItemId, Outcome, Phrase, Script, ScriptId};

/// The weight of a flowchart that is still legible on one page.
const PAGE: usize = 17;

impl ProcedureWriter<'_> {
    pub fn actions(&self) -> Vec<Procedure> {
        let world = self.world;
        let in_rooms = world.rooms.iter().map(|room| (format!(" in {}", room.name), &room.actions));
        let in_types = world.types.iter().map(|kind| (format!(" in any {} room", kind.name), &kind.actions));
        let mut arms = Vec::new();
        for (place, actions) in in_rooms.chain(in_types).chain([(String::new(), &world.actions)]) {
            for &action in actions {
                let name = self.words.text(&world.scripts[action].name);
                arms.push(self.arm(format!("the choice is \"{name}\"{place}"), action));
            }
        }
        if !self.spoilers && !arms.is_empty() {
            arms = vec![("the choice is available here".into(), vec![change("CARRY OUT the action")])];
        }
        let purpose = "The first action that matches the choice is done. A counter never leaves its range.";
        in_parts("actions", "Take an Action", purpose, arms, |part, arms, next| {
            let choice = Step::If(arms, vec![next.unwrap_or_else(|| say("You can't do that now."))]);
            if part > 1 {
                return vec![choice];
            }
            let asking =
                vec![output("a numbered menu of the available actions"), Step::Input("a choice".into()), choice];
            [vec![Step::Repeat(asking, "an action has been done".into())], self.end_of_turn(true)].concat()
        })
    }

    pub fn locks(&self) -> Vec<Procedure> {
        let world = self.world;
        let set = |state: &str| vec![change(format!("SET the exit TO {state}"))];
        let stated = world.exits().filter(|(_, exit)| !exit.when.is_empty() && exit.origin != ExitOrigin::Supplied);
        let arms = stated.filter(|_| self.spoilers).map(|(from, exit)| {
            let back = world.rooms[exit.to].exit(exit.direction.opposite());
            let both_ways = back.is_some_and(|back| back.to == from && back.origin == ExitOrigin::Supplied);
            let or_back = if both_ways { ", or back" } else { "" };
            let way = format!("the way is {} from {}{or_back}", exit.direction, world.rooms[from].name);
            (way, vec![either(self.words.conditions(&exit.when), set("unlocked"), set("locked"))])
        });
        in_parts("locks", LOCKS, "Decides whether an exit lets the player through.", arms.collect(), |_, arms, next| {
            vec![Step::If(arms, next.map_or_else(|| set("unlocked"), |call| vec![call]))]
        })
    }

    pub fn has_arrival_rules(&self) -> bool {
        self.world.rooms.iter().any(|room| !room.on_enter.is_empty())
            || self.world.types.iter().any(|kind| !kind.on_enter.is_empty())
    }

    pub fn arrivals(&self) -> Vec<Procedure> {
        let world = self.world;
        let in_types = world.types.iter().map(|kind| (format!("the room's type is {}", kind.name), &kind.on_enter));
        let in_rooms = world.rooms.iter().map(|room| (format!("the room is {}", room.name), &room.on_enter));
        let sends = |effect: &Phrase<Effect>| matches!(effect.meanings[0], Effect::Go(_));
        let mut arms = Vec::new();
        for (place, rules) in in_types.chain(in_rooms).filter(|_| self.spoilers) {
            for &rule in rules {
                let (condition, mut steps) = self.arm(place.clone(), rule);
                let stop = Step::Stop("no more rules run".into());
                if world.scripts[rule].outcome.effects.iter().any(sends) {
                    steps.push(stop);
                } else if world.scripts[rule].effects().any(sends) {
                    steps.push(when("the player was sent to a room", vec![stop]));
                }
                arms.push((condition, reachable(steps)));
            }
        }
        in_parts("enter-room", ARRIVAL, "Runs after every move, on the room just entered.", arms, |_, arms, next| {
            arms.into_iter().map(|(condition, steps)| when(condition, steps)).chain(next).collect()
        })
    }

    /// A script, with its own conditions added to those of the place that offers it.
    fn arm(&self, mut condition: String, id: ScriptId) -> Arm {
        let script = &self.world.scripts[id];
        if !script.when.is_empty() {
            condition = format!("{condition} and {}", self.words.conditions(&script.when));
        }
        if script.once {
            condition += ", for the first time";
        }
        let mut steps = self.outcome(&script.outcome);
        steps.extend(self.roll(script));
        for follow_up in &script.then {
            let outcome = self.outcome(&follow_up.outcome);
            if follow_up.when.is_empty() {
                steps.extend(outcome);
            } else {
                steps.push(when(self.words.conditions(&follow_up.when), or_nothing(outcome)));
            }
        }
        (condition, or_nothing(reachable(steps)))
    }

    fn roll(&self, script: &Script) -> Vec<Step> {
        let Some((last, others)) = script.roll.split_last() else { return Vec::new() };
        if others.is_empty() {
            return self.outcome(&last.outcome);
        }
        let mut tickets = 0_u64;
        let arms = others.iter().map(|branch| {
            tickets += u64::from(branch.odds);
            let bound = if tickets == 1 { "" } else { "at most " };
            (format!("the roll is {bound}{tickets}"), or_nothing(self.outcome(&branch.outcome)))
        });
        let choice = Step::If(arms.collect(), self.outcome(&last.outcome));
        vec![change(format!("SET the roll TO a random number from 1 to {}", tickets + u64::from(last.odds))), choice]
    }

    fn outcome(&self, outcome: &Outcome) -> Vec<Step> {
        let mut steps: Vec<Step> = outcome.say.iter().map(|text| say(self.words.text(text))).collect();
        for phrase in &outcome.effects {
            steps.push(self.effect(phrase));
            if self.world.villain_room().is_some_and(|lair| phrase.meanings.contains(&Effect::Go(lair))) {
                steps.extend(self.meeting());
            }
        }
        reachable(steps)
    }

    fn effect(&self, phrase: &Phrase<Effect>) -> Step {
        let world = self.world;
        let name = |declared: &str| self.words.name(phrase, declared);
        let one = |item: ItemId| name(&world.items[item].one());
        change(match phrase.meanings[0] {
            Effect::Give(item) if world.limits.carry.is_some() => {
                format!("ADD {} TO the bag, or to the room if it does not fit", one(item))
            }
            Effect::Give(item) => format!("ADD {} TO the bag", one(item)),
            Effect::Remove(item) => format!("REMOVE {} FROM the game", one(item)),
            Effect::Place(item) => format!("MOVE {} TO the current room", one(item)),
            Effect::Set(flag) => format!("SET {} TO true", name(&world.flags[flag].name)),
            Effect::Clear(flag) => format!("SET {} TO false", name(&world.flags[flag].name)),
            Effect::Go(room) => format!("SET the current room TO {}", name(&world.rooms[room].name)),
            _ if !phrase.randoms.is_empty() => format!("DO {}", self.words.text(&phrase.text)),
            Effect::Counter(counter, how, amount) => self.counting(counter, how, amount),
            end @ (Effect::Win | Effect::Lose) => return ending(end == Effect::Win),
        })
    }

    fn counting(&self, id: CounterId, how: Change, amount: Amount) -> String {
        let (counter, amounts) = (&self.world.counters[id], amount.range());
        let (name, (least, most)) = (&counter.name, (*amounts.start(), *amounts.end()));
        let amount = match amount {
            Amount::Fixed(number) => number.to_string(),
            Amount::Dice { count, sides } => format!("a roll of {count}d{sides}"),
        };
        let (text, may_fall, may_rise) = match how {
            Change::Add => (format!("ADD {amount} TO {name}"), least < 0, most > 0),
            Change::Subtract => (format!("SUBTRACT {amount} FROM {name}"), most > 0, least < 0),
            Change::Assign => (format!("SET {name} TO {amount}"), least <= counter.min, most >= counter.max),
        };
        match counter.lose_at.filter(|&limit| if limit == counter.min { may_fall } else { may_rise }) {
            Some(limit) => format!("{text} (at {limit} the game is lost)"),
            None => text,
        }
    }
}

fn or_nothing(steps: Vec<Step>) -> Vec<Step> {
    if steps.is_empty() { vec![say("Nothing happens.")] } else { steps }
}

/// Cuts a list of cases into procedures of about a page. `body` gets a part's number, its cases, and the call that
/// leads on to the next part.
fn in_parts(
    stem: &str,
    title: &str,
    purpose: &str,
    arms: Vec<Arm>,
    body: impl Fn(usize, Vec<Arm>, Option<Step>) -> Vec<Step>,
) -> Vec<Procedure> {
    let mut parts: Vec<(usize, Vec<Arm>)> = Vec::new();
    for arm in arms {
        let weight = arm_weight(&arm);
        match parts.last_mut().filter(|(filled, _)| filled + weight <= PAGE) {
            Some((filled, part)) => {
                *filled += weight;
                part.push(arm);
            }
            None => parts.push((weight, vec![arm])),
        }
    }
    let (total, title_of) = (parts.len(), |part: usize| format!("{title}, Part {part}"));
    let procedure = |(part, (_, arms))| {
        let steps = body(part, arms, (part < total).then(|| Step::Call(title_of(part + 1))));
        match part {
            1 => Procedure::new(stem, title, purpose, steps),
            _ => Procedure { part, ..Procedure::new(&format!("{stem}-{part}"), &title_of(part), "", steps) },
        }
    };
    (1..).zip(parts).map(procedure).collect()
}
