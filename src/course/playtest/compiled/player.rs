//! Chooses what to type. It prefers what it has not tried on this screen, and learns across its games which answers
//! are refused and which end the game.

use std::hash::{BuildHasher, Hash};
use std::io;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::game::{Built, Game, Turn};
use super::menu::{self, Choice};
use crate::course::playtest::reply::End;
use crate::course::playtest::wording::{has_any, is_refusal, offers_another_game};
use crate::formats::code::{Code, Node};
use crate::game::engine::Stream;

/// For a prompt that shows no choices.
const GUESSES: [&str; 11] = ["1", "2", "3", "4", "w", "a", "s", "d", "y", "n", "Player"];
const MOST_LITERALS: usize = 40;
/// The turns in which a player who has had enough looks for the way out.
const TURNS_TO_LEAVE: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Manner {
    Valid,
    /// Each kind of bad input is typed once at each kind of prompt.
    Careless,
}

pub(super) struct Player {
    chance: Stream,
    /// What the source compares an answer with, such as the word that solves a riddle.
    literals: Vec<String>,
    /// Each is counted under the hash of a screen or a prompt, and an answer.
    tried_on_screen: FxHashMap<u64, u32>,
    accepted: FxHashMap<u64, Tally>,
    survived: FxHashMap<u64, Tally>,
    /// How many kinds of bad input each prompt has had.
    bad_inputs: FxHashMap<u64, usize>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    hits: u32,
    all: u32,
}

/// What the program is waiting at.
#[derive(Default)]
struct Prompt {
    choices: Vec<Choice>,
    /// The last menu, for a prompt that only says to try again.
    earlier: Vec<Choice>,
    screen: u64,
    /// The same for prompts that take the same keys with the same words.
    kind: u64,
    /// How many answers in a row have not moved it.
    refusals: usize,
}

impl Player {
    pub fn new(code: &Code) -> Self {
        let (tried_on_screen, accepted, survived, bad_inputs) = Default::default();
        Self { chance: Stream::new(0), literals: literals(code), tried_on_screen, accepted, survived, bad_inputs }
    }

    pub fn play(
        &mut self,
        built: &Built<'_>,
        seed: usize,
        manner: Manner,
        turns: usize,
        is_late: &dyn Fn() -> bool,
    ) -> io::Result<Game> {
        let mut running = built.start(seed)?;
        let (mut prompt, mut leave_at) = (Prompt::default().then(&running.game.opening), turns);
        while running.is_waiting() && running.game.turns.len() < leave_at + TURNS_TO_LEAVE && !is_late() {
            let played = running.game.turns.len();
            if played > 0 && offers_another_game(menu::last_line(running.game.screen())) && self.chance.below(2) == 0 {
                leave_at = leave_at.min(played);
            }
            if let Some(typed) = (manner == Manner::Careless).then(|| self.bad_input(&prompt)).flatten() {
                running.take(Turn { typed, is_bad: true, ..Turn::default() });
                prompt = prompt.then(running.game.screen());
                continue;
            }
            let choice = self.choose(&prompt, played >= leave_at);
            let is_offered = prompt.choices.contains(&choice);
            running.take(Turn {
                typed: choice.key.clone(),
                is_offered,
                is_quitting: choice.is_quitting(),
                ..Turn::default()
            });
            let (screen, has_exited) = (running.game.screen(), running.game.end == End::Exited);
            *self.tried_on_screen.entry(hash((prompt.screen, &choice.key))).or_default() += 1;
            self.accepted.entry(hash((prompt.kind, &choice.key))).or_default().add(!is_refused(screen));
            self.survived.entry(prompt.meaning_of(&choice)).or_default().add(!has_exited);
            prompt = prompt.then(screen);
        }
        Ok(running.abandon())
    }

    fn bad_input(&mut self, prompt: &Prompt) -> Option<String> {
        let numbers = prompt.choices.iter().chain(&prompt.earlier).filter_map(|it| it.key.parse::<u32>().ok());
        let past_the_end = numbers.max().map_or(9, |most| most.saturating_add(1)).to_string();
        let all = ["", "xyzzy", &"9".repeat(20), &past_the_end, "-1", "0", "1.5", "  ", "?", &"z".repeat(300)];
        let done = self.bad_inputs.entry(prompt.kind).or_default();
        *done += 1;
        all.get(*done - 1).map(|&typed| typed.to_owned())
    }

