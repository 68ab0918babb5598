use super::*;
use crate::formats::drawing::prose::Procedures;
use crate::formats::drawing::{self, Paper, Presence};

/// Nothing is marked, and every room but two has a line that may be an item.
fn unmarked() -> String {
    row_of(&["Hall", "Forge\nSword", "Attic\nRope", "Cave\nGrey Troll", "Well\nCup", "Porch"])
}

#[test]
fn the_prose_settles_what_the_map_leaves_open() {
    let stories = [
        "You start in the Hall. Take the sword from the forge, and then defeat the Grey Troll.",
        "## Rooms\n1. Hall — Start room\n2. Cave (Villain Room)",
        "Rooms are Porch, Hall (starting room), Forge. The villain is the Grey Troll.",
        "The Hall is the starting point. The villain's room is the Cave.",
        "You wake up in the hall.\n\n## Villain\nThe Grey Troll, who hates the Rope.",
    ];
    for story in stories {
        let reading = read_with_story(&unmarked(), story);
        assert_eq!((roles(&reading), doubt(&reading)), (["Hall", "Cave"], None), "{story}");
        assert_eq!(world(&reading).villain.as_ref().unwrap().name, "Grey Troll");
    }
}

#[test]
fn a_villain_may_have_company() {
    let cells = row_of(&["Hall", "Forge\nSword", "Cave\nTroll with the Prince"]);
    assert_eq!(roles(&read_with_story(&cells, "You need help to fight Troll, the Sword above all.")), ["Hall", "Cave"]);
}

#[test]
fn prose_that_only_mentions_a_room_settles_nothing() {
    let stories = [
        "",
        "To defeat the villain, find the Sword in the Forge.",
        "Fight the villain with the Sword. In the Attic, start looking for the Rope.",
        "The game does not start in the Porch, and the villain is not in the Well.",
        "Get the Cup to fight Bob, the Sword from the Forge and the Rope from the Attic.",
        "Rooms: Hall, Start room, Porch, Villain room",
        "## Pseudocode\nSTART in Porch",
    ];
    for story in stories {
        let reading = read_with_story(&unmarked(), story);
        assert_eq!((roles(&reading), doubt(&reading)), (["?", "?"], Some(MapDoubt::NoStartOrVillain)), "{story}");
    }
}

#[test]
fn the_only_reading_that_fits_is_taken_and_no_other() {
    let of = |texts: &[&str]| read_cells(&row_of(texts));
    assert_eq!(roles(&of(&["Hall\nStart", "Forge\nSword", "Cave"])), ["Hall", "Cave"]);
    assert_eq!(roles(&of(&["Hall", "Forge\nSword", "Cave\nVillain"])), ["Hall", "Cave"]);
    assert_eq!(doubt(&of(&["Hall\nStart", "Forge\nSword", "Cave\nTroll"])), Some(MapDoubt::NoVillain));
    assert_eq!(doubt(&of(&["Hall", "Forge", "Cave\nVillain"])), Some(MapDoubt::NoStart));
    assert_eq!(
        doubt(&of(&["Hall\nStart", "Forge\nStart", "Cave\nVillain"])),
        Some(MapDoubt::SeveralStarts("Hall or Forge".into()))
    );
}

#[test]
fn the_room_that_is_left_is_not_taken_against_the_prose() {
    let cells = row_of(&["Hall\nStart", "Cave\nItem: Sword", "Attic\nItem: Rope", "Well\nItem: Cup", "Porch"]);
    let reading = read_with_story(&cells, "The villain waits in the Cave.");
    assert_eq!(doubt(&reading), Some(MapDoubt::SeveralVillains("Cave or Porch".into())));
    let notes = read_cells(&cells).notes;
    assert_eq!(notes[1..], ["play starts in Hall", "the villain waits in Porch, the only room left with no item"]);
}

#[test]
fn the_user_has_the_last_word() {
    let of = |start: &str, villain: &str| {
        let overrides = Overrides { start: Some(start.into()), villain: Some(villain.into()), storyboard: None };
        formats::read("map.drawio", drawio(&[("Map", &three_rooms())]).as_bytes(), &overrides)
    };
    assert_eq!(roles(&of("cave", "HALL")), ["Cave", "Hall"]);
    assert_eq!(of("Hall", "Hall").doubt, Some(Doubt::StartIsVillain));
    assert_eq!(
        of("Hall", "Moon").doubt,
        Some(Doubt::NoSuchRoom { given: "Moon".into(), rooms: "Hall, Forge and Cave".into() })
    );
}

