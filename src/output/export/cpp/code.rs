//! The body of one C++ function, with conditions, effects and texts as the statements that a person would write.

use unicode_width::UnicodeWidthStr;

use super::names::Identifiers;
use crate::game::model::{
    Amount, Change, Clause, Comparison, Condition, CounterId, Description, Effect, ItemId, Outcome, Phrase, RandomId,
    Script, Test, World, dollar_names,
};
use crate::output::export::literal;

const LINE_WIDTH: usize = 116;
const INDENT: &str = "    ";

pub(super) struct Code<'a> {
    world: &'a World,
    names: &'a Identifiers,
    /// How the code reaches the members of `Game`: `game.` in a space, and nothing in `Game` itself.
    game: &'static str,
    text: String,
    depth: usize,
    /// Whether the function needs its `game` parameter, which the compiler would warn of otherwise.
    pub uses_game: bool,
}

impl<'a> Code<'a> {
    pub fn in_space(world: &'a World, names: &'a Identifiers) -> Self {
        Self { world, names, game: "game.", text: String::new(), depth: 1, uses_game: false }
    }

    pub fn in_game(world: &'a World, names: &'a Identifiers) -> Self {
        Self { game: "", ..Self::in_space(world, names) }
    }

    pub fn finish(self) -> String {
        self.text
    }

    pub fn line(&mut self, line: &str) {
        self.text.extend(std::iter::repeat_n(INDENT, self.depth).chain([line, "\n"]));
    }

    pub fn blank_line(&mut self) {
        self.text.push('\n');
    }

    /// Parts with a space between them, going on to further lines where they do not fit.
    fn wrapped(&mut self, parts: &[String]) {
        let mut line = String::new();
        for part in parts {
            if !line.is_empty() && self.depth * INDENT.len() + line.width() + 1 + part.width() > LINE_WIDTH {
                self.line(&line);
                line = INDENT.repeat(2);
            } else if !line.is_empty() {
                line.push(' ');
            }
            line.push_str(part);
        }
        self.line(&line);
    }

    /// A statement around a text: `before`, the text with its `$name`s filled in, and `after`.
    pub fn with_text(&mut self, before: &str, text: &str, after: &str) {
        let width = LINE_WIDTH - (self.depth + 4) * INDENT.len();
        let mut terms: Vec<Vec<String>> = Vec::new();
        let mut copied = 0;
        for (range, random) in dollar_names(text, &self.world.randoms) {
            if range.start > copied {
                terms.push(literal::pieces(&text[copied..range.start], width, literal::cpp));
            }
            terms.push(vec![self.variable(&self.names.randoms[random])]);
            copied = range.end;
        }
        if copied < text.len() || terms.is_empty() {
            terms.push(literal::pieces(&text[copied..], width, literal::cpp));
        }
        let count = terms.len();
        for (index, term) in terms.iter_mut().enumerate() {
            if let Some(last) = term.last_mut() {
                last.push_str(if index + 1 == count { after } else { " +" });
            }
        }
        let mut parts = terms.concat();
        match before.strip_suffix(' ') {
            Some(words) => parts.insert(0, words.into()),
            None => parts[0].insert_str(0, before),
        }
        self.wrapped(&parts);
    }

    pub fn say(&mut self, text: &str) {
        let call = self.member("say(");
        self.with_text(&call, text, ");");
    }

    /// Runs `body` under an `if`, or plainly where there is nothing to test.
    pub fn only_if(&mut self, tests: Vec<String>, body: impl FnOnce(&mut Self)) {
        if tests.is_empty() {
            return body(self);
        }
        self.open("if", tests);
        self.indented(body);
        self.line("}");
    }

    /// Runs `body` when `first` holds and one of the clauses fails.
    pub fn unless(&mut self, first: String, when: &[Clause], body: impl FnOnce(&mut Self)) {
        let opposites: Vec<String> = when.iter().map(|clause| self.clause(clause, true)).collect();
        let any = self.grouped(&opposites, "||");
        self.only_if(vec![first, any], body);
    }

    /// Does something with the text that a description shows.
    pub fn description(&mut self, Description(passages): &Description, show: impl Fn(&mut Self, &str)) {
        for (index, passage) in passages.iter().enumerate() {
            let tests = self.conditions(&passage.when);
            match (index, tests.is_empty()) {
                (0, true) => return show(self, &passage.text),
                (_, true) => self.line("} else {"),
                (0, false) => self.open("if", tests),
                (_, false) => self.open("} else if", tests),
            }
            self.indented(|code| show(code, &passage.text));
        }
        if !passages.is_empty() {
            self.line("}");
        }
    }

