//! Learns a Python program's game by playing it.
//!
//! Every game that is played becomes a path in one `tree`. A `survey` tries commands from the `phrasebook` wherever the
//! program's variables show something new. From what changed, `roles` finds the room and the bag, which gives each node
//! a `position`. Then each `campaign` plays for an ending: with every item, with none, with all but one, and in another
//! order. `endings` tells the wins from the losses.

mod attempts;
mod campaign;
mod comparisons;
pub(super) mod endings;
pub(super) mod instructions;
mod noise;
mod phrasebook;
pub(super) mod position;
pub(super) mod roles;
mod survey;
pub(super) mod tree;
pub(super) mod view;
pub(super) mod words;

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Settings;
use super::conversation::Conversation;
use super::machine::Machine;
use super::memory::Text;
use super::program::Program;
use super::wording::{self, NO_ITEM, Tone, has_nonsense, spaced};
use crate::formats::python::is_placeholder;
use crate::game::model::Direction;
use attempts::Effort;
use campaign::{Campaign, Plan};
use instructions::Offer;
use phrasebook::Phrasebook;
use position::{Position, Taking, Transition};
use roles::{Bag, Roles};
use tree::{NodeId, OPENING, Tree};

/// Of a game with more items, only the first and the last few are each left out.
const MOST_LEFT_OUT: usize = 10;

/// A prompt, a room, and a direction that waits to be followed.
type Context = (Text, Text, Option<Text>);

pub(super) struct Exploration<'m> {
    pub tree: Tree<'m>,
    pub book: Phrasebook,
    pub roles: Roles,
    /// One for each node.
    pub positions: Vec<Position>,
    /// The first node at which the player can move.
    pub start: NodeId,
    /// The campaign for every item.
    pub main: Campaign,
    /// The prompts at which a line has moved the player, or a direction has been taken.
    pub move_prompts: FxHashSet<Text>,
    /// The nodes before and after each move.
    moves: Vec<(NodeId, NodeId)>,
    /// The lines that have done something in each context.
    known: FxHashMap<Context, Vec<String>>,
}

/// A move that was made.
#[derive(Clone, Copy)]
pub(super) struct Move<'e> {
    pub node: NodeId,
    pub from: &'e Text,
    pub to: &'e Text,
}

impl<'m> Exploration<'m> {
    pub fn of(program: &'m Program, settings: &Settings, machine: &'m dyn Machine) -> Self {
        let mut tree = Tree::new(Conversation::new(machine, program), machine.timer());
        let mut book = Phrasebook::new(&program.literals, settings);
        let surveyed = survey::survey(&mut tree, &mut book);
        let roles = Roles::infer(&tree, surveyed.iter().flat_map(|(_, outcomes)| outcomes).copied());
        let positions = vec![Position::of_opening(&tree, &roles)];
        let (main, move_prompts, moves, known) = Default::default();
        let mut exploration = Self { tree, book, roles, positions, start: OPENING, main, move_prompts, moves, known };
        exploration.place_new_nodes();
        for (id, outcomes) in &surveyed {
            exploration.remember(*id, outcomes);
        }
        let first_move = exploration.exits().min_by_key(|it| exploration.tree[it.node].depth);
        if let Some(start) = first_move.and_then(|it| exploration.tree[it.node].parent) {
            exploration.start = start;
            exploration.play_for_endings();
            if exploration.finds_the_bag_after_all() {
                exploration.play_for_endings();
            }
            exploration.ask_for_items_elsewhere();
        }
        exploration.try_what_is_offered();
        exploration.answer_at_the_end();
        exploration
    }

    fn play_for_endings(&mut self) {
        self.campaign(&Plan::new(&|_| false, 0));
        let known_items = self.items_outside(&BTreeSet::new()).values().map(|(_, copies)| copies).sum();
        self.main = self.campaign(&Plan { most_effort: Some(Effort::Everything), ..Plan::new(&|_| true, known_items) });
        let all = self.most_taken();
        let mut wants_another_order = all > 1;
        for key in self.items_to_leave_out() {
            let copies = self.positions.iter().map(|position| position.copies_of(&key)).max().unwrap_or(0);
            let allows = |held: &[Taking]| held.iter().filter(|it| it.key == key).count() < copies;
            let short = self.campaign(&Plan::new(&allows, all.saturating_sub(1)));
            // Taking the item now, after all the others, is another order.
            let has_the_rest = short.best.first().filter(|&&id| self.positions[id].takings.len() + 1 == all);
            if let Some(&start) = has_the_rest.filter(|_| wants_another_order) {
                wants_another_order = false;
                self.campaign(&Plan { start, ..Plan::new(&|_| true, all) });
            }
        }
        // A player with few items may have to pick some up on the way to the villain.
        if self.endings().iter().all(|ending| ending.is_win) {
            for most in 1..all.min(5) {
                self.campaign(&Plan::new(&|held| held.len() <= most, usize::MAX));
            }
        }
    }

