//! Follows constants through a program, to see what it builds and which statements it can reach.
//!
//! Nothing is run. Whatever the player types is unknown, so both sides of a test on it are followed. With no
//! [`Scene`], the trace shows the map as it is set up. With one, it shows what the program can do once the player
//! stands in a given room with given items, and comparing scenes shows where the game ends and what it waits for.

mod builtins;
mod calls;
mod expressions;
mod objects;
mod operators;
mod statements;

use ruff_python_ast::{ModModule, Parameters};
use rustc_hash::{FxHashMap, FxHashSet};

use super::value::{Atom, Object, ObjectId, Shape, Text, Value};
use crate::game::model::Span;

/// The parts of a program that a [`Scene`] takes over, as found by a trace without one.
#[derive(Debug, Default)]
pub(super) struct Stage {
    /// The tables of exits, and the places where their values were written.
    pub tables: FxHashSet<Span>,
    pub exits: FxHashSet<Span>,
    /// Where the containers that hold the player's items are made.
    pub bags: FxHashSet<Span>,
    /// Variables that count the items: each one's name, first value and step.
    pub counters: Vec<(String, i64, i64)>,
    /// Where the dict is made that loses an entry for each item taken.
    pub stock: Option<Span>,
    pub game_loop: Option<Span>,
}

/// Every exit leads to one room, and from then on the bag holds certain items.
pub(super) struct Scene<'s> {
    pub stage: &'s Stage,
    /// What reading an exit gives.
    pub target: Atom,
    /// Ways to name the start, each with the same way to name the room of the scene.
    pub replaces: Vec<(Atom, Atom)>,
    pub held: &'s [Text],
    /// The items of this room, which the player may be just about to take.
    pub at_hand: &'s [Text],
}

/// Something that happened to an object, inside these `while` loops, outermost first.
#[derive(Debug)]
pub(super) struct Touch {
    pub object: ObjectId,
    pub value: Value,
    pub loops: Vec<Span>,
    pub branch: u32,
    pub time: usize,
}

#[derive(Debug, Default)]
pub(super) struct Trace {
    pub objects: Vec<Object>,
    /// Each statement that can be reached, and how soon.
    pub reached: FxHashMap<Span, usize>,
    /// Those of them that leave the game loop.
    pub stops: FxHashSet<Span>,
    /// Tests that looked at the bag.
    pub bag_tests: Vec<Span>,
    /// Look-ups with a key that the player typed.
    pub probes: Vec<Touch>,
    /// Additions to a container during play.
    pub additions: Vec<Touch>,
    /// Those of them that are a literal, as in `bag.append('Sword')`.
    pub gifts: Vec<Text>,
    /// Steps of one up or down during play: the variable, its first value, the step and the branch.
    pub steps: Vec<(String, i64, i64, u32)>,
    /// What variables held before play changed them.
    pub overwritten: Vec<Atom>,
    /// Keys that were looked up with `[]`, where, and whether they were there.
    pub lookups: Vec<(ObjectId, Text, bool)>,
    /// Variables that were given a string, in order.
    pub constants: Vec<(String, Text)>,
    pub work: usize,
    /// The work allowed ran out, so more may be reachable.
    pub is_partial: bool,
}

/// The work that one trace of a program may do.
pub(super) fn allowance(module: &ModModule) -> usize {
    200_000 + 2 * usize::from(module.range.len())
}

pub(super) fn trace(module: &ModModule, scene: Option<&Scene<'_>>, work: usize) -> Trace {
    let mut tracer = Tracer { scene, work, frames: vec![Frame::default()], ..Tracer::default() };
    tracer.block(&module.body);
    if !tracer.has_asked {
        tracer.call_the_uncalled();
    }
    Trace { work: tracer.time, ..tracer.trace }
}

#[derive(Default)]
struct Frame<'a> {
    variables: FxHashMap<&'a str, Value>,
    /// The frame in which the function was defined.
    parent: Option<usize>,
    /// Names declared `global` or `nonlocal`, and the frames that own them.
    borrowed: Vec<(&'a str, usize)>,
    returned: Value,
}

#[derive(Clone, Copy)]
struct Function<'a> {
    parameters: Option<&'a Parameters>,
    body: calls::Body<'a>,
    span: Span,
    frame: usize,
    binding: calls::Binding,
    was_called: bool,
}

/// The game loop, while the trace is inside it.
struct GameLoop<'a> {
    frame: usize,
    /// The loops of any kind that are open, this one included.
    depth: usize,
    /// The calls that are open at its start.
    calls: usize,
    /// The variables of its condition.
    watched: Vec<&'a str>,
}

#[derive(Default)]
struct Tracer<'a> {
    scene: Option<&'a Scene<'a>>,
    trace: Trace,
    frames: Vec<Frame<'a>>,
    frame: usize,
    functions: Vec<Function<'a>>,
    /// Each function that is being followed, and its call.
    calls: Vec<(Span, Span)>,
    /// Old values of variables, to undo one branch before following the next.
    journal: Vec<(usize, &'a str, Option<Value>)>,
    branch: u32,
    branches: u32,
    while_loops: Vec<Span>,
    loop_depth: usize,
    game_loop: Option<GameLoop<'a>>,
    /// The player has left the start, so the scene's bag applies.
    has_moved: bool,
    has_asked: bool,
    /// The expression being followed never returns.
    has_exited: bool,
    bag_reads: usize,
    depth: usize,
    time: usize,
    work: usize,
}

impl<'a> Tracer<'a> {
    const DEEPEST: usize = 200;

    /// Whether there is work left for this much more.
    fn spend(&mut self, work: usize) -> bool {
        self.time += work;
        self.trace.is_partial |= self.time > self.work;
        !self.trace.is_partial
    }

