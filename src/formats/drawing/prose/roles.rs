//! Which room is the start, and which the villain's. Each kind of evidence is tried in turn, the surest first.

use std::collections::BTreeSet;

use super::names::{Mention, Names};
use super::storyboard::{Prose, Section, sentences};
use crate::formats::drawing::map::{Label, Plan, VillainMark};
use crate::formats::drawing::words::{self, FOE, START, VILLAIN};

/// Words that may stand between "start" and the room's name.
const LEAD_UP: &[&str] = &[
    "in",
    "at",
    "from",
    "on",
    "inside",
    "the",
    "a",
    "off",
    "out",
    "up",
    "your",
    "their",
    "his",
    "her",
    "our",
    "my",
    "game",
    "journey",
    "adventure",
    "quest",
    "room",
    "point",
    "location",
    "area",
    "is",
    "will",
    "be",
    "called",
];
const WAKE: &[&str] = &["wake", "wakes", "woke", "awake", "awaken", "awakens", "yourself"];
const FIGHT: &[&str] = &["defeat", "defeating", "confront", "confronting", "face", "facing", "fight", "slay", "avoid"];
/// Words that end the search for a name after "defeat".
const NOT_A_TITLE: &[&str] = &[
    "with", "using", "and", "or", "by", "you", "to", "for", "in", "at", "from", "before", "after", "if", "without",
    "has", "holds", "guards", "stole", "needs", "need", "wants", "collect", "find", "get", "takes", "of", "who",
    "that",
];

type Rooms = BTreeSet<usize>;

/// For each role, the rooms that may have it. It is known where there is exactly one.
#[derive(Debug)]
pub(in crate::formats::drawing) struct Roles {
    pub start: Rooms,
    pub villain: Rooms,
    /// For each role, whether nothing names its room, and it is only the one that is left with no item.
    pub is_inferred: [bool; 2],
}

/// What the prose says, by how sure it is.
#[derive(Default)]
struct Statements {
    starts: Rooms,
    wakes: Rooms,
    lairs: Rooms,
    /// The line under the room's name is what the prose calls the villain.
    holds_villain: Rooms,
    /// The villain is said to be there, or its name is like something in the room's box.
    near_villain: Rooms,
    /// The villain is said to be there, though the room has an item.
    guarded: Rooms,
    /// The line under the room's name is something that the player fetches from there.
    fetched_from: Rooms,
    words: BTreeSet<String>,
}

impl Roles {
    /// `given` has the start and the villain's room, where the user has named them.
    pub fn settle(plan: &Plan, prose: &Prose, given: [Option<usize>; 2]) -> Self {
        let said = Statements::gather(plan, prose);
        let rooms =
            |test: &dyn Fn(&Label) -> bool| (0..plan.rooms.len()).filter(|&it| test(&plan.rooms[it].label)).collect();
        let (itemless, empty): (Rooms, Rooms) =
            (rooms(&|it| it.items.is_empty()), rooms(&|it| it.items.is_empty() && it.unmarked.is_none()));
        // Where items are called items, any other line under a name is not one.
        let vacant = if 2 * itemless.len() < plan.rooms.len() { &itemless } else { &empty };
        let [given_start, given_villain] = given.map(Rooms::from_iter);

        let mut start = surest([given_start, rooms(&|it| it.is_start), said.starts.clone(), &said.wakes & &empty]);
        let others = |rooms: &Rooms| rooms - &start;
        let [marked, foes] = [VillainMark::Stated, VillainMark::Foe].map(|mark| rooms(&|it| it.villain == Some(mark)));
        let hints = &(&rooms(&|it| it.villain.is_some()) & &itemless) | &said.near_villain;
        // A hint counts only where no other room is left without an item.
        let spare = others(vacant);
        let fits = |room: &usize| spare.contains(room) || spare.len() + start.len() <= 1;
        let hints = others(&hints).into_iter().filter(fits).collect();
        let mut villain =
            surest([given_villain, marked, others(&said.lairs), &foes & &itemless, others(&said.holds_villain), hints]);

        // Only the start and the villain's room have no item.
        let is_inferred = [start.is_empty(), villain.is_empty() && !start.is_empty()];
        match (start.len(), villain.len()) {
            (1, 0) if spare.len() == 1 => villain = &spare | &others(&said.guarded),
            (0, 1) => start = only(&(vacant & &empty) - &villain),
            (0, 0) if vacant.len() == 2 && empty.len() == 1 => {
                let lair = vacant - &empty;
                if lair.iter().all(|&room| said.has_all(plan.rooms[room].label.unmarked.as_deref().unwrap_or_default()))
                {
                    (start, villain) = (empty, lair);
                }
            }
            _ => {}
        }
        Self { start, villain, is_inferred }
    }

