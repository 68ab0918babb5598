//! What the game says, with enough structure for a terminal to colour and wrap it.

use crate::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Prose,
    Title,
    Heading,
    /// Exits, bag and counters.
    Status,
    /// Instructions and other talk about the game.
    Aside,
    /// Why a command did nothing.
    Refusal,
    Victory,
    Defeat,
    /// Part of a map or a table, which must not be wrapped.
    Drawing,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ReplyLine {
    pub tone: Tone,
    /// Free of line breaks and control characters.
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Reply {
    lines: Vec<ReplyLine>,
    gap_due: bool,
}

impl Reply {
    pub fn lines(&self) -> &[ReplyLine] {
        &self.lines
    }

    pub fn text(&self) -> String {
        self.lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n")
    }

    pub(super) fn add(&mut self, tone: Tone, text: impl AsRef<str>) -> &mut Self {
        if std::mem::take(&mut self.gap_due) && !self.lines.is_empty() {
            self.lines.push(ReplyLine { tone: Tone::Prose, text: String::new() });
        }
        self.lines.extend(text.as_ref().lines().map(|line| ReplyLine { tone, text: printable(line).into_owned() }));
        self
    }

    pub(super) fn say(&mut self, text: impl AsRef<str>) -> &mut Self {
        self.add(Tone::Prose, text)
    }

    pub(super) fn refuse(&mut self, text: impl AsRef<str>) -> &mut Self {
        self.add(Tone::Refusal, text)
    }

    /// Leaves one blank line, if there is text both before and after.
    pub(super) fn gap(&mut self) -> &mut Self {
        self.gap_due = true;
        self
    }
}
