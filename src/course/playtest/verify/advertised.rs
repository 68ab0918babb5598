//! A command that the game's own instructions offer must work.

use std::collections::BTreeSet;

use super::Judge;
use crate::course::playtest::explore::instructions::{self, Offer};
use crate::course::playtest::explore::tree::{Node, NodeId};
use crate::course::playtest::explore::words::{self, MOVE_VERBS, TAKE_VERBS};
use crate::course::playtest::fault::{Fault, Outcome};
use crate::course::playtest::wording::{self, has_any, spaced};
use crate::text::{count, join};

impl Judge<'_> {
    pub(super) fn advertised_commands(&self) -> Outcome {
        let offers = self.game.offers();
        for offer in &offers {
            match offer {
                Offer::Quit { word, is_exact } => self.check_quits(word, *is_exact),
                Offer::Move { verb, example } => self.check_moves(verb, example.as_deref()),
                Offer::Take { verb } => self.check_takes(verb),
                Offer::Other { word } => self.check_is_understood(word),
            }?;
        }
        let words: BTreeSet<String> = offers.iter().map(|offer| format!("`{}`", offer.word().to_lowercase())).collect();
        Ok((!words.is_empty()).then(|| {
            format!(
                "{} work{}: {}",
                count(words.len(), "command"),
                if words.len() == 1 { "s" } else { "" },
                join(words, "and")
            )
        }))
    }

    /// The turns in which such a line was typed, while the game was still open.
    fn tries(&self, is_it: impl Fn(&str) -> bool) -> Vec<NodeId> {
        let is_open = |node: &Node| {
            node.parent.is_some_and(|from| self.game.tree[from].is_playing() && !self.game.is_doomed(from))
        };
        self.game.tree.entries().filter(|(_, node)| is_it(&node.typed) && is_open(node)).map(|(id, _)| id).collect()
    }

    /// Nothing is claimed of a command that was never tried, or that crashed, which is reported by itself.
    fn unless(&self, tries: &[NodeId], works: impl Fn(NodeId) -> bool, word: &str, failure: &str) -> Result<(), Fault> {
        let (tree, prompts) = (&self.game.tree, &self.game.move_prompts);
        let in_the_game =
            tries.iter().copied().filter(|&id| tree[id].parent.is_some_and(|it| prompts.contains(tree[it].place())));
        let Some(shown) = self.shortest(in_the_game).or_else(|| self.shortest(tries.iter().copied())) else {
            return Ok(());
        };
        if tries.iter().any(|&id| works(id) || tree[id].has_broken_down()) {
            return Ok(());
        }
        let fault =
            self.fault(shown, format!("the instructions offer `{word}`, and it {failure}"), !tree.is_exhausted());
        let compared =
            self.program.literals.iter().find(|it| it.is_compared && it.text.trim().eq_ignore_ascii_case(word));
        let help = match compared {
            Some(_) => {
                "Check the line that tests for this word. Your input may have another letter case by then, or be a list of words."
            }
            None => "Add a test for this word, or take it out of the instructions.",
        };
        Err(fault.with_help(help).at(compared.and_then(|it| it.line).or_else(|| self.line_that_says(word))))
    }

    /// Some games first ask whether the player is sure, or ask a second question in every turn.
    fn leads_out(&self, id: NodeId) -> bool {
        let (tree, node) = (&self.game.tree, &self.game.tree[id]);
        let may_still_end = node.children.is_empty()
            || node
                .children
                .iter()
                .any(|&it| tree[it].is_over && (tree[it].typed != node.typed || wording::is_yes_or_no(node.prompt())));
        node.is_over || (tree.has_own_effect(id) && may_still_end)
    }

    fn check_quits(&self, word: &str, is_exact: bool) -> Result<(), Fault> {
        let tries = self.tries(|typed| if is_exact { typed == word } else { spaced(typed).ends_with(&spaced(word)) });
        self.unless(&tries, |id| self.leads_out(id), word, "does not end the game")
    }

    fn check_moves(&self, verb: &str, example: Option<&str>) -> Result<(), Fault> {
        let game = self.game;
        let is_spelt_so = |typed: &str| example.is_none_or(|example| instructions::is_spelt_like(typed, example));
        let tries = self
            .tries(|it| words::starts_with_one_of(it, &[verb]) && words::direction_in(it).is_some() && is_spelt_so(it));
        // The best witness is a way that the player could go.
        let is_open = |id: &NodeId| {
            let (from, way) = (game.tree[*id].parent.unwrap_or(*id), words::direction_in(&game.tree[*id].typed));
            game.exits().any(|it| {
                *it.from == game.positions[from].room && words::direction_in(&game.tree[it.node].typed) == way
            })
        };
        let open: Vec<NodeId> = tries.iter().copied().filter(is_open).collect();
        let is_at_the_move_prompt =
            |id: &NodeId| game.tree[*id].parent.is_some_and(|it| wording::asks_for_a_move(game.tree[it].prompt()));
        let tries = if self.can_move() { open } else { tries.into_iter().filter(is_at_the_move_prompt).collect() };
        self.unless(&tries, |id| game.tree.has_own_effect(id), example.unwrap_or(verb), "never moves the player")
    }

    fn check_takes(&self, verb: &str) -> Result<(), Fault> {
        let game = self.game;
        let has_a_thing = |id: &NodeId| {
            let things = game.view_at(game.tree[*id].parent.unwrap_or(*id)).things;
            things.iter().any(|thing| spaced(&game.tree[*id].typed).ends_with(&spaced(thing)))
        };
        let all = self
            .tries(|typed| words::starts_with_one_of(typed, &[verb]) && !words::starts_with_one_of(typed, &MOVE_VERBS));
        let does_something = |id: NodeId| {
            let (node, before) = (&game.tree[id], &game.tree[game.tree[id].parent.unwrap_or(id)]);
            game.positions[id].just_taken > 0
                || game.tree.has_own_effect(id)
                || !game.tree.changes(before, node).is_empty()
        };
        if !self.can_move() || all.iter().any(|&id| does_something(id)) || !TAKE_VERBS.contains(&verb) {
            return Ok(());
        }
        let away_from_the_start = |id: &NodeId| game.positions[*id].room != game.positions[game.start].room;
        let tries: Vec<NodeId> = all.into_iter().filter(away_from_the_start).filter(has_a_thing).collect();
        self.unless(&tries, |_| false, verb, "never takes an item")
    }

    /// The program answers it just as it answers nonsense, with a refusal.
    fn check_is_understood(&self, word: &str) -> Result<(), Fault> {
        let tree = &self.game.tree;
        let nonsense = |id: NodeId| tree.nonsense_beside(id).map(|it| &tree[it]);
        let is_understood = |id: NodeId| {
            nonsense(id).is_some_and(|it| {
                it.inside.ran != tree[id].inside.ran || it.text.lines().count() != tree[id].text.lines().count()
            })
        };
        let mut tries = self.tries(|typed| {
            words::starts_with_one_of(typed, &[word]) && (!typed.contains(' ') || has_any(word, "use|drop|look|map"))
        });
        tries.retain(|&id| is_understood(id) || nonsense(id).is_some_and(|it| wording::is_refusal(&it.text)));
        self.unless(&tries, is_understood, word, "is not understood")
    }

    /// What a milestone must do, whatever its instructions say.
    pub(super) fn quit(&self) -> Outcome {
        let tries = self.tries(|typed| spaced(typed).ends_with(" exit "));
        if let Some(&id) = tries.iter().find(|&&id| self.leads_out(id)) {
            return Ok(Some(format!("`{}` ends the game", self.game.tree[id].typed)));
        }
        let shown = self.shortest(tries).unwrap_or(self.game.start);
        let fault =
            self.fault(shown, "`exit` does not end the game", true).at(self.game.tree[self.game.start].inside.line);
        Err(fault.with_help("Leave the loop when the player types `exit`."))
    }
}
