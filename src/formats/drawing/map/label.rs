//! What the text in a box says: a room's name, its item, and whether it is the start or the villain's.

use rustc_hash::FxHashSet;

use super::pieces::{self, Piece};
use super::sign;
use crate::formats::drawing::words::{self, FOE, ITEM, START, VILLAIN};
use crate::game::model::Direction;
use crate::text::{printable, tidy};

/// Words that may stand beside a mark without being a name, as in "the player starts here".
const FILLER: &[&str] = &[
    "room", "here", "point", "location", "area", "position", "player", "players", "the", "you", "game", "of", "in",
    "is", "this", "your", "zone", "place", "final", "main", "spot", "at", "with", "has", "s", "fight", "battle",
];
const NOTHING: &[&str] = &["no", "none", "nothing", "empty", "na", "null"];
const ITEM_KEYS: &[&str] = &["object", "clue", "loot", "contains", "collect", "artifact", "ingredient"];
/// Words that may follow "Item" before the colon.
const ITEM_KEY_ENDS: &[&str] = &["name", "found", "needed", "to", "get", "collect", "find", "available", "inside"];
const HEADINGS: &[&str] = &["room", "name", "location", "exits"];
/// A line that starts with one of these tells the player something.
const REMARKS: &[&str] =
    &["need", "needs", "requires", "required", "must", "you", "if", "use", "used", "unlocks", "only"];
const ENDING: &[&str] = &["end", "finish", "ending", "goal", "win", "lose", "over"];
/// A line that is one of these ends the name on the line above.
const PLACES: &[&str] = &[
    "room",
    "hall",
    "bay",
    "deck",
    "quarters",
    "chamber",
    "chambers",
    "area",
    "office",
    "lab",
    "center",
    "closet",
    "bedroom",
    "bathroom",
    "lair",
    "yard",
    "cellar",
    "station",
    "house",
    "shop",
    "store",
    "tower",
    "cave",
    "wing",
    "courtyard",
    "hallway",
    "lobby",
    "garden",
    "entrance",
];
/// A longer line describes the room, and names nothing.
const LONGEST_NAME: usize = 7;
const LONGEST_CONTINUATION: usize = 3;

/// Pairs of words that stand side by side in the storyboard. They tell where a name runs over two lines.
pub(in crate::formats::drawing) type WordPairs = FxHashSet<(String, String)>;

