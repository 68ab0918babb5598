//! A quick reader for the plain YAML that nearly every design is written in.
//!
//! It knows mappings and lists, by indentation or in brackets on one line, and texts without escapes. It declines
//! anything else, and every mistake, so `outline` and `serde_yaml` decide all that is in doubt. A test holds its tree
//! equal to theirs.

use super::{Entry, Node, Value};
use crate::game::model::Span;
use crate::limits;

/// YAML looks no further than 1,024 characters for the colon of a key.
const LONGEST_KEY: usize = 1_000;

/// `None` where the text is not plain.
pub(super) fn parse(text: &str) -> Option<Node> {
    let is_plain = |byte: u8| matches!(byte, b' '..=b'~' | b'\n' | b'\r');
    let is_lone_return = |(at, _): (usize, &str)| text.as_bytes().get(at + 1) != Some(&b'\n');
    let has_plain_letters = text.bytes().fold(true, |all, byte| all & is_plain(byte))
        || text.chars().all(|c| if c.is_ascii() { is_plain(c as u8) } else { c.is_alphanumeric() });
    if !has_plain_letters || text.match_indices('\r').any(is_lone_return) {
        return None;
    }
    let mut scanner = Scanner { text, at: 0, indent: None, values: 0, entries: Vec::new() };
    scanner.next_line();
    let root = scanner.block_map(scanner.indent?, 0)?;
    (scanner.indent.is_none() && scanner.values <= limits::VALUES).then_some(root)
}

struct Scanner<'t> {
    text: &'t str,
    at: usize,
    /// The column of `at`, once it stands at a line's first word. `None` at the end of the text.
    indent: Option<usize>,
    values: usize,
    /// Those of the mappings that are still open, so that each mapping is allocated once.
    entries: Vec<Entry>,
}

