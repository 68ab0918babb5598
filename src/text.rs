//! Small jobs on users' text: matching names, guessing at typos, and making it safe to show.

use std::borrow::Cow;
use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;

/// A name without surrounding or repeated spaces.
pub(crate) fn tidy(name: &str) -> String {
    let is_tidy = |before: u8, byte: u8| (byte.is_ascii_graphic() || (byte == b' ' && before != b' ')).then_some(byte);
    if name.bytes().try_fold(b' ', is_tidy).is_some_and(|last| last != b' ') {
        return name.to_owned();
    }
    let mut tidied = String::with_capacity(name.len());
    for word in name.split_whitespace() {
        if !tidied.is_empty() {
            tidied.push(' ');
        }
        tidied.push_str(word);
    }
    tidied
}

/// What two spellings of one name have in common: no letter case, spacing, accent form or curl in a quote.
pub(crate) fn name_key(name: &str) -> String {
    let mut key = tidy(name);
    if key.is_ascii() {
        key.make_ascii_lowercase();
        return key;
    }
    let straighten = |c| match c {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        other => other,
    };
    caseless::default_case_fold_str(&key.nfkd().map(straighten).collect::<String>()).nfkc().collect()
}

/// The candidate that a mistyped word most likely meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Guess<'a> {
    pub index: usize,
    pub name: &'a str,
    /// A small typo that could mean nothing else, so that it can be corrected without asking.
    pub sure: bool,
    /// Another candidate that is just as near.
    rival: Option<&'a str>,
}

impl Guess<'_> {
    pub fn question(self) -> String {
        let names = std::iter::once(self.name).chain(self.rival).map(|name| format!("`{name}`"));
        format!("Did you mean {}?", join(names, "or"))
    }
}

/// In characters. No guess is made at a longer text.
pub(crate) const LONGEST_GUESSED: usize = 80;

pub(crate) fn guess<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<Guess<'a>> {
    let short = candidates.into_iter().enumerate().filter(|(_, name)| name.len() <= 4 * LONGEST_GUESSED);
    guess_by_keys(&name_key(typed), short.map(|(index, name)| (index, name, name_key(name))))
}

/// The same, for a [`name_key`] among candidates that each have their index, their name and its key.
pub(crate) fn guess_by_keys<'a>(
    typed: &str,
    candidates: impl Iterator<Item = (usize, &'a str, impl AsRef<str>)>,
) -> Option<Guess<'a>> {
    let length = typed.chars().count();
    if length == 0 || length > LONGEST_GUESSED {
        return None;
    }
    let tolerance = 1 + usize::from(length > 4) + usize::from(length > 11);
    let mut best: Option<(usize, Guess<'a>)> = None;
    for (index, name, key) in candidates {
        let key = key.as_ref();
        let near = key.chars().count().abs_diff(length) <= tolerance;
        let distance = match near.then(|| slips(typed, key)) {
            Some(distance) if distance <= tolerance && distance < length => distance,
            _ if length >= 3 && key.split(' ').any(|word| word == typed) => tolerance + 1,
            _ => continue,
        };
        match &mut best {
            Some((least, first)) if distance == *least => {
                (first.sure, first.rival) = (false, first.rival.or(Some(name)));
            }
            Some((least, _)) if distance > *least => {}
            _ => best = Some((distance, Guess { index, name, sure: is_typo(typed, key, distance), rival: None })),
        }
    }
    best.map(|(_, guess)| guess)
}

/// The characters to add, remove, change or swap to make one text of the other.
pub(crate) fn slips(one: &str, other: &str) -> usize {
    let shared = |pair: (char, char)| (pair.0 == pair.1).then(|| pair.0.len_utf8());
    let start: usize = one.chars().zip(other.chars()).map_while(shared).sum();
    let (one, other) = (&one[start..], &other[start..]);
    let end: usize = one.chars().rev().zip(other.chars().rev()).map_while(shared).sum();
    strsim::osa_distance(&one[..one.len() - end], &other[..other.len() - end])
}

/// A sentence to follow another, or nothing.
pub(crate) fn did_you_mean(name: Option<&str>) -> String {
    name.map(|name| format!(" Did you mean `{name}`?")).unwrap_or_default()
}

