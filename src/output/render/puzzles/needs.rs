//! What each step of a game needs first, as its rules state it. Conditions that hold at the start are left out.

use std::collections::{BTreeSet, VecDeque};

use petgraph::graphmap::DiGraphMap;
use rustc_hash::FxBuildHasher;

use crate::game::model::{
    Amount, Change, Clause, Condition, CounterId, Direction, Effect, FlagId, IdVec, ItemId, Phrase, Place, RandomId,
    RoomId, Script, ScriptId, Span, Test, TypeId, WinRule, World, mentioned, required,
};
use crate::output::procedure::{Words, any_room_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Dependency {
    /// An item with all its copies.
    Item(ItemId),
    Flag(FlagId),
    Counter(CounterId),
    /// Whichever thing a random is drawn as.
    Drawn(RandomId),
    /// An `any`, known by where its first condition is written.
    Choice(Span),
    Script(ScriptId),
    /// A locked exit.
    Door(RoomId, Direction),
    /// A room whose rules throw out, or end, a player who comes unprepared.
    Guard(RoomId),
    /// The rooms around this one, where more than one way leads to them.
    Area(RoomId),
    /// Any room of a type whose rooms all lie behind locks, and not all behind the same.
    AnyOf(TypeId),
    Villain,
    Win,
}

pub(super) type DependencyGraph = DiGraphMap<Dependency, (), FxBuildHasher>;

pub(super) struct Needs {
    /// An arrow leads from a need to what needs it.
    pub graph: DependencyGraph,
    /// Where each script is offered, in words. For an `each_turn` rule, what it does.
    pub places: IdVec<ScriptId, String>,
}

/// Rooms that can be walked between with no lock in the way, known by the first one reached.
struct Area {
    first: RoomId,
    /// The ways in from earlier areas, each with the area that it leads from.
    ways_in: Vec<(Dependency, usize)>,
}

struct DependencyFinder<'w> {
    world: &'w World,
    graph: DependencyGraph,
    areas: Vec<Area>,
    area_of: IdVec<RoomId, Option<usize>>,
    /// For each counter, whether some effect changes it.
    is_changed: IdVec<CounterId, bool>,
}

impl Needs {
    pub fn of(world: &World) -> Self {
        let mut is_changed = world.counters.map(|_| false);
        for effect in world.effects() {
            if let Effect::Counter(counter, ..) = effect {
                is_changed[counter] = true;
            }
        }
        let mut survey = DependencyFinder {
            world,
            is_changed,
            graph: DependencyGraph::default(),
            areas: Vec::new(),
            area_of: world.rooms.map(|_| None),
        };
        survey.find_areas();
        survey.link_areas();
        survey.link_draws();
        survey.link_choices();
        survey.link_items_and_villain();
        let places = survey.link_places();
        survey.link_scripts();
        Self { graph: survey.graph, places }
    }
}

impl<'w> DependencyFinder<'w> {
    /// What must change for a condition to hold or, with `wanted` false, to stop holding.
    fn lack(&self, Condition { negated, test }: Condition, wanted: bool) -> Option<Dependency> {
        let world = self.world;
        match test {
            Test::Has(item) => {
                let carried = world.copies_of(item).filter(|&copy| world.items[copy].start == Place::Bag).count();
                (wanted != negated && carried <= world.items[item].copy)
                    .then_some(Dependency::Item(world.first_copy(item)))
            }
            Test::Flag(flag) => (wanted != negated).then_some(Dependency::Flag(flag)),
            Test::Counter(id, comparison, number) => ((comparison.holds(world.counters[id].start, number) != negated)
                != wanted)
                .then_some(Dependency::Counter(id)),
            Test::Counters(one, comparison, other) => {
                let holds = comparison.holds(world.counters[one].start, world.counters[other].start) != negated;
                (holds != wanted).then_some(Dependency::Counter(if self.is_changed[one] { one } else { other }))
            }
            Test::In(_) | Test::Drawn(..) => None,
        }
    }

    fn lack_in(&self, phrase: &Phrase<Condition>, wanted: bool) -> Option<Dependency> {
        let lack = phrase.meanings.iter().find_map(|&meaning| self.lack(meaning, wanted))?;
        Some(phrase.randoms.first().map_or(lack, |&(random, _)| Dependency::Drawn(random)))
    }

