//! Reading files within a limit, and writing them whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::host::interrupt;
use crate::limits;

pub(crate) fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    limits::read_at_most(File::open(path)?, limit)
}

/// Creates or replaces a file. An existing one keeps its permissions, and a link to it stays a link.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe must not be renamed over.
        return fs::write(path, bytes);
    }
    let _hold = interrupt::hold();
    let draft = draft_beside(&path, bytes)?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}

/// Like [`write()`], but fails with `AlreadyExists` sooner than replace a file.
pub(crate) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let _hold = interrupt::hold();
    draft_beside(path, bytes)?.persist_noclobber(path).map(drop).map_err(|failed| failed.error)
}

fn draft_beside(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened by hand to get the usual permissions, and errors that do not name the temporary file.
    let mut draft = tempfile::Builder::new().prefix(".roomwright-").make_in(folder, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(bytes)?;
    Ok(draft)
}
