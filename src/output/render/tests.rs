use super::*;
use crate::output::layout;
use crate::testing;

fn all_kinds() -> Vec<Design> {
    let shipped = [
        include_str!("../../../designs/sunken-bell.yaml"),
        include_str!("../../../designs/room-service.yaml"),
        include_str!("../../../designs/friendly-cavern.yaml"),
    ];
    let cases = ["quests", "relics", "tangles"].into_iter().flat_map(testing::cases);
    cases.map(|(_, design)| design).chain(shipped.map(testing::design)).collect()
}

fn text(design: &Design, options: Options, file: &str) -> String {
    String::from_utf8(Renderer::new(design, options).unwrap().file(file).unwrap()).unwrap()
}

/// Each arrow of the dependency chart, by the names at its ends.
fn dependencies(yaml: &str) -> BTreeSet<String> {
    let picture = puzzles::draw("", &testing::world(yaml)).picture;
    picture
        .links
        .iter()
        .map(|link| format!("{} > {}", picture.shapes[link.from].name, picture.shapes[link.to].name))
        .collect()
}

#[test]
fn in_no_picture_does_a_line_run_through_a_shape_or_a_shape_overlap_another() {
    for design in all_kinds().into_iter().chain(testing::cases("maps").into_iter().map(|(_, design)| design)) {
        let renderer = Renderer::new(&design, Options::default()).unwrap();
        for chart in (0..renderer.procedures.len()).map(Chart::Flow).chain([Chart::Map, Chart::Puzzles, Chart::Classes])
        {
            renderer.drawn(chart, |drawing| drawing.picture.assert_tidy(&drawing.title));
        }
    }
}

#[test]
fn a_flowchart_has_the_steps_of_its_pseudocode_and_two_answers_to_each_question() {
    use crate::output::layout::Role;
    for procedure in all_kinds().iter().flat_map(|design| procedures(design, true)) {
        let (picture, title) = (crate::output::layout::flowchart(&procedure), &procedure.title);
        let lines = procedure.pseudocode();
        let is_structure = |line: &&PseudocodeLine| {
            ["END IF", "END WHILE", "ELSE", "REPEAT"].contains(&line.text.as_str()) || line.depth == 0
        };
        let steps = picture.shapes.iter().filter(|shape| !["Start", "End"].contains(&shape.name.as_str()));
        assert_eq!(steps.count(), lines.iter().filter(|line| !is_structure(line)).count(), "{title}");
        for (number, shape) in picture.shapes.iter().enumerate() {
            let leaving = picture.links.iter().filter(|link| link.from == number);
            let mut answers: Vec<_> = leaving.map(|link| link.labels[0].as_ref().map_or("", |it| &it.name)).collect();
            answers.sort_unstable();
            let expected: &[&str] = match shape.role {
                Role::Decision => &["No", "Yes"],
                Role::Terminator | Role::Loss if number > 0 => &[],
                _ => &[""],
            };
            assert_eq!(answers, expected, "{title}: {}", shape.name);
            assert_eq!(picture.links.iter().any(|link| link.to == number), number > 0, "{title}: {}", shape.name);
        }
    }
}

#[test]
fn the_dependency_chart_follows_locks_and_leaves_out_what_leads_nowhere() {
    let yaml = "
start: Hall
flags: [lit]
rooms:
  Hall:
    items: [Key, Sock]
    exits: {north: {to: Vault, when: has Key}, east: Pit}
    actions: [{name: light lamp, do: set lit}, {name: whistle}, {name: leave, when: [has Gem, has Bone], do: win}]
  Vault: {item: Gem}
  Pit: {item: Bone, on_enter: [{when: not lit, do: go Hall}]}";
    let expected = [
        "◆ Key > go north",
        "go north > ◆ Gem",
        "◆ Gem > leave",
        "light lamp > lit",
        "lit > get into Pit",
        "get into Pit > ◆ Bone",
        "◆ Bone > leave",
        "leave > Win",
    ];
    assert_eq!(dependencies(yaml), expected.map(String::from).into());
}

#[test]
fn without_spoilers_no_file_names_an_item_or_the_villain() {
    let design = testing::design(
        "
start: Hall
villain: {name: Zorgon, room: Den}
limits: {carry: 3}
rooms:
  Hall: {item: Xylophone, exits: {north: {to: Den, when: has Xylophone}}, actions: [{name: dig, do: give Quince}]}
  Den:
items: {Quince: }",
    );
    for spoilers in [true, false] {
        let renderer = Renderer::new(&design, Options { spoilers, ..Options::default() }).unwrap();
        let texts = renderer.files().into_iter().filter(|name| ![".png", ".docx"].iter().any(|it| name.ends_with(it)));
        let all: String = texts.map(|name| String::from_utf8(renderer.file(&name).unwrap()).unwrap()).collect();
        for secret in ["Zorgon", "Xylophone", "Quince", "VILLAIN", "walkthrough", "is Den"] {
            assert_eq!(all.contains(secret), spoilers, "{secret}");
        }
    }
}

