//! One submission in full, for the report to show. Each is a script of its own, since a page that is opened from the
//! disk may load scripts and nothing else, and since one file for a whole class would be too large to open.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde_json::{Value, json};

use super::class::lone_student;
use super::examine::{Examined, Feedback};
use super::names::{is_document, may_be_work, program_or_design, without_extension};
use super::uploads::Held;
use crate::course::download::Download;
use crate::formats::{Format, Source, drawing};
use crate::limits;
use crate::text::printable;

/// What is shown of one student's files, added up.
const MOST_BYTES: usize = 24 << 20;
const MOST_TEXT_CHARS: usize = 200_000;
const MOST_FILES: usize = 100;

/// `report-files/one.js` for `feedback/one.html`.
pub(crate) fn script_path(page: &str) -> String {
    format!("report-files/{}.js", page.trim_start_matches("feedback/").trim_end_matches("html").trim_end_matches('.'))
}

pub(super) fn script(download: &Download, examined: &Examined, files: &[Held], page: &str) -> String {
    let own_name = |held: &Held| program_or_design(&held.name).unwrap_or(&held.name).to_owned();
    let mut files: Vec<Held> = files.iter().map(|held| Held { name: own_name(held), ..held.clone() }).collect();
    files.sort_by_key(|held| (held.name != examined.file, !may_be_work(&held.name)));
    let mut room = MOST_BYTES;
    let shown: Vec<Value> = files.iter().take(MOST_FILES).map(|held| file(download, held, &mut room)).collect();
    let finding = |Feedback { check, severity, message, advice, place, .. }: &Feedback| {
        let (file, line) = place.clone().unzip();
        json!({"rule": check, "severity": severity, "message": message, "advice": advice, "file": file, "line": line})
    };
    let rooms = examined.design.iter().filter_map(|design| design.world()).flat_map(|world| world.rooms.iter());
    let work = json!({
        "page": page,
        "graded": examined.file,
        "files": shown,
        "moreFiles": files.len().saturating_sub(MOST_FILES),
        "findings": examined.findings.iter().map(finding).collect::<Vec<_>>(),
        "map": examined.map,
        "classes": examined.classes,
        "byHand": examined.by_hand,
        "joined": examined.joined.as_ref().map(|source| listing(json!({"name": source.name}), &source.text)),
        "rooms": rooms.take(limits::FINDINGS_PER_RULE).map(|room| &room.name).collect::<Vec<_>>(),
        "notes": examined.notes,
    });
    format!("workHasLoaded({work});\n")
}

fn file(download: &Download, held: &Held, room: &mut usize) -> Value {
    let name = &held.name;
    let mut shown = json!({"name": name, "canBeGraded": may_be_work(name), "pictures": []});
    let bytes = held.read(download).map(|file| file.bytes);
    let Some(bytes) = bytes.ok().filter(|bytes| bytes.len() <= Format::limit_for(name) && fits(bytes, room)) else {
        return shown;
    };
    if let Some(picture) = picture(name, &bytes) {
        shown["pictures"] = json!([picture]);
        return shown;
    }
    let is_drawing = Format::named(name).is_some_and(Format::is_drawing);
    let plain = Source::decode(name, &bytes).ok().filter(|_| !is_drawing).map(|source| source.text);
    if plain.is_none() {
        shown["bytes"] = BASE64.encode(&bytes).into();
    }
    if let Some(text) = plain.or_else(|| is_document(name).then(|| drawing::text_of(&bytes)).flatten()) {
        shown = listing(shown, &text);
    }
    if is_drawing {
        shown["pictures"] = pictures_inside(bytes, room).into();
    }
    shown
}

fn listing(mut shown: Value, text: &str) -> Value {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let end = text.char_indices().nth(MOST_TEXT_CHARS).map_or(text.len(), |(end, _)| end);
    (shown["text"], shown["isCut"]) = (printable(&text[..end]).into(), (end < text.len()).into());
    shown
}

fn fits(bytes: &[u8], room: &mut usize) -> bool {
    room.checked_sub(bytes.len()).map(|left| *room = left).is_some()
}

/// As an address for an `img`, where not even an SVG can run a script.
fn picture(name: &str, bytes: &[u8]) -> Option<String> {
    let endings = ["png", "jpg", "jpeg", "gif", "webp", "bmp", "svg"];
    let kind = match endings.into_iter().find(|ending| without_extension(name, ending).is_some())? {
        "svg" => "svg+xml",
        "jpg" => "jpeg",
        other => other,
    };
    Some(format!("data:image/{kind};base64,{}", BASE64.encode(bytes)))
}

/// Many maps are only a picture that was pasted into Word or PowerPoint.
fn pictures_inside(document: Vec<u8>, room: &mut usize) -> Vec<String> {
    let Ok(zip) = Download::inner(document) else { return Vec::new() };
    let parts = lone_student(&zip).files.into_iter().filter(|part| part.name.contains("/media/")).take(MOST_FILES);
    parts.filter_map(|it| picture(&it.name, &zip.read(it.entry, *room).ok().filter(|it| fits(it, room))?)).collect()
}
