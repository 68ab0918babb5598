//! Games that run without Roomwright, each in its assignment's language and with the structure that it demands.

mod cpp;
mod java;
mod literal;
mod python;

pub(crate) use cpp::{ClassOutline, outline};

use crate::game::model::{Design, Direction, Setting};
use crate::text::name_key;

/// Stands in the opening comment of every exported file, and tells a later export that the file may be replaced.
pub(crate) const MARK: &str = "Exported by Roomwright";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Python,
    Cpp,
    Java,
}

pub(crate) struct SourceFile {
    pub name: &'static str,
    pub text: String,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExportError {
    /// It holds what the design has that a plain pitch does not.
    #[error("Python is for a plain pitch, and this design has {0}")]
    NotPlain(String),
    #[error("Java is for a cavern, and this design {}", if *is_plain { "is a plain pitch" } else { "has rooms" })]
    NotACavern { is_plain: bool },
    #[error("a cavern has no rooms, and is exported only to Java")]
    NoRooms,
    #[error("this cavern is too small: its dragons, traps and exits need {pieces} free cells, and it has {cells}")]
    Crowded { pieces: usize, cells: usize },
    #[error("the key `{0}` does not fit in a Java `char`. Choose a letter")]
    WideKey(char),
    #[error("a built-in template failed: {0}")]
    Template(#[from] tera::Error),
}

pub(crate) fn export(design: &Design, language: Language) -> Result<Vec<SourceFile>, ExportError> {
    match (&design.setting, language) {
        (Setting::Rooms(world), Language::Python) => python::export(design, world),
        (Setting::Rooms(world), Language::Cpp) => cpp::export(design, world),
        (Setting::Cavern(cavern), Language::Java) => java::export(design, cavern),
        (Setting::Rooms(world), Language::Java) => {
            Err(ExportError::NotACavern { is_plain: python::plain_villain(world).is_ok() })
        }
        (Setting::Cavern(_), _) => Err(ExportError::NoRooms),
    }
}

/// The full and the short name of a direction. A named one has no short name, so its plainest spelling stands in.
fn spellings(direction: Direction) -> [String; 2] {
    [direction.name().into(), name_key(direction.short_name())]
}
