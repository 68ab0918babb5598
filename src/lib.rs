//! Design text adventures: prove they can be won, draw the map, write the pseudocode, and play them.
//!
//! ```
//! use roomwright::{Answer, DEFAULT_BUDGET, Design, Status};
//!
//! let yaml = "
//! start: Hall
//! villain: {name: Troll, room: Cave}
//! rooms:
//!   Hall: {east: Forge, north: Cave}
//!   Forge: {item: Sword}
//!   Cave:
//! ";
//! let report = roomwright::validate("troll.yaml", yaml.as_bytes(), DEFAULT_BUDGET);
//! assert_eq!(report.winnable(), Some(Answer::Yes));
//! assert!(report.findings().any(|finding| finding.rule == "too-few-rooms"));
//!
//! let design = Design::load("troll.yaml", yaml.as_bytes())?;
//! let solution = design.solve(0, DEFAULT_BUDGET);
//! assert_eq!(solution.commands, ["go east", "get Sword", "go west", "go north"]);
//!
//! let mut game = design.play(0).expect("a game with rooms can always be dealt");
//! for command in &solution.commands {
//!     game.send(command);
//! }
//! assert_eq!(game.status(), Status::Won);
//! assert!(String::from_utf8(design.render("map.svg")?)?.contains("Forge"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod api;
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

pub use api::{Answer, DEFAULT_BUDGET, Design, Finding, Game, RenderError, Report, Solution, Status, validate};
#[doc(hidden)]
pub use cli::run;
