//! Commands from a pipe or a file, in any encoding and with any line ending.

use std::io::{self, BufRead};

use crate::limits;

/// Yields each line as soon as it ends, so that a program can hold a conversation over a pipe.
pub(crate) struct Lines<R> {
    reader: R,
    /// Settled by the first bytes.
    unit: Option<Unit>,
    /// The last line ended in a carriage return, so a line feed may still belong to it.
    after_return: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    Byte,
    Utf16Little,
    Utf16Big,
}

const RETURN: u16 = b'\r' as u16;
const LINE_FEED: u16 = b'\n' as u16;

impl<R: BufRead> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, unit: None, after_return: false }
    }

    /// The next line without its ending. One that is too long to be a command is cut short, and ends in `…`.
    pub fn read(&mut self) -> io::Result<Option<String>> {
        let unit = self.unit.map_or_else(|| self.detect_unit(), Ok)?;
        self.unit = Some(unit);
        let mut units = Vec::new();
        let mut is_cut = false;
        loop {
            let after_return = std::mem::take(&mut self.after_return);
            match self.read_unit(unit)? {
                None if units.is_empty() => return Ok(None),
                Some(LINE_FEED) if after_return => {}
                None | Some(LINE_FEED) => break,
                Some(RETURN) => {
                    self.after_return = true;
                    break;
                }
                Some(_) if units.len() == limits::COMMAND_BYTES => is_cut = true,
                Some(other) => units.push(other),
            }
        }
        Ok(Some(decode(unit, &units) + if is_cut { "…" } else { "" }))
    }

    /// Skips a byte order mark. It looks only at what has arrived, since the writer may be waiting for an answer.
    fn detect_unit(&mut self) -> io::Result<Unit> {
        let (unit, mark_length) = match self.reader.fill_buf()? {
            [0xef, 0xbb, 0xbf, ..] => (Unit::Byte, 3),
            [0xff, 0xfe, ..] => (Unit::Utf16Little, 2),
            [0xfe, 0xff, ..] => (Unit::Utf16Big, 2),
            [1..=0x7f, 0, 1..=0xff, 0, ..] => (Unit::Utf16Little, 0),
            [0, 1..=0x7f, 0, 1..=0xff, ..] => (Unit::Utf16Big, 0),
            _ => (Unit::Byte, 0),
        };
        self.reader.consume(mark_length);
        Ok(unit)
    }

    fn read_unit(&mut self, unit: Unit) -> io::Result<Option<u16>> {
        let mut pair = [0; 2];
        match self.reader.read_exact(&mut pair[..if unit == Unit::Byte { 1 } else { 2 }]) {
            Ok(()) if unit == Unit::Utf16Big => Ok(Some(u16::from_be_bytes(pair))),
            Ok(()) => Ok(Some(u16::from_le_bytes(pair))),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
            Err(error) => Err(error),
        }
    }
}

fn decode(unit: Unit, units: &[u16]) -> String {
    if unit != Unit::Byte {
        return String::from_utf16_lossy(units);
    }
    String::from_utf8(units.iter().map(|&byte| byte as u8).collect())
        .unwrap_or_else(|not_utf8| encoding_rs::WINDOWS_1252.decode_without_bom_handling(not_utf8.as_bytes()).0.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<String> {
        let mut lines = Lines::new(bytes);
        std::iter::from_fn(|| lines.read().unwrap()).collect()
    }

    #[test]
    fn every_encoding_and_line_ending_gives_the_same_lines() {
        for ending in ["\n", "\r\n", "\r"] {
            for last in ["", ending] {
                let text = ["get Épée’s", "", "n"].join(ending) + last;
                let marked = format!("\u{feff}{text}");
                let mut files = vec![encoding_rs::WINDOWS_1252.encode(&text).0.into_owned()];
                for text in [&text, &marked] {
                    files.push(text.clone().into_bytes());
                    files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
                    files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
                }
                for file in files {
                    assert_eq!(lines(&file), ["get Épée’s", "", "n"], "{file:?}");
                }
            }
        }
    }

    #[test]
    fn a_huge_line_is_one_line_that_no_longer_looks_like_a_command() {
        let read = lines(format!("n{}x\ns", " ".repeat(4 * limits::COMMAND_BYTES)).as_bytes());
        assert_eq!(read.iter().map(|line| crate::text::tidy(line)).collect::<Vec<_>>(), ["n …", "s"]);
    }
}
