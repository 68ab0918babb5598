//! A `when`: conditions that must all hold, each of which may be an `any` of several.

use super::keys;
use super::world::WorldBuilder;
use crate::formats::yaml::{Fields, Node, Reader, Value};
use crate::game::model::{Clause, Condition, Phrase};

impl WorldBuilder<'_, '_> {
    pub fn conditions(&mut self, fields: &Fields<'_>) -> Vec<Clause> {
        let clause = |node| {
            let mut options = self.options(node);
            if options.len() > 1 { Some(Clause::Any(options)) } else { options.pop().map(Clause::One) }
        };
        fields.list("when").iter().filter_map(clause).collect()
    }

    /// One condition, or those of an `any`.
    fn options(&mut self, node: &Node) -> Vec<Phrase<Condition>> {
        if !is_choice(node) {
            return self.condition(node).into_iter().collect();
        }
        let fields = self.reader.fields(node, "a `when`", keys::CHOICE);
        let Some(any) = fields.entry("any") else { return Vec::new() };
        let listed = fields.get("any").map_or(&[][..], |node| self.reader.names(node));
        if fields.list("any").is_empty() {
            let help = "List the conditions of which one is enough, such as `any: [has Key, has Crowbar]`.";
            self.reader.bad_value::<()>(any.key.span, "this `any` is empty, so it is never true", help);
        }
        let read = |node: &Node| {
            if node.as_list().len() > 1 {
                let help = "Each entry of `any` is one condition. For \"a, or both b and c\", write \
                            `when: [{any: [a, b]}, {any: [a, c]}]`.";
                return self.reader.bad_value(node.span, "there is a list inside this `any`", help).unwrap_or_default();
            }
            self.options(node)
        };
        listed.iter().flat_map(read).collect()
    }
}

/// A mapping with a list in it was meant as an `any`, however its key is spelt. Any other is a text with a colon.
fn is_choice(node: &Node) -> bool {
    let Value::Map(entries) = &node.value else { return false };
    entries.iter().any(|it| Reader::known_key(it, keys::CHOICE).is_some() || matches!(it.value.value, Value::List(_)))
}
