//! Grades in the formats that spreadsheets, Canvas and Gradescope read.

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde_json::json;

use super::examine::Feedback;
use super::points::Points;
use super::rubric::{Check, Criterion};
use super::{Assessment, Graded};

/// A spreadsheet would run a cell that starts like a formula. After an apostrophe it stays text.
fn as_text(cell: &str) -> Cow<'_, str> {
    if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{cell}").into() } else { cell.into() }
}

fn csv(rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.iter().map(|cell| as_text(cell).into_owned())).expect("rows are of one length");
    }
    writer.into_inner().expect("memory can be written to")
}

fn cell(points: Option<Points>) -> String {
    points.map(|points| points.to_string()).unwrap_or_default()
}

/// One row for every student. What a person must decide is blank, never 0.
pub(crate) fn grades_csv(class: &[Graded]) -> Vec<u8> {
    const HEADINGS: [&str; 12] = [
        "student", "id", "status", "score", "out_of", "late", "file", "kind", "errors", "warnings", "notes", "feedback",
    ];
    let mut criteria: Vec<&str> = Vec::new();
    for mark in class.iter().flat_map(|graded| &graded.marks.criteria) {
        if !criteria.contains(&mark.name.as_str()) {
            criteria.push(&mark.name);
        }
    }
    let row = |Graded { student, marks, page }: &Graded| {
        let rules = |checks: &BTreeSet<Check>| checks.iter().map(|check| check.name()).collect::<Vec<_>>().join(" ");
        let earned =
            |name: &&str| cell(marks.criteria.iter().find(|mark| mark.name == *name).and_then(|mark| mark.earned));
        let fixed = [
            student.name.clone(),
            student.id.clone(),
            marks.status.name().into(),
            cell(marks.score),
            marks.out_of.to_string(),
            if student.is_late { "yes" } else { "" }.into(),
            marks.file.clone(),
            marks.kind.into(),
            rules(&marks.errors),
            rules(&marks.warnings),
            marks.remarks(student),
            page.clone(),
        ];
        fixed.into_iter().chain(criteria.iter().map(earned)).collect()
    };
    let headings = HEADINGS.iter().chain(&criteria).map(|&heading| heading.to_owned()).collect();
    let table = csv(std::iter::once(headings).chain(class.iter().map(row)));
    // Excel reads UTF-8 only after a byte order mark, which other readers are better off without.
    if table.is_ascii() { table } else { ["\u{feff}".as_bytes(), &table].concat() }
}

/// For the Import button of Canvas's gradebook. It holds only those with a score, since a blank would wipe a grade.
pub(crate) fn canvas_csv(class: &[Graded], title: &str, out_of: Points) -> Vec<u8> {
    let row = |[name, id, section, score]: [&str; 4]| [name, id, "", "", section, score].map(str::to_owned).to_vec();
    let headings = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title].map(str::to_owned).to_vec();
    let scored = class.iter().filter_map(|Graded { student, marks, .. }| {
        // Another system's number could be some other student's in Canvas, which goes by the name when there is none.
        let id = if student.is_canvas_id { &student.id } else { "" };
        Some(row([&student.name, id, &student.section, &marks.score?.to_string()]))
    });
    csv([headings, row(["Points Possible", "", "", &out_of.to_string()])].into_iter().chain(scored))
}

/// Gradescope must have a number. So where a person is needed it gets the points settled so far, and says so.
pub(crate) fn gradescope_json(Assessment { marks, examined, rubric }: &Assessment) -> Vec<u8> {
    let test = |name: &str, passed: bool, output: String| {
        let status = if passed { "passed" } else { "failed" };
        json!({"name": name, "name_format": "text", "status": status, "output": output, "output_format": "text"})
    };
    // The findings that cost points of one criterion, or of none.
    let findings_of = |criterion: Option<&Criterion>| {
        let findings = examined.findings.iter().filter(|finding| match criterion {
            Some(criterion) => finding.costs(criterion, rubric),
            None => !rubric.criteria.iter().any(|criterion| finding.costs(criterion, rubric)),
        });
        findings.map(Feedback::text).collect::<Vec<_>>().join("\n")
    };
    let needs_review = marks.score.is_none();
    let mut tests = Vec::new();
    let mut summary = format!("Graded {}.", marks.file);
    if needs_review {
        summary = format!(
            "This score is not final: {}. If you can, fix that and submit again. Otherwise, ask your instructor to look.",
            marks.reason
        );
        tests.push(test("Needs review", false, format!("{summary}\n\n{}", findings_of(None))));
    }
    for (criterion, mark) in rubric.criteria.iter().zip(&marks.criteria) {
        let undecided = if mark.earned.is_none() { "Not decided yet.\n" } else { "" };
        let mut test =
            test(&mark.name, mark.earned == Some(mark.out_of), format!("{undecided}{}", findings_of(Some(criterion))));
        test["score"] = mark.earned.unwrap_or_default().as_number().into();
        test["max_score"] = mark.out_of.as_number().into();
        tests.push(test);
    }
    if !needs_review && !findings_of(None).is_empty() {
        tests.push(test("Advice that costs no points", true, findings_of(None)));
    }
    let score: Points = marks.criteria.iter().filter_map(|mark| mark.earned).sum();
    let results = json!({
        "score": score.as_number(),
        "output": summary,
        "output_format": "text",
        "extra_data": {"needs_review": needs_review},
        "tests": tests,
    });
    format!("{results:#}\n").into_bytes()
}
