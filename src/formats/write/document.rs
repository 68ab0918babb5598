//! Edits to a YAML file by key, written in the style of what is around them.

use crate::diagnostic::Edit;
use crate::formats::Source;
use crate::formats::yaml::{Entry, Node, Value};
use crate::game::model::Span;
use crate::text::name_key;

/// A mapping in a source, or the blank where one could be.
#[derive(Clone, Copy)]
pub(crate) struct Mapping<'d> {
    pub(super) source: &'d Source,
    node: &'d Node,
    /// The key that it stands under, unless that is inside brackets.
    block_key: Option<Span>,
}

impl<'d> Mapping<'d> {
    pub fn new(source: &'d Source, node: &'d Node) -> Self {
        Self { source, node, block_key: None }
    }

    /// Another node of the same source.
    pub fn beside(self, node: &'d Node) -> Self {
        Self::new(self.source, node)
    }

    pub fn node(self) -> &'d Node {
        self.node
    }

    pub fn entries(self) -> &'d [Entry] {
        if let Value::Map(entries) = &self.node.value { entries } else { &[] }
    }

    /// `key` is as [`name_key`] gives it.
    pub fn entry(self, key: &str) -> Option<&'d Entry> {
        self.entries().iter().find(|entry| name_key(entry.name()) == key)
    }

    pub fn under(self, entry: &'d Entry) -> Self {
        Self { source: self.source, node: &entry.value, block_key: self.node.bare.then_some(entry.key.span) }
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.entry(key).map(|entry| self.under(entry))
    }

    /// Gives a key a value, which is YAML on one line.
    pub fn set(self, key: &str, value: &str) -> Option<Edit> {
        let Some(entry) = self.entry(key) else { return self.add(&format!("{key}: {value}")) };
        let gap = if entry.value.span.start == entry.value.span.end { " " } else { "" };
        Some(Edit { span: trimmed(self.source, entry.value.span), text: format!("{gap}{value}") })
    }

    pub(super) fn add(self, entry: &str) -> Option<Edit> {
        let insert = |at: u32, text| Some(Edit { span: Span { start: at, end: at }, text });
        let on_new_line = |after: u32, indent: usize| {
            let last_line = self.source.line_of(after);
            insert(self.source.line_span(last_line).end, format!("{}{:indent$}{entry}", self.source.line_ending(), ""))
        };
        let indent_of = |span: Span| self.source.position(span.start).1 - 1;
        match (self.entries(), self.block_key) {
            ([first, ..], _) if self.node.bare => {
                on_new_line(trimmed(self.source, self.node.span).end, indent_of(first.key.span))
            }
            ([.., last], _) => insert(last.value.span.end, format!(", {entry}")),
            ([], Some(key)) if self.node.text() == Some("") && self.node.bare => {
                on_new_line(key.end, indent_of(key) + 2)
            }
            ([], _) if self.node.is_map() => Some(Edit { span: self.node.span, text: format!("{{{entry}}}") }),
            ([], _) => self.node.is_null().then(|| Edit { span: self.node.span, text: format!(" {{{entry}}}") }),
        }
    }

    /// Deletes an entry, with its line if it has one to itself.
    pub fn remove(self, key: &str) -> Option<Edit> {
        let index = self.entries().iter().position(|entry| name_key(entry.name()) == key)?;
        let spans: Vec<Span> =
            self.entries().iter().map(|entry| Span { end: entry.value.span.end, ..entry.key.span }).collect();
        Some(deletion(self.source, &spans, index, self.node.bare))
    }

    /// Deletes one entry of the list under a key.
    pub fn remove_from_list(self, key: &str, entry: Span) -> Option<Edit> {
        let list = &self.entry(key)?.value;
        let spans: Vec<Span> = list.as_list().iter().map(|node| node.span).collect();
        let index = spans.iter().position(|&span| span == entry)?;
        if spans.len() == 1 { self.remove(key) } else { Some(deletion(self.source, &spans, index, list.bare)) }
    }
}

/// A block of text ends at the start of the next line, which is no part of it.
pub(super) fn trimmed(source: &Source, span: Span) -> Span {
    Span { end: span.start + source.slice(span).trim_end().len() as u32, ..span }
}

fn deletion(source: &Source, siblings: &[Span], index: usize, is_block: bool) -> Edit {
    let own = trimmed(source, siblings[index]);
    let line = source.line_of(own.start);
    // The first key of an entry in a list shares its line with the dash, which the next key needs.
    let follows_dash = source.code_span(line).start < own.start
        && siblings.get(index + 1).is_some_and(|next| source.code_span(source.line_of(next.start)).start == next.start);
    let span = if is_block && !follows_dash {
        Span {
            start: source.line_span((line - 1).max(1)).end.min(own.start),
            end: source.line_span(source.line_of(own.end)).end,
        }
    } else if let Some(next) = siblings.get(index + 1) {
        Span { end: next.start, ..own }
    } else {
        Span { start: index.checked_sub(1).map_or(own.start, |before| siblings[before].end), ..own }
    };
    Edit { span, text: String::new() }
}
