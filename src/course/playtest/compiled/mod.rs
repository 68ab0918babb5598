//! Builds a quest in C++ or a cavern in Java, and plays it. Only its output can be seen.
//!
//! `cpp` and `java` build the program, each with a small file of ours that fixes its chance and its clock. The `player`
//! answers each `menu` in a `game`, with valid choices and then with bad input. `diagnosis` reads what a sanitizer or
//! Java says when a game breaks down, and `shrink` cuts that game short. `ending` and `status` judge the games as a
//! whole, and `methods` calls a cavern's methods by themselves.

mod cpp;
mod diagnosis;
mod ending;
mod game;
mod java;
mod menu;
mod methods;
mod player;
mod shrink;
mod status;

use rustc_hash::FxHashMap;

use super::check::Check;
use super::fault::{Fault, Outcome};
use super::machine::{File, Machine};
use super::reply::End;
use super::result::Playtest;
use crate::diagnostic::Tips;
use crate::formats::code::{Code, Language};
use crate::text::{cause, count};
use diagnosis::Trouble;
use game::{Built, Game};
use player::{Manner, Player};

/// How much is played in one manner. It is counted in games and turns, so that a slow computer finds the same.
struct Round {
    manner: Manner,
    games: usize,
    turns: usize,
    turns_of_a_game: usize,
}

const ROUNDS: [Round; 2] = [
    Round { manner: Manner::Valid, games: 24, turns: 2_400, turns_of_a_game: 400 },
    Round { manner: Manner::Careless, games: 16, turns: 1_200, turns_of_a_game: 400 },
];
/// For a game that has not ended in the others.
const LONG_ROUND: Round = Round { manner: Manner::Valid, games: 2, turns: 4_000, turns_of_a_game: 2_000 };

/// `data` are the other files that the program may open.
pub(crate) fn play(code: &Code, data: Vec<File>, tips: Tips, machine: &dyn Machine) -> Playtest {
    let mut notes = Vec::new();
    let built = match code.language {
        Language::Cpp => cpp::build(code, machine, &mut notes),
        Language::Java => java::build(code, machine),
    };
    let built = match built {
        Ok(built) => Built { data, ..built },
        Err(fault) => return Playtest::new(vec![(Check::Build, Err(fault))], &notes, tips).about(code),
    };
    let with = if code.language == Language::Cpp { ", with the sanitizers" } else { "" };
    let mut checks = vec![(Check::Build, Ok(Some(format!("the program compiles{with}"))))];
    if code.language == Language::Java {
        checks.extend(methods::check(&built));
    }
    let mut session = Session {
        built: &built,
        player: Player::new(code),
        is_late: machine.timer(),
        games: Vec::new(),
        faults: Vec::new(),
        turns_shown: FxHashMap::default(),
    };
    for round in &ROUNDS {
        session.play(round);
    }
    if session.faults.is_empty() && !session.games.iter().any(ending::was_played_out) {
        session.play(&LONG_ROUND);
    }
    checks.extend(session.checks());
    let win = ending::shortest_win(&built, &session.games, &session.is_late);
    notes.extend(win.is_none().then(|| "no game was seen to be won, which does not show that none can be".into()));
    Playtest { winning_transcript: win, ..Playtest::new(checks, &notes, tips) }.about(code)
}

struct Session<'b> {
    built: &'b Built<'b>,
    player: Player,
    is_late: Box<dyn Fn() -> bool>,
    games: Vec<Game>,
    /// The first of each check, shown by the shortest game that had it.
    faults: Vec<(Check, Fault)>,
    turns_shown: FxHashMap<Check, usize>,
}

