//! Design text adventures: prove they can be won, draw the map, write the pseudocode, and play them.

mod check;
mod cli;
mod diagnostic;
mod engine;
mod export;
mod files;
mod generate;
mod grade;
mod interrupt;
mod layout;
mod limits;
mod model;
mod play;
mod playtest;
mod procedure;
mod read;
mod render;
mod repair;
mod report;
mod solve;
mod templates;
#[cfg(test)]
mod testing;
mod text;
mod write;

pub use cli::run;
