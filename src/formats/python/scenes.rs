//! Asks what a program can do in a given room with given items.

use std::cell::Cell;

use ruff_python_ast::ModModule;
use rustc_hash::FxHashSet;

use super::columns::Column;
use super::map::Map;
use super::trace::{self, Scene, Stage, Touch, Trace};
use super::value::{Atom, Text};
use super::words;
use crate::game::model::Span;

pub(super) struct Scenes<'p> {
    module: &'p ModModule,
    pub map: &'p Map,
    pub start: usize,
    pub stage: Stage,

    /// The loops around the one that is taken for the game's.
    outer_loops: Vec<Span>,
    links_objects: bool,
    /// What all the scenes together may still do. It is 0 once one of them has been cut short.
    work_left: Cell<usize>,
}

impl<'p> Scenes<'p> {
    pub fn new(module: &'p ModModule, setup: &Trace, map: &'p Map, start: usize, items: &Column) -> Self {
        let is_place = |atom: &Atom| {
            map.listed_room(atom).is_some() || atom.text().is_some_and(|it| words::direction(&it.text).is_some())
        };
        // A list of visited rooms grows as the bag does, but its first entry gives it away.
        let takings: Vec<&Touch> = (setup.additions.iter())
            .filter(|addition| !addition.value.atoms().iter().any(is_place))
            .filter(|addition| map.room(&Atom::Object(addition.object)).is_none())
            .collect();
        let branches: FxHashSet<u32> = takings.iter().map(|taking| taking.branch).collect();
        let counts_items = |name: &str, branch| {
            let is_other = words::words(name).iter().any(|word| word.starts_with("turn") || word.starts_with("move"));
            words::item_score(name) > 0 || (branches.contains(branch) && !is_other)
        };
        let counters = setup.steps.iter().filter(|(name, _, _, branch)| counts_items(name, branch));
        let moves: Vec<&Touch> =
            setup.probes.iter().filter(|it| map.room(&Atom::Object(it.object)).is_some()).collect();
        let around_takings: FxHashSet<_> = takings.iter().flat_map(|taking| &taking.loops).collect();
        let around_moves = moves.iter().find(|probe| !probe.loops.is_empty()).or(takings.first());
        let around_moves = around_moves.map_or(&[][..], |touch| &touch.loops);
        let depth = around_moves.iter().rposition(|span| around_takings.contains(span)).unwrap_or(0);
        let mut outer_loops: Vec<Span> = around_moves.iter().take(depth + 1).copied().collect();
        let tables = map.rooms.iter().filter_map(|room| room.table.or(room.record));
        let stage = Stage {
            tables: tables.map(|id| setup.objects[id].span).collect(),
            exits: map.rooms.iter().flat_map(|room| &room.exits).map(|exit| exit.written).collect(),
            bags: takings.iter().map(|taking| setup.objects[taking.object].span).collect(),
            counters: counters.take(16).map(|(name, first, step, _)| (name.clone(), *first, *step)).collect(),
            stock: items.holder.map(|id| &setup.objects[id]).filter(|dict| dict.shrinks).map(|dict| dict.span),
            game_loop: outer_loops.pop(),
        };

        Self {
            module,
            map,
            start,
            stage,
            outer_loops,
            links_objects: map.links_objects(&setup.objects),
            work_left: Cell::new(12 * trace::allowance(module)),
        }
    }

    /// Takes the next loop out for the game's, since the last may only have been asking until it got an answer.
    pub fn widen(&mut self) -> bool {
        self.outer_loops.pop().inspect(|&outer| self.stage.game_loop = Some(outer)).is_some()
    }

    pub fn trace(&self, room: usize, held: &[Text], at_hand: &[Text]) -> Trace {
        let (start, room) = (&self.map.rooms[self.start], &self.map.rooms[room]);
        let name = Atom::Text(room.name.clone());
        let records = start.record.zip(room.record).map(|(start, room)| (Atom::Object(start), Atom::Object(room)));
        let numbers = start.number.zip(room.number).map(|(start, room)| (Atom::Int(start), Atom::Int(room)));
        let linked = room.record.filter(|_| self.links_objects).map(Atom::Object);
        let target = linked.or(room.number.map(Atom::Int)).unwrap_or_else(|| name.clone());
        let replaces = std::iter::once((Atom::Text(start.name.clone()), name)).chain(records).chain(numbers).collect();
        let scene = Scene { stage: &self.stage, target, replaces, held, at_hand };
        let trace = trace::trace(self.module, Some(&scene), self.work_left.get().min(trace::allowance(self.module)));
        self.work_left.set(if trace.is_partial { 0 } else { self.work_left.get().saturating_sub(trace.work) });
        trace
    }

    /// Whether the work ran out, so that nothing can be concluded from the scenes.
    pub fn is_exhausted(&self) -> bool {
        self.work_left.get() == 0
    }
}