#[test]
fn the_route_numbers_each_visit_in_order() {
    let design = testing::design(
        "start: A\nvillain: {room: C}\nrooms: {A: {east: B, west: C, south: D}, B: {item: X}, C: , D: }",
    );
    let dot = text(&design, Options { route: true, ..Options::default() }, "map.dot");
    for label in [r#""START\nA\nvisit 1, 3""#, r#""B\n◆ X\nvisit 2""#, r#""VILLAIN\nC\nvisit 4""#, r#"label="D""#] {
        assert!(dot.contains(label), "{label} in {dot}");
    }
    assert_eq!(dot.matches("penwidth=4").count(), 2);
}

#[test]
fn a_game_that_is_lost_or_undecided_says_so_and_ticks_no_win() {
    let lost = testing::design("start: A\nvillain: {room: B}\nrooms: {A: {east: B}, B: {east: C}, C: {item: X}}");
    assert!(text(&lost, Options::default(), "walkthrough.md").contains("No commands win this game."));
    assert!(text(&lost, Options::default(), "storyboard.md").contains("- [ ] The game can be won. **Not met.**"));

    let hard = testing::design(include_str!("../../../tests/cases/relics/relics-1.yaml"));
    let hurried = || Options { budget: 1, ..Options::default() };
    assert!(text(&hard, hurried(), "walkthrough.md").contains("ran out of budget"));
    assert!(text(&hard, hurried(), "storyboard.md").contains("- [ ] The game can be won. **Not decided.**"));
}

#[test]
fn the_board_is_the_one_that_the_seed_deals() {
    let design = testing::design("kind: cavern");
    let Setting::Cavern(cavern) = &design.setting else { unreachable!() };
    for seed in 0..5 {
        let (board, _) = crate::game::engine::cavern::Board::deal(cavern, seed).unwrap();
        let dot = text(&design, Options { seed, ..Options::default() }, "map.dot");
        let pieces = board
            .dragons
            .iter()
            .map(|cell| ("Dragon", cell))
            .chain([("Escape", &board.escape), ("Cliff", &board.cliff)]);
        for (word, cell) in pieces {
            assert!(dot.contains(&format!("label=\"{word}\\n{cell}\"")), "seed {seed}: {word} at {cell}");
        }
    }
}

#[test]
fn a_drawn_item_and_a_choice_of_rooms_are_each_one_need() {
    let yaml = "
start: Hall
random: {gift: [Cup, Hat]}
types: {shrine: {actions: [{name: offer, when: has $gift, do: win}]}}
rooms:
  Hall: {items: [Cup, Hat], exits: {east: {to: Sun, when: has Cup}, west: {to: Moon, when: has Hat}}}
  Sun: {type: shrine}
  Moon: {type: shrine}";
    let arrows = dependencies(yaml);
    let into = |end: &str| arrows.iter().filter_map(|arrow| arrow.strip_suffix(end)).collect::<Vec<_>>();
    assert_eq!(into(" > offer"), ["[gift]", "reach any shrine room"]);
    assert_eq!(into(" > [gift]"), ["◆ Cup", "◆ Hat"]);
    assert_eq!(into(" > reach any shrine room"), ["go east", "go west"]);
}

#[test]
fn the_storyboard_says_what_each_type_of_room_does_and_what_runs_the_clock() {
    let design = testing::design(
        "
kind: quest
start: A
items: [Key]
counters: {air: {start: 9, lose_at: 0}}
types:
  road: {on_enter: {do: air -= 2}, actions: {name: rest, do: win}}
  bog: {on_enter: [{do: air -= d4}, {once: true, do: [give Key, air += 1]}]}
rooms: {A: {type: road, east: B}, B: {type: bog}}",
    );
    let page = text(&design, Options::default(), "storyboard.md");
    for sentence in [
        "| Entering will lower air by 2. It offers \"rest\". |",
        "| Entering will lower air by a random amount. Entering may give the player Key and raise air by 1. |",
    ] {
        assert!(page.contains(sentence), "{page}");
    }
    let drained = "start: A\ncounters: {air: {start: 9, lose_at: 0}}\ntypes: {road: {on_enter: {do: air -= 2}}}\n\
                   rooms: {A: {type: road, east: B}, B: {type: road}}";
    let page = text(&testing::design(drained), Options::default(), "storyboard.md");
    assert!(page.contains("changes with each room that the player enters and loses the game at 0."), "{page}");
}

#[test]
fn the_map_to_hand_in_has_its_author_and_the_map_for_feedback_has_none() {
    let design = testing::design("author: A. Student\nstart: A\nrooms: {A: }");
    assert!(text(&design, Options::default(), "map.svg").contains(">By A. Student<"));
    assert!(!map_svg(&design).contains("Student"));
}

fn map_of(yaml: &str, spoilers: bool) -> layout::Picture {
    let picture = map::draw("", &testing::world(yaml), Purpose::Picture, spoilers, &[]).picture;
    picture.assert_tidy(yaml);
    picture
}

fn lines_of(shape: &layout::Shape) -> Vec<&str> {
    shape.lines.iter().map(|(_, text)| text.as_str()).collect()
}