impl Scanner<'_> {
    /// The end of the text reads as the end of a line.
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).map_or(b'\n', |&byte| if byte == b'\r' { b'\n' } else { byte })
    }

    fn is_blank(&self, at: usize) -> bool {
        matches!(self.byte(at), b' ' | b'\n')
    }

    fn skip_spaces(&mut self) {
        while self.byte(self.at) == b' ' {
            self.at += 1;
        }
    }

    /// Skips spaces, and says whether no more than a comment follows.
    fn ends_line(&mut self) -> bool {
        self.skip_spaces();
        self.byte(self.at) == b'\n' || (self.byte(self.at) == b'#' && (self.at == 0 || self.is_blank(self.at - 1)))
    }

    /// Goes on to the first word that is no comment, from the start or the end of a line.
    fn next_line(&mut self) {
        let mut line_start = self.at;
        while self.ends_line() {
            let Some(rest) = self.text[self.at..].find('\n') else { return self.indent = None };
            self.at += rest + 1;
            line_start = self.at;
        }
        self.indent = Some(self.at - line_start);
    }

    fn is_at_dash(&self) -> bool {
        self.byte(self.at) == b'-' && self.is_blank(self.at + 1)
    }

    fn node(&mut self, start: usize, end: usize, value: Value, bare: bool) -> Node {
        self.values += 1;
        Node { span: Span::new(start, end), value, bare }
    }

    fn blank(&mut self, at: usize) -> Node {
        self.node(at, at, Value::Text(String::new()), true)
    }

    fn close_map(&mut self, first: usize) -> Option<Value> {
        (self.entries.len() - first < limits::ENTRIES + 1).then(|| Value::Map(self.entries.drain(first..).collect()))
    }

    fn block_map(&mut self, column: usize, depth: usize) -> Option<Node> {
        (depth < limits::NESTING).then_some(())?;
        let (start, first) = (self.at, self.entries.len());
        let mut end = start;
        while self.indent == Some(column) {
            let key = self.key(false)?;
            let after_colon = self.at;
            let value = if self.ends_line() {
                self.next_line();
                match self.indent {
                    Some(indent) if indent >= column && self.is_at_dash() => self.block_list(indent, depth + 1)?,
                    Some(indent) if indent > column => self.block_map(indent, depth + 1)?,
                    _ => self.blank(after_colon),
                }
            } else {
                self.rest_of_line(column, depth + 1)?
            };
            end = value.span.end as usize;
            self.entries.push(Entry { key, value });
        }
        (self.indent < Some(column)).then_some(())?;
        let map = self.close_map(first)?;
        Some(self.node(start, end, map, true))
    }

    fn block_list(&mut self, column: usize, depth: usize) -> Option<Node> {
        let (start, mut nodes) = (self.at, Vec::new());
        while self.indent == Some(column) && self.is_at_dash() && nodes.len() < limits::ENTRIES {
            let dash = self.at;
            self.at += 1;
            self.skip_spaces();
            let (first, values) = (self.at, self.values);
            let is_map = self.key(false).is_some();
            (self.at, self.values) = (first, values);
            nodes.push(if is_map {
                self.indent = Some(column + first - dash);
                self.block_map(column + first - dash, depth + 1)?
            } else {
                self.rest_of_line(column, depth + 1)?
            });
        }
        (self.indent <= Some(column) && depth < limits::NESTING).then_some(())?;
        let end = nodes.last()?.span.end as usize;
        Some(self.node(start, end, Value::List(nodes), true))
    }

    /// A value after a key or a dash that stands in `column`.
    fn rest_of_line(&mut self, column: usize, depth: usize) -> Option<Node> {
        let mut node = self.value(false, depth)?;
        loop {
            self.ends_line().then_some(())?;
            let after = self.at;
            self.next_line();
            if self.indent <= Some(column) {
                return Some(node);
            }
            // A text without quotes may go on over the very next line.
            let Value::Text(text) = &mut node.value else { return None };
            let gap = self.text[after..self.at].trim_end_matches(' ');
            let more = self.scalar(false).filter(|more| node.bare && more.bare && matches!(gap, "\n" | "\r\n"))?;
            text.extend([" ", more.text()?]);
            node.span.end = more.span.end;
        }
    }

    /// A text and its colon.
    fn key(&mut self, in_brackets: bool) -> Option<Node> {
        let key = self.scalar(in_brackets)?;
        let is_usual = key.span.range().len() < LONGEST_KEY && key.text() != Some("<<");
        (is_usual && self.byte(self.at) == b':' && self.is_blank(self.at + 1)).then_some(())?;
        self.at += 1;
        Some(key)
    }

    fn value(&mut self, in_brackets: bool, depth: usize) -> Option<Node> {
        let (start, first, mut nodes) = (self.at, self.entries.len(), Vec::new());
        let close = match self.byte(start) {
            b'{' => b'}',
            b'[' => b']',
            _ => return self.scalar(in_brackets),
        };
        (depth < limits::NESTING).then_some(())?;
        self.at += 1;
        self.skip_spaces();
        while self.byte(self.at) != close {
            if close == b'}' {
                let key = self.key(true)?;
                self.skip_spaces();
                let value = self.value(true, depth + 1)?;
                self.entries.push(Entry { key, value });
            } else {
                nodes.push(self.value(true, depth + 1)?);
            }
            self.skip_spaces();
            if self.byte(self.at) != close {
                (self.byte(self.at) == b',' && nodes.len() < limits::ENTRIES).then_some(())?;
                self.at += 1;
                self.skip_spaces();
            }
        }
        self.at += 1;
        let value = if close == b'}' { self.close_map(first)? } else { Value::List(nodes) };
        Some(self.node(start, self.at, value, false))
    }

    /// A text on one line.
    fn scalar(&mut self, in_brackets: bool) -> Option<Node> {
        let (start, first) = (self.at, self.byte(self.at));
        if matches!(first, b'"' | b'\'') {
            let length = self.text.as_bytes()[start + 1..].iter().position(|it| [first, b'\\', b'\n'].contains(it))?;
            (self.byte(start + 1 + length) == first).then_some(())?;
            self.at += length + 2;
            return Some(self.node(start, self.at, Value::Text(self.text[start + 1..self.at - 1].into()), false));
        }
        let is_negative = first == b'-' && self.byte(start + 1).is_ascii_digit();
        (first.is_ascii_alphanumeric() || is_negative || matches!(first, b'$' | b'(' | b'_')).then_some(())?;
        let mut end = start;
        for at in start.. {
            match self.byte(at) {
                b' ' => {}
                b'\n' => break,
                b':' if self.is_blank(at + 1) => break,
                b'#' if at > end => break,
                b',' | b']' | b'}' if in_brackets => break,
                b':' | b'[' | b'{' | b'?' if in_brackets => return None,
                _ => end = at + 1,
            }
        }
        self.at = end;
        Some(self.node(start, end, Value::Text(self.text[start..end].into()), true))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::formats::Source;
    use crate::testing::{self, random};

    const DESIGN: &str = "# A game\ntitle: \"A: b\"   # why\nstory: It's dark, and\n  cold.\n\nstart: Hall\nrooms:\n  Hall:\n    \
        exits: {north: Shed 2, east: {to: 'Pit', when: [has Key, air > -1]}, }\n    items:\n    - Key\n    - [a, b]\n  Pit:\n  \
        Shed 2:\n    actions:\n      - name: dig#1\n        do: []\n      -   {name: wait}\nend:";

    /// Whether the quick reader takes the text. If it does, its tree is that of the full reader.
    fn is_read_alike(text: &str) -> bool {
        let Some(quick) = super::parse(text) else { return false };
        let full = super::super::parse_any(&Source::new("a.yaml", text.into())).map_err(|fault| fault.message);
        assert_eq!(format!("{:?}", Ok::<_, String>(quick)), format!("{full:?}"), "{text}");
        true
    }

    #[test]
    fn usual_designs_are_read_quickly() {
        assert!(is_read_alike(DESIGN) && is_read_alike(&DESIGN.replace('\n', "\r\n")));
        assert!(is_read_alike(&DESIGN.replace("ll", "é账")));
        assert!(is_read_alike(include_str!("../../../templates/starters/cavern.yaml")));
    }

    proptest! {
        #![proptest_config(testing::config(5_000))]

        #[test]
        fn a_text_is_declined_or_read_as_the_full_reader_does(
            seed: u64,
            edits in prop::collection::vec((0..1_000_usize, 0..3_usize, "[ \n]{0,3}[-:#,'\"{}\\[\\]a?&*!|>\\\\.<\r]?[ \n]?"), 0..3),
        ) {
            let mut text = if seed.is_multiple_of(8) { random::quest(seed) } else { DESIGN.into() };
            for (at, length, new) in edits {
                let at = at % text.len();
                if text.is_ascii() {
                    text.replace_range(at..(at + length).min(text.len()), &new);
                }
            }
            is_read_alike(&text);
            is_read_alike(&text.replace('a', "é"));
        }
    }
}
