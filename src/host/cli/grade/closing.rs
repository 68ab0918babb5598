//! What `grade` says when it has finished.

use super::Arguments;
use crate::course::grade::class::System;
use crate::course::grade::report::{self, Report, Summary};
use crate::course::grade::{Caution, gradebook};
use crate::game::model::Kind;
use crate::host::cli::out_folder::OutFolder;
use crate::text::{count, join, join_some};

pub(super) fn with_advice(caution: &Caution) -> String {
    let advice = match caution {
        Caution::NotPlayed(_) => "Add `--playtest` to test them.",
        Caution::NoScale { file: "moodle.csv", .. } => "To scale them, give the grading worksheet as `--roster`.",
        Caution::NoScale { .. } => {
            "To scale them, give an export of the gradebook, with this assignment, as `--roster`."
        }
        Caution::NoUsernames | Caution::NewColumn { .. } => "Give an export of the gradebook as `--roster`.",
        Caution::MayBeTeams => "Give the worksheet as `--roster`.",
        Caution::WhichColumn { .. } => "Name the right one with `--column`. Until then the scores are not scaled.",
        Caution::UnknownGroups(_) => "Give a list of each student's group as `--groups`, beside `--roster`.",
        Caution::Unmatched(_) => {
            "To say whose work it is, give the roster a column `Handed in as`, with this name or id."
        }
        Caution::Excused { .. } => "To grade them even so, give them a `score` in your marks.",
        Caution::OtherAssignment => "If so, grade into a folder of its own with `--out`.",
        _ => return caution.to_string(),
    };
    format!("{caution}. {advice}")
}

/// Nothing is deleted, so what an earlier run wrote could be taken for this one's.
pub(super) fn left_behind(out: &OutFolder) -> Option<String> {
    let is_for_a_gradebook = |path: &std::path::PathBuf| gradebook::file_names().any(|name| path.ends_with(name));
    let files = out.left_behind("").into_iter().filter(is_for_a_gradebook);
    let stale: Vec<_> = files.chain(super::FOLDERS.into_iter().flat_map(|folder| out.left_behind(folder))).collect();
    (!stale.is_empty()).then(|| {
        let paths = join_some(stale.iter().map(|path| path.display()));
        format!("these were left behind, and are not from this run, as when a student has dropped the class: {paths}")
    })
}

pub(super) fn summary(
    report: &Report<'_>,
    system: System,
    destination: Option<String>,
    arguments: &Arguments,
) -> String {
    const MOST_LISTED: usize = 20;
    let &Report { class, rubric, .. } = report;
    let Summary { passed, failed, review, missing, marked, to_mark, median } = Summary::of(class);
    let marked = if marked > 0 { format!(", {marked} marked by hand") } else { String::new() };
    let mut lines = vec![format!(
        "{} ({} layout): {passed} passed, {failed} with errors, {review} to review, {missing} missing{marked}",
        count(class.len(), "student"),
        system.name()
    )];
    lines.extend(median.map(|median| format!("The median score is {median} out of {}.", rubric.total())));
    let unscored: Vec<_> =
        class.iter().filter(|it| it.marks.score.is_none() && !it.marks.only_awaits_marking()).collect();
    if !unscored.is_empty() {
        lines.push("\nThese have no score yet. Please look at them:".into());
        lines.extend(unscored.iter().take(MOST_LISTED).map(|it| format!("  {}: {}", it.student.name, it.marks.reason)));
        lines.extend((unscored.len() > MOST_LISTED).then(|| format!("  and {} more", unscored.len() - MOST_LISTED)));
        lines.push(String::new());
    }
    if to_mark > 0 {
        lines.push(format!("The criteria that you mark by hand are still open for {}.", count(to_mark, "student")));
    }
    if let (None, Some(kind)) = (&arguments.rules, rubric.kind().map(Kind::name)) {
        let others = class.iter().filter(|graded| !["", kind].contains(&graded.marks.kind)).count();
        lines.extend((others > 0).then(|| {
            format!("Each design was graded by its own kind, and {others} had a kind other than `{kind}`. To grade all by one rubric, pass `--rules {kind}`.")
        }));
    }
    let alike: usize = report::circles(class).iter().map(Vec::len).sum();
    lines.extend(
        (alike > 0).then(|| format!("{alike} students have work that is like another's. No score was changed.")),
    );
    lines.extend(destination.map(|destination| destination + "."));
    let files = ["report.html"].iter().chain(report.files).chain(&["feedback/"]);
    lines.push(format!("Wrote {} in {}", join(files, "and"), arguments.out.display()));
    lines.push(match report.rulings.rows_read() {
        0 => format!("To give points or comments, open report.html and save them as {}.\n", report.marks_path),
        rows => format!("Your marks are from {}, which has {}.\n", report.marks_path, count(rows, "row")),
    });
    lines.join("\n")
}
