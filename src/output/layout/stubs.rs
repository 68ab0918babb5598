//! A link whose line would be long, or would cross much, is drawn as a stub at each end that names the other room.

use rustc_hash::FxHashSet;

use super::detour::{Door, Surveyor, doors};
use super::gutters::Gutters;
use super::{Corridor, Link, Picture, Role, Shape, Stroke, Style};
use crate::game::model::{Direction, Id, RoomId};

const LENGTH: i32 = 18;
/// For the words at a side wall, and above or below a room.
const WIDTHS: [i32; 2] = [76, 130];

pub(super) struct Stub {
    door: Door,
    words: Shape,
    stroke: Stroke,
    /// Whether an arrowhead points out of the room or into it. A two-way corridor has none.
    points_out: Option<bool>,
}

/// One end of a far link.
struct End<'c> {
    room: RoomId,
    other: RoomId,
    direction: Option<Direction>,
    /// What the player types. `None` where the link only arrives.
    command: Option<&'c str>,
    is_one_way: bool,
    is_rule: bool,
}

/// Gives each end of these links a wall that is not `used`. A way out that finds no wall is listed inside its room.
pub(super) fn plan(
    far: &[&Corridor<'_>],
    surveyor: &Surveyor<'_>,
    mut used: FxHashSet<Door>,
    rooms: &mut [Shape],
) -> Vec<Stub> {
    let mut ends: Vec<End<'_>> = far.iter().flat_map(|corridor| ends(corridor)).collect();
    ends.sort_by_key(|end| (end.command.is_none(), !end.direction.is_some_and(Direction::is_compass)));
    let (mut stubs, mut listed) = (Vec::new(), Vec::<(RoomId, RoomId, String)>::new());
    for End { room, other, direction, command, is_one_way, is_rule } in ends {
        let name = &rooms[other.index()].name;
        // Words at a side wall widen the whole column, which is worth it only for east and west themselves.
        let is_worth_it = |wall: &Door| {
            wall.axis == 1 || direction.and_then(Direction::offset).is_some() || surveyor.is_open_beyond(*wall)
        };
        let free =
            doors(room, direction).into_iter().map(Door::wall).filter(is_worth_it).find(|wall| used.insert(*wall));
        match (free, command) {
            (Some(door), _) => {
                let text = match command {
                    Some(_) if direction.is_some_and(Direction::is_compass) => format!("to {name}"),
                    Some(command) => format!("{command}: {name}"),
                    None => format!("from {name}"),
                };
                let stroke = match direction {
                    Some(direction) if direction.offset().is_none() => Stroke::Dotted,
                    None if is_rule => Stroke::Dashed,
                    _ => Stroke::Solid,
                };
                let role = if is_rule { Role::Action } else { Role::Caption };
                let words = Shape::snug(role, Style::Small, &text, WIDTHS[door.axis]);
                stubs.push(Stub { door, words, stroke, points_out: is_one_way.then_some(command.is_some()) });
            }
            (None, Some(command)) => match listed.iter_mut().find(|it| (it.0, it.1) == (room, other)) {
                Some((.., commands)) => commands.extend([", ", command]),
                None => listed.push((room, other, command.into())),
            },
            (None, None) => {}
        }
    }
    for (room, other, commands) in listed {
        let text = format!("{commands}: {}", rooms[other.index()].name);
        rooms[room.index()].add(Style::Small, text);
    }
    stubs
}

fn ends<'c>(corridor: &Corridor<'c>) -> [End<'c>; 2] {
    let (rooms, directions) = ([corridor.from, corridor.to], corridor.directions());
    let (is_one_way, is_rule) = (corridor.is_one_way(), corridor.exit.is_none());
    [0, 1].map(|end| {
        let (direction, rule) = (directions[end], corridor.rules[end]);
        let command = direction.map(Direction::name).or((!rule.is_empty()).then_some(rule));
        End { room: rooms[end], other: rooms[1 - end], direction, command, is_one_way, is_rule }
    })
}

impl Stub {
    /// Widens the strip beside the room, unless the words can spill over an empty cell.
    pub fn reserve(&self, surveyor: &Surveyor<'_>, gutters: &mut [Gutters; 2]) {
        let Door { axis, sign, .. } = self.door;
        if !surveyor.is_open_beyond(self.door) {
            gutters[axis].keep_clear(surveyor.outside(self.door)[axis], sign, LENGTH + self.words.size[axis] + 10);
        }
    }

    pub fn draw(self, picture: &mut Picture) {
        let (Door { room, axis, sign, .. }, Self { words, stroke, points_out, .. }) = (self.door, self);
        let beyond = |distance: i32| {
            let mut point = picture.shapes[room.index()].side(axis, sign);
            point[axis] += sign * distance;
            point
        };
        let lengths = if points_out == Some(false) { [LENGTH, 0] } else { [0, LENGTH] };
        let (points, centre) = (lengths.map(beyond).into(), beyond(LENGTH + 3 + words.size[axis] / 2));
        let (from, to) = (room.index(), picture.shapes.len());
        picture.links.push(Link { from, to, points, stroke, one_way: points_out.is_some(), ..Link::default() });
        picture.shapes.push(words.at(centre));
    }
}
