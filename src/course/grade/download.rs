//! The files of a class, in a folder or a zip. A zip is read where it lies and never unpacked onto the disk.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use walkdir::WalkDir;
use zip::ZipArchive;

use crate::host::files;
use crate::limits;

/// What systems, editors and Python leave lying about. Names that start with a dot are left out too.
/// The last is what `generate` writes beside a class set.
const CLUTTER: [&str; 8] =
    ["__macosx", "__pycache__", "venv", "site-packages", "node_modules", "thumbs.db", "desktop.ini", "answer-key.md"];

pub(crate) struct Download {
    pub(super) entries: Vec<Entry>,
    store: Store,
}

/// A file, or a folder, which may be all that shows of a student.
pub(super) struct Entry {
    /// Never empty.
    pub path: Vec<String>,
    pub is_folder: bool,
}

trait Archive: Read + Seek + Send {}
impl<T: Read + Seek + Send> Archive for T {}

/// Each holds the place of every entry.
enum Store {
    Folder(Vec<PathBuf>),
    Zip(Mutex<ZipArchive<Box<dyn Archive>>>, Vec<usize>),
}

impl Download {
    /// Paths in `ignored` are left out of a folder: the instructor's own files may lie among the students'.
    pub fn open(path: &Path, ignored: &[PathBuf]) -> io::Result<Self> {
        if path.is_dir() {
            Self::of_folder(&path.canonicalize()?, ignored)
        } else {
            Self::of_zip(Box::new(BufReader::new(File::open(path)?)), limits::CLASS_FILES)
        }
    }

    /// A zip that a student handed in.
    pub(super) fn inner(bytes: Vec<u8>) -> io::Result<Self> {
        if bytes.len() > limits::STUDENT_ZIP_BYTES {
            return Err(io::Error::other(format!("it is larger than {} MiB", limits::STUDENT_ZIP_BYTES >> 20)));
        }
        Self::of_zip(Box::new(Cursor::new(bytes)), limits::STUDENT_ZIP_FILES)
    }

    pub(super) fn is_zip(&self) -> bool {
        matches!(self.store, Store::Zip(..))
    }

    /// Reads at most one byte more than `limit`.
    pub(super) fn read(&self, entry: usize, limit: usize) -> io::Result<Vec<u8>> {
        match &self.store {
            // A link could lead to another student's work, and a pipe might never end.
            Store::Folder(paths) if !paths[entry].symlink_metadata()?.is_file() => {
                Err(io::Error::other("it is a link or a device, not a plain file"))
            }
            Store::Folder(paths) => files::read(&paths[entry], limit),
            Store::Zip(archive, indices) => {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                let file = archive.by_index(indices[entry]).map_err(io::Error::other)?;
                let stated = file.size();
                let bytes = files::read_from(file, stated.min(limit as u64) as usize)?;
                if bytes.len() as u64 > stated {
                    return Err(io::Error::other("it is larger than the zip says"));
                }
                Ok(bytes)
            }
        }
    }

    fn of_folder(root: &Path, ignored: &[PathBuf]) -> io::Result<Self> {
        let ignored: Vec<_> = ignored.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let is_wanted = |found: &walkdir::DirEntry| {
            !is_clutter(&found.file_name().to_string_lossy()) && !ignored.iter().any(|path| path == found.path())
        };
        let (mut entries, mut paths) = (Vec::new(), Vec::new());
        for found in WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_wanted) {
            let found = match found {
                Ok(found) => found,
                Err(error) if error.depth() == 0 => return Err(error.into()),
                // The folder itself has been listed, so its student will be marked for review.
                Err(_) => continue,
            };
            let inside = found.path().strip_prefix(root).unwrap_or(found.path());
            let path = inside.iter().map(|part| part.to_string_lossy().into_owned()).collect();
            entries.push(Entry { path, is_folder: found.file_type().is_dir() });
            paths.push(found.into_path());
            if entries.len() > limits::CLASS_FILES {
                return Err(too_many_files(limits::CLASS_FILES));
            }
        }
        Ok(Self { entries, store: Store::Folder(paths) })
    }

    fn of_zip(reader: Box<dyn Archive>, most_files: usize) -> io::Result<Self> {
        let damaged = |_| io::Error::other("it is not a zip file, or it is damaged or only partly downloaded");
        let mut archive = ZipArchive::new(reader).map_err(damaged)?;
        if archive.len() > most_files {
            return Err(too_many_files(most_files));
        }
        let (mut entries, mut indices, mut unpacked) = (Vec::new(), Vec::new(), 0);
        for index in 0..archive.len() {
            let listed = archive.name_for_index(index).unwrap_or_default().to_owned();
            // Many programs write UTF-8 names without saying so. A damaged entry fails later, for its student alone.
            let (name, size) = archive
                .by_index_raw(index)
                .map_or((None, 0), |file| (std::str::from_utf8(file.name_raw()).ok().map(str::to_owned), file.size()));
            let name = name.unwrap_or(listed);
            let parts = name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
            let path: Vec<_> = parts.map(str::to_owned).collect();
            if !path.is_empty() && !path.iter().any(|part| is_clutter(part)) {
                entries.push(Entry { path, is_folder: name.ends_with(['/', '\\']) });
                indices.push(index);
                // No more of a file than this is ever read, so one student's huge file does not stop the class.
                unpacked += size.min(limits::STUDENT_ZIP_BYTES as u64);
            }
        }
        if unpacked > limits::CLASS_BYTES {
            return Err(io::Error::other(format!("it unpacks to more than {} GiB", limits::CLASS_BYTES >> 30)));
        }
        Ok(Self { entries, store: Store::Zip(Mutex::new(archive), indices) })
    }
}

fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || CLUTTER.iter().any(|clutter| clutter.eq_ignore_ascii_case(name))
}

fn too_many_files(limit: usize) -> io::Error {
    io::Error::other(format!("it holds more than {limit} files"))
}
