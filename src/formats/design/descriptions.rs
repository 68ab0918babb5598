//! Descriptions: a text, or a list of texts that each have a `when`.

use super::keys;
use super::world::WorldBuilder;
use crate::formats::yaml::{Fields, Node, Reader, Value};
use crate::game::model::{Description, Passage};

impl WorldBuilder<'_, '_> {
    pub fn description(&mut self, owner: &Fields<'_>) -> Description {
        if !has_passages(owner) {
            return self.reader.prose(owner, "description").map(Description::from).unwrap_or_default();
        }
        let (mut passages, mut is_settled) = (Vec::new(), false);
        for node in owner.list("description") {
            if is_settled {
                let message = "this text is never shown, because the one before it has no `when`";
                let help = "The first entry that holds is shown, so write each but the last as `{when: …, text: …}`. If \
                            this is all one text, put it in quotes.";
                self.reader.bad_value::<()>(node.span, message, help);
                break;
            }
            if node.is_map() {
                let fields = self.reader.fields(node, "an entry of `description`", keys::PASSAGE);
                let help = "Add the words to show, such as `text: It is dark.`";
                let has_text = self.reader.required(&fields, "text", (node.span, "this entry"), help).is_some();
                let when = self.conditions(&fields);
                let text = has_text.then(|| self.reader.prose(&fields, "text")).flatten();
                passages.extend(text.map(|text| Passage { when, text }));
                is_settled = fields.list("when").is_empty() && !fields.has_gaps;
            } else if let Some(text) = self.reader.prose_in(node, "an entry of `description`") {
                passages.push(Passage { when: Vec::new(), text });
                is_settled = true;
            }
        }
        Description(passages.into())
    }
}

/// A lone mapping with other keys is more likely a sentence with a colon in it, which has a message of its own.
pub(super) fn has_passages(owner: &Fields<'_>) -> bool {
    let is_passage = |node: &Node| match &node.value {
        Value::Map(entries) => entries.iter().any(|entry| Reader::known_key(entry, keys::PASSAGE).is_some()),
        _ => false,
    };
    let entries = owner.list("description");
    entries.len() > 1 || entries.iter().any(is_passage)
}
