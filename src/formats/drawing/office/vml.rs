//! Shapes in VML, which Word writes for a document that began as a `.doc`. Lengths come out in points.

use roxmltree::Node;

use super::shapes::Canvas;
use super::text;
use crate::formats::drawing::error::FileError;
use crate::formats::drawing::geometry::{Point, Rect, Transform};
use crate::formats::drawing::sketch::{Arrow, Outline, Picture, Shape};
use crate::formats::drawing::xml::Element;

/// What a shape's offsets may be measured from, besides the corner of the page.
#[derive(Clone, Copy)]
pub(super) struct Origins {
    pub text: Point,
    pub margin: Point,
}

pub(super) fn add(canvas: &mut Canvas<'_, '_>, drawing: Node<'_, '_>, origins: Origins) -> Result<(), FileError> {
    drawing.elements().try_for_each(|node| {
        let origin = |property| match style(node, property) {
            Some("page") => Point::default(),
            Some("margin") => origins.margin,
            _ => origins.text,
        };
        let corner =
            Point::new(origin("mso-position-horizontal-relative").x, origin("mso-position-vertical-relative").y);
        add_shape(canvas, node, Transform::shift(corner))
    })
}

fn add_shape(canvas: &mut Canvas<'_, '_>, node: Node<'_, '_>, to_page: Transform) -> Result<(), FileError> {
    if !matches!(node.name(), "group" | "line" | "shape" | "rect" | "roundrect" | "oval") {
        return Ok(());
    }
    canvas.package.allowance.count_shapes(1)?;
    let frame = frame(node).then(to_page);
    if node.name() == "group" {
        let inside = Rect::at(
            pair(node, "coordorigin").unwrap_or_default(),
            pair(node, "coordsize").unwrap_or(Point::new(1e3, 1e3)),
        );
        return node.elements().try_for_each(|child| add_shape(canvas, child, Transform::out_of(inside).then(frame)));
    }
    let (id, anchor) = (node.value("id").unwrap_or_default().to_owned(), canvas.anchor);
    let text = node.child("textbox").map(text::of).unwrap_or_default();
    let kind = node.value("type").and_then(|it| it.strip_prefix("#_x0000_t")?.parse().ok()).unwrap_or_default();
    let is_drawn = node.value("stroked") != Some("f");
    if let Some(image) = node.child("imagedata") {
        let path = image.value("id").and_then(|id| canvas.links.path(id));
        let sha256 = path.and_then(|path| canvas.package.picture_digest(path));
        canvas.page.pictures.push(Picture { bounds: frame.bounds(), sha256 });
    } else if let Some((ends, heads)) = block_arrow(kind) {
        let points = ends.map(|end| frame.apply(end)).to_vec();
        canvas.page.arrows.push(Arrow { id, points, heads, glued: [None; 2], label: text, anchor });
    } else if node.name() == "line" || (32..=40).contains(&kind) {
        let points = [Point::default(), Point::new(1.0, 1.0)].map(|point| frame.apply(point)).to_vec();
        let head = |end| node.child("stroke").and_then(|it| it.value(end)).is_some_and(|head| head != "none");
        let heads = ["startarrow", "endarrow"].map(head);
        canvas.page.arrows.extend(is_drawn.then_some(Arrow {
            id,
            points,
            heads,
            glued: [None; 2],
            label: text,
            anchor,
        }));
    } else {
        let outline = match kind {
            _ if !is_drawn => Outline::None,
            4 | 7 | 110 | 111 => Outline::Slanted,
            _ => Outline::Box,
        };
        canvas.page.shapes.push(Shape { id, bounds: frame.bounds(), text, outline, anchor });
    }
    Ok(())
}

/// The ends of the block arrow with this number, and which of them have heads.
fn block_arrow(kind: u32) -> Option<([Point; 2], [bool; 2])> {
    let (level, upright) = ([Point::new(0.0, 0.5), Point::new(1.0, 0.5)], [Point::new(0.5, 0.0), Point::new(0.5, 1.0)]);
    match kind {
        13 => Some((level, [false, true])),
        66 => Some((level, [true, false])),
        67 => Some((upright, [false, true])),
        68 => Some((upright, [true, false])),
        69 => Some((level, [true, true])),
        70 => Some((upright, [true, true])),
        _ => None,
    }
}

/// From the unit square to the coordinates of the shape's group.
fn frame(node: Node<'_, '_>) -> Transform {
    let sum = |properties: &[&str]| properties.iter().filter_map(|it| length(style(node, it)?)).sum();
    let corner = Point::new(sum(&["left", "margin-left"]), sum(&["top", "margin-top"]));
    let mut bounds = Rect::at(corner, Point::new(sum(&["width"]), sum(&["height"])));
    let mut flips = ['x', 'y'].map(|axis| style(node, "flip").is_some_and(|flip| flip.contains(axis)));
    if let (Some(from), Some(to)) = (pair(node, "from"), pair(node, "to")) {
        bounds = Rect::around([from, to]);
        flips = [flips[0] != (from.x > to.x), flips[1] != (from.y > to.y)];
    }
    Transform::onto(bounds, flips, sum(&["rotation"]))
}

fn style<'a>(node: Node<'a, 'a>, property: &str) -> Option<&'a str> {
    let mut entries = node.value("style")?.split(';').filter_map(|entry| entry.split_once(':'));
    entries.find(|(name, _)| name.trim() == property).map(|(_, value)| value.trim())
}

fn pair(node: Node<'_, '_>, attribute: &str) -> Option<Point> {
    let (x, y) = node.value(attribute)?.split_once(',')?;
    Some(Point::new(length(x).unwrap_or_default(), length(y).unwrap_or_default()))
}

/// A length in points, or an angle in degrees.
fn length(text: &str) -> Option<f64> {
    let units = [
        ("pt", 1.0),
        ("in", 72.0),
        ("cm", 72.0 / 2.54),
        ("mm", 7.2 / 2.54),
        ("px", 0.75),
        ("fd", 1.0 / 65_536.0),
        ("", 1.0),
    ];
    units.iter().find_map(|(unit, size)| Some(text.trim().strip_suffix(unit)?.parse::<f64>().ok()? * size))
}
