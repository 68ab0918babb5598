//! The Python and C++ exports.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

use super::{Picker, ending, export, output_of, solution};
use crate::support::{ROOMWRIGHT, files_in, has_tool, repository, run};

/// The lines typed into `play`, and its state at the start and after each.
struct Transcript {
    lines: Vec<String>,
    states: Vec<Value>,
}

impl Transcript {
    /// Plays until the game ends or `next`, which sees the latest state, has nothing more to type.
    fn record(design: &Path, seed: u64, mut next: impl FnMut(&Value) -> Option<String>) -> Self {
        let mut play = Command::new(ROOMWRIGHT);
        play.arg("play").arg(design).args(["--menu", "--format", "json", "--seed", &seed.to_string()]);
        let mut play = play.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, mut output) = (play.stdin.take().unwrap(), BufReader::new(play.stdout.take().unwrap()).lines());
        let (mut lines, mut states) = (Vec::new(), Vec::<Value>::new());
        loop {
            states.push(serde_json::from_str(&output.next().unwrap().unwrap()).unwrap());
            let Some(line) = states.last().filter(|state| state["status"] == "playing").and_then(&mut next) else {
                break;
            };
            writeln!(input, "{line}").unwrap();
            lines.push(line);
        }
        drop(input);
        play.wait().unwrap();
        Self { lines, states }
    }

    /// The solver's win where there is one, and games of wandering among the choices with some typos.
    fn several(design: &Path, seed: u64, by_number: bool) -> Vec<Self> {
        let mut picker = Picker(seed);
        let mut wander = |state: &Value, turns_left: &mut usize| {
            *turns_left = turns_left.checked_sub(1)?;
            let choices = strings(&state["choices"]);
            let index = picker.below(choices.len().max(1));
            Some(match (picker.below(10), choices.get(index)) {
                (0, _) | (_, None) => ["go south", "go u", "get xyzzy", "xyzzy", ""][picker.below(5)].into(),
                (1, Some(choice)) => format!("  {} ", choice.replace('ß', "ss").to_uppercase().replace(' ', "  ")),
                (2..5, _) if by_number => (index + 1).to_string(),
                (_, Some(choice)) => choice.clone(),
            })
        };
        let mut transcripts = Vec::new();
        for mut turns_left in [5, 150] {
            transcripts.push(Self::record(design, seed, |state| wander(state, &mut turns_left)));
        }
        if let Some(mut commands) = solution(design, seed).map(Vec::into_iter) {
            transcripts.push(Self::record(design, seed, |_| commands.next()));
            assert_eq!(transcripts[2].ending(), "won");
        }
        transcripts
    }

    fn ending(&self) -> String {
        self.states.last().unwrap()["status"].as_str().unwrap().into()
    }
}

fn strings(list: &Value) -> Vec<String> {
    list.as_array().unwrap().iter().map(|entry| entry.as_str().unwrap().to_owned()).collect()
}

fn labelled<'s>(screen: &'s str, label: &str) -> Option<&'s str> {
    screen.lines().find_map(|line| line.strip_prefix(label))
}

fn assert_same_place(screen: &str, state: &Value, context: &str) {
    assert_eq!(labelled(screen, "You are in: "), state["room"].as_str(), "{context}\n{screen}");
    let carried = labelled(screen, "Inventory: ").unwrap().split(", ").filter(|&item| item != "empty");
    let (mut carried, mut expected) = (carried.collect::<Vec<_>>(), strings(&state["inventory"]));
    carried.sort_unstable();
    expected.sort();
    assert_eq!(carried, expected, "{context}\n{screen}");
}

fn generated(folder: &Path, options: &[&str]) -> PathBuf {
    let design = folder.join(options.concat()).with_extension("yaml");
    std::fs::write(&design, run(&[&["generate", "--seed", "1"], options].concat(), "").stdout).unwrap();
    design
}

fn pitches(folder: &Path) -> Vec<PathBuf> {
    let cases = ["forms/markup-in-names", "forms/odd-names", "forms/decomposed-accent", "tangles/tangle-03"];
    let mut designs: Vec<_> = cases.iter().map(|case| repository(&format!("tests/cases/{case}.yaml"))).collect();
    designs.extend(
        ["designs/overdue.yaml", "tests/cli/export/ship.yaml", "tests/cli/export/orchard.yaml"].map(repository),
    );
    designs.push(generated(folder, &["--rooms=30"]));
    designs
}

#[test]
fn python_plays_as_the_engine_does() {
    if !has_tool("python3", &["--version"]) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let mut endings = BTreeSet::new();
    for design in pitches(folder.path()).into_iter().chain([repository("tests/cli/export/odd-pitch.yaml")]) {
        export(&design, "python", folder.path());
        for transcript in (0..2).flat_map(|seed| Transcript::several(&design, seed, false)) {
            let context = format!("{} after {:?}", design.display(), transcript.lines);
            let output = output_of(folder.path(), &["python3", "game.py"], &transcript.lines);
            let screens: Vec<&str> = output.split("Enter your move: ").collect();
            let playing = transcript.states.iter().filter(|state| state["status"] == "playing");
            assert_eq!(screens.len() - 1, playing.clone().count(), "{context}");
            screens.iter().zip(playing).for_each(|(screen, state)| assert_same_place(screen, state, &context));
            assert_eq!(ending(&output), transcript.ending(), "{context}");
            endings.insert(transcript.ending());
        }
    }
    assert_eq!(Vec::from_iter(endings), ["lost", "playing", "won"]);
}

