//! Plays towards a full bag, once the room and the bag are known.
//!
//! A campaign always goes on from the game that holds the most. Among games with the same items it looks breadth
//! first, so it takes the nearest item next, and with the last item in hand it meets every ending.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use rustc_hash::{FxHashMap, FxHashSet};

use super::attempts::Effort;
use super::position::Taking;
use super::tree::{NodeId, OPENING};
use super::{Context, Exploration, words};
use crate::course::playtest::memory::{Difference, Text, Value, Variable};
use crate::course::playtest::wording;

/// Games with the same items, room and prompt that are told apart by their other variables.
const MOST_VARIANTS: usize = 5;
/// Nodes that are tried after the best games have run out, in case a one-way exit was taken too soon.
const PATIENCE: usize = 120;

pub(super) struct Plan<'p> {
    pub start: NodeId,
    /// Whether to go on from a turn that takes an item.
    pub allows: &'p dyn Fn(&[Taking]) -> bool,
    /// With this many items there is no need to look for a better route.
    pub enough: usize,
    /// How hard to look for more when the best games have run out.
    pub most_effort: Option<Effort>,
}

impl<'p> Plan<'p> {
    pub fn new(allows: &'p dyn Fn(&[Taking]) -> bool, enough: usize) -> Self {
        Self { start: OPENING, allows, enough, most_effort: None }
    }
}

#[derive(Default)]
pub(crate) struct Campaign {
    /// The games that held the most.
    pub best: Vec<NodeId>,
    pub endings: Vec<NodeId>,
    /// Nothing that was allowed is left untried.
    pub is_complete: bool,
}

type Layer = Vec<Taking>;
/// The most items first, then the set of items that was found first, then the fewest turns.
type Rank = (usize, Reverse<usize>, Reverse<usize>, Reverse<NodeId>);

#[derive(Default)]
struct Frontier {
    open: BinaryHeap<Rank>,
    layers: FxHashMap<Layer, usize>,
    variants: FxHashMap<(usize, Context), Vec<NodeId>>,
    values: FxHashSet<(usize, Context, Variable, Value)>,
    /// Variables beside the room and the bag that a command has set. Their combinations are not all tried.
    levers: FxHashSet<Variable>,
}

impl Exploration<'_> {
    pub(super) fn campaign(&mut self, plan: &Plan<'_>) -> Campaign {
        let (mut frontier, mut campaign) = (Frontier::default(), Campaign::default());
        let (mut best_layer, mut effort, mut patience) = ((0, Reverse(usize::MAX)), None, PATIENCE);
        frontier.admit(self, plan.start);
        while !self.tree.is_exhausted() {
            let next = frontier.open.peek().map(|&(items, layer, _, Reverse(id))| ((items, layer), id));
            let has_enough = next.is_none_or(|(layer, _)| layer < best_layer)
                && best_layer.0 >= plan.enough
                && (plan.most_effort.is_none() || !self.is_cut_off(&campaign));
            let outcomes = match next {
                Some((layer, id)) if layer >= best_layer || campaign.best.is_empty() => {
                    if layer > best_layer {
                        (best_layer, effort, patience) = (layer, None, PATIENCE);
                        campaign.best.clear();
                    }
                    frontier.open.pop();
                    campaign.best.push(id);
                    self.outcomes(id, None)
                }
                _ if effort < plan.most_effort && !self.is_won_among(&campaign) => {
                    effort = Some(if effort.is_none() { Effort::Usual } else { Effort::Everything });
                    self.try_harder(&campaign.best, effort)
                }
                Some((_, id)) if !has_enough && patience > 0 => {
                    patience -= 1;
                    frontier.open.pop();
                    self.outcomes(id, None)
                }
                _ => {
                    campaign.is_complete = (next.is_none() || has_enough) && frontier.levers.len() < 2;
                    break;
                }
            };
            for id in outcomes {
                let (node, position) = (&self.tree[id], &self.positions[id]);
                let is_allowed = position.just_taken == 0 || (plan.allows)(&position.takings);
                if position.mistake.is_some() || words::is_undoing(&node.typed) || self.is_cheat(id) {
                    continue;
                }
                if node.is_over || self.has_restarted(id) {
                    campaign.endings.push(id);
                } else if is_allowed && node.is_playing() && !wording::is_quitting(&node.typed) {
                    frontier.admit(self, id);
                }
            }
        }
        campaign
    }

    /// The best games have not won, and a one-way exit keeps them from some room, where more items may lie.
    fn is_cut_off(&self, campaign: &Campaign) -> bool {
        let reached: FxHashSet<&Text> = campaign.best.iter().map(|&id| &self.positions[id].room).collect();
        let mut walks = self.exits().filter(|it| self.tree[it.node].is_playing());
        walks.any(|it| !reached.contains(it.from)) && !self.is_won_among(campaign)
    }

    /// Tries more commands in one game of each room and prompt.
    fn try_harder(&mut self, games: &[NodeId], effort: Option<Effort>) -> Vec<NodeId> {
        let latest: BTreeMap<Context, NodeId> = games.iter().map(|&id| (self.context(id), id)).collect();
        latest.into_values().flat_map(|id| self.outcomes(id, effort)).collect()
    }
}

impl Frontier {
    fn note_levers(&mut self, exploration: &Exploration<'_>, id: NodeId) {
        let (tree, positions) = (&exploration.tree, &exploration.positions);
        let Some(parent) = tree[id].parent.filter(|_| tree[id].depth > tree[exploration.start].depth) else { return };
        if positions[parent].room == positions[id].room && positions[id].just_taken == 0 {
            let is_set = |it: &Difference<'_>| {
                it.is_one_more() || it.new.and_then(Value::text).is_some_and(|it| &**it == "True")
            };
            let changes = tree.changes(&tree[parent], &tree[id]).into_iter().filter(is_set).map(|it| it.variable);
            self.levers.extend(changes.filter(|it| !it.parts().any(words::is_for_the_past)).cloned());
        }
    }

    fn admit(&mut self, exploration: &Exploration<'_>, id: NodeId) {
        let (tree, position) = (&exploration.tree, &exploration.positions[id]);
        let mut items: Layer =
            position.takings.iter().map(|it| Taking { name: Text::default(), ..it.clone() }).collect();
        items.sort();
        let (count, next_layer) = (items.len(), self.layers.len());
        let layer = *self.layers.entry(items).or_insert(next_layer);
        let context = exploration.context(id);
        self.note_levers(exploration, id);
        let variants = self.variants.entry((layer, context.clone())).or_default();
        if let Some(&first) = variants.first() {
            // A move may only have counted a turn or marked a room as visited. Any other command was meant to do something.
            let is_action = tree[id].parent.is_some_and(|parent| exploration.positions[parent].room == position.room);
            let differences = tree.changes(&tree[first], &tree[id]);
            let mut is_novel = false;
            for change in differences.iter().filter(|it| Some(it.variable) != exploration.roles.bag_variable()) {
                let is_plain_record =
                    change.variable.parts().any(words::is_for_the_past) || matches!(change.new, Some(Value::Number(_)));
                let value = change.new.cloned().unwrap_or(Value::Number(0));
                is_novel |= (is_action || !is_plain_record)
                    && self.values.insert((layer, context.clone(), change.variable.clone(), value));
            }
            if !is_novel || variants.len() >= MOST_VARIANTS * if is_action { 4 } else { 1 } {
                return;
            }
        }
        variants.push(id);
        self.open.push((count, Reverse(layer), Reverse(tree[id].depth), Reverse(id)));
    }
}
