//! What the keys and names in students' programs mean, and Python's ways of changing letter case.

use crate::game::model::Direction;
use crate::text::name_key;

/// As `str.title` does it, so that `keeper's key` becomes `Keeper'S Key`.
pub(crate) fn title_case(text: &str) -> String {
    text.split_inclusive(|c: char| !c.is_alphabetic()).map(capitalized).collect()
}

pub(crate) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or_else(String::new, |first| first.to_uppercase().to_string() + &letters.as_str().to_lowercase())
}

/// The words of a key or an identifier, in lower case: `bossRoom` and `BOSS_ROOM` both give `boss` and `room`.
pub(crate) fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower_case = false;
    for c in name.chars().take(80) {
        spaced.extend((after_lower_case && c.is_uppercase()).then_some(' '));
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
        after_lower_case = c.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

pub(super) fn has_word(name: &str, list: &[&str]) -> bool {
    words(name).iter().any(|word| list.contains(&word.as_str()) || list.contains(&word.trim_end_matches('s')))
}

/// `North`, `n`, `go north` and `north_room` all mean north. `North:` does not, since no player types it.
pub(super) fn direction(key: &str) -> Option<Direction> {
    const FILLERS: [&str; 9] = ["go", "move", "walk", "head", "travel", "to", "exit", "room", "door"];
    if key.len() > 24 || key.trim() != key || key.contains(|c: char| !c.is_alphabetic() && !" _-".contains(c)) {
        return None;
    }
    Direction::parse(&words(key).into_iter().filter(|word| !FILLERS.contains(&word.as_str())).collect::<String>())
}

/// A text that stands where there is no item or no exit.
pub(crate) fn is_placeholder(text: &str) -> bool {
    const ALONE: [&str; 14] = [
        "empty", "null", "nil", "na", "n a", "nada", "no", "false", "0", "start", "blank", "wall", "dead end",
        "invalid",
    ];
    let words = words(text);
    let starts = |starts: &[&str]| words.first().is_some_and(|first| starts.contains(&first.as_str()));
    let is_denial = starts(&["no", "empty", "start", "starting", "there", "this"])
        && has_word(text, &["item", "room", "nothing", "exit"]);
    (words.is_empty() && text.is_ascii())
        || is_denial
        || starts(&["none", "nothing"])
        || ALONE.contains(&words.join(" ").as_str())
}

/// Short enough to be the name of something, and not a sentence about it.
pub(super) fn is_name(text: &str) -> bool {
    let words = text.split_whitespace().count();
    text.len() <= 80 && words <= 7 && !text.contains('\n') && !(words > 3 && text.ends_with(['.', '!', '?']))
}

/// The name of a room that stands only for leaving the game.
pub(super) fn means_quitting(name: &str) -> bool {
    matches!(words(name).concat().as_str(), "exit" | "quit" | "exitroom" | "exitgame" | "theexit")
}

pub(super) fn means_villain(name: &str) -> bool {
    has_word(name, &["villain", "villian", "villan", "boss", "enemy", "enemies", "monster", "foe", "dragon"])
}

pub(super) fn means_prose(name: &str) -> bool {
    has_word(
        name,
        &["text", "message", "msg", "hint", "story", "info", "detail", "dialogue", "flavor", "intro", "lore"],
    ) || name_key(name).contains("desc")
}

/// How surely a key or a variable holds the items: 2, 1 or 0.
pub(super) fn item_score(name: &str) -> u8 {
    const OTHERS: [&str; 12] = [
        "object",
        "loot",
        "content",
        "treasure",
        "thing",
        "pickup",
        "collectible",
        "collectable",
        "weapon",
        "artifact",
        "inventory",
        "clue",
    ];
    if has_word(name, &["item"]) { 2 } else { u8::from(has_word(name, &OTHERS)) }
}
