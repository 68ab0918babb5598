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
//!
//! An editor takes the stages one at a time, since reading and checking are quick and looking for fixes may not be.
//!
//! ```
//! use roomwright::{DEFAULT_BUDGET, Reading, Rules};
//!
//! let reading = Reading::new("troll.yaml", b"start: Hall\nrooms:\n  Hall: {itme: Sword}");
//! let mut report = reading.check(Rules::named("none").as_ref(), DEFAULT_BUDGET);
//! assert!(report.findings().all(|finding| finding.fix.is_none()));
//!
//! report.find_fixes(DEFAULT_BUDGET);
//! let finding = report.findings().next().expect("the key is mistyped");
//! assert_eq!((finding.line, finding.column, finding.end_column), (3, 10, 14));
//! assert_eq!(finding.fix.expect("one key is close to it").edits[0].text, "item");
//! ```

// Much of the core serves only the command line, such as grading a class.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod api;
mod course;
mod diagnostic;
mod formats;
mod game;
#[cfg(not(target_family = "wasm"))]
mod host;
mod limits;
mod output;
mod proof;
#[cfg(test)]
mod testing;
mod text;

#[cfg(any(test, feature = "editor"))]
#[doc(hidden)]
pub use api::editor::{EditorHost, answer_about_design, answer_about_files};
pub use api::{
    Answer, DEFAULT_BUDGET, Design, Edit, Finding, Fix, Game, Reading, RenderError, Report, Rules, Shape, Solution,
    Status, validate,
};
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use host::cli::run;
// The library speaks and draws as the command line does, where there is one.
#[cfg(not(target_family = "wasm"))]
use host::{SYSTEM_FONTS as MORE_FONTS, TIPS};

#[cfg(target_family = "wasm")]
const TIPS: diagnostic::Tips = diagnostic::Tips::NONE;
#[cfg(target_family = "wasm")]
const MORE_FONTS: output::render::MoreFonts = None;
