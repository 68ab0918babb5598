//! One broken rule: where it is, and how to fix it.

use crate::diagnostic::{self, Diagnostic};
use crate::formats::{Location, Source};

/// One broken rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The rule's name, such as `dead-end`.
    pub rule: &'static str,
    /// False for a warning.
    pub is_error: bool,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: String,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// The line on which the place ends.
    pub end_line: usize,
    /// Just past its last character.
    pub end_column: usize,
    /// The place, where the file is a drawing. The lines and columns are then all 1.
    pub shape: Option<Shape>,
    /// Only [`Report::find_fixes`](super::Report::find_fixes) adds these.
    pub fix: Option<Fix>,
}

/// A box, an arrow or a label in a drawing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shape {
    /// Counted from 1.
    pub page: usize,
    /// What the drawing's own file calls it.
    pub id: String,
}

/// A change that has been made to a copy of the file, and was seen to remove the finding.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// Such as "change `itme` to `item`".
    pub summary: String,
    /// It is the one clear answer, so it may be made without asking.
    pub is_automatic: bool,
    /// They never overlap, and each place is in the text as it was read.
    pub edits: Vec<Edit>,
}

/// New text for one place. The lines and columns count as those of a [`Finding`] do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// The line and the column of the first character to replace.
    pub start: (usize, usize),
    /// The line and the column just past the last.
    pub end: (usize, usize),
    /// What to put there.
    pub text: String,
}

impl Finding {
    pub(super) fn new(source: &Source, found: &Diagnostic) -> Self {
        let Location { line, column, end_line, end_column, shape } = source.locate(found.span);
        Self {
            rule: found.rule.name(),
            is_error: found.is_error(),
            message: found.message.clone(),
            help: found.advice(crate::TIPS),
            line,
            column,
            end_line,
            end_column,
            shape: shape.map(|shape| Shape { page: shape.page, id: shape.id.clone() }),
            fix: found.fix.as_deref().map(|fix| Fix::new(source, fix)),
        }
    }
}

impl Fix {
    fn new(source: &Source, fix: &diagnostic::Fix) -> Self {
        let edit = |diagnostic::Edit { span, text }: &diagnostic::Edit| Edit {
            start: source.position(span.start),
            end: source.position(span.end),
            text: text.clone(),
        };
        Self { summary: fix.summary.clone(), is_automatic: fix.sure, edits: fix.edits.iter().map(edit).collect() }
    }
}
