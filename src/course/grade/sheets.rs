//! Grades as a table for the instructor, and as the results that Gradescope reads.

use serde_json::json;

use super::examine::Feedback;
use super::marks::{Marks, is_lost_unplayed};
use super::points::Points;
use super::rubric::{Check, Criterion};
use super::{Assessment, Graded, table};

fn cell(points: Option<Points>) -> String {
    points.map(|points| points.to_string()).unwrap_or_default()
}

fn names<'c>(checks: impl IntoIterator<Item = &'c Check>) -> String {
    checks.into_iter().map(|check| check.name()).collect::<Vec<_>>().join(" ")
}

/// One row for every student. What a person must decide is blank, never 0.
pub(crate) fn grades_csv(class: &[Graded]) -> Vec<u8> {
    const HEADINGS: [&str; 12] = [
        "student", "id", "status", "score", "out_of", "late", "file", "kind", "errors", "warnings", "notes", "feedback",
    ];
    const AFTER_THE_CRITERIA: [&str; 6] = ["similar_to", "made_with", "failed_checks", "undecided", "group", "comment"];
    let mut criteria: Vec<&str> = Vec::new();
    for mark in class.iter().flat_map(|graded| &graded.marks.criteria) {
        if !criteria.contains(&mark.name.as_str()) {
            criteria.push(&mark.name);
        }
    }
    let row = |Graded { student, marks, page, made_with, similar, .. }: &Graded| {
        let (of_play, of_rules): (Vec<Check>, Vec<Check>) = marks.errors.iter().partition(|check| check.is_of_play());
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
            names(of_rules.iter().chain(of_play.first().map(|_| &Check::Playtest))),
            names(&marks.warnings),
            marks.remarks(student),
            page.clone(),
        ];
        let last = [
            similar.iter().map(|likeness| class[likeness.other].student.name.as_str()).collect::<Vec<_>>().join("; "),
            made_with.iter().map(|origin| origin.name()).collect::<Vec<_>>().join(" "),
            names(&of_play),
            names(&marks.undecided),
            student.group.clone(),
            marks.comment.clone(),
        ];
        fixed.into_iter().chain(criteria.iter().map(earned)).chain(last).collect()
    };
    let is_taken = |name| HEADINGS.contains(name) || AFTER_THE_CRITERIA.contains(name);
    let own = criteria.iter().map(|name| if is_taken(name) { format!("{name} points") } else { (*name).into() });
    let headings = HEADINGS.map(str::to_owned).into_iter().chain(own).chain(AFTER_THE_CRITERIA.map(str::to_owned));
    let rows = std::iter::once(headings.collect()).chain(class.iter().map(row));
    let table = table::write(rows, csv::QuoteStyle::Necessary);
    // Excel reads UTF-8 only after a byte order mark, which other readers are better off without.
    if table.is_ascii() { table } else { ["\u{feff}".as_bytes(), &table].concat() }
}

/// Gradescope must have a number. So where a person is needed it gets the points settled so far, and says so.
pub(crate) fn gradescope_json(marks: &Marks, Assessment { examined, rubric, .. }: &Assessment) -> Vec<u8> {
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
    summary.extend(marks.what_is_undecided().map(|sentence| format!(" Note: {sentence}.")));
    for (criterion, mark) in rubric.criteria.iter().zip(&marks.criteria) {
        let undecided = match mark.earned {
            None => "Not decided yet.\n",
            Some(_) if mark.is_untested => "The program was not run, so how it plays was not tested.\n",
            Some(_) if is_lost_unplayed(criterion, examined, rubric) => "The program cannot be played.\n",
            Some(_) => "",
        };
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
        "extra_data": {"needs_review": needs_review, "undecided": marks.undecided},
        "tests": tests,
    });
    format!("{results:#}\n").into_bytes()
}
