//! Cutting the text of a box at its line breaks, brackets and dashes.

use crate::formats::drawing::words::{self, ITEM, VILLAIN};
use crate::limits;
use crate::text::tidy;

pub(super) struct Piece {
    pub text: String,
    /// At least one.
    pub words: Vec<String>,
    /// Only a line break stands before it, so it may carry on what the last piece began.
    pub may_continue: bool,
    pub follows_comma: bool,
    /// A colon or a dash follows it.
    pub is_key: bool,
}

pub(super) fn cut(text: &str) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let (mut may_continue, mut follows_comma) = (false, false);
    for stretch in with_plain_separators(text).split_inclusive(is_separator) {
        let text = tidy(without_number(stretch.trim_end_matches(is_separator).trim()));
        let words = words::split(&text);
        if !words.is_empty() {
            pieces.push(Piece { text, words, may_continue, follows_comma, is_key: false });
            (may_continue, follows_comma) = (true, false);
        }
        if let Some(last) = pieces.last_mut() {
            last.is_key |= stretch.ends_with(':');
        }
        may_continue &= stretch.ends_with('\n');
        follows_comma |= stretch.ends_with(',');
    }
    pieces.truncate(limits::LABEL_PIECES);
    pieces
}

fn is_separator(c: char) -> bool {
    "\n()[]{}“”\":;|,<>".contains(c)
}

/// Drops the "1." or "#1" in front of a name.
fn without_number(text: &str) -> &str {
    let is_number = |word: &str| {
        let digits = word.strip_prefix('#').or(word.strip_suffix('.'));
        digits.is_some_and(words::is_number)
    };
    text.split_once(' ').filter(|(first, _)| is_number(first)).map_or(text, |(_, rest)| rest)
}

/// Writes each way of setting a value apart from its key as a colon, and a run of spaces as a line break.
fn with_plain_separators(text: &str) -> String {
    let replacements = [
        ("\u{a0}", " "),
        ("   ", "\n"),
        ("\t", "\n"),
        (" / ", ";"),
        ("◆", "Item:"),
        ("->", ":"),
        ("- ", ":"),
        (" -", ":"),
        ("-\n", ":"),
        ("–", ":"),
        ("—", ":"),
        ("=", ":"),
        ("→", ":"),
    ];
    let text: String = text.chars().take(limits::NAME_CHARS).collect();
    let text = replacements.iter().fold(text, |text, (from, to)| text.replace(from, to));
    let mut previous = String::new();
    let tokens = text.split_inclusive([' ', '\n', '(', '[', ';']).map(|token| {
        let is_denied = std::mem::replace(&mut previous, token.trim().to_lowercase()) == "no";
        as_key(token).filter(|_| !is_denied).unwrap_or_else(|| token.to_owned())
    });
    tokens.collect()
}

/// "Item" starts a piece wherever it stands, and so does "Villain:".
fn as_key(token: &str) -> Option<String> {
    let (word, rest) = token.split_at(token.find(|c: char| !c.is_alphabetic()).unwrap_or(token.len()));
    let lowered = word.to_lowercase();
    let is_key = words::is(&lowered, ITEM) || (rest.starts_with([':', '-']) && words::is(&lowered, VILLAIN));
    is_key.then(|| format!("\n{word}:{}", rest.trim_start_matches('-').trim_start_matches("(s)")))
}
