//! A design with rooms as a C++17 program: an abstract `Space`, a class for each type, a bag and a menu.
//!
//! The file names are the same for every design, so that `g++ *.cpp` never meets one left over from another.

mod classes;
mod code;
mod names;
mod outline;

use std::collections::BTreeSet;

use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;

use super::{ExportError, MARK, SourceFile, literal, spellings};
use crate::game::model::{Counter, Description, Design, IdVec, Place, RoomId, WinRule, World};
use crate::output::templates::{Templates, built_in};
use crate::text::{count, name_key};
use code::Code;
use names::Identifiers;
pub(crate) use outline::{ClassOutline, outline};

const TEMPLATES: &[(&str, &str)] = built_in![
    "export/cpp/main.cpp.tera",
    "export/cpp/Game.hpp.tera",
    "export/cpp/Game.cpp.tera",
    "export/cpp/World.cpp.tera",
    "export/cpp/Space.hpp.tera",
    "export/cpp/Space.cpp.tera",
    "export/cpp/Spaces.hpp.tera",
    "export/cpp/Spaces.cpp.tera",
    "export/cpp/Bag.hpp.tera",
    "export/cpp/Bag.cpp.tera",
    "export/cpp/Menu.hpp.tera",
    "export/cpp/Menu.cpp.tera",
    "export/cpp/Counter.hpp.tera",
    "export/cpp/Dice.hpp.tera",
    "export/cpp/Direction.hpp.tera",
    "export/cpp/Ending.hpp.tera",
    "export/cpp/Item.hpp.tera",
];

pub(super) fn export(design: &Design, world: &World) -> Result<Vec<SourceFile>, ExportError> {
    let templates = Templates::new(TEMPLATES.iter().copied(), &[])?;
    let values = values(design, world);
    let mut files = Vec::new();
    for &(template, _) in TEMPLATES {
        let name = template.trim_start_matches("export/cpp/").trim_end_matches(".tera");
        let is_needed = match name {
            "Counter.hpp" => !world.counters.is_empty(),
            "Dice.hpp" => world.has_chance(),
            _ => true,
        };
        if is_needed {
            files.push(SourceFile { name, text: templates.render(template, &values)? });
        }
    }
    Ok(files)
}

fn values(design: &Design, world: &World) -> Value {
    let names = &Identifiers::new(world);
    let (classes, room_classes) = classes::classes(world, names);
    let items = world
        .distinct_items()
        .map(|(id, item)| {
            json!({"id": names.items[id], "name": literal::cpp(&item.name), "weight": item.weight, "copies": item.copies})
        });
    let directions = names.directions.iter().map(|(direction, id)| {
        let [name, short_name] = spellings(*direction).map(|name| literal::cpp(&name));
        json!({"id": id, "name": name, "short_name": short_name})
    });
    let counters = world.counters.entries().map(|(id, counter)| {
        json!({"id": names.counters[id], "arguments": counter_arguments(counter), "per_move": counter.per_move, "is_hidden": counter.is_hidden})
    });
    let randoms = world.randoms.entries().map(|(id, random)| {
        json!({"id": names.randoms[id], "values": random.values.iter().map(|value| literal::cpp(value)).collect::<Value>()})
    });
    let carried = world.items.ids().filter(|&item| world.items[item].start == Place::Bag);
    let villain = world.villain.as_ref().map(|villain| {
        json!({
            "name": literal::cpp(&villain.name),
            "room": names.rooms[villain.room],
            "needs": world.needed_items().into_iter().map(|item| names.item(item)).collect::<Value>(),
            "wins_by_collecting": villain.win == WinRule::Collect,
        })
    });
    json!({
        "mark": MARK,
        "has_chance": world.has_chance(),
        "has_copies": world.has_copies(),
        "item_set": if world.has_copies() { "std::multiset<Item>" } else { "std::set<Item>" },
        "has_state": world.flags.len() + world.counters.len() + world.randoms.len() > 0,
        "directions": directions.collect::<Value>(),
        "foldings": foldings(world),
        "rooms": *names.rooms,
        "start": names.rooms[world.start],
        "items": items.collect::<Value>(),
        "carrying": carried.map(|item| names.item(item)).collect::<Value>(),
        "flags": *names.flags,
        "counters": counters.collect::<Value>(),
        "randoms": randoms.collect::<Value>(),
        "turns": world.limits.turns,
        "carry": world.limits.carry,
        "can_drop": world.limits.can_drop(),
        "villain": villain,
        "classes": classes,
        "common_actions": (!world.actions.is_empty()).then_some(classes::COMMON_ACTIONS),
        "turn_rules": (!world.each_turn.is_empty()).then_some(classes::TURN_RULES),
        "has_even_turns": world.has_even_turns(),
        "changing_scenery": changing_scenery(world, names),
        "introduction": introduction(design, world, names),
        "map": map(world, names, &room_classes),
        "described_items": described_items(world, names),
    })
}

