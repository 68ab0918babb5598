//! Takes typed values out of the tree, reporting each fault and carrying on.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::{Entry, Node, Value, quote, syntax};
use crate::diagnostic::{Diagnostic, Fix, Rule};
use crate::formats::Source;
use crate::game::model::{Direction, Span};
use crate::limits;
use crate::text::{Guess, excerpt, guess, join, name_key, tidy};

/// The keys whose value is never a list.
const TEXT_KEYS: &[&str] = &[
    "name",
    "title",
    "author",
    "theme",
    "story",
    "goal",
    "description",
    "text",
    "say",
    "blocked",
    "start",
    "room",
    "to",
];

/// The known keys of one mapping.
#[derive(Default)]
pub(crate) struct Fields<'n> {
    found: Vec<(&'static str, &'n Entry)>,
    /// An entry could not be understood, and it may have been meant as a key that seems to be missing.
    pub has_gaps: bool,
}

impl<'n> Fields<'n> {
    pub fn entry(&self, key: &str) -> Option<&'n Entry> {
        self.found.iter().find(|(name, _)| *name == key).map(|&(_, entry)| entry)
    }

    /// The value of a key, unless it is absent or left blank.
    pub fn get(&self, key: &str) -> Option<&'n Node> {
        self.entry(key).map(|entry| &entry.value).filter(|value| !value.is_null())
    }

    pub fn list(&self, key: &str) -> &'n [Node] {
        self.get(key).map_or(&[], Node::as_list)
    }
}

