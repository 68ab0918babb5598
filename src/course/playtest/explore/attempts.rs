//! Tries commands at one point of a game, and learns from those that do something.

use rustc_hash::FxHashSet;

use super::comparisons;
use super::phrasebook::{Phrasebook, distinct, spellings};
use super::tree::{NodeId, Tree};
use super::view::View;
use super::words::{self, TAKE_VERBS};
use crate::course::playtest::form::{DIRECTION_SLOTS, Form};
use crate::course::playtest::wording::{self, NO_DIRECTION, NO_ITEM, has_nonsense};
use crate::formats::python::title_case;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effort {
    /// The forms that are known to work, with what is in view.
    Usual,
    /// Mistakes too.
    Probing,
    /// Every verb of the source with what is in view, too.
    Verbs,
    /// Every short text of the source, and every line that the program tests for, too.
    Everything,
}

struct Attempts<'a, 'm> {
    tree: &'a mut Tree<'m>,
    book: &'a mut Phrasebook,
    from: NodeId,
    view: View,
    /// What comes of nonsense. A line that leads to the same was not understood.
    baseline: Option<NodeId>,
    outcomes: Vec<NodeId>,
    tried: FxHashSet<NodeId>,
}

/// Returns one node for each different thing that can happen next.
pub(crate) fn expand(tree: &mut Tree<'_>, book: &mut Phrasebook, from: NodeId, effort: Effort) -> Vec<NodeId> {
    let baseline = tree.step(from, NO_ITEM);
    let view = View::of(tree, from, book);
    let mut attempts = Attempts { tree, book, from, view, baseline, outcomes: Vec::new(), tried: FxHashSet::default() };
    if attempts.asks_for_a_name() {
        attempts.try_line("");
        return attempts.tree.step(from, "Player").into_iter().collect();
    }
    if effort >= Effort::Probing {
        attempts.tree.step(from, &format!("{NO_ITEM} {NO_DIRECTION}"));
    }
    attempts.try_offers();
    if effort == Effort::Everything {
        attempts.find_a_move();
    }
    attempts.try_known_forms();
    if effort >= Effort::Verbs {
        attempts.try_verbs();
    }
    if effort == Effort::Everything {
        attempts.try_every_phrase();
    }
    if effort >= Effort::Probing {
        attempts.try_mistakes();
    }
    attempts.finish()
}

impl Attempts<'_, '_> {
    fn asks_for_a_name(&self) -> bool {
        let (here, prompt) = (&self.tree[self.from], self.tree[self.from].prompt());
        let moves_on =
            self.baseline.is_some_and(|it| self.tree[it].is_playing() && self.tree[it].place() != here.place());
        let is_about_the_game = wording::has_any(prompt, "item|get|take|pick|room|direction|go");
        moves_on && wording::has_any(prompt, "name") && !is_about_the_game && !wording::is_yes_or_no(prompt)
    }

    /// Returns whether the line did anything that nonsense does not.
    fn try_line(&mut self, line: &str) -> bool {
        let Some(id) = self.tree.step(self.from, line) else { return false };
        let (tree, node) = (&*self.tree, &self.tree[id]);
        let is_like =
            |other: &NodeId| tree.is_same(&tree[*other], node) && (node.is_playing() || tree[*other].text == node.text);
        if node.is_refused || node.has_broken_down() || self.baseline.iter().any(is_like) {
            return false;
        }
        if self.tried.insert(id) && !self.outcomes.iter().any(is_like) {
            if !has_nonsense(line)
                && !wording::is_quitting(line)
                && !words::is_undoing(line)
                && !self.ends_in_a_key(line)
            {
                self.book.learn(tree[self.from].place(), line, &self.view.directions, &self.view.things);
            }
            self.outcomes.push(id);
        }
        true
    }

    /// `go item` is a mistake, whatever comes of it.
    fn ends_in_a_key(&self, line: &str) -> bool {
        let is_with =
            |form: &Form| self.view.keys.iter().any(|key| line.eq_ignore_ascii_case(&format!("{}{key}", form.verb())));
        self.book.moves.iter().any(is_with)
    }

    fn try_each(&mut self, lines: impl IntoIterator<Item = String>) {
        for line in lines {
            self.try_line(&line);
        }
    }

    fn try_until_one_works(&mut self, lines: impl IntoIterator<Item = String>) -> bool {
        distinct(lines).any(|line| self.try_line(&line))
    }

    fn try_offers(&mut self) {
        for offer in self.view.offers.clone() {
            self.try_until_one_works(spellings(&offer));
        }
        self.try_each(self.book.answers_for(self.tree[self.from].place()));
    }

    fn try_known_forms(&mut self) {
        for form in self.book.moves.clone() {
            for direction in self.view.directions.clone() {
                self.try_each(form.lines(&direction));
            }
        }
        for form in self.book.actions.clone() {
            for thing in self.view.things.clone() {
                let others = spellings(&thing).into_iter().map(|spelt| format!("{}{spelt}", form.verb()));
                self.try_until_one_works(form.lines(&thing).into_iter().chain(others));
            }
        }
    }

    /// A verb is first tried with nonsense, which shows the variables that only keep what was typed.
    fn introduce(&mut self, verb: &str) {
        self.try_line(&format!("{verb}{NO_DIRECTION}"));
    }

