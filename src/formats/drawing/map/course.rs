//! What the course hands out: a sample map, and the picture of a blank one that students type over.

use super::plan::Plan;
use crate::formats::drawing::geometry::Rect;
use crate::formats::drawing::sketch::{Arrow, Outline, Page, Shape};
use crate::formats::drawing::words;

const SAMPLE_ROOMS: &[&str] =
    &["greathall", "bedroom", "cellar", "kitchen", "diningroom", "dungeon", "gallery", "library"];
const SAMPLE_THINGS: &[&str] =
    &["book", "armor", "helmet", "knife", "sword", "shield", "dragon", "peanutbuttersandwich", "sandwich"];

pub(in crate::formats::drawing) const BLANK_MAP_SHA256: &str =
    "7acc776d0820acfc4fd4292f15c347a673296ed897e62c9dd794cb446686900f";
const BLANK_MAP_PIXELS: [f64; 2] = [537.0, 488.0];
/// Left, top, right and bottom.
const BLANK_MAP_BOXES: [[f64; 4]; 8] = [
    [178.0, 12.0, 311.0, 90.0],
    [398.0, 12.0, 531.0, 90.0],
    [200.0, 165.0, 311.0, 336.0],
    [7.0, 206.0, 118.0, 284.0],
    [399.0, 154.0, 532.0, 232.0],
    [399.0, 278.0, 532.0, 356.0],
    [179.0, 407.0, 312.0, 485.0],
    [401.0, 407.0, 534.0, 485.0],
];
const BLANK_MAP_DOORS: [[usize; 2]; 7] = [[0, 1], [0, 2], [2, 3], [2, 5], [5, 4], [2, 6], [6, 7]];

/// Whether a map has the rooms and the items of the course's dragon game.
pub(super) fn is_the_sample(plan: &Plan) -> bool {
    let labels = || plan.rooms.iter().map(|room| &room.label);
    let rooms = labels().filter(|label| words::is(&words::key(&label.name), SAMPLE_ROOMS)).count();
    let things = labels().flat_map(|label| label.items.iter().chain(&label.unmarked).chain(&label.villain_name));
    plan.rooms.len() == 8 && rooms >= 7 && things.filter(|it| words::is(&words::key(it), SAMPLE_THINGS)).count() >= 5
}

pub(super) fn calls_itself_a_sample(text: &str) -> bool {
    let words = words::split(text);
    words.len() <= 8 && words::has(&words, &["sample", "example"])
}

/// The boxes and arrows that are pixels in the blank map, if the page shows it.
pub(super) fn blank_map(page: &Page) -> Option<(Vec<Shape>, Vec<Arrow>)> {
    let picture = page.pictures.iter().find(|picture| picture.sha256.as_deref() == Some(BLANK_MAP_SHA256))?;
    let point = |x: f64, y: f64| picture.bounds.point_at(x / BLANK_MAP_PIXELS[0], y / BLANK_MAP_PIXELS[1]);
    let boxes =
        BLANK_MAP_BOXES.map(|[left, top, right, bottom]| Rect::around([point(left, top), point(right, bottom)]));
    let shape = |bounds| Shape { id: "picture".into(), bounds, outline: Outline::Box, ..Shape::default() };
    let arrow = |ends: [usize; 2]| {
        let centres = ends.map(|end| boxes[end].centre());
        let points = vec![boxes[ends[0]].edge_toward(centres[1]), boxes[ends[1]].edge_toward(centres[0])];
        Arrow { id: "picture".into(), points, glued: centres.map(Some), ..Arrow::default() }
    };
    Some((boxes.map(shape).to_vec(), BLANK_MAP_DOORS.map(arrow).to_vec()))
}
