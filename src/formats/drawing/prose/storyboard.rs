//! The lines of a storyboard, each under its heading.

use crate::formats::drawing::map::WordPairs;
use crate::formats::drawing::words::{self, VILLAIN};
use crate::text::{printable, tidy};

/// A line with no heading is taken for the story only if it is this long.
const FEWEST_STORY_WORDS: usize = 9;
/// Ways that the course's templates start a line of instructions.
const INSTRUCTIONS: &[&str] =
    &["[", ">", "todo", "fill out the section", "complete the todo", "complete the `todo", "<!--"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Section {
    #[default]
    General,
    Theme,
    Story,
    Rooms,
    Items,
    Villain,
    /// Pseudocode, a checklist or the like, which says nothing of this game's rooms.
    Aside,
}

#[derive(Debug)]
pub(super) struct Line {
    pub section: Section,
    /// Without its heading, its bullet and Markdown's emphasis.
    pub text: String,
    pub is_listed: bool,
}

#[derive(Debug, Default)]
pub(in crate::formats::drawing) struct Prose {
    pub(super) lines: Vec<Line>,
}

impl Prose {
    pub fn add<'t>(&mut self, texts: impl IntoIterator<Item = &'t str>) {
        let mut section = Section::General;
        for line in texts.into_iter().flat_map(str::lines) {
            let is_heading = line.starts_with('#');
            let (text, is_listed) = without_markup(line);
            let (label, rest) = text.split_once(':').unwrap_or((&text, ""));
            let (next, text) = match heading(label).filter(|_| !is_listed || !rest.is_empty()) {
                // Pseudocode has lines such as "items: []" too.
                Some(Section::Rooms | Section::Items | Section::Villain)
                    if section == Section::Aside && !is_heading =>
                {
                    continue;
                }
                Some(named) => (named, rest.trim()),
                None if is_heading => (Section::General, ""),
                None if matches!(section, Section::Theme | Section::Story) && is_table_row(line) => {
                    (Section::General, text.as_str())
                }
                None => (section, text.as_str()),
            };
            let lowered = text.to_lowercase();
            let is_instruction = INSTRUCTIONS.iter().any(|start| lowered.starts_with(start));
            if next != Section::Aside && !is_instruction && text.contains(char::is_alphanumeric) {
                self.lines.push(Line { section: next, text: text.to_owned(), is_listed });
            }
            // What follows "Theme: a castle" on the next line is no longer the theme.
            let ends_here = next != Section::Aside && next != section && !rest.trim().is_empty();
            section = if ends_here { Section::General } else { next };
        }
    }

    pub(super) fn under(&self, section: Section) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(move |line| line.section == section)
    }

    /// The theme and the story, where a heading gives them.
    pub fn headed(&self) -> [Option<String>; 2] {
        [Section::Theme, Section::Story].map(|section| joined(self.under(section).map(|line| line.text.as_str())))
    }

    /// Most students write one paragraph for both, so its first sentence stands for the theme.
    pub fn theme_and_story(&self) -> [Option<String>; 2] {
        let [theme, story] = self.headed();
        let is_narrative = |text: &&str| {
            let (length, is_punctuated) = (text.split_whitespace().count(), text.contains(['.', '!', '?']));
            !text.contains('\t') && length >= if is_punctuated { FEWEST_STORY_WORDS } else { 3 * FEWEST_STORY_WORDS }
        };
        let paragraphs = |section| self.under(section).map(|line| line.text.as_str()).filter(is_narrative);
        let long_theme = || theme.clone().filter(|theme| sentences(theme).count() > 2);
        let story = story.or_else(|| joined(paragraphs(Section::General))).or_else(long_theme);
        [theme.or_else(|| sentences(story.as_deref()?).next().map(tidy)), story]
    }

    pub fn word_pairs(&self) -> WordPairs {
        let phrases = self.lines.iter().flat_map(|line| line.text.split(|c: char| ".,;:!?()[]\t-–—/|".contains(c)));
        let pairs = |phrase| {
            let words = words::split(phrase);
            words.clone().into_iter().zip(words.into_iter().skip(1))
        };
        phrases.flat_map(pairs).collect()
    }
}

pub(super) fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(['.', '!', '?']).filter(|sentence| sentence.contains(char::is_alphabetic))
}

fn is_table_row(line: &str) -> bool {
    let cells = || line.split(['\t', '|']);
    cells().count() > 2 && cells().all(|cell| cell.split_whitespace().count() < FEWEST_STORY_WORDS)
}

fn joined<'t>(lines: impl Iterator<Item = &'t str>) -> Option<String> {
    let text = tidy(&lines.collect::<Vec<_>>().join(" "));
    (!text.is_empty()).then(|| printable(&text).into_owned())
}

/// Also says whether the line had a bullet or a number.
fn without_markup(line: &str) -> (String, bool) {
    let line = line.trim().trim_start_matches('#').trim_start();
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let bullets: &[&str] =
        if unnumbered.len() < line.len() { &[". ", ") ", ".\t"] } else { &["- ", "* ", "+ ", "•"] };
    let entry = bullets.iter().find_map(|bullet| unnumbered.strip_prefix(bullet));
    (entry.unwrap_or(line).replace('*', "").replace("__", "").trim().to_owned(), entry.is_some())
}

fn heading(label: &str) -> Option<Section> {
    let words = words::split(label);
    let has = |kinds: &[&str]| words::has(&words, kinds);
    if words.len() <= 14 && has(&["pseudocode", "psuedocode", "flowchart", "checklist", "handoff", "references"]) {
        return Some(Section::Aside);
    }
    let topics = ["theme", "story", "storyline", "plot", "storyboard", "description", "rooms", "items", "map", "check"];
    let filler = ["and", "the", "game", "my", "of", "list", "basic", "line", "main"];
    let is_heading_word =
        |word: &String| words::is(word, &topics) || words::is(word, &filler) || words::is(word, VILLAIN);
    match () {
        () if !words.iter().all(is_heading_word) => None,
        () if has(&["check"]) => Some(Section::Aside),
        () if has(&["storyboard", "description", "map"]) => Some(Section::General),
        () if has(&["theme"]) && has(&["story", "storyline"]) => Some(Section::General),
        () if has(&["rooms"]) && has(&["items"]) => Some(Section::General),
        () if has(&["theme"]) => Some(Section::Theme),
        () if has(&["story", "storyline", "plot"]) => Some(Section::Story),
        () if has(&["rooms"]) => Some(Section::Rooms),
        () if has(&["items"]) => Some(Section::Items),
        () => has(VILLAIN).then_some(Section::Villain),
    }
}
