//! Any bytes, read as `game.py`.

#![no_main]

mod checks;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| checks::hold_for("game.py", bytes));
