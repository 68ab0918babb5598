//! One small game, written in the many ways that students write it.

use super::super::{Overrides, Reading, read};
use super::Doubt;
use crate::diagnostic::Tip;
use crate::game::model::{Place, WinRule};

const MAP: &str = "
rooms = {
    'Hall': {'North': 'Den', 'East': 'Lair'},
    'Den': {'South': 'Hall', 'West': 'Loft', 'item': 'Rope'},
    'Loft': {'East': 'Den', 'North': 'Roof', 'item': 'Lamp'},
    'Roof': {'South': 'Loft', 'item': 'Flag'},
    'Lair': {'West': 'Hall'},
}
";
const LOOP: &str = "
here = 'Hall'
bag = []
while True:
    verb, noun = input().split()
    if verb == 'quit':
        break
    if verb == 'go' and noun in rooms[here]:
        here = rooms[here][noun]
    elif verb == 'get' and noun == rooms[here].get('item') and noun not in bag:
        bag.append(noun)
";
const ENDING: &str = "
    if here == 'Lair':
        if len(bag) == 3:
            print('won')
        else:
            print('lost')
        break
";
const USUAL: &str = "from Hall; Rope in Den, Lamp in Loft, Flag in Roof; confront Lair";

fn usual() -> String {
    [MAP, LOOP, ENDING].concat()
}

/// The usual game with each pair's first text replaced by its second.
fn changed(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(usual(), |program, (old, new)| {
        assert!(program.contains(old), "no `{old}` in\n{program}");
        program.replace(old, new)
    })
}

fn reading(program: &str) -> Reading {
    read("game.py", program.as_bytes(), &Overrides::default())
}

fn summary(reading: &Reading) -> String {
    let design = reading.draft.as_ref().and_then(|design| design.world()).map(|world| {
        let places = world.items.iter().map(|item| match item.start {
            Place::Room(room) => format!("{} in {}", item.name, world.rooms[room].name),
            _ => format!("{} carried", item.name),
        });
        let villain = world.villain.as_ref().unwrap();
        let win = if villain.win == WinRule::Collect { "collect" } else { "confront" };
        let (start, lair) = (&world.rooms[world.start].name, &world.rooms[villain.room].name);
        format!("from {start}; {}; {win} {lair}", places.collect::<Vec<_>>().join(", "))
    });
    let faults =
        reading.diagnostics.iter().map(|fault| format!("{} at `{}`", fault.rule, reading.source.slice(fault.span)));
    design.into_iter().chain(reading.doubt.as_ref().map(Doubt::to_string)).chain(faults).collect::<Vec<_>>().join("; ")
}

#[track_caller]
fn assert_reads(program: &str, expected: &str) {
    assert_eq!(summary(&reading(program)), expected, "\n{program}");
}

#[test]
fn notes_say_what_was_inferred_and_from_which_line() {
    let expected = [
        "the map has 5 rooms (line 2)",
        "play starts in Hall (line 10)",
        "it has 3 items under `item` (line 4)",
        "the villain waits in Lair (line 21)",
        "entering Lair with 3 items wins (line 22)",
    ];
    assert_eq!(reading(&usual()).notes, expected);
}

#[test]
fn the_ending_is_found_however_it_is_written() {
    let endings = [
        "\n    if here == 'Lair' and len(bag) > 2:\n        exit('won')\n    elif here == 'Lair':\n        exit('lost')",
        "\n    if here == 'Lair':\n        break\nprint('won' if len(bag) >= len(rooms) - 2 else 'lost')",
        "\n    match here:\n        case 'Lair':\n            raise SystemExit(0 if len(bag) == 3 else 1)",
        "\n    if here.lower() in ('lair',):\n        if set(bag) == {'Rope', 'Lamp', 'Flag'}: print('won')\n        break",
        "\n    if here == 'Lair':\n        if all(x in bag for x in ['rope', 'lamp', 'flag']): print('won')\n        break",
        "\n    if here == 'Lair':\n        if not [x for x in ('Rope', 'Lamp', 'Flag') if x not in bag]: print('won')\n        break",
        "\n    if here == 'Lair':\n        if 'Rope' in bag and 'Lamp' in bag and 'Flag' in bag: print('won')\n        break",
        "\n    if here == 'Lair':\n        print('won' if len(bag) == 3 else 'lost, but play goes on')",
        "\n    def over(): return here == 'Lair'\n    if over():\n        if len(bag) != 3: exit()\n        print('won'); break",
    ];
    for ending in endings {
        let program = [MAP, LOOP, ending].concat();
        assert_reads(&program, USUAL);
        assert!(reading(&program).notes.last().unwrap().starts_with("entering Lair with 3 items"), "{program}");
    }
}

