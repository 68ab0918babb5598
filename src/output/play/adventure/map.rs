//! The rooms seen so far, as text. An exit that cannot be drawn truly is listed under the drawing.

use std::collections::{BTreeMap, BTreeSet};

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::progress::Progress;
use crate::game::model::{Direction, Exit, IdVec, Place, RoomId};
use crate::output::play::{Reply, Tone};
use crate::text::{count, printable};

/// The place of each room on a page, as `[rightward, downward]`.
pub(super) type Cells = IdVec<RoomId, [i32; 2]>;

/// Rooms stand where both numbers are even, and exits between them.
type Spot = (i32, i32);

const MOST_COLUMNS: usize = 7;
const MOST_ROWS: usize = 9;
const PAGE_WIDTH: usize = 79;
const GAP_WIDTH: usize = 3;
const MOST_LISTED: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
enum MapSymbol {
    Room(RoomId),
    /// A line, or an arrow for an exit with no way straight back.
    Way(char),
    Unexplored(Direction),
}

pub(super) fn draw(progress: &Progress<'_>, grid: &Cells, reply: &mut Reply) {
    let world = progress.game.world;
    let here = progress.room();
    let mut seen: Vec<_> = world.rooms.ids().filter(|&room| progress.seen[room]).collect();
    // The player's room is placed and listed first, so that it is never the one left out.
    seen.sort_by_key(|&room| room != here);
    let mut sketch = Sketch { progress, spots: BTreeMap::new(), marks: BTreeMap::new() };
    sketch.place(&seen, grid);
    let shown: Vec<_> = sketch.spots.keys().copied().collect();

    let mut notes = Vec::new();
    for &room in &shown {
        // A line cannot tell `left` from `west`, so a named exit is listed even where it is drawn.
        let is_listed = |exit: &&Exit| !sketch.join(room, exit) || exit.direction.is_named();
        let undrawn = world.rooms[room].exits.iter().filter(is_listed).map(|exit| {
            let to = if progress.seen[exit.to] { &world.rooms[exit.to].name } else { "?" };
            format!("{} to {to}", exit.direction)
        });
        let mut remarks: Vec<_> = undrawn.collect();
        let lying = progress.listed(Place::Room(room));
        remarks.extend((!lying.is_empty()).then(|| format!("holds {lying}")));
        if !remarks.is_empty() {
            notes.push(format!("{}: {}", world.rooms[room].name, remarks.join("; ")));
        }
    }
    for row in sketch.rows() {
        reply.add(Tone::Drawing, if row.is_empty() { " " } else { &row });
    }
    reply.gap();
    for note in notes.iter().take(MOST_LISTED) {
        reply.say(note);
    }
    let nearest = if shown.len() < seen.len() || notes.len() > MOST_LISTED { ", not all shown" } else { "" };
    let (name, rooms) = (&world.rooms[here].name, count(seen.len(), "room"));
    reply.add(
        Tone::Aside,
        format!("You are at *{name}*. {rooms} seen{nearest}. A ? is an exit that you have not tried."),
    );
}

struct Sketch<'a, 'w> {
    progress: &'a Progress<'w>,
    spots: BTreeMap<RoomId, Spot>,
    marks: BTreeMap<Spot, MapSymbol>,
}

impl Sketch<'_, '_> {
    /// Places the rooms around the player's, closing up the rows and columns where none has been seen.
    fn place(&mut self, seen: &[RoomId], grid: &Cells) {
        let [x, y] = grid[self.progress.room()];
        let rows = nearest(seen.iter().map(|&room| grid[room][1]), y, MOST_ROWS);
        let in_rows = seen.iter().map(|&room| grid[room]).filter(|[_, y]| rows.contains(y));
        let columns = nearest(in_rows.map(|[x, _]| x), x, MOST_COLUMNS);
        for &room in seen {
            let (Ok(column), Ok(row)) = (columns.binary_search(&grid[room][0]), rows.binary_search(&grid[room][1]))
            else {
                continue;
            };
            let spot = (2 * column as i32, 2 * row as i32);
            if *self.marks.entry(spot).or_insert(MapSymbol::Room(room)) == MapSymbol::Room(room) {
                self.spots.insert(room, spot);
            }
        }
    }

