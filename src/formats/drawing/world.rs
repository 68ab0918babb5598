//! Builds the model from a plan, with spans that point at shapes, and reports where the drawing is at fault.

use rustc_hash::FxHashMap;

use super::map::{DrawnExit, Label, Plan};
use super::words;
use crate::diagnostic::{Diagnostic, Rule};
use crate::formats::{DrawnShape, Source};
use crate::game::model::{Direction, Exit, Id, Item, Place, Room, RoomId, Span, Villain, WinRule, World};
use crate::limits;
use crate::text::{excerpt, name_key, printable};

/// The whole map, then each room, then each exit, and then each arrow with a wrong word.
pub(super) fn shapes(plan: &Plan) -> Vec<DrawnShape> {
    let shape = |id: &str, label: String| DrawnShape { page: plan.page, id: id.to_owned(), label };
    let rooms = plan.rooms.iter().map(|room| shape(&room.id, room.label.name.clone()));
    let exits = plan.exits.iter().chain(plan.mislabelled.iter().map(|(exit, _)| exit));
    let arrows = exits.map(|it| {
        // An exit that is written in a room's box or row has no shape of its own.
        let kind = if it.id == plan.rooms[it.from].id { "exit" } else { "arrow" };
        shape(&it.id, format!("the {kind} from {} to {}", plan.name(it.from), plan.name(it.to)))
    });
    [shape("", "the map".into())].into_iter().chain(rooms).chain(arrows).collect()
}

/// `source` was made from [`shapes`]. Where the start is not known, the first room stands in for it.
pub(super) fn build(plan: &Plan, source: &Source, [start, lair]: [Option<usize>; 2]) -> (World, Vec<Diagnostic>) {
    let world = World { start: RoomId::new(start.unwrap_or(0)), rooms_span: source.line_span(1), ..World::default() };
    let mut builder = Builder { plan, source, world, faults: Vec::new() };
    for room in 0..plan.rooms.len() {
        let (name, span) = (plan.name(room).to_owned(), builder.room_span(room));
        builder.world.rooms.push(Room { name, span, ..Room::default() });
    }
    builder.world.villain = lair.map(|room| builder.villain(room));
    builder.add_items(lair);
    plan.exits.iter().enumerate().for_each(|(number, exit)| builder.add_exit(exit, builder.arrow_span(number)));
    for (number, (exit, word)) in plan.mislabelled.iter().enumerate() {
        builder.report_label(exit, *word, builder.arrow_span(plan.exits.len() + number));
    }
    plan.stray_exits.iter().for_each(|(room, name)| builder.report_stray_exit(*room, name));
    (builder.world, builder.faults)
}

struct Builder<'a> {
    plan: &'a Plan,
    source: &'a Source,
    world: World,
    faults: Vec<Diagnostic>,
}

impl Builder<'_> {
    fn room_span(&self, room: usize) -> Span {
        self.source.line_span(2 + room)
    }

    fn arrow_span(&self, number: usize) -> Span {
        self.room_span(self.plan.rooms.len() + number)
    }

    fn villain(&self, room: usize) -> Villain {
        let label = &self.plan.rooms[room].label;
        let name = villain_name(label).map_or(Villain::UNNAMED, String::as_str).to_owned();
        Villain { name, room: RoomId::new(room), win: WinRule::Confront, needs: None, span: self.room_span(room) }
    }

    /// Things of one name in several rooms are copies of one item.
    fn add_items(&mut self, lair: Option<usize>) {
        let (mut kinds, mut by_name) = (Vec::<(&String, Vec<usize>)>::new(), FxHashMap::default());
        for (room, drawn) in self.plan.rooms.iter().enumerate() {
            for name in items(&drawn.label, Some(room) == lair) {
                let kind = *by_name.entry(name_key(name)).or_insert(kinds.len());
                kinds.extend((kind == kinds.len()).then(|| (name, Vec::new())));
                kinds[kind].1.push(room);
            }
        }
        for (name, rooms) in kinds {
            if let Some(&room) = rooms.get(limits::COPIES) {
                let message = format!("the map has {name} more than {} times", limits::COPIES);
                self.faults.push(Diagnostic::new(
                    Rule::TOO_LARGE,
                    self.room_span(room),
                    message,
                    "Give some of them other names.",
                ));
            }
            for (copy, &room) in rooms.iter().enumerate() {
                let item = Item::new(name.clone(), Place::Room(RoomId::new(room)), self.room_span(room));
                let id = self.world.items.push(Item { copy, copies: rooms.len(), ..item });
                self.world.rooms[RoomId::new(room)].items.push(id);
            }
        }
    }

    fn add_exit(&mut self, &DrawnExit { from, direction, to, .. }: &DrawnExit, span: Span) {
        let room = &mut self.world.rooms[RoomId::new(from)];
        let Some(rival) = room.exit(direction) else {
            return room.exits.push(Exit::open(direction, RoomId::new(to), span));
        };
        let (name, one, other) = (self.plan.name(from), self.plan.name(rival.to.index()), self.plan.name(to));
        let message = format!(
            "{name} has two doors on its {direction} side, so going {direction} could lead to {one} or to {other}"
        );
        let help = "Move one of the two rooms, so that its door is on a side that has none.";
        self.faults
            .push(Diagnostic::new(Rule::CONFLICTING_EXITS, span, message, help).related(rival.span, "the other door"));
    }

    fn report_label(&mut self, exit: &DrawnExit, word: Direction, span: Span) {
        let (from, to, direction) = (self.plan.name(exit.from), self.plan.name(exit.to), exit.direction);
        let message = format!("the arrow from {from} to {to} points {direction}, but its label says {word}");
        let help = format!(
            "Change the label to {direction}, or move the rooms. North is the top of the page, and east is the right."
        );
        self.faults.push(Diagnostic::new(Rule::LABEL_AGAINST_ARROW, span, message, help));
    }

    fn report_stray_exit(&mut self, room: usize, name: &str) {
        let message = format!(
            "{} has an exit to `{}`, and no room has that name",
            self.plan.name(room),
            printable(&excerpt(name))
        );
        let help = "Spell the name as that room spells it, or add the room to the map.";
        self.faults.push(Diagnostic::new(Rule::UNKNOWN_ROOM, self.room_span(room), message, help));
    }
}

fn villain_name(label: &Label) -> Option<&String> {
    label.villain_name.as_ref().or(label.unmarked.as_ref())
}

/// A line with no mark is an item, except in the villain's room, where it is the villain.
fn items(label: &Label, is_lair: bool) -> impl Iterator<Item = &String> {
    let villain = villain_name(label).filter(|_| is_lair).map(|name| words::key(name));
    let unmarked = label.unmarked.iter().filter(move |_| label.items.is_empty() && !is_lair);
    label.items.iter().chain(unmarked).filter(move |item| !item.is_empty() && Some(words::key(item)) != villain)
}
