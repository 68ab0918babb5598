//! The commands worth trying with a program: the words of its source, and the forms that have been seen to work.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::words::{self, MOVE_VERBS, TAKE_VERBS};
use crate::course::playtest::Settings;
use crate::course::playtest::form::{DIRECTION_SLOTS, Form, ITEM_SLOTS, Spelling};
use crate::course::playtest::memory::Text;
use crate::course::playtest::wording::{self, has_any, spaced};
use crate::formats::python::{Literal, title_case};
use crate::text::name_key;

const MOST_PHRASES: usize = 250;
const MOST_VERBS: usize = 24;

#[derive(Default)]
pub(crate) struct Phrasebook {
    /// The short texts of the source that are not only printed. Every command that it knows is made of these.
    pub phrases: Vec<String>,
    /// As the source spells them, the likeliest first.
    pub verbs: Vec<String>,
    /// Lines that the user has stated, which are tried at every prompt.
    pub stated: Vec<String>,
    pub moves: Vec<Form>,
    /// Forms with a slot for a thing.
    pub actions: Vec<Form>,
    /// For each prompt, the other lines that have worked there.
    answers: BTreeMap<Text, Vec<String>>,
}

impl Phrasebook {
    pub fn new(literals: &[Literal], settings: &Settings) -> Self {
        let mut book = Self { stated: settings.answers.clone(), ..Self::default() };
        let tested = literals.iter().filter(|literal| !literal.is_printed).map(|literal| literal.text.trim());
        book.phrases = distinct(tested.filter(|text| is_phrase(text)).map(str::to_owned)).take(MOST_PHRASES).collect();

        let all_text: String = literals.iter().map(|literal| literal.text.as_str()).collect::<Vec<_>>().join("\n");
        let usual = MOVE_VERBS.into_iter().chain(TAKE_VERBS);
        let is_tested = |verb: &&str| book.phrases.iter().any(|phrase| words::starts_with_one_of(phrase, &[verb]));
        let (tested, said): (Vec<_>, Vec<_>) = usual.filter(|verb| has_any(&all_text, verb)).partition(is_tested);
        let (with_object, others): (Vec<_>, Vec<_>) =
            literals.iter().filter(|it| it.is_compared).partition(|it| it.text.ends_with(' '));
        let own = with_object.into_iter().chain(others).map(|it| it.text.trim()).filter(|it| could_be_a_verb(it));
        let verbs = tested.into_iter().chain(["go", "get"]).chain(own).chain(said);
        let mut seen = FxHashSet::default();
        book.verbs = verbs.filter(|verb| seen.insert(name_key(verb))).take(MOST_VERBS).map(str::to_owned).collect();

        let stated = settings.go.iter().chain(&settings.take).flat_map(|form| form.split(';'));
        for form in stated.map(|part| Form(part.trim().into())) {
            match form.has_slot() {
                true if form.is_for_directions() => book.moves.push(form),
                true => book.actions.push(form),
                false => book.stated.push(form.0),
            }
        }
        book
    }

    /// A new prompt may take what the others do, as where each room asks its own "Pick it up?".
    pub fn answers_for(&self, place: &Text) -> Vec<String> {
        let of_others = || distinct(self.answers.values().flatten().cloned()).take(MOST_VERBS).collect();
        self.answers.get(place).cloned().unwrap_or_else(of_others)
    }

    /// Notes that a line did something at a prompt. `things` are the names that it may end in.
    pub fn learn(&mut self, place: &Text, line: &str, directions: &[String], things: &[String]) {
        let form_of = |names: &[String], slots: &[Spelling]| {
            let spellings = names.iter().flat_map(|name| slots.iter().map(move |(slot, spell)| (*slot, spell(name))));
            let verbs = spellings.filter_map(|(slot, spelt)| Some((line.strip_suffix(&spelt)?, slot)));
            let (verb, slot) =
                verbs.filter(|(verb, _)| verb.is_empty() || verb.ends_with(' ')).min_by_key(|it| it.0.len())?;
            Some(Form(format!("{verb}{slot}")))
        };
        let is_move = |form: &Form| !words::starts_with_one_of(form.verb(), &TAKE_VERBS);
        let move_form = form_of(directions, &DIRECTION_SLOTS).filter(is_move);
        // `n` may as well mean no.
        let is_plain_move = move_form.is_some() && line.len() > 1;
        let action = form_of(things, &ITEM_SLOTS[..5]).filter(|_| move_form.is_none());
        if !is_plain_move && action.is_none() {
            push_new(self.answers.entry(place.clone()).or_default(), line.to_owned());
        }
        if let Some(form) = move_form.filter(|_| !line.eq_ignore_ascii_case("n") || self.moves.is_empty()) {
            push_new(&mut self.moves, form);
        }
        if let Some(form) = action.filter(|new| self.actions.iter().all(|old| old.verb() != new.verb())) {
            self.actions.push(form);
        }
    }
}

fn push_new<T: PartialEq>(list: &mut Vec<T>, value: T) {
    if !list.contains(&value) {
        list.push(value);
    }
}

pub(crate) fn distinct(texts: impl IntoIterator<Item = String>) -> impl Iterator<Item = String> {
    let mut seen = FxHashSet::default();
    texts.into_iter().filter(move |text| seen.insert(text.clone()))
}

/// A text as it is, and in the letter cases that programs turn their input into.
pub(crate) fn spellings(text: &str) -> Vec<String> {
    distinct([text.to_owned(), text.to_lowercase(), title_case(text)]).collect()
}

/// Short enough to be typed.
pub(crate) fn is_phrase(text: &str) -> bool {
    let is_typed = |c: char| c.is_alphanumeric() || " '’-_.&#?,()/!+".contains(c);
    let has_words = text.contains(char::is_alphanumeric) || text == "?";
    text.len() <= 48
        && text.split(' ').count() <= 7
        && has_words
        && text.chars().all(is_typed)
        && !text.starts_with("__")
}

fn could_be_a_verb(text: &str) -> bool {
    let is_word = text.chars().all(|c| c.is_alphabetic() || c == ' ') && spaced(text).split_whitespace().count() <= 2;
    let is_other =
        words::direction_in(text).is_some() || wording::is_quitting(text) || has_any(text, "yes|no|item|none");
    is_word && text.len() > 1 && !is_other
}
