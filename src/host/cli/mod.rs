//! The command line: one file for each command, holding its arguments, terminal, files and exit code.

mod explain;
mod export;
mod generate;
mod grade;
mod import;
mod input;
mod new;
mod out_folder;
mod output;
mod paths;
mod play;
mod playtest;
mod render;
mod rules;
mod running;
mod solve;
mod submission;
mod tooling;
mod validate;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::host::interrupt;
use output::{Exit, Failure};

const EXIT_CODES: &str = "\
Exit codes:
  0  passed or solved; for `play`, any ending
  1  a design has errors, or has no solution
  2  the command line is wrong, or a path cannot be read or written
  3  no errors were found, but the check could not decide";

/// Design text adventures: prove they can be won, draw the map, write the pseudocode, and play them.
#[derive(Parser)]
#[command(name = "roomwright", version, max_term_width = 110, after_help = EXIT_CODES)]
struct Arguments {
    #[command(subcommand)]
    command: Invocation,
}

#[derive(Subcommand)]
enum Invocation {
    /// Check designs against the rules, and prove that they can be won
    #[command(visible_alias = "check")]
    Validate(validate::Arguments),
    /// Print the shortest win
    Solve(solve::Arguments),
    /// Draw the map, and write the pseudocode, flowcharts, walkthrough and storyboard
    Render(render::Arguments),
    /// Play a design, by typed commands, a menu or single keys
    Play(play::Arguments),
    /// Write a commented starter design that passes
    New(new::Arguments),
    /// Make a new design that passes, or a class set with an answer key
    Generate(generate::Arguments),
    /// Write a game that runs without Roomwright, in Python, C++ or Java
    Export(export::Arguments),
    /// Print the design of a Python program or a drawn map as YAML
    Import(import::Arguments),
    /// Play a program, and find its crashes and its wrong endings
    Playtest(playtest::Arguments),
    /// Grade a class from a folder or a zip: a gradebook, feedback for each student, and a report
    Grade(grade::Arguments),
    /// Explain a rule or a check of the playtest with an example, or list them all
    Explain(explain::Arguments),
    /// Print a JSON Schema for designs, so that an editor can complete and check them
    Schema,
    /// Print a script that completes commands in a shell
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    Man,
}

/// Runs the `roomwright` command with the arguments of this process.
#[must_use]
pub fn run() -> ExitCode {
    let outcome: Result<Exit, Failure> = match Arguments::parse().command {
        Invocation::Validate(arguments) => validate::run(&arguments),
        Invocation::Solve(arguments) => solve::run(&arguments),
        Invocation::Render(arguments) => render::run(&arguments),
        Invocation::Play(arguments) => play::run(&arguments),
        Invocation::New(arguments) => new::run(&arguments),
        Invocation::Generate(arguments) => generate::run(&arguments),
        Invocation::Export(arguments) => export::run(&arguments),
        Invocation::Import(arguments) => import::run(&arguments),
        Invocation::Playtest(arguments) => playtest::run(&arguments),
        Invocation::Grade(arguments) => grade::run(&arguments),
        Invocation::Explain(arguments) => explain::run(&arguments),
        Invocation::Schema => tooling::schema(),
        Invocation::Completions { shell } => tooling::completions(shell),
        Invocation::Man => tooling::man(),
    };
    if interrupt::is_requested() {
        // Work that gave up early must not get in first with a verdict.
        return ExitCode::from(interrupt::EXIT_CODE);
    }
    outcome.unwrap_or_else(|failure| failure.report()).into()
}