#[test]
fn a_flag_or_a_status_may_end_the_loop() {
    assert_reads(&changed(&[("while True", "on = True\nwhile on"), ("        break", "        on = False")]), USUAL);
    let status =
        "def status(room, bag):\n    if room != 'Lair': return 'on'\n    return 'won' if len(bag) == 3 else 'lost'\n";
    assert_reads(&[MAP, status, &LOOP.replace("while True", "while status(here, bag) == 'on'")].concat(), USUAL);
}

#[test]
fn the_villain_may_be_an_item_a_key_or_a_constant() {
    let programs = [
        changed(&[
            ("'West': 'Hall'}", "'West': 'Hall', 'item': 'Ogre'}"),
            ("here == 'Lair'", "rooms[here].get('item') == 'Ogre'"),
        ]),
        changed(&[("'West': 'Hall'}", "'West': 'Hall', 'Boss': 'Ogre'}"), ("here == 'Lair'", "'Boss' in rooms[here]")]),
        changed(&[("bag = []", "bag = []\nVILLAIN, END = 'Ogre', 'Lair'"), ("here == 'Lair'", "here == END")]),
    ];
    for program in programs {
        assert_reads(&program, USUAL);
        assert_eq!(reading(&program).draft.unwrap().world().unwrap().villain.as_ref().unwrap().name, "Ogre");
    }
}

#[test]
fn items_may_be_kept_anywhere() {
    let bare = [(", 'item': 'Rope'", ""), (", 'item': 'Lamp'", ""), (", 'item': 'Flag'", "")];
    let stores = [
        "stuff = {'Hall': 'nothing', 'Den': 'Rope', 'Loft': 'Lamp', 'Roof': 'Flag', 'Lair': None}",
        "stuff = {'Rope': 'Den', 'Lamp': 'Loft', 'Flag': 'Roof'}",
        "stuff = dict(zip(['Den', 'Loft', 'Roof'], ['Rope', 'Lamp', 'Flag']))",
        "stuff = {'Den': {'name': 'Rope'}, 'Loft': {'name': 'Lamp'}, 'Roof': {'name': 'Flag'}}",
        "stuff = {'Den': ('Rope', 'It is long enough to reach the ground.'), 'Loft': ['Lamp'], 'Roof': {'Flag'}}",
        "for room, thing in [('Den', 'Rope'), ('Loft', 'Lamp'), ('Roof', 'Flag')]: rooms[room]['item'] = thing",
    ];
    for store in stores {
        assert_reads(&changed(&bare).replace("bag = []", &format!("bag = []\n{store}")), USUAL);
    }
}

