//! What a map of rooms shows: their names and contents, the locks between them, and the winning route.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::doings::Doings;
use super::drawing::{Drawing, Sample, role_samples};
use super::walk::{RouteStop, badges};
use crate::game::model::{Effect, Exit, Id, IdVec, RoomId, ScriptId, Villain, World};
use crate::output::layout::{self, Corridor, Link, Marking, Picture, Role, Shape, Stroke, Style};
use crate::output::procedure::Words;
use crate::text::count;

const ROOM_WIDTH: i32 = 160;
const LOCK_WIDTH: i32 = 96;
const ITEMS_SHOWN: usize = 12;
const ITEM_MARK: &str = "◆";
const GIFT_MARK: &str = "◇";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// All that there is to see, with bent corridors, stubs and regions.
    Picture,
    /// Each exit as it is written, so that it can be clicked, and the rules and regions.
    #[cfg(any(test, feature = "editor"))]
    Editing,
    /// Only the exits, each as it is written, for a map that is read back or explored in play.
    Exits,
}

/// Whether the map is the same for either purpose.
pub(super) fn has_only_exits(world: &World) -> bool {
    !layout::may_have_stubs(world.rooms.len())
        && world.scripts.is_empty()
        && world.rooms.iter().all(|room| room.region.is_none())
        && layout::corridors(world).len() == layout::bent_corridors(world).len()
}

pub(super) fn draw(title: &str, world: &World, purpose: Purpose, spoilers: bool, route: &[RouteStop]) -> Drawing {
    let mut badges = badges(route, world.rooms.len());
    let goals = goal_rooms(world);
    let mut doings = if spoilers && purpose != Purpose::Exits { Doings::of(world) } else { Doings::default() };
    if purpose != Purpose::Picture {
        doings = Doings { jumps: doings.jumps, ..Doings::default() };
    }
    let shapes = world.rooms.ids().map(|id| {
        let mut texts = Vec::new();
        let role = describe(world, id, spoilers, goals[id], &mut texts);
        let gifts = doings.gifts.get(&id).into_iter().flatten().take(ITEMS_SHOWN);
        texts.extend(gifts.map(|&item| (Style::Body, format!("{GIFT_MARK} {}", world.items[item].name))));
        texts.extend(doings.arrivals.get(&id).into_iter().flatten().map(|how| (Style::Small, how.clone())));
        texts.extend(badges[id.index()].take());
        Shape::new(role, &world.rooms[id].name, &texts, Shape::width_for(&texts, ROOM_WIDTH, 10), 10)
    });
    let mut corridors =
        if purpose == Purpose::Picture { layout::bent_corridors(world) } else { layout::corridors(world) };
    let jumps: BTreeMap<_, String> = doings.jumps.iter().map(|(&ends, names)| (ends, names.join(" or "))).collect();
    for (&(from, to), out) in &jumps {
        let back = jumps.get(&(to, from));
        let rules = [out.as_str(), back.map_or("", String::as_str)];
        corridors.extend((back.is_none() || from < to).then(|| Corridor::jump(from, to, rules)));
    }
    let grid = layout::grid_of(world, corridors);
    let walked: FxHashSet<_> = route.windows(2).map(|hop| (hop[0].place, hop[1].by, hop[1].place)).collect();
    let mark = |corridor: &Corridor<'_>| {
        let ([out, back], from, to) = (corridor.directions(), corridor.from.index(), corridor.to.index());
        let lock = match corridor.exit {
            Some(exit) => lock(world, exit, corridor.back, spoilers),
            None => Some(rule_names(world, corridor)),
        };
        Marking {
            lock,
            on_route: walked.contains(&(from, out, to))
                || (!corridor.is_one_way() && walked.contains(&(to, back, from))),
        }
    };
    let mut picture = layout::map(&grid, shapes.collect(), purpose == Purpose::Picture, mark);
    if purpose != Purpose::Exits {
        layout::tint(&mut picture, &grid, world);
    }
    Drawing {
        title: format!("Map of {title}"),
        description: description(world, spoilers),
        heading: Some(title.to_owned()),
        legend: legend(world, &picture, !route.is_empty()),
        picture,
    }
}

/// Adds the texts of a room's box, and gives its role.
fn describe(world: &World, id: RoomId, spoilers: bool, is_goal: bool, texts: &mut Vec<(Style, String)>) -> Role {
    let room = &world.rooms[id];
    let villain = world.villain.as_ref().filter(|villain| spoilers && villain.room == id);
    let (role, tag) = match (id == world.start, spoilers && is_goal) {
        _ if villain.is_some() => (Role::Villain, "VILLAIN"),
        (true, true) => (Role::Start, "START AND GOAL"),
        (true, false) => (Role::Start, "START"),
        (false, true) => (Role::Goal, "GOAL"),
        (false, false) => (Role::Room, ""),
    };
    texts.extend([(Style::Tag, tag.to_owned()), (Style::Name, room.name.clone())]);
    if spoilers {
        texts.extend(room.room_type.map(|kind| (Style::Small, format!("({})", world.types[kind].name))));
        let named = villain.filter(|villain| villain.name != Villain::UNNAMED);
        texts.extend(named.map(|villain| (Style::Body, villain.name.clone())));
        let items = world.item_names(room.items.iter().copied());
        texts.extend(items.iter().take(ITEMS_SHOWN).map(|item| (Style::Body, format!("{ITEM_MARK} {item}"))));
        let more = items.len().saturating_sub(ITEMS_SHOWN);
        texts.extend((more > 0).then(|| (Style::Small, format!("and {more} more"))));
    }
    role
}

