//! The instructor has the last word, and loses nothing by grading again.

use std::fs;

use super::downloads::teams;
use super::{Graded, case, changed, clean, folder_of, unwinnable};

const MARKS: &str = "out/grades/marks.csv";

fn class() -> Graded {
    let scratch = folder_of(&[
        ("class/Étudiant Un.py", unwinnable()),
        ("class/two/draft.py", unwinnable()),
        ("class/two/final.yaml", clean()),
        ("class/three.pdf", b"%PDF-".to_vec()),
    ]);
    Graded::of(scratch, &["class"])
}

#[test]
fn marks_settle_doubts_override_points_and_survive() {
    let marks = "student,file,The villain can be beaten,score,comment\n\
                 un etudiant,,\"12,5\",,<b>Close</b>\ntwo,final.yaml,,,\nthree,,,60,\n";
    let graded = class().again(&[(MARKS, marks.as_bytes())], &["class"]).again(&[], &["class"]);
    assert_eq!(
        graded.cells(&["student", "status", "score"]),
        ["three|marked|60", "two|passed|100", "Étudiant Un|failed|87.5"]
    );
    assert!(graded.file("feedback/étudiant-un.html").contains("&lt;b&gt;Close&lt;/b&gt;"));
    assert!(graded.file("canvas.csv").contains("\nthree,,,,,60\n"));
    assert_eq!(graded.file("marks.csv"), marks);
}

#[test]
fn marks_are_read_as_spreadsheets_save_them() {
    let text = "My marks\r\n\r\nStudent;Score;Comment;\r\nÉtudiant Un;81,5;\"très; bien\";\r\n;;;\r\n";
    let utf16 = format!("\u{feff}{}", text.replace(';', "\t").replace("s\t b", "s; b"));
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
    for bytes in [format!("\u{feff}sep=;\r\n{text}").into_bytes(), latin, utf16] {
        let graded = class().again(&[(MARKS, &bytes)], &["class"]);
        assert_eq!(graded.cells(&["score", "comment"])[2], "81.5|très; bien");
    }
}

#[test]
fn a_mark_that_cannot_be_used_is_named() {
    let mut graded = class();
    for (marks, complaint) in [
        ("student,score\ntwo,A+", "row 2 has `A+` under `score`"),
        ("student,Enough rooms\ntwo,16", "row 2 gives 16 for `Enough rooms`, which is worth 15"),
        ("student,score\ntwo,1\nTwo,2", "rows 2 and 3 are both for two"),
        ("student,comment\ntwo,good, but late", "row 2 has more cells than there are headings"),
        ("student,comment\ntwo,\"good", "a quote in row 2 is never closed"),
        ("student,score\n,5", "row 2 does not say whom it is for"),
    ] {
        graded = graded.again(&[(MARKS, marks.as_bytes())], &["class"]);
        assert!(graded.run.code == 2 && graded.run.stderr.contains(complaint), "{marks}: {:?}", graded.run);
    }
    let graded = graded.again(&[(MARKS, b"student,Enough roms\nthre,5")], &["class"]);
    assert!(graded.has_warned("Did you mean `three`?") && graded.has_warned("Did you mean `Enough rooms`?"));
}

#[test]
fn a_mark_for_earlier_work_is_pointed_out_until_it_is_changed() {
    let marked = class().again(&[(MARKS, b"student,score\ntwo,70")], &["class"]);
    assert!(!marked.has_warned("since you marked"));
    let resubmitted = marked.again(&[("class/two/draft.py", b"rooms = {}")], &["class"]).again(&[], &["class"]);
    assert!(resubmitted.has_warned("since you marked") && resubmitted.rows()[1]["notes"].contains("resubmitted"));
    assert_eq!(resubmitted.rows()[1]["score"], "70");
    assert!(!resubmitted.again(&[(MARKS, b"student,score\ntwo,75")], &["class"]).has_warned("since you marked"));
}

#[test]
fn a_members_own_row_comes_before_the_groups() {
    let marks = ("marks.csv", b"student,score,comment\nTeam A,90,Good\nStudent Three,50,".to_vec());
    let scratch = folder_of(&[teams(), vec![marks]].concat());
    let graded = Graded::of(scratch, &["class", "--roster", "worksheet.csv", "--marks", "marks.csv"]);
    assert_eq!(graded.cells(&["score", "comment"])[1..3], ["90|Good", "50|Good"]);
}

