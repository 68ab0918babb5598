//! What the player is told about a room or an item, which may depend on the state of the game.

use std::sync::Arc;

use super::{Clause, World};

/// One entry of a `description`.
#[derive(Clone, Debug)]
pub(crate) struct Passage {
    pub when: Vec<Clause>,
    pub text: String,
}

/// The first passage that holds is shown. The copies of an item share theirs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Description(pub Arc<[Passage]>);

impl Description {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn can_change(&self) -> bool {
        self.0.iter().any(|passage| !passage.when.is_empty())
    }

    /// The text, if there is one and it is always the same.
    pub fn fixed(&self) -> Option<&str> {
        self.0.first().filter(|passage| passage.when.is_empty()).map(|passage| passage.text.as_str())
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|passage| passage.text.as_str())
    }
}

impl From<String> for Description {
    fn from(text: String) -> Self {
        Self(Arc::new([Passage { when: Vec::new(), text }]))
    }
}

impl World {
    /// Those of the rooms, the types and the items.
    pub fn descriptions(&self) -> impl Iterator<Item = &Description> {
        let (rooms, types) = (self.rooms.iter().map(|it| &it.description), self.types.iter().map(|it| &it.description));
        rooms.chain(types).chain(self.distinct_items().map(|(_, item)| &item.description))
    }
}
