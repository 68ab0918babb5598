//! From the arrows between rooms to exits: which way each door faces, and whether it opens both ways.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::boxes::Sign;
use super::plan::{DrawnExit, Plan};
use super::sign;
use super::snap::Link;
use crate::formats::drawing::geometry::{Point, Rect, SpatialIndex};
use crate::game::model::Direction::{self, East, North, South, West};

/// A direction that is written on or beside an arrow.
#[derive(Clone, Copy)]
struct Word {
    direction: Direction,
    /// It could belong to no other arrow.
    is_certain: bool,
    /// It is the arrow's own label.
    is_attached: bool,
}

/// All the arrows between two rooms.
struct Door<'l> {
    /// In order. The door's direction is that from the first to the second.
    rooms: [usize; 2],
    arrows: Vec<(&'l Link, Vec<Word>)>,
}

/// `bounds` has the box of each room, and `unit` is the side of a usual one.
pub(super) fn add_exits(plan: &mut Plan, bounds: &[Rect], links: &[Link], signs: &[Sign], unit: f64) {
    let mut by_rooms = BTreeMap::<[usize; 2], Vec<_>>::new();
    for (link, words) in links.iter().zip(words_of_arrows(links, signs, unit)) {
        let [one, other] = link.ends;
        by_rooms.entry([one.min(other), one.max(other)]).or_default().push((link, words));
    }
    let doors = by_rooms.into_iter().map(|(rooms, arrows)| Door { rooms, arrows });
    let mut doors: Vec<_> = doors.map(|door| (door.readings(bounds), door)).collect();
    // A single arrow is one-way only on a map that shows the way back elsewhere.
    let shows_ways_back = 2 * doors.iter().filter(|(_, door)| door.drawn_ways() == [true; 2]).count() > doors.len();
    // A door that may face either of two ways takes a side that the plain ones have left free.
    doors.sort_by_key(|(readings, _)| readings.len());
    let mut taken = FxHashSet::default();
    for (readings, door) in doors {
        let sides = |direction: Direction| [(door.rooms[0], direction), (door.rooms[1], direction.opposite())];
        let is_free = |&direction: &Direction| sides(direction).iter().all(|side| !taken.contains(side));
        let direction = readings.iter().copied().find(is_free).unwrap_or(readings[0]);
        if readings.len() > 1 {
            let [from, to] = door.rooms.map(|room| plan.name(room).to_owned());
            plan.doubts.push(format!("The arrow from {from} to {to} slants or bends. It was read as {direction}."));
        }
        taken.extend(sides(direction));
        let is_open = if shows_ways_back && !door.is_labelled_both_ways() { door.drawn_ways() } else { [true; 2] };
        plan.exits.extend([0, 1].into_iter().filter(|&way| is_open[way]).map(|way| door.exit(way, direction)));
        plan.mislabelled.extend(door.contradiction(direction));
    }
}

/// For each arrow, its own label and the signs that are nearer to it than to any other.
fn words_of_arrows(links: &[Link], signs: &[Sign], unit: f64) -> Vec<Vec<Word>> {
    let own = |link: &Link| {
        let directions = link.arrow.label.lines().flat_map(sign::directions);
        directions.map(|direction| Word { direction, is_certain: true, is_attached: true }).collect()
    };
    let mut words: Vec<Vec<Word>> = links.iter().map(own).collect();
    let index = SpatialIndex::new(links.iter().map(|link| link.arrow.bounds()).enumerate());
    for Sign { shape, directions } in signs {
        let centre = shape.bounds.centre();
        let near = index.touching(Rect::around([centre]).grown(unit)).into_iter();
        let mut near: Vec<_> = near.map(|at| (at, links[at].arrow.distance_to(centre))).collect();
        near.sort_by(|one, other| one.1.total_cmp(&other.1));
        let Some(&(nearest, distance)) = near.first().filter(|(_, distance)| *distance < 0.8 * unit) else { continue };
        let has_rival = near.get(1).is_some_and(|&(_, second)| distance > 0.6 * second);
        // Text may stand anywhere in a large box, and Word's heights are only estimated.
        let is_well_placed = shape.anchor == links[nearest].arrow.anchor && distance < 0.4 * unit;
        let is_certain = is_well_placed && !has_rival;
        words[nearest].extend(directions.iter().map(|&direction| Word { direction, is_certain, is_attached: false }));
    }
    words
}

