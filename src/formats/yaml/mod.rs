//! YAML text to a tree of text values with their positions, for designs, rules files and themes alike.
//!
//! `prepare` undoes what word processors do, and `outline` builds the tree from the events of `serde_yaml`'s parser.
//! Only a file with aliases, merge keys or tags is then read again, by `serde_yaml` itself.

mod events;
mod outline;
mod prepare;
mod problem;
mod reader;
mod syntax;
mod values;

pub(crate) use reader::{Fields, Reader};
pub(crate) use values::quote;

use super::Source;
use crate::diagnostic::Diagnostic;
use crate::game::model::Span;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub span: Span,
    pub value: Value,
    /// A text without quotes, or a list or mapping without brackets.
    pub bare: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    /// Every scalar is text, so that `No`, `007` and `1.10` stay as written.
    Text(String),
    List(Vec<Node>),
    Map(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub key: Node,
    pub value: Node,
}

impl Node {
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn is_null(&self) -> bool {
        self.bare && matches!(self.text(), Some("" | "~" | "null" | "Null" | "NULL"))
    }

    pub fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    /// The entries of a list. Anything else but null counts as a list of one.
    pub fn as_list(&self) -> &[Node] {
        match &self.value {
            Value::List(nodes) => nodes,
            _ if self.is_null() => &[],
            _ => std::slice::from_ref(self),
        }
    }
}

impl Entry {
    /// The key's text. Empty for a key that is a list or a mapping.
    pub fn name(&self) -> &str {
        self.key.text().unwrap_or_default()
    }
}

/// Parses the one document of a file, with aliases and merge keys resolved.
pub(crate) fn parse(source: &Source) -> Result<Node, Box<Diagnostic>> {
    let prepared = prepare::prepare(&source.text);
    let outline::Outline { mut root, document, needs_expanding } = outline::outline(source, &prepared)?;
    if needs_expanding {
        values::fill(&mut root, &prepared, document)?;
    }
    Ok(root)
}
