//! Builds the model from what was found, and reports where the program's own map is at fault.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Inferences;
use super::columns::Column;
use super::doubt::Doubt;
use super::map::{self, Map};
use super::plot::{self, Plot};
use super::scenes::Scenes;
use super::value::Text;
use crate::diagnostic::{Diagnostic, Fix, Rule};
use crate::formats::MapAlone;
use crate::game::model::{
    Clause, Condition, Design, Direction, Effect, Exit, Id, Item, ItemId, Outcome, Phrase, Place, Room, RoomId, Script,
    Span, Test, Villain, World,
};
use crate::text::{Guess, excerpt, guess, name_key, printable, tidy};

/// A program's text as the name of something.
pub(super) fn name(text: &Text) -> String {
    let name = tidy(&printable(&tidy(&text.text)));
    name.chars().take(crate::limits::NAME_CHARS).collect()
}

pub(super) fn build(
    inferences: &mut Inferences<'_>,
    scenes: &Scenes<'_>,
    plot: &Plot,
    descriptions: Option<&Column>,
) -> Result<World, Doubt> {
    let map = scenes.map;
    check_directions(map)?;
    let mut world = World { rooms_span: map.span, ..World::default() };
    let ids = declare_rooms(inferences, &mut world, scenes, plot)?;
    let id = |room: usize| ids[room].map_or_else(RoomId::default, |(id, _)| id);
    for (index, room) in map.rooms.iter().enumerate() {
        for exit in &room.exits {
            let direction = exit.direction.or_else(|| unknown_direction(inferences, &exit.key));
            if ids[exit.to].is_none_or(|(_, is_right)| !is_right) && !plot::is_way_to_quit(map, exit.to) {
                let target = Text { span: exit.written, ..map.rooms[exit.to].name.clone() };
                inferences.unknown_room(map, &target);
                inferences.has_gaps |= ids[exit.to].is_none();
            }
            let exits = &mut world.rooms[id(index)].exits;
            if let (Some(direction), Some((to, _))) = (direction, ids[exit.to])
                && exits.iter().all(|other| other.direction != direction)
            {
                exits.push(Exit::open(direction, to, exit_span(exit)));
            }
        }
    }
    for (room, text) in descriptions.iter().flat_map(|column| &column.cells) {
        world.rooms[id(*room)].description = printable(text.text.trim()).into_owned().into();
    }
    let mut placed = FxHashMap::<String, ItemId>::default();
    for (room, item) in plot.items.iter().enumerate().flat_map(|(room, items)| items.iter().map(move |it| (room, it))) {
        let new = world.items.push(Item::new(name(item), Place::Room(id(room)), item.span));
        world.rooms[id(room)].items.push(new);
        let first = *placed.entry(name_key(&item.text)).or_insert(new);
        if first != new {
            return Err(Doubt::SharedName(name(item)));
        }
    }
    let named = plot.threshold.as_ref().and_then(|threshold| threshold.named.as_ref());
    world.start = id(scenes.start);
    world.villain = Some(Villain {
        name: plot.villain.as_ref().map_or_else(|| Villain::UNNAMED.into(), name),
        room: id(plot.lair),
        win: plot.win,
        needs: named.map(|items| items.iter().filter_map(|item| placed.get(&name_key(&item.text)).copied()).collect()),
        span: plot.evidence.unwrap_or(map.rooms[plot.lair].name.span),
    });
    if let Some(goal) = plot.goal {
        add_goal(&mut world, id(goal));
    }
    for &room in &plot.deadly {
        add_ending(&mut world, id(room), Vec::new(), ("lose", Effect::Lose));
    }
    Ok(world)
}

/// A key that several rooms have and that is near no direction is meant, and is no typo.
fn check_directions(map: &Map) -> Result<(), Doubt> {
    let others = || map.rooms.iter().flat_map(|room| &room.exits).filter(|exit| exit.direction.is_none()).take(50);
    let is_meant =
        |key: &&Text| guess(&key.text, Direction::NAMES).is_none_or(|guess| !guess.sure) && others().count() > 1;
    others().map(|exit| &exit.key).find(is_meant).map_or(Ok(()), |key| Err(Doubt::OwnDirections(name(key))))
}

