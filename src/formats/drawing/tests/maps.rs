use super::*;
use crate::formats::drawing::words::key;

#[test]
fn each_case_is_read_as_it_is_labelled() {
    let cases: serde_json::Map<_, _> = serde_json::from_slice(&case("expected.json")).unwrap();
    for (name, expected) in &cases {
        let storyboard = name.starts_with("greenhouse").then(|| case("greenhouse_storyboard.md"));
        let reading = formats::read(name, &case(name), &Overrides { storyboard, ..Overrides::default() });
        if expected["may_refuse"] == true {
            assert!(reading.doubt.is_some() && reading.draft.is_none(), "{name}");
            continue;
        }
        let (drawn, text) =
            (&expected["drawn"], |value: &serde_json::Value| value.as_str().unwrap_or_default().to_owned());
        let rooms = drawn["rooms"].as_object().unwrap();
        let ways = rooms.iter().flat_map(|(from, room)| {
            room["exits"].as_object().unwrap().iter().map(move |(way, to)| format!("{from} {way} {}", text(to)))
        });
        assert_eq!(exits(&reading), ways.collect(), "{name}");
        let held: BTreeSet<_> =
            rooms.iter().map(|(name, room)| key(&format!("{name} {}", text(&room["item"])))).collect();
        assert_eq!(held, contents(&reading).iter().map(|it| key(it)).collect(), "{name}");
        assert_eq!(
            roles(&reading),
            [text(&drawn["start"]).as_str(), drawn["villain_room"].as_str().unwrap_or("Compost Bay")]
        );
        let rules: BTreeSet<_> = reading.diagnostics.iter().map(|fault| fault.rule.name().to_owned()).collect();
        assert_eq!(rules, expected["rules"].as_array().into_iter().flatten().map(text).collect(), "{name}");
    }
    assert_eq!(cases.len(), 10);
}

#[test]
fn a_box_may_name_its_item_in_many_ways() {
    let texts = [
        "Old Forge\nItem: Iron Sword",
        "Old Forge\n(item location: Iron Sword)",
        "Old Forge\nItem to collect: Iron Sword",
        "Old\nForge\nITEM - Iron\nSword",
        "Old Forge (Iron Sword)",
        "Old Forge\nIron Sword",
        "Old Forge “Iron Sword”",
        "Room: Old Forge\nItem 2: Iron Sword",
        "Old Forge(room #6)item(Iron Sword)",
        "Room 3\nOld Forge\nItem:\nIron Sword",
        "&lt;Old Forge&gt;\n&lt;Iron Sword&gt;\nroom3 (0, 2)",
        "2. Old Forge - Iron Sword",
        "Old Forge\nIron Sword\nNeed the key to enter",
    ];
    for text in texts {
        let reading = read_cells(&row_of(&["Hall\nStart", text, "Cave\nVillain"]));
        assert_eq!(contents(&reading), ["Hall", "Old Forge: Iron Sword", "Cave"], "{text}");
    }
}

#[test]
fn marks_are_no_part_of_a_name() {
    let starts = [
        "START\nHall",
        "Hall (starting room #1)",
        "Hall: start here",
        "Hall START",
        "Hall\n(Starting\nLocation)",
        "START\nYOU\nHall",
        "Hall\nStart Room\nItem: None",
    ];
    let lairs = [
        "VILLAIN\nCave",
        "Cave (Boss, room #4)",
        "Cave\nItem: Troll (villian)",
        "Cave\nTroll!",
        "Cave\nTroll\nItem: N/A",
        "END\nCave\nTroll",
    ];
    for (start, lair) in starts.into_iter().zip(lairs.into_iter().cycle()) {
        let reading =
            read_cells(&row_of(&[start, "Forge\nItem: Boss Key", "Attic\nItem: Rope", "Well\nItem: Cup", lair]));
        assert_eq!(
            contents(&reading),
            ["Hall", "Forge: Boss Key", "Attic: Rope", "Well: Cup", "Cave"],
            "{start} {lair}"
        );
        assert_eq!(roles(&reading), ["Hall", "Cave"], "{start} {lair}");
    }
}

#[test]
fn repeated_items_are_copies_and_repeated_rooms_are_numbered() {
    let reading = read_cells(&row_of(&["Hall\nStart", "Path\n(cat)", "Path\n(cat)", "Cave\nVillain"]));
    assert_eq!(contents(&reading), ["Hall", "Path: cat", "Path 2: cat", "Cave"]);
    assert!(reading.design().is_some() && world(&reading).items.iter().all(|item| item.copies == 2));
    assert_eq!(reading.drawing.unwrap().doubts, ["A box has no name of its own, so it was called Path 2."]);
}

