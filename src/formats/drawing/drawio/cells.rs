//! The cells of one draw.io page, as shapes, arrows and tables.

use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::html;
use crate::formats::drawing::error::FileError;
use crate::formats::drawing::geometry::{Point, Rect, Transform};
use crate::formats::drawing::sketch::{Arrow, Outline, Page, Picture, Shape, Table};
use crate::formats::drawing::xml::Element;
use crate::limits;

struct Cell<'a> {
    id: &'a str,
    node: Node<'a, 'a>,
    text: String,
    style: FxHashMap<&'a str, &'a str>,
    geometry: Option<Node<'a, 'a>>,
}

/// Where a cell stands among its ancestors.
#[derive(Clone, Copy, Default)]
struct Placement {
    /// What its coordinates are measured from.
    origin: Point,
    is_hidden: bool,
}

struct Graph<'a> {
    cells: Vec<Cell<'a>>,
    by_id: FxHashMap<&'a str, usize>,
    children: FxHashMap<&'a str, Vec<usize>>,
}

pub(super) fn read<'a>(root: Node<'a, 'a>, page: &mut Page) -> Result<(), FileError> {
    let graph = Graph::new(root);
    let placements = graph.cells.iter().map(|cell| graph.place(cell)).collect::<Result<Vec<_>, _>>()?;
    let bounds = |index: usize| graph.cells[index].frame(placements[index].origin).bounds();
    for (cell, placement) in graph.cells.iter().zip(&placements) {
        let is_part = graph.parent(cell).is_some_and(|it| it.is_edge() || matches!(it.shape(), "table" | "tableRow"));
        if placement.is_hidden || is_part || cell.geometry.is_none() {
            continue;
        }
        let children: Vec<&Cell<'_>> = graph.children(cell).collect();
        if cell.is_edge() {
            let terminal = |end| graph.by_id.get(cell.node.value(end)?).filter(|&&it| !graph.cells[it].is_edge());
            let terminals = ["source", "target"].map(|end| terminal(end).map(|&index| bounds(index)));
            page.arrows.extend(cell.edge(placement.origin, terminals, &children));
        } else if cell.shape() == "table" {
            page.add_table(graph.table(&children));
        } else {
            cell.add_vertex(placement.origin, page);
        }
    }
    Ok(())
}

impl<'a> Graph<'a> {
    fn new(root: Node<'a, 'a>) -> Self {
        let cells: Vec<Cell<'a>> = root.elements().filter_map(Cell::new).collect();
        let by_id = cells.iter().enumerate().map(|(index, cell)| (cell.id, index)).collect();
        let mut children = FxHashMap::<_, Vec<_>>::default();
        for (index, cell) in cells.iter().enumerate() {
            cell.node.value("parent").into_iter().for_each(|parent| children.entry(parent).or_default().push(index));
        }
        Self { cells, by_id, children }
    }

