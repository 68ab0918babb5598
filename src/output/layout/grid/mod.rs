//! A column and a row for every room, with north up.
//!
//! Rooms joined by compass exits form a component. Each component is arranged alone ([`component`]), and then the components are put
//! side by side ([`pack`]). Wherever a grid can hold every compass exit as a straight line, this one does.

mod anneal;
mod bearing;
mod chains;
mod component;
mod faces;
mod pack;
mod pieces;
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
    /// The rest: diagonals, stairs, loops, passages that turn, rules that move the player, and compass exits that
    /// contradict the straight ones.
    pub bent: Vec<Corridor<'w>>,
}

impl Grid<'_> {
    /// From this many rooms on, a map is worth packing.
    pub(super) const LARGE: usize = 25;

    /// In cells, across and down.
    pub(super) fn distance(&self, corridor: &Corridor<'_>) -> u32 {
        (0..2).map(|axis| self.cells[corridor.from][axis].abs_diff(self.cells[corridor.to][axis])).sum()
    }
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
        let (from, to) = (corridor.from.index(), corridor.to.index());
        let (east, south) = corridor.heading()?;
        let (low, high) = if east + south > 0 { (from, to) } else { (to, from) };
        (corridor.exit?.direction.drawn_as().is_compass() && from != to).then_some(Self {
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
    let is_named = |corridor: &Corridor<'_>| corridor.exit.is_some_and(|exit| exit.direction.is_named());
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
    grid_of(world, corridors(world))
}

pub(crate) fn grid_of<'w>(world: &World, corridors: Vec<Corridor<'w>>) -> Grid<'w> {
    let wishes = wishes(&corridors);
    let wanted: Vec<Tie> = wishes.iter().flatten().copied().collect();
    let ties = walls::one_for_each_wall(world.rooms.len(), &wanted);
    // A map whose start is in doubt has one that is none of its rooms.
    let first = if world.start.index() < world.rooms.len() { world.start.index() } else { 0 };
    let components = arranged(world.rooms.len(), first, ties);
    let kept: FxHashSet<Tie> = components.iter().flat_map(Component::ties_in_world).collect();
    let (mut straight, mut bent) = (Vec::new(), Vec::new());
    for (corridor, wish) in corridors.into_iter().zip(wishes) {
        if wish.is_some_and(|tie| kept.contains(&tie)) { &mut straight } else { &mut bent }.push(corridor);
    }
    Grid { cells: pack::pack(world, &components, &bent).into_iter().collect(), straight, bent }
}

/// Where many exits of a component contradict each other, as in a maze, keeping its long corridors straight only spreads
/// it out. So those are given up too, and what they held together is arranged again.
fn arranged(rooms: usize, first: usize, mut ties: Vec<Tie>) -> Vec<Component> {
    const LONGEST: usize = 2;
    let attempts = (4_000 / rooms.max(1)).clamp(1, 48);
    let mut is_maze = vec![false; rooms];
    let mut rounds = 0;
    loop {
        let mut components = Component::split(rooms, first, &ties);
        let mut long = FxHashSet::default();
        for component in &mut components {
            let wanted = component.ties.len();
            component.arrange(attempts);
            if (Grid::LARGE..=pack::MOST_PACKED).contains(&rooms)
                && (wanted > component.ties.len() + 1 || is_maze[component.rooms[0]])
            {
                component.rooms.iter().for_each(|&room| is_maze[room] = true);
                let lengths = component.ties.iter().map(|tie| tie.length(&component.cells));
                long.extend(component.ties_in_world().zip(lengths).filter(|it| it.1 > LONGEST).map(|it| it.0));
            }
        }
        rounds += 1;
        if long.is_empty() || rounds == 4 {
            return components;
        }
        ties = components.iter().flat_map(Component::ties_in_world).filter(|tie| !long.contains(tie)).collect();
    }
}
