//! Findings as a compiler shows them: the source line underlined, then what to do.

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Patch, Renderer, Snippet};
use anstyle::AnsiColor;
use rustc_hash::FxHashMap;

use super::{Checked, summary};
use crate::diagnostic::{Diagnostic, Fix, Rule, Severity, Tip, Tips};
use crate::formats::{Source, table};
use crate::game::model::Span;
use crate::proof::check::{Report, Standing};
use crate::text::{count, join_some, printable};

/// All that is said of one file. It is far smaller than the report, which need not be kept.
pub(crate) struct Told {
    pub text: String,
    /// `None` for a file that could not be read.
    standing: Option<Standing>,
    first_rule: Option<Rule>,
}

/// What was fixed in one file, and its report. An unreadable one has been told on standard error.
pub(crate) fn file(checked: &Checked, tips: Tips) -> Told {
    let Checked::Read { report, standing, fixed } = checked else {
        return Told { text: String::new(), standing: None, first_rule: None };
    };
    let done = || label("fixed", AnsiColor::BrightCyan);
    let path = printable(&report.source.name);
    let changes = fixed.iter().map(|(line, what)| format!("{} {path}:{line}: {}\n", done(), printable(what)));
    let text = changes.chain([self::report(report, *standing, tips)]).collect();
    Told { text, standing: Some(*standing), first_rule: report.diagnostics.first().map(|found| found.rule) }
}

/// The findings on one file, and a line on what was shown.
pub(crate) fn report(report: &Report, standing: Standing, tips: Tips) -> String {
    let path = printable(&report.source.name);
    let faults = by_cause(&report.diagnostics);
    let mut lines: Vec<String> =
        faults.iter().map(|it| fault(report.source_of(it[0]), it[0], &it[1..], tips)).collect();
    let notes = summary::notes(report, tips).into_iter().chain(summary::no_verdict(report, tips));
    lines.extend(notes.map(|note| format!("{}: {}", label("note", AnsiColor::BrightCyan), printable(&note))));
    if *report.source.format == table::PYTHON && !report.was_run && report.winnable.is_some() {
        let note = tips.after("the program was not run, so this verdict is about its map", Tip::RunProgram);
        lines.push(format!("{}: {note}", label("note", AnsiColor::BrightCyan)));
    }
    let colour = match standing {
        Standing::Passed => AnsiColor::BrightGreen,
        Standing::Undecided => AnsiColor::Yellow,
        Standing::Failed => AnsiColor::BrightRed,
    };
    let shown = summary::shown_with(report, &faults.iter().map(|findings| findings[0]).collect::<Vec<_>>());
    lines.push(format!("{} {path}: {shown}\n", label(summary::verb(standing), colour)));
    // A blank line keeps the next file's findings from seeming to be this one's.
    let gap = if report.diagnostics.is_empty() { "" } else { "\n" };
    lines.join("\n") + gap
}

/// The findings in their order, each with the later ones that have its cause.
fn by_cause(diagnostics: &[Diagnostic]) -> Vec<Vec<&Diagnostic>> {
    let (mut faults, mut places) = (Vec::<Vec<_>>::new(), FxHashMap::default());
    for found in diagnostics {
        let place = found.root.map_or(faults.len(), |root| *places.entry(root).or_insert(faults.len()));
        faults.resize_with(faults.len().max(place + 1), Vec::new);
        faults[place].push(found);
    }
    faults
}

/// A tally where there were several files, and where to learn more where there were findings.
pub(crate) fn closing(results: &[Told], tips: Tips) -> String {
    let mut lines = Vec::new();
    if results.len() > 1 {
        let tally = |wanted: Option<Standing>| {
            (results.iter().filter(|it| it.standing == wanted).count(), wanted.map_or("unreadable", summary::verb))
        };
        let tallies =
            [Some(Standing::Passed), Some(Standing::Failed), Some(Standing::Undecided), None].map(tally).into_iter();
        let tallies: Vec<_> =
            tallies.filter(|&(files, _)| files > 0).map(|(files, verb)| format!("{files} {verb}")).collect();
        lines.push(format!("{}: {}\n", count(results.len(), "file"), tallies.join(", ")));
    }
    if let Some(rule) = results.iter().find_map(|it| it.first_rule) {
        lines.extend((tips.sentence)(Tip::Explain(rule)).map(|sentence| sentence + "\n"));
    }
    lines.concat()
}

fn label(word: &str, colour: AnsiColor) -> String {
    let style = colour.on_default().bold();
    format!("{style}{word}{style:#}")
}

/// Styled with ANSI codes, which the output stream strips where they are not wanted.
pub(crate) fn diagnostic(source: &Source, diagnostic: &Diagnostic, tips: Tips) -> String {
    fault(source, diagnostic, &[], tips)
}

/// A finding, with a note on each other rule that its cause breaks.
fn fault(source: &Source, diagnostic: &Diagnostic, followers: &[&Diagnostic], tips: Tips) -> String {
    let level = if diagnostic.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let title = level.primary_title(printable(&diagnostic.message)).id(diagnostic.rule.name());
    let is_drawn = source.locate(diagnostic.span).shape.is_some();
    let mut elements = if is_drawn { named_shapes(source, diagnostic) } else { quoted_source(source, diagnostic) };
    elements.extend(
        diagnostic
            .witness
            .iter()
            .flat_map(|witness| summary::witness_notes(witness))
            .map(|note| message(Level::NOTE, &note)),
    );
    elements.extend(also_broken(source, followers).iter().map(|note| message(Level::NOTE, note)));
    elements.push(message(Level::HELP, &diagnostic.advice(tips)));
    let mut groups = vec![Group::with_title(title).elements(elements)];
    let fix = std::iter::once(&diagnostic).chain(followers).find_map(|it| it.fix.as_ref());
    groups.extend(fix.map(|fix| suggestion(source, fix, tips)));
    Renderer::styled().render(&groups) + "\n"
}

