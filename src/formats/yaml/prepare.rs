//! Undoes what word processors and browsers do to YAML: odd spaces, curly quotes and long dashes.

use std::borrow::Cow;
use std::ops::Range;

use crate::game::model::Span;

/// The text that the parser sees, and the way back from its offsets to the source's.
pub(super) struct Prepared<'s> {
    pub text: Cow<'s, str>,
    /// Offsets that correspond, as (prepared, source), at the end of each replacement.
    landmarks: Vec<(usize, usize)>,
    source: &'s str,
}

impl Prepared<'_> {
    pub fn offset(&self, prepared: usize) -> usize {
        let passed = self.landmarks.partition_point(|&(landmark, _)| landmark <= prepared);
        let (landmark, in_source) = passed.checked_sub(1).map_or((0, 0), |last| self.landmarks[last]);
        self.source.floor_char_boundary(in_source + (prepared - landmark))
    }

    pub fn span(&self, prepared: &Range<usize>) -> Span {
        Span::new(self.offset(prepared.start), self.offset(prepared.end))
    }
}

pub(super) fn prepare(source: &str) -> Prepared<'_> {
    if source.is_ascii() && !source.contains('\t') {
        return Prepared { text: Cow::Borrowed(source), landmarks: Vec::new(), source };
    }
    let mut scanner = Scanner::default();
    let mut prepared =
        Prepared { text: Cow::Owned(String::with_capacity(source.len())), landmarks: Vec::new(), source };
    let mut line_start = 0;
    for line in source.split_inclusive(['\n', '\r']) {
        let mut chars: Vec<char> = line.trim_end_matches(['\n', '\r']).chars().map(plain_space).collect();
        // libyaml refuses a tab even on a line that is otherwise blank.
        if chars.iter().all(|c| c.is_whitespace()) {
            chars.fill(' ');
        }
        let mut replacements = scanner.scan(&chars).into_iter().peekable();
        let text = prepared.text.to_mut();
        for (index, (at, original)) in line.char_indices().enumerate() {
            let length_before = text.len();
            match replacements.next_if(|&(replaced, _)| replaced == index) {
                Some((_, replacement)) => text.push_str(replacement),
                None if is_invisible(original) => {}
                None => text.push(chars.get(index).copied().unwrap_or(original)),
            }
            if text.len() - length_before != original.len_utf8() {
                prepared.landmarks.push((text.len(), line_start + at + original.len_utf8()));
            }
        }
        line_start += line.len();
    }
    prepared
}

fn plain_space(c: char) -> char {
    if matches!(c, '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}') { ' ' } else { c }
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200b}' | '\u{feff}')
}

/// Follows just enough of YAML to know where a value starts, so that curly quotes inside prose are left alone.
#[derive(Default)]
struct Scanner {
    open_quote: Option<char>,
    open_brackets: usize,
    /// Lines indented further than this continue a text.
    text_indent: Option<usize>,
    /// The column of the last key or dash.
    parent_column: usize,
}

