//! Grading whole classes, as each system hands them over.

mod downloads;
mod fairness;
mod gradebooks;
mod integrity;
mod marks;

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};

use tempfile::TempDir;
use zip::write::SimpleFileOptions;

use crate::support::{Run, has_tool, repository, run_in};

type Row = BTreeMap<String, String>;
type Files = Vec<(String, Vec<u8>)>;

pub fn case(path: &str) -> Vec<u8> {
    fs::read(repository("tests/cases").join(path)).unwrap()
}

pub fn clean() -> Vec<u8> {
    case("forms/clean.yaml")
}

/// A pitch that earns 75.
fn unwinnable() -> Vec<u8> {
    case("python/item_behind_villain.py")
}

/// A program that earns 100 under any rubric for a finished game.
fn game() -> String {
    String::from_utf8(case("repositories/design-done/src/text_based_game.py")).unwrap()
}

fn changed(bytes: Vec<u8>, from: &str, to: &str) -> Vec<u8> {
    let text = String::from_utf8(bytes).unwrap();
    assert!(text.contains(from), "{from} is not in {text}");
    text.replace(from, to).into_bytes()
}

pub fn zipped(files: &Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn files<const N: usize>(list: [(&str, Vec<u8>); N]) -> Files {
    list.into_iter().map(|(name, bytes)| (name.to_owned(), bytes)).collect()
}

pub fn folder_of(files: &[(impl AsRef<str>, Vec<u8>)]) -> TempDir {
    let scratch = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = scratch.path().join(name.as_ref());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    scratch
}

struct Graded {
    scratch: TempDir,
    run: Run,
}

impl Graded {
    fn of(scratch: TempDir, arguments: &[&str]) -> Self {
        let run = run_in(scratch.path(), &[&["grade"], arguments].concat(), "");
        Self { scratch, run }
    }

    fn zip(class: &Files) -> Self {
        Self::of(folder_of(&[("class.zip", zipped(class))]), &["class.zip"])
    }

    /// Writes these files, and grades once more.
    fn again(self, files: &[(&str, &[u8])], arguments: &[&str]) -> Self {
        for (name, bytes) in files {
            fs::write(self.scratch.path().join(name), bytes).unwrap();
        }
        Self::of(self.scratch, arguments)
    }

    fn has_warned(&self, words: &str) -> bool {
        self.run.stderr.lines().any(|line| line.starts_with("warning: ") && line.contains(words))
    }

    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.scratch.path().join("out/grades").join(name))
            .unwrap_or_else(|_| panic!("no {name}: {:?}", self.run))
    }

    fn rows(&self) -> Vec<Row> {
        csv::Reader::from_reader(self.file("grades.csv").as_bytes()).deserialize().map(Result::unwrap).collect()
    }

    /// Each row as the named cells, joined by `|`.
    fn cells(&self, columns: &[&str]) -> Vec<String> {
        self.rows()
            .iter()
            .map(|row| columns.iter().map(|&column| &*row[column]).collect::<Vec<_>>().join("|"))
            .collect()
    }
}

/// What students A to J hand in, each with the status and the score that it earns.
fn mixed_class() -> Vec<(Files, &'static str)> {
    let program = || case("python/inline_item_go_get.py");
    let project = files([
        ("game/main.py", b"print('Hi')".to_vec()),
        ("game/game.py", program()),
        ("game/venv/room.py", b"rooms".to_vec()),
    ]);
    vec![
        (files([("design.yaml", clean()), ("storyboard.docx", b"PK".to_vec())]), "passed|100"),
        (files([("TextBasedGame.py", program())]), "passed|100"),
        (files([("game.py", case("python/item_behind_villain.py"))]), "failed|75"),
        (files([("design.yaml", b"rooms: [".to_vec())]), "review|"),
        (files([("essay.pdf", b"%PDF-".to_vec())]), "review|"),
        (files([("draft.yaml", clean()), ("final.py", program())]), "review|"),
        (files([("project.zip", zipped(&project))]), "passed|100"),
        (files([("project.zip", b"not a zip".to_vec())]), "review|"),
        (files([("design.yaml", Vec::new())]), "review|"),
        (files([("design.yaml.txt", clean()), ("copy.yaml", clean())]), "passed|100"),
    ]
}

