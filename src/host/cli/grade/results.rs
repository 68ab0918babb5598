//! What `grade` has written or kept inside the class's folder, which is no student's work.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{ALWAYS_WRITTEN, FOLDERS, HISTORY, MARKS};
use crate::course::download::is_clutter;
use crate::course::grade::gradebook;

/// The results in `out`, and those of earlier runs into other folders, with each folder that holds nothing else.
pub(super) fn among(class: &Path, out: &Path) -> Vec<PathBuf> {
    /// As deep as the default, `out/grades`.
    const DEEPEST: usize = 2;
    let near = WalkDir::new(class).max_depth(DEEPEST).into_iter().flatten().filter(|it| it.file_type().is_dir());
    let earlier = near.map(walkdir::DirEntry::into_path).filter(|folder| folder.join(HISTORY).is_file());
    let mut results = Vec::new();
    for folder in earlier.chain([out.into()]).filter_map(|folder| folder.canonicalize().ok()) {
        results.extend(listing(&folder).filter(|path| is_a_result(&name_of(path))));
        results.extend(out.canonicalize().ok().filter(|out| *out == folder));
        for outer in folder.ancestors() {
            if listing(outer).any(|path| !results.contains(&path) && !is_clutter(&name_of(&path))) {
                break;
            }
            results.push(outer.into());
        }
    }
    results
}

fn listing(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_a_result(name: &str) -> bool {
    let stem = name.split_once(".kept").map(|(stem, _)| format!("{stem}."));
    let mut ours = ALWAYS_WRITTEN.into_iter().chain(FOLDERS).chain([MARKS]).chain(gradebook::file_names());
    ours.any(|own| own == name || stem.as_ref().is_some_and(|stem| own.starts_with(stem)))
}
