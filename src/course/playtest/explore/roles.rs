//! Which variable says where the player is, and which says what the player holds.

use std::collections::{BTreeMap, BTreeSet};

use super::tree::{Node, NodeId, Tree};
use super::{view, words};
use crate::course::playtest::memory::{self, Difference, Text, Value, Variable};
use crate::course::playtest::wording::{self, has_nonsense, mentions};
use crate::formats::python::is_placeholder;

#[derive(Debug, Default)]
pub(crate) struct Roles {
    /// One variable, or two coordinates. None where the player was never seen to move.
    pub room: Vec<Variable>,
    pub bag: Bag,
}

#[derive(Debug, Default)]
pub(crate) enum Bag {
    List(Variable),
    Count(Variable),
    /// A variable for each item, which changes once.
    Flags(BTreeSet<Variable>),
    #[default]
    Unknown,
}

/// The turns in which one variable changed.
type History<'t> = Vec<(&'t Node, &'t Node, Difference<'t>)>;

impl Roles {
    /// `turns` are the nodes that differ from their parents.
    pub fn infer(tree: &Tree<'_>, turns: impl Iterator<Item = NodeId>) -> Self {
        let mut histories = BTreeMap::<&Variable, History<'_>>::new();
        for after in
            turns.map(|id| &tree[id]).filter(|it| !wording::is_quitting(&it.typed) && !words::is_undoing(&it.typed))
        {
            let Some(before) = after.parent.map(|parent| &tree[parent]) else { continue };
            for change in memory::changes(before.memory(), after.memory()) {
                if change.variable.is_position_in_code() || !tree.noise.has(change.variable) {
                    histories.entry(change.variable).or_default().push((before, after, change));
                }
            }
        }
        let room = room_variables(&histories);
        let rooms = room.iter().flat_map(|it| &histories[it]).flat_map(|(_, _, it)| [it.old, it.new]);
        let rooms: BTreeSet<Text> = rooms.filter_map(|value| value?.text().cloned()).collect();
        histories
            .retain(|it, _| !room.contains(it) && !it.is_position_in_code() && !it.parts().any(words::is_for_the_past));
        let bag =
            list_bag(&histories, &rooms).or_else(|| count_bag(&histories, &room)).or_else(|| flag_bag(&histories));
        Self { room, bag: bag.unwrap_or_default() }
    }

    pub fn room_at(&self, node: &Node) -> Option<Text> {
        let labels: Option<Vec<Text>> = self.room.iter().map(|it| node.memory().get(it)?.label()).collect();
        match &labels?[..] {
            [] => None,
            [name] => Some(name.clone()),
            coordinates => Some(format!("({})", coordinates.join(", ")).into()),
        }
    }

    /// The names of the items that a turn put in the bag. An item whose name cannot be told has none.
    pub fn taken(&self, held_before: Option<&Value>, before: &Node, after: &Node) -> Vec<Option<Text>> {
        let changes = || memory::changes(before.memory(), after.memory());
        match (&self.bag, held_before, self.held(after)) {
            (Bag::List(_), Some(Value::List(old)), Some(Value::List(new))) if old == new => {
                counted_apart(&changes(), before, after)
            }
            (Bag::List(_), Some(Value::List(old)), Some(Value::List(new))) => {
                memory::beyond(new, old).into_iter().map(Some).collect()
            }
            (Bag::Count(_), Some(Value::Number(old)), Some(Value::Number(new))) if new > old => {
                vec![changes().iter().find_map(name_removed)]
            }
            (Bag::Flags(flags), ..) => {
                let raised: Vec<_> = changes().into_iter().filter(|change| flags.contains(change.variable)).collect();
                let name = || raised.iter().find_map(name_removed).or_else(|| raised.iter().find_map(name_of_flag));
                Vec::from_iter((!raised.is_empty()).then(name))
            }
            _ => Vec::new(),
        }
    }

    pub fn bag_variable(&self) -> Option<&Variable> {
        if let Bag::List(variable) | Bag::Count(variable) = &self.bag { Some(variable) } else { None }
    }

