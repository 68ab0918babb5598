//! What a user could ask the host to do next. The core says what would help, and the host says how to ask for it:
//! with a flag on the command line, or with a button on a page.

use super::Rule;
use crate::game::model::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tip {
    RaiseBudget,
    NameStart,
    NameVillain,
    NameStartAndVillain,
    StartNew(Kind),
    UseAsRules,
    ListRules,
    Explain(Rule),
    ShowTheme,
    Play,
    ReplaySeed(u64),
    GiveDesign,
    RunProgram,
    CheckSubmission,
    CheckProgram,
    UseMilestoneRules,
    StateMove,
    StateTake,
    RaiseTime,
    RaiseMemory,
    RaiseOutput,
}

/// A host's words for what it can be asked to do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tips {
    /// A whole sentence, or `None` where this host has no such control.
    pub sentence: fn(Tip) -> Option<String>,
    /// What goes before "change `itme` to `item`", for a fix that needs no choice from the user.
    pub automatic_fix: &'static str,
}

impl Tips {
    /// For a host that offers its controls in some other way than by words.
    #[cfg_attr(
        not(any(test, feature = "editor", target_family = "wasm")),
        expect(dead_code, reason = "the command line has words")
    )]
    pub const NONE: Self = Self { sentence: |_| None, automatic_fix: "the fix is to" };

    /// A message, followed by the sentence for its tip.
    pub fn after(self, message: &str, tip: impl Into<Option<Tip>>) -> String {
        match tip.into().and_then(self.sentence) {
            Some(sentence) => format!("{}. {sentence}", message.trim_end_matches('.')),
            None => message.to_owned(),
        }
    }
}