    /// What must change for these clauses to hold.
    fn lacking<'c>(&self, clauses: impl IntoIterator<Item = &'c Clause>) -> Vec<Dependency> {
        let lack = |clause: &Clause| match clause {
            Clause::One(only) => self.lack_in(only, true),
            Clause::Any(options) => {
                options.iter().all(|it| self.lack_in(it, true).is_some()).then(|| Dependency::Choice(options[0].span))
            }
        };
        let also = |clause: &Clause| match clause.only()?.meanings[0].test {
            Test::Counters(one, _, other) if self.is_changed[one] && self.is_changed[other] => {
                Some(Dependency::Counter(other))
            }
            _ => None,
        };
        clauses.into_iter().filter_map(|clause| Some([Some(lack(clause)?), also(clause)])).flatten().flatten().collect()
    }

    fn link_choices(&mut self) {
        let world = self.world;
        let in_script = |script: &'w Script| script.when.iter().chain(script.then.iter().flat_map(|it| &it.when));
        for clause in
            world.exits().flat_map(|(_, exit)| exit.when.iter()).chain(world.scripts.iter().flat_map(in_script))
        {
            if let Clause::Any(options) = clause {
                let things: Vec<Dependency> = options.iter().filter_map(|it| self.lack_in(it, true)).collect();
                self.need(things, Dependency::Choice(options[0].span));
            }
        }
    }

    fn link_draws(&mut self) {
        for phrase in self.world.condition_phrases() {
            let Some(&(random, _)) = phrase.randoms.first() else { continue };
            let things: Vec<Dependency> = phrase.meanings.iter().filter_map(|&it| self.lack(it, !it.negated)).collect();
            self.need(things, Dependency::Drawn(random));
        }
    }

    /// What keeps these `on_enter` rules from turning the player away.
    fn safeguards(&self, rules: &[ScriptId]) -> Vec<Dependency> {
        let repels = |effect: &Phrase<Effect>| matches!(effect.meanings[0], Effect::Go(_) | Effect::Lose);
        let rules = rules.iter().map(|&rule| &self.world.scripts[rule]);
        let repelling =
            rules.filter(|rule| rule.outcome.effects.iter().any(repels) && self.lacking(&rule.when).is_empty());
        repelling.flat_map(|rule| mentioned(&rule.when)).filter_map(|phrase| self.lack_in(phrase, false)).collect()
    }

    fn need(&mut self, needs: impl IntoIterator<Item = Dependency>, node: Dependency) {
        for need in needs.into_iter().filter(|&need| need != node) {
            self.graph.add_edge(need, node, ());
        }
    }

    fn find_areas(&mut self) {
        let world = self.world;
        let by_type = world.types.map(|kind| self.safeguards(&kind.on_enter));
        let own = world.rooms.map(|room| self.safeguards(&room.on_enter));
        let guards =
            |room: RoomId| own[room].iter().chain(world.rooms[room].room_type.iter().flat_map(|&id| &by_type[id]));
        // Each way is a node, the area that it leads from, and the room that it leads to.
        let mut ways: VecDeque<(Option<Dependency>, usize, RoomId)> = [(None, 0, world.start)].into();
        let mut teleports_seen = world.scripts.map(|_| false);
        while let Some((way, from_area, first)) = ways.pop_front() {
            let area = self.area_of[first].unwrap_or(self.areas.len());
            if area == self.areas.len() {
                self.areas.push(Area { first, ways_in: Vec::new() });
            }
            if let Some(way) = way.filter(|_| from_area < area) {
                self.areas[area].ways_in.push((way, from_area));
                let lock =
                    if let Dependency::Door(from, direction) = way { world.rooms[from].exit(direction) } else { None };
                self.need(self.lacking(lock.iter().flat_map(|exit| exit.when.iter())), way);
                self.need(guards(first).copied().take(super::MOST_STEPS), way);
            }
            let mut open = vec![first];
            while let Some(room) = open.pop() {
                if self.area_of[room].is_some() {
                    continue;
                }
                self.area_of[room] = Some(area);
                for exit in world.rooms[room].exits.iter().filter(|_| world.villain_room() != Some(room)) {
                    if !self.lacking(exit.when.iter()).is_empty() {
                        ways.push_back((Some(Dependency::Door(room, exit.direction)), area, exit.to));
                    } else if guards(exit.to).next().is_some() {
                        ways.push_back((Some(Dependency::Guard(exit.to)), area, exit.to));
                    } else {
                        open.push(exit.to);
                    }
                }
                let everywhere = world.actions.iter().chain(&world.each_turn).filter(|_| room == world.start);
                for &script in world.rooms[room].actions.iter().chain(&world.rooms[room].on_enter).chain(everywhere) {
                    if !std::mem::replace(&mut teleports_seen[script], true) {
                        ways.extend(destinations(world, script).map(|to| (Some(Dependency::Script(script)), area, to)));
                    }
                }
            }
        }
    }

    /// The node that stands for having reached an area. The first area needs none.
    fn reached(&self, area: usize) -> Option<Dependency> {
        let Area { first, ways_in } = &self.areas[area];
        let &(way, _) = ways_in.first()?;
        Some(if ways_in.len() == 1 { way } else { Dependency::Area(*first) })
    }

    fn reached_room(&self, room: RoomId) -> Option<Dependency> {
        self.reached(self.area_of[room]?)
    }

    fn link_areas(&mut self) {
        for area in &mut self.areas {
            // Of several exits into one guarded room, the earliest is the one that counts.
            area.ways_in.sort();
            area.ways_in.dedup_by_key(|(way, _)| *way);
        }
        for area in 0..self.areas.len() {
            for (way, from_area) in self.areas[area].ways_in.clone() {
                self.need(self.reached(from_area), way);
                self.need([way], self.reached(area).unwrap_or(way));
            }
        }
    }

    fn link_items_and_villain(&mut self) {
        let world = self.world;
        for (id, item) in world.items.entries() {
            if let Place::Room(room) = item.start {
                self.need(self.reached_room(room), Dependency::Item(world.first_copy(id)));
            }
        }
        if let Some(villain) = &world.villain {
            self.need(
                world.tally(world.needed_items()).into_iter().map(|(item, _)| Dependency::Item(item)),
                Dependency::Villain,
            );
            self.need(
                self.reached_room(villain.room).filter(|_| villain.win == WinRule::Confront),
                Dependency::Villain,
            );
            self.need([Dependency::Villain], Dependency::Win);
        }
    }

    /// Ties each script to where it is offered, and gives that place in words.
    fn link_places(&mut self) -> IdVec<ScriptId, String> {
        let world = self.world;
        let mut places = world.scripts.map(|_| "anywhere".to_owned());
        world
            .each_turn
            .iter()
            .for_each(|&rule| places[rule] = format!("which {}", Words(world).gist(&world.scripts[rule])));
        let mut areas_of_type = world.types.map(|_| BTreeSet::new());
        for (id, room) in world.rooms.entries() {
            for &script in room.actions.iter().chain(&room.on_enter) {
                places[script] = format!("in {}", room.name);
                self.need(self.reached_room(id), Dependency::Script(script));
            }
            if let (Some(kind), Some(area)) = (room.room_type, self.area_of[id]) {
                areas_of_type[kind].insert(area);
            }
        }
        for (id, kind) in world.types.entries() {
            let ways: Option<Vec<Dependency>> = areas_of_type[id].iter().map(|&area| self.reached(area)).collect();
            let mut ways = ways.unwrap_or_default();
            if ways.len() > 1 {
                self.need(std::mem::replace(&mut ways, vec![Dependency::AnyOf(id)]), Dependency::AnyOf(id));
            }
            for &script in kind.actions.iter().chain(&kind.on_enter) {
                places[script] = format!("in {}", any_room_of(kind));
                self.need(ways.first().copied(), Dependency::Script(script));
            }
        }
        places
    }

    fn link_scripts(&mut self) {
        let world = self.world;
        for (id, script) in world.scripts.entries() {
            let gains = script.effects().flat_map(|effect| &effect.meanings).filter_map(|effect| match *effect {
                Effect::Give(item) | Effect::Place(item) => Some(Dependency::Item(item)),
                Effect::Set(flag) => Some(Dependency::Flag(flag)),
                Effect::Counter(id, Change::Assign, Amount::Fixed(to)) if to == world.counters[id].start => None,
                Effect::Counter(counter, ..) => Some(Dependency::Counter(counter)),
                Effect::Win => Some(Dependency::Win),
                Effect::Remove(_) | Effect::Clear(_) | Effect::Go(_) | Effect::Lose => None,
            });
            for gain in gains {
                self.need([Dependency::Script(id)], gain);
            }
            let mut needs = self.lacking(script.then.iter().flat_map(|follow_up| &follow_up.when));
            needs.retain(|&need| !self.graph.contains_edge(Dependency::Script(id), need));
            needs.extend(self.lacking(&script.when));
            let rooms = required(&script.when).filter_map(|phrase| match phrase.meanings[..] {
                [Condition { negated: false, test: Test::In(room) }] => self.reached_room(room),
                _ => None,
            });
            needs.extend(rooms);
            needs.extend(script.effects().filter_map(|effect| match effect.meanings[0] {
                Effect::Counter(_, _, Amount::Counter(amount)) if self.is_changed[amount] => {
                    Some(Dependency::Counter(amount))
                }
                _ => None,
            }));
            self.need(needs, Dependency::Script(id));
        }
    }
}

fn destinations(world: &World, script: ScriptId) -> impl Iterator<Item = RoomId> {
    let effects = world.scripts[script].effects().flat_map(|effect| &effect.meanings);
    effects.filter_map(|effect| if let Effect::Go(room) = effect { Some(*room) } else { None })
}
