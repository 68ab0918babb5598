//! Measuring and wrapping text. Widths are those of the bundled font, which is wider than those that stand in for it.

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

/// The widths of the printable ASCII characters, in hundredths of the font's size.
const REGULAR: [u8; 95] = [
    32, 41, 46, 84, 64, 96, 78, 28, 40, 40, 50, 84, 32, 37, 32, 34, 64, 64, 64, 64, 64, 64, 64, 64, 64, 64, 34, 34, 84,
    84, 84, 54, 100, 69, 69, 70, 78, 64, 58, 78, 76, 30, 30, 66, 56, 87, 75, 79, 61, 79, 70, 64, 62, 74, 69, 99, 69,
    62, 69, 40, 34, 40, 84, 50, 50, 62, 64, 55, 64, 62, 36, 64, 64, 28, 28, 58, 28, 98, 64, 62, 64, 64, 42, 53, 40, 64,
    60, 82, 60, 60, 53, 64, 34, 64, 84,
];
const BOLD: [u8; 95] = [
    35, 46, 53, 84, 70, 101, 88, 31, 46, 46, 53, 84, 38, 42, 38, 37, 70, 70, 70, 70, 70, 70, 70, 70, 70, 70, 40, 40,
    84, 84, 84, 59, 100, 78, 77, 74, 84, 69, 69, 83, 84, 38, 38, 78, 64, 100, 84, 86, 74, 86, 78, 73, 69, 82, 78, 111,
    78, 73, 73, 46, 37, 46, 84, 50, 50, 68, 72, 60, 72, 68, 44, 72, 72, 35, 35, 67, 35, 105, 72, 69, 72, 72, 50, 60,
    48, 72, 66, 93, 65, 66, 59, 72, 37, 72, 84,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Style {
    Heading,
    Name,
    Body,
    Small,
    /// A small word in capitals, such as START.
    Tag,
    /// Numbers on a dark pill.
    Badge,
}

impl Style {
    pub fn size(self) -> i32 {
        match self {
            Self::Heading => 22,
            Self::Name => 14,
            Self::Body => 13,
            Self::Badge => 12,
            Self::Small => 11,
            Self::Tag => 10,
        }
    }

    pub fn is_bold(self) -> bool {
        !matches!(self, Self::Body | Self::Small)
    }

    pub fn line_height(self) -> i32 {
        self.size() + if self == Self::Badge { 10 } else { 4 }
    }

    pub fn width(self, text: &str) -> i32 {
        (text.chars().map(|c| self.advance(c)).sum::<i32>() + 99) / 100
    }

    /// Scripts such as Chinese have no spaces, and may break anywhere.
    pub fn widest_word(self, text: &str) -> i32 {
        let words = text.split(|c: char| c.is_ascii_whitespace() || c.width() == Some(2));
        words.map(|word| self.width(word)).max().unwrap_or(0)
    }

    /// In hundredths of a pixel. Beyond the Latin letters this is a generous guess.
    fn advance(self, c: char) -> i32 {
        let table = if self.is_bold() { &BOLD } else { &REGULAR };
        let base = if c.is_ascii() { c } else { c.nfd().next().unwrap_or(c) };
        let hundredths = match (table.get((base as usize).wrapping_sub(32)), c.width()) {
            (Some(&width), _) => width.into(),
            (None, Some(0)) => 0,
            (None, Some(2)) if c >= '\u{1f000}' => 125,
            (None, Some(2)) => 100,
            (None, _) => (if c.is_lowercase() { 72 } else { 86 }) + 8 * i32::from(self.is_bold()),
        };
        hundredths * self.size()
    }

    /// Lines of at most `width` pixels, broken at spaces, or inside a word that is too long for any line.
    pub fn wrap(self, text: &str, width: i32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        let mut left = 0;
        for word in text.split(|c: char| c.is_ascii_whitespace()).filter(|word| !word.is_empty()) {
            let needed: i32 = word.chars().chain([' ']).map(|c| self.advance(c)).sum();
            if let Some(line) = lines.last_mut().filter(|_| needed <= left) {
                line.extend([" ", word]);
                left -= needed;
                continue;
            }
            left = -1;
            for c in word.chars() {
                if self.advance(c) > left {
                    lines.push(String::new());
                    left = 100 * width;
                }
                left -= self.advance(c);
                lines.last_mut().into_iter().for_each(|line| line.push(c));
            }
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapped_lines_fit_and_lose_nothing() {
        assert_eq!(Style::Name.wrap("The Great Hall of Mirrors", 130), ["The Great Hall", "of Mirrors"]);
        for text in ["W".repeat(99), "账本".repeat(40), "e\u{301} Жук ".repeat(30)] {
            let lines = Style::Name.wrap(&text, 130);
            assert!(lines.iter().all(|line| Style::Name.width(line) <= 130), "{lines:?}");
            assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        }
    }
}
