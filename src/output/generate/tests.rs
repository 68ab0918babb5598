use std::collections::{BTreeMap, BTreeSet};

use super::flaw::Flaw;
use super::*;
use crate::diagnostic::Scope;
use crate::formats::Source;
use crate::game::model::{Design, Direction, RoomId, World};
use crate::limits;
use crate::proof::check::Standing;

const DIFFICULTIES: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
const KINDS: [Kind; 2] = [Kind::Pitch, Kind::Quest];

fn report(options: Options<'_>, seed: u64) -> Report {
    generate(&Request::new(options).unwrap(), seed)
        .unwrap_or_else(|rejected| panic!("{:?}: {rejected:?}", Options { theme: None, ..options }))
}

/// A design that passes strictly, has the size asked for, and lies on a grid.
fn sound(options: Options<'_>, seed: u64) -> Design {
    let report = report(options, seed);
    assert_eq!((report.standing(true), report.dead_ends), (Standing::Passed, Some(Answer::No)));
    let design = report.design.unwrap();
    let world = design.world().unwrap();
    assert!(options.rooms.is_none_or(|rooms| rooms == world.rooms.len()), "{options:?}");
    assert!(options.items.is_none_or(|items| items == world.items.len()), "{options:?}");
    assert_on_a_grid(world);
    design
}

fn assert_on_a_grid(world: &World) {
    let mut squares: BTreeMap<RoomId, (i32, i32)> = [(world.start, (0, 0))].into();
    let mut waiting = vec![world.start];
    while let Some(room) = waiting.pop() {
        for exit in &world.rooms[room].exits {
            assert!(Direction::COMPASS.contains(&exit.direction));
            let ((x, y), (right, down)) = (squares[&room], exit.direction.offset().unwrap());
            match squares.insert(exit.to, (x + right, y + down)) {
                Some(earlier) => assert_eq!(earlier, (x + right, y + down)),
                None => waiting.push(exit.to),
            }
        }
    }
    assert_eq!(squares.values().collect::<BTreeSet<_>>().len(), world.rooms.len());
}

fn route(design: &Design) -> Vec<String> {
    solve::solve(design, 0, &mut Budget::default()).commands
}

#[test]
fn pitches_of_every_size_are_sound() {
    for (seed, rooms) in (0..).zip((8..40).chain([100, 400])) {
        for difficulty in DIFFICULTIES {
            sound(Options { rooms: Some(rooms), items: Some(rooms - 2), difficulty, ..Options::default() }, seed);
        }
    }
}

#[test]
fn quests_of_every_shape_are_sound() {
    let small = (6..=9).flat_map(|rooms| (1..=rooms).map(move |items| (rooms, items)));
    let large = [(12, 6), (13, 1), (16, 11), (20, 20), (100, 2)];
    for (seed, (rooms, items)) in (0..).zip(small.chain(large)) {
        for difficulty in DIFFICULTIES {
            let (rooms, items) = (Some(rooms), Some(items));
            sound(Options { kind: Kind::Quest, rooms, items, difficulty, ..Options::default() }, seed);
        }
    }
}

#[test]
fn quests_with_dice_and_dropping_are_sound_up_to_the_largest() {
    let sizes = [(6, 3), (14, 7), (40, 20), (120, 30), (limits::GENERATED_QUEST_ROOMS, limits::GENERATED_QUEST_ITEMS)];
    for (seed, ((rooms, items), difficulty)) in (0..).zip(sizes.into_iter().zip(DIFFICULTIES.into_iter().cycle())) {
        let (kind, rooms, items) = (Kind::Quest, Some(rooms), Some(items));
        let design =
            sound(Options { kind, rooms, items, difficulty, dice: true, drop: true, ..Options::default() }, seed);
        assert!(design.world().is_some_and(|world| world.has_dice() && world.limits.can_drop()));
    }
}

#[test]
fn a_large_map_is_named_without_numbers() {
    let design = sound(Options { rooms: Some(3000), ..Options::default() }, 1);
    let world = design.world().unwrap();
    let mut names = world.rooms.iter().map(|room| &room.name).chain(world.items.iter().map(|item| &item.name));
    assert_eq!(names.find(|name| name.contains(|c: char| c.is_ascii_digit())), None);
}

#[test]
fn no_built_in_theme_uses_a_name_twice() {
    for theme in Theme::names().filter_map(Theme::named) {
        let kit = theme.quest.as_ref().unwrap();
        let rooms = theme.rooms.iter().chain(&theme.starts).chain(theme.plots.iter().map(|plot| &plot.lair));
        let items = theme.rooms.iter().flat_map(|room| &room.items).chain(kit.locks.iter().map(|(key, _)| key));
        let names = rooms.map(|room| &room.name).chain(items).chain(kit.trades.iter().map(|trade| &trade.wants));
        assert_eq!(names.clone().collect::<BTreeSet<_>>().len(), names.count(), "{}", theme.summary);
    }
}

