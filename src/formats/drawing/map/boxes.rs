//! From the shapes of a page to boxes with their whole text, and the signs that stand between them.

use super::label::{Hints, Label};
use super::sign;
use crate::formats::drawing::geometry::{Rect, SpatialIndex, cheapest, median};
use crate::formats::drawing::sketch::{Arrow, Outline, Shape};
use crate::formats::drawing::words;
use crate::game::model::Direction;

/// A shape with more words than this is a paragraph of the storyboard.
const MOST_WORDS: usize = 40;

/// Something that may be a room, or a step of a flowchart.
pub(super) struct TextBox {
    pub shape: Shape,
    pub label: Label,
}

/// A direction that is written on the page.
pub(super) struct Sign {
    pub shape: Shape,
    pub directions: Vec<Direction>,
}

pub(super) struct Layout {
    pub boxes: Vec<TextBox>,
    pub signs: Vec<Sign>,
    /// Narrow, empty boxes, as lines. A corridor leads along its length, and a door in a wall leads across it.
    pub corridors: Vec<[Arrow; 2]>,
    /// The side of a usual box. Every tolerance is a share of it.
    pub unit: f64,
}

pub(super) fn gather(shapes: &[Shape], hints: Hints<'_>) -> Layout {
    let (mut signs, mut others) = (Vec::new(), Vec::new());
    for shape in shapes {
        let (directions, words) = (sign::directions(&shape.text), words::split(&shape.text));
        let is_answer = matches!(&words[..], [word] if words::is(word, &["yes", "no", "true", "false"]));
        if !directions.is_empty() {
            signs.push(Sign { shape: shape.clone(), directions });
        } else if !is_answer && words.len() <= MOST_WORDS && (shape.outline != Outline::None || !words.is_empty()) {
            others.push(shape.clone());
        }
    }
    let shapes = merge_nested(&without_frames(&others));
    let side = |shape: &Shape| shape.bounds.area().sqrt();
    let lettered = || shapes.iter().filter(|shape| !is_blank(shape));
    let outlined = lettered().filter(|shape| shape.outline != Outline::None);
    let unit = median(outlined.map(side)).or_else(|| median(lettered().map(side))).unwrap_or_default().max(1.0);
    let (slivers, shapes): (Vec<_>, Vec<_>) = shapes.into_iter().partition(|it| is_blank(it) && is_narrow(it, unit));
    let labelled = |shape: Shape| TextBox { label: Label::parse(&shape.text, hints), shape };
    let boxes = attach_notes(shapes.into_iter().map(labelled).collect(), unit, hints);
    Layout { boxes, signs, corridors: slivers.iter().map(corridor).collect(), unit }
}

fn is_blank(shape: &Shape) -> bool {
    !shape.text.contains(char::is_alphanumeric)
}

fn is_narrow(shape: &Shape, unit: f64) -> bool {
    shape.bounds.size().x.min(shape.bounds.size().y) < 0.4 * unit
}

fn index_of<'s>(shapes: impl IntoIterator<Item = &'s Shape>) -> SpatialIndex {
    SpatialIndex::new(shapes.into_iter().map(|shape| shape.bounds).enumerate())
}

/// Drops each border or background that has several separate boxes in it.
fn without_frames(shapes: &[Shape]) -> Vec<Shape> {
    let index = index_of(shapes);
    let is_frame = |outer: &Shape| {
        let is_inside = |inner: &&Shape| {
            outer.bounds.contains(inner.bounds.centre()) && inner.bounds.area() * 5.0 < outer.bounds.area()
        };
        let inside = index.touching(outer.bounds).into_iter().map(|at| &shapes[at]).filter(is_inside);
        inside.filter(|inner| !is_blank(inner)).count() >= 4
    };
    shapes.iter().filter(|shape| !is_frame(shape)).cloned().collect()
}

/// Gives the text of each shape to the box that it lies on.
fn merge_nested(shapes: &[Shape]) -> Vec<Shape> {
    let index = index_of(shapes);
    // An outline holds a borderless text of any size, and otherwise the larger holds the smaller.
    let rank = |at: usize| (shapes[at].outline != Outline::None, shapes[at].bounds.area(), at);
    let host_of = |at: usize| {
        let centre = shapes[at].bounds.centre();
        let is_a_door = |host: &Shape| is_blank(&shapes[at]) && is_narrow(&shapes[at], host.bounds.area().sqrt());
        let holds = |&other: &usize| {
            rank(other) > rank(at) && shapes[other].outline != Outline::None && !is_a_door(&shapes[other])
        };
        let hosts = index.touching(Rect::around([centre])).into_iter().filter(holds);
        cheapest(hosts.map(|other| (other, shapes[other].bounds.area()))).map(|(host, _)| host)
    };
    let hosts: Vec<Option<usize>> = (0..shapes.len()).map(host_of).collect();
    let mut parts = vec![Vec::new(); shapes.len()];
    for at in 0..shapes.len() {
        let outermost = std::iter::successors(Some(at), |&at| hosts[at]).take(8).last().unwrap_or(at);
        parts[outermost].push(at);
    }
    let merged = |(at, mut parts): (usize, Vec<usize>)| {
        // The box's own text comes before any that is not plainly above it.
        let height = |part: usize| shapes[part].bounds.point_at(0.5, if part == at { 0.25 } else { 0.5 }).y;
        parts.sort_by(|&one, &other| height(one).total_cmp(&height(other)));
        let texts: Vec<&str> = parts.iter().map(|&part| shapes[part].text.as_str()).collect();
        Shape { text: texts.join(";"), ..shapes[at].clone() }
    };
    parts.into_iter().enumerate().filter(|(at, _)| hosts[*at].is_none()).map(merged).collect()
}

