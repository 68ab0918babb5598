//! The map among the boxes and arrows of one page, which may also hold a flowchart, a legend and remarks.

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::boxes::{self, Layout, TextBox};
use super::doors;
use super::label::{Hints, WordPairs};
use super::plan::{DrawnExit, DrawnRoom, Plan};
use super::snap::{Link, Snapper};
use crate::formats::drawing::geometry::Rect;
use crate::formats::drawing::sketch::{Arrow, Outline, Shape};
use crate::formats::drawing::words;

const LEGEND: &[&str] = &["legend", "key", "compass", "map", "note", "notes"];

/// The plan has no exits where there are rooms and nothing joins them.
pub(super) fn plan(shapes: &[Shape], arrows: &[Arrow], pairs: &WordPairs) -> Option<Plan> {
    let names_an_item =
        |shape: &&Shape| !words::is_command(&shape.text) && words::has(&words::split(&shape.text), words::ITEM);
    let hints = Hints { pairs, items_are_marked: shapes.iter().filter(names_an_item).nth(2).is_some() };
    let mut layout = boxes::gather(shapes, hints);
    let (mut links, loose) = link(&layout, arrows);
    let callouts = take_callouts(&mut layout, &mut links, hints);
    let chosen = rooms(&layout, &links, &callouts);
    let place: FxHashMap<usize, usize> = chosen.iter().enumerate().map(|(room, &at)| (at, room)).collect();
    let between_rooms =
        |link: Link| Some(Link { ends: [*place.get(&link.ends[0])?, *place.get(&link.ends[1])?], ..link });
    let links: Vec<Link> = links.into_iter().filter_map(between_rooms).collect();
    let room = |&at: &usize| {
        let TextBox { shape, label } = &layout.boxes[at];
        let mut label = label.clone();
        if label.name.is_empty() {
            label.name = label.fallback_name(&shape.text).unwrap_or_default();
        }
        DrawnRoom { id: shape.id.clone(), label }
    };
    let loose_arrows = loose.iter().filter_map(|at| place.get(at).copied()).collect();
    let mut plan = Plan { rooms: chosen.iter().map(room).collect(), loose_arrows, ..Plan::default() };
    let bounds: Vec<Rect> = chosen.iter().map(|&at| layout.boxes[at].shape.bounds).collect();
    doors::add_exits(&mut plan, &bounds, &links, &layout.signs, layout.unit);
    if plan.exits.is_empty() {
        add_written_exits(&mut plan);
    }
    (plan.rooms.len() > 1).then_some(plan)
}

/// Also gives the nearest box of each arrow that joins none.
fn link(layout: &Layout, arrows: &[Arrow]) -> (Vec<Link>, Vec<usize>) {
    let snapper = Snapper::new(layout);
    let (mut links, mut loose) = (Vec::new(), Vec::new());
    for arrow in snapper.join_corners(arrows) {
        match snapper.link(&arrow) {
            Some(link) => links.push(link),
            None => loose.extend(snapper.nearest(arrow.bounds())),
        }
    }
    // Corridors and bare signs are doors only on a map that is not drawn with arrows.
    let is_sparse = |links: &[Link]| 2 * links.len() < layout.boxes.iter().filter(|it| !it.is_step()).count();
    if is_sparse(&links) {
        links.extend(layout.corridors.iter().filter_map(|ways| ways.iter().find_map(|way| snapper.link(way))));
    }
    if is_sparse(&links) {
        links.extend(layout.signs.iter().filter_map(|sign| snapper.link_of_sign(sign)));
    }
    (links, loose)
}

