//! Files as people really save and mistype them.

use super::{case, clean_but, edited, findings, result};
use crate::support::run;

#[test]
fn harmless_forms_solve_just_as_the_clean_file_does() {
    let clean = case("forms/clean.yaml");
    let solution = run(&["solve", "-"], clean.clone()).stdout;
    assert_eq!(solution.lines().count(), 18);
    for form in [
        clean.replace('\n', "\r"),
        clean.replace('\n', "\n\t\n"),
        format!("%YAML 1.2\n---\n{clean}...\n"),
        format!("---\n---\n{clean}---\n# the end\n"),
        clean_but("item: Coin", "item: [Coin]"),
        clean_but("item: Coin", "items: Coin"),
        clean_but("item: Coin", "items:\n      – ‘Coin’"),
        clean_but("item: Coin", "item: Co\u{200b}in"),
        clean_but("east: Cloister", "- east: Cloister"),
        clean_but("east: Cloister", "east: {To: Cloister, One Way: no}"),
        clean_but("item: Seal", "<<: &shared {item: Seal, description: Cold.}\n    description: Colder."),
        clean_but("start: Square", "start: &first Square").replace("south: Square", "south: *first"),
    ] {
        assert_eq!(findings(&result("pitch", form.clone())), [""; 0], "{form}");
        assert_eq!(run(&["solve", "-"], form.clone()).stdout, solution, "{form}");
    }
}

#[test]
fn each_slip_gets_one_finding_that_names_it() {
    for (old, new, finding) in [
        ("item: Coin", "item:Coin", "syntax 21:9 there is no space after this colon"),
        ("start: Square", "start:Square", "syntax 4:6 there is no space after this colon"),
        ("north: Café,", "north:Café,", "syntax 10:18 there is no space after this colon"),
        ("  Fountain:", "  Fountain", "syntax 20:3 this line has no colon"),
        ("  Fountain:", " Fountain:", "syntax 20:2 this line does not line up with the lines before it"),
        ("  Cloister:", "  Stall #2:", "syntax 24:3 this name is cut short by `#`, which starts a comment"),
        (
            "item: Coin",
            "item: Key #2",
            "cut-by-comment 21:11 this is cut short by `#`, which starts a comment, so it reads as `Key`",
        ),
        ("item: Coin", "items:\n      -Coin", "syntax 22:7 there is no space after this dash"),
        ("item: Coin", "items: Coin, Cup", "bad-value 21:12 this list has no brackets"),
        ("item: Coin", "item: \"Coin", "syntax 21:11 this quote is never closed"),
        ("item: Coin", "item: 'Mayor's'", "syntax 21:18 the text goes on after its closing quote or bracket"),
        ("item: Coin", "item: &Coin", "syntax 21:11 `&` has a special meaning at the start of a YAML value"),
        ("item: Coin", "item: !Old Coin", "syntax 21:11 `!` has a special meaning at the start of a YAML value"),
        ("item: Coin", "item: \x1bCoin", "syntax 21:11 there is an invisible control character here"),
        (
            "item: Seal",
            "{item: Seal, description: Cold, dark}",
            "syntax 25:31 inside `{ }` a comma ends a value, so this text is split",
        ),
        ("    item: Seal", "  item: Seal", "bad-value 25:3 `item` is lined up with the rooms, and not inside one"),
        ("east: Arcade}", "east: Arcade", "syntax 11:7 a comma or a closing `}` is missing before this"),
        ("east: Cloister", "east: None", "missing-key 23:7 this exit leads nowhere"),
        ("east: Cloister", "east: Cloistre", "unknown-room 23:13 there is no room called `Cloistre`"),
        ("east: Cloister", "eats: Cloister", "unknown-direction 23:7 `eats` is not a direction"),
        ("  Café:", "  Cafe:", "unknown-room 10:20 there is no room called `Café`"),
        ("item: Coin", "itme: Coin", "unknown-key 21:5 `itme` is not a key of a room"),
        ("item: Coin", "treasure: Coin", "unknown-key 21:5 `treasure` is not a key of a room"),
        ("villain:", "villian:", "unknown-key 5:1 `villian` is not a key of a pitch"),
        ("rooms:", "locations:", "unknown-key 8:1 `locations` is not a key of a pitch"),
        ("room: Counting House", "room: Square", "bad-value 7:9 the game starts in Square, where The Auditor waits"),
        ("start: Square\n", "", "missing-key 1:1 the design has no `start`"),
        (
            "title:",
            "format: 2\ntitle:",
            "bad-value 1:9 this design is in format 2, and this Roomwright reads only format 1",
        ),
        ("title:", "```yaml\ntitle:", "syntax 1:1 a code fence was pasted along with the design"),
        ("start:", "---\nstart:", "syntax 5:1 a second YAML document starts here, and a file holds only one"),
    ] {
        assert_eq!(findings(&result("pitch", clean_but(old, new))), [finding]);
    }
}

