//! The ways that programs spell a command.

use rustc_hash::FxHashSet;

use super::wording::spaced;
use crate::formats::python::{capitalized, title_case};
use crate::game::model::Direction;

/// A command with a slot for a direction or an item, such as `go {Direction}`. A `;` starts another line of input.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Form(pub String);

pub(super) type Spelling = (&'static str, fn(&str) -> String);

pub(super) const DIRECTION_SLOTS: [Spelling; 5] = [
    ("{Direction}", title_case),
    ("{direction}", str::to_lowercase),
    ("{DIRECTION}", str::to_uppercase),
    ("{D}", |name| initials(name).to_uppercase()),
    ("{d}", initials),
];
pub(super) const ITEM_SLOTS: [Spelling; 8] = [
    ("{name}", str::to_owned),
    ("{item}", str::to_lowercase),
    ("{Item}", title_case),
    ("{Name}", capitalized),
    ("{ITEM}", str::to_uppercase),
    ("{first}", |name| name.split(' ').next().unwrap_or(name).to_owned()),
    ("{last}", |name| name.rsplit(' ').next().unwrap_or(name).to_owned()),
    ("{words}", |name| spaced(name).trim().to_owned()),
];

fn initials(name: &str) -> String {
    Direction::parse(name).map_or_else(|| name.to_lowercase().chars().take(1).collect(), |it| it.short_name().into())
}

impl Form {
    fn slot(&self) -> Option<&'static Spelling> {
        DIRECTION_SLOTS.iter().chain(&ITEM_SLOTS).find(|(slot, _)| self.0.contains(slot))
    }

    pub fn is_for_directions(&self) -> bool {
        DIRECTION_SLOTS.iter().any(|(slot, _)| self.0.contains(slot))
    }

    /// What is typed before the slot, such as `go `.
    pub fn verb(&self) -> &str {
        self.slot().and_then(|(slot, _)| self.0.split(slot).next()).unwrap_or(&self.0)
    }

    pub fn has_slot(&self) -> bool {
        self.slot().is_some()
    }

    pub fn lines(&self, name: &str) -> Vec<String> {
        let fill =
            |line: &str| self.slot().map_or_else(|| line.to_owned(), |(slot, spell)| line.replace(slot, &spell(name)));
        self.0.split(';').map(|line| fill(line.trim())).collect()
    }

    /// The same command with the name spelt in each other way.
    pub fn respelt(&self, name: &str) -> Vec<Self> {
        let Some(&(slot, _)) = self.slot() else { return Vec::new() };
        let family = if ITEM_SLOTS.iter().any(|it| it.0 == slot) { &ITEM_SLOTS[..] } else { &DIRECTION_SLOTS };
        let mut seen = FxHashSet::from_iter([self.lines(name)]);
        let forms = family.iter().map(|(other, _)| Self(self.0.replace(slot, other)));
        forms.filter(|form| seen.insert(form.lines(name))).collect()
    }
}
