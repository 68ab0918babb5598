//! One student's work as a whole: `validate --submission`, and the same choice of files in `grade`.

use std::fs;

use serde_json::Value;

use crate::grade::{case, clean, folder_of, zipped};
use crate::support::{Run, repository, run, run_in};

type Files = Vec<(String, Vec<u8>)>;

const PROGRAM: &str = "src/text_based_game.py";
const STORYBOARD: &str = "design/game_storyboard.md";
const MAP: &str = "design/game_map.drawio";
const GET_ITEM: &str = "design/get_item.pseudo";
const STUB: &[u8] = b"def main():\n    # TODO: Make the rooms, and ask with input().\n    pass\n";

/// A finished repository. Each change replaces a file, or with `None` deletes it.
fn starter(changes: &[(&str, Option<&[u8]>)]) -> Files {
    let root = repository("tests/cases/repositories/design-done");
    let paths = walkdir::WalkDir::new(&root).into_iter().map(|it| it.unwrap().into_path()).filter(|it| it.is_file());
    let name = |path: &std::path::Path| path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
    let mut files: Files = paths.map(|path| (name(&path), fs::read(path).unwrap())).collect();
    files.retain(|(name, _)| changes.iter().all(|(changed, _)| changed != name));
    files.extend(changes.iter().filter_map(|(name, bytes)| Some(((*name).to_owned(), (*bytes)?.to_vec()))));
    files
}

fn edited(name: &str, from: &str, to: &str) -> Vec<u8> {
    let text = String::from_utf8(case(&format!("repositories/design-done/{name}"))).unwrap();
    assert!(text.contains(from));
    text.replace(from, to).into()
}

fn validate(files: &Files, more: &[&str]) -> Run {
    run_in(folder_of(files).path(), &[&["check", "--submission", "."], more].concat(), "")
}

