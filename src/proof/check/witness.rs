//! A draw and a path, as a player would see and type them.

use crate::diagnostic::Witness;
use crate::game::engine::Game;
use crate::game::model::Draw;
use crate::proof::solve::Path;

pub(super) fn witness(game: &Game<'_>, path: Option<&Path>) -> Witness {
    let name_and_value = |draw: &Draw| {
        game.world
            .randoms
            .entries()
            .map(|(id, random)| (random.name.clone(), random.values[draw[id]].clone()))
            .collect()
    };
    Witness {
        commands: path.map(|path| path.commands.iter().map(|&command| game.spell(command)).collect()),
        draw: name_and_value(&game.draw),
        rolls: path.map(|path| path.rolls.clone()).unwrap_or_default(),
    }
}
