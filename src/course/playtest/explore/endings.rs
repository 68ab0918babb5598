//! The ways that a game was seen to end, and which of them are wins.
//!
//! Words alone do not tell a win, so an ending is also compared with those of a player who has less.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::tree::{Node, NodeId};
use super::{
    Exploration,
    view::{self, stored_exit},
    words,
};
use crate::course::playtest::memory::Text;
use crate::course::playtest::wording::{self, Mask, NO_ITEM, Tone};

#[derive(Clone, Debug)]
pub(crate) struct Ending {
    pub node: NodeId,
    pub room: Text,
    /// How many real items the player had.
    pub items: usize,
    /// The lines that no ordinary turn prints, each under its masked form.
    pub lines: BTreeMap<String, String>,
    pub is_win: bool,
}

impl Ending {
    pub fn tone(&self) -> Tone {
        tone_of(self.lines.values())
    }

    /// The lines of this ending that another lacks.
    pub fn beyond<'e>(&'e self, other: &'e Self) -> impl Iterator<Item = &'e String> + Clone {
        self.lines.iter().filter(|(masked, _)| !other.lines.contains_key(*masked)).map(|(_, line)| line)
    }

    /// `phrases` are parted by `|`.
    pub fn says_any(&self, phrases: &str) -> bool {
        self.lines.values().any(|line| wording::has_any(line, phrases))
    }

    pub fn says_all_of(&self, other: &Self) -> bool {
        other.beyond(self).next().is_none()
    }
}

pub(crate) fn tone_of<'l>(lines: impl Iterator<Item = &'l String>) -> Tone {
    wording::tone(&lines.map(String::as_str).collect::<Vec<_>>().join("\n"))
}