/// Grades the mixed class with its files named by `path(letter, id, file)`, as a zip and as a folder.
fn grade_mixed_class(layout: &str, extra: Files, path: fn(char, usize, &str) -> String) -> Graded {
    let (mut class, mut expected) = (extra, Vec::new());
    for ((own, result), (letter, id)) in mixed_class().into_iter().zip(('A'..).zip(101..)) {
        class.extend(own.into_iter().map(|(name, bytes)| (path(letter, id, &name), bytes)));
        expected.push(format!("{id}|{result}"));
    }
    let graded = Graded::zip(&class);
    assert_eq!(graded.cells(&["id", "status", "score"]), expected);
    assert_eq!(graded.run.code, 1);
    let tally = format!("10 students ({layout} layout): 4 passed, 1 with errors, 5 to review, 0 missing\n");
    assert!(graded.run.stdout.starts_with(&tally), "{:?}", graded.run);
    let report = graded.file("report.html");
    for row in graded.rows() {
        assert!(report.contains(&format!("href=\"{}\"", row["feedback"])));
        assert!(graded.file(&row["feedback"]).contains(&format!("<h1>{}</h1>", row["student"])));
        assert!(row["status"] != "review" || !row["notes"].is_empty());
    }
    assert_eq!(Graded::of(folder_of(&class), &["."]).rows(), graded.rows());
    graded
}

#[test]
fn a_canvas_zip() {
    let graded = grade_mixed_class("Canvas", Vec::new(), |letter, id, file| {
        format!("student{}{}_{id}_90{id}_{file}", letter.to_ascii_lowercase(), if letter == 'B' { "_LATE" } else { "" })
    });
    assert_eq!(
        graded.cells(&["student", "late", "file"])[..2],
        ["studenta||design.yaml", "studentb|yes|TextBasedGame.py"]
    );
    let canvas = "Student,ID,SIS User ID,SIS Login ID,Section,Game pitch\nPoints Possible,,,,,100\n\
        studenta,101,,,,100\nstudentb,102,,,,100\nstudentc,103,,,,75\nstudentg,107,,,,100\nstudentj,110,,,,100\n";
    assert_eq!(graded.file("canvas.csv"), canvas);
    assert_eq!(
        graded.cells(&["notes"])[4..9],
        [
            "there is no .yaml, .yml or .py file and no C++ or Java, only essay.pdf",
            "there is more than one file to grade: draft.yaml and final.py",
            "passed over project.zip/game/main.py",
            "cannot read project.zip: it is not a zip file, or it is damaged or only partly downloaded",
            "design.yaml is empty",
        ]
    );
}

#[test]
fn a_moodle_zip() {
    let graded = grade_mixed_class("Moodle", Vec::new(), |letter, id, file| {
        format!("Student {letter}_{id}_assignsubmission_file/{file}")
    });
    assert!(graded.file("canvas.csv").contains("\nStudent A,,,,,100\n"), "Moodle's numbers mean others in Canvas");
    let page = graded.file("feedback/student-c-103.html");
    assert!(
        page.contains("<code>item-behind-villain</code>") && page.contains("0 / 25") && page.contains("<svg"),
        "{page}"
    );
}

#[test]
fn a_brightspace_zip_is_graded_by_the_latest_attempt() {
    let extra = files([
        ("index.html", Vec::new()),
        ("101-77 - Student A - May 18, 2025 905 AM/old.yaml", b"rooms: [".to_vec()),
    ]);
    let graded = grade_mixed_class("Brightspace", extra, |letter, id, file| {
        format!("{id}-77 - Student {letter} - May 18, 2025 1224 PM/{file}")
    });
    assert_eq!(graded.cells(&["student", "notes"])[0], "Student A|graded the latest of 2 attempts");
}

#[test]
fn a_plain_folder_can_be_graded_twice_from_inside() {
    let scratch = folder_of(&[
        ("one.yaml", clean()),
        ("one.docx", Vec::new()),
        ("two/work/design.yml", clean()),
        ("ours.yaml", b"extends: pitch".to_vec()),
    ]);
    fs::create_dir(scratch.path().join("three")).unwrap();
    let first = Graded::of(scratch, &[".", "--rules", "ours.yaml"]);
    let again = Graded::of(first.scratch, &[".", "--rules", "ours.yaml"]);
    assert_eq!(again.cells(&["student", "status", "score"]), ["one|passed|100", "three|missing|", "two|passed|100"]);
    assert_eq!(again.run.code, 3);
}

