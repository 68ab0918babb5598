//! Stands in for `process` where there are no Unix terminals and process groups.

use std::io;

use super::Settings;
use super::launch::Subject;
use super::reply::Reply;

pub(super) struct Process<'s>(std::convert::Infallible, std::marker::PhantomData<&'s Settings>);

impl<'s> Process<'s> {
    pub fn start(_: Subject<'_>, _: &'s Settings) -> io::Result<Self> {
        Err(io::Error::other("a playtest needs Linux or macOS; on Windows, run it under WSL"))
    }

    pub fn send(&mut self, _: &str) {
        match self.0 {}
    }

    pub fn reply(&mut self) -> Reply {
        match self.0 {}
    }
}
