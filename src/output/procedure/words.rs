//! A design's conditions and texts in plain English.

use super::counting::is_lowering;
use crate::game::model::{
    Amount, Change, Clause, Comparison, Condition, Description, Effect, Passage, Phrase, RoomType, Script, Test, World,
    dollar_names,
};
use crate::text::{join, join_some, tidy};

/// A text in double quotation marks, with single ones in place of any that it has.
pub(crate) fn quoted(text: &str) -> String {
    let is_mark = |c| "\"“”".contains(c);
    let speech = text.strip_prefix(is_mark).and_then(|rest| rest.strip_suffix(is_mark));
    let text = speech.filter(|inner| !inner.contains(is_mark)).unwrap_or(text);
    format!("\"{}\"", text.replace('"', "'").replace('“', "‘").replace('”', "’"))
}

/// `any shrine room`, but not `any boiler room room`.
pub(crate) fn any_room_of(kind: &RoomType) -> String {
    let name = kind.name.to_lowercase();
    let says_room = name.ends_with("room") || name.ends_with("rooms");
    format!("any {}{}", kind.name, if says_room { "" } else { " room" })
}

#[derive(Clone, Copy)]
pub(crate) struct Words<'w>(pub &'w World);

impl Words<'_> {
    /// A text on one line, with `[cure]` for the value that `$cure` will be drawn as.
    pub fn text(self, text: &str) -> String {
        let mut shown = String::new();
        let mut copied = 0;
        for (range, random) in dollar_names(text, &self.0.randoms) {
            shown.extend([&text[copied..range.start], "[", &self.0.randoms[random].name, "]"]);
            copied = range.end;
        }
        tidy(&(shown + &text[copied..]))
    }

    /// A whole `when`: `Lamp is in the bag and (air is over 3 or lit is true)`.
    pub fn conditions(self, when: &[Clause]) -> String {
        let clause =
            |it: &Clause| if it.only().is_some() { self.options(it) } else { format!("({})", self.options(it)) };
        when.iter().map(clause).collect::<Vec<_>>().join(" and ")
    }

    fn options(self, clause: &Clause) -> String {
        clause.options().iter().map(|phrase| self.condition(phrase)).collect::<Vec<_>>().join(" or ")
    }

    /// Each text that a description may show, after its conditions.
    pub fn description(self, description: &Description) -> String {
        let conditions = |when: &[Clause]| if let [only] = when { self.options(only) } else { self.conditions(when) };
        let passage = |(index, Passage { when, text }): (usize, &Passage)| match (index, when.is_empty()) {
            (0, true) => self.text(text),
            (_, true) => format!("Otherwise: {}", self.text(text)),
            (0, false) => format!("If {}: {}", conditions(when), self.text(text)),
            (_, false) => format!("Or else, if {}: {}", conditions(when), self.text(text)),
        };
        description.0.iter().enumerate().map(passage).collect::<Vec<_>>().join(" ")
    }

    fn condition(self, phrase: &Phrase<Condition>) -> String {
        let Condition { negated, test } = phrase.meanings[0];
        let is = if negated { "is not" } else { "is" };
        let compared = |counter, comparison, other: &dyn std::fmt::Display| {
            let relation = match comparison {
                Comparison::Below => "under ",
                Comparison::AtMost => "at most ",
                Comparison::Above => "over ",
                Comparison::AtLeast => "at least ",
                Comparison::Equal => "",
            };
            format!("{} {is} {relation}{other}", self.0.counters[counter].name)
        };
        match test {
            Test::Has(item) if self.0.items[item].copy > 0 && phrase.randoms.is_empty() => {
                let (item, relation) = (&self.0.items[item], if negated { "fewer than" } else { "at least" });
                format!("the bag holds {relation} {} of {}", item.copy + 1, item.name)
            }
            Test::Has(item) => format!("{} {is} in the bag", self.name(phrase, &self.0.items[item].name)),
            Test::In(room) => format!("the current room {is} {}", self.name(phrase, &self.0.rooms[room].name)),
            _ if !phrase.randoms.is_empty() => self.text(&phrase.text),
            Test::Flag(flag) => format!("{} is {}", self.0.flags[flag].name, !negated),
            Test::Counter(counter, comparison, number) => compared(counter, comparison, &number),
            Test::Counters(one, comparison, other) => compared(one, comparison, &self.0.counters[other].name),
            Test::Drawn(random, value) => {
                let random = &self.0.randoms[random];
                format!("[{}] {is} {}", random.name, random.values[value])
            }
        }
    }

    /// A lock in as few words as will do beside a padlock: its keys by name, and then `if` and its other conditions.
    pub fn brief(self, when: &[Clause]) -> String {
        let key = |phrase: &Phrase<Condition>| match phrase.meanings[0] {
            Condition { negated: false, test: Test::Has(item) } => {
                let item = &self.0.items[item];
                Some(self.name(phrase, &item.counted(item.copy + 1)))
            }
            _ => None,
        };
        let one_of = |options: Vec<String>| match (options.len(), when.len()) {
            (1, _) | (_, 1) => join(options, "or"),
            _ => format!("({})", join(options, "or")),
        };
        let (mut keys, mut others) = (Vec::new(), Vec::new());
        for options in when.iter().map(Clause::options) {
            match options.iter().map(key).collect() {
                Some(names) => keys.push(one_of(names)),
                None => others.push(one_of(options.iter().map(|phrase| self.text(&phrase.text)).collect())),
            }
        }
        let (keys, others) = (join_some(keys), join_some(others));
        match (keys.is_empty(), others.is_empty()) {
            (_, true) => keys,
            (true, false) => format!("only if {others}"),
            (false, false) => format!("{keys}, if {others}"),
        }
    }

    /// What a rule does, to follow its subject: `will lower air by 2`, or `may give the player Key`.
    pub fn gist(self, script: &Script) -> String {
        let mut deeds: Vec<String> = Vec::new();
        for deed in script.effects().map(|phrase| self.deed(phrase)) {
            deeds.extend((!deeds.iter().take(9).any(|known| *known == deed)).then_some(deed));
        }
        let is_certain = !script.once && script.conditions().next().is_none() && script.roll.len() <= 1;
        let deeds = if deeds.is_empty() { "show a message".into() } else { join_some(deeds) };
        format!("{} {deeds}", if is_certain { "will" } else { "may" })
    }

    fn deed(self, phrase: &Phrase<Effect>) -> String {
        let (world, name) = (self.0, |declared: &str| self.name(phrase, declared));
        match phrase.meanings[0] {
            Effect::Give(item) => format!("give the player {}", name(&world.items[item].one())),
            Effect::Remove(item) => format!("take {} away", name(&world.items[item].one())),
            Effect::Place(item) => format!("put {} in the room", name(&world.items[item].one())),
            Effect::Set(flag) => format!("set {} to true", name(&world.flags[flag].name)),
            Effect::Clear(flag) => format!("set {} to false", name(&world.flags[flag].name)),
            Effect::Go(room) => format!("send the player to {}", name(&world.rooms[room].name)),
            Effect::Win => "win the game".into(),
            Effect::Lose => "lose the game".into(),
            Effect::Counter(..) if !phrase.randoms.is_empty() => "change a counter".into(),
            Effect::Counter(id, how, amount) => {
                let counter = &world.counters[id];
                let (verb, by) = match how {
                    Change::Assign => ("set", "to"),
                    _ if is_lowering(how, amount) => ("lower", "by"),
                    _ => ("raise", "by"),
                };
                let amount = match amount {
                    Amount::Fixed(number) if how == Change::Assign => {
                        number.clamp(counter.min, counter.max).to_string()
                    }
                    Amount::Fixed(number) => number.abs().to_string(),
                    Amount::Dice { .. } => "a random amount".into(),
                    Amount::Counter(other) => world.counters[other].name.clone(),
                };
                format!("{verb} {} {by} {amount}", counter.name)
            }
        }
    }

    /// The name that follows a phrase's keyword: as declared, or as written if it depends on the draw.
    pub(super) fn name<T>(self, phrase: &Phrase<T>, declared: &str) -> String {
        if phrase.randoms.is_empty() {
            return declared.to_owned();
        }
        let mut words = phrase.text.split(' ').skip_while(|word| word.eq_ignore_ascii_case("not")).peekable();
        words.next_if(|keyword| !keyword.contains('$'));
        self.text(&words.collect::<Vec<_>>().join(" "))
    }
}
