//! Which two boxes an arrow joins. Few arrows are attached, and most stop short or overshoot.

use super::boxes::{Layout, Sign, TextBox};
use crate::formats::drawing::geometry::{Point, Rect, SpatialIndex, cheapest};
use crate::formats::drawing::sketch::{Arrow, Outline};
use crate::game::model::Direction;

/// How far ahead of an arrow's end a box may be, in sides of a usual box.
const REACH: f64 = 2.0;
/// What a gap ahead costs, where the same miss to one side costs 1.
const COST_AHEAD: f64 = 0.3;
const MOST_COST: f64 = 0.65;
/// Small or borderless text near an arrow is more often a remark than a room.
const COST_OF_A_REMARK: f64 = 0.25;

/// An arrow between two boxes.
pub(super) struct Link {
    pub arrow: Arrow,
    /// The box at the arrow's first point, and the one at its last.
    pub ends: [usize; 2],
}

pub(super) struct Snapper<'l> {
    boxes: &'l [TextBox],
    index: SpatialIndex,
    unit: f64,
    has_outlines: bool,
}

impl<'l> Snapper<'l> {
    pub fn new(layout: &'l Layout) -> Self {
        let boxes = &layout.boxes;
        let index = SpatialIndex::new(boxes.iter().map(|it| it.shape.bounds).enumerate());
        let outlined = boxes.iter().filter(|it| it.shape.outline != Outline::None).count();
        Self { boxes, index, unit: layout.unit, has_outlines: 2 * outlined > boxes.len() }
    }

    pub fn link(&self, arrow: &Arrow) -> Option<Link> {
        let [tails, heads] = [0, 1].map(|end| self.candidates(arrow, end));
        let [first, last] = arrow.ends();
        let is_glued = arrow.glued.iter().all(Option::is_some);
        let fits = |from: usize, to: usize| {
            let between = self.bounds(to).centre().minus(self.bounds(from).centre());
            from != to && (is_glued || arrow.points.len() > 2 || between.unit().dot(last.minus(first).unit()) > 0.3)
        };
        let pairs = tails.iter().flat_map(|tail| heads.iter().map(move |head| ([tail.0, head.0], tail.1 + head.1)));
        let (ends, _) = cheapest(pairs.filter(|&([from, to], _)| fits(from, to)))?;
        Some(Link { arrow: arrow.clone(), ends })
    }

    /// The likeliest boxes for one end, each with its cost.
    fn candidates(&self, arrow: &Arrow, end: usize) -> Vec<(usize, f64)> {
        if let Some(held) = arrow.glued[end].and_then(|centre| self.box_at(centre)) {
            return vec![(held, 0.0)];
        }
        let (point, heading) = (arrow.ends()[end], arrow.headings()[end]);
        let cost = |at: usize| {
            let ahead = (0..=20).map(|step| f64::from(step) / 20.0 * REACH * self.unit);
            let costs = ahead.map(|far| far * COST_AHEAD + self.bounds(at).distance_to(point.plus(heading.times(far))));
            let is_remark = self.has_outlines && self.boxes[at].is_aside(self.unit);
            costs.fold(f64::INFINITY, f64::min) / self.unit + if is_remark { COST_OF_A_REMARK } else { 0.0 }
        };
        let beam = Rect::around([point, point.plus(heading.times(REACH * self.unit))]).grown(MOST_COST * self.unit);
        let near = self.index.touching(beam).into_iter().map(|at| (at, cost(at)));
        let mut near: Vec<_> = near.filter(|&(_, cost)| cost <= MOST_COST).collect();
        near.sort_by(|one, other| one.1.total_cmp(&other.1));
        near.truncate(4);
        near
    }

    /// A door that is shown by a word or a character alone, between the boxes on either side of it.
    pub fn link_of_sign(&self, sign: &Sign) -> Option<Link> {
        let centre = sign.shape.bounds.centre();
        let beyond = |direction: Direction| {
            let (x, y) = direction.offset().filter(|_| direction.is_compass())?;
            let beam =
                Rect::around([centre, centre.plus(Point::new(x.into(), y.into()).times(2.0 * REACH * self.unit))]);
            let hit = self.index.touching(beam).into_iter().filter(|&at| !self.bounds(at).contains(centre));
            cheapest(hit.map(|at| (at, self.bounds(at).distance_to(centre)))).map(|(at, _)| at)
        };
        let direction = *sign.directions.first()?;
        let ends = [self.box_at(centre).or_else(|| beyond(direction.opposite()))?, beyond(direction)?];
        let points = ends.map(|at| self.bounds(at).edge_toward(centre)).to_vec();
        let heads = [sign.directions.contains(&direction.opposite()), true];
        Some(Link { arrow: Arrow { id: sign.shape.id.clone(), points, heads, ..Arrow::default() }, ends })
    }

    pub fn nearest(&self, area: Rect) -> Option<usize> {
        let near = self.index.touching(area.grown(MOST_COST * self.unit)).into_iter();
        cheapest(near.map(|at| (at, self.bounds(at).distance(area)))).map(|(at, _)| at)
    }

    /// Joins two lines that meet away from any box, as the halves of a corridor with a corner do.
    pub fn join_corners(&self, arrows: &[Arrow]) -> Vec<Arrow> {
        let tolerance = 0.15 * self.unit;
        let end_area = |end: usize| Rect::around([arrows[end / 2].ends()[end % 2]]).grown(tolerance / 2.0);
        let is_free = |&end: &usize| {
            !arrows[end / 2].heads[end % 2] && self.index.touching(end_area(end).grown(tolerance)).is_empty()
        };
        let free: Vec<usize> = (0..2 * arrows.len()).filter(is_free).collect();
        let index = SpatialIndex::new(free.iter().map(|&end| (end, end_area(end))));
        let heading = |end: usize| arrows[end / 2].headings()[end % 2];
        let mut joined: Vec<Option<Arrow>> = arrows.iter().cloned().map(Some).collect();
        let mut is_used = vec![false; arrows.len()];
        for end in free {
            let meets = |&other: &usize| !is_used[other / 2] && heading(end).dot(heading(other)) < 0.5;
            let partner = index.touching(end_area(end)).into_iter().filter(|other| other / 2 != end / 2).find(meets);
            if let Some(other) = partner.filter(|_| !is_used[end / 2]) {
                (is_used[end / 2], is_used[other / 2], joined[other / 2]) = (true, true, None);
                joined[end / 2] =
                    Some(spliced(ending_at(&arrows[end / 2], end % 2), &ending_at(&arrows[other / 2], other % 2)));
            }
        }
        joined.into_iter().flatten().collect()
    }

    fn box_at(&self, point: Point) -> Option<usize> {
        let holders = self.index.touching(Rect::around([point])).into_iter();
        cheapest(holders.map(|at| (at, self.bounds(at).centre().minus(point).length()))).map(|(at, _)| at)
    }

    fn bounds(&self, at: usize) -> Rect {
        self.boxes[at].shape.bounds
    }
}

/// The same arrow, turned so that this end is its last.
fn ending_at(arrow: &Arrow, end: usize) -> Arrow {
    let mut arrow = arrow.clone();
    if end == 0 {
        arrow.points.reverse();
        arrow.heads.reverse();
        arrow.glued.reverse();
    }
    arrow
}

fn spliced(mut first: Arrow, second: &Arrow) -> Arrow {
    first.points.extend(second.points.iter().rev().skip(1));
    (first.heads[1], first.glued[1]) = (second.heads[0], second.glued[0]);
    first.label.extend(["\n", &second.label]);
    first
}
