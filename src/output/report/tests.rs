use super::*;
use crate::diagnostic::{Diagnostic, Rule, Tips};
use crate::formats::{DrawnShape, Format, Reading, Source};
use crate::proof::check;
use crate::proof::solve::Budget;

#[test]
fn every_report_points_at_a_shape_of_a_drawing() {
    let shape = |page, id: &str, label: &str| DrawnShape { page, id: id.into(), label: label.into() };
    let shapes = vec![shape(1, "a", "Hall"), shape(2, "b7", "Old\nAttic")];
    let source = Source::of_drawing("map.drawio", Format::named("map.drawio").unwrap(), shapes);
    let fault = Diagnostic::new(Rule::CONFLICTING_EXITS, source.line_span(2), "two doors share a side", "Move one.")
        .related(source.line_span(1), "the other door");
    let report = check::check(Reading::refused(source, fault), None, &mut Budget::default());
    let results = [Checked::Read { standing: report.standing(false), report: Box::new(report), fixed: Vec::new() }];

    let for_people = anstream::adapter::strip_str(&human::file(&results[0], Tips::NONE).text).to_string();
    assert!(for_people.contains("--> map.drawio, page 2, at Old Attic\n"), "{for_people}");
    assert!(for_people.contains("note: the other door: page 1, at Hall\n"), "{for_people}");
    let json: serde_json::Value = serde_json::from_str(&json::render(&results, Tips::NONE)).unwrap();
    let found = &json["results"][0]["diagnostics"][0];
    assert_eq!(
        (&found["line"], &found["shape"]),
        (&1.into(), &serde_json::json!({"page": 2, "id": "b7", "label": "Old\nAttic"}))
    );
    for text in [
        github::annotations(&results, Tips::NONE),
        github::job_summary(&results, Tips::NONE),
        junit::render(&results, false, Tips::NONE),
    ] {
        assert!(text.contains("age 2, at Old Attic"), "{text}");
    }
}
