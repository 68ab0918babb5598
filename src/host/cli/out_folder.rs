//! The folder that a command writes into, and the promise that writing there loses nobody's work.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::output::{Failure, note, write_file};
use crate::formats::drawing::sha256;
use crate::host::{files, interrupt};
use crate::text::printable;

/// A hidden file in the folder, with a line `SHA-256  name` for each file as it was written. The last line counts.
const RECORD: &str = ".roomwright";
const RECORD_BYTES: usize = 64 << 20;
/// A larger file is kept without being looked at.
const COMPARED_BYTES: usize = 1 << 30;
/// Compilers and `validate` gather files by these endings, so a kept file must not end in one.
const GATHERED: [&str; 7] = ["cpp", "hpp", "java", "py", "yaml", "yml", "pseudo"];

/// Writes files so that nothing is lost.
///
/// | what is in the way | what happens |
/// |---|---|
/// | a file that the command reads | the command is refused, with exit code 2 |
/// | a file that Roomwright wrote and nobody has changed, or an empty one | it is replaced |
/// | any other file | it is renamed, as to `grades.kept.csv`, with a note on standard error |
///
/// Make one for each run, call [`refuse_inputs`](Self::refuse_inputs) with the names that are known beforehand, and
/// then [`write`](Self::write) each file, from any thread. A name is relative to the folder, with `/` between its
/// parts, such as `feedback/ada.html`.
pub(super) struct OutFolder {
    folder: PathBuf,
    /// With links resolved.
    inputs: Vec<PathBuf>,
    /// The digest of each file that earlier runs wrote.
    earlier: BTreeMap<String, String>,
    /// The same for this run.
    written: Mutex<BTreeMap<String, String>>,
}

impl OutFolder {
    /// `inputs` are the files that the command reads. One that does not exist is ignored. Nothing is written yet.
    pub fn new(folder: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let record = folder.join(RECORD);
        let record = record.is_file().then(|| files::read(&record, RECORD_BYTES).ok()).flatten().unwrap_or_default();
        let entry = |line: &str| line.split_once("  ").map(|(digest, name)| (name.to_owned(), digest.to_owned()));
        Self {
            folder: folder.to_owned(),
            inputs: inputs.into_iter().filter_map(|input| fs::canonicalize(input).ok()).collect(),
            earlier: String::from_utf8_lossy(&record).lines().filter_map(entry).collect(),
            written: Mutex::default(),
        }
    }

    /// Fails if one of these names is an input. `write` checks that too, but by then other files have been written.
    pub fn refuse_inputs(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(), Failure> {
        let mut paths = names.into_iter().map(|name| self.folder.join(name.as_ref()));
        match paths.find(|path| fs::canonicalize(path).is_ok_and(|real| self.inputs.contains(&real))) {
            Some(path) => Err(Failure::bad_call(format!(
                "this command reads {}, and would write over it. Choose another folder with `--out`",
                path.display()
            ))),
            None => Ok(()),
        }
    }

    /// Writes one file, whole or not at all, and makes its folder if need be.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Failure> {
        self.write_over(name, bytes, |_| false)
    }

    /// Like [`write`](Self::write), where the bytes of a file that is not on record can show that Roomwright wrote it
    /// and nobody has changed it. Releases up to 0.1.0 kept no record.
    pub fn write_over(&self, name: &str, bytes: &[u8], is_ours: impl FnOnce(&[u8]) -> bool) -> Result<(), Failure> {
        self.refuse_inputs([name])?;
        let path = self.folder.join(name);
        let old = path.is_file().then(|| files::read(&path, COMPARED_BYTES).ok());
        let is_same = matches!(&old, Some(Some(old)) if old == bytes);
        let is_locked = || path.metadata().is_ok_and(|it| it.permissions().readonly());
        let is_spare = |old: &[u8]| !is_locked() && (old.is_empty() || self.is_on_record(name, old, is_ours));
        let must_keep = !is_same && old.is_some_and(|old| !old.is_some_and(|old| is_spare(&old)));
        if must_keep {
            self.keep(name)?;
        }
        if !(is_same && is_locked()) {
            write_file(&path, bytes)?;
        }
        self.record(name, sha256([bytes]));
        Ok(())
    }

