//! A drawing as the DOT templates see it. Graphviz counts in points, with y running up.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::drawing::Drawing;
use crate::output::layout::{Link, Point, Role, Shape, Stroke, Style, toward};
use crate::output::templates::{Shelf, Shelved};
use crate::text::printable;

#[derive(Serialize)]
pub(super) struct DotGraph {
    title: String,
    nodes: Vec<Shelved<DotNode>>,
    edges: Vec<Shelved<DotEdge>>,
}

#[derive(Serialize)]
struct DotNode {
    /// The name as a DOT identifier, with its quotes.
    id: String,
    role: Role,
    is_loss: bool,
    label: String,
    /// The label with no line breaks.
    tooltip: String,
    pos: String,
    /// The same for nodes that stand one above another.
    column: i32,
    /// In inches.
    width: String,
    height: String,
}

/// A line in one direction. A two-way corridor is two of them, and only the first is drawn.
#[derive(Serialize)]
struct DotEdge {
    /// The numbers of two nodes.
    from: usize,
    to: usize,
    label: String,
    label_pos: String,
    pos: String,
    one_way: bool,
    is_way_back: bool,
    stroke: Stroke,
    on_route: bool,
    lock: Vec<String>,
    lock_pos: String,
}

pub(super) fn graph(drawing: &Drawing, lists: &mut Shelf) -> DotGraph {
    let [[left, _], [_, bottom]] = drawing.picture.bounds();
    let pos = |[x, y]: Point| format!("{},{}", x - left, bottom - y);
    let mut ids = FxHashSet::default();
    let mut node = |(number, shape): (usize, &Shape)| {
        let [width, height] = shape.size.map(|points| format!("{:.3}", f64::from(points) / 72.0));
        // Two names can differ only in characters that may not be written.
        let name = printable(&shape.name);
        let id = Some(identifier(&name)).filter(|id| ids.insert(id.clone()));
        let id = id.unwrap_or_else(|| identifier(&format!("{name}  {number}")));
        DotNode {
            id,
            role: shape.role,
            is_loss: shape.role == Role::Loss,
            label: plain(&shape.lines).join("\n"),
            tooltip: plain(&shape.texts).join("; "),
            pos: pos(shape.centre),
            column: shape.centre[0] - left,
            width,
            height,
        }
    };
    let edge = |link: &Link, end: usize| {
        let mut points = link.points.clone();
        if end == 1 {
            points.reverse();
        }
        let mut spline = Vec::new();
        if let (true, [.., before, tip]) = (link.one_way, &mut points[..]) {
            spline.push(format!("e,{}", pos(*tip)));
            *tip = toward(*tip, *before, 10);
        }
        spline.push(pos(points[0]));
        spline.extend(points.array_windows().flat_map(|&[from, to]| [from, to, to].map(pos)));
        let (label, lock) = (link.labels[end].as_ref(), link.lock.as_ref().filter(|_| end == 0));
        let place = |shape: Option<&Shape>| shape.map(|shape| pos(shape.centre)).unwrap_or_default();
        DotEdge {
            from: [link.from, link.to][end],
            to: [link.to, link.from][end],
            label: label.map(|label| label.name.clone()).unwrap_or_default(),
            label_pos: place(label),
            pos: spline.join(" "),
            one_way: link.one_way,
            is_way_back: end == 1,
            stroke: link.stroke,
            on_route: link.on_route,
            lock: lock.map(|lock| plain(&lock.lines)).unwrap_or_default(),
            lock_pos: place(lock),
        }
    };
    let ends =
        drawing.picture.links.iter().flat_map(|link| (0..2 - usize::from(link.one_way)).map(move |end| (link, end)));
    DotGraph {
        title: drawing.title.clone(),
        nodes: drawing.picture.shapes.iter().enumerate().map(|it| lists.put(node(it))).collect(),
        edges: ends.map(|(link, end)| lists.put(edge(link, end))).collect(),
    }
}

/// Texts without their styles. A badge needs a word to say what its look would have.
fn plain(texts: &[(Style, String)]) -> Vec<String> {
    let first_badge = texts.iter().position(|&(style, _)| style == Style::Badge);
    let text = |(number, (_, text)): (usize, &(Style, String))| {
        if Some(number) == first_badge { format!("visit {text}") } else { text.clone() }
    };
    texts.iter().enumerate().map(text).collect()
}

/// An identifier that Graphviz reads back as exactly this name.
///
/// In quotes, `\"` is the only escape and `\\` stays two characters, so a lone backslash cannot stand before a quote or
/// at the end. Such a name goes in angle brackets if its own are balanced, and else gets its backslashes doubled.
fn identifier(name: &str) -> String {
    let quoted = |name: &str| format!("\"{}\"", name.replace('"', "\\\""));
    if name.split('"').all(|piece| (piece.len() - piece.trim_end_matches('\\').len()) % 2 == 0) {
        return quoted(name);
    }
    let depth = name.chars().try_fold(0_usize, |depth, c| match c {
        '<' => Some(depth + 1),
        '>' => depth.checked_sub(1),
        _ => Some(depth),
    });
    if depth == Some(0) { format!("<{name}>") } else { quoted(&name.replace('\\', "\\\\")) }
}
