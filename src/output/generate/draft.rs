//! A design in the making: a floor plan dressed in a theme, to which items, puzzles and a flaw are added.

use super::names::{Districts, Register, in_sentence};
use super::plan::FloorPlan;
use super::sampling::Sampling;
use super::theme::{RoomRole, Theme, ThemeRoom};
use crate::formats::write;
use crate::game::engine::Stream;
use crate::game::model::{
    Design, Direction, Exit, Id, IdVec, Item, ItemId, Kind, Place, Room, RoomId, Setting, Span, Villain, WinRule, World,
};
use crate::text::{count, join};

pub(super) struct Draft<'t> {
    pub kind: Kind,
    pub theme: &'t Theme,
    pub plan: FloorPlan,
    pub world: World,
    pub title: String,
    pub story: Option<String>,
    pub goal: Option<String>,
    pub districts: Districts<'t>,
    /// The room of the theme that each room was made from, and its district. The start and the lair have none.
    scenes: IdVec<RoomId, Option<(&'t ThemeRoom, usize)>>,
    room_names: Register,
    item_names: Register,
}

impl<'t> Draft<'t> {
    /// Rooms, doors and a villain, with no items yet.
    pub fn new(kind: Kind, theme: &'t Theme, plan: FloorPlan, stream: &mut Stream) -> Self {
        let (plot, start) = (stream.pick(&theme.plots), stream.pick(&theme.starts));
        let mut draft = Self {
            kind,
            theme,
            world: World::default(),
            title: plot.title.clone(),
            story: Some(plot.story.clone()),
            goal: None,
            districts: Districts::new(theme, stream),
            scenes: cast(kind, theme, &plan, stream),
            room_names: Register::default(),
            item_names: Register::default(),
            plan,
        };
        draft.add_room(&start.name, &start.description);
        for (scene, district) in draft.scenes.clone().iter().flatten() {
            draft.add_room(&draft.districts.qualify(&scene.name, *district), &scene.description);
        }
        let room = draft.add_room(&plot.lair.name, &plot.lair.description);
        let (name, span) = (plot.villain.clone(), Span::default());
        draft.world.villain = Some(Villain { name, room, win: WinRule::Confront, needs: None, span });
        for (from, side, to) in draft.plan.doors.clone() {
            draft.link(from, side, to);
        }
        draft
    }

    fn add_room(&mut self, name: &str, description: &str) -> RoomId {
        let name = self.room_names.claim(name, ' ');
        self.world.rooms.push(Room { name, description: description.to_owned().into(), ..Room::default() })
    }

    /// A room of the theme that the plan has no square for, with no exits yet.
    pub fn add_spare_room(&mut self) -> RoomId {
        let scenes = &self.theme.rooms;
        let scene = scenes.iter().find(|scene| !self.room_names.is_taken(&scene.name)).unwrap_or(&scenes[0]);
        let name = self.spare_name(&scene.name, &self.room_names);
        self.add_room(&name, &scene.description)
    }

    pub fn add_spare_item(&mut self, place: Place) -> ItemId {
        let names = self.theme.rooms.iter().flat_map(|scene| &scene.items);
        let name = names.clone().find(|name| !self.item_names.is_taken(name)).unwrap_or(&self.theme.rooms[0].items[0]);
        self.add_item(&self.spare_name(name, &self.item_names), place)
    }

    fn spare_name(&self, name: &str, register: &Register) -> String {
        let district_beyond_the_map = self.world.rooms.len() / self.theme.rooms.len() + 1;
        self.districts.qualify(name, if register.is_taken(name) { district_beyond_the_map } else { 0 })
    }

    /// Both ways are stated, as a student would write them.
    pub fn link(&mut self, from: RoomId, side: Direction, to: RoomId) {
        for (room, direction, other) in [(from, side, to), (to, side.opposite(), from)] {
            let exits = &mut self.world.rooms[room].exits;
            exits.push(Exit::open(direction, other, Span::default()));
            exits.sort_by_key(|exit| exit.direction);
        }
    }

