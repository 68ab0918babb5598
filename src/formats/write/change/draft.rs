//! A design's text while it is being changed.

use crate::diagnostic::{Edit, Scope};
use crate::formats::write::{Mapping, apply};
use crate::formats::yaml::{self, Node, Value};
use crate::formats::{Overrides, Reading, Source, read_source};
use crate::game::model::{Direction, RoomId, Setting, World};
use crate::text::name_key;

/// Why a change was not made.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("the text has a mistake, which must be fixed first")]
    Broken,
    #[error("that part of the design is written in a form that only the text can change")]
    UnusualForm,
    #[error("a name cannot be empty")]
    NoName,
    #[error("the design has nothing called {0}")]
    Missing(String),
    #[error("there is already something called {0}")]
    Taken(String),
    #[error("{item} is already in {room}, and an item can be in only one place")]
    LiesElsewhere { item: String, room: String },
    #[error("the game starts in {0}, so choose another start first")]
    IsStart(String),
    #[error("going {direction} from {room} already leads to {to}, so cut that door first")]
    DoorInTheWay { room: String, direction: Direction, to: String },
    /// What the reader says of the result.
    #[error("{0}")]
    WouldNotLoad(String),
}

pub(super) struct Draft {
    source: Source,
}

impl Draft {
    pub fn of(source: Source) -> Result<Self, Refusal> {
        let draft = Self { source };
        draft.read().design().ok_or(Refusal::Broken)?;
        Ok(draft)
    }

    pub fn finish(self) -> Result<String, Refusal> {
        let reading = self.read();
        if reading.design().is_some() { Ok(reading.source.text) } else { Err(first_fault(&reading)) }
    }

    fn read(&self) -> Reading {
        read_source(self.source.with_text(self.source.text.clone()), &Overrides::default())
    }

    /// The rooms as they stand. In the middle of a change they may have faults.
    pub fn world(&self) -> Result<World, Refusal> {
        let mut reading = self.read();
        match reading.draft.take().map(|design| design.setting) {
            Some(Setting::Rooms(world)) => Ok(*world),
            _ => Err(first_fault(&reading)),
        }
    }

    /// `edits` gives `None` where the text has a form that it cannot change.
    pub fn edit(&mut self, edits: impl FnOnce(Mapping<'_>) -> Option<Vec<Edit>>) -> Result<(), Refusal> {
        let root = yaml::parse(&self.source).map_err(|_| Refusal::UnusualForm)?;
        let text = edits(Mapping::new(&self.source, &root)).and_then(|edits| apply(&self.source.text, &edits));
        self.source = self.source.with_text(text.ok_or(Refusal::UnusualForm)?);
        Ok(())
    }
}

fn first_fault(reading: &Reading) -> Refusal {
    let fault = reading.diagnostics.iter().find(|fault| fault.rule.scope() == Scope::Loading);
    let fault = fault.filter(|fault| fault.rule != crate::diagnostic::Rule::SYNTAX);
    fault.map_or(Refusal::UnusualForm, |fault| Refusal::WouldNotLoad(fault.message.clone()))
}

pub(super) fn room_named(world: &World, name: &str) -> Result<RoomId, Refusal> {
    let key = name_key(name);
    world.rooms.ids().find(|&id| name_key(&world.rooms[id].name) == key).ok_or_else(|| Refusal::Missing(name.into()))
}

/// What is written under a room, whether `rooms` is a mapping or a list.
pub(super) fn room_in<'d>(design: Mapping<'d>, name: &str) -> Option<Mapping<'d>> {
    let (rooms, key) = (design.get("rooms")?, name_key(name));
    let Value::List(listed) = &rooms.node().value else { return rooms.get(&key) };
    let is_named = |room: &Mapping<'_>| {
        room.entry("name").and_then(|entry| entry.value.text()).is_some_and(|name| name_key(name) == key)
    };
    listed.iter().map(|node| rooms.beside(node)).find(is_named)
}

pub(super) fn replace(node: &Node, text: String) -> Edit {
    Edit { span: node.span, text }
}
