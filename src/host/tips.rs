//! The command line's words for what the core suggests.

use crate::diagnostic::{Tip, Tips};
use crate::game::model::Kind;

pub(crate) const TIPS: Tips = Tips { sentence: |tip| Some(sentence(tip)), automatic_fix: "`--fix` will" };

/// `grade` runs programs under another flag, and has none for one student's rooms or commands.
pub(crate) const GRADING_TIPS: Tips = Tips {
    sentence: |tip| match tip {
        Tip::RunProgram => Some("`--playtest` learns the rest by running the program.".into()),
        Tip::NameStart
        | Tip::NameVillain
        | Tip::NameStartAndVillain
        | Tip::GiveDesign
        | Tip::StateMove
        | Tip::StateTake => None,
        _ => Some(sentence(tip)),
    },
    ..TIPS
};

fn sentence(tip: Tip) -> String {
    match tip {
        Tip::RaiseBudget => "To search further, raise `--budget`.".into(),
        Tip::NameStart => "You can name it with `--start ROOM`.".into(),
        Tip::NameVillain => "You can name it with `--villain ROOM`.".into(),
        Tip::NameStartAndVillain => "You can name both with `--start ROOM --villain ROOM`.".into(),
        Tip::StartNew(Kind::Pitch) => "`roomwright new` writes a design to start from.".into(),
        Tip::StartNew(kind) => format!("`roomwright new --kind {}` writes a design to start from.", kind.name()),
        Tip::UseAsRules => "To use this file, give it as `--rules FILE` beside the design to check.".into(),
        Tip::ListRules => "`roomwright explain` lists the rules.".into(),
        Tip::Explain(rule) => format!("To learn about a rule, run `roomwright explain {rule}`."),
        Tip::ShowTheme => "`roomwright generate --print-theme harbour` shows a whole theme to copy from.".into(),
        Tip::Play => "Try it with `roomwright play`.".into(),
        Tip::ReplaySeed(seed) => format!("add --seed {seed} to play this same game again"),
        Tip::GiveDesign => "Give a design in YAML with `--design`.".into(),
        Tip::RunProgram => "Add `--run` to learn the rest by running the program.".into(),
        Tip::CheckSubmission => "If they are in another file, check the whole folder with `--submission`.".into(),
        Tip::CheckProgram => "Give it to `roomwright validate --submission`, or to `roomwright playtest`.".into(),
        Tip::UseMilestoneRules => "To judge it as one, add `--rules milestone`.".into(),
        Tip::StateMove => "State it with `--move`, and any opening answers with `--answer`.".into(),
        Tip::StateTake => "State it with `--take`.".into(),
        Tip::RaiseTime => "`--max-time` sets this cap.".into(),
        Tip::RaiseMemory => "`--max-memory` sets this cap.".into(),
        Tip::RaiseOutput => "`--max-output` sets this cap.".into(),
    }
}
