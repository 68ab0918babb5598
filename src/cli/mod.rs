//! The command line: one file for each command, holding its arguments, terminal, files and exit code.

mod export;
mod generate;
mod import;
mod input;
mod new;
mod output;
mod paths;
mod play;
mod rules;
mod solve;
mod validate;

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
    /// Check designs against the rules, and prove that they can be won
    Validate(validate::Arguments),

    /// Print the shortest win
    Solve(solve::Arguments),

    // render
    /// Play a design, by typed commands, a menu or single keys
    Play(play::Arguments),

    /// Write a commented starter design that passes
    New(new::Arguments),

    /// Make a new design that passes, or a class set with an answer key
    Generate(generate::Arguments),

    /// Write a game that runs without Roomwright, in Python, C++ or Java
    Export(export::Arguments),

    /// Print the design of a Python program as YAML, without running it
    Import(import::Arguments),
    // playtest

    // grade

    // explain
}

/// Runs the `roomwright` command with the arguments of this process.
#[must_use]
pub fn run() -> ExitCode {
    let outcome: Result<Exit, Failure> = match Arguments::parse().command {
        Command::Validate(arguments) => validate::run(&arguments),

        Command::Solve(arguments) => solve::run(&arguments),

        // render
        Command::Play(arguments) => play::run(&arguments),

        Command::New(arguments) => new::run(&arguments),

        Command::Generate(arguments) => generate::run(&arguments),

        Command::Export(arguments) => export::run(&arguments),

        Command::Import(arguments) => import::run(&arguments),
        // playtest

        // grade

        // explain
    };
    outcome.unwrap_or_else(|failure| failure.report()).into()
}
