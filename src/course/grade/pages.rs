//! The feedback page of each student. It is one file that needs no other.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use serde_json::json;

use super::Assessment;
use super::class::{Student, System};
use super::examine::Feedback;
use super::marks::{Marks, is_lost_unplayed};
use crate::diagnostic::Severity;
use crate::output::templates::{Templates, built_in, xml};
use crate::text::name_key;

pub(crate) struct Pages(Templates);

impl Pages {
    pub fn new() -> Self {
        let files =
            built_in!["grade/feedback.html.tera", "grade/report.html.tera", "grade/style.css", "grade/report.css"];
        Self(Templates::new(files.iter().copied(), &[("prose", prose)]).expect("the built-in templates are tested"))
    }

    pub fn feedback(
        &self,
        student: &Student,
        marks: &Marks,
        Assessment { examined, rubric, .. }: &Assessment,
    ) -> String {
        let findings = || examined.findings.iter().enumerate();
        let criteria = rubric.criteria.iter().zip(&marks.criteria).map(|(criterion, mark)| {
            let mut linked = BTreeSet::new();
            let faults =
                findings().filter(|(_, finding)| finding.costs(criterion, rubric) && linked.insert(finding.check));
            let applies = examined.checked.iter().any(|&check| rubric.covers(criterion, check));
            let faults: Vec<_> = faults.map(|(index, finding)| (index, finding.check)).collect();
            let is_unplayable = is_lost_unplayed(criterion, examined, rubric);
            json!({"mark": mark, "applies": applies, "is_unplayable": is_unplayable, "faults": faults})
        });
        // Brightspace hands one page to a whole group.
        let is_for_the_group = !student.group.is_empty() && student.handle.system == Some(System::Brightspace);
        let has_points = examined.unchecked.is_none() || marks.criteria.iter().any(|mark| mark.is_by_hand);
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
                "student": if is_for_the_group { &student.group } else { &student.name },
                "title": rubric.title,
                "marks": marks,
                "criteria": criteria.filter(|_| has_points).collect::<Vec<_>>(),
                "groups": groups,
                "map": examined.map,
                "classes": examined.classes,
                "is_in_doubt": !examined.loads,
                "is_untested": marks.is_untested(),
                "notes": marks.notes.iter().chain(&examined.notes).collect::<Vec<_>>(),
            }),
        )
    }

    pub(super) fn render(&self, name: &str, values: &serde_json::Value) -> String {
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
