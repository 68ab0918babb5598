//! The checks. Each plays its own games.

mod endings;
mod exits;
mod mistakes;

use super::session::{Dialect, Driver, Session, Take};
use super::walk::{nearest, state_after};
use crate::game::engine::{Command, State, Status};
use crate::game::model::ItemId;

pub(super) struct Checker<'c> {
    pub driver: &'c Driver<'c>,
    pub dialect: &'c Dialect,
    /// The shortest win, or nothing if there is none.
    pub route: &'c [Command],
}

impl Checker<'_> {
    fn session(&self) -> Session<'_> {
        self.driver.session(self.dialect)
    }

    fn can_take(&self) -> bool {
        !matches!(self.dialect.take, Take::Unlearnt)
    }

    /// The nearest item, and the way to it.
    fn first_item(&self) -> Option<(Vec<Command>, ItemId)> {
        let game = self.driver.game;
        let has_item =
            |state: &State| state.status == Status::Playing && !game.world.rooms[state.room()].items.is_empty();
        let way = nearest(game, &game.start(), |_, _, state| has_item(state))?;
        let item = game.world.rooms[state_after(game, &way).room()].items[0];
        Some((way, item))
    }
}
