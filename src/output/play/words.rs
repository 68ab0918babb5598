//! Reading what a player typed, and wording what the game says back.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::text::{name_key, printable, tidy};

/// The key of a name or a line as it is shown, so that a command copied from the screen means what it says.
pub(super) fn key(text: &str) -> String {
    name_key(&printable(&tidy(text)))
}

/// A line without what pasting and habit add: colour codes, invisible characters, a prompt, quotes around it, a full stop.
pub(super) fn cleaned(line: &str) -> String {
    let is_invisible = |c: char| {
        (c.is_control() && !c.is_whitespace())
            || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
    };
    let visible: String =
        anstream::adapter::strip_str(line).flat_map(str::chars).filter(|&c| !is_invisible(c)).collect();
    let is_padding = |c: char| c.is_whitespace() || "\"'`‘’“”".contains(c);
    let started = visible.trim_start_matches(|c| is_padding(c) || c == '>');
    tidy(started.trim_end_matches(|c| is_padding(c) || ".!,;".contains(c)))
}

/// The words that matter in a name: no articles, accents or punctuation.
pub(super) fn essentials(name: &str) -> Vec<String> {
    let bare: String = name_key(name).nfd().filter(|&c| !is_combining_mark(c) && c != '\'').collect();
    let words = bare.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !matches!(*word, "" | "the" | "a" | "an")).map(str::to_owned).collect()
}

/// An item's name as it stands in a sentence.
pub(super) fn the(name: &str) -> String {
    let first_word = name_key(name.split(' ').next().unwrap_or_default());
    let has_article = name.contains(' ') && ["the", "a", "an", "some", "your", "my"].contains(&first_word.as_str());
    if has_article { name.to_owned() } else { format!("the {name}") }
}

/// Names with commas between them. A list too long to read each turn ends in `and 12 more`.
pub(super) fn list<'n>(names: impl ExactSizeIterator<Item = &'n str>) -> String {
    const SHOWN: usize = 24;
    let more = names.len().saturating_sub(SHOWN);
    let shown = names.take(SHOWN).collect::<Vec<_>>().join(", ");
    if more == 0 { shown } else { format!("{shown} and {more} more") }
}
