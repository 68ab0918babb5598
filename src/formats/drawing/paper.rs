//! A document as part of a submission: what it holds besides a map, and what is left in it of the course's template.

use super::error::FileError;
use super::open::{self, Content};
use super::prose::{Presence, Procedures, Prose};
use super::sketch::{Page, Sketch};
use super::{interpret, words};
use crate::formats::{DrawnShape, Format, Source, stem, table};
use crate::game::model::Span;
use crate::limits;
use crate::text::{excerpt, tidy};

/// A file that is named for a procedure may hold it, if it has this many lines that are no comments.
const FEWEST_LINES: usize = 3;

#[derive(Debug)]
pub(crate) struct Paper {
    pub source: Source,
    /// Each line or shape that still has a template's TODO or placeholder.
    pub unfinished: Vec<Span>,
    pub procedures: Procedures,
    /// Whether its name says that it is for moving, and for getting an item.
    pub is_named_for: [bool; 2],
    pub has_story: bool,
}

impl Paper {
    /// Reads a text, Markdown, Word, PowerPoint or draw.io file.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        match open::open(bytes)? {
            Content::Sketch(sketch) => {
                Ok(Self::of_sketch(name, Format::named(name).unwrap_or(&table::OFFICE), &sketch))
            }
            Content::Text(text) if text.contains("<svg") => Err(FileError::NoText),
            Content::Text(text) => Self::of_text(name, text),
            Content::Picture | Content::Pdf => Err(FileError::NoText),
        }
    }

    pub(super) fn of_sketch(name: &str, format: &'static Format, sketch: &Sketch) -> Self {
        let mut shapes = Vec::new();
        for page in sketch.pages.iter().filter(|page| !interpret::is_handout(page)) {
            let running = page.paragraphs.iter().map(|text| ("", text));
            for (id, text) in running.chain(page.shapes.iter().map(|shape| (shape.id.as_str(), &shape.text))) {
                let shape = |line| DrawnShape { page: page.number, id: id.into(), label: excerpt(&tidy(line)).into() };
                shapes.extend(text.lines().find(|line| is_unfinished(line)).map(shape));
            }
        }
        let lines = 1..=shapes.len();
        let source = Source::of_drawing(name, format, shapes);
        let unfinished = lines.map(|line| source.line_span(line)).collect();
        Self::new(source, unfinished, sketch)
    }

    fn of_text(name: &str, text: String) -> Result<Self, FileError> {
        if text.len() > limits::DESIGN_BYTES {
            return Err(FileError::NoText);
        }
        let shown = Source::new(name, without_comments(&text));
        let source = Source::new(name, text);
        let lines = (1..=shown.line_count()).filter(|&line| is_unfinished(shown.slice(shown.line_span(line))));
        let unfinished = lines.map(|line| source.code_span(line)).collect();
        Ok(Self::new(source, unfinished, &Content::Text(shown.text).into_sketch()?))
    }

    fn new(source: Source, unfinished: Vec<Span>, sketch: &Sketch) -> Self {
        let name = words::split(&stem(&source.name));
        let is_named_for =
            [&["move", "moving", "movement"][..], &["get", "getting", "getitem"]].map(|it| words::has(&name, it));
        let Procedures { moving, getting } = Procedures::of(sketch);
        let is_own = |line: &&str| line.trim_start().starts_with(char::is_alphanumeric) && !is_unfinished(line);
        let own_lines = sketch.pages.iter().flat_map(Page::texts).flat_map(str::lines).filter(is_own);
        let has_lines = own_lines.count() >= FEWEST_LINES;
        let is_not_understood = is_named_for == [false; 2]
            && Self::names_a_procedure(&source.name)
            && moving.max(getting) == Presence::Missing;
        let has_picture = *source.format != table::DRAWIO && sketch.pages.iter().any(|page| !page.pictures.is_empty());
        let at_least = |is_named: bool| {
            if has_picture || (has_lines && (is_named || is_not_understood)) {
                Presence::Possible
            } else {
                Presence::Missing
            }
        };
        let procedures = Procedures {
            moving: moving.max(at_least(is_named_for[0])),
            getting: getting.max(at_least(is_named_for[1])),
        };
        let mut prose = Prose::default();
        interpret::add_prose(&mut prose, sketch);
        Self { source, unfinished, procedures, is_named_for, has_story: prose.theme_and_story()[1].is_some() }
    }

    /// Whether the name of a file says that it is pseudocode or a flowchart.
    pub fn names_a_procedure(path: &str) -> bool {
        let name = words::key(path.rsplit(['/', '\\']).next().unwrap_or(path));
        ["pseudo", "psuedo", "flowchart"].iter().any(|word| name.contains(word))
    }

    /// Whether the name of a file says that it is a storyboard.
    pub fn names_a_storyboard(path: &str) -> bool {
        words::key(&stem(path)).contains("storyboard") || words::has(&words::split(&stem(path)), &["story"])
    }

    /// Whether a file is named as the storyboard of this map. `cave_storyboard.md` goes with `cave_map.drawio`, and
    /// `storyboard.md` with any map.
    pub fn names_the_storyboard_of(map: &str, path: &str) -> bool {
        let is_text = Format::named(path)
            .map_or(path.to_lowercase().ends_with(".txt"), |it| *it == table::MARKDOWN || *it == table::WORD);
        let (own, of_map) = (words::split(&stem(path)), words::split(&stem(map)));
        let fits = |word: &String| words::is(word, &["storyboard", "story", "board"]) || of_map.contains(word);
        is_text && Self::names_a_storyboard(path) && !Self::names_a_storyboard(map) && own.iter().all(fits)
    }
}

