//! A JSON Schema for designs, so that editors complete and check as one types.
//!
//! Its keys are the reader's own, so the two cannot drift apart. It suggests each key in its usual spelling, and the
//! reader takes any letter case.

use serde_json::{Map, Value, json};

use super::{FORMAT, keys};
use crate::game::model::{Direction, Heading, Kind};
use crate::limits;

pub(crate) fn schema() -> Value {
    let mut design = object("design", &[keys::DESIGN, &["cavern"]].concat(), &[]);
    design["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    design["title"] = json!("Roomwright design");
    design["type"] = json!("object");
    design["if"] = json!({"properties": {"kind": {"const": "cavern"}}, "required": ["kind"]});
    design["then"] = json!({"propertyNames": {"enum": keys::CAVERN_DESIGN}});
    design["else"] = json!({"propertyNames": {"enum": keys::DESIGN}, "required": ["start", "rooms"]});
    design["else"]["if"] = json!({"required": ["directions"]});
    design["else"]["else"] = built_in_directions_only();
    design["definitions"] = json!({
        "text": {"type": ["string", "number", "boolean", "null"]},
        "texts": one_or_list(reference("text")),
        "exit": {"anyOf": [reference("text"), object("exit", keys::EXIT, &["to"])]},
        "room": with_exits("room", keys::ROOM),
        "action": object("action", keys::ACTION, &["name"]),
        "on_enter": object("action", keys::RULE, &[]),
        "when": one_or_list(json!({"anyOf": [reference("text"), object("choice", keys::CHOICE, &["any"])]})),
        "description": one_or_list(json!({"anyOf": [reference("text"), object("passage", keys::PASSAGE, &["text"])]})),
    });
    design
}

/// A mapping in which any other key is an exit, since a schema cannot look up what `directions` declares.
fn with_exits(owner: &str, keys: &[&str]) -> Value {
    let mut mapping = object(owner, &[keys, &Direction::NAMES, &Direction::SHORT_NAMES].concat(), &[]);
    mapping["additionalProperties"] = reference("exit");
    mapping
}

/// Without `directions`, any other key is a typo.
fn built_in_directions_only() -> Value {
    let only = |keys: &[&str]| {
        let known = [keys, &Direction::NAMES, &Direction::SHORT_NAMES].concat();
        json!({"propertyNames": {"enum": known}})
    };
    let mut room = only(keys::ROOM);
    room["properties"] = json!({"exits": only(&[])});
    json!({"properties": {"rooms": {"additionalProperties": room, "items": room}}})
}

fn reference(name: &str) -> Value {
    json!({"allOf": [{"$ref": format!("#/definitions/{name}")}]})
}

fn one_or_list(entry: Value) -> Value {
    let list = json!({"type": ["array", "null"], "items": entry});
    json!({"anyOf": Value::Array(vec![list, entry])})
}

fn named(entry: &Value) -> Value {
    json!({"type": ["object", "null"], "additionalProperties": entry})
}

fn number(least: i32) -> Value {
    json!({"type": "integer", "minimum": least, "maximum": limits::NUMBER})
}

fn object(owner: &str, keys: &[&str], required: &[&str]) -> Value {
    let properties = keys.iter().map(|&key| {
        let (mut schema, description) = property(owner, key);
        schema["description"] = json!(description);
        (key.to_owned(), schema)
    });
    let properties: Map<String, Value> = properties.collect();
    json!({"type": ["object", "null"], "properties": properties, "required": required, "additionalProperties": false})
}

fn property(owner: &str, key: &str) -> (Value, &'static str) {
    let (text, texts, boolean) = (reference("text"), reference("texts"), json!({"type": "boolean"}));
    let any_number = number(-limits::NUMBER);
    match (owner, key) {
        (_, "format") => (json!({"const": FORMAT}), "The version of the design format."),
        (_, "kind") => (
            json!({"enum": Kind::ALL.map(Kind::name)}),
            "The assignment, which picks the rules and the way of playing.",
        ),
        (_, "title") => (text, "The name of the game."),
        (_, "author") => (text, "Your name, which is printed on the documents."),
        (_, "theme") => (text, "Where and when the game is set."),
        (_, "story") => (text, "What the player must do, and why."),
        (_, "goal") => (text, "Shown before play starts."),
        (_, "description") => (
            reference("description"),
            "Shown to the player. It is a text, or a list of entries with a when and a text. The first that holds is shown.",
        ),
        (_, "text") => (text, "Shown if the conditions are true."),
        ("design", "start") => (text, "The room where play begins."),
        (_, "villain") => (object(key, keys::VILLAIN, &["room"]), "Entering the villain's room ends the game."),
        (_, "rooms") => (
            json!({"anyOf": [named(&reference("room")), {"type": "array", "items": {"anyOf": [reference("room"), text]}}]}),
            "Each room, under its name.",
        ),
        ("design", "items") => (
            json!({"anyOf": [named(&object("item", keys::ITEM, &[])), texts]}),
            "Details of items, and items that start nowhere.",
        ),
        (_, "item" | "items") => (texts, "What lies here at the start."),
        (_, "directions") => (one_or_list(named(&text)), "More directions, each with its opposite, such as fore: aft."),
        (_, "carrying") => (texts, "Items in the bag at the start."),
        (_, "limits") => (object(key, keys::LIMITS, &[]), "Limits on time and on the bag."),
        (_, "flags") => (texts, "Switches. They are all off at the start."),
        (_, "counters") => {
            (named(&object("counter", keys::COUNTER, &[])), "Numbers that the game keeps, such as health.")
        }
        (_, "random") => {
            (named(&texts), "Lists of values. Each game picks one value from each list, and $name stands for it.")
        }
        (_, "types") => (named(&object("type", keys::TYPE, &[])), "Behaviour that rooms share."),
        (_, "type") => (text, "One of the design's types."),
        (_, "region") => (text, "The part of the map that the room is in. Rooms that share one are tinted alike."),
        (_, "actions") => (one_or_list(reference("action")), "What the player can choose to do."),
        (_, "on_enter") => (one_or_list(reference("on_enter")), "What happens when the player walks in."),
        (_, "each_turn") => (one_or_list(reference("on_enter")), "What happens after every turn."),
        ("action", "turns") => (
            json!({"type": "integer", "minimum": 0, "maximum": limits::ACTION_TURNS}),
            "How many turns the action takes. By default, 1. With 0, no time passes.",
        ),
        ("action", "name") => (text, "The words that the player types."),
        (_, "name") => (text, "The name that the player sees."),
        (_, "room") => (text, "Where the villain waits."),
        (_, "win") => (
            json!({"enum": ["confront", "collect"]}),
            "Whether the player wins on meeting the villain or on the last item.",
        ),
        (_, "needs") => {
            (texts, "The items that beat the villain, each listed once for every copy needed. By default, all.")
        }
        (_, "turns") => (number(1), "The most turns that a game may take."),
        (_, "carry") => (number(0), "The most weight that the bag holds."),
        (_, "drop") => (boolean, "False for a bag that cannot be emptied."),
        (_, "copies") => (
            json!({"type": "integer", "minimum": 1, "maximum": limits::COPIES}),
            "How many of it there are. Copies that are not listed in a room or in the bag start nowhere. By default, 1.",
        ),
        (_, "weight") => (number(0), "By default, 1."),
        ("counter", "start") => (any_number, "By default, 0."),
        ("counter", "min" | "max") => (any_number, "The counter stays from min to max: by default, 0 to 100."),
        (_, "per_move") => (any_number, "Added on each go."),
        (_, "lose_at") => (any_number, "The min or the max. Reaching it loses the game."),
        (_, "hidden") => (boolean, "True for a counter that the player is not shown."),
        (_, "exits") => (with_exits(key, &[]), "The way back is added for you."),
        ("room" | "exits", _) => (reference("exit"), "The room that lies this way."),
        (_, "to") => (text, "The room that the exit leads to."),
        (_, "one_way") => (boolean, "True for an exit with no way back."),
        (_, "blocked") => (text, "Shown when the conditions are not true."),
        (_, "any") => (texts, "Conditions of which at least one must be true."),
        (_, "when") => (
            reference("when"),
            "Conditions that must all be true: has ITEM, has 2 ITEM, in ROOM, FLAG, COUNTER < N, RANDOM is VALUE, or not one of these.",
        ),
        (_, "do") => (
            texts,
            "Effects, in order: give, remove or place ITEM, set or clear FLAG, COUNTER += N, go ROOM, win, lose.",
        ),
        (_, "say") => (text, "Shown when this happens."),
        (_, "once") => (boolean, "True to allow it once in each room that offers it."),
        (_, "roll") => (one_or_list(object(key, keys::BRANCH, &[])), "One of these happens, by chance."),
        (_, "odds") => (number(1), "This branch's share of the chances. By default, 1."),
        (_, "then") => (
            one_or_list(object(key, keys::FOLLOW_UP, &[])),
            "Each of these happens afterwards, if its conditions are true.",
        ),
        _ => cavern_property(owner, key),
    }
}

fn cavern_property(owner: &str, key: &str) -> (Value, &'static str) {
    match (owner, key) {
        (_, "cavern") => (object(key, keys::CAVERN, &[]), "The settings of a dragon cavern."),
        (_, "radius") => (
            json!({"type": "integer", "minimum": 0, "maximum": limits::CAVERN_RADIUS}),
            "The number of steps from the centre to a corner.",
        ),
        (_, "start") => (
            json!({"type": "array", "items": number(1), "minItems": 2, "maxItems": 2}),
            "The row and the column, from 1.",
        ),
        (_, "dragons" | "traps") => (number(0), "How many are placed on the board."),
        (_, "keys") => (object(key, &Heading::NAMES, &[]), "The key for each way."),
        ("keys", _) => (reference("text"), "A single character."),
        (_, "treasure") => (object(key, keys::TREASURE, &[]), "The piles, each taken by guessing a number."),
        (_, "amount") => (number(0), "The treasure in a pile."),
        (_, "guesses") => (number(1), "Guesses on each visit."),
        (_, "hints") => (json!({"type": "boolean"}), "True to say higher or lower."),
        (_, "bribe") => (object(key, keys::BRIBE, &[]), "What dragons ask."),
        (_, "min" | "max") => (number(0), "A bribe is from min to max."),
        (_, "reward") => (number(0), "Points for paying."),
        (_, "penalty") => (number(0), "Points lost when the player cannot pay."),
        (_, "trap") => (object(key, keys::TRAP, &[]), "What traps do."),
        (_, "loss") => (number(0), "The treasure that a trap takes."),
        _ => (json!({}), ""),
    }
}