#[test]
fn a_folder_zipped_on_a_mac_is_looked_into() {
    let graded = Graded::zip(&files([
        ("class/one.yaml", clean()),
        ("class/学生.yaml", clean()),
        ("__MACOSX/class/._one.yaml", vec![0]),
    ]));
    assert_eq!(graded.cells(&["student", "score"]), ["one|100", "学生|100"]);
    assert!(graded.file("grades.csv").starts_with('\u{feff}'));
    assert_eq!(graded.run.code, 0);
}

#[test]
fn a_roster_shows_who_is_missing() {
    let roster =
        "Student,ID,SIS Login ID,Section\n  Points Possible,,,\n\"One, Student\",1,s1,A\n\"Two, Student\",2,s2,B\n";
    let scratch = folder_of(&[("class/onestudent_1_5_a.yaml", clean()), ("list.csv", roster.into())]);
    let graded = Graded::of(scratch, &["class", "--roster", "list.csv"]);
    assert_eq!(graded.cells(&["student", "status", "score"]), ["One, Student|passed|100", "Two, Student|missing|"]);
    assert!(graded.file("canvas.csv").ends_with("100\n\"One, Student\",1,,,A,100\n"));
}

#[test]
fn names_stay_text() {
    let names = ["+1", "-2", "<b>&\u{1b}[2J", "=SUM(1)", "@x"];
    let design = || String::from_utf8(clean()).unwrap().replace("title:", "\"<script>\": 1\ntitle:").into_bytes();
    let graded = Graded::zip(&names.iter().map(|name| (format!("{name}.yaml"), design())).collect());
    assert_eq!(graded.cells(&["student"]), ["'+1", "'-2", "<b>&␛[2J", "'=SUM(1)", "'@x"]);
    let (report, page) = (graded.file("report.html"), graded.file("feedback/b-2j.html"));
    assert!(report.contains("&lt;b&gt;&amp;␛[2J") && report.matches("<script>").count() == 1);
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script>") && !graded.run.stdout.contains('\u{1b}'));
}

