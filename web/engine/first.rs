//! The engine that a visit begins with. It checks, draws, changes and plays a design.
#![cfg(target_family = "wasm")]

mod exports;

use roomwright::answer_about_design as answer_request;