    /// The files in a subfolder, or in the folder itself for `""`, that this run has not written. Hidden and kept
    /// files are left out. Call it last, to tell the user of what an earlier run left.
    pub fn left_behind(&self, subfolder: &str) -> Vec<PathBuf> {
        let written: BTreeSet<PathBuf> = self.written().keys().map(|name| self.folder.join(name)).collect();
        let entries = self.folder.join(subfolder).read_dir().into_iter().flatten().flatten();
        let is_listed = |name: &str| !name.starts_with('.') && !name.contains(".kept");
        let paths = entries.filter(|entry| is_listed(&entry.file_name().to_string_lossy())).map(|entry| entry.path());
        paths.filter(|path| path.is_file() && !written.contains(path)).collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn is_on_record(&self, name: &str, old: &[u8], is_ours: impl FnOnce(&[u8]) -> bool) -> bool {
        let Some(digest) = self.earlier.get(name) else { return is_ours(old) };
        // Git on Windows changes the line endings of what it checks out.
        *digest == sha256([old])
            || str::from_utf8(old).is_ok_and(|text| *digest == sha256([text.replace("\r\n", "\n")]))
    }

    fn keep(&self, name: &str) -> Result<(), Failure> {
        let path = self.folder.join(name);
        let mut kept = kept_name(&path, 1);
        for number in 2.. {
            if kept.symlink_metadata().is_err() {
                break;
            }
            kept = kept_name(&path, number);
        }
        let _hold = interrupt::hold();
        fs::rename(&path, &kept).map_err(|error| Failure::cannot_write(&path, &error))?;
        let why = if self.earlier.contains_key(name) {
            "was changed after Roomwright wrote it"
        } else {
            "may hold your own work"
        };
        note(&printable(&format!("note: {} {why}, so it is kept as {}\n", path.display(), kept.display())));
        Ok(())
    }

    /// At once, so that a run that is cut short still knows its files. Without the line a file is only kept needlessly.
    fn record(&self, name: &str, digest: String) {
        let mut written = self.written();
        if self.earlier.get(name) != Some(&digest) {
            let _ = self.append(&format!("{digest}  {name}\n"));
        }
        written.insert(name.to_owned(), digest);
    }

    fn append(&self, line: &str) -> io::Result<()> {
        let record = self.folder.join(RECORD);
        if record.symlink_metadata().is_ok_and(|it| !it.is_file()) {
            return Ok(());
        }
        File::options().create(true).append(true).open(record)?.write_all(line.as_bytes())
    }

    fn written(&self) -> MutexGuard<'_, BTreeMap<String, String>> {
        self.written.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Leaves one line for each file, in order, so that the same files give the same record.
impl Drop for OutFolder {
    fn drop(&mut self) {
        let (mut all, record) = (std::mem::take(&mut self.earlier), self.folder.join(RECORD));
        if self.written().is_empty() || !record.symlink_metadata().is_ok_and(|it| it.is_file()) {
            return;
        }
        all.append(&mut self.written());
        let lines: String = all.iter().flat_map(|(name, digest)| [digest, "  ", name, "\n"]).collect();
        let _ = files::write(&record, lines.as_bytes());
    }
}

/// `storyboard.kept.docx`, which still opens in Word, then `storyboard.kept-2.docx`. Source code is `game.py.kept`.
fn kept_name(path: &Path, number: usize) -> PathBuf {
    let mark = if number == 1 { "kept".to_owned() } else { format!("kept-{number}") };
    match path.extension().and_then(|ending| ending.to_str()).filter(|ending| !GATHERED.contains(ending)) {
        Some(ending) => path.with_extension(format!("{mark}.{ending}")),
        None => path.with_added_extension(mark),
    }
}
