//! Which spellings of the commands that move and take to try first.

use rustc_hash::FxHashSet;

use crate::course::playtest::form::{DIRECTION_SLOTS, Form, ITEM_SLOTS};
use crate::course::playtest::wording::{self, spaced};
use crate::formats::python::{capitalized, title_case};
use crate::game::model::{Direction, World};
use crate::text::name_key;

/// The words that a program shows or has in its source.
pub(super) struct KnownWords {
    /// Short literals that may be commands, as written.
    commands: Vec<String>,
    /// All of its text, as words.
    everything: String,
    /// The lines that may explain the commands.
    lines: Vec<String>,
}

impl KnownWords {
    pub fn new(world: &World, literals: &[String], opening: &str) -> Self {
        let names = world.rooms.iter().map(|room| &room.name).chain(world.items.iter().map(|item| &item.name));
        let names: FxHashSet<String> = names.map(|name| name_key(name)).collect();
        let is_command = |text: &&str| {
            (1..=16).contains(&text.len())
                && text.split(' ').count() <= 2
                && text.chars().all(|c| c.is_alphanumeric() || c == ' ')
                && !text.split(' ').any(|word| Direction::parse(word).is_some())
                && !wording::is_about_the_game(text)
                && !names.contains(&name_key(text))
        };
        let quoted = opening.split(['\'', '"']).filter(|_| literals.is_empty());
        let mut seen = FxHashSet::default();
        let commands = literals.iter().map(String::as_str).chain(quoted).map(str::trim).filter(is_command);
        let commands = commands.filter(|text| seen.insert(*text)).take(40).map(str::to_owned).collect();
        let lines = opening.lines().chain(literals.iter().flat_map(|text| text.lines())).take(3_000);
        let lines: Vec<String> = lines.map(spaced).collect();
        Self { commands, everything: lines.concat(), lines }
    }

    /// The usual verbs that the program has, then the words that it puts before an object, then the other usual ones.
    fn verbs(&self, usual: &[&str], is_object: impl Fn(&str) -> bool) -> (Vec<String>, Vec<String>) {
        const NO_VERBS: [&str; 12] = ["the", "a", "an", "to", "or", "and", "no", "this", "that", "of", "is", "in"];
        let is_literal = |verb: &&&str| self.commands.iter().any(|command| command.eq_ignore_ascii_case(verb));
        let is_said = |verb: &&&str| self.everything.contains(&format!(" {verb} "));
        let mut likely: Vec<String> =
            usual.iter().filter(is_literal).chain(usual.iter().filter(is_said)).map(|&verb| verb.into()).collect();
        let mut others: Vec<String> = usual.iter().take(3).map(|&verb| verb.into()).collect();
        for line in &self.lines {
            let words: Vec<&str> = line.split_whitespace().collect();
            let pairs = words.windows(2).filter(|pair| is_object(pair[1]) && !is_object(pair[0]));
            let verbs =
                pairs.map(|pair| pair[0]).filter(|verb| !NO_VERBS.contains(verb) && !wording::is_about_the_game(verb));
            let list = if words.len() <= 3 { &mut likely } else { &mut others };
            list.extend(verbs.filter(|verb| verb.parse::<u32>().is_err()).map(str::to_owned));
        }
        let mut seen = FxHashSet::default();
        for list in [&mut likely, &mut others] {
            list.retain(|verb| seen.insert(verb.clone()));
            list.truncate(8);
        }
        (likely, others)
    }

    pub fn moves(&self) -> Vec<Form> {
        let usual = ["go", "move", "walk", "travel", "head", "run", "swim", "fly", "sail", "drive"];
        let is_direction = |word: &str| word == "direction" || Direction::NAMES[..4].contains(&word);
        let (likely, others) = self.verbs(&usual, is_direction);
        let slots = DIRECTION_SLOTS.map(|(slot, _)| slot);
        let (first, rest) = likely.split_at(likely.len().min(1));
        let mut forms = with_verbs(first, " ", &slots[..2]);
        let second = forms.len().min(2);
        forms.splice(second..second, slots.map(|slot| Form(slot.into())));
        forms.extend(with_verbs(first, " ", &slots));
        forms.extend(with_verbs(rest, " ", &slots).into_iter().chain(with_verbs(&likely, "; ", &slots)));
        forms.extend(with_verbs(&others, " ", &slots).into_iter().chain(with_verbs(&others, "; ", &slots[..2])));
        for joint in [" ", "; "] {
            forms.extend(
                self.commands
                    .iter()
                    .flat_map(|verb| slots[..2].iter().map(move |it| Form(format!("{verb}{joint}{it}")))),
            );
        }
        forms.extend(with_verbs(&["1".into(), "2".into()], "; ", &slots));
        forms
    }

    pub fn takes(&self, item: &str) -> Vec<Form> {
        let usual = ["get", "take", "pick up", "grab", "collect", "pickup", "add", "pick", "acquire", "loot", "search"];
        let first_word = spaced(item).split_whitespace().next().unwrap_or_default().to_owned();
        let (likely, others) = self.verbs(&usual, |word| word == "item" || word == first_word);
        let slots = ITEM_SLOTS.map(|(slot, _)| slot);
        let mut forms = Vec::new();
        for verb in likely.chunks(1) {
            forms.extend(with_verbs(verb, " ", &slots[..5]).into_iter().chain(with_verbs(
                verb,
                " ",
                &["item", "Item"],
            )));
            forms.extend(with_verbs(verb, "; ", &slots[..3]).into_iter().chain(with_verbs(verb, " ", &slots[5..])));
        }
        forms.extend(slots[..3].iter().chain(&["yes", "y", "Yes", "Y"]).map(|&text| Form(text.into())));
        forms.extend(with_verbs(&others, " ", &slots[..3]).into_iter().chain(with_verbs(&others, "", &[""])));
        for rest in ["; {name}", " {name}", " {item}", " {first}"] {
            forms.extend(self.commands.iter().map(|verb| Form(format!("{verb}{rest}"))));
        }
        forms
    }
}

fn with_verbs(verbs: &[String], joint: &str, objects: &[&str]) -> Vec<Form> {
    let spellings =
        verbs.iter().flat_map(|verb| [verb.clone(), title_case(verb), capitalized(verb), verb.to_uppercase()]);
    spellings.flat_map(|verb| objects.iter().map(move |object| Form(format!("{verb}{joint}{object}")))).collect()
}

/// The forms that differ for this name, in order.
pub(super) fn distinct(mut forms: Vec<Form>, name: &str) -> Vec<Form> {
    let mut seen = FxHashSet::default();
    forms.retain(|form| seen.insert(form.lines(name)));
    forms
}
