//! Saved games. A save holds the seed and the commands played, and nothing of how the engine keeps its state, so
//! every later release can replay it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::fingerprint::Fingerprint;
use super::parse::Vocabulary;
use super::progress::Progress;
use crate::formats::Source;
use crate::game::model::{Design, World};
use crate::host::files;
use crate::limits;
use crate::text::{excerpt, join};

const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Save {
    #[serde(rename = "roomwright_save")]
    format: u64,
    title: String,
    design: Fingerprint,
    seed: u64,
    commands: Vec<String>,
}

/// All that a save of any format is sure to have.
#[derive(Deserialize)]
struct Header {
    #[serde(rename = "roomwright_save")]
    format: u64,
}

pub(super) struct Loaded<'w> {
    pub progress: Progress<'w>,
    pub vocabulary: Vocabulary,
    pub is_reworded: bool,
}

/// Replaces an earlier save, but no other file.
pub(super) fn write(file: &Path, design: &Design, progress: &Progress<'_>) -> Result<(), String> {
    if file.metadata().is_ok_and(|existing| !existing.is_file() || existing.len() > 0) && open(file).is_err() {
        return Err("it exists and is not a saved game, so choose another name".into());
    }
    let save = Save {
        format: FORMAT,
        title: design.title.clone(),
        design: Fingerprint::of(design, progress.game.world),
        seed: progress.seed,
        commands: progress.history.iter().map(|&command| progress.game.spell(command)).collect(),
    };
    let text = serde_json::to_string_pretty(&save).map_err(|error| error.to_string())? + "\n";
    if text.len() > limits::DESIGN_BYTES {
        return Err("the game is too long to save".into());
    }
    files::write(file, text.as_bytes()).map_err(|error| files::cause(&error))
}

pub(super) fn read<'w>(file: &Path, design: &Design, world: &'w World) -> Result<Loaded<'w>, String> {
    let (Header { format }, text) = open(file)?;
    if format > FORMAT {
        return Err(format!("it is in save format {format}, which needs a newer Roomwright"));
    }
    let save: Save = serde_json::from_str(&text).map_err(|error| format!("it is damaged ({error})"))?;
    let fingerprint = Fingerprint::of(design, world);
    let changes = save.design.changes(&fingerprint);
    if !changes.is_empty() {
        return Err(if save.title == design.title {
            format!("the design's {} changed after it was saved", join(changes, "and"))
        } else {
            format!("it was saved from a different design, \"{}\"", excerpt(&save.title))
        });
    }
    let mut progress = Progress::new(world, save.seed);
    let vocabulary = Vocabulary::new(&progress.game);
    for (turn, line) in (1..).zip(&save.commands) {
        if vocabulary.spelt(&progress, line).is_none_or(|command| progress.play(command).is_err()) {
            return Err(format!("it is damaged (turn {turn}, \"{}\", cannot be played)", excerpt(line)));
        }
    }
    Ok(Loaded { progress, vocabulary, is_reworded: save.design.wording != fingerprint.wording })
}

fn open(file: &Path) -> Result<(Header, String), String> {
    const NOT_A_SAVE: &str = "it is not a saved game, or not a whole one";
    // Reading a device or a pipe could wait for ever.
    if !file.metadata().map_err(|error| files::cause(&error))?.is_file() {
        return Err(NOT_A_SAVE.into());
    }
    let bytes = files::read(file, limits::DESIGN_BYTES).map_err(|error| files::cause(&error))?;
    let text = Source::decode("save", &bytes).map_err(|_| NOT_A_SAVE)?.text;
    Ok((serde_json::from_str(&text).map_err(|_| NOT_A_SAVE)?, text))
}
