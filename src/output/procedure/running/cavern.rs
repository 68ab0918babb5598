//! The reader for the cavern. It takes the deal from the engine, so `deal` is the one procedure that is not run.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::ControlFlow::{self, Break, Continue};

use super::{Leave, Reader, fit};
use crate::game::engine::cavern::{Board, CavernPlayer};
use crate::game::engine::{Status, Stream};
use crate::game::model::{Cell, Heading, Setting};
use crate::output::procedure::{Procedure, procedures};
use crate::testing;

struct CavernReader<'p> {
    board: &'p Board<'p>,
    procedures: &'p [Procedure],
    stream: Stream,
    typed: VecDeque<String>,
    direction: String,
    numbers: BTreeMap<&'p str, i64>,
    marks: BTreeSet<(&'p str, [i64; 2])>,
    seen: Vec<[i64; 5]>,
}

impl CavernReader<'_> {
    fn number(&self, text: &str) -> i64 {
        text.parse().unwrap_or_else(|_| *self.numbers.get(text).expect(text))
    }

    fn cell(&self, text: &str) -> [i64; 2] {
        fit(text, "(_, _)").expect(text).map(|name| self.number(name))
    }

    fn player(&self) -> [i64; 2] {
        self.cell("(xPlayer, yPlayer)")
    }

    fn moment(&self) -> [i64; 5] {
        let ([x, y], dragons) = (self.player(), self.marks.iter().filter(|(piece, _)| *piece == "dragon").count());
        [x, y, self.number("the treasure"), self.number("the points"), dragons as i64]
    }

    /// Gives the cells that a call names to the first parameters of its function.
    fn pass(&mut self, function: &str, arguments: &str) {
        let board = self.board;
        let cells: &[Cell] = match arguments.split(", ").next() {
            Some("the dragons' cells") => &board.dragons,
            Some("the traps' cells") => &board.traps,
            Some("the escape's cell") => std::slice::from_ref(&board.escape),
            Some("the cliff's cell") => std::slice::from_ref(&board.cliff),
            _ => &[],
        };
        let names = self.procedures.iter().find(|it| it.title == function).unwrap().parameters.as_ref().unwrap();
        self.numbers
            .extend(names.split(", ").zip(cells.iter().flat_map(|cell| [cell.row, cell.column].map(i64::from))));
    }

    fn is_true(&self, text: &str) -> bool {
        let (subject, what) = text.split_once(" is ").or(text.split_once(" are ")).expect(text);
        if let Some(what) = what.strip_prefix("not ") {
            return !self.is_true(&format!("{subject} is {what}"));
        }
        if let Some([x, y, radius]) = fit(text, "|x - _| + |y - _| is at most _") {
            let away = |name, centre| (self.number(name) - self.number(centre)).abs();
            return away("x", x) + away("y", y) <= self.number(radius);
        }
        match (subject, what) {
            ("the direction", _) => what.trim_matches('"') == self.direction,
            ("xPlayer and yPlayer", "both odd") => self.player().iter().all(|number| number % 2 == 1),
            ("this cell's pile", "taken") => self.marks.contains(&("pile", self.player())),
            _ if subject.starts_with('(') => {
                let cells = what.split_inclusive(')').map(|cell| &cell[cell.find('(').unwrap()..]);
                cells.into_iter().any(|cell| self.cell(cell) == self.cell(subject))
            }
            _ if let Some([least]) = fit(what, "at least _") => self.number(subject) >= self.number(least),
            _ if let Some([low, high]) = fit(what, "from _ to _") => {
                (self.number(low)..=self.number(high)).contains(&self.number(subject))
            }
            _ => self.number(subject) == self.number(what),
        }
    }
}