#[test]
fn a_map_in_doubt_is_shown_and_the_marks_settle_it() {
    let drawing = changed(case("drawings/greenhouse_loose_edges.drawio"), "Start", "Pot");
    let graded = Graded::of(folder_of(&[("class/one.drawio", drawing)]), &["class"]);
    let page = graded.file("feedback/one.html");
    assert_eq!(graded.cells(&["status"]), ["review"]);
    assert!(
        page.contains("<svg") && page.contains("Compost Bay") && page.contains("a room that is not known"),
        "{page}"
    );
    let graded = graded.again(&[(MARKS, b"student,start,villain\none,Fern House,Compost Bay")], &["class"]);
    assert!(graded.rows()[0]["errors"].contains("item-in-start-room"), "{:?}", graded.rows());
}

#[test]
fn grading_loses_no_file() {
    let roster = b"Student\ntwo\n";
    let refused = class().again(&[("canvas.csv", roster)], &["class", "--roster", "canvas.csv", "--out", "."]);
    assert!(refused.run.code == 2 && refused.run.stderr.contains("would write over it"), "{:?}", refused.run);
    assert_eq!(fs::read(refused.scratch.path().join("canvas.csv")).unwrap(), roster);
    assert!(!refused.scratch.path().join("feedback").exists());

    fs::remove_file(refused.scratch.path().join("class/three.pdf")).unwrap();
    let graded = refused.again(&[("out/grades/grades.csv", b"two,99")], &["class"]);
    assert_eq!(graded.file("grades.kept.csv"), "two,99");
    assert!(graded.run.stderr.contains("grades.kept.csv") && graded.has_warned("three.html"), "{:?}", graded.run);
}

#[test]
fn nothing_that_grading_writes_or_keeps_becomes_a_student() {
    let scratch =
        folder_of(&[("one.yaml", clean()), ("grades.csv", b"mine".to_vec()), ("marks.csv", b"student".to_vec())]);
    let mut graded = Graded::of(scratch, &[".", "--out", "."]);
    for out in [".", "out/grades", "out/grades", "second", "third"] {
        graded = graded.again(&[], &[".", "--out", out]);
        assert!(graded.run.stdout.starts_with("1 student "), "{out}: {:?}", graded.run);
    }
}

#[test]
fn a_row_whose_name_and_id_disagree_is_named() {
    let scratch = folder_of(&[("class/one_11_9_a.yaml", clean()), ("class/two_12_9_a.yaml", clean())]);
    let marks = b"student,id,score,Feedback\none,77,5,Good\nsomeone,12,6,\n";
    let graded = Graded::of(scratch, &["class"]).again(&[(MARKS, marks)], &["class"]);
    assert_eq!(graded.cells(&["score"]), ["100", "6"]);
    for warning in ["nobody has the id 77", "names `someone`, and was used for two", "Did you mean `comment`?"] {
        assert!(graded.has_warned(warning), "{warning}: {:?}", graded.run);
    }
}

#[test]
fn a_name_that_is_a_number_may_lose_its_zeros() {
    let scratch = folder_of(&[("class/007.yaml", clean()), ("marks.csv", b"student,score\n7,50".to_vec())]);
    assert_eq!(Graded::of(scratch, &["class", "--marks", "marks.csv"]).cells(&["student", "score"]), ["007|50"]);
}

#[test]
fn marks_that_are_all_for_other_work_may_be_another_assignments() {
    let names = ["class/a.yaml", "class/b.yaml", "class/c.yaml"];
    let marked = Graded::of(folder_of(&names.map(|name| (name, clean()))), &["class"])
        .again(&[(MARKS, b"student,score\na,1\nb,2\nc,3")], &["class"]);
    let other = case("maps/map-01.yaml");
    let some = marked.again(&[(names[0], &other), (names[1], &other)], &["class"]);
    assert!(!some.has_warned("another assignment"), "{:?}", some.run);
    assert!(some.again(&[(names[2], &other)], &["class"]).has_warned("another assignment"));
}
