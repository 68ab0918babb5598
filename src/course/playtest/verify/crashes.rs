//! Crashes and broken caps, each under the check whose commands brought it about.

use std::collections::BTreeMap;

use super::Judge;
use crate::course::playtest::check::Check;

use crate::course::playtest::explore::tree::{Node, NodeId};
use crate::course::playtest::explore::view::stored_exit;
use crate::course::playtest::explore::words::{self, MOVE_VERBS, TAKE_VERBS};
use crate::course::playtest::fault::Fault;
use crate::course::playtest::form::Form;
use crate::course::playtest::reply::End;
use crate::course::playtest::wording::spaced;

impl Judge<'_> {
    /// The shortest for each check. A line that crashes in several ways is reported once.
    pub fn crashes(&self) -> BTreeMap<Check, Fault> {
        let tree = &self.game.tree;
        // The mistake that was let through is the fault to report.
        let follows_a_mistake = |node: &Node| node.parent.is_some_and(|it| self.game.positions[it].mistake.is_some());
        let mut broken: Vec<NodeId> = tree
            .entries()
            .filter(|(_, node)| node.has_broken_down() && !follows_a_mistake(node))
            .map(|(id, _)| id)
            .collect();
        let is_doubtful = |id: NodeId| matches!(tree[id].end, End::TimedOut | End::Unsupported(_));
        broken.sort_by_key(|&id| {
            (is_doubtful(id), tree[id].depth, tree[id].typed.trim().is_empty() && !tree[id].typed.is_empty(), id)
        });
        let (mut lines, mut faults) = (Vec::new(), BTreeMap::new());
        for id in broken {
            let (check, line) = (self.check_of(id), tree[id].inside.line);
            if !lines.contains(&line) && !faults.contains_key(&check) {
                let fault = Fault::of_breakdown(&tree[id].end, &self.occasion(id), self.caps, || tree.transcript(id));
                faults.extend(fault.map(|fault| (check, fault.at(line))));
                lines.push(line);
            }
        }
        faults
    }

    fn occasion(&self, id: NodeId) -> String {
        let node = &self.game.tree[id];
        match node.parent {
            None => "at the start".into(),
            Some(_) if node.typed.is_empty() => "after a blank line".into(),
            Some(_) if node.typed.trim().is_empty() => "after a line with only a space".into(),
            Some(_) => format!("after `{}`", node.typed),
        }
    }

    fn check_of(&self, id: NodeId) -> Check {
        let (game, typed) = (self.game, &self.game.tree[id].typed);
        let Some(parent) = game.tree[id].parent else { return Check::Commands };
        let has_verb = |forms: &[Form], usual: &[&str]| {
            let is_own = |form: &Form| !form.verb().is_empty() && spaced(typed).starts_with(&spaced(form.verb()));
            typed.trim().contains(' ') && (forms.iter().any(is_own) || words::starts_with_one_of(typed, usual))
        };
        let before = game.tree[parent].memory();
        let is_key = || game.view_at(parent).keys.iter().any(|key| key.eq_ignore_ascii_case(typed));
        match words::direction_in(typed) {
            Some(way) if stored_exit(before, &game.positions[parent].room, way).is_some() && self.can_move() => {
                Check::Exits
            }
            Some(_) => Check::BadDirection,
            None if has_verb(&game.book.moves, &MOVE_VERBS) || is_key() => Check::BadDirection,
            None if has_verb(&game.book.actions, &TAKE_VERBS) => Check::BadItem,
            None => Check::BadCommand,
        }
    }
}
