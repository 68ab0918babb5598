//! `validate --submission`: one student's folder or zip, checked as a whole.

use std::path::{Component, Path};

use super::input::PythonArguments;
use super::output::Failure;
use super::running::Runner;
use crate::api::{Reading, Rules};
use crate::course::grade::{self, NoScore, Submission, class};
use crate::formats::Source;
use crate::host::folder;
use crate::proof::check::{NoVerdict, Report};
use crate::proof::solve::Budget;

pub(super) fn check(
    path: &Path,
    rules: Option<&Rules>,
    rooms: &PythonArguments,
    runner: &Runner,
    budget: &mut Budget<'_>,
) -> Result<Box<Report>, Failure> {
    let download = folder::open_class(path, &[]).map_err(|error| Failure::cannot_read(path, &error))?;
    let undecided = |reason: NoScore| {
        if matches!(reason, NoScore::Unreadable { .. }) {
            return Err(Failure::bad_call(reason.to_string()));
        }
        let reason = if download.entries.is_empty() { NoScore::NothingHandedIn } else { reason };
        let nothing = Report::of_faults(Source::new(&path.to_string_lossy(), String::new()), Vec::new());
        Ok(Box::new(Report { no_verdict: Some(NoVerdict::NeedsAPerson(reason.to_string())), ..nothing }))
    };
    let (student, mut notes) = (class::lone_student(&download), Vec::new());
    let mut submission = match Submission::choose(&download, &student, rules.map(Rules::rubric), &mut notes) {
        Ok(submission) => submission,
        Err(reason) => return undecided(reason),
    };
    let shown = submission.assignment.filter(|_| rules.is_none());
    notes.extend(shown.map(|it| format!("the `{}` rules were chosen, from the files that are there", it.name())));
    let own_rules = shown.and_then(|assignment| Rules::named(assignment.name()));
    let rules = rules.or(own_rules.as_ref());
    let mut reading = match Reading::of_submission(&mut submission, &download, &prefix(path), rules, rooms.overrides())
    {
        Ok(reading) => reading,
        Err(reason) => return undecided(reason),
    };
    runner.complete_among(&mut reading, &submission.neighbours(&download), shown)?;
    let mut report = reading.check_within(rules, budget);
    report.find_fixes_within(budget);
    let mut report = report.into_details();
    report.notes.splice(..0, notes);
    Ok(report)
}

/// What goes before the name of a file inside. GitHub does not match a name that starts with `./` to its file.
pub(super) fn prefix(path: &Path) -> String {
    let is_lone_file = path.is_file() && grade::may_be_work(&path.file_name().unwrap_or_default().to_string_lossy());
    let path = path.parent().filter(|_| is_lone_file).unwrap_or(path);
    let folder: std::path::PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
    if folder.as_os_str().is_empty() { String::new() } else { format!("{}/", folder.display()) }
}
