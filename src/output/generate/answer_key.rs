//! The instructor's answers to a class set.

use serde::Serialize;

use crate::output::templates::{Templates, built_in};
use crate::proof::check::Report;
use crate::proof::solve::{self, Answer, Budget};

const TEMPLATE: &[(&str, &str)] = built_in!["generate/answer-key.md.tera"];

/// What the key says of one design.
#[derive(Serialize)]
pub(crate) struct Answers {
    pub file: String,
    seed: u64,
    title: Option<String>,
    findings: Vec<PlantedFault>,
    /// Empty where the design cannot be won.
    route: Vec<String>,
    is_shortest: bool,
}

#[derive(Serialize)]
struct PlantedFault {
    rule: &'static str,
    line: usize,
    message: String,
    help: String,
}

impl Answers {
    pub fn new(file: String, seed: u64, report: &Report) -> Self {
        let findings = report.diagnostics.iter().map(|diagnostic| PlantedFault {
            rule: diagnostic.rule.name(),
            line: report.source.line_of(diagnostic.span.start),
            message: diagnostic.message.clone(),
            help: diagnostic.help.clone(),
        });
        let winnable = report.design.as_ref().filter(|_| report.winnable == Some(Answer::Yes));
        let walkthrough = winnable.map(|design| solve::solve(design, 0, &mut Budget::default()));
        Self {
            file,
            seed,
            title: report.design.as_ref().map(|design| design.title.clone()),
            findings: findings.collect(),
            is_shortest: walkthrough.as_ref().is_some_and(|walkthrough| walkthrough.optimal),
            route: walkthrough.map(|walkthrough| walkthrough.commands).unwrap_or_default(),
        }
    }
}

pub(crate) fn answer_key(designs: &[Answers]) -> Result<String, tera::Error> {
    Templates::new(TEMPLATE.iter().copied(), &[])?.render(TEMPLATE[0].0, &serde_json::json!({"designs": designs}))
}
