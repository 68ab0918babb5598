//! Work gets the points that it has earned, and no others.

use super::{Graded, changed, clean, folder_of};

#[test]
fn a_slip_with_one_repair_is_charged_and_the_rest_is_graded() {
    let slip = changed(clean(), "east: Cloister", "east: Cloistre");
    let graded = Graded::zip(&vec![
        ("a.yaml".into(), slip.clone()),
        ("b.yaml".into(), changed(slip, "story: The auditor is coming. Find your papers first.\n", "")),
        ("c.yaml".into(), changed(clean(), "east: Cloister", "east: Moon")),
    ]);
    assert_eq!(
        graded.cells(&["score", "errors"]),
        ["95|unknown-room", "85|unknown-room missing-story", "|unknown-room"]
    );
}

#[test]
fn a_cavern_is_held_to_the_assignments_numbers() {
    let empty = b"kind: cavern\ncavern: {dragons: 0, traps: 0}".to_vec();
    let scratch = folder_of(&[("class/a.yaml", b"kind: cavern".to_vec()), ("class/b.yaml", empty)]);
    let graded = Graded::of(scratch, &["class"]);
    assert_eq!(graded.cells(&["score", "errors", "similar_to"]), ["100||", "60|differs-from-assignment|"]);
    assert_eq!(graded.again(&[], &["class", "--rules", "cavern"]).cells(&["score"]), ["100", "60"]);
}

#[test]
fn a_rules_file_that_only_extends_the_cavern_checks_and_grades_as_the_name_does() {
    let scratch = folder_of(&[
        ("a.yaml", b"kind: cavern\ncavern: {dragons: 2}".to_vec()),
        ("r.yaml", b"extends: cavern".to_vec()),
    ]);
    let checked = crate::support::run_in(scratch.path(), &["validate", "a.yaml", "--rules", "r.yaml", "--strict"], "");
    assert_eq!(checked.code, 0, "{checked:?}");
    assert_eq!(Graded::of(scratch, &["a.yaml", "--rules", "r.yaml"]).cells(&["score"]), ["80"]);
}

#[test]
fn a_program_that_was_not_run_is_said_to_be_untested() {
    let graded = Graded::of(folder_of(&[("a.py", super::game().into())]), &["a.py", "--rules", "program"]);
    assert!(graded.has_warned("1 program was not run") && graded.rows()[0]["notes"].contains("untested"));
    assert!(graded.file("feedback/a.html").contains("not tested in play"));
}

#[cfg(unix)]
mod played {
    use super::super::{case, game};
    use super::*;
    use crate::support::has_tool;

    #[test]
    fn a_program_loses_the_points_for_what_it_cannot_do() {
        if !has_tool("python3", &["--version"]) {
            return;
        }
        let scratch = folder_of(&[
            ("class/crash.py", format!("print(nothing)\n{}", game()).into()),
            ("class/design.yaml", clean()),
            ("class/mapless.py", b"print(1 / 0)".to_vec()),
            ("class/slip.py", changed(game().into(), "'North': 'Cactus Bed'", "'North': 'Cactus Bd'")),
            ("class/syntax.py", changed(game().into(), "def main():", "def main()")),
        ]);
        let graded = Graded::of(scratch, &["class", "--rules", "program", "--playtest"]);
        assert_eq!(
            graded.cells(&["status", "score", "The villain can be beaten", "Plays as the assignment asks"]),
            ["failed|35|0|0", "review|||", "failed|0|0|0", "failed|95|25|35", "review||0|0"]
        );
        assert_eq!(graded.cells(&["Enough rooms and items"]), ["15", "", "0", "15", ""], "no zero for what is unknown");
    }

    #[test]
    fn criteria_name_single_checks_or_are_marked_by_hand() {
        if !has_tool("python3", &["--version"]) {
            return;
        }
        let scratch = folder_of(&[
            ("class/one_1_5_game-1.py", format!("import words\n{}", game()).into()),
            ("class/one_1_6_words-1.py", b"WIDTH = 1".to_vec()),
            ("class/two_2_7_game.py", changed(game().into(), "verb == 'Go' and noun in rooms[room]", "verb == 'Go'")),
            ("rules.yaml", case("classes/wanted-rubric.yaml")),
        ]);
        let arguments = ["class", "--rules", "rules.yaml", "--playtest"];
        let graded = Graded::of(scratch, &arguments);
        assert_eq!(graded.cells(&["score", "Input validation", "Gameplay loop"]), ["|20|40", "|0|40"]);
        let graded = graded.again(&[("out/grades/marks.csv", b"id,Comments and style\n1,15\n2,0")], &arguments);
        assert_eq!(graded.cells(&["status", "score"]), ["passed|95", "failed|60"]);
    }
}
