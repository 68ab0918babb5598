//! The files beside a program that it gets a copy of: the modules that it imports, and the files that it names.

use crate::course::download::Download;
use crate::limits;

/// A file in the program's folder or below it, which has not been read.
pub(crate) struct Neighbour<'d> {
    /// From the program's folder, with `/` between its parts.
    pub path: String,
    pub download: &'d Download,
    pub entry: usize,
}

impl<'d> Neighbour<'d> {
    pub fn all_in(download: &'d Download) -> Vec<Self> {
        let files = download.entries.iter().enumerate().filter(|(_, entry)| !entry.is_folder);
        files.map(|(entry, found)| Self { path: found.path.join("/"), download, entry }).collect()
    }
}

pub(super) fn modules(neighbours: &[Neighbour<'_>]) -> Vec<(String, Vec<u8>)> {
    let modules =
        neighbours.iter().filter(|it| std::path::Path::new(&it.path).extension().is_some_and(|it| it == "py"));
    modules.filter_map(|it| Some((it.path.clone(), it.download.read(it.entry, limits::PYTHON_BYTES).ok()?))).collect()
}
