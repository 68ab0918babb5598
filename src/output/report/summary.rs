//! One line on what was shown about a design, and plain text on each finding.

use crate::diagnostic::{Diagnostic, Rule, Tip, Tips, Witness};
use crate::formats::table;
use crate::game::model::Setting;
use crate::proof::check::{Report, Standing};
use crate::proof::solve::Answer;
use crate::text::{count, join};

pub(crate) fn verb(standing: Standing) -> &'static str {
    match standing {
        Standing::Passed => "passed",
        Standing::Undecided => "undecided",
        Standing::Failed => "failed",
    }
}

/// Such as `8 rooms, 6 items, winnable, no dead ends`.
pub(crate) fn shown(report: &Report) -> String {
    shown_with(report, &report.diagnostics.iter().collect::<Vec<_>>())
}

/// The same, where only these findings are counted.
pub(super) fn shown_with(report: &Report, counted: &[&Diagnostic]) -> String {
    let mut parts = match report.design.as_ref().map(|design| &design.setting) {
        Some(Setting::Rooms(world)) => vec![count(world.rooms.len(), "room"), count(world.items.len(), "item")],
        Some(Setting::Cavern(cavern)) => {
            vec![count(cavern.cells().count(), "cell"), count(cavern.dragons, "dragon"), count(cavern.traps, "trap")]
        }
        None => report.code.iter().map(|it| it.summary.clone()).collect(),
    };
    let draws = report.design.as_ref().and_then(|design| design.world()).map_or(1, |world| world.draws().count());
    let is_only_read = *report.source.format == table::PYTHON && !report.was_run;
    parts.push(match report.winnable {
        Some(Answer::Yes) if draws > 1 => format!("winnable in all {draws} draws"),
        Some(Answer::Yes) if is_only_read => "winnable by its map".into(),
        Some(Answer::Yes) => "winnable".into(),
        Some(Answer::No) => "not winnable".into(),
        Some(Answer::Unknown) => "not known to be winnable".into(),
        None => "not checked for a win".into(),
    });
    parts.extend(report.dead_ends.map(|answer| match answer {
        Answer::Yes => "has a dead end".into(),
        Answer::No => "no dead ends".into(),
        Answer::Unknown => "dead ends unknown".into(),
    }));
    let errors = counted.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let tallies = [(errors, "error"), (counted.len() - errors, "warning")];
    let tallies: Vec<_> =
        tallies.into_iter().filter(|&(found, _)| found > 0).map(|(found, noun)| count(found, noun)).collect();
    let undecided = report.undecided_rules().filter(|&rule| rule != Rule::DEAD_END).count();
    parts.extend((undecided > 0 && report.no_verdict.is_none()).then(|| {
        format!(
            "{} undecided",
            count(undecided, if report.dead_ends == Some(Answer::Unknown) { "other rule" } else { "rule" })
        )
    }));
    if tallies.is_empty() { parts.join(", ") } else { format!("{}; {}", tallies.join(", "), parts.join(", ")) }
}

/// What was inferred, and which rules a search left undecided.
pub(crate) fn notes(report: &Report, tips: Tips) -> Vec<String> {
    report.notes.iter().cloned().chain(undecided_rules(report, tips)).collect()
}

pub(super) fn undecided_rules(report: &Report, tips: Tips) -> Option<String> {
    let names: Vec<String> = report.undecided_rules().map(|rule| format!("`{rule}`")).collect();
    let note = || format!("the search ran out of budget, so it could not decide {}", join(&names, "or"));
    // Without a verdict, the reason for that follows and has the tip.
    (!names.is_empty()).then(|| tips.after(&note(), report.no_verdict.is_none().then_some(Tip::RaiseBudget)))
}

pub(super) fn no_verdict(report: &Report, tips: Tips) -> Option<String> {
    report.no_verdict.as_ref().map(|reason| reason.explained(tips))
}

pub(crate) fn witness_notes(witness: &Witness) -> Vec<String> {
    let mut notes = Vec::new();
    if !witness.draw.is_empty() {
        notes.push(format!(
            "when {}",
            join(witness.draw.iter().map(|(name, value)| format!("{name} is {value}")), "and")
        ));
    }
    notes.extend(witness.commands.as_ref().map(|commands| format!("the commands: {}", commands.join(", "))));
    if !witness.rolls.is_empty() {
        notes.push(format!("with the rolls {}", join(&witness.rolls, "and")));
    }
    notes
}

/// The message, its witness, its help and its repair, a line each.
pub(crate) fn in_full(diagnostic: &Diagnostic, tips: Tips) -> String {
    let notes =
        diagnostic.witness.iter().flat_map(|witness| witness_notes(witness)).map(|note| format!("note: {note}"));
    let repair = diagnostic.fix.iter().map(|fix| format!("repair: {}", fix.summary));
    let lines = [diagnostic.message.clone()]
        .into_iter()
        .chain(notes)
        .chain([format!("help: {}", diagnostic.advice(tips))])
        .chain(repair);
    lines.collect::<Vec<_>>().join("\n")
}
