//! Notes on work that is alike, or that Roomwright made.

use std::fs;

use super::{Graded, case, changed, clean, folder_of, game};
use crate::support::run_in;

/// The same code, under other names, with other words, about other rooms.
fn disguised(number: usize) -> Vec<u8> {
    let renamed = game().replace("room", "place").replace("bag", "haul").replace("show_status", "tell");
    let pieces = renamed.split('\'').enumerate().map(|(index, piece)| match piece.chars().next() {
        Some('A'..='Z') if index % 2 == 1 && !["North", "South", "East", "West"].contains(&piece) => {
            format!("{piece} {number}")
        }
        _ => piece.into(),
    });
    format!("# My own work\n{}", pieces.collect::<Vec<_>>().join("\"")).into_bytes()
}

fn class_of(programs: impl IntoIterator<Item = Vec<u8>>) -> Vec<(String, Vec<u8>)> {
    programs.into_iter().zip('a'..).map(|(program, name)| (format!("class/{name}.py"), program)).collect()
}

#[test]
fn a_renamed_copy_is_noted_and_costs_nothing() {
    let others = ["inline_item_go_get", "separate_items_dict", "room_objects_two_step"];
    let class =
        class_of([game().into(), disguised(1)].into_iter().chain(others.map(|it| case(&format!("python/{it}.py")))));
    let graded = Graded::of(folder_of(&class), &["class"]);
    assert_eq!(graded.cells(&["similar_to", "score"]), ["b|100", "a|100", "|100", "|100", "|100"]);
    assert!(!graded.file("feedback/a.html").contains("like"));
}

#[test]
fn ten_identical_programs_are_noted_unless_they_are_the_starter() {
    let graded = Graded::of(folder_of(&class_of(vec![game().into(); 10])), &["class"]);
    assert_eq!(graded.rows()[0]["similar_to"], "b; c; d; e; f; g; h; i; j");
    let graded = graded.again(&[("given.py", game().as_bytes())], &["class", "--starter", "given.py"]);
    assert_eq!(graded.cells(&["similar_to", "made_with"]), ["|starter"; 10]);
}

#[test]
fn what_most_of_the_class_shares_is_no_evidence() {
    assert_eq!(Graded::of(folder_of(&class_of((0..8).map(disguised))), &["class"]).cells(&["similar_to"]), [""; 8]);
    let two = Graded::of(folder_of(&class_of((0..2).map(disguised))), &["class"]);
    assert_eq!(two.cells(&["similar_to"]), ["b", "a"]);
    let given = two.again(&[("given.py", game().as_bytes())], &["class", "--starter", "given.py"]);
    assert_eq!(given.cells(&["similar_to", "made_with"]), ["|"; 2]);
}

#[test]
fn maps_are_alike_by_their_names_and_never_by_their_shape() {
    let names = "Square,Café,Roof Garden,Bookstall,Fountain,Cloister,Arcade,Counting House,Receipt,Ink Pot,Ledger,Coin";
    let same_shape =
        names.split(',').zip(1..).fold(clean(), |text, (name, new)| changed(text, name, &format!("N{new}")));
    let retold = changed(changed(clean(), "Ledger", "Diary"), "The auditor is coming.", "Hurry.");
    let graded =
        Graded::zip(&vec![("a.yaml".into(), clean()), ("b.yaml".into(), same_shape), ("c.yaml".into(), retold)]);
    assert_eq!(graded.cells(&["similar_to"]), ["c", "", "a"]);
}

#[test]
fn what_roomwright_made_is_named() {
    let scratch = folder_of(&[("own.yaml", clean()), ("class/todo.py", b"# TODO: the rooms\n".to_vec())]);
    for command in [
        "generate --theme desert --seed 1 --count 2 --out class",
        "generate --kind quest --seed 1 --out class",
        "new class/starter.yaml",
        "new class/starter2.yaml",
        "export own.yaml --lang python --out class/exported",
        "render own.yaml --only map.drawio --out class/rendered",
    ] {
        let run = run_in(scratch.path(), &command.split(' ').collect::<Vec<_>>(), "");
        assert!(run.code == 0, "{command}: {run:?}");
        _ = fs::remove_file(scratch.path().join("class/answer-key.md"));
    }
    let exported = scratch.path().join("class/exported/game.py");
    fs::write(&exported, changed(fs::read(&exported).unwrap(), "Exported by Roomwright", "By me")).unwrap();
    assert_eq!(
        Graded::of(scratch, &["class"]).cells(&["student", "made_with", "similar_to"]),
        [
            "exported|export|rendered",
            "pitch-01|generate|",
            "pitch-02|generate|",
            "quest-01|generate|",
            "rendered|render|exported",
            "starter|starter|",
            "starter2|starter|",
            "todo|starter|"
        ]
    );
}
