//! Proving that a game has no dead end without visiting its states.
//!
//! A command is *safe* if, in every state, a player who could win before it can still win after it, or has ended the
//! game. If the start can be won and every command is safe, then so can every state that play reaches. Time is left
//! out, as it is from the meaning of a dead end.
//!
//! A command is shown safe in one of two ways: it can be undone (`undo`), or it is an exchange that never hurts
//! (`exchange`). Any other is a *suspect*. That proves nothing, but a dead end can begin only with a suspect.
//!
//! Both arguments add commands and leave some out, so they are made for the game without its `each_turn` rules. They
//! carry over only where the passing of time makes no difference (`waiting`).

mod exchange;
mod knowledge;
mod preferences;
mod undo;
mod waiting;

use exchange::Exchanges;
use preferences::Preferences;
use undo::Undoing;

use super::relaxation::Relaxation;
use super::rules::{Site, playable_rooms, sites};
use super::search::SlotAnalysis;
use super::supply::Supply;
use super::{Budget, Exhausted};
use crate::game::engine::{Command, Game};
use crate::game::model::{Effect, Place, RoomId};

pub(super) type Suspect = (RoomId, Command);

/// Adds the suspects, and says whether every other command is safe. If so, and there are none, there is no dead end.
pub(super) fn list_suspects<'a, 'w>(
    game: &'a Game<'w>,
    analysis: &'a SlotAnalysis,
    relaxation: &mut Relaxation<'a, 'w>,
    suspects: &mut Vec<Suspect>,
    budget: &mut Budget<'_>,
) -> Result<bool, Exhausted> {
    let (world, start) = (game.world, game.start().slots);
    let sites: Vec<Site> = sites(world).filter(|site| analysis.is_relevant[site.script]).collect();
    budget.spend((sites.len() * (4 + analysis.longest_turn / 4)) as u64)?;
    let in_reach = relaxation.rooms_in_reach(&start, budget)?;
    let (preferences, supply) = (Preferences::new(game, analysis, &sites), Supply::new(game, &sites));
    let exchanges = Exchanges::new(game, &preferences, &supply, &start);
    let timeless = Game { each_turn: Vec::new(), ..game.clone() };
    let mut undoing = Undoing::new((&timeless, analysis), &preferences, &supply, relaxation, &start);

    let rooms = || playable_rooms(world).filter(|&room| in_reach[room]);
    for &site in sites.iter().filter(|&&site| site.is_action && !exchanges.is_safe(site)) {
        let everywhere = site.room.is_none().then(rooms).into_iter().flatten();
        for room in site.room.filter(|&room| in_reach[room]).into_iter().chain(everywhere) {
            if !undoing.can_undo(room, Command::Act(site.script), budget)? {
                suspects.push((room, Command::Act(site.script)));
            }
        }
    }
    for (room, exit) in rooms().flat_map(|room| world.rooms[room].exits.iter().map(move |exit| (room, exit))) {
        if !undoing.can_undo(room, Command::Go(exit.direction), budget)? {
            suspects.push((room, Command::Go(exit.direction)));
        }
    }
    // Where items can be dropped, `get` and `drop` undo each other.
    for (id, item) in world.items.entries().filter(|_| !world.limits.can_drop()) {
        if !preferences.is_pure_gain(Effect::Give(world.first_copy(id))) {
            suspects.push((if let Place::Room(room) = item.start { room } else { world.start }, Command::Get(id)));
        }
    }
    waiting::time_is_harmless(game, analysis, &preferences, budget)
}
