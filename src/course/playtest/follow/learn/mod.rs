//! Learns how a program wants to be spoken to, by trying the likely commands and watching what they do.

mod moving;
mod taking;

use super::dialect::KnownWords;
use super::session::{Dialect, Driver, Session};
use crate::course::playtest::fault::Fault;
use crate::course::playtest::reply::{CrashKind, End};
use crate::course::playtest::wording::NO_DIRECTION;

/// Runs that one search may lose to a command that ends or crashes the program.
const MOST_RESTARTS: usize = 14;

pub(super) struct Learner<'l> {
    driver: &'l Driver<'l>,
    pub dialect: Dialect,
    literals: &'l [String],
    words: KnownWords,
    /// The first crash at a command that was tried.
    crash: Option<Fault>,
}

impl<'l> Learner<'l> {
    pub fn new(driver: &'l Driver<'l>, literals: &'l [String]) -> Result<Self, Fault> {
        let dialect = Dialect { opening: driver.settings.answers.clone(), ..Dialect::default() };
        let session = driver.session(&dialect);
        session.check_health()?;
        if !session.is_waiting() {
            return Err(session.fault("the program ends without asking for a move", false));
        }
        let words = KnownWords::new(driver.game.world, literals, &session.text_since(0));
        drop(session);
        Ok(Self { driver, dialect, literals, words, crash: None })
    }
}

/// Backs out of any question that a try has led to.
fn return_to(session: &mut Session<'_>, signature: &str) -> bool {
    for answer in ["no", NO_DIRECTION] {
        if session.signature() != signature && !session.takes_moves() {
            session.send(answer);
        }
    }
    session.signature() == signature
}

/// A menu that wants a number crashes at any word, which shows only that it has not been understood.
fn note_crash(first: &mut Option<Fault>, session: &Session<'_>) {
    if first.is_none() && matches!(&session.last.end, End::Crashed(crash) if crash.kind != CrashKind::ValueError) {
        *first = session.check_health().err();
    }
}