#[test]
fn a_single_arrow_is_one_way_only_among_pairs() {
    let cells = row_of(&["Hall\nStart", "Forge\nSword", "Attic\nRope", "Cave\nVillain"]);
    assert!(exits(&read_cells(&cells)).contains("Cave west Attic"));
    let paired = exits(&read_cells(&[cells, arrow("r1", "r0", ""), arrow("r2", "r1", "")].concat()));
    assert!(paired.contains("Attic east Cave") && !paired.contains("Cave west Attic"));
}

#[test]
fn two_doors_on_one_side_conflict_at_their_shapes() {
    let rooms = [
        shape("a", "Hall\nStart", "", [0, 0, 300, 60]),
        room("b", "Forge\nSword", 0, 1),
        room("c", "Cave\nVillain", 1, 1),
    ];
    let reading = read_cells(&[rooms.concat(), arrow("a", "b", ""), arrow("a", "c", "")].concat());
    assert_eq!(
        messages(&reading),
        ["Hall has two doors on its south side, so going south could lead to Forge or to Cave"]
    );
    assert_eq!(
        reading.source.locate(reading.diagnostics[0].span).to_string(),
        "page 1, at the arrow from Hall to Cave"
    );
}

#[test]
fn the_drawing_counts_against_a_label_unless_the_arrow_slants() {
    let with = |column, label| {
        read_cells(&[three_rooms(), room("d", "Well\nCup", column, 1), arrow("r0", "d", label)].concat())
    };
    assert_eq!(messages(&with(0, "West")), ["the arrow from Hall to Well points south, but its label says west"]);
    assert!(exits(&with(0, "West")).contains("Hall south Well"));
    assert!(
        exits(&with(-1, "West")).contains("Hall west Well") && exits(&with(-1, "South")).contains("Hall south Well")
    );
    assert!(exits(&with(-1, "Southwest")).contains("Well northeast Hall"));
}

#[test]
fn doors_may_be_lines_with_corners_or_gaps_in_walls_or_words() {
    let rooms =
        [room("a", "Hall\nStart", 0, 0), room("b", "Forge\nSword", 1, 0), room("c", "Cave\nVillain", 2, 0)].concat();
    let both = |door: &dyn Fn(i32) -> String| [rooms.clone(), door(0), door(200)].concat();
    let touching = (0..)
        .zip(["Hall\nStart", "Forge\nSword", "Cave\nVillain"])
        .map(|(at, text)| shape("", text, "", [at * 100, 0, 100, 60]));
    let drawings = [
        both(&|x| line([x + 130, 30], [x + 170, 30])),
        both(&|x| shape("", "", "", [x + 100, 25, 100, 10])),
        both(&|x| shape("", "East / West", "text", [x + 120, 20, 60, 20])),
        both(&|x| line([x + 70, 60], [x + 150, 150]) + &line([x + 150, 150], [x + 230, 60])),
        touching.chain([95, 195].map(|x| shape("", "", "", [x, 15, 10, 30]))).collect(),
    ];
    for cells in drawings {
        assert_eq!(exits(&read_cells(&cells)), exits(&read_cells(&three_rooms())), "{cells}");
    }
}

#[test]
fn a_mark_may_stand_outside_its_box_and_a_legend_is_no_room() {
    let notes = [
        shape("s", "Start", "text", [220, -30, 60, 20]),
        shape("v", "Villain", "ellipse", [420, 150, 50, 20]),
        arrow("v", "r2", ""),
        room("k", "Legend\nGreen: start\nRed: villain", 0, 1),
        shape("f", "", "", [-50, -80, 900, 500]),
    ];
    let reading = read_cells(&(row_of(&["Hall", "Forge", "Cave", "Attic\nRope"]) + &notes.concat()));
    assert_eq!((roles(&reading), contents(&reading).len()), (["Forge", "Cave"], 4));
}

#[test]
fn a_map_that_falls_apart_beside_a_loose_arrow_has_no_verdict() {
    let cells = [three_rooms(), room("d", "Well\nItem: Cup", 1, 1), line([230, 70], [-90, 190])].concat();
    assert!(matches!(doubt(&read_cells(&cells)), Some(MapDoubt::LooseArrow(_))));
}

