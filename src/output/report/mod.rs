//! Findings as text for people, and in the formats of other programs.

pub(crate) mod github;
pub(crate) mod human;
pub(crate) mod imported;
pub(crate) mod json;
pub(crate) mod junit;
pub(crate) mod lessons;
pub(crate) mod summary;
#[cfg(test)]
mod tests;

use crate::proof::check::{Report, Standing};

/// The result for one of the paths that the user asked about.
#[derive(Debug)]
pub(crate) enum Checked {
    Read {
        report: Box<Report>,
        standing: Standing,
        /// The typos that were fixed first, each with its line.
        fixed: Vec<(usize, String)>,
    },
    Unreadable {
        path: String,
        cause: String,
    },
}
