//! What was read from a file, as JSON for scripts. Its fields are a promise: add to them, but change none.

use serde_json::{Map, Value, json};

use super::json::{SCHEMA, pretty};
use crate::diagnostic::Tips;
use crate::formats::Reading;
use crate::game::model::{Design, Room, World};

pub(crate) fn json(reading: &Reading, tips: Tips) -> String {
    let design = reading.draft.as_ref().or(reading.map_alone.as_ref().map(|map| &map.design));
    let world = design.and_then(Design::world);
    let rooms = world.iter().flat_map(|world| world.rooms.iter().map(|it| (it.name.clone(), room(world, it))));
    pretty(&json!({
        "schema": SCHEMA,
        "start": world.map(|world| &world.rooms[world.start].name),
        "villain_room": world.and_then(|world| Some(&world.rooms[world.villain_room()?].name)),
        "rooms": rooms.collect::<Map<_, _>>(),
        "doubts": reading.doubt.iter().map(|doubt| tips.after(&doubt.to_string(), doubt.tip())).collect::<Vec<_>>(),
    }))
}

fn room(world: &World, room: &Room) -> Value {
    let exits = room.exits.iter().map(|exit| (exit.direction.to_string(), world.rooms[exit.to].name.as_str().into()));
    let items = room.items.iter().map(|&item| &world.items[item].name);
    json!({"items": items.collect::<Vec<_>>(), "exits": exits.collect::<Map<_, _>>()})
}
