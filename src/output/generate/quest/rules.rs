//! The scripts of a generated quest, and its three types of room.

use crate::game::model::{
    Amount, Branch, Change, Clause, Condition, Counter, Effect, FlagId, Outcome, Phrase, RoomType, Script, ScriptId,
    Span, Test, World,
};
use crate::output::generate::draft::Draft;
use crate::output::generate::names::Register;
use crate::output::generate::theme::{QuestKit, RoomRole};

/// Adds scripts to a world, each phrase with both its meaning and its words.
pub(in crate::output::generate) struct ScriptWriter<'w>(pub &'w mut World);

impl ScriptWriter<'_> {
    /// Each of `when` is a test and whether it must hold or must fail.
    pub fn script(&mut self, name: &str, when: &[(bool, Test)], effects: &[Effect], say: &str) -> ScriptId {
        let effects = effects.iter().map(|&effect| phrase(self.effect_words(effect), effect)).collect();
        let outcome = Outcome { effects, say: Some(say.into()) };
        let script = Script { name: name.into(), when: self.conditions(when), outcome, ..Script::default() };
        self.0.scripts.push(script)
    }

    /// Makes an action work only two times in three.
    pub fn leave_to_chance(&mut self, action: ScriptId) {
        let script = &mut self.0.scripts[action];
        let failure = Outcome { effects: Vec::new(), say: Some("Nothing happens. It may take another try.".into()) };
        let success = std::mem::take(&mut script.outcome);
        script.roll = vec![Branch { odds: 2, outcome: success }, Branch { odds: 1, outcome: failure }];
    }

    pub fn conditions(&self, when: &[(bool, Test)]) -> Vec<Clause> {
        let condition = |&(holds, test): &(bool, Test)| {
            let words = format!("{}{}", if holds { "" } else { "not " }, self.test_words(test));
            Clause::One(phrase(words, Condition { negated: !holds, test }))
        };
        when.iter().map(condition).collect()
    }

    fn test_words(&self, test: Test) -> String {
        let World { items, rooms, flags, counters, randoms, .. } = &*self.0;
        match test {
            Test::Has(item) => format!("has {}", items[item].name),
            Test::In(room) => format!("in {}", rooms[room].name),
            Test::Flag(flag) => flags[flag].name.clone(),
            Test::Counter(counter, comparison, n) => format!("{} {} {n}", counters[counter].name, comparison.symbol()),
            Test::Counters(one, comparison, other) => {
                format!("{} {} {}", counters[one].name, comparison.symbol(), counters[other].name)
            }
            Test::Drawn(random, value) => format!("{} is {}", randoms[random].name, randoms[random].values[value]),
        }
    }

    fn effect_words(&self, effect: Effect) -> String {
        let World { items, rooms, flags, counters, .. } = &*self.0;
        match effect {
            Effect::Give(item) => format!("give {}", items[item].name),
            Effect::Remove(item) => format!("remove {}", items[item].name),
            Effect::Place(item) => format!("place {}", items[item].name),
            Effect::Set(flag) => format!("set {}", flags[flag].name),
            Effect::Clear(flag) => format!("clear {}", flags[flag].name),
            Effect::Counter(counter, change, amount) => {
                let amount = match amount {
                    Amount::Fixed(amount) => amount.to_string(),
                    Amount::Dice { count, sides } => format!("{count}d{sides}"),
                    Amount::Counter(other) => counters[other].name.clone(),
                };
                format!("{} {} {amount}", counters[counter].name, change.symbol())
            }
            Effect::Go(room) => format!("go {}", rooms[room].name),
            Effect::Win => "win".into(),
            Effect::Lose => "lose".into(),
        }
    }
}

fn phrase<T>(text: String, meaning: T) -> Phrase<T> {
    Phrase { text, span: Span::default(), randoms: Vec::new(), meanings: vec![meaning] }
}

/// Adds the clock, which starts `full`, and the types that drain it, refill it and give hints.
pub(super) fn add_types(
    draft: &mut Draft<'_>,
    kit: &QuestKit,
    (clock, full): (String, usize),
    toll: Amount,
    hints: &[(FlagId, String)],
) {
    let (full, span) = (full as i32, Span::default());
    let counter =
        Counter { name: clock, span, start: full, min: 0, max: full, per_move: -1, lose_at: Some(0), is_hidden: false };
    let clock = draft.world.counters.push(counter);
    let all_open = format!("The way to {} is open.", draft.villain_in_words().unwrap_or_default());
    let mut names = Register::default();
    for (role, words) in RoomRole::ALL.into_iter().zip(&kit.types) {
        let mut rules = ScriptWriter(&mut draft.world);
        let mut room_type = RoomType { name: names.claim(&words.name, ' '), ..RoomType::default() };
        let change_clock = |change, amount| [Effect::Counter(clock, change, amount)];
        match role {
            RoomRole::Hazard => {
                let toll = change_clock(Change::Subtract, toll);
                room_type.on_enter.push(rules.script("", &[], &toll, &words.say));
            }
            RoomRole::Refuge => {
                let refill = change_clock(Change::Add, Amount::Fixed(full));
                room_type.actions.push(rules.script(&words.action, &[], &refill, &words.say));
            }
            RoomRole::Lookout => {
                // Of actions that share a name the first available is offered: the hint for the first door still shut.
                let while_shut = hints.iter().map(|(flag, hint)| (vec![(false, Test::Flag(*flag))], hint));
                for (when, hint) in while_shut.chain([(Vec::new(), &all_open)]) {
                    room_type.actions.push(rules.script(&words.action, &when, &[], &format!("{} {hint}", words.say)));
                }
            }
        }
        let room_type = draft.world.types.push(room_type);
        for room in draft.plan.middle() {
            if draft.role(room) == Some(role) {
                draft.world.rooms[room].room_type = Some(room_type);
            }
        }
    }
}
