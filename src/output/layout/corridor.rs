//! Exits as a map shows them: an exit and its way back are one line.

use rustc_hash::FxHashMap;

use crate::game::model::{Direction, Exit, RoomId, World};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Corridor<'w> {
    pub from: RoomId,
    pub to: RoomId,
    /// `None` where it is a rule that moves the player.
    pub exit: Option<&'w Exit>,
    pub back: Option<&'w Exit>,
    /// For a rule, the names of the rules that lead from each end. The second is empty if none leads back.
    pub rules: [&'w str; 2],
}

impl<'w> Corridor<'w> {
    pub fn jump(from: RoomId, to: RoomId, rules: [&'w str; 2]) -> Self {
        Self { from, to, exit: None, back: None, rules }
    }

    pub fn is_one_way(&self) -> bool {
        self.back.is_none() && self.rules[1].is_empty()
    }

    /// The way out of its first room, and out of its second.
    pub fn directions(&self) -> [Option<Direction>; 2] {
        [self.exit, self.back].map(|exit| exit.map(|exit| exit.direction))
    }

    /// The step on the page from its first room to its second, unless it turns on the way or has no place on a page.
    pub(super) fn heading(&self) -> Option<(i32, i32)> {
        let [out, back] = self.directions().map(|direction| direction.and_then(Direction::offset));
        out.filter(|&(east, south)| back.is_none_or(|back| back == (-east, -south)))
    }
}

/// Every exit, in exactly one corridor, with the exit that comes straight back. The two-way corridors come first.
pub(crate) fn corridors(world: &World) -> Vec<Corridor<'_>> {
    let corridor = |(from, exit): (RoomId, _)| {
        let exit: &Exit = exit;
        let back = world.rooms[exit.to].exit(exit.direction.opposite()).filter(|back| back.to == from);
        let is_first = back.is_none_or(|back| (from, exit.direction) < (exit.to, back.direction));
        is_first.then_some(Corridor { from, to: exit.to, exit: Some(exit), back, rules: [""; 2] })
    };
    let mut corridors: Vec<_> = world.exits().filter_map(corridor).collect();
    corridors.sort_by_key(|corridor| corridor.back.is_none());
    corridors
}

/// The same, where a passage that leaves north and returns west is one corridor too.
pub(crate) fn bent_corridors(world: &World) -> Vec<Corridor<'_>> {
    let (mut all, mut unanswered) = (Vec::<Corridor<'_>>::new(), FxHashMap::<_, Vec<usize>>::default());
    for corridor in corridors(world) {
        let Corridor { from, to, exit, back, .. } = corridor;
        if back.is_none() && from != to {
            if let Some(first) = unanswered.get_mut(&(to, from)).and_then(Vec::pop).map(|at| &mut all[at]) {
                // The end that has a place on the page decides how the corridor runs.
                *first = match first.heading() {
                    Some(_) => Corridor { back: exit, ..*first },
                    None => Corridor { back: first.exit, ..corridor },
                };
                continue;
            }
            unanswered.entry((from, to)).or_default().push(all.len());
        }
        all.push(corridor);
    }
    all.sort_by_key(|corridor| corridor.back.is_none());
    all
}
