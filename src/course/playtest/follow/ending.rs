//! What a program does once the design says that the game is over.

use super::session::Session;
use crate::course::playtest::fault::Fault;
use crate::course::playtest::wording::NO_DIRECTION;
use crate::course::playtest::wording::{self, Tone};
use crate::game::engine::Command;

/// The lines of an ending that no ordinary turn has, masked and whole.
#[derive(Clone, Debug, Default)]
pub(super) struct Ending {
    lines: Vec<(String, String)>,
    pub transcript: String,
}

impl Ending {
    pub fn tone(&self) -> Tone {
        wording::tone(&self.lines.iter().map(|(_, line)| line.as_str()).collect::<Vec<_>>().join("\n"))
    }

    pub fn says(&self, words: &str) -> bool {
        self.lines.iter().any(|(_, line)| wording::mentions(line, words))
    }

    pub fn is_silent(&self) -> bool {
        self.lines.is_empty()
    }

    /// What this ending says and another does not.
    pub fn without(&self, other: &Self) -> Self {
        let is_own = |(masked, _): &&(String, String)| other.lines.iter().all(|(other, _)| other != masked);
        Self { lines: self.lines.iter().filter(is_own).cloned().collect(), transcript: self.transcript.clone() }
    }

    pub fn fault(&self, detail: impl Into<String>, is_sure: bool) -> Fault {
        Fault::new(detail, is_sure, self.transcript.clone())
    }
}

impl Session<'_> {
    /// Plays commands that end the game in the design. `occasion` names their last, as in "meeting the villain".
    pub fn finish(&mut self, commands: &[Command], occasion: &str) -> Result<Ending, Fault> {
        let mut exchange = self.log.len();
        for &command in commands {
            let before = self.log.len();
            self.perform(command)?;
            exchange = if self.log.len() > before { before } else { exchange };
        }
        self.see_out(exchange, occasion)
    }

    /// Answers what is asked after the last command, until the game is seen to be over or to go on.
    pub fn see_out(&mut self, exchange: usize, occasion: &str) -> Result<Ending, Fault> {
        for attempt in 0..6 {
            self.check_health()?;
            let ending = self.ending(exchange);
            let is_told = ending.tone() != Tone::Unclear || wording::mentions(&self.text_since(exchange), "game over");
            let has_own_prompt = ending.lines.last().is_some_and(|(_, line)| line == self.last.prompt());
            if self.is_over() || (is_told && has_own_prompt && wording::shows_the_way_out(self.last.prompt())) {
                return Ok(ending);
            }
            if self.is_offering() {
                self.decline_offers();
            } else if self.takes_moves() {
                return self.probe(ending, is_told, exchange, occasion);
            } else if is_told {
                return Ok(ending);
            } else {
                let answers = wording::answers(&self.last.text, self.last.prompt());
                self.send(&answers[attempt % answers.len()]);
            }
        }
        Err(self.fault(format!("after {occasion} the program asks something that the playtest cannot answer"), false))
    }

    /// The program asks for a move as usual. It may be about to stop, or have started a new game, or not have noticed.
    fn probe(&mut self, ending: Ending, is_told: bool, exchange: usize, occasion: &str) -> Result<Ending, Fault> {
        if is_told && self.room() == Some(self.driver.game.world.start) && self.held().is_none_or(|held| held == 0) {
            return Ok(ending);
        }
        let is_there = self.is_in_step().is_some() || !ending.is_silent();
        let goes_on = self.fault(format!("the game goes on after {occasion}"), is_there);
        if let Some(form) = &self.dialect.go {
            self.type_in(form, NO_DIRECTION);
        }
        match (self.is_over(), is_told || self.ending(exchange).without(&ending).lines.len() < ending.lines.len()) {
            (true, true) => Ok(ending),
            (true, false) => Err(self.fault(format!("the game ends only one command after {occasion}"), true)),
            (false, _) => Err(goes_on),
        }
    }

    fn ending(&self, exchange: usize) -> Ending {
        let (text, ordinary) = (self.text_since(exchange), self.driver.ordinary_lines.borrow());
        let lines = self.driver.mask.lines(&text).filter(|(masked, _)| !ordinary.contains(masked));
        let lines = lines.take(300).map(|(masked, line)| (masked, line.to_owned())).collect();
        Ending { lines, transcript: self.transcript() }
    }
}
