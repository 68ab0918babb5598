//! Rules applied to whole sets of states, once or until nothing is added.
//!
//! Closure is by saturation (Ciardo, Lüttgen and Siminiceanu): each part of a diagram is closed under the rules that
//! touch nothing above it before it is used, so the large half-finished sets of a breadth-first search never arise.

use rustc_hash::FxHashMap;

use super::diagram::{DiagramEdge, Diagrams, StateSet};
use super::probe::SlotAccess;
use crate::proof::solve::{Budget, Exhausted};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Traversal {
    Forward,
    Backward,
}

/// What a group of rules does from some level down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct RelationNode(u32);

impl RelationNode {
    const UNCHANGED: Self = Self(u32::MAX);
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Branches {
    level: usize,
    /// As (from, to, what happens below), in order.
    arcs: Vec<(i32, i32, RelationNode)>,
    /// The rules of the group that leave this level alone.
    skipping: Option<RelationNode>,
}

#[derive(Default)]
pub(super) struct Relation {
    parts: Vec<Branches>,
    known_parts: FxHashMap<Branches, RelationNode>,
    /// The rules that are applied until they add nothing, by the first level that they touch.
    by_top_level: Vec<Option<RelationNode>>,
    images: FxHashMap<(StateSet, RelationNode), StateSet>,
    closures: FxHashMap<StateSet, StateSet>,
}

/// Rules that are applied once.
#[derive(Clone, Copy)]
pub(super) struct SingleStep(Option<RelationNode>);

impl Relation {
    /// Each rule is its touches in order, with levels in the place of slots.
    pub fn repeating(rules: Vec<&[SlotAccess]>, heading: Traversal) -> Self {
        let mut relation = Self::default();
        let SingleStep(mut next) = relation.step(rules, heading);
        while let Some(part) = next.filter(|&part| part != RelationNode::UNCHANGED) {
            let Branches { level, skipping, .. } = relation.parts[part.0 as usize];
            relation.by_top_level.resize(level + 1, None);
            relation.by_top_level[level] = Some(part);
            next = skipping;
        }
        relation
    }

    pub fn step(&mut self, mut rules: Vec<&[SlotAccess]>, heading: Traversal) -> SingleStep {
        rules.sort();
        rules.dedup();
        SingleStep(self.build(&rules, heading))
    }

    /// Merges sorted rules into a tree, sharing equal tails.
    fn build(&mut self, rules: &[&[SlotAccess]], heading: Traversal) -> Option<RelationNode> {
        let ended = rules.iter().take_while(|rule| rule.is_empty()).count();
        let mut skipping = (ended > 0).then_some(RelationNode::UNCHANGED);
        for at_level in rules[ended..].chunk_by(|one, other| one[0].slot == other[0].slot).rev() {
            let mut arcs = Vec::new();
            for alike in at_level.chunk_by(|one, other| one[0] == other[0]) {
                let tails: Vec<&[SlotAccess]> = alike.iter().map(|rule| &rule[1..]).collect();
                let below = self.build(&tails, heading)?;
                let SlotAccess { before, after, .. } = &alike[0][0];
                arcs.extend(before.iter().map(|&from| match (after.unwrap_or(from), heading) {
                    (to, Traversal::Forward) => (from, to, below),
                    (to, Traversal::Backward) => (to, from, below),
                }));
            }
            arcs.sort_unstable();
            let branches = Branches { level: at_level[0][0].slot, arcs, skipping };
            skipping = Some(*self.known_parts.entry(branches).or_insert_with_key(|branches| {
                self.parts.push(branches.clone());
                RelationNode(self.parts.len() as u32 - 1)
            }));
        }
        skipping
    }

    /// The states any number of the repeating rules away, none included.
    pub fn close(
        &mut self,
        set: StateSet,
        diagrams: &mut Diagrams,
        budget: &mut Budget<'_>,
    ) -> Result<StateSet, Exhausted> {
        Application { relation: self, diagrams, budget }.closure(set, 0)
    }