    /// The command that takes may have been found only after the survey.
    fn finds_the_bag_after_all(&mut self) -> bool {
        if !matches!(self.roles.bag, Bag::Unknown) {
            return false;
        }
        self.roles.bag = Roles::infer(&self.tree, self.sound_turns()).bag;
        (self.positions, self.moves) = (vec![Position::of_opening(&self.tree, &self.roles)], Vec::new());
        self.place_new_nodes();
        !matches!(self.roles.bag, Bag::Unknown)
    }

    fn items_to_leave_out(&self) -> Vec<Text> {
        let of_the_best = self.main.best.iter().take(1).flat_map(|&id| self.positions[id].takings.iter());
        let last_of_a_win = self.main.endings.iter().flat_map(|&id| self.positions[id].new_takings());
        let mut seen = FxHashSet::default();
        let mut keys: Vec<Text> =
            of_the_best.chain(last_of_a_win).map(|it| it.key.clone()).filter(|key| seen.insert(key.clone())).collect();
        if keys.len() > MOST_LEFT_OUT {
            keys.drain(MOST_LEFT_OUT / 2..keys.len() - MOST_LEFT_OUT / 2);
        }
        keys
    }

    /// Asks for every item in the first rooms, where most of them are not.
    fn ask_for_items_elsewhere(&mut self) {
        let names: Vec<Text> =
            self.items_outside(&BTreeSet::new()).into_values().map(|(it, _)| it.name).take(12).collect();
        let taken_at = self
            .tree
            .turns()
            .filter(|&(id, ..)| self.positions[id].just_taken > 0 && self.positions[id].mistake.is_none());
        let takes: Vec<(NodeId, String)> =
            taken_at.filter_map(|(_, _, node)| Some((node.parent?, node.typed.clone()))).collect();
        // The first room was tried before any command that takes was known.
        attempts::expand(&mut self.tree, &mut self.book, self.start, Effort::Probing);
        self.place_new_nodes();
        let mut rooms = FxHashSet::default();
        let places = std::iter::once(self.start).chain(takes.iter().map(|it| it.0));
        let places: Vec<NodeId> = places.filter(|&id| rooms.insert(self.positions[id].room.clone())).take(3).collect();
        let lines =
            takes.into_iter().map(|it| it.1).filter(|line| names.iter().any(|name| wording::mentions(line, name)));
        let lines: Vec<String> = phrasebook::distinct(lines).take(12).collect();
        for from in places {
            for line in &lines {
                self.tree.step(from, line);
            }
        }
        self.place_new_nodes();
    }

    /// What the opening, the prompts and `help` tell the player to type.
    pub fn offers(&self) -> Vec<Offer> {
        let first_prompts =
            self.tree.entries().filter(|(_, it)| it.depth <= 3 && it.is_playing() && !has_nonsense(&it.typed));
        let has_started = self.exits().next().is_some();
        let opening: Vec<NodeId> = if has_started {
            self.tree.back_from(self.start).collect()
        } else {
            first_prompts.map(|(id, _)| id).collect()
        };
        let help = self.tree[self.start]
            .children
            .iter()
            .copied()
            .filter(|&id| self.tree[id].typed.eq_ignore_ascii_case("help"));
        let texts: BTreeSet<&str> = opening.into_iter().chain(help).map(|id| self.tree[id].text.as_str()).collect();
        instructions::offers(&texts.into_iter().collect::<Vec<_>>().join("\n"))
    }