    pub fn held<'n>(&self, node: &'n Node) -> Option<&'n Value> {
        node.memory().get(self.bag_variable()?)
    }
}

fn room_variables(histories: &BTreeMap<&Variable, History<'_>>) -> Vec<Variable> {
    let scores = histories.iter().filter_map(|(&variable, history)| Some((room_score(variable, history)?, variable)));
    let mut scores: Vec<_> = scores.collect();
    scores.sort_by_key(|&(score, _)| std::cmp::Reverse(score));
    let Some(&(_, best)) = scores.first() else { return Vec::new() };
    let is_number =
        |variable: &Variable| histories[variable].iter().all(|(.., it)| matches!(it.new, Some(Value::Number(_))));
    let changes_with_best = |other: &Variable| {
        histories[other].iter().any(|(_, it, _)| histories[best].iter().any(|own| std::ptr::eq(own.1, *it)))
    };
    let mut others = scores.iter().skip(1).map(|&(_, other)| other);
    let coordinate = others.find(|other| is_number(best) && is_number(other) && !changes_with_best(other));
    std::iter::once(best).chain(coordinate).cloned().collect()
}

/// A room has many values, goes back to earlier ones, and follows from the last room and the direction.
fn room_score(variable: &Variable, history: &History<'_>) -> Option<i32> {
    let steps: Vec<(Text, Text, &Node)> =
        history.iter().filter_map(|&(_, after, it)| Some((it.old?.label()?, it.new?.label()?, after))).collect();
    let moves = || steps.iter().filter_map(|(from, to, after)| Some(((from, words::direction_in(&after.typed)?), to)));
    let (exits, ways): (BTreeSet<_>, BTreeSet<_>) = (moves().collect(), moves().map(|(way, _)| way).collect());
    let values: BTreeSet<&Text> = steps.iter().flat_map(|(from, to, _)| [from, to]).collect();
    let goes_back = steps.iter().any(|(from, to, _)| steps.iter().any(|other| (&other.0, &other.1) == (to, from)));
    let records = view::names_of_records(history.first()?.0.memory());
    let is_mostly = |count: usize, all: usize| 2 * count > all;
    let is_in_a_map = is_mostly(values.iter().filter(|it| records.contains(&****it)).count(), values.len());
    let is_shown = is_mostly(steps.iter().filter(|(_, to, after)| mentions(&after.text, to)).count(), steps.len());
    let is_number = matches!(history[0].2.new, Some(Value::Number(_)));
    let is_named_so = words::is_for_rooms(variable.key());
    let is_possible = !steps.is_empty()
        && 4 * ways.len() >= 3 * exits.len()
        && (!exits.is_empty() || (goes_back && values.len() > 2 && !variable.is_line_number()) || is_in_a_map)
        && (goes_back || !is_number)
        && (goes_back || is_in_a_map || is_named_so || values.len() > 2);
    let signs = [(is_in_a_map, 6), (goes_back, 4), (is_shown, 2), (is_named_so, 2)];
    let doubts = [(variable.is_position_in_code(), -2), (words::is_for_the_past(variable.key()), -10)];
    let weights = signs.into_iter().chain(doubts).filter(|&(holds, _)| holds).map(|(_, weight)| weight);
    // A room may have several lines that ask, so there are always more of those.
    let size = if variable.is_line_number() { 0 } else { 2 * values.len() as i32 };
    is_possible.then(|| size + weights.sum::<i32>())
}