    fn find_a_move(&mut self) {
        let has_moved = |it: &Self| {
            it.outcomes
                .iter()
                .any(|&id| it.tree[id].typed.len() > 1 && words::direction_in(&it.tree[id].typed).is_some())
        };
        self.try_known_forms();
        let others = self.book.verbs.iter().filter(|verb| !words::starts_with_one_of(verb, &TAKE_VERBS));
        let mut verbs: Vec<String> =
            others.take(if self.book.moves.is_empty() { 10 } else { 1 }).map(|verb| format!("{verb} ")).collect();
        verbs.insert(verbs.len().min(1), String::new());
        let directions: Vec<String> = self.view.directions.iter().take(6).cloned().collect();
        for verb in verbs.iter().flat_map(|verb| spellings(verb)) {
            let slots = if verb.is_empty() { &DIRECTION_SLOTS[..] } else { &DIRECTION_SLOTS[..2] };
            for (_, spell) in slots {
                if has_moved(self) {
                    return;
                }
                self.introduce(&verb);
                self.try_each(directions.iter().map(|direction| format!("{verb}{}", spell(direction))));
            }
        }
    }

    fn try_verbs(&mut self) {
        let things: Vec<String> = self.view.things.iter().take(3).cloned().collect();
        let is_known = |book: &Phrasebook, verb: &str| {
            book.moves.iter().chain(&book.actions).any(|form| form.verb().trim_end().eq_ignore_ascii_case(verb))
        };
        for thing in &things {
            self.try_until_one_works(spellings(thing));
        }
        for verb in self.book.verbs.clone() {
            if is_known(self.book, &verb) {
                continue;
            }
            let is_taking = words::starts_with_one_of(&verb, &TAKE_VERBS);
            let most_things = if is_taking || self.book.actions.is_empty() { 3 } else { 1 };
            let verbs = if is_taking { spellings(&verb) } else { vec![verb] };
            for verb in &verbs {
                self.introduce(&format!("{verb} "));
            }
            let with = |objects: Vec<String>| -> Vec<String> {
                verbs.iter().flat_map(|verb| objects.iter().map(move |object| format!("{verb} {object}"))).collect()
            };
            let mut has_worked = false;
            for thing in things.iter().take(most_things) {
                has_worked |= self.try_until_one_works(with(spellings(thing)));
            }
            if !has_worked && !self.try_until_one_works(verbs.clone()) && is_taking {
                let parts = things.iter().take(2).flat_map(|thing| parts_of(thing)).flat_map(|part| spellings(&part));
                self.try_until_one_works(with(spellings("item").into_iter().chain(parts).collect()));
            }
        }
    }

    fn try_every_phrase(&mut self) {
        let usual = ["yes", "no", "y", "n", "exit", "quit", "help"].map(str::to_owned);
        for phrase in distinct(usual.into_iter().chain(self.book.phrases.clone())) {
            let is_command =
                !phrase.contains(char::is_uppercase) || !phrase.contains(' ') || words::direction_in(&phrase).is_some();
            self.try_until_one_works(if is_command { spellings(&phrase) } else { vec![phrase] });
        }
        for command in comparisons::commands(self.tree, self.from) {
            self.try_until_one_works(spellings(&command));
        }
        if self.outcomes.is_empty() {
            let node = &self.tree[self.from];
            self.try_each(wording::answers(&node.text, node.prompt()).into_iter().chain(["2".into(), "3".into()]));
        }
    }

    fn try_mistakes(&mut self) {
        let a_move = self
            .outcomes
            .iter()
            .map(|&id| &self.tree[id].typed)
            .find(|it| it.contains(' ') && words::direction_in(it).is_some());
        if let Some(with_a_word_too_many) =
            a_move.filter(|_| self.tree[self.from].depth < 3).map(|it| format!("{it} now"))
        {
            self.tree.step(self.from, &with_a_word_too_many);
        }
        self.try_each([String::new(), " ".into()]);
        let verbs = self.book.moves.iter().chain(&self.book.actions).map(|form| form.verb().to_owned());
        for verb in distinct(verbs.collect::<Vec<_>>()) {
            self.try_each([verb.trim_end().to_owned(), verb.clone(), format!("{verb}{NO_DIRECTION}")]);
            let is_move = self.book.moves.iter().any(|form| form.verb() == verb);
            let objects = if is_move { self.view.keys.clone() } else { self.wrong_objects() };
            self.try_each(objects.iter().flat_map(|it| [format!("{verb}{it}"), format!("{verb}{}", title_case(it))]));
            if words::starts_with_one_of(&verb, &TAKE_VERBS) {
                let lines = comparisons::objects(self.tree, self.from, &verb);
                self.try_each(lines);
            }
        }
    }

    /// Parts of a name, and words that a careless test takes for the item.
    fn wrong_objects(&self) -> Vec<String> {
        let parts = self.view.things.iter().take(1).flat_map(|thing| parts_of(thing));
        let others = self.view.keys.iter().take(2).chain(self.view.directions.first()).cloned();
        parts.chain(others).chain(["None".into()]).collect()
    }

    /// Where nonsense is an answer like any other, a word that a player would give stands for it.
    fn finish(mut self) -> Vec<NodeId> {
        let tree = &*self.tree;
        if let Some(baseline) = self.baseline.filter(|&id| !tree[id].is_refused && !tree[id].has_broken_down()) {
            let is_sensible = |id: &&NodeId| {
                let typed = &tree[**id].typed;
                tree.is_same(&tree[**id], &tree[baseline]) && (wording::has_any(typed, "no|n") || typed.is_empty())
            };
            self.outcomes.push(tree[self.from].children.iter().find(is_sensible).copied().unwrap_or(baseline));
        }
        self.outcomes
    }
}

/// The last word and the first, or the first half of a name that has only one.
fn parts_of(name: &str) -> Vec<String> {
    match (name.split_once(' '), name.rsplit_once(' ')) {
        (Some((first, _)), Some((_, last))) => vec![last.into(), first.into()],
        _ => vec![name.chars().take(name.chars().count().div_ceil(2)).collect()],
    }
}
