//! Paths, exit codes and the four report formats.

use std::fs;
use std::process::{Command, Stdio};

use super::{case, clean_but};
use crate::support::{ROOMWRIGHT, repository, run, run_in};

const CLEAN: &str = "tests/cases/forms/clean.yaml";
const MISTYPED: &str = "tests/cases/forms/mistyped-room.yaml";
const WITH_DEAD_END: &str = "tests/cases/maps/map-02.yaml";

#[test]
fn a_finding_shows_the_line_the_cause_and_the_fix() {
    assert_eq!(
        run(&["validate", MISTYPED], "").stdout,
        "\
error[unknown-room]: there is no room called `Cloistre`
  --> tests/cases/forms/mistyped-room.yaml:23:13
   |
23 |       east: Cloistre
   |             ^^^^^^^^
   |
   = help: Did you mean `Cloister`?
help: `--fix` will change `Cloistre` to `Cloister`

failed tests/cases/forms/mistyped-room.yaml: 1 error; not checked for a win

To learn about a rule, run `roomwright explain unknown-room`.
"
    );
}

#[test]
fn exit_codes_rank_a_bad_path_over_errors_over_undecided() {
    let code =
        |arguments: &[&str]| run(&[&["validate", "--rules", "none", "--budget", "1000"], arguments].concat(), "").code;
    let undecided = "tests/cases/relics/relics-1.yaml";
    assert_eq!(code(&[CLEAN, WITH_DEAD_END]), 0);
    assert_eq!(code(&[WITH_DEAD_END, "--strict"]), 1);
    assert_eq!(code(&[CLEAN, undecided]), 3);
    assert_eq!(code(&[MISTYPED, undecided]), 1);
    assert_eq!(code(&["nowhere.yaml", MISTYPED]), 2);
    assert_eq!(code(&["-", "--fix"]), 2);
}

#[test]
fn a_bad_file_never_stops_the_others_in_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("a.yaml", "[".into()),
        ("deep/b.YML", case("forms/clean.yaml")),
        (".hidden/c.yaml", "[".into()),
        ("notes.txt", "[".into()),
    ] {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    }
    let output = run_in(folder.path(), &["validate", "gone.yaml", ".", "--format", "json"], "");
    let results = output.json()["results"].take();
    let outcome =
        |result: &serde_json::Value| (result["path"].as_str().unwrap().replace('\\', "/"), result["passed"] == true);
    let outcomes: Vec<_> = results.as_array().unwrap().iter().map(outcome).collect();
    assert_eq!(outcomes, [("gone.yaml".into(), false), ("./a.yaml".into(), false), ("./deep/b.YML".into(), true)]);
    assert!(output.stderr.starts_with("error: cannot read gone.yaml: "), "{output:?}");
}

#[test]
fn a_folder_with_no_designs_is_not_a_pass() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run_in(folder.path(), &["validate", "."], "").code, 2);
}

#[test]
fn github_annotations_are_escaped_and_the_summary_is_appended() {
    let folder = tempfile::tempdir().unwrap();
    let summary = folder.path().join("summary.md");
    fs::write(&summary, "earlier\n").unwrap();
    fs::write(folder.path().join("a,b.yaml"), clean_but("east: Cloister", "east: 100% <b>")).unwrap();
    let mut command = Command::new(ROOMWRIGHT);
    let output = command
        .current_dir(&folder)
        .args(["validate", "a,b.yaml", "--format", "github"])
        .env("GITHUB_STEP_SUMMARY", &summary)
        .output()
        .unwrap();
    let annotation =
        "::error file=a%2Cb.yaml,line=23,col=13,title=unknown-room::there is no room called `100%25 <b>`%0Ahelp: ";
    assert!(output.stdout.starts_with(annotation.as_bytes()), "{output:?}");
    let summary = fs::read_to_string(summary).unwrap();
    assert!(summary.starts_with("earlier\n## Roomwright\n") && summary.contains(r"100% \<b\>"), "{summary}");
}

#[test]
fn junit_has_one_case_of_each_name_and_fails_warnings_only_when_strict() {
    for (strict, failures) in [(&[][..], vec!["unknown-room"]), (&["--strict"], vec!["unknown-room", "dead-end"])] {
        let xml =
            run(&[&["validate", CLEAN, MISTYPED, WITH_DEAD_END, "--format", "junit"], strict].concat(), "").stdout;
        let document = roxmltree::Document::parse(&xml).unwrap();
        let attributes = |tag, name| -> Vec<&str> {
            document
                .descendants()
                .filter(|node| node.has_tag_name(tag))
                .map(|node| node.attribute(name).unwrap())
                .collect()
        };
        let names = attributes("testcase", "name");
        assert_eq!(names.iter().collect::<std::collections::BTreeSet<_>>().len(), names.len());
        assert!(names.contains(&"tests/cases/forms/clean.yaml: unwinnable"));
        assert!(!names.contains(&"tests/cases/forms/mistyped-room.yaml: unwinnable"), "it was never checked");
        assert_eq!(attributes("failure", "type"), failures);
    }
}

#[test]
fn control_characters_never_reach_the_output() {
    let escaped = clean_but("east: Cloister", r#"east: "\e[2J\x9b\0 \u202e""#);
    let raw = clean_but("east: Cloister", "east: \x1b]0;title\x07 \u{9b}");
    for (design, format) in
        [escaped, raw].iter().flat_map(|design| ["human", "json", "github", "junit"].map(|format| (design, format)))
    {
        let mut command = assert_cmd::Command::new(ROOMWRIGHT);
        let output = command
            .args(["validate", "-", "--format", format])
            .env("CLICOLOR_FORCE", "1")
            .write_stdin(design.clone())
            .output()
            .unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(
            !["\x1b[2J", "\x1b]", "\x07", "\u{9b}", "\0", "\u{202e}"].iter().any(|raw| text.contains(raw)),
            "{text:?}"
        );
        assert_eq!(output.status.code(), Some(1));
    }
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_verdict() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Command::new(ROOMWRIGHT)
        .arg("validate")
        .arg(repository(MISTYPED))
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(1), &b""[..]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_clear_error() {
    let output = Command::new(ROOMWRIGHT)
        .arg("solve")
        .arg(repository(CLEAN))
        .stdout(fs::File::create("/dev/full").unwrap())
        .output()
        .unwrap();
    assert_eq!(String::from_utf8(output.stderr).unwrap(), "error: cannot write the output: no space left on device\n");
    assert_eq!(output.status.code(), Some(2));
}
