//! Each node of the tree in the game's own terms: the room, and the items taken on the way.

use std::rc::Rc;

use super::phrasebook::Phrasebook;
use super::roles::{Bag, Roles};
use super::tree::{NodeId, OPENING, Tree};
use super::view::View;
use super::words;
use crate::course::playtest::memory::{Text, Value};
use crate::course::playtest::wording::{self, has_nonsense, mentions, spaced};
use crate::formats::python::is_placeholder;
use crate::text::name_key;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Taking {
    /// The name in a form that all its spellings share.
    pub key: Text,
    pub room: Text,
    pub name: Text,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Position {
    /// Empty before the game has started.
    pub room: Text,
    /// In the order taken.
    pub takings: Rc<[Taking]>,
    /// How many of them the last turn took.
    pub just_taken: usize,
    /// The bag as it was last seen.
    pub held: Option<Value>,
    /// The first turn on the way here that should have been refused, and was not.
    pub mistake: Option<(NodeId, Mistake)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mistake {
    /// A word that is no direction moved the player.
    Moved,
    /// This went into the bag, and is no item.
    NoItem(Text),
    /// Only this part of the name went into the bag.
    PartOfName(Text),
    /// The item lies in another room.
    FromElsewhere(Text),
    Twice(Text),
}

impl Position {
    pub fn new_takings(&self) -> &[Taking] {
        &self.takings[self.takings.len() - self.just_taken..]
    }

    pub fn copies_of(&self, key: &str) -> usize {
        self.takings.iter().filter(|taking| &*taking.key == key).count()
    }

    pub fn of_opening(tree: &Tree<'_>, roles: &Roles) -> Self {
        let node = &tree[OPENING];
        Self { room: roles.room_at(node).unwrap_or_default(), held: roles.held(node).cloned(), ..Self::default() }
    }
}

/// One turn, to be put into the game's terms.
pub(super) struct Transition<'a, 'm> {
    pub tree: &'a Tree<'m>,
    pub roles: &'a Roles,
    pub book: &'a Phrasebook,
    pub from: NodeId,
    pub to: NodeId,
    pub before: &'a Position,
}

impl Transition<'_, '_> {
    pub fn position(&self) -> Position {
        let (before, node) = (self.before, &self.tree[self.to]);
        if node.is_refused && Rc::ptr_eq(node.memory(), self.tree[self.from].memory()) {
            return Position { just_taken: 0, ..before.clone() };
        }
        let room = self.roles.room_at(node).unwrap_or_else(|| before.room.clone());
        let taking = |name: Option<Text>| {
            let name = name.unwrap_or_else(|| self.name_from_the_screen(&room));
            Taking { key: name_key(&name).into(), room: room.clone(), name }
        };
        let taken = self.roles.taken(before.held.as_ref(), &self.tree[self.from], node);
        let taken: Vec<Taking> = taken.into_iter().filter(|_| !node.has_broken_down()).map(taking).collect();
        let held = self.roles.held(node).or(before.held.as_ref()).cloned();
        let mistake = || {
            let wrong_move = (room != before.room && self.is_no_direction()).then_some(Mistake::Moved);
            wrong_move
                .or_else(|| taken.iter().find_map(|it| self.wrong_taking(it, held.as_ref())))
                .map(|it| (self.to, it))
        };
        Position {
            mistake: before.mistake.clone().or_else(mistake),
            takings: if taken.is_empty() {
                before.takings.clone()
            } else {
                [&before.takings[..], &taken].concat().into()
            },
            just_taken: taken.len(),
            room,
            held,
        }
    }

    fn view(&self) -> View {
        View::of(self.tree, self.from, self.book)
    }

    /// For a bag that is only a count.
    fn name_from_the_screen(&self, room: &str) -> Text {
        let node = &self.tree[self.to];
        let things = if room == &*self.before.room {
            self.view().things
        } else {
            View::of(self.tree, self.to, self.book).things
        };
        let named = things
            .iter()
            .find(|it| mentions(&node.typed, it))
            .or_else(|| things.iter().find(|it| mentions(&node.text, it)));
        named.map_or_else(|| format!("Item of {room}").into(), |name| name.as_str().into())
    }

    fn is_no_direction(&self) -> bool {
        let (typed, before) = (&self.tree[self.to].typed, &self.tree[self.from]);
        let is_key_of_the_room = || {
            let view = self.view();
            let is_typed = |key: &&String| spaced(typed).ends_with(&spaced(key));
            let leads_to_its_value = |key: &String| {
                let values = before
                    .memory()
                    .iter()
                    .filter(|(it, _)| it.key() == key && it.parts().any(|part| part == &*self.before.room));
                let room = self.roles.room_at(&self.tree[self.to]);
                values.filter_map(|(_, value)| value.label()).any(|value| Some(value) == room)
            };
            view.keys.iter().filter(is_typed).any(leads_to_its_value)
        };
        !wording::is_quitting(typed) && words::direction_in(typed).is_none() && is_key_of_the_room()
    }

    fn wrong_taking(&self, taking: &Taking, held: Option<&Value>) -> Option<Mistake> {
        let (name, typed) = (&taking.name, &self.tree[self.to].typed);
        let copies_held =
            held.and_then(Value::list).map(|bag| bag.iter().filter(|it| name_key(it) == *taking.key).count());
        let taken_here =
            self.before.takings.iter().filter(|it| (&it.key, &it.room) == (&taking.key, &taking.room)).count();
        if taken_here >= self.copies_kept(taking).max(1) && copies_held.is_none_or(|copies| copies > 1) {
            return Some(Mistake::Twice(name.clone()));
        }
        if !matches!(self.roles.bag, Bag::List(_)) {
            return None;
        }
        if has_nonsense(name) || is_placeholder(name) {
            return Some(Mistake::NoItem(name.clone()));
        }
        if !mentions(typed, name) {
            return None;
        }
        let view = self.view();
        let is_it = |other: &String| name_key(other) == *taking.key;
        let is_whole = |other: &&String| !is_it(other) && name_key(other).contains(&*taking.key);
        let is_known = self.book.phrases.iter().any(is_it);
        let is_taken_whole = |whole: &String| {
            let mut siblings = self.tree[self.from].children.iter().filter_map(|&id| self.roles.held(&self.tree[id]));
            siblings.any(|bag| bag.texts().iter().any(|it| name_key(it) == name_key(whole)))
        };
        // `item` is a key of many rooms. A thing that is kept under its own name is also a value somewhere.
        let mut values = self.tree[self.from].memory().values().flat_map(Value::texts);
        let uses = self.tree[self.from].memory().keys().filter(|it| name_key(it.key()) == *taking.key);
        let is_only_a_key =
            view.keys.iter().any(is_it) && uses.count() > 2 && values.all(|text| name_key(text) != *taking.key);
        if (is_only_a_key || words::direction(name).is_some()) && !view.things.iter().take(1).any(is_it) {
            Some(Mistake::NoItem(name.clone()))
        } else if !is_known && view.things.iter().filter(is_whole).any(is_taken_whole) {
            Some(Mistake::PartOfName(name.clone()))
        } else {
            (!view.things.iter().any(is_it) && self.is_kept_elsewhere(taking))
                .then(|| Mistake::FromElsewhere(name.clone()))
        }
    }

    /// The rooms under which the program kept this name when the game began, once for each copy.
    fn homes<'s>(&'s self, taking: &'s Taking) -> impl Iterator<Item = bool> + 's {
        let first = self.tree.back_from(self.from).filter(|&id| self.roles.room_at(&self.tree[id]).is_some()).last();
        let fields = self.tree[first.unwrap_or(OPENING)].memory().iter().filter(|(it, _)| it.owner().is_some());
        fields.flat_map(move |(variable, value)| {
            let copies = value.texts().iter().filter(|text| name_key(text) == *taking.key);
            copies.map(move |_| variable.parts().any(|part| part == &*taking.room))
        })
    }

    fn copies_kept(&self, taking: &Taking) -> usize {
        let is_list_here = self.tree[self.from]
            .memory()
            .iter()
            .any(|(it, value)| value.list().is_some() && it.parts().any(|part| part == &*taking.room));
        if is_list_here { self.homes(taking).filter(|&is_here| is_here).count() } else { 1 }
    }

    fn is_kept_elsewhere(&self, taking: &Taking) -> bool {
        let homes: Vec<bool> = self.homes(taking).collect();
        !homes.is_empty() && !homes.contains(&true)
    }
}
