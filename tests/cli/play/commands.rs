//! Typed commands, the menu, and the two output formats.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::json;

use super::{HOUSE, Table, after, assert_says, summary, text};
use crate::support::ROOMWRIGHT;

const WIN: &str = "n; get brass key; e; get mayor's épée; w; n";

#[test]
fn a_piped_game_reads_as_a_transcript() {
    let run = Table::new(HOUSE).run("play", &[], "go north\nget the key\ndance\nn\n");
    let expected = r#"House

Collect the Brass Key and the Mayor’s Épée, then face The Ghost. Arrive without them and you lose.
Move with "go north" (or just "n"), and pick things up with "get" and their name. Type "help" for more, or "quit" to stop.

Porch
A draughty porch.
Exits: north
Inventory (0 of 2): empty

> go north
Hall
You see: Brass Key
Exits: north, south (Porch), east
Inventory (0 of 2): empty

> get the key
You pick up the Brass Key. It is warm.

Hall
Exits: north, south (Porch), east
Inventory (1 of 2): Brass Key

> dance
I do not understand "dance".
You can: go north, go south, go east, look, inventory, map, hint, undo, save, load, help or quit.

> n
Attic

You face The Ghost without the Mayor’s Épée, and you lose the fight.

*** You lose. Game over. *** (3 turns)
Type "undo" to take back the last turn, or press Enter to leave.

>
"#;
    assert_eq!((run.code, run.stdout.as_str(), run.stderr.as_str()), (0, expected.replace(">\n", "> \n").as_str(), ""));
}

#[test]
fn a_win_ends_the_text_and_a_loss_waits_only_for_a_second_chance() {
    let table = Table::new(HOUSE);
    let played = |lines: &str| table.run("play", &[], lines.replace("; ", "\n")).stdout;
    assert!(played(&format!("{WIN}; look")).ends_with("*** You win! *** (6 turns)\n"));
    assert!(played("n; n; s; undo").ends_with("> s\n"));
    assert!(played("n; n; undo; get key; e; get it; w; n").ends_with("*** You win! *** (6 turns)\n"));
}

#[test]
fn json_answers_every_line_until_quit() {
    let states = Table::new(HOUSE).play(5, "; xyzzy; n; n; s; ; quit; look");
    let mut first = states[0].clone();
    first["text"].take();
    assert_eq!(
        first,
        json!({"room": "Porch", "inventory": [], "turn": 0, "status": "playing", "text": null, "seed": 5})
    );
    let summaries: Vec<_> = states[1..].iter().map(summary).collect();
    let (start, lost) = ("Porch [] 0 playing", "Attic [] 2 lost");
    assert_eq!(summaries, [start, start, "Hall [] 1 playing", lost, lost, lost, lost]);
    assert!(states.iter().all(|state| !text(state).is_empty()));
}

#[test]
fn a_move_and_a_get_can_be_said_in_many_ways() {
    let table = Table::new(HOUSE);
    for go in [
        "go north",
        "NORTH",
        "n",
        "Go N",
        "  go \t north ",
        "move north",
        "go to the north",
        "> north.",
        "\x1b[1;32mnorth\x1b[0m",
        "“n”",
    ] {
        assert_eq!(summary(&table.last(0, go)), "Hall [] 1 playing", "{go}");
    }
    let gets =
        ["GET BRASS KEY", "take brass  key", "pick up the Brass Key", "pick key up", "get \"Brass Key\"", "get all"];
    for get in gets {
        assert_eq!(summary(&table.last(0, &format!("n; {get}"))), "Hall [Brass Key] 2 playing", "{get}");
    }
    assert_eq!(summary(&table.last(0, "n; go to porch")), "Porch [] 2 playing");
}

#[test]
fn a_command_that_does_nothing_says_why_and_costs_nothing() {
    let answers = [
        ("west", "You cannot go west from here."),
        ("go", "Go which way?"),
        ("go nroth", "Did you mean \"go north\"?"),
        ("go to den", "is not a direction"),
        ("get", "You can get the Brass Key."),
        ("get brss key", "Did you mean \"get Brass Key\"?"),
        ("get mayor's épée", "You do not see the Mayor’s Épée here."),
        ("drop brass key", "Nothing can be dropped"),
        ("invetory", "Did you mean \"inventory\"?"),
        ("1", "You can: get Brass Key, go north"),
        ("look", "You see: Brass Key"),
        ("x key", "It is warm."),
        ("i", "You are carrying nothing."),
        ("help", "take back a turn"),
    ];
    let table = Table::new(HOUSE);
    for (line, answer) in answers {
        let state = table.last(0, &format!("n; {line}"));
        assert_eq!(summary(&state), "Hall [] 1 playing", "{line}");
        assert_says(&state, answer);
    }
}

#[test]
fn part_of_a_name_must_fit_only_one_item() {
    let design = "{start: A, rooms: {A: {items: [Red Key, Blue Key]}}}";
    assert_says(&after(design, "get key"), "Which do you mean: the Red Key or the Blue Key?");
    assert_eq!(summary(&after(design, "get blue; get key")), "A [Red Key, Blue Key] 2 playing");
}