impl Scanner {
    /// The characters of a line to replace, by index and in order.
    fn scan(&mut self, line: &[char]) -> Vec<(usize, &'static str)> {
        let mut replacements = Vec::new();
        let indent = line.iter().take_while(|c| c.is_whitespace()).count();
        if indent == line.len() || self.text_indent.is_some_and(|parent| indent > parent) {
            return replacements;
        }
        self.text_indent = None;
        let space_at = |at: usize| line.get(at).is_none_or(|c| c.is_whitespace());
        let (mut at, mut token_start) = (indent, indent);
        while at < line.len() {
            if let Some(quote) = self.open_quote {
                self.open_quote = (line[at] != quote).then_some(quote);
                at += if quote == '"' && line[at] == '\\' { 2 } else { 1 };
                continue;
            }
            match line[at] {
                '#' => break,
                ':' => self.parent_column = token_start,
                '-' | '–' | '—' | '•' if space_at(at + 1) && (at == indent || line[at] == '-') => {
                    self.parent_column = at;
                    replacements.push((at, "-"));
                }
                '[' | '{' => self.open_brackets += 1,
                ']' | '}' => self.open_brackets = self.open_brackets.saturating_sub(1),
                '"' | '\'' => (self.open_quote, token_start) = (Some(line[at]), at),
                '&' | '!' => at += line[at..].iter().skip(1).take_while(|c| !c.is_whitespace()).count(),
                c if c == ',' || c.is_whitespace() || is_invisible(c) => {}
                _ => {
                    token_start = at;
                    at = match self.curly_quoted(line, at) {
                        Some(close) => {
                            let doubled = (at..close).filter(|&inner| line[inner] == '\'').map(|inner| (inner, "''"));
                            replacements.extend([(at, "'")].into_iter().chain(doubled).chain([(close, "'")]));
                            close
                        }
                        None => self.skip_bare_text(line, at),
                    };
                }
            }
            at += 1;
        }
        replacements
    }

    /// The index of the closing quote, if a value starts here and is wholly inside curly quotes.
    fn curly_quoted(&self, line: &[char], open: usize) -> Option<usize> {
        let (opener, closers) = match line[open] {
            '“' | '”' => ('“', ['”', '"']),
            '„' => ('„', ['“', '”']),
            '‘' => ('‘', ['’', '\'']),
            _ => return None,
        };
        let inside = (open + 1..line.len()).take_while(|&at| line[at] != opener && line[at] != line[open]);
        let candidates = inside.map(|at| at + 1).chain([open + 1]).map(|at| at.min(line.len() - 1));
        candidates.filter(|&at| at > open && closers.contains(&line[at])).find(|&close| {
            let next = (close + 1..line.len()).find(|&at| !line[at].is_whitespace());
            next.is_none_or(|next| self.ends_value(line, next))
        })
    }

    /// The index of the last character of the unquoted text that starts here.
    fn skip_bare_text(&mut self, line: &[char], start: usize) -> usize {
        let end = (start + 1..line.len()).find(|&at| self.ends_value(line, at));
        let is_marker = line[start..].starts_with(&['-'; 3]);
        if self.open_brackets == 0 && !is_marker && end.is_none_or(|end| line[end] == '#') {
            self.text_indent = Some(self.parent_column);
        }
        end.unwrap_or(line.len()) - 1
    }

    fn ends_value(&self, line: &[char], at: usize) -> bool {
        match line[at] {
            ':' => line.get(at + 1).is_none_or(|c| c.is_whitespace()),
            '#' => line[at - 1].is_whitespace(),
            ',' | ']' | '}' => self.open_brackets > 0,
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::prepare;

    #[test]
    fn curly_quotes_around_a_value_become_yaml_quotes() {
        for (typed, meant) in [
            ("story: “Run: now, it's #1”", "story: 'Run: now, it''s #1'"),
            ("“Stall #2”: {item: ‘Mayor’s Seal’, say: “a, b”}", "'Stall #2': {item: 'Mayor’s Seal', say: 'a, b'}"),
            ("items:\n\u{a0}\u{a0}– “Oar” # spare", "items:\n  - 'Oar' # spare"),
        ] {
            assert_eq!(prepare(typed).text, meant);
        }
    }

    #[test]
    fn curly_quotes_inside_prose_stay() {
        for text in [
            "say: “Stop,” he says, “now.”",
            "say: He said, “go”",
            "say: \"a: “b”\"",
            "story: |\n  “Go.”\n  – he said\n",
            "story: She said\n  “go away”\n",
        ] {
            assert_eq!(prepare(text).text, text);
        }
    }

    #[test]
    fn offsets_lead_back_to_the_source() {
        let source = "\u{a0}\u{a0}a: “it's”\u{200b}\nb: c";
        let prepared = prepare(source);
        assert_eq!(prepared.offset(prepared.text.find('c').unwrap()), source.find('c').unwrap());
    }
}
