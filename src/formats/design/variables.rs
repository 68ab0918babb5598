//! Flags, counters and randoms, which share one namespace.

use super::keys;
use super::phrase::KEYWORDS;
use super::world::WorldBuilder;
use crate::diagnostic::{Diagnostic, Rule};
use crate::formats::yaml::{Entry, Fields, Node};
use crate::game::model::{Counter, Flag, Random, Span};
use crate::limits;
use crate::text::{excerpt, name_key};

impl WorldBuilder<'_, '_> {
    /// `None` where there are too many draws to read the phrases at all.
    pub fn declare_variables(&mut self, design: &Fields<'_>) -> Option<()> {
        for node in self.names_under(design, "flags") {
            if let Some(name) = self.new_word(node, "flag") {
                self.flags.declare(&name, node.span).ok()?;
                self.world.flags.push(Flag { name });
            }
        }
        for entry in design.get("counters").map_or_else(Vec::new, |node| self.reader.sound_entries(node, "`counters`"))
        {
            if let Some(name) = self.new_word(&entry.key, "counter") {
                self.counters.declare(&name, entry.key.span).ok()?;
                let counter = self.counter(name, entry);
                self.world.counters.push(counter);
            }
        }
        let mut draws = 1;
        for entry in design.get("random").map_or_else(Vec::new, |node| self.reader.sound_entries(node, "`random`")) {
            let Some(name) = self.new_word(&entry.key, "random") else { continue };
            let values = self.random_values(&name, entry);
            draws *= values.len().max(1);
            if draws > limits::DRAWS || self.world.randoms.len() >= limits::RANDOMS {
                let message = format!("`random` allows {} names and {} combinations", limits::RANDOMS, limits::DRAWS);
                let help = "Use fewer names or fewer values under `random`. Roomwright must prove that every combination can be won.";
                return self.reader.skip(Diagnostic::new(Rule::TOO_LARGE, entry.key.span, message, help));
            }
            self.randoms.declare(&name, entry.key.span).ok()?;
            self.world.randoms.push(Random { name, values });
        }
        Some(())
    }

    /// A name that no flag, counter or random has yet. An unfit one is reported but kept, so that its uses resolve.
    fn new_word(&mut self, node: &Node, noun: &str) -> Option<String> {
        let name = self.reader.name(node, &format!("a {noun}'s name"))?;
        let earlier = self.flags.span_of(&name).or(self.counters.span_of(&name)).or(self.randoms.span_of(&name));
        if let Some(first) = earlier {
            self.reader.repeated_name(&name, node.span, first);
            return None;
        }
        if KEYWORDS.contains(&name_key(&name).as_str()) {
            let message = format!("`{name}` cannot name a {noun}, since conditions and effects use that word");
            self.reader.bad_value::<()>(node.span, message, "Choose another name.");
        } else if name.contains(|c| " <>=!+$".contains(c)) || name.ends_with('-') {
            let message = format!("a {noun}'s name is a single word, and `{}` is not", excerpt(&name));
            self.reader.bad_value::<()>(node.span, message, "Use letters, digits and `_`, as in `door_open`.");
        }
        Some(name)
    }

    fn counter(&mut self, name: String, entry: &Entry) -> Counter {
        let faults = self.reader.diagnostics.len();
        let fields = self.reader.fields(&entry.value, "a counter", keys::COUNTER);
        let [start, min, max, per_move, lose_at] = ["start", "min", "max", "per_move", "lose_at"]
            .map(|key| self.reader.number_from(&fields, key, -limits::NUMBER));
        let (min, max) = (min.unwrap_or(0), max.unwrap_or(100));
        let start = start.unwrap_or(min.max(0).min(max));
        let span_of = |key| fields.get(key).map_or(entry.key.span, |node| node.span);
        let fault: Option<(Span, String, &str)> = match lose_at {
            _ if min > max => {
                Some((span_of("min"), format!("`{name}` has a `min` of {min}, above its `max` of {max}"), "Swap them."))
            }
            _ if !(min..=max).contains(&start) => Some((
                span_of("start"),
                format!("`{name}` starts at {start}, outside its range of {min} to {max}"),
                "Change `start`, or widen the range with `min` and `max`, which are 0 and 100 unless given.",
            )),
            Some(lose_at) if lose_at != min && lose_at != max => Some((
                span_of("lose_at"),
                format!("`lose_at` must be the `min` ({min}) or the `max` ({max}) of `{name}`, not {lose_at}"),
                "Set `min` or `max` to the value that loses.",
            )),
            Some(lose_at) if lose_at == start => Some((
                span_of("lose_at"),
                format!("`{name}` starts at {start}, which is the value that loses"),
                "Give it another `start`.",
            )),
            _ => None,
        };
        if let Some((span, message, help)) = fault.filter(|_| self.reader.diagnostics.len() == faults) {
            self.reader.bad_value::<()>(span, message, help);
        }
        let is_hidden = self.reader.boolean(&fields, "hidden").unwrap_or(false);
        Counter { name, span: entry.key.span, start, min, max, per_move: per_move.unwrap_or(0), lose_at, is_hidden }
    }

    fn random_values(&mut self, name: &str, entry: &Entry) -> Vec<String> {
        let nodes = self.reader.names(&entry.value);
        let values: Vec<String> = nodes.iter().filter_map(|node| self.reader.name(node, "a random value")).collect();
        if entry.value.as_list().is_empty() {
            let help = format!("List them: `{name}: [Red, Blue]`");
            self.reader.bad_value::<()>(entry.key.span, format!("`{name}` has no values to choose from"), help);
        }
        values
    }
}