#[test]
fn python_is_clean_under_ruff() {
    if !has_tool("ruff", &["--version"]) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let designs = pitches(folder.path()).into_iter().chain([repository("tests/cli/export/odd-pitch.yaml")]);
    designs
        .enumerate()
        .for_each(|(index, design)| export(&design, "python", &folder.path().join(format!("game{index}"))));
    output_of(folder.path(), &["ruff", "check", "--isolated", "--no-cache", "--extend-select", "E,W,B,ANN"], &[]);
    output_of(folder.path(), &["ruff", "format", "--isolated", "--no-cache", "--check"], &[]);
}

#[test]
fn python_imports_as_the_same_design_and_passes_its_playtest() {
    let folder = tempfile::tempdir().unwrap();
    let (design, game) = (generated(folder.path(), &["--kind=pitch"]), folder.path().join("game.py"));
    export(&design, "python", folder.path());
    assert_eq!(run(&["import", game.to_str().unwrap()], "").stdout, std::fs::read_to_string(design).unwrap());
    if cfg!(unix) && has_tool("python3", &["--version"]) {
        assert_eq!(run(&["playtest", game.to_str().unwrap(), "--format", "json"], "").json()["verdict"], "pass");
    }
}

const GXX: &[&str] =
    &["g++", "-std=c++17", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsanitize=address", "-o", "game"];

/// Compares every state of several games, and returns the endings met. `as_one_unit` compiles four times faster.
fn compare_cpp(design: &Path, seeds: u64, as_one_unit: bool) -> BTreeSet<String> {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    export(design, "cpp", folder);
    let names = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut sources: Vec<String> = names.filter(|name| Path::new(name).extension() == Some("cpp".as_ref())).collect();
    if as_one_unit {
        let includes: String = sources.iter().flat_map(|name| ["#include \"", name, "\"\n"]).collect();
        std::fs::write(folder.join("all.cpp"), includes).unwrap();
        sources = vec!["all.cpp".into()];
    }
    output_of(folder, &[GXX, &sources.iter().map(String::as_str).collect::<Vec<_>>()].concat(), &[]);

    let mut endings = BTreeSet::new();
    for seed in (1..seeds).chain([u64::MAX]) {
        for transcript in Transcript::several(design, seed, true) {
            let context = format!("{} with seed {seed} after {:?}", design.display(), transcript.lines);
            let game = folder.join("game");
            let output = output_of(folder, &[game.to_str().unwrap(), "--seed", &seed.to_string()], &transcript.lines);
            for (screen, state) in output.split("Enter your choice: ").zip(&transcript.states) {
                assert_same_place(screen, state, &context);
                let turn = labelled(screen, "Turns taken: ").unwrap().split(' ').next().unwrap();
                assert_eq!(turn, state["turn"].to_string(), "{context}");
                // The export shows a room at every prompt, and `play` only when there is something new.
                let latest =
                    state["text"].as_str().unwrap().rsplit(&format!("\n{}\n", state["room"].as_str().unwrap())).next();
                for line in latest.unwrap().lines().filter(|line| line.starts_with('<') && line.ends_with('>')) {
                    assert!(screen.contains(line), "{line}: {context}\n{screen}");
                }
                if state["status"] == "playing" {
                    let menu = (1..).map_while(|number| labelled(screen, &format!("  {number}. ")));
                    assert_eq!(menu.collect::<Vec<_>>(), strings(&state["choices"]), "{context}");
                }
            }
            assert_eq!(ending(&output), transcript.ending(), "{context}");
            endings.insert(transcript.ending());
        }
    }
    endings
}

#[test]
fn cpp_follows_every_rule_under_hostile_names() {
    if has_tool("g++", &["--version"]) {
        let endings = compare_cpp(&repository("tests/cli/export/every-rule.yaml"), 24, false);
        assert_eq!(Vec::from_iter(endings), ["lost", "playing", "won"]);
    }
}

#[test]
fn cpp_moves_the_same_copies_as_the_engine() {
    if has_tool("g++", &["--version"]) {
        let endings = compare_cpp(&repository("tests/cli/export/arcade.yaml"), 24, true);
        assert_eq!(Vec::from_iter(endings), ["lost", "playing", "won"]);
    }
}

#[test]
fn cpp_passes_time_and_describes_rooms_as_the_engine_does() {
    if has_tool("g++", &["--version"]) {
        let endings = compare_cpp(&repository("tests/cli/export/tides.yaml"), 24, true);
        assert_eq!(Vec::from_iter(endings), ["lost", "playing", "won"]);
    }
}

#[test]
fn cpp_plays_the_known_quests_as_the_engine_does() {
    if has_tool("g++", &["--version"]) {
        let endings =
            files_in("tests/cases/quests", "yaml").into_iter().flat_map(|design| compare_cpp(&design, 2, true));
        assert_eq!(Vec::from_iter(endings.collect::<BTreeSet<_>>()), ["lost", "playing", "won"]);
    }
}

#[test]
fn cpp_plays_shipped_and_generated_designs_as_the_engine_does() {
    if has_tool("g++", &["--version"]) {
        let folder = tempfile::tempdir().unwrap();
        let written = ["designs/weather-works.yaml", "tests/cli/export/odd-pitch.yaml", "tests/cli/export/ship.yaml"]
            .map(repository);
        for design in written.into_iter().chain([generated(folder.path(), &["--kind=quest"])]) {
            assert!(compare_cpp(&design, 2, true).contains("won"), "{}", design.display());
        }
    }
}
