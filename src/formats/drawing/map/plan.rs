//! A map as it was drawn, before anything is known of its start and its villain.

use super::label::Label;
use crate::game::model::Direction;

#[derive(Debug, Default)]
pub(in crate::formats::drawing) struct Plan {
    pub page: usize,
    pub rooms: Vec<DrawnRoom>,
    /// Each way through a door is an exit of its own. Two may leave a room in one direction.
    pub exits: Vec<DrawnExit>,
    /// Each exit whose arrow has a word for another direction, with that direction.
    pub mislabelled: Vec<(DrawnExit, Direction)>,
    /// Exits that are written out, and name no room: the room that they leave, and the name.
    pub stray_exits: Vec<(usize, String)>,
    /// For each arrow that joins no two rooms, the room that it is nearest to.
    pub loose_arrows: Vec<usize>,
    /// What a person should check, as sentences.
    pub doubts: Vec<String>,
}

#[derive(Clone, Debug)]
pub(in crate::formats::drawing) struct DrawnRoom {
    /// Of its shape.
    pub id: String,
    pub label: Label,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::formats::drawing) struct DrawnExit {
    pub from: usize,
    pub direction: Direction,
    pub to: usize,
    /// Of its arrow.
    pub id: String,
}

impl Plan {
    pub fn name(&self, room: usize) -> &str {
        &self.rooms[room].label.name
    }

    pub fn is_connected(&self) -> bool {
        let mut sets = petgraph::unionfind::UnionFind::<usize>::new(self.rooms.len());
        self.exits.iter().filter(|exit| sets.union(exit.from, exit.to)).count() + 1 >= self.rooms.len()
    }
}
