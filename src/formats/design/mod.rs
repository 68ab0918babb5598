//! A YAML tree to a design.

mod cavern;
mod descriptions;
mod directions;
mod exits;
mod items;
mod keys;
mod names;
mod phrase;
mod rooms;
mod schema;
mod scripts;
mod spelling;
mod variables;
mod when;
mod world;

pub(crate) use phrase::KEYWORDS;
pub(crate) use schema::schema;

use super::yaml::{self, Node, Reader, Value};
use super::{Reading, Source};
use crate::diagnostic::{Diagnostic, Rule, Tip};
use crate::game::model::{Design, Kind, Setting, Span};
use crate::limits;
use crate::text::{guess, tidy};

/// The newest `format` that this release reads.
const FORMAT: i32 = 1;

pub(super) fn read(source: Source) -> Reading {
    let mut reading = read_tree(source);
    // A folder may hold YAML for other programs, whose keys are no typos of ours.
    if reading.diagnostics.iter().any(|fault| fault.proposal.is_some()) && !is_meant_as_a_design(&reading.source.text) {
        reading.diagnostics.iter_mut().flat_map(|fault| &mut fault.proposal).for_each(|fix| fix.sure = false);
    }
    reading
}

/// Whether a text has `rooms` with `start` or `villain`, or `kind` with `cavern`, however badly they are typed.
fn is_meant_as_a_design(text: &str) -> bool {
    let has = |key: &str| {
        let lines = text.split(['\n', '\r', '{', ',']);
        let mut words = lines.flat_map(|line| {
            line.split(|c: char| !c.is_alphanumeric())
                .filter(|it| !it.is_empty())
                .take(1 + usize::from(key == "cavern"))
        });
        words.any(|word| word.len().abs_diff(key.len()) <= 1 && strsim::osa_distance(&word.to_lowercase(), key) <= 1)
    };
    (has("rooms") && (has("start") || has("villain"))) || (has("kind") && has("cavern"))
}

fn read_tree(source: Source) -> Reading {
    let root = match yaml::parse(&source) {
        Ok(root) => root,
        Err(fault) => return Reading::refused(source, *fault),
    };
    let mut reader = Reader::new(&source);
    let draft = design(&mut reader, &root);
    let Reader { diagnostics, has_gaps, .. } = reader;
    Reading { draft, has_gaps, diagnostics, ..Reading::empty(source) }
}

/// Whether the first words of a text, past any comments, are a key of a design.
pub(super) fn starts_like_a_design(text: &str) -> bool {
    // Any kind of text may start with its author.
    let is_preamble = |line: &str| line.starts_with(['#', '%']) || starts_with_key(line, &["author"]);
    let lines = text.split(['\n', '\r']).map(|line| line.trim().trim_start_matches(['-', '{', ' ']));
    let mut lines = lines.filter(|line| !line.is_empty() && !is_preamble(line));
    lines.next().is_some_and(|line| [keys::DESIGN, keys::CAVERN_DESIGN].iter().any(|keys| starts_with_key(line, keys)))
}

/// Enough to outweigh a name such as `README.md`, whose text may well start with "Theme:".
pub(super) fn is_plainly_a_design(text: &str) -> bool {
    let has = |key: &str| text.split(['\n', '\r', '{', ',']).any(|line| starts_with_key(line, &[key]));
    starts_like_a_design(text) && (has("cavern") || (has("start") && has("rooms")))
}

/// Whether some line has one of the keys that no design is without.
pub(super) fn has_a_key_of_a_design(text: &str) -> bool {
    text.split(['\n', '\r', '{', ',']).any(|line| starts_with_key(line, &["rooms", "cavern", "villain", "extends"]))
}

fn starts_with_key(line: &str, keys: &[&str]) -> bool {
    // `Villain::name` is C++.
    let key = line
        .split_once(':')
        .filter(|(_, rest)| !rest.starts_with(':'))
        .map(|(key, _)| key.trim_matches(|c: char| !c.is_alphanumeric()));
    key.is_some_and(|key| keys.iter().any(|known| known.eq_ignore_ascii_case(key)))
}

fn design(reader: &mut Reader<'_>, root: &Node) -> Option<Design> {
    let Value::Map(entries) = &root.value else {
        reader.sound_entries(root, "a design");
        if reader.diagnostics.is_empty() {
            let fault = Diagnostic::new(Rule::BAD_VALUE, root.span, "the design is empty", "Check that you saved it.");
            reader.skip::<()>(fault.with_tip(Tip::StartNew(Kind::Pitch)));
        }
        return None;
    };
    let span = entries.first().map_or(root.span, |entry| entry.key.span);
    // `format` and `kind` decide which other keys exist, so they are looked at first.
    let is_meant = |name: &str, key: &str| {
        name == key || (!keys::DESIGN.contains(&name) && guess(name, [key]).is_some_and(|guess| guess.sure))
    };
    let peek = |key: &str| entries.iter().find(|entry| is_meant(entry.name(), key));
    if let Some(format) = peek("format").filter(|entry| !entry.value.is_null()) {
        check_format(reader, &format.value)?;
    }
    if let Some(extends) = peek("extends").filter(|_| peek("rooms").is_none() && peek("kind").is_none()) {
        let (message, help) = ("this looks like a rules file, not a design", "A design has `start` and `rooms`.");
        return reader
            .skip(Diagnostic::new(Rule::BAD_VALUE, extends.key.span, message, help).with_tip(Tip::UseAsRules));
    }
    let kind = match (peek("kind").filter(|entry| !entry.value.is_null()), peek("cavern")) {
        (Some(entry), _) => Kind::ALL[reader.choice(&entry.value, "`kind`", &Kind::ALL.map(Kind::name))?],
        (None, Some(cavern)) if peek("rooms").is_none() => return missing_kind(reader, cavern.key.span),
        (None, _) => Kind::Pitch,
    };
    let keys = if kind == Kind::Cavern { keys::CAVERN_DESIGN } else { keys::DESIGN };
    let fields = reader.fields(root, &format!("a {}", kind.name()), keys);
    let title = reader.prose(&fields, "title").map_or_else(|| reader.source.stem(), |title| tidy(&title));
    let author = reader.prose(&fields, "author").map(|author| tidy(&author));
    let [theme, story, goal] = ["theme", "story", "goal"].map(|key| reader.prose(&fields, key));
    let setting = match kind {
        Kind::Cavern => Setting::Cavern(cavern::read(reader, &fields, span)),
        _ => Setting::Rooms(Box::new(world::read(reader, &fields, span)?)),
    };
    Some(Design { kind, title, author, theme, story, goal, setting, span })
}

fn check_format(reader: &mut Reader<'_>, node: &Node) -> Option<()> {
    match reader.number(node, "`format`", 1..=limits::NUMBER)? {
        FORMAT => Some(()),
        newer => {
            let message = format!("this design is in format {newer}, and this Roomwright reads only format {FORMAT}");
            reader.bad_value(node.span, message, "Please upgrade Roomwright to open it.")
        }
    }
}

fn missing_kind(reader: &mut Reader<'_>, span: Span) -> Option<Design> {
    let message = "the design has a `cavern` but no `kind`";
    reader.skip(Diagnostic::new(Rule::MISSING_KEY, span, message, "Add the line `kind: cavern`."))
}
