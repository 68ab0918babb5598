//! Bytes to a model: text decoding, YAML, and Python.

mod design;
pub(crate) mod python;
mod source;
pub(crate) mod write;
pub(crate) mod yaml;

pub(crate) use design::{BUILT_IN_COMMANDS, KEYWORDS, schema};
pub(crate) use source::{Encoding, Source};

use crate::diagnostic::{Diagnostic, Scope};
use crate::game::model::Design;
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Yaml,
    Python,
}

impl Language {
    pub fn of(file_name: &str) -> Self {
        let extension = std::path::Path::new(file_name).extension();
        if extension.is_some_and(|extension| extension.eq_ignore_ascii_case("py")) { Self::Python } else { Self::Yaml }
    }

    pub fn max_bytes(self) -> usize {
        match self {
            Self::Yaml => limits::DESIGN_BYTES,
            Self::Python => limits::PYTHON_BYTES,
        }
    }
}

/// What the user has said about a Python program, for where its source leaves a doubt.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    pub start: Option<String>,
    pub villain: Option<String>,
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
    /// What was inferred, for a program.
    pub notes: Vec<String>,
    /// Why a program with no known fault could not be read, and how to settle it.
    pub undecided: Option<String>,
}

impl Reading {
    fn empty(source: Source) -> Self {
        Self { source, draft: None, has_gaps: false, diagnostics: Vec::new(), notes: Vec::new(), undecided: None }
    }

    /// The design, if it loads.
    pub fn design(&self) -> Option<&Design> {
        let loads = self.diagnostics.iter().all(|diagnostic| diagnostic.rule.scope() != Scope::Loading);
        self.draft.as_ref().filter(|_| loads && self.undecided.is_none())
    }
}

/// Reads a design or a program. `name` picks the language and the default title, and is shown in diagnostics.
pub(crate) fn read(name: &str, bytes: &[u8], overrides: &Overrides) -> Reading {
    match Source::decode(name, bytes) {
        Ok(source) => read_source(source, overrides),
        Err(fault) => Reading { diagnostics: vec![*fault], ..Reading::empty(Source::new(name, String::new())) },
    }
}

pub(crate) fn read_source(source: Source, overrides: &Overrides) -> Reading {
    match source.language() {
        Language::Yaml => design::read(source),
        Language::Python => python::read(source, overrides).0,
    }
}
