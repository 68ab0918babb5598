//! Tests of the built `roomwright` command, in one binary so that they link once.

mod compiled;
mod designs;
mod drawings;
mod export;
mod generate;
mod grade;
#[cfg(unix)]
mod integrations;
mod keeping;
mod layers;
mod manual;
mod play;
mod playtest;
mod python;
mod render;
mod submissions;
mod support;
mod validate;
