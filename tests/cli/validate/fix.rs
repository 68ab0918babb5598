//! `validate --fix`

use std::fs;

use super::{case, clean_but};
use crate::support::{Run, run_in};

fn fix(bytes: &[u8]) -> (Run, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.yaml"), bytes).unwrap();
    let output = run_in(folder.path(), &["validate", "--fix", "game.yaml"], "");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "a temporary file was left behind");
    (output, fs::read(folder.path().join("game.yaml")).unwrap())
}

#[test]
fn it_mends_every_clear_slip_and_keeps_comments_encoding_and_line_endings() {
    let clean = clean_but("item: Seal", "item: Seal   # très important").replace('\n', "\r\n");
    let typos = clean
        .replace("east: Cloister", "eats: Cloistre")
        .replace("villain:", "villian:")
        .replace("item: Coin", "item:Coin")
        .replace("north: Café", "north: Cafe");
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
    ];
    for encode in encodings {
        let (output, fixed) = fix(&encode(&typos));
        assert_eq!(fixed, encode(&clean), "{output:?}");
        assert_eq!(
            output.stdout,
            "fixed game.yaml:5: change `villian` to `villain`\n\
             fixed game.yaml:10: change `Cafe` to `Café`\n\
             fixed game.yaml:21: put a space after the colon\n\
             fixed game.yaml:23: change `Cloistre` to `Cloister`\n\
             fixed game.yaml:23: change `eats` to `east`\n\
             passed game.yaml: 8 rooms, 6 items, winnable, no dead ends\n"
        );
    }
}

#[test]
fn it_mends_punctuation() {
    let clean = case("forms/clean.yaml");
    for typo in [
        case("forms/colon-in-story.yaml"),
        case("forms/hash-cuts-a-name.yaml"),
        clean.replace("  ", "\t"),
        format!("```yaml\n{clean}```\n"),
    ] {
        let (output, _) = fix(typo.as_bytes());
        assert!(output.code == 0 && output.stdout.starts_with("fixed"), "{output:?}");
    }
}

#[test]
fn it_leaves_alone_what_has_more_than_one_answer() {
    for design in [
        clean_but("east: Cloister", "east: Garden"),
        clean_but("east: Cloister", "east: Cloisters").replace("Arcade", "Cloistery"),
        clean_but("start:", "limits: {turns: 5}\nstart:"),
        case("forms/tab-indent.yaml"),
        case("forms/room-twice.yaml"),
    ] {
        let (output, after) = fix(design.as_bytes());
        assert_eq!((output.code, String::from_utf8(after).unwrap()), (1, design));
    }
}

#[test]
fn it_only_suggests_what_could_change_the_game() {
    let design = |hall: &str, nave: &str| {
        format!("start: Hall\nrooms:\n  Hall: {{north: Nave, {hall}}}\n  Nave: {{{nave}}}\n  Stable:\n")
    };
    for design in [
        design("south: Cave", ""),
        design("south: Nvae", ""),
        design("south: Hlal", ""),
        design("", "east: Table"),
        design("forth: Stable", "").replace("north: Nave", "west: Nave"),
    ] {
        let (output, after) = fix(design.as_bytes());
        assert_eq!(String::from_utf8(after).unwrap(), design);
        assert!(output.stdout.contains("Did you mean") && !output.stdout.contains("`--fix` will"), "{output:?}");
    }
    assert!(fix(design("", "east: Stabel").as_bytes()).0.stdout.starts_with("fixed"));
}

#[test]
fn it_never_makes_one_thing_of_a_list() {
    let design = |room: &str| format!("start: Hall\nrooms:\n  Hall: {{{room}}}\n");
    for list in ["item: Salt, Pepper", "items: Salt, Pepper"].map(design) {
        let (output, after) = fix(list.as_bytes());
        assert_eq!(String::from_utf8(after).unwrap(), list);
        assert!(output.stdout.contains(": [Salt, Pepper]`"), "{output:?}");
    }
    let (_, after) = fix(design("description: Cold, and dark").as_bytes());
    assert_eq!(String::from_utf8(after).unwrap(), design("description: \"Cold, and dark\""));
}

#[test]
fn it_mends_a_thousand_typos_of_any_kind() {
    let design = |exit: &str| {
        let room = |n: usize| format!("  Room number {n}: {{item: i{n}, {exit} number {}}}\n", n + 1);
        format!("start: Room number 0\nrooms:\n{}  Room number 1000:\n", (0..1_000).map(room).collect::<String>())
    };
    for typo in ["east: Rom", "esat: Room", "east:Room"] {
        assert!(fix(design(typo).as_bytes()).1 == design("east: Room").as_bytes(), "{typo}");
    }
}

#[cfg(unix)]
#[test]
fn it_writes_through_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real.yaml"), folder.path().join("link.yaml"));
    fs::write(&real, case("forms/mistyped-room.yaml")).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    assert_eq!(run_in(folder.path(), &["validate", "--fix", "link.yaml"], "").code, 0);
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&real).unwrap(), case("forms/clean.yaml"));
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_file_that_is_something_else_is_named_and_never_edited() {
    let folder = tempfile::tempdir().unwrap();
    let source = "#include <string>\nint main() { std::string s; }\n";
    for name in ["hello.cpp", "hello.yaml"] {
        std::fs::write(folder.path().join(name), source).unwrap();
        let output = crate::support::run_in(folder.path(), &["validate", "--fix", name], "");
        assert!(output.code == 1 && output.stdout.contains("C++ source code"), "{output:?}");
        assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), source);
    }
}

#[test]
fn a_first_word_that_is_also_a_key_does_not_make_a_design() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("Villain.cpp", "#include \"Villain.hpp\"\nVillain::Villain() { std::string name; }\n"),
        ("rooms.txt", "#include <map>\nRooms::Rooms() {}\n"),
        ("README.md", "# My game\nTheme: a hotel\nRooms: 8\nVillain: a ghost, who comes at 10:30\n"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
        let output = crate::support::run_in(folder.path(), &["validate", "--fix", name], "");
        assert!(output.code == 1 && output.stdout.contains("this is "), "{output:?}");
        assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}
