//! A file's text, whatever it was saved as, and where a span lies in it: on a line, or in a shape of a drawing.

use std::path::Path;

use super::python;
use super::table::{self, Format};
use crate::diagnostic::{Diagnostic, Rule};
use crate::game::model::Span;
use crate::text::{printable, tidy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf16Little,
    Utf16Big,
    Windows1252,
    /// What the first lines of a Python program name.
    Declared(&'static encoding_rs::Encoding),
}

#[derive(Clone, Debug)]
pub(crate) struct Source {
    /// The path as the user gave it.
    pub name: String,
    /// Decoded, without a byte order mark, and with its own line endings.
    pub text: String,
    pub format: &'static Format,
    encoding: Encoding,
    has_byte_order_mark: bool,
    line_starts: Vec<u32>,
    /// For a drawing, the shape that each line of the text stands for.
    shapes: Vec<DrawnShape>,
}

/// A box, an arrow or a label in a drawing.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct DrawnShape {
    /// Counted from 1.
    pub page: usize,
    /// What the drawing's own file calls it.
    pub id: String,
    /// The words in it, or else what it is, as in "the arrow from Hall to Attic".
    pub label: String,
}

/// Where a span is. Lines and columns count from 1, and in a drawing they are all 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Location<'s> {
    pub line: usize,
    pub column: usize,
    /// Just past the last character.
    pub end_line: usize,
    pub end_column: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<&'s DrawnShape>,
}

/// Such as `line 3`, or `page 1, at Kitchen`.
impl std::fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.shape {
            Some(shape) => write!(f, "page {}, at {}", shape.page, printable(&tidy(&shape.label))),
            None => write!(f, "line {}", self.line),
        }
    }
}

impl Source {
    pub fn new(name: &str, text: String) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        let line_starts =
            std::iter::once(0).chain((0..bytes.len()).filter(ends_line).map(|at| at as u32 + 1)).collect();
        let (name, format, encoding) = (name.to_owned(), Format::of_text(name, &text), Encoding::Utf8);
        Self { name, text, format, encoding, has_byte_order_mark: false, line_starts, shapes: Vec::new() }
    }

    /// A drawing. Its text has a line for each shape, so the span of the shape at `index` is `line_span(index + 1)`.
    pub fn of_drawing(name: &str, format: &'static Format, shapes: Vec<DrawnShape>) -> Self {
        let text = shapes.iter().map(|shape| tidy(&shape.label) + "\n").collect();
        Self { format, shapes, ..Self::new(name, text) }
    }

    /// The same text, where each of its lines stands for a shape of a drawing.
    pub(super) fn drawn_as(self, format: &'static Format, shapes: Vec<DrawnShape>) -> Self {
        Self { format, shapes, ..self }
    }

    /// The text of a file in any encoding. `None` where it is not plain text.
    pub(super) fn decode_text(bytes: &[u8]) -> Option<String> {
        let (encoding, mark_length) = Encoding::detect(bytes);
        Format::of_binary("", bytes).is_none().then(|| encoding.decode(&bytes[mark_length..]))?
    }

    /// Decodes any text file: a design, a program, a rules file or a theme.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Box<Diagnostic>> {
        let fault = |rule, message: String, help: &str| Box::new(Diagnostic::new(rule, Span::default(), message, help));
        if let Some(format) = Format::of_binary(name, bytes) {
            return Err(fault(Rule::SYNTAX, format!("this is {}, not plain text", format.name), &format.advice()));
        }
        let limit = Format::limit_for(name);
        if bytes.len() > limit {
            let message = format!("the file is larger than {} MiB", limit >> 20);
            return Err(fault(Rule::TOO_LARGE, message, "Check that this is the file you meant."));
        }
        let is_python = Format::named(name) == Some(&table::PYTHON);
        let declared = is_python.then(|| python::encoding::named(&python::encoding::declared(bytes)?)).flatten();
        let (encoding, mark_length) = match (Encoding::detect(bytes), declared) {
            ((Encoding::Utf8 | Encoding::Windows1252, 0), Some(other))
                if other.output_encoding() != encoding_rs::UTF_8 =>
            {
                (Encoding::Declared(other), 0)
            }
            (detected, _) => detected,
        };
        match encoding.decode(&bytes[mark_length..]) {
            Some(text) => Ok(Self { encoding, has_byte_order_mark: mark_length > 0, ..Self::new(name, text) }),
            None => {
                Err(fault(Rule::SYNTAX, "this is a binary or damaged file, not plain text".into(), table::SAVE_AS_TEXT))
            }
        }
    }

    /// The same file with other text in it.
    pub fn with_text(&self, text: String) -> Self {
        let &Self { format, encoding, has_byte_order_mark, .. } = self;
        Self { format, encoding, has_byte_order_mark, ..Self::new(&self.name, text) }
    }

    /// The text in the encoding it was read from. `None` if that cannot hold one of its characters.
    pub fn encode(&self) -> Option<Vec<u8>> {
        let text = [if self.has_byte_order_mark { "\u{feff}" } else { "" }, &self.text].concat();
        let exactly_in = |encoding: &'static encoding_rs::Encoding| {
            let (bytes, _, lossy) = encoding.encode(&text);
            (!lossy).then(|| bytes.into_owned())
        };
        match self.encoding {
            Encoding::Utf8 => Some(text.as_bytes().to_vec()),
            Encoding::Utf16Little => Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            Encoding::Utf16Big => Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            Encoding::Windows1252 => exactly_in(encoding_rs::WINDOWS_1252),
            Encoding::Declared(other) => exactly_in(other),
        }
    }

    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    pub fn stem(&self) -> String {
        stem(&self.name)
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }

    /// The line of a byte offset, from 1.
    pub fn line_of(&self, offset: u32) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// The line and the column, in characters, of a byte offset. Both count from 1.
    pub fn position(&self, offset: u32) -> (usize, usize) {
        let line = self.line_of(offset);
        (line, self.slice(Span { start: self.line_starts[line - 1], end: offset }).chars().count() + 1)
    }

    pub fn locate(&self, span: Span) -> Location<'_> {
        if let Some(shape) = self.shapes.get(self.line_of(span.start) - 1).or(self.shapes.last()) {
            return Location { line: 1, column: 1, end_line: 1, end_column: 1, shape: Some(shape) };
        }
        let ((line, column), (end_line, end_column)) = (self.position(span.start), self.position(span.end));
        Location { line, column, end_line, end_column, shape: None }
    }

    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// A line without its ending.
    pub fn line_span(&self, line: usize) -> Span {
        let start = self.line_starts[line - 1] as usize;
        let end = self.line_starts.get(line).map_or(self.text.len(), |&next| next as usize);
        Span::new(start, start + self.text[start..end].trim_end_matches(['\r', '\n']).len())
    }

    /// A line without its indentation either.
    pub fn code_span(&self, line: usize) -> Span {
        let whole = self.line_span(line);
        Span { start: whole.end - self.slice(whole).trim_start().len() as u32, ..whole }
    }

    /// What ends the first line, for new lines to match.
    pub fn line_ending(&self) -> &str {
        self.line_starts.get(1).map_or("\n", |&next| self.slice(Span { start: self.line_span(1).end, end: next }))
    }
}

