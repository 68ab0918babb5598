//! The encoding that Python itself would read a file in.

use crate::diagnostic::{Diagnostic, Rule};
use crate::formats::{Encoding, Source};
use crate::game::model::Span;

/// The name in a comment such as `# -*- coding: latin-1 -*-`, which counts only in the first two lines.
pub(crate) fn declared(bytes: &[u8]) -> Option<String> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1_000)]).replace("\r\n", "\n");
    let lines = start.split(['\n', '\r']).take(2).map(str::trim_start);
    lines.take_while(|line| line.is_empty() || line.starts_with('#')).find_map(|line| {
        let (_, rest) = line.split_once("coding:").or_else(|| line.split_once("coding="))?;
        let name = rest.trim_start().split(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c)).next()?;
        Some(name.to_owned()).filter(|name| !name.is_empty())
    })
}

/// Python spells some names otherwise than the web does.
pub(crate) fn named(name: &str) -> Option<&'static encoding_rs::Encoding> {
    let name = name.to_ascii_lowercase().replace('_', "-");
    let other = match name.as_str() {
        "utf-8-sig" | "u8" | "utf" => "utf-8",
        "mac-roman" | "macroman" => "macintosh",
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        _ => &name.replace('-', ""),
    };
    [name.as_str(), other].into_iter().find_map(|label| encoding_rs::Encoding::for_label(label.as_bytes()))
}

/// Python has more encodings than the web, in a few families, and reads no source in UTF-16 or UTF-32.
fn may_be_known_to_python(name: &str) -> bool {
    const FAMILIES: [&str; 12] =
        ["big5", "gb", "shiftjis", "cp", "ibm", "iso", "mac", "euc", "latin", "koi8", "utf8", "utf7"];
    let plain = name.to_ascii_lowercase().replace(['-', '_'], "");
    match named(name) {
        Some(encoding) => encoding != encoding_rs::UTF_16LE && encoding != encoding_rs::UTF_16BE,
        None => FAMILIES.iter().any(|family| plain.starts_with(family)) || plain.parse::<u16>().is_ok(),
    }
}

/// Roomwright reads any usual encoding, and Python reads only UTF-8 unless it is told of another.
pub(super) fn refused_by_python(source: &Source) -> Option<Diagnostic> {
    let declared = declared(source.text.as_bytes());
    if let Some(name) = declared.as_deref().filter(|name| !may_be_known_to_python(name)) {
        let at = source.text.find(name).unwrap_or_default();
        let message = format!("this comment names the encoding `{name}`, so Python may refuse to run the file");
        let help = "Delete the comment, and save the file as UTF-8.";
        return Some(Diagnostic::new(Rule::WRONG_ENCODING, Span::new(at, at + name.len()), message, help));
    }
    let is_ascii = declared.as_deref().is_some_and(|name| name.to_ascii_lowercase().ends_with("ascii"));
    let saved_as = match source.encoding() {
        Encoding::Utf16Little | Encoding::Utf16Big => "UTF-16",
        Encoding::Windows1252 if declared.as_deref().is_none_or(|name| named(name).is_some()) => "Windows-1252",
        _ if is_ascii && !source.text.is_ascii() => "something other than the ASCII that its first lines name",
        _ => return None,
    };
    let first_odd = source.text.char_indices().find(|(_, c)| !c.is_ascii()).filter(|_| !source.encoding().is_utf16());
    let span = first_odd.map_or_else(Span::default, |(at, c)| Span::new(at, at + c.len_utf8()));
    let message = format!("the file is saved as {saved_as}, so Python may refuse to run it");
    Some(Diagnostic::new(Rule::WRONG_ENCODING, span, message, "Save it again as UTF-8 in your editor."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_encoding_that_python_lacks_is_refused() {
        for known in ["utf-8", "UTF8", "utf-8-unix", "latin-1", "iso-8859-15", "cp437", "850", "mac_roman", "gbk"] {
            assert!(may_be_known_to_python(known), "{known}");
        }
        for unknown in ["utf-16", "utf-32", "uft-8", "John"] {
            assert!(!may_be_known_to_python(unknown), "{unknown}");
        }
    }
}
