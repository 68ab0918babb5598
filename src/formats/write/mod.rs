//! A model to tidy YAML, and edits to a source by span.

mod cavern;
mod document;
mod edit;
mod yaml;

pub(crate) use cavern::cavern;
pub(crate) use document::Mapping;
pub(crate) use edit::apply;
pub(crate) use yaml::design;
