//! Follows "this needs that" back from the ending to the first thing that really stands in the way.

use std::collections::VecDeque;

use super::Cause;
use super::reachability::{Fact, RelaxedReachability};
use crate::diagnostic::Root;
use crate::game::model::{Clause, Exit, IdVec, ItemId, Place, RoomId, Script, ScriptId, Span, Villain, WinRule};
use crate::proof::solve::map::RoomGraph;
use crate::text::join;

pub(super) struct Obstacle {
    /// A clause, such as "no way leads to Attic".
    pub reason: String,
    pub span: Span,
    pub help: String,
    pub cause: Cause,
}

/// Why one fact is out of reach.
struct BlockedFact {
    clause: String,
    span: Span,
    /// The fact that is out of reach before it. `None` ends the chain.
    lacks: Option<Fact>,
    help: &'static str,
}

/// Each link may search the map, so a very long chain is told from its last link.
const LONGEST_CHAIN: usize = 64;

impl RelaxedReachability<'_, '_> {
    /// What the endings lack. `None` where one of them is within reach.
    pub fn lacking_for_win(&self) -> Option<Fact> {
        let Some(villain) = self.game.world.villain.as_ref().filter(|_| !self.contains(Fact::Win)) else {
            return (!self.contains(Fact::Win)).then_some(Fact::Win);
        };
        let meeting = (villain.win == WinRule::Confront).then_some(Fact::Reach(villain.room));
        self.game.needs.iter().map(|&item| Fact::Hold(item)).chain(meeting).find(|&fact| !self.contains(fact))
    }

    /// The room that must be reached for a fact, or else the item that is wanted.
    pub fn root(&self, wanted: Fact) -> Option<Root> {
        match (wanted, self.link(wanted).lacks) {
            (Fact::Reach(room), _) | (_, Some(Fact::Reach(room))) => Some(Root::Room(room)),
            (Fact::Hold(item), _) | (_, Some(Fact::Hold(item))) => Some(self.root_of_copy(self.lost_copy(item))),
            _ => None,
        }
    }

    pub fn root_of_copy(&self, copy: ItemId) -> Root {
        match self.game.place_of(self.from, copy) {
            Place::Room(room) if Some(room) != self.game.world.villain_room() => Root::Room(room),
            _ => Root::Item(copy),
        }
    }

    pub fn obstacle(&self, wanted: Fact) -> Obstacle {
        let mut chain = vec![(wanted, self.link(wanted))];
        while let Some(fact) = chain.last().and_then(|(_, link)| link.lacks).filter(|_| chain.len() < LONGEST_CHAIN) {
            if let Some(start) = chain.iter().position(|&(earlier, _)| earlier == fact) {
                return circle(chain.split_off(start), |item| self.lost_copy(item));
            }
            let mut link = self.link(fact);
            if let (Fact::Change(counter), true) = (fact, link.lacks == Some(fact)) {
                link = BlockedFact {
                    clause: format!("nothing can change `{}` by then", self.game.world.counters[counter].name),
                    lacks: None,
                    ..link
                };
            }
            chain.push((fact, link));
        }
        let told = &chain[chain.len().saturating_sub(2)..];
        let (last_fact, last) = &chain[chain.len() - 1];
        let cause = match *last_fact {
            Fact::Reach(room) if last.lacks.is_none() => {
                Cause::CutOff(room, held(told[0].0).map(|item| self.lost_copy(item)))
            }
            Fact::Hold(item) if last.lacks.is_none() => Cause::Misplaced(self.lost_copy(item)),
            _ => Cause::Other,
        };
        let reason = told.iter().map(|(_, link)| link.clause.as_str()).collect::<Vec<_>>().join(", and ");
        Obstacle {
            reason,
            span: if let Cause::CutOff(..) = cause { last.span } else { told[0].1.span },
            help: last.help.into(),
            cause,
        }
    }

    /// A copy to blame for having too few of an item.
    fn lost_copy(&self, item: ItemId) -> ItemId {
        self.lost_copies(item).next().unwrap_or(item)
    }

