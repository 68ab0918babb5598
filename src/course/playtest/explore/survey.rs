//! The first look at a program, before anything is known of what its variables mean.
//!
//! It is a search by novelty: a game is followed further only if some variable has a value that it has not had at
//! that prompt before. That visits each room and takes each item about once.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::attempts::{Effort, expand};
use super::phrasebook::Phrasebook;
use super::tree::{NodeId, OPENING, Tree};
use super::view::View;
use super::words;
use crate::course::playtest::memory::{Text, Value, Variable};
use crate::course::playtest::wording::has_nonsense;

const MOST_NODES: usize = 70;
/// Prompts at which every phrase is tried. At later ones that is done only if nothing else works.
const THOROUGH_PROMPTS: usize = 12;
/// A counter has a new value every turn.
const MOST_NUMBERS: usize = 24;

#[derive(Default)]
struct Survey {
    varying: FxHashSet<Variable>,
    seen: FxHashSet<(Text, Option<Text>, Variable, Option<Value>)>,
    numbers: FxHashMap<Variable, FxHashSet<i64>>,
    prompts: FxHashSet<(Text, Option<Text>)>,
    tried_prompts: FxHashSet<Text>,
    searches_for_verbs: usize,
}

/// Returns the nodes at which commands were tried, each with what came of them.
pub(super) fn survey(tree: &mut Tree<'_>, book: &mut Phrasebook) -> Vec<(NodeId, Vec<NodeId>)> {
    let (mut survey, mut expanded) = (Survey::default(), Vec::new());
    let mut queue = VecDeque::from_iter(tree[OPENING].is_playing().then_some(OPENING));
    while let Some(id) = queue.pop_front().filter(|_| expanded.len() < MOST_NODES) {
        let effort = survey.effort_at(tree, book, id);
        let mut outcomes = expand(tree, book, id, effort);
        if outcomes.is_empty() && effort < Effort::Everything {
            outcomes = expand(tree, book, id, Effort::Everything);
        }
        for &next in &outcomes {
            survey.varying.extend(tree.changes(&tree[id], &tree[next]).iter().map(|change| change.variable.clone()));
        }
        survey.is_novel(tree, id);
        let is_worth_following = |next: &NodeId| tree[*next].is_playing() && !words::is_undoing(&tree[*next].typed);
        queue.extend(outcomes.iter().copied().filter(is_worth_following).filter(|&next| survey.is_novel(tree, next)));
        expanded.push((id, outcomes));
    }
    expanded
}

impl Survey {
    fn effort_at(&mut self, tree: &Tree<'_>, book: &Phrasebook, id: NodeId) -> Effort {
        if self.tried_prompts.insert(tree[id].place().clone()) && self.tried_prompts.len() <= THOROUGH_PROMPTS {
            return Effort::Everything;
        }
        let most = if book.actions.is_empty() { 4 } else { 1 };
        if self.searches_for_verbs < most && !View::of(tree, id, book).things.is_empty() {
            self.searches_for_verbs += 1;
            return Effort::Verbs;
        }
        Effort::Probing
    }

    fn is_novel(&mut self, tree: &Tree<'_>, id: NodeId) -> bool {
        let node = &tree[id];
        let mut is_novel = self.prompts.insert((node.place().clone(), node.pending.clone()));
        for variable in self.varying.iter().filter(|variable| !tree.noise.has(variable)) {
            let values = match node.memory().get(variable) {
                Some(Value::List(list)) => list.iter().map(|text| Some(Value::Text(text.clone()))).collect(),
                Some(&Value::Number(number)) => {
                    let numbers = self.numbers.entry(variable.clone()).or_default();
                    numbers.insert(number);
                    Vec::from_iter((numbers.len() <= MOST_NUMBERS).then_some(Some(Value::Number(number))))
                }
                value => vec![value.cloned()],
            };
            for value in
                values.into_iter().filter(|it| !it.as_ref().and_then(Value::text).is_some_and(|it| has_nonsense(it)))
            {
                is_novel |= self.seen.insert((node.place().clone(), node.pending.clone(), variable.clone(), value));
            }
        }
        is_novel
    }
}
