//! The tree of a document and the position of each value, found before any size can do harm.

use rustc_hash::FxHashMap;

use super::events::{EventKind, EventParser, YamlEvent};
use super::prepare::Prepared;
use super::{Entry, Node, Value, syntax};
use crate::diagnostic::{Diagnostic, Rule, Tip};
use crate::formats::Source;
use crate::game::model::{Kind, Span};
use crate::limits;
use crate::text::made_printable;

type Outlined<T> = Result<T, Box<Diagnostic>>;

pub(super) struct Outline {
    pub root: Node,
    /// The index of its document among any empty ones.
    pub document: usize,
    /// It has an alias, a merge key or a tag, whose meaning is for `serde_yaml` to say.
    pub needs_expanding: bool,
}

pub(super) fn outline(source: &Source, prepared: &Prepared<'_>) -> Outlined<Outline> {
    let parser = EventParser::new(&prepared.text);
    let (anchors, size) = Default::default();
    let mut outliner = Outliner { source, prepared, parser, anchors, size, needs_expanding: false };
    let mut found: Option<(Node, usize)> = None;
    let mut document = 0;
    loop {
        let event = outliner.next_event()?;
        match &event.kind {
            EventKind::StreamEnd => break,
            EventKind::Other => continue,
            EventKind::Scalar(text) if text.is_empty() => {
                outliner.grow(Size { values: 1, bytes: 0 }, prepared.span(&event.range))?;
            }
            _ if found.is_some() => {
                let message = "a second YAML document starts here, and a file holds only one";
                let help = "Delete the `---` line above this, or give each document a file of its own.";
                return fault(Rule::SYNTAX, prepared.span(&event.range), message, help);
            }
            _ => found = Some((outliner.node(event, 0)?.0, document)),
        }
        document += 1;
    }
    let is_empty = || Diagnostic::new(Rule::SYNTAX, Span::default(), "the file is empty", "Check that you saved it.");
    let (root, document) = found.ok_or_else(|| Box::new(is_empty().with_tip(Tip::StartNew(Kind::Pitch))))?;
    Ok(Outline { root, document, needs_expanding: outliner.needs_expanding })
}

#[derive(Clone, Copy, Default)]
struct Size {
    values: usize,
    bytes: usize,
}

struct Anchored {
    node: Node,
    size: Size,
    height: usize,
}

struct Outliner<'a> {
    source: &'a Source,
    prepared: &'a Prepared<'a>,
    parser: EventParser<'a>,
    anchors: FxHashMap<String, Anchored>,
    size: Size,
    needs_expanding: bool,
}

impl Outliner<'_> {
    fn next_event(&mut self) -> Outlined<YamlEvent> {
        self.parser.next_event().map_err(|error| Box::new(syntax::explain(self.source, self.prepared, &error)))
    }

    /// A node and its height. The nesting limit bounds the recursion.
    fn node(&mut self, mut event: YamlEvent, depth: usize) -> Outlined<(Node, usize)> {
        let mut span = self.prepared.span(&event.range);
        let anchor = event.anchor.take();
        self.check_depth(depth, span)?;
        if event.tag.as_deref().is_some_and(|tag| !tag.starts_with("tag:yaml.org,2002:")) {
            return Err(Box::new(syntax::special_start(self.source, span.start)));
        }
        let before = self.size;
        self.needs_expanding |= anchor.is_some() || event.tag.is_some();
        let (value, height) = match &mut event.kind {
            EventKind::Alias => return self.alias(&anchor.unwrap_or_default(), span, depth),
            EventKind::Scalar(text) if text.is_empty() && anchor.is_some() && event.bare => {
                return Err(Box::new(syntax::special_start(self.source, span.start)));
            }
            EventKind::Scalar(text) => {
                self.grow(Size { values: 1, bytes: text.len() }, span)?;
                self.needs_expanding |= text == "<<";
                (Value::Text(made_printable(std::mem::take(text))), 0)
            }
            _ => self.collection(&event, &mut span, depth)?,
        };
        let node = Node { span, value, bare: event.bare };
        if let Some(anchor) = anchor {
            let size = Size { values: self.size.values - before.values, bytes: self.size.bytes - before.bytes };
            // The copy kept for aliases counts too, or nested anchors could multiply the tree.
            self.grow(Size { bytes: 0, ..size }, span)?;
            self.anchors.insert(anchor, Anchored { node: node.clone(), size, height });
        }
        Ok((node, height))
    }

    fn collection(&mut self, start: &YamlEvent, span: &mut Span, depth: usize) -> Outlined<(Value, usize)> {
        self.grow(Size { values: 1, bytes: 0 }, *span)?;
        let is_map = matches!(start.kind, EventKind::MapStart);
        let (mut nodes, mut entries, mut height) = (Vec::new(), Vec::new(), 0);
        loop {
            let event = self.next_event()?;
            if matches!(event.kind, EventKind::CollectionEnd | EventKind::StreamEnd) {
                if !start.bare {
                    span.end = self.prepared.span(&event.range).end;
                }
                entries.shrink_to_fit();
                return Ok((if is_map { Value::Map(entries) } else { Value::List(nodes) }, height + 1));
            }
            let (node, below) = self.node(event, depth + 1)?;
            (span.end, height) = (span.end.max(node.span.end), height.max(below));
            if entries.len().max(nodes.len()) >= limits::ENTRIES {
                let message = format!("there are more than {} entries here", limits::ENTRIES);
                return fault(Rule::TOO_LARGE, node.span, message, "Split the design into smaller designs.");
            }
            match if is_map { nodes.pop() } else { None } {
                Some(key) => entries.push(Entry { key, value: node }),
                None => nodes.push(node),
            }
        }
    }

    fn alias(&mut self, name: &str, span: Span, depth: usize) -> Outlined<(Node, usize)> {
        let Some(&Anchored { size, height, .. }) = self.anchors.get(name) else {
            return Err(Box::new(syntax::special_start(self.source, span.start)));
        };
        self.check_depth(depth + height, span)?;
        self.grow(size, span)?;
        Ok((Node { span, ..self.anchors[name].node.clone() }, height))
    }

    fn check_depth(&self, depth: usize, span: Span) -> Outlined<()> {
        if depth <= limits::NESTING {
            return Ok(());
        }
        let span = Span { end: span.end.min(self.source.line_span(self.source.line_of(span.start)).end), ..span };
        let message = format!("lists and mappings are nested more than {} deep here", limits::NESTING);
        fault(Rule::TOO_LARGE, span, message, "Look for brackets that are opened and never closed.")
    }

    fn grow(&mut self, by: Size, span: Span) -> Outlined<()> {
        self.size = Size { values: self.size.values + by.values, bytes: self.size.bytes + by.bytes };
        let excess = if self.size.values > limits::VALUES {
            format!("{} values", limits::VALUES)
        } else if self.size.bytes > limits::EXPANDED_BYTES {
            format!("{} MiB of text", limits::EXPANDED_BYTES >> 20)
        } else {
            return Ok(());
        };
        let message = format!("with its aliases written out, the file holds more than {excess}");
        fault(Rule::TOO_LARGE, span, message, "Use fewer aliases, or split the design into smaller ones.")
    }
}

fn fault<T>(rule: Rule, span: Span, message: impl Into<String>, help: &str) -> Outlined<T> {
    Err(Box::new(Diagnostic::new(rule, span, message, help)))
}
