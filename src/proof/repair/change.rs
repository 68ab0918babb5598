//! The changes that might remove an obstacle, and each as edits to the source.

use super::joins::{Fit, Join, joins};
use crate::diagnostic::{Edit, Fix};
use crate::formats::write::Mapping;
use crate::formats::yaml::{Entry, Value, quote};
use crate::game::model::{Counter, Direction, ExitOrigin, ItemId, Place, RoomId, Span, Villain, World};
use crate::proof::check::Cause;
use crate::proof::solve::map::RoomGraph;
use crate::text::{join_some, name_key};

/// Things go by name, so that a change found in an edited design can be written against the original.
pub(super) enum Repair<'w> {
    AddExit {
        from: &'w str,
        direction: Direction,
        to: &'w str,
        fit: Fit,
    },
    MakeTwoWay {
        from: &'w str,
        direction: Direction,
    },
    MoveItem {
        item: &'w str,
        from: &'w str,
        to: &'w str,
    },
    DeleteItem {
        item: &'w str,
        from: &'w str,
    },
    /// The item of the new room goes to the old one.
    MoveVillain {
        villain: &'w str,
        from: &'w str,
        to: &'w str,
        item: Option<&'w str>,
    },
    SwapItems([(&'w str, &'w str); 2]),
    RaiseLimit {
        key: &'static str,
        to: i64,
    },
    LengthenClock {
        old: &'w Counter,
        new: Counter,
    },
    ListNeeds(Vec<&'w str>),
}

/// Candidates of one sort that are tried.
const FEW: usize = 6;

impl<'w> Repair<'w> {
    /// The likeliest first.
    pub fn candidates(world: &'w World, cause: &Cause) -> Vec<Self> {
        match *cause {
            Cause::CutOff(room, item) => {
                let map = RoomGraph::new(world);
                let reached = map.reachable(world.start, false);
                let exits = best_joins(world, room, |other| reached[other])
                    .map(|Join { to, direction, fit }| Self::exit(world, to, direction.opposite(), room, fit));
                let is_behind_villain = !reached[room] && map.reachable(world.start, true)[room];
                let moves = if is_behind_villain { moving_villain(world, &map) } else { Vec::new() };
                let mut repairs: Vec<_> =
                    exits.chain(moves).chain(item.into_iter().flat_map(|item| moving(world, item))).collect();
                repairs.sort_by_key(Self::fit);
                repairs
            }
            Cause::Misplaced(item) => match world.villain.as_ref().filter(|_| world.is_villain(item)) {
                Some(villain) => {
                    vec![Self::DeleteItem { item: &world.items[item].name, from: &world.rooms[villain.room].name }]
                }
                None => moving(world, item).into_iter().chain(moving_villain_from(world, item)).collect(),
            },
            Cause::NoWayBack(from, direction) => {
                let Some(exit) = world.rooms[from].exit(direction) else { return Vec::new() };
                let two_way = (exit.origin == ExitOrigin::OneWay)
                    .then(|| Self::MakeTwoWay { from: &world.rooms[from].name, direction });
                let back = Join { to: from, direction: direction.opposite(), fit: Fit::Unchanged };
                let straight_back = world.rooms[exit.to].exit(back.direction).is_none().then_some(back);
                let beyond = RoomGraph::new(world).reachable(exit.to, false);
                let ways_back = straight_back.into_iter().chain(best_joins(world, exit.to, |other| !beyond[other]));
                let exits = ways_back.map(|Join { to, direction, fit }| Self::exit(world, exit.to, direction, to, fit));
                two_way.into_iter().chain(exits).collect()
            }
            Cause::TurnLimit { needed } => vec![Self::RaiseLimit { key: "turns", to: needed.into() }],
            Cause::Bag { needed } => vec![Self::RaiseLimit { key: "carry", to: needed.into() }],
            Cause::Clock { counter, needed } => {
                vec![Self::LengthenClock {
                    old: &world.counters[counter],
                    new: world.counters[counter].lengthened(needed),
                }]
            }
            Cause::UsedUp(ref lost) => {
                let kept = world.needed_items().into_iter().filter(|item| !lost.contains(item));
                vec![Self::ListNeeds(kept.map(|item| world.items[item].name.as_str()).collect())]
            }
            Cause::Other => Vec::new(),
        }
    }

