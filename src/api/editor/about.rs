//! What the page needs once: the designs to start from, the schema, the lessons, and what an instructor's rules are for.

use serde_json::{Map, Value, json};

use super::input::Text;
use crate::api::DEFAULT_BUDGET;
use crate::course::playtest::Check;
use crate::diagnostic::{Lesson, Rule};
use crate::formats::schema;
use crate::game::model::Kind;

const BLANK: &str = "title: New Adventure\nstart: First Room\nrooms:\n  First Room:\n";

pub(super) fn about(rules: Option<&Text>) -> Value {
    let lesson = |Lesson { what, why, example }| json!({"what": what, "why": why, "example": example});
    let of_rules = Rule::all().map(|rule| (rule.name().to_owned(), lesson(rule.lesson())));
    let of_checks = Check::ALL.iter().map(|check| (check.name().to_owned(), lesson(check.lesson())));
    let cavern = without_opening_comment(include_str!("../../../templates/starters/cavern.yaml"));
    let blank = match rules.and_then(|text| text.rules().ok()?.rubric().kind()) {
        Some(Kind::Quest) => format!("kind: quest\n{BLANK}"),
        Some(Kind::Cavern) => cavern.clone(),
        Some(Kind::Pitch) | None => BLANK.into(),
    };
    let rules = rules.map(|text| match text.rules() {
        Ok(rules) => {
            let rubric = rules.rubric();
            json!({"title": rubric.title, "kind": rubric.kind().map(Kind::name), "assignment": rubric.rules.assignment.name()})
        }
        Err(failure) => json!({"fault": failure.to_string()}),
    });
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "budget": DEFAULT_BUDGET,
        "starters": {
            "blank": blank,
            "pitch": without_comment_lines(include_str!("../../../templates/starters/pitch.yaml")),
            "quest": without_opening_comment(include_str!("../../../templates/starters/quest.yaml")),
            "cavern": cavern,
        },
        "schema": schema(),
        "ruleLessons": of_rules.collect::<Map<_, _>>(),
        "checkLessons": of_checks.collect::<Map<_, _>>(),
        "rules": rules,
    })
}

/// They hold a picture of the map, which the first room that is drawn would make wrong.
fn without_comment_lines(starter: &str) -> String {
    without_opening_comment(starter).split_inclusive('\n').filter(|line| !line.starts_with('#')).collect()
}

/// It tells how to use the command line.
fn without_opening_comment(starter: &str) -> String {
    starter.split_inclusive('\n').skip_while(|line| line.starts_with('#') || line.trim().is_empty()).collect()
}
