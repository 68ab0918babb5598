//! Notes on where work may have come from. They are for the instructor, and never change a score.
//!
//! `tokens` reads a program in one language, and is the only part that knows any. `prints` turns tokens, names and
//! prose into sets of hashes, and `pairing` finds the sets that overlap. `origin` knows Roomwright's own output.

mod origin;
mod pairing;
mod prints;
mod tokens;

pub(crate) use origin::{Handouts, Origin, is_not_begun};
pub(crate) use pairing::{Likeness, pair};
pub(crate) use prints::Prints;
