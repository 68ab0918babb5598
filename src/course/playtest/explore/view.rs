//! What is around the player at one point of a game: the names on the screen, and those that the program keeps for
//! the room.

use rustc_hash::FxHashSet;

use super::phrasebook::{Phrasebook, distinct, is_phrase};
use super::tree::{NodeId, Tree};
use super::words;
use crate::course::playtest::memory::{Memory, Text, Value, Variable};
use crate::course::playtest::wording::{self, spaced};
use crate::game::model::Direction;

const MOST_THINGS: usize = 14;

pub(crate) struct View {
    /// The compass, and any others that the program has.
    pub directions: Vec<String>,
    /// The keys of the room that are no directions, such as `item`.
    pub keys: Vec<String>,
    /// What the program keeps for the room, and then what the screen names.
    pub things: Vec<String>,
    /// Whole commands that the screen suggests.
    pub offers: Vec<String>,
}

impl View {
    pub fn of(tree: &Tree<'_>, id: NodeId, book: &Phrasebook) -> Self {
        let (memory, screen) = (tree[id].memory(), screen(tree, id));
        let (shown, records) = (spaced(&screen), names_of_records(memory));
        let here = rooms_held(memory, &records);
        let (mut exits, mut keys, mut kept) = (Vec::new(), Vec::new(), Vec::new());
        for (variable, value) in memory.iter().filter(|(variable, _)| !variable.is_position_in_code()) {
            let (key, texts) = (variable.key(), value.texts().iter().map(|text| &**text));
            if variable.parts().rev().skip(1).any(|part| here.contains(part)) {
                let leads_on = value.text().is_some_and(|to| records.contains(&**to) && !here.contains(&**to));
                if words::direction_in(key).is_some() || (leads_on && is_common_exit(memory, key, &records)) {
                    exits.push(key);
                } else {
                    keys.push(key);
                    kept.extend(texts);
                }
            } else if variable.owner().is_some() && here.contains(key) {
                kept.extend(texts);
            } else if value.text().is_some_and(|room| here.contains(&**room)) && words::direction_in(key).is_none() {
                kept.extend(variable.owner().map(|owner| if words::is_for_rooms(key) { owner } else { key }));
            }
        }

        let is_shown = |name: &&str| is_phrase(name) && spaced(name).len() > 3 && shown.contains(&spaced(name));
        let stored = memory
            .iter()
            .flat_map(|(it, value)| value.texts().iter().map(|it| &**it).chain(it.owner().map(|_| it.key())));
        let named = stored.chain(book.phrases.iter().map(String::as_str)).filter(is_shown);
        let is_thing = |name: &&str| {
            let is_verb =
                book.verbs.iter().any(|verb| verb.eq_ignore_ascii_case(name) && !verb.contains(char::is_uppercase));
            words::direction_in(name).is_none() && !here.contains(name) && !is_verb && !wording::is_quitting(name)
        };
        let mut named: Vec<&str> = named.filter(is_thing).collect();
        // What is named last is likeliest to be here, since the story comes first.
        named.sort_by_cached_key(|name| std::cmp::Reverse(shown.rfind(&spaced(name))));
        let things = kept.into_iter().filter(|name| is_phrase(name)).chain(named);

        let own_directions =
            book.phrases.iter().filter_map(|phrase| words::direction_in(phrase).filter(|_| phrase.len() > 1));
        let exits = exits.into_iter().map(|key| words::direction_in(key).unwrap_or(key));
        let directions = exits.chain(Direction::COMPASS.map(Direction::name)).chain(own_directions);
        Self {
            directions: distinct(directions.map(str::to_owned)).collect(),
            keys: distinct(keys.into_iter().filter(|key| is_phrase(key)).map(str::to_owned)).take(6).collect(),
            things: distinct(things.map(str::to_owned)).take(MOST_THINGS).collect(),
            offers: offers(&screen, tree[id].prompt(), &shown, book),
        }
    }
}

/// What was printed since the player was last asked at this prompt, up to three turns back.
pub(crate) fn screen(tree: &Tree<'_>, id: NodeId) -> String {
    let earlier = tree.back_from(id).skip(1).take(2).take_while(|&earlier| tree[earlier].place() != tree[id].place());
    let mut texts: Vec<&str> = std::iter::once(id).chain(earlier).map(|id| tree[id].text.as_str()).collect();
    texts.reverse();
    texts.join("\n")
}

