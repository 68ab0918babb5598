//! Splitting students' text into words, and the words that mean something on a map.

use crate::text::name_key;

pub(super) const START: &[&str] = &["start", "starting", "starts", "starter", "begin", "begins", "beginning", "spawn"];
pub(super) const VILLAIN: &[&str] = &["villain", "villian", "villan", "villains", "villians", "vilain", "antagonist"];
/// Words that often mean the villain, and sometimes do not.
pub(super) const FOE: &[&str] = &["boss", "enemy", "monster"];
pub(super) const ITEM: &[&str] = &["item", "items", "iteam"];

const COMMANDS: &[&str] = &[
    "add",
    "append",
    "ask",
    "assign",
    "break",
    "call",
    "change",
    "check",
    "continue",
    "declare",
    "define",
    "display",
    "do",
    "does",
    "elif",
    "else",
    "elseif",
    "endif",
    "endwhile",
    "for",
    "get",
    "if",
    "initialize",
    "input",
    "is",
    "let",
    "loop",
    "move",
    "otherwise",
    "output",
    "print",
    "prompt",
    "read",
    "remove",
    "repeat",
    "return",
    "say",
    "set",
    "show",
    "tell",
    "then",
    "until",
    "update",
    "validate",
    "while",
];

/// Without letter case, punctuation or a possessive `'s`.
pub(super) fn split(text: &str) -> Vec<String> {
    let key = name_key(text);
    let words = key.split(|c: char| !c.is_alphanumeric() && c != '\'');
    words.map(|word| word.trim_end_matches("'s").replace('\'', "")).filter(|word| !word.is_empty()).collect()
}

/// What two spellings of a name have in common, even with other spaces or with "the" in front.
pub(crate) fn key(text: &str) -> String {
    match split(text).as_slice() {
        [article, rest @ ..] if !rest.is_empty() && is(article, &["the", "a", "an"]) => rest.concat(),
        words => words.concat(),
    }
}

pub(super) fn is(word: &str, kinds: &[&str]) -> bool {
    kinds.contains(&word)
}

pub(super) fn has(words: &[String], kinds: &[&str]) -> bool {
    words.iter().any(|word| is(word, kinds))
}

pub(super) fn is_number(word: &str) -> bool {
    word.chars().all(|c| c.is_ascii_digit())
}

/// Whether a line reads like a step of pseudocode or of a flowchart.
pub(super) fn is_command(line: &str) -> bool {
    let words = split(line);
    let verb = words.iter().find(|word| !is_number(word) && *word != "step");
    let is_about_the_player = verb.is_some_and(|word| is(word, &["player", "user"])) && words.len() > 2;
    verb.is_some_and(|word| is(word, COMMANDS)) || is_about_the_player || line.contains("==")
}
