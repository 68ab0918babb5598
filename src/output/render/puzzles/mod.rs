//! The puzzle dependency chart: what unlocks what, from the things at hand down to the win.

mod needs;

use petgraph::Direction::Incoming;
use petgraph::algo::has_path_connecting;
use rustc_hash::FxHashMap;

use super::drawing::{Drawing, role_samples};
use crate::game::model::{ItemId, Place, WinRule, World};
use crate::output::layout::{self, Role, Shape, Style};
use crate::output::procedure::{Words, any_room_of};
use crate::text::count;
use needs::{Dependency, Needs};

/// A chart with more than this cannot be followed by eye. The steps nearest the win are the ones kept.
const MOST_STEPS: usize = 120;
const MOST_ARROWS: usize = 300;

pub(super) fn draw(title: &str, world: &World) -> Drawing {
    let needs = Needs::of(world);
    let (nodes, mut graph, is_whole) = that_matter(&needs);
    // That a thing lies behind a door goes without saying when something that it needs lies there too.
    for (from, to) in graph.all_edges().map(|(from, to, ())| (from, to)).collect::<Vec<_>>() {
        if matches!(from, Dependency::Door(..) | Dependency::Guard(_) | Dependency::Area(_))
            && !matches!(to, Dependency::Area(_) | Dependency::AnyOf(_))
        {
            graph.remove_edge(from, to);
            if !has_path_connecting(&graph, from, to, None) {
                graph.add_edge(from, to, ());
            }
        }
    }
    let numbers: FxHashMap<Dependency, usize> = nodes.iter().copied().zip(0..).collect();
    let arrows: Vec<_> = graph.all_edges().map(|(from, to, ())| (numbers[&from], numbers[&to])).collect();
    let picture = layout::layers(nodes.iter().map(|&node| shape(world, &needs, node)).collect(), &arrows);
    let meanings = [
        (Role::Item, "item"),
        (Role::Fact, "flag, counter or random value"),
        (Role::Process, "action or event"),
        (Role::Door, "way through"),
        (Role::Goal, "win"),
    ];
    let cut = if is_whole { "" } else { " (the part nearest the win)" };
    Drawing {
        title: format!("Puzzle dependencies of {title}"),
        description: format!(
            "A chart of {}{cut}. Each arrow leads to something that it helps to unlock.",
            count(nodes.len(), "step")
        ),
        heading: Some(format!("What unlocks what{cut}")),
        legend: role_samples(&picture, &meanings),
        picture,
    }
}

/// The win and the locked ways, with all that leads to them, and whether all of that fitted.
fn that_matter(needs: &Needs) -> (Vec<Dependency>, needs::DependencyGraph, bool) {
    let (mut nodes, mut graph) = (Vec::new(), needs::DependencyGraph::default());
    let doors = needs.graph.nodes().filter(|node| matches!(node, Dependency::Door(..) | Dependency::Guard(_)));
    for end in std::iter::once(Dependency::Win).chain(doors) {
        let mut next = nodes.len();
        if !graph.contains_node(end) {
            nodes.push(graph.add_node(end));
        }
        while let Some(&node) = nodes.get(next) {
            next += 1;
            for need in needs.graph.neighbors_directed(node, Incoming) {
                if nodes.len() >= MOST_STEPS || graph.edge_count() >= MOST_ARROWS {
                    return (nodes, graph, false);
                }
                if !graph.contains_node(need) {
                    nodes.push(need);
                }
                graph.add_edge(need, node, ());
            }
        }
        if nodes.len() > MOST_STEPS {
            return (nodes, graph, false);
        }
    }
    (nodes, graph, true)
}

fn shape(world: &World, needs: &Needs, node: Dependency) -> Shape {
    let room = |id| world.rooms[id].name.as_str();
    let (role, name, detail) = match node {
        Dependency::Item(id) => {
            let place = |copy: ItemId| match world.items[copy].start {
                Place::Room(id) => Some(room(id)),
                Place::Bag => Some("the bag"),
                Place::Nowhere => None,
            };
            let mut places: Vec<&str> = world.copies_of(id).filter_map(place).collect();
            places.dedup();
            let places =
                if places.is_empty() { String::new() } else { format!("in {}", crate::text::join_some(places)) };
            (Role::Item, format!("◆ {}", world.items[id].counted(world.items[id].copies)), places)
        }
        Dependency::Flag(id) => (Role::Fact, world.flags[id].name.clone(), String::new()),
        Dependency::Counter(id) => (Role::Fact, world.counters[id].name.clone(), "counter".to_owned()),
        Dependency::Drawn(id) => {
            (Role::Fact, format!("[{}]", world.randoms[id].name), "the one that this game picks".to_owned())
        }
        Dependency::Choice(_) => (Role::Fact, "any of these".to_owned(), String::new()),
        Dependency::AnyOf(id) => {
            (Role::Door, format!("reach {}", any_room_of(&world.types[id])), "by any of these".to_owned())
        }
        Dependency::Script(id) => {
            let name = Words(world).text(&world.scripts[id].name);
            let event = if world.each_turn.contains(&id) { "a turn passes" } else { "arrive" };
            (Role::Process, if name.is_empty() { event.to_owned() } else { name }, needs.places[id].clone())
        }
        Dependency::Door(from, direction) => (Role::Door, format!("go {direction}"), {
            let to = world.rooms[from].exit(direction).map_or(from, |exit| exit.to);
            format!("from {} to {}", room(from), room(to))
        }),
        Dependency::Guard(id) => (Role::Door, format!("get into {}", room(id)), String::new()),
        Dependency::Area(id) => (Role::Door, format!("reach {}", room(id)), "by any of these".to_owned()),
        Dependency::Villain => match &world.villain {
            Some(villain) if villain.win == WinRule::Confront => {
                (Role::Process, format!("face {}", villain.name), format!("in {}", room(villain.room)))
            }
            _ => (Role::Process, "collect all of these".to_owned(), String::new()),
        },
        Dependency::Win => (Role::Goal, "Win".to_owned(), String::new()),
    };
    let style = if role == Role::Goal { Style::Name } else { Style::Body };
    let margin = if role == Role::Door { 16 } else { 10 };
    Shape::new(role, &name, &[(style, name.clone()), (Style::Small, detail)], 156, margin)
}
