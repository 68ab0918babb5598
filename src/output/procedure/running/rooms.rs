//! The reader for games with rooms. It takes the map, the items and their weights from the design, as the storyboard does.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::ControlFlow::{self, Break, Continue};

use proptest::prelude::*;

use super::{Leave, Reader, fit, listed};
use crate::game::engine::{Command, Game, Silent, State, Status, Stream};
use crate::game::model::{Design, Exit, Id, IdVec, ItemId, Place, RoomId, World};
use crate::output::procedure::time::EACH_TURN;
use crate::output::procedure::{Procedure, Step, procedures};
use crate::testing::{self, random, timed};

/// All that the engine and the procedures must agree on.
#[derive(Debug, PartialEq, Eq)]
struct Moment {
    room: RoomId,
    /// Sorted, since copies are alike.
    items: Vec<(String, String)>,
    values: BTreeMap<String, String>,
}

struct RoomReader<'p> {
    world: &'p World,
    procedures: &'p [Procedure],
    stream: Stream,
    typed: VecDeque<String>,
    room: RoomId,
    places: IdVec<ItemId, Place>,
    values: BTreeMap<&'p str, String>,
    /// The rules that are marked as used, by where their text is.
    used: BTreeSet<(*const u8, Option<RoomId>)>,
    /// What "this rule" stands for: the last condition that held.
    rule: *const u8,
    was_sent: bool,
    /// At each prompt of the main loop.
    seen: Vec<Moment>,
}

fn moment(world: &World, room: RoomId, place: impl Fn(ItemId) -> Place, value: impl Fn(&str) -> String) -> Moment {
    let mut items: Vec<_> =
        world.items.entries().map(|(id, it)| (it.name.clone(), format!("{:?}", place(id)))).collect();
    items.sort();
    let names = world.flags.iter().map(|it| &it.name).chain(world.counters.iter().map(|it| &it.name));
    Moment { room, items, values: names.map(|name| (name.clone(), value(name))).collect() }
}

impl<'p> RoomReader<'p> {
    fn moment(&self) -> Moment {
        moment(self.world, self.room, |item| self.places[item], |name| self.values[name].clone())
    }

    /// A name, or the value of a variable such as `[pick]` or `the item`.
    fn meaning<'a>(&'a self, name: &'a str) -> &'a str {
        let name = name.strip_prefix("one ").unwrap_or(name);
        self.values.get(name).map_or(name, String::as_str)
    }

    fn copies(&self, name: &str) -> Vec<ItemId> {
        self.world.items.ids().filter(|&item| self.world.items[item].name == self.meaning(name)).collect()
    }

    fn number_at(&self, name: &str, place: Place) -> usize {
        self.copies(name).into_iter().filter(|&copy| self.places[copy] == place).count()
    }

    fn room_named(&self, name: &str) -> RoomId {
        self.world.rooms.ids().find(|&room| self.world.rooms[room].name == self.meaning(name)).expect(name)
    }

