//! A design's conditions and texts in plain English.

use crate::game::model::{Comparison, Condition, Phrase, RoomType, Test, World, dollar_names};
use crate::text::{join_some, tidy};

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

    /// All of the conditions, as a clause: `Lamp is in the bag and air is over 3`.
    pub fn conditions(self, phrases: &[Phrase<Condition>]) -> String {
        phrases.iter().map(|phrase| self.condition(phrase)).collect::<Vec<_>>().join(" and ")
    }

    fn condition(self, phrase: &Phrase<Condition>) -> String {
        let Condition { negated, test } = phrase.meanings[0];
        let is = if negated { "is not" } else { "is" };
        match test {
            Test::Has(item) if self.0.items[item].copy > 0 && phrase.randoms.is_empty() => {
                let (item, relation) = (&self.0.items[item], if negated { "fewer than" } else { "at least" });
                format!("the bag holds {relation} {} of {}", item.copy + 1, item.name)
            }
            Test::Has(item) => format!("{} {is} in the bag", self.name(phrase, &self.0.items[item].name)),
            Test::In(room) => format!("the current room {is} {}", self.name(phrase, &self.0.rooms[room].name)),
            _ if !phrase.randoms.is_empty() => self.text(&phrase.text),
            Test::Flag(flag) => format!("{} is {}", self.0.flags[flag].name, !negated),
            Test::Counter(counter, comparison, number) => {
                let relation = match comparison {
                    Comparison::Below => "under ",
                    Comparison::AtMost => "at most ",
                    Comparison::Above => "over ",
                    Comparison::AtLeast => "at least ",
                    Comparison::Equal => "",
                };
                format!("{} {is} {relation}{number}", self.0.counters[counter].name)
            }
            Test::Drawn(random, value) => {
                let random = &self.0.randoms[random];
                format!("[{}] {is} {}", random.name, random.values[value])
            }
        }
    }

    /// A lock in as few words as will do beside a padlock: its keys by name, and then `if` and its other conditions.
    pub fn brief(self, phrases: &[Phrase<Condition>]) -> String {
        let key = |phrase: &Phrase<Condition>| match phrase.meanings[0] {
            Condition { negated: false, test: Test::Has(item) } => {
                let item = &self.0.items[item];
                Some(self.name(phrase, &item.counted(item.copy + 1)))
            }
            _ => None,
        };
        let keys = join_some(phrases.iter().filter_map(key));
        let others = join_some(phrases.iter().filter(|phrase| key(phrase).is_none()).map(|it| self.text(&it.text)));
        match (keys.is_empty(), others.is_empty()) {
            (_, true) => keys,
            (true, false) => format!("only if {others}"),
            (false, false) => format!("{keys}, if {others}"),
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
