//! What Office's named shapes look like, in the unit square.

use roxmltree::Node;

use crate::formats::drawing::geometry::Point;
use crate::formats::drawing::sketch::Outline;
use crate::formats::drawing::xml::Element;
use crate::limits;

/// The path of a line or a connector. A curved one is taken by its corners.
pub(super) fn line(preset: &str, properties: Node<'_, '_>) -> Option<Vec<Point>> {
    let [first, second, third] = ["adj1", "adj2", "adj3"].map(|name| adjustment(properties, name).unwrap_or(0.5));
    let bends: &[(f64, f64)] = match preset {
        "line" | "straightConnector1" => &[],
        "bentConnector2" | "curvedConnector2" => &[(1.0, 0.0)],
        "bentConnector3" | "curvedConnector3" => &[(first, 0.0), (first, 1.0)],
        "bentConnector4" | "curvedConnector4" => &[(first, 0.0), (first, second), (1.0, second)],
        "bentConnector5" | "curvedConnector5" => &[(first, 0.0), (first, second), (third, second), (third, 1.0)],
        _ => return freehand(properties),
    };
    Some(points(&[&[(0.0, 0.0)], bends, &[(1.0, 1.0)]].concat()))
}

fn adjustment(properties: Node<'_, '_>, name: &str) -> Option<f64> {
    let guide = properties.at(&["prstGeom", "avLst"])?.elements().find(|guide| guide.value("name") == Some(name))?;
    Some(guide.value("fmla")?.strip_prefix("val ")?.parse::<f64>().ok()? / 100_000.0)
}

/// A path of the user's own that does not close.
fn freehand(properties: Node<'_, '_>) -> Option<Vec<Point>> {
    let path = properties.at(&["custGeom", "pathLst", "path"]).filter(|path| path.child("close").is_none())?;
    let (width, height) = (path.number("w")?.max(1.0), path.number("h")?.max(1.0));
    let stops = path.elements().filter_map(|step| step.elements().last());
    let mut points: Vec<Point> =
        stops.filter_map(|stop| Some(Point::new(stop.number("x")? / width, stop.number("y")? / height))).collect();
    let last = points.pop()?;
    points.truncate(limits::DRAWING_BENDS);
    let is_open = points.first()?.minus(last).length() > 0.1;
    is_open.then(|| [points, vec![last]].concat())
}

/// The path of a block arrow from its tail to its head, and whether the tail has a head too.
pub(super) fn block_arrow(preset: &str) -> Option<(Vec<Point>, bool)> {
    let path: &[(f64, f64)] = match preset {
        "rightArrow" | "notchedRightArrow" | "stripedRightArrow" | "leftRightArrow" => &[(0.0, 0.5), (1.0, 0.5)],
        "leftArrow" => &[(1.0, 0.5), (0.0, 0.5)],
        "downArrow" | "upDownArrow" => &[(0.5, 0.0), (0.5, 1.0)],
        "upArrow" => &[(0.5, 1.0), (0.5, 0.0)],
        "bentArrow" => &[(0.1, 1.0), (0.1, 0.25), (1.0, 0.25)],
        "bentUpArrow" | "leftUpArrow" => &[(0.0, 0.8), (0.8, 0.8), (0.8, 0.0)],
        "curvedRightArrow" => &[(1.0, 0.0), (1.0, 1.0)],
        "curvedLeftArrow" => &[(0.0, 0.0), (0.0, 1.0)],
        "curvedDownArrow" => &[(0.0, 1.0), (1.0, 1.0)],
        "curvedUpArrow" => &[(0.0, 0.0), (1.0, 0.0)],
        _ => return None,
    };
    Some((points(path), matches!(preset, "leftRightArrow" | "upDownArrow" | "leftUpArrow")))
}

pub(super) fn outline(preset: &str) -> Outline {
    match preset {
        "diamond" | "parallelogram" | "flowChartDecision" | "flowChartInputOutput" => Outline::Slanted,
        _ if preset.contains("Callout") && !preset.contains("Arrow") => Outline::Callout,
        _ => Outline::Box,
    }
}

fn points(path: &[(f64, f64)]) -> Vec<Point> {
    path.iter().map(|&(x, y)| Point::new(x, y)).collect()
}
