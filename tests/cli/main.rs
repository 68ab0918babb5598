//! Tests of the built `roomwright` command, in one binary so that they link once.

mod play;
mod support;
