//! Whether a design can be won, by what shortest route, and where its dead ends are.

mod budget;

pub(crate) use budget::{Budget, Exhausted};
