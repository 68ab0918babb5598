//! Drawn maps, given to the commands that take a design.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{files_in, repository, run, run_in};

fn case(name: &str) -> String {
    format!("tests/cases/drawings/{name}")
}

fn rendered(design: &str, more: &[&str]) -> TempDir {
    let folder = TempDir::new().unwrap();
    let done = run(&[&["render", design, "--out", folder.path().to_str().unwrap()], more].concat(), "");
    assert_eq!(done.code, 0, "{done:?}");
    folder
}

#[test]
fn each_case_gets_its_verdict() {
    let cases: serde_json::Map<_, _> =
        serde_json::from_slice(&fs::read(repository(&case("expected.json"))).unwrap()).unwrap();
    for (name, expected) in cases {
        let done = run(&["validate", &case(&name), "--format", "json"], "");
        let result = done.json()["results"][0].take();
        if expected["may_refuse"] == true {
            assert_eq!((done.code, &result["winnable"]), (3, &Value::Null), "{name}");
        } else if let Some(winnable) = expected.get("winnable") {
            assert_eq!((done.code, &result["winnable"]), (i32::from(winnable == "no"), winnable), "{name}: {result}");
        }
    }
}

#[test]
fn a_finding_names_the_page_and_the_room_and_a_drawio_file_needs_no_story() {
    let said = run(&["validate", &case("railway_compressed.drawio")], "").stdout;
    assert!(said.contains("railway_compressed.drawio, page 1, at ") && !said.contains("missing-story"), "{said}");
    let said = run(&["validate", &case("canal_block_arrows.pptx")], "").stdout;
    assert!(said.contains("page 2, at the arrow from Towpath to Lock Gate"), "{said}");
}

#[test]
fn a_doubt_is_settled_by_naming_the_room() {
    let map = fs::read(repository(&case("greenhouse_loose_edges.drawio"))).unwrap();
    let doubted = run(&["solve", "-"], map.clone());
    assert!(doubted.code == 3 && doubted.stderr.contains("`--villain ROOM`"), "{doubted:?}");
    assert_eq!(run(&["validate", "-", "--villain", "Compost Bay"], map).code, 0);
}

#[test]
fn a_folder_is_not_searched_for_drawings() {
    let folder = TempDir::new().unwrap();
    fs::copy(repository("designs/overdue.yaml"), folder.path().join("game.yaml")).unwrap();
    fs::copy(repository(&case("railway_compressed.drawio")), folder.path().join("map.drawio")).unwrap();
    let done = run_in(folder.path(), &["validate", ".", "--format", "json"], "");
    assert_eq!((done.code, done.json()["results"].as_array().unwrap().len()), (0, 1));
}

#[test]
fn every_rendered_map_gives_its_design_back() {
    let mut files = vec!["map.drawio", "map.svg", "map.dot"];
    if cfg!(feature = "documents") {
        files.extend(["map.png", "storyboard.docx"]);
    }
    for design in files_in("designs", "yaml") {
        let design = design.to_str().unwrap();
        let folder = rendered(design, &["--only", &files.join(","), "--only", "storyboard.md"]);
        let storyboard = fs::read_to_string(folder.path().join("storyboard.md")).unwrap();
        let solution = run(&["solve", design, "--format", "json"], "").json()["commands"].take();
        for file in &files {
            let done = run_in(folder.path(), &["solve", file, "--format", "json"], "");
            assert_eq!(done.json()["commands"], solution, "{design} {file}");
        }
        let again = rendered(folder.path().join("map.drawio").to_str().unwrap(), &["--only", "storyboard.md"]);
        assert_eq!(fs::read_to_string(again.path().join("storyboard.md")).unwrap(), storyboard, "{design}");
    }
}

#[test]
fn an_edited_drawing_counts_and_a_moved_box_loses_nothing() {
    let folder = rendered("designs/overdue.yaml", &["--only", "map.drawio,map.svg"]);
    let edited = |file: &str, from: &str, to: &str| {
        let text = fs::read_to_string(folder.path().join(file)).unwrap();
        assert!(text.contains(from));
        let name = format!("edited-{file}");
        fs::write(folder.path().join(&name), text.replace(from, to)).unwrap();
        run_in(folder.path(), &["play", &name], "go north\n")
    };
    let renamed = edited("map.drawio", "Library Card", "Bus Pass").stdout;
    assert!(renamed.contains("Bus Pass") && !renamed.contains("stone lions"), "{renamed}");
    assert!(edited("map.drawio", r#"x="544" y="422""#, r#"x="550" y="440""#).stdout.contains("stone lions"));
    let picture = edited("map.svg", "Library Card", "Bus Pass");
    assert!(picture.code == 3 && picture.stderr.contains("has been changed since"), "{picture:?}");
}

#[test]
fn a_quest_keeps_its_rules_when_its_boxes_are_moved() {
    let folder = rendered("designs/sunken-bell.yaml", &["--only", "map.drawio"]);
    let map = fs::read_to_string(folder.path().join("map.drawio")).unwrap();
    let moved = run(&["solve", "-"], map.replace(r#"<mxGeometry x=""#, r#"<mxGeometry x="1"#));
    assert_eq!((moved.code, moved.stdout), (0, run(&["solve", "designs/sunken-bell.yaml"], "").stdout));
}

#[test]
fn a_copy_without_spoilers_carries_nothing() {
    let folder = rendered("designs/overdue.yaml", &["--no-spoilers"]);
    for entry in fs::read_dir(folder.path()).unwrap() {
        let path = entry.unwrap().path();
        let bytes = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
        assert!(!bytes.contains("roomwright:") && !bytes.contains("customXml"), "{}", path.display());
    }
    assert_eq!(run_in(folder.path(), &["validate", "map.drawio"], "").code, 3);
}

#[test]
fn import_prints_what_was_read_and_each_doubt() {
    let whole = run(&["import", &case("lighthouse_grouped.docx")], "");
    assert_eq!((whole.code, run(&["validate", "-"], whole.stdout).code), (0, 0));

    let map = fs::read_to_string(repository(&case("greenhouse_loose_edges.drawio"))).unwrap();
    let unmarked = map.replace("Start", "").replace("START", "").replace("start ", "");
    let folder = crate::grade::folder_of(&[("map.drawio", unmarked.into_bytes())]);
    let yaml = run_in(folder.path(), &["import", "map.drawio"], "");
    assert!(yaml.code == 3 && yaml.stdout.starts_with("# Neither the start room nor"), "{yaml:?}");
    assert!(yaml.stdout.contains("Fern House") && !yaml.stdout.contains("\nstart:"), "{yaml:?}");
    let json = run_in(folder.path(), &["import", "map.drawio", "--format", "json"], "").json();
    assert!(json["start"].is_null() && json["villain_room"].is_null(), "{json}");
    assert_eq!(json["rooms"]["Fern House"]["exits"]["north"], "Cactus Bed");

    let picture = run(&["import", &case("circus_picture_only.docx"), "--format", "json"], "");
    assert_eq!((picture.code, picture.json()["rooms"].as_object().unwrap().len()), (3, 0));
}

#[test]
fn import_gives_back_every_rendered_design() {
    for design in files_in("designs", "yaml") {
        let design = design.to_str().unwrap();
        let folder = rendered(design, &["--only", "map.drawio,storyboard.md"]);
        let yaml = run_in(folder.path(), &["import", "map.drawio"], "").stdout;
        assert_eq!(run(&["solve", "-"], yaml).stdout, run(&["solve", design], "").stdout, "{design}");
    }
}
