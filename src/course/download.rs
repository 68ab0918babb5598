//! The files that were handed in, in a folder that the host lists or in a zip. A zip is read where it lies, and is
//! never unpacked onto the disk.

use std::io::{self, Cursor, Read, Seek};
use std::sync::{Mutex, PoisonError};

use zip::ZipArchive;

use crate::limits;

/// What systems, editors and Python leave lying about. Names that start with a dot are left out too.
/// The last is what `generate` writes beside a class set.
const CLUTTER: [&str; 8] =
    ["__macosx", "__pycache__", "venv", "site-packages", "node_modules", "thumbs.db", "desktop.ini", "answer-key.md"];

pub(crate) struct Download {
    pub entries: Vec<Entry>,
    pub is_zip: bool,
    store: Box<dyn Store>,
}

/// A file, or a folder, which may be all that shows of a student.
pub(crate) struct Entry {
    /// Never empty.
    pub path: Vec<String>,
    pub is_folder: bool,
    /// Its path is not in UTF-8, so the encoding had to be guessed.
    pub may_be_garbled: bool,
}

/// Where the bytes of the entries are.
pub(crate) trait Store: Send + Sync {
    /// Reads at most one byte more than `limit`.
    fn read(&self, entry: usize, limit: usize) -> io::Result<Vec<u8>>;

    /// The CRC-32 of an entry, which a zip knows without reading it.
    fn checksum(&self, entry: usize) -> io::Result<u32> {
        self.read(entry, limits::STUDENT_ZIP_BYTES).map(|bytes| crc32fast::hash(&bytes))
    }
}

struct Zip<R> {
    archive: Mutex<ZipArchive<R>>,
    /// The place of each entry in the archive.
    indices: Vec<usize>,
}

impl<R: Read + Seek + Send> Store for Zip<R> {
    fn read(&self, entry: usize, limit: usize) -> io::Result<Vec<u8>> {
        let mut archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        let file = archive.by_index(self.indices[entry]).map_err(io::Error::other)?;
        let stated = file.size();
        let bytes = limits::read_at_most(file, stated.min(limit as u64) as usize)?;
        if bytes.len() as u64 > stated {
            return Err(io::Error::other("it is larger than the zip says"));
        }
        Ok(bytes)
    }

    fn checksum(&self, entry: usize) -> io::Result<u32> {
        let mut archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        archive.by_index_raw(self.indices[entry]).map(|file| file.crc32()).map_err(io::Error::other)
    }
}

impl Download {
    pub fn of_folder(entries: Vec<Entry>, store: impl Store + 'static) -> Self {
        Self { entries, is_zip: false, store: Box::new(store) }
    }

    /// A zip that a student handed in.
    pub(super) fn inner(bytes: Vec<u8>) -> io::Result<Self> {
        if bytes.len() > limits::STUDENT_ZIP_BYTES {
            return Err(io::Error::other(format!("it is larger than {} MiB", limits::STUDENT_ZIP_BYTES >> 20)));
        }
        Self::of_zip(Cursor::new(bytes), limits::STUDENT_ZIP_FILES)
    }

    pub(super) fn read(&self, entry: usize, limit: usize) -> io::Result<Vec<u8>> {
        self.store.read(entry, limit)
    }

    pub(super) fn checksum(&self, entry: usize) -> io::Result<u32> {
        self.store.checksum(entry)
    }

    pub fn of_zip(reader: impl Read + Seek + Send + 'static, most_files: usize) -> io::Result<Self> {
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
            let may_be_garbled = name.is_none() && !listed.is_ascii();
            let name = name.unwrap_or(listed);
            let parts = name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
            let path: Vec<_> = parts.map(str::to_owned).collect();
            if !path.is_empty() && !path.iter().any(|part| is_clutter(part)) {
                entries.push(Entry { path, is_folder: name.ends_with(['/', '\\']), may_be_garbled });
                indices.push(index);
                // No more of a file than this is ever read, so one student's huge file does not stop the class.
                unpacked += size.min(limits::STUDENT_ZIP_BYTES as u64);
            }
        }
        if unpacked > limits::CLASS_BYTES {
            return Err(io::Error::other(format!("it unpacks to more than {} GiB", limits::CLASS_BYTES >> 30)));
        }
        Ok(Self { entries, is_zip: true, store: Box::new(Zip { archive: Mutex::new(archive), indices }) })
    }
}

pub(crate) fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || CLUTTER.iter().any(|clutter| clutter.eq_ignore_ascii_case(name))
}

pub(crate) fn too_many_files(limit: usize) -> io::Error {
    io::Error::other(format!("it holds more than {limit} files"))
}
