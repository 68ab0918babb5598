//! Sets of states as decision diagrams: one level for each slot, and equal parts stored once.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// A set of values for the slots from some level down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::proof::solve) struct StateSet(u32);

impl StateSet {
    pub const EMPTY: Self = Self(0);
    /// What is left below the last level of a state that is in the set.
    pub const END: Self = Self(1);
}

/// A value of the top slot, and what the slots below may then be.
pub(super) type DiagramEdge = (i32, StateSet);

pub(super) struct Diagrams {
    edges: Vec<DiagramEdge>,
    /// Where each set's edges start, and then where the last one's end.
    starts: Vec<u32>,
    unique: HashTable<StateSet>,
    unions: FxHashMap<(StateSet, StateSet), StateSet>,
    differences: FxHashMap<(StateSet, StateSet), StateSet>,
    /// Work done and not yet charged to the budget.
    pub work: u64,
}

impl Diagrams {
    pub fn new() -> Self {
        let (unions, differences) = Default::default();
        Self { edges: Vec::new(), starts: vec![0; 3], unique: HashTable::new(), unions, differences, work: 0 }
    }

    /// In order of value, and none leads to the empty set.
    pub fn edges(&self, set: StateSet) -> &[DiagramEdge] {
        edges_of(&self.edges, &self.starts, set)
    }

    pub fn make(&mut self, edges: &[DiagramEdge]) -> StateSet {
        self.work += 2 + edges.len() as u64 / 2;
        if edges.is_empty() {
            return StateSet::EMPTY;
        }
        let same = |&set: &StateSet| edges_of(&self.edges, &self.starts, set) == edges;
        let rehash = |&set: &StateSet| FxBuildHasher.hash_one(edges_of(&self.edges, &self.starts, set));
        let new = StateSet(self.starts.len() as u32 - 1);
        let set = *self.unique.entry(FxBuildHasher.hash_one(edges), same, rehash).or_insert(new).get();
        if set == new {
            self.edges.extend(edges);
            self.starts.push(self.edges.len() as u32);
            self.work += 1 + edges.len() as u64 / 2;
        }
        set
    }

    /// The set of one state, whose values are given from the top.
    pub fn singleton(&mut self, values: impl DoubleEndedIterator<Item = i32>) -> StateSet {
        values.rfold(StateSet::END, |below, value| self.make(&[(value, below)]))
    }

    pub fn contains(&self, set: StateSet, values: impl Iterator<Item = i32>) -> bool {
        values.into_iter().try_fold(set, |set, value| self.child(set, value)).is_some()
    }

    fn child(&self, set: StateSet, value: i32) -> Option<StateSet> {
        let edges = self.edges(set);
        edges.binary_search_by_key(&value, |&(value, _)| value).ok().map(|index| edges[index].1)
    }

    pub fn union(&mut self, one: StateSet, other: StateSet) -> StateSet {
        if one == other || other == StateSet::EMPTY {
            return one;
        }
        if one == StateSet::EMPTY {
            return other;
        }
        let key = if one.0 < other.0 { (one, other) } else { (other, one) };
        if let Some(&known) = self.unions.get(&key) {
            return known;
        }
        let mut edges = self.edges(one).to_vec();
        for index in 0..self.edges(other).len() {
            let edge = self.edges(other)[index];
            self.add(&mut edges, edge);
        }
        let union = self.make(&edges);
        self.unions.insert(key, union);
        union
    }

    /// Adds states to a set being built, and says whether any was new.
    pub fn add(&mut self, edges: &mut Vec<DiagramEdge>, (value, below): DiagramEdge) -> bool {
        match edges.binary_search_by_key(&value, |&(value, _)| value) {
            _ if below == StateSet::EMPTY => false,
            Ok(index) => {
                let union = self.union(edges[index].1, below);
                std::mem::replace(&mut edges[index].1, union) != union
            }
            Err(index) => {
                self.work += (edges.len() - index) as u64 / 64;
                edges.insert(index, (value, below));
                true
            }
        }
    }

    pub fn difference(&mut self, one: StateSet, other: StateSet) -> StateSet {
        if one == other || one == StateSet::EMPTY {
            return StateSet::EMPTY;
        }
        if other == StateSet::EMPTY {
            return one;
        }
        if let Some(&known) = self.differences.get(&(one, other)) {
            return known;
        }
        let mut edges = self.edges(one).to_vec();
        edges.retain_mut(|(value, below)| {
            *below = self.difference(*below, self.child(other, *value).unwrap_or(StateSet::EMPTY));
            *below != StateSet::EMPTY
        });
        let difference = self.make(&edges);
        self.differences.insert((one, other), difference);
        difference
    }
}

fn edges_of<'e>(edges: &'e [DiagramEdge], starts: &[u32], set: StateSet) -> &'e [DiagramEdge] {
    &edges[starts[set.0 as usize] as usize..starts[set.0 as usize + 1] as usize]
}
