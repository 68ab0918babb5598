//! Changes to exits. One written exit may stand for two, so removing it or adding it can change another room as well.
//! A change therefore says which exits there should be, and the text is edited until the reader finds just those.

use std::collections::BTreeMap;

use super::draft::{Draft, Refusal, room_in};
use crate::diagnostic::Edit;
use crate::formats::write::Mapping;
use crate::formats::yaml::{Entry, quote};
use crate::game::model::{Direction, Exit, ExitOrigin, RoomId, World};
use crate::text::name_key;

/// A room, as [`name_key`] gives it, and one way out.
type Side = (String, Direction);

#[derive(Clone)]
struct Way {
    to: String,
    /// The `when` and `blocked` of a locked exit, as YAML.
    lock: Vec<String>,
}

pub(super) struct Doors {
    directions: Vec<Direction>,
    before: BTreeMap<Side, Way>,
    wanted: BTreeMap<Side, Way>,
    /// Of a new door's two ends, this is the one to write.
    first: Option<Side>,
}

enum Step {
    Remove,
    MarkOneWay,
    UnmarkOneWay,
    /// With the exit's value as YAML.
    Add(String),
}

impl Doors {
    pub fn of(world: &World) -> Self {
        let way = |exit: &Exit| {
            let when = exit.when.iter().map(crate::formats::write::yaml::clause).collect::<Vec<_>>().join(", ");
            let when = (!when.is_empty()).then(|| format!("when: [{when}]"));
            let blocked = exit.blocked.as_ref().map(|text| format!("blocked: {}", quote(text)));
            Way { to: world.rooms[exit.to].name.clone(), lock: when.into_iter().chain(blocked).collect() }
        };
        let before: BTreeMap<_, _> = world.exits().map(|(from, exit)| (side(world, from, exit), way(exit))).collect();
        Self { directions: world.directions().collect(), wanted: before.clone(), before, first: None }
    }

    pub fn joined(mut self, from: &str, direction: &str, to: &str, both_ways: bool) -> Result<Self, Refusal> {
        let direction = self.direction(direction).ok_or_else(|| Refusal::Missing(direction.into()))?;
        let (out, back) = ((name_key(from), direction), (name_key(to), direction.opposite()));
        let old = [(&out, to), (&back, from)].into_iter().find(|(side, to)| leads(&self.wanted, side, to));
        let lock = old.map(|(side, _)| self.wanted[side].lock.clone()).unwrap_or_default();
        if !both_ways && leads(&self.wanted, &back, from) {
            self.wanted.remove(&back);
        }
        for (side, from, to) in [(&out, from, to), (&back, to, from)].into_iter().take(1 + usize::from(both_ways)) {
            let way = self.wanted.entry(side.clone()).or_insert_with(|| Way { to: to.into(), lock: lock.clone() });
            if name_key(&way.to) != name_key(to) {
                return Err(Refusal::DoorInTheWay { room: from.into(), direction: side.1, to: way.to.clone() });
            }
        }
        Ok(Self { first: Some(out), ..self })
    }

    pub fn cut(mut self, from: &str, direction: &str) -> Self {
        if let Some(direction) = self.direction(direction)
            && let Some(way) = self.wanted.remove(&(name_key(from), direction))
        {
            let back = (name_key(&way.to), direction.opposite());
            if leads(&self.wanted, &back, from) {
                self.wanted.remove(&back);
            }
        }
        self
    }

    /// With no exit out of a room, or into it.
    pub fn without(mut self, room: &str) -> Self {
        let key = name_key(room);
        self.wanted.retain(|(from, _), way| *from != key && name_key(&way.to) != key);
        self
    }

    fn direction(&self, word: &str) -> Option<Direction> {
        self.directions.iter().copied().find(|direction| Direction::key(direction.name()) == Direction::key(word))
    }

    pub fn write(self, draft: &mut Draft) -> Result<(), Refusal> {
        // Each exit that comes or goes takes a few steps. More means that an edit changes two rooms, through an alias.
        for _ in 0..4 * (self.before.len().abs_diff(self.wanted.len()) + 3) {
            let Some(((room, direction), step)) = self.next_step(&draft.world()?) else { return Ok(()) };
            draft.edit(|design| Some(vec![step.edit(room_in(design, &room)?, direction)?]))?;
        }
        Err(Refusal::UnusualForm)
    }