#[test]
fn all_faults_come_in_one_run() {
    let design =
        clean_but("east: Cloister", "east: Cloistre").replace("theme:", "# theme:").replace("    item: Seal\n", "");
    let rules: Vec<String> =
        findings(&result("pitch", design)).iter().map(|found| found.split(' ').next().unwrap().into()).collect();
    assert_eq!(rules, ["missing-story", "too-few-items", "unknown-room", "room-without-item"]);
}

#[test]
fn a_slip_inside_a_phrase_is_underlined_on_the_word() {
    for (old, new, underlined, help) in [
        ("not has Lamp", "not has Lmap", "Lmap", "Did you mean `Lamp`?"),
        ("gas += 5", "gas =- 5", "=-", "Did you mean `gas -= 5`?"),
        ("gas += 5", "gas++", "++", "Did you mean `gas += 1`?"),
        ("not called", "not caled", "caled", "Did you mean `called`?"),
        ("not has Lamp", "Lamp", "Lamp", "Did you mean `has Lamp`?"),
        ("not has Lamp", "have Lamp", "have", "Did you mean `has Lamp`?"),
        ("not has Lamp", "gas = 3", "=", "Did you mean `gas == 3`?"),
        ("give Lamp", "giev Lamp", "giev", "Did you mean `give Lamp`?"),
        ("go Bunk", "go north", "north", "The effect `go` takes a room, not a direction."),
    ] {
        let design = edited("quests/mine.yaml", old, new);
        let result = result("none", design.clone());
        let [found] = &result["diagnostics"].as_array().unwrap()[..] else { panic!("{result}") };
        let at = |key: &str| found[key].as_u64().unwrap() as usize - 1;
        assert_eq!(&design.lines().nth(at("line")).unwrap()[at("column")..at("end_column")], underlined);
        assert_eq!(found["help"], help);
    }
}

#[test]
fn an_action_may_not_hide_a_command_in_any_draw() {
    let design = "start: A\nrandom: {cure: [Hope, Gem]}\nrooms: {A: {item: Gem, actions: {name: get $cure, do: win}}}";
    let hidden = "bad-value 3:40 an action cannot be called `get Gem`, since that is a built-in command";
    assert_eq!(findings(&result("none", design)), [hidden]);
}

#[test]
fn positions_stay_right_after_decoding() {
    let design = clean_but("west: Bookstall", "west: Bookstal")
        .replace("north: Café", "north: “Café”")
        .replace("    ", "\u{a0}\u{a0}\u{a0}\u{a0}");
    let utf16: Vec<u8> =
        format!("\u{feff}{}", design.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [design.clone().into_bytes(), utf16, encoding_rs::WINDOWS_1252.encode(&design).0.into_owned()] {
        assert_eq!(findings(&result("pitch", bytes)), ["unknown-room 10:34 there is no room called `Bookstal`"]);
    }
}

#[test]
fn a_document_is_named_for_what_it_is() {
    for (bytes, name) in [
        (&b"PK\x03\x04..."[..], "Word"),
        (b"\xd0\xcf\x11\xe0", "Word"),
        (b"%PDF-1.7", "PDF"),
        (b"{\\rtf1", "RTF"),
        (b"\x89PNG\0\0", "binary"),
    ] {
        assert!(findings(&result("pitch", bytes))[0].contains(name), "{name}");
    }
}
