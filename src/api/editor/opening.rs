//! Dropped files to a design's text, or to the question that must be settled first.

use serde::Deserialize;
use serde_json::{Value, json};

use super::files::{Upload, main_program};
use super::input::{Failure, SEED};
use super::map::Map;
use crate::diagnostic::{Diagnostic, Rule, Tip};
use crate::formats::{self, Doubt, Format, Overrides, Reading, drawing, python, table, write};
use crate::game::model::{Design, Setting};

#[derive(Deserialize)]
pub(super) struct Request {
    files: Vec<Upload>,
    start: Option<String>,
    villain: Option<String>,
}

/// How many of a program's texts are tried as the name of a room.
const MOST_TRIES: usize = 100;

pub(super) fn open(Request { files, start, villain }: &Request) -> Result<Value, Failure> {
    let file = chosen(files).ok_or(Failure::NothingToRead)?;
    let overrides = Overrides::of_rooms(start.as_deref(), villain.as_deref());
    let reading = match storyboard(files, file) {
        Some(paper) => formats::read_with_storyboard(
            (file.base_name(), &file.bytes),
            (paper.base_name(), &paper.bytes),
            &overrides,
        ),
        None => formats::read(file.base_name(), &file.bytes, &overrides),
    };
    let is_design = *reading.source.format == table::YAML && !reading.source.text.trim().is_empty();
    let lacks_start =
        reading.doubt == Some(Doubt::NoStart) || reading.drawing.as_ref().is_some_and(|it| it.is_start_unknown);
    let asks = match reading.doubt.as_ref().and_then(Doubt::tip) {
        Some(Tip::NameStart | Tip::NameStartAndVillain) if start.is_none() => Some("start"),
        Some(Tip::NameVillain | Tip::NameStartAndVillain) => Some("villain"),
        _ => None,
    };
    let stand_in = (reading.doubt == Some(Doubt::NoStart)).then(|| with_any_start(file, &reading)).flatten();
    let design = so_far(stand_in.as_ref().unwrap_or(&reading)).filter(|_| !is_design);
    let map = design.map(|design| Map::of(design, SEED)).map(|map| if lacks_start { map.without_start() } else { map });
    let text = match design {
        _ if is_design => Some(reading.source.text.clone()),
        Some(design) if !lacks_start => Some(as_yaml(design)),
        _ => None,
    };
    let fault = |fault: &Diagnostic| {
        let line = (file.is_python() && fault.rule == Rule::SYNTAX).then(|| reading.source.line_of(fault.span.start));
        json!({"message": fault.message, "help": fault.help, "line": line})
    };
    let doubts = reading.drawing.iter().flat_map(|drawing| &drawing.doubts);
    Ok(json!({
        "name": file.base_name(),
        "format": if is_design { "design" } else if file.is_python() { "program" } else { "drawing" },
        "hasProgram": main_program(files).is_some(),
        "text": text,
        "map": map,
        "asks": asks,
        "doubt": reading.doubt.as_ref().map(ToString::to_string),
        "faults": reading.diagnostics.iter().filter(|_| !is_design).map(fault).collect::<Vec<_>>(),
        "notes": doubts.chain(&reading.notes).collect::<Vec<_>>(),
    }))
}

pub(super) fn as_yaml(design: &Design) -> String {
    match &design.setting {
        Setting::Rooms(world) => write::design(design, world),
        Setting::Cavern(cavern) => write::cavern(design, cavern),
    }
}

/// As much of the design as could be read.
pub(super) fn so_far(reading: &Reading) -> Option<&Design> {
    reading.draft.as_ref().or(reading.map_alone.as_ref().map(|map| &map.design))
}

/// A design says the most, then a drawn map, and then a program. A lone file is read whatever it is.
fn chosen(files: &[Upload]) -> Option<&Upload> {
    let is_design = |file: &&Upload| {
        Format::named(&file.name) == Some(&table::YAML)
            && formats::read(&file.name, &file.bytes, &Overrides::default()).draft.is_some()
    };
    let maps = || files.iter().filter(|file| !file.is_python() && drawing::holds_map(&file.bytes));
    match files {
        [only] => Some(only),
        _ => files.iter().find(is_design).or_else(|| maps().next()).or_else(|| main_program(files)),
    }
}

/// The file that tells the story of a drawn map: one that is named so, or the only other file.
fn storyboard<'f>(files: &'f [Upload], map: &Upload) -> Option<&'f Upload> {
    let mut others = files.iter().filter(|file| file.name != map.name && !Format::is_readable(&file.name));
    let found = others.find(|file| files.len() == 2 || file.base_name().to_lowercase().contains("storyboard"));
    found.filter(|_| !Format::is_readable(&map.name))
}

/// A program is read no further than its start, so there is no map to click on until some room stands in for it.
fn with_any_start(file: &Upload, reading: &Reading) -> Option<Reading> {
    let literals = python::script(&reading.source).ok()?.literals;
    let names = literals.iter().filter(|literal| !literal.is_printed).take(MOST_TRIES);
    let mut tries =
        names.map(|name| formats::read(&file.name, &file.bytes, &Overrides::of_rooms(Some(&name.text), None)));
    tries.find(|reading| so_far(reading).is_some())
}