/// The list that gains the most names and seldom loses one.
fn list_bag(histories: &BTreeMap<&Variable, History<'_>>, rooms: &BTreeSet<Text>) -> Option<Bag> {
    let score = |(&variable, history): (&&Variable, &History<'_>)| {
        let lists = history.iter().filter_map(|(.., change)| Some((change.old?.list()?, change.new?.list()?)));
        let (growing, others): (Vec<_>, Vec<_>) = lists.partition(|(old, new)| new.len() > old.len());
        let gained: BTreeSet<Text> = growing.iter().flat_map(|(old, new)| memory::beyond(new, old)).collect();
        let is_place = |name: &&Text| rooms.contains(*name) || words::direction_in(name).is_some();
        let is_named_so = words::is_for_bags(variable.key());
        let is_a_trail = 2 * gained.iter().filter(is_place).count() > gained.len() && !is_named_so;
        (!is_a_trail && growing.len() > others.len())
            .then(|| ((gained.len() + 2 * usize::from(is_named_so), growing.len()), variable.clone()))
    };
    histories.iter().filter_map(score).max().map(|(_, variable)| Bag::List(variable))
}

/// A number that goes up by one in several rooms, and not with every move.
fn count_bag(histories: &BTreeMap<&Variable, History<'_>>, room: &[Variable]) -> Option<Bag> {
    let moves = room.first().map_or(0, |_| histories.values().map(Vec::len).max().unwrap_or(0));
    let score = |(&variable, history): (&&Variable, &History<'_>)| {
        let rooms: BTreeSet<_> =
            history.iter().map(|(_, after, _)| room.first().and_then(|it| after.memory().get(it))).collect();
        let is_on_moves = history.iter().all(|(_, after, _)| words::direction_in(&after.typed).is_some());
        let counts_turns = is_on_moves && history.len() == moves && !words::is_for_bags(variable.key());
        (history.iter().all(|(.., it)| it.is_one_more()) && rooms.len() > 1 && !counts_turns)
            .then(|| (rooms.len(), variable.clone()))
    };
    histories.iter().filter_map(score).max().map(|(_, variable)| Bag::Count(variable))
}

fn flag_bag(histories: &BTreeMap<&Variable, History<'_>>) -> Option<Bag> {
    let changes_once = |history: &History<'_>| {
        let (_, _, first) = history[0];
        history.iter().all(|(_, after, it)| (it.old, it.new) == (first.old, first.new) && after.is_playing())
    };
    let flags: BTreeSet<Variable> =
        histories.iter().filter(|(_, it)| changes_once(it)).map(|(&it, _)| it.clone()).collect();
    (flags.len() > 1).then_some(Bag::Flags(flags))
}

/// Some games keep most items in a list, and only count the coins.
fn counted_apart(changes: &[Difference<'_>], before: &Node, after: &Node) -> Vec<Option<Text>> {
    let name = changes.iter().filter_map(name_removed).find(|name| mentions(&after.typed, name));
    let has_left_the_map = name.is_some()
        || (after.place() == before.place()
            && after.is_playing()
            && after.memory().len() < before.memory().len()
            && words::starts_with_one_of(&after.typed, &words::TAKE_VERBS));
    Vec::from_iter(
        (has_left_the_map
            && changes.iter().any(Difference::is_one_more)
            && words::direction_in(&after.typed).is_none())
        .then_some(name),
    )
}

/// The name that a change takes out of the map.
fn name_removed(change: &Difference<'_>) -> Option<Text> {
    let (old, new) = (change.old?.texts(), change.new.map(Value::texts).unwrap_or_default());
    let is_name = |name: &Text| !is_placeholder(name) && &**name != "True" && !has_nonsense(name);
    memory::beyond(old, new).into_iter().find(is_name).filter(|_| change.variable.owner().is_some())
}

/// `has_key` is the Key, and so is the `taken` of `Key`.
fn name_of_flag(change: &Difference<'_>) -> Option<Text> {
    const FILLERS: [&str; 12] =
        ["has", "have", "got", "is", "found", "taken", "collected", "picked", "up", "item", "obtained", "in"];
    let own_words = |part: &str| {
        let words: Vec<String> =
            crate::formats::python::words(part).into_iter().filter(|it| !FILLERS.contains(&it.as_str())).collect();
        (!words.is_empty()).then(|| words.join(" ").into())
    };
    change.variable.parts().rev().find_map(own_words)
}