/// Gives a room each mark that points at it from outside. Says of each box whether it was such a mark.
fn take_callouts(layout: &mut Layout, links: &mut Vec<Link>, hints: Hints<'_>) -> Vec<bool> {
    let mut degrees = vec![0; layout.boxes.len()];
    links.iter().flat_map(|link| link.ends).for_each(|at| degrees[at] += 1);
    let is_callout = |(it, degree): (&TextBox, &usize)| {
        *degree == 1
            && it.label.name.is_empty()
            && it.label.is_marked()
            && (it.is_aside(layout.unit) || !it.label.items.is_empty())
    };
    let callouts: Vec<bool> = layout.boxes.iter().zip(&degrees).map(is_callout).collect();
    for Link { ends: [one, other], .. } in links.extract_if(.., |link| link.ends.iter().any(|&at| callouts[at])) {
        let (note, room) = if callouts[one] { (one, other) } else { (other, one) };
        let text = layout.boxes[note].shape.text.clone();
        layout.boxes[room].append(&text, hints);
    }
    callouts
}

/// The boxes that are rooms, in order.
fn rooms(layout: &Layout, links: &[Link], callouts: &[bool]) -> Vec<usize> {
    let boxes = &layout.boxes;
    let mut sets = UnionFind::<usize>::new(boxes.len());
    for link in links {
        sets.union(link.ends[0], link.ends[1]);
    }
    let mut groups = BTreeMap::<usize, Vec<usize>>::new();
    (0..boxes.len()).filter(|&at| !callouts[at]).for_each(|at| groups.entry(sets.find_mut(at)).or_default().push(at));
    let share = |group: &[usize], test: fn(&TextBox) -> bool| {
        group.iter().filter(|&&at| test(&boxes[at])).count() as f64 / group.len() as f64
    };
    let is_flowchart = |group: &[usize]| {
        let enough = if share(group, TextBox::is_decision) > 0.0 { 0.2 } else { 0.4 };
        group.len() > 1 && share(group, TextBox::is_step) > enough && share(group, is_plainly_a_room) < 0.4
    };
    let mut groups: Vec<Vec<usize>> = groups.into_values().filter(|group| !is_flowchart(group)).collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    let is_a_map = |group: &&Vec<usize>| group.len() > 3 || (group.len() > 1 && share(group, is_furnished) > 0.0);
    let Some(main) = groups.iter().find(is_a_map) else {
        let lone = groups.concat().into_iter();
        return lone.filter(|&at| is_furnished(&boxes[at]) && !boxes[at].is_step()).collect();
    };
    let area = main.iter().map(|&at| boxes[at].shape.bounds).reduce(Rect::union).unwrap_or_default();
    let has_outlines = share(main, |it| it.shape.outline != Outline::None) > 0.5;
    let belongs = |group: &&Vec<usize>| {
        let is_near = group.iter().any(|&at| boxes[at].shape.bounds.distance(area) < 3.0 * layout.unit);
        let is_alike = !has_outlines || share(group, |it| it.shape.outline == Outline::Box) >= 0.5;
        *group == main || (is_near && is_alike && (share(group, is_furnished) >= 0.5 || is_a_map(group)))
    };
    let mut chosen: Vec<usize> = groups.iter().filter(belongs).flatten().copied().collect();
    chosen.sort_unstable();
    chosen
}

fn is_plainly_a_room(it: &TextBox) -> bool {
    is_furnished(it) && it.label.is_marked() && !it.is_step()
}

/// Whether a box has a name and something more, as a room has and a title or a legend has not.
fn is_furnished(it: &TextBox) -> bool {
    let (label, name) = (&it.label, words::split(&it.label.name));
    let is_legend = name.last().is_some_and(|word| words::is(word, LEGEND))
        || (label.is_start && label.villain.is_some())
        || words::split(&it.shape.text).len() > 14 + 4 * label.exits.len();
    !name.is_empty() && !is_legend && (label.is_marked() || label.unmarked.is_some() || !label.exits.is_empty())
}

pub(super) fn add_written_exits(plan: &mut Plan) {
    let by_name: FxHashMap<String, usize> =
        (0..plan.rooms.len()).map(|room| (words::key(plan.name(room)), room)).collect();
    for (from, room) in plan.rooms.iter().enumerate() {
        for (direction, name) in &room.label.exits {
            match by_name.get(&words::key(name)) {
                Some(&to) => plan.exits.push(DrawnExit { from, direction: *direction, to, id: room.id.clone() }),
                None => plan.stray_exits.push((from, name.clone())),
            }
        }
    }
}