    /// Draws an exit if it can run straight, in its own direction, over nothing else.
    fn join(&mut self, room: RoomId, exit: &Exit) -> bool {
        let (Some(&(x, y)), Some((right, down))) = (self.spots.get(&room), exit.direction.offset()) else {
            return false;
        };
        let along = |steps: i32| (x + right * steps, y + down * steps);
        let (mark, length) = if self.progress.seen[exit.to] {
            let Some(&(to_x, to_y)) = self.spots.get(&exit.to) else { return false };
            let length = (to_x - x).abs().max((to_y - y).abs());
            let back = self.progress.game.world.rooms[exit.to].exit(exit.direction.opposite());
            let stroke = stroke(exit.direction.drawn_as(), back.is_some_and(|back| back.to == room));
            let Some(stroke) = stroke.filter(|_| length > 0 && along(length) == (to_x, to_y)) else { return false };
            (MapSymbol::Way(stroke), length)
        } else {
            (MapSymbol::Unexplored(exit.direction.drawn_as()), 2)
        };
        // The same line is there already if the way back was drawn first.
        let is_clear = |spot| self.marks.get(&spot).is_none_or(|&there| there == mark);
        let fits = (1..length).map(along).all(is_clear);
        if fits {
            self.marks.extend((1..length).map(|steps| (along(steps), mark)));
        }
        fits
    }

    fn rows(&self) -> Vec<String> {
        let span = |axis: fn(&Spot) -> i32| {
            let taken = || self.marks.keys().map(axis);
            taken().min().unwrap_or(0)..=taken().max().unwrap_or(-1)
        };
        let (columns, rows) = (span(|spot| spot.0), span(|spot| spot.1));
        let widths = |longest| -> Vec<usize> {
            let width = |x, y| match self.marks.get(&(x, y)) {
                Some(&MapSymbol::Room(room)) => self.label(room, longest).width(),
                _ => GAP_WIDTH,
            };
            columns.clone().map(|x| rows.clone().map(|y| width(x, y)).max().unwrap_or(0)).collect()
        };
        let longest = (6..=30).rev().find(|&longest| widths(longest).iter().sum::<usize>() <= PAGE_WIDTH).unwrap_or(5);
        let widths = widths(longest);
        let row = |y| -> String {
            columns.clone().zip(&widths).map(|(x, &width)| self.cell((x, y), width, longest)).collect()
        };
        rows.clone().map(|y| row(y).trim_end().to_owned()).collect()
    }

    fn cell(&self, (x, y): Spot, width: usize, longest: usize) -> String {
        let mark = |x| self.marks.get(&(x, y)).copied();
        let runs_level = |x, away| {
            matches!(mark(x), Some(MapSymbol::Way('-' | '<' | '>'))) || mark(x) == Some(MapSymbol::Unexplored(away))
        };
        let (middle, joins_left, joins_right) = match mark(x) {
            None => (String::new(), false, false),
            Some(MapSymbol::Room(room)) => {
                (self.label(room, longest), runs_level(x - 1, Direction::West), runs_level(x + 1, Direction::East))
            }
            Some(MapSymbol::Way(stroke)) => {
                (stroke.to_string(), runs_level(x, Direction::West), runs_level(x, Direction::East))
            }
            Some(MapSymbol::Unexplored(way)) => ("?".into(), way == Direction::East, way == Direction::West),
        };
        let spare = width - middle.width();
        let padding = |joined, width| if joined { "-" } else { " " }.repeat(width);
        [padding(joins_left, spare / 2), middle, padding(joins_right, spare - spare / 2)].concat()
    }

    /// A room's name in at most `longest` columns, within brackets or, for the player's, stars.
    fn label(&self, room: RoomId, longest: usize) -> String {
        let mut name = printable(&self.progress.game.world.rooms[room].name).into_owned();
        if name.width() > longest {
            let mut used = 0;
            let fits = |c: &char| {
                used += c.width().unwrap_or(0);
                used < longest
            };
            name = name.chars().take_while(fits).chain(['…']).collect();
        }
        if room == self.progress.room() { format!("*{name}*") } else { format!("[{name}]") }
    }
}

/// Up to `most` of the distinct values, in order, with `centre` as near the middle as it can be.
fn nearest(values: impl Iterator<Item = i32>, centre: i32, most: usize) -> Vec<i32> {
    let values: Vec<_> = values.collect::<BTreeSet<_>>().into_iter().collect();
    let first = values.partition_point(|&value| value < centre).saturating_sub(most / 2);
    values.iter().copied().skip(first.min(values.len().saturating_sub(most))).take(most).collect()
}

fn stroke(direction: Direction, is_two_way: bool) -> Option<char> {
    Some(match (direction, is_two_way) {
        (Direction::North | Direction::South, true) => '|',
        (Direction::East | Direction::West, true) => '-',
        (Direction::Northeast | Direction::Southwest, true) => '/',
        (Direction::Northwest | Direction::Southeast, true) => '\\',
        (Direction::North, false) => '^',
        (Direction::South, false) => 'v',
        (Direction::East, false) => '>',
        (Direction::West, false) => '<',
        _ => return None,
    })
}
