//! `roomwright new`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::output::{Exit, Failure, print};
use crate::formats::{Format, table};
use crate::host::files;
use crate::text::printable;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The file to create, or `-` for standard output [default: KIND.yaml]
    file: Option<PathBuf>,
    /// The kind of game
    #[arg(long, value_enum, ignore_case = true, default_value_t = Starter::Pitch)]
    kind: Starter,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Starter {
    /// Collect every item, then face the villain
    Pitch,
    /// Rooms of several types, locks, a limited bag and a time limit
    Quest,
    /// A diamond of cells with dragons, traps and treasure
    Cavern,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let (usual_name, text) = match arguments.kind {
        Starter::Pitch => ("pitch.yaml", include_str!("../../../templates/starters/pitch.yaml")),
        Starter::Quest => ("quest.yaml", include_str!("../../../templates/starters/quest.yaml")),
        Starter::Cavern => ("cavern.yaml", include_str!("../../../templates/starters/cavern.yaml")),
    };
    let file = arguments.file.as_deref().unwrap_or(Path::new(usual_name));
    if file == Path::new("-") {
        return print(text).map(|()| Exit::Passed);
    }
    create(file, text)?;
    let name = printable(&file.to_string_lossy()).into_owned();
    let quoted = if name.contains([' ', '\'', '(', '&']) { format!("\"{name}\"") } else { name.clone() };
    let next_steps = format!("  roomwright validate {quoted}\n  roomwright play {quoted}\n");
    print(&format!("Created {name}. Open it in a text editor to make it yours, then run:\n\n{next_steps}"))?;
    Ok(Exit::Passed)
}

fn create(file: &Path, text: &str) -> Result<(), Failure> {
    let name = file.to_string_lossy();
    if Format::named(&name) == Some(&table::PYTHON) {
        return Err(Failure::bad_call(format!("{name} would be read as a program; end a design's name in .yaml")));
    }
    if let Some(folder) = file.parent() {
        std::fs::create_dir_all(folder).map_err(|error| Failure::cannot_write(folder, &error))?;
    }
    files::create(file, text.as_bytes()).map_err(|error| {
        if error.kind() == ErrorKind::AlreadyExists || file.exists() {
            Failure::bad_call(format!("{name} already exists, and is left as it is; choose another name"))
        } else {
            Failure::cannot_write(file, &error)
        }
    })
}