#[test]
fn a_flowchart_a_sample_and_a_blank_are_never_the_map() {
    let flowchart = row_of(&["Start", "Ask for a direction", "Valid?", "New room", "End"]);
    let sample = row_of(&[
        "Great Hall\nStart",
        "Library\nBook",
        "Gallery\nShield",
        "Bedroom\nArmor",
        "Dungeon\nSword",
        "Cellar\nHelmet",
        "Kitchen\nKnife",
        "Dining Room\nDragon",
    ]);
    let (own, blank) = (three_rooms(), row_of(&["Room name\nItem name"; 8]));
    let other = row_of(&["Porch\nStart", "Den\nHat", "Loft\nVillain"]);
    let of = |pages: &[(&str, &str)]| read("map.drawio", drawio(pages).as_bytes());
    assert_eq!(roles(&of(&[("1", &flowchart), ("2", &sample), ("Example", &other), ("4", &own)])), ["Hall", "Cave"]);
    assert_eq!(doubt(&of(&[("1", &flowchart)])), Some(MapDoubt::NoMap));
    assert_eq!(doubt(&of(&[("1", ""), ("2", &sample)])), Some(MapDoubt::OnlySample));
    assert_eq!(doubt(&of(&[("1", &blank), ("2", &sample)])), Some(MapDoubt::Blank));
    assert_eq!(doubt(&of(&[("1", &own), ("2", &other)])), Some(MapDoubt::SeveralMaps(1, 2)));
}

#[test]
fn a_table_may_have_a_row_for_each_room() {
    let table = |rows: &[&str]| {
        let cell = |text: &str| format!("<tc><p><t>{text}</t></p></tc>");
        let row = |row: &&str| format!("<tr>{}</tr>", row.split('|').map(cell).collect::<Vec<_>>().concat());
        read("map.docx", &docx(&format!("<tbl>{}</tbl>", rows.iter().map(row).collect::<Vec<_>>().concat())))
    };
    let by_column = table(&[
        "Room|Item|East|West",
        "Hall (start)|None|Forge|-",
        "Forge|Sword|Cave|Hall",
        "Cave|Villain: Troll||Forge",
    ]);
    let in_words = table(&[
        "Room|Exits|Item",
        "Hall (start)|east to Forge|",
        "Forge|East: Cave, West: Hall|Sword",
        "Cave|West - Forge|",
    ]);
    for reading in [by_column, in_words] {
        assert_eq!(exits(&reading), exits(&read_cells(&three_rooms())));
        assert_eq!((contents(&reading)[1].as_str(), roles(&reading)), ("Forge: Sword", ["Hall", "Cave"]));
    }
    let mistyped = table(&["Room|East", "Hall (start)|Cave", "Cave (villain)|Atic"]);
    assert_eq!(messages(&mistyped), ["Cave has an exit to `Atic`, and no room has that name"]);
}

#[test]
fn word_may_write_its_shapes_in_vml() {
    let rect = |(at, text)| {
        format!(
            r#"<rect style="margin-left:{}in;width:72pt;height:40pt"><textbox><p><t>{text}</t></p></textbox></rect>"#,
            2 * at
        )
    };
    let rooms: Vec<_> = (0..).zip(["Hall (start)", "Forge (Sword)", "Cave (villain)"]).map(rect).collect();
    let doors =
        r##"<line from="75pt,20pt" to="140pt,20pt"/><shape type="#_x0000_t32" style="left:3in;top:20pt;width:1in"/>"##;
    let reading = read("map.docx", &docx(&format!("<p><r><pict>{}{doors}</pict></r></p>", rooms.concat())));
    assert_eq!(exits(&reading), exits(&read_cells(&three_rooms())));
}

#[test]
fn names_typed_over_the_courses_blank_picture_get_its_doors() {
    use crate::formats::drawing::open::{self, Content};

    let Ok(Content::Sketch(mut sketch)) = open::open(&case("orchard_over_picture.docx")) else { panic!() };
    // The case has a likeness of the picture, which is not the course's to the byte.
    sketch.pages[0].pictures[0].sha256 = Some(super::super::map::BLANK_MAP_SHA256.into());
    let plan = super::super::map::find(&sketch, &super::super::map::WordPairs::default()).unwrap();
    let from_barn = plan.exits.iter().filter(|exit| plan.name(exit.from) == "Cider Barn");
    let from_barn: BTreeSet<_> = from_barn.map(|exit| (exit.direction.name(), plan.name(exit.to))).collect();
    assert_eq!(
        from_barn,
        [("north", "Pear Walk"), ("west", "Farm Gate"), ("east", "Pump House"), ("south", "Seed Shed")].into()
    );
    assert_eq!(plan.exits.len(), 14);
}