    pub fn exit_mut(&mut self, from: RoomId, to: RoomId) -> Option<&mut Exit> {
        self.world.rooms[from].exits.iter_mut().find(|exit| exit.to == to)
    }

    pub fn add_item(&mut self, name: &str, place: Place) -> ItemId {
        let item = self.world.items.push(Item::new(self.item_names.claim(name, ' '), Place::Nowhere, Span::default()));
        self.move_item(item, place);
        item
    }

    /// Puts in a room one of the things that the theme says belong there.
    pub fn furnish(&mut self, room: RoomId, stream: &mut Stream) -> Option<ItemId> {
        let (scene, district) = self.scenes[room]?;
        let name = self.districts.qualify(stream.pick::<String>(&scene.items), district);
        Some(self.add_item(&name, Place::Room(room)))
    }

    pub fn move_item(&mut self, item: ItemId, place: Place) {
        if let Place::Room(room) = std::mem::replace(&mut self.world.items[item].start, place) {
            self.world.rooms[room].items.retain(|&other| other != item);
        }
        if let Place::Room(room) = place {
            self.world.rooms[room].items.push(item);
        }
    }

    pub fn role(&self, room: RoomId) -> Option<RoomRole> {
        self.scenes[room].and_then(|(scene, _)| scene.role)
    }

    /// `the Oar and the Lamp`, or `all 30 items` for more than a sentence can hold.
    pub fn needs_in_words(&self) -> String {
        const MOST_NAMED: usize = 8;
        match &self.world.needed_items()[..] {
            needs if needs.len() > MOST_NAMED => format!("all {}", count(needs.len(), "item")),
            needs => join(needs.iter().map(|&item| format!("the {}", self.world.items[item].name)), "and"),
        }
    }

    /// `the Wrecker in the Headland Tower`.
    pub fn villain_in_words(&self) -> Option<String> {
        let villain = self.world.villain.as_ref()?;
        Some(format!("{} in the {}", in_sentence(&villain.name), self.world.rooms[villain.room].name))
    }

    pub fn yaml(&self) -> String {
        let story = match (&self.story, self.villain_in_words()) {
            // Written last, so that it names the items that a flaw has added or taken away.
            (Some(story), Some(villain)) if self.kind == Kind::Pitch => {
                Some(format!("{story} Find {} before you face {villain}.", self.needs_in_words()))
            }
            (story, _) => story.clone(),
        };
        let heading = Design {
            author: None,
            kind: self.kind,
            title: self.title.clone(),
            theme: Some(self.theme.summary.clone()),
            story,
            goal: self.goal.clone(),
            setting: Setting::Rooms(Box::default()),
            span: Span::default(),
        };
        write::design(&heading, &self.world)
    }
}

/// Each district uses a room of the theme at most once. In the first, those listed first lie nearest the start.
fn cast<'t>(
    kind: Kind,
    theme: &'t Theme,
    plan: &FloorPlan,
    stream: &mut Stream,
) -> IdVec<RoomId, Option<(&'t ThemeRoom, usize)>> {
    let mut scenes = plan.sites.map(|_| None);
    let mut middle: Vec<RoomId> = plan.middle().collect();
    for (district, rooms) in middle.chunks_mut(theme.rooms.len()).enumerate() {
        let mut chosen = stream.shuffled(0..theme.rooms.len());
        if kind == Kind::Quest {
            // A quest must use all three types.
            for (front, role) in RoomRole::ALL.into_iter().enumerate() {
                let found = chosen.iter().position(|&scene| theme.rooms[scene].role == Some(role));
                chosen.swap(front, found.unwrap_or(front));
            }
        }
        chosen.truncate(rooms.len());
        if district == 0 {
            chosen.sort_unstable();
        }
        rooms.sort_by_key(|&room| (plan.sites[room].depth, room.index()));
        for (&room, scene) in rooms.iter().zip(chosen) {
            scenes[room] = Some((&theme.rooms[scene], district));
        }
    }
    scenes
}
