//! The command line and the computer that it runs on. Nothing here is compiled for the browser.
//!
//! This is the only module that touches files, processes, clocks, threads or system fonts, and the only one that
//! knows the names of flags. `cli` has one file for each command. The other files give the core what it asks of a
//! host, each through a small trait or function type that the core defines.

pub(crate) mod cli;
pub(crate) mod files;
pub(crate) mod interrupt;
