//! Why a game in which no win was found may still have one.

use std::collections::BTreeSet;

use super::Judge;
use super::blame::adds_something;
use crate::course::playtest::check::Check;
use crate::course::playtest::explore::endings::Ending;
use crate::course::playtest::explore::tree::{Node, NodeId};
use crate::course::playtest::explore::view::names_of_records;
use crate::course::playtest::explore::words::{self, PUZZLE_VERBS};
use crate::course::playtest::memory::Text;
use crate::course::playtest::wording::{self, has_any};
use crate::diagnostic::Tip;
use crate::proof::check::Assignment;

impl Judge<'_> {
    pub(super) fn reason_to_doubt(&self) -> Option<(String, Option<Tip>)> {
        let game = self.game;
        let not_found = |why: &str| Some((format!("no win was found, but {why}"), Some(Tip::GiveDesign)));
        let mut lines = 1..=self.program.source.line_count() as u32;
        let says_nothing_of_items = !self.program.literals.iter().any(|it| has_any(&it.text, "item|items|inventory"));
        if self.total == 0 && self.endings.is_empty() && says_nothing_of_items && self.assignment != Assignment::Program
        {
            Some(("the game has no items and no ending, as a milestone has none".into(), Some(Tip::UseMilestoneRules)))
        } else if self.crashes().contains_key(&Check::Exits) {
            Some(("no win was found, but the program crashes on the way".into(), None))
        } else if game.tree.is_exhausted() || !game.main.is_complete {
            not_found("the game is too large to try everything")
        } else if self.total == 0 && lines.any(|line| adds_something(self.program.line(line))) {
            Some(("no command was found that takes an item".into(), Some(Tip::StateTake)))
        } else if self.program.has_chance {
            not_found("the game has chance in it")
        } else if let Some(room) = self.room_not_found() {
            not_found(&format!("no command was found that leads to {room}"))
        } else if self.may_win_by_leaving() {
            not_found("leaving with every item prints words of its own, which may be the win")
        } else if self.is_timed() {
            not_found("the game limits the turns, and a shorter route may win")
        } else if let Some(verb) = self.unused_puzzle_verb() {
            not_found(&format!("no use was found for `{verb}`"))
        } else if game.sound_turns().any(|id| self.is_unanswered(id))
            || self.losses().any(|it| self.follows_a_question(it))
        {
            not_found("the game asks something that the playtest could not answer")
        } else {
            None
        }
    }

    /// The same loss in many rooms comes from a clock, and not from a villain.
    fn is_timed(&self) -> bool {
        let rooms_with = |loss: &Ending| {
            let alike = self.losses().filter(|other| other.says_all_of(loss) && !loss.lines.is_empty());
            alike.map(|other| &other.room).collect::<BTreeSet<_>>().len()
        };
        let has_counter = |loss: &Ending| {
            self.game.tree[loss.node].memory().values().any(|it| it.texts().is_empty() && it.list().is_none())
        };
        self.losses().take(50).any(|loss| rooms_with(loss) > 2 && has_counter(loss))
    }

    fn unused_puzzle_verb(&self) -> Option<&String> {
        let game = self.game;
        let has_worked = |verb: &str| {
            let verb = verb.to_lowercase();
            game.tree.turns().any(|(_, before, it)| {
                words::starts_with_one_of(&it.typed, &[&verb])
                    && (it.is_over || !game.tree.changes(before, it).is_empty())
            })
        };
        game.book
            .verbs
            .iter()
            .find(|verb| PUZZLE_VERBS.split('|').any(|it| verb.eq_ignore_ascii_case(it)) && !has_worked(verb))
    }

    /// A player with every item loses on an answer, such as that to a sum, and some other answer may win.
    fn follows_a_question(&self, loss: &Ending) -> bool {
        let (game, node) = (self.game, &self.game.tree[loss.node]);
        let walks_on_from = |asked: &Node| {
            let moves = game.exits().map(|it| &game.tree[it.node]).filter(|it| it.is_playing());
            moves.filter_map(|it| it.parent).any(|it| game.tree[it].place() == asked.place())
        };
        let is_open = |asked: &Node| !walks_on_from(asked) && !wording::is_yes_or_no(asked.prompt());
        loss.items == self.total
            && game.positions[loss.node].just_taken == 0
            && words::direction_in(&node.typed).is_none()
            && node.parent.is_some_and(|it| is_open(&game.tree[it]))
    }

    /// A prompt that takes no moves, where every line that was tried was refused.
    fn is_unanswered(&self, id: NodeId) -> bool {
        let (tree, node) = (&self.game.tree, &self.game.tree[id]);
        let is_dead_end =
            || node.children.iter().all(|&it| tree[it].is_refused || wording::is_quitting(&tree[it].typed));
        node.children.len() > 8 && is_dead_end() && !self.game.move_prompts.contains(node.place())
    }

    /// A room behind a choice of doors, such as `{'East': {'Lab': ..., 'Shed': ...}}`, that play never entered.
    fn room_not_found(&self) -> Option<&Text> {
        let (game, memory) = (self.game, self.game.tree[self.game.start].memory());
        let entered: BTreeSet<&Text> =
            game.positions.iter().map(|it| &it.room).chain(self.endings.iter().map(|it| &it.room)).collect();
        let records = names_of_records(memory);
        let choices = memory.iter().filter(|(it, _)| it.parts().skip(1).any(|part| words::direction(part).is_some()));
        let choices = choices.filter(|(it, value)| words::direction(it.key()).is_none() || value.list().is_some());
        choices.flat_map(|(_, value)| value.texts()).find(|to| records.contains(&***to) && !entered.contains(to))
    }

    /// `exit` may be the way out of the building, for a player who has everything.
    fn may_win_by_leaving(&self) -> bool {
        let (game, mask) = (self.game, self.game.mask());
        let (mut with_all, mut with_fewer) = (BTreeSet::new(), BTreeSet::new());
        for (id, _, node) in game.tree.turns().filter(|(_, _, it)| it.is_over && wording::is_quitting(&it.typed)) {
            let lines = if game.positions[id].takings.len() >= self.total { &mut with_all } else { &mut with_fewer };
            lines.extend(mask.lines(&node.text).map(|(masked, _)| masked));
        }
        let usual: BTreeSet<&str> = game.sound_turns().flat_map(|id| game.tree[id].text.lines()).collect();
        with_fewer.extend(usual.into_iter().map(|line| mask.line(line)));
        self.total > 0 && with_all.difference(&with_fewer).count() > 1
    }
}