    fn link(&self, fact: Fact) -> BlockedFact {
        let world = self.game.world;
        let end = |clause, span, help| BlockedFact { clause, span, lacks: None, help };
        match fact {
            Fact::Hold(id) => {
                let id = self.lost_copy(id);
                let item = &world.items[id];
                let (fact, name) = (Fact::Hold(world.first_copy(id)), item.one());
                match self.game.place_of(self.from, id) {
                    _ if world.is_villain(id) => end(
                        format!("{name} is the villain, and is also written as an item that must be picked up"),
                        item.span,
                        Villain::IS_NO_ITEM,
                    ),
                    Place::Room(room) if Some(room) == world.villain_room() => end(
                        format!(
                            "{name} is in {}, where the game ends before it can be picked up",
                            world.rooms[room].name
                        ),
                        item.span,
                        "Move the item to another room.",
                    ),
                    Place::Room(room) => BlockedFact {
                        lacks: Some(Fact::Reach(room)),
                        ..end(
                            format!("{name} is in {}", world.rooms[room].name),
                            item.span,
                            "Move the item nearer the start.",
                        )
                    },
                    _ if self.from.turn > 0 && self.provider(fact).is_none() => {
                        end(format!("{name} is gone forever"), item.span, "Give the player a way to get it back.")
                    }
                    _ if item.copies > 1 && self.provider(fact).is_none() => end(
                        format!("{name} is in no room, and nothing gives it"),
                        item.span,
                        "Put every copy in a room, `give` it in an action, or ask for fewer copies.",
                    ),
                    _ => self.by_script(
                        fact,
                        &format!("gives {}", item.name),
                        item.span,
                        "Put it in a room, or `give` it in an action.",
                    ),
                }
            }
            Fact::Reach(room) => self.way_to(room),
            Fact::Flag(flag, value) => {
                let deed = format!("{} `{}`", if value { "sets" } else { "clears" }, world.flags[flag].name);
                self.by_script(fact, &deed, world.rooms_span, "Add an action that does this.")
            }
            Fact::Change(id) => {
                let counter = &world.counters[id];
                self.by_script(
                    fact,
                    &format!("changes `{}`", counter.name),
                    counter.span,
                    "Add an action that does this.",
                )
            }
            Fact::Win => self.by_script(
                fact,
                "ends it in a win",
                world.rooms_span,
                "Add a `villain` to face, or an action with `do: win`.",
            ),
        }
    }

    fn way_to(&self, room: RoomId) -> BlockedFact {
        let world = self.game.world;
        let (name, span) = (&world.rooms[room].name, world.rooms[room].span);
        if let Some((from, exit)) = self.first_lock_before(room)
            && let Some(unmet) = self.first_unmet(&exit.when)
        {
            return self
                .needing(&format!("the way to {name}, {} from {},", exit.direction, world.rooms[from].name), unmet);
        }
        if self.provider(Fact::Reach(room)).is_some() {
            return self.by_script(Fact::Reach(room), &format!("leads to {name}"), span, "Add an exit to it.");
        }
        let clause =
            match world.villain.as_ref().filter(|_| RoomGraph::new(world).reachable(self.from.room(), true)[room]) {
                Some(villain) if villain.room != room => {
                    format!(
                        "the only way to {name} is through {}, where {} waits",
                        world.rooms[villain.room].name, villain.name
                    )
                }
                _ => format!("no way leads from {} to {name}", world.rooms[self.from.room()].name),
            };
        BlockedFact {
            clause,
            span,
            lacks: None,
            help: "Add an exit to that room from one that the player can reach, or move what is in it.",
        }
    }

    /// On a short way to the room from those within reach, the exit that cannot be opened.
    fn first_lock_before(&self, room: RoomId) -> Option<(RoomId, &Exit)> {
        let world = self.game.world;
        let mut lock: IdVec<RoomId, Option<(RoomId, &Exit)>> = world.rooms.map(|_| None);
        let mut open: VecDeque<RoomId> = world.rooms.ids().filter(|&id| self.contains(Fact::Reach(id))).collect();
        while let Some(from) = open.pop_front() {
            for exit in world.rooms[from].exits.iter().filter(|_| Some(from) != world.villain_room()) {
                if !self.contains(Fact::Reach(exit.to)) && lock[exit.to].is_none() {
                    lock[exit.to] = lock[from].or(Some((from, exit)));
                    open.push_back(exit.to);
                }
            }
        }
        lock[room]
    }

