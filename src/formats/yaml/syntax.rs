//! Turns the parser's complaints into the mistake that a beginner made, and its fix.

use super::events::ParseError;
use super::prepare::Prepared;
use super::problem::{Construct, Problem};
use super::quote;
use crate::diagnostic::{Diagnostic, Edit, Fix, Rule};
use crate::formats::Source;
use crate::game::model::Span;
use crate::text::excerpt;

pub(super) fn explain(source: &Source, prepared: &Prepared<'_>, error: &ParseError) -> Diagnostic {
    let at = prepared.offset(error.offset) as u32;
    let began = error.context.map(|(what, offset)| (what, prepared.offset(offset) as u32));
    let line = SourceLine::at(source, at);
    let problem = error.problem;
    let key_without_colon =
        began.filter(|_| problem == Problem::MissingColon).map(|(_, at)| SourceLine::at(source, at));
    let stray_colon = problem == Problem::StrayColon;
    let before_stray_colon = line.previous().filter(|_| stray_colon && line.first_colon() == Some(at));

    (code_fence(source, &line))
        .or_else(|| tab(&line, at))
        .or_else(|| key_without_colon.map(|line| missing_colon(&line)))
        .or_else(|| before_stray_colon.and_then(|previous| run_on(&previous, &line)))
        .or_else(|| stray_colon.then(|| unquoted_colon(&line, at)))
        .or_else(|| began.and_then(|(what, began)| unfinished(source, problem, what, began, at)))
        .unwrap_or_else(|| other(&line, error, at))
}

#[derive(Clone, Copy)]
struct SourceLine<'s> {
    source: &'s Source,
    number: usize,
    /// Without indentation or trailing space.
    span: Span,
    text: &'s str,
}

impl<'s> SourceLine<'s> {
    fn numbered(source: &'s Source, number: usize) -> Self {
        let whole = source.line_span(number);
        let start = whole.end as usize - source.slice(whole).trim_start().len();
        let text = source.slice(whole).trim();
        Self { source, number, span: Span::new(start, start + text.len()), text }
    }

    fn at(source: &'s Source, offset: u32) -> Self {
        Self::numbered(source, source.line_of(offset))
    }

    fn previous(&self) -> Option<Self> {
        let mut earlier = (1..self.number).rev().map(|number| Self::numbered(self.source, number));
        earlier.find(|line| !line.text.is_empty() && !line.text.starts_with('#'))
    }

    fn indentation(&self) -> Span {
        Span { start: self.source.line_span(self.number).start, end: self.span.start }
    }

    /// The offset of the first colon that YAML takes for the end of a key.
    fn first_colon(&self) -> Option<u32> {
        let ends_key = |&(at, _): &(usize, &str)| self.text[at + 1..].chars().next().is_none_or(char::is_whitespace);
        self.text.match_indices(':').find(ends_key).map(|(at, _)| self.span.start + at as u32)
    }

    /// What follows the key or the dash, up to a comment.
    fn value(&self) -> Span {
        let dash = if self.text.starts_with("- ") { 2 } else { 0 };
        let start = self.first_colon().map_or(self.span.start + dash, |colon| colon + 1);
        let rest = self.source.slice(Span { start, end: self.span.end }).trim_start();
        let start = self.span.end as usize - rest.len();
        Span::new(start, start + rest.split(" # ").next().unwrap_or(rest).trim_end().len())
    }

    /// The fix that puts the value in quotes, and the help that shows the result.
    fn quote_value(&self) -> (Fix, String) {
        let value = self.value();
        let text = self.source.slice(value);
        // In `'Mayor's Seal'` the outer quotes are meant as quotes.
        let inside = ['\'', '"'].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
        let quoted = in_quotes(inside.filter(|inside| inside.matches(&text[..1]).count() % 2 == 1).unwrap_or(text));
        let key = self.source.slice(Span { start: self.span.start, end: value.start });
        let help = format!("Put the whole text in quotes: `{}`", excerpt(&format!("{key}{quoted}")));
        (Fix::replace("put the text in quotes", value, quoted, true), help)
    }
}