#[test]
fn a_map_shows_where_rules_lead_and_what_they_give_unless_it_is_for_players() {
    let yaml = "
        kind: quest
        start: Quay
        items: {Token: }
        actions: [{name: pray, do: go Fen}, {name: swim, when: in Island, do: go Quay}]
        rooms:
          Quay: {north: Fen, actions: [{name: take the ferry, do: go Island}]}
          Fen: {actions: [{name: dig, do: give Token}]}
          Island:";
    let picture = map_of(yaml, true);
    let jumps = picture.links.iter().filter_map(|link| Some((link.from, link.to, &*link.lock.as_ref()?.name)));
    assert_eq!(jumps.collect::<Vec<_>>(), [(0, 2, "to Island: take the ferry; to Quay: swim")]);
    assert_eq!(lines_of(&picture.shapes[1]), ["Fen", "◇ Token", "from anywhere: pray"]);
    let for_players = map_of(yaml, false);
    assert_eq!((for_players.links.len(), lines_of(&for_players.shapes[1])), (1, vec!["Fen"]));
}

#[test]
fn a_passage_that_turns_is_one_line_with_a_word_at_each_end() {
    let picture = map_of("{start: A, rooms: {A: {north: B}, B: {west: A}}}", true);
    let [link] = &picture.links[..] else { panic!("{:?}", picture.links) };
    let words: Vec<&str> = link.labels.iter().flatten().map(|label| label.name.as_str()).collect();
    assert_eq!((link.one_way, link.points.len(), words), (false, 3, vec!["north", "west"]));
}

#[test]
fn a_room_grows_so_that_a_long_word_stays_whole() {
    let picture = map_of("{start: A, rooms: {A: {east: Observatory/Planetarium}, Observatory/Planetarium: }}", true);
    assert_eq!(lines_of(&picture.shapes[1]), ["Observatory/Planetarium"]);
}

#[test]
fn the_rooms_of_a_region_stand_on_one_tint_that_is_named_once() {
    let yaml =
        "{start: A, rooms: {A: {region: Town, east: B}, B: {region: town, east: C}, C: {east: D}, D: {region: Fen}}}";
    let picture = map_of(yaml, true);
    let tint_under = |room: &layout::Shape| {
        let holds =
            |[low, high]: [[i32; 2]; 2]| (0..2).all(|axis| (low[axis]..high[axis]).contains(&room.centre[axis]));
        picture.areas.iter().find(|area| holds(area.corners)).map(|area| area.tint)
    };
    assert_eq!(picture.shapes[..4].iter().map(tint_under).collect::<Vec<_>>(), [Some(0), Some(0), None, Some(1)]);
    assert_eq!(picture.shapes[4..].iter().map(|it| it.name.as_str()).collect::<Vec<_>>(), ["TOWN", "FEN"]);
}

#[test]
fn a_direction_that_is_called_region_stays_a_direction() {
    let world = testing::world("{start: A, directions: {region: home}, rooms: {A: {region: B}, B: }}");
    assert_eq!((world.exits().count(), world.rooms.iter().filter(|it| it.region.is_some()).count()), (2, 0));
}

#[test]
fn the_files_that_are_edited_or_read_back_show_only_exits() {
    let design = testing::design(
        "{start: A, items: {Gem: }, rooms: {A: {north: B, actions: [{name: leap, do: [give Gem, go B]}]}, B: {west: A}}}",
    );
    assert!(text(&design, Options::default(), "map.svg").contains(">leap<"));
    for (file, line) in [("map.drawio", "edge=\"1\""), ("map.dot", " -> ")] {
        let written = text(&design, Options::default(), file);
        assert_eq!((written.matches(line).count(), written.contains('◇')), (2, false), "{file}");
    }
}

#[test]
fn a_rule_is_drawn_to_where_it_leaves_the_player_and_its_item() {
    let yaml =
        "{start: A, items: {Orb: }, rooms: {A: {actions: [{name: fly, do: [go B, go C, place Orb]}]}, B: , C: }}";
    let picture = map_of(yaml, true);
    assert_eq!(picture.links.iter().map(|link| link.to).collect::<Vec<_>>(), [2]);
    assert_eq!(lines_of(&picture.shapes[2]), ["C", "◇ Orb"]);
}

#[test]
fn the_dependency_chart_shows_both_counters_of_a_comparison_and_each_way_to_meet_an_any() {
    let arrows = dependencies(
        "{kind: quest, start: A, counters: {tide: {max: 6}, keel: {start: 7}}, each_turn: {do: tide += 1}, rooms: {A: {
          items: [Oar, Pole], actions: [{name: bail, do: keel -= 4},
          {name: row, when: [tide > keel, {any: [has Oar, has Pole]}], do: win}]}}}",
    );
    let leads = |from: &str, to: &str| arrows.iter().any(|arrow| arrow.contains(from) && arrow.ends_with(to));
    for (from, to) in [("bail", "keel"), ("keel", "row"), ("tide", "row"), ("Pole", "any of these"), ("any of", "row")]
    {
        assert!(leads(from, to), "{from} to {to}: {arrows:?}");
    }
}
