//! The engine for files and programs. It is larger, and is loaded when it is first needed.
#![cfg(target_family = "wasm")]

mod exports;

use roomwright::answer_about_files as answer_request;