    /// Tests joined by an operator, in brackets if there are several.
    pub fn grouped(&self, tests: &[String], operator: &str) -> String {
        let is_long = tests.iter().map(|test| test.width() + 4).sum::<usize>() > 2 * LINE_WIDTH / 3;
        let gap = if is_long { format!("\n{}", INDENT.repeat(self.depth + 2)) } else { " ".into() };
        if let [only] = tests { only.clone() } else { format!("({})", tests.join(&format!(" {operator}{gap}"))) }
    }

    fn open(&mut self, keyword: &str, mut tests: Vec<String>) {
        let count = tests.len();
        for (index, test) in tests.iter_mut().enumerate() {
            test.push_str(if index + 1 == count { ") {" } else { " &&" });
        }
        tests[0].insert_str(0, &format!("{keyword} ("));
        self.wrapped(&tests);
    }

    fn indented(&mut self, body: impl FnOnce(&mut Self)) {
        self.depth += 1;
        body(self);
        self.depth -= 1;
    }

    fn member(&mut self, member: &str) -> String {
        self.uses_game = true;
        format!("{}{member}", self.game)
    }

    fn variable(&mut self, name: &str) -> String {
        self.member(&format!("state.{name}"))
    }

    fn value(&mut self, counter: CounterId) -> String {
        self.variable(&format!("{}.value()", self.names.counters[counter]))
    }

    pub fn conditions(&mut self, when: &[Clause]) -> Vec<String> {
        when.iter().map(|clause| self.clause(clause, false)).collect()
    }

    fn clause(&mut self, clause: &Clause, opposite: bool) -> String {
        let options: Vec<String> = clause.options().iter().map(|phrase| self.condition(phrase, opposite)).collect();
        self.grouped(&options, if opposite { "&&" } else { "||" })
    }

    fn condition(&mut self, phrase: &Phrase<Condition>, opposite: bool) -> String {
        let negated = phrase.meanings[0].negated;
        if let Some(item) = self.drawn_item(phrase, |item| Condition { negated, test: Test::Has(item) }) {
            return format!("{}{}({item})", if negated == opposite { "" } else { "!" }, self.member("has"));
        }
        let mut cases = Vec::new();
        for (index, meaning) in phrase.meanings.iter().enumerate() {
            let mut tests = self.draw_tests(phrase, index);
            tests.push(self.test(meaning.test, meaning.negated != opposite));
            cases.push(tests.join(" && "));
        }
        match &cases[..] {
            [only] if phrase.randoms.is_empty() => only.clone(),
            [only] => format!("({only})"),
            _ => format!("(({}))", cases.join(&format!(") ||\n{}(", INDENT.repeat(self.depth + 2)))),
        }
    }

    /// The item of a phrase such as `has $cure`, where each value of the random is the very name of an item.
    fn drawn_item<T: PartialEq>(&mut self, phrase: &Phrase<T>, form: impl Fn(ItemId) -> T) -> Option<String> {
        let [(random, _)] = phrase.randoms[..] else { return None };
        let values = &self.world.randoms[random].values;
        let names_the_item =
            |(meaning, value): (&T, &String)| self.names.item_named(value).map(&form).as_ref() == Some(meaning);
        let fits = phrase.meanings.iter().zip(values).all(names_the_item);
        fits.then(|| format!("itemNamed({})", self.variable(&self.names.randoms[random])))
    }

    /// The tests for the values that the `$name`s of a phrase have in one of its meanings.
    fn draw_tests<T>(&mut self, phrase: &Phrase<T>, meaning: usize) -> Vec<String> {
        let mut stride = phrase.meanings.len();
        let mut test = |&(random, values): &(RandomId, usize)| {
            stride /= values;
            self.test(Test::Drawn(random, meaning / stride % values), false)
        };
        phrase.randoms.iter().map(&mut test).collect()
    }

