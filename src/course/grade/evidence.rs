//! What an instructor is shown for a rule that only a person can decide.

use serde::Serialize;

use super::rubric::Check;
use crate::diagnostic::Rule;
use crate::formats::code::{Code, Place};
use crate::proof::check::Clue;
use crate::text::printable;

#[derive(Serialize)]
pub(super) struct Evidence {
    pub rule: Check,
    /// It follows "check that".
    pub question: String,
    /// Each as its place and its code.
    pub lines: Vec<String>,
    pub transcript: Option<String>,
}

impl Evidence {
    pub fn of(clue: &Clue, code: &Code, win: Option<&str>) -> Self {
        let line = |&place: &Place| {
            let text = code.files[place.file].source.slice(place.span);
            printable(&format!("{}: {}", code.locate(place), text.chars().take(160).collect::<String>())).into_owned()
        };
        Self {
            rule: Check::Rule(clue.rule),
            question: clue.question.clone(),
            lines: clue.places.iter().map(line).collect(),
            transcript: win.filter(|_| clue.rule == Rule::UNWINNABLE).map(Into::into),
        }
    }
}
