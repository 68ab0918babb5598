//! Exported games are built and run with the real tools, and must do what `play` does.

mod cavern;
mod rooms;

use std::path::Path;

use crate::support::{Run, repository, run, run_in};

/// A small generator of its own, so that a failing sequence comes back on every run.
struct Picker(u64);

impl Picker {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }
}

fn export(design: &Path, language: &str, folder: &Path) {
    let exported =
        run(&["export", design.to_str().unwrap(), "--lang", language, "--out", folder.to_str().unwrap()], "");
    assert_eq!(exported.code, 0, "{exported:?}");
}

/// The output of a tool or a game, which must end well and have nothing to complain of.
fn output_of(folder: &Path, command: &[&str], lines: &[String]) -> String {
    let input: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
    let mut process = assert_cmd::Command::new(command[0]);
    let output = process.args(&command[1..]).current_dir(folder).write_stdin(input).output().unwrap();
    let (stdout, stderr) = (String::from_utf8(output.stdout).unwrap(), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success() && stderr.is_empty(), "{command:?} on {lines:?}:\n{stdout}\n{stderr}");
    stdout
}

fn solution(design: &Path, seed: u64) -> Option<Vec<String>> {
    let solved = run(&["solve", design.to_str().unwrap(), "--seed", &seed.to_string()], "");
    (solved.code == 0).then(|| solved.stdout.lines().map(str::to_owned).collect())
}

fn ending(output: &str) -> &'static str {
    match (output.contains("You win!"), output.contains("You lose!")) {
        (true, true) => panic!("two endings:\n{output}"),
        (true, false) => "won",
        (false, true) => "lost",
        (false, false) => "playing",
    }
}

#[test]
fn a_wrong_pairing_is_refused_with_the_one_that_works() {
    let folder = tempfile::tempdir().unwrap();
    for (design, language, message) in [
        ("tests/cases/forms/clean.yaml", "java", "is a plain pitch. Use `--lang python` or `--lang cpp`"),
        ("tests/cases/quests/duel.yaml", "java", "has rooms. Use `--lang cpp`"),
        ("tests/cases/quests/duel.yaml", "python", "has no villain, actions and counters. Use `--lang cpp`"),
        ("designs/cavern.yaml", "python", "Use `--lang java`"),
        ("designs/cavern.yaml", "cpp", "Use `--lang java`"),
    ] {
        let Run { code, stderr, .. } =
            run_in(folder.path(), &["export", repository(design).to_str().unwrap(), "--lang", language], "");
        assert!(code == 2 && stderr.contains(message), "{design} as {language}: {code} {stderr}");
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_cavern_that_cannot_be_dealt_is_not_exported() {
    let folder = tempfile::tempdir().unwrap();
    let refused = run_in(folder.path(), &["export", "-", "--lang", "java"], "kind: cavern\ncavern: {radius: 1}");
    assert!(refused.code == 1 && refused.stderr.contains("need 10 free cells, and it has 4"), "{refused:?}");
}

#[test]
fn only_an_earlier_export_is_replaced_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let design = repository("tests/cases/forms/clean.yaml");
    let export = |more: &[&str]| {
        run_in(folder.path(), &[&["export", design.to_str().unwrap(), "--lang", "python"], more].concat(), "").code
    };
    let game = folder.path().join("out/clean/game.py");
    assert_eq!((export(&[]), export(&[])), (0, 0));

    std::fs::write(&game, "print('my homework')").unwrap();
    assert_eq!(export(&[]), 2);
    assert_eq!(std::fs::read_to_string(&game).unwrap(), "print('my homework')");
    assert_eq!(export(&["--force"]), 0);
    assert!(std::fs::read_to_string(&game).unwrap().contains("def show_status("));
}