/// Gives a box the text that is written just outside it: a mark, its name, or its item.
fn attach_notes(mut boxes: Vec<TextBox>, unit: f64, hints: Hints<'_>) -> Vec<TextBox> {
    let index = index_of(boxes.iter().map(|it| &it.shape));
    let is_mark = |it: &TextBox| it.is_aside(unit) && it.label.name.is_empty() && it.label.is_marked();
    let host_of = |note: &TextBox, wants: &dyn Fn(&TextBox) -> bool| {
        let near = index.touching(note.shape.bounds.grown(0.4 * unit)).into_iter().filter(|&at| wants(&boxes[at]));
        let mut near: Vec<_> =
            near.map(|at| (at, boxes[at].shape.bounds.distance_to(note.shape.bounds.centre()))).collect();
        near.sort_by(|one, other| one.1.total_cmp(&other.1));
        // A note that is half way between two rooms is given to neither.
        let is_clear = near.get(1).is_none_or(|second| near[0].1 < 0.7 * second.1);
        near.first().filter(|_| is_clear).map(|&(host, _)| host)
    };
    let is_outlined = |it: &&TextBox| it.shape.outline == Outline::Box;
    let is_bare = |it: &TextBox| it.label.unmarked.is_none() && !it.label.is_marked();
    let outlined = || boxes.iter().filter(is_outlined).filter(|it| !it.is_step());
    let has_items_outside = 4 * outlined().filter(|it| is_bare(it)).count() >= 3 * outlined().count();
    let place = |note: &TextBox| match note.shape.outline {
        _ if is_mark(note) => host_of(note, &|host| !is_mark(host) && !host.is_step()),
        Outline::None if !note.is_step() => host_of(note, &|host| {
            is_outlined(&host) && (host.label.name.is_empty() && !host.is_step() || has_items_outside && is_bare(host))
        }),
        _ => None,
    };
    let hosts: Vec<Option<usize>> = boxes.iter().map(place).collect();
    for (note, host) in hosts.iter().enumerate().filter_map(|(note, host)| Some((note, (*host)?))) {
        let text = boxes[note].shape.text.clone();
        boxes[host].append(&text, hints);
    }
    boxes.into_iter().zip(hosts).filter(|(_, host)| host.is_none()).map(|(kept, _)| kept).collect()
}

impl TextBox {
    pub fn append(&mut self, text: &str, hints: Hints<'_>) {
        self.shape.text.extend([";", text]);
        self.label = Label::parse(&self.shape.text, hints);
    }

    /// Whether it reads like a step of a flowchart.
    pub fn is_step(&self) -> bool {
        let text = self.shape.text.trim();
        let is_terminal = words::is(&words::key(text), &["start", "end", "stop", "begin"]);
        is_terminal || self.is_decision() || words::is_command(text)
    }

    pub fn is_decision(&self) -> bool {
        let is_bare = self.label.unmarked.is_none() && !self.label.is_marked();
        (self.shape.outline == Outline::Slanted && is_bare) || self.shape.text.trim_end().ends_with('?')
    }

    /// Whether it looks unlike a room: by its outline, or by being small.
    pub fn is_aside(&self, unit: f64) -> bool {
        self.shape.outline != Outline::Box || self.shape.bounds.area() < 0.4 * unit * unit
    }
}

fn corridor(shape: &Shape) -> [Arrow; 2] {
    let (size, level, upright) = (shape.bounds.size(), [(0.0, 0.5), (1.0, 0.5)], [(0.5, 0.0), (0.5, 1.0)]);
    (if size.x > size.y { [level, upright] } else { [upright, level] }).map(|ends| {
        let points = ends.map(|(across, down)| shape.bounds.point_at(across, down)).to_vec();
        Arrow { id: shape.id.clone(), points, anchor: shape.anchor, ..Arrow::default() }
    })
}
