//! A floor plan: rooms on a grid of unit squares, grown as a tree and then given loops.

use rustc_hash::FxHashMap;

use super::Difficulty;
use super::sampling::Sampling;
use crate::game::engine::Stream;
use crate::game::model::{Direction, Id, IdVec, RoomId};

type Square = (i32, i32);

#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    square: Square,
    /// The room that this one was grown from. The start is its own.
    pub parent: RoomId,
    pub depth: usize,
    /// The door from the parent is the only way between two zones, so it is the place for a lock.
    pub zone: usize,
}

/// The start comes first and the lair last. Rooms near each other in the order are near each other on the map.
pub(super) struct FloorPlan {
    pub sites: IdVec<RoomId, Site>,
    /// Each two-way door once.
    pub doors: Vec<(RoomId, Direction, RoomId)>,
    occupied: FxHashMap<Square, RoomId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lair {
    /// At the far end, so that the last walk outward is not walked back.
    Far,
    Near,
    /// Off the last zone.
    Last,
}

impl FloorPlan {
    /// The lair is a zone of its own after the others, of which the first has at least two rooms.
    pub fn grow(rooms: usize, zones: usize, lair: Lair, difficulty: Difficulty, stream: &mut Stream) -> Self {
        let start = Site { square: (0, 0), parent: RoomId::default(), depth: 0, zone: 0 };
        let plan = Self::of_sites([start].into_iter().collect());
        let mut grower = Grower { plan, open: vec![vec![RoomId::default()]], difficulty, stream };
        let (shared, mut doubles_back) = (rooms - 2, false);
        for zone in 0..zones {
            let mut quota = shared * (zone + 1) / zones - shared * zone / zones;
            if zone > 0 {
                // Never twice running, or the side branches of a quest would multiply.
                doubles_back = zone > 1 && !doubles_back && grower.stream.percent(difficulty.choose([80, 50, 50]));
                let from = grower.room_with_space(zone - 1 - usize::from(doubles_back), 0);
                grower.open.push(Vec::new());
                grower.extend(from, zone);
                quota -= 1;
            }
            for _ in 0..quota {
                let from = grower.room_with_space(zone, difficulty.choose([50, 50, 35]));
                grower.extend(from, grower.plan.sites[from].zone);
            }
        }
        let from = grower.before_lair(lair);
        grower.open.push(Vec::new());
        grower.extend(from, zones);

        let mut plan = grower.plan.in_walking_order();
        plan.cut_doors(difficulty.choose([75, 40, 10]), stream);
        plan
    }

    fn of_sites(sites: IdVec<RoomId, Site>) -> Self {
        let occupied = sites.entries().map(|(id, site)| (site.square, id)).collect();
        Self { sites, doors: Vec::new(), occupied }
    }

    pub fn lair(&self) -> RoomId {
        RoomId::new(self.sites.len() - 1)
    }

    /// Every room but the start and the lair.
    pub fn middle(&self) -> impl Iterator<Item = RoomId> + use<> {
        (1..self.sites.len() - 1).map(RoomId::new)
    }

    /// The directions in which the next square is empty.
    pub fn free_sides(&self, room: RoomId) -> Vec<Direction> {
        let is_free = |&side: &Direction| !self.occupied.contains_key(&beside(self.sites[room].square, side));
        Direction::COMPASS.into_iter().filter(is_free).collect()
    }

    /// Renumbered depth first.
    fn in_walking_order(&self) -> Self {
        let mut children = self.sites.map(|_| Vec::new());
        self.middle().for_each(|room| children[self.sites[room].parent].push(room));
        let (mut order, mut waiting) = (Vec::new(), vec![RoomId::default()]);
        while let Some(room) = waiting.pop() {
            order.push(room);
            waiting.extend(children[room].iter().rev());
        }
        order.push(self.lair());
        let mut renumbered = self.sites.map(|_| RoomId::default());
        order.iter().enumerate().for_each(|(index, &room)| renumbered[room] = RoomId::new(index));
        let site = |&room: &RoomId| Site { parent: renumbered[self.sites[room].parent], ..self.sites[room] };
        Self::of_sites(order.iter().map(site).collect())
    }

    fn cut_doors(&mut self, loop_percent: usize, stream: &mut Stream) {
        for (room, site) in self.sites.entries() {
            for side in [Direction::South, Direction::East] {
                let Some(&next) = self.occupied.get(&beside(site.square, side)) else { continue };
                let is_branch = site.parent == next || self.sites[next].parent == room;
                if is_branch || (site.zone == self.sites[next].zone && stream.percent(loop_percent)) {
                    self.doors.push((room, side, next));
                }
            }
        }
    }
}

fn beside((x, y): Square, side: Direction) -> Square {
    side.offset().map_or((x, y), |(right, down)| (x + right, y + down))
}

struct Grower<'s> {
    plan: FloorPlan,
    /// For each zone, the rooms that may still have an empty square beside them.
    open: Vec<Vec<RoomId>>,
    difficulty: Difficulty,
    stream: &'s mut Stream,
}

impl Grower<'_> {
    /// A room of this zone or, if that is walled in, of the latest that is not. Taking the newest makes corridors.
    fn room_with_space(&mut self, zone: usize, newest_percent: usize) -> RoomId {
        for zone in [zone].into_iter().chain((0..self.open.len()).rev()) {
            let open = &mut self.open[zone];
            while !open.is_empty() {
                let index =
                    if self.stream.percent(newest_percent) { open.len() - 1 } else { self.stream.below(open.len()) };
                if !self.plan.free_sides(open[index]).is_empty() {
                    return open[index];
                }
                open.swap_remove(index);
            }
        }
        unreachable!("the northernmost room has an empty square beside it")
    }

    fn before_lair(&mut self, lair: Lair) -> RoomId {
        let plan = &self.plan;
        let has_space = |&room: &RoomId| plan.sites[room].depth > 0 && !plan.free_sides(room).is_empty();
        let candidates = self.stream.shuffled(plan.sites.ids().filter(has_space)).into_iter();
        let chosen = match lair {
            Lair::Far => candidates.max_by_key(|&room| plan.sites[room].depth),
            Lair::Near => candidates.min_by_key(|&room| plan.sites[room].depth),
            Lair::Last => candidates.max_by_key(|&room| (plan.sites[room].zone, plan.sites[room].depth)),
        };
        chosen.unwrap_or_default()
    }

    fn extend(&mut self, from: RoomId, zone: usize) {
        let (parent, plan) = (self.plan.sites[from], &mut self.plan);
        let squares: Vec<Square> =
            self.stream.shuffled(plan.free_sides(from)).into_iter().map(|side| beside(parent.square, side)).collect();
        // Rooms that huddle together have more walls in common, and so more chances of a loop.
        let huddles = self.stream.percent(self.difficulty.choose([80, 40, 0]));
        let neighbours = |square| {
            Direction::COMPASS.iter().filter(|&&side| plan.occupied.contains_key(&beside(square, side))).count()
        };
        let square = squares.iter().copied().max_by_key(|&square| if huddles { neighbours(square) } else { 0 });
        let square = square.expect("a room is only grown from one with space");
        let room = plan.sites.push(Site { square, parent: from, depth: parent.depth + 1, zone });
        plan.occupied.insert(square, room);
        self.open[zone].push(room);
    }
}