    /// Types each offered command just as it is spelt, at one node of each prompt and at each item.
    fn try_what_is_offered(&mut self) {
        let mut seen = FxHashSet::default();
        let open =
            std::iter::once(self.start).chain((0..self.tree.len()).filter(|&id| !self.tree[id].children.is_empty()));
        let open: Vec<NodeId> =
            open.filter(|&id| self.tree[id].is_playing() && self.positions[id].mistake.is_none()).collect();
        let prompts: Vec<NodeId> =
            open.iter().copied().filter(|&id| seen.insert(self.tree[id].place().clone())).take(6).collect();
        let mut seen = FxHashSet::default();
        let contexts: Vec<NodeId> = open.into_iter().filter(|&id| seen.insert(self.context(id))).take(8).collect();
        for offer in self.offers() {
            let is_for_things = matches!(offer, Offer::Take { .. } | Offer::Other { .. });
            for &from in if is_for_things { &contexts } else { &prompts } {
                let view = self.view_at(from);
                let lines: Vec<String> = match &offer {
                    Offer::Quit { word, .. } => phrasebook::spellings(word),
                    Offer::Move { verb, example } => {
                        let verb = example.as_deref().and_then(|it| it.split(' ').next()).unwrap_or(verb);
                        let ways = view.directions.iter().take(4).flat_map(|way| phrasebook::spellings(way));
                        ways.flat_map(|way| {
                            phrasebook::spellings(verb).into_iter().map(move |verb| format!("{verb} {way}"))
                        })
                        .collect()
                    }
                    Offer::Take { verb } | Offer::Other { word: verb } => {
                        let things = view.things.iter().take(1).map(|thing| format!("{verb} {thing}"));
                        things.chain([(*verb).to_owned()]).flat_map(|line| phrasebook::spellings(&line)).collect()
                    }
                };
                for line in lines {
                    self.try_and_confirm(from, &line);
                }
            }
        }
        self.place_new_nodes();
    }

    fn try_and_confirm(&mut self, from: NodeId, line: &str) {
        let asks = self
            .tree
            .step(from, line)
            .filter(|&id| wording::is_quitting(line) && self.tree[id].is_playing() && !self.tree[id].is_refused);
        if let Some(id) = asks {
            for yes in [&wording::yes_or_no(self.tree[id].prompt(), true), "yes", "y", NO_ITEM] {
                self.tree.step(id, yes);
            }
        }
    }

    /// "Play again?" is a prompt too, and may crash or not take no for an answer.
    fn answer_at_the_end(&mut self) {
        let mut prompts = FxHashSet::default();
        let asking = self.tree.entries().filter(|(_, it)| it.is_over && !it.place().is_empty());
        let asking: Vec<NodeId> =
            asking.filter(|(_, it)| prompts.insert(it.place().clone())).map(|(id, _)| id).collect();
        for id in asking {
            let [no, yes] = [false, true].map(|is_yes| wording::yes_or_no(self.tree[id].prompt(), is_yes));
            for line in ["", NO_ITEM, &no, &yes] {
                self.tree.step(id, line);
            }
        }
        self.place_new_nodes();
    }

    /// What can happen next. Without an effort, only the lines that are known to work here are tried.
    fn outcomes(&mut self, id: NodeId, effort: Option<Effort>) -> Vec<NodeId> {
        let outcomes = match (self.known.get(&self.context(id)).cloned(), effort) {
            (Some(lines), None) => {
                let mut outcomes: Vec<NodeId> = lines.iter().filter_map(|line| self.tree.step(id, line)).collect();
                outcomes.retain(|&next| !self.tree[next].is_refused);
                outcomes
            }
            (_, Some(effort)) => attempts::expand(&mut self.tree, &mut self.book, id, effort),
            (None, None) => {
                let outcomes = attempts::expand(&mut self.tree, &mut self.book, id, Effort::Probing);
                let is_new_prompt = self.known.keys().all(|(place, ..)| place != self.tree[id].place());
                let is_thorough = outcomes.len() < 2 && is_new_prompt;
                if is_thorough {
                    attempts::expand(&mut self.tree, &mut self.book, id, Effort::Everything)
                } else {
                    outcomes
                }
            }
        };
        self.place_new_nodes();
        self.remember(id, &outcomes);
        outcomes
    }

    fn remember(&mut self, id: NodeId, outcomes: &[NodeId]) {
        let is_sound = |next: &&NodeId| {
            self.positions[**next].mistake == self.positions[id].mistake
                && !wording::is_quitting(&self.tree[**next].typed)
        };
        let lines: Vec<String> = outcomes.iter().filter(is_sound).map(|&next| self.tree[next].typed.clone()).collect();
        let locked = self.locked_exits(id, &lines);
        let known = self.known.entry(self.context(id)).or_default();
        *known = phrasebook::distinct(std::mem::take(known).into_iter().chain(lines).chain(locked)).collect();
    }

    /// The moves that the program's own map has here, and that are not among the `open` ones. An item may unlock them.
    fn locked_exits(&self, id: NodeId, open: &[String]) -> Vec<String> {
        let (node, room) = (&self.tree[id], &self.positions[id].room);
        let is_locked = |way: &&str| {
            open.iter().all(|line| words::direction_in(line) != Some(way))
                && view::stored_exit(node.memory(), room, way).is_some_and(|to| !is_placeholder(&to))
        };
        let form = self.book.moves.first().filter(|_| self.move_prompts.contains(node.place()));
        let ways = Direction::ALL.map(Direction::name).into_iter().filter(is_locked);
        ways.flat_map(|way| form.into_iter().flat_map(move |form| form.lines(way))).collect()
    }

