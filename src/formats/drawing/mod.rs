//! A map that a student drew, to a design.
//!
//! `open` turns a draw.io, Word or PowerPoint file into a `sketch`, which has only boxes, arrows, tables and text. `map`
//! finds the rooms and exits in it, whatever its format was. `prose` reads the storyboard, and settles the start and
//! the villain. `world` builds the model. Nothing is guessed: what the file leaves open is a [`MapDoubt`].
//!
//! A file that Roomwright rendered has a `stamp` with its whole design, which `carried` reads in place of the drawing.
//! A `paper` is any document of a submission, read for its procedures and for what is left of a template.

mod allowance;
mod carried;
mod digest;
mod drawio;
mod error;
mod geometry;
mod interpret;
mod map;
mod office;
mod open;
mod paper;
mod png;
mod prose;
mod sketch;
pub(crate) mod stamp;
#[cfg(test)]
mod tests;
mod words;
mod world;
mod xml;

pub(crate) use carried::what_a_map_shows;
pub(crate) use digest::sha256;
pub(crate) use error::MapDoubt;
pub(crate) use paper::Paper;
pub(crate) use prose::Presence;
pub(crate) use words::key as loose_key;

use super::{Format, Overrides, Reading, Source, design, table};
use error::FileError;
use open::Content;
use prose::Prose;
use stamp::{Change, Stamp};

/// What reading a drawing learns, beyond its design.
#[derive(Clone, Debug, Default)]
pub(crate) struct Details {
    /// The draft's `start` is then only a stand-in.
    pub is_start_unknown: bool,
    /// What a person should check, though it did not stop the reading. Each is a sentence, safe to print.
    pub doubts: Vec<String>,
    /// Such as `Roomwright 0.1.0`, for a file that Roomwright rendered.
    pub made_with: Option<String>,
    /// It is a map alone, and not a document that has a place for a story.
    pub needs_no_story: bool,
}

pub(super) fn read(name: &str, format: &'static Format, bytes: &[u8], overrides: &Overrides) -> Reading {
    let content = match open::open(bytes) {
        Ok(content) => content,
        Err(error) => {
            return Reading::refused(Source::of_drawing(name, format, Vec::new()), error.diagnostic(format.name));
        }
    };
    let (stamp, mut prose) = (Stamp::find(&content, bytes), Prose::default());
    let storyboard = overrides.storyboard.as_deref().map(sketch_of);
    if let Some(Ok(storyboard)) = &storyboard {
        prose.add(storyboard.pages.iter().flat_map(sketch::Page::texts));
    }
    if let Content::Sketch(sketch) = &content {
        interpret::add_prose(&mut prose, sketch);
    }
    let drawn = || match &content {
        Content::Sketch(sketch) => interpret::read(name, format, sketch, &prose, overrides),
        _ if stamp.is_some() => interpret::unread(name, format, MapDoubt::Edited),
        Content::Pdf => interpret::unread(name, format, MapDoubt::Pdf),
        Content::Text(text) if text.trim().is_empty() => interpret::unread(name, format, MapDoubt::NoMap),
        Content::Text(text) if !text.contains("<svg") => interpret::unread(name, format, MapDoubt::TextArt),
        Content::Text(_) | Content::Picture => interpret::unread(name, format, MapDoubt::Picture),
    };
    let mut reading =
        match stamp.as_ref().and_then(|stamp| Some((carried::read(name, format, stamp, &prose)?, stamp.change))) {
            Some((carried, Change::None)) => carried,
            Some((carried, Change::Layout)) if !carried::is_all_drawn(&carried) => carried,
            Some((carried, _)) => carried::reconcile(carried, drawn()),
            None => drawn(),
        };
    if let Content::Sketch(sketch) = &content {
        reading.companions.papers.push(Paper::of_sketch(name, format, sketch));
    }
    let details = reading.drawing.get_or_insert_default();
    details.made_with = stamp.map(|stamp| format!("Roomwright {}", stamp.version));
    details.needs_no_story = !bytes.starts_with(office::MAGIC);
    if let Some(Err(error)) = storyboard {
        details.doubts.push(format!("A storyboard was given, {error}."));
    }
    reading
}

/// The format of a file that is to be read as a drawing. A design may still have any name but a program's.
pub(super) fn format_of(name: &str, bytes: &[u8]) -> Option<&'static Format> {
    let is_a_design = || Source::decode_text(bytes).is_some_and(|text| design::starts_like_a_design(&text));
    match Format::named(name) {
        _ if Format::is_readable(name) || is_a_design() => None,
        Some(format) if format.is_drawing() => Some(format),
        _ => format_by_content(name, bytes),
    }
}

fn format_by_content(name: &str, bytes: &[u8]) -> Option<&'static Format> {
    if bytes.starts_with(office::MAGIC) {
        return matches!(open::open(bytes), Ok(Content::Sketch(_))).then_some(&table::OFFICE);
    }
    let text = Source::decode_text(bytes)?;
    let is_notes = Format::named(name).map_or(name != "-", |format| *format == table::MARKDOWN);
    match () {
        () if open::is_drawio(&text) => Some(&table::DRAWIO),
        () if stamp::is_in(&text) => Some(&table::RENDERED_MAP),
        () => (is_notes && map::is_text_art([text.as_str()].into_iter())).then_some(&table::TEXT_ART),
    }
}

fn sketch_of(bytes: &[u8]) -> Result<sketch::Sketch, FileError> {
    open::open(bytes)?.into_sketch()
}

/// What a text file, a document or a drawing says, for a person to read.
pub(crate) fn text_of(bytes: &[u8]) -> Option<String> {
    Some(sketch_of(bytes).ok()?.pages.iter().flat_map(sketch::Page::texts).collect::<Vec<_>>().join("\n"))
}

/// Whether a file was rendered by Roomwright, even if it has been edited since.
pub(crate) fn is_rendered(bytes: &[u8]) -> bool {
    open::open(bytes).is_ok_and(|content| Stamp::find(&content, bytes).is_some())
}

/// Whether a file has rooms with doors between them, or carries a design. A flowchart and the course's sample do not
/// count, and neither does a map that is only a picture.
pub(crate) fn holds_map(bytes: &[u8]) -> bool {
    open::open(bytes).is_ok_and(|content| match &content {
        _ if Stamp::find(&content, bytes).is_some() => true,
        Content::Sketch(sketch) => {
            matches!(map::find(sketch, &map::WordPairs::default()), Ok(_) | Err(MapDoubt::SeveralMaps(..)))
        }
        _ => false,
    })
}
