//! A design as the page shows it and lets it be changed. It takes no search, so it is always quick.

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Value, json};

use super::input::SEED;
use super::map::Map;
use crate::formats::Source;
use crate::formats::yaml::quote;
use crate::game::model::{Design, Direction, Id, RoomId, Villain, World};
use crate::text::name_key;

#[derive(Serialize)]
struct Room<'w> {
    name: &'w str,
    /// `None` for one that changes, which only the text can hold.
    description: Option<&'w str>,
    items: Vec<&'w str>,
    /// The line of the text that it starts on.
    line: usize,
    sides: Vec<Side<'w>>,
}

/// One way out of a room. There is a side for each point of the compass, and for each other door.
#[derive(Serialize)]
struct Side<'w> {
    direction: &'static str,
    opposite: &'static str,
    /// The room on the other side of the door, if there is a door.
    to: Option<&'w str>,
    way: Option<Way>,
    /// The room that is drawn next to this side.
    neighbour: Option<&'w str>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Way {
    Both,
    Out,
    In,
}

pub(super) fn outline(design: &Design, source: &Source) -> Value {
    let (map, world) = (Map::of(design, SEED), design.world());
    let villain = world.and_then(|world| {
        let Villain { name, room, .. } = world.villain.as_ref()?;
        Some(json!({"name": if name == Villain::UNNAMED { "" } else { name }, "room": world.rooms[*room].name}))
    });
    let prose = |text: &Option<String>| text.clone().unwrap_or_default();
    json!({
        "kind": design.kind.name(),
        "texts": {
            "title": design.title,
            "author": prose(&design.author),
            "theme": prose(&design.theme),
            "story": prose(&design.story),
            "goal": prose(&design.goal),
        },
        "start": world.map(|world| &world.rooms[world.start].name),
        "villain": villain,
        "rooms": world.map(|world| rooms(world, &map, source)).unwrap_or_default(),
        "freeName": world.map(free_name),
        "values": world.map_or_else(|| json!({}), values),
        "map": map,
    })
}

fn rooms<'w>(world: &'w World, map: &Map, source: &Source) -> Vec<Room<'w>> {
    let name = |room: RoomId| world.rooms[room].name.as_str();
    let ways_in: FxHashMap<_, _> =
        world.exits().map(|(from, exit)| ((exit.to, exit.direction.opposite()), from)).collect();
    let room = |(id, neighbours): (RoomId, [Option<usize>; 4])| {
        let room = &world.rooms[id];
        let side = |direction: Direction| {
            let leads_back = |to: RoomId| world.rooms[to].exit(direction.opposite()).is_some_and(|back| back.to == id);
            let door = match room.exit(direction) {
                Some(exit) => Some((exit.to, if leads_back(exit.to) { Way::Both } else { Way::Out })),
                None => ways_in.get(&(id, direction)).map(|&from| (from, Way::In)),
            };
            let point = Direction::COMPASS.iter().position(|&point| point == direction);
            (point.is_some() || door.is_some()).then(|| Side {
                direction: direction.name(),
                opposite: direction.opposite().name(),
                to: door.map(|(to, _)| name(to)),
                way: door.map(|(_, way)| way),
                neighbour: point.and_then(|point| neighbours[point]).map(|other| name(RoomId::new(other))),
            })
        };
        Room {
            name: &room.name,
            description: (!room.description.can_change()).then(|| room.description.fixed().unwrap_or_default()),
            items: room.items.iter().map(|&item| world.items[item].name.as_str()).collect(),
            line: source.line_of(room.span.start),
            sides: world.directions().filter_map(side).collect(),
        }
    };
    world.rooms.ids().zip(map.neighbours()).map(room).collect()
}

/// A name for the next new room.
fn free_name(world: &World) -> String {
    let taken: Vec<String> = world.rooms.iter().map(|room| name_key(&room.name)).collect();
    let mut names = (1..=taken.len() + 1).map(|number| format!("Room {}", taken.len() + number));
    names.find(|name| !taken.contains(&name_key(name))).unwrap_or_default()
}

/// What may be written as the value of a key, for completion. `exit` stands for every direction.
fn values(world: &World) -> Value {
    let rooms = || world.rooms.iter().map(|room| room.name.as_str());
    let items = || world.distinct_items().map(|(_, item)| item.name.as_str());
    let flags = || world.flags.iter().map(|flag| flag.name.as_str());
    let counters = || world.counters.iter().map(|counter| counter.name.clone());
    let phrases = |words: &[&str], names: &mut dyn Iterator<Item = &str>| -> Vec<String> {
        names.flat_map(|name| words.iter().map(move |word| quote(&format!("{word}{name}")))).collect()
    };
    let conditions = [
        phrases(&["has ", "not has "], &mut items()),
        phrases(&["", "not "], &mut flags()),
        counters().collect(),
        phrases(&["in "], &mut rooms()),
    ];
    let effects = [
        vec!["win".into(), "lose".into()],
        phrases(&["give ", "remove ", "place "], &mut items()),
        phrases(&["set ", "clear "], &mut flags()),
        counters().collect(),
        phrases(&["go "], &mut rooms()),
    ];
    let (room_names, item_names) = (phrases(&[""], &mut rooms()), phrases(&[""], &mut items()));
    json!({
        "exit": room_names,
        "to": room_names,
        "start": room_names,
        "room": room_names,
        "needs": item_names,
        "carrying": item_names,
        "type": phrases(&[""], &mut world.types.iter().map(|room_type| room_type.name.as_str())),
        "when": conditions.concat(),
        "any": conditions.concat(),
        "do": effects.concat(),
    })
}
