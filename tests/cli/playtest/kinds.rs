//! One program for each kind of habit and fault, played with no design.

use std::fs;

use serde_json::Value;

use super::{assert_plays, assert_says, has_python, playtest, summary, write_game};
use crate::support::{repository, run, run_in};

const PROGRAMS: &str = "tests/cases/programs";

/// An answer, or a list of those that are right.
fn allows(expected: &Value, found: &Value) -> bool {
    expected.is_null() || expected == found || expected.as_array().is_some_and(|answers| answers.contains(found))
}

#[test]
fn each_kind_of_program_gets_its_verdict() {
    let cases: Value = serde_json::from_slice(&fs::read(repository(PROGRAMS).join("expected.json")).unwrap()).unwrap();
    for (name, expected) in cases.as_object().unwrap().iter().filter(|_| has_python()) {
        let (path, rules) = (format!("{PROGRAMS}/{name}"), expected["rule_set"].as_str());
        let with = |arguments: &[&str]| {
            let rules = rules.iter().flat_map(|rules| ["--rules", rules]);
            run(&arguments.iter().copied().chain([&*path, "--format", "json"]).chain(rules).collect::<Vec<_>>(), "")
        };
        if !expected["playtest"].is_null() {
            let report = with(&["playtest"]).json();
            assert!(allows(&expected["playtest"], &report["verdict"]), "{name}: {}", summary(&report));
        }
        let read = with(&["validate"]);
        assert!(allows(&expected["exit"], &read.code.into()), "{name}: {read:?}");
        for rule in expected["rules"].as_array().into_iter().flatten() {
            assert!(read.stdout.contains(&format!("{rule}")), "{name} lacks {rule}");
        }
    }
}

#[test]
fn a_fault_has_the_shortest_transcript_the_line_and_advice() {
    if has_python() {
        let folder = tempfile::tempdir().unwrap();
        write_game(
            folder.path(),
            &[("verb, _, noun = input('Now what? ').partition(' ')", "verb, noun = input('Now what? ').split(' ', 1)")],
        );
        insta::assert_snapshot!(run_in(folder.path(), &["playtest", "game.py"], "").stdout);
    }
}

#[test]
fn each_fault_is_found_without_a_design() {
    for (old, new, fault) in [
        ("len(bag) == 2", "len(bag) == 3", "shortest-win: with every item, the game ends just as"),
        ("len(bag) == 2", "bag == ['Rope', 'Old Lamp']", "any-order: the same items lose"),
        (
            "'The ogre runs off.' if len(bag) == 2",
            "'You win!' if len(bag) >= 1",
            "early-villain: the game can be won one item short",
        ),
        ("bag.append(rooms[here].pop('item'))", "bag.append(noun)", "item-twice: Rope can be taken twice"),
        (
            "noun == rooms[here].get('item'):\n        bag.append(rooms[here].pop('item'))",
            "noun in rooms[here].get('item', '?'):\n        bag.append(noun); rooms[here].pop('item', 0)",
            "bad-item: ",
        ),
        ("noun != 'item' and ", "", "bad-direction: `go item` moves the player to Rope"),
        ("# opening", "print('Type exit to stop.')", "advertised-commands: the instructions offer `exit`"),
    ] {
        if has_python() {
            let found = summary(&playtest(&[(old, new)], &["game.py"]));
            assert!(found.starts_with("fail") && found.contains(fault), "{new}: {found}");
        }
    }
}

#[test]
fn the_words_of_an_ending_count_only_as_far_as_they_are_plain() {
    let ending = "print('The ogre runs off.' if len(bag) == 2 else 'The ogre eats you.')";
    for (new, expected) in [
        ("print('The ogre eats you.' if len(bag) == 2 else 'You defeated the ogre.')", "fail; early-villain: meeting"),
        ("print('The ogre eats you.' if len(bag) == 2 else 'Victory!')", "inconclusive; early-villain: the win and"),
        ("print('You lost a shoe, and the ogre ran off.' if len(bag) == 2 else 'The ogre eats you.')", "pass"),
        ("if len(bag) == 2: print('You win!')\n        print('The ogre eats you.')", "fail; shortest-win: with every"),
        ("if len(bag) == 2: print('You win!')\n        print('Game over.')", "inconclusive; shortest-win: with every"),
        ("print('You win!' if len(bag) == 2 else 'The ogre eats you.')\n        print('Game over.')", "pass"),
    ] {
        assert_plays(&[(ending, new)], expected);
    }
}