fn in_quotes(text: &str) -> String {
    let quoted = quote(text);
    if quoted == text { format!("'{}'", text.replace('\'', "''")) } else { quoted }
}

fn syntax(span: Span, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Rule::SYNTAX, span, message, help)
}

fn one_char(source: &Source, at: u32) -> Span {
    let width =
        source.text[at as usize..].chars().next().filter(|c| !matches!(c, '\n' | '\r')).map_or(0, char::len_utf8);
    Span { start: at, end: at + width as u32 }
}

fn code_fence(source: &Source, line: &SourceLine<'_>) -> Option<Diagnostic> {
    let is_fence = |line: &SourceLine<'_>| line.text.starts_with("```") || line.text.starts_with("~~~");
    let fence = [Some(*line), line.previous()].into_iter().flatten().find(is_fence)?;
    let fences = (1..=source.line_count()).map(|number| SourceLine::numbered(source, number)).filter(is_fence);
    let edits = fences.map(|line| Edit { span: line.span, text: String::new() }).collect();
    let help = "Delete the lines of backticks above and below the design. They belong to the page it was copied from.";
    let fix = Fix { summary: "delete the code fence".into(), edits, sure: true };
    Some(syntax(fence.span, "a code fence was pasted along with the design", help).with_proposal(fix))
}

fn tab(line: &SourceLine<'_>, at: u32) -> Option<Diagnostic> {
    let indentation = line.indentation();
    let in_indentation = line.source.slice(indentation).find('\t').map(|tab| indentation.start + tab as u32);
    let tab = in_indentation.or_else(|| line.source.text[at as usize..].starts_with('\t').then_some(at))?;
    let help = "Replace each tab with spaces, so that the line starts in the same column as its neighbours.";
    let fault =
        syntax(one_char(line.source, tab), "this line is indented with a tab, and YAML allows only spaces", help);
    Some(fault.with_proposal(spaces_for_tabs(line.source)))
}

/// How deep a tab was meant to go is clear only where every line is indented with tabs alone.
fn spaces_for_tabs(source: &Source) -> Option<Fix> {
    let lines = (1..=source.line_count()).map(|number| SourceLine::numbered(source, number));
    let indents =
        lines.filter(|line| !line.text.is_empty()).map(|line| line.indentation()).filter(|span| span.start < span.end);
    let replace = |span| {
        source
            .slice(span)
            .bytes()
            .all(|byte| byte == b'\t')
            .then(|| Edit { span, text: "  ".repeat(span.range().len()) })
    };
    Some(Fix { summary: "indent with spaces".into(), edits: indents.map(replace).collect::<Option<_>>()?, sure: true })
}

/// `east:Cloister`, where the span holds a key with no space after its colon.
pub(super) fn missing_space(source: &Source, span: Span) -> Option<Diagnostic> {
    let first_line = source.slice(span).lines().next()?;
    let (key, value) =
        first_line.split_once(':').filter(|(_, value)| value.starts_with(|c: char| !c.is_whitespace()))?;
    let colon = span.start as usize + key.len();
    let help = format!("Put a space after the colon: `{}: {}`", excerpt(key), excerpt(value));
    let fix = Fix::replace("put a space after the colon", Span::new(colon, colon + 1), ": ", true);
    Some(syntax(Span::new(colon, colon + 1), "there is no space after this colon", help).with_proposal(fix))
}

fn missing_colon(line: &SourceLine<'_>) -> Diagnostic {
    if let Some((key, _)) = line.text.split_once(':').filter(|(key, _)| key.contains(" #") && !key.contains("# ")) {
        let span = Span::new(line.span.start as usize, line.span.start as usize + key.len());
        let help = format!("Put the name in quotes: `{}:`", in_quotes(key));
        let fix = Fix::replace("put the name in quotes", span, in_quotes(key), true);
        return syntax(span, "this name is cut short by `#`, which starts a comment", help).with_proposal(fix);
    }
    missing_space(line.source, line.span).unwrap_or_else(|| {
        let help = "Write `name: value`, or `name:` with more lines under it. \
                    If this continues the text above, indent it further.";
        syntax(line.span, "this line has no colon", help)
    })
}

