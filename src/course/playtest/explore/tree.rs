//! Every game that has been played with a program, as a tree of turns. A node stands for the exact lines that lead
//! to it, so each is its own witness.

use std::ops::Index;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::noise::Noise;
use crate::course::playtest::conversation::Conversation;
use crate::course::playtest::memory::{self, Difference, Memory, Text};
use crate::course::playtest::reply::{Comparison, End, Inside, Reply, last_words};
use crate::course::playtest::{transcript, wording};

pub(crate) type NodeId = usize;
pub(crate) const OPENING: NodeId = 0;

/// The work allowed, in units of about one short turn. It counts work and not time, so every run gives one verdict.
const WORK: usize = 40_000;
/// Lines of Python that take about as long. Some games print one letter at a time.
const STEPS_PER_TURN: usize = 400;
/// More pauses in a row than this are a loop that never reads a command.
const MOST_PAUSES: usize = 40;

pub(crate) struct Node {
    pub parent: Option<NodeId>,
    pub depth: usize,
    pub typed: String,
    /// All that was printed after it.
    pub text: String,
    /// The same, cut at each pause where Enter was pressed.
    pages: Vec<String>,
    pub end: End,
    pub inside: Inside,
    /// The game is just as it was before.
    pub is_refused: bool,
    /// It has ended, or only asks whether to play again.
    pub is_over: bool,
    /// The direction of a move that waits for the answer to this prompt.
    pub pending: Option<Text>,
    pub children: Vec<NodeId>,
}

impl Node {
    pub fn memory(&self) -> &Rc<Memory> {
        &self.inside.memory
    }

    pub fn place(&self) -> &Text {
        &self.inside.place
    }

    pub fn prompt(&self) -> &str {
        last_words(&self.text)
    }

    pub fn is_playing(&self) -> bool {
        self.end == End::Waiting && !self.is_over
    }

    pub fn has_broken_down(&self) -> bool {
        !matches!(self.end, End::Waiting | End::Exited)
    }
}

pub(crate) struct Tree<'m> {
    conversation: Conversation<'m>,
    is_out_of_time: Box<dyn Fn() -> bool>,
    nodes: Vec<Node>,
    by_line: FxHashMap<(NodeId, String), NodeId>,
    pub noise: Noise,
    /// The node that the running game is at, if what it has been given since was all refused.
    resting_at: Option<NodeId>,
    work_left: usize,
}

