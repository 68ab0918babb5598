//! The command line: one file for each command, holding its arguments, terminal, files and exit code.

mod export;
mod input;
mod new;
mod output;
mod play;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use output::{Exit, Failure};

/// Design text adventures: prove they can be won, draw the map, write the pseudocode, and play them.
#[derive(Parser)]
#[command(name = "roomwright", version, max_term_width = 110)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    // validate

    // solve

    // render
    /// Play a design, by typed commands, a menu or single keys
    Play(play::Arguments),

    /// Write a commented starter design that passes
    New(new::Arguments),

    // generate
    Export(export::Arguments),
    // import

    // playtest

    // grade

    // explain
}

/// Runs the `roomwright` command with the arguments of this process.
#[must_use]
pub fn run() -> ExitCode {
    let outcome: Result<Exit, Failure> = match Arguments::parse().command {
        // validate

        // solve

        // render
        Command::Play(arguments) => play::run(&arguments),

        Command::New(arguments) => new::run(&arguments),

        // generate
        Command::Export(arguments) => export::run(&arguments),
        // import

        // playtest

        // grade

        // explain
    };
    outcome.unwrap_or_else(|failure| failure.report()).into()
}