impl Door<'_> {
    /// The directions that the door may have, with the likeliest first.
    fn readings(&self, bounds: &[Rect]) -> Vec<Direction> {
        let [from, to] = self.rooms.map(|room| bounds[room]);
        let (between, gap) = (to.centre().minus(from.centre()), from.gap(to));
        let slopes = [compass(Point { y: 0.0, ..between }), compass(Point { x: 0.0, ..between })];
        let link = self.arrows[0].0;
        let [out, back] = self.oriented(link, link.arrow.headings());
        let (leaves, arrives) = (out.times(-1.0), back);
        if let Some(named) = self.stairs_or_diagonal(between) {
            return vec![named];
        }
        let is_straight = link.arrow.points.len() == 2;
        let is_level = leaves.x.abs().min(leaves.y.abs()) < 0.25 && leaves.length() > 0.0;
        let mut readings = match (gap.x > 0.0, gap.y > 0.0) {
            _ if is_straight && is_level && slopes.contains(&compass(leaves)) => vec![compass(leaves)],
            (true, true) if is_straight => {
                let [first, last] = self.oriented(link, link.arrow.ends());
                vec![side(from, first), side(to, last).opposite()]
            }
            (true, true) => vec![compass(leaves), compass(arrives)],
            _ => vec![slopes[usize::from(gap.y > gap.x)]],
        };
        readings.retain(|direction| slopes.contains(direction));
        readings.dedup();
        if readings.len() != 1 {
            readings = if compass(between) == slopes[0] { slopes.to_vec() } else { vec![slopes[1], slopes[0]] };
        }
        // Where the rooms are not in line, or the arrow slants, its words say which way was meant.
        let may_go_either_way = if is_straight { !is_level } else { gap.x > 0.0 && gap.y > 0.0 };
        match slopes.map(|slope| self.words().any(|word| word == slope || word == slope.opposite())) {
            [true, false] if may_go_either_way && gap.x > 0.0 => vec![slopes[0]],
            [false, true] if may_go_either_way && gap.y > 0.0 => vec![slopes[1]],
            _ => readings,
        }
    }

    /// A direction that only a word can give.
    fn stairs_or_diagonal(&self, between: Point) -> Option<Direction> {
        let word = self.words().next().filter(|_| self.words().all(|word| !word.is_compass()))?;
        let (x, y) = word.offset().unwrap_or((0, if word == Direction::Up { -1 } else { 1 }));
        let agreement = between.unit().dot(Point::new(x.into(), y.into()).unit());
        let (link, words) = &self.arrows[0];
        // Stairs may be drawn any way. Their own first label is then the way from the arrow's first room.
        let are_stairs = word.offset().is_none() && words.first().is_some_and(|first| first.is_attached);
        match () {
            () if are_stairs && (words.len() == 1 || agreement.abs() <= 0.7) => {
                Some(self.oriented(link, [word, word.opposite()])[0])
            }
            () => (agreement.abs() > 0.7).then(|| if agreement > 0.0 { word } else { word.opposite() }),
        }
    }

    /// What belongs to the ends of an arrow, in the order of the door's rooms.
    fn oriented<T>(&self, link: &Link, mut ends: [T; 2]) -> [T; 2] {
        if link.ends != self.rooms {
            ends.reverse();
        }
        ends
    }

    fn words(&self) -> impl Iterator<Item = Direction> {
        self.arrows.iter().flat_map(|(_, words)| words).map(|word| word.direction)
    }

    fn is_labelled_both_ways(&self) -> bool {
        let words: FxHashSet<Direction> = self.words().collect();
        words.iter().any(|word| words.contains(&word.opposite()))
    }

    /// Whether an arrow leads from the first room to the second, and whether one leads back.
    fn ways_of(&self, link: &Link) -> [bool; 2] {
        match self.oriented(link, link.arrow.heads) {
            [false, false] => [true; 2],
            [at_first, at_second] => [at_second, at_first],
        }
    }

    fn drawn_ways(&self) -> [bool; 2] {
        [0, 1].map(|way| self.arrows.iter().any(|(link, _)| self.ways_of(link)[way]))
    }

    fn exit(&self, way: usize, direction: Direction) -> DrawnExit {
        let (link, _) = self.arrows.iter().find(|(link, _)| self.ways_of(link)[way]).unwrap_or(&self.arrows[0]);
        self.exit_along(link, way, direction)
    }

    fn exit_along(&self, link: &Link, way: usize, direction: Direction) -> DrawnExit {
        let direction = if way == 0 { direction } else { direction.opposite() };
        DrawnExit { from: self.rooms[way], direction, to: self.rooms[1 - way], id: link.arrow.id.clone() }
    }

    /// An arrow whose words are all for other directions than its own.
    fn contradiction(&self, direction: Direction) -> Option<(DrawnExit, Direction)> {
        let is_mislabelled = |(link, words): &&(&Link, Vec<Word>)| {
            let ways = [direction, direction.opposite()].into_iter().zip(self.ways_of(link));
            let is_named = |(way, is_drawn)| is_drawn && words.iter().any(|word| word.direction == way);
            !words.is_empty() && !ways.into_iter().any(is_named)
        };
        let are_swapped = self.arrows.iter().all(|arrow| is_mislabelled(&arrow));
        self.arrows.iter().filter(is_mislabelled).find_map(|(link, words)| {
            let exit = self.exit_along(link, usize::from(!self.ways_of(link)[0]), direction);
            // A word between a pair of arrows may only have drifted toward the wrong one.
            let may_have_drifted =
                |word: &Word| !word.is_attached && !are_swapped && word.direction == exit.direction.opposite();
            let word =
                words.iter().find(|word| word.is_certain && word.direction.is_compass() && !may_have_drifted(word))?;
            Some((exit, word.direction))
        })
    }
}

fn compass(way: Point) -> Direction {
    match (way.x.abs() > way.y.abs(), way.x > 0.0, way.y > 0.0) {
        (true, true, _) => East,
        (true, false, _) => West,
        (false, _, true) => South,
        (false, _, false) => North,
    }
}

/// The side of a box that a point is on.
fn side(bounds: Rect, point: Point) -> Direction {
    let (way, size) = (point.minus(bounds.centre()), bounds.size());
    compass(Point::new(way.x * size.y, way.y * size.x))
}
