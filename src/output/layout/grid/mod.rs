//! A column and a row for every room, with north up.
//!
//! Rooms joined by compass exits form a component. Each component is arranged alone ([`component`]), and then the components are put
//! side by side ([`pack`]). Wherever a grid can hold every compass exit as a straight line, this one does.

mod chains;
mod component;
mod faces;
mod pack;
#[cfg(test)]
pub(super) mod tests;
mod walls;

use rustc_hash::FxHashSet;

use super::{Corridor, Point, corridors};
use crate::game::model::{Id, IdVec, RoomId, World};
use component::Component;

pub(crate) struct Grid<'w> {
    /// Each room's `[column, row]`, counted from 0 at the top left. No two are the same.
    pub cells: IdVec<RoomId, Point>,
    /// The corridors that run straight in their own direction, through no room.
    pub straight: Vec<Corridor<'w>>,
    /// The rest: diagonals, stairs, loops, and compass exits that contradict the straight ones.
    pub bent: Vec<Corridor<'w>>,
}

/// Along `axis` (0 runs east and 1 south), room `low` comes before room `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Tie {
    low: usize,
    high: usize,
    axis: usize,
}

impl Tie {
    fn of(corridor: &Corridor<'_>) -> Option<Self> {
        let (from, to) = (corridor.from.index(), corridor.exit.to.index());
        let (east, south) = corridor.exit.direction.offset()?;
        let (low, high) = if east + south > 0 { (from, to) } else { (to, from) };
        (corridor.exit.direction.drawn_as().is_compass() && from != to).then_some(Self {
            low,
            high,
            axis: usize::from(east == 0),
        })
    }

    /// The two walls that it passes through, each as a room, an axis and whether it is the room's far wall.
    fn walls(self) -> [(usize, usize, bool); 2] {
        [(self.low, self.axis, true), (self.high, self.axis, false)]
    }

    fn is_straight(self, cells: &[Point]) -> bool {
        let (low, high) = (cells[self.low], cells[self.high]);
        low[self.axis] < high[self.axis] && low[1 - self.axis] == high[1 - self.axis]
    }

    fn length(self, cells: &[Point]) -> usize {
        (cells[self.high][self.axis] - cells[self.low][self.axis]) as usize
    }
}

/// The tie that each corridor asks for. A named direction such as `left` gets only walls that nothing else uses.
fn wishes(corridors: &[Corridor<'_>]) -> Vec<Option<Tie>> {
    let is_named = |corridor: &Corridor<'_>| corridor.exit.direction.is_named();
    let of_compass = corridors.iter().filter(|corridor| !is_named(corridor)).filter_map(Tie::of);
    let mut used: FxHashSet<_> = of_compass.flat_map(Tie::walls).collect();
    let wish = |corridor| {
        let tie = Tie::of(corridor)?;
        let is_granted = !is_named(corridor) || tie.walls().iter().all(|wall| !used.contains(wall));
        is_granted.then_some(tie).inspect(|tie| used.extend(tie.walls()))
    };
    corridors.iter().map(wish).collect()
}

pub(crate) fn grid(world: &World) -> Grid<'_> {
    let corridors = corridors(world);
    let wishes = wishes(&corridors);
    let wanted: Vec<Tie> = wishes.iter().flatten().copied().collect();
    let ties = walls::one_for_each_wall(world.rooms.len(), &wanted);
    // A map whose start is in doubt has one that is none of its rooms.
    let first = if world.start.index() < world.rooms.len() { world.start.index() } else { 0 };
    let mut components = Component::split(world.rooms.len(), first, &ties);
    let attempts = (4_000 / world.rooms.len().max(1)).clamp(1, 48);
    for component in &mut components {
        component.arrange(attempts);
    }
    let kept: FxHashSet<Tie> = components.iter().flat_map(Component::ties_in_world).collect();
    let (mut straight, mut bent) = (Vec::new(), Vec::new());
    for (corridor, wish) in corridors.into_iter().zip(wishes) {
        if wish.is_some_and(|tie| kept.contains(&tie)) { &mut straight } else { &mut bent }.push(corridor);
    }
    Grid { cells: pack::pack(world.rooms.len(), &components, &bent).into_iter().collect(), straight, bent }
}
