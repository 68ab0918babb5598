//! Each test draws a small file, and reads it as any other.

mod files;
mod maps;
mod storyboards;

use std::collections::BTreeSet;
use std::io::{Cursor, Write};

use super::MapDoubt;
use crate::formats::{self, Doubt, Overrides, Reading};
use crate::game::model::World;

/// A box of 100 by 60, on a grid of 200.
fn room(id: &str, text: &str, column: i32, row: i32) -> String {
    shape(id, text, "", [column * 200, row * 200, 100, 60])
}

fn shape(id: &str, text: &str, style: &str, [x, y, width, height]: [i32; 4]) -> String {
    let (text, geometry) =
        (text.replace('\n', "&#10;"), format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#));
    format!(r#"<mxCell id="{id}" vertex="1" value="{text}" style="{style}"><mxGeometry {geometry}/></mxCell>"#)
}

fn arrow(from: &str, to: &str, label: &str) -> String {
    format!(r#"<mxCell id="{from}{to}" edge="1" source="{from}" target="{to}" value="{label}"><mxGeometry/></mxCell>"#)
}

fn line([x, y]: [i32; 2], [to_x, to_y]: [i32; 2]) -> String {
    let points =
        format!(r#"<mxPoint x="{x}" y="{y}" as="sourcePoint"/><mxPoint x="{to_x}" y="{to_y}" as="targetPoint"/>"#);
    format!(r#"<mxCell edge="1" style="endArrow=none"><mxGeometry>{points}</mxGeometry></mxCell>"#)
}

/// Boxes from west to east, called `r0` and so on, with an arrow from each to the next.
fn row_of(texts: &[&str]) -> String {
    let rooms = (0..).zip(texts).map(|(at, text)| room(&format!("r{at}"), text, at, 0));
    rooms.chain((1..texts.len()).map(|at| arrow(&format!("r{}", at - 1), &format!("r{at}"), ""))).collect()
}

fn three_rooms() -> String {
    row_of(&["Hall\nStart", "Forge\nItem: Sword", "Cave\nVillain: Troll"])
}

fn drawio(pages: &[(&str, &str)]) -> String {
    let page = |(name, cells): &(&str, &str)| {
        format!(r#"<diagram name="{name}"><mxGraphModel><root>{cells}</root></mxGraphModel></diagram>"#)
    };
    format!("<mxfile>{}</mxfile>", pages.iter().map(page).collect::<Vec<_>>().concat())
}

fn read_cells(cells: &str) -> Reading {
    read("map.drawio", drawio(&[("Map", cells)]).as_bytes())
}

fn read(name: &str, bytes: &[u8]) -> Reading {
    formats::read(name, bytes, &Overrides::default())
}

fn read_with_story(cells: &str, story: &str) -> Reading {
    let overrides = Overrides { storyboard: Some(story.into()), ..Overrides::default() };
    formats::read("map.drawio", drawio(&[("Map", cells)]).as_bytes(), &overrides)
}

/// A Word file with this in its body.
fn docx(body: &str) -> Vec<u8> {
    let links =
        r#"<Relationships><Relationship Id="a" Type="officeDocument" Target="word/document.xml"/></Relationships>"#;
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in
        [("_rels/.rels", links), ("word/document.xml", &format!("<document><body>{body}</body></document>"))]
    {
        zip.start_file(path, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn case(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/cases/drawings/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn world(reading: &Reading) -> &World {
    reading.draft.as_ref().unwrap_or_else(|| panic!("{reading:?}")).world().unwrap()
}

/// Such as "Hall east Forge".
fn exits(reading: &Reading) -> BTreeSet<String> {
    let rooms = &world(reading).rooms;
    world(reading)
        .exits()
        .map(|(from, exit)| format!("{} {} {}", rooms[from].name, exit.direction, rooms[exit.to].name))
        .collect()
}

/// Such as "Forge: Sword".
fn contents(reading: &Reading) -> Vec<String> {
    let world = world(reading);
    let items = |ids: &[_]| ids.iter().map(|&id| world.items[id].name.as_str()).collect::<Vec<_>>().join(", ");
    world
        .rooms
        .iter()
        .map(|room| format!("{}: {}", room.name, items(&room.items)).trim_end_matches([':', ' ']).to_owned())
        .collect()
}

/// The start and the villain's room, with `?` for one that is not known.
fn roles(reading: &Reading) -> [&str; 2] {
    let world = world(reading);
    let start = Some(world.start).filter(|_| !reading.drawing.as_ref().unwrap().is_start_unknown);
    [start, world.villain_room()].map(|room| room.map_or("?", |room| world.rooms[room].name.as_str()))
}

fn doubt(reading: &Reading) -> Option<MapDoubt> {
    reading.doubt.clone().map(|doubt| if let Doubt::Map(doubt) = doubt { doubt } else { panic!("{doubt:?}") })
}

fn messages(reading: &Reading) -> Vec<&str> {
    reading.diagnostics.iter().map(|fault| fault.message.as_str()).collect()
}
