use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Change, Refusal, changed};
use crate::formats::Source;
use crate::game::engine::Stream;
use crate::game::model::{Direction, Id, RoomId, World};
use crate::testing;

const CASTLE: &str = "\
# My game
title: Castle   # for now
story: >-
  A dragon has moved in.
start: Gate     # no item here
villain: {name: Dragon, room: Keep}
rooms:
  Gate:
    exits:
      north: Yard   # the only way in

  # The middle of the map.
  Yard:
    item: Bucket
    exits: {north: Keep}

  Keep:
";

fn after(text: &str, changes: Value) -> Result<String, Refusal> {
    changed(Source::new("game.yaml", text.into()), &serde_json::from_value::<Vec<Change>>(changes).unwrap())
}

fn exits(world: &World) -> BTreeSet<(String, Direction, String)> {
    let name = |room| world.rooms[room].name.clone();
    world.exits().map(|(from, exit)| (name(from), exit.direction, name(exit.to))).collect()
}

#[test]
fn a_drawn_change_reads_as_if_it_was_typed() {
    let changes = json!([
        {"do": "addRoom", "name": "Stall #2"},
        {"do": "join", "from": "Yard", "direction": "east", "to": "Stall #2", "bothWays": true},
        {"do": "addItem", "room": "Stall #2", "name": "Boots, wet"},
        {"do": "renameRoom", "room": "Yard", "name": "Court"},
        {"do": "join", "from": "Gate", "direction": "north", "to": "Court", "bothWays": false},
        {"do": "describe", "room": "Court", "text": "Look: mud."},
        {"do": "write", "key": "theme", "text": "Castles"},
        {"do": "write", "key": "story", "text": "word ".repeat(16)},
    ]);
    let expected = format!(
        "\
# My game
title: Castle   # for now
theme: Castles
story: >-
  {}word
  word word
start: Gate     # no item here
villain: {{name: Dragon, room: Keep}}
rooms:
  Gate:
    exits:
      north: {{to: Court, one_way: true}}   # the only way in

  # The middle of the map.
  Court:
    description: \"Look: mud.\"
    item: Bucket
    exits: {{north: Keep, east: \"Stall #2\"}}

  Keep:

  \"Stall #2\":
    item: \"Boots, wet\"
",
        "word ".repeat(13)
    );
    assert_eq!(after(CASTLE, changes).unwrap(), expected);
}

#[test]
fn removing_a_block_of_text_leaves_the_next_line() {
    let text = after(CASTLE, json!([{"do": "write", "key": "story", "text": ""}])).unwrap();
    assert_eq!(text, CASTLE.replace("story: >-\n  A dragon has moved in.\n", ""));
}

#[test]
fn a_change_that_would_break_the_design_is_refused_with_the_reason() {
    let refusal = |change: Value| after(CASTLE, json!([change])).unwrap_err().to_string();
    assert_eq!(refusal(json!({"do": "setStart", "room": "Keep"})), "the game starts in Keep, where Dragon waits");
    assert!(refusal(json!({"do": "addItem", "room": "Gate", "name": "bucket"})).contains("already in Yard"));
    assert!(refusal(json!({"do": "renameRoom", "room": "Gate", "name": "keep"})).contains("already something"));
    assert!(refusal(json!({"do": "deleteRoom", "room": "Gate"})).contains("another start"));
    let join = json!({"do": "join", "from": "Keep", "direction": "north", "to": "Yard", "bothWays": true});
    assert_eq!(refusal(join), "going south from Yard already leads to Gate, so cut that door first");
    assert_eq!(after("rooms: [", json!([])), Err(Refusal::Broken));
}

#[test]
fn a_reversed_door_keeps_its_lock() {
    let text = "start: A\nrooms:\n  A: {item: Key, east: {to: B, when: has Key, blocked: Shut.}}\n  B:\n";
    let text = after(text, json!([{"do": "join", "from": "B", "direction": "west", "to": "A", "bothWays": false}]));
    let exit = "exits: {west: {to: A, one_way: true, when: [has Key], blocked: Shut.}}";
    assert_eq!(text.unwrap(), format!("start: A\nrooms:\n  A: {{item: Key}}\n  B:\n    {exit}\n"));
}

fn shipped_texts() -> impl Iterator<Item = (String, String)> {
    let folders = ["forms", "maps", "tangles", "quests", "../../designs"];
    let paths = folders.into_iter().flat_map(testing::cases).filter(|(_, design)| design.world().is_some());
    paths.map(|(path, _)| {
        (path.display().to_string(), Source::decode("a.yaml", &std::fs::read(path).unwrap()).unwrap().text)
    })
}

#[test]
fn renaming_reaches_every_use_in_the_shipped_cases() {
    for (path, text) in shipped_texts() {
        let before = testing::design(&text);
        let before = before.world().unwrap();
        let rooms = (before.rooms.iter().take(4).enumerate())
            .map(|(at, it)| json!({"do": "renameRoom", "room": it.name, "name": format!("Room: {at}")}));
        let items = (before.distinct_items().take(4).enumerate())
            .map(|(at, (_, it))| json!({"do": "renameItem", "item": it.name, "name": format!("Thing #{at}")}));
        let renamed = after(&text, rooms.chain(items).collect()).unwrap_or_else(|why| panic!("{path}: {why}"));
        let design = testing::design(&renamed);
        let world = design.world().unwrap();
        let shape = |world: &World| {
            let exits: Vec<_> = world.exits().map(|(from, exit)| (from, exit.direction, exit.to)).collect();
            (exits, world.conditions().collect::<Vec<_>>(), world.effects().collect::<Vec<_>>(), world.needed_items())
        };
        assert!(shape(world) == shape(before), "{path}");
        assert_eq!(world.rooms[RoomId::new(0)].name, "Room: 0", "{path}");
    }
}

#[test]
fn a_change_to_one_door_leaves_every_other_in_the_shipped_cases() {
    let mut stream = Stream::new(1);
    for (path, mut text) in shipped_texts() {
        for _ in 0..4 {
            let design = testing::design(&text);
            let world = design.world().unwrap();
            let mut expected = exits(world);
            let Some((from, way, to)) = expected.iter().nth(stream.below(expected.len().max(1))).cloned() else {
                break;
            };
            let back = (to.clone(), way.opposite(), from.clone());
            let change = match stream.below(4) {
                0 if world.rooms[world.start].name != to && world.is_plain() => {
                    expected.retain(|exit| exit.0 != to && exit.2 != to);
                    json!({"do": "deleteRoom", "room": to})
                }
                1 if expected.contains(&back) || !expected.iter().any(|it| it.0 == to && it.1 == back.1) => {
                    expected.remove(&(from.clone(), way, to.clone()));
                    expected.insert(back);
                    json!({"do": "join", "from": to, "direction": way.opposite().name(), "to": from, "bothWays": false})
                }
                2 if !expected.iter().any(|it| it.0 == to && it.1 == back.1) => {
                    expected.insert(back);
                    json!({"do": "join", "from": from, "direction": way.name(), "to": to, "bothWays": true})
                }
                _ => {
                    expected.retain(|exit| *exit != back && (exit.0 != from || exit.1 != way));
                    json!({"do": "cut", "from": from, "direction": way.name()})
                }
            };
            text = after(&text, json!([change])).unwrap_or_else(|why| panic!("{path}: {change}: {why}\n{text}"));
            assert_eq!(exits(testing::design(&text).world().unwrap()), expected, "{path}: {change}");
        }
    }
}

#[test]
fn a_new_name_reaches_every_any_and_every_description() {
    let text = "start: A\neach_turn: {when: {any: [in B, has Lamp]}, do: go B}\nrooms:\n  A:\n    item: Lamp\n    \
                description: [{when: has Lamp, text: A Lamp.}]\n    east: {to: B, when: {any: [has Lamp, in A]}}\n  B:\n";
    let changes = json!([
        {"do": "renameItem", "item": "Lamp", "name": "Torch"},
        {"do": "renameRoom", "room": "B", "name": "Bow"},
    ]);
    let expected = text.replace("Lamp", "Torch").replace("A Torch.", "A Lamp.").replace('B', "Bow");
    assert_eq!(after(text, changes), Ok(expected));
    let reversed = after(text, json!([{"do": "join", "from": "B", "direction": "west", "to": "A", "bothWays": false}]));
    assert!(reversed.unwrap().contains("when: [{any: [has Lamp, in A]}]"));
}
