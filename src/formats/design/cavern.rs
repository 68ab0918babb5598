//! The settings of a cavern.

use super::keys;
use crate::formats::yaml::{Fields, Node, Reader};
use crate::game::model::{Cavern, Cell, Heading, Span};
use crate::limits;
use crate::text::excerpt;

pub(super) fn read(reader: &mut Reader<'_>, design: &Fields<'_>, design_span: Span) -> Cavern {
    let assigned = Cavern::default();
    let fields = section(reader, design, "cavern", keys::CAVERN);
    let treasure = section(reader, &fields, "treasure", keys::TREASURE);
    let bribe = section(reader, &fields, "bribe", keys::BRIBE);
    let trap = section(reader, &fields, "trap", keys::TRAP);
    let radius = fields.get("radius").map(|node| reader.number(node, "`radius`", 0..=limits::CAVERN_RADIUS));
    let mut cavern = Cavern {
        radius: radius.flatten().unwrap_or(assigned.radius),
        dragons: reader.number_from(&fields, "dragons", 0).map_or(assigned.dragons, |dragons| dragons as usize),
        traps: reader.number_from(&fields, "traps", 0).map_or(assigned.traps, |traps| traps as usize),
        keys: movement_keys(reader, &fields, assigned.keys),
        treasure_amount: reader.number_from(&treasure, "amount", 0).unwrap_or(assigned.treasure_amount),
        guesses: reader.number_from(&treasure, "guesses", 1).map_or(assigned.guesses, |guesses| guesses as u32),
        hints: reader.boolean(&treasure, "hints").unwrap_or(assigned.hints),
        bribe_min: reader.number_from(&bribe, "min", 0).unwrap_or(assigned.bribe_min),
        bribe_max: reader.number_from(&bribe, "max", 0).unwrap_or(assigned.bribe_max),
        bribe_reward: reader.number_from(&bribe, "reward", 0).unwrap_or(assigned.bribe_reward),
        bribe_penalty: reader.number_from(&bribe, "penalty", 0).unwrap_or(assigned.bribe_penalty),
        trap_loss: reader.number_from(&trap, "loss", 0).unwrap_or(assigned.trap_loss),
        span: design.entry("cavern").map_or(design_span, |entry| entry.key.span),
        ..assigned
    };
    cavern.start = Cell { row: cavern.radius + 1, column: 1 };
    if let Some(node) = fields.get("start").filter(|_| radius != Some(None)) {
        cavern.start = start(reader, node, &cavern).unwrap_or(cavern.start);
    }
    if let Some(node) = fields.get("bribe").filter(|_| cavern.bribe_min > cavern.bribe_max && !reader.has_gaps) {
        let message = format!("the least bribe, {}, is above the greatest, {}", cavern.bribe_min, cavern.bribe_max);
        reader.bad_value::<()>(node.span, message, "Make `min` no larger than `max`.");
    }
    cavern
}

fn section<'n>(reader: &mut Reader<'_>, parent: &Fields<'n>, key: &str, keys: &[&'static str]) -> Fields<'n> {
    parent.get(key).map(|node| reader.fields(node, &format!("`{key}`"), keys)).unwrap_or_default()
}

fn start(reader: &mut Reader<'_>, node: &Node, cavern: &Cavern) -> Option<Cell> {
    let [row, column] = node.as_list() else {
        return reader.bad_value(node.span, "`start` should be a row and a column", "Write it as `start: [4, 1]`.");
    };
    let any = -limits::NUMBER..=limits::NUMBER;
    let cell =
        Cell { row: reader.number(row, "the row", any.clone())?, column: reader.number(column, "the column", any)? };
    if cavern.contains(cell) {
        return Some(cell);
    }
    let centre = cavern.radius + 1;
    let help = format!("Choose a cell within {} steps of the centre, [{centre}, {centre}].", cavern.radius);
    reader.bad_value(node.span, format!("the start, {cell}, is off the board"), help)
}

fn movement_keys(reader: &mut Reader<'_>, cavern: &Fields<'_>, mut keys: [char; 4]) -> [char; 4] {
    let faults = reader.diagnostics.len();
    let fields = section(reader, cavern, "keys", &Heading::NAMES);
    for heading in Heading::ALL {
        let Some(node) = fields.get(heading.name()) else { continue };
        let Some(text) = reader.name(node, "a key") else { continue };
        match text.to_lowercase().chars().collect::<Vec<_>>()[..] {
            [key] => keys[heading as usize] = key,
            _ => drop(reader.bad_value::<()>(
                node.span,
                format!("`{}` is not one key", excerpt(&text)),
                "Use a single letter.",
            )),
        }
    }
    if reader.diagnostics.len() > faults {
        return keys;
    }
    for (index, later) in Heading::ALL.into_iter().enumerate() {
        let Some(earlier) = Heading::ALL[..index].iter().find(|&&earlier| keys[earlier as usize] == keys[index]) else {
            continue;
        };
        let span = fields.get(later.name()).or(fields.get(earlier.name())).map(|node| node.span).unwrap_or_default();
        let message = format!("`{}` is the key for both {} and {}", keys[index], earlier.name(), later.name());
        let help =
            "Give each of the four moves its own key. The default keys are up: w, down: s, right: a and left: d.";
        reader.bad_value::<()>(span, message, help);
    }
    keys
}
