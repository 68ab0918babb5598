//! Where a new key goes and how it looks, so that a text which a map has changed reads as if a person wrote it.

use crate::diagnostic::Edit;
use crate::formats::write::Mapping;
use crate::formats::write::document::trimmed;
use crate::formats::yaml::{Entry, quote};
use crate::game::model::Span;
use crate::text::{name_key, tidy};

/// Longer prose is folded over several lines, which fit beside a map.
const PROSE_WIDTH: usize = 72;

impl Mapping<'_> {
    /// Gives a key a value. A new key goes after those that `order` lists before it.
    pub(super) fn put(self, key: &str, value: &str, order: &[&str]) -> Option<Vec<Edit>> {
        if let Some(entry) = self.entry(key) {
            return Some(vec![self.with_value(entry, value)]);
        }
        let earlier: Vec<_> = order.iter().take_while(|other| **other != key).collect();
        let before = self.entries().iter().rfind(|entry| earlier.contains(&&name_key(entry.name()).as_str()));
        let pair = format!("{key}: {value}");
        let separator = if self.node().bare { self.new_line(0) } else { ", ".into() };
        let (at, text) = match (before, self.entries().first()) {
            (Some(entry), _) if self.node().bare => (self.end_of_line(self.end_of(entry)), separator + &pair),
            (Some(entry), _) => (self.end_of(entry), separator + &pair),
            (None, Some(first)) => (first.key.span.start, pair + &separator),
            (None, None) => return Some(vec![self.add(&pair)?]),
        };
        Some(vec![insertion(at, text)])
    }

    /// The same for a text. An empty one removes the key.
    pub(super) fn put_prose(self, key: &str, text: &str, order: &[&str]) -> Option<Vec<Edit>> {
        let text = text.trim();
        if text.is_empty() {
            return Some(Vec::from_iter(self.remove(key)));
        }
        // A comment after the old value would become part of a folded text.
        let ends_its_line = |entry: &Entry| self.end_of(entry) == self.end_of_line(self.end_of(entry));
        let is_block = self.node().bare && !self.entries().is_empty();
        let can_fold = is_block && tidy(text) == text && self.entry(key).is_none_or(ends_its_line);
        if text.len() <= PROSE_WIDTH || !can_fold {
            return self.put(key, &quote(text), order);
        }
        let at_spaces_only = textwrap::Options::new(PROSE_WIDTH)
            .break_words(false)
            .word_separator(textwrap::WordSeparator::AsciiSpace)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let lines = textwrap::wrap(text, at_spaces_only).into_iter().map(|line| self.new_line(2) + &line);
        self.put(key, &format!(">-{}", lines.collect::<String>()), order)
    }

    pub(super) fn with_value(self, entry: &Entry, value: &str) -> Edit {
        Edit { span: Span { start: entry.key.span.end, end: self.end_of(entry) }, text: format!(": {value}") }
    }

    /// Adds a last key with nothing under it, after a blank line if the one before it has that too.
    pub(super) fn add_section(self, key: &str) -> Option<Edit> {
        if !self.node().bare {
            return self.add(&format!("{key}: {{}}"));
        }
        let mut edit = self.add(&format!("{key}:"))?;
        if self.entries().last().is_some_and(|last| self.follows_blank_line(last)) {
            edit.text.insert_str(0, self.source.line_ending());
        }
        Some(edit)
    }

    /// Deletes an entry, and a blank line above it.
    pub(super) fn remove_section(self, key: &str) -> Option<Edit> {
        let mut edit = self.remove(key)?;
        let line = self.source.line_of(edit.span.start);
        if self.node().bare && self.follows_blank_line(self.entry(key)?) && line > 1 {
            edit.span.start = self.source.line_span(line - 1).end;
        }
        Some(edit)
    }

    /// Adds to a list that has entries.
    pub(super) fn add_to_list(self, entry: &str) -> Option<Edit> {
        let end = trimmed(self.source, self.node().as_list().last()?.span).end;
        if !self.node().bare {
            return Some(insertion(end, format!(", {entry}")));
        }
        let indent = self.source.position(self.node().span.start).1 - 1;
        Some(insertion(self.end_of_line(end), format!("{}{:indent$}- {entry}", self.source.line_ending(), "")))
    }

    /// Takes a name out of the mapping or the list under a key. A key that is left with nothing goes too.
    pub(super) fn remove_name(self, key: &str, name: &str) -> Option<Edit> {
        let under = self.get(key)?;
        if under.entry(name).is_some() {
            return if under.entries().len() == 1 { self.remove(key) } else { under.remove(name) };
        }
        let listed = under.node().as_list().iter().find(|node| node.text().is_some_and(|it| name_key(it) == name))?;
        self.remove_from_list(key, listed.span)
    }

    fn follows_blank_line(self, entry: &Entry) -> bool {
        let line = self.source.line_of(entry.key.span.start);
        line > 1 && self.source.code_span(line - 1).range().is_empty()
    }

    fn end_of(self, entry: &Entry) -> u32 {
        trimmed(self.source, Span { end: entry.value.span.end.max(entry.key.span.end), ..entry.key.span }).end
    }

    fn end_of_line(self, offset: u32) -> u32 {
        self.source.line_span(self.source.line_of(offset)).end
    }

    /// A line break, and the indentation of this mapping's keys with `deeper` more.
    fn new_line(self, deeper: usize) -> String {
        let indent = self.entries().first().map_or(0, |first| self.source.position(first.key.span.start).1 - 1);
        self.source.line_ending().to_owned() + &" ".repeat(indent + deeper)
    }
}

fn insertion(at: u32, text: String) -> Edit {
    Edit { span: Span { start: at, end: at }, text }
}
