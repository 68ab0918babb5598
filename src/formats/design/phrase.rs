//! Conditions and effects: `has Lamp`, `air -= d4`.

use std::collections::BTreeSet;

use super::names::SymbolTable;
use super::world::WorldBuilder;
use crate::diagnostic::{Diagnostic, Fix, Rule};
use crate::formats::yaml::{Fields, Node, Reader};
use crate::game::model::{
    Amount, Change, Comparison, Condition, CounterId, Effect, Id, Item, ItemId, Phrase, RandomId, Span, Test,
    dollar_names,
};
use crate::limits;
use crate::text::{Guess, excerpt, guess, join_some, name_key, tidy};

/// The words of conditions and effects, which no flag, counter or random may be called.
pub(crate) const KEYWORDS: &[&str] =
    &["not", "has", "in", "is", "give", "remove", "place", "set", "clear", "go", "win", "lose"];
const CONDITION_FORMS: &str = "A condition is `has ITEM`, `has 2 ITEM`, `in ROOM`, `FLAG`, `COUNTER < 3` or `RANDOM is VALUE`, with or without `not` before it.";
const EFFECT_FORMS: &str = "An effect is `give ITEM`, `remove ITEM`, `place ITEM`, `set FLAG`, `clear FLAG`, \
                            `COUNTER += 1`, `go ROOM`, `win` or `lose`.";

#[expect(clippy::redundant_closure_for_method_calls, reason = "a method's path is not general over lifetimes")]
impl WorldBuilder<'_, '_> {
    pub fn condition(&mut self, node: &Node) -> Option<Phrase<Condition>> {
        self.phrase(node, "a condition", |parser, text| parser.condition(text))
    }

    pub fn effects(&mut self, fields: &Fields<'_>) -> Vec<Phrase<Effect>> {
        fields
            .list("do")
            .iter()
            .filter_map(|node| self.phrase(node, "an effect", |parser, text| parser.effect(text)))
            .collect()
    }

    /// Parses a phrase once for each combination of the `$name`s in it.
    fn phrase<T>(
        &mut self,
        node: &Node,
        what: &str,
        parse: impl Fn(&mut PhraseParser<'_, '_, '_>, &str) -> Option<T>,
    ) -> Option<Phrase<T>> {
        let text = self.reader.name(node, what)?;
        let randoms = self.randoms_in(&text);
        let spellings = self.spellings(&text, node.span)?;
        let meanings =
            spellings.iter().map(|spelling| parse(&mut PhraseParser { builder: self, span: node.span }, spelling));
        Some(Phrase { meanings: meanings.collect::<Option<_>>()?, text, span: node.span, randoms })
    }

    /// The randoms that a text names, each with its number of values.
    fn randoms_in(&self, text: &str) -> Vec<(RandomId, usize)> {
        let named: BTreeSet<RandomId> = dollar_names(text, &self.world.randoms).map(|(_, random)| random).collect();
        named.into_iter().map(|id| (id, self.world.randoms[id].values.len())).collect()
    }

    /// The text under each combination of the randoms that it names, the last changing fastest.
    pub fn spellings(&mut self, text: &str, span: Span) -> Option<Vec<String>> {
        let randoms = self.randoms_in(text);
        let mut draw = self.world.randoms.map(|_| 0);
        let spell = |number| {
            randoms.iter().rev().fold(number, |rest: usize, &(random, values)| {
                draw[random] = rest % values;
                rest / values
            });
            let filled = tidy(&self.world.fill(text, &draw));
            (randoms.is_empty() || self.count_expansion(filled.len(), span).is_some()).then_some(filled)
        };
        (0..randoms.iter().map(|&(_, values)| values).product()).map(spell).collect()
    }

    fn count_expansion(&mut self, bytes: usize, span: Span) -> Option<()> {
        const LIMIT: usize = limits::EXPANDED_BYTES / 4;
        if self.phrase_bytes > LIMIT {
            return None;
        }
        self.phrase_bytes += bytes;
        if self.phrase_bytes <= LIMIT {
            return Some(());
        }
        let message = format!(
            "written out for each value of their `$name`s, the conditions and effects are larger than {} MiB",
            LIMIT >> 20
        );
        self.reader.skip(Diagnostic::new(Rule::TOO_LARGE, span, message, "Use fewer `random` values."))
    }
}

struct PhraseParser<'b, 'r, 's> {
    builder: &'b mut WorldBuilder<'r, 's>,
    span: Span,
}

