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
mod course;
mod diagnostic;
mod formats;
mod game;
mod host;
mod limits;
mod output;
mod proof;
#[cfg(test)]
mod testing;
mod text;

pub use api::{Answer, DEFAULT_BUDGET, Design, Finding, Game, RenderError, Report, Solution, Status, validate};
#[doc(hidden)]
pub use host::cli::run;
