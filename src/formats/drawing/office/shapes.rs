//! Shapes, groups and pictures, as Word and PowerPoint both write them. Lengths come out in points.

use roxmltree::Node;

use super::package::{Links, Package};
use super::{presets, text};
use crate::formats::drawing::error::FileError;
use crate::formats::drawing::geometry::{Point, Rect, Transform};
use crate::formats::drawing::sketch::{Arrow, Outline, Page, Picture, Shape};
use crate::formats::drawing::xml::Element;

pub(super) const EMU_PER_POINT: f64 = 12_700.0;

/// Adds what it is shown to a page.
pub(super) struct Canvas<'a, 'file> {
    pub package: &'a Package<'file>,
    pub links: &'a Links,
    pub page: &'a mut Page,
    pub anchor: usize,
}

impl Canvas<'_, '_> {
    /// Word places a drawing by its anchor, and the outermost shape's own offset means nothing.
    pub fn add_anchored(&mut self, node: Node<'_, '_>, frame: Rect) -> Result<(), FileError> {
        match node.name() {
            "wpc" => self.add_children(node, Transform::shift(frame.min)),
            "wsp" | "wgp" | "pic" => self.add_framed(node, placement(transform_of(node), frame)),
            _ => {
                // A chart, ink or SmartArt shows something that cannot be read.
                self.page.pictures.push(Picture { bounds: frame, sha256: None });
                Ok(())
            }
        }
    }

