//! Games that run without Roomwright, each in its assignment's language and with the structure that it demands.

mod literal;
mod python;

use crate::model::{Design, Setting};

/// Stands in the opening comment of every exported file, and tells a later export that the file may be replaced.
pub(crate) const MARK: &str = "Exported by Roomwright";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Target {
    /// game.py, for a plain pitch
    #[value(alias = "py")]
    Python,
    /// C++17 sources, for any design with rooms
    #[value(alias = "c++")]
    Cpp,
    /// Cavern.java, for a cavern
    Java,
}

pub(crate) struct SourceFile {
    pub name: &'static str,
    pub text: String,
}

#[derive(Debug)]
pub(crate) enum ExportError {
    /// The language does not suit the design. The text says why, and which one does.
    WrongTarget(String),
    Template(tera::Error),
}

impl From<tera::Error> for ExportError {
    fn from(error: tera::Error) -> Self {
        Self::Template(error)
    }
}

pub(crate) fn export(design: &Design, target: Target) -> Result<Vec<SourceFile>, ExportError> {
    let refuse = |reason: &str| Err(ExportError::WrongTarget(reason.into()));
    match (&design.setting, target) {
        (Setting::Rooms(world), Target::Python) => python::export(design, world),
        (Setting::Rooms(_), _) => refuse("only Python can be exported so far. Use `--lang python`"),
        (Setting::Cavern(_), _) => refuse("only a pitch can be exported so far"),
    }
}
