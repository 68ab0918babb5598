//! Finds the designs among files and folders.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use super::output::{Failure, added_txt};
use super::rules;
use crate::formats::Format;

pub(super) struct Found {
    pub path: PathBuf,
    /// Why the path cannot be looked into.
    pub fault: Option<Failure>,
}

/// Each file named, and each YAML or Python file under each folder named, in order and once.
pub(super) fn designs_in(paths: &[PathBuf]) -> Vec<Found> {
    let mut seen = FxHashSet::default();
    let each =
        |path: &PathBuf| if path.is_dir() { in_folder(path) } else { vec![Found { path: path.clone(), fault: None }] };
    paths.iter().flat_map(each).filter(|found| seen.insert(found.path.clone())).collect()
}

fn in_folder(folder: &Path) -> Vec<Found> {
    let is_own_work = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0
            || !(name.starts_with('.') || ["__MACOSX", "__pycache__", "venv", "node_modules"].contains(&&*name))
    };
    let is_design = |path: &Path| Format::is_readable(&path.to_string_lossy()) && path.is_file();
    let is_misnamed = |path: &Path| {
        path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"))
            && Format::is_readable(&path.with_extension("").to_string_lossy())
    };
    let (mut found, mut misnamed) = (Vec::new(), None);
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_own_work) {
        match entry {
            Ok(entry) if is_design(entry.path()) => found.push(Found { path: entry.into_path(), fault: None }),
            Ok(entry) if is_misnamed(entry.path()) => misnamed = misnamed.or(Some(entry.into_path())),
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                found.push(Found { fault: Some(Failure::cannot_read(&path, &error.into())), path });
            }
        }
    }
    let mut found: Vec<_> = found.into_par_iter().filter(|found| !rules::is_rules_file(&found.path)).collect();
    if found.is_empty() {
        let hint = misnamed.map(|path| format!(". {}", added_txt(&path))).unwrap_or_default();
        let fault = Failure::bad_call(format!(
            "there are no {} files in {}{hint}",
            Format::readable_endings(),
            folder.display()
        ));
        found.push(Found { path: folder.to_owned(), fault: Some(fault) });
    }
    found
}
