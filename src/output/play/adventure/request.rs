//! What a player can ask for, and why a line may not be understood.

use crate::game::engine::Command;
use crate::game::model::ItemId;
use crate::text::excerpt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum PlayerRequest {
    /// One turn, or several for `get all`.
    Turns(Vec<Command>),
    Examine(ItemId),
    Look,
    Inventory,
    Map,
    Help,
    Hint,
    Undo,
    Save(Option<String>),
    Load(Option<String>),
    Quit,
}

/// The commands that cost no turn, by their full names.
pub(super) const FREE_COMMANDS: [&str; 9] =
    ["look", "inventory", "map", "hint", "undo", "save", "load", "help", "quit"];

/// What the player is doing with an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verb {
    Get,
    Drop,
    Examine,
}

impl std::fmt::Display for Verb {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(["get", "drop", "examine"][*self as usize])
    }
}

/// `meant` is the command that a typo most likely stands for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum NotUnderstood {
    #[error("{}", if *has_menu { "Type the number of a choice." } else { "Type a command." })]
    Blank { has_menu: bool },
    #[error("I do not understand \"{}\".{}", excerpt(typed), did_you_mean(meant.as_deref()))]
    Unknown { typed: String, meant: Option<String> },
    #[error("There is no choice {} on the menu.", excerpt(.0))]
    NoSuchChoice(String),
    #[error("Go which way?")]
    NoDirection,
    #[error("\"{}\" is not a direction.{}", excerpt(typed), did_you_mean(meant.as_deref()))]
    NotADirection { typed: String, meant: Option<String> },
    #[error("{}", if *.0 == Verb::Get { "There is nothing here to pick up." } else { "You are carrying nothing." })]
    NothingAtHand(Verb),
    #[error("Say what to {verb}. You can {verb} {at_hand}.")]
    NoItem { verb: Verb, at_hand: String },
    #[error(
        "You {} no \"{}\".{}",
        if *verb == Verb::Get { "see" } else { "carry" }, excerpt(typed), did_you_mean(meant.as_deref())
    )]
    NoSuchItem { verb: Verb, typed: String, meant: Option<String> },
    #[error("Which do you mean: {0}?")]
    SeveralItems(String),
    #[error("Examine what?")]
    NothingToExamine,
    #[error("You notice nothing more about that.")]
    NothingToNotice,
    #[error("Nothing can be dropped in this game.")]
    NoDropping,
    #[error("You cannot do that here and now.")]
    NotNow,
}

fn did_you_mean(command: Option<&str>) -> String {
    command.map(|command| format!(" Did you mean \"{command}\"?")).unwrap_or_default()
}
