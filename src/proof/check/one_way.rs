//! The obstacle where each item can be reached, but one-way exits keep any single run from collecting them all.

use super::Cause;
use super::obstacle::Obstacle;
use crate::game::engine::Game;
use crate::game::model::{IdVec, Item, Place, RoomId, Villain, WinRule, World};
use crate::proof::solve::map::RoomGraph;

/// A needed item, and the room that it lies in.
type ItemStop<'w> = (RoomId, &'w Item);

/// For each room, the number of the part of the map in which every room leads to every other. No exit leads to a
/// part with a lower number.
type Regions = IdVec<RoomId, usize>;

pub(super) fn obstacle(game: &Game<'_>) -> Option<Obstacle> {
    let world = game.world;
    let villain = world.villain.as_ref().filter(|_| world.scripts.is_empty())?;
    let map = RoomGraph::new(world);
    let regions = number_regions(world, &map);
    let stops = one_stop_in_each_region(game, &regions);
    let ((room, item), rest) = gap_between_stops(world, &map, &regions, &stops)
        .or_else(|| gap_before_villain(world, &map, villain, &stops))?;
    Some(Obstacle {
        reason: format!("one-way exits leave no way from {} in {} to {rest}", item.name, world.rooms[room].name),
        span: item.span,
        help: "Add a way back out of that part of the map, or move the item.".into(),
        cause: way_into(world, &regions, room).unwrap_or(Cause::Other),
    })
}

fn number_regions(world: &World, map: &RoomGraph<'_>) -> Regions {
    let mut regions = world.rooms.map(|_| 0);
    for (number, rooms) in map.regions().into_iter().rev().enumerate() {
        for room in rooms {
            regions[room] = number;
        }
    }
    regions
}

/// In this order no stop leads to an earlier one, so a run exists only if each leads to the next.
fn one_stop_in_each_region<'w>(game: &Game<'w>, regions: &Regions) -> Vec<ItemStop<'w>> {
    // Where only some copies are needed, no one of them has to be reached.
    let in_full = game.needed_counts.iter().filter(|&&id| game.world.items[id].is_last_copy());
    let needed = in_full.flat_map(|&id| game.world.copies_of(id)).map(|id| &game.world.items[id]);
    let lying = |item: &'w Item| if let Place::Room(room) = item.start { Some((room, item)) } else { None };
    let mut stops: Vec<_> = needed.filter_map(lying).collect();
    stops.sort_by_key(|&(room, _)| regions[room]);
    stops.dedup_by_key(|&mut (room, _)| regions[room]);
    stops
}

/// The stop that does not lead to the next, and that next one in words.
fn gap_between_stops<'w>(
    world: &World,
    map: &RoomGraph<'_>,
    regions: &Regions,
    stops: &[ItemStop<'w>],
) -> Option<(ItemStop<'w>, String)> {
    let is_cut = |from: RoomId, to: RoomId| !map.leads_to(from, to, |room| regions[room] <= regions[to]);
    let &[stop, (room, item)] = stops.array_windows().find(|[one, next]| is_cut(one.0, next.0))?;
    Some((stop, format!("{} in {}, and no way back", item.name, world.rooms[room].name)))
}

fn gap_before_villain<'w>(
    world: &World,
    map: &RoomGraph<'_>,
    villain: &Villain,
    stops: &[ItemStop<'w>],
) -> Option<(ItemStop<'w>, String)> {
    let &last = stops.last().filter(|_| villain.win == WinRule::Confront)?;
    let is_cut = !map.reachable(last.0, false)[villain.room];
    is_cut.then(|| (last, format!("{} in {}", villain.name, world.rooms[villain.room].name)))
}

/// An exit that enters the region of a room from outside.
fn way_into(world: &World, regions: &Regions, room: RoomId) -> Option<Cause> {
    let mut exits = world.exits().filter(|&(from, _)| Some(from) != world.villain_room());
    let (from, exit) =
        exits.find(|&(from, exit)| regions[exit.to] == regions[room] && regions[from] != regions[room])?;
    Some(Cause::NoWayBack(from, exit.direction))
}
