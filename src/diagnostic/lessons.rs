//! What each rule means, why it is there, and an example. `explain` and the rule reference both come from here.

use super::{Rule, Scope};

const LESSONS: &str = include_str!("lessons.md");

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lesson {
    /// One sentence.
    pub what: &'static str,
    pub why: &'static str,
    /// A whole design as a diff: the lines marked `-` break the rule, and those marked `+` fix it.
    pub example: &'static str,
}

impl Rule {
    pub fn lesson(self) -> Lesson {
        let parse = || {
            let (_, section) = LESSONS.split_once(&format!("## {self}\n\n"))?;
            let (what, rest) = section.split_once("\n\n")?;
            let (why, rest) = rest.split_once("\n\n```diff\n")?;
            Some(Lesson { what, why, example: rest.split_once("```")?.0 })
        };
        parse().unwrap_or_default()
    }
}

impl Scope {
    pub fn applies_to(self) -> &'static str {
        match self {
            Self::Loading | Self::All => "every design",
            Self::Pitch => "pitches",
            Self::Quest => "quests",
            Self::PitchAndQuest => "pitches and quests",
            Self::Cavern => "caverns",
            Self::Python => "Python programs",
        }
    }
}