#[test]
fn the_cause_is_named_where_it_can_be_seen() {
    let one_word = ("partition(' ')", "partition(' '); noun = noun.split(' ')[0]");
    assert_plays(&[one_word], "fail; shortest-win: the game cannot be won, and no command takes Old Lamp");
    let missing = "cannot run here: ModuleNotFoundError: No module named 'radnom' (did you mean 'random'?)";
    assert_plays(
        &[("# opening", "import radnom")],
        &format!("inconclusive; commands: at the start the program {missing}"),
    );
}

#[test]
fn the_program_is_found_in_a_folder() {
    if has_python() {
        let folder = tempfile::tempdir().unwrap();
        write_game(folder.path(), &[("len(bag) == 2", "len(bag) == 3")]);
        fs::write(folder.path().join("design.yaml"), "start: Hall\nrooms: {Hall: {}}").unwrap();
        fs::write(folder.path().join("test_game.py"), "import game # rooms").unwrap();
        let played = run_in(folder.path(), &["playtest", "."], "");
        assert!(played.code == 1 && played.stdout.contains("note: game.py was chosen"), "{played:?}");

        fs::remove_file(folder.path().join("game.py")).unwrap();
        fs::remove_file(folder.path().join("test_game.py")).unwrap();
        let refused = run_in(folder.path(), &["playtest", "."], "");
        assert!(refused.code == 2 && refused.stderr.contains("design.yaml is no program"), "{refused:?}");
    }
}

#[test]
fn what_a_real_terminal_allows_is_no_fault() {
    for opening in [
        "import os, sys\nos.isatty(sys.stdin.fileno()); sys.stdout.buffer.write(b'Hi\\n'); os.environ['USER']",
        "import sys\nprint('Press Enter.'); sys.stdin.read(1)",
        "help(len)",
        "import time\nend = time.time() + 30\nwhile time.time() < end: pass",
        "from colorama import Fore, init\ninit(); print(Fore.RED + 'Hello')",
    ] {
        assert_plays(&[("# opening", opening)], "pass");
    }
}

#[test]
fn an_item_that_is_only_counted_is_an_item_too() {
    let counts_the_rope =
        "if noun == 'Rope': ropes += 1; del rooms[here]['item']\n        else: bag.append(rooms[here].pop('item'))";
    let changes = [
        ("# opening", "ropes = 0"),
        ("len(bag) == 2", "len(bag) + ropes == 2"),
        ("bag.append(rooms[here].pop('item'))", counts_the_rope),
    ];
    assert_plays(&changes, "pass");
}

#[test]
fn the_program_set_also_asks_for_instructions_and_a_status() {
    let (arguments, instructions) =
        (["game.py", "--rules", "program"], ("# opening", "print('Commands: go north, get item')"));
    let shows_the_item = ("'with', bag)", "'with', bag, 'You see:', rooms[here].get('item'))");
    assert_says(&[instructions, shows_the_item], &arguments, "pass");
    assert_says(&[shows_the_item], &arguments, "fail; instructions: ");
    assert_says(&[instructions], &arguments, "fail; status: the status does not show the item");
}

#[test]
fn running_gives_the_other_commands_a_map_that_cannot_be_read() {
    let path = format!("{PROGRAMS}/if_chain_of_rooms.py");
    assert_eq!(run(&["validate", &path], "").code, 3);
    if has_python() {
        let report = &run(&["validate", &path, "--run", "--format", "json"], "").json()["results"][0];
        assert_eq!(report["winnable"], "yes");
        let design = run(&["import", &path, "--run"], "").stdout;
        assert_eq!(run(&["solve", "-"], design).code, 0);
        assert_eq!(run(&["validate", &path, "--run", "--start", "Nowhere"], "").code, 2);
    }
}

