//! A drawing as its templates see it, with every sum done.

use std::fmt::Write;

use serde::Serialize;

use super::drawing::Drawing;
use crate::output::layout::{Area, Link, Picture, Point, Role, Shape, Stroke, Style, toward};
use crate::output::templates::{Shelf, Shelved};

pub(super) const MARGIN: i32 = 24;
/// The least width for a heading and a legend.
const CAPTION_WIDTH: i32 = 560;
const ARROWHEAD: i32 = 10;
const CORNER: i32 = 8;

#[derive(Serialize)]
pub(super) struct Sheet {
    title: String,
    description: String,
    width: i32,
    height: i32,
    /// Top to bottom: the heading, the byline, the picture and the legend.
    parts: Vec<PicturePart>,
}

#[derive(Serialize)]
struct PicturePart {
    name: &'static str,
    /// How far its own coordinates are shifted on the sheet.
    x: i32,
    y: i32,
    shapes: Vec<Shelved<ShapeView>>,
    links: Vec<Shelved<LinkView>>,
    areas: Vec<Area>,
}

#[derive(Serialize)]
struct ShapeView {
    role: Role,
    is_loss: bool,
    is_class: bool,
    name: String,
    /// The centre.
    x: i32,
    y: i32,
    /// Half the width, and half the height.
    rx: i32,
    ry: i32,
    /// Before wrapping, for a program that wraps them itself.
    texts: Vec<TextView>,
    lines: Vec<LineView>,
}

#[derive(Serialize)]
struct TextView {
    text: String,
    style: Style,
    size: i32,
    bold: bool,
}

#[derive(Serialize)]
struct LineView {
    text: String,
    style: Style,
    size: i32,
    bold: bool,
    /// The baseline, from the shape's centre.
    y: i32,
    /// Half the width.
    rx: i32,
}

#[derive(Serialize)]
struct LinkView {
    from: usize,
    to: usize,
    points: Vec<Point>,
    /// SVG path data, with rounded corners.
    path: String,
    /// The direction of the arrowhead at the last point, in degrees, if it has one.
    arrow: Option<i32>,
    derives: bool,
    stroke: Stroke,
    on_route: bool,
    bridges: bool,
    labels: Vec<LabelView>,
    lock: Option<Box<ShapeView>>,
}

#[derive(Serialize)]
struct LabelView {
    text: String,
    x: i32,
    y: i32,
}

/// `byline` goes under the heading.
pub(super) fn sheet(drawing: &Drawing, byline: Option<&str>, lists: &mut Shelf) -> Sheet {
    let [low, high] = drawing.picture.bounds();
    let caption_width = (high[0] - low[0]).max(CAPTION_WIDTH);
    let heading =
        drawing.heading.iter().map(|text| Shape::snug(Role::Caption, Style::Heading, text, caption_width.min(9_999)));
    let (heading, legend) =
        (Picture { shapes: heading.collect(), ..Picture::default() }, drawing.legend(caption_width));
    let byline = byline.iter().map(|text| Shape::snug(Role::Caption, Style::Body, text, caption_width.min(9_999)));
    let byline = Picture { shapes: byline.collect(), ..Picture::default() };
    let parts = [("heading", &heading), ("byline", &byline), ("picture", &drawing.picture), ("legend", &legend)];
    let parts: Vec<_> = (parts.into_iter().filter(|(_, picture)| !picture.shapes.is_empty()))
        .map(|(name, picture)| (name, picture, picture.bounds()))
        .collect();
    let width = parts.iter().map(|(_, _, [low, high])| high[0] - low[0]).max().unwrap_or(0) + 2 * MARGIN;
    let mut height = MARGIN;
    let place = |(name, picture, [low, high]): (_, &Picture, [Point; 2])| {
        let (x, y) = ((width - low[0] - high[0]) / 2, height - low[1]);
        height += high[1] - low[1] + if name == "heading" && !byline.shapes.is_empty() { 4 } else { MARGIN };
        PicturePart {
            name,
            x,
            y,
            shapes: picture.shapes.iter().map(|it| lists.put(shape(it))).collect(),
            links: picture.links.iter().map(|it| lists.put(link(it))).collect(),
            areas: picture.areas.clone(),
        }
    };
    let parts = parts.into_iter().map(place).collect();
    Sheet { title: drawing.title.clone(), description: drawing.description.clone(), width, height, parts }
}

fn shape(shape: &Shape) -> ShapeView {
    let mut top = -shape.text_size()[1] / 2;
    let line = |(style, text): &(Style, String)| {
        let y = top + style.line_height() / 2 + (36 * style.size() + 50) / 100;
        top += style.line_height();
        LineView {
            text: text.clone(),
            style: *style,
            size: style.size(),
            bold: style.is_bold(),
            y,
            rx: style.width(text) / 2,
        }
    };
    let ([x, y], [width, height], lines) = (shape.centre, shape.size, shape.lines.iter().map(line).collect());
    let text = |(style, text): &(Style, String)| TextView {
        text: text.clone(),
        style: *style,
        size: style.size(),
        bold: style.is_bold(),
    };
    let texts = shape.texts.iter().map(text).collect();
    let (role, is_loss, is_class) = (shape.role, shape.role == Role::Loss, shape.role == Role::Class);
    ShapeView { role, is_loss, is_class, name: shape.name.clone(), x, y, rx: width / 2, ry: height / 2, texts, lines }
}

fn link(link: &Link) -> LinkView {
    let mut points = link.points.clone();
    points.dedup();
    let [.., before, tip] = points[..] else { unreachable!("a line joins two places") };
    let mut drawn = points.clone();
    if let Some(end) = drawn.last_mut().filter(|_| link.one_way) {
        *end = toward(tip, before, ARROWHEAD - 2);
    }
    let angle = f64::from(tip[1] - before[1]).atan2(f64::from(tip[0] - before[0])).to_degrees().round() as i32;
    let label = |label: &Shape| LabelView {
        text: label.lines.iter().map(|(_, text)| text.as_str()).collect(),
        x: label.centre[0],
        y: label.centre[1],
    };
    LinkView {
        from: link.from,
        to: link.to,
        path: path(&drawn),
        points,
        arrow: link.one_way.then_some(angle),
        derives: link.derives,
        stroke: link.stroke,
        on_route: link.on_route,
        bridges: link.bridges,
        labels: link.labels.iter().flatten().map(label).collect(),
        lock: link.lock.as_ref().map(|lock| Box::new(shape(lock))),
    }
}

fn path(points: &[Point]) -> String {
    let ([x, y], [end_x, end_y]) = (points[0], points[points.len() - 1]);
    let mut path = format!("M{x} {y}");
    for &[before, corner, after] in points.array_windows() {
        let ([x0, y0], [x1, y1], [x2, y2]) = (toward(corner, before, CORNER), corner, toward(corner, after, CORNER));
        let _ = write!(path, "L{x0} {y0}Q{x1} {y1} {x2} {y2}");
    }
    format!("{path}L{end_x} {end_y}")
}
