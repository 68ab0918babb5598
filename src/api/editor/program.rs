//! A student's Python program: read, played, and compared with their map.

use serde::Deserialize;
use serde_json::{Value, json};

use super::files::{Upload, main_program};
use super::input::{Failure, TIPS, Text};
use super::opening::{as_yaml, so_far};
use super::python::EditorHost;
use super::verdict::verdict;
use crate::course::playtest::{self, Neighbour, Settings};
use crate::diagnostic::{Rule, Severity};
use crate::formats::{self, Overrides};
use crate::proof::check::{self, Assignment, RuleSet};
use crate::proof::solve::Budget;

#[derive(Deserialize)]
pub(super) struct Request {
    files: Vec<Upload>,
    /// The name of the file to run, where the student has chosen it.
    entry: Option<String>,
    /// The map to compare it with.
    design: Option<Text>,
    rules: Option<Text>,
    milestone: bool,
    /// Without this, the program is only read.
    run: bool,
}

pub(super) fn check(request: &Request, host: EditorHost) -> Result<Value, Failure> {
    let chosen = request.files.iter().find(|file| Some(&file.name) == request.entry.as_ref());
    let file = chosen.or_else(|| main_program(&request.files)).ok_or(Failure::NothingToRead)?;
    let rules = rules(request)?;
    let mut reading = formats::read(file.base_name(), &file.bytes, &Overrides::default());
    let playtest = request.run.then(|| {
        let (beside, settings) = (file.beside(&request.files), Settings::new(rules.assignment, TIPS));
        let run = playtest::program(&reading, &Neighbour::all_in(&beside), None, &settings, &host);
        run.complete(&mut reading, None, None);
        run.playtest
    });
    let learnt = so_far(&reading).map(as_yaml);
    reading.companions.own_map = request.design.as_ref().map(|design| Ok(Box::new(design.read())));
    let report = check::check(reading, Some(&rules), &mut Budget::default());
    let comparison = report.decisions.iter().find(|(rule, _)| *rule == Rule::DIFFERS_FROM_DESIGN);
    Ok(json!({
        "name": file.name,
        "programs": request.files.iter().filter(|it| it.is_python()).map(|it| &it.name).collect::<Vec<_>>(),
        "source": report.source.text,
        "verdict": verdict(&report),
        "playtest": playtest,
        "wasCompared": comparison.is_some_and(|(_, decision)| decision.is_decided()),
        "design": learnt,
    }))
}

/// An instructor's rules for this very assignment are used as they are. Rules for the design give only their minimums.
fn rules(request: &Request) -> Result<RuleSet, Failure> {
    let assignment = if request.milestone { Assignment::Milestone } else { Assignment::Program };
    let mut rules = RuleSet::new(assignment);
    if let Some(given) = request.rules.as_ref().map(Text::rules).transpose()? {
        let given = &given.rubric().rules;
        if given.assignment == assignment {
            return Ok(given.clone());
        }
        if given.assignment.kind() == assignment.kind() && given.assignment != Assignment::Milestone {
            (rules.min_rooms, rules.min_items) = (given.min_rooms, given.min_items);
        }
    }
    rules.set(Rule::DIFFERS_FROM_DESIGN, (!request.milestone).then_some(Severity::Warning));
    Ok(rules)
}
