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

pub(super) fn cpp(text: &str) -> String {
    // Octal, because a hexadecimal escape would swallow the digits after it.
    let literal = quoted(text, '"', is_invisible, |out, c| {
        for byte in c.encode_utf8(&mut [0; 4]).bytes() {
            let _ = write!(out, "\\{byte:03o}");
        }
    });
    // Two question marks may start a trigraph. The second pass parts those that the first leaves side by side.
    literal.replace("??", "?\\?").replace("??", "?\\?")
}

/// In ASCII, since `javac` before version 18 reads a source in the system's encoding.
pub(super) fn java(text: &str) -> String {
    java_in(text, '"')
}

pub(super) fn java_char(c: char) -> String {
    java_in(&c.to_string(), '\'')
}

fn java_in(text: &str, quote: char) -> String {
    quoted(
        text,
        quote,
        |c| !c.is_ascii() || c.is_control(),
        |out, c| {
            for unit in c.encode_utf16(&mut [0; 2]) {
                let _ = write!(out, "\\u{unit:04x}");
            }
        },
    )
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
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            _ if c == quote || c == '\\' => out.extend(['\\', c]),
            _ if needs_code(c) => write_code(&mut out, c),
            _ => out.push(c),
        }
    }
    out.push(quote);
    out
}

/// Literals that join up to the text, each at most `width` columns. They are cut after spaces where there are any.
pub(super) fn pieces(text: &str, width: usize, literal: fn(&str) -> String) -> Vec<String> {
    let fits = |piece: &str| literal(piece).width() <= width;
    let (mut pieces, mut piece) = (Vec::new(), String::new());
    let mut append = |part: &str| {
        if !piece.is_empty() && !fits(&format!("{piece}{part}")) {
            pieces.push(literal(&std::mem::take(&mut piece)));
        }
        piece.push_str(part);
    };
    for word in text.split_inclusive([' ', '\n']) {
        if fits(word) {
            append(word);
        } else {
            word.split_inclusive(|_| true).for_each(&mut append);
        }
    }
    pieces.push(literal(&piece));
    pieces
}
