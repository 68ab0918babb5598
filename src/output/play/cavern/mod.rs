//! Playing a dragon cavern.

mod board;
#[cfg(any(test, feature = "editor"))]
mod view;

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::words::{cleaned, key};
use super::{Awaiting, FAREWELL, Options, Position, Reply, Tone, introduce};
use crate::game::engine::cavern::{Board, CavernPlayer, Encounter, FOUR_DIGITS, GuessResult};
use crate::game::engine::{Status, Stream};
use crate::game::model::{Cavern, Cell, Design, Heading};
use crate::text::{excerpt, join};

pub(super) struct Expedition<'d> {
    board: Board<'d>,
    explorer: CavernPlayer,
    stream: Stream,
    seed: u64,
    visited: BTreeSet<Cell>,
    /// What the hints so far leave of the hidden number's range.
    possible: (i32, i32),
    single_keys: bool,
    has_quit: bool,
}

impl<'d> Expedition<'d> {
    pub fn start(design: &Design, cavern: &'d Cavern, options: &Options, reply: &mut Reply) -> Option<Self> {
        let (board, stream) = Board::deal(cavern, options.seed)?;
        let expedition = Self {
            explorer: board.start(),
            board,
            stream,
            seed: options.seed,
            visited: BTreeSet::from([cavern.start]),
            possible: FOUR_DIGITS.into_inner(),
            single_keys: options.single_keys,
            has_quit: false,
        };
        introduce(design, options, str::to_owned, reply);
        expedition.instructions(reply);
        expedition.situation(true, reply);
        Some(expedition)
    }

    pub fn respond(&mut self, line: &str, reply: &mut Reply) {
        let word = key(&cleaned(line));
        let is_playing = self.status() == Status::Playing;
        // A movement key keeps its meaning whatever else it may look like.
        let heading = self.heading(line, &word);
        match if heading.is_some() { "" } else { word.as_str() } {
            "quit" | "q" | "exit" => {
                self.has_quit = true;
                if is_playing {
                    board::draw_whole(&self.board, &self.explorer, reply);
                }
                reply.gap().say(FAREWELL);
            }
            _ if !is_playing => _ = reply.refuse("The game is over."),
            "help" | "h" | "?" => {
                self.instructions(reply);
                self.situation(true, reply);
            }
            "map" | "m" | "look" | "l" | "inventory" | "i" => self.situation(true, reply),
            _ if self.explorer.riddle.is_some() => self.guess(&word, reply),
            "undo" | "hint" | "save" | "load" => _ = reply.refuse(format!("A cavern has no {word}. {}", self.keys())),
            _ => match heading {
                Some(heading) => self.walk(heading, reply),
                None if word.is_empty() => _ = reply.refuse(self.keys()),
                None => _ = reply.refuse(format!("\"{}\" is not a move. {}", excerpt(line.trim()), self.keys())),
            },
        }
    }

    /// The heading of a key, or of a word such as `right` or `go right`.
    fn heading(&self, line: &str, word: &str) -> Option<Heading> {
        let cavern = self.board.cavern;
        let of_key = |typed: &str| Heading::ALL.into_iter().find(|&it| key(&cavern.key(it).to_string()) == typed);
        let named = || Heading::ALL.into_iter().find(|it| it.name() == word.strip_prefix("go ").unwrap_or(word));
        let exact = line.trim().parse().ok().and_then(|pressed| cavern.heading(pressed));
        exact.or_else(|| of_key(&key(line))).or_else(|| of_key(word)).or_else(named)
    }

    fn keys(&self) -> String {
        let keys = Heading::ALL.map(|heading| format!("{} = {}", self.board.cavern.key(heading), heading.name()));
        format!("Keys: {}{}.", keys.join(", "), if self.single_keys { ", or the arrows" } else { "" })
    }

    fn instructions(&self, reply: &mut Reply) {
        let cavern = self.board.cavern;
        reply.say(format!(
            "Find the escape, and do not find the cliff. Guess a pile's number to take its {} treasure. \
             A dragon wants a bribe of {} to {}: if you pay you gain {}, and if you cannot pay you lose {}. \
             A trap takes {} treasure.",
            cavern.treasure_amount,
            cavern.bribe_min,
            cavern.bribe_max,
            in_points(cavern.bribe_reward),
            cavern.bribe_penalty,
            cavern.trap_loss
        ));
        let is_free = |key| self.single_keys && cavern.heading(key).is_none();
        let others = if self.single_keys {
            let quit = if is_free('q') { "q" } else { "Ctrl-C" };
            format!("Press {}{quit} to quit.", if is_free('?') { "? for help or " } else { "" })
        } else {
            "Type one key a line, or map, help or quit.".into()
        };
        reply.add(Tone::Aside, others).gap();
    }