impl<'p> Reader<'p> for CavernReader<'p> {
    fn procedures(&self) -> &'p [Procedure] {
        self.procedures
    }

    fn holds(&mut self, condition: &'p str) -> ControlFlow<Leave, bool> {
        let Some([function, arguments]) = fit(condition, "_(_)").filter(|[name, _]| !name.is_empty()) else {
            return Continue(self.is_true(condition));
        };
        self.pass(function, arguments);
        Continue(self.call(function)?.expect("a function returns an answer"))
    }

    fn change(&mut self, text: &'p str) {
        let (name, value) = if let Some([x, y, cell]) = fit(text, "SET (_, _) TO _") {
            let cell = self.cell(cell);
            return self.numbers.extend([x, y].into_iter().zip(cell));
        } else if let Some([piece, _]) = fit(text, "MARK this cell's _ as _") {
            self.marks.insert((piece, self.player()));
            return;
        } else if let Some([name, low, high]) = fit(text, "SET _ TO a random number from _ to _") {
            (name, self.stream.between(low.parse().unwrap(), high.parse().unwrap()).into())
        } else if let Some([amount, name]) = fit(text, "ADD _ TO _") {
            (name, self.number(name) + self.number(amount))
        } else if let Some([amount, name]) = fit(text, "SUBTRACT _ FROM _") {
            (name, self.number(name) - self.number(amount))
        } else {
            let [name, value] = fit(text, "SET _ TO _").expect(text);
            (name, self.number(value))
        };
        self.numbers.insert(name, value);
    }

    fn input(&mut self, what: &str) -> ControlFlow<Leave> {
        let Some(line) = self.typed.pop_front() else { return Break(Leave::NoInput) };
        if what == "the direction" {
            self.seen.push(self.moment());
            self.direction = line;
        } else {
            self.numbers.insert("the guess", line.parse().unwrap());
        }
        Continue(())
    }
}

fn engine_moment(player: &CavernPlayer) -> [i64; 5] {
    let Cell { row, column } = player.position;
    [row.into(), column.into(), player.treasure, player.points, player.dragons_visited.len() as i64]
}

#[test]
fn the_procedures_play_the_cavern_as_the_engine_does() {
    let settings = ["{}", "{radius: 4, dragons: 2, traps: 0, treasure: {guesses: 3, hints: true}}"];
    let mut endings = BTreeSet::new();
    for (settings, seed) in settings.into_iter().flat_map(|settings| (0..100).map(move |seed| (settings, seed))) {
        let design = testing::design(&format!("{{kind: cavern, cavern: {settings}}}"));
        let Setting::Cavern(cavern) = &design.setting else { unreachable!() };
        let (board, stream) = Board::deal(cavern, seed).unwrap();
        let (mut player, mut dice, mut choices) = (board.start(), stream.clone(), Stream::new(!seed));
        let (mut typed, mut expected) = (VecDeque::new(), Vec::new());
        while player.status == Status::Playing && (expected.len() < 30 || player.riddle.is_some()) {
            if let Some(riddle) = player.riddle {
                let guess = [riddle.number, 1234, 99][choices.below(3)];
                typed.push_back(guess.to_string());
                board.guess(&mut player, guess);
            } else {
                expected.push(engine_moment(&player));
                let heading = Heading::ALL.get(choices.below(5));
                typed.push_back(heading.map_or('?', |&heading| cavern.key(heading)).into());
                heading.and_then(|&heading| board.walk(&mut player, heading, &mut dice));
            }
        }
        if player.status == Status::Playing {
            expected.push(engine_moment(&player));
            typed.push_back("quit".into());
        }

        let procedures = procedures(&design, true);
        let (direction, numbers, marks, moments) = Default::default();
        let mut reader = CavernReader {
            board: &board,
            procedures: &procedures,
            stream,
            typed,
            direction,
            numbers,
            marks,
            seen: moments,
        };
        let ending = reader.run(&procedures[0].steps[1..]).break_value();
        assert_eq!((&reader.seen, reader.moment()), (&expected, engine_moment(&player)), "seed {seed}");
        assert_eq!(
            ending,
            (player.status != Status::Playing).then_some(Leave::Stop { won: player.status == Status::Won })
        );
        endings.insert(player.status.name());
    }
    assert_eq!(endings.len(), 3);
}
