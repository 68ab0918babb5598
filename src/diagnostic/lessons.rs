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

impl Lesson {
    /// The section of a page of lessons that has this heading.
    pub fn find(page: &'static str, name: &str) -> Self {
        let parse = || {
            let (_, section) = page.split_once(&format!("## {name}\n\n"))?;
            let (what, rest) = section.split_once("\n\n")?;
            let (why, rest) = rest.split_once("\n\n```diff\n")?;
            Some(Self { what, why, example: rest.split_once("```")?.0 })
        };
        parse().unwrap_or_default()
    }
}

impl Rule {
    pub fn lesson(self) -> Lesson {
        Lesson::find(LESSONS, self.name())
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
            Self::Program => "finished Python programs",
            Self::Drawing => "drawn maps",
            Self::Storyboard => "storyboards",
            Self::Cpp => "quests in C++",
            Self::Java => "caverns in Java",
        }
    }
}