impl PhraseParser<'_, '_, '_> {
    fn condition(&mut self, whole: &str) -> Option<Condition> {
        let (mut text, mut negated) = (whole, false);
        while let Some((_, rest)) = text.split_once(' ').filter(|(word, _)| word.eq_ignore_ascii_case("not")) {
            (text, negated) = (rest, !negated);
        }
        self.refuse_joined(whole, text)?;
        let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
        let (second, value) = rest.split_once(' ').unwrap_or((rest, ""));
        let meaning = match name_key(word).as_str() {
            "has" => Test::Has(self.held(word, rest)?),
            "in" => Test::In(self.lookup(word, rest, |builder| (builder.reader, &builder.rooms))?),
            _ if let Some(flag) = self.builder.flags.find(text) => Test::Flag(flag),
            _ if second.eq_ignore_ascii_case("is") => self.drawn(word, value)?,
            _ if let Some((name, operator, number)) = split_operator(text) => {
                self.comparison(name, operator, number)?
            }
            _ => self.lone_words(text, word, rest)?,
        };
        Some(Condition { negated, test: meaning })
    }

    /// Conditions that are joined by `or` or by `and`, unless the word is part of a name. `text` is the `whole`
    /// without its opening `not`.
    fn refuse_joined(&mut self, whole: &str, text: &str) -> Option<()> {
        let Some(word) = [" or ", " and "].into_iter().find(|word| text.contains(word)) else { return Some(()) };
        let WorldBuilder { items, rooms, world, .. } = &*self.builder;
        let is_name = |name: &str| {
            let mut values = world.randoms.iter().flat_map(|random| &random.values);
            items.find(name).is_some() || rooms.find(name).is_some() || values.any(|it| name_key(it) == name_key(name))
        };
        let endings = text.match_indices(' ').map(|(space, _)| &text[space + 1..]);
        if endings.filter(|ending| ending.contains(word.trim())).any(|ending| ending.contains(' ') && is_name(ending)) {
            return Some(());
        }
        let listed = excerpt(&whole.replace(word, ", ")).into_owned();
        let help = match word {
            " or " => format!("List them under `any`, each in full: `when: {{any: [{listed}]}}`"),
            _ => format!("List them, each in full: `when: [{listed}]`"),
        };
        self.malformed(word.trim(), format!("conditions cannot be joined by `{}`", word.trim()), help)
    }

    /// `2 Coin` as its number and its name, unless an item is called just that.
    fn split_count<'t>(&self, text: &'t str) -> Option<(&'t str, &'t str)> {
        let (number, name) = text.split_once(' ')?;
        let is_count = number.bytes().all(|byte| byte.is_ascii_digit()) && self.builder.items.find(text).is_none();
        is_count.then_some((number, name))
    }

    /// The copy that stands for as many as `has` asks for.
    fn held(&mut self, keyword: &str, text: &str) -> Option<ItemId> {
        let (number, name) = self.split_count(text).unwrap_or(("1", text));
        let first = self.lookup(keyword, name, |builder| (builder.reader, &builder.items))?;
        let Some(further) = (self.number(number, "Use a whole number.")? as usize).checked_sub(1) else {
            let help = format!("To test that the player has none, write `not has {name}`.");
            return self.malformed(number, format!("`has {text}` is always true"), help);
        };
        self.builder.world.copies_of(first).nth(further).or_else(|| {
            let Item { name, copies, .. } = &self.builder.world.items[first];
            let message = format!("the player can never have {number} of {name}, because the game has only {copies}");
            let help = format!("Give {name} `copies: {number}` under the top-level `items`, or ask for fewer.");
            self.malformed(number, message, help)
        })
    }

    fn moved(&mut self, keyword: &str, text: &str) -> Option<ItemId> {
        if let Some((number, name)) = self.split_count(text).filter(|(_, name)| self.builder.items.find(name).is_some())
        {
            let help = format!("Write it once for each copy: `[{keyword} {name}, {keyword} {name}]`");
            return self.malformed(number, format!("`{keyword}` moves one copy, and takes no number"), help);
        }
        self.lookup(keyword, text, |builder| (builder.reader, &builder.items))
    }

    fn drawn(&mut self, name: &str, value: &str) -> Option<Test> {
        if self.builder.counters.find(name).is_some() {
            return self.malformed("is", format!("`{name}` is a counter"), format!("Write `{name} == {value}`."));
        }
        if self.builder.flags.find(name).is_some() {
            return self.malformed("is", format!("`{name}` is a flag"), format!("Write `{name}` or `not {name}`."));
        }
        let random = self.lookup("is", name, |builder| (builder.reader, &builder.randoms))?;
        let values = &self.builder.world.randoms[random].values;
        if let Some(index) = values.iter().position(|candidate| name_key(candidate) == name_key(value)) {
            return Some(Test::Drawn(random, index));
        }
        let guess = self.builder.reader.guess(value, values.iter().map(String::as_str));
        let help = guess.map_or_else(
            || format!("Its values are {}. To test the opposite, start with `not`.", join_some(values)),
            Guess::question,
        );
        let fault =
            Diagnostic::new(Rule::UNKNOWN_NAME, self.locate(value), format!("`{name}` is never `{value}`"), help);
        let fix = guess.and_then(|guess| correction(self.builder.reader, fault.span, value, guess));
        self.builder.reader.skip(fault.with_proposal(fix))
    }

    fn comparison(&mut self, name: &str, operator: &str, number: &str) -> Option<Test> {
        let counter = self.counter(operator, name)?;
        let Some(comparison) = Comparison::ALL.into_iter().find(|comparison| comparison.symbol() == operator) else {
            let help = match operator {
                "=" | "===" => format!("Did you mean `{name} == {number}`?"),
                "=<" => format!("Did you mean `{name} <= {number}`?"),
                "=>" => format!("Did you mean `{name} >= {number}`?"),
                "!=" | "<>" => format!("Did you mean `not {name} == {number}`?"),
                _ => "Compare with `<`, `<=`, `>`, `>=` or `==`. A change belongs under `do`.".into(),
            };
            return self.malformed(operator, format!("`{operator}` is not a comparison"), help);
        };
        if self.is_meant_as_counter(number) {
            return Some(Test::Counters(counter, comparison, self.counter(operator, number)?));
        }
        let help = "Compare with a whole number, such as `3`, or with another counter.";
        Some(Test::Counter(counter, comparison, self.number(number, help)?))
    }

    fn counter(&mut self, operator: &str, name: &str) -> Option<CounterId> {
        self.lookup(operator, name, |builder| (builder.reader, &builder.counters))
    }

    /// Whether the text after an operator names a counter, or nearly does. A number stays a number.
    fn is_meant_as_counter(&mut self, text: &str) -> bool {
        let WorldBuilder { reader, world, counters, .. } = &mut *self.builder;
        let names = world.counters.iter().map(|counter| counter.name.as_str());
        text.parse::<i64>().is_err()
            && (counters.find(text).is_some()
                || text.starts_with(char::is_alphabetic) && reader.guess(text, names).is_some())
    }

    /// Words that fit no form: a mistyped flag or keyword, or a name that lacks its keyword.
    fn lone_words(&mut self, text: &str, word: &str, rest: &str) -> Option<Test> {
        let meant = if self.builder.items.find(text).is_some() {
            format!("has {text}")
        } else if self.builder.rooms.find(text).is_some() {
            format!("in {text}")
        } else if self.builder.counters.find(text).is_some() {
            format!("{text} > 0")
        } else if rest.is_empty() {
            return self.lookup("when", text, |builder| (builder.reader, &builder.flags)).map(Test::Flag);
        } else if self.builder.items.find(rest).is_some() {
            return self.malformed(
                word,
                format!("`{word}` does not start a condition"),
                format!("Did you mean `has {rest}`?"),
            );
        } else {
            return self.unknown_start(word, rest, &["not", "has", "in"], "a condition", CONDITION_FORMS);
        };
        self.malformed(text, format!("`{text}` is not a condition by itself"), format!("Did you mean `{meant}`?"))
    }

    fn effect(&mut self, text: &str) -> Option<Effect> {
        let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
        let mut item = || self.moved(word, rest);
        match name_key(word).as_str() {
            "give" => item().map(Effect::Give),
            "remove" => item().map(Effect::Remove),
            "place" => item().map(Effect::Place),
            "set" => self.lookup(word, rest, |builder| (builder.reader, &builder.flags)).map(Effect::Set),
            "clear" => self.lookup(word, rest, |builder| (builder.reader, &builder.flags)).map(Effect::Clear),
            "go" => self.lookup(word, rest, |builder| (builder.reader, &builder.rooms)).map(Effect::Go),
            "win" | "lose" if !rest.is_empty() => {
                let help = "Use `remove ITEM` to take an item away, and `say` for words to show.";
                self.malformed(rest, format!("`{word}` ends the game, and nothing follows it"), help.into())
            }
            "win" => Some(Effect::Win),
            "lose" => Some(Effect::Lose),
            _ => match split_operator(text) {
                Some((name, operator, amount)) => self.change(name, operator, amount),
                None => self.unknown_start(word, rest, &KEYWORDS[4..], "an effect", EFFECT_FORMS),
            },
        }
    }

    fn change(&mut self, name: &str, operator: &str, amount: &str) -> Option<Effect> {
        let counter = self.counter(operator, name)?;
        let Some(change) = Change::ALL.into_iter().find(|change| change.symbol() == operator) else {
            let meant = if operator.contains('-') {
                "-="
            } else if operator.contains('+') {
                "+="
            } else {
                "="
            };
            let help = format!("Did you mean `{name} {meant} {}`?", if amount.is_empty() { "1" } else { amount });
            return self.malformed(operator, format!("`{operator}` is not a way to change a counter"), help);
        };
        Some(Effect::Counter(counter, change, self.amount(operator, amount)?))
    }

    fn amount(&mut self, operator: &str, text: &str) -> Option<Amount> {
        let help = "Use a whole number, such as `2`, dice, such as `d6` or `2d6`, or another counter.";
        let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let dice =
            text.split_once(['d', 'D']).filter(|(count, sides)| digits(count) && digits(sides) && !sides.is_empty());
        let Some((count, sides)) = dice else {
            return if self.is_meant_as_counter(text) {
                self.counter(operator, text).map(Amount::Counter)
            } else {
                self.number(text, help).map(Amount::Fixed)
            };
        };
        match (if count.is_empty() { Ok(1) } else { count.parse() }, sides.parse()) {
            (Ok(0), _) | (_, Ok(0)) => self.malformed(text, format!("`{text}` cannot be rolled"), help.into()),
            (Ok(count @ ..=limits::DICE), Ok(sides @ ..=limits::DIE_SIDES)) => Some(Amount::Dice { count, sides }),
            _ => self.too_large(text, format!("Roll at most {} dice of {} sides.", limits::DICE, limits::DIE_SIDES)),
        }
    }

    fn number(&mut self, text: &str, help: &str) -> Option<i32> {
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        match text.parse::<i32>() {
            Ok(number) if number.unsigned_abs() <= limits::NUMBER as u32 => Some(number),
            _ if text.is_empty() => self.malformed(text, "the number is missing".into(), help.into()),
            _ if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                self.malformed(text, format!("`{}` is not a number", excerpt(text)), help.into())
            }
            _ => self.too_large(text, format!("Use a number up to {}.", limits::NUMBER)),
        }
    }

    fn lookup<I: Id>(
        &mut self,
        keyword: &str,
        name: &str,
        names: impl for<'a, 'r, 's> Fn(&'a mut WorldBuilder<'r, 's>) -> (&'a mut Reader<'s>, &'a SymbolTable<I>),
    ) -> Option<I> {
        if name.is_empty() {
            return self.malformed(keyword, format!("`{keyword}` needs a name next to it"), "Add the name.".into());
        }
        if let Some(id) = names(self.builder).1.find(name) {
            return Some(id);
        }
        let span = self.locate(name);
        let (fault, fix) = if let Some(random) = name.strip_prefix('$') {
            (self.builder.randoms.unknown(self.builder.reader, random, span).0, None)
        } else {
            let is_direction = self.builder.world.direction(name).is_some();
            let (reader, names) = names(self.builder);
            let (fault, guess) = names.unknown(reader, name, span);
            let help = if guess.is_none() && [", ", " and "].iter().any(|joint| name.contains(joint)) {
                "Write each condition or effect by itself, in a list: `[has Lamp, not called]`".into()
            } else if keyword.eq_ignore_ascii_case("go") && is_direction {
                "The effect `go` takes a room, not a direction.".into()
            } else {
                fault.help
            };
            (Diagnostic { help, ..fault }, guess.and_then(|guess| correction(reader, span, name, guess)))
        };
        self.builder.reader.skip(fault.with_proposal(fix))
    }

    fn unknown_start<T>(&mut self, word: &str, rest: &str, keywords: &[&str], what: &str, forms: &str) -> Option<T> {
        let guess = guess(word, keywords.iter().copied());
        let help = guess
            .map_or_else(|| forms.into(), |guess| format!("Did you mean `{}`?", [guess.name, rest].join(" ").trim()));
        let span = self.locate(word);
        let fix = guess.and_then(|guess| correction(self.builder.reader, span, word, guess));
        let message = format!("`{}` does not start {what}", excerpt(word));
        self.builder.reader.skip(Diagnostic::new(Rule::BAD_VALUE, span, message, help).with_proposal(fix))
    }

    fn malformed<T>(&mut self, part: &str, message: String, help: String) -> Option<T> {
        self.builder.reader.bad_value(self.locate(part), message, help)
    }

    fn too_large<T>(&mut self, part: &str, help: String) -> Option<T> {
        let message = format!("`{}` is over the limit", excerpt(part));
        self.builder.reader.skip(Diagnostic::new(Rule::TOO_LARGE, self.locate(part), message, help))
    }

    /// Where a part of the phrase is written, or the whole phrase if it comes from a `$name` or is spaced otherwise.
    fn locate(&self, part: &str) -> Span {
        let written = self.builder.reader.source.slice(self.span);
        let inside_word = |at: usize| {
            part.starts_with(char::is_alphanumeric)
                && (written[..at].ends_with(char::is_alphanumeric)
                    || written[at + part.len()..].starts_with(char::is_alphanumeric))
        };
        let found = written.match_indices(part).map(|(at, _)| at).find(|&at| !part.is_empty() && !inside_word(at));
        found.map_or(self.span, |at| {
            Span::new(self.span.start as usize + at, self.span.start as usize + at + part.len())
        })
    }
}

/// The fix for one mistyped part, where it is written just so.
fn correction(reader: &Reader<'_>, span: Span, typed: &str, guess: Guess<'_>) -> Option<Fix> {
    let summary = format!("change `{typed}` to `{}`", guess.name);
    (reader.source.slice(span) == typed).then(|| Fix::replace(summary, span, guess.name, guess.sure))
}

/// `air -= 2` as its name, operator and value. A hyphen between letters is part of the name.
fn split_operator(text: &str) -> Option<(&str, &str, &str)> {
    let is_operator = |c: char| "<>=!+-".contains(c);
    let joins_words = |at: usize| text[at..].starts_with('-') && text[at + 1..].starts_with(char::is_alphanumeric);
    let (start, _) = text.char_indices().find(|&(at, c)| is_operator(c) && !joins_words(at))?;
    let mut end = text[start..].find(|c| !is_operator(c)).map_or(text.len(), |length| start + length);
    // In `air>-3` the minus belongs to the number, but `air=-3` may be a typo for `-=`.
    if end - start > 1 && joins_words(end - 1) && &text[start..end] != "=-" {
        end -= 1;
    }
    Some((text[..start].trim(), &text[start..end], text[end..].trim()))
}