/// The exit code, the file that was checked, and the rule of each finding.
fn verdict(files: &Files, more: &[&str]) -> String {
    let done = validate(files, &[more, &["--format", "json"]].concat());
    let result = done.json()["results"][0].take();
    let rules = result["diagnostics"].as_array().unwrap().iter().map(|it| it["rule"].as_str().unwrap());
    [&done.code.to_string(), result["path"].as_str().unwrap()].into_iter().chain(rules).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_repository_gets_its_verdict() {
    let cases: serde_json::Map<_, _> = serde_json::from_slice(&case("repositories/expected.json")).unwrap();
    for (name, expected) in cases {
        let (path, rules) = (format!("tests/cases/repositories/{name}"), expected["rule_set"].as_str().unwrap());
        let done = run(&["validate", &path, "--submission", "--rules", rules, "--format", "json"], "");
        let result = done.json()["results"][0].take();
        assert!(
            ["passed", "winnable"].iter().all(|key| expected.get(key).is_none_or(|it| *it == result[key])),
            "{result}"
        );
        let is_found = |rule: &Value| result["diagnostics"].as_array().unwrap().iter().any(|it| it["rule"] == *rule);
        assert!(expected["rules"].as_array().into_iter().flatten().all(is_found), "{result}");
    }
}

#[test]
fn the_rule_set_follows_from_what_is_there() {
    assert_eq!(verdict(&starter(&[]), &[]), format!("0 {PROGRAM}"));
    assert_eq!(verdict(&starter(&[(PROGRAM, Some(STUB))]), &[]), format!("0 {MAP}"));
    assert_eq!(verdict(&starter(&[(PROGRAM, None), ("design.yaml", Some(&clean()))]), &[]), "0 design.yaml");
    let milestone = "0 prototype/move_between_rooms.py";
    assert_eq!(verdict(&starter(&[(PROGRAM, Some(STUB)), (MAP, None)]), &[]), milestone);
    assert_eq!(verdict(&starter(&[]), &["--rules", "milestone"]), milestone);
    assert_eq!(verdict(&starter(&[("src/old.py", Some(&edited(PROGRAM, "Net", "Rake")))]), &[]), "3 .");
    assert_eq!(verdict(&Vec::new(), &[]), "3 .");
    let zip = folder_of(&[("work.zip", zipped(&starter(&[])))]);
    assert_eq!(run_in(zip.path(), &["validate", "--submission", "work.zip"], "").code, 0);
}

#[test]
fn a_finding_names_the_file_that_it_is_in() {
    let storyboard = edited(STORYBOARD, "At least eight", "TODO: eight");
    let files = starter(&[(STORYBOARD, Some(&storyboard)), ("design/README.md", Some(b"TODO: read this"))]);
    assert_eq!(verdict(&files, &["--rules", "storyboard"]), format!("1 {MAP} unfinished-text"));
    for (format, place) in [
        ("human", format!("{STORYBOARD}:15:1")),
        ("junit", format!("{STORYBOARD}:15:1")),
        ("github", format!("::error file={STORYBOARD},line=15,")),
        ("json", format!(r#""path": "{STORYBOARD}""#)),
    ] {
        let said = validate(&files, &["--rules", "storyboard", "--format", format]).stdout;
        assert!(said.contains(&place), "{said}");
    }
}

#[test]
fn what_may_be_in_a_file_that_cannot_be_read_is_not_called_missing() {
    let storyboard = |changes: &[(&str, Option<&[u8]>)]| verdict(&starter(changes), &["--rules", "storyboard"]);
    assert_eq!(storyboard(&[(GET_ITEM, None)]), format!("1 {MAP} missing-procedure"));
    assert_eq!(storyboard(&[(GET_ITEM, None), ("design/chart.png", Some(b"\x89PNG"))]), format!("3 {MAP}"));
    assert_eq!(storyboard(&[(GET_ITEM, Some(b"query a word\nthing is here?\nstash it"))]), format!("3 {MAP}"));

    let marked = ["--rules", "storyboard", "--villain", "Compost Bay"];
    assert_eq!(verdict(&starter(&[(STORYBOARD, None)]), &marked), format!("1 {MAP} missing-story"));
    let pdf = starter(&[(STORYBOARD, None), ("storyboard.pdf", Some(b"%PDF-1.4"))]);
    assert_eq!(verdict(&pdf, &marked), format!("3 {MAP}"));
    assert_eq!(storyboard(&[(MAP, None), ("map.pdf", Some(b"%PDF-1.4"))]), "3 map.pdf");
    assert_eq!(storyboard(&[("old.drawio", Some(&case("drawings/railway_compressed.drawio")))]), "3 .");
}

#[test]
fn a_program_is_told_what_differs_from_its_map() {
    let said = |from, to| validate(&starter(&[(PROGRAM, Some(&edited(PROGRAM, from, to)))]), &[]).stdout;
    for (from, to, findings, message) in [
        ("'Net'", "'Rake'", 1, "Lily Pond holds Rake in the program, but Net on the map"),
        ("Lily Pond", "Duck Pond", 2, "the map has the room Lily Pond, and the program does not"),
        (
            ", 'North': 'Compost Bay'",
            "",
            1,
            "north from Potting Porch leads nowhere in the program, but to Compost Bay",
        ),
        ("Lily Pond", "the lily pond", 0, "passed"),
    ] {
        let said = said(from, to);
        assert!(said.contains(message) && said.matches("[differs-from-design]").count() == findings, "{said}");
    }
}

#[test]
fn a_map_takes_only_the_storyboard_that_is_named_for_it() {
    let said = |map: &str| run(&["validate", &format!("tests/cases/drawings/{map}.drawio")], "");
    assert_eq!(said("greenhouse_loose_edges").code, 0);
    assert!(!said("railway_compressed").stdout.contains("storyboard"));
}

#[test]
fn all_that_render_writes_passes_as_a_storyboard() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    assert_eq!(run(&["render", "designs/overdue.yaml", "--out", path], "").code, 0);
    let done = run(&["validate", "--submission", path, "--strict"], "");
    assert!(done.code == 0 && done.stdout.contains("`storyboard` rules"), "{done:?}");
}

#[test]
fn grade_chooses_the_same_files() {
    let students = [
        ("Ann", starter(&[])),
        ("Bo", starter(&[(GET_ITEM, None)])),
        ("Cy", starter(&[("design/move.pseudo", None), (GET_ITEM, Some(b"query a word\nthing is here?\nstash it"))])),
        ("Di", vec![("one.docx".into(), case("drawings/lighthouse_grouped.docx"))]),
    ];
    let own = |(student, files): (&'static str, Files)| {
        files.into_iter().map(move |(name, bytes)| (format!("class/{student}/{name}"), bytes))
    };
    let class = folder_of(&students.into_iter().flat_map(own).collect::<Files>());
    let graded = |rules| {
        run_in(class.path(), &["grade", "class", "--rules", rules], "");
        let mut table = csv::Reader::from_path(class.path().join("out/grades/grades.csv")).unwrap();
        table
            .records()
            .map(Result::unwrap)
            .map(|row| format!("{} {} {}", &row[2], &row[3], &row[6]))
            .collect::<Vec<_>>()
    };
    assert_eq!(graded("storyboard")[..3], ["passed 100", "failed 90", "review "].map(|it| format!("{it} {MAP}")));
    assert_eq!(graded("program")[..1], [format!("passed 100 {PROGRAM}")]);
    assert_eq!(graded("program")[3], "review  ");
    assert_eq!(graded("pitch")[3], "passed 100 one.docx");
}
