//! Feedback the one design or program among what a student handed in.

use std::io;

use tempfile::TempDir;

use super::class::{Student, Upload, lone_student};
use super::download::Download;
use crate::formats::{Language, Source};
use crate::host::files;
use crate::limits;
use crate::text::{count, join_some, name_key};

pub(super) struct File {
    /// Its extension tells its language.
    pub name: String,
    pub bytes: Vec<u8>,
}

pub(super) struct Submission {
    pub file: File,
    passed_over: Vec<File>,
}

impl Submission {
    /// A scratch folder with the student's other Python files, for a program that imports them.
    pub fn modules(&self) -> io::Result<TempDir> {
        let scratch = TempDir::with_prefix("roomwright-")?;
        let folder = self.file.name.strip_suffix(base_name(&self.file.name)).unwrap_or_default();
        // Only what `import` can name, which cannot be outside the folder.
        let is_word = |part: &str| !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || c == '_');
        for file in &self.passed_over {
            let module = file.name.strip_prefix(folder).and_then(|name| name.strip_suffix(".py"));
            if let Some(module) = module.filter(|module| module.split('/').all(is_word)) {
                let path = scratch.path().join(module).with_extension("py");
                std::fs::create_dir_all(path.parent().unwrap_or(scratch.path()))?;
                std::fs::write(path, &file.bytes)?;
            }
        }
        Ok(scratch)
    }
}

/// The name of a file that can be graded, without the `.txt` that Notepad adds.
pub(super) fn program_or_design(name: &str) -> Option<&str> {
    let name = without_extension(name, "txt").unwrap_or(name);
    ["yaml", "yml", "py"].iter().any(|extension| without_extension(name, extension).is_some()).then_some(name)
}

fn without_extension<'n>(name: &'n str, extension: &str) -> Option<&'n str> {
    name.rsplit_once('.').filter(|(_, found)| found.eq_ignore_ascii_case(extension)).map(|(stem, _)| stem)
}

/// The file to grade, or why a person must choose. `prefer` is a file name in which `*` stands for anything.
pub(super) fn choose(
    download: &Download,
    student: &Student,
    prefer: Option<&str>,
    notes: &mut Vec<String>,
) -> Result<Submission, String> {
    let uploads = latest_attempt(&student.files, notes);
    let mut search = Search { found: Vec::new(), others: Vec::new(), files_left: limits::STUDENT_FILES };
    search.look_through(download, &uploads, "")?;
    let Search { mut found, mut others, .. } = search;
    found.sort_by(|one, other| one.name.cmp(&other.name));
    others.sort();

    let mut passed_over = Vec::new();
    let mut narrow_to = |keep: &dyn Fn(&File) -> bool| {
        if found.len() > 1 && found.iter().any(keep) {
            passed_over.extend(found.extract_if(.., |file| !keep(file)));
        }
    };
    narrow_to(&|file| prefer.is_some_and(|pattern| fits(&name_key(pattern), &name_key(base_name(&file.name)))));
    narrow_to(&might_be_a_game);
    if found.iter().any(|file| file.bytes != found[0].bytes) {
        return Err(format!(
            "there is more than one file to grade: {}",
            join_some(found.iter().map(|file| &file.name))
        ));
    }
    match found.into_iter().next() {
        Some(file) if file.bytes.trim_ascii().is_empty() => Err(format!("{} is empty", file.name)),
        Some(file) => {
            let names = || join_some(passed_over.iter().map(|file| &file.name));
            notes.extend((!passed_over.is_empty()).then(|| format!("passed over {}", names())));
            Ok(Submission { file, passed_over })
        }
        None if others.is_empty() => Err("the zip that was handed in is empty".into()),
        None => Err(format!("there is no .yaml or .py file, only {}", join_some(others))),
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
    /// The names of the files that cannot be graded.
    others: Vec<String>,
    files_left: usize,
}

impl Search {
    /// `inside` is the name of the student's own zip and a slash. A zip inside that one is not opened.
    fn look_through(&mut self, download: &Download, uploads: &[&Upload], inside: &str) -> Result<(), String> {
        for upload in uploads {
            let name = format!("{inside}{}", upload.name);
            let unreadable = |error| format!("cannot read {name}: {}", files::cause(&error));
            let gradable = program_or_design(&name);
            if gradable.is_none() && (without_extension(&name, "zip").is_none() || !inside.is_empty()) {
                self.others.push(name);
                continue;
            }
            let too_many = || format!("there are more than {} designs, programs and zips", limits::STUDENT_FILES);
            self.files_left = self.files_left.checked_sub(1).ok_or_else(too_many)?;
            if let Some(name) = gradable {
                let bytes = download.read(upload.entry, Language::of(name).max_bytes()).map_err(unreadable)?;
                self.found.push(File { name: name.to_owned(), bytes });
            } else {
                let bytes = download.read(upload.entry, limits::STUDENT_ZIP_BYTES).map_err(unreadable)?;
                let zip = Download::inner(bytes).map_err(unreadable)?;
                self.look_through(&zip, &lone_student(&zip).files.iter().collect::<Vec<_>>(), &format!("{name}/"))?;
            }
        }
        Ok(())
    }
}

/// Errs towards yes: a broken final version must not lose to a sound draft beside it.
fn might_be_a_game(file: &File) -> bool {
    let Ok(source) = Source::decode(&file.name, &file.bytes) else { return true };
    let text = source.text.to_lowercase();
    !super::is_rules_file(&source) && ["room", "north", "south", "cavern"].iter().any(|word| text.contains(word))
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
