//! The states seen so far, bit-packed end to end in one vector.

use std::hash::Hasher;
use std::ops::{Range, RangeInclusive};

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use super::slots::Reserve;

#[derive(Clone, Copy)]
struct Field {
    word: usize,
    shift: u32,
    /// Zero for a slot that is not stored.
    mask: u64,
    least: i32,
}

impl Field {
    fn read(self, words: &[u64]) -> i32 {
        self.least + ((words[self.word] >> self.shift) & self.mask) as i32
    }
}

pub(in crate::proof::solve) struct Table {
    fields: Vec<Field>,
    /// The bits of each word that tell states apart: all but the reserves'.
    key_masks: Vec<u64>,
    reserves: Vec<Reserve>,
    copies: Vec<Range<usize>>,
    words: Vec<u64>,
    /// The latest state with each key.
    latest: HashTable<u32>,
    /// For each state, the one before it with the same key. Empty without reserves.
    earlier: Vec<Option<u32>>,
    packed: Vec<u64>,
    sorted: Vec<i32>,
}

impl Table {
    /// `fixed` slots take no room and always read as the value given. A state counts as seen if an earlier one
    /// differs from it only by having no less of each of the `reserves`. The places of an item's `copies` are kept
    /// sorted, so all that tells states apart is how many are in each place.
    pub fn new(
        ranges: &[RangeInclusive<i32>],
        fixed: &[(usize, i32)],
        reserves: &[Reserve],
        copies: &[Range<usize>],
    ) -> Self {
        let mut ranges = ranges.to_vec();
        for &(slot, value) in fixed {
            ranges[slot] = value..=value;
        }
        let (mut word, mut used) = (0, 0);
        let place = |range: &RangeInclusive<i32>| {
            let bits = u32::BITS - range.end().abs_diff(*range.start()).leading_zeros();
            if used + bits >= u64::BITS {
                (word, used) = (word + 1, 0);
            }
            used += bits;
            Field { word, shift: used - bits, mask: (1 << bits) - 1, least: *range.start() }
        };
        let fields: Vec<Field> = ranges.iter().map(place).collect();
        let mut key_masks = vec![u64::MAX; word + 1];
        for field in reserves.iter().map(|reserve| fields[reserve.slot]) {
            key_masks[field.word] &= !(field.mask << field.shift);
        }
        let (words, latest, earlier, packed) = (Vec::new(), HashTable::new(), Vec::new(), vec![0; word + 1]);
        Self {
            fields,
            key_masks,
            reserves: reserves.to_vec(),
            copies: copies.to_vec(),
            words,
            latest,
            earlier,
            packed,
            sorted: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.words.len() / self.packed.len()
    }

    /// What keeping one more state costs of the budget, which thereby bounds memory too.
    pub fn cost_of_state(&self) -> u64 {
        4 + 2 * self.packed.len() as u64
    }

    pub fn read(&self, state: usize, slots: &mut [i32]) {
        let words = row(&self.words, self.packed.len(), state as u32);
        slots.iter_mut().zip(&self.fields).for_each(|(slot, field)| *slot = field.read(words));
    }

    /// The number of the state, or of the earlier one that covers it.
    pub fn find(&mut self, slots: &[i32]) -> Option<usize> {
        let mut slots = slots;
        if !self.copies.is_empty() {
            slots.clone_into(&mut self.sorted);
            self.copies.iter().for_each(|copies| self.sorted[copies.clone()].sort_unstable());
            slots = &self.sorted;
        }
        self.packed.fill(0);
        for (&value, field) in slots.iter().zip(&self.fields) {
            self.packed[field.word] |= ((value - field.least) as u64 & field.mask) << field.shift;
        }
        let state_of = |state| row(&self.words, self.packed.len(), state);
        let same = |&state: &u32| same_key(state_of(state), &self.packed, &self.key_masks);
        let latest = *self.latest.find(hash(&self.packed, &self.key_masks), same)?;
        let covers = |&state: &u32| {
            self.reserves.iter().all(|&Reserve { slot, lose_at }| {
                self.fields[slot].read(state_of(state)).abs_diff(lose_at) >= slots[slot].abs_diff(lose_at)
            })
        };
        // Looking only at the last few keeps each try cheap. A state kept needlessly does no harm.
        let rivals = std::iter::successors(Some(latest), |&state| *self.earlier.get(state as usize)?);
        rivals.take(MOST_RIVALS).find(covers).map(|state| state as usize)
    }

    /// The number of the state, and whether it is new.
    pub fn insert(&mut self, slots: &[i32]) -> (usize, bool) {
        if let Some(state) = self.find(slots) {
            return (state, false);
        }
        let state = self.len() as u32;
        self.words.extend(&self.packed);
        let Self { words, packed, key_masks, .. } = self;
        let same = |&other: &u32| same_key(row(words, packed.len(), other), packed, key_masks);
        let rehash = |&other: &u32| hash(row(words, packed.len(), other), key_masks);
        let latest = self.latest.entry(hash(packed, key_masks), same, rehash).or_insert(state).into_mut();
        let earlier = std::mem::replace(latest, state);
        if !self.reserves.is_empty() {
            self.earlier.push((earlier != state).then_some(earlier));
        }
        (state as usize, true)
    }
}

const MOST_RIVALS: usize = 256;

fn row(words: &[u64], width: usize, state: u32) -> &[u64] {
    &words[state as usize * width..][..width]
}

fn same_key(one: &[u64], other: &[u64], masks: &[u64]) -> bool {
    one.iter().zip(other).zip(masks).all(|((one, other), mask)| (one ^ other) & mask == 0)
}

fn hash(words: &[u64], masks: &[u64]) -> u64 {
    let mut hasher = FxHasher::default();
    words.iter().zip(masks).for_each(|(word, mask)| hasher.write_u64(word & mask));
    hasher.finish()
}
