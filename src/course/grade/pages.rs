//! The pages: feedback for each student, and the report on the class. Each is one file that needs no other.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use serde_json::json;

use super::class::Student;
use super::examine::Feedback;
use super::marks::GradeStatus;
use super::points::Points;
use super::rubric::Check;
use super::{Assessment, Graded};
use crate::diagnostic::{Rule, Severity};
use crate::output::templates::{Templates, built_in, xml};
use crate::text::name_key;

pub(crate) struct Pages(Templates);

/// How a class did.
#[derive(serde::Serialize)]
pub(crate) struct Summary {
    pub passed: usize,
    pub failed: usize,
    pub review: usize,
    pub missing: usize,
    /// Of an even number of scores, the lower of the middle two.
    pub median: Option<Points>,
}

impl Summary {
    pub fn of(class: &[Graded]) -> Self {
        let count = |status| class.iter().filter(|graded| graded.marks.status == status).count();
        let [passed, failed, review, missing] =
            [GradeStatus::Passed, GradeStatus::Failed, GradeStatus::Review, GradeStatus::Missing].map(count);
        let mut scores: Vec<_> = class.iter().filter_map(|graded| graded.marks.score).collect();
        scores.sort_unstable();
        Self { passed, failed, review, missing, median: scores.get(scores.len().saturating_sub(1) / 2).copied() }
    }
}

impl Pages {
    pub fn new() -> Self {
        let files = built_in!["grade/feedback.html.tera", "grade/report.html.tera", "grade/style.css", "grade/sort.js"];
        Self(Templates::new(files.iter().copied(), &[("prose", prose)]).expect("the built-in templates are tested"))
    }

    pub fn feedback(&self, student: &Student, Assessment { marks, examined, rubric }: &Assessment) -> String {
        let findings = || examined.findings.iter().enumerate();
        let criteria = rubric.criteria.iter().zip(&marks.criteria).map(|(criterion, mark)| {
            let mut linked = BTreeSet::new();
            let faults =
                findings().filter(|(_, finding)| finding.costs(criterion, rubric) && linked.insert(finding.check));
            let applies = examined.checked.iter().any(|&check| rubric.covers(criterion, check));
            let faults: Vec<_> = faults.map(|(index, finding)| (index, finding.check)).collect();
            json!({"mark": mark, "applies": applies, "faults": faults})
        });
        let groups = [(Severity::Error, "What to fix"), (Severity::Warning, "Advice that costs no points")];
        let groups = groups.map(|(severity, heading)| {
            let own = findings().filter(|(_, finding)| finding.severity == severity);
            let texts: Vec<_> = own
                .map(|(index, finding)| {
                    let Feedback { check, message, detail, .. } = finding;
                    json!({"number": index, "rule": check, "message": message, "detail": detail.trim_end()})
                })
                .collect();
            json!({"heading": heading, "severity": severity, "findings": texts})
        });
        self.render(
            "grade/feedback.html.tera",
            &json!({
                "student": student.name,
                "title": rubric.title,
                "marks": marks,
                "criteria": criteria.filter(|_| examined.unchecked.is_none()).collect::<Vec<_>>(),
                "groups": groups,
                "map": examined.map(),
                "notes": marks.notes.iter().chain(&examined.notes).collect::<Vec<_>>(),
            }),
        )
    }

    pub fn report(&self, class: &[Graded], title: &str, out_of: Points) -> String {
        let row = |Graded { student, marks, page }: &Graded| {
            json!({
                "name": student.name,
                "id": student.id,
                "is_late": student.is_late,
                "page": page,
                "status": marks.status,
                "score": marks.score,
                "reason": marks.reason,
                "errors": marks.errors,
                "remarks": marks.remarks(student),
            })
        };
        self.render(
            "grade/report.html.tera",
            &json!({
                "title": title,
                "out_of": out_of,
                "summary": Summary::of(class),
                "faults": commonest_faults(class),
                "students": class.iter().map(row).collect::<Vec<_>>(),
            }),
        )
    }

    fn render(&self, name: &str, values: &serde_json::Value) -> String {
        self.0.render(name, values).expect("the built-in templates are tested")
    }
}

/// Escapes a message, and sets what it has between backticks as code.
fn prose(text: &str) -> String {
    let escaped = xml(text);
    if escaped.matches('`').count() % 2 == 1 {
        return escaped;
    }
    let piece =
        |(index, piece): (usize, &str)| if index % 2 == 1 { format!("<code>{piece}</code>") } else { piece.into() };
    escaped.split('`').enumerate().map(piece).collect()
}

fn commonest_faults(class: &[Graded]) -> Vec<serde_json::Value> {
    let mut students = BTreeMap::<(Severity, Check), usize>::new();
    for Graded { marks, .. } in class {
        for (severity, checks) in [(Severity::Error, &marks.errors), (Severity::Warning, &marks.warnings)] {
            for &check in checks {
                *students.entry((severity, check)).or_default() += 1;
            }
        }
    }
    let mut faults: Vec<_> = students.into_iter().collect();
    faults.sort_by_key(|&(_, students)| Reverse(students));
    let row = |((severity, check), students): ((Severity, Check), usize)| {
        let meaning = match check {
            // Their lessons give the usual minimums, which a rubric may have changed.
            Check::Rule(Rule::TOO_FEW_ROOMS | Rule::TOO_FEW_ITEMS | Rule::TOO_FEW_TYPES) => {
                "The design has fewer than the assignment asks for."
            }
            Check::Rule(rule) => rule.lesson().what,
            _ => "The program failed a check of the playtest.",
        };
        let percent = 100 * students / class.len();
        json!({"rule": check, "severity": severity, "meaning": meaning, "students": students, "percent": percent})
    };
    faults.into_iter().map(row).collect()
}

/// A path for each student's feedback that is safe on every system and in a link, and is theirs alone.
pub(crate) fn feedback_paths(class: &[Student]) -> Vec<String> {
    const LONGEST_NAME: usize = 40;
    let mut taken = FxHashSet::default();
    let path = |(index, student): (usize, &Student)| {
        let cut = |text: &str, length| name_key(text).chars().take(length).collect::<String>();
        let label = format!("{} {}", cut(&student.name, LONGEST_NAME), cut(&student.id, 12));
        let mut stem =
            label.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        let device = stem.trim_end_matches(|c: char| c.is_ascii_digit());
        // Windows keeps a few names for devices. No other stem has an underscore, so these cannot clash.
        if stem.is_empty()
            || ["con", "prn", "aux", "nul", "com", "lpt"].contains(&device)
            || !taken.insert(stem.clone())
        {
            stem = format!("{stem}_{}", index + 1);
        }
        format!("feedback/{stem}.html")
    };
    class.iter().enumerate().map(path).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn feedback_paths_are_distinct_and_stay_in_their_folder() {
        let names = ["Student One", "student, ONE", "../../x", "学生 二", "?!", "Con"];
        let class = names.map(|name| Student { name: name.into(), ..Student::default() });
        let stems = ["student-one", "student-one_2", "x", "学生-二", "_5", "con_6"];
        assert_eq!(feedback_paths(&class), stems.map(|stem| format!("feedback/{stem}.html")));
    }
}
