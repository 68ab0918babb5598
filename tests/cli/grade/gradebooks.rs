//! The files that go back into each system.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::read_to_string;

use super::downloads::teams;
use super::{Graded, clean, folder_of, unwinnable};

fn unzipped(graded: &Graded, name: &str) -> BTreeMap<String, String> {
    let mut zip =
        zip::ZipArchive::new(File::open(graded.scratch.path().join("out/grades").join(name)).unwrap()).unwrap();
    let count = zip.len();
    let entry = |index| {
        let file = zip.by_index(index).unwrap();
        (file.name().to_owned(), read_to_string(file).unwrap())
    };
    (0..count).map(entry).collect()
}

#[test]
fn canvas_gets_the_rosters_column_and_scale_and_annotated_source() {
    let roster = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (554),Project One (555),Final Score\n\
                  \x20 Points Possible,,,,,10.00,50.00,(read only)\n\
                  \"One, Student\",11,a,a,S,,,\n\"Two, Student\",12,b,b,S,9,48,\n";
    let scratch = folder_of(&[
        ("class/onestudent_LATE_11_900_game.py", unwinnable()),
        ("class/twostudent_12_901_essay.pdf", b"%PDF-".to_vec()),
        ("roster.csv", roster.into()),
        ("marks.csv", b"id,comment\n11,Nearly there".to_vec()),
    ]);
    let bare = Graded::of(scratch, &["class"]);
    assert!(bare.has_warned("Canvas will take them as they are"), "{:?}", bare.run);
    let unsure = bare.again(&[], &["class", "--roster", "roster.csv"]);
    assert!(
        unsure.has_warned("Quiz and Project One") && !unsure.file("canvas.csv").contains("(55"),
        "{:?}",
        unsure.run
    );
    let wrong = unsure.again(&[], &["class", "--roster", "roster.csv", "--column", "Exam"]);
    assert!(wrong.run.code == 2 && wrong.run.stderr.contains("`Project One (555)`"), "{:?}", wrong.run);

    let graded =
        wrong.again(&[], &["class", "--roster", "roster.csv", "--column", "project one", "--marks", "marks.csv"]);
    assert_eq!(
        graded.file("canvas.csv"),
        "Student,ID,SIS User ID,SIS Login ID,Section,Project One (555)\nPoints Possible,,,,,50\n\"One, Student\",11,,,S,37.5\n"
    );
    let returned = unzipped(&graded, "canvas-feedback.zip");
    assert_eq!(returned.keys().collect::<Vec<_>>(), ["onestudent_LATE_11_900_game.py"]);
    let text = &returned["onestudent_LATE_11_900_game.py"];
    assert!(text.starts_with("#> Game pitch: 75 out of 100\n") && text.contains("Nearly there"), "{text}");
    assert!(text.contains("\n#> error[item-behind-villain]"), "{text}");
    let own: Vec<_> = text.lines().filter(|line| !line.starts_with("#>")).collect();
    assert_eq!(own.join("\n").trim(), String::from_utf8(unwinnable()).unwrap().trim());
}

#[test]
fn anonymous_grades_are_not_offered_to_canvas() {
    let graded = Graded::of(folder_of(&[("class/anon_12345_900_a.yaml", clean())]), &["class"]);
    assert!(graded.has_warned("anonymous") && !graded.file("canvas.csv").contains("12345"), "{:?}", graded.run);
}