    fn next_step(&self, world: &World) -> Option<(Side, Step)> {
        let stated = || world.exits().filter(|(_, exit)| exit.origin != ExitOrigin::Supplied);
        let is_wanted =
            |&(from, exit): &(RoomId, &Exit)| leads(&self.wanted, &side(world, from, exit), &world.rooms[exit.to].name);
        if let Some((from, exit)) = stated().find(|it| !is_wanted(it)) {
            return Some((side(world, from, exit), Step::Remove));
        }
        let marking =
            stated().find_map(|(from, exit)| Some((side(world, from, exit), self.marking(world, from, exit)?)));
        marking.or_else(|| {
            let present = Self::of(world).before;
            let side = self.first.iter().chain(self.wanted.keys()).find(|side| !present.contains_key(side))?;
            let Way { to, lock } = &self.wanted[side];
            let has_way_back = leads(&self.wanted, &(name_key(to), side.1.opposite()), &side.0);
            let details: Vec<_> =
                (!has_way_back).then(|| "one_way: true".into()).into_iter().chain(lock.clone()).collect();
            let value =
                if details.is_empty() { quote(to) } else { format!("{{to: {}, {}}}", quote(to), details.join(", ")) };
            Some((side.clone(), Step::Add(value)))
        })
    }

    /// Whether an exit that stays must gain `one_way`, or lose it.
    fn marking(&self, world: &World, from: RoomId, exit: &Exit) -> Option<Step> {
        let (there, name) = (&world.rooms[exit.to], &world.rooms[from].name);
        let back = (name_key(&there.name), exit.direction.opposite());
        let (had_way_back, wants_way_back) = (leads(&self.before, &back, name), leads(&self.wanted, &back, name));
        let mut written_there = there.exits.iter().filter(|other| other.origin != ExitOrigin::Supplied);
        let supplies_way_back = !written_there.any(|other| other.to == from || other.direction == back.1);
        match exit.origin {
            ExitOrigin::Stated if !wants_way_back && (had_way_back || supplies_way_back) => Some(Step::MarkOneWay),
            ExitOrigin::OneWay if wants_way_back && !had_way_back => Some(Step::UnmarkOneWay),
            _ => None,
        }
    }
}

fn side(world: &World, from: RoomId, exit: &Exit) -> Side {
    (name_key(&world.rooms[from].name), exit.direction)
}

fn leads(ways: &BTreeMap<Side, Way>, side: &Side, to: &str) -> bool {
    ways.get(side).is_some_and(|way| name_key(&way.to) == name_key(to))
}

impl Step {
    fn edit(&self, room: Mapping<'_>, direction: Direction) -> Option<Edit> {
        if let Self::Add(value) = self {
            return add(room, &format!("{}: {value}", quote(direction.name())));
        }
        let is_it = |entry: &&Entry| Direction::key(entry.name()) == Direction::key(direction.name());
        let (exits, entry) = holders(room).find_map(|exits| Some((exits, exits.entries().iter().find(is_it)?)))?;
        let exit = exits.under(entry);
        let mark = exit.entries().iter().find(|entry| name_key(entry.name()).replace([' ', '-'], "_") == "one_way");
        let mark = mark.map_or("one_way".into(), |entry| name_key(entry.name()));
        match (self, entry.value.text()) {
            (Self::MarkOneWay, Some(to)) => {
                Some(exits.with_value(entry, &format!("{{to: {}, one_way: true}}", quote(to))))
            }
            (Self::MarkOneWay, None) => exit.set(&mark, "true"),
            (Self::UnmarkOneWay, _) if exit.entries().len() == 2 => {
                Some(exits.with_value(entry, &quote(exit.entry("to")?.value.text()?)))
            }
            (Self::UnmarkOneWay, _) => exit.remove(&mark),
            _ if exits.entries().len() > 1 || exits.node().span == room.node().span => {
                exits.remove(&name_key(entry.name()))
            }
            _ => room.remove_from_list("exits", exits.node().span),
        }
    }
}

/// The mappings that may hold a room's exits: `exits` or each entry of it, and the room itself.
pub(super) fn holders(room: Mapping<'_>) -> impl Iterator<Item = Mapping<'_>> {
    let listed = room.get("exits").into_iter().flat_map(|exits| exits.node().as_list());
    listed.map(move |node| room.beside(node)).chain([room])
}

/// In the style of the room's other exits.
fn add(room: Mapping<'_>, exit: &str) -> Option<Edit> {
    match room.get("exits") {
        Some(exits) if exits.node().is_map() || exits.node().is_null() => exits.add(exit),
        Some(exits) => exits.add_to_list(&format!("{{{exit}}}")),
        None if room.entries().iter().any(|entry| Direction::parse(entry.name()).is_some()) => room.add(exit),
        None => room.add(&format!("exits: {{{exit}}}")),
    }
}