/// The rooms and the exits, with no items and no ending.
pub(super) fn map_alone(inferences: &Inferences<'_>, map: &Map, start: usize) -> MapAlone {
    let mut own = Inferences { diagnostics: inferences.diagnostics.clone(), ..Inferences::new(inferences.source) };
    let mut world = World { start: RoomId::new(start), rooms_span: map.span, ..World::default() };
    for room in map.rooms.iter().take_while(|room| !room.is_unlisted) {
        let mut exits: Vec<Exit> = Vec::new();
        for exit in room.exits.iter().filter(|exit| !plot::is_way_to_quit(map, exit.to)) {
            match exit.direction.or_else(|| unknown_direction(&mut own, &exit.key)) {
                _ if map.rooms[exit.to].is_unlisted => {
                    own.unknown_room(map, &Text { span: exit.written, ..map.rooms[exit.to].name.clone() });
                }
                Some(direction) if exits.iter().all(|other| other.direction != direction) => {
                    exits.push(Exit::open(direction, RoomId::new(exit.to), exit_span(exit)));
                }
                _ => {}
            }
        }
        world.rooms.push(Room { name: name(&room.name), span: room.name.span, exits, ..Room::default() });
    }
    MapAlone { design: Design::of_rooms(inferences.source.stem(), world), diagnostics: own.diagnostics }
}

/// From the direction to the room's name, where the two are written side by side.
fn exit_span(exit: &map::Exit) -> Span {
    let is_near = (exit.key.span.end..exit.key.span.end + 40).contains(&exit.written.start);
    if is_near { Span { end: exit.written.end, ..exit.key.span } } else { exit.key.span }
}

/// The id of each room of the map, and whether the program's name for it works. A typo gets the room it surely meant.
fn declare_rooms(
    inferences: &mut Inferences<'_>,
    world: &mut World,
    scenes: &Scenes<'_>,
    plot: &Plot,
) -> Result<Vec<Option<(RoomId, bool)>>, Doubt> {
    let mut declared = FxHashMap::<String, RoomId>::default();
    let mut ids = Vec::new();
    for (index, room) in scenes.map.rooms.iter().enumerate() {
        let ends_game = index == plot.lair || plot.goal == Some(index) || plot.deadly.contains(&index);
        let key = name_key(&room.name.text);
        ids.push(match declared.get(&key) {
            Some(_) if !room.is_unlisted => {
                return Err(Doubt::TwinRooms(name(&room.name)));
            }
            Some(&twin) => Some((twin, ends_game || inferences.may_guess() && is_respelt(scenes, index))),
            None if room.is_unlisted && !ends_game => {
                let meant = inferences.guess_room(scenes.map, &room.name.text).filter(|guess| guess.sure);
                meant.map(|guess| (RoomId::new(guess.index), false))
            }
            None if key.is_empty() => return Err(Doubt::NamelessRoom),
            None => {
                let id = world.rooms.push(Room { name: name(&room.name), span: room.name.span, ..Room::default() });
                declared.insert(key, id);
                Some((id, true))
            }
        });
    }
    Ok(ids)
}

/// Whether the program changes the letter case of a room's name before it looks it up.
fn is_respelt(scenes: &Scenes<'_>, room: usize) -> bool {
    let name = &scenes.map.rooms[room].name;
    let trace = scenes.trace(room, &[], &[]);
    let mut lookups = trace.lookups.iter().filter(|(_, key, _)| key.span == name.span).peekable();
    lookups.peek().is_some() && lookups.all(|&(_, _, found)| found)
}