#[test]
fn rooms_may_be_objects_that_are_joined_by_statements() {
    let program = "
class Room:
    def __init__(self, name, item=None):
        self.name, self.item, self.exits = name, item, {}
    def join(self, way, other, back):
        self.exits[way] = other
        other.exits[back] = self

class Game:
    def __init__(self):
        hall, den, loft, roof = Room('Hall'), Room('Den', 'Rope'), Room('Loft', 'Lamp'), Room('Roof', item='Flag')
        self.last = Room('Lair')
        hall.join('north', den, 'south')
        hall.join('east', self.last, 'west')
        den.join('west', loft, 'east')
        loft.join('north', roof, 'south')
        self.room, self.found, self.on = hall, set(), True
    def turn(self, word):
        if word in self.room.exits:
            self.room = self.room.exits[word]
        elif self.room.item:
            self.found.add(self.room.item)
            self.room.item = None
        if self.room is self.last:
            print('won' if len(self.found) == 3 else 'lost')
            self.on = False

game = Game()
while game.on:
    game.turn(input())
";
    assert_reads(program, USUAL);
    assert_eq!(reading(program).draft.unwrap().world().unwrap().exits().count(), 8);
}

#[test]
fn rooms_may_be_numbered_or_data_classes() {
    let numbered = "
rooms = {1: {'name': 'Hall', 'north': 2, 'east': 5}, 2: {'name': 'Den', 'south': 1, 'west': 3, 'item': 'Rope'},
         3: {'name': 'Loft', 'east': 2, 'north': 4, 'item': 'Lamp'}, 4: {'name': 'Roof', 'south': 3, 'item': 'Flag'},
         5: {'name': 'Lair', 'west': 1}}
";
    assert_reads(&[numbered, &LOOP.replace("'Hall'", "1"), &ENDING.replace("'Lair'", "5")].concat(), USUAL);
    let data_class = "
@dataclass
class Room:
    name: str
    ways: dict
    item: str = ''
rooms = {room.name: room for room in [
    Room('Hall', dict(n='Den', e='Lair')), Room('Den', dict(s='Hall', w='Loft'), 'Rope'),
    Room('Loft', dict(e='Den', n='Roof'), 'Lamp'), Room('Roof', dict(s='Loft'), item='Flag'), Room('Lair', {})]}
";
    let play = LOOP.replace("rooms[here].get('item')", "thing").replace("rooms[here]", "rooms[here].ways");
    assert_reads(&[data_class, &play, ENDING].concat(), USUAL);
}

#[test]
fn a_game_may_call_itself_in_place_of_a_loop() {
    let play = "
def turn(here, bag):
    if here == 'Lair':
        print('won' if len(bag) == 3 else 'lost')
        quit()
    word = input()
    if word in rooms[here]:
        turn(rooms[here][word], bag)
    else:
        bag.append(word)
        turn(here, bag)
turn('Hall', [])
";
    assert_reads(&[MAP, play].concat(), USUAL);
}

#[test]
fn the_last_item_may_win() {
    let collect = USUAL.replace("confront", "collect");
    assert_reads(&changed(&[("bag.append(noun)", "bag.append(noun)\n        if len(bag) == 3: break")]), &collect);
    assert_reads(&changed(&[("while True", "while len(bag) < 3")]), &collect);
    let by_name = reading(&changed(&[("while True", "while not all(x in bag for x in ['Rope', 'Lamp', 'Flag'])")]));
    assert_eq!(by_name.notes.last().unwrap(), "collecting 3 items wins (line 12)");
    let counter = [("bag = []", "bag = []\nleft = 3"), ("bag.append(noun)", "bag.append(noun)\n        left -= 1")];
    assert_reads(&changed(&counter).replace("while True", "while left"), &collect);
}

#[test]
fn a_goal_room_is_where_the_game_is_won() {
    let ending =
        "\n    if here == 'Lair': break\n    if here == 'Hall' and len(bag) == 3:\n        print('won'); break";
    let design = reading(&[MAP, LOOP, ending].concat()).draft.unwrap();
    let again = crate::testing::design(&crate::formats::write::design(&design, design.world().unwrap()));
    let walkthrough = crate::proof::solve::solve(&again, 0, &mut crate::proof::solve::Budget::default());
    assert_eq!(walkthrough.commands[6..], ["go south", "go east", "go south"]);
}

