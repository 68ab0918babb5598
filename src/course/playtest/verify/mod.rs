//! The checks, made on what exploring found. They play no more games: each looks through the tree for the shortest
//! game that shows its fault.

mod advertised;
mod blame;
mod crashes;
mod doubts;
mod endings;
mod mistakes;
mod presentation;

use std::collections::BTreeMap;

use super::check::Check;
use super::explore::Exploration;
use super::explore::endings::{Ending, deadly_rooms};
use super::explore::position::Taking;
use super::explore::tree::{NodeId, OPENING};
use super::explore::words;
use super::fault::{Fault, Outcome};
use super::machine::Caps;
use super::memory::Text;
use super::program::Program;
use super::reply::End;
use super::wording::{asks_for_a_move, has_any};
use crate::diagnostic::Tip;
use crate::proof::check::Assignment;
use crate::text::{count, join};

pub(super) struct Judge<'j> {
    pub game: &'j Exploration<'j>,
    pub program: &'j Program,
    caps: Caps,
    assignment: Assignment,
    pub endings: Vec<Ending>,
    /// Each item by its key, with its number of copies.
    pub items: BTreeMap<Text, (Taking, usize)>,
    /// All copies of all items.
    total: usize,
}

impl<'j> Judge<'j> {
    pub fn new(game: &'j Exploration<'j>, program: &'j Program, caps: Caps, assignment: Assignment) -> Self {
        let endings = game.endings();
        let items = game.items_outside(&deadly_rooms(game, &endings));
        Self { game, program, caps, assignment, endings, total: items.values().map(|it| it.1).sum(), items }
    }

    /// A crash counts against the check whose commands brought it about, in place of whatever that check would say.
    pub fn checks(&self) -> Vec<(Check, Outcome)> {
        let mut outcomes = BTreeMap::from([(Check::Commands, self.commands())]);
        if self.can_move() {
            outcomes.extend([
                (Check::Exits, Ok(Some(format!("walked {}", count(self.exits_walked(), "exit"))))),
                (Check::BadDirection, self.bad_direction()),
                (Check::BadCommand, self.bad_command()),
            ]);
            outcomes.extend(self.checks_of_the_assignment());
        }
        if self.game.tree[OPENING].is_playing() {
            outcomes.insert(Check::Advertised, self.advertised_commands());
        }
        for (check, crash) in self.crashes() {
            let check =
                if check == Check::BadCommand || outcomes.contains_key(&check) { check } else { Check::BadCommand };
            if crash.is_sure || outcomes.get(&check).is_none_or(|old| !old.as_ref().is_err_and(|old| old.is_sure)) {
                outcomes.insert(check, Err(crash));
            }
        }
        outcomes.into_iter().collect()
    }

    fn checks_of_the_assignment(&self) -> Vec<(Check, Outcome)> {
        if self.assignment == Assignment::Milestone {
            return vec![(Check::Quit, self.quit())];
        }
        let mut outcomes = vec![
            (Check::ShortestWin, self.shortest_win()),
            (Check::EarlyVillain, self.early_villain()),
            (Check::BadItem, self.bad_item()),
            (Check::ItemTwice, self.item_twice()),
            (Check::AnyOrder, self.any_order()),
        ];
        if self.assignment == Assignment::Program {
            outcomes.extend([(Check::Instructions, self.instructions()), (Check::Status, self.status())]);
        }
        outcomes
    }

    pub fn can_move(&self) -> bool {
        self.game.exits().next().is_some()
    }

    fn exits_walked(&self) -> usize {
        self.game.exits().map(|it| (it.from, it.to)).collect::<std::collections::BTreeSet<_>>().len()
    }

    fn fault(&self, node: NodeId, detail: impl Into<String>, is_sure: bool) -> Fault {
        Fault::new(detail, is_sure, self.game.tree.transcript(node))
    }

    /// The shortest game among these.
    fn shortest(&self, nodes: impl IntoIterator<Item = NodeId>) -> Option<NodeId> {
        nodes.into_iter().min_by_key(|&id| (self.game.tree[id].depth, id))
    }

    fn commands(&self) -> Outcome {
        let opening = &self.game.tree[OPENING];
        if opening.end == End::Exited {
            // It may have given up over something that this computer lacks.
            let has_caught_an_error =
                opening.inside.ran.iter().any(|&line| self.program.line(line).starts_with("except"));
            let fault = self.fault(OPENING, "the program ends without asking for a move", !has_caught_an_error);
            let help =
                "Check that the program calls its main function, and that its loop reads a command with `input`.";
            return Err(fault.with_help(help).at(opening.inside.ran.last().copied()));
        }
        if !self.can_move() {
            return Err(self.cannot_move());
        }
        let takes = if self.items.is_empty() { "moves was" } else { "move and take were" };
        Ok(Some(format!("the command{} that {takes} found", if self.items.is_empty() { "" } else { "s" })))
    }

    fn cannot_move(&self) -> Fault {
        let tree = &self.game.tree;
        let directions = || tree.turns().filter(|(_, _, node)| words::direction_in(&node.typed).is_some());
        let is_asked_for = |&(_, before, _): &(NodeId, &_, &_)| {
            let before: &super::explore::tree::Node = before;
            asks_for_a_move(before.prompt()) && has_any(&before.text, "direction|north|south|east|west")
        };
        let asked = self.shortest(directions().filter(is_asked_for).map(|(id, ..)| id));
        let is_all_refused = directions().all(|(_, before, node)| tree.changes(before, node).is_empty());
        if let Some(id) = asked.filter(|_| is_all_refused && !tree.is_exhausted() && !self.program.has_chance) {
            let help =
                "Compare what the player types with your directions in the same letter case, and store the new room.";
            return self
                .fault(id, "no direction moves the player, however it is typed", true)
                .with_help(help)
                .at(tree[id].inside.line);
        }
        let tried = self.shortest(directions().map(|(id, ..)| id)).unwrap_or(OPENING);
        self.fault(tried, "no command was found that moves the player", false).with_tip(Tip::StateMove)
    }

    /// What was learnt of the program's commands.
    pub fn notes(&self) -> Vec<String> {
        let (game, mut notes) = (self.game, Vec::new());
        let mut opening: Vec<String> = game
            .tree
            .back_from(game.start)
            .filter(|&id| id != OPENING)
            .map(|id| format!("`{}`", game.tree[id].typed))
            .collect();
        opening.reverse();
        notes.extend((!opening.is_empty()).then(|| format!("the opening is answered with {}", join(opening, "and"))));
        notes.extend(game.book.moves.first().filter(|_| self.can_move()).map(|form| format!("a move is `{}`", form.0)));
        let taking = self.shortest(game.sound_turns().filter(|&id| game.positions[id].just_taken > 0));
        notes.extend(taking.map(|id| match &game.tree[id].typed {
            typed if game.exits().any(|it| it.node == id) && words::direction_in(typed).is_some() => {
                "items are picked up automatically".into()
            }
            typed => format!("an item is taken as in `{typed}`"),
        }));
        notes
    }
}
