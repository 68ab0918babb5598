//! `roomwright explain`

use super::output::{self, Exit, Failure};
use crate::diagnostic::Rule;
use crate::output::report::lessons;
use crate::text::guess;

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
        Some(name) => lessons::explain(Rule::named(name).ok_or_else(|| unknown_rule(name))?),
        None if arguments.markdown => lessons::reference(),
        None => lessons::list(),
    })?;
    Ok(Exit::Passed)
}

fn unknown_rule(name: &str) -> Failure {
    let help = guess(name, Rule::names())
        .map_or_else(|| "`roomwright explain` lists them".into(), |guess| format!("did you mean `{}`?", guess.name));
    Failure::bad_call(format!("there is no rule called `{name}`; {help}"))
}
