//! Finds the designs among files and folders.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use super::output::{self, Failure, added_txt, saved_by_notepad};
use super::rules;
use crate::formats::Format;

pub(super) struct Found {
    pub path: PathBuf,
    /// Why the path cannot be looked into.
    pub fault: Option<Failure>,
    is_in_folder: bool,
}

impl Found {
    pub fn named(path: &Path) -> Self {
        Self { path: path.to_owned(), fault: None, is_in_folder: false }
    }

    /// A rules file in a folder is no design, and is passed over. This reads the file, so ask only if it does not load.
    pub fn is_passed_over(&self) -> bool {
        self.is_in_folder && rules::is_rules_file(&self.path)
    }
}

/// Each file named, and each YAML or Python file under each folder named, in order and once.
pub(super) fn designs_in(paths: &[PathBuf]) -> Vec<Found> {
    let mut seen = FxHashSet::default();
    let each = |path: &PathBuf| if path.is_dir() { in_folder(path) } else { vec![named_file(path)] };
    paths.iter().flat_map(each).filter(|found| seen.insert(found.path.clone())).collect()
}

/// A student whose changes went into `game.yaml.txt` would see the same report again and again.
fn named_file(path: &Path) -> Found {
    let changed = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    if let Some(other) = saved_by_notepad(path).filter(|other| path.is_file() && changed(other) > changed(path)) {
        let (other, path) = (other.display(), path.display());
        output::warn(&format!(
            "{other} is newer than {path}. Notepad adds `.txt` when it saves, so your changes may be there"
        ));
    }
    Found::named(path)
}

fn in_folder(folder: &Path) -> Vec<Found> {
    let is_own_work = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0
            || !(name.starts_with('.') || ["__MACOSX", "__pycache__", "venv", "node_modules"].contains(&&*name))
    };
    let is_design = |entry: &walkdir::DirEntry| {
        Format::is_readable(&entry.path().to_string_lossy()) && (entry.file_type().is_file() || entry.path().is_file())
    };
    let is_misnamed = |path: &Path| {
        path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"))
            && Format::is_readable(&path.with_extension("").to_string_lossy())
    };
    let (mut found, mut misnamed) = (Vec::new(), Vec::new());
    for entry in WalkDir::new(folder)
        .sort_by(|one, other| one.path().as_os_str().cmp(other.path().as_os_str()))
        .into_iter()
        .filter_entry(is_own_work)
    {
        match entry {
            Ok(entry) if is_design(&entry) => {
                found.push(Found { path: entry.into_path(), fault: None, is_in_folder: true });
            }
            Ok(entry) if is_misnamed(entry.path()) => misnamed.push(entry.into_path()),
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                found.push(Found { fault: Some(Failure::cannot_read(&path, &error.into())), ..Found::named(&path) });
            }
        }
    }
    if found.iter().all(Found::is_passed_over) {
        let hint = misnamed.first().map(|path| format!(". {}", added_txt(path))).unwrap_or_default();
        let fault = Failure::bad_call(format!(
            "there are no {} files in {}{hint}",
            Format::readable_endings(),
            folder.display()
        ));
        return vec![Found { fault: Some(fault), ..Found::named(folder) }];
    }
    for path in misnamed {
        output::warn(&format!("one file is not checked. {}", added_txt(&path)));
    }
    found
}