fn counter_arguments(Counter { name, start, min, max, lose_at, .. }: &Counter) -> String {
    let lose_at = lose_at.map(|value| format!(", /*loseAt=*/{value}")).unwrap_or_default();
    format!("{}, /*start=*/{start}, /*min=*/{min}, /*max=*/{max}{lose_at}", literal::cpp(name))
}

fn introduction(design: &Design, world: &World, names: &Identifiers) -> String {
    let mut code = Code::in_game(world, names);
    code.say(&design.title);
    let against_villain = world.villain.as_ref().map(|villain| {
        format!(
            "Collect the {} that you need before you meet {}.",
            count(world.needed_items().len(), "item"),
            villain.name
        )
    });
    if let Some(goal) = design.goal.clone().or(against_villain) {
        code.say(&format!("Goal: {goal}"));
    }
    [&design.theme, &design.story].into_iter().flatten().for_each(|text| code.say(text));
    code.finish()
}

fn map(world: &World, names: &Identifiers, classes: &IdVec<RoomId, String>) -> String {
    let mut code = Code::in_game(world, names);
    for (id, room) in world.rooms.entries() {
        let call = format!("add<{}>({}, {}", classes[id], names.room(id), literal::cpp(&room.name));
        let settled = world.descriptions_of(id).take_while(|description| !description.can_change());
        let descriptions: Vec<&str> = settled.filter_map(Description::fixed).collect();
        if descriptions.is_empty() {
            code.line(&format!("{call});"));
        } else {
            code.with_text(&format!("{call}, "), &descriptions.join("\n"), ");");
        }
    }
    if world.exits().next().is_some() {
        code.blank_line();
    }
    for (from, exit) in world.exits() {
        let direction = names.direction(exit.direction);
        code.line(&format!("link({}, {direction}, {});", names.room(from), names.room(exit.to)));
    }
    if world.rooms.iter().any(|room| !room.items.is_empty()) {
        code.blank_line();
    }
    for (id, room) in world.rooms.entries() {
        for &item in &room.items {
            code.line(&format!("spaces.at({})->put({});", names.room(id), names.item(item)));
        }
    }
    code.finish()
}

/// The descriptions that change, and a type's description where it follows one that does.
fn changing_scenery(world: &World, names: &Identifiers) -> String {
    let mut code = Code::in_game(world, names);
    let mut show_in = |rooms: &[RoomId], part: &str, description: &Description| {
        let tests: Vec<String> = rooms.iter().map(|&room| format!("isIn({})", names.room(room))).collect();
        let add = |code: &mut Code<'_>, text: &str| code.with_text(&format!("seen.{part} = "), text, ";");
        code.only_if(vec![code.grouped(&tests, "||")], |code| code.description(description, add));
    };
    let mut members = world.types.map(|_| Vec::new());
    for (id, room) in world.rooms.entries() {
        if room.description.can_change() {
            show_in(&[id], "own", &room.description);
        }
        if let Some(room_type) = room.room_type.filter(|_| world.descriptions_of(id).any(Description::can_change)) {
            members[room_type].push(id);
        }
    }
    for (room_type, rooms) in world.types.iter().zip(members.iter()) {
        if !rooms.is_empty() && !room_type.description.is_empty() {
            show_in(rooms, "ofType", &room_type.description);
        }
    }
    code.finish()
}

fn described_items(world: &World, names: &Identifiers) -> String {
    let mut code = Code::in_game(world, names);
    for (id, item) in world.distinct_items().filter(|(_, item)| !item.description.is_empty()) {
        code.only_if(vec![format!("item == {}", names.item(id))], |code| {
            code.description(&item.description, Code::say);
        });
    }
    code.finish()
}

/// For each letter beyond ASCII in a command, the other forms it may be typed in, each with the form that they share.
fn foldings(world: &World) -> Vec<[String; 2]> {
    let items = world.items.iter().map(|item| &item.name);
    let values = world.randoms.iter().flat_map(|random| &random.values);
    let commands = items.chain(world.scripts.iter().map(|script| &script.name)).chain(values);
    let directions: Vec<String> = world.directions().map(|direction| direction.to_string()).collect();
    let commands = commands.chain(&directions);
    let letters: BTreeSet<char> =
        commands.flat_map(|name| name.chars().chain(name.nfc())).filter(|c| !c.is_ascii()).collect();
    let mut forms = BTreeSet::new();
    for letter in letters {
        for form in [letter.to_string(), letter.to_uppercase().collect(), letter.to_lowercase().collect()] {
            // The program has put ASCII in lower case by the time it looks for these.
            forms.extend([form.nfd().collect::<String>().to_ascii_lowercase(), form.to_ascii_lowercase()]);
        }
    }
    let folded =
        forms.into_iter().map(|form| [name_key(&form), form]).filter(|[key, form]| key != form && !key.is_empty());
    folded.map(|[key, form]| [literal::cpp(&form), literal::cpp(&key)]).collect()
}
