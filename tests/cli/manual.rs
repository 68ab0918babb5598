//! The manual is true: its commands run and print what it shows, its designs load, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{files_in, repository, run};

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let paths = files_in("docs", "md").into_iter().chain([repository("README.md")]);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

fn blocks<'p>(page: &'p str, language: &str) -> Vec<&'p str> {
    page.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

/// A line of `...` stands for any lines, and `...` at the end of a line for the rest of it.
#[cfg(unix)]
fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        ([line, rest @ ..], [first, others @ ..]) => {
            line.strip_suffix("...").map_or(*line == first.trim_end(), |start| first.starts_with(start))
                && matches(rest, others)
        }
        _ => shown.is_empty() && printed.is_empty(),
    }
}

/// Each page runs in a folder of its own that holds a copy of `designs`, so a block may use what an earlier one made.
#[cfg(unix)]
#[test]
fn every_console_block_prints_what_it_shows() {
    use std::process::Command;

    let binaries = Path::new(crate::support::ROOMWRIGHT).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut commands_run = 0;
    for (name, page) in pages() {
        if page.contains("$ roomwright playtest") && !crate::support::has_tool("python3", &["--version"]) {
            continue;
        }
        let folder = tempfile::tempdir().unwrap();
        assert!(Command::new("cp").arg("-R").arg(repository("designs")).arg(folder.path()).status().unwrap().success());
        for block in blocks(&page, "console") {
            for example in format!("\n{block}").split("\n$ ").skip(1) {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                let mut shell = Command::new("sh");
                shell.args(["-c", &format!("exec 2>&1; {command}")]).current_dir(&folder).env("PATH", &path);
                let output = shell.env("NO_COLOR", "1").env_remove("GITHUB_STEP_SUMMARY").output().unwrap();
                let printed = String::from_utf8_lossy(&output.stdout);
                let [shown, lines] = [shown, &printed].map(|text| text.trim_end().lines().collect::<Vec<_>>());
                assert!(matches(&shown, &lines), "{}: `{command}` printed\n{printed}", name.display());
                commands_run += 1;
            }
        }
    }
    assert!(commands_run >= 10);
}

#[test]
fn the_designs_of_the_format_page_load() {
    let page = fs::read_to_string(repository("docs/format.md")).unwrap();
    let designs = blocks(&page, "yaml");
    assert_eq!(designs.len(), 7);
    for design in designs {
        let result = run(&["validate", "-", "--rules", "none", "--format", "json"], design).json()["results"][0].take();
        assert_eq!(result["winnable"], "yes", "{result}");
    }
}

#[test]
fn every_link_to_a_file_leads_to_one() {
    for (name, page) in pages() {
        let targets = page.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.is_empty() && !target.starts_with("https://")) {
            assert!(name.parent().unwrap_or(Path::new("")).join(target).exists(), "{}: {target}", name.display());
        }
    }
}