/// A file's name without its folder and extension, which is the default title.
pub(crate) fn stem(file_name: &str) -> String {
    let stem = Path::new(file_name).file_stem().filter(|stem| *stem != "-");
    stem.map_or_else(|| "design".into(), |stem| printable(&stem.to_string_lossy()).replace(['\n', '\t'], " "))
}

impl Encoding {
    /// The encoding of a text that starts with these bytes, and the length of its byte order mark.
    pub fn detect(bytes: &[u8]) -> (Self, usize) {
        match bytes {
            [0xef, 0xbb, 0xbf, ..] => (Self::Utf8, 3),
            [0xff, 0xfe, ..] => (Self::Utf16Little, 2),
            [0xfe, 0xff, ..] => (Self::Utf16Big, 2),
            [1..=0x7f, 0, 1..=0xff, 0, ..] => (Self::Utf16Little, 0),
            [0, 1..=0x7f, 0, 1..=0xff, ..] => (Self::Utf16Big, 0),
            _ if std::str::from_utf8(bytes).is_ok() => (Self::Utf8, 0),
            _ => (Self::Windows1252, 0),
        }
    }

    fn decode(self, bytes: &[u8]) -> Option<String> {
        let decoder = match self {
            Self::Utf8 => encoding_rs::UTF_8,
            Self::Utf16Little => encoding_rs::UTF_16LE,
            Self::Utf16Big => encoding_rs::UTF_16BE,
            Self::Windows1252 => encoding_rs::WINDOWS_1252,
            Self::Declared(other) => other,
        };
        let text = decoder.decode_without_bom_handling_and_without_replacement(bytes)?;
        (!text.contains('\0')).then(|| text.into_owned())
    }

    pub fn is_utf16(self) -> bool {
        matches!(self, Self::Utf16Little | Self::Utf16Big)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_decodes_alike_and_encodes_back() {
        let files: [&[u8]; 6] = [
            b"a: \xc3\xa9",
            b"\xef\xbb\xbfa: \xc3\xa9",
            b"a: \xe9",
            b"\xff\xfea\0:\0 \0\xe9\0",
            b"\xfe\xff\0a\0:\0 \0\xe9",
            b"a\0:\0 \0\xe9\0",
        ];
        for bytes in files {
            let source = Source::decode("a.yaml", bytes).unwrap();
            assert_eq!(source.text, "a: é");
            assert_eq!(source.encode().unwrap(), bytes);
        }
    }

    #[test]
    fn positions_count_characters_under_any_line_ending() {
        for ending in ["\n", "\r\n", "\r"] {
            let source = Source::new("a.yaml", ["a", "", "éé: x"].join(ending));
            assert_eq!(source.position(source.text.find('x').unwrap() as u32), (3, 5));
            assert_eq!(source.line_ending(), ending);
        }
    }
}
