//! What a playtest reports.

use super::check::Check;
use super::fault::{FaultKind, Outcome};
use crate::diagnostic::Tips;
use crate::formats::Source;
use crate::formats::code::Code;
use crate::text::printable;

/// In rising rank, so that the verdict of a playtest is the maximum of its checks. That one is `Pass` or higher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Skipped,
    Warning,
    Pass,
    Inconclusive,
    Fail,
}

/// Its texts are all printable.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct CheckResult {
    #[serde(rename = "name")]
    pub check: Check,
    pub status: Verdict,
    pub detail: String,
    /// The file that the line is in, where a program has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    #[serde(skip)]
    file: Option<usize>,
    /// The line of the program to look at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// The shortest game found that shows a check not passing. Typed lines start with `>`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub transcript: Option<String>,
    /// All that it says is that the game cannot be won.
    #[serde(skip)]
    pub is_unwinnable: bool,
}

#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Playtest {
    pub verdict: Verdict,
    pub checks: Vec<CheckResult>,
    /// What was learnt about the program's commands.
    pub notes: Vec<String>,
    /// A game of a C++ or Java program whose last words tell of a win.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winning_transcript: Option<String>,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["skipped", "warning", "pass", "inconclusive", "fail"][self as usize]
    }

    pub(super) fn of(outcome: &Outcome) -> Self {
        match outcome {
            Ok(None) => Self::Skipped,
            Ok(Some(_)) => Self::Pass,
            Err(fault) if fault.kind == FaultKind::Advice => Self::Warning,
            Err(fault) if fault.is_sure => Self::Fail,
            Err(_) => Self::Inconclusive,
        }
    }
}

impl CheckResult {
    /// The transcript, the line to look at and the help, each on lines of its own.
    pub fn evidence(&self, source: &Source) -> String {
        let line = self.line.map(|line| line as usize).filter(|line| (1..=source.line_count()).contains(line));
        let file = self.path.as_ref().map_or("line ".into(), |path| format!("{}:", printable(path)));
        let code = line.map(|line| format!("{file}{line}: {}\n", printable(&excerpt_of(source, line))));
        let help = self.help.as_ref().map(|help| format!("help: {help}\n"));
        let transcript = self.transcript.iter().flat_map(|it| it.lines()).map(|line| format!("| {line}\n"));
        transcript.chain(code).chain(help).collect()
    }

    /// The file that the line is in.
    pub fn source_in<'s>(&self, code: Option<&'s Code>, only: &'s Source) -> &'s Source {
        code.zip(self.file).map_or(only, |(code, file)| &code.files[file].source)
    }

    pub fn without_transcript(&self) -> Self {
        Self { transcript: None, ..self.clone() }
    }

    pub fn without_line(&self) -> Self {
        Self { line: None, ..self.clone() }
    }

    fn new(check: Check, outcome: Outcome, tips: Tips) -> Self {
        let safe = |text: &str| printable(text).into_owned();
        let status = Verdict::of(&outcome);
        let mut result = Self {
            check,
            status,
            detail: String::new(),
            path: None,
            file: None,
            line: None,
            help: None,
            transcript: None,
            is_unwinnable: false,
        };
        match outcome {
            Ok(detail) => result.detail = safe(detail.as_deref().unwrap_or("there was nothing to check in this game")),
            Err(fault) => {
                let help = fault.help.clone().into_iter().chain(fault.tip.and_then(tips.sentence)).collect::<Vec<_>>();
                (result.detail, result.file, result.line) = (safe(&fault.detail), fault.file, fault.line);
                result.help = (!help.is_empty()).then(|| safe(&help.join(" ")));
                result.transcript = Some(fault.transcript.clone()).filter(|transcript| !transcript.is_empty());
                result.is_unwinnable = fault.kind == FaultKind::CannotWin;
            }
        }
        result
    }
}

impl Playtest {
    pub(super) fn new(mut outcomes: Vec<(Check, Outcome)>, notes: &[String], tips: Tips) -> Self {
        outcomes.sort_by_key(|&(check, _)| check);
        let checks: Vec<_> =
            outcomes.into_iter().map(|(check, outcome)| CheckResult::new(check, outcome, tips)).collect();
        let verdict = checks.iter().map(|check| check.status).max().filter(|&status| status >= Verdict::Pass);
        let notes = notes.iter().map(|note| printable(note).into_owned()).collect();
        Self { verdict: verdict.unwrap_or(Verdict::Inconclusive), checks, notes, winning_transcript: None }
    }

    /// Names the file of each line.
    pub(super) fn about(mut self, code: &Code) -> Self {
        for check in &mut self.checks {
            check.path = check.file.map(|file| code.files[file].source.name.clone());
        }
        self
    }
}

fn excerpt_of(source: &Source, line: usize) -> String {
    source.slice(source.code_span(line)).chars().take(160).collect()
}