    pub fn known(&self) -> [Option<usize>; 2] {
        [&self.start, &self.villain].map(|rooms| rooms.first().copied().filter(|_| rooms.len() == 1))
    }
}

/// The first evidence that there is. Where it allows several rooms, the rest may choose among them.
fn surest<const N: usize>(evidence: [Rooms; N]) -> Rooms {
    let narrow = |rooms: Rooms, next: Rooms| Some(&rooms & &next).filter(|both| !both.is_empty()).unwrap_or(rooms);
    evidence.into_iter().filter(|rooms| !rooms.is_empty()).reduce(narrow).unwrap_or_default()
}

fn only(rooms: Rooms) -> Rooms {
    if rooms.len() == 1 { rooms } else { Rooms::new() }
}

/// The names in the boxes of a map.
struct Vocabulary {
    rooms: Names,
    unmarked: Names,
    /// Marked items, and the last word of each other line.
    others: Names,
}

impl Vocabulary {
    fn of(plan: &Plan) -> Self {
        let labels = || plan.rooms.iter().map(|room| &room.label).enumerate();
        let unmarked = || {
            labels()
                .filter(|(_, it)| it.items.is_empty())
                .filter_map(|(room, it)| Some((room, it.unmarked.as_deref()?)))
        };
        let items = labels().flat_map(|(room, label)| label.items.iter().map(move |item| (room, item.as_str())));
        let nouns = unmarked()
            .filter(|(_, line)| !line.contains(" of "))
            .filter_map(|(room, it)| Some((room, it.rsplit_once(' ')?.1)));
        Self {
            rooms: Names::new(labels().map(|(room, label)| (room, label.name.as_str()))),
            // "Troll with the Prince" is the troll.
            unmarked: Names::new(
                unmarked().chain(unmarked().filter_map(|(room, it)| Some((room, it.split_once(" with ")?.0)))),
            ),
            others: Names::new(items.chain(nouns)),
        }
    }
}

impl Statements {
    fn gather(plan: &Plan, prose: &Prose) -> Self {
        let (names, mut said) = (Vocabulary::of(plan), Self::default());
        for line in &prose.lines {
            for (number, sentence) in sentences(&line.text).enumerate() {
                let words = words::split(sentence);
                said.words.extend(words.iter().cloned());
                if words::has(&words, &["not", "never", "cannot"]) && line.section != Section::Villain {
                    continue;
                }
                for clause in sentence.split([',', ';', '\t']) {
                    said.read_clause(&words::split(clause), &names);
                }
                said.read_errands(&words, &names);
                let is_about_villain = line.section == Section::Villain;
                said.read_villain(&words, &names, is_about_villain && number == 0);
                if is_about_villain || words::has(&words, VILLAIN) {
                    match whereabouts(&words, &names) {
                        Some(room) if plan.rooms[room].label.items.is_empty() => _ = said.near_villain.insert(room),
                        room => said.guarded.extend(room),
                    }
                }
            }
        }
        said.holds_villain = &said.holds_villain - &said.fetched_from;
        said.near_villain = &said.near_villain - &said.fetched_from;
        said
    }

