//! Classes as trees that grow to the right, one under another, so that a wide family still fits an upright page.

use super::{Link, Picture, Shape};

const COLUMN_GAP: i32 = 56;
const ROW_GAP: i32 = 14;

/// A box, and those that hang from its right side.
pub(crate) struct Family {
    pub shape: Shape,
    pub children: Vec<Family>,
    /// The children derive from it, so their lines end at it in a hollow triangle. Otherwise it points at them.
    pub is_base: bool,
}

/// Each family's head points at that of the next.
pub(crate) fn hierarchy(families: Vec<Family>) -> Picture {
    let (mut picture, mut top, mut heads) = (Picture::default(), 0, Vec::new());
    for family in families {
        heads.push(picture.shapes.len());
        top = place(family, [0, top], &mut picture) + 2 * ROW_GAP;
    }
    for &[from, to] in heads.array_windows() {
        let points = vec![picture.shapes[from].side(1, 1), picture.shapes[to].side(1, -1)];
        picture.links.push(Link { from, to, points, one_way: true, ..Link::default() });
    }
    picture
}

/// Gives how far down the family goes.
fn place(Family { shape, children, is_base }: Family, [x, top]: [i32; 2], picture: &mut Picture) -> i32 {
    let (parent, [width, height]) = (picture.shapes.len(), shape.size);
    picture.shapes.push(shape.at([x, top + height / 2]));
    let (start, mut below) = (picture.shapes[parent].side(0, 1), top);
    let trunk = start[0] + COLUMN_GAP / 2;
    for family in children {
        let child = picture.shapes.len();
        let centre = start[0] + COLUMN_GAP + family.shape.size[0].max(width) / 2;
        // A lone child stands level with its parent where it can, so that their line is straight.
        let level = if child == parent + 1 { (height - family.shape.size[1]).clamp(0, 40) / 2 } else { 0 };
        below = place(family, [centre, below + level], picture);
        let end = picture.shapes[child].side(0, -1);
        let mut link = Link { from: parent, to: child, one_way: true, derives: is_base, ..Link::default() };
        link.points = vec![start, [trunk, start[1]], [trunk, end[1]], end];
        if is_base {
            link.points.reverse();
            (link.from, link.to) = (child, parent);
        }
        picture.links.push(link);
    }
    below.max(top + height + ROW_GAP)
}
