//! Guessing which of many names was meant, without comparing each typo with every name.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use crate::text::LONGEST_GUESSED;

/// Two keys are one slip apart only if they become the same once each has lost at most one character.
pub(super) struct SlipIndex {
    /// The hash of each such form of each key, with the key's number. Sorted.
    forms: Vec<(u64, usize)>,
}

impl SlipIndex {
    pub fn new<'k>(keys: impl Iterator<Item = &'k str>) -> Self {
        let short = keys.enumerate().filter(|(_, key)| key.chars().nth(LONGEST_GUESSED + 1).is_none());
        let mut forms: Vec<_> = short.flat_map(|(number, key)| forms(key).map(move |form| (form, number))).collect();
        forms.sort_unstable();
        Self { forms }
    }

    /// In order, the numbers of the keys that are one slip from this one, and perhaps of a few others.
    pub fn near(&self, key: &str) -> Vec<usize> {
        let sharing = |form| {
            let from = &self.forms[self.forms.partition_point(|&(other, _)| other < form)..];
            from.iter().take_while(move |&&(other, _)| other == form).map(|&(_, number)| number)
        };
        let mut numbers: Vec<usize> = forms(key).take(LONGEST_GUESSED + 1).flat_map(sharing).collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }
}

/// The hash of a key, and of the key without each of its characters.
fn forms(key: &str) -> impl Iterator<Item = u64> + '_ {
    let gaps = std::iter::once((0, 0)).chain(key.char_indices().map(|(at, c)| (at, at + c.len_utf8())));
    gaps.map(|(start, end)| {
        let mut hasher = FxHasher::default();
        key[..start].bytes().chain(key[end..].bytes()).for_each(|byte| hasher.write_u8(byte));
        hasher.finish()
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::SlipIndex;

    proptest! {
        #[test]
        fn no_key_one_slip_away_is_missed(keys in prop::collection::vec("[abé]{1,5}", 1..30), typed in "[abé]{1,5}") {
            let near = SlipIndex::new(keys.iter().map(String::as_str)).near(&typed);
            for (number, key) in keys.iter().enumerate() {
                prop_assert!(strsim::osa_distance(key, &typed) > 1 || near.contains(&number));
            }
        }
    }
}