    fn parent(&self, cell: &Cell<'a>) -> Option<&Cell<'a>> {
        self.by_id.get(cell.node.value("parent")?).map(|&index| &self.cells[index])
    }

    /// Of two cells with one id, only the last has the children.
    fn children(&self, cell: &Cell<'a>) -> impl Iterator<Item = &Cell<'a>> {
        let children = self.children.get(cell.id).filter(|_| self.cells[self.by_id[cell.id]].node == cell.node);
        children.into_iter().flatten().map(|&index| &self.cells[index])
    }

    fn place(&self, cell: &Cell<'a>) -> Result<Placement, FileError> {
        let mut placement = Placement { is_hidden: cell.is_hidden(), ..Placement::default() };
        for (depth, ancestor) in std::iter::successors(self.parent(cell), |it| self.parent(it)).enumerate() {
            if depth == limits::DRAWING_NESTING {
                return Err(FileError::TooDeep);
            }
            placement.is_hidden |= ancestor.is_hidden();
            placement.origin = placement.origin.plus(ancestor.geometry.map(position).unwrap_or_default());
        }
        Ok(placement)
    }

    fn table(&self, rows: &[&Cell<'a>]) -> Table {
        rows.iter().map(|row| self.children(row).map(|cell| cell.text.clone()).collect()).collect()
    }
}

impl<'a> Cell<'a> {
    /// A cell with data of its own is wrapped in an element that has its id and its text.
    fn new(outer: Node<'a, 'a>) -> Option<Self> {
        let node = if outer.name() == "mxCell" { outer } else { outer.child("mxCell")? };
        let entries = node.value("style").unwrap_or_default().split(';').filter(|entry| !entry.is_empty());
        let style: FxHashMap<_, _> = entries.map(|entry| entry.split_once('=').unwrap_or(("shape", entry))).collect();
        let value = outer.value("label").or(node.value("value")).unwrap_or_default();
        let is_html = style.get("html") == Some(&"1") || value.contains("<br") || value.contains("</");
        let text = if is_html { html::plain_text(value) } else { value.to_owned() };
        Some(Self { id: outer.value("id").unwrap_or_default(), node, text, style, geometry: node.child("mxGeometry") })
    }

    fn is_edge(&self) -> bool {
        self.node.is_set("edge")
    }

    fn is_hidden(&self) -> bool {
        self.node.value("visible") == Some("0") || self.has("opacity", "0")
    }

    fn has(&self, key: &str, value: &str) -> bool {
        self.style.get(key) == Some(&value)
    }

    fn number(&self, key: &str) -> Option<f64> {
        self.style.get(key)?.parse().ok().filter(|number: &f64| number.is_finite())
    }

    fn shape(&self) -> &str {
        self.style.get("shape").copied().unwrap_or_default()
    }

    /// From the unit square onto the page.
    fn frame(&self, origin: Point) -> Transform {
        let length = |name| self.geometry.and_then(|geometry| geometry.number(name)).unwrap_or_default();
        let corner = origin.plus(self.geometry.map(position).unwrap_or_default());
        let frame = Rect::at(corner, Point::new(length("width"), length("height")));
        let flips = ["flipH", "flipV"].map(|key| self.has(key, "1"));
        Transform::onto(frame, flips, self.number("rotation").unwrap_or_default())
    }

    fn add_vertex(&self, origin: Point, page: &mut Page) {
        let (frame, shape) = (self.frame(origin), self.shape().to_ascii_lowercase());
        let (id, text, bounds) = (self.id.to_owned(), self.text.clone(), frame.bounds());
        if shape == "line" || (shape.contains("arrow") && !shape.contains("callout")) {
            let is_double = shape.contains("double") || shape.contains("twoway");
            let heads = [is_double, shape != "line"];
            let points = self.block_arrow().map(|point| frame.apply(point)).to_vec();
            return page.arrows.push(Arrow { id, points, heads, label: text, ..Arrow::default() });
        }
        if shape == "image" {
            page.pictures.push(Picture { bounds, sha256: None });
        }
        let has_colour = |key| self.style.get(key).is_some_and(|colour| !matches!(*colour, "none" | "default"));
        let outline = match shape.as_str() {
            "text" | "group" | "edgelabel" | "image" if !has_colour("strokeColor") => Outline::None,
            _ if self.has("strokeColor", "none") && !has_colour("fillColor") => Outline::None,
            "rhombus" | "parallelogram" | "mxgraph.flowchart.decision" | "mxgraph.flowchart.data" => Outline::Slanted,
            "note" | "callout" => Outline::Callout,
            _ => Outline::Box,
        };
        page.shapes.push(Shape { id, bounds, text, outline, anchor: 0 });
    }

    /// The tail and the head, in the unit square.
    fn block_arrow(&self) -> [Point; 2] {
        let (x, y) = match self.style.get("direction").copied() {
            Some("north") => (0.5, 0.0),
            Some("south") => (0.5, 1.0),
            Some("west") => (0.0, 0.5),
            _ => (1.0, 0.5),
        };
        [Point::new(1.0 - x, 1.0 - y), Point::new(x, y)]
    }

    fn edge(&self, origin: Point, terminals: [Option<Rect>; 2], labels: &[&Self]) -> Option<Arrow> {
        let geometry = self.geometry?;
        let bends = geometry.all("Array").flat_map(Element::elements).take(limits::DRAWING_BENDS);
        let bends: Vec<Point> = bends.map(|point| origin.plus(position(point))).collect();
        // An attached end keeps the point at which it was last loose, so the shape counts first.
        let aim = |end: usize| {
            let role = ["sourcePoint", "targetPoint"][end];
            let loose =
                || geometry.elements().find(|it| it.value("as") == Some(role)).map(|it| origin.plus(position(it)));
            terminals[end].map(|shape| self.port(end, shape).unwrap_or(shape.centre())).or_else(loose)
        };
        let aims = [aim(0)?, aim(1)?];
        let end = |end: usize, next: Option<&Point>| match terminals[end] {
            Some(shape) if self.port(end, shape).is_none() => shape.edge_toward(*next.unwrap_or(&aims[1 - end])),
            _ => aims[end],
        };
        let points = [&[end(0, bends.first())], &bends[..], &[end(1, bends.last())]].concat();
        let has_head = |key, usually| self.style.get(key).map_or(usually, |head| !matches!(*head, "none" | ""));
        let texts = std::iter::once(self).chain(labels.iter().copied()).map(|cell| cell.text.as_str());
        let is_drawn = !self.has("strokeColor", "none") || self.shape() == "flexArrow";
        is_drawn.then(|| Arrow {
            id: self.id.to_owned(),
            points,
            heads: [has_head("startArrow", false), has_head("endArrow", self.shape() != "link")],
            glued: terminals.map(|shape| shape.map(Rect::centre)),
            label: texts.collect::<Vec<_>>().join("\n"),
            anchor: 0,
        })
    }

    /// The fixed place on a shape that one end of this edge is attached to.
    fn port(&self, end: usize, shape: Rect) -> Option<Point> {
        let [x, y] = [["exitX", "exitY"], ["entryX", "entryY"]][end];
        Some(shape.point_at(self.number(x)?, self.number(y)?))
    }
}

/// A zero is left out.
fn position(node: Node<'_, '_>) -> Point {
    Point::new(node.number("x").unwrap_or_default(), node.number("y").unwrap_or_default())
}