impl Exploration<'_> {
    /// Every ending that play brings about. Quitting is not one, and nor is what follows a mistake.
    pub fn endings(&self) -> Vec<Ending> {
        let (mask, move_prompts) = (self.mask(), &self.move_prompts);
        let is_ordinary = |id: NodeId| {
            self.tree[id].is_playing() && move_prompts.contains(self.tree[id].place()) && !self.is_doomed(id)
        };
        let texts: FxHashSet<&str> = (0..self.tree.len())
            .filter(|&id| is_ordinary(id) && !self.has_restarted(id))
            .flat_map(|id| self.tree[id].text.lines())
            .collect();
        let ordinary: FxHashSet<String> = texts.into_iter().map(|line| mask.line(line)).collect();
        let has_ended = |&(id, before, node): &(NodeId, &Node, &Node)| {
            let has_begun = self.tree.back_from(id).skip(1).any(|it| move_prompts.contains(self.tree[it].place()));
            (node.is_over || self.has_restarted(id))
                && !before.is_over
                && self.positions[id].mistake.is_none()
                && has_begun
        };
        let mut endings = Vec::new();
        for (id, ..) in
            self.tree.turns().filter(has_ended).filter(|&(id, ..)| !self.is_quitting(id) && !self.is_cheat(id))
        {
            let lead_up = self.tree.back_from(id).skip(1).take(4).take_while(|&it| !is_ordinary(it));
            let lines = std::iter::once(id).chain(lead_up).flat_map(|it| mask.lines(&self.tree[it].text));
            let lines =
                lines.filter(|(masked, _)| !ordinary.contains(masked)).map(|(masked, line)| (masked, line.to_owned()));
            endings.push(Ending {
                node: id,
                room: self.room_of_ending(id),
                items: 0,
                lines: lines.collect(),
                is_win: false,
            });
        }
        self.drop_ways_to_quit(&mut endings);
        let items = self.items_outside(&deadly_rooms(self, &endings));
        for ending in &mut endings {
            ending.items = self.positions[ending.node].takings.iter().filter(|it| items.contains_key(&it.key)).count();
        }
        endings.sort_by_key(|ending| (self.tree[ending.node].depth, ending.node));
        mark_wins(&mut endings);
        endings
    }

    pub fn mask(&self) -> Mask {
        let takings = self.positions.iter().flat_map(super::position::Position::new_takings).map(|it| &*it.name);
        let names: BTreeSet<&str> = self.positions.iter().map(|it| &*it.room).chain(takings).collect();
        Mask::new(names.into_iter().chain(words::OTHER_DIRECTIONS))
    }

    /// The game has ended in all but name: it asks once more, and ends whatever the answer.
    pub fn is_doomed(&self, id: NodeId) -> bool {
        let mut children =
            self.tree[id].children.iter().map(|&child| &self.tree[child]).filter(|it| !it.has_broken_down());
        self.tree.child(id, NO_ITEM).is_some_and(|it| self.tree[it].is_over)
            && children.all(|it| it.is_over || it.is_refused)
    }

    /// Some games tell the ending and start again at once.
    pub fn has_restarted(&self, id: NodeId) -> bool {
        let (node, position) = (&self.tree[id], &self.positions[id]);
        let Some(before) =
            node.parent.map(|parent| &self.positions[parent]).filter(|_| node.is_playing() && !node.is_refused)
        else {
            return false;
        };
        let start = &self.positions[self.start];
        let is_as_new = (position.room == start.room && position.held == start.held)
            || node.place() == self.tree[0].place() && self.start != 0;
        is_as_new && (before.room != start.room || before.held != start.held) && wording::tells_of_an_ending(&node.text)
    }

    fn is_quitting(&self, id: NodeId) -> bool {
        let is_quit_word = |it: NodeId| {
            wording::is_quitting(&self.tree[it].typed) && !self.tree[it].parent.is_some_and(|it| self.is_doomed(it))
        };
        let parent = self.tree[id].parent.filter(|&it| self.tree[it].parent.is_some());
        // A way out of the building may be called `exit` too, but that one tells the player how it went.
        (is_quit_word(id) || parent.is_some_and(is_quit_word)) && wording::tone(&self.tree[id].text) != Tone::Won
    }

    /// A line that ends the game in several rooms with the player still there, such as choice 4 of a menu.
    fn drop_ways_to_quit(&self, endings: &mut Vec<Ending>) {
        let stays = |it: &Ending| {
            let (node, position) = (&self.tree[it.node], &self.positions[it.node]);
            position.just_taken == 0 && words::direction_in(&node.typed).is_none() && it.tone() != Tone::Won
        };
        let mut rooms = BTreeMap::<(&str, Vec<&String>), BTreeSet<&Text>>::new();
        for ending in endings.iter().filter(|it| stays(it)) {
            let (node, room_before) =
                (&self.tree[ending.node], self.tree[ending.node].parent.map(|it| &self.positions[it].room));
            rooms.entry((&node.typed, ending.lines.keys().collect())).or_default().extend(room_before);
        }
        let start = &self.positions[self.start].room;
        let is_a_way_to_quit = |it: &Ending| {
            let found_in = rooms.get(&(self.tree[it.node].typed.as_str(), it.lines.keys().collect()));
            stays(it)
                && found_in.is_some_and(|rooms| {
                    rooms.len() > 2
                        || (rooms.contains(start)
                            && it.tone() == Tone::Unclear
                            && self.positions[it.node].takings.is_empty())
                })
        };
        let dropped: FxHashSet<NodeId> = endings.iter().filter(|it| is_a_way_to_quit(it)).map(|it| it.node).collect();
        endings.retain(|ending| !dropped.contains(&ending.node));
    }

    /// The program may have ended before it stored the new room, or have stored a word of its own there.
    fn room_of_ending(&self, id: NodeId) -> Text {
        let (node, room) = (&self.tree[id], &self.positions[id].room);
        let Some(parent) = node.parent else { return room.clone() };
        let from = &self.positions[parent].room;
        let Some(direction) = words::direction_in(&node.typed).filter(|_| !self.is_doomed(parent)) else {
            let is_real = self.positions.iter().zip(0..).any(|(it, id)| it.room == *room && self.tree[id].is_playing());
            return if is_real || view::names_of_records(node.memory()).contains(&**room) {
                room.clone()
            } else {
                from.clone()
            };
        };
        let stored = || stored_exit(self.tree[parent].memory(), from, direction).filter(|to| !to.is_empty());
        let is_new =
            |name: &&String| self.tree.entries().all(|(_, it)| !it.is_playing() || !it.inside.called.contains(name));
        let called = || node.inside.called.iter().find(is_new).map(|name| Text::from(name.as_str()));
        let has_moved = room != from && !wording::is_quitting(room) && !crate::formats::python::is_placeholder(room);
        let moved_to = has_moved.then(|| room.clone());
        stored().or(moved_to).or_else(called).unwrap_or_else(|| format!("the room {direction} of {from}").into())
    }
}

