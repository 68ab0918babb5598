//! The ways that programs spell their commands, and which of them to try first.

use rustc_hash::FxHashSet;

use super::wording::{self, spaced};
use crate::formats::python::{capitalized, title_case};
use crate::game::model::{Direction, World};
use crate::text::name_key;

/// A command with a slot for a direction or an item, such as `go {Direction}`. A `;` starts another line of input.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Form(pub String);

type Spelling = (&'static str, fn(&str) -> String);

const DIRECTION_SLOTS: [Spelling; 5] = [
    ("{Direction}", title_case),
    ("{direction}", str::to_lowercase),
    ("{DIRECTION}", str::to_uppercase),
    ("{D}", |name| initials(name).to_uppercase()),
    ("{d}", initials),
];
const ITEM_SLOTS: [Spelling; 8] = [
    ("{name}", str::to_owned),
    ("{item}", str::to_lowercase),
    ("{Item}", title_case),
    ("{Name}", capitalized),
    ("{ITEM}", str::to_uppercase),
    ("{first}", |name| name.split(' ').next().unwrap_or(name).to_owned()),
    ("{last}", |name| name.rsplit(' ').next().unwrap_or(name).to_owned()),
    ("{words}", |name| spaced(name).trim().to_owned()),
];

fn initials(name: &str) -> String {
    Direction::parse(name).map_or_else(|| name.to_lowercase().chars().take(1).collect(), |it| it.short_name().into())
}

impl Form {
    fn slot(&self) -> Option<&'static Spelling> {
        DIRECTION_SLOTS.iter().chain(&ITEM_SLOTS).find(|(slot, _)| self.0.contains(slot))
    }

    pub fn has_slot(&self) -> bool {
        self.slot().is_some()
    }

    pub fn lines(&self, name: &str) -> Vec<String> {
        let fill =
            |line: &str| self.slot().map_or_else(|| line.to_owned(), |(slot, spell)| line.replace(slot, &spell(name)));
        self.0.split(';').map(|line| fill(line.trim())).collect()
    }

    /// The same command with the name spelt in each other way.
    pub fn respelt(&self, name: &str) -> Vec<Self> {
        let Some(&(slot, _)) = self.slot() else { return Vec::new() };
        let family = if ITEM_SLOTS.iter().any(|it| it.0 == slot) { &ITEM_SLOTS[..] } else { &DIRECTION_SLOTS };
        let mut seen = FxHashSet::from_iter([self.lines(name)]);
        let forms = family.iter().map(|(other, _)| Self(self.0.replace(slot, other)));
        forms.filter(|form| seen.insert(form.lines(name))).collect()
    }
}

/// The words that a program shows or has in its source.
pub(super) struct Vocabulary {
    /// Short literals that may be commands, as written.
    commands: Vec<String>,
    /// All of its text, as words.
    everything: String,
    /// The lines that may explain the commands.
    lines: Vec<String>,
}

impl Vocabulary {
    pub fn new(world: &World, literals: &[String], opening: &str) -> Self {
        let names = world.rooms.iter().map(|room| &room.name).chain(world.items.iter().map(|item| &item.name));
        let names: FxHashSet<String> = names.map(|name| name_key(name)).collect();
        let is_command = |text: &&str| {
            (1..=16).contains(&text.len())
                && text.split(' ').count() <= 2
                && text.chars().all(|c| c.is_alphanumeric() || c == ' ')
                && !text.split(' ').any(|word| Direction::parse(word).is_some())
                && !wording::is_quitting(text)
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
                pairs.map(|pair| pair[0]).filter(|verb| !NO_VERBS.contains(verb) && !wording::is_quitting(verb));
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
