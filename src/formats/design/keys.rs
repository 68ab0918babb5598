//! The keys of each mapping in a design. The reader and the JSON Schema both take them from here.

pub(crate) const DESIGN: &[&str] = &[
    "format",
    "kind",
    "title",
    "author",
    "theme",
    "story",
    "goal",
    "start",
    "villain",
    "rooms",
    "items",
    "carrying",
    "limits",
    "flags",
    "counters",
    "random",
    "types",
    "actions",
    "directions",
    "each_turn",
];
pub(crate) const CAVERN_DESIGN: &[&str] = &["format", "kind", "title", "author", "theme", "story", "goal", "cavern"];
pub(crate) const VILLAIN: &[&str] = &["name", "room", "win", "needs"];
pub(crate) const LIMITS: &[&str] = &["turns", "carry", "drop"];
pub(crate) const COUNTER: &[&str] = &["start", "min", "max", "per_move", "lose_at", "hidden"];
pub(crate) const ITEM: &[&str] = &["description", "weight", "copies"];
pub(crate) const TYPE: &[&str] = &["description", "actions", "on_enter"];
/// Directions are keys of a room too.
pub(crate) const ROOM: &[&str] = crate::game::model::ROOM_KEYS;
pub(crate) const EXIT: &[&str] = &["to", "one_way", "when", "blocked"];
pub(crate) const ACTION: &[&str] = &["name", "when", "once", "do", "say", "roll", "then", "turns"];
/// Under `on_enter` or `each_turn`.
pub(crate) const RULE: &[&str] = &["when", "once", "do", "say", "roll", "then"];
pub(crate) const BRANCH: &[&str] = &["odds", "do", "say"];
pub(crate) const FOLLOW_UP: &[&str] = &["when", "do", "say"];
pub(crate) const CHOICE: &[&str] = &["any"];
pub(crate) const PASSAGE: &[&str] = &["when", "text"];
pub(crate) const CAVERN: &[&str] = &["radius", "start", "dragons", "traps", "keys", "treasure", "bribe", "trap"];
pub(crate) const TREASURE: &[&str] = &["amount", "guesses", "hints"];
pub(crate) const BRIBE: &[&str] = &["min", "max", "reward", "penalty"];
pub(crate) const TRAP: &[&str] = &["loss"];
