//! A folder or a zip on the disk, as the list of files that grading and playtests read from.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::files;
use crate::course::download::{self, Download, Entry, Store};
use crate::course::grade;
use crate::limits;

/// The path of each entry.
struct Folder(Vec<PathBuf>);

impl Store for Folder {
    fn read(&self, entry: usize, limit: usize) -> io::Result<Vec<u8>> {
        // A link could lead to another student's work, and a pipe might never end.
        if !self.0[entry].symlink_metadata()?.is_file() {
            return Err(io::Error::other("it is a link or a device, not a plain file"));
        }
        files::read(&self.0[entry], limit)
    }
}

/// A folder, a zip, or one file of work. Paths in `ignored` are left out of a folder: the instructor's own files may lie among the students'.
pub(crate) fn open_class(path: &Path, ignored: &[PathBuf]) -> io::Result<Download> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if path.is_file() && grade::may_be_work(&name) {
        let entry = Entry { path: vec![name.into_owned()], is_folder: false, may_be_garbled: false };
        return Ok(Download::of_folder(vec![entry], Folder(vec![path.canonicalize()?])));
    }
    if !path.is_dir() {
        return Download::of_zip(BufReader::new(File::open(path)?), limits::CLASS_FILES);
    }
    let ignored: Vec<_> = ignored.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let class = list(&path.canonicalize()?, usize::MAX, limits::CLASS_FILES + 1, &ignored)?;
    if class.entries.len() > limits::CLASS_FILES {
        return Err(download::too_many_files(limits::CLASS_FILES));
    }
    Ok(class)
}

/// The files near a program, of which it may name some.
pub(crate) fn beside(program: &Path) -> Download {
    const DEEPEST: usize = 3;
    let folder = program.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // The nearest files matter most, so a crowded folder is listed less deeply.
    let lists = (1..=DEEPEST)
        .rev()
        .filter_map(|depth| Some((depth, list(folder, depth, limits::STUDENT_ZIP_FILES, &[]).ok()?)));
    let mut whole = lists.filter(|(depth, files)| *depth == 1 || files.entries.len() < limits::STUDENT_ZIP_FILES);
    whole.next().map_or_else(|| Download::of_folder(Vec::new(), Folder(Vec::new())), |(_, files)| files)
}

fn list(root: &Path, depth: usize, most: usize, ignored: &[PathBuf]) -> io::Result<Download> {
    let is_wanted = |found: &walkdir::DirEntry| {
        !download::is_clutter(&found.file_name().to_string_lossy()) && !ignored.iter().any(|path| path == found.path())
    };
    let (mut entries, mut paths) = (Vec::new(), Vec::new());
    let walk = WalkDir::new(root).min_depth(1).max_depth(depth).sort_by_file_name();
    for found in walk.into_iter().filter_entry(is_wanted) {
        let found = match found {
            Ok(_) if entries.len() == most => break,
            Ok(found) => found,
            Err(error) if error.depth() == 0 => return Err(error.into()),
            // The folder itself has been listed, so its student will be marked for review.
            Err(_) => continue,
        };
        let inside = found.path().strip_prefix(root).unwrap_or(found.path());
        let (path, may_be_garbled) = (inside.iter().map(name_of).collect(), inside.to_str().is_none());
        entries.push(Entry { path, is_folder: found.file_type().is_dir(), may_be_garbled });
        paths.push(found.into_path());
    }
    Ok(Download::of_folder(entries, Folder(paths)))
}

/// A name that is not UTF-8 gets a letter for each byte, so that two such names never become one.
fn name_of(name: &OsStr) -> String {
    let guess = || encoding_rs::WINDOWS_1252.decode_without_bom_handling(name.as_encoded_bytes()).0.into_owned();
    name.to_str().map_or_else(guess, str::to_owned)
}
