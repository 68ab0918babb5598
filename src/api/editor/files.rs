//! The files that a person dropped on the page.

use std::io;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::course::download::{Download, Entry, Store};
use crate::formats::{Format, Source, python, table};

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

/// The file that starts the game: one that no other imports. Of several, a milestone or a test is the shorter.
pub(super) fn main_program(files: &[Upload]) -> Option<&Upload> {
    let programs = || files.iter().filter(|file| file.is_python());
    let imports_of = |file: &Upload| Some(python::script(&Source::decode(&file.name, &file.bytes).ok()?).ok()?.imports);
    let imports: Vec<String> = programs().filter_map(imports_of).flatten().collect();
    let rank = |file: &&Upload| {
        let (module, text) = (file.base_name().split('.').next(), String::from_utf8_lossy(&file.bytes));
        let is_imported = imports.iter().any(|import| import.rsplit('.').next() == module);
        let is_test = module.is_some_and(|name| name.to_lowercase().contains("test"));
        (!is_test, !is_imported, text.contains("input(") || text.contains("__main__"), text.len())
    };
    programs().max_by_key(rank)
}
