//! Finding the names of a map's rooms or items in a sentence.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::formats::drawing::words;

const LONGEST_NAME: usize = 8;

/// The room that each name belongs to, or `None` for a name that several have.
pub(super) struct Names(FxHashMap<String, Option<usize>>);

pub(super) struct Mention {
    pub room: Option<usize>,
    pub words: Range<usize>,
}

impl Names {
    pub fn new<'n>(names: impl IntoIterator<Item = (usize, &'n str)>) -> Self {
        let (mut whole, mut short) = (FxHashMap::default(), FxHashMap::default());
        let add = |rooms: &mut FxHashMap<String, Option<usize>>, key: &str, room| {
            rooms
                .entry(key.to_owned())
                .and_modify(|other| *other = other.filter(|&it| it == room))
                .or_insert(Some(room));
        };
        for (room, name) in names {
            let key = words::key(name);
            add(&mut whole, &key, room);
            // The map's "Library Room" is the storyboard's "library".
            key.strip_suffix("room").filter(|_| name.contains(' ')).inspect(|rest| add(&mut short, rest, room));
        }
        short.extend(whole);
        Self(short)
    }

    /// Where two names overlap, the longer is meant.
    pub fn mentions(&self, words: &[String]) -> Vec<Mention> {
        let (mut found, mut start) = (Vec::new(), 0);
        while start < words.len() {
            let mention = self.mention_at(words, start);
            start = mention.as_ref().map_or(start + 1, |it| it.words.end);
            found.extend(mention);
        }
        found
    }

    pub fn mention_at(&self, words: &[String], start: usize) -> Option<Mention> {
        let mut key = String::new();
        let ends = words.iter().enumerate().skip(start).take(LONGEST_NAME).filter_map(|(last, word)| {
            key.push_str(word);
            self.0.get(&key).map(|&room| Mention { room, words: start..last + 1 })
        });
        ends.last()
    }
}
