//! The variables that are no part of a game's state: the last command, the last message, a count of turns.
//! What gives them away is that nonsense changes them.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::words;
use crate::course::playtest::memory::{self, Difference, Memory, Text, Value, Variable};
use crate::course::playtest::wording::{NO_DIRECTION, NO_ITEM, has_nonsense};

#[derive(Default)]
pub(crate) struct Noise(FxHashSet<Variable>);

impl Noise {
    pub fn has(&self, variable: &Variable) -> bool {
        variable.is_position_in_code() || self.0.contains(variable)
    }

    pub fn learn(&mut self, typed: &str, old: &Rc<Memory>, new: &Rc<Memory>, is_same_prompt: bool) {
        if !has_nonsense(typed) {
            return;
        }
        let is_all_nonsense = typed.split(' ').all(|word| word == NO_DIRECTION || word == NO_ITEM);
        let was_refused = is_all_nonsense && is_same_prompt;
        let appeared = new.iter().filter(|(variable, _)| !old.contains_key(variable));
        let appeared = appeared.map(|(variable, value)| Difference { variable, old: None, new: Some(value) });
        for change in memory::changes(old, new).into_iter().chain(appeared) {
            let is_echo = change.new.is_some_and(|value| value.texts().iter().any(|text| has_nonsense(text)));
            let is_noise = match (change.old, change.new) {
                // A fault may let nonsense move the player or fill the bag, and must not hide them.
                (Some(Value::Text(room)), _)
                    if old.keys().any(|it| it.owner() == Some(room)) && words::is_for_rooms(change.variable.key()) =>
                {
                    false
                }
                (Some(Value::List(old)), Some(Value::List(new))) if memory::beyond(old, new).is_empty() => {
                    was_refused && !words::is_for_bags(change.variable.key())
                }
                _ => is_echo || (was_refused && change.old.is_some()),
            };
            if is_noise {
                self.0.insert(change.variable.clone());
            }
        }
    }

    /// The direction in a line, if the program has kept it to read later.
    pub fn stored_direction(&self, typed: &str, memory: &Memory) -> Option<Text> {
        let direction = words::direction_in(typed)?;
        let mut stored = self.0.iter().filter_map(|variable| memory.get(variable)).flat_map(Value::texts);
        stored.any(|text| words::direction_in(text) == Some(direction)).then(|| direction.into())
    }
}
