//! The map as boxes and lines, which the page draws.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::game::model::{Design, Direction, Id, RoomId, Villain, World};
use crate::output::layout::{Area, Link, Picture, Point, Role, Shape, Stroke, Style};
use crate::output::play::scene::Scene;
use crate::output::render::picture;

#[derive(Serialize)]
pub(super) struct Map {
    places: Vec<Place>,
    doors: Vec<Door>,
    /// The tinted cells of regions.
    areas: Vec<Area>,
    /// The names of regions.
    captions: Vec<Label>,
}

/// A room, or a cell of a cavern.
#[derive(Serialize)]
struct Place {
    name: String,
    /// What its box says: a room's name, or what is in a cell.
    label: String,
    role: Role,
    centre: Point,
    size: Point,
    /// False in play, for a place that the player has not seen.
    known: bool,
    items: Vec<String>,
    villain: Option<String>,
    #[serde(rename = "type")]
    room_type: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Door {
    from: String,
    to: String,
    /// Empty for a rule that moves the player. Its `lock` then holds the rule's name.
    direction: String,
    /// The direction of the way back, if there is one.
    back: Option<String>,
    points: Vec<Point>,
    one_way: bool,
    stroke: Stroke,
    /// The directions, where the line does not show them.
    labels: Vec<Label>,
    lock: Option<Label>,
}

#[derive(Serialize)]
struct Label {
    text: String,
    centre: Point,
    size: Point,
}

impl Label {
    fn of(shape: &Shape) -> Self {
        Self { text: shape.name.clone(), centre: shape.centre, size: shape.size }
    }
}

impl Map {
    pub fn of(design: &Design, seed: u64) -> Self {
        Self::new(design, picture::of_map(design, seed, false))
    }

    pub fn for_play(design: &Design, seed: u64) -> Self {
        Self::new(design, picture::of_map(design, seed, true))
    }

    fn new(design: &Design, picture: Picture) -> Self {
        let (places, captions) =
            picture.shapes.split_at(design.world().map_or(picture.shapes.len(), |it| it.rooms.len()));
        let place = |(number, shape): (usize, &Shape)| {
            let label = shape.texts.iter().find(|(style, _)| *style == Style::Name).map(|(_, text)| text.clone());
            let &Shape { role, centre, size, .. } = shape;
            let (name, label) = (shape.name.clone(), label.unwrap_or_default());
            let (items, villain, room_type) =
                design.world().map(|world| contents(world, RoomId::new(number))).unwrap_or_default();
            Place { name, label, role, centre, size, known: true, items, villain, room_type }
        };
        let door = |link: &Link| {
            let direction = link.labels[0].as_ref().map(|label| label.name.clone()).unwrap_or_default();
            let is_plain = link.points.len() == 2 && Direction::parse(&direction).is_some_and(Direction::is_compass);
            Door {
                from: picture.shapes[link.from].name.clone(),
                to: picture.shapes[link.to].name.clone(),
                direction,
                back: link.labels[1].as_ref().map(|label| label.name.clone()),
                points: link.points.clone(),
                one_way: link.one_way,
                stroke: link.stroke,
                labels: link.labels.iter().flatten().filter(|_| !is_plain).map(Label::of).collect(),
                lock: link.lock.as_ref().map(Label::of),
            }
        };
        Self {
            places: places.iter().enumerate().map(place).collect(),
            doors: picture.links.iter().map(door).collect(),
            captions: captions.iter().map(Label::of).collect(),
            areas: picture.areas,
        }
    }

    pub fn name_of(&self, place: usize) -> &str {
        &self.places[place].name
    }

    /// For each place, the nearest one due north, south, east and west of it.
    pub fn neighbours(&self) -> Vec<[Option<usize>; 4]> {
        let mut neighbours = vec![[None; 4]; self.places.len()];
        for (axis, [back, forward]) in [(1, [0, 1]), (0, [3, 2])] {
            let mut order: Vec<usize> = (0..self.places.len()).collect();
            order.sort_by_key(|&place| [1 - axis, axis].map(|axis| self.places[place].centre[axis]));
            let in_line = |&&[one, other]: &&[usize; 2]| {
                let (one, other) = (&self.places[one], &self.places[other]);
                let gap = other.centre[axis] - one.centre[axis] - one.size[axis].midpoint(other.size[axis]);
                // A wider gap has space for a room of its own.
                one.centre[1 - axis] == other.centre[1 - axis] && gap < one.size[axis] + [100, 50][axis]
            };
            for &[one, other] in order.array_windows().filter(in_line) {
                (neighbours[one][forward], neighbours[other][back]) = (Some(other), Some(one));
            }
        }
        neighbours
    }

    /// Leaves what the player has seen, and the blank places that a known door leads to. `keeps_all` is for a board,
    /// whose shape is no secret.
    pub fn explored(mut self, scene: &Scene, keeps_all: bool) -> Self {
        let known: FxHashMap<String, &Vec<String>> =
            scene.known.iter().map(|(place, items)| (self.places[*place].name.clone(), items)).collect();
        self.doors.retain(|door| known.contains_key(&door.from) || (known.contains_key(&door.to) && !door.one_way));
        // What a lock needs is for the player to find out.
        self.doors.iter_mut().flat_map(|door| &mut door.lock).for_each(|lock| lock.text.clear());
        let glimpsed: FxHashSet<&String> = self.doors.iter().flat_map(|door| [&door.from, &door.to]).collect();
        self.places.retain(|place| keeps_all || known.contains_key(&place.name) || glimpsed.contains(&place.name));
        for place in &mut self.places {
            place.room_type = None;
            place.items = known.get(&place.name).map(|items| (*items).clone()).unwrap_or_default();
            if !known.contains_key(&place.name) {
                (place.known, place.role, place.label, place.villain) = (false, Role::Room, String::new(), None);
            }
        }
        self
    }

    /// For a map on which the start is yet to be chosen.
    pub fn without_start(mut self) -> Self {
        self.places.iter_mut().filter(|place| place.role == Role::Start).for_each(|place| place.role = Role::Room);
        self
    }
}

fn contents(world: &World, id: RoomId) -> (Vec<String>, Option<String>, Option<String>) {
    let room = &world.rooms[id];
    let villain = world.villain.as_ref().filter(|villain| villain.room == id && villain.name != Villain::UNNAMED);
    (
        world.item_names(room.items.iter().copied()),
        villain.map(|villain| villain.name.clone()),
        room.room_type.map(|room_type| world.types[room_type].name.clone()),
    )
}