#[test]
fn a_wrong_count_is_reported_at_its_test() {
    for test in ["len(bag) == 4", "len(bag) > 3", "len(bag) == 2", "len(bag) >= 2", "len(bag) == len(rooms)"] {
        assert_reads(&changed(&[("len(bag) == 3", test)]), &format!("{USUAL}; win-count-mismatch at `{test}`"));
    }
}

#[test]
fn a_count_that_allows_for_something_else_is_no_fault() {
    let carried = changed(&[("bag = []", "bag = ['']"), ("== 3", "== 4")]);
    assert_reads(&carried, USUAL);
    let takes_villain = [
        ("'West': 'Hall'}", "'West': 'Hall', 'item': 'Ogre'}"),
        (
            "    if here == 'Lair'",
            "    if 'item' in rooms[here]: bag.append(rooms[here].pop('item'))\n    if here == 'Lair'",
        ),
        ("== 3", "== 4"),
    ];
    assert_reads(&changed(&takes_villain), USUAL);
    let crafted = changed(&[
        ("== 3", "== 4"),
        ("    if here == 'Lair'", "    if verb == 'tie': bag.append('Sail')\n    if here == 'Lair'"),
    ]);
    assert_reads(&crafted, "the program hands out `Sail`, which its map does not show");
}

#[test]
fn what_lies_with_the_villain_is_an_item_if_it_is_counted_and_never_spoken_of() {
    let program = changed(&[("'West': 'Hall'}", "'West': 'Hall', 'item': 'Crown'}"), ("== 3", "== 4")]);
    assert_reads(&program, &USUAL.replace("in Roof", "in Roof, Crown in Lair"));
    assert_reads(
        &program.replace("'lost'", "'The crown wins'"),
        &format!("{USUAL}; win-count-mismatch at `len(bag) == 4`"),
    );
}

#[test]
fn habits_that_hide_the_move_or_the_ending_do_not_mislead() {
    let asks_again = "\nhere, bag = 'Hall', []\nwhile True:".to_owned()
        + ENDING
        + "    word = ''\n    while not word:
        word = input()
        if word in rooms[here]: here = rooms[here][word]
        else: bag.append(word)";
    assert_reads(&[MAP, &asks_again].concat(), USUAL);
    assert_reads(&changed(&[("input().split()", "tuple(input().split())")]), USUAL);
    assert_reads(&changed(&[("here = rooms[here][noun]", "here = rooms.get(here, {}).get(noun)")]), USUAL);
    assert_reads(
        &changed(&[("        break", "        leave()"), ("bag = []", "bag = []\ndef leave(): exit()")]),
        USUAL,
    );
    assert_reads(
        &changed(&[
            ("rooms[here][noun]", "rooms[here]['North' if noun == 'n' else 'East']"),
            (" and noun in rooms[here]", ""),
        ]),
        USUAL,
    );
    let with_exit = reading(&changed(&[("'Lair': {", "'Exit': {'name': 'Exit'}, 'Lair': {")]));
    assert_eq!(with_exit.draft.unwrap().world().unwrap().rooms.len(), 5);
}

#[test]
fn python_means_what_it_says() {
    let fault = |old, new| summary(&reading(&changed(&[(old, new)]))).replace(USUAL, "");
    assert_eq!(fault("'North': 'Den'", "'North': 'den'"), "; unknown-room at `'den'`");
    assert_eq!(fault("'North': 'Den'", "'Nroth': 'Den'"), "; unknown-direction at `'Nroth'`");
    assert_eq!(fault("'North': 'Den'", "'North': 'Roof', \"North\": 'Den'"), "; duplicate-key at `\"North\"`");
    assert_eq!(fault("here = 'Hall'", "here = 'hall'"), "unknown-room at `'hall'`");
    let no_way_back = reading(&changed(&[("'South': 'Loft', ", "")])).draft.unwrap();
    assert_eq!(no_way_back.world().unwrap().exits().count(), 7);
}

#[test]
fn a_name_in_another_case_is_no_fault_where_the_program_changes_the_case() {
    let changes =
        [("'North': 'Den'", "'North': 'den'"), ("here = rooms[here][noun]", "here = rooms[here][noun].title()")];
    assert_reads(&changed(&changes), USUAL);
}