    fn exit(&self, direction: &str) -> Option<&'p Exit> {
        self.world.rooms[self.room].exits.iter().find(|exit| exit.direction.name() == direction)
    }

    fn is_counter(&self, name: &str) -> bool {
        self.world.counters.iter().any(|counter| counter.name == name)
    }

    fn type_name(&self) -> &str {
        self.world.rooms[self.room].room_type.map_or("", |id| &self.world.types[id].name)
    }

    fn weight_with(&self, name: &str) -> i32 {
        let held = self.world.items.ids().filter(|&item| self.places[item] == Place::Bag);
        held.chain([self.copies(name)[0]]).map(|item| self.world.items[item].weight).sum()
    }

    fn amount(&mut self, text: &str) -> i32 {
        if let Some([sides]) = fit(text, "a random number from 1 to _") {
            return self.stream.between(1, sides.parse().unwrap());
        }
        if let Some([count, sides]) = fit(text, "a roll of _ dice with _ sides") {
            return (0..count.parse().unwrap()).map(|_| self.stream.between(1, sides.parse().unwrap())).sum();
        }
        self.meaning(text).parse().expect(text)
    }

    /// Moves the copy from the first of these places that has one, or else from the earliest other room.
    fn shift(&mut self, name: &str, from: [Place; 2], to: Place) {
        let rank = |&copy: &ItemId| match self.places[copy] {
            place if from.contains(&place) => Some((usize::from(place != from[0]), copy)),
            Place::Room(room) if room != self.room => Some((2 + room.index(), copy)),
            _ => None,
        };
        if let Some((_, copy)) = self.copies(name).iter().filter_map(rank).min() {
            self.places[copy] = to;
        }
    }

    fn is_available(&self) -> bool {
        let parts = self.procedures.iter().filter(|it| it.stem.starts_with("actions"));
        let cases = |step: &'p Step| if let Step::If(arms, _) = step { Some(arms) } else { None };
        parts.flat_map(|part| part.steps.iter().find_map(cases).unwrap()).any(|(condition, _)| self.is_true(condition))
    }

    fn room_of(&self, scope: &str) -> Option<RoomId> {
        (scope == " in this room").then_some(self.room)
    }

    fn is_true(&self, text: &'p str) -> bool {
        let here = Place::Room(self.room);
        if let Some([rest, scope]) = fit(text, "_this rule is not yet used_") {
            let is_used = self.used.contains(&(text.as_ptr(), self.room_of(scope)));
            return !is_used && rest.strip_suffix(" and ").is_none_or(|rest| self.is_true(rest));
        }
        if let Some([items]) = fit(text, "the inventory holds _").or(fit(text, "the bag holds _"))
            && !items.contains(" of ")
        {
            let enough = |item: &str| {
                let [name, count] = fit(item, "_ x_").unwrap_or([item, "1"]);
                self.number_at(name, Place::Bag) >= count.parse().unwrap()
            };
            let all = || self.places.iter().all(|&place| place == Place::Bag);
            return items.ends_with("(nothing)")
                || if items.starts_with("all ") { all() } else { listed(items).all(enough) };
        }
        if text == "the item is not in the current room and is not blank" {
            return self.number_at("the item", here) == 0 && !self.values["the item"].is_empty();
        }
        if let Some((first, rest)) = text.split_once(" and ") {
            return self.is_true(first) && self.is_true(rest);
        }
        if let Some([options]) = fit(text, "(_)") {
            return options.split(" or ").any(|option| self.is_true(option));
        }
        if let Some([relation, count, name]) = fit(text, "the bag holds _ _ of _") {
            let count: usize = count.rsplit(' ').next().unwrap().parse().unwrap();
            return (self.number_at(name, Place::Bag) >= count) == (relation == "at");
        }
        if let Some([ways]) = fit(text, "the exit goes _") {
            let taken = [&*self.values["the direction"], &*self.world.rooms[self.room].name];
            return listed(ways).any(|way| fit(way, "_ from _") == Some(taken));
        }
        match text {
            "the current room has an exit in that direction" => self.exit(&self.values["the direction"]).is_some(),
            "this rule has set the current room" => self.was_sent,
            _ => {
                let (subject, rest) = text.split_once(" is ").expect(text);
                rest.strip_prefix("not ").map_or_else(|| self.is(subject, rest), |rest| !self.is(subject, rest))
            }
        }
    }

    fn is(&self, subject: &str, what: &str) -> bool {
        let here = Place::Room(self.room);
        let value = match subject {
            "the current room" => return self.room == self.room_named(what),
            "the current room's type" => self.type_name().to_owned(),
            "the weight in the bag plus the item's weight" => self.weight_with("the item").to_string(),
            _ => self.meaning(subject).to_owned(),
        };
        if let Some([name, place]) = fit(what, "\"_\"_") {
            let in_type = fit(place, " in any _ room").map(|[kind]| kind == self.type_name());
            return value == name
                && in_type.or_else(|| Some(self.room == self.room_named(place.strip_prefix(" in ")?))) != Some(false);
        }
        let bound =
            what.rsplit_once(' ').and_then(|(word, bound)| Some((word, self.meaning(bound).parse::<i32>().ok()?)));
        if let Some((word, bound)) = bound {
            let value: i32 = value.parse().unwrap();
            let relations = [
                ("under", value < bound),
                ("at most", value <= bound),
                ("over", value > bound),
                ("at least", value >= bound),
            ];
            return relations.into_iter().find(|&(known, _)| known == word).expect(what).1;
        }
        match what {
            "in the bag" => self.number_at(&value, Place::Bag) > 0,
            "blank" => value.is_empty(),
            "an exit" => fit(&value, "go _").is_some_and(|[direction]| self.exit(direction).is_some()),
            "an item in the room" => fit(&value, "get _").is_some_and(|[item]| self.number_at(item, here) > 0),
            "an item in the bag" => fit(&value, "drop _").is_some_and(|[item]| self.number_at(item, Place::Bag) > 0),
            "an available action" => self.is_available(),
            _ => listed(what).any(|option| option == value || self.is_counter(option) && self.meaning(option) == value),
        }
    }

    fn set(&mut self, name: &'p str, value: &'p str) {
        let value = match (name, value) {
            ("the current room", "the room in that direction") => {
                (self.room, self.was_sent) = (self.exit(&self.values["the direction"]).unwrap().to, false);
                return;
            }
            ("the current room", _) => return (self.room, self.was_sent) = (self.room_named(value), true),
            ("the bag" | "the inventory", _) => {
                return listed(value).for_each(|item| self.shift(item, [Place::Nowhere; 2], Place::Bag));
            }
            (_, "that of the chosen exit" | "the chosen one") => {
                self.values["the choice"].split_once(' ').unwrap().1.into()
            }
            _ if let Some([values]) = fit(value, "_, at random") => {
                let values: Vec<&str> = listed(values).collect();
                values[self.stream.below(values.len())].into()
            }
            _ if let Some([roll, min, max]) = fit(value, "_, kept between _ and _") => {
                self.amount(roll).clamp(min.parse().unwrap(), max.parse().unwrap()).to_string()
            }
            ("the roll", _) => self.amount(value).to_string(),
            _ => value.to_owned(),
        };
        self.values.extend(listed(name).map(|name| (name, value.clone())));
    }
}

