//! What exploring found, as a design.

use std::collections::{BTreeMap, BTreeSet};

use super::explore::Exploration;
use super::explore::endings::Ending;
use super::explore::tree::NodeId;
use super::explore::view::fields_of;
use super::explore::words::{self, OTHER_DIRECTIONS};
use super::memory::Text;
use super::verify::Judge;
use super::wording::{has_nonsense, is_yes_or_no, mentions};
use crate::formats::python::{self, is_placeholder};
use crate::game::model::{
    Design, Direction, Effect, Exit, ExitOrigin, Item, ItemId, Place, Room, RoomId, Span, Villain, WinRule, World,
};
use crate::text::{name_key, printable, tidy};

/// A move as it was made.
struct Passage<'e> {
    from: Text,
    to: Text,
    /// The direction, or else the last word that was typed.
    word: String,
    /// The turns that went through it.
    turns: Vec<NodeId>,
    typed: &'e str,
}

struct Builder<'b> {
    judge: &'b Judge<'b>,
    game: &'b Exploration<'b>,
    world: World,
    rooms: BTreeMap<Text, RoomId>,
    items: BTreeMap<Text, ItemId>,
}

/// `None` where the player was never seen to move.
pub(super) fn design(judge: &Judge<'_>) -> Option<Design> {
    judge.can_move().then_some(())?;
    let (game, (world, rooms, items)) = (judge.game, Default::default());
    let mut builder = Builder { judge, game, world, rooms, items };
    builder.world.start = builder.room(&game.positions[game.start].room);
    let doors = builder.doors();
    for door in &doors {
        builder.room(&door.to);
    }
    builder.add_items();
    for door in &doors {
        builder.add_exit(door, &doors);
    }
    builder.add_endings();
    let mut world = builder.world;
    world.rooms_span = world.rooms[world.start].span;
    Some(Design::of_rooms(judge.program.source.stem(), world))
}

impl<'b> Builder<'b> {
    /// Where the program first writes a name.
    fn span_of(&self, name: &str) -> Span {
        let own = || self.judge.program.literals.iter().filter(|literal| literal.line.is_some());
        let literal = own().find(|it| it.text == name).or_else(|| own().find(|it| mentions(&it.text, name)));
        literal.map(|literal| literal.span).unwrap_or_default()
    }

    fn room(&mut self, name: &Text) -> RoomId {
        let key: Text = name_key(name).into();
        if let Some(&id) = self.rooms.get(&key) {
            return id;
        }
        let shown = if name.contains(char::is_alphabetic) {
            tidy(&printable(name))
        } else {
            tidy(&printable(&format!("Room {name}")))
        };
        let id = self.world.rooms.push(Room { name: shown, span: self.span_of(name), ..Room::default() });
        self.rooms.insert(key, id);
        id
    }

