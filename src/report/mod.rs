//! Findings as text for people, and in the formats of other programs.

pub(crate) mod human;
