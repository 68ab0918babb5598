//! Findings as text for people, and in the formats of other programs.

pub(crate) mod github;
pub(crate) mod human;
pub(crate) mod json;
pub(crate) mod junit;
pub(crate) mod lessons;
pub(crate) mod summary;

use crate::proof::check::{Report, Standing};

/// The result for one path given to `validate`.
#[derive(Debug)]
pub(crate) enum Checked {
    Read {
        report: Box<Report>,
        standing: Standing,
        /// What `--fix` changed, each with its line.
        fixed: Vec<(usize, String)>,
    },
    Unreadable {
        path: String,
        cause: String,
    },
}