    fn exit(world: &'w World, from: RoomId, direction: Direction, to: RoomId, fit: Fit) -> Self {
        Self::AddExit { from: &world.rooms[from].name, direction, to: &world.rooms[to].name, fit }
    }

    pub fn fit(&self) -> Fit {
        if let Self::AddExit { fit, .. } = *self { fit } else { Fit::Unchanged }
    }

    /// `None` where the source is written in a way that cannot be edited so.
    pub fn fix(&self, design: Mapping<'_>) -> Option<Fix> {
        let (summary, edits) = match *self {
            Self::AddExit { from, direction, to, .. } => {
                let (room, way, target) = (room_named(design, from)?, quote(direction.name()), quote(to));
                let edit = match room.get("exits") {
                    Some(exits) => exits.set(&way, &target),
                    None if room.entries().iter().any(|it| Direction::parse(it.name()).is_some()) => {
                        room.set(&way, &target)
                    }
                    None => room.set("exits", &format!("{{{way}: {target}}}")),
                };
                (format!("add an exit {direction} from {from} to {to}"), vec![edit?])
            }
            Self::MakeTwoWay { from, direction } => {
                let room = room_named(design, from)?;
                let is_it = |entry: &&Entry| Direction::key(entry.name()) == Direction::key(direction.name());
                let exit = room
                    .get("exits")
                    .into_iter()
                    .chain([room])
                    .find_map(|exits| Some(exits.under(exits.entries().iter().find(is_it)?)))?;
                (format!("let the exit {direction} from {from} work both ways"), vec![exit.remove("one_way")?])
            }
            Self::MoveItem { item, from, to } => (format!("move {item} to {to}"), item_moved(design, item, from, to)?),
            Self::DeleteItem { item, from } => {
                let room = room_named(design, from)?;
                let (key, span) = item_in(room, item)?;
                (format!("delete the item {item}"), vec![room.remove_from_list(key, span)?])
            }
            Self::MoveVillain { villain, from, to, item } => {
                let mut edits = item.map_or(Some(Vec::new()), |item| item_moved(design, item, to, from))?;
                edits.insert(0, design.get("villain")?.set("room", &quote(to))?);
                let swap = item.map(|item| format!(", and {item} to {from}")).unwrap_or_default();
                (format!("move {villain} to {to}{swap}"), edits)
            }
            Self::SwapItems([(one, here), (other, there)]) => {
                let rename =
                    |room, old, new| Some(Edit { span: item_in(room_named(design, room)?, old)?.1, text: quote(new) });
                (
                    format!("move {one} to {there}, and {other} to {here}"),
                    vec![rename(here, one, other)?, rename(there, other, one)?],
                )
            }
            Self::RaiseLimit { key, to } => {
                (format!("raise `{key}` to {to}"), vec![design.get("limits")?.set(key, &to.to_string())?])
            }
            Self::LengthenClock { old, ref new } => {
                let counter = design.get("counters")?.get(&name_key(&old.name))?;
                let settings = [
                    ("start", old.start, new.start),
                    ("max", old.max, new.max),
                    ("lose_at", old.lose_at?, new.lose_at?),
                ];
                let changed = settings.into_iter().filter(|(_, old, new)| old != new);
                let keys = join_some(changed.clone().map(|(key, _, value)| format!("`{key}: {value}`")));
                let edits = changed.map(|(key, _, value)| counter.set(key, &value.to_string()));
                (format!("give `{}` {keys}", old.name), edits.collect::<Option<_>>()?)
            }
            Self::ListNeeds(ref kept) => {
                let list = format!("[{}]", kept.iter().map(|item| quote(item)).collect::<Vec<_>>().join(", "));
                (
                    "list only the items that are kept in `needs`".to_owned(),
                    vec![design.get("villain")?.set("needs", &list)?],
                )
            }
        };
        Some(Fix { summary, edits, sure: false })
    }
}

