//! What the name of a student's file says about it.

use crate::formats::Format;

/// The name of a file that can be graded, without the `.txt` that Notepad adds.
pub(super) fn program_or_design(name: &str) -> Option<&str> {
    Some(without_extension(name, "txt").unwrap_or(name)).filter(|name| Format::is_readable(name))
}

pub(super) fn without_extension<'n>(name: &'n str, extension: &str) -> Option<&'n str> {
    name.rsplit_once('.').filter(|(_, found)| found.eq_ignore_ascii_case(extension)).map(|(stem, _)| stem)
}
