//! The rules for C++ and Java source. Code has no map, so much of its assignment is left to a person, with `clues`.

mod cavern;
mod clues;
mod quest;

use super::{Assignment, Decision, NoVerdict, Report, RuleSet};
use crate::diagnostic::{Diagnostic, Rule};
use crate::formats::code::{Code, Language, Place};
use crate::text::{count, join};
pub(crate) use clues::Clue;

/// What a report has where a design would be.
#[derive(Debug)]
pub(crate) struct CheckedCode {
    pub code: Box<Code>,
    /// Such as `Space with 4 pointers and 3 derived types`.
    pub summary: String,
    /// One for each rule that only a person can decide.
    pub clues: Vec<Clue>,
}

/// Each rule with its faults, or with the place that the parser could make nothing of.
type Outcomes = Vec<(Rule, Result<Vec<Diagnostic>, Place>)>;

pub(super) fn check(code: Box<Code>, rules: Option<&RuleSet>) -> Report {
    let (language, own) = (code.language, Assignment::of(code.language.kind()));
    let rules = rules.cloned().unwrap_or_else(|| RuleSet::new(own));
    let mut report = Report { rules: rules.clone(), ..Report::of_faults(code.files[0].source.clone(), Vec::new()) };
    report.other_files = code.files.iter().map(|file| file.source.clone()).collect();
    let (summary, outcomes) = match language {
        Language::Cpp => quest::check(&code, &rules),
        Language::Java => cavern::check(&code),
    };
    let mut clues = Vec::new();
    if rules.assignment == own {
        for (rule, outcome) in outcomes {
            let reason = |place| format!("`{rule}` has no verdict, because {} could not be parsed", code.locate(place));
            report.record(rule, outcome.map_err(reason));
        }
        clues = clues::find(&code, &rules);
        report.decisions.extend(clues.iter().map(|clue| (clue.rule, Decision::NotReached)));
        report.notes.extend((language == Language::Cpp).then(|| quest::as_read(&code)).flatten());
        report.notes.extend(unparsed(&code).into_iter().chain(clues.iter().map(|clue| clue.in_words(&code))));
        report.notes.extend((language == Language::Java).then(|| cavern::LEFT_TO_A_PERSON.to_owned()));
    } else {
        let (language, own, asked) = (language.name(), own.name(), rules.assignment.name());
        let reason = format!("this is {language} source, which needs the `{own}` rules and not the `{asked}` rules");
        report.no_verdict = Some(NoVerdict::NeedsAPerson(reason));
    }
    report.tell_what_needs_a_person();
    report.diagnostics.sort_by_key(|found| (found.severity, found.file, found.span.start));
    let summary = format!("{} in {}, {summary}", language.name(), count(code.files.len(), "file"));
    Report { code: Some(CheckedCode { code, summary, clues }), ..report }
}

/// The parser does not know macros, so what it cannot read may be right. Only a compiler can tell.
fn unparsed(code: &Code) -> Option<String> {
    let places: Vec<String> = broken_places(code).take(3).map(|place| code.locate(place)).collect();
    let places = (!places.is_empty()).then(|| join(places, "and"))?;
    Some(format!("the code at {places} could not be parsed, and only a compiler can tell whether it is right"))
}

/// The first in each file.
fn broken_places(code: &Code) -> impl Iterator<Item = Place> {
    let files = code.files.iter().enumerate();
    files.filter_map(|(file, it)| Some(Place { file, span: it.tree.root().first_broken()?.span() }))
}

fn fault(rule: Rule, place: Place, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic { file: Some(place.file), ..Diagnostic::new(rule, place.span, message, help) }
}