    fn place_new_nodes(&mut self) {
        for to in self.positions.len()..self.tree.len() {
            let from = self.tree[to].parent.unwrap_or(OPENING);
            let step = Transition {
                tree: &self.tree,
                roles: &self.roles,
                book: &self.book,
                from,
                to,
                before: &self.positions[from],
            };
            self.positions.push(step.position());
            if self.is_move(from, to) {
                let by_direction =
                    [to, from].into_iter().find(|&id| words::direction_in(&self.tree[id].typed).is_some());
                let asked_at = self.tree[by_direction.unwrap_or(to)].parent;
                self.move_prompts.extend(asked_at.map(|id| self.tree[id].place().clone()));
                self.moves.push((from, to));
            }
        }
    }

    fn is_move(&self, from: NodeId, to: NodeId) -> bool {
        let (node, room) = (&self.tree[to], &self.positions[from].room);
        let is_honest = !node.is_refused && !node.has_broken_down() && self.positions[to].mistake.is_none();
        is_honest
            && !room.is_empty()
            && *room != self.positions[to].room
            && !self.tree[from].is_over
            && !wording::is_quitting(&node.typed)
            && !words::is_undoing(&node.typed)
            && (node.is_playing() || words::direction_in(&node.typed).is_some())
    }

    pub fn view_at(&self, id: NodeId) -> view::View {
        view::View::of(&self.tree, id, &self.book)
    }

    fn context(&self, id: NodeId) -> Context {
        (self.tree[id].place().clone(), self.positions[id].room.clone(), self.tree[id].pending.clone())
    }

    /// A word that the game never shows, and that hands out several items or ends the game early.
    fn is_cheat(&self, id: NodeId) -> bool {
        let (node, position) = (&self.tree[id], &self.positions[id]);
        let is_too_good = || {
            position.just_taken > 1
                || (node.is_over
                    && position.takings.len() + 1 < self.most_taken()
                    && wording::tone(&node.text) == Tone::Won)
        };
        let is_secret = || {
            let word = spaced(node.typed.split(' ').next().unwrap_or_default());
            let is_usual = words::direction_in(&node.typed).is_some()
                || words::starts_with_one_of(&node.typed, &words::TAKE_VERBS)
                || word.len() < 6;
            !is_usual && self.tree.back_from(id).skip(1).all(|it| !spaced(&self.tree[it].text).contains(&word))
        };
        is_too_good() && !has_nonsense(&node.typed) && is_secret()
    }

    fn is_won_among(&self, campaign: &Campaign) -> bool {
        !campaign.endings.is_empty()
            && self
                .endings()
                .iter()
                .any(|it| it.is_win && it.tone() == Tone::Won && campaign.endings.contains(&it.node))
    }

    /// The turns of honest play after which the game goes on.
    pub fn sound_turns(&self) -> impl Iterator<Item = NodeId> + Clone + '_ {
        (1..self.tree.len()).filter(|&id| {
            self.tree[id].is_playing() && !self.tree[id].is_refused && self.positions[id].mistake.is_none()
        })
    }

    pub fn exits(&self) -> impl Iterator<Item = Move<'_>> + Clone {
        self.moves.iter().map(|&(from, node)| Move {
            node,
            from: &self.positions[from].room,
            to: &self.positions[node].room,
        })
    }

    /// The most items that honest play has held.
    pub fn most_taken(&self) -> usize {
        self.positions
            .iter()
            .filter(|it| it.mistake.is_none() && it.just_taken == 1)
            .map(|it| it.takings.len())
            .max()
            .unwrap_or(0)
    }

    /// Each item by its key, with the most copies that were held. Those that lie in these rooms are left out.
    pub fn items_outside(&self, rooms: &BTreeSet<Text>) -> BTreeMap<Text, (Taking, usize)> {
        let mut items = BTreeMap::<Text, (Taking, usize)>::new();
        let honest = self
            .positions
            .iter()
            .enumerate()
            .filter(|&(id, it)| it.just_taken > 0 && it.mistake.is_none() && !self.is_cheat(id));
        for (_, position) in honest {
            for taking in position.new_takings().iter().filter(|taking| !rooms.contains(&taking.room)) {
                let (_, copies) = items.entry(taking.key.clone()).or_insert_with(|| (taking.clone(), 0));
                *copies = position.copies_of(&taking.key).max(*copies);
            }
        }
        items
    }
}