/// The key that another word for the same thing was meant as.
fn synonym(entry: &Entry, keys: &[&'static str]) -> Option<&'static str> {
    let synonyms: [(&str, &[&str]); 4] = [
        ("when", &["if", "condition", "conditions"]),
        ("any", &["or", "either"]),
        ("text", &["say"]),
        ("each_turn", &["every_turn", "on_turn", "per_turn"]),
    ];
    let is_meant =
        |&(key, words): &(&str, &[&'static str])| keys.contains(&key) && Reader::known_key(entry, words).is_some();
    synonyms.into_iter().find(is_meant).map(|(key, _)| key)
}

pub(crate) struct Reader<'s> {
    pub source: &'s Source,
    pub diagnostics: Vec<Diagnostic>,
    /// Something was skipped because of an error.
    pub has_gaps: bool,
    /// A guess may compare every candidate, so a file with a great many bad typos gets only its first ones guessed.
    comparisons_left: usize,
}

impl<'s> Reader<'s> {
    pub fn new(source: &'s Source) -> Self {
        Self { source, diagnostics: Vec::new(), has_gaps: false, comparisons_left: 500_000 + source.text.len() }
    }

    /// Reports a fault that leaves nothing unread.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Reports a fault whose value is skipped.
    pub fn skip<T>(&mut self, diagnostic: Diagnostic) -> Option<T> {
        self.has_gaps = true;
        self.report(diagnostic);
        None
    }

    pub fn bad_value<T>(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) -> Option<T> {
        self.skip(Diagnostic::new(Rule::BAD_VALUE, span, message, help))
    }

    pub fn guess<'c>(&mut self, typed: &str, candidates: impl ExactSizeIterator<Item = &'c str>) -> Option<Guess<'c>> {
        self.spend_comparisons(candidates.len())?;
        guess(typed, candidates)
    }

    /// `None` where so many are not left.
    pub fn spend_comparisons(&mut self, count: usize) -> Option<()> {
        self.comparisons_left = self.comparisons_left.checked_sub(count)?;
        Some(())
    }

    /// The fix that replaces a whole scalar with a guess.
    pub fn correction(node: &Node, guess: Guess<'_>) -> Fix {
        let summary = format!("change `{}` to `{}`", node.text().unwrap_or_default(), guess.name);
        Fix::replace(summary, node.span, quote(guess.name), guess.sure)
    }

    /// The entries of a mapping whose keys are the user's own names. A repeated key is reported and left out.
    pub fn entries<'n>(&mut self, node: &'n Node, what: &str) -> Vec<&'n Entry> {
        let mut seen: FxHashMap<String, Span> = FxHashMap::default();
        let mut entries = self.sound_entries(node, what);
        entries.retain(|entry| {
            let first = *seen.entry(name_key(entry.name())).or_insert(entry.key.span);
            if first != entry.key.span {
                self.repeated(entry, first);
            }
            first == entry.key.span
        });
        entries
    }

    pub fn repeated(&mut self, entry: &Entry, first: Span) {
        self.repeated_name(entry.name(), entry.key.span, first);
    }

    pub fn repeated_name(&mut self, name: &str, span: Span, first: Span) {
        let message = format!("`{}` is written twice here", excerpt(name));
        let help = "Keep one of the two, join them into one, or give one another name.";
        self.skip::<()>(Diagnostic::new(Rule::DUPLICATE_KEY, span, message, help).related(first, "first written here"));
    }

    /// The entries of a mapping, repeated ones too, without those that are typos in the punctuation.
    pub fn sound_entries<'n>(&mut self, node: &'n Node, what: &str) -> Vec<&'n Entry> {
        let Value::Map(entries) = &node.value else {
            if !node.is_null() && !node.as_list().is_empty() && node.text() != Some("") {
                let unspaced =
                    node.text().filter(|_| node.bare).and_then(|_| syntax::missing_space(self.source, node.span));
                let help = "Write each entry as `name: value` on an indented line of its own, with no dash.";
                self.skip::<()>(
                    unspaced.unwrap_or_else(|| self.wrong_shape(node, what, "`name: value` entries", help)),
                );
            }
            return Vec::new();
        };
        let mut sound = Vec::with_capacity(entries.len());
        let mut rest = entries.as_slice();
        while let [entry, following @ ..] = rest {
            let strays = following.iter().take_while(|next| !node.bare && self.lacks_colon(next)).count();
            rest = following;
            if entry.key.text().is_none() {
                let help = "If this is text that starts with a bracket, put it in quotes.";
                self.skip::<()>(self.wrong_shape(&entry.key, "a key", "a name", help));
            } else if let Some(fault) = self.unspaced_key(entry).filter(|_| !node.bare) {
                self.skip::<()>(fault);
            } else if strays > 0 && entry.value.bare && entry.value.text().is_some_and(|text| !text.is_empty()) {
                self.split_by_comma(entry, &following[strays - 1]);
                sound.push(entry);
                rest = &following[strays..];
            } else {
                sound.push(entry);
            }
        }
        sound
    }

    fn lacks_colon(&self, entry: &Entry) -> bool {
        let after_key = self.source.text.get(entry.key.span.end as usize..).unwrap_or_default();
        entry.key.bare && !entry.name().contains(':') && after_key.trim_start().starts_with([',', '}'])
    }

    fn unspaced_key(&self, entry: &Entry) -> Option<Diagnostic> {
        (entry.key.bare && entry.value.is_null()).then(|| syntax::missing_space(self.source, entry.key.span))?
    }

    fn split_by_comma(&mut self, entry: &Entry, last_piece: &Entry) {
        let span = Span { start: entry.value.span.start, end: last_piece.key.span.end };
        let (key, text) = (entry.name(), tidy(self.source.slice(span)));
        let quoted = quote(&text);
        let as_text = format!("the whole text in quotes: `{key}: {}`", excerpt(&quoted));
        // Quotes would make one item of `Salt, Pepper`, and hide that it was two.
        let (help, fix) = if Self::known_key(entry, TEXT_KEYS).is_some() || Direction::parse(key).is_some() {
            (format!("Put {as_text}"), Fix::replace("put the text in quotes", span, quoted, true))
        } else {
            let help =
                format!("Put a list in brackets: `{key}: [{}]`. If it is one thing, put {as_text}", excerpt(&text));
            (help, Fix::replace("put the list in brackets", span, format!("[{text}]"), false))
        };
        let message = "inside `{ }` a comma ends a value, so this text is split";
        self.skip::<()>(Diagnostic::new(Rule::SYNTAX, span, message, help).with_proposal(fix));
    }

    /// A mapping with fixed keys. A mistyped key is reported and then read as the key it meant.
    pub fn fields<'n>(&mut self, node: &'n Node, what: &str, keys: &[&'static str]) -> Fields<'n> {
        let faults = self.diagnostics.len();
        let entries = self.sound_entries(node, what);
        let has_gaps = self.diagnostics.len() > faults;
        let fields = self.fields_among(entries, what, keys);
        Fields { has_gaps: has_gaps || fields.has_gaps, ..fields }
    }

    pub fn fields_among<'n>(&mut self, entries: Vec<&'n Entry>, what: &str, keys: &[&'static str]) -> Fields<'n> {
        let mut fields = Fields::default();
        let mut unknown = Vec::new();
        for entry in entries {
            match Self::known_key(entry, keys).map(|key| (key, fields.entry(key))) {
                Some((_, Some(first))) => self.repeated(entry, first.key.span),
                Some((key, None)) => fields.found.push((key, entry)),
                None => unknown.push(entry),
            }
        }
        for entry in unknown {
            let message = format!("`{}` is not a key of {what}", excerpt(entry.name()));
            let guess =
                self.guess(entry.name(), keys.iter().copied()).filter(|guess| fields.entry(guess.name).is_none());
            let help = guess.map_or_else(
                || {
                    if let Some(meant) = synonym(entry, keys).filter(|meant| fields.entry(meant).is_none()) {
                        return format!("Did you mean `{meant}`?");
                    }
                    let known = join(keys.iter().map(|key| format!("`{key}`")), "and");
                    format!("The keys here are {known}. If it belongs elsewhere, check its indentation.")
                },
                Guess::question,
            );
            let fix = guess.map(|guess| Self::correction(&entry.key, guess));
            self.report(Diagnostic::new(Rule::UNKNOWN_KEY, entry.key.span, message, help).with_proposal(fix));
            if let Some(guess) = guess.filter(|guess| guess.sure) {
                fields.found.push((keys[guess.index], entry));
            } else {
                (self.has_gaps, fields.has_gaps) = (true, true);
            }
        }
        fields
    }

    /// `One way` and `one-way` both spell the key `one_way`.
    pub fn known_key(entry: &Entry, keys: &[&'static str]) -> Option<&'static str> {
        let among = |spelt: &str| keys.iter().copied().find(|key| *key == spelt);
        let is_as_spelt = || entry.name().bytes().all(|byte| byte.is_ascii_lowercase());
        among(entry.name())
            .or_else(|| (!is_as_spelt()).then(|| among(&name_key(entry.name()).replace([' ', '-'], "_")))?)
    }

    /// The value of a key that must be there. `owner` is the place to point at when it is not.
    pub fn required<'n>(
        &mut self,
        fields: &Fields<'n>,
        key: &str,
        owner: (Span, &str),
        help: &str,
    ) -> Option<&'n Node> {
        let (span, what) = owner;
        match fields.entry(key) {
            // A room may be called Null.
            Some(entry) if entry.value.text() != Some("") => Some(&entry.value),
            Some(entry) => {
                self.skip(Diagnostic::new(Rule::MISSING_KEY, entry.key.span, format!("`{key}` is blank"), help))
            }
            None if fields.has_gaps => None,
            None => self.skip(Diagnostic::new(Rule::MISSING_KEY, span, format!("{what} has no `{key}`"), help)),
        }
    }

    fn wrong_shape(&self, node: &Node, what: &str, wanted: &str, help: &str) -> Diagnostic {
        let found = match &node.value {
            Value::Text(text) => format!("the text `{}`", excerpt(text)),
            Value::List(_) => "a list".into(),
            Value::Map(_) => "a `name: value` entry".into(),
        };
        let end = node.span.end.min(self.source.line_span(self.source.line_of(node.span.start)).end);
        Diagnostic::new(
            Rule::BAD_VALUE,
            Span { end, ..node.span },
            format!("{what} should be {wanted}, not {found}"),
            help,
        )
    }

    /// The text of a scalar. A list of one counts as that one.
    pub fn scalar<'n>(&mut self, node: &'n Node, what: &str) -> Option<&'n str> {
        match &node.value {
            Value::Text(text) => Some(text),
            Value::List(nodes) if nodes.len() == 1 && nodes[0].text().is_some() => nodes[0].text(),
            _ => {
                let help = "Write only one value. If it is a text with `: ` or brackets in it, put it in quotes.";
                self.skip(self.wrong_shape(node, what, "one value", help))
            }
        }
    }

    /// Prose. Blank counts as absent.
    pub fn prose(&mut self, fields: &Fields<'_>, key: &str) -> Option<String> {
        let node = &fields.entry(key)?.value;
        if node.is_null() {
            self.warn_if_cut(node);
            return None;
        }
        self.prose_in(node, format_args!("`{key}`"))
    }

    pub fn prose_in(&mut self, node: &Node, what: impl std::fmt::Display) -> Option<String> {
        self.warn_if_cut(node);
        let text = node.text().or_else(|| self.scalar(node, &what.to_string()))?.trim();
        (!text.is_empty()).then(|| text.to_owned())
    }

    /// The names under a key that takes a list. `Rope, Lamp` without brackets would silently be one name.
    pub fn names<'n>(&mut self, node: &'n Node) -> &'n [Node] {
        let Some(text) = node.text().filter(|text| node.bare && text.contains(", ")) else { return node.as_list() };
        let help = format!("Put a list in brackets: `[{}]`. If it is one name, put it in quotes.", excerpt(text));
        let fix = Fix::replace("put the list in brackets", node.span, format!("[{text}]"), false);
        self.skip::<()>(
            Diagnostic::new(Rule::BAD_VALUE, node.span, "this list has no brackets", help).with_proposal(fix),
        );
        &[]
    }

    /// The name of something, without surrounding or repeated spaces.
    pub fn name(&mut self, node: &Node, what: &str) -> Option<String> {
        let name = tidy(self.scalar(node, what)?);
        let at_line_start =
            || self.source.text[..node.span.start as usize].trim_end_matches(' ').ends_with(['\n', '\r']);
        if name.is_empty() {
            self.bad_value(node.span, format!("{what} is blank"), "Write a name here.")
        } else if name.chars().nth(limits::NAME_CHARS).is_some() {
            let message = format!("{what} is longer than {} characters", limits::NAME_CHARS);
            self.skip(Diagnostic::new(Rule::TOO_LARGE, node.span, message, "Move the rest into a `description`."))
        } else if node.bare
            && name.strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
            && at_line_start()
        {
            let help = "Put a space after each dash of a list. If the dash is part of the name, put it in quotes.";
            let dash = Span { end: node.span.start + 1, ..node.span };
            self.skip(Diagnostic::new(Rule::SYNTAX, dash, "there is no space after this dash", help))
        } else {
            Some(name)
        }
    }

    /// Whether a text that names something declared is sure to have none of the faults of a [`name`](Self::name).
    pub fn is_sound_name(&self, node: &Node) -> bool {
        let is_usual = |text: &str| text.len() <= limits::NAME_CHARS && text.starts_with(char::is_alphanumeric);
        node.text().is_some_and(is_usual) && self.with_comment(node).is_none()
    }

    /// An unquoted scalar together with a comment that may have been meant as the rest of it, as in `Stall #2`.
    pub fn with_comment(&self, node: &Node) -> Option<(Span, &'s str)> {
        let after = self.source.text.get(node.span.end as usize..).filter(|_| node.bare && node.text().is_some())?;
        after.strip_prefix(" #").filter(|comment| comment.starts_with(|c: char| !c.is_whitespace()))?;
        let end = self.source.line_span(self.source.line_of(node.span.end)).end;
        let span = Span { end, ..node.span };
        Some((span, self.source.slice(span).trim()))
    }

    /// `#2` is rarely meant as a comment.
    pub fn warn_if_cut(&mut self, node: &Node) {
        let Some((span, whole)) = self.with_comment(node) else { return };
        if self.source.text[node.span.end as usize + 2..].starts_with(|c: char| c.is_ascii_digit()) {
            let kept = excerpt(node.text().unwrap_or_default());
            let message = format!("this is cut short by `#`, which starts a comment, so it reads as `{kept}`");
            let help =
                format!("Put it in quotes: `{}`. If it is a comment, put a space after `#`.", excerpt(&quote(whole)));
            self.report(Diagnostic::new(Rule::CUT_BY_COMMENT, span, message, help));
        }
    }

    /// `item: Bat, Helmet` is one item, and is rarely meant as one. `1,000 Coins` is.
    pub fn warn_if_several(&mut self, node: &Node) {
        let Some(text) = node.text().filter(|text| node.bare && text.contains(',')) else { return };
        let is_digit = |c: char| c.is_ascii_digit();
        let mut commas = text.match_indices(',').map(|(at, _)| (&text[..at], &text[at + 1..]));
        if commas.any(|(before, after)| !(before.ends_with(is_digit) && after.starts_with(is_digit))) {
            let message = format!("`{}` is read as one item, with a comma in its name", excerpt(text));
            let help = format!(
                "For several items, give each its own room, or list them: `items: [{}]`. If it is one item, put its name \
                 in quotes.",
                excerpt(text)
            );
            self.report(Diagnostic::new(Rule::COMMA_IN_ITEM, node.span, message, help));
        }
    }

    /// A whole number. One beyond [`limits::NUMBER`] is `too-large`.
    pub fn number(&mut self, node: &Node, what: &str, allowed: RangeInclusive<i32>) -> Option<i32> {
        let text = self.scalar(node, what)?.trim();
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            let message = format!("{what} should be a whole number, not `{}`", excerpt(text));
            return self.bad_value(node.span, message, "Write digits only, such as `12`.");
        }
        let (least, most) = (*allowed.start(), *allowed.end());
        match text.parse::<i32>() {
            Ok(number) if allowed.contains(&number) => Some(number),
            _ if least >= 0 && (text.starts_with('-') || text.parse::<i32>().is_ok_and(|number| number < least)) => {
                self.bad_value(
                    node.span,
                    format!("{what} cannot be {}", excerpt(text)),
                    format!("Use {least} or more."),
                )
            }
            _ => {
                let message = format!("{what} is {}, which is over the limit", excerpt(text));
                self.skip(Diagnostic::new(Rule::TOO_LARGE, node.span, message, format!("Use {least} to {most}.")))
            }
        }
    }

    /// The number under a key, which may be from `least` up to the limit on all numbers.
    pub fn number_from(&mut self, fields: &Fields<'_>, key: &str, least: i32) -> Option<i32> {
        self.number(fields.get(key)?, &format!("`{key}`"), least..=limits::NUMBER)
    }

    pub fn boolean(&mut self, fields: &Fields<'_>, key: &str) -> Option<bool> {
        let node = fields.get(key)?;
        match name_key(self.scalar(node, &format!("`{key}`"))?).as_str() {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            _ => self.choice(node, &format!("`{key}`"), &["false", "true"]).map(|index| index == 1),
        }
    }

    /// The index of one of a few fixed words. A mistyped word is reported and then read as the one it meant.
    pub fn choice(&mut self, node: &Node, what: &str, words: &[&str]) -> Option<usize> {
        let text = self.scalar(node, what)?;
        if let Some(index) = words.iter().position(|word| *word == name_key(text)) {
            return Some(index);
        }
        let message = format!("{what} cannot be `{}`", excerpt(text));
        let Some(guess) = self.guess(text, words.iter().copied()) else {
            return self.bad_value(
                node.span,
                message,
                format!("Use {}.", join(words.iter().map(|w| format!("`{w}`")), "or")),
            );
        };
        let help = guess.question();
        self.report(
            Diagnostic::new(Rule::BAD_VALUE, node.span, message, help).with_proposal(Self::correction(node, guess)),
        );
        Some(guess.index)
    }
}
