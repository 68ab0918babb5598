//! A model to tidy YAML, and edits to a source by span.

mod cavern;
#[cfg(any(test, feature = "editor"))]
pub(crate) mod change;
mod document;
mod edit;
mod yaml;

pub(crate) use cavern::cavern;
pub(crate) use document::Mapping;
pub(crate) use edit::apply;
pub(crate) use yaml::design;
