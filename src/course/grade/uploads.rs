//! Lists what one student handed in, with the files inside their own zip.

use std::sync::Arc;

use super::class::{Student, Upload, lone_student};
use super::names::{is_document, program_or_design, without_extension};
use super::review::NoScore;
use crate::course::download::Download;
use crate::formats::Format;
use crate::formats::code::Language;
use crate::limits;
use crate::text::{cause, count};

pub(super) struct File {
    /// Its extension tells its format.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// A file that has not been read.
#[derive(Clone)]
pub(super) struct Held {
    pub name: String,
    /// The student's own zip, if it is in one.
    pub zip: Option<Arc<Download>>,
    pub entry: usize,
}

impl Held {
    pub fn read(&self, download: &Download) -> Result<File, NoScore> {
        let bytes = self.zip.as_deref().unwrap_or(download).read(self.entry, Format::limit_for(&self.name));
        let bytes = bytes.map_err(|error| NoScore::Unreadable { file: self.name.clone(), cause: cause(&error) })?;
        Ok(File { name: self.name.clone(), bytes })
    }

    pub fn read_within(&self, download: &Download, limit: usize) -> Option<Vec<u8>> {
        self.zip.as_deref().unwrap_or(download).read(self.entry, limit).ok().filter(|bytes| bytes.len() <= limit)
    }
}

/// The designs and programs, read and in order, and then every file. `wants_documents` is for work that is drawn.
pub(super) fn list(
    download: &Download,
    student: &Student,
    wants_documents: bool,
    notes: &mut Vec<String>,
) -> Result<(Vec<File>, Vec<Held>), NoScore> {
    let uploads = latest_attempt(&student.files, wants_documents, notes);
    let mut search = Search { found: Vec::new(), all: Vec::new(), files_left: limits::STUDENT_FILES };
    search.look_through(download, &uploads, None)?;
    search.found.sort_by(|one, other| one.name.cmp(&other.name));
    search.all.sort_by(|one, other| one.name.cmp(&other.name));
    Ok((search.found, search.all))
}

/// Every file for a person to look at, even where a zip is damaged or there are too many to grade.
pub(super) fn as_far_as_possible(download: &Download, student: &Student) -> Vec<Held> {
    let unopened = |upload: &Upload| Held { name: upload.name.clone(), zip: None, entry: upload.entry };
    let listed = list(download, student, false, &mut Vec::new());
    listed.map_or_else(|_| student.files.iter().map(unopened).collect(), |(_, all)| all)
}

/// The uploads of the last attempt that holds something to grade. All of them, unless each has its time.
fn latest_attempt<'s>(files: &'s [Upload], wants_documents: bool, notes: &mut Vec<String>) -> Vec<&'s Upload> {
    let is_work = |file: &Upload| {
        program_or_design(&file.name).or(without_extension(&file.name, "zip")).is_some()
            || Language::of(&file.name).is_some()
    };
    let documents_count = wants_documents || !files.iter().any(is_work);
    let matters = |file: &&Upload| is_work(file) || (documents_count && is_document(&file.name));
    let mut times: Vec<_> = files.iter().filter(matters).map(|file| file.time).collect();
    times.sort_unstable();
    times.dedup();
    match times[..] {
        [Some(_), .., latest] => {
            notes.push(format!("graded the latest of {}", count(times.len(), "attempt")));
            files.iter().filter(|file| file.time == latest).collect()
        }
        _ => files.iter().collect(),
    }
}

struct Search {
    found: Vec<File>,
    all: Vec<Held>,
    files_left: usize,
}

impl Search {
    /// `inside` is the student's own zip and its name. A zip inside that one is not opened.
    fn look_through(
        &mut self,
        download: &Download,
        uploads: &[&Upload],
        inside: Option<(&Arc<Download>, &str)>,
    ) -> Result<(), NoScore> {
        for upload in uploads {
            let name = inside.map_or_else(|| upload.name.clone(), |(_, zip)| format!("{zip}/{}", upload.name));
            let unreadable = |error| NoScore::Unreadable { file: name.clone(), cause: cause(&error) };
            let is_zip = inside.is_none() && without_extension(&name, "zip").is_some();
            if is_zip || program_or_design(&name).is_some() {
                self.files_left = self.files_left.checked_sub(1).ok_or(NoScore::TooManyFiles)?;
            }
            if is_zip {
                let bytes = download.read(upload.entry, limits::STUDENT_ZIP_BYTES).map_err(unreadable)?;
                let zip = Arc::new(Download::inner(bytes).map_err(unreadable)?);
                self.look_through(&zip, &lone_student(&zip).files.iter().collect::<Vec<_>>(), Some((&zip, &name)))?;
                continue;
            }
            if let Some(name) = program_or_design(&name) {
                let bytes = download.read(upload.entry, Format::limit_for(name)).map_err(unreadable)?;
                self.found.push(File { name: name.to_owned(), bytes });
            }
            self.all.push(Held { name, zip: inside.map(|(zip, _)| zip.clone()), entry: upload.entry });
        }
        Ok(())
    }
}