#[test]
fn a_doubt_is_left_undecided_until_a_flag_settles_it() {
    let program =
        changed(&[("here = 'Hall'", "here = random.choice(list(rooms))"), ("here == 'Lair'", "secret(here)")]);
    let given = |start: Option<&str>, villain: Option<&str>| {
        let overrides = Overrides { start: start.map(Into::into), villain: villain.map(Into::into), storyboard: None };
        read("game.py", program.as_bytes(), &overrides)
    };
    assert_eq!(given(None, None).doubt.unwrap().tip(), Some(Tip::NameStart));
    assert_eq!(given(Some("hall"), None).doubt.unwrap().tip(), Some(Tip::NameVillain));
    assert!(summary(&given(Some("hall"), Some("Cave"))).starts_with("`Cave` names no room"));
    assert_eq!(summary(&given(Some("hall"), Some("lair"))), USUAL);
    assert!(reading("print('hello')").doubt.unwrap().to_string().starts_with("no map was found"));
    assert!(
        reading(&changed(&[("'Flag'", "random.choice(things)")]))
            .doubt
            .unwrap()
            .to_string()
            .contains("not all constants")
    );
    let secret_door = changed(&[("bag.append(noun)", "bag.append(noun)\n        rooms['Roof']['East'] = 'Lair'")]);
    assert!(reading(&secret_door).doubt.unwrap().to_string().contains("not one fixed room"));
}

#[test]
fn what_python_refuses_is_a_syntax_error() {
    for (program, line) in [("x = 1\nif x\n    pass", 2), ("x = “a”", 1), ("\n\nbreak", 3), ("x = {'a': 1\n'b': 2}", 2)]
    {
        let reading = reading(program);
        let [fault] = &reading.diagnostics[..] else { panic!("{reading:?}") };
        assert_eq!((fault.rule.name(), reading.source.line_of(fault.span.start)), ("syntax", line), "{program}");
    }
}

#[test]
fn depth_is_refused_or_followed_on_a_small_stack() {
    let too_deep = [
        "1".to_owned() + &"+1".repeat(200_000),
        "[".repeat(100_000),
        "-".repeat(100_000) + "1",
        "f".to_owned() + &"()".repeat(100_000),
        "a".to_owned() + &".b".repeat(100_000),
        "lambda a, b: ".repeat(50_000) + "1",
        "1 if 1 else ".repeat(50_000) + "1",
        "f'{".repeat(50_000),
        (0..1_000).map(|depth| " ".repeat(depth) + "if 1:\n").collect(),
    ];
    let check = move || {
        for program in too_deep {
            assert_eq!(summary(&reading(&program)), "too-large at ``", "{}", &program[..20]);
        }
        assert_reads(&(usual() + "x = 1" + &"+1".repeat(1_900)), USUAL);
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(check).unwrap().join().unwrap();
}

#[test]
fn a_program_cannot_make_the_reader_work_without_end() {
    let calls = (0..60).map(|n| format!("def f{n}():\n f{0}()\n f{0}()", n + 1)).collect::<Vec<_>>().join("\n");
    let doubling = "x = 'ab'\ny = [1]\n".to_owned() + &"x = f'{x}{x}'\ny = [*y, *y]\n".repeat(80);
    let cycle = "a = []\na.append(a)\nb = []\nb.append(b)\nb.append(b)\na.append(a)\nif a == b: pass\n";
    for tail in [calls + "\nf0()\n", doubling, cycle.to_owned()] {
        assert_reads(&[MAP, &tail, LOOP, ENDING].concat(), "the program is too complex to follow without running it");
    }
}

#[test]
fn control_characters_in_names_become_visible() {
    let reading = reading(&changed(&[("'Rope'", r"'Ro\x1b[2Jpe'")]));
    assert!(summary(&reading).contains("Ro␛[2Jpe in Den"));
}
