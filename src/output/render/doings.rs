//! What the rules of a quest add to its map: where they send the player, and the items that they give.

use std::collections::BTreeMap;

use crate::game::model::{Condition, Effect, IdVec, ItemId, RoomId, Script, ScriptId, Test, World};

/// An action that more rooms than this share is noted once, where it leads, and gets no lines.
const MOST_SOURCES: usize = 6;

#[derive(Default)]
pub(super) struct Doings {
    /// By the two rooms, the names of the rules that lead from one to the other.
    pub jumps: BTreeMap<(RoomId, RoomId), Vec<String>>,
    /// By room, how it is reached from a great many others.
    pub arrivals: BTreeMap<RoomId, Vec<String>>,
    pub gifts: BTreeMap<RoomId, Vec<ItemId>>,
}

impl Doings {
    pub fn of(world: &World) -> Self {
        let mut doings = Self::default();
        let mut of_type: IdVec<_, Vec<RoomId>> = world.types.map(|_| Vec::new());
        for (id, room) in world.rooms.entries() {
            room.room_type.into_iter().for_each(|kind| of_type[kind].push(id));
            doings.add(world, room.actions.iter().chain(&room.on_enter), &[id], None);
        }
        for (id, kind) in world.types.entries() {
            let source = format!("any {} room", kind.name);
            doings.add(world, kind.actions.iter().chain(&kind.on_enter), &of_type[id], Some(&source));
        }
        doings.add(
            world,
            world.actions.iter().chain(&world.each_turn),
            &world.rooms.ids().collect::<Vec<_>>(),
            Some("anywhere"),
        );
        doings
    }

    /// `source` is what to call the `rooms` that offer the scripts.
    fn add<'w>(
        &mut self,
        world: &World,
        scripts: impl Iterator<Item = &'w ScriptId>,
        rooms: &[RoomId],
        source: Option<&str>,
    ) {
        for (id, script) in scripts.map(|id| (id, &world.scripts[*id])) {
            let deeds = deeds(script);
            if deeds.is_empty() {
                continue;
            }
            let own: Vec<RoomId> = rooms.iter().copied().filter(|&room| may_run_in(script, room)).collect();
            let is_everywhere = own.len() > 1 && own.len() == world.rooms.len();
            let name = match script.name.as_str() {
                "" if world.each_turn.contains(id) => "after a turn",
                "" => "on entering",
                name => name,
            };
            for (effect, moved_to) in deeds {
                match (effect, source.filter(|_| own.len() > MOST_SOURCES || is_everywhere)) {
                    (Effect::Go(to), Some(source)) => {
                        add_new(self.arrivals.entry(to).or_default(), format!("from {source}: {name}"));
                    }
                    (Effect::Go(to), None) => {
                        for &from in own.iter().filter(|&&from| from != to) {
                            add_new(self.jumps.entry((from, to)).or_default(), name.into());
                        }
                    }
                    (Effect::Place(item), _) if let Some(room) = moved_to => {
                        add_new(self.gifts.entry(room).or_default(), item);
                    }
                    (Effect::Give(item) | Effect::Place(item), _) if !is_everywhere => {
                        for &room in own.iter().filter(|&&room| !world.rooms[room].items.contains(&item)) {
                            add_new(self.gifts.entry(room).or_default(), item);
                        }
                    }
                    _ => {}
                }
            }
        }
    }
}

/// The effects that a map shows, each with the room that an earlier one has led to. Only the last `go` of a `do` counts.
fn deeds(script: &Script) -> Vec<(Effect, Option<RoomId>)> {
    let mut deeds = Vec::new();
    for outcome in script.outcomes() {
        let (mut moved_to, mut last_go) = (None, &[][..]);
        for meanings in outcome.effects.iter().map(|phrase| &phrase.meanings[..]) {
            match *meanings {
                [Effect::Go(room), ..] => (moved_to, last_go) = ((meanings.len() == 1).then_some(room), meanings),
                [Effect::Give(_) | Effect::Place(_), ..] => deeds.extend(meanings.iter().map(|&it| (it, moved_to))),
                _ => {}
            }
        }
        deeds.extend(last_go.iter().map(|&go| (go, None)));
    }
    deeds
}

fn may_run_in(script: &Script, room: RoomId) -> bool {
    let allows = |&Condition { negated, test }: &Condition| match test {
        Test::In(named) => (named == room) != negated,
        _ => true,
    };
    script.when.iter().all(|clause| clause.options().iter().flat_map(|phrase| &phrase.meanings).any(allows))
}

fn add_new<T: PartialEq>(list: &mut Vec<T>, entry: T) {
    if !list.contains(&entry) {
        list.push(entry);
    }
}