/// A line that YAML took for more of the text on the line before it.
fn run_on(previous: &SourceLine<'_>, line: &SourceLine<'_>) -> Option<Diagnostic> {
    let Some(colon) = previous.first_colon() else { return Some(missing_colon(previous)) };
    (colon + 1 < previous.span.end).then(|| {
        let help = "Line it up with the key above. If it belongs inside that key, delete the value after that colon. \
                    If it is more of the same text, put the text in quotes.";
        syntax(line.span, "this line is indented under a key that already has a value", help)
            .related(previous.value(), "the value is here")
    })
}

fn unquoted_colon(line: &SourceLine<'_>, at: u32) -> Diagnostic {
    let (fix, help) = line.quote_value();
    // `exits: north: Hall` is more likely a mapping that lacks its brackets than a text.
    let is_prose =
        ["title:", "theme:", "story:", "goal:", "description:", "say:"].iter().any(|key| line.text.starts_with(key));
    let one_word = !is_prose && !line.source.slice(Span { start: line.value().start, end: at }).contains(' ');
    let help = if one_word { format!("{help}. If it is a key, move it to an indented line of its own.") } else { help };
    syntax(
        one_char(line.source, at),
        "this colon is inside a text without quotes, so YAML takes it for another key",
        help,
    )
    .with_proposal(Fix { sure: !one_word, ..fix })
}

fn unfinished(source: &Source, problem: Problem, what: Construct, began: u32, at: u32) -> Option<Diagnostic> {
    let opener = one_char(source, began);
    match what {
        _ if problem == Problem::BadEscape => {
            let help = "Write the backslash twice, or put the text in single quotes.";
            Some(syntax(one_char(source, at), "inside double quotes, a backslash starts a special code", help))
        }
        Construct::Quotes => {
            Some(syntax(opener, "this quote is never closed", "Add the same kind of quote at the end of the text."))
        }
        Construct::Brackets(closer) => {
            let message = format!("a comma or a closing `{closer}` is missing before this");
            let help =
                format!("Put a comma between entries and `{closer}` after the last. Put a text with `:` in quotes.");
            Some(syntax(one_char(source, at), message, help).related(opener, "the bracket opens here"))
        }
        Construct::Marker => Some(special_start(source, began)),
        Construct::Key => None,
    }
}

/// A value that starts with a character that means something to YAML.
pub(super) fn special_start(source: &Source, at: u32) -> Diagnostic {
    let span = one_char(source, at);
    let (fix, help) = SourceLine::at(source, at).quote_value();
    let message = format!("`{}` has a special meaning at the start of a YAML value", source.slice(span));
    syntax(span, message, help).with_proposal(Fix { sure: false, ..fix })
}

fn other(line: &SourceLine<'_>, error: &ParseError, at: u32) -> Diagnostic {
    let span = one_char(line.source, at);
    if error.problem == Problem::ControlCharacter {
        syntax(span, "there is an invisible control character here", "Delete it, or type the line again.")
    } else if error.problem == Problem::ReservedStart {
        special_start(line.source, at)
    } else if at > line.span.start && line.source.slice(line.value()).starts_with(['"', '\'', '[', '{']) {
        let (fix, help) = line.quote_value();
        syntax(span, "the text goes on after its closing quote or bracket", help)
            .with_proposal(Fix { sure: false, ..fix })
    } else if error.problem == Problem::Misaligned {
        let help = "Indent it by as many spaces as the lines it belongs with, and check the quotes on the line above.";
        let fault = syntax(line.span, "this line does not line up with the lines before it", help);
        let depth = line.indentation().range().len();
        match std::iter::successors(line.previous(), SourceLine::previous)
            .find(|above| above.indentation().range().len() < depth)
        {
            Some(above) => {
                fault.related(above.span, "or else this line, or the one after it, has the wrong indentation")
            }
            None => fault,
        }
    } else {
        syntax(
            span,
            format!("this is not valid YAML: {}", error.words),
            "Check the punctuation and the indentation here.",
        )
    }
}
