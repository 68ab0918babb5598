//! The work of a course: judging what students hand in.
//!
//! `playtest` plays a student's program and says where it goes wrong. `grade` finds each student's work in a class's
//! download, checks it, and turns the findings into points and feedback. `integrity` notes work that is alike. None
//! opens a file or starts a process: the host hands them a store to read from and a machine to run programs on.

pub(crate) mod download;
pub(crate) mod grade;
pub(crate) mod integrity;
pub(crate) mod playtest;