/// "Cell 3" beside "Cell 2", or "East Wing" beside "West Wing", is more likely a room not yet written than a typo.
fn is_typo(typed: &str, meant: &str, distance: usize) -> bool {
    let digits = |text: &str| text.chars().filter(char::is_ascii_digit).collect::<String>();
    let mut differing = typed.split(' ').zip(meant.split(' ')).filter(|(one, other)| one != other);
    distance <= (typed.chars().count() / 4).min(2)
        && digits(typed) == digits(meant)
        && differing.all(|(one, other)| {
            one.len().max(other.len()) > 2 && (distance == 1 || one.chars().next() == other.chars().next())
        })
}

/// Text with every character that could steer a terminal or break XML replaced by a visible one.
/// Line feeds and tabs stay.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if text.chars().all(|c| stand_in(c).is_none()) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.chars().map(|c| stand_in(c).unwrap_or(c)).collect())
}

/// The same, without a copy where nothing is replaced.
pub(crate) fn made_printable(text: String) -> String {
    if let Cow::Owned(safe) = printable(&text) { safe } else { text }
}

fn stand_in(c: char) -> Option<char> {
    const CONTROL_PICTURES: u32 = 0x2400;
    match c {
        '\n' | '\t' => None,
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + c as u32),
        '\x7f'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => {
            Some(char::REPLACEMENT_CHARACTER)
        }
        _ => None,
    }
}

/// The start of a text that may be too long to quote in a message.
pub(crate) fn excerpt(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(60) {
        Some((end, _)) => Cow::Owned(format!("{}…", tidy(&text[..end]))),
        None if text.contains('\n') => Cow::Owned(tidy(text)),
        None => Cow::Borrowed(text),
    }
}

pub(crate) fn capitalised(sentence: &str) -> String {
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The cause of an error without its "(os error 2)".
pub(crate) fn cause(error: &std::io::Error) -> String {
    let text = error.to_string();
    // The system starts its words with a capital. Ours are already as they should be.
    match error.raw_os_error() {
        Some(code) => text.trim_end_matches(&format!(" (os error {code})")).to_lowercase(),
        None => text,
    }
}

/// `1 room`, `8 rooms`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`, with `and` or `or` as the conjunction.
pub(crate) fn join<T: Display>(parts: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let parts: Vec<String> = parts.into_iter().map(|part| part.to_string()).collect();
    match parts.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => parts.concat(),
    }
}

/// Like [`join`] with `and`, but a long list ends in `and 12 more`.
pub(crate) fn join_some<T: Display>(parts: impl IntoIterator<Item = T>) -> String {
    let mut parts = parts.into_iter();
    let mut shown: Vec<String> = parts.by_ref().take(8).map(|part| part.to_string()).collect();
    match parts.count() {
        0 => {}
        more => shown.push(format!("{more} more")),
    }
    join(shown, "and")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_match_across_case_spacing_and_accent_forms() {
        assert_eq!(name_key("  CAFE\u{301}   Royal "), name_key("café royal"));
        assert_eq!(name_key("Straße"), name_key("STRASSE"));
        assert_eq!(name_key("Mayor’s Seal"), name_key("mayor's seal"));
        assert_ne!(name_key("Cafe"), name_key("Café"));
    }

    #[test]
    fn a_guess_is_sure_only_without_a_rival_or_another_number() {
        let guessed = |typed, names: &[&'static str]| guess(typed, names.iter().copied()).map(|g| (g.name, g.sure));
        assert_eq!(guessed("Cloistre", &["Cellar", "Cloister"]), Some(("Cloister", true)));
        assert_eq!(guessed("Hell", &["Hall", "Well"]), Some(("Hall", false)));
        assert_eq!(guessed("Cell 3", &["Cell 2"]), Some(("Cell 2", false)));
        assert_eq!(guessed("East Wing", &["West Wing"]), Some(("West Wing", false)));
        assert_eq!(guessed("Ward B", &["Ward A"]), Some(("Ward A", false)));
        assert_eq!(guessed("Garden", &["Roof Garden"]), Some(("Roof Garden", false)));
        assert_eq!(guessed("Attic", &["Cellar"]), None);
        assert_eq!(guess("est", ["north", "east", "west"]).unwrap().question(), "Did you mean `east` or `west`?");
    }

    #[test]
    fn control_characters_become_visible() {
        assert_eq!(printable("a\x1b[2J\u{9b}\r\n\tb"), "a␛[2J\u{fffd}␍\n\tb");
    }
}
