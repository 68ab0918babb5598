//! Points, rectangles and transforms on a page. `y` grows downward.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// No page is this large. Keeping every number within it keeps every sum and product finite.
const FARTHEST: f64 = 1e9;
/// Shapes that are looked at around one place. Without a cap, a heap of shapes would take quadratic time.
const MOST_NEIGHBOURS: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn new(x: f64, y: f64) -> Self {
        let bounded = |value: f64| if value.is_nan() { 0.0 } else { value.clamp(-FARTHEST, FARTHEST) };
        Self { x: bounded(x), y: bounded(y) }
    }

    pub fn plus(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }

    pub fn minus(self, other: Self) -> Self {
        self.plus(other.times(-1.0))
    }

    pub fn times(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Self {
        self.times(1.0 / self.length().max(f64::EPSILON))
    }

    pub fn distance_to_segment(self, from: Self, to: Self) -> f64 {
        let along = to.minus(from);
        let share = (self.minus(from).dot(along) / along.dot(along).max(f64::EPSILON)).clamp(0.0, 1.0);
        self.minus(from.plus(along.times(share))).length()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    pub fn at(corner: Point, size: Point) -> Self {
        Self::around([corner, corner.plus(size)])
    }

    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union).unwrap_or_default()
    }

    pub fn union(self, other: Self) -> Self {
        let min = Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y));
        Self { min, max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)) }
    }

    pub fn size(self) -> Point {
        self.max.minus(self.min)
    }

    pub fn area(self) -> f64 {
        self.size().x * self.size().y
    }

    /// The point at these shares of the width and the height.
    pub fn point_at(self, across: f64, down: f64) -> Point {
        self.min.plus(Point::new(self.size().x * across, self.size().y * down))
    }

    pub fn centre(self) -> Point {
        self.point_at(0.5, 0.5)
    }

    pub fn grown(self, margin: f64) -> Self {
        let margin = Point::new(margin, margin);
        Self::around([self.min.minus(margin), self.max.plus(margin)])
    }

    /// The space between two rectangles along each axis, which is negative where they overlap.
    pub fn gap(self, other: Self) -> Point {
        let x = self.min.x.max(other.min.x) - self.max.x.min(other.max.x);
        Point::new(x, self.min.y.max(other.min.y) - self.max.y.min(other.max.y))
    }

    pub fn distance(self, other: Self) -> f64 {
        let gap = self.gap(other);
        Point::new(gap.x.max(0.0), gap.y.max(0.0)).length()
    }

    pub fn distance_to(self, point: Point) -> f64 {
        self.distance(Self::around([point]))
    }

    pub fn contains(self, point: Point) -> bool {
        self.distance_to(point) == 0.0
    }

    /// Where the line from the centre toward a point leaves the rectangle.
    pub fn edge_toward(self, point: Point) -> Point {
        let (way, half) = (point.minus(self.centre()), self.size().times(0.5));
        let share = (half.x / way.x.abs()).min(half.y / way.y.abs()).min(1.0);
        self.centre().plus(way.times(share))
    }
}

/// An affine map, held as where it sends the two axes and the origin.
#[derive(Clone, Copy, Debug)]
pub(super) struct Transform {
    across: Point,
    down: Point,
    origin: Point,
}

impl Transform {
    pub fn shift(origin: Point) -> Self {
        Self { origin, ..Self::scale(1.0, 1.0) }
    }

    pub fn scale(x: f64, y: f64) -> Self {
        Self { across: Point::new(x, 0.0), down: Point::new(0.0, y), origin: Point::default() }
    }

    /// From the unit square onto a rectangle that is first flipped, and then turned clockwise about its centre.
    pub fn onto(frame: Rect, flips: [bool; 2], degrees: f64) -> Self {
        let [x, y] = flips.map(|is_flipped| if is_flipped { -1.0 } else { 1.0 });
        let (sin, cos) = degrees.to_radians().sin_cos();
        let turn = Self { across: Point::new(cos, sin), down: Point::new(-sin, cos), origin: frame.centre() };
        Self::shift(Point::new(-0.5, -0.5)).then(Self::scale(x * frame.size().x, y * frame.size().y)).then(turn)
    }

    /// From a rectangle onto the unit square.
    pub fn out_of(frame: Rect) -> Self {
        let inverse = |length: f64| if length > 0.0 { 1.0 / length } else { 0.0 };
        Self::shift(frame.min.times(-1.0)).then(Self::scale(inverse(frame.size().x), inverse(frame.size().y)))
    }

    pub fn then(self, next: Self) -> Self {
        Self { across: next.turn(self.across), down: next.turn(self.down), origin: next.apply(self.origin) }
    }

    pub fn apply(self, point: Point) -> Point {
        self.turn(point).plus(self.origin)
    }

    /// The upright rectangle around what becomes of the unit square.
    pub fn bounds(self) -> Rect {
        Rect::around([(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(|(x, y)| self.apply(Point::new(x, y))))
    }

    fn turn(self, vector: Point) -> Point {
        self.across.times(vector.x).plus(self.down.times(vector.y))
    }
}

/// Finds rectangles by place, in logarithmic time.
pub(super) struct SpatialIndex(RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>);

impl SpatialIndex {
    pub fn new(entries: impl IntoIterator<Item = (usize, Rect)>) -> Self {
        let entry = |(index, rect)| GeomWithData::new(Rectangle::from_aabb(envelope(rect)), index);
        Self(RTree::bulk_load(entries.into_iter().map(entry).collect()))
    }

    /// The entries that touch an area, in order.
    pub fn touching(&self, area: Rect) -> Vec<usize> {
        let found = self.0.locate_in_envelope_intersecting(envelope(area)).take(MOST_NEIGHBOURS);
        let mut found: Vec<usize> = found.map(|entry| entry.data).collect();
        found.sort_unstable();
        found
    }
}

fn envelope(rect: Rect) -> AABB<[f64; 2]> {
    AABB::from_corners([rect.min.x, rect.min.y], [rect.max.x, rect.max.y])
}

/// The candidate with the least cost. The first wins a tie.
pub(super) fn cheapest<T>(candidates: impl IntoIterator<Item = (T, f64)>) -> Option<(T, f64)> {
    candidates.into_iter().min_by(|one, other| one.1.total_cmp(&other.1))
}

pub(super) fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}