    fn test(&mut self, test: Test, negated: bool) -> String {
        let (names, not) = (self.names, if negated { "!" } else { "" });
        let symbol = |comparison| if negated { opposite_symbol(comparison) } else { comparison.symbol() };
        match test {
            Test::Has(item) if self.world.items[item].copy > 0 => {
                format!("{not}{}({}, {})", self.member("has"), names.item(item), self.world.items[item].copy + 1)
            }
            Test::Has(item) => format!("{not}{}({})", self.member("has"), names.item(item)),
            Test::In(room) => format!("{not}{}({})", self.member("isIn"), names.room(room)),
            Test::Flag(flag) => format!("{not}{}", self.variable(&names.flags[flag])),
            Test::Counter(counter, comparison, number) => {
                format!("{} {} {number}", self.value(counter), symbol(comparison))
            }
            Test::Counters(one, comparison, other) => {
                format!("{} {} {}", self.value(one), symbol(comparison), self.value(other))
            }
            Test::Drawn(random, value) => {
                let value = literal::cpp(&self.world.randoms[random].values[value]);
                format!("{} {} {value}", self.variable(&names.randoms[random]), if negated { "!=" } else { "==" })
            }
        }
    }

    /// All that a script does once it has begun: its `do`, one branch of its `roll`, and each `then` that holds.
    pub fn script(&mut self, script: &Script) {
        self.outcome(&script.outcome);
        if !script.roll.is_empty() {
            let odds: Vec<String> = script.roll.iter().map(|branch| branch.odds.to_string()).collect();
            let pick = self.member("dice.pick");
            self.line(&format!("switch ({pick}({{{}}})) {{", odds.join(", ")));
            for (index, branch) in script.roll.iter().enumerate() {
                self.line(&format!("case {index}:"));
                self.indented(|code| {
                    code.outcome(&branch.outcome);
                    code.line("break;");
                });
            }
            self.line("}");
        }
        for follow_up in &script.then {
            let tests = self.conditions(&follow_up.when);
            self.only_if(tests, |code| code.outcome(&follow_up.outcome));
        }
    }

    fn outcome(&mut self, outcome: &Outcome) {
        if let Some(text) = &outcome.say {
            self.say(text);
        }
        outcome.effects.iter().for_each(|phrase| self.effect_phrase(phrase));
    }

    fn effect_phrase(&mut self, phrase: &Phrase<Effect>) {
        let moves = [("give", Effect::Give as fn(_) -> _), ("remove", Effect::Remove), ("place", Effect::Place)];
        if let [only] = phrase.meanings[..] {
            self.effect(only);
        } else if let Some((verb, item)) =
            moves.iter().find_map(|(verb, form)| Some((verb, self.drawn_item(phrase, form)?)))
        {
            let call = self.member(verb);
            self.line(&format!("{call}({item});"));
        } else {
            for (index, &effect) in phrase.meanings.iter().enumerate() {
                let tests = self.draw_tests(phrase, index);
                self.open(if index == 0 { "if" } else { "} else if" }, tests);
                self.indented(|code| code.effect(effect));
            }
            self.line("}");
        }
    }

    fn effect(&mut self, effect: Effect) {
        let names = self.names;
        let statement = match effect {
            Effect::Give(item) => format!("give({})", names.item(item)),
            Effect::Remove(item) => format!("remove({})", names.item(item)),
            Effect::Place(item) => format!("place({})", names.item(item)),
            Effect::Set(flag) => format!("state.{} = true", names.flags[flag]),
            Effect::Clear(flag) => format!("state.{} = false", names.flags[flag]),
            Effect::Counter(counter, change, amount) => {
                let method = match change {
                    Change::Add => "add",
                    Change::Subtract => "subtract",
                    Change::Assign => "set",
                };
                let amount = match amount {
                    Amount::Fixed(amount) => amount.to_string(),
                    Amount::Dice { count, sides } => self.member(&format!("dice.roll({count}, {sides})")),
                    Amount::Counter(other) => self.value(other),
                };
                format!("state.{}.{method}({amount})", names.counters[counter])
            }
            Effect::Go(room) => format!("sendTo({})", names.room(room)),
            Effect::Win => "win()".into(),
            Effect::Lose => "lose()".into(),
        };
        let statement = self.member(&statement);
        self.line(&format!("{statement};"));
    }
}

fn opposite_symbol(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Below => ">=",
        Comparison::AtMost => ">",
        Comparison::Above => "<=",
        Comparison::AtLeast => "<",
        Comparison::Equal => "!=",
    }
}
