//! Why a program that has no known fault could not be read. Reading never guesses, so each of these stops it.

use crate::diagnostic::Tip;
use crate::formats::MapDoubt;

/// Each text in one is the program's own, and is not yet safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Doubt {
    #[error("no map was found: the program has no dict or objects that join rooms by north, south, east and west")]
    NoMap,
    #[error("the program is too complex to follow without running it")]
    TooComplex,
    #[error("the `{key}` exit of {room} is not one fixed room")]
    ChangingExit { key: String, room: String },
    #[error("two rooms are called {0}, apart from capital letters or spaces")]
    TwinRooms(String),
    #[error("a room of the map has no name")]
    NamelessRoom,
    #[error("no items were found in the rooms of the map")]
    NoItems,
    #[error("the items may be under {0}")]
    SeveralItemKeys(String),
    #[error("the items under `{0}` are not all constants")]
    ChangingItems(String),
    #[error("the program hands out `{0}`, which its map does not show")]
    HiddenItem(String),
    #[error("the ending asks for `{0}`, which the map does not hold")]
    AbsentItem(String),
    #[error("the ending needs only {0}, so the game has rules that its map does not show")]
    HiddenRules(String),
    #[error("no `if` was found that checks the player's items, so the source does not show how the game is won")]
    NoWinTest,
    #[error("the map has {0} twice, and the source does not show whether the player can hold both")]
    SharedName(String),
    #[error("the map has directions of its own, such as `{0}`")]
    OwnDirections(String),
    #[error("the start room was not found")]
    NoStart,
    #[error("the start is also the villain's room, and they must be two rooms")]
    StartIsVillain,
    #[error("the villain's room was not found, because no single room ends the game")]
    NoVillain,
    #[error("the villain's room was not found, because {0} rooms can end the game")]
    ManyEndings(usize),
    #[error("the villain's room may be {0}")]
    SeveralVillains(String),
    /// The user named a room for the start or the villain.
    #[error("`{given}` names no room of the map, which has {rooms}")]
    NoSuchRoom { given: String, rooms: String },
    #[error(transparent)]
    Map(MapDoubt),
}

impl Doubt {
    pub fn tip(&self) -> Option<Tip> {
        match self {
            Self::NoStart => Some(Tip::NameStart),
            Self::StartIsVillain => Some(Tip::NameStartAndVillain),
            Self::NoVillain | Self::ManyEndings(_) | Self::SeveralVillains(_) => Some(Tip::NameVillain),
            Self::Map(doubt) => doubt.tip(),
            Self::NoSuchRoom { .. } => None,
            _ => Some(Tip::RunProgram),
        }
    }
}