impl Index<NodeId> for Tree<'_> {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl<'m> Tree<'m> {
    pub fn new(conversation: Conversation<'m>, is_out_of_time: Box<dyn Fn() -> bool>) -> Self {
        let (nodes, by_line, noise) = Default::default();
        let mut tree = Self { conversation, is_out_of_time, nodes, by_line, noise, resting_at: None, work_left: WORK };
        let opening = tree.conversation.after(&[]);
        let opening = tree.finish_turn(None, "", opening);
        tree.add(opening);
        tree
    }

    pub fn is_exhausted(&self) -> bool {
        self.work_left == 0
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn entries(&self) -> impl Iterator<Item = (NodeId, &Node)> + Clone {
        self.nodes.iter().enumerate()
    }

    /// Each turn, with the node that it starts from.
    pub fn turns(&self) -> impl Iterator<Item = (NodeId, &Node, &Node)> + Clone {
        self.entries().filter_map(|(id, node)| Some((id, &self[node.parent?], node)))
    }

    /// A node and those before it, back to the opening.
    pub fn back_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> + Clone + '_ {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    pub fn child(&self, from: NodeId, line: &str) -> Option<NodeId> {
        self.by_line.get(&(from, line.to_owned())).copied()
    }

    /// What came of nonsense, typed in place of the line that led to a node.
    pub fn nonsense_beside(&self, id: NodeId) -> Option<NodeId> {
        self.child(self[id].parent?, wording::NO_ITEM)
    }

    /// Whether the line that led to a node did anything that nonsense does not.
    pub fn has_own_effect(&self, id: NodeId) -> bool {
        !self[id].is_refused && !self.nonsense_beside(id).is_some_and(|it| self.is_same(&self[it], &self[id]))
    }

    /// Types a line in the game of a node. `None` where that game has ended, or the work has run out.
    pub fn step(&mut self, from: NodeId, line: &str) -> Option<NodeId> {
        if let Some(known) = self.child(from, line) {
            return Some(known);
        }
        if (self.is_out_of_time)() {
            self.work_left = 0;
        }
        if self.is_exhausted() || self[from].end != End::Waiting {
            return None;
        }
        let path = self.lines_to(from);
        let mut node = None;
        if self.resting_at == Some(from) && self.conversation.lines_typed() != Some(path.len()) {
            // Going on saves a replay, but refused lines may have been counted. So only another refusal is believed.
            let reply = self.conversation.go_on(line);
            node = Some(self.finish_turn(Some(from), line, reply)).filter(|node| node.is_refused);
        }
        let node = node.unwrap_or_else(|| {
            if self.conversation.lines_typed() != Some(path.len()) || self.resting_at != Some(from) {
                self.charge_for_replay(from, path.len());
            }
            let reply = self.conversation.after(&[path, vec![line.to_owned()]].concat());
            self.finish_turn(Some(from), line, reply)
        });
        Some(self.add(node))
    }

    /// What the program compares a line with, when it is typed in the game of a node.
    pub fn comparisons(&mut self, from: NodeId, line: &str) -> Vec<Comparison> {
        if self.is_exhausted() || self[from].end != End::Waiting {
            return Vec::new();
        }
        let lines = [self.lines_to(from), vec![line.to_owned()]].concat();
        self.charge_for_replay(from, lines.len());
        let mut reply = self.conversation.compared(&lines);
        let inside = reply.inside.take().unwrap_or_default();
        self.charge(&reply, &inside);
        self.resting_at = None;
        inside.comparisons
    }

    /// Presses Enter at each pause, and sees what the turn has changed.
    fn finish_turn(&mut self, parent: Option<NodeId>, typed: &str, mut reply: Reply) -> Node {
        let (mut pages, mut ran, mut called, mut steps) = (Vec::new(), Vec::new(), Vec::new(), 0);
        let mut inside = loop {
            let mut inside = reply.inside.take().unwrap_or_default();
            self.charge(&reply, &inside);
            steps += inside.steps;
            ran.append(&mut inside.ran);
            called.append(&mut inside.called);
            let prompt = reply.prompt();
            let is_pause = inside.is_pause || (wording::is_pause(prompt) && !wording::offers_another_game(prompt));
            pages.push(std::mem::take(&mut reply.text));
            if reply.end != End::Waiting || !is_pause || pages.len() > MOST_PAUSES {
                break inside;
            }
            reply = self.conversation.go_on("");
        };
        (inside.ran, inside.called, inside.steps) = (ran, called, steps);
        let text = pages.join("\n");
        let is_over =
            reply.end == End::Exited || (reply.end == End::Waiting && parent.is_some() && asks_only_to_leave(&text));
        let depth = parent.map_or(0, |parent| self[parent].depth + 1);
        let (typed, end, children) = (typed.to_owned(), reply.end, Vec::new());
        let mut node = Node {
            parent,
            depth,
            typed,
            text,
            pages,
            end,
            inside,
            is_refused: false,
            is_over,
            pending: None,
            children,
        };
        if let Some(before) = parent.map(|parent| &self.nodes[parent]).filter(|_| node.end == End::Waiting) {
            self.noise.learn(&node.typed, before.memory(), node.memory(), before.place() == node.place());
            let has_only_asked = before.place() != node.place() && self.changes(before, &node).is_empty();
            let pending = self.noise.stored_direction(&node.typed, node.memory()).filter(|_| has_only_asked);
            node.pending = if before.place() == node.place() { before.pending.clone() } else { pending };
            node.is_refused = self.is_same(before, &node);
        }
        node
    }

    fn charge_for_replay(&mut self, to: NodeId, lines: usize) {
        let steps: usize = self.back_from(to).map(|id| self[id].inside.steps).sum();
        self.work_left = self.work_left.saturating_sub(1 + lines / 16 + steps / STEPS_PER_TURN);
    }

    fn charge(&mut self, reply: &Reply, inside: &Inside) {
        let work = match reply.end {
            // One of these is slow to meet, and settles the verdict.
            End::Stuck | End::TimedOut | End::OutOfMemory => WORK,
            End::Flooded => WORK / 8,
            _ if inside.memory.is_empty() && reply.end != End::Waiting => WORK / 400,
            _ => 1 + inside.memory.len() / 100 + reply.text.len() / 4_000 + inside.steps / STEPS_PER_TURN,
        };
        self.work_left = self.work_left.saturating_sub(work);
    }

    fn add(&mut self, node: Node) -> NodeId {
        let id = self.nodes.len();
        self.resting_at =
            (node.end == End::Waiting).then_some(if node.is_refused { node.parent.unwrap_or(id) } else { id });
        if let Some(parent) = node.parent {
            self.nodes[parent].children.push(id);
            self.by_line.insert((parent, node.typed.clone()), id);
        }
        self.nodes.push(node);
        id
    }

    /// Whether two games stand alike, apart from noise.
    pub fn is_same(&self, one: &Node, other: &Node) -> bool {
        let is_alike = (&one.end, one.is_over, one.place()) == (&other.end, other.is_over, other.place());
        is_alike && self.changes(one, other).is_empty() && one.pending == other.pending
    }

    pub fn changes<'n>(&self, old: &'n Node, new: &'n Node) -> Vec<Difference<'n>> {
        let mut changes = memory::changes(old.memory(), new.memory());
        changes.retain(|change| !self.noise.has(change.variable));
        changes
    }

    /// Each line typed on the way to a node, with what was printed after it.
    fn log(&self, id: NodeId) -> Vec<(Option<&str>, &str)> {
        let mut log = Vec::new();
        for node in self.back_from(id).map(|id| &self[id]) {
            let typed = |page| if page > 0 { Some("") } else { node.parent.map(|_| node.typed.as_str()) };
            log.extend(node.pages.iter().enumerate().rev().map(|(page, text)| (typed(page), text.as_str())));
        }
        log.reverse();
        log
    }

    fn lines_to(&self, id: NodeId) -> Vec<String> {
        self.log(id).into_iter().filter_map(|(typed, _)| typed.map(str::to_owned)).collect()
    }

    pub fn transcript(&self, id: NodeId) -> String {
        transcript::render(&self.log(id))
    }
}

/// "Play again?", or "You win! Type exit to leave."
fn asks_only_to_leave(text: &str) -> bool {
    let prompt = last_words(text);
    let is_told = || wording::tells_of_an_ending(text) && !wording::asks_for_a_move(prompt);
    wording::offers_another_game(prompt) || (wording::shows_the_way_out(prompt) && is_told())
}
