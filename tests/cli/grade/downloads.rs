//! Marks reach the right student, and nobody is dropped or merged in silence.

use super::{Graded, case, clean, files, folder_of, unwinnable, zipped};

const WHO: &[&str] = &["student", "id", "score"];

pub const TEAM_WORKSHEET: &str = "\
Identifier,Full name,Group,Grade,Maximum grade,Last modified (grade),Feedback comments
Participant 7,Student Two,Team B,,20.00,-,
Participant 8,Student One,Team A,,20.00,\"Monday, 5 May 2025, 9:00 AM\",Seen in class
Participant 9,Student Three,Team A,,20.00,-,
Participant 10,Student Four,Team C,,20.00,-,Ask me
";

pub fn teams() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("class/Team A_7_assignsubmission_file/a.yaml", clean()),
        ("class/Team B_8_assignsubmission_file/b.py", unwinnable()),
        ("worksheet.csv", TEAM_WORKSHEET.into()),
    ]
}

#[test]
fn each_member_of_a_moodle_team_gets_their_own_teams_mark() {
    let graded = Graded::of(folder_of(&teams()), &["class", "--roster", "worksheet.csv"]);
    assert_eq!(graded.cells(WHO), ["Student Four|10|", "Student One|8|100", "Student Three|9|100", "Student Two|7|75"]);
    assert_eq!(graded.cells(&["similar_to"]), [""; 4], "a team is not like itself");

    let alone = Graded::of(folder_of(&teams()), &["class"]);
    assert_eq!(alone.file("moodle.csv").lines().count(), 1);
    assert!(alone.has_warned("moodle.csv leaves out"), "{:?}", alone.run);
}

#[test]
fn a_canvas_group_needs_its_members_and_the_test_student_is_left_out() {
    let roster = "Student,ID,SIS User ID,SIS Login ID,Section\n\"One, Student\",11,a,a,S\n\"Two, Student\",12,b,b,S\n\"Student, Test\",99,,x,S\n";
    let groups = "name,canvas_user_id,group_name\n\"One, Student\",11,Team A\n\"Two, Student\",12,Team A\n";
    let scratch = folder_of(&[
        ("class/teama_11_900_a.yaml", clean()),
        ("class/studenttest_99_901_a.yaml", clean()),
        ("roster.csv", roster.into()),
        ("groups.csv", groups.into()),
    ]);
    let bare = Graded::of(scratch, &["class"]);
    assert!(bare.has_warned("look like groups") && bare.rows().len() == 1, "{:?}", bare.run);
    let unknown = bare.again(&[], &["class", "--roster", "roster.csv"]);
    assert!(unknown.has_warned("look like groups") && unknown.has_warned("Test Student"), "{:?}", unknown.run);
    let known = unknown.again(&[], &["class", "--roster", "roster.csv", "--groups", "groups.csv"]);
    assert_eq!(known.cells(WHO), ["One, Student|11|100", "Two, Student|12|100"]);
    assert!(known.file("canvas.csv").ends_with("\"One, Student\",11,,,S,100\n\"Two, Student\",12,,,S,100\n"));
}

#[test]
fn prefer_knows_a_file_that_canvas_has_renamed() {
    let scratch = folder_of(&[
        ("class/one_11_900_final-1.yaml", clean()),
        ("class/one_11_901_draft-1.py", unwinnable()),
        ("rules.yaml", b"extends: pitch\nprefer: final.yaml".to_vec()),
    ]);
    assert_eq!(Graded::of(scratch, &["class", "--rules", "rules.yaml"]).cells(&["file"]), ["final-1.yaml"]);
}

#[test]
fn blackboard_is_graded_by_the_latest_attempt() {
    let graded = Graded::zip(&files([
        ("Task_1_s_one_attempt_2025-05-18-12-24-01.txt", b"Name: Student One (s_one)\n".to_vec()),
        ("Task_1_s_one_attempt_2025-05-18-12-24-01_a.py", unwinnable()),
        ("Task_1_s_one_attempt_2025-05-19-09-00-00_a.yaml", clean()),
        ("Task_1_stwo_attempt_2025-05-18-12-24-01.txt", b"Name: Student Two (stwo)\n".to_vec()),
    ]));
    assert_eq!(graded.cells(WHO), ["Student One|s_one|100", "Student Two|stwo|"]);
}

