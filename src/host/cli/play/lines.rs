//! Commands from a pipe or a file, in any encoding and with any line ending.

use std::io::{self, BufRead};

use crate::formats::Encoding;
use crate::limits;

/// Yields each line as soon as it ends, so that a program can hold a conversation over a pipe.
pub(crate) struct Lines<R> {
    reader: R,
    /// Settled by the first bytes.
    encoding: Option<Encoding>,
    /// The last line ended in a carriage return, so a line feed may still belong to it.
    after_return: bool,
}

const RETURN: u16 = b'\r' as u16;
const LINE_FEED: u16 = b'\n' as u16;

impl<R: BufRead> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, encoding: None, after_return: false }
    }

    /// The next line without its ending. One that is too long to be a command is cut short, and ends in `…`.
    pub fn read(&mut self) -> io::Result<Option<String>> {
        let encoding = self.encoding.map_or_else(|| self.detect_encoding(), Ok)?;
        self.encoding = Some(encoding);
        let mut units = Vec::new();
        let mut is_cut = false;
        loop {
            let after_return = std::mem::take(&mut self.after_return);
            match self.read_unit(encoding)? {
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
        Ok(Some(decode(encoding, &units) + if is_cut { "…" } else { "" }))
    }

    /// Skips a byte order mark. It looks only at what has arrived, since the writer may be waiting for an answer.
    fn detect_encoding(&mut self) -> io::Result<Encoding> {
        let (encoding, mark_length) = Encoding::detect(self.reader.fill_buf()?);
        self.reader.consume(mark_length);
        Ok(encoding)
    }

    fn read_unit(&mut self, encoding: Encoding) -> io::Result<Option<u16>> {
        let mut pair = [0; 2];
        match self.reader.read_exact(&mut pair[..if encoding.is_utf16() { 2 } else { 1 }]) {
            Ok(()) if encoding == Encoding::Utf16Big => Ok(Some(u16::from_be_bytes(pair))),
            Ok(()) => Ok(Some(u16::from_le_bytes(pair))),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
            Err(error) => Err(error),
        }
    }
}

/// A pipe cannot be read ahead, so each line is judged UTF-8 or Windows-1252 by itself.
fn decode(encoding: Encoding, units: &[u16]) -> String {
    if encoding.is_utf16() {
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
