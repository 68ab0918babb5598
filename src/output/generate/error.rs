//! Why a design cannot be made.

use crate::diagnostic::Rule;
use crate::game::model::Kind;
use crate::proof::check::Report;
use crate::text::{count, join};

/// Options that no design could meet.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RequestError {
    #[error("you do not need to generate a cavern, because each seed gives a new board when you play it")]
    Cavern,
    #[error("only a quest can have {0}")]
    OnlyInQuest(&'static str),
    #[error("this theme has no `quest` section, so it can only make pitches")]
    NoQuestInTheme,
    #[error(
        "a pitch has one item in every room except the start and the villain's, so it needs {needed} rooms for {}, not {rooms}",
        count(*items, "item")
    )]
    RoomsAgainstItems { rooms: usize, items: usize, needed: usize },
    #[error(
        "each item of a quest is there for a door, a trade or the ending, and {rooms} rooms have a use for at most \
         {rooms} items, not {items}"
    )]
    IdleItems { rooms: usize, items: usize },
    #[error("a {} needs at least {} to pass its rules, not {asked}", kind.name(), count(*least, noun))]
    TooFew { kind: Kind, noun: &'static str, least: usize, asked: usize },
    #[error("a generated {} has at most {}, not {asked}", kind.name(), count(*most, noun))]
    TooMany { kind: Kind, noun: &'static str, most: usize, asked: usize },
    #[error("`{rule}` is a rule for a {}", kind.name())]
    FlawOfOtherKind { rule: Rule, kind: Kind },
    #[error("`{rule}` cannot be planted. A {} can have {}", kind.name(), join(possible, "or"))]
    Unplantable { rule: Rule, kind: Kind, possible: Vec<Rule> },
}

/// A design that did not come out as asked. With a built-in theme that is a bug.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Rejected {
    #[error("the design with seed {0} has no place for this mistake")]
    NoPlaceForFlaw(u64),
    #[error("the design with seed {0} has a mistake that you did not ask for")]
    UnwantedFault(u64, Box<Report>),
    #[error("the search could not decide whether the design with seed {0} can be won. Ask for fewer rooms or items")]
    Undecided(u64),
}