impl<'p> Reader<'p> for RoomReader<'p> {
    fn procedures(&self) -> &'p [Procedure] {
        self.procedures
    }

    fn begin(&mut self, title: &str) {
        self.was_sent &= title != EACH_TURN;
    }

    fn holds(&mut self, condition: &'p str) -> ControlFlow<Leave, bool> {
        if let Some([limit]) = fit(condition, "the turns taken have reached _") {
            return Continue(self.amount("the turns taken") >= self.amount(limit));
        }
        let holds = self.is_true(condition);
        if holds {
            self.rule = condition.as_ptr();
        }
        Continue(holds)
    }

    fn change(&mut self, text: &'p str) {
        let (here, bag, away) = (Place::Room(self.room), Place::Bag, Place::Nowhere);
        if let Some([name, value]) = fit(text, "SET _ TO _") {
            self.set(name, value);
        } else if let Some([amount, name, most]) = fit(text, "ADD _ TO _, up to _") {
            let value = (self.amount(name) + self.amount(amount)).min(self.amount(most));
            self.values.insert(name, value.to_string());
        } else if let Some([amount, name, least]) = fit(text, "SUBTRACT _ FROM _, down to _") {
            let value = (self.amount(name) - self.amount(amount)).max(self.amount(least));
            self.values.insert(name, value.to_string());
        } else if let Some([verb, amount, _, name, least, most]) = fit(text, "_ _ _ _, kept between _ and _") {
            let value = self.amount(name) + self.amount(amount) * if verb == "ADD" { 1 } else { -1 };
            self.values.insert(name, value.clamp(least.parse().unwrap(), most.parse().unwrap()).to_string());
        } else if let Some([scope]) = fit(text, "MARK this rule as used_") {
            self.used.insert((self.rule, self.room_of(scope)));
        } else if text == "ADD 1 TO the turns taken" {
            let turns = self.amount("the turns taken") + 1;
            self.values.insert("the turns taken", turns.to_string());
        } else if let Some([item, otherwise]) = fit(text, "MOVE _ TO the bag_") {
            let fits = otherwise.is_empty() || self.weight_with(item) <= self.world.limits.carry.unwrap();
            self.shift(item, [away, here], if fits { bag } else { here });
        } else if let Some([item]) = fit(text, "MOVE _ TO the current room") {
            self.shift(item, [away, bag], here);
        } else if let Some([item]) = fit(text, "REMOVE _ FROM the game") {
            self.shift(item, [bag, here], away);
        } else if let Some([place]) = fit(text, "ADD the item TO _") {
            // With the `REMOVE` beside it, this is one move.
            let (from, to) = if place == "the current room" { (bag, here) } else { (here, bag) };
            self.shift("the item", [from; 2], to);
        } else {
            assert!(text.starts_with("REMOVE the item FROM "), "{text}");
        }
    }

    fn input(&mut self, what: &str) -> ControlFlow<Leave> {
        let variables = ["the command", "the choice", "the direction", "the item"];
        let variable = variables.into_iter().find(|name| *name == what).expect(what);
        if variables[..2].contains(&variable) {
            self.seen.push(self.moment());
        }
        let Some(line) = self.typed.pop_front() else { return Break(Leave::NoInput) };
        self.values.insert(variable, line);
        Continue(())
    }
}