#[test]
fn each_check_has_a_lesson() {
    if has_python() {
        let report = playtest(&[], &["game.py", "--rules", "program"]);
        for name in report["checks"].as_array().unwrap().iter().map(|check| check["name"].as_str().unwrap()) {
            let lesson = run(&["explain", name], "");
            assert!(lesson.code == 0 && lesson.stdout.contains(name), "{lesson:?}");
        }
    }
}

#[test]
fn a_question_that_cannot_be_answered_is_no_fault() {
    let asks_a_sum = ("len(bag) == 2", "len(bag) == 2 and input('What is 17 times 3? ').encode() == b'51'");
    assert_plays(&[asks_a_sum], "inconclusive; shortest-win: no win was found, but the game asks something");
}

#[test]
fn a_command_is_found_from_what_the_program_compares_it_with() {
    let asks_a_sum = ("len(bag) == 2", "len(bag) == 2 and input('What is 17 times 3? ') == str(17 * 3)");
    assert_plays(&[asks_a_sum], "pass");
    let takes_by_number =
        ("noun == rooms[here].get('item')", "'item' in rooms[here] and noun == f'no. {len(here) * 7}'");
    assert_plays(&[takes_by_number], "pass");
}

#[test]
fn a_game_must_not_end_in_silence_or_crash_when_it_starts_again() {
    let forgets_to_ask =
        ("        print('Nothing", "        if here == 'Den' and verb != 'go': break\n        print('Nothing");
    assert_plays(&[forgets_to_ask], "fail");
    assert_plays(
        &[("        break", "        if input('Play again? (y/n) ') == 'y': main()\n        break")],
        "fail; bad-command: after `y`",
    );
}

#[test]
fn a_win_by_leaving_is_not_taken_for_no_win() {
    let leaves = "    if verb == 'exit':\n        print('You step outside.\\nThe sun is up.' if len(bag) == 2 else 'Bye.')\n        break\n    if verb == 'go'";
    assert_plays(
        &[("len(bag) == 2", "False"), ("    if verb == 'go'", leaves)],
        "inconclusive; shortest-win: no win was found, but leaving",
    );
}

#[test]
fn a_word_after_a_direction_is_no_wrong_move() {
    let ignores_the_rest = "words = input('Now what? ').split() + ['', '']\n    \
        verb, noun = ('go', words[0]) if words[0] in ('north', 'south', 'east', 'west') else (words[0], ' '.join(words[1:]).strip())\n    \
        quietly = words[1] == 'quietly'\n    if quietly and verb == 'go': print('Shh.')";
    assert_plays(&[("verb, _, noun = input('Now what? ').partition(' ')", ignores_the_rest)], "pass");
}

#[test]
fn a_placeholder_that_only_the_code_names_is_tried() {
    let changes =
        [("rooms[here].get('item')", "rooms[here].get('item', str(0))"), (".pop('item')", ".pop('item', noun)")];
    let starts_with_an_item = [("'east': 'Lair'}", "'east': 'Lair', 'item': 'Cup'}"), ("== 2", ">= 3")];
    assert_plays(&[changes, starts_with_an_item].concat(), "fail; bad-item: `get 0` puts `0` in the bag");
}

#[test]
fn a_locked_door_is_tried_again_before_a_one_way_exit() {
    let changes = [
        ("'east': 'Lair'}", "'east': 'Chute', 'south': 'Vault'},\n    'Vault': {'north': 'Hall', 'item': 'Gem'}"),
        ("'Lair': {", "'Chute': {'east': 'Lair', 'item': 'Cup'},\n    'Lair': {"),
        ("== 2", "== 4"),
        (
            "    if verb == 'go'",
            "    if here == 'Hall' and noun == 'south' and len(bag) < 2: continue\n    if verb == 'go'",
        ),
    ];
    assert_plays(&changes, "pass");
}