#[test]
fn the_theme_and_the_story_are_the_students_own_words() {
    let told = |story| {
        let design = read_with_story(&three_rooms(), story).draft.unwrap();
        [design.theme, design.story].map(Option::unwrap_or_default)
    };
    assert_eq!(
        told("**Theme:**\n\nA mine\n\n**Storyline:** Get out.\n\n## Rooms\nAt least eight."),
        ["A mine", "Get out."]
    );
    assert_eq!(told("Theme: A mine\n## Story\nGet out.\nHall\tForge\t\n| Forge | Cave |"), ["A mine", "Get out."]);
    let paragraph = "You are lost in a mine. Find the sword and beat the troll.";
    assert_eq!(told(paragraph), ["You are lost in a mine.", paragraph]);
    assert_eq!(
        told("[Write a paragraph here that tells the theme and the story of your game.]\nTheme: TODO: say"),
        ["", ""]
    );
}

#[test]
fn the_lists_of_a_storyboard_are_compared_with_the_map() {
    let cells = row_of(&["Hall\nStart", "Forge\nSword", "Attic\nRope", "Well\nCup", "Cave\nVillain"]);
    let story =
        "## Rooms\n- Hall\n- The Forge\n- Atic\n- Garden\n- Cave\n## Items\n1. Sword — Attic\n2. Rope\n3. Cup (Well)";
    assert_eq!(
        messages(&read_with_story(&cells, story)),
        [
            "the storyboard lists the room `Garden`, which the map does not show",
            "the map shows the room Well, which the storyboard does not list",
            "the storyboard puts Sword in Attic, but the map shows it in Forge",
        ]
    );
}

#[test]
fn a_file_says_what_it_holds() {
    let procedures = |bytes: &[u8]| Paper::read("file", bytes).map(|paper| paper.procedures);
    let found = Procedures { moving: Presence::Found, getting: Presence::Found };
    for name in ["bakery_many_anchors.docx", "observatory_slides.pptx"] {
        assert_eq!((procedures(&case(name)), drawing::holds_map(&case(name))), (Ok(found), true), "{name}");
    }
    for name in ["railway_compressed.drawio", "greenhouse_storyboard.md"] {
        assert_eq!(procedures(&case(name)), Ok(Procedures::default()), "{name}");
    }
    let moving = b"INPUT direction\nIF there is an exit that way\n  SET room TO that room";
    assert_eq!(procedures(moving), Ok(Procedures { getting: Presence::Missing, ..found }));
    let pasted = docx(
        "<p><t>Flowchart to Get an Item</t></p><p><inline><graphic><graphicData><pic/></graphicData></graphic></inline></p>",
    );
    assert_eq!(procedures(&pasted), Ok(Procedures { moving: Presence::Possible, getting: Presence::Possible }));
    assert!(!drawing::holds_map(&case("circus_picture_only.docx")));
}

/// The words and marks that the readers of labels and of prose look for, and letters that change length in lower case.
const SOUP: &str = "(Hall|Forge|Cave|Sword|Grey Troll|[Ss]tart|[Vv]illain|Item|room|in|the|defeat|North|to|TODO|IF|no\
    |İ|ß|é|“|”|◆|–|#|## Rooms|## Villain|<!--|-->|```|[-:;,.!()|*=\t\n ]| | | ){0,60}";

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config::with_cases(48))]

    #[test]
    fn any_label_and_any_prose_can_be_read(label in SOUP, story in SOUP) {
        let reading = read_with_story(&row_of(&["Hall", &label.replace('<', "&lt;"), "Cave\nGrey Troll"]), &story);
        proptest::prop_assert!(reading.draft.is_some() || reading.doubt.is_some(), "{reading:?}");
        for name in ["storyboard.md", "move.pseudo"] {
            let paper = Paper::read(name, story.as_bytes()).unwrap();
            proptest::prop_assert!(paper.unfinished.len() <= story.matches("TODO").count());
        }
    }
}
