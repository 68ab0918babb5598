//! Findings about a design, and the catalogue of rules that they cite.

mod lessons;
mod rule;

pub(crate) use rule::{Rule, Scope};

use crate::game::model::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Severity {
    Error,
    Warning,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Diagnostic {
    pub rule: Rule,
    pub severity: Severity,
    /// What is wrong, in the game's own terms.
    pub message: String,
    pub span: Span,
    /// Other places that explain the finding.
    pub related: Vec<(Span, String)>,
    /// What to do about it.
    pub help: String,
    pub witness: Option<Box<Witness>>,
    /// Only a proposal until `repair` has tried it, which keeps it or takes it away.
    pub fix: Option<Box<Fix>>,
}

impl Diagnostic {
    pub fn new(rule: Rule, span: Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        let (message, help) = (message.into(), help.into());
        Self {
            rule,
            severity: rule.default_severity(),
            message,
            span,
            related: Vec::new(),
            help,
            witness: None,
            fix: None,
        }
    }

    pub fn related(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related.push((span, label.into()));
        self
    }

    pub fn with_fix(mut self, fix: impl Into<Option<Fix>>) -> Self {
        self.fix = fix.into().map(Box::new);
        self
    }

    pub fn with_witness(mut self, witness: Witness) -> Self {
        self.witness = Some(Box::new(witness));
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// The game in which a finding shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Witness {
    /// `None` where the finding is about the draw alone.
    pub commands: Option<Vec<String>>,
    /// Each random's name and value.
    pub draw: Vec<(String, String)>,
    /// In order: the total of each throw of dice, and the number, from 1, of each `roll` branch.
    pub rolls: Vec<u32>,
}

/// A change to the source that may cure a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fix {
    /// In the imperative, such as "change `Cloistre` to `Cloister`".
    pub summary: String,
    pub edits: Vec<Edit>,
    /// It is the one clear answer, so `--fix` may apply it.
    pub sure: bool,
}

impl Fix {
    pub fn replace(summary: impl Into<String>, span: Span, text: impl Into<String>, sure: bool) -> Self {
        Self { summary: summary.into(), edits: vec![Edit { span, text: text.into() }], sure }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Edit {
    pub span: Span,
    pub text: String,
}
