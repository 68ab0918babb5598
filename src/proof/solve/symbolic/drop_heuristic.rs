//! How a sensible player handles a small bag. It only narrows the search for a witness, and no verdict rests on it.

use crate::game::engine::{Command, Game, Layout};
use crate::game::model::{Id, IdVec, ItemId, RoomId, Test, mentioned};
use crate::proof::solve::map::RoomGraph;

pub(super) struct DropHeuristic<'a, 'w> {
    game: &'a Game<'w>,
    /// Items that a lock or an `on_enter` rule asks about, which any errand may need.
    is_key: IdVec<ItemId, bool>,
    /// Rooms just past a lock, where its key can wait for the way back.
    is_depot: IdVec<RoomId, bool>,
}

impl<'a, 'w> DropHeuristic<'a, 'w> {
    pub fn new(game: &'a Game<'w>) -> Self {
        let world = game.world;
        let distance = RoomGraph::new(world).order_of_discovery();
        let (mut is_key, mut is_depot) = (world.items.map(|_| false), world.rooms.map(|_| false));
        let locks = world.exits().flat_map(|(from, exit)| {
            let far_side = if distance[from] > distance[exit.to] { from } else { exit.to };
            mentioned(&exit.when).map(move |phrase| (far_side, phrase))
        });
        let hazards = world.rooms.ids().flat_map(|room| {
            world.on_enter(room).flat_map(|script| world.scripts[script].conditions()).map(move |phrase| (room, phrase))
        });
        for (room, phrase) in locks.chain(hazards) {
            if let Test::Has(item) = phrase.meaning(&game.draw).test {
                world.copies_of(item).for_each(|copy| is_key[copy] = true);
                is_depot[room] = true;
            }
        }
        Self { game, is_key, is_depot }
    }

    /// Whether a command, which led to `slots`, leaves at most `most` other items than keys taken from where they
    /// lay in `before`, and drops only for a reason.
    pub fn allows(&self, command: Command, before: &[i32], slots: &[i32], most: usize) -> bool {
        let (world, layout) = (self.game.world, &self.game.layout);
        match command {
            Command::Get(_) => {
                let is_disturbed = |slot: usize| before[slot] != Layout::BAG && before[slot] != slots[slot];
                world.items.ids().filter(|&item| !self.is_key[item] && is_disturbed(layout.item(item))).count() <= most
            }
            Command::Drop(dropped) => {
                let was_free = world.limits.carry.unwrap_or(0) - slots[Layout::LOAD] - world.items[dropped].weight;
                let lies_here = |item| item != dropped && slots[layout.item(item)] == slots[layout.item(dropped)];
                let makes_room = world.items.entries().any(|(id, item)| lies_here(id) && item.weight > was_free);
                let stows_key = self.is_key[dropped] && self.is_depot[RoomId::new(slots[Layout::ROOM] as usize)];
                makes_room || stows_key
            }
            Command::Go(_) | Command::Act(_) => true,
        }
    }
}
