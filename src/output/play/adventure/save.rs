//! Saved games. A save holds the seed and the commands played, and nothing of how the engine keeps its state, so
//! every later release can replay it.

use std::io;

use serde::{Deserialize, Serialize};

use super::fingerprint::Fingerprint;
use super::parse::GameNames;
use super::progress::Progress;
use crate::formats::Source;
use crate::game::model::{Design, World};
use crate::limits;
use crate::text::{cause, excerpt, join};

const FORMAT: u64 = 1;

/// Where a host keeps saved games, each under a name.
pub(crate) trait SaveStore: std::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe {
    /// For a `save` or a `load` that gives no name.
    fn usual_name(&self) -> String;
    /// `None` where the name belongs to something that cannot be a save, such as a folder.
    fn read(&self, name: &str, limit: usize) -> io::Result<Option<Vec<u8>>>;
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
}

#[derive(Debug, thiserror::Error)]
pub(super) enum SaveError {
    #[error("{}", cause(.0))]
    Store(#[from] io::Error),
    #[error("it exists and is not a saved game, so choose another name")]
    NameTaken,
    #[error("the game is too long to save")]
    TooLong,
    #[error("it is not a saved game, or part of it is missing")]
    NotASave,
    #[error("it is in save format {0}, which needs a newer Roomwright")]
    NewerFormat(u64),
    #[error("it is damaged ({0})")]
    Damaged(#[from] serde_json::Error),
    #[error("it is damaged (turn {0}, \"{command}\", cannot be played)", command = excerpt(.1))]
    Unplayable(u32, String),
    #[error("the design's {0} changed after it was saved")]
    DesignChanged(String),
    #[error("it was saved from a different design, \"{}\"", excerpt(.0))]
    OtherDesign(String),
}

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
    pub vocabulary: GameNames,
    pub is_reworded: bool,
}

/// Replaces an earlier save of this game, and refuses to replace a file that is no save. Any other save is first kept
/// under the name that is returned.
pub(super) fn write(
    store: &dyn SaveStore,
    name: &str,
    design: &Design,
    progress: &Progress<'_>,
) -> Result<Option<String>, SaveError> {
    let old = match store.read(name, limits::DESIGN_BYTES) {
        Ok(Some(old)) if old.is_empty() || open(&old).is_ok() => old,
        Ok(_) => return Err(SaveError::NameTaken),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        Err(error) => return Err(error.into()),
    };
    let save = Save {
        format: FORMAT,
        title: design.title.clone(),
        design: Fingerprint::of(design, progress.game.world),
        seed: progress.seed,
        commands: progress.history.iter().map(|&command| progress.game.spell(command)).collect(),
    };
    let text = serde_json::to_string_pretty(&save)? + "\n";
    if text.len() > limits::DESIGN_BYTES {
        return Err(SaveError::TooLong);
    }
    let is_of_this_game = |(Header { format }, text): (Header, String)| {
        let is_alike = |old: Save| old.title == save.title || old.design.changes(&save.design).is_empty();
        format <= FORMAT && serde_json::from_str(&text).is_ok_and(is_alike)
    };
    let kept =
        (!old.is_empty() && !open(&old).is_ok_and(is_of_this_game)).then(|| keep(store, name, &old)).transpose()?;
    store.write(name, text.as_bytes())?;
    Ok(kept)
}

fn keep(store: &dyn SaveStore, name: &str, old: &[u8]) -> Result<String, SaveError> {
    let mut kept = format!("{name}.kept");
    for number in 2.. {
        match store.read(&kept, 0) {
            Ok(_) => kept = format!("{name}.kept-{number}"),
            Err(error) if error.kind() == io::ErrorKind::NotFound => break,
            Err(error) => return Err(error.into()),
        }
    }
    store.write(&kept, old)?;
    Ok(kept)
}

pub(super) fn read<'w>(
    store: &dyn SaveStore,
    name: &str,
    design: &Design,
    world: &'w World,
) -> Result<Loaded<'w>, SaveError> {
    let (Header { format }, text) = open(&store.read(name, limits::DESIGN_BYTES)?.ok_or(SaveError::NotASave)?)?;
    if format > FORMAT {
        return Err(SaveError::NewerFormat(format));
    }
    let save: Save = serde_json::from_str(&text)?;
    let fingerprint = Fingerprint::of(design, world);
    let changes = save.design.changes(&fingerprint);
    if !changes.is_empty() {
        return Err(if save.title == design.title {
            SaveError::DesignChanged(join(changes, "and"))
        } else {
            SaveError::OtherDesign(save.title)
        });
    }
    let mut progress = Progress::new(world, save.seed);
    let vocabulary = GameNames::new(&progress.game);
    for (turn, line) in (1..).zip(&save.commands) {
        if vocabulary.spelt(&progress, line).is_none_or(|command| progress.play(command).is_err()) {
            return Err(SaveError::Unplayable(turn, line.clone()));
        }
    }
    Ok(Loaded { progress, vocabulary, is_reworded: save.design.wording != fingerprint.wording })
}

fn open(bytes: &[u8]) -> Result<(Header, String), SaveError> {
    let text = Source::decode("save", bytes).map_err(|_| SaveError::NotASave)?.text;
    Ok((serde_json::from_str(&text).map_err(|_| SaveError::NotASave)?, text))
}
