//! How much room a Word paragraph takes, by its own properties and its style's. Lengths are in points.

use roxmltree::Node;
use rustc_hash::FxHashMap;

use crate::formats::drawing::xml::Element;

pub(super) const TWIPS_PER_POINT: f64 = 20.0;
/// Styles that are based on one another. The cap also ends a loop.
const LONGEST_CHAIN: usize = 10;
const LARGEST_STYLE: usize = 200;

#[derive(Default)]
pub(super) struct Styles<'a> {
    by_id: FxHashMap<&'a str, Node<'a, 'a>>,
    usual: Option<&'a str>,
    defaults: Vec<Node<'a, 'a>>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spacing<'a> {
    pub style: Option<&'a str>,
    pub before: f64,
    pub after: f64,
    /// No space is left next to a paragraph of the same style.
    pub is_contextual: bool,
    pub starts_page: bool,
    pub line: f64,
    /// Of an average letter.
    pub letter_width: f64,
    /// Where a line stands between the margins, from 0 at the left to 1 at the right.
    pub alignment: f64,
    pub indent: f64,
}

impl<'a> Styles<'a> {
    pub fn new(root: Node<'a, 'a>) -> Self {
        // A style is searched again for each paragraph, so one of an absurd size is left out.
        let is_small = |style: &Node<'_, '_>| style.descendants().nth(LARGEST_STYLE).is_none();
        let by_id =
            root.all("style").filter(is_small).filter_map(|style| Some((style.value("styleId")?, style))).collect();
        let usual = root.all("style").find(|it| it.is_set("default") && it.value("type") == Some("paragraph"));
        let defaults = root.all("docDefaults").flat_map(Element::elements).filter(is_small).take(2).collect();
        Self { by_id, usual: usual.and_then(|style| style.value("styleId")), defaults }
    }

    pub fn spacing(&self, paragraph: Node<'a, 'a>) -> Spacing<'a> {
        let style = paragraph.at(&["pPr", "pStyle"]).and_then(|it| it.value("val")).or(self.usual);
        let base = |style: &Node<'a, 'a>| self.by_id.get(style.child("basedOn")?.value("val")?).copied();
        let styles = std::iter::successors(style.and_then(|id| self.by_id.get(id).copied()), base).take(LONGEST_CHAIN);
        // The size of the letters is that of the first run with text, or else that of the paragraph's mark.
        let lettering = paragraph.all("r").find(|run| run.child("t").is_some()).or(paragraph.child("pPr"));
        let sources: Vec<_> =
            [paragraph].into_iter().chain(lettering).chain(styles).chain(self.defaults.clone()).collect();
        let value = |path: &[&str], name| sources.iter().find_map(|source| source.at(path)?.value(name));
        let number = |path: &[&str], name| sources.iter().find_map(|source| source.at(path)?.number(name));
        let points = |element, name| number(&["pPr", element], name).map(|twips| twips / TWIPS_PER_POINT);
        let is_on = |name| {
            let switch = sources.iter().find_map(|source| source.at(&["pPr", name]));
            switch.is_some_and(|it| it.value("val").is_none() || it.is_set("val"))
        };
        let margin = |side, automatic| match value(&["pPr", "spacing"], automatic) {
            Some("1" | "true") => 14.0,
            _ => points("spacing", side).unwrap_or_default(),
        };
        let size = number(&["rPr", "sz"], "val").map_or(10.0, |half_points| half_points / 2.0).max(1.0);
        let single = size * line_height(value(&["rPr", "rFonts"], "ascii"));
        let line = match (points("spacing", "line"), value(&["pPr", "spacing"], "lineRule")) {
            (Some(line), Some("exact")) => line,
            (Some(line), Some("atLeast")) => line.max(single),
            (line, _) => single * line.map_or(1.0, |twelfths| twelfths / 12.0),
        };
        Spacing {
            style,
            before: margin("before", "beforeAutospacing"),
            after: margin("after", "afterAutospacing"),
            is_contextual: is_on("contextualSpacing"),
            starts_page: is_on("pageBreakBefore"),
            line,
            letter_width: size * 0.45,
            alignment: alignment(value(&["pPr", "jc"], "val").unwrap_or_default()),
            indent: points("ind", "left").unwrap_or_default() + points("ind", "firstLine").unwrap_or_default(),
        }
    }
}

impl Spacing<'_> {
    /// The space between the paragraph before and this one, as what belongs to each.
    pub fn gap_after(&self, previous: &Self) -> [f64; 2] {
        let kept = |own: &Self, space: f64| if own.is_contextual && self.style == previous.style { 0.0 } else { space };
        let after = kept(previous, previous.after);
        [after, (kept(self, self.before) - after).max(0.0)]
    }
}

pub(super) fn alignment(name: &str) -> f64 {
    match name {
        "center" => 0.5,
        "right" | "end" | "bottom" | "outside" => 1.0,
        _ => 0.0,
    }
}

/// The height of a line for each point of a font's size.
fn line_height(font: Option<&str>) -> f64 {
    match font {
        Some("Times New Roman" | "Arial" | "Helvetica" | "Georgia" | "Courier New" | "Cambria") => 1.15,
        _ => 1.22,
    }
}