#[test]
fn moodle_gets_no_blank_and_keeps_its_comments_and_dates() {
    let graded = Graded::of(folder_of(&teams()), &["class", "--roster", "worksheet.csv"]);
    assert!(graded.file("moodle.csv").starts_with("Identifier,Full name,Grade,Last modified (grade)\n"));
    let marks = "student,comment\nTeam B,\"-5 for a < b\nSee me\"";
    let graded = graded.again(&[("out/grades/marks.csv", marks.as_bytes())], &["class", "--roster", "worksheet.csv"]);
    assert_eq!(
        graded.file("moodle.csv"),
        "Identifier,Full name,Grade,Last modified (grade),Feedback comments\n\
         Participant 8,Student One,20,\"Monday, 5 May 2025, 9:00 AM\",Seen in class\n\
         Participant 9,Student Three,20,-,Score: 20 out of 20.\n\
         Participant 7,Student Two,15,-,&#45;5 for a &lt; b<br>See me\n"
    );
    let returned = unzipped(&graded, "moodle-feedback.zip");
    assert_eq!(returned.len(), 3);
    assert_eq!(
        returned["Student Two_7_assignsubmission_file/feedback.html"],
        graded.file("feedback/student-two-7.html")
    );
}

#[test]
fn brightspace_needs_its_own_export() {
    let export = "OrgDefinedId,Username,Last Name,First Name,Task Points Grade <Numeric MaxPoints:40 Weight:5>,End-of-Line Indicator\n\
                  #0041,#sone,One,Student,,#\n#0042,#stwo,Two,Student,31,#\n";
    let folder = "7-90 - Student One - May 18, 2025 1224 PM";
    let scratch = folder_of(&[(format!("class/{folder}/a.py"), unwinnable()), ("export.csv".into(), export.into())]);
    let bare = Graded::of(scratch, &["class"]);
    assert!(bare.has_warned("brightspace.csv was not written"), "{:?}", bare.run);
    let graded = bare.again(&[], &["class", "--roster", "export.csv"]);
    assert_eq!(
        graded.file("brightspace.csv"),
        "OrgDefinedId,Username,Task Points Grade <Numeric MaxPoints:40 Weight:5>,End-of-Line Indicator\n#0041,#sone,30,#\n"
    );
    assert!(unzipped(&graded, "brightspace-feedback.zip").contains_key(&format!("{folder}/feedback.html")));
}

#[test]
fn blackboard_gets_the_column_that_its_download_names() {
    let export = "Last Name\tFirst Name\tUsername\tTotal [Total Pts: up to 30 Score] |1\tQuiz [Total Pts: 10 Score] |2\tTask [Total Pts: 20 Score] |3\n\
                  One\tStudent\tsone\t\t\tNeeds Grading\nTwo\tStudent\tstwo\t\t\t17\n";
    let utf16 = "\u{feff}".encode_utf16().chain(export.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let scratch =
        folder_of(&[("class/Task_sone_attempt_2025-05-18-12-24-01_a.py", unwinnable()), ("export.xls", utf16)]);
    let graded = Graded::of(scratch, &["class", "--roster", "export.xls"]);
    assert_eq!(graded.file("blackboard.csv"), "\"Username\",\"Task [Total Pts: 20 Score] |3\"\n\"sone\",\"15\"\n");
}

#[test]
fn an_excused_student_stays_excused_and_a_grade_that_would_change_is_named() {
    let roster = "Student,ID,Section,Task (5)\nPoints Possible,,,10.00\nOne,1,S,EX\nTwo,2,S,8.00\nThree,3,S,10.00\n";
    let work = ["one_1", "two_2", "three_3"].map(|who| (format!("class/{who}_9_a.yaml"), clean()));
    let arguments = ["class", "--roster", "roster.csv"];
    let graded = Graded::of(folder_of(&[&work[..], &[("roster.csv".into(), roster.into())]].concat()), &arguments);
    assert!(
        graded.file("canvas.csv").ends_with(",10\nThree,3,,,S,10\nTwo,2,,,S,10\n")
            && !graded.file("canvas.csv").contains("One")
    );
    assert!(
        graded.has_warned("excused: One.") && graded.has_warned("gradebook: Two (8.00 becomes 10)"),
        "{:?}",
        graded.run
    );
    let graded = graded.again(&[("out/grades/marks.csv", b"id,score\n1,50")], &arguments);
    assert!(graded.file("canvas.csv").contains("\nOne,1,,,S,5\n"));
}