    /// A script that would bring the fact about, and a room that offers it: one within reach if there is one.
    fn provider(&self, fact: Fact) -> Option<(ScriptId, RoomId)> {
        let world = self.game.world;
        let brings = world.scripts.map(|script| {
            script.effects().any(|effect| Fact::brought_by(effect.meaning(&self.game.draw)) == Some(fact))
        });
        let rooms = world.rooms.ids().filter(|&room| brings.contains(&true) && Some(room) != world.villain_room());
        let offers =
            rooms.filter_map(|room| Some((self.scripts_in(room).into_iter().find(|&script| brings[script])?, room)));
        offers.min_by_key(|&(_, room)| !self.contains(Fact::Reach(room)))
    }

    fn by_script(&self, fact: Fact, deed: &str, span: Span, help: &'static str) -> BlockedFact {
        let Some((id, room)) = self.provider(fact) else {
            let any_more = if self.from.turn > 0 { " any more" } else { "" };
            return BlockedFact { clause: format!("nothing {deed}{any_more}"), span, lacks: None, help };
        };
        let (script, room_name) = (&self.game.world.scripts[id], &self.game.world.rooms[room].name);
        let subject = if self.game.each_turn.contains(&id) {
            format!("the `each_turn` rule that {deed}")
        } else if script.name.is_empty() {
            format!("the `on_enter` rule of {room_name} that {deed}")
        } else {
            format!("`{}`, which {deed},", self.game.world.fill(&script.name, &self.game.draw))
        };
        match self.unmet_in(script).filter(|_| self.contains(Fact::Reach(room))) {
            Some(unmet) => self.needing(&subject, unmet),
            None => BlockedFact {
                clause: format!("{subject} is in {room_name}"),
                span: script.span,
                lacks: Some(Fact::Reach(room)),
                help,
            },
        }
    }

    fn unmet_in<'s>(&self, script: &'s Script) -> Option<(&'s Clause, Option<Fact>)> {
        self.first_unmet(&script.when)
            .or_else(|| script.then.iter().find_map(|follow_up| self.first_unmet(&follow_up.when)))
    }

    fn needing(&self, subject: &str, (unmet, lacks): (&Clause, Option<Fact>)) -> BlockedFact {
        let never = if lacks.is_none() { ", which is never true" } else { "" };
        let options = unmet.options().iter().map(|it| format!("`{}`", self.game.world.fill(&it.text, &self.game.draw)));
        BlockedFact {
            clause: format!("{subject} needs {}{never}", join(options, "or")),
            span: unmet.options()[0].span,
            lacks,
            help: "Change the condition, or give the player a way to make it true.",
        }
    }
}

fn held(fact: Fact) -> Option<ItemId> {
    if let Fact::Hold(item) = fact { Some(item) } else { None }
}

fn circle(mut links: Vec<(Fact, BlockedFact)>, lost_copy: impl Fn(ItemId) -> ItemId) -> Obstacle {
    let item_at = links.iter().position(|&(fact, _)| held(fact).is_some());
    links.rotate_left(item_at.unwrap_or(0));
    let (cause, help) = match held(links[0].0) {
        Some(item) => {
            (Cause::Misplaced(lost_copy(item)), "Move the item to a room that the player can reach without it.")
        }
        None => (Cause::Other, "Remove one of these conditions, or add another way to make it true."),
    };
    let opening = match links[..] {
        [(Fact::Hold(_), _), (Fact::Reach(_), _)] => "the key is behind its own door",
        _ => "its steps wait for each other",
    };
    let reason = format!("{opening}: {}", join(links.iter().map(|(_, link)| &link.clause), "and"));
    Obstacle { reason, span: links[0].1.span, help: help.into(), cause }
}