    fn choose(&mut self, prompt: &Prompt, is_leaving: bool) -> Choice {
        let mut options: Vec<(Choice, f64)> = prompt.choices.iter().map(|it| (it.clone(), 1.0)).collect();
        if options.is_empty() {
            options.extend(prompt.earlier.iter().map(|it| (it.clone(), 1.0)));
        }
        if prompt.choices.is_empty() || prompt.refusals > 3 {
            options.extend(GUESSES.into_iter().chain([""]).map(|key| (Choice::bare(key), 0.2)));
            options.extend(self.literals.iter().map(|key| (Choice::bare(key), 0.1)));
        }
        let weights: Vec<f64> =
            options.iter().map(|(it, weight)| weight * self.appeal(prompt, it, is_leaving)).collect();
        let mut left = weights.iter().sum::<f64>() * self.chance.below(1 << 20) as f64 / f64::from(1 << 20);
        let chosen = weights.iter().position(|weight| {
            left -= weight;
            left < 0.0
        });
        options.swap_remove(chosen.unwrap_or(0)).0
    }

    fn appeal(&self, prompt: &Prompt, choice: &Choice, is_leaving: bool) -> f64 {
        let tried = self.tried_on_screen.get(&hash((prompt.screen, &choice.key))).copied().unwrap_or(0);
        let accepted = self.accepted.get(&hash((prompt.kind, &choice.key))).copied().unwrap_or_default().share();
        let survived = self.survived.get(&prompt.meaning_of(choice)).copied().unwrap_or_default().share();
        let leaves = choice.is_quitting() || has_any(&choice.key, "n|no") || has_any(&choice.label, "no|back|return");
        match is_leaving {
            true if survived < 0.5 || choice.is_quitting() => 1_000.0,
            true if leaves => 3.0 * accepted,
            true => accepted,
            false => (accepted * survived).powi(2) / f64::from(1 + tried),
        }
    }
}

impl Tally {
    fn add(&mut self, is_hit: bool) {
        *self = Self { hits: self.hits + u32::from(is_hit), all: self.all + 1 };
    }

    /// It starts at 1, and never falls to 0.
    fn share(self) -> f64 {
        (f64::from(self.hits) + 0.1) / (f64::from(self.all) + 0.1)
    }
}

impl Prompt {
    fn then(self, screen: &str) -> Self {
        let plain = |text: &str| text.chars().filter(|c| !c.is_ascii_digit()).collect::<String>();
        if screen.trim().is_empty() && self.kind != 0 {
            return Self { refusals: self.refusals + 1, ..self };
        }
        let (choices, own) = (menu::choices(screen), hash(plain(screen)));
        let kind = hash((choices.iter().map(|it| &it.key).collect::<Vec<_>>(), plain(menu::last_line(screen))));
        let refusals = if is_refused(screen) || own == self.screen { self.refusals + 1 } else { 0 };
        let earlier = if self.choices.len() > 1 { self.choices } else { self.earlier };
        Self { choices, earlier, screen: own, kind, refusals }
    }

    /// "Quit" does the same in every menu, whatever its number is there.
    fn meaning_of(&self, choice: &Choice) -> u64 {
        if choice.is_quitting() { hash(&choice.label) } else { hash((self.kind, &choice.key, &choice.label)) }
    }
}

/// A program that reads words and not lines says nothing to a blank one.
pub(super) fn is_refused(reply: &str) -> bool {
    let complains =
        |line| is_refusal(line) || has_any(line, "error|valid|must enter|please enter|out of range|integer");
    reply.lines().find(|line| line.contains(char::is_alphanumeric)).is_none_or(complains)
}

fn hash(of: impl Hash) -> u64 {
    FxBuildHasher.hash_one(of)
}

fn literals(code: &Code) -> Vec<String> {
    let mut found = Vec::new();
    for file in &code.files {
        let words: Vec<&str> = file.tree.tokens().map(Node::text).collect();
        let compared = words.windows(3).filter_map(|it| match *it {
            [_, "==" | "!=" | "case", literal] | ["equals" | "equalsIgnoreCase" | "compare", "(", literal] => {
                literal.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])
            }
            _ => None,
        });
        let can_be_typed = |text: &&str| text.len() <= 20 && text.chars().all(|c| c.is_alphanumeric() || c == ' ');
        for text in compared.filter(can_be_typed).map(str::to_owned) {
            if !text.trim().is_empty() && !found.contains(&text) && found.len() < MOST_LITERALS {
                found.push(text);
            }
        }
    }
    found
}
