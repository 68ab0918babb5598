//! Findings: what is wrong with a file, where it is, and what to do about it.
//!
//! Readers and checks both make a [`Diagnostic`], so it stands below both. Each cites a [`Rule`], whose lesson and
//! example are in `lessons.md`. A finding may carry a [`Witness`] that replays in the engine, a [`Fix`] that has been
//! seen to work, and a [`Tip`] that the host puts into its own words.

mod lessons;
mod rule;
mod tip;

pub(crate) use lessons::Lesson;
pub(crate) use rule::{Rule, Scope};
pub(crate) use tip::{Tip, Tips};

use crate::game::model::{Direction, ItemId, RoomId, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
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
    /// Which of the report's other files the span is in. `None` for the file that was checked.
    pub file: Option<usize>,
    /// Other places that explain the finding.
    pub related: Vec<(Span, String)>,
    /// What to do about it.
    pub help: String,
    pub tip: Option<Tip>,
    pub witness: Option<Box<Witness>>,
    /// Findings with the same root have one cause, so a person is told of them as one fault.
    pub root: Option<Root>,
    /// A fix that has not been tried yet, and so is never shown.
    pub proposal: Option<Box<Fix>>,
    /// A fix that `repair` has made to a copy, and has seen to work.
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
            file: None,
            related: Vec::new(),
            help,
            tip: None,
            witness: None,
            root: None,
            proposal: None,
            fix: None,
        }
    }

    pub fn related(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related.push((span, label.into()));
        self
    }

    pub fn with_proposal(mut self, fix: impl Into<Option<Fix>>) -> Self {
        self.proposal = fix.into().map(Box::new);
        self
    }

    pub fn with_tip(mut self, tip: Tip) -> Self {
        self.tip = Some(tip);
        self
    }

    pub fn with_witness(mut self, witness: Witness) -> Self {
        self.witness = Some(Box::new(witness));
        self
    }

    pub fn with_root(mut self, root: impl Into<Option<Root>>) -> Self {
        self.root = root.into();
        self
    }

    /// The help, and then the tip in the host's words.
    pub fn advice(&self, tips: Tips) -> String {
        tips.after(&self.help, self.tip)
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// What lies at the bottom of a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Root {
    /// It cannot be reached.
    Room(RoomId),
    /// It lies where it cannot be taken.
    Item(ItemId),
    /// It has no way back.
    Exit(RoomId, Direction),
    /// There is too little of it.
    Time,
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

/// A change to the source that may fix a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fix {
    /// In the imperative, such as "change `Cloistre` to `Cloister`".
    pub summary: String,
    pub edits: Vec<Edit>,
    /// It is the one clear answer, so it may be made without asking.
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