    fn doors(&self) -> Vec<Passage<'b>> {
        let game = self.game;
        let walked = game.exits().filter(|it| game.tree[it.node].is_playing() && !game.has_restarted(it.node));
        let fatal = self
            .judge
            .endings
            .iter()
            .filter_map(|it| Some((it.node, &game.positions[game.tree[it.node].parent?].room, &it.room)));
        let mut doors: Vec<Passage<'b>> = Vec::new();
        for (node, from, to) in
            walked.map(|it| (it.node, it.from, it.to)).chain(fatal).filter(|(_, from, to)| from != to)
        {
            let Some((word, typed)) = self.word_for(node, from, to) else { continue };
            match doors.iter_mut().find(|door| {
                (&door.from, &door.to) == (from, to) && (door.word == word || words::direction(&word).is_none())
            }) {
                Some(door) => door.turns.push(node),
                None => doors.push(Passage { from: from.clone(), to: to.clone(), word, turns: vec![node], typed }),
            }
        }
        doors
    }

    /// The direction may have been typed at an earlier prompt, or be only in the map or in a line of a menu.
    fn word_for(&self, node: NodeId, from: &Text, to: &Text) -> Option<(String, &'b str)> {
        let (tree, positions) = (&self.game.tree, &self.game.positions);
        let (before, typed) = (&tree[tree[node].parent?], tree[node].typed.as_str());
        let prompts = &self.game.move_prompts;
        let is_answer = |id: NodeId| {
            tree[id].parent.is_some_and(|it| is_yes_or_no(tree[it].prompt()) && !prompts.contains(tree[it].place()))
        };
        let mut same_room = tree.back_from(node).take(3).take_while(|&id| {
            id == node
                || positions[id].room == *from && positions[id].just_taken == 0 && tree[id].place() != before.place()
                || Some(id) == tree[node].parent && !prompts.contains(tree[id].place())
        });
        let stored =
            || fields_of(before.memory(), from).find(|(_, value)| value.text() == Some(to)).map(|(it, _)| it.key());
        let in_menu = || {
            before
                .text
                .lines()
                .find(|line| typed.parse::<u8>().is_ok() && mentions(line, typed))?
                .split_whitespace()
                .find_map(words::direction)
        };
        let direction = same_room.find_map(|id| words::direction_in(&tree[id].typed).filter(|_| !is_answer(id)));
        let word = direction.or_else(|| stored().map(|key| words::direction_in(key).unwrap_or(key))).or_else(in_menu);
        let is_chosen = !has_nonsense(typed) && !typed.trim().is_empty();
        Some((word.or_else(|| typed.rsplit(' ').next().filter(|_| is_chosen))?.to_lowercase(), typed))
    }

    fn add_items(&mut self) {
        let mut items: Vec<_> = self.judge.items.iter().collect();
        items.sort_by_key(|(_, (taking, _))| self.rooms.get(&*name_key(&taking.room)).copied());
        for (key, (taking, copies)) in items {
            let fullest = self.game.positions.iter().find(|it| it.mistake.is_none() && it.copies_of(key) == *copies);
            let rooms = fullest
                .into_iter()
                .flat_map(|it| it.takings.iter())
                .filter(|it| it.key == *key)
                .map(|it| it.room.clone());
            let places: Vec<Place> =
                rooms.map(|room| if room.is_empty() { Place::Bag } else { Place::Room(self.room(&room)) }).collect();
            let item = Item::new(tidy(&printable(&taking.name)), Place::Nowhere, self.span_of(&taking.name));
            self.items.insert(key.clone(), self.world.add_copies(&item, &places));
        }
    }

    fn add_exit(&mut self, door: &Passage<'_>, doors: &[Passage<'_>]) {
        let (from, to) = (self.room(&door.from), self.room(&door.to));
        let Some(direction) = self.direction(door, doors, from) else { return };
        let needed = self.lock(door).into_iter().filter_map(|key| self.items.get(&key).copied());
        let when = needed.map(|item| python::has(&self.world, item, false)).collect();
        // A program's own words need not come in pairs, so no way back is expected of them.
        let origin = if Direction::parse(direction.name()).is_some() { ExitOrigin::Stated } else { ExitOrigin::OneWay };
        let exit = Exit { origin, when, ..Exit::open(direction, to, self.world.rooms[from].span) };
        self.world.rooms[from].exits.push(exit);
    }

    /// A word that is no direction, or a second door the same way, gets a name of its own.
    fn direction(&mut self, door: &Passage<'_>, doors: &[Passage<'_>], from: RoomId) -> Option<Direction> {
        let usual = OTHER_DIRECTIONS.iter().position(|word| *word == door.word).map(|at| OTHER_DIRECTIONS[at ^ 1]);
        let way_back =
            doors.iter().find(|back| (&back.from, &back.to) == (&door.to, &door.from)).map(|back| back.word.as_str());
        let way_out = format!("back from {}", door.word);
        let mut opposites = usual.into_iter().chain(way_back).chain([way_out.as_str()]);
        let own = self
            .world
            .direction(&door.word)
            .or_else(|| opposites.find_map(|it| self.world.add_directions(&door.word, it).ok()));
        own.filter(|&direction| self.world.rooms[from].exit(direction).is_none()).or_else(|| {
            (1..=12).find_map(|number| {
                let named = self
                    .world
                    .add_directions(&format!("door {number}"), &format!("back through door {number}"))
                    .ok()?;
                self.world.rooms[from].exit(named).is_none().then_some(named)
            })
        })
    }

    /// The items that everyone who got through had, and that someone who was turned back lacked.
    fn lock(&self, door: &Passage<'_>) -> BTreeSet<Text> {
        let game = self.game;
        let held_before = |id: NodeId| -> BTreeSet<Text> {
            game.tree[id]
                .parent
                .iter()
                .flat_map(|&it| game.positions[it].takings.iter())
                .map(|it| it.key.clone())
                .collect()
        };
        let place = game.tree[door.turns[0]].parent.map(|it| game.tree[it].place());
        let refused = game.tree.turns().filter(|&(id, before, node)| {
            let position = &game.positions[id];
            node.is_refused
                && node.typed == door.typed
                && position.room == door.from
                && position.mistake.is_none()
                && Some(before.place()) == place
        });
        let common = door.turns.iter().map(|&id| held_before(id)).reduce(|all, held| &all & &held).unwrap_or_default();
        let lacking: Vec<BTreeSet<Text>> = refused.map(|(id, ..)| &common - &held_before(id)).collect();
        // One who lacked only a single item shows that it is needed. Without such a one, all that were lacking may be.
        let alone: BTreeSet<Text> = lacking.iter().filter(|keys| keys.len() == 1).flatten().cloned().collect();
        if alone.is_empty() { lacking.into_iter().min_by_key(BTreeSet::len).unwrap_or_default() } else { alone }
    }

    fn add_endings(&mut self) {
        let judge = self.judge;
        let is_known = |ending: &&Ending| self.rooms.contains_key(&*name_key(&ending.room));
        let is_left = |room: &Text| self.game.exits().any(|it| it.from == room && self.game.tree[it.node].is_playing());
        let win_rooms: BTreeSet<&Text> = judge.wins().filter(is_known).map(|win| &win.room).collect();
        let losses: Vec<&Ending> = judge.losses().filter(is_known).collect();
        let deadly: BTreeSet<&Text> = losses.iter().map(|loss| &loss.room).filter(|room| !is_left(room)).collect();
        let lair = losses
            .iter()
            .map(|loss| &loss.room)
            .filter(|room| deadly.contains(room))
            .min_by_key(|room| !win_rooms.contains(room));
        let Some(lair) = lair.or(win_rooms.first().copied().filter(|_| win_rooms.len() == 1)) else { return };
        let is_collected = judge.wins().any(|win| self.game.positions[win.node].just_taken > 0 && win.room != *lair);
        let (room, win) = (self.room(lair), if is_collected { WinRule::Collect } else { WinRule::Confront });
        let name = self.villain_in(lair).unwrap_or_else(|| Villain::UNNAMED.into());
        self.world.villain = Some(Villain { name, room, win, needs: self.needs(), span: self.world.rooms[room].span });
        self.add_ways_out_of(lair);
        if let Some(goal) = win_rooms.first().filter(|_| !is_collected && !win_rooms.contains(lair)) {
            let goal = self.room(goal);
            python::add_goal(&mut self.world, goal);
        }
        for other in deadly.into_iter().filter(|room| *room != lair && !win_rooms.contains(room)) {
            let other = self.room(other);
            python::add_ending(&mut self.world, other, Vec::new(), ("lose", Effect::Lose));
        }
    }

    /// The items that every win had, unless that is all of them, or any will do.
    fn needs(&self) -> Option<Vec<ItemId>> {
        let is_needed = |key: &Text| self.judge.wins().all(|win| self.game.positions[win.node].copies_of(key) > 0);
        let needed: Vec<ItemId> =
            self.items.iter().filter(|(key, _)| is_needed(key)).flat_map(|(_, &id)| self.world.copies_of(id)).collect();
        let fewest = self.judge.wins().map(|win| win.items).min()?;
        (needed.len() < self.world.items.len() && !needed.is_empty() && needed.len() <= fewest).then_some(needed)
    }

    fn villain_in(&self, lair: &Text) -> Option<String> {
        let memory = self.game.tree[self.game.start].memory();
        let kept =
            fields_of(memory, lair).chain(memory.iter().filter(|(it, _)| it.owner().is_some() && it.key() == &**lair));
        let mut names =
            kept.filter(|(it, _)| words::direction_in(it.key()).is_none()).filter_map(|(_, value)| value.text());
        let is_a_name = |name: &&Text| {
            !is_placeholder(name)
                && name.split(' ').count() < 5
                && &***name != "True"
                && !self.rooms.contains_key(&*name_key(name))
        };
        names.find(is_a_name).map(|name| tidy(&printable(name)))
    }

    /// Nobody walks out of the villain's room, so its exits come from the program's map.
    fn add_ways_out_of(&mut self, lair: &Text) {
        let from = self.room(lair);
        for (variable, value) in fields_of(self.game.tree[self.game.start].memory(), lair) {
            let direction = self.world.direction(words::direction_in(variable.key()).unwrap_or(variable.key()));
            let to = value.text().and_then(|name| self.rooms.get(&*name_key(name)));
            if let Some((direction, &to)) = direction.filter(|&it| self.world.rooms[from].exit(it).is_none()).zip(to) {
                let span = self.world.rooms[from].span;
                self.world.rooms[from].exits.push(Exit::open(direction, to, span));
            }
        }
    }
}
