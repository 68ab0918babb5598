//! Whether the storyboard's lists of rooms and items are those of its map.

use super::names::Names;
use super::storyboard::{Prose, Section};
use crate::diagnostic::{Diagnostic, Rule};
use crate::formats::drawing::words::{self, START, VILLAIN};
use crate::game::model::{Id, Place, Span, World};
use crate::limits::FINDINGS_PER_RULE;
use crate::text::{excerpt, guess, printable};

const HELP: &str = "Change the storyboard or the map, so that both describe the same game.";
/// A longer line with no bullet is a remark, and no entry of a list.
const LONGEST_ENTRY: usize = 6;

/// A room or an item of the map.
struct Drawn<'w> {
    name: &'w str,
    span: Span,
}

pub(in crate::formats::drawing) fn disagreements(prose: &Prose, world: &World) -> Vec<Diagnostic> {
    let rooms: Vec<_> = world.rooms.iter().map(|room| Drawn { name: &room.name, span: room.span }).collect();
    let items: Vec<_> = world.items.iter().map(|item| Drawn { name: &item.name, span: item.span }).collect();
    let mut faults = compare(&entries(prose, Section::Rooms), &rooms, ("room", world.rooms_span));
    let listed_items = entries(prose, Section::Items);
    faults.extend(compare(&listed_items, &items, ("item", world.rooms_span)));
    let (room_names, item_names) = (names(&rooms), names(&items));
    faults.extend(listed_items.iter().filter_map(|entry| misplaced(entry, world, &room_names, &item_names)));
    faults
}

fn entries(prose: &Prose, section: Section) -> Vec<&str> {
    let lines: Vec<_> = prose.under(section).filter(|line| !line.text.contains('\t')).collect();
    let is_short = |text: &&str| text.split_whitespace().count() <= LONGEST_ENTRY;
    match lines[..] {
        _ if lines.iter().any(|it| it.is_listed) => {
            lines.iter().filter(|it| it.is_listed).map(|it| &*it.text).collect()
        }
        [line] if line.text.split(',').all(|entry| is_short(&entry)) => line
            .text
            .split(',')
            .flat_map(|entry| entry.split(" and "))
            .filter(|entry| !entry.trim().is_empty())
            .collect(),
        _ => {
            lines.iter().map(|line| &*line.text).filter(|text| is_short(text) && !text.ends_with(['.', ':'])).collect()
        }
    }
}

fn names(drawn: &[Drawn<'_>]) -> Names {
    Names::new(drawn.iter().map(|it| it.name).enumerate())
}

fn compare(entries: &[&str], drawn: &[Drawn<'_>], (kind, whole_map): (&str, Span)) -> Vec<Diagnostic> {
    let (index, mut is_listed, mut strangers) = (names(drawn), vec![false; drawn.len()], Vec::new());
    for entry in entries {
        let mentions = index.mentions(&words::split(entry));
        mentions.iter().filter_map(|mention| mention.room).for_each(|at| is_listed[at] = true);
        let name = entry.split(['(', ':', '—', '–']).flat_map(|part| part.split(" - ")).find(|part| !is_a_tag(part));
        // Comparing spellings takes time for each name on the map, so it stops after a screenful.
        if let Some(name) = name.filter(|_| mentions.is_empty() && strangers.len() < FINDINGS_PER_RULE) {
            let meant = guess(name, drawn.iter().map(|it| it.name));
            meant.inspect(|guess| is_listed[guess.index] = true);
            strangers.push((name.trim(), meant.is_some()));
        }
    }
    strangers.retain(|(_, is_misspelt)| !is_misspelt);
    if entries.len() < 3 {
        return Vec::new();
    }
    let fault = |span, message| Diagnostic::new(Rule::STORYBOARD_DISAGREES, span, message, HELP);
    let extra = strangers.iter().map(|(name, _)| {
        fault(
            whole_map,
            format!("the storyboard lists the {kind} `{}`, which the map does not show", printable(&excerpt(name))),
        )
    });
    let is_repeated = |it: &Drawn<'_>| index.mentions(&words::split(it.name)).iter().all(|found| found.room.is_none());
    let unlisted = drawn.iter().zip(is_listed).filter(|(it, is_listed)| !is_listed && !is_repeated(it));
    let missing = unlisted.map(|(it, _)| {
        fault(it.span, format!("the map shows the {kind} {}, which the storyboard does not list", it.name))
    });
    extra.chain(missing).collect()
}

/// Such as "Start room", "Room 3" or "No item".
fn is_a_tag(text: &str) -> bool {
    let filler = ["room", "item", "no", "none"];
    words::split(text)
        .iter()
        .all(|word| words::is_number(word) || [START, VILLAIN, &filler].iter().any(|it| words::is(word, it)))
}

/// An entry such as "Sword — Forge", where the map has the Sword elsewhere.
fn misplaced(entry: &str, world: &World, rooms: &Names, items: &Names) -> Option<Diagnostic> {
    let mut words = words::split(entry);
    let [item] = &items.mentions(&words)[..] else { return None };
    words[item.words.clone()].fill("·".into());
    let [room] = &rooms.mentions(&words)[..] else { return None };
    let (item, listed) = (&world.items[Id::new(item.room?)], &world.rooms[Id::new(room.room?)]);
    let Place::Room(drawn) = item.start else { return None };
    let drawn = &world.rooms[drawn].name;
    let message = format!("the storyboard puts {} in {}, but the map shows it in {drawn}", item.name, listed.name);
    (*drawn != listed.name && words.len() <= 2 * LONGEST_ENTRY)
        .then(|| Diagnostic::new(Rule::STORYBOARD_DISAGREES, item.span, message, HELP))
}