fn engine_moment(game: &Game<'_>, state: &State) -> Moment {
    let world = game.world;
    let value = |name: &str| {
        let flag = world.flags.entries().find(|(_, it)| it.name == name).map(|(id, _)| state.flag(id).to_string());
        let counter = world.counters.entries().find(|(_, it)| it.name == name);
        flag.or(counter.map(|(id, _)| game.counter(state, id).to_string())).unwrap()
    };
    moment(world, state.room(), |item| game.place_of(state, item), value)
}

/// What a player types for a command: a menu's entry, or a word and then the answers to its question, one of them wrong.
fn typing(game: &Game<'_>, state: &State, command: Command, has_menu: bool) -> Vec<String> {
    let spelt = game.spell(command);
    let Some((verb, name)) = spelt.split_once(' ').filter(|_| !has_menu) else { return vec![spelt] };
    let words = match command {
        Command::Get(item) if game.place_of(state, item) != Place::Room(state.room()) => vec![verb, "moon", ""],
        Command::Go(_) | Command::Get(_) => vec![verb, "sideways", name],
        Command::Drop(_) => vec![verb, name],
        Command::Act(_) => vec![&*spelt],
    };
    words.into_iter().map(String::from).collect()
}

/// Plays random commands, refused ones too, in the engine and then in the procedures. Gives how the game stands.
fn play_both(design: &Design, seed: u64) -> Status {
    let world = design.world().unwrap();
    let (game, mut dice) = Game::deal(world, seed);
    let (mut state, mut choices, mut commands) = (game.start(), Stream::new(!seed), Vec::new());
    let (mut typed, mut expected) = (VecDeque::new(), Vec::new());
    while expected.len() < 40 && state.status == Status::Playing {
        expected.push(engine_moment(&game, &state));
        game.candidates(&state.slots, &mut commands);
        commands.extend(world.directions_in_play().get(choices.below(2)).copied().map(Command::Go));
        commands.extend(world.items.ids().take(1).filter(|_| !world.has_copies()).map(Command::Get));
        if commands.is_empty() {
            expected.pop();
            break;
        }
        let mut command = commands[choices.below(commands.len())];
        if let Command::Act(_) = command {
            let mut offered = game.offered(&state).into_iter().map(Command::Act);
            command = offered.find(|&other| game.spell(other) == game.spell(command)).unwrap_or(command);
        }
        typed.extend(typing(&game, &state, command, design.kind == crate::game::model::Kind::Quest));
        let _ = game.play(&mut state, command, &mut dice, &mut Silent);
    }
    if state.status == Status::Playing {
        expected.push(engine_moment(&game, &state));
        typed.push_back("quit".into());
    }

    let procedures = procedures(design, true);
    let places = world.items.map(|item| if item.start == Place::Bag { Place::Nowhere } else { item.start });
    let (values, used, moments) = Default::default();
    let (stream, room) = (Stream::new(seed), RoomId::new(world.rooms.len() - 1));
    let mut reader = RoomReader {
        world,
        procedures: &procedures,
        stream,
        typed,
        room,
        places,
        values,
        used,
        rule: std::ptr::null(),
        was_sent: false,
        seen: moments,
    };
    let ending = reader.run(&procedures[0].steps).break_value();
    assert_eq!(reader.seen, expected);
    assert_eq!(reader.moment(), engine_moment(&game, &state));
    assert_eq!(ending, (state.status != Status::Playing).then_some(Leave::Stop { won: state.status == Status::Won }));
    state.status
}

proptest! {
    #![proptest_config(testing::config(400))]

    #[test]
    fn the_procedures_play_as_the_engine_does(seed: u64) {
        let (pitch, quest) = (random::pitch(seed), random::quest(seed));
        let typed = quest.replace("kind: quest", "kind: pitch");
        let copied = [&pitch, &quest].map(|yaml| random::with_copies(yaml, seed));
        for yaml in copied.into_iter().chain([timed::with_time(&quest, seed), pitch, quest, typed]) {
            play_both(&testing::design(&yaml), seed);
        }
    }
}

#[test]
fn random_play_meets_every_kind_of_ending() {
    let ending = |seed| format!("{:?}", play_both(&testing::design(&random::quest(seed)), seed));
    let endings: String = (0..150).map(ending).collect();
    for kind in ["Playing", "Won", "Villain", "Counter", "Scripted", "OutOfTurns"] {
        assert!(endings.contains(kind), "{kind}");
    }
}