/// A note for each rule, which tells its first finding and says where the others are.
fn also_broken(source: &Source, followers: &[&Diagnostic]) -> Vec<String> {
    let mut followers = followers.to_vec();
    followers.sort_by_key(|it| (it.severity, it.rule.name()));
    let note = |alike: &[&Diagnostic]| {
        let (first, others) = (alike[0], join_some(alike[1..].iter().map(|it| source.locate(it.span))));
        let note = format!("this also breaks [{}] ({}): {}", first.rule, source.locate(first.span), first.message);
        if others.is_empty() { note } else { format!("{note}. The same goes for {others}") }
    };
    followers.chunk_by(|one, other| one.rule == other.rule).map(note).collect()
}

fn message(level: Level<'static>, text: &str) -> Element<'static> {
    level.message(textwrap::fill(&printable(text), textwrap::Options::new(100).break_words(false))).into()
}

fn named_shapes(source: &Source, diagnostic: &Diagnostic) -> Vec<Element<'static>> {
    let origin = Origin::path(format!("{}, {}", printable(&source.name), source.locate(diagnostic.span)));
    let related = diagnostic.related.iter().map(|(span, label)| format!("{label}: {}", source.locate(*span)));
    std::iter::once(origin.into()).chain(related.map(|note| message(Level::NOTE, &note))).collect()
}

fn quoted_source<'a>(source: &'a Source, diagnostic: &'a Diagnostic) -> Vec<Element<'a>> {
    let path = printable(&source.name);
    let related =
        diagnostic.related.iter().map(|(span, label)| (*span, AnnotationKind::Context, Some(printable(label))));
    let marks: Vec<_> = std::iter::once((diagnostic.span, AnnotationKind::Primary, None)).chain(related).collect();
    let nearby = |span: Span| source.line_of(span.start).abs_diff(source.line_of(diagnostic.span.start)) <= 200;
    let (near, far): (Vec<_>, Vec<_>) = marks.into_iter().partition(|(span, ..)| nearby(*span));
    let mut elements = Vec::new();
    for marks in std::iter::once(near).chain(far.into_iter().map(|mark| vec![mark])) {
        let Some(excerpt) = Excerpt::around(source, marks.iter().map(|(span, ..)| *span)) else {
            let (line, column) = source.position(marks[0].0.start);
            elements.push(Origin::path(path.clone()).line(line).char_column(column).into());
            continue;
        };
        let annotations: Vec<_> =
            marks.into_iter().map(|(span, kind, label)| kind.span(excerpt.range(span)).label(label)).collect();
        elements.push(
            Snippet::source(excerpt.text)
                .line_start(excerpt.first_line)
                .path(path.clone())
                .annotations(annotations)
                .into(),
        );
    }
    elements
}

fn suggestion<'a>(source: &'a Source, fix: &'a Fix, tips: Tips) -> Group<'a> {
    let how = if fix.sure { tips.automatic_fix } else { "one repair that works is to" };
    let mut group = Group::with_title(Level::HELP.secondary_title(format!("{how} {}", printable(&fix.summary))));
    // A corrected word is plain from the help above.
    let mut edits: Vec<_> = fix.edits.iter().filter(|_| !fix.sure).collect();
    edits.sort_by_key(|edit| edit.span);
    for edit in edits {
        if let Some(excerpt) = Excerpt::around(source, [edit.span]) {
            let patch = Patch::new(excerpt.range(edit.span), displayable(&edit.text));
            group = group.element(Snippet::source(excerpt.text).line_start(excerpt.first_line).patch(patch));
        }
    }
    group
}

/// Whole lines of the source, made safe for a terminal.
struct Excerpt<'s> {
    source: &'s Source,
    span: Span,
    first_line: usize,
    text: String,
}

impl<'s> Excerpt<'s> {
    /// `None` where there is nothing to show, or far too much.
    fn around(source: &'s Source, spans: impl IntoIterator<Item = Span>) -> Option<Self> {
        const LONGEST: u32 = 20_000;
        let cover = spans.into_iter().reduce(|a, b| Span { start: a.start.min(b.start), end: a.end.max(b.end) })?;
        let first_line = source.line_of(cover.start);
        let end = source.line_span(source.line_of(cover.end)).end.max(cover.end);
        let span = Span { start: source.line_span(first_line).start, end };
        (span.end > span.start && span.end - span.start <= LONGEST).then(|| Self {
            source,
            span,
            first_line,
            text: displayable(source.slice(span)),
        })
    }

    fn range(&self, span: Span) -> std::ops::Range<usize> {
        let shown = |end| displayable(self.source.slice(Span { start: self.span.start, end })).len();
        shown(span.start)..shown(span.end).max(shown(span.start))
    }
}

fn displayable(text: &str) -> String {
    printable(&text.replace("\r\n", "\n").replace('\r', "\n")).into_owned()
}