/// The rooms in which a rule of the room or of its type can win the game.
fn goal_rooms(world: &World) -> IdVec<RoomId, bool> {
    let wins =
        |script: &ScriptId| world.scripts[*script].effects().any(|effect| effect.meanings.contains(&Effect::Win));
    let by_type = world.types.map(|kind| kind.actions.iter().chain(&kind.on_enter).any(wins));
    world.rooms.map(|room| {
        room.actions.iter().chain(&room.on_enter).any(wins) || room.room_type.is_some_and(|kind| by_type[kind])
    })
}

fn rule_names(world: &World, &Corridor { from, to, rules: [out, back], .. }: &Corridor<'_>) -> Shape {
    if back.is_empty() || back == out {
        return Shape::snug(Role::Action, Style::Small, out, LOCK_WIDTH);
    }
    let both = format!("to {}: {out}; to {}: {back}", world.rooms[to].name, world.rooms[from].name);
    Shape::snug(Role::Action, Style::Small, &both, 2 * LOCK_WIDTH)
}

fn lock(world: &World, exit: &Exit, back: Option<&Exit>, spoilers: bool) -> Option<Shape> {
    let needs = |exit: &Exit| match spoilers {
        _ if exit.when.is_empty() => None,
        true => Some(Words(world).brief(&exit.when)),
        false => Some("locked".to_owned()),
    };
    let text = match back {
        Some(back) if needs(back) != needs(exit) => {
            let one_way = |exit: &Exit| needs(exit).map(|needs| format!("{}: {needs}", exit.direction));
            [exit, back].into_iter().filter_map(one_way).collect::<Vec<_>>().join("; ")
        }
        _ => needs(exit)?,
    };
    Some(Shape::snug(Role::Lock, Style::Small, &text, LOCK_WIDTH))
}

fn legend(world: &World, picture: &Picture, has_route: bool) -> Vec<(Sample, String)> {
    let mut legend = Vec::from_iter(world.has_compass().then(|| (Sample::Shape(Role::Compass), "north".to_owned())));
    let is_off_page = |exit: &Exit| exit.direction.is_named() && exit.direction.offset().is_none();
    let dotted = if world.exits().any(|(_, exit)| is_off_page(exit)) { "other direction" } else { "up or down" };
    legend.extend(role_samples(picture, &[(Role::Start, "start"), (Role::Villain, "villain"), (Role::Goal, "goal")]));
    let has_link = |test: fn(&Link) -> bool| picture.links.iter().any(test);
    let line = |link| Sample::Line(Box::new(link));
    let lines = || picture.shapes.iter().flat_map(|shape| &shape.lines);
    let has_mark = |mark| lines().any(|(style, text)| *style == Style::Body && text.starts_with(mark));
    let has_label =
        |role| picture.links.iter().flat_map(|link| &link.lock).chain(&picture.shapes).any(|label| label.role == role);
    let keys = [
        (has_mark(ITEM_MARK), Sample::Text(Style::Body, ITEM_MARK), "item"),
        (has_mark(GIFT_MARK), Sample::Text(Style::Body, GIFT_MARK), "item that a rule gives"),
        (has_link(|link| !link.one_way && link.labels[0].is_some()), line(Link::default()), "two-way exit"),
        (
            has_link(|link| link.one_way && link.labels[0].is_some()),
            line(Link { one_way: true, ..Link::default() }),
            "one-way exit",
        ),
        (
            has_link(|link| link.stroke == Stroke::Dotted),
            line(Link { stroke: Stroke::Dotted, ..Link::default() }),
            dotted,
        ),
        (has_label(Role::Lock), Sample::Shape(Role::Lock), "lock"),
        (has_label(Role::Action), Sample::Shape(Role::Action), "rule that moves the player"),
        (has_route, line(Link { on_route: true, ..Link::default() }), "winning route"),
        (has_route, Sample::Text(Style::Badge, "1"), "order of visits"),
    ];
    legend.extend(keys.into_iter().filter(|(used, ..)| *used).map(|(_, sample, meaning)| (sample, meaning.to_owned())));
    legend
}

fn description(world: &World, spoilers: bool) -> String {
    let villain = world.villain.as_ref().filter(|_| spoilers);
    format!(
        "A map of {}{}. The player starts in {}{}.",
        count(world.rooms.len(), "room"),
        if world.has_compass() { ", with north at the top" } else { "" },
        world.rooms.entries().find(|(id, _)| *id == world.start).map_or("a room that is not known", |it| &it.1.name),
        villain.map(|it| format!(", and {} is in {}", it.name, world.rooms[it.room].name)).unwrap_or_default()
    )
}
