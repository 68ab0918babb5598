//! Where a game ends and what it waits for, found by comparing scenes.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::scenes::Scenes;
use super::trace::Trace;
use super::value::Text;
use crate::game::model::Span;

type Places = BTreeSet<Span>;

/// A test on the bag that changes what the program does.
#[derive(Clone, Debug)]
pub(super) struct Threshold {
    /// The number of items at which it does.
    pub count: usize,
    pub span: Span,
    /// Where it asks for items by name and not for all of them, those that it asks for.
    pub named: Option<Vec<Text>>,
    /// What the program has put in the bag by itself before it looks.
    pub taken_first: Vec<Text>,
}

pub(super) struct Endings<'s> {
    scenes: &'s Scenes<'s>,
    /// The items of each room.
    pub items: Vec<Vec<Text>>,
    /// Ways to end the game that the start has, or three other rooms, such as quitting.
    common: Places,
    /// Each room that can end the game for an empty-handed player, and the statement that does.
    pub deadly: Vec<(usize, Span)>,
    /// A room with nothing special about it.
    ordinary: usize,
}

impl<'s> Endings<'s> {
    /// The most items for which every count is tried.
    const FEW_ITEMS: usize = 24;

    pub fn new(scenes: &'s Scenes<'s>, items: Vec<Vec<Text>>, rooms: &[usize]) -> Self {
        let stops: Vec<(usize, Places)> =
            rooms.iter().map(|&room| (room, scenes.trace(room, &[], &[]).stops.into_iter().collect())).collect();
        let mut shares = FxHashMap::<Span, usize>::default();
        for (room, stops) in &stops {
            let weight = if *room == scenes.start { 3 } else { 1 };
            for &stop in stops {
                *shares.entry(stop).or_default() += weight;
            }
        }
        let common: Places = shares.into_iter().filter(|&(_, share)| share >= 3).map(|it| it.0).collect();
        let deadly: Vec<_> =
            stops.iter().filter_map(|(room, stops)| Some((*room, *stops.difference(&common).next()?))).collect();
        let is_ordinary = |&room: &usize| {
            room != scenes.start && !items[room].is_empty() && deadly.iter().all(|&(deadly, _)| deadly != room)
        };
        let ordinary = rooms.iter().copied().find(is_ordinary).unwrap_or(scenes.start);
        Self { scenes, items, common, deadly, ordinary }
    }

    /// The items of every room but these.
    pub fn items_outside(&self, rooms: &[usize]) -> Vec<Text> {
        self.items.iter().enumerate().filter(|(room, _)| !rooms.contains(room)).flat_map(|it| it.1.clone()).collect()
    }

    fn trace(&self, room: usize, held: &[Text]) -> Trace {
        let at_hand = if room == self.ordinary { &self.items[room][..] } else { &[] };
        self.scenes.trace(room, held, at_hand)
    }

    /// The test that ends the game wherever the player is.
    pub fn collecting(&self, items: &[Text]) -> Option<Threshold> {
        let stops = |trace: &Trace| trace.stops.iter().copied().filter(|stop| !self.common.contains(stop)).collect();
        let found = self.threshold(self.ordinary, items, &stops)?;
        // The ordinary room may be a goal after all, so a second one has to agree.
        let agrees = |room| !stops(&self.scenes.trace(room, &bag(items, found.count), &self.items[room])).is_empty();
        self.second_ordinary().is_none_or(agrees).then_some(found)
    }

    fn second_ordinary(&self) -> Option<usize> {
        (0..self.items.len()).find(|&room| {
            room != self.ordinary && !self.items[room].is_empty() && self.deadly.iter().all(|it| it.0 != room)
        })
    }

    /// The test that this room makes.
    pub fn meeting(&self, room: usize, items: &[Text]) -> Option<Threshold> {
        let all = items.len();
        let elsewhere = [1, all.saturating_sub(1), all].map(|count| self.trace(self.ordinary, &bag(items, count)));
        let is_own = |place: &Span| elsewhere.iter().all(|trace| !trace.reached.contains_key(place));
        // A test after the loop is also reached by quitting in any other room, so it is nobody's own.
        let is_late = |place: &Span| self.scenes.stage.game_loop.is_some_and(|game| !contains(game, *place));
        self.threshold(room, items, &|trace| trace.reached.keys().copied().filter(is_own).collect()).or_else(|| {
            let is_deadly = self.deadly.iter().any(|&(deadly, _)| deadly == room);
            let late = |trace: &Trace| trace.reached.keys().copied().filter(is_late).collect();
            is_deadly.then(|| self.threshold(room, items, &late)).flatten()
        })
    }

