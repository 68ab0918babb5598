//! The command line and the computer that it runs on. Nothing here is compiled for the browser.
//!
//! This is the only module that touches files, processes, clocks, threads or system fonts, and the only one that
//! knows the names of flags. `cli` has one file for each command. The other files give the core what it asks of a
//! host, each through a small trait or function type that the core defines.

pub(crate) mod cli;
mod files;
mod folder;
mod interrupt;
mod process;
mod saves;
mod tips;

pub(crate) use tips::{GRADING_TIPS, TIPS};

use crate::output::render::MoreFonts;

#[cfg(feature = "documents")]
pub(crate) const SYSTEM_FONTS: MoreFonts = Some(|| {
    let mut fonts = resvg::usvg::fontdb::Database::new();
    fonts.load_system_fonts();
    fonts
});
#[cfg(not(feature = "documents"))]
pub(crate) const SYSTEM_FONTS: MoreFonts = None;