    /// Such as "you start in the Hall", "Hall (start room)" and "the villain's room is the Cave".
    fn read_clause(&mut self, words: &[String], names: &Vocabulary) {
        let mentions = names.rooms.mentions(words);
        for Mention { room, words: at } in &mentions {
            let lead_up = words[..at.start].iter().rev().take(8).take_while(|word| words::is(word, LEAD_UP)).count();
            let (before, lead_up) = words[..at.start].split_at(at.start - lead_up);
            let is_place = words::has(lead_up, &["in", "at", "from", "on", "inside", "room", "point", "location"]);
            let cue = before.last().filter(|_| is_place || (before.len() == 1 && at.end == words.len()));
            let tag = tag(&words[at.end..]).filter(|_| mentions.len() == 1);
            let says = |kinds| cue.into_iter().chain(tag).any(|word| words::is(word, kinds));
            self.starts.extend(room.filter(|_| says(START)));
            self.wakes.extend(room.filter(|_| says(WAKE)));
            // "To beat the villain in the Cave" names the lair, and "from the villain in the Hall" may not.
            let is_stated = tag.is_some() || words::has(lead_up, &["room", "is"]) || before.len() == 1;
            self.lairs.extend(room.filter(|_| says(VILLAIN) && is_stated));
        }
    }

    /// Such as "the Rope from the Attic".
    fn read_errands(&mut self, words: &[String], names: &Vocabulary) {
        for Mention { room, words: at } in names.unmarked.mentions(words) {
            let is_from = words.get(at.end).is_some_and(|word| word == "from");
            let source = (at.end + 1..at.end + 3).find_map(|start| names.rooms.mention_at(words, start));
            self.fetched_from.extend(room.filter(|_| is_from && source.is_some_and(|it| it.room == room)));
        }
    }

    /// Looks for the villain's name just after "villain" or "defeat", or where a sentence opens with it.
    fn read_villain(&mut self, words: &[String], names: &Vocabulary, opens_with_name: bool) {
        let is_cue = |word: &str| [VILLAIN, FOE, FIGHT].iter().any(|kinds| words::is(word, kinds));
        let cues = (0..words.len()).filter(|&at| is_cue(&words[at])).map(|at| at + 1);
        for from in opens_with_name.then_some(0).into_iter().chain(cues) {
            let reach = words[from..].iter().take(7).take_while(|word| !words::is(word, NOT_A_TITLE)).count();
            let first = |names: &Names| (from..from + reach).find_map(|at| names.mention_at(words, at));
            // "Dragon" in "the Dragon Cave" is not the villain.
            let is_in_a_room_name = |found: &Mention| {
                first(&names.rooms)
                    .is_some_and(|it| it.words.start <= found.words.start && it.words.end > found.words.end)
            };
            let room_of = |names| first(names).filter(|found| !is_in_a_room_name(found)).and_then(|found| found.room);
            match room_of(&names.unmarked) {
                Some(room) => _ = self.holds_villain.insert(room),
                None => self.near_villain.extend(room_of(&names.others)),
            }
        }
    }

    fn has_all(&self, line: &str) -> bool {
        words::split(line).iter().all(|word| self.words.contains(word))
    }
}

/// The word that says what a room is, in "… is the starting room" or "… (villain)".
fn tag(after: &[String]) -> Option<&String> {
    let skipped = after.iter().take(4).take_while(|word| words::is(word, &["is", "the", "will", "be", "your"])).count();
    match &after[skipped..] {
        [word] => Some(word),
        [word, noun, ..] if words::is(noun, &["room", "point", "location", "area"]) => Some(word),
        _ => None,
    }
    .filter(|word| words::is(word, START) || words::is(word, VILLAIN))
}

/// The one room that a sentence about the villain puts something in, unless it speaks of items too.
fn whereabouts(words: &[String], names: &Vocabulary) -> Option<usize> {
    let [Mention { room, words: at }] = &names.rooms.mentions(words)[..] else { return None };
    let preposition = words[..at.start].iter().rev().find(|word| *word != "the")?;
    let is_an_errand = words::has(&words[..at.start], &["find", "get", "collect", "need", "grab", "start", "starts"]);
    room.filter(|_| words::is(preposition, &["in", "inside", "within", "at"]) && !is_an_errand)
}
