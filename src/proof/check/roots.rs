//! Which findings come from one cause.

use petgraph::unionfind::UnionFind;

use crate::diagnostic::{Diagnostic, Root};
use crate::game::model::{Id, Place, RoomId, World};

/// Gives one root to the findings about rooms that are cut off together: those that lead to one another, and those
/// that lie behind the villain. An item in the villain's room goes with those, since one move of the villain frees all.
pub(super) fn join_cut_off_rooms(world: &World, diagnostics: &mut [Diagnostic]) {
    let room_of = |found: &Diagnostic| if let Some(Root::Room(room)) = found.root { Some(room) } else { None };
    if !diagnostics.iter().any(|found| room_of(found).is_some()) {
        return;
    }
    let mut is_cut_off = world.rooms.map(|_| false);
    diagnostics.iter().filter_map(room_of).for_each(|room| is_cut_off[room] = true);
    let mut parts = UnionFind::new(world.rooms.len());
    for (from, exit) in world.exits() {
        if is_cut_off[exit.to] && (is_cut_off[from] || Some(from) == world.villain_room()) {
            parts.union(from.index(), exit.to.index());
        }
    }
    let lair = world.villain_room().filter(|&lair| world.rooms[lair].exits.iter().any(|exit| is_cut_off[exit.to]));
    let lair_of = |found: &Diagnostic| match found.root {
        Some(Root::Item(item)) if !world.is_villain(item) => {
            lair.filter(|&it| world.items[item].start == Place::Room(it))
        }
        _ => None,
    };
    for found in diagnostics {
        if let Some(room) = room_of(found).or_else(|| lair_of(found)) {
            found.root = Some(Root::Room(RoomId::new(parts.find_mut(room.index()))));
        }
    }
}