fn unknown_direction(inferences: &mut Inferences<'_>, key: &Text) -> Option<Direction> {
    let meant = guess(&key.text, Direction::NAMES);
    let help =
        meant.map_or_else(|| "Use north, south, east or west.".into(), |it| format!("Did you mean `{}`?", it.name));
    let message = format!("`{}` is not a direction", printable(&excerpt(&key.text)));
    inferences.diagnostics.push(Diagnostic::new(Rule::UNKNOWN_DIRECTION, key.span, message, help));
    let meant = meant.filter(|guess| guess.sure).map(|guess| Direction::ALL[guess.index]);
    inferences.has_gaps |= meant.is_none();
    meant
}

impl Inferences<'_> {
    /// Guessing costs time for each room, so it stops after a screenful of faults.
    fn may_guess(&mut self) -> bool {
        self.guesses += 1;
        self.guesses <= 60
    }

    fn guess_room<'m>(&mut self, map: &'m Map, typed: &str) -> Option<Guess<'m>> {
        let listed = map.rooms.iter().take_while(|room| !room.is_unlisted).map(|room| &*room.name.text);
        self.may_guess().then(|| guess(typed, listed)).flatten()
    }

    pub fn unknown_room(&mut self, map: &Map, typed: &Text) {
        let meant = self.guess_room(map, &typed.text);
        let help = match meant.map(|guess| printable(guess.name)) {
            Some(name) if name_key(&name) == name_key(&typed.text) => {
                format!("Did you mean `{name}`? To Python, letter case and spaces matter.")
            }
            Some(name) => format!("Did you mean `{name}`?"),
            None => "Add it to the map, or name a room that is there.".into(),
        };
        let written = self.source.slice(typed.span);
        let is_plain = |text: &str| !text.contains(['\'', '"', '\\']) && !text.contains(char::is_control);
        let fix =
            meant.filter(|guess| is_plain(guess.name) && written.get(1..written.len().max(2) - 1) == Some(&typed.text));
        let fix = fix.map(|guess| {
            let inside = Span { start: typed.span.start + 1, end: typed.span.end - 1 };
            Fix::replace(format!("change `{}` to `{}`", name(typed), guess.name), inside, guess.name, guess.sure)
        });
        let message = format!("there is no room called `{}`", printable(&excerpt(&typed.text)));
        self.diagnostics.push(Diagnostic::new(Rule::UNKNOWN_ROOM, typed.span, message, help).with_proposal(fix));
    }
}

fn phrase<T>(text: String, span: Span, meaning: T) -> Phrase<T> {
    Phrase { text, span, randoms: Vec::new(), meanings: vec![meaning] }
}

pub(crate) fn has(world: &World, item: ItemId, negated: bool) -> Clause {
    let Item { name, span, .. } = &world.items[item];
    let text = format!("{}has {name}", if negated { "not " } else { "" });
    Clause::One(phrase(text, *span, Condition { negated, test: Test::Has(item) }))
}

pub(crate) fn add_ending(world: &mut World, room: RoomId, when: Vec<Clause>, (text, effect): (&str, Effect)) {
    let span = world.rooms[room].span;
    let outcome = Outcome { effects: vec![phrase(text.into(), span, effect)], say: None };
    let script = world.scripts.push(Script { span, when, outcome, ..Script::default() });
    world.rooms[room].on_enter.push(script);
}

/// The game is won in the goal room alone. The format lets a ready player beat any villain, so that way is locked.
pub(crate) fn add_goal(world: &mut World, goal: RoomId) {
    let needed = world.needed_items();
    let when = needed.iter().map(|&item| has(world, item, false)).collect();
    add_ending(world, goal, when, ("win", Effect::Win));
    let Some(&last) = needed.last() else { return };
    let (lock, lair): (Arc<[_]>, _) = ([has(world, last, true)].into(), world.villain_room());
    let blocked: Arc<str> = format!("That fight cannot be won. Go to {}.", world.rooms[goal].name).into();
    for exit in world.rooms.iter_mut().flat_map(|room| &mut room.exits).filter(|exit| Some(exit.to) == lair) {
        (exit.when, exit.blocked) = (lock.clone(), Some(blocked.clone()));
    }
}
