//! The rules that look at what was handed in with a design: its storyboard, its procedures and its map.

use super::{Decision, Report, differences};
use crate::diagnostic::{Diagnostic, Rule, Tip};
use crate::formats::drawing::Presence;
use crate::formats::{Companions, Paper};
use crate::game::model::{Design, Span};

/// Adds to a report on the design or the program alone.
pub(super) fn check(report: &mut Report, companions: Companions) {
    let Companions { is_complete, papers, unread, possible_storyboard, own_map } = companions;
    let lacks_a_story = report.decisions.contains(&(Rule::MISSING_STORY, Decision::Broken));
    if let Some(file) = possible_storyboard.filter(|_| lacks_a_story) {
        report.decisions.retain(|&(rule, _)| rule != Rule::MISSING_STORY);
        report.diagnostics.retain(|found| found.rule != Rule::MISSING_STORY);
        let reason = format!(
            "no story was found, but it may be in {file}. Keep it in one Word, Markdown or text file that has `storyboard` in its name"
        );
        report.record(Rule::MISSING_STORY, Err(reason));
    }
    report.record(Rule::UNFINISHED_TEXT, Ok(unfinished_text(&papers)));
    match missing_procedure(&papers, unread.as_deref(), is_complete) {
        (faults, Some(doubt)) if faults.is_empty() => report.record(Rule::MISSING_PROCEDURE, Err(doubt)),
        (faults, doubt) => {
            report.record(Rule::MISSING_PROCEDURE, Ok(faults));
            let is_on = report.rules.severity(Rule::MISSING_PROCEDURE).is_some();
            report.for_a_person.extend(doubt.filter(|_| is_on).map(|doubt| (Rule::MISSING_PROCEDURE, doubt)));
        }
    }
    if let Some((map, program)) = own_map.zip(report.design.as_ref().and_then(Design::world)) {
        let outcome = map.and_then(|map| differences::between(program, &map, report.was_run));
        let reason = |why| format!("the program was not compared with its map, because {why}");
        report.record(Rule::DIFFERS_FROM_DESIGN, outcome.map_err(reason));
    }
    report.other_files = papers.into_iter().map(|paper| paper.source).collect();
}

fn unfinished_text(papers: &[Paper]) -> Vec<Diagnostic> {
    let (message, help) =
        ("a TODO or a placeholder from the template is still here", "Put your own words in its place, or delete it.");
    let fault =
        |file, span| Diagnostic { file: Some(file), ..Diagnostic::new(Rule::UNFINISHED_TEXT, span, message, help) };
    papers
        .iter()
        .enumerate()
        .flat_map(|(file, paper)| paper.unfinished.iter().map(move |&span| fault(file, span)))
        .collect()
}

/// One procedure may be missing while a person has to look for the other.
fn missing_procedure(papers: &[Paper], unread: Option<&str>, is_complete: bool) -> (Vec<Diagnostic>, Option<String>) {
    let (mut faults, mut doubt) = (Vec::new(), None);
    for (which, task) in ["moving between rooms", "getting an item"].into_iter().enumerate() {
        let presence = |paper: &Paper| [paper.procedures.moving, paper.procedures.getting][which];
        let with = |wanted| papers.iter().find(|paper| presence(paper) == wanted).map(|paper| &*paper.source.name);
        if with(Presence::Found).is_some() {
            continue;
        }
        if let Some(file) = with(Presence::Possible).or(unread) {
            doubt.get_or_insert(format!(
                "no pseudocode or flowchart for {task} could be read, but it may be in {file}. Write its steps as text, or ask your instructor to look"
            ));
            continue;
        }
        let message = format!("there is no pseudocode or flowchart for {task}");
        let help = "Write its steps, one on each line: ask the player, test the answer with IF, and show what happens.";
        let file = papers.iter().position(|paper| paper.is_named_for[which]);
        let tip = (!is_complete).then_some(Tip::CheckSubmission);
        faults.push(Diagnostic {
            file,
            tip,
            ..Diagnostic::new(Rule::MISSING_PROCEDURE, Span::default(), message, help)
        });
    }
    (faults, doubt)
}