/// The rooms that end the game for a player who walks in with little, and let nobody walk out again.
pub(crate) fn deadly_rooms(exploration: &Exploration<'_>, endings: &[Ending]) -> BTreeSet<Text> {
    let left: FxHashSet<&Text> =
        exploration.exits().filter(|it| exploration.tree[it.node].is_playing()).map(|it| it.from).collect();
    let is_loss = |it: &&Ending| {
        it.tone() != Tone::Won && exploration.positions[it.node].takings.len() < exploration.most_taken()
    };
    let is_entered = |it: &&Ending| {
        exploration.positions[it.node].just_taken == 0
            || words::direction_in(&exploration.tree[it.node].typed).is_some()
    };
    endings
        .iter()
        .filter(is_loss)
        .filter(is_entered)
        .map(|it| &it.room)
        .filter(|room| !left.contains(room))
        .cloned()
        .collect()
}

/// A win says so, or has words of its own that come only with the most items that any ending has.
fn mark_wins(endings: &mut [Ending]) {
    let most = endings.iter().map(|ending| ending.items).max().unwrap_or(0);
    let fewest_in = |room: &Text| endings.iter().filter(|it| it.room == *room).map(|it| it.items).min();
    let early =
        endings.iter().filter(|it| it.items < most && Some(it.items) == fewest_in(&it.room) && it.tone() != Tone::Won);
    let fewest = endings.iter().map(|ending| ending.items).min().unwrap_or(0);
    let early: Vec<&Ending> =
        early.filter(|it| it.tone() == Tone::Lost || it.items == fewest || it.items + 1 < most).collect();
    let own_lines = |ending: &Ending| -> BTreeMap<String, String> {
        let mut lines = ending.lines.clone();
        lines.retain(|masked, _| early.iter().all(|loss| !loss.lines.contains_key(masked)));
        lines
    };
    let only_adds_to_a_loss = |ending: &Ending| {
        tone_of(own_lines(ending).values()) != Tone::Won
            && early.iter().any(|loss| loss.tone() == Tone::Lost && ending.says_all_of(loss))
    };
    let wins_of_the_fullest: Vec<BTreeMap<String, String>> = endings
        .iter()
        .filter(|ending| ending.items == most && !only_adds_to_a_loss(ending))
        .map(own_lines)
        .filter(|own| !own.is_empty() && tone_of(own.values()) != Tone::Lost)
        .collect();
    let has_a_plain_win = wins_of_the_fullest.iter().any(|own| tone_of(own.values()) == Tone::Won);
    let is_trusted =
        |own: &&BTreeMap<String, String>| tone_of(own.values()) == Tone::Won || (!has_a_plain_win && most > 0);
    let marks: Vec<bool> = endings
        .iter()
        .map(|ending| {
            let says = |own: &BTreeMap<String, String>| own.keys().all(|masked| ending.lines.contains_key(masked));
            wins_of_the_fullest.iter().filter(is_trusted).any(says)
        })
        .collect();
    endings.iter_mut().zip(marks).for_each(|(ending, is_win)| ending.is_win = is_win);
}