impl Session<'_> {
    fn play(&mut self, round: &Round) {
        let (mut turns, first) = (0, self.games.len());
        while turns < round.turns && self.games.len() < first + round.games && !self.is_pointless() {
            match self.player.play(self.built, self.games.len() + 1, round.manner, round.turns_of_a_game, &self.is_late)
            {
                Ok(game) => {
                    turns += game.turns.len();
                    self.judge(&game);
                    self.games.push(game);
                }
                Err(error) => {
                    let detail = format!("the program could not be started: {}", cause(&error));
                    self.faults.push((Check::Commands, Fault::new(detail, false, String::new())));
                }
            }
        }
    }

    /// Each game that gets stuck takes seconds, and a program that never asks gives nothing to play.
    fn is_pointless(&self) -> bool {
        let is_slow = |game: &Game| matches!(game.end, End::Stuck | End::TimedOut | End::OutOfMemory);
        self.faults.iter().any(|(check, _)| *check == Check::Commands)
            || self.games.last().is_some_and(is_slow)
            || (!self.games.is_empty() && (self.is_late)())
    }

    fn judge(&mut self, game: &Game) {
        let trouble = Trouble::of(game, self.built);
        let check = match &trouble {
            _ if game.turns.is_empty() && self.games.iter().all(|it| it.turns.is_empty()) => Check::Commands,
            Some(trouble) => trouble.check(game),
            None => return,
        };
        let place = trouble.as_ref().and_then(|it| it.place);
        let is_known =
            |(other, it): &(Check, Fault)| *other == check || place.is_some() && it.file.zip(it.line) == place;
        if let Some(known) = self.faults.iter_mut().find(|it| is_known(it)) {
            let is_same = known.0 == check && known.1.file.zip(known.1.line) == place;
            if let Some((trouble, shown)) = trouble.zip(self.turns_shown.get_mut(&check))
                && is_same
                && game.turns.len() < *shown
            {
                (known.1, *shown) = (trouble.fault(game, self.built), game.turns.len());
            }
            return;
        }
        let fault = trouble.map_or_else(
            || {
                let is_sure = !game.opening.to_lowercase().contains("usage");
                Fault::new("the program ends without asking for anything", is_sure, game.transcript())
            },
            |trouble| {
                let shorter = shrink::fault(self.built, game, &trouble, &self.is_late);
                let shown = shorter.as_ref().unwrap_or(game);
                self.turns_shown.insert(check, shown.turns.len());
                trouble.fault(shown, self.built)
            },
        );
        self.faults.push((check, fault));
    }

    fn checks(&self) -> Vec<(Check, Outcome)> {
        let fault_of = |check| self.faults.iter().find(|(own, _)| *own == check).map(|(_, fault)| fault.clone());
        if let Some(fault) = fault_of(Check::Commands) {
            return vec![(Check::Commands, Err(fault))];
        }
        let turns = || self.games.iter().flat_map(|game| &game.turns);
        let (valid, bad) = (turns().filter(|it| it.is_offered).count(), turns().filter(|it| it.is_bad).count());
        let (games, ended) = (self.games.len(), self.games.iter().filter(|it| it.end == End::Exited).count());
        let seen = |times: usize, detail: String| Ok((times > 0).then_some(detail));
        let mut checks = vec![
            (Check::Commands, Ok(Some("the program starts and asks for input".into()))),
            (
                Check::ValidInput,
                seen(valid, format!("{} in {} caused no crash", count(valid, "choice"), count(games, "game"))),
            ),
            (Check::BadInput, seen(bad, format!("{bad} blank, wrong, long or out-of-range answers caused no crash"))),
            (Check::Ending, ending::check(self.built, &self.games, !self.faults.is_empty())),
        ];
        if self.built.code.language == Language::Java {
            checks.push((Check::Status, status::check(&self.games)));
        } else {
            checks.push((Check::Memory, Ok(Some("the sanitizers found no memory error".into()))));
            let unfreed = seen(ended, format!("nothing was left unfreed at {}", count(ended, "ending")));
            let unseen = || Err(Fault::new("leaks cannot be looked for on this computer", false, String::new()));
            checks.push((Check::Leaks, if self.built.shows_leaks { unfreed } else { unseen() }));
        }
        // A game that was cut short leaves the later rounds unplayed.
        if bad == 0 && self.faults.is_empty() {
            checks[2].1 = Err(Fault::new("the time ran out before bad input was tried", false, String::new()));
        }
        checks.into_iter().map(|(check, outcome)| (check, fault_of(check).map_or(outcome, Err))).collect()
    }
}