    /// Follows something nested, unless it is too deep or the work has run out.
    fn nested<T>(&mut self, follow: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.depth >= Self::DEEPEST || !self.spend(1) {
            return None;
        }
        self.depth += 1;
        let result = follow(self);
        self.depth -= 1;
        Some(result)
    }

    fn reach(&mut self, span: Span) {
        self.trace.reached.entry(span).or_insert(self.time);
    }

    fn touch(&self, object: ObjectId, value: Value) -> Touch {
        Touch { object, value, loops: self.while_loops.clone(), branch: self.branch, time: self.time }
    }

    fn new_object(&mut self, shape: Shape, span: Span) -> ObjectId {
        self.spend(2);
        self.trace.objects.push(Object::new(shape, span, self.branch));
        self.trace.objects.len() - 1
    }

    /// The frame that has a variable, looking outwards from `frame`.
    fn owner(&self, name: &str, frame: Option<usize>) -> Option<usize> {
        std::iter::successors(frame, |&frame| self.frames[frame].parent)
            .find(|&frame| self.frames[frame].variables.contains_key(name))
    }

    fn variable(&self, name: &str) -> Option<&Value> {
        self.frames[self.owner(name, Some(self.frame))?].variables.get(name)
    }

    fn bind(&mut self, name: &'a str, value: Value) {
        let borrowed = self.frames[self.frame].borrowed.iter().find(|(borrowed, _)| *borrowed == name);
        let frame = borrowed.map_or(self.frame, |&(_, frame)| frame);
        if let Some(object) = value.object().map(|id| &mut self.trace.objects[id]).filter(|it| it.label.is_empty()) {
            name.clone_into(&mut object.label);
        }
        if let Some(text) = value.text().filter(|_| self.scene.is_none()) {
            self.trace.constants.push((name.to_owned(), text.clone()));
        }
        if let Some(old) = self.frames[frame].variables.get(name).cloned() {
            self.note_overwrite(&old, &value);
        }
        let old = self.frames[frame].variables.insert(name, value);
        self.journal.push((frame, name, old));
    }

    fn note_overwrite(&mut self, old: &Value, new: &Value) {
        match self.scene {
            None if self.has_asked && old != new && (new.only().is_none() || !self.while_loops.is_empty()) => {
                self.trace.overwritten.extend(old.only().cloned());
            }
            None => {}
            Some(scene) => {
                let is_move = |(start, room): &(Atom, Atom)| old.may_be(start) && new.may_be(room);
                self.has_moved |= self.has_asked && scene.replaces.iter().any(is_move);
            }
        }
    }

    /// Follows `count` alternatives from the same state. Afterwards a variable may hold what any of them left in it.
    fn alternatives<T>(&mut self, count: usize, mut follow: impl FnMut(&mut Self, usize) -> T) -> Vec<T> {
        let (outer, mark, frames) = (self.branch, self.journal.len(), self.frames.len());
        let mut changed: FxHashMap<(usize, &'a str), (Value, usize)> = FxHashMap::default();
        let mut results = Vec::with_capacity(count);
        let mut exits = 0;
        for index in 0..count {
            self.branches += 1;
            self.branch = self.branches;
            results.push(follow(self, index));
            exits += usize::from(std::mem::take(&mut self.has_exited));
            self.spend(self.journal.len() - mark);
            let mut seen = FxHashSet::default();
            for (frame, name, old) in self.journal.drain(mark..).rev().filter(|&(frame, ..)| frame < frames) {
                let variables = &mut self.frames[frame].variables;
                let new = match old {
                    Some(old) => variables.insert(name, old),
                    None => variables.remove(name),
                };
                if seen.insert((frame, name)) {
                    let (value, setters) = changed.entry((frame, name)).or_default();
                    value.join(new.unwrap_or_default());
                    *setters += 1;
                }
            }
        }
        (self.branch, self.has_exited) = (outer, exits == count);
        for ((frame, name), (new, setters)) in changed {
            let old = self.frames[frame].variables.get(name).cloned();
            let mut value = old.clone().filter(|_| setters < count).unwrap_or_default();
            value.join(new);
            self.frames[frame].variables.insert(name, value);
            self.journal.push((frame, name, old));
        }
        results
    }

    /// Where a value may be the room of the scene, or else the start or nothing known, the move has happened.
    fn settled(&self, mut value: Value) -> Value {
        for (start, room) in self.scene.iter().flat_map(|scene| &scene.replaces) {
            if value.atoms().len() > 1 && value.may_be(room) {
                value.retain(|atom| atom == room || (atom != start && !matches!(atom, Atom::None | Atom::Unknown)));
            }
        }
        value
    }

    /// The items that the scene has put in the bag so far.
    fn held(&mut self) -> &'a [Text] {
        self.bag_reads += 1;
        self.scene.filter(|_| self.has_moved).map_or(&[], |scene| scene.held)
    }

    /// The value of a variable or field that counts the items.
    fn counter(&mut self, name: &str) -> Option<Value> {
        let (_, first, step) = self.scene?.stage.counters.iter().find(|(counter, ..)| counter == name)?;
        Some(Atom::Int(first.saturating_add(step * self.held().len() as i64)).into())
    }

    fn stop(&mut self, span: Span) {
        if self.game_loop.is_some() || self.scene.is_some_and(|scene| scene.stage.game_loop.is_none()) {
            // One function may serve both for quitting and for losing, so each call that leads here counts too.
            let calls = self.calls.iter().skip(self.game_loop.as_ref().map_or(0, |game| game.calls));
            self.trace.stops.extend(calls.map(|&(_, call)| call).chain([span]));
        }
    }
}
