//! Names that stay distinct, and still read well, when a map has more rooms than its theme.

use rustc_hash::{FxHashMap, FxHashSet};

use super::sampling::Sampling;
use super::theme::Theme;
use crate::game::engine::Stream;
use crate::text::{name_key, tidy};

/// The names in use for one kind of thing.
#[derive(Default)]
pub(super) struct Register {
    taken: FxHashSet<String>,
    /// The last number put after each name.
    numbers: FxHashMap<String, usize>,
}

impl Register {
    pub fn is_taken(&self, name: &str) -> bool {
        self.taken.contains(&name_key(name))
    }

    /// The name itself, or as a last resort the name, the separator and a number.
    pub fn claim(&mut self, name: &str, separator: char) -> String {
        let mut distinct = name.to_owned();
        while !self.taken.insert(name_key(&distinct)) {
            let number = self.numbers.entry(name_key(name)).or_insert(1);
            *number += 1;
            distinct = format!("{name}{separator}{number}");
        }
        distinct
    }
}

/// The parts of a large map: `Gull Point`, then `Upper Gull Point` once every pair of words has been used.
pub(super) struct Districts<'t> {
    pairs: Vec<(&'t str, &'t str)>,
}

impl<'t> Districts<'t> {
    const RANKS: [&'static str; 9] = ["", "Upper", "Lower", "Old", "New", "Inner", "Outer", "Great", "Little"];
    /// Of each list, which is more than the largest map has a use for.
    const MOST_WORDS: usize = 100;

    pub fn new(theme: &'t Theme, stream: &mut Stream) -> Self {
        let [first, second] = theme.districts.each_ref().map(|words| words.iter().take(Self::MOST_WORDS));
        let pairs = first.flat_map(|first| second.clone().map(move |second| (first.as_str(), second.as_str())));
        Self { pairs: stream.shuffled(pairs) }
    }

    /// A name as it is in a district. District 0 has the theme's own names.
    pub fn qualify(&self, name: &str, district: usize) -> String {
        let Some(index) = district.checked_sub(1).filter(|_| !self.pairs.is_empty()) else { return name.to_owned() };
        let (first, second) = self.pairs[index % self.pairs.len()];
        let rank = Self::RANKS[index / self.pairs.len() % Self::RANKS.len()];
        tidy(&format!("{rank} {first} {second} {name}"))
    }
}

/// `the Wrecker` for `The Wrecker`, to stand inside a sentence.
pub(super) fn in_sentence(name: &str) -> String {
    name.strip_prefix("The ").map_or_else(|| name.to_owned(), |rest| format!("the {rest}"))
}
