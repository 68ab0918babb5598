//! Finds a C++ or Java program among what a student handed in, and the other files that it may open.

use super::names::{base_name, before_resubmission};
use super::review::NoScore;
use super::uploads::Held;
use crate::course::download::Download;
use crate::course::playtest::File;
use crate::formats::Source;
use crate::formats::code::{Code, Language};
use crate::limits;

pub(super) fn has_code(all: &[Held]) -> bool {
    all.iter().any(|held| Language::of(&held.name).is_some())
}

/// `is_wanted` tells the files that the instructor has named.
pub(super) fn gather(
    download: &Download,
    all: &[Held],
    is_from_canvas: bool,
    is_wanted: &dyn Fn(&str) -> bool,
) -> Result<Code, NoScore> {
    let held: Vec<&Held> = all.iter().filter(|held| Language::of(&held.name).is_some()).collect();
    if held.len() > limits::CODE_FILES {
        return Err(NoScore::TooMuchCode);
    }
    let (mut sources, mut room) = (Vec::new(), limits::CODE_BYTES);
    for held in held {
        let file = held.read(download)?;
        room = room.checked_sub(file.bytes.len()).ok_or(NoScore::TooMuchCode)?;
        let unreadable = |cause| NoScore::Unreadable { file: file.name.clone(), cause };
        let source = Source::decode(&file.name, &file.bytes).map_err(|fault| unreadable(fault.message))?;
        sources.push((first_name(&file.name, all, is_from_canvas), source));
    }
    let is_makefile = |held: &&Held| ["makefile", "cmakelists.txt"].contains(&&*base_name(&held.name).to_lowercase());
    let texts = all.iter().filter(is_makefile).filter_map(|held| held.read_within(download, limits::SOURCE_BYTES));
    let makefiles: String = texts.map(|bytes| String::from_utf8_lossy(&bytes).into_owned() + "\n").collect();
    Code::gather(sources, &makefiles, is_wanted).map_err(|reason| NoScore::NeedsAPerson(reason.to_string()))
}

/// The files that the source names, each where it lies from `main` and from each folder above that. It is not known
/// where the student runs the game from.
pub(super) fn data(download: &Download, all: &[Held], is_from_canvas: bool, code: &Code) -> Vec<File> {
    let literals: Vec<String> = code.all("string_literal").map(|(_, it)| it.text().to_lowercase()).collect();
    let main = &code.files[0].path;
    let folders: Vec<&str> = main.rmatch_indices('/').map(|(at, _)| &main[..=at]).chain([""]).collect();
    let (mut files, mut room) = (Vec::<File>::new(), limits::NAMED_FILES_BYTES);
    for held in all.iter().filter(|held| Language::of(&held.name).is_none()) {
        let name = first_name(&held.name, all, is_from_canvas);
        // A name may be put together, as in `"room" + number + ".txt"`.
        let ending = base_name(&name).rsplit_once('.').map_or(base_name(&name).into(), |(_, it)| format!(".{it}"));
        let is_named = literals.iter().any(|literal| literal.contains(&ending.to_lowercase()));
        for path in folders.iter().filter_map(|folder| name.strip_prefix(folder)).filter(|_| is_named) {
            let is_taken = files.iter().any(|file| file.path == path);
            if let Some(bytes) = held.read_within(download, room).filter(|_| !is_taken) {
                room -= bytes.len();
                files.push(File { path: path.into(), bytes });
            }
        }
    }
    files
}

/// Canvas renames a file that is handed in again, and the other files still know it by its first name.
fn first_name(name: &str, all: &[Held], is_from_canvas: bool) -> String {
    let first = before_resubmission(name).filter(|first| is_from_canvas && all.iter().all(|it| it.name != *first));
    first.unwrap_or_else(|| name.into())
}