#[test]
fn commands_are_read_however_they_were_saved() {
    let table = Table::new(HOUSE);
    let plain = WIN.replace("; ", "\n");
    let windows = plain.replace('\n', "\r\n").replace('\'', "’");
    let inputs = [
        format!("\u{feff}{windows}\r\n").into_bytes(),
        plain.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        encoding_rs::WINDOWS_1252.encode(&windows.replace(' ', "\u{a0}")).0.into_owned(),
        plain.replace('é', "e\u{301}").replace(' ', "\u{a0}").into_bytes(),
        plain.replace('é', "e").replace('\'', "").into_bytes(),
        (plain.replace('\n', "\u{200b}\n\u{feff}") + "\x1a").into_bytes(),
    ];
    for input in inputs {
        let states = table.run("play", &["--format", "json"], input.clone()).json_lines();
        assert_eq!((states.len(), &states[states.len() - 1]["status"]), (7, &json!("won")), "{input:?}");
    }
}

#[test]
fn a_huge_line_gets_one_short_answer() {
    let states = Table::new(HOUSE).play(0, &format!("{}; n", "north".repeat(200_000)));
    assert!(text(&states[1]).len() < 300);
    assert_eq!(summary(&states[2]), "Hall [] 1 playing");
}

#[test]
fn control_characters_never_reach_the_output() {
    let design = r#"{title: "T\e[2J", start: "A\e[1m", rooms: {"A\e[1m": {description: "b\a\x9b", item: "K\e[0m"}}}"#;
    let run = Table::new(design).run("play", &[], "\x1b[31mred\x07\nget K␛[0m\nmap\ni\n");
    assert!(run.stdout.contains("You pick up the K␛[0m."), "{}", run.stdout);
    assert!(!run.stdout.contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn the_menu_numbers_what_can_be_done_and_takes_typed_commands_too() {
    let table = Table::new(
        "
        kind: quest
        goal: Leave with the $prize.
        start: Cell
        random: {prize: [Spoon]}
        limits: {turns: 9, carry: 2}
        carrying: [Spoon]
        flags: [dug]
        counters: {air: {start: 5, lose_at: 0}}
        rooms:
          Cell:
            item: Map
            exits: {down: {to: Tunnel, when: dug}}
            actions: [{name: dig, when: not dug, do: set dug}]
          Tunnel:
        ",
    );
    let states = table.play(0, "5; 0; 99999999999999999999999; 3; 2; get map; 1");
    assert!(text(&states[0]).starts_with("game\n\nGoal: Leave with the Spoon.\n"));
    assert_says(&states[0], "Inventory (load 1 of 2): Spoon\nTurns left: 9 | Air: 5 (lose at 0)\n");
    assert_says(&states[0], "  1. get Map\n  2. dig\n  3. go down (blocked)\n  4. drop Spoon\n");
    assert_eq!(states[0]["choices"], json!(["get Map", "dig", "go down", "drop Spoon"]));
    assert_says(&states[1], "There is no choice 5");
    assert_eq!(summary(&states[4]), "Cell [Spoon] 0 playing");
    assert_eq!(summary(&states[7]), "Tunnel [Map, Spoon] 3 playing");

    let typed = table.run("play", &["--typed"], "").stdout;
    assert!(typed.contains("Exits: down (blocked)\nActions: dig\n") && !typed.contains("1."), "{typed}");
    assert!(Table::new(HOUSE).run("play", &["--menu"], "1\n").stdout.contains("  1. get Brass Key"));
    assert_eq!(table.run("play", &["--menu", "--typed"], "").code, 2);
}

#[test]
fn an_action_comes_before_a_shorthand_but_only_where_it_is_offered() {
    let design = "
        start: A
        rooms:
          A: {east: B, item: Bath, actions: [{name: take bath, say: Splash.}, {name: i, say: Aye.}, {name: save the cat}]}
          B: {item: Towel}
    ";
    assert_says(&after(design, "take bath"), "Splash.");
    assert_says(&after(design, "I"), "Aye.");
    assert_says(&after(design, "e; i"), "You are carrying nothing.");
    assert_eq!(summary(&after(design, "save cat")), "A [] 1 playing");
    let table = Table::new(design);
    assert_says(&table.last(0, "e; save the cat"), "You cannot do that here and now.");
    assert!(!table.0.path().join("the cat").exists());
}

#[test]
fn a_seed_is_picked_and_shown_only_where_there_is_chance() {
    assert!(!Table::new(HOUSE).run("play", &[], "").stdout.contains("Seed"));
    let table = Table::new("kind: cavern");
    let picked = table.run("play", &["--format", "json"], "quit\n").json_lines();
    let seed = picked[0]["seed"].as_u64().unwrap();
    assert_says(&picked[0], &format!("Seed: {seed} "));
    assert_eq!(table.play(seed, "quit"), picked);
}

#[test]
fn a_design_that_does_not_load_is_not_played() {
    let run = Table::new("{start: A, rooms: {A: {north: B}}}").run("play", &["--format", "json"], "n\n");
    assert_eq!((run.code, run.stdout.as_str()), (1, ""));
    assert!(run.stderr.contains("unknown-room"));
}

#[test]
fn each_answer_comes_at_once_and_a_closed_pipe_ends_play_quietly() {
    let table = Table::new(HOUSE);
    let mut command = Command::new(ROOMWRIGHT);
    command.current_dir(table.0.path()).args(["play", "game.yaml", "--format", "json"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(answers.next().unwrap().unwrap().contains(r#""turn":0"#));
    for (line, turn) in [("\n", r#""turn":0"#), ("n\r", r#""turn":1"#), ("\ns\n", r#""turn":2"#)] {
        input.write_all(line.as_bytes()).unwrap();
        assert!(answers.next().unwrap().unwrap().contains(turn));
    }
    drop(answers);
    while input.write_all(b"look\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
