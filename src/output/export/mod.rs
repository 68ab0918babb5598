//! Games that run without Roomwright, each in its assignment's language and with the structure that it demands.

mod cpp;
mod java;
mod literal;
mod python;

use crate::game::model::{Design, Direction, Setting, World};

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
    /// The design cannot be played in the language that suits it.
    Unfit(String),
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
        (Setting::Rooms(world), Target::Cpp) => cpp::export(design, world),
        (Setting::Cavern(cavern), Target::Java) => java::export(design, cavern),
        (Setting::Rooms(world), Target::Java) if python::plain_villain(world).is_ok() => {
            refuse("Java is for a cavern, and this design is a plain pitch. Use `--lang python` or `--lang cpp`")
        }
        (Setting::Rooms(_), Target::Java) => {
            refuse("Java is for a cavern, and this design has rooms. Use `--lang cpp`")
        }
        (Setting::Cavern(_), _) => refuse("a cavern has no rooms, and is exported only to Java. Use `--lang java`"),
    }
}

/// The full and short names of the four compass directions, and of any others that the map uses.
fn directions(world: &World) -> Vec<[&'static str; 2]> {
    let is_used = |way: &Direction| way.is_compass() || world.exits().any(|(_, exit)| exit.direction == *way);
    Direction::ALL.into_iter().filter(is_used).map(|way| [way.name(), way.short_name()]).collect()
}
