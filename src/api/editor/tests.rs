use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use super::{EditorHost, answer_about_design, answer_about_files};

fn ask(request: &Value) -> Value {
    let engine = if request.get("files").is_some() { answer_about_files } else { answer_about_design };
    let answer = engine(request.to_string().as_bytes(), EditorHost { python: |_| None, seconds: || 0.0 });
    let mut answer: Value = serde_json::from_str(&answer).unwrap();
    assert_eq!(answer["error"], Value::Null);
    answer["ok"].take()
}

fn shipped(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn design(text: impl AsRef<[u8]>) -> Value {
    json!({"name": "game.yaml", "text": std::str::from_utf8(text.as_ref()).unwrap()})
}

fn check(design: &Value) -> Value {
    ask(&json!({"ask": "check", "design": design, "budget": 1_000_000, "fixes": true}))
}

#[test]
fn every_starter_loads_and_all_but_the_blank_one_pass() {
    for (name, text) in ask(&json!({"ask": "about"}))["starters"].as_object().unwrap() {
        let verdict = check(&design(text.as_str().unwrap()));
        assert_eq!((&verdict["loads"], verdict["standing"] == "passed"), (&json!(true), name != "blank"), "{name}");
    }
}

#[test]
fn a_place_in_the_text_is_counted_as_a_page_counts() {
    let text = "title: 🐉é\nstart: Hall\nrooms:\n  Hall: {itme: Sword}\n";
    let from = text.split("itme").next().unwrap().encode_utf16().count();
    let found = &check(&design(text))["findings"];
    let typo = found.as_array().unwrap().iter().find(|it| it["rule"] == "unknown-key").unwrap();
    assert_eq!(typo["fix"]["edits"], json!([{"from": from, "to": from + 4, "insert": "item"}]));
}

#[test]
fn a_dead_end_comes_with_its_room_and_its_steps() {
    let found = &check(&design(shipped("designs/broken/one-coin.yaml")))["findings"];
    let dead_end = found.as_array().unwrap().iter().find(|it| it["rule"] == "dead-end").unwrap();
    let last = dead_end["tour"].as_array().unwrap().last().unwrap();
    assert_eq!((&last["command"], &last["place"]), (&json!("make a wish"), &json!("Green")));
    assert_eq!(dead_end["rooms"], json!(["Green"]));
}

#[test]
fn the_map_of_a_game_shows_only_what_was_seen() {
    let text = "start: A\nvillain: {room: C}\nrooms:\n  A: {east: B, item: Key}\n  B: {east: C}\n  C:\n";
    let game = ask(&json!({"ask": "play", "design": design(text), "seed": 0, "lines": ["get key"]}));
    let places = game["map"]["places"].as_array().unwrap().iter().map(|it| json!([it["label"], it["items"]]));
    assert_eq!(places.collect::<Value>(), json!([["A", []], ["", []]]));
    assert_eq!(game["choices"], json!([{"label": "go east", "line": "go east"}]));
}

#[test]
fn a_program_with_no_clear_start_has_a_map_to_click_on() {
    let program = "rooms = {'Hall': {'East': 'Den'}, 'Den': {'West': 'Hall', 'item': 'Key'}}\n";
    let files = json!([{"name": "game.py", "base64": BASE64_STANDARD.encode(program)}]);
    let opened = ask(&json!({"ask": "open", "files": files}));
    assert_eq!((&opened["asks"], &opened["text"]), (&json!("start"), &Value::Null));
    assert_eq!(opened["map"]["places"].as_array().unwrap().len(), 2);
    let settled = ask(&json!({"ask": "open", "files": files, "start": "Hall"}));
    assert!(settled["text"].as_str().unwrap().contains("start: Hall"), "{settled}");
}

#[test]
fn of_several_files_the_one_that_imports_the_rest_is_the_program() {
    let file = |name, text| json!({"name": name, "base64": BASE64_STANDARD.encode(text)});
    let files =
        [file("helpers.py", "def play():\n    return input('Which way? ')\n"), file("go.py", "import helpers\n")];
    let name = |entry| {
        ask(&json!({"ask": "program", "files": files, "entry": entry, "milestone": false, "run": false}))["name"].take()
    };
    assert_eq!([name(None), name(Some("helpers.py"))], ["go.py", "helpers.py"]);
}

#[test]
fn a_game_that_cannot_be_saved_does_not_offer_it() {
    let text = "start: A\nvillain: {room: B}\nrooms: {A: {east: B}, B: }\n";
    for line in ["help", "xyzzy"] {
        let reply =
            ask(&json!({"ask": "play", "design": design(text), "seed": 0, "lines": [line]}))["reply"].to_string();
        assert!(reply.contains("undo") && !reply.contains("save"), "{reply}");
    }
}
