//! What was read from a file, as YAML to edit or as JSON for scripts. The JSON's fields are a promise: add to them, but
//! change none.

use serde_json::{Map, Value, json};

use super::json::{SCHEMA, pretty};
use crate::diagnostic::Tips;
use crate::formats::{Reading, write};
use crate::game::model::{Design, Room, World};
use crate::text::{capitalised, printable, tidy};

/// As much of a drawn map as was read, after a comment for each doubt. A start that is not known is left out.
pub(crate) fn drawn_yaml(reading: &Reading, tips: Tips) -> String {
    let Some(design) = &reading.draft else { return String::new() };
    // Only a design that a rendered file carries can have no rooms, and the source is then its YAML.
    let yaml = design.world().map_or_else(|| reading.source.text.clone(), |world| write::design(design, world));
    let comment = |doubt: String| format!("# {}.\n", capitalised(&printable(&tidy(&doubt))).trim_end_matches('.'));
    let is_known = |line: &&str| !(is_start_unknown(reading) && line.starts_with("start: "));
    let comments: String = doubts(reading, tips).into_iter().map(comment).collect();
    comments + &yaml.split_inclusive('\n').filter(is_known).collect::<String>()
}

pub(crate) fn json(reading: &Reading, tips: Tips) -> String {
    let design = reading.draft.as_ref().or(reading.map_alone.as_ref().map(|map| &map.design));
    let world = design.and_then(Design::world);
    let rooms = world.iter().flat_map(|world| world.rooms.iter().map(|it| (it.name.clone(), room(world, it))));
    pretty(&json!({
        "schema": SCHEMA,
        "start": world.filter(|_| !is_start_unknown(reading)).map(|world| &world.rooms[world.start].name),
        "villain_room": world.and_then(|world| Some(&world.rooms[world.villain_room()?].name)),
        "rooms": rooms.collect::<Map<_, _>>(),
        "doubts": doubts(reading, tips),
        "made_with": reading.drawing.as_ref().and_then(|drawing| drawing.made_with.as_ref()),
    }))
}

fn is_start_unknown(reading: &Reading) -> bool {
    reading.drawing.as_ref().is_some_and(|drawing| drawing.is_start_unknown)
}

/// A fault of a drawing is a doubt too, since it shows where one of two readings was left out.
fn doubts(reading: &Reading, tips: Tips) -> Vec<String> {
    let mut doubts: Vec<_> = reading.doubt.iter().map(|doubt| tips.after(&doubt.to_string(), doubt.tip())).collect();
    if let Some(drawing) = &reading.drawing {
        doubts.extend(drawing.doubts.iter().chain(reading.diagnostics.iter().map(|fault| &fault.message)).cloned());
    }
    doubts
}

fn room(world: &World, room: &Room) -> Value {
    let exits = room.exits.iter().map(|exit| (exit.direction.to_string(), world.rooms[exit.to].name.as_str().into()));
    let items = room.items.iter().map(|&item| &world.items[item].name);
    json!({"items": items.collect::<Vec<_>>(), "exits": exits.collect::<Map<_, _>>()})
}
