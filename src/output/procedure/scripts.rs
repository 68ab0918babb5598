//! The procedures that spell out a quest's own rules: its actions, locks and changing descriptions, and what happens
//! on entering a room and after each turn.

use super::counting::{counting, reach};
use super::rooms::{ACTIONS, ARRIVAL, BLOCKED, DESCRIBE, LOCKS, ProcedureWriter};
use super::time::{COUNTERS, EACH_TURN};
use super::{
    Arm, Procedure, Step, any_room_of, arm_weight, call, change, either, ending, quoted, reachable, say, when,
};
use crate::game::model::{Description, Effect, ExitOrigin, ItemId, Outcome, Phrase, Script, ScriptId};
use crate::text::join;

/// The weight of a flowchart that is still legible on one page.
const PAGE: usize = 22;
/// Each room of a type has its own turn at a rule that runs only once.
const IN_EACH: &str = " in this room";

impl ProcedureWriter<'_> {
    pub fn actions(&self) -> Vec<Procedure> {
        let world = self.world;
        let in_rooms = world.rooms.iter().map(|room| (format!(" in {}", room.name), &room.actions, ""));
        let in_types = world.types.iter().map(|kind| (format!(" in {}", any_room_of(kind)), &kind.actions, IN_EACH));
        let mut arms = Vec::new();
        for (place, actions, scope) in in_rooms.chain(in_types).chain([(String::new(), &world.actions, "")]) {
            for &action in actions {
                let name = quoted(&self.words.text(&world.scripts[action].name));
                let (condition, steps) = self.arm(Some(format!("the {} is {name}{place}", self.order)), action, scope);
                arms.push((condition, self.costing(world.scripts[action].turns, steps)));
            }
        }
        if !self.spoilers && !arms.is_empty() {
            arms = vec![("the action has a rule in this room".into(), vec![change("CARRY OUT the rule")])];
        }
        let purpose = "An action is available when one of these cases holds for it. The first such case is done.";
        in_parts("actions", ACTIONS, purpose, arms, |part, arms, next| {
            let choosing = Step::If(arms, next.into_iter().collect());
            if part == 1 { self.taking_time(choosing) } else { vec![choosing] }
        })
    }

    pub fn locks(&self) -> Vec<Procedure> {
        let world = self.world;
        let set = |state: &str| vec![change(format!("SET the exit TO {state}"))];
        let stated = world.exits().filter(|(_, exit)| !exit.when.is_empty() && exit.origin != ExitOrigin::Supplied);
        let arms = stated.filter(|_| self.spoilers).map(|(from, exit)| {
            let back = world.rooms[exit.to].exit(exit.direction.opposite());
            let back = back.filter(|back| back.to == from && back.origin == ExitOrigin::Supplied);
            let ways = std::iter::once((exit, from)).chain(back.map(|back| (back, exit.to)));
            let ways = ways.map(|(way, room)| format!("{} from {}", way.direction, world.rooms[room].name));
            let why = say(self.words.text(exit.blocked.as_deref().unwrap_or(BLOCKED)));
            let trying =
                either(self.words.conditions(&exit.when), set("unlocked"), [vec![why], set("locked")].concat());
            (format!("the exit goes {}", join(ways, "or")), vec![trying])
        });
        in_parts(
            "locks",
            LOCKS,
            "Decides whether an exit lets the player through, and says why if not.",
            arms.collect(),
            |_, arms, next| vec![Step::If(arms, next.map_or_else(|| set("unlocked"), |call| vec![call]))],
        )
    }

    pub fn has_arrival_rules(&self) -> bool {
        self.world.rooms.iter().any(|room| !room.on_enter.is_empty())
            || self.world.types.iter().any(|kind| !kind.on_enter.is_empty())
    }

    pub fn arrivals(&self) -> Vec<Procedure> {
        let world = self.world;
        let in_types = world
            .types
            .iter()
            .map(|kind| (format!("the current room's type is {}", kind.name), &kind.on_enter, IN_EACH));
        let in_rooms =
            world.rooms.iter().map(|room| (format!("the current room is {}", room.name), &room.on_enter, ""));
        let mut arms = Vec::new();
        for (place, rules, scope) in in_types.chain(in_rooms).filter(|_| self.spoilers) {
            arms.extend(rules.iter().map(|&rule| self.rule(Some(place.clone()), rule, scope)));
        }
        in_parts("enter-room", ARRIVAL, "Runs after every move, on the room just entered.", arms, one_after_another)
    }

    pub fn turn_rules(&self) -> Vec<Procedure> {
        let arms = self.world.each_turn.iter().filter(|_| self.spoilers).map(|&rule| self.rule(None, rule, ""));
        let purpose = "Runs after every turn that has not ended the game.";
        in_parts("each-turn", EACH_TURN, purpose, arms.collect(), one_after_another)
    }

    pub fn descriptions(&self) -> Vec<Procedure> {
        let world = self.world;
        let of_rooms = world.rooms.iter().map(|it| (format!("the current room is {}", it.name), &it.description));
        let of_types =
            world.types.iter().map(|it| (format!("the current room's type is {}", it.name), &it.description));
        let changing = of_rooms.chain(of_types).filter(|(_, description)| self.spoilers && description.can_change());
        let arms = changing.map(|(place, Description(passages))| {
            let (mut cases, mut otherwise) = (Vec::new(), Vec::new());
            for passage in passages.iter() {
                let showing = vec![say(self.words.text(&passage.text))];
                if passage.when.is_empty() {
                    otherwise = showing;
                } else {
                    cases.push((self.words.conditions(&passage.when), showing));
                }
            }
            (place, vec![Step::If(cases, otherwise)])
        });
        let purpose = "Shows the descriptions that depend on the state of the game.";
        in_parts("describe", DESCRIBE, purpose, arms.collect(), one_after_another)
    }

    /// One of a list of rules, which ends when a rule has moved the player.
    fn rule(&self, place: Option<String>, id: ScriptId, scope: &str) -> Arm {
        let sends = |effect: &Phrase<Effect>| matches!(effect.meanings[0], Effect::Go(_));
        let ((condition, mut steps), script) = (self.arm(place, id, scope), &self.world.scripts[id]);
        if script.outcome.effects.iter().any(sends) {
            steps.push(Step::Return(None));
        } else if script.effects().any(sends) {
            steps.push(when("this rule has set the current room", vec![Step::Return(None)]));
        }
        (condition, reachable(steps))
    }

    /// A script, with its own conditions added to those of the place that offers it. There may be none at all.
    fn arm(&self, place: Option<String>, id: ScriptId, scope: &str) -> Arm {
        let script = &self.world.scripts[id];
        let mut conditions = Vec::from_iter(place);
        conditions.extend((!script.when.is_empty()).then(|| self.words.conditions(&script.when)));
        let mut steps = Vec::new();
        if script.once {
            conditions.push(format!("this rule is not yet used{scope}"));
            steps.push(change(format!("MARK this rule as used{scope}")));
        }
        steps.extend(self.outcome(&script.outcome));
        steps.extend(self.roll(script));
        for follow_up in &script.then {
            let outcome = self.outcome(&follow_up.outcome);
            if follow_up.when.is_empty() {
                steps.extend(outcome);
            } else {
                steps.push(when(self.words.conditions(&follow_up.when), or_nothing(outcome)));
            }
        }
        (conditions.join(" and "), or_nothing(reachable(steps)))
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
            match phrase.meanings[0] {
                Effect::Win => steps.push(say("You win!")),
                Effect::Lose => steps.push(say("You lose.")),
                _ => {}
            }
            steps.push(self.effect(phrase));
            let has_moved = matches!(phrase.meanings[0], Effect::Go(_));
            steps.extend(self.describing.clone().filter(|_| has_moved));
            steps.extend(phrase.meanings.iter().any(|&effect| self.may_be_fatal(effect)).then(|| call(COUNTERS)));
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
                format!("MOVE {} TO the bag, or to the current room if it does not fit", one(item))
            }
            Effect::Give(item) => format!("MOVE {} TO the bag", one(item)),
            Effect::Remove(item) => format!("REMOVE {} FROM the game", one(item)),
            Effect::Place(item) => format!("MOVE {} TO the current room", one(item)),
            Effect::Set(flag) => format!("SET {} TO true", name(&world.flags[flag].name)),
            Effect::Clear(flag) => format!("SET {} TO false", name(&world.flags[flag].name)),
            Effect::Go(room) => format!("SET the current room TO {}", name(&world.rooms[room].name)),
            _ if !phrase.randoms.is_empty() => format!("DO {}", self.words.text(&phrase.text)),
            Effect::Counter(counter, how, amount) => counting(world, counter, how, amount),
            end @ (Effect::Win | Effect::Lose) => return ending(end == Effect::Win),
        })
    }

    /// Whether an effect can bring a counter to the value that loses.
    pub fn may_be_fatal(&self, effect: Effect) -> bool {
        let Effect::Counter(id, how, amount) = effect else { return false };
        let counter = &self.world.counters[id];
        let [may_fall, may_rise] = reach(self.world, id, how, amount);
        counter.lose_at.is_some_and(|limit| (limit == counter.min && may_fall) || (limit == counter.max && may_rise))
    }
}

fn one_after_another(_: usize, arms: Vec<Arm>, next: Option<Step>) -> Vec<Step> {
    let guarded = |(condition, steps): Arm| if condition.is_empty() { steps } else { vec![when(condition, steps)] };
    arms.into_iter().flat_map(guarded).chain(next).collect()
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