    fn walk(&mut self, heading: Heading, reply: &mut Reply) {
        let cavern = self.board.cavern;
        let Some(encounter) = self.board.walk(&mut self.explorer, heading, &mut self.stream) else {
            let open = Heading::ALL.into_iter().filter(|&it| self.board.can_move(self.explorer.position, it));
            let open = join(open.map(|it| format!("{} ({})", it.name(), cavern.key(it))), "or");
            reply.refuse(format!("You cannot move {}: that is solid rock. You can move {open}.", heading.name()));
            return;
        };
        self.visited.insert(self.explorer.position);
        self.possible = FOUR_DIGITS.into_inner();
        let found = match encounter {
            Encounter::Nothing => "There is nothing here.".into(),
            Encounter::Pile => format!("A pile of {} treasure lies behind a lock.", cavern.treasure_amount),
            Encounter::Dragon { bribe, paid: true } => {
                format!("A dragon demands a bribe of {bribe}. You pay, and gain {}.", in_points(cavern.bribe_reward))
            }
            Encounter::Dragon { bribe, paid: false } => {
                format!(
                    "A dragon demands a bribe of {bribe}. You cannot pay, and lose {}.",
                    in_points(cavern.bribe_penalty)
                )
            }
            Encounter::Trap { lost: 0 } => "You step in a trap, but it takes nothing.".into(),
            Encounter::Trap { lost } => format!("You step in a trap, and it takes {lost} treasure."),
            Encounter::Escape => "Daylight! You have found the escape.".into(),
            Encounter::Cliff => "The floor ends. You fall from the cliff and lose all your treasure.".into(),
        };
        reply.say(format!("You move {}. {found}", heading.name()));
        self.situation(self.single_keys, reply);
    }

    fn guess(&mut self, word: &str, reply: &mut Reply) {
        let is_four_digits = word.len() == 4 && word.bytes().all(|byte| byte.is_ascii_digit());
        let guess = word.parse().ok().filter(|_| is_four_digits);
        let answer = guess.and_then(|guess| self.board.guess(&mut self.explorer, guess));
        let Some((guess, GuessResult { number_is, riddle })) = guess.zip(answer) else {
            return self.ask(reply.refuse("That does not count: a guess is a number of four digits."));
        };
        let cavern = self.board.cavern;
        reply.say(match number_is {
            Ordering::Equal => format!("Right! The lock opens, and you take {} treasure.", cavern.treasure_amount),
            _ if riddle.guesses_left == 0 => {
                format!("Wrong: it was {}. Come back for another try, with a new number.", riddle.number)
            }
            Ordering::Greater if cavern.hints => {
                self.possible.0 = self.possible.0.max(guess + 1);
                format!("Wrong: the number is higher than {guess}.")
            }
            Ordering::Less if cavern.hints => {
                self.possible.1 = self.possible.1.min(guess - 1);
                format!("Wrong: the number is lower than {guess}.")
            }
            _ => "Wrong.".into(),
        });
        if self.explorer.riddle.is_some() { self.ask(reply) } else { self.situation(self.single_keys, reply) }
    }

    fn ask(&self, reply: &mut Reply) {
        if let Some(riddle) = self.explorer.riddle {
            let left =
                if riddle.guesses_left == 1 { "1 guess".into() } else { format!("{} guesses", riddle.guesses_left) };
            let (low, high) = self.possible;
            reply.add(Tone::Heading, format!("Guess the number, from {low} to {high} ({left} left)."));
        }
    }

    fn situation(&self, with_board: bool, reply: &mut Reply) {
        let CavernPlayer { position, treasure, points, dragons_visited, status, .. } = &self.explorer;
        if with_board && *status == Status::Playing {
            board::draw_found(&self.board, &self.explorer, &self.visited, reply);
            reply.add(Tone::Aside, self.keys());
        }
        let dragons = dragons_visited.len();
        let line =
            format!("Location: {position} | Treasure: {treasure} | Dragons visited: {dragons} | Points: {points}");
        reply.add(Tone::Status, line);
        let (tone, ending) = match status {
            Status::Playing => return self.ask(reply),
            Status::Won => (Tone::Victory, format!("*** You win! *** You escape with {}.", in_points(*points))),
            Status::Lost(_) => (Tone::Defeat, "*** You lose. Game over. ***".into()),
        };
        board::draw_whole(&self.board, &self.explorer, reply);
        reply.gap().add(tone, ending);
    }

    pub fn status(&self) -> Status {
        self.explorer.status
    }

    pub fn turn(&self) -> u32 {
        self.explorer.turn
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn awaiting(&self) -> Awaiting {
        match self.status() {
            _ if self.has_quit => Awaiting::Exit,
            Status::Playing if self.explorer.riddle.is_some() => Awaiting::Guess,
            Status::Playing => Awaiting::Key,
            Status::Won | Status::Lost(_) => Awaiting::Nothing,
        }
    }

    pub fn position(&self) -> Position<'d> {
        let CavernPlayer { position, treasure, points, ref dragons_visited, .. } = self.explorer;
        let dragons_visited = dragons_visited.len();
        Position::Cavern { position: [position.row, position.column], treasure, points, dragons_visited }
    }
}

fn in_points(points: impl Into<i64>) -> String {
    let points = points.into();
    format!("{points} point{}", if points.abs() == 1 { "" } else { "s" })
}