#[test]
fn the_smallest_theme_serves_for_any_design() {
    let text = r#"
        theme: 洞
        plots: {title: '"T" {{ 1 }}', story: "S: $s", villain: No, room: "007", description: D}
        starts: {"007": D}
        rooms:
          'A, "B"': {description: D, items: [has, "1.10"], type: hazard}
          not: {description: D, items: has, type: refuge}
          C: {description: D, items: ["[x]: y"], type: lookout}
        quest:
          clock: x
          deadline: soon
          hazard: {type: t, say: S}
          refuge: {type: t, action: do it, say: S}
          lookout: {type: t, action: peer, say: S}
          locks: {key: has, flag: x, blocked: B, action: do it, say: S}
          switches: {sight: S, flag: x, blocked: B, action: do it, say: S}
          trades: {trader: '#1', sight: S, wants: has, asks: A, say: S}"#;
    let theme = Theme::read(&Source::new("least.yaml", text.into())).unwrap();
    for (seed, kind) in (0..6).zip(KINDS.into_iter().cycle()) {
        sound(Options { kind, rooms: Some(14), theme: Some(&theme), ..Options::default() }, seed);
    }
}

#[test]
fn seeds_give_different_routes_even_ignoring_names() {
    let moves = |seed| {
        let route = route(&sound(Options::default(), seed));
        route.into_iter().filter(|command| command.starts_with("go ")).collect::<Vec<_>>()
    };
    let distinct = (0..100).map(moves).collect::<BTreeSet<_>>().len();
    assert!(distinct >= 95, "{distinct}");
}

#[test]
fn harder_pitches_have_fewer_loops_and_longer_routes() {
    let [easy, normal, hard] = DIFFICULTIES.map(|difficulty| {
        let designs = (0..20).map(|seed| sound(Options { rooms: Some(12), difficulty, ..Options::default() }, seed));
        designs.fold((0, 0), |(exits, turns), design| {
            (exits + design.world().unwrap().exits().count(), turns + route(&design).len())
        })
    });
    assert!(easy.0 > normal.0 && normal.0 > hard.0, "{easy:?} {normal:?} {hard:?}");
    assert!(easy.1 < normal.1 && normal.1 < hard.1, "{easy:?} {normal:?} {hard:?}");
}

#[test]
fn a_quests_turn_limit_is_its_shortest_win_with_slack() {
    for (difficulty, percent) in DIFFICULTIES.into_iter().zip([250, 175, 125]) {
        for seed in 0..4 {
            let design = sound(Options { kind: Kind::Quest, difficulty, ..Options::default() }, seed);
            let limit = design.world().unwrap().limits.turns.unwrap() as usize;
            assert_eq!(limit, (route(&design).len() * percent).div_ceil(100));
        }
    }
}

#[test]
fn each_flaw_is_found_and_brings_only_its_companions() {
    let mut never_planted: BTreeSet<Rule> = Rule::all().collect();
    for (kind, rule) in KINDS.into_iter().flat_map(|kind| Rule::all().map(move |rule| (kind, rule))) {
        let Ok(flaw) = Flaw::of(rule, kind) else { continue };
        never_planted.remove(&rule);
        for (seed, (rooms, difficulty)) in (0..).zip([8, 20, 14].into_iter().zip(DIFFICULTIES)) {
            let report =
                report(Options { kind, rooms: Some(rooms), difficulty, flaw: Some(rule), ..Options::default() }, seed);
            let others =
                report.diagnostics.iter().map(|found| found.rule).filter(|found| !flaw.companions().contains(found));
            assert_eq!(others.collect::<Vec<_>>(), [rule], "{kind:?}\n{}", report.source.text);
        }
    }
    let is_of_designs = |rule: &Rule| {
        !matches!(rule.scope(), Scope::Python | Scope::Program | Scope::Drawing | Scope::Storyboard)
            && !Rule::OF_CODE.contains(rule)
    };
    assert_eq!(
        never_planted.into_iter().filter(is_of_designs).collect::<Vec<_>>(),
        [Rule::TOO_LARGE, Rule::CAVERN_TOO_SMALL, Rule::DIFFERS_FROM_ASSIGNMENT, Rule::COMMA_IN_ITEM]
    );
}

/// FNV-1a over the words of a text, so that quoting and line breaks may change and the design may not.
fn fingerprint(text: &str) -> u64 {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let bytes = words.flat_map(|word| word.bytes().chain([b' ']));
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// Instructors keep seeds, not files. If this fails, designs that they have handed out can no longer be made again.
#[test]
fn seeds_keep_their_designs() {
    let of = |kind, rooms, difficulty| {
        let request = Request::new(Options { kind, rooms: Some(rooms), difficulty, ..Options::default() }).unwrap();
        fingerprint(&(0..12).filter_map(|seed| compose(&request, seed)).collect::<String>())
    };
    let found = [
        of(Kind::Pitch, 8, Difficulty::Normal),
        of(Kind::Pitch, 60, Difficulty::Easy),
        of(Kind::Pitch, 20, Difficulty::Hard),
        of(Kind::Quest, 10, Difficulty::Normal),
        of(Kind::Quest, 40, Difficulty::Easy),
        of(Kind::Quest, 20, Difficulty::Hard),
    ];
    assert_eq!(
        found.map(|hash| format!("{hash:016x}")),
        [
            "ac3d2a9cf941a376",
            "782e96bc07777221",
            "dfe1fb02db3b916a",
            "26a5cfab4ef32bd5",
            "390687ea6547a753",
            "8e5602691c4f4fec"
        ]
    );
}
