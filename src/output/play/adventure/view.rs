//! The parts of a scene, for a game with rooms.

use super::Adventure;
use crate::game::model::{Id, Place};

impl Adventure<'_> {
    pub fn here(&self) -> usize {
        self.progress.room().index()
    }

    pub fn known(&self) -> Vec<(usize, Vec<String>)> {
        let seen = self.world().rooms.ids().filter(|&room| self.progress.seen[room]);
        seen.map(|room| (room.index(), self.world().item_names(self.progress.items_at(Place::Room(room))))).collect()
    }

    pub fn bag(&self) -> Vec<String> {
        self.world().item_names(self.progress.bag())
    }

    pub fn buttons(&self) -> Vec<(String, String)> {
        self.choices().into_iter().map(|choice| (choice.clone(), choice)).collect()
    }
}
