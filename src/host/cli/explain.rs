//! `roomwright explain`

use super::output::{self, Exit, Failure};
use crate::course::playtest::Check;
use crate::diagnostic::Rule;
use crate::output::report::lessons;
use crate::text::guess;

const ORIGIN: &str =
    "This page is the output of `roomwright explain --markdown`. `roomwright explain RULE` shows one rule.";

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The name of a rule or of a playtest's check, such as `dead-end` [default: list them all]
    rule: Option<String>,
    /// Print every rule as one Markdown page
    #[arg(long, conflicts_with = "rule")]
    markdown: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    output::print(&match &arguments.rule {
        Some(name) if let Some(check) = Check::named(name) => {
            lessons::teach(check.name(), "a check of `playtest`", check.lesson())
        }
        Some(name) => lessons::explain(Rule::named(name).ok_or_else(|| unknown_name(name))?),
        None if arguments.markdown => lessons::reference(ORIGIN),
        None => {
            let rules = lessons::list(Rule::all().map(|rule| (rule.name(), rule.lesson())));
            let checks = lessons::list(Check::ALL.iter().map(|check| (check.name(), check.lesson())));
            format!("{rules}\nThe checks of `playtest`:\n\n{checks}")
        }
    })?;
    Ok(Exit::Passed)
}

#[derive(Debug, thiserror::Error)]
pub(super) enum UnknownRule {
    #[error("there is no such rule. Did you mean `{0}`?")]
    Mistyped(&'static str),
    #[error("there is no such rule. `roomwright explain` lists them")]
    Other,
}

pub(super) fn parse_rule(name: &str) -> Result<Rule, UnknownRule> {
    Rule::named(name).ok_or_else(|| match guess(name, Rule::names()) {
        Some(guess) => UnknownRule::Mistyped(guess.name),
        None => UnknownRule::Other,
    })
}

fn unknown_name(name: &str) -> Failure {
    let help = guess(name, Rule::names().chain(Check::ALL.iter().map(|check| check.name())))
        .map_or_else(|| "`roomwright explain` lists them".into(), |guess| format!("did you mean `{}`?", guess.name));
    Failure::bad_call(format!("there is no rule called `{name}`; {help}"))
}
