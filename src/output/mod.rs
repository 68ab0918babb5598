//! All that is made from a design, as text or bytes in memory. The host decides where it goes.
//!
//! `report` shows findings, and `play` tells a game to its player. `procedure` builds the one tree behind pseudocode
//! and flowcharts, `layout` places rooms and boxes, and `render` turns both into documents through `templates`.
//! `export` writes a game in another language, and `generate` writes new designs.

pub(crate) mod export;
pub(crate) mod generate;
pub(crate) mod layout;
pub(crate) mod play;
mod procedure;
pub(crate) mod render;
pub(crate) mod report;
pub(crate) mod templates;