    pub fn add_children(&mut self, parent: Node<'_, '_>, to_page: Transform) -> Result<(), FileError> {
        for node in parent.elements() {
            match node.name() {
                "AlternateContent" | "Choice" => self.add_children(node, to_page)?,
                "sp" | "wsp" | "cxnSp" | "grpSp" | "wgp" | "pic" | "graphicFrame" | "contentPart" => {
                    let transform = transform_of(node);
                    let frame = transform.and_then(|it| rectangle(it, "off", "ext")).unwrap_or_default();
                    self.add_framed(node, placement(transform, frame).then(to_page))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// `frame` goes from the unit square onto the page.
    fn add_framed(&mut self, node: Node<'_, '_>, frame: Transform) -> Result<(), FileError> {
        self.package.allowance.count_shapes(1)?;
        if description(node, "cNvPr").is_some_and(|it| it.is_set("hidden")) {
            return Ok(());
        }
        match node.name() {
            "grpSp" | "wgp" => {
                let inside = transform_of(node).and_then(|it| rectangle(it, "chOff", "chExt"));
                let to_page = inside.map(|inside| Transform::out_of(inside).then(frame));
                return self.add_children(node, to_page.unwrap_or(Transform::shift(frame.bounds().min)));
            }
            "graphicFrame" | "contentPart" => match node.at(&["graphic", "graphicData", "tbl"]) {
                Some(table) => self.page.add_table(text::table(table, self.package.allowance)?),
                None => self.page.pictures.push(Picture { bounds: frame.bounds(), sha256: None }),
            },
            "pic" => self.add_picture(node, frame),
            _ => self.add_shape(node, frame),
        }
        Ok(())
    }

    fn add_picture(&mut self, node: Node<'_, '_>, frame: Transform) {
        let path = node.at(&["blipFill", "blip"]).and_then(|blip| self.links.path(blip.value("embed")?));
        let crop = node.at(&["blipFill", "srcRect"]);
        let [left, top, right, bottom] =
            ["l", "t", "r", "b"].map(|side| crop.and_then(|it| it.number(side)).unwrap_or_default() / 100_000.0);
        let shown = Rect::around([Point::new(left, top), Point::new(1.0 - right, 1.0 - bottom)]);
        let bounds = Transform::out_of(shown).then(frame).bounds();
        self.page.pictures.push(Picture { bounds, sha256: path.and_then(|path| self.package.picture_digest(path)) });
    }

    fn add_shape(&mut self, node: Node<'_, '_>, frame: Transform) {
        let text = node.child("txBody").or(node.child("txbx")).map(text::of).unwrap_or_default();
        let placeholder = description(node, "nvPr").and_then(|it| it.child("ph"));
        let Some(properties) = node.child("spPr").filter(|_| placeholder.is_none()) else {
            return self.add_placeholder(placeholder.and_then(|it| it.value("type")), &text);
        };
        // A shape that is in no group is named by its anchor.
        let own_id = description(node, "cNvPr").or_else(|| node.ancestors().nth(3)?.child("docPr"));
        let id = own_id.and_then(|it| it.value("id")).unwrap_or_default().to_owned();
        let preset = properties.child("prstGeom").and_then(|it| it.value("prst")).unwrap_or_default();
        let has_line = is_painted(node, properties.child("ln"), "lnRef");
        let has_fill = is_painted(node, Some(properties), "fillRef");
        let arrow = |path: Vec<Point>, heads| {
            let points = path.into_iter().map(|point| frame.apply(point)).collect();
            Arrow { id: id.clone(), points, heads, glued: [None; 2], label: text.clone(), anchor: self.anchor }
        };
        if let Some((path, is_double)) = presets::block_arrow(preset) {
            self.page.arrows.extend((has_line || has_fill).then(|| arrow(path, [is_double, true])));
        } else if let Some(path) = presets::line(preset, properties) {
            let head = |end| properties.at(&["ln", end]).and_then(|it| it.value("type"));
            let heads = ["headEnd", "tailEnd"].map(|end| head(end).is_some_and(|head| head != "none"));
            let is_invisible = properties.at(&["ln", "noFill"]).is_some();
            self.page.arrows.extend((!is_invisible).then(|| arrow(path, heads)));
        } else {
            let is_text_box = description(node, "cNvSpPr").is_some_and(|it| it.is_set("txBox"));
            let shows = has_line || (has_fill && !is_text_box);
            let outline = if shows { presets::outline(preset) } else { Outline::None };
            self.page.shapes.push(Shape { id, bounds: frame.bounds(), text, outline, anchor: self.anchor });
        }
    }

    /// A slide's title and body are running text.
    fn add_placeholder(&mut self, kind: Option<&str>, text: &str) {
        match kind {
            Some("sldNum" | "dt" | "ftr") => return,
            Some("title" | "ctrTitle") => text.clone_into(&mut self.page.name),
            _ => {}
        }
        self.page.paragraphs.extend(text.lines().map(str::to_owned));
    }
}

/// One of the elements that describe a shape. PowerPoint wraps them in another, and Word does not.
fn description<'a>(node: Node<'a, 'a>, name: &str) -> Option<Node<'a, 'a>> {
    node.child(name).or_else(|| node.elements().find(|it| it.name().starts_with("nv"))?.child(name))
}

/// Whether a line or a fill shows, by its own properties or else by the shape's style.
fn is_painted(shape: Node<'_, '_>, properties: Option<Node<'_, '_>>, style: &str) -> bool {
    match properties.and_then(|it| it.elements().find(|paint| paint.name().ends_with("Fill"))) {
        Some(paint) => paint.name() != "noFill",
        None => shape.at(&["style", style]).is_some_and(|it| it.value("idx") != Some("0")),
    }
}

fn transform_of<'a>(node: Node<'a, 'a>) -> Option<Node<'a, 'a>> {
    node.child("spPr").or(node.child("grpSpPr")).unwrap_or(node).child("xfrm")
}

fn placement(transform: Option<Node<'_, '_>>, frame: Rect) -> Transform {
    let flips = ["flipH", "flipV"].map(|flip| transform.is_some_and(|it| it.is_set(flip)));
    Transform::onto(frame, flips, transform.and_then(|it| it.number("rot")).unwrap_or_default() / 60_000.0)
}

fn rectangle(transform: Node<'_, '_>, corner: &str, size: &str) -> Option<Rect> {
    Some(Rect::at(pair(transform.child(corner)?, ["x", "y"]), pair(transform.child(size)?, ["cx", "cy"])))
}

pub(super) fn pair(node: Node<'_, '_>, names: [&str; 2]) -> Point {
    let [x, y] = names.map(|name| node.number(name).unwrap_or_default() / EMU_PER_POINT);
    Point::new(x, y)
}
