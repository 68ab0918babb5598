//! What the player knows and can do, for a host that has buttons and a map of its own.

use super::{Playing, Session};

pub(crate) struct Scene {
    /// The number of the room or the cell that the player is in.
    pub here: usize,
    /// Each room or cell that the player knows, with the names of what still lies there.
    pub known: Vec<(usize, Vec<String>)>,
    pub bag: Vec<String>,
    /// What each button says, and the line that it types.
    pub choices: Vec<(String, String)>,
}

impl Session<'_> {
    pub fn scene(&self) -> Scene {
        let (here, known, bag, choices) = match &self.0 {
            Playing::Rooms(game) => (game.here(), game.known(), game.bag(), game.buttons()),
            Playing::Cavern(game) => (game.here(), game.known(), Vec::new(), game.buttons()),
        };
        Scene { here, known, bag, choices }
    }
}
