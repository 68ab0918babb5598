//! The pairs of directions that a design adds.

use super::world::WorldBuilder;
use crate::diagnostic::{Diagnostic, Rule};
use crate::formats::yaml::{Entry, Fields};
use crate::game::model::{DirectionError, Span};
use crate::text::excerpt;

impl WorldBuilder<'_, '_> {
    /// `None` where a pair is wrong, since every exit that uses it would then be reported too.
    pub fn declare_directions(&mut self, design: &Fields<'_>) -> Option<()> {
        let faults = self.reader.diagnostics.len();
        for node in design.list("directions") {
            if !node.is_map() {
                let help = "Write each direction with its opposite, as in `directions: {fore: aft, in: out}`.";
                return self.reader.bad_value(node.span, "`directions` should hold pairs of opposites", help);
            }
            for entry in self.reader.sound_entries(node, "`directions`") {
                if let Some(Err(error)) = self.declare_pair(entry) {
                    self.reader.skip::<()>(refusal(&error, entry));
                    (error != DirectionError::TooMany).then_some(())?;
                }
            }
        }
        (self.reader.diagnostics.len() == faults).then_some(())
    }

    fn declare_pair(&mut self, entry: &Entry) -> Option<Result<(), DirectionError>> {
        let name = self.reader.name(&entry.key, "a direction's name")?;
        if entry.value.is_null() {
            let help = "Give the word for the way back after a colon, as in `fore: aft`.";
            return self.reader.bad_value(entry.key.span, format!("`{}` has no opposite", excerpt(&name)), help);
        }
        let opposite = self.reader.name(&entry.value, "a direction's opposite")?;
        Some(self.world.add_directions(&name, &opposite).map(drop))
    }
}

fn refusal(error: &DirectionError, entry: &Entry) -> Diagnostic {
    let (rule, help) = match error {
        DirectionError::NotWords(_) => {
            (Rule::BAD_VALUE, "Start with a letter. Then use letters, digits, spaces or `-`.")
        }
        DirectionError::TooLong(_) => (Rule::TOO_LARGE, "Use a shorter name."),
        DirectionError::Reserved(_) | DirectionError::Taken(_) => (Rule::BAD_VALUE, "Choose another word."),
        DirectionError::OwnOpposite(_) => (Rule::BAD_VALUE, "Use another word for the way back."),
        DirectionError::TooMany => (Rule::TOO_LARGE, "Use the same directions in several rooms."),
    };
    let span = Span { end: entry.value.span.end.max(entry.key.span.end), ..entry.key.span };
    Diagnostic::new(rule, span, error.to_string(), help)
}
