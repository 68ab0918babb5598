//! What the words of commands and the names of variables usually mean.

use crate::course::playtest::wording::spaced;
use crate::formats::python::words;
use crate::game::model::Direction;

pub(crate) const MOVE_VERBS: [&str; 10] =
    ["go", "move", "walk", "travel", "head", "run", "swim", "fly", "sail", "drive"];
pub(crate) const TAKE_VERBS: [&str; 12] =
    ["get", "take", "pick up", "grab", "collect", "pickup", "add", "pick", "acquire", "loot", "search", "retrieve"];
/// Verbs that may need two objects or a special one, so that a game which has one may hide more than was found.
pub(crate) const PUZZLE_VERBS: &str = "use|combine|craft|unlock|open|give|attack|fight|talk|put|place|equip|cast|solve";

/// Words for directions beyond the built-in ten. Opposites stand side by side.
pub(crate) const OTHER_DIRECTIONS: [&str; 18] = [
    "left",
    "right",
    "forward",
    "back",
    "forwards",
    "backwards",
    "ahead",
    "astern",
    "port",
    "starboard",
    "fore",
    "aft",
    "in",
    "out",
    "upstairs",
    "downstairs",
    "inside",
    "outside",
];

pub(crate) fn direction(word: &str) -> Option<&'static str> {
    let others = OTHER_DIRECTIONS.into_iter().chain(["backward", "straight"]);
    Direction::parse(word).map(Direction::name).or_else(|| others.into_iter().find(|it| it.eq_ignore_ascii_case(word)))
}

/// The direction that a command ends in. `pick up` has none.
pub(crate) fn direction_in(line: &str) -> Option<&'static str> {
    let line = line.trim();
    let (verb, object) = line.split_once(' ').unwrap_or(("", line));
    let is_taking = TAKE_VERBS.iter().any(|it| it.eq_ignore_ascii_case(verb));
    direction(line).or_else(|| direction(object)).or_else(|| direction(line.rsplit(' ').next()?)).filter(|_| !is_taking)
}

pub(crate) fn starts_with_one_of(line: &str, verbs: &[&str]) -> bool {
    let line = spaced(line);
    verbs.iter().any(|verb| line[1..].strip_prefix(verb).is_some_and(|rest| rest.starts_with(' ')))
}

/// Commands that take a game backwards. They are tried for crashes, and are no part of a route.
pub(crate) fn is_undoing(line: &str) -> bool {
    starts_with_one_of(line, &["drop", "remove", "discard", "put down", "restart", "reset", "undo", "save", "load"])
}

fn is_named(name: &str, meanings: &[&str]) -> bool {
    words(name).iter().any(|word| meanings.iter().any(|meaning| word.starts_with(meaning)))
}

pub(crate) fn is_for_rooms(name: &str) -> bool {
    is_named(name, &["room", "loc", "current", "curr", "here", "place", "pos", "area", "state"])
        && !is_for_the_past(name)
}

pub(crate) fn is_for_bags(name: &str) -> bool {
    is_named(name, &["inv", "bag", "item", "pack", "backpack", "collect", "carr", "held", "pocket"])
}

/// Such as `previous_room` or `visited`.
pub(crate) fn is_for_the_past(name: &str) -> bool {
    is_named(name, &["prev", "last", "old", "visit", "seen", "explor", "history", "first", "enter", "been", "discover"])
}