fn room_named<'d>(design: Mapping<'d>, name: &str) -> Option<Mapping<'d>> {
    let (rooms, key) = (design.get("rooms")?, name_key(name));
    let Value::List(listed) = &rooms.node().value else { return rooms.get(&key) };
    let is_named = |room: &Mapping<'_>| {
        room.entry("name").and_then(|entry| entry.value.text()).is_some_and(|name| name_key(name) == key)
    };
    listed.iter().map(|node| rooms.beside(node)).find(is_named)
}

/// The key that an item is listed under, and its place.
fn item_in(room: Mapping<'_>, item: &str) -> Option<(&'static str, Span)> {
    ["item", "items"].into_iter().find_map(|key| {
        let mut listed = room.entry(key)?.value.as_list().iter();
        Some((key, listed.find(|node| node.text().is_some_and(|name| name_key(name) == name_key(item)))?.span))
    })
}

fn item_moved(design: Mapping<'_>, item: &str, from: &str, to: &str) -> Option<Vec<Edit>> {
    let (old_room, new_room) = (room_named(design, from)?, room_named(design, to)?);
    let (key, span) = item_in(old_room, item)?;
    let new_key = if new_room.entry("items").is_some() { "items" } else { "item" };
    Some(vec![old_room.remove_from_list(key, span)?, new_room.set(new_key, &quote(item))?])
}

fn best_joins(world: &World, room: RoomId, wanted: impl Fn(RoomId) -> bool) -> impl Iterator<Item = Join> {
    joins(world, room, wanted).into_iter().take(2 * FEW)
}

/// To the rooms behind the villain, the farthest first, since no other room lies behind that one.
fn moving_villain<'w>(world: &'w World, map: &RoomGraph<'_>) -> Vec<Repair<'w>> {
    let Some(villain) = &world.villain else { return Vec::new() };
    let (before, order) = (map.reachable(world.start, false), map.order_of_discovery());
    let behind = map.reachable(world.start, true);
    let mut rooms: Vec<RoomId> = world.rooms.ids().filter(|&room| behind[room] && !before[room]).collect();
    rooms.sort_by_key(|&room| std::cmp::Reverse(order[room]));
    let rooms = rooms.into_iter().map(|room| &world.rooms[room]).filter(|room| room.items.len() <= 1);
    let moves = rooms.map(|room| Repair::MoveVillain {
        villain: &villain.name,
        from: &world.rooms[villain.room].name,
        to: &room.name,
        item: room.items.first().map(|&item| world.items[item].name.as_str()),
    });
    moves.take(FEW).collect()
}

/// Out of an item's room, to one that has none.
fn moving_villain_from(world: &World, item: ItemId) -> Vec<Repair<'_>> {
    let is_with_item = |villain: &&Villain| world.items[item].start == Place::Room(villain.room);
    let Some(villain) = world.villain.as_ref().filter(is_with_item) else { return Vec::new() };
    let from = &world.rooms[villain.room].name;
    let empty = world.rooms.entries().filter(|&(id, room)| id != world.start && room.items.is_empty());
    empty
        .take(FEW)
        .map(|(_, room)| Repair::MoveVillain { villain: &villain.name, from, to: &room.name, item: None })
        .collect()
}

/// Moves to an empty room, then swaps, which keep one item in each room. Those nearest the start come first.
fn moving(world: &World, item: ItemId) -> Vec<Repair<'_>> {
    let Place::Room(home) = world.items[item].start else { return Vec::new() };
    let (item, from) = (world.items[item].name.as_str(), world.rooms[home].name.as_str());
    let order = RoomGraph::new(world).order_of_discovery();
    let mut rooms: Vec<RoomId> =
        world.rooms.ids().filter(|&room| room != home && Some(room) != world.villain_room()).collect();
    rooms.sort_by_key(|&room| order[room]);
    let rooms = rooms.into_iter().map(|room| &world.rooms[room]);
    let moves =
        rooms.clone().filter(|room| room.items.is_empty()).map(|room| Repair::MoveItem { item, from, to: &room.name });
    let swaps = rooms.filter_map(|room| {
        let other = &world.items[*room.items.first()?].name;
        (other != item).then_some(Repair::SwapItems([(item, from), (other, &room.name)]))
    });
    moves.take(FEW).chain(swaps.take(FEW)).collect()
}