/// The fields that the program keeps for a room, directly or one level down.
pub(crate) fn fields_of<'m>(memory: &'m Memory, room: &'m str) -> impl Iterator<Item = (&'m Variable, &'m Value)> {
    memory.iter().filter(move |(variable, _)| variable.parts().rev().skip(1).take(2).any(|part| part == room))
}

/// Where the program's own map says that a direction leads.
pub(crate) fn stored_exit(memory: &Memory, room: &str, direction: &str) -> Option<Text> {
    fields_of(memory, room).find(|(it, _)| words::direction_in(it.key()) == Some(direction))?.1.text().cloned()
}

/// Every name that something is kept under. The rooms are among them.
pub(crate) fn names_of_records(memory: &Memory) -> FxHashSet<&str> {
    let fields = memory.keys().filter(|variable| variable.owner().is_some());
    fields
        .flat_map(|it| it.parts().rev().skip(1).chain(Some(it.key()).filter(|key| key.contains(char::is_uppercase))))
        .collect()
}

/// The records that a plain variable, or a field of the player, names. One of them is where the player is.
fn rooms_held<'m>(memory: &'m Memory, records: &FxHashSet<&str>) -> FxHashSet<&'m str> {
    let holders =
        memory.iter().filter(|(it, _)| it.owner().is_none() || words::is_for_rooms(it.key()) || it.key() == "0");
    // A room's own name points nowhere.
    let is_a_pointer = |&(it, room): &(&Variable, &str)| records.contains(room) && it.owner() != Some(room);
    let held: Vec<_> = holders.filter_map(|(it, value)| Some((it, &**value.text()?))).filter(is_a_pointer).collect();
    let is_likely = |name: &str| {
        words::is_for_rooms(name) && !wording::has_any(&name.replace('_', " "), "start|starting|villain|boss|final")
    };
    let likely: FxHashSet<&str> = held.iter().filter(|(it, _)| is_likely(it.key())).map(|it| it.1).take(3).collect();
    if likely.is_empty() { held.into_iter().map(|it| it.1).take(3).collect() } else { likely }
}

/// Whether a key leads to a room wherever it is used, as an exit does and an item that shares a room's name does not.
fn is_common_exit(memory: &Memory, key: &str, records: &FxHashSet<&str>) -> bool {
    let mut values = memory.iter().filter(|(it, _)| it.owner().is_some() && it.key() == key).map(|(_, value)| value);
    !words::is_for_bags(key) && values.all(|value| matches!(value, Value::Text(to) if records.contains(&**to)))
}

fn offers(screen: &str, prompt: &str, shown: &str, book: &Phrasebook) -> Vec<String> {
    let last_lines: Vec<&str> = screen.lines().rev().filter(|line| !line.trim().is_empty()).take(14).collect();
    let numbered = last_lines.iter().rev().filter_map(|line| {
        let choice =
            line.trim_start_matches([' ', '\t', '[', '(', '-']).split(['.', ')', ']', ':', ' ', '-']).next()?;
        (choice.len() <= 2 && choice.parse::<u8>().is_ok()).then(|| choice.to_owned())
    });
    let is_question = wording::is_yes_or_no(&last_lines.iter().take(2).copied().collect::<Vec<_>>().join(" "));
    let yes_and_no = [true, false].into_iter().filter(|_| is_question).map(|is_yes| wording::yes_or_no(prompt, is_yes));
    let quoted = prompt.split(['\'', '"']).skip(1).step_by(2).filter(|text| is_phrase(text)).map(str::to_owned);
    // Such as `get sword`, where the screen shows a sword.
    let is_about_the_screen = |phrase: &&String| {
        let last_word = phrase.rsplit_once(' ').map(|(_, word)| spaced(word));
        let has_verb = words::starts_with_one_of(phrase, &words::TAKE_VERBS) || shown.contains(&spaced(phrase));
        spaced(prompt).contains(&spaced(phrase)) || (has_verb && last_word.is_some_and(|word| shown.contains(&word)))
    };
    let phrases = book.phrases.iter().filter(is_about_the_screen).take(12).cloned();
    distinct(book.stated.iter().cloned().chain(yes_and_no).chain(numbered).chain(quoted).chain(phrases)).collect()
}
