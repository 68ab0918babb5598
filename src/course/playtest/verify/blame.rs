//! The line to look at, found among those that ran in one turn.

use super::Judge;
use crate::course::playtest::explore::tree::NodeId;
use crate::course::playtest::memory::Variable;
use crate::course::playtest::wording::mentions;

impl Judge<'_> {
    fn lines_of(&self, id: NodeId) -> impl DoubleEndedIterator<Item = (u32, &str)> {
        self.game.tree[id].inside.ran.iter().map(|&line| (line, self.program.line(line)))
    }

    /// The first line that ran in this turn and does not run for nonsense.
    fn first_unusual_line(&self, id: NodeId) -> Option<u32> {
        let tree = &self.game.tree;
        let refusal = tree.nonsense_beside(id).filter(|&refusal| refusal != id);
        let usual = refusal.map_or(&[][..], |refusal| &tree[refusal].inside.ran);
        tree[id].inside.ran.iter().copied().find(|line| !usual.contains(line))
    }

    pub(super) fn line_that_leaves(&self, id: NodeId) -> Option<u32> {
        let leaves = |text: &str| {
            text.ends_with("break") || ["break", "exit(", "quit(", "sys.exit("].iter().any(|it| text.starts_with(it))
        };
        self.lines_of(id)
            .rfind(|(_, text)| leaves(text))
            .or_else(|| self.lines_of(id).next_back())
            .map(|(line, _)| line)
    }

    pub(super) fn line_that_takes(&self, id: NodeId) -> Option<u32> {
        self.lines_of(id)
            .find(|(_, text)| adds_something(text))
            .map(|(line, _)| line)
            .or_else(|| self.first_unusual_line(id))
    }

    pub(super) fn line_that_moves(&self, id: NodeId) -> Option<u32> {
        let room = self.game.roles.room.first().map(Variable::key).unwrap_or_default();
        let assigns = |text: &str| {
            text.split_once('=').is_some_and(|(target, rest)| target.trim().ends_with(room) && !rest.starts_with('='))
        };
        self.lines_of(id).find(|(_, text)| assigns(text)).map(|(line, _)| line).or_else(|| self.first_unusual_line(id))
    }

    /// The last test of the bag before an ending, or else the last test of anything.
    pub(super) fn line_that_decides(&self, id: NodeId) -> Option<u32> {
        let bag = self.game.roles.bag_variable().map(Variable::key).unwrap_or_default();
        let tests = || {
            self.lines_of(id).filter(|(_, text)| {
                ["if", "elif", "while"]
                    .iter()
                    .any(|word| mentions(text.split(['"', '\'', '#']).next().unwrap_or_default(), word))
                    || text.contains(" else ")
            })
        };
        let is_about_the_bag =
            |text: &str| text.contains("len(") || text.contains("all(") || (!bag.is_empty() && text.contains(bag));
        let is_about_taking = |text: &str| text.contains(" not in ");
        let of_the_bag = tests().rfind(|(_, text)| is_about_the_bag(text) && !is_about_taking(text));
        of_the_bag.or_else(|| tests().next_back()).map(|(line, _)| line)
    }

    /// The line that prints these words.
    pub(super) fn line_that_says(&self, words: &str) -> Option<u32> {
        let mut literals = self.program.literals.iter().filter(|literal| mentions(&literal.text, words));
        literals.clone().find(|literal| literal.is_printed).or_else(|| literals.next())?.line
    }
}

pub(super) fn adds_something(line: &str) -> bool {
    [".append(", ".add(", ".extend(", ".insert(", "+="]
        .iter()
        .any(|call| line.split('#').next().is_some_and(|code| code.contains(call)))
}
