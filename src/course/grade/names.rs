//! What the name of a student's file says about it.

use super::people::is_number;
use crate::formats::code::Language;
use crate::formats::{Format, Paper, table};
use crate::text::name_key;

/// The name of a file that can be graded, without the `.txt` that Notepad adds.
pub(super) fn program_or_design(name: &str) -> Option<&str> {
    Some(without_extension(name, "txt").unwrap_or(name)).filter(|name| Format::is_readable(name))
}

/// Whether a file is a design, a program or a document.
pub(crate) fn may_be_work(name: &str) -> bool {
    program_or_design(name).is_some() || Language::of(name).is_some() || is_document(name)
}

/// `game.py` for `game-1.py`, which is what Canvas calls a file when it is handed in again.
pub(super) fn before_resubmission(name: &str) -> Option<String> {
    let (stem, extension) = name.rsplit_once('.')?;
    let (first, number) = stem.rsplit_once('-')?;
    (number.len() <= 2 && is_number(number)).then(|| format!("{first}.{extension}"))
}

pub(super) fn without_extension<'n>(name: &'n str, extension: &str) -> Option<&'n str> {
    name.rsplit_once('.').filter(|(_, found)| found.eq_ignore_ascii_case(extension)).map(|(stem, _)| stem)
}

/// Whether a file may be a map, a storyboard or a procedure. Word keeps a `~$` file beside a document that is open.
pub(super) fn is_document(path: &str) -> bool {
    const OTHERS: [&str; 10] = ["txt", "pseudo", "psuedo", "pseudocode", "rtf", "odt", "odp", "pages", "vsdx", "heic"];
    let is_known = Format::named(path).is_some_and(|format| format.is_drawing() || *format == table::MARKDOWN);
    let is_other = OTHERS.iter().any(|extension| without_extension(path, extension).is_some())
        || (Format::named(path).is_none() && Paper::names_a_procedure(path));
    (is_known || is_other) && program_or_design(path).is_none() && !base_name(path).starts_with("~$")
}

pub(super) fn is_test(path: &str) -> bool {
    let path = path.to_lowercase();
    path.split('/').any(|part| part == "test" || part == "tests")
        || base_name(&path).starts_with("test_")
        || path.ends_with("_test.py")
}

pub(super) fn is_milestone(path: &str) -> bool {
    mentions(path, &["milestone", "prototype", "movebetweenrooms"])
}

/// Whether a name has one of these words in it, whatever its capitals and punctuation.
pub(super) fn mentions(name: &str, words: &[&str]) -> bool {
    let letters: String = name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    words.iter().any(|word| letters.contains(word))
}

pub(super) fn speaks_of_a_game(text: &str) -> bool {
    let text = text.to_lowercase();
    ["room", "north", "south", "cavern"].iter().any(|word| text.contains(word))
}

/// `prefer` is a file name in which `*` stands for anything.
pub(super) fn is_preferred(prefer: Option<&str>, path: &str) -> bool {
    prefer.is_some_and(|pattern| fits(&name_key(pattern), &name_key(base_name(path))))
}

/// The same, for the name that the file had before it was handed in again.
pub(super) fn was_preferred(prefer: Option<&str>, path: &str) -> bool {
    is_preferred(prefer, path) || before_resubmission(path).is_some_and(|first| is_preferred(prefer, &first))
}

pub(super) fn base_name(path: &str) -> &str {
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
