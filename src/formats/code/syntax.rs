//! The syntax tree of one file, as tree-sitter finds it. It is kept as a flat list, so no depth of nesting can overflow
//! the stack, and so that only this file knows the parser.

use super::Language;
use crate::game::model::Span;

/// Without its comments.
#[derive(Debug)]
pub(crate) struct Tree {
    text: String,
    /// Each node comes before its children.
    entries: Vec<Entry>,
}

#[derive(Debug)]
struct Entry {
    kind: String,
    /// The part that it plays in its parent, or nothing.
    field: String,
    span: Span,
    parent: Option<usize>,
    /// Just past its last descendant.
    end: usize,
    is_broken: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<'t> {
    tree: &'t Tree,
    index: usize,
}

impl Tree {
    /// `None` in a build that has no parser.
    #[cfg(target_family = "wasm")]
    pub fn parse(_: Language, _: &str) -> Option<Self> {
        None
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn parse(language: Language, text: &str) -> Option<Self> {
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(&[tree_sitter_cpp::LANGUAGE, tree_sitter_java::LANGUAGE][language as usize].into()).ok()?;
        // The grammars end a line only at a line feed.
        let lines = if text.contains('\n') { text.to_owned() } else { text.replace('\r', "\n") };
        let parsed = parser.parse(&lines, None)?;
        let (mut cursor, mut entries, mut parent) = (parsed.walk(), Vec::<Entry>::new(), None);
        loop {
            let (node, index) = (cursor.node(), entries.len());
            if !node.kind().ends_with("comment") {
                entries.push(Entry {
                    kind: node.kind().into(),
                    field: cursor.field_name().unwrap_or_default().into(),
                    span: Span::new(node.start_byte(), node.end_byte()),
                    parent,
                    end: index + 1,
                    is_broken: node.is_error() || node.is_missing(),
                });
                let is_one_token = ["string_literal", "char_literal", "raw_string_literal"].contains(&node.kind());
                if !is_one_token && cursor.goto_first_child() {
                    parent = Some(index);
                    continue;
                }
            }
            while !cursor.goto_next_sibling() {
                let Some(finished) = parent else { return Some(Self { text: text.into(), entries }) };
                cursor.goto_parent();
                (entries[finished].end, parent) = (entries.len(), entries[finished].parent);
            }
        }
    }

    pub fn root(&self) -> Node<'_> {
        Node { tree: self, index: 0 }
    }

    pub fn all<'t>(&'t self, kind: &'t str) -> impl Iterator<Item = Node<'t>> {
        self.root().all(kind)
    }

    pub fn tokens(&self) -> impl Iterator<Item = Node<'_>> {
        self.root().tokens()
    }
}

impl<'t> Node<'t> {
    fn entry(self) -> &'t Entry {
        &self.tree.entries[self.index]
    }

    pub fn kind(self) -> &'t str {
        &self.entry().kind
    }

    pub fn span(self) -> Span {
        self.entry().span
    }

    pub fn text(self) -> &'t str {
        self.tree.text.get(self.span().range()).unwrap_or_default()
    }

    /// Itself and all that is inside it, in the order of the source.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index..self.entry().end).map(move |index| Self { index, ..self })
    }

    pub fn all(self, kind: &'t str) -> impl Iterator<Item = Self> {
        self.descendants().filter(move |node| node.kind() == kind)
    }

    pub fn tokens(self) -> impl Iterator<Item = Self> {
        self.descendants().filter(|it| it.entry().end == it.index + 1 && it.index > 0 && !it.text().trim().is_empty())
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let at = move |index| (index < self.entry().end).then_some(Self { index, ..self });
        std::iter::successors(at(self.index + 1), move |child| at(child.entry().end))
    }

    pub fn fields(self, name: &'t str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.entry().field == name)
    }

    pub fn field(self, name: &'t str) -> Option<Self> {
        self.fields(name).next()
    }

    /// Its parent, the parent of that, and so on.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        let above = |node: &Self| node.entry().parent.map(|index| Self { index, ..*node });
        std::iter::successors(above(&self), above)
    }

    /// The first part of it that the parser could make nothing of.
    pub fn first_broken(self) -> Option<Self> {
        self.descendants().find(|node| node.entry().is_broken)
    }
}
