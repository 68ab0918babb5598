//! The names that a design declares, and references to them.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::spelling::SlipIndex;
use crate::diagnostic::{Diagnostic, Fix, Rule};
use crate::formats::yaml::{Node, Reader, quote};
use crate::game::model::{Id, Span};
use crate::text::{Guess, excerpt, guess_by_keys, join_some, name_key, slips};

/// The declared names of one sort of thing, in the order of their ids.
pub(super) struct SymbolTable<I> {
    sort: Sort,
    /// For each key, its place in `declared`.
    places: FxHashMap<String, usize>,
    declared: Vec<(String, Span, I)>,
    /// The keys in that order, and their index. Made for the first typo.
    spellings: OnceCell<(Vec<String>, SlipIndex)>,
}

#[derive(Clone, Copy)]
pub(super) struct Sort {
    pub noun: &'static str,
    pub rule: Rule,
    pub how_to_declare: &'static str,
}

impl Sort {
    pub const ROOM: Self = Self { noun: "room", rule: Rule::UNKNOWN_ROOM, how_to_declare: "Add it under `rooms`" };
    pub const ITEM: Self = Self::named("item", "Put it in a room, or add it under the top-level `items`");
    pub const FLAG: Self = Self::named("flag", "Add it to `flags`");
    pub const COUNTER: Self = Self::named("counter", "Add it under `counters`");
    pub const RANDOM: Self = Self::named("random", "Add it under `random`");
    pub const TYPE: Self = Self::named("type", "Add it under `types`");

    const fn named(noun: &'static str, how_to_declare: &'static str) -> Self {
        Self { noun, rule: Rule::UNKNOWN_NAME, how_to_declare }
    }
}

impl<I: Id> SymbolTable<I> {
    pub fn new(sort: Sort) -> Self {
        Self { sort, places: FxHashMap::default(), declared: Vec::new(), spellings: OnceCell::new() }
    }

    /// The next id, or the id and place of an earlier declaration.
    pub fn declare(&mut self, name: &str, span: Span) -> Result<I, (I, Span)> {
        self.declare_as(I::new(self.declared.len()), name, span)
    }

    /// For items, whose copies take up ids that have no name of their own.
    pub fn declare_as(&mut self, id: I, name: &str, span: Span) -> Result<I, (I, Span)> {
        let place = *self.places.entry(name_key(name)).or_insert(self.declared.len());
        if let Some(&(_, first, earlier)) = self.declared.get(place) {
            return Err((earlier, first));
        }
        self.declared.push((name.to_owned(), span, id));
        self.spellings.take();
        Ok(id)
    }

    pub fn find(&self, name: &str) -> Option<I> {
        self.places.get(&name_key(name)).map(|&place| self.declared[place].2)
    }

    pub fn span_of(&self, name: &str) -> Option<Span> {
        self.places.get(&name_key(name)).map(|&place| self.declared[place].1)
    }

    fn all(&self) -> impl ExactSizeIterator<Item = &str> {
        self.declared.iter().map(|(name, ..)| name.as_str())
    }

    fn guess(&self, reader: &mut Reader<'_>, name: &str) -> Option<Guess<'_>> {
        let (keys, index) = self.spellings.get_or_init(|| {
            let keys: Vec<String> = self.all().map(name_key).collect();
            let index = SlipIndex::new(keys.iter().map(String::as_str));
            (keys, index)
        });
        let (typed, candidate) = (name_key(name), |place: usize| (place, &*self.declared[place].0, &keys[place]));
        let mut near = index.near(&typed);
        reader.spend_comparisons(near.len())?;
        near.retain(|&place| slips(&typed, &keys[place]) <= 1);
        if near.is_empty() {
            reader.spend_comparisons(keys.len())?;
            near.extend(0..keys.len());
        }
        guess_by_keys(&typed, near.into_iter().map(candidate))
    }

    /// The finding for a name that is not declared, and the name it may have meant.
    pub fn unknown(&self, reader: &mut Reader<'_>, name: &str, span: Span) -> (Diagnostic, Option<Guess<'_>>) {
        let Sort { noun, rule, how_to_declare } = self.sort;
        let guess = self.guess(reader, name);
        let help = match guess {
            Some(guess) => guess.question(),
            None if self.declared.is_empty() || self.declared.len() > 30 => format!("{how_to_declare}."),
            None => {
                format!(
                    "{how_to_declare}, or use one that exists. The design has {}.",
                    join_some(self.all().map(excerpt))
                )
            }
        };
        (Diagnostic::new(rule, span, format!("there is no {noun} called `{}`", excerpt(name)), help), guess)
    }

    /// The thing that a scalar names. A mistyped name is reported, and then read as the one it surely meant.
    pub fn resolve(&self, reader: &mut Reader<'_>, node: &Node) -> Option<I> {
        if let Some(id) = node.text().and_then(|name| self.find(name)).filter(|_| reader.is_sound_name(node)) {
            return Some(id);
        }
        let noun = self.sort.noun;
        let name = reader.name(node, &format!("the {noun}'s name"))?;
        let with_comment = reader.with_comment(node).and_then(|(span, whole)| Some((span, whole, self.find(whole)?)));
        if let Some((span, whole, id)) = with_comment {
            let message = format!("`{whole}` is cut short by `#`, which starts a comment, so it reads as `{name}`");
            let help = format!("Put the name in quotes: `{}`", quote(whole));
            let fix = Fix::replace("put the name in quotes", span, quote(whole), true);
            reader.report(Diagnostic::new(self.sort.rule, span, message, help).with_proposal(fix));
            return Some(id);
        }
        if let Some(id) = self.find(&name) {
            return Some(id);
        }
        let (fault, guess) = self.unknown(reader, &name, node.span);
        reader.report(fault.with_proposal(guess.map(|guess| Reader::correction(node, guess))));
        guess.filter(|guess| guess.sure).map(|guess| self.declared[guess.index].2)
    }
}