/// What is known from outside a box.
#[derive(Clone, Copy)]
pub(super) struct Hints<'a> {
    pub pairs: &'a WordPairs,
    /// This map writes "Item" before its items.
    pub items_are_marked: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::formats::drawing) struct Label {
    /// Empty where the box has only marks.
    pub name: String,
    /// Those that are called items.
    pub items: Vec<String>,
    /// A line that may be an item, or may be the villain.
    pub unmarked: Option<String>,
    pub is_start: bool,
    pub villain: Option<VillainMark>,
    pub villain_name: Option<String>,
    /// Exits that are written out, as in `North: Attic`.
    pub exits: Vec<(Direction, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::formats::drawing) enum VillainMark {
    /// Such as an exclamation mark, or "Boss" in a name.
    Hint,
    /// Such as "Enemy", which may be a lesser one.
    Foe,
    Stated,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Field {
    #[default]
    None,
    Start,
    Item,
    Villain,
    Exit(Direction),
}

#[derive(Default)]
struct Parser {
    label: Label,
    /// The lines that are not known to be anything, each with whether it may continue the one before.
    plain: Vec<(String, bool)>,
    /// How many of them stand before a mark that ends the name.
    name_lines: usize,
    /// The key was "Items", so a comma starts another.
    lists_items: bool,
    expected: Field,
    last: Field,
}

impl Label {
    pub(super) fn parse(text: &str, hints: Hints<'_>) -> Self {
        let mut parser = Parser::default();
        for piece in pieces::cut(text) {
            parser.add(piece);
        }
        parser.finish(hints)
    }

    pub fn is_marked(&self) -> bool {
        !self.items.is_empty() || self.is_start || self.villain > Some(VillainMark::Hint)
    }

    /// What to call a room whose box has no name in it.
    pub fn fallback_name(&self, text: &str) -> Option<String> {
        let first_line = || text.split(['\n', ';', '(']).map(clean).find(|line| !line.is_empty());
        self.villain_name.clone().or_else(|| self.items.first().cloned()).or_else(first_line)
    }
}

impl Parser {
    fn add(&mut self, piece: Piece) {
        let (expected, last) = (std::mem::take(&mut self.expected), std::mem::take(&mut self.last));
        let is_numbering = piece.is_key && piece.words.iter().all(|word| words::is_number(word));
        let has_only = |kinds: &[&str]| piece.words.iter().all(|word| words::is(word, kinds));
        if let Field::Exit(direction) = expected {
            self.label.exits.extend((!says_nothing(&piece)).then_some((direction, piece.text)));
        } else if expected == Field::Item && piece.is_key && has_only(&[FILLER, ITEM_KEY_ENDS].concat()) {
            // As in "Item location: Sword".
            self.expected = expected;
        } else if last == Field::Start && has_only(&["location", "point", "position", "here", "you", "player"]) {
            // As in "Starting" over "Location".
            self.last = last;
        } else if is_numbering || says_nothing(&piece) {
            // As in "Item 2: Sword".
            self.expected = if is_numbering { expected } else { Field::None };
        } else if says_only(&piece, START) || piece.words == ["you", "are", "here"] {
            (self.label.is_start, self.last) = (true, Field::Start);
            self.end_name();
        } else if let Some(mark) = self.villain_mark(&piece) {
            self.add_villain_mark(mark, &piece, last);
        } else if says_only(&piece, ITEM) || (piece.is_key && says_only(&piece, ITEM_KEYS)) {
            self.expected = Field::Item;
            self.lists_items = piece.words == ["items"];
        } else if let [direction] = sign::directions(&piece.text)[..] {
            self.expected = if piece.is_key { Field::Exit(direction) } else { Field::None };
        } else if expected != Field::None || !self.is_noise(&piece) {
            self.add_words(piece, expected, last);
        }
    }

    fn villain_mark(&self, piece: &Piece) -> Option<VillainMark> {
        // "Boss Room" at the top of a box is a name.
        let is_a_name = self.plain.is_empty() && !piece.is_key && piece.words.len() > 1;
        match () {
            () if !says_only(piece, &[VILLAIN, FOE].concat()) => None,
            () if words::has(&piece.words, VILLAIN) => Some(VillainMark::Stated),
            () => (!is_a_name).then_some(VillainMark::Foe),
        }
    }

    /// A heading, a number or a remark, which names nothing.
    fn is_noise(&self, piece: &Piece) -> bool {
        let is_heading = piece.is_key && piece.words.iter().all(|word| words::is(word, HEADINGS));
        let is_remark = piece.words.len() > 1 && words::is(&piece.words[0], REMARKS);
        let is_extra = is_remark || is_numbering(&piece.text) || says_only(piece, ENDING);
        is_heading || (is_extra && !self.plain.is_empty()) || sign::directions(&piece.text).len() > 1
    }

    fn end_name(&mut self) {
        if self.name_lines == 0 {
            self.name_lines = self.plain.len();
        }
    }

    fn add_villain_mark(&mut self, mark: VillainMark, piece: &Piece, last: Field) {
        self.label.villain = self.label.villain.max(Some(mark));
        if piece.is_key {
            self.end_name();
            self.expected = Field::Villain;
        } else if last == Field::Item && !piece.may_continue && !piece.words.contains(&"room".into()) {
            // As in "Item: Dragon (villain)".
            self.label.villain_name = self.label.items.pop();
        }
    }

    fn add_words(&mut self, piece: Piece, expected: Field, last: Field) {
        let continues = piece.may_continue && piece.words.len() <= LONGEST_CONTINUATION && !piece.text.ends_with('!');
        let is_next_item = last == Field::Item && self.lists_items && (piece.follows_comma || continues);
        match (if is_next_item { Field::Item } else { expected }, last) {
            (Field::Item, _) => {
                self.end_name();
                self.label.items.push(piece.text);
                self.last = Field::Item;
            }
            (Field::Villain, _) => self.label.villain_name = Some(piece.text),
            (_, Field::Item) if continues && !self.plain.is_empty() => {
                self.label.items.last_mut().into_iter().for_each(|item| item.extend([" ", &piece.text]));
                self.last = Field::Item;
            }
            _ => self.add_plain(&piece),
        }
    }

    /// A line that may have a mark at either end, as "Foyer START" has.
    fn add_plain(&mut self, piece: &Piece) {
        let mut text = piece.text.clone();
        if let Some(exit) = written_exit(&text) {
            return self.label.exits.push(exit);
        }
        if let Some(rest) = without_start(&text) {
            (text, self.label.is_start) = (rest, true);
        } else if self.plain.is_empty() && words::has(&piece.words, &["starting", "start", "spawn"]) {
            self.label.is_start = true;
        }
        if words::has(&piece.words, VILLAIN) && piece.words.len() <= LONGEST_NAME {
            self.label.villain = Some(VillainMark::Stated);
        } else if words::has(&piece.words, &["boss"]) || text.ends_with('!') {
            self.label.villain = self.label.villain.max(Some(VillainMark::Hint));
        }
        if piece.words.len() <= LONGEST_NAME || self.plain.is_empty() {
            self.plain.push((text, piece.may_continue));
        }
    }

    fn finish(self, hints: Hints<'_>) -> Label {
        let Self { label, mut plain, mut name_lines, .. } = self;
        // "Room 3" above a name only numbers it, and "END" only marks it.
        let has_more =
            plain.len() > 2 || name_lines > 1 || (plain.len() > 1 && (hints.items_are_marked || label.is_marked()));
        if has_more && (is_numbering(&plain[0].0) || words::is(&words::key(&plain[0].0), ENDING)) {
            plain.remove(0);
            name_lines = name_lines.saturating_sub(1);
        }
        let is_name = |at: usize| {
            // Where items have no mark, "Kitchen" over "Knife" is no name, though the story has a kitchen knife.
            let may_be_item = at + 1 == plain.len() && !hints.items_are_marked && !label.is_marked();
            plain[at].1
                && (at < name_lines || runs_on(&plain[at - 1].0, &plain[at].0, (!may_be_item).then_some(hints.pairs)))
        };
        let name_end = (1..plain.len()).find(|&at| !is_name(at)).unwrap_or(plain.len());
        let is_rest = |at: usize| plain[at].1 && plain[at].0.split(' ').count() <= LONGEST_CONTINUATION;
        let rest_end = (name_end + 1..plain.len()).find(|&at| !is_rest(at)).unwrap_or(plain.len());
        let joined = |lines: &[(String, bool)]| {
            clean(&lines.iter().map(|(text, _)| text.as_str()).collect::<Vec<_>>().join(" "))
        };
        let rest = Some(joined(&plain[name_end..rest_end])).filter(|rest| !rest.is_empty());
        let (villain_name, unmarked) = match &label.villain_name {
            None if label.villain > Some(VillainMark::Hint) => (rest, None),
            name => (name.as_deref().map(clean), rest),
        };
        let items = label.items.iter().map(|item| clean(item)).collect();
        Label { name: joined(&plain[..name_end]), items, unmarked, villain_name, ..label }
    }
}

fn says_only(piece: &Piece, kinds: &[&str]) -> bool {
    let is_filler = |word: &String| words::is(word, FILLER) || words::is_number(word);
    words::has(&piece.words, kinds) && piece.words.iter().all(|word| words::is(word, kinds) || is_filler(word))
}

fn says_nothing(piece: &Piece) -> bool {
    let is_denial = words::is(&piece.words[0], NOTHING) && piece.words != ["empty", "room"];
    piece.words == ["n", "a"]
        || (is_denial
            && piece.words[1..].iter().all(|it| [ITEM, FILLER, VILLAIN].iter().any(|kinds| words::is(it, kinds))))
}

/// Such as "Room 3", "room3" or "2".
fn is_numbering(text: &str) -> bool {
    let key = words::key(text);
    key != "room" && words::is_number(key.trim_start_matches("room"))
}

fn runs_on(name: &str, line: &str, pairs: Option<&WordPairs>) -> bool {
    let (before, after) = (words::split(name), words::split(line));
    let (Some(last), Some(first)) = (before.last(), after.first()) else { return false };
    let joins = ["of", "the", "and"];
    words::is(last, &joins)
        || first == "of"
        || ["&", "'s", "’s"].iter().any(|end| name.ends_with(end))
        || (after.len() == 1 && words::is(first, PLACES))
        || (after.len() == 2 && words::is(&after[1], &["room", "hall"]))
        || pairs.is_some_and(|pairs| pairs.contains(&(last.clone(), first.clone())))
}

/// Such as "north to Attic".
fn written_exit(text: &str) -> Option<(Direction, String)> {
    let (way, room) = text.split_once(" to ")?;
    Some((sign::direction(&way.to_lowercase())?, room.to_owned()))
}

/// "Start" is a mark in "Foyer Start" and in "START Foyer", but part of the name in "Start Cell".
fn without_start(text: &str) -> Option<String> {
    let all: Vec<&str> = text.split(' ').collect();
    let at = all.iter().position(|word| words::key(word) == "start")?;
    let is_filler = |word: &&&str| words::is(&words::key(word), FILLER);
    let end = at + 1 + all[at + 1..].iter().take_while(is_filler).count();
    let stands_out = end > 1 || (all[0] == "START" && text.contains(char::is_lowercase));
    ((at == 0 && stands_out) || end == all.len()).then(|| [&all[..at], &all[end..]].concat().join(" "))
}

/// A piece of text as the name of something.
fn clean(text: &str) -> String {
    let is_ornament = |c: char| c.is_whitespace() || "!*-_•'‘’~/:()[]".contains(c);
    tidy(&printable(&tidy(text.trim_matches(is_ornament).trim_end_matches('.'))))
}
