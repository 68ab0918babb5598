//! Text that only names directions, such as `North`, `E / W` or `↔`.

use crate::formats::drawing::words;
use crate::game::model::Direction::{self, East, North, South, West};

const FILLER: &[&str] = &["go", "to", "and", "or", "move", "door", "exit", "exits"];

/// The directions in a text. It is empty if the text says anything else.
pub(super) fn directions(text: &str) -> Vec<Direction> {
    let words = words::split(text);
    let named = words.iter().filter(|word| !words::is(word, FILLER)).map(|word| direction(word));
    match named.collect::<Option<Vec<Direction>>>() {
        Some(named) if named.is_empty() => drawn(text),
        Some(named) => match named[..] {
            // "North East" is one direction, and "North South" is two.
            [North | South, East | West] => Direction::parse(text).map_or(named, |diagonal| vec![diagonal]),
            _ => named,
        },
        None => Vec::new(),
    }
}

pub(super) fn direction(word: &str) -> Option<Direction> {
    let spelt = match word {
        "left" => "west",
        "right" => "east",
        word => word,
    };
    Direction::parse(spelt).or_else(|| Direction::COMPASS.into_iter().find(|it| is_misspelling(word, it.name())))
}

/// One letter is wrong, but not the first: a vest, a chest and a beast are all things that games have.
fn is_misspelling(word: &str, name: &str) -> bool {
    let is_another_word = word.len() < 4 || words::is(word, &["easy", "went", "wept", "sooth"]);
    !is_another_word && word.len() <= 6 && word.get(..1) == name.get(..1) && strsim::osa_distance(word, name) == 1
}

/// The directions of arrows that are made of characters.
fn drawn(text: &str) -> Vec<Direction> {
    let of_character = |c: char| -> &[Direction] {
        match c {
            '↔' | '⟷' | '⇄' | '⇆' | '⇔' | '⬌' | '⟺' | '—' | '─' | '═' => &[East, West],
            '↕' | '⇅' | '⇵' | '⇕' | '⬍' | '|' | '│' | '║' => &[North, South],
            '→' | '⟶' | '⇒' | '➡' | '➔' | '►' | '>' => &[East],
            '←' | '⟵' | '⇐' | '⬅' | '◄' | '<' => &[West],
            '↑' | '⇑' | '⬆' | '▲' | '^' => &[North],
            '↓' | '⇓' | '⬇' | '▼' => &[South],
            _ => &[],
        }
    };
    let found: Vec<Direction> = text.chars().flat_map(of_character).copied().collect();
    if found.is_empty() && text.contains("--") { vec![East, West] } else { found }
}
