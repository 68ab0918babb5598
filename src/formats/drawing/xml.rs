//! Parsing XML within limits, and finding elements by their local names.

use roxmltree::{Document, Node, ParsingOptions};

use super::error::FileError;
use crate::limits;

/// The tree is shallow enough to walk by recursion.
pub(super) fn parse(text: &str) -> Result<Document<'_>, FileError> {
    // draw.io starts an SVG with a DOCTYPE, which is harmless while it declares nothing. It is never fetched.
    if text.contains("<!ENTITY") {
        return Err(FileError::Entities);
    }
    if text.split('<').any(has_too_many_attributes) {
        return Err(FileError::Damaged);
    }
    let options = ParsingOptions { allow_dtd: true, nodes_limit: limits::DRAWING_XML_NODES, entity_resolver: None };
    let text = text.trim_start_matches(|c: char| c == '\u{feff}' || c.is_whitespace());
    let document = Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => FileError::TooManyShapes,
        _ => FileError::Damaged,
    })?;
    let mut path = Vec::new();
    for node in document.descendants().filter(Node::is_element) {
        while path.last().is_some_and(|&open| Some(open) != node.parent()) {
            path.pop();
        }
        path.push(node);
        if path.len() > limits::DRAWING_NESTING {
            return Err(FileError::TooDeep);
        }
    }
    Ok(document)
}

/// The parser compares each attribute of an element with every other.
fn has_too_many_attributes(tag: &str) -> bool {
    let is_value = |rest: &&str| rest.trim_start().starts_with(['"', '\'']);
    tag.len() > 4 * limits::DRAWING_ATTRIBUTES
        && tag.split('=').filter(is_value).nth(limits::DRAWING_ATTRIBUTES).is_some()
}

/// Namespaces are ignored, since Word and PowerPoint give the same parts different ones.
pub(super) trait Element<'a>: Copy {
    fn name(self) -> &'a str;
    fn elements(self) -> impl Iterator<Item = Self>;
    fn value(self, attribute: &str) -> Option<&'a str>;

    fn all(self, name: &str) -> impl Iterator<Item = Self> {
        self.elements().filter(move |child| child.name() == name)
    }

    fn child(self, name: &str) -> Option<Self> {
        self.all(name).next()
    }

    fn at(self, path: &[&str]) -> Option<Self> {
        path.iter().try_fold(self, |node, name| node.child(name))
    }

    fn number(self, attribute: &str) -> Option<f64> {
        self.value(attribute)?.trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    fn is_set(self, attribute: &str) -> bool {
        matches!(self.value(attribute), Some("1" | "true" | "on"))
    }
}

impl<'a> Element<'a> for Node<'a, 'a> {
    fn name(self) -> &'a str {
        self.tag_name().name()
    }

    fn elements(self) -> impl Iterator<Item = Self> {
        self.children().filter(Node::is_element)
    }

    fn value(self, attribute: &str) -> Option<&'a str> {
        self.attributes().find(|it| it.name() == attribute).map(|it| it.value())
    }
}
