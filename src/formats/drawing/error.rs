//! Why a file could not be opened, and why a sound one gave no design.

use crate::diagnostic::{Diagnostic, Rule, Tip};
use crate::game::model::Span;
use crate::limits;

/// Each message follows "this is a Word document, ".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum FileError {
    #[error("but it is damaged and cannot be opened")]
    Damaged,
    #[error("but it is encrypted with a password")]
    Encrypted,
    #[error("but it is in the old binary format, which Roomwright cannot open")]
    OldBinary,
    #[error("but it declares XML entities, which Roomwright never expands")]
    Entities,
    #[error("but it has no text that Roomwright can read")]
    NoText,
    #[error("but it is larger than {} MiB", limits::DRAWING_BYTES >> 20)]
    TooLarge,
    #[error("but it unpacks to more than {} MiB", limits::DRAWING_UNPACKED_BYTES >> 20)]
    UnpacksTooLarge,
    #[error("but its parts are nested more than {} deep", limits::DRAWING_NESTING)]
    TooDeep,
    #[error("but it has more than {} shapes, cells and pages", limits::DRAWING_SHAPES)]
    TooManyShapes,
}

impl FileError {
    /// `format` is a name such as "a Word document".
    pub fn diagnostic(self, format: &str) -> Diagnostic {
        let (rule, help) = match self {
            Self::Damaged | Self::Entities => {
                (Rule::SYNTAX, "Open it in the program that made it, and save a new copy from there.")
            }
            Self::Encrypted => (Rule::SYNTAX, "Save a copy that has no password."),
            Self::OldBinary => (Rule::SYNTAX, "Open it, choose Save As, and save it as `.docx` or `.pptx`."),
            Self::NoText => (Rule::SYNTAX, "Save it as a Word document, as Markdown or as plain text."),
            Self::TooLarge | Self::UnpacksTooLarge | Self::TooDeep | Self::TooManyShapes => {
                (Rule::TOO_LARGE, "Check that this is the file you meant, or copy the map into a new file.")
            }
        };
        Diagnostic::new(rule, Span::default(), format!("this is {format}, {self}"), help)
    }
}

const REDRAW: &str = "Draw it with boxes and arrows in draw.io, Word or PowerPoint, or give the file that it came from";

/// Why a drawing with no known fault could not be read. Names in one are not yet safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum MapDoubt {
    #[error("no map was found. Draw a box for each room, write its name in it, and join the boxes with arrows")]
    NoMap,
    #[error("the map seems to be only a picture, and Roomwright cannot read pictures. {REDRAW}")]
    Picture,
    #[error("this is a PDF file, and Roomwright cannot read a map in one. {REDRAW}")]
    Pdf,
    #[error("this is plain text, and Roomwright cannot read a map that is text art. {REDRAW}")]
    TextArt,
    #[error("this file has been changed since Roomwright made it. Edit `map.drawio` or the design instead")]
    Edited,
    #[error("the only map is the course's sample. Draw your own map on a page of its own")]
    OnlySample,
    #[error("the rooms of the map have no names yet. Write each room's name and item in its box")]
    Blank,
    #[error("the rooms were found, but no doors between them. Join the boxes with arrows that are not in a picture")]
    NoDoors,
    #[error("pages {0} and {1} hold different maps. Delete the one that is not meant")]
    SeveralMaps(usize, usize),
    #[error("an arrow near {0} does not reach two rooms, and the map falls apart without it. Move its ends onto them")]
    LooseArrow(String),
    #[error("the start room was not found. Write `Start` in its box")]
    NoStart,
    #[error("the start room may be {0}. Write `Start` in one box only, and have the storyboard agree")]
    SeveralStarts(String),
    #[error("the villain's room was not found. Write `Villain:` and the villain's name in its box")]
    NoVillain,
    #[error("the villain's room may be {0}. Write `Villain` in one box only, and have the storyboard agree")]
    SeveralVillains(String),
    #[error("neither the start room nor the villain's room was found. Write `Start` and `Villain` in their boxes")]
    NoStartOrVillain,
}

impl MapDoubt {
    pub fn tip(&self) -> Option<Tip> {
        match self {
            Self::NoStart | Self::SeveralStarts(_) => Some(Tip::NameStart),
            Self::NoVillain | Self::SeveralVillains(_) => Some(Tip::NameVillain),
            Self::NoStartOrVillain => Some(Tip::NameStartAndVillain),
            _ => None,
        }
    }
}
