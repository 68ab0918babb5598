//! The files that a person dropped on the page.

use std::io;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::course::download::{Download, Entry, Store};
use crate::formats::{Format, table};

#[derive(Clone, Deserialize)]
pub(super) struct Upload {
    /// With `/` between its parts, for a file from a zip.
    pub name: String,
    #[serde(rename = "base64", deserialize_with = "from_base64")]
    pub bytes: Vec<u8>,
}

fn from_base64<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(D::Error::custom)
}

impl Upload {
    pub fn is_python(&self) -> bool {
        Format::named(&self.name) == Some(&table::PYTHON)
    }

    pub fn base_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    /// The other files in this one's folder and below it.
    pub fn beside(&self, files: &[Self]) -> Download {
        let folder = &self.name[..self.name.len() - self.base_name().len()];
        let entry = |file: &Self| {
            let path = file.name.strip_prefix(folder)?.split('/').map(str::to_owned).collect();
            Some((Entry { path, is_folder: false, may_be_garbled: false }, file.bytes.clone()))
        };
        let (entries, contents) = files.iter().filter(|file| file.name != self.name).filter_map(entry).unzip();
        Download::of_folder(entries, InMemory(contents))
    }
}

struct InMemory(Vec<Vec<u8>>);

impl Store for InMemory {
    fn read(&self, entry: usize, limit: usize) -> io::Result<Vec<u8>> {
        Ok(self.0[entry].iter().copied().take(limit.saturating_add(1)).collect())
    }
}

/// The longest program, since a milestone or a test is shorter than the game.
pub(super) fn main_program(files: &[Upload]) -> Option<&Upload> {
    let asks_for_input = |file: &Upload| file.bytes.windows(6).any(|window| window == b"input(");
    files.iter().filter(|file| file.is_python()).max_by_key(|file| (asks_for_input(file), file.bytes.len()))
}