    /// Whether a room ends the game for a player who brings about all the items.
    pub fn is_goal(&self, room: usize, items: &[Text]) -> bool {
        let ends = |count| self.trace(room, &bag(items, count)).stops.iter().any(|stop| !self.common.contains(stop));
        (items.len().saturating_sub(1).max(1)..=items.len() + 1).any(ends)
    }

    /// The count of items at which `watched` shows something new: the map's own, or the next above, or the last below.
    fn threshold(&self, room: usize, items: &[Text], watched: &dyn Fn(&Trace) -> Places) -> Option<Threshold> {
        let all = items.len();
        let counts: BTreeSet<usize> = if all <= Self::FEW_ITEMS {
            (0..=all + 6).collect()
        } else {
            [0, 1].into_iter().chain(all - 2..=all + 2).collect()
        };
        let (mut seen, mut found) = (Places::new(), None);
        // With two items, one in the bag and the other at hand already pass a test by name.
        for count in counts.into_iter().filter(|&count| (count, all, room) != (1, 2, self.ordinary)) {
            let trace = self.trace(room, &bag(items, count));
            let new: Places = watched(&trace).difference(&seen).copied().collect();
            seen.extend(&new);
            // One item makes a bag worth showing, which is no test of winning.
            if !new.is_empty() && (count > 1 || (count == 1 && all == 1)) {
                found = Some((count, new, trace));
            }
            if found.as_ref().is_some_and(|(found, ..)| *found >= all) {
                break;
            }
        }
        let (count, new, trace) = found?;
        let first = *new.iter().min_by_key(|place| trace.reached.get(place))?;
        let span = trace.bag_tests.iter().filter(|test| test.start <= first.start).max().copied().unwrap_or(first);
        let time = trace.reached.get(&first).copied().unwrap_or_default();
        let earlier = trace.additions.iter().filter(|addition| addition.time < time);
        let taken_first = earlier.flat_map(|it| it.value.atoms()).filter_map(|atom| atom.text().cloned()).collect();
        let passes = |held: &[Text]| watched(&self.trace(room, held)).is_superset(&new);
        // The scene lets the item at hand pass any test by name, so whether that one is asked for shows only elsewhere.
        let is_needed = |index: usize| {
            let held = [&items[..index], &items[index + 1..]].concat();
            if room != self.ordinary || !self.items[room].contains(&items[index]) {
                return !passes(&held);
            }
            let passes_in =
                |other: usize| watched(&self.scenes.trace(other, &held, &self.items[other])).is_superset(&new);
            !self.second_ordinary().is_some_and(passes_in)
        };
        let at_hand = if room == self.ordinary { &self.items[room][..] } else { &[] };
        let named = (count <= all && all <= Self::FEW_ITEMS && passes(items))
            .then(|| asked_by_name(items, at_hand, &is_needed))
            .flatten();
        Some(Threshold { count, span, named, taken_first })
    }
}

/// The items without which a test fails. `None` if that is all, or none but those at hand.
fn asked_by_name(items: &[Text], at_hand: &[Text], is_needed: &dyn Fn(usize) -> bool) -> Option<Vec<Text>> {
    let needed: Vec<Text> =
        (0..items.len()).filter(|&index| is_needed(index)).map(|index| items[index].clone()).collect();
    (needed.iter().any(|item| !at_hand.contains(item)) && needed.len() < items.len()).then_some(needed)
}

/// The first `count` items, with stand-ins beyond the last.
fn bag(items: &[Text], count: usize) -> Vec<Text> {
    let stand_ins = (0..).map(|number| Text { text: format!("\0{number}").into(), span: Span::default() });
    items.iter().cloned().chain(stand_ins).take(count).collect()
}

fn contains(outer: Span, inner: Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}
