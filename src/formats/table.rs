//! The one table of file formats: how each is recognised, how large it may be, how it is read, and whether it may be
//! edited. A format that cannot be read is listed too, so that a file is named for what it is.

use super::{Overrides, Reading, Source, design, python};
use crate::limits;
use crate::text::join;

#[derive(Debug)]
pub(crate) struct Format {
    /// It follows "this is".
    pub name: &'static str,
    extensions: &'static [&'static str],
    signs: Signs,
    pub max_bytes: usize,
    pub reader: Reader,
    pub editing: Editing,
}

/// What in a file shows its format.
#[derive(Debug)]
enum Signs {
    /// The first bytes of a file that is not plain text. They count for more than its name.
    Magic(&'static [&'static [u8]]),
    /// Ways that a line starts in this kind of text, and never in a design.
    Lines(&'static [&'static str]),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Reader {
    Text(fn(Source, &Overrides) -> Reading),
    /// It may hold a map, which `drawing` reads from its bytes.
    Drawing,
    /// It is one file of a program, which `code` reads with the others.
    Code,
    /// What to do instead, where there is more to say than which formats are read.
    None(Option<&'static str>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Editing {
    Never,
    /// A mistyped word may be replaced.
    Words,
    /// Keys and values may be added, moved and removed too.
    Structure,
}

pub(super) const SAVE_AS_TEXT: &str =
    "Copy the text into a plain text editor, such as Notepad or VS Code, and save it from there.";
const GIVE_A_DESIGN: Option<&str> = None;

pub(crate) static YAML: Format = Format {
    name: "a design in YAML",
    extensions: &["yaml", "yml"],
    signs: Signs::Lines(&[]),
    max_bytes: limits::DESIGN_BYTES,
    reader: Reader::Text(|source, _| design::read(source)),
    editing: Editing::Structure,
};

pub(crate) static PYTHON: Format = Format {
    name: "a Python program",
    extensions: &["py"],
    signs: Signs::Lines(&[]),
    max_bytes: limits::PYTHON_BYTES,
    reader: Reader::Text(python::read),
    editing: Editing::Words,
};

pub(super) static CPP: Format = code(
    "C++ source code",
    &["cc", "cpp", "cxx", "h", "hh", "hpp", "hxx"],
    &["#include <", "#include \"", "#include<", "using namespace "],
);
pub(super) static JAVA: Format =
    code("Java source code", &["java"], &["import java.", "public class ", "public final class "]);

pub(super) static DRAWIO: Format =
    drawn("a draw.io drawing", &["drawio", "dio"], Signs::Lines(&["<mxfile", "<mxGraphModel"]));
pub(super) static WORD: Format = drawn("a Word document", &["docx"], Signs::Magic(ZIP));
static POWERPOINT: Format = drawn("a PowerPoint file", &["pptx"], Signs::Magic(ZIP));
/// The drawings whose boxes and arrows can be read.
static MAPS: [&Format; 3] = [&DRAWIO, &WORD, &POWERPOINT];
pub(crate) static MARKDOWN: Format = text("a Markdown document", &["md", "markdown"], &[], GIVE_A_DESIGN);
static SVG: Format = drawn("an SVG picture", &["svg"], Signs::Lines(&[]));
static PICTURE: Format = drawn(
    "a picture, which is a binary file",
    &["png", "jpg", "jpeg", "gif"],
    Signs::Magic(&[b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"]),
);

// These are known only by what is in them.
pub(super) static OFFICE: Format = drawn("a Word or PowerPoint file", &[], Signs::Lines(&[]));
pub(super) static RENDERED_MAP: Format = drawn("a map that Roomwright rendered", &[], Signs::Lines(&[]));
pub(super) static TEXT_ART: Format = drawn("a map in text art", &[], Signs::Lines(&[]));
static OTHER_TEXT: Format = text("a text file with no design in it", &[], &[], GIVE_A_DESIGN);

/// Where two share their signs, the first is meant unless the file's extension says otherwise.
static TABLE: &[&Format] = &[
    &YAML,
    &PYTHON,
    &CPP,
    &text("C source code", &["c"], &[], GIVE_A_DESIGN),
    &JAVA,
    &text(
        "Python code",
        &["pyw"],
        &["def ", "rooms = {", "while True:", "print("],
        Some("End its name in `.py` to check it as a program."),
    ),
    &text("a Python notebook", &["ipynb"], &[], Some("Copy its code into a file whose name ends in `.py`.")),
    &DRAWIO,
    &SVG,
    &text("a web page", &["html", "htm"], &["<!DOCTYPE html", "<!doctype html", "<html"], GIVE_A_DESIGN),
    &text("an XML file", &["xml"], &["<?xml", "<svg"], GIVE_A_DESIGN),
    &MARKDOWN,
    &text("a table (CSV)", &["csv", "tsv"], &[], GIVE_A_DESIGN),
    &text("source code in another language", &["cs", "go", "js", "rb", "rs", "sh", "ts"], &[], GIVE_A_DESIGN),
    &binary("a Word document or another zip file", &[], ZIP, Some(SAVE_AS_TEXT)),
    &WORD,
    &POWERPOINT,
    &binary("an Excel workbook", &["xlsx"], ZIP, Some(SAVE_AS_TEXT)),
    &binary("a zip file", &["zip"], ZIP, Some("Unpack it first, and use the file that is inside.")),
    &drawn("a Word document", &["doc"], Signs::Magic(OLD_OFFICE)),
    &drawn("a PowerPoint file", &["ppt"], Signs::Magic(OLD_OFFICE)),
    &binary("an Excel workbook", &["xls"], OLD_OFFICE, Some(SAVE_AS_TEXT)),
    &drawn("a PDF file", &["pdf"], Signs::Magic(&[b"%PDF-"])),
    &binary("a rich text (RTF) document, as WordPad and TextEdit save", &["rtf"], &[b"{\\rtf"], Some(SAVE_AS_TEXT)),
    &PICTURE,
    &binary("a compiled program", &["class", "exe"], &[b"\x7fELF", b"\xca\xfe\xba\xbe", b"MZ\x90\0"], GIVE_A_DESIGN),
];

const ZIP: &[&[u8]] = &[b"PK\x03\x04"];
const OLD_OFFICE: &[&[u8]] = &[b"\xd0\xcf\x11\xe0"];

type Words = &'static [&'static str];

const fn text(name: &'static str, extensions: Words, lines: Words, advice: Option<&'static str>) -> Format {
    let (reader, editing) = (Reader::None(advice), Editing::Never);
    Format { name, extensions, signs: Signs::Lines(lines), max_bytes: limits::DESIGN_BYTES, reader, editing }
}

const fn code(name: &'static str, extensions: Words, lines: Words) -> Format {
    Format { reader: Reader::Code, max_bytes: limits::SOURCE_BYTES, ..text(name, extensions, lines, None) }
}

const fn binary(
    name: &'static str,
    extensions: Words,
    magic: &'static [&[u8]],
    advice: Option<&'static str>,
) -> Format {
    Format { signs: Signs::Magic(magic), ..text(name, extensions, &[], advice) }
}

const fn drawn(name: &'static str, extensions: Words, signs: Signs) -> Format {
    Format {
        name,
        extensions,
        signs,
        max_bytes: limits::DRAWING_BYTES,
        reader: Reader::Drawing,
        editing: Editing::Never,
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Format {
    /// The format that a file's name claims.
    pub fn named(file_name: &str) -> Option<&'static Self> {
        TABLE.iter().copied().find(|format| format.is_named_by(file_name))
    }

    /// How much of a file with this name is worth reading.
    pub fn limit_for(file_name: &str) -> usize {
        Self::named(file_name).unwrap_or(&YAML).max_bytes
    }

    /// Whether a name is that of a design or a program. Most documents and pictures hold no map, so they do not count.
    pub fn is_readable(file_name: &str) -> bool {
        Self::named(file_name).is_some_and(|format| matches!(format.reader, Reader::Text(_)))
    }

    /// The endings of designs and programs, as in ".yaml, .yml or .py".
    pub fn readable_endings() -> String {
        let readable = TABLE.iter().filter(|format| matches!(format.reader, Reader::Text(_)));
        join(readable.flat_map(|format| format.extensions).map(|extension| format!(".{extension}")), "or")
    }

    /// The usual endings of drawn maps.
    pub fn map_endings() -> String {
        join(MAPS.map(|format| format!(".{}", format.extensions[0])), "or")
    }

    /// What to do with a file of this format that cannot be checked.
    pub(super) fn advice(&self) -> String {
        match self.reader {
            Reader::None(Some(advice)) => advice.into(),
            Reader::None(None) => format!(
                "Give a design or a program ({}), or a drawn map ({}).",
                Self::readable_endings(),
                Self::map_endings()
            ),
            Reader::Code => "Use the folder that has all of its files.".into(),
            Reader::Text(_) | Reader::Drawing => SAVE_AS_TEXT.into(),
        }
    }

    /// Whether a file of this format may hold a drawn map.
    pub fn is_drawing(&self) -> bool {
        matches!(self.reader, Reader::Drawing)
    }

    pub fn names_a_picture(file_name: &str) -> bool {
        PICTURE.is_named_by(file_name) || SVG.is_named_by(file_name)
    }

    pub(super) fn is_picture(bytes: &[u8]) -> bool {
        Self::of_binary("", bytes) == Some(&PICTURE)
    }

    /// The format of a file that is not plain text.
    pub(super) fn of_binary(file_name: &str, bytes: &[u8]) -> Option<&'static Self> {
        let has_magic =
            |format: &&Self| matches!(format.signs, Signs::Magic(all) if all.iter().any(|it| bytes.starts_with(it)));
        Self::named(file_name).filter(has_magic).or_else(|| TABLE.iter().copied().find(has_magic))
    }

    /// The format of a text. A design may have any name but a program's, so what is in a file counts before its name.
    pub(super) fn of_text(file_name: &str, text: &str) -> &'static Self {
        let named = Self::named(file_name).filter(|format| matches!(format.signs, Signs::Lines(_)));
        match named {
            Some(format) if *format == PYTHON => return format,
            Some(format) if *format != YAML && !design::is_plainly_a_design(text) => return format,
            _ if design::starts_like_a_design(text) => return &YAML,
            _ if design::has_a_key_of_a_design(text) => return &YAML,
            _ => {}
        }
        let is_meant_as_a_design = named.is_some() || file_name == "-" || text.trim().is_empty();
        let shown = TABLE.iter().copied().find(|format| format.shows_in(text));
        shown.unwrap_or(if is_meant_as_a_design { &YAML } else { &OTHER_TEXT })
    }

    fn is_named_by(&self, file_name: &str) -> bool {
        let extension = file_name.rsplit_once('.').map(|(_, extension)| extension);
        extension.is_some_and(|found| self.extensions.iter().any(|own| own.eq_ignore_ascii_case(found)))
    }

    fn shows_in(&self, text: &str) -> bool {
        let Signs::Lines(starts) = self.signs else { return false };
        text.split(['\n', '\r']).any(|line| starts.iter().any(|start| line.starts_with(start)))
    }
}
