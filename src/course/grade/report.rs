//! The report on the class, which is also the place to mark it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;
use serde::Serialize;
use serde_json::{Value, json};

use super::Graded;
use super::exhibit::script_path;
use super::marks::{GradeStatus, Mark};
use super::pages::Pages;
use super::points::Points;
use super::rubric::{Check, Rubric};
use super::rulings::{Rulings, heading_of};
use super::table::as_typed;
use crate::course::integrity::Origin;
use crate::diagnostic::{Rule, Severity};
use crate::output::templates::built_in;

/// How a class did.
#[derive(Serialize)]
pub(crate) struct Summary {
    pub passed: usize,
    pub failed: usize,
    pub review: usize,
    pub missing: usize,
    pub marked: usize,
    /// Those in review who only wait for the criteria that are marked by hand.
    pub to_mark: usize,
    /// Of an even number of scores, the lower of the middle two.
    pub median: Option<Points>,
}

impl Summary {
    pub fn of(class: &[Graded]) -> Self {
        use GradeStatus::{Failed, Marked, Missing, Passed, Review};
        let count = |status| class.iter().filter(|graded| graded.marks.status == status).count();
        let [passed, failed, review, missing, marked] = [Passed, Failed, Review, Missing, Marked].map(count);
        let to_mark = class.iter().filter(|graded| graded.marks.only_awaits_marking()).count();
        let mut scores: Vec<_> = class.iter().filter_map(|graded| graded.marks.score).collect();
        scores.sort_unstable();
        let median = scores.get(scores.len().saturating_sub(1) / 2).copied();
        Self { passed, failed, review, missing, marked, to_mark, median }
    }
}

pub(crate) struct Report<'r> {
    pub class: &'r [Graded],
    pub rubric: &'r Rubric,
    pub rulings: &'r Rulings,
    /// Where the next run looks for the marks.
    pub marks_path: &'r str,
    /// The files that were written beside the report.
    pub files: &'r [&'r str],
    pub warnings: &'r [String],
}

impl Report<'_> {
    pub fn html(&self, pages: &Pages) -> String {
        let scripts =
            built_in!["grade/dom.js", "grade/sheet.js", "grade/work.js", "grade/table.js", "grade/marking.js"];
        let needs_a_look =
            |it: &Graded| it.is_outdated || (it.marks.score.is_none() && !it.marks.only_awaits_marking());
        let member = |place: usize| {
            let Graded { student, page, similar, .. } = &self.class[place];
            json!({"name": student.name, "page": page, "beside": self.class[similar[0].other].page})
        };
        let circles = circles(self.class).into_iter().map(|circle| circle.into_iter().map(member).collect());
        let row = |graded @ Graded { student, marks, page, made_with, similar, .. }: &Graded| {
            json!({
                "name": student.name,
                "id": student.id,
                "is_late": student.is_late,
                "page": page,
                "status": marks.status,
                "score": marks.score,
                "needs_a_look": needs_a_look(graded),
                "errors": marks.errors,
                "remarks": marks.remarks(student),
                "is_similar": !similar.is_empty(),
                "made_with": made_with.iter().map(|origin| origin.name()).collect::<Vec<_>>(),
            })
        };
        let values = json!({
            "title": self.rubric.title,
            "out_of": self.rubric.total(),
            "files": self.files,
            "warnings": self.warnings,
            "summary": Summary::of(self.class),
            "faults": commonest_faults(self.class),
            "needs_a_look": self.class.iter().any(needs_a_look),
            "circles": circles.collect::<Vec<Vec<_>>>(),
            "origins": origins(self.class),
            "students": self.class.iter().map(row).collect::<Vec<_>>(),
            "data": self.data().replace('<', "\\u003c"),
            "script": scripts.iter().map(|(_, text)| *text).collect::<String>(),
        });
        pages.render("grade/report.html.tera", &values)
    }

    /// What the scripts work with, as `templates/grade/report.d.ts` describes it.
    fn data(&self) -> String {
        let criterion = |mark: &Mark| {
            json!({
                "name": mark.name,
                "heading": heading_of(&mark.name),
                "automatic": mark.automatic.map(Points::as_number),
                "outOf": mark.out_of.as_number(),
                "isUntested": mark.is_untested,
            })
        };
        let student = |(place, graded): (usize, &Graded)| {
            let Graded { student, marks, page, version, is_outdated, made_with, similar } = graded;
            let similar = similar.iter().map(|it| json!([it.other, it.is_same, it.aspects, it.lines]));
            let student = json!({
                "name": student.name,
                "id": student.id,
                "group": student.group,
                "inDownload": [&student.handle.name, &student.handle.id],
                "page": page,
                "script": script_path(page),
                "status": marks.status,
                "isLate": student.is_late,
                "remarks": marks.remarks(student),
                "criteria": marks.criteria.iter().map(criterion).collect::<Vec<_>>(),
                "rows": self.rulings.of(place).rows,
                "version": version,
                "isOutdated": is_outdated,
                "madeWith": made_with.iter().map(|origin| origin.meaning()).collect::<Vec<_>>(),
                "similar": similar.collect::<Vec<_>>(),
            });
            student.to_string()
        };
        let rows = self.rulings.rows.iter().map(|row| row.cells.iter().map(|cell| as_typed(cell.trim())).collect());
        let sheet =
            json!({"path": self.marks_path, "headings": self.rulings.headings, "rows": rows.collect::<Vec<Vec<_>>>()});
        let students: Vec<String> = self.class.iter().enumerate().map(student).collect();
        format!("{{\"sheet\":{sheet},\"students\":[{}]}}", students.join(","))
    }
}

/// The sets of students whose work is alike, each as their places in the class, with the largest first.
pub(crate) fn circles(class: &[Graded]) -> Vec<Vec<usize>> {
    let mut sets = UnionFind::new(class.len());
    let alike = || class.iter().enumerate().filter(|(_, graded)| !graded.similar.is_empty());
    for (place, graded) in alike() {
        graded.similar.iter().for_each(|likeness| _ = sets.union(place, likeness.other));
    }
    let mut circles = BTreeMap::<usize, Vec<usize>>::new();
    alike().for_each(|(place, _)| circles.entry(sets.find_mut(place)).or_default().push(place));
    let mut circles: Vec<_> = circles.into_values().collect();
    circles.sort_by_key(|circle| (Reverse(circle.len()), circle[0]));
    circles
}

fn origins(class: &[Graded]) -> Vec<Value> {
    let row = |origin: Origin| {
        let students = class.iter().filter(|graded| graded.made_with.contains(&origin)).count();
        (students > 0).then(|| json!({"name": origin.name(), "meaning": origin.meaning(), "students": students}))
    };
    Origin::ALL.into_iter().filter_map(row).collect()
}

fn commonest_faults(class: &[Graded]) -> Vec<Value> {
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
                "The design has fewer than the assignment asks for.".into()
            }
            Check::Rule(rule) => rule.lesson().what.into(),
            Check::Play(check) => format!("The playtest found that this is not so: {}", check.lesson().what),
            Check::Playtest | Check::Others => String::new(),
        };
        let percent = 100 * students / class.len();
        json!({"rule": check, "severity": severity, "meaning": meaning, "students": students, "percent": percent})
    };
    faults.into_iter().map(row).collect()
}