/// Markdown shows nothing of a comment. Its lines are kept, empty, so that the others keep their numbers.
fn without_comments(text: &str) -> String {
    let (mut shown, mut rest) = (String::new(), text);
    while let Some((before, (comment, after))) =
        rest.split_once("<!--").and_then(|(before, from)| Some((before, from.split_once("-->")?)))
    {
        shown.push_str(before);
        shown.extend(comment.chars().map(|c| if c == '\r' || c == '\n' { c } else { ' ' }));
        shown.push(' ');
        rest = after;
    }
    shown + rest
}

fn is_unfinished(line: &str) -> bool {
    let line = line.trim();
    !line.starts_with('>') && (has_a_todo(line) || has_a_numbered_blank(line) || is_a_request_in_brackets(line))
}

/// A sentence about TODOs, such as "Replace each `TODO:` below", is not one.
fn has_a_todo(line: &str) -> bool {
    line.match_indices("TODO").any(|(at, word)| {
        let (before, after) = (&line[..at], line[at + word.len()..].trim_start_matches(['*', '_']));
        let is_mentioned = before.ends_with(['`', '"', '“'])
            || [" each ", " every ", " all ", " any ", " the ", " no ", "No "].iter().any(|it| before.ends_with(it));
        let is_alone = after.is_empty() && before.trim_end().chars().next_back().is_none_or(|c| !c.is_alphabetic());
        !is_mentioned && (after.starts_with(':') || is_alone)
    })
}

/// Such as `<room3 name>`. Without a number, it may be how a command is written.
fn has_a_numbered_blank(line: &str) -> bool {
    line.split('<').skip(1).filter_map(|rest| rest.split_once('>')).any(|(inside, _)| {
        let number = inside.strip_suffix(" name").and_then(|it| it.strip_prefix("room").or(it.strip_prefix("item")));
        number.is_some_and(|number| !number.is_empty() && words::is_number(number))
    })
}

/// Such as `[Insert your map here]`.
fn is_a_request_in_brackets(line: &str) -> bool {
    let inside = line.strip_prefix('[').and_then(|rest| rest.trim_end_matches('.').strip_suffix(']'));
    let words = words::split(inside.unwrap_or_default());
    words.first().is_some_and(|verb| words::is(verb, &["insert", "include", "replace", "paste", "describe", "write"]))
        && words::has(&words, &["your", "here"])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_left_to_fill_in_is_unfinished() {
        let left = "TODO: a theme\n1. **Room1**. TODO: say more\n- TODO\n# TODO: steps\n| <room3 name> |\n[Insert your map here.]";
        let done = "> Fill in each TODO: below\nReplace each `TODO:` line.\n<!-- a\nTODO: hidden -->\nget <item name>\n\
                    - [x] No TODO is left\nThe wizard's TODO\n[Insert item into inventory]";
        let paper = Paper::read("storyboard.md", format!("{done}\n{left}").as_bytes()).unwrap();
        let found: Vec<_> = paper.unfinished.iter().map(|&span| paper.source.slice(span)).collect();
        assert_eq!(found, left.lines().collect::<Vec<_>>());
    }

    #[test]
    fn a_storyboard_goes_with_the_map_that_shares_its_name() {
        let goes = |path| Paper::names_the_storyboard_of("design/cave_map.drawio", path);
        assert!(goes("storyboard.md") && goes("Cave Storyboard.docx") && goes("cave-story.txt"));
        assert!(!goes("ship_storyboard.md") && !goes("storyboard.html") && !goes("cave.md"));
    }
}
