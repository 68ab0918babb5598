//! What the map alone decides, in linear time. Locks are taken to be open.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Bfs, EdgeFiltered, EdgeRef, Walker};

use crate::game::model::{Effect, Id, IdVec, RoomId, Script, World};

/// Rooms, with an edge for each exit and each `go` effect. Further nodes stand for the types and the top level,
/// whose scripts many rooms share.
pub(crate) struct RoomGraph<'w> {
    world: &'w World,
    graph: DiGraph<(), ()>,
}

fn node(room: RoomId) -> NodeIndex {
    NodeIndex::new(room.index())
}

impl<'w> RoomGraph<'w> {
    pub fn new(world: &'w World) -> Self {
        let mut graph = DiGraph::with_capacity(world.rooms.len(), 3 * world.rooms.len());
        world.rooms.iter().for_each(|_| _ = graph.add_node(()));
        graph.extend_with_edges(world.exits().map(|(from, exit)| (node(from), node(exit.to))));
        if !world.scripts.is_empty() {
            let top_level = graph.add_node(());
            let types = world.types.map(|_| graph.add_node(()));
            let rooms = world.rooms.entries().map(|(id, room)| (node(id), &room.actions[..], &room.on_enter[..]));
            let shared =
                world.types.entries().map(|(id, of_type)| (types[id], &of_type.actions[..], &of_type.on_enter[..]));
            for (owner, actions, rules) in
                rooms.chain(shared).chain([(top_level, &world.actions[..], &world.each_turn[..])])
            {
                let effects = actions.iter().chain(rules).map(|&id| &world.scripts[id]).flat_map(Script::effects);
                for effect in effects.flat_map(|phrase| &phrase.meanings) {
                    if let Effect::Go(to) = *effect {
                        graph.add_edge(owner, node(to), ());
                    }
                }
            }
            graph.add_edge(node(world.start), top_level, ());
            graph.extend_with_edges(
                world.rooms.entries().filter_map(|(id, room)| Some((node(id), types[room.room_type?]))),
            );
        }
        Self { world, graph }
    }

    /// The rooms that can be entered from `from`. Meeting the villain ends the game, unless `through_villain`.
    pub fn reachable(&self, from: RoomId, through_villain: bool) -> IdVec<RoomId, bool> {
        let barred = self.world.villain_room().filter(|_| !through_villain).map(node);
        let graph = EdgeFiltered::from_fn(&self.graph, |edge| Some(edge.source()) != barred);
        let mut reached = self.world.rooms.map(|_| false);
        for found in Bfs::new(&graph, node(from)).iter(&graph).filter(|found| found.index() < self.world.rooms.len()) {
            reached[RoomId::new(found.index())] = true;
        }
        reached
    }

    /// Whether a way that stays among the `allowed` rooms and avoids the villain leads from one room to another.
    pub fn leads_to(&self, from: RoomId, to: RoomId, allowed: impl Fn(RoomId) -> bool) -> bool {
        // A set of its own keeps the cost to the rooms visited, so that many short questions stay cheap.
        let mut seen = rustc_hash::FxHashSet::from_iter([from]);
        let mut open = vec![from];
        while let Some(room) = open.pop().filter(|_| !seen.contains(&to)) {
            let onward = self.world.rooms[room].exits.iter().map(|exit| exit.to);
            open.extend(
                onward.filter(|&next| Some(next) != self.world.villain_room() && allowed(next) && seen.insert(next)),
            );
        }
        seen.contains(&to)
    }

    /// A number for each room that grows with its distance from the start.
    pub fn order_of_discovery(&self) -> IdVec<RoomId, usize> {
        let mut order = self.world.rooms.map(|_| usize::MAX);
        let found = Bfs::new(&self.graph, node(self.world.start)).iter(&self.graph).map(NodeIndex::index);
        for (number, room) in found.filter(|&index| index < self.world.rooms.len()).enumerate() {
            order[RoomId::new(room)] = number;
        }
        order
    }

    /// The sets of rooms that can all be walked between, each listed before any set that leads to it.
    /// The villain's room stands alone.
    pub fn regions(&self) -> Vec<Vec<RoomId>> {
        let barred = self.world.villain_room().map(node);
        let graph = EdgeFiltered::from_fn(&self.graph, |edge| Some(edge.source()) != barred);
        let rooms = |nodes: Vec<NodeIndex>| {
            nodes
                .into_iter()
                .map(NodeIndex::index)
                .filter(|&index| index < self.world.rooms.len())
                .map(RoomId::new)
                .collect()
        };
        // Kosaraju's, since petgraph's Tarjan recurses as deep as the longest corridor.
        kosaraju_scc(&graph).into_iter().map(rooms).collect()
    }
}
