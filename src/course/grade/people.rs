//! Comparing people's names and numbers, which no two systems write alike.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::text::{name_key, printable, tidy};

pub(super) fn one_line(text: &str) -> String {
    printable(&tidy(text)).into_owned()
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Letters and digits alone, in one case.
pub(super) fn squashed(text: &str) -> String {
    name_key(text).chars().filter(|c| c.is_alphanumeric()).collect()
}

/// The same, without accents.
pub(super) fn folded(text: &str) -> String {
    let mut plain = String::new();
    for letter in squashed(text).nfd().filter(|&c| !is_combining_mark(c)) {
        // Unicode takes these for letters of their own.
        match letter {
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' | 'ð' => plain.push('d'),
            'ı' => plain.push('i'),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'þ' => plain.push_str("th"),
            other => plain.push(other),
        }
    }
    plain
}

/// A name in every order that keeps its words together, so that a family name of any length may come first or last.
pub(super) fn orders(name: &str) -> Vec<String> {
    const MOST_WORDS: usize = 12;
    let words: Vec<&str> = name.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    (0..words.len().min(MOST_WORDS)).map(|first| [&words[first..], &words[..first]].concat().join(" ")).collect()
}

/// Whether every word of one name is in the other.
pub(super) fn may_be_one_person(one: &str, other: &str) -> bool {
    let words = |name: &str| -> Vec<String> {
        name.split([' ', ',', '-', '_']).map(folded).filter(|word| !word.is_empty()).collect()
    };
    let is_within = |few: &[String], many: &[String]| !few.is_empty() && few.iter().all(|word| many.contains(word));
    let (one, other) = (words(one), words(other));
    is_within(&one, &other) || is_within(&other, &one) || one.concat() == other.concat()
}

/// An id, whatever a spreadsheet has done to it: `012` may come back as `12` or `12.0`.
pub(super) fn id_key(id: &str) -> String {
    let id = name_key(id.trim_start_matches('#'));
    let number = id.strip_suffix(".0").unwrap_or(&id);
    if is_number(number) { format!("{:0>1}", number.trim_start_matches('0')) } else { id }
}

/// Whether a name has the word for a team in it, in one of the commoner languages of courses.
pub(super) fn names_a_team(name: &str) -> bool {
    const WORDS: [&str; 9] = ["team", "group", "gruppe", "groupe", "grupo", "gruppo", "groep", "equipe", "equipo"];
    name.split(|c: char| !c.is_alphabetic()).any(|word| WORDS.contains(&folded(word).as_str()))
}
