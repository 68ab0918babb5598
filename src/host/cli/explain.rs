//! `roomwright explain`

use super::output::{self, Exit, Failure};
use crate::diagnostic::Rule;
use crate::output::report::lessons;
use crate::text::guess;

const ORIGIN: &str =
    "This page is the output of `roomwright explain --markdown`. `roomwright explain RULE` shows one rule.";

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A rule's name, such as `dead-end` [default: list them all]
    rule: Option<String>,
    /// Print every rule as one Markdown page
    #[arg(long, conflicts_with = "rule")]
    markdown: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    output::print(&match &arguments.rule {
        Some(name) => lessons::explain(parse_rule(name).map_err(|error| unknown_rule(name, &error))?),
        None if arguments.markdown => lessons::reference(ORIGIN),
        None => lessons::list(),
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

fn unknown_rule(name: &str, error: &UnknownRule) -> Failure {
    Failure::bad_call(match error {
        UnknownRule::Mistyped(meant) => format!("there is no rule called `{name}`; did you mean `{meant}`?"),
        UnknownRule::Other => format!("there is no rule called `{name}`; `roomwright explain` lists them"),
    })
}
