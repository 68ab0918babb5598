//! Values through `serde_yaml`, in both directions.

use std::fmt;

use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::prepare::Prepared;
use super::{Entry, Node, Value};
use crate::diagnostic::{Diagnostic, Rule};
use crate::text::{made_printable, name_key};

/// Reads the texts of an outline again, and expands its merge keys. Knowing each node's shape lets every scalar be asked for as a string.
pub(super) fn fill(root: &mut Node, prepared: &Prepared<'_>, document: usize) -> Result<(), Box<Diagnostic>> {
    let Some(deserializer) = serde_yaml::Deserializer::from_str(&prepared.text).nth(document) else { return Ok(()) };
    Fill(root).deserialize(deserializer).map_err(|error| {
        let at = error.location().map_or(0, |location| location.index());
        // The outline has passed every other fault, and serde_yaml has a cap of its own on aliases.
        let message = format!("the YAML could not be expanded: {error}");
        Box::new(Diagnostic::new(Rule::TOO_LARGE, prepared.span(&(at..at)), message, "Use fewer aliases."))
    })
}

struct Fill<'n>(&'n mut Node);

impl<'de> DeserializeSeed<'de> for Fill<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match &mut self.0.value {
            Value::Text(text) => {
                *text = made_printable(String::deserialize(deserializer)?);
                Ok(())
            }
            Value::List(_) => deserializer.deserialize_seq(self),
            Value::Map(_) => deserializer.deserialize_map(self),
        }
    }
}

impl<'de> Visitor<'de> for Fill<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the shape found by the outline")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Value::List(nodes) = &mut self.0.value else { return Ok(()) };
        nodes.iter_mut().try_for_each(|node| list.next_element_seed(Fill(node)).map(drop))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Value::Map(entries) = &mut self.0.value else { return Ok(()) };
        for entry in entries.iter_mut() {
            map.next_entry_seed(Fill(&mut entry.key), Fill(&mut entry.value))?;
        }
        merge(entries);
        Ok(())
    }
}

/// Replaces each `<<` by the entries of its mappings. A key written out wins, then the earliest merged one.
fn merge(entries: &mut Vec<Entry>) {
    let is_merge =
        |entry: &Entry| entry.key.bare && entry.name() == "<<" && entry.value.as_list().iter().all(Node::is_map);
    let merged: Vec<Entry> = entries.extract_if(.., |entry| is_merge(entry)).collect();
    if merged.is_empty() {
        return;
    }
    let mut taken: FxHashSet<String> = entries.iter().map(|entry| name_key(entry.name())).collect();
    for node in merged.iter().flat_map(|entry| entry.value.as_list()) {
        if let Value::Map(inherited) = &node.value {
            entries.extend(inherited.iter().filter(|entry| taken.insert(name_key(entry.name()))).cloned());
        }
    }
}

/// A text as a YAML scalar on one line that reads back the same anywhere, inside brackets too.
pub(crate) fn quote(text: &str) -> String {
    let needs_care = |c: char| ",[]{}?“”„‘–—•".contains(c) || (c.is_whitespace() && c != ' ');
    match serde_yaml::to_string(text) {
        Ok(yaml) if !text.contains(needs_care) && yaml.trim_end() == text && text != "<<" => text.to_owned(),
        // A JSON string is a YAML string in double quotes.
        _ => serde_json::Value::from(text).to_string(),
    }
}
