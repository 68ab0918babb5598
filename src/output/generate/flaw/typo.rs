//! Typos, made in the written text.

use crate::diagnostic::Rule;
use crate::formats::yaml::quote;
use crate::formats::{self, Overrides};
use crate::game::engine::Stream;
use crate::game::model::{Exit, Room, World};
use crate::output::generate::draft::Draft;
use crate::output::generate::sampling::Sampling;

/// Changes a text, given the world read from it and a room of that world to make the typo in.
pub(super) type Typo = fn(&mut String, &World, &Room) -> Option<()>;

pub(super) fn planter(rule: Rule) -> Option<Typo> {
    Some(match rule {
        Rule::SYNTAX => |text, _, room| replace_after(text, room.span.end, ":", ""),
        Rule::UNKNOWN_KEY => |text, _, room| replace_after(text, room.span.end, " description:", " descripton:"),
        Rule::DUPLICATE_KEY => |text, _, room| {
            let exit = open_exit(room)?.span;
            text.insert_str(exit.end as usize, &format!("\n      {}", &text[exit.range()]));
            Some(())
        },
        Rule::MISSING_KEY => {
            |text, world, _| replace_after(text, 0, &format!("\nstart: {}", quote(&world.rooms[world.start].name)), "")
        }
        Rule::BAD_VALUE => {
            |text, world, _| replace_after(text, world.villain.as_ref()?.span.end, "\n", "\n  win: fight\n")
        }
        Rule::UNKNOWN_ROOM => |text, world, room| {
            let exit = open_exit(room)?;
            let name = &world.rooms[exit.to].name;
            replace_after(
                text,
                exit.span.start,
                &format!(": {}", quote(name)),
                &format!(": {}", quote(&mistyped(name))),
            )
        },
        Rule::UNKNOWN_DIRECTION => |text, _, room| {
            let exit = open_exit(room)?;
            replace_after(text, exit.span.start, exit.direction.name(), &mistyped(exit.direction.name()))
        },
        Rule::UNKNOWN_NAME => unknown_name,
        Rule::CUT_BY_COMMENT => |text, _, _| replace_after(text, 0, "title: ", "title: Exercise #1, "),
        _ => return None,
    })
}

pub(super) fn make(typo: Typo, draft: &Draft<'_>, stream: &mut Stream) -> Option<String> {
    let mut text = draft.yaml();
    let reading = formats::read("design.yaml", text.as_bytes(), &Overrides::default());
    let Some(world) = reading.design().and_then(|design| design.world()) else { return Some(text) };
    let room = *stream.pick(&draft.plan.middle().collect::<Vec<_>>());
    typo(&mut text, world, &world.rooms[room]).map(|()| text)
}

fn open_exit(room: &Room) -> Option<&Exit> {
    room.exits.iter().find(|exit| exit.when.is_empty())
}

/// Replaces the first `old` at or after a place.
fn replace_after(text: &mut String, place: u32, old: &str, new: &str) -> Option<()> {
    let start = place as usize + text[place as usize..].find(old)?;
    text.replace_range(start..start + old.len(), new);
    Some(())
}

/// With its second and third letters swapped, or one more letter where that changes nothing.
fn mistyped(name: &str) -> String {
    let mut letters: Vec<char> = name.chars().collect();
    match letters[..] {
        [_, second, third, ..] if second != third && second.is_lowercase() && third.is_lowercase() => {
            letters.swap(1, 2);
        }
        _ => letters.push('e'),
    }
    letters.into_iter().collect()
}

/// In the first lock's flag or, where there is no lock, in a list of what the villain needs.
fn unknown_name(text: &mut String, world: &World, room: &Room) -> Option<()> {
    if let Some(lock) = world.exits().find_map(|(_, exit)| exit.when.first()?.only()) {
        text.replace_range(lock.span.range(), &quote(&mistyped(&lock.text)));
        return Some(());
    }
    let name = |item| &world.items[item].name;
    let needs = world
        .items
        .ids()
        .map(|item| if room.items.contains(&item) { mistyped(name(item)) } else { name(item).clone() });
    let needs = needs.map(|name| quote(&name)).collect::<Vec<_>>().join(", ");
    replace_after(text, world.villain.as_ref()?.span.end, "\n", &format!("\n  needs: [{needs}]\n"))
}
