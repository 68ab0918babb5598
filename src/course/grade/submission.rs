//! Finds the one design or program among what a student handed in.

use std::sync::Arc;

use super::class::{Student, Upload, lone_student};
use super::names::{program_or_design, without_extension};
use super::review::NoScore;
use crate::course::download::Download;
use crate::course::playtest::Neighbour;
use crate::formats::{Format, Source};
use crate::limits;
use crate::text::{cause, count, join_some, name_key};

pub(super) struct File {
    /// Its extension tells its format.
    pub name: String,
    pub bytes: Vec<u8>,
}

pub(super) struct Submission {
    pub file: File,
    /// All that was handed in.
    all: Vec<Held>,
}

/// A file that has not been read.
struct Held {
    name: String,
    /// The student's own zip, if it is in one.
    zip: Option<Arc<Download>>,
    entry: usize,
}

impl Submission {
    /// The student's files in the folder of the one that is graded, and below it.
    pub fn neighbours<'s>(&'s self, download: &'s Download) -> Vec<Neighbour<'s>> {
        let folder = self.file.name.strip_suffix(base_name(&self.file.name)).unwrap_or_default();
        let neighbour = |held: &'s Held| {
            let path = held.name.strip_prefix(folder)?;
            let path = program_or_design(path).unwrap_or(path).to_owned();
            Some(Neighbour { path, download: held.zip.as_deref().unwrap_or(download), entry: held.entry })
        };
        self.all.iter().filter_map(neighbour).collect()
    }
}

/// The file to grade, or why a person must choose. `prefer` is a file name in which `*` stands for anything.
pub(super) fn choose(
    download: &Download,
    student: &Student,
    prefer: Option<&str>,
    notes: &mut Vec<String>,
) -> Result<Submission, NoScore> {
    let uploads = latest_attempt(&student.files, notes);
    let mut search = Search { found: Vec::new(), all: Vec::new(), files_left: limits::STUDENT_FILES };
    search.look_through(download, &uploads, None)?;
    let Search { mut found, all, .. } = search;
    found.sort_by(|one, other| one.name.cmp(&other.name));

    let mut passed_over = Vec::new();
    let mut narrow_to = |keep: &dyn Fn(&File) -> bool| {
        if found.len() > 1 && found.iter().any(keep) {
            passed_over.extend(found.extract_if(.., |file| !keep(file)));
        }
    };
    narrow_to(&|file| prefer.is_some_and(|pattern| fits(&name_key(pattern), &name_key(base_name(&file.name)))));
    narrow_to(&might_be_a_game);
    if found.iter().any(|file| file.bytes != found[0].bytes) {
        return Err(NoScore::SeveralFiles(join_some(found.iter().map(|file| &file.name))));
    }
    match found.into_iter().next() {
        Some(file) if file.bytes.trim_ascii().is_empty() => Err(NoScore::EmptyFile(file.name)),
        Some(file) => {
            let names = || join_some(passed_over.iter().map(|file| &file.name));
            notes.extend((!passed_over.is_empty()).then(|| format!("passed over {}", names())));
            Ok(Submission { file, all })
        }
        None if all.is_empty() => Err(NoScore::EmptyZip),
        None => {
            let names: std::collections::BTreeSet<_> = all.iter().map(|held| &held.name).collect();
            Err(NoScore::NothingToGrade(join_some(names)))
        }
    }
}

/// The uploads of the last attempt that holds something to grade. All of them, unless each has its time.
fn latest_attempt<'s>(files: &'s [Upload], notes: &mut Vec<String>) -> Vec<&'s Upload> {
    let matters = |file: &&Upload| program_or_design(&file.name).or(without_extension(&file.name, "zip")).is_some();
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

/// Errs towards yes: a broken final version must not lose to a sound draft beside it.
fn might_be_a_game(file: &File) -> bool {
    let Ok(source) = Source::decode(&file.name, &file.bytes) else { return true };
    let text = source.text.to_lowercase();
    !super::rubric::is_rules_file(&source)
        && ["room", "north", "south", "cavern"].iter().any(|word| text.contains(word))
}

fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn fits(pattern: &str, name: &str) -> bool {
    let mut pieces = pattern.split('*');
    let Some(rest) = pieces.next().and_then(|first| name.strip_prefix(first)) else { return false };
    let Some(last) = pieces.next_back() else { return rest.is_empty() };
    let after = |rest: &str, piece: &str| rest.find(piece).map(|at| at + piece.len());
    pieces.try_fold(rest, |rest, piece| Some(&rest[after(rest, piece)?..])).is_some_and(|rest| rest.ends_with(last))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_stands_for_anything() {
        assert!(fits("*.py", "game.py") && fits("game*.py", "game-1.py") && fits("*a*a*", "banana") && fits("a", "a"));
        assert!(!fits("*.py", "game.yaml") && !fits("game.py", "game.py2") && !fits("ab*ba", "aba"));
    }
}
