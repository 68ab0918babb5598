//! The JSON report. Its fields are a promise: add to them, but change none.

use serde::Serialize;
use serde_json::{Map, Value};

use super::{Checked, summary};
use crate::diagnostic::{Diagnostic, Fix, Rule, Severity, Tips};
use crate::formats::{Location, Source};
use crate::game::model::{Design, Kind};
use crate::proof::check::{Report, Standing};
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
    undecided_rules: Vec<&'static str>,
    notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    undecided: Option<String>,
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
    /// Only for a finding in another file of a submission.
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<&'r str>,
    #[serde(flatten)]
    location: Location<'r>,
    help: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    commands: Option<&'r [String]>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    draw: Map<String, Value>,
    #[serde(skip_serializing_if = "<[u32]>::is_empty")]
    rolls: &'r [u32],
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<Value>,
}

pub(crate) fn render(results: &[Checked], tips: Tips) -> String {
    #[derive(Serialize)]
    struct Whole<'r> {
        schema: u32,
        results: Vec<FileResult<'r>>,
    }
    pretty(&Whole { schema: SCHEMA, results: results.iter().map(|checked| file_result(checked, tips)).collect() })
}

pub(crate) fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("reports have only text for keys") + "\n"
}

fn file_result(checked: &Checked, tips: Tips) -> FileResult<'_> {
    match checked {
        Checked::Unreadable { path, cause } => FileResult { path, unreadable: Some(cause), ..FileResult::default() },
        Checked::Read { report, standing, fixed } => {
            let world = report.design.as_ref().and_then(Design::world);
            FileResult {
                path: &report.source.name,
                passed: *standing == Standing::Passed,
                winnable: report.winnable,
                dead_ends: report.dead_ends,
                kind: report.kind().map(Kind::name),
                rooms: world.map(|world| world.rooms.len()),
                items: world.map(|world| world.items.len()),
                diagnostics: report.diagnostics.iter().map(|diagnostic| finding(report, diagnostic, tips)).collect(),
                undecided_rules: report.undecided_rules().map(Rule::name).collect(),
                notes: summary::notes(report, tips),
                undecided: summary::no_verdict(report, tips),
                unreadable: None,
                fixed: fixed
                    .iter()
                    .map(|(line, summary)| serde_json::json!({"line": line, "summary": summary}))
                    .collect(),
            }
        }
    }
}

fn finding<'r>(report: &'r Report, diagnostic: &'r Diagnostic, tips: Tips) -> DiagnosticJson<'r> {
    let source = report.source_of(diagnostic);
    let witness = diagnostic.witness.as_deref();
    DiagnosticJson {
        rule: diagnostic.rule.name(),
        severity: diagnostic.severity,
        message: &diagnostic.message,
        path: (source.name != report.source.name).then_some(&source.name),
        location: source.locate(diagnostic.span),
        help: diagnostic.advice(tips),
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
        location: Location<'r>,
        text: &'r str,
    }
    let edits: Vec<_> =
        fix.edits.iter().map(|edit| EditJson { location: source.locate(edit.span), text: &edit.text }).collect();
    serde_json::json!({"summary": fix.summary, "automatic": fix.sure, "edits": edits})
}