    /// From a closed set, the states one rule of the step away and then any number of the repeating rules.
    pub fn after(
        &mut self,
        SingleStep(step): SingleStep,
        set: StateSet,
        diagrams: &mut Diagrams,
        budget: &mut Budget<'_>,
    ) -> Result<StateSet, Exhausted> {
        step.map_or(Ok(StateSet::EMPTY), |part| Application { relation: self, diagrams, budget }.image(set, 0, part))
    }
}

struct Application<'a, 'p> {
    relation: &'a mut Relation,
    diagrams: &'a mut Diagrams,
    budget: &'a mut Budget<'p>,
}

impl Application<'_, '_> {
    fn closure(&mut self, set: StateSet, level: usize) -> Result<StateSet, Exhausted> {
        if set == StateSet::EMPTY || set == StateSet::END {
            return Ok(set);
        }
        if let Some(&known) = self.relation.closures.get(&set) {
            return Ok(known);
        }
        let mut edges = self.diagrams.edges(set).to_vec();
        for (_, below) in &mut edges {
            *below = self.closure(*below, level + 1)?;
        }
        let closed = self.close_level(edges, level)?;
        self.relation.closures.insert(set, closed);
        Ok(closed)
    }

    /// The image of a closed set, closed in its turn.
    fn image(&mut self, set: StateSet, level: usize, part: RelationNode) -> Result<StateSet, Exhausted> {
        if set == StateSet::EMPTY || part == RelationNode::UNCHANGED {
            return Ok(set);
        }
        if let Some(&known) = self.relation.images.get(&(set, part)) {
            return Ok(known);
        }
        let Branches { level: first_touched, skipping, .. } = self.relation.parts[part.0 as usize];
        let passing_down = if level < first_touched { Some(part) } else { skipping };
        let mut edges = Vec::new();
        for index in 0..self.diagrams.edges(set).len() {
            let (value, below) = self.diagrams.edges(set)[index];
            if let Some(part) = passing_down {
                let image = self.image(below, level + 1, part)?;
                self.diagrams.add(&mut edges, (value, image));
            }
            if level == first_touched {
                self.follow_arcs((value, below), level, part, &mut edges, |_| {})?;
            }
        }
        self.diagrams.work += self.diagrams.edges(set).len() as u64 / 2;
        let image = self.close_level(edges, level)?;
        self.relation.images.insert((set, part), image);
        Ok(image)
    }

    /// Applies the rules that start at this level until they add nothing. All below it is closed already.
    fn close_level(&mut self, mut edges: Vec<DiagramEdge>, level: usize) -> Result<StateSet, Exhausted> {
        if let Some(&Some(part)) = self.relation.by_top_level.get(level) {
            let mut pending: std::collections::BTreeSet<i32> = edges.iter().map(|&(value, _)| value).collect();
            while let Some(value) = pending.pop_last() {
                let edge = edges[edges.partition_point(|&(other, _)| other < value)];
                self.follow_arcs(edge, level, part, &mut edges, |grown| _ = pending.insert(grown))?;
            }
        }
        let set = self.diagrams.make(&edges);
        self.budget.spend(std::mem::take(&mut self.diagrams.work))?;
        Ok(set)
    }

    fn follow_arcs(
        &mut self,
        (value, below): DiagramEdge,
        level: usize,
        part: RelationNode,
        edges: &mut Vec<DiagramEdge>,
        mut on_growth: impl FnMut(i32),
    ) -> Result<(), Exhausted> {
        let arcs = &self.relation.parts[part.0 as usize].arcs;
        let matching = arcs.partition_point(|arc| arc.0 < value)..arcs.partition_point(|arc| arc.0 <= value);
        self.budget.spend(matching.len() as u64)?;
        for index in matching {
            let (_, to, rest) = self.relation.parts[part.0 as usize].arcs[index];
            let image = self.image(below, level + 1, rest)?;
            if self.diagrams.add(edges, (to, image)) {
                on_growth(to);
            }
        }
        Ok(())
    }
}
