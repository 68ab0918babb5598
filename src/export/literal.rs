//! Users' text as string literals, cut into pieces where one line would be too long.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

/// In the quotes that need fewer escapes, as Python's formatters choose them.
pub(super) fn python(text: &str) -> String {
    let quote = if text.matches('"').count() > text.matches('\'').count() { '\'' } else { '"' };
    quoted(text, quote, is_invisible, |out, c| {
        let _ = if c <= '\u{ffff}' { write!(out, "\\u{:04x}", c as u32) } else { write!(out, "\\U{:08x}", c as u32) };
    })
}

/// A character that an editor would hide, or that a compiler warns of.
fn is_invisible(c: char) -> bool {
    c.is_control()
        || (c.is_whitespace() && c != ' ')
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

fn quoted(text: &str, quote: char, needs_code: fn(char) -> bool, write_code: fn(&mut String, char)) -> String {
    let mut out = String::from(quote);
    for c in text.chars() {
        match c {
            '\n' => out.push_str("\\n"),
            '\t' => out.push_str("\\t"),
            _ if c == quote || c == '\\' => out.extend(['\\', c]),
            _ if needs_code(c) => write_code(&mut out, c),
            _ => out.push(c),
        }
    }
    out.push(quote);
    out
}

/// Literals that join up to the text, cut after spaces so that each is at most `width` columns where it can be.
pub(super) fn pieces(text: &str, width: usize, literal: fn(&str) -> String) -> Vec<String> {
    let (mut pieces, mut piece) = (Vec::new(), String::new());
    for word in text.split_inclusive([' ', '\n']) {
        if !piece.is_empty() && literal(&format!("{piece}{word}")).width() > width {
            pieces.push(literal(&std::mem::take(&mut piece)));
        }
        piece.push_str(word);
    }
    pieces.push(literal(&piece));
    pieces
}