#[test]
fn a_zip_writes_nothing_but_the_results_and_is_read_within_limits() {
    let many = (0..21).map(|n| (format!("many/{n}.py"), Vec::new()));
    let mut class = files([("../../up.yaml", clean()), ("/root.yaml", clean()), ("huge.py", vec![b'#'; 3 << 20])]);
    class.extend(many);
    let graded = Graded::zip(&class);
    assert_eq!(
        graded.cells(&["student", "score", "notes"]),
        [
            "huge||huge.py does not load (line 1: the file is larger than 1 MiB)",
            "many||there are more than 20 designs, programs and zips",
            "root|100|",
            "up|100|"
        ]
    );
    assert_eq!(fs::read_dir(graded.scratch.path()).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_link_to_anothers_work_earns_nothing() {
    let scratch = folder_of(&[("class/one.yaml", clean())]);
    std::os::unix::fs::symlink("one.yaml", scratch.path().join("class/two.yaml")).unwrap();
    assert_eq!(Graded::of(scratch, &["class"]).cells(&["status"]), ["passed", "review"]);
}

const RULES: &str = "\
title: Project One
extends: pitch
prefer: '*.yaml'
minimum: {rooms: 9}
rules: {too-few-items: off, dead-end: error}
criteria:
  Size: {points: 7.5, each: 2.25, rules: [too-few-rooms, too-few-items]}
  Fair: {points: 2.5, rules: [dead-end]}
";

#[test]
fn a_rules_file_sets_the_thresholds_and_the_points() {
    let scratch = folder_of(&[
        ("rules.yaml", RULES.into()),
        ("class/a.yaml", clean()),
        ("class/a.py", case("python/inline_item_go_get.py")),
        ("class/b.py", case("python/item_behind_villain.py")),
        ("class/c.yaml", b"kind: cavern".to_vec()),
    ]);
    let graded = Graded::of(scratch, &["class", "--rules", "rules.yaml"]);
    assert_eq!(
        graded.cells(&["status", "score", "out_of", "Size", "Fair"]),
        ["failed|7.75|10|5.25|2.5", "failed|5.25|10|5.25|0", "review||10||"]
    );
    let validate = run_in(graded.scratch.path(), &["validate", "class/a.yaml", "--rules", "rules.yaml"], "");
    assert!(validate.code == 1 && validate.stdout.contains("asks for at least 9"), "{validate:?}");
}

#[cfg(unix)]
#[test]
fn programs_run_only_with_playtest() {
    if !has_tool("python3", &["--version"]) {
        return;
    }
    let scratch = folder_of(&[
        ("class/a/game.py", [b"import banner\n".to_vec(), case("python/inline_item_go_get.py")].concat()),
        ("class/a/banner.py", b"WIDTH = 40\n".to_vec()),
        ("class/b.py", case("python/same_item_taken_twice.py")),
        ("class/c.py", case("python/item_behind_villain.py")),
        ("class/d.yaml", clean()),
    ]);
    let read = Graded::of(scratch, &["class"]);
    assert_eq!(read.cells(&["score"]), ["100", "100", "75", "100"]);
    let played = Graded::of(read.scratch, &["class", "--playtest"]);
    assert_eq!(
        played.cells(&["score", "errors", "failed_checks"]),
        ["100||", "85|playtest|item-twice", "75|unwinnable item-behind-villain|", "||"]
    );
    assert!(played.file("feedback/b.html").contains("<code>item-twice</code>"));
    assert!(played.file("report.html").contains("<th scope=\"row\"><code>item-twice</code>"));
    let without_python = Graded::of(played.scratch, &["class", "--playtest", "--python", "no-such-python"]);
    assert_eq!(without_python.cells(&["status"]), ["review", "review", "review", "review"]);
}

#[test]
fn running_out_of_budget_is_no_zero() {
    let graded = Graded::of(
        folder_of(&[("class/a.yaml", case("relics/relics-1.yaml"))]),
        &["class", "--rules", "none", "--budget", "1"],
    );
    assert_eq!(graded.cells(&["status", "score"]), ["review|"]);
    let validate = ["validate", "class/a.yaml", "--rules", "none", "--budget", "1", "--format", "json"];
    let undecided = run_in(graded.scratch.path(), &validate, "").json()["results"][0]["undecided_rules"].clone();
    let row = graded.rows().remove(0);
    assert!(undecided.as_array().unwrap().len() > 1);
    for rule in undecided.as_array().unwrap().iter().map(|rule| rule.as_str().unwrap()) {
        assert!(row["undecided"].contains(rule) && row["notes"].contains(rule), "{rule}: {row:?}");
    }
    assert_eq!(graded.run.code, 3);
}

#[test]
fn validate_passes_over_rules_files_in_a_folder() {
    let scratch = folder_of(&[("design.yaml", clean()), ("rules.yaml", RULES.into())]);
    let run = run_in(scratch.path(), &["validate", ".", "--format", "json"], "");
    assert_eq!((run.code, run.json()["results"].as_array().unwrap().len()), (0, 1));
}

#[test]
fn a_wrong_call_writes_nothing() {
    let scratch = folder_of(&[
        ("class/a.yaml", clean()),
        ("empty/.keep", Vec::new()),
        ("class.zip", b"PK".to_vec()),
        ("typo.yaml", b"extends: pitch\nrules: {dead-ends: error}".to_vec()),
        ("played.yaml", b"extends: pitch\ncriteria: {Runs: {points: 5, rules: playtest}}".to_vec()),
    ]);
    for (arguments, complaint) in [
        ("grade nowhere", "cannot read nowhere"),
        ("grade empty", "there are no submissions in empty"),
        ("grade class.zip", "it is not a zip file"),
        ("grade class --marks none.csv", "cannot read none.csv"),
        ("grade class --starter class.zip", "it is no design, program or drawn map"),
        ("grade class --rules pich", "there is no rule set or file called `pich`"),
        ("grade class --rules typo.yaml", "Did you mean `dead-end`?"),
        ("validate class --rules typo.yaml", "typo.yaml:2:9"),
        ("grade class --rules played.yaml", "the criterion `Runs` needs `--playtest`"),
        ("grade class --roster typo.yaml", "it has no column of names"),
        ("grade class --out typo.yaml", "cannot write"),
    ] {
        let run = run_in(scratch.path(), &arguments.split(' ').collect::<Vec<_>>(), "");
        assert!(run.code == 2 && run.stderr.contains(complaint), "{arguments}: {run:?}");
    }
    assert!(!scratch.path().join("out").exists());
}
