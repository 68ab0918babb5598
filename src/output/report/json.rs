//! The JSON report. Its fields are a promise: add to them, but change none.

use serde::Serialize;
use serde_json::{Map, Value};

use super::Checked;
use crate::diagnostic::{Diagnostic, Fix, Severity};
use crate::formats::Source;
use crate::game::model::{Design, Span};
use crate::proof::check::Standing;
use crate::proof::solve::Answer;

pub(crate) const SCHEMA: u32 = 1;

#[derive(Default, Serialize)]
struct FileResult<'r> {
    path: &'r str,
    passed: bool,
    winnable: Option<Answer>,
    dead_ends: Option<Answer>,
    kind: Option<&'static str>,
    rooms: Option<usize>,
    items: Option<usize>,
    diagnostics: Vec<DiagnosticJson<'r>>,
    notes: &'r [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    undecided: Option<&'r str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unreadable: Option<&'r str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fixed: Vec<Value>,
}

#[derive(Serialize)]
struct DiagnosticJson<'r> {
    rule: &'static str,
    severity: Severity,
    message: &'r str,
    #[serde(flatten)]
    place: PlaceJson,
    help: &'r str,
    #[serde(skip_serializing_if = "Option::is_none")]
    commands: Option<&'r [String]>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    draw: Map<String, Value>,
    #[serde(skip_serializing_if = "<[u32]>::is_empty")]
    rolls: &'r [u32],
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<Value>,
}

/// The end is just past the last character.
#[derive(Serialize)]
struct PlaceJson {
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
}

impl PlaceJson {
    fn of(source: &Source, span: Span) -> Self {
        let ((line, column), (end_line, end_column)) = (source.position(span.start), source.position(span.end));
        Self { line, column, end_line, end_column }
    }
}

pub(crate) fn render(results: &[Checked]) -> String {
    #[derive(Serialize)]
    struct Whole<'r> {
        schema: u32,
        results: Vec<FileResult<'r>>,
    }
    pretty(&Whole { schema: SCHEMA, results: results.iter().map(file_result).collect() })
}

pub(crate) fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("reports have only text for keys") + "\n"
}

fn file_result(checked: &Checked) -> FileResult<'_> {
    match checked {
        Checked::Unreadable { path, cause } => FileResult { path, unreadable: Some(cause), ..FileResult::default() },
        Checked::Read { report, standing, fixed } => {
            let world = report.design.as_ref().and_then(Design::world);
            FileResult {
                path: &report.source.name,
                passed: *standing == Standing::Passed,
                winnable: report.winnable,
                dead_ends: report.dead_ends,
                kind: report.design.as_ref().map(|design| design.kind.name()),
                rooms: world.map(|world| world.rooms.len()),
                items: world.map(|world| world.items.len()),
                diagnostics: report.diagnostics.iter().map(|diagnostic| finding(&report.source, diagnostic)).collect(),
                notes: &report.notes,
                undecided: report.undecided.as_deref(),
                unreadable: None,
                fixed: fixed
                    .iter()
                    .map(|(line, summary)| serde_json::json!({"line": line, "summary": summary}))
                    .collect(),
            }
        }
    }
}

fn finding<'r>(source: &Source, diagnostic: &'r Diagnostic) -> DiagnosticJson<'r> {
    let witness = diagnostic.witness.as_deref();
    DiagnosticJson {
        rule: diagnostic.rule.name(),
        severity: diagnostic.severity,
        message: &diagnostic.message,
        place: PlaceJson::of(source, diagnostic.span),
        help: &diagnostic.help,
        commands: witness.and_then(|witness| witness.commands.as_deref()),
        draw: witness
            .iter()
            .flat_map(|witness| &witness.draw)
            .map(|(name, value)| (name.clone(), value.as_str().into()))
            .collect(),
        rolls: witness.map_or(&[], |witness| &witness.rolls),
        fix: diagnostic.fix.as_ref().map(|fix| repair(source, fix)),
    }
}

fn repair(source: &Source, fix: &Fix) -> Value {
    #[derive(Serialize)]
    struct EditJson<'r> {
        #[serde(flatten)]
        place: PlaceJson,
        text: &'r str,
    }
    let edits: Vec<_> =
        fix.edits.iter().map(|edit| EditJson { place: PlaceJson::of(source, edit.span), text: &edit.text }).collect();
    serde_json::json!({"summary": fix.summary, "automatic": fix.sure, "edits": edits})
}