#[test]
fn gradescope_and_github_classroom_name_their_students() {
    let metadata = "submission_1:\n  :submitters:\n  - {':name': Student One, ':sid': '41'}\n  - {':name': Student Two, ':sid': 42}\n";
    let graded = Graded::zip(&files([
        ("export/submission_metadata.yml", metadata.into()),
        ("export/submission_1/a.yaml", clean()),
    ]));
    assert_eq!(graded.cells(WHO), ["Student One|41|100", "Student Two|42|100"]);

    let roster = "identifier,github_username,github_id,name\nStudent One,red-fox,1,\nStudent Two,owl,2,\n";
    let scratch = folder_of(&[("class/task-2-red-fox/a.yaml", clean()), ("roster.csv", roster.into())]);
    let graded = Graded::of(scratch, &["class", "--roster", "roster.csv"]);
    assert_eq!(graded.cells(WHO), ["Student One|red-fox|100", "Student Two|owl|"]);
}

#[test]
fn a_blind_worksheet_has_no_names() {
    let worksheet =
        "Identifier,Status,Grade,Maximum grade\nParticipant 7,Submitted,,100.00\nParticipant 8,None,,100.00\n";
    let scratch =
        folder_of(&[("class/Participant_7_assignsubmission_file/a.yaml", clean()), ("w.csv", worksheet.into())]);
    assert_eq!(
        Graded::of(scratch, &["class", "--roster", "w.csv"]).cells(WHO),
        ["Participant 7|7|100", "Participant 8|8|"]
    );
}

#[test]
fn students_are_found_inside_several_wrappers() {
    let class = files([("Fall/Task/One/a.yaml", clean()), ("Fall/Task/Two/a.py", unwinnable())]);
    assert_eq!(Graded::zip(&class).cells(WHO), ["One||100", "Two||75"]);
}

#[test]
fn zips_are_read_however_they_are_packed_and_odd_names_are_pointed_out() {
    let grade = |zip| Graded::of(folder_of(&[("class.zip", case(zip))]), &["class.zip"]);
    assert_eq!(grade("classes/packed-three-ways.zip").cells(WHO), ["bzip2||100", "deflate64||100", "lzma||100"]);
    let garbled = grade("classes/cp850-names.zip");
    assert!(garbled.rows().len() == 3 && garbled.has_warned("may be garbled"), "{:?}", garbled.run);
}

#[test]
fn one_file_is_a_class_of_one() {
    let scratch = folder_of(&[("one.py", unwinnable()), ("other.zip", zipped(&files([("two.yaml", clean())])))]);
    assert_eq!(Graded::of(scratch, &["one.py"]).cells(WHO), ["one||75"]);
}

#[test]
fn a_folder_for_each_section_is_looked_into() {
    let class = |[first, second]: [&str; 2]| {
        folder_of(&[
            (format!("class/{first}/One/a.yaml"), clean()),
            (format!("class/{first}/Two.py"), unwinnable()),
            (format!("class/{second}/Four/a.yaml"), clean()),
            (format!("class/{second}/Three/a.yaml"), clean()),
            ("roster.csv".into(), b"Name\nOne\nTwo\nThree\nFour\n".to_vec()),
        ])
    };
    let by_name = Graded::of(class(["Section 1", "section-2"]), &["class"]);
    let by_roster = Graded::of(class(["Monday", "Friday"]), &["class", "--roster", "roster.csv"]);
    for graded in [by_name, by_roster] {
        assert_eq!(graded.cells(WHO), ["Four||100", "One||100", "Three||100", "Two||75"]);
        assert!(graded.has_warned("taken from inside"), "{:?}", graded.run);
    }
}

#[test]
fn the_roster_tells_namesakes_apart() {
    let export = |[first, second]: [&str; 2]| {
        format!("OrgDefinedId,Last Name,First Name,Handed in as\n#41,One,Student,{first}\n#42,One,Student,{second}\n")
    };
    let scratch = folder_of(&[
        ("class/7-90 - Student One - May 18, 2025 1224 PM/a.py", unwinnable()),
        ("class/8-90 - Student One - May 18, 2025 1224 PM/a.yaml", clean()),
        ("export.csv", export(["", ""]).into()),
    ]);
    let arguments = ["class", "--roster", "export.csv"];
    let unsure = Graded::of(scratch, &arguments);
    assert!(unsure.has_warned("Student One (id 7) and Student One (id 8)"), "{:?}", unsure.run);
    let graded = unsure.again(&[("export.csv", export(["8", "7"]).as_bytes())], &arguments);
    assert!(graded.file("brightspace.csv").ends_with("\n#42,75,#\n#41,100,#\n"));
}
