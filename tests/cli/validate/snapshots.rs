//! Whole reports, so that a finding too many fails a test as surely as a finding too few.
//!
//! After a change that is meant, `INSTA_UPDATE=always cargo test` writes them again. Read the difference.

use crate::support::{run, run_in};

/// The same on Windows, where a folder's files are listed with backslashes.
fn report(arguments: &[&str]) -> String {
    let output = run(&[&["validate"], arguments].concat(), "");
    let text = format!("{}{}exit code {}", output.stdout, output.stderr, output.code);
    if cfg!(windows) { text.replace(&format!("{}\\", arguments[0]), &format!("{}/", arguments[0])) } else { text }
}

#[test]
fn each_folder_of_cases_gets_these_findings_and_no_others() {
    insta::assert_snapshot!("broken", report(&["designs/broken"]));
    for folder in ["forms", "maps", "python", "tangles"] {
        insta::assert_snapshot!(folder, report(&[&format!("tests/cases/{folder}")]));
    }
    insta::assert_snapshot!("quests", report(&["tests/cases/quests", "--rules", "none"]));
}

#[test]
fn each_format_names_the_findings_and_the_undecided_rules() {
    for format in ["human", "json", "github", "junit"] {
        let files = ["tests/cases/forms/mistyped-room.yaml", "tests/cases/relics/relics-1.yaml"];
        let options = ["--rules", "none", "--budget", "1000", "--format", format];
        insta::assert_snapshot!(format, report(&[&files[..], &options].concat()));
    }
}

#[test]
fn the_example_of_each_rule_gets_these_findings() {
    let (folder, mut reports) = (tempfile::tempdir().unwrap(), String::new());
    for section in run(&["explain", "--markdown"], "").stdout.split("\n## ").skip(1) {
        let (rule, diff) = (section.lines().next().unwrap(), section.split("```").nth(1).unwrap());
        let kept = diff.lines().skip(1).filter(|line| !line.starts_with('+'));
        let text: String = kept.flat_map(|line| [&line[1..], "\n"]).collect();
        let signs = [("input(", "py"), ("<mxGraphModel", "drawio")];
        if text.starts_with("class ") {
            // C++ and Java are read as whole programs, so `compiled` tests them.
            continue;
        }
        let name = format!("{rule}.{}", signs.iter().find(|(sign, _)| text.contains(sign)).map_or("yaml", |it| it.1));
        std::fs::write(folder.path().join(&name), text).unwrap();
        if rule == "differs-from-design" {
            // It needs a map beside the program, so `submissions` tests it.
            continue;
        }
        let heading = run(&["explain", rule], "").stdout.lines().next().unwrap().to_owned();
        let set = ["pitch", "quest", "cavern", "storyboard", "program"]
            .into_iter()
            .find(|set| heading.contains(set))
            .unwrap_or("none");
        let rules = format!("{{extends: none, rules: {{{rule}: error}}}}");
        std::fs::write(folder.path().join("rules.yml"), rules).unwrap();
        let output =
            run_in(folder.path(), &["validate", &name, "--rules", if set == "none" { set } else { "rules.yml" }], "");
        assert!(output.stdout.contains(&format!("[{rule}]")), "{output:?}");
        reports.push_str(&output.stdout);
    }
    insta::assert_snapshot!("rules", reports);
}
