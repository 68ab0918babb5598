//! From the bytes of a file to a design, and from a design back to text.
//!
//! [`read`] is the way in. It looks the file up in the `table` of formats and hands it to that format's reader: `design`
//! on top of `yaml`, `python`, which never runs the program, or `drawing`. Every reader gives a [`Reading`], whose spans
//! point into a [`Source`], at text or at the shapes of a drawing. `write` makes tidy YAML, and edits that keep a
//! file's comments and layout. C++ and Java are read by `code`, a whole program at a time.

mod caution;
pub(crate) mod code;
mod design;
pub(crate) mod drawing;
pub(crate) mod python;
mod source;
pub(crate) mod table;
#[cfg(test)]
mod tests;
pub(crate) mod write;
pub(crate) mod yaml;

pub(crate) use design::{KEYWORDS, schema};
pub(crate) use drawing::{MapDoubt, Paper};
pub(crate) use python::Doubt;
pub(crate) use source::{DrawnShape, Encoding, Location, Source, stem};
pub(crate) use table::{Editing, Format};

use crate::diagnostic::{Diagnostic, Rule, Scope, Tip};
use crate::game::model::{Design, Span};
use table::Reader;

/// What the user has said about a program or a drawing, for where the file leaves a doubt.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    pub start: Option<String>,
    pub villain: Option<String>,
    /// The bytes of a Markdown, Word or text file that tells the story of a drawn map.
    pub storyboard: Option<Vec<u8>>,
}

impl Overrides {
    pub fn of_rooms(start: Option<&str>, villain: Option<&str>) -> Self {
        Self { start: start.map(str::to_owned), villain: villain.map(str::to_owned), storyboard: None }
    }
}

/// All that was learnt from reading one file.
#[derive(Debug)]
pub(crate) struct Reading {
    pub source: Source,
    /// As much of the design as could be made out. It is fit to play only if [`Reading::design`] gives it.
    pub draft: Option<Design>,
    /// Part of the file was skipped because of an error, so what the draft lacks may not be missing.
    pub has_gaps: bool,
    pub diagnostics: Vec<Diagnostic>,
    /// What was inferred, for a program or a drawing.
    pub notes: Vec<String>,
    /// Why a program or a drawing with no known fault could not be read.
    pub doubt: Option<Doubt>,
    /// `None` for a file that is no drawing, or could not be opened.
    pub drawing: Option<drawing::Details>,
    /// Faults of the file that say nothing about its design, so that only a check shows them.
    pub side_faults: Vec<Diagnostic>,
    /// What could be read in spite of the doubt.
    pub map_alone: Option<Box<MapAlone>>,
    /// What running the program showed, if it was run.
    pub played: Option<Played>,
    pub companions: Companions,
    /// For C++ or Java, which has no design. `source` is then the file with `main`.
    pub code: Option<Box<code::Code>>,
}

/// What was handed in with a design or a program.
#[derive(Debug, Default)]
pub(crate) struct Companions {
    /// The whole submission was looked through, and not just one file of it.
    pub is_complete: bool,
    /// The storyboard and the procedures. A drawing is among its own papers.
    pub papers: Vec<Paper>,
    /// A file that could not be read, and may hold a procedure.
    pub unread: Option<String>,
    /// A file that was not taken as the storyboard, and may hold the story.
    pub possible_storyboard: Option<String>,
    /// The map that a program should follow, or why it cannot be told.
    pub own_map: Option<Result<Box<Reading>, String>>,
}

/// The rooms and exits of a program, which are all that a milestone has.
#[derive(Debug)]
pub(crate) struct MapAlone {
    pub design: Design,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug)]
pub(crate) enum Played {
    Won,
    Unwinnable(Box<Diagnostic>),
    /// With the reason.
    Unknown(String),
}

impl Reading {
    fn empty(source: Source) -> Self {
        let (draft, diagnostics, notes, doubt, drawing, side_faults, map_alone, played) = Default::default();
        let companions = Companions::default();
        Self {
            companions,
            code: None,
            source,
            draft,
            has_gaps: false,
            diagnostics,
            notes,
            doubt,
            drawing,
            side_faults,
            map_alone,
            played,
        }
    }

    /// A file that could not be read at all.
    pub fn refused(source: Source, fault: Diagnostic) -> Self {
        Self { diagnostics: vec![fault], ..Self::empty(source) }
    }

    /// The design, if it loads.
    pub fn design(&self) -> Option<&Design> {
        let loads = self.diagnostics.iter().all(|diagnostic| diagnostic.rule.scope() != Scope::Loading);
        self.draft.as_ref().filter(|_| loads && self.doubt.is_none())
    }
}

/// Reads a file of any format. `name` helps to tell the format, gives the default title, and is shown in findings.
pub(crate) fn read(name: &str, bytes: &[u8], overrides: &Overrides) -> Reading {
    if let Some(format) = drawing::format_of(name, bytes) {
        return drawing::read(name, format, bytes, overrides);
    }
    match Source::decode(name, bytes) {
        Ok(source) => read_source(source, overrides),
        Err(fault) => Reading::refused(Source::new(name, String::new()), *fault),
    }
}

/// Reads a drawn map with the storyboard that goes with it. Each is a name and the file's bytes.
pub(crate) fn read_with_storyboard(map: (&str, &[u8]), storyboard: (&str, &[u8]), overrides: &Overrides) -> Reading {
    let mut reading = read(map.0, map.1, &Overrides { storyboard: Some(storyboard.1.to_vec()), ..overrides.clone() });
    match Paper::read(storyboard.0, storyboard.1) {
        _ if reading.drawing.is_none() => {}
        Ok(paper) => {
            reading.notes.push(format!("the storyboard is {}", storyboard.0));
            reading.companions.papers.push(paper);
        }
        Err(_) => {
            reading.companions.unread = Some(storyboard.0.into());
            reading.companions.possible_storyboard = Some(storyboard.0.into());
        }
    }
    reading
}

pub(crate) fn read_source(source: Source, overrides: &Overrides) -> Reading {
    match source.format.reader {
        Reader::Text(read) => {
            let mut reading = read(source, overrides);
            caution::make_risky_fixes_suggestions(&mut reading);
            reading
        }
        Reader::Drawing => drawing::read(&source.name, source.format, source.text.as_bytes(), overrides),
        Reader::None(_) => {
            let message = format!("this is {}, which Roomwright cannot check", source.format.name);
            let fault = Diagnostic::new(Rule::SYNTAX, Span::default(), message, source.format.advice());
            Reading::refused(source.with_text(String::new()), fault)
        }
        Reader::Code => {
            let message = format!("this is {}, which is checked as a whole program", source.format.name);
            let fault = Diagnostic::new(Rule::SYNTAX, Span::default(), message, source.format.advice());
            Reading::refused(source.with_text(String::new()), fault.with_tip(Tip::CheckProgram))
        }
    }
}
