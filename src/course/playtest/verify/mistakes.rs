//! A wrong direction, a wrong item, an item taken again and nonsense should all change nothing.

use std::collections::BTreeSet;

use super::Judge;
use crate::course::playtest::explore::position::Mistake;
use crate::course::playtest::explore::tree::{Node, NodeId};
use crate::course::playtest::explore::view::stored_exit;
use crate::course::playtest::explore::words;
use crate::course::playtest::fault::Outcome;
use crate::course::playtest::wording::{self, NO_ITEM, Tone, has_nonsense};
use crate::text::{count, excerpt};

impl Judge<'_> {
    /// The shortest game in which a mistake of some sort was let through.
    fn first_mistake(&self, is_wanted: impl Fn(&Mistake) -> bool) -> Option<(NodeId, &Mistake)> {
        let made =
            self.game.positions.iter().enumerate().filter_map(|(id, it)| it.mistake.as_ref().filter(|it| it.0 == id));
        let wanted = made.filter(|(_, mistake)| is_wanted(mistake));
        wanted.min_by_key(|&&(id, _)| (self.game.tree[id].depth, id)).map(|(id, mistake)| (*id, mistake))
    }

    pub(super) fn takes_any_word(&self) -> bool {
        self.first_mistake(|it| matches!(it, Mistake::NoItem(word) if has_nonsense(word))).is_some()
    }

    /// Turns of honest play at a prompt that takes moves.
    fn turns_at_move_prompts(&self) -> impl Iterator<Item = (NodeId, NodeId, &Node)> {
        let (game, prompts) = (self.game, &self.game.move_prompts);
        let turns = game.tree.entries().filter_map(|(id, node)| Some((node.parent?, id, node)));
        turns.filter(move |&(from, ..)| {
            game.positions[from].mistake.is_none()
                && game.tree[from].is_playing()
                && prompts.contains(game.tree[from].place())
                && !game.is_doomed(from)
        })
    }

    pub(super) fn bad_direction(&self) -> Outcome {
        let game = self.game;
        let help = "Move the player only if the word is a direction, and the room has an exit that way.";
        let is_moved_by_nonsense = |&(from, id, node): &(NodeId, NodeId, &Node)| {
            let has_moved = game.positions[id].room != game.positions[from].room
                && !game.roles.room.iter().any(super::super::memory::Variable::is_position_in_code);
            has_nonsense(&node.typed)
                && node.typed.split(' ').all(|word| words::direction(word).is_none())
                && node.is_playing()
                && has_moved
                && game.tree[from].pending.is_none()
                && node.place() == game.tree[from].place()
                && !wording::tells_of_an_ending(&node.text)
        };
        let by_nonsense = self.turns_at_move_prompts().filter(is_moved_by_nonsense).map(|(_, id, _)| id);
        let by_a_key = self.first_mistake(|mistake| *mistake == Mistake::Moved).map(|(id, _)| id);
        if let Some(id) = self.shortest(by_nonsense.filter(|_| !self.program.has_chance).chain(by_a_key)) {
            let detail = format!("`{}` moves the player to {}", game.tree[id].typed, excerpt(&game.positions[id].room));
            return Err(self.fault(id, detail, true).with_help(help).at(self.line_that_moves(id)));
        }
        let is_wall = |from: NodeId, node: &Node| {
            let (memory, room) = (game.tree[from].memory(), &game.positions[from].room);
            let has_exits =
                || ["north", "south", "east", "west"].iter().any(|way| stored_exit(memory, room, way).is_some());
            words::direction_in(&node.typed).is_some_and(|way| stored_exit(memory, room, way).is_none() && has_exits())
        };
        if let Some(id) = self.ends_the_game_for_nothing(is_wall) {
            let detail = format!("`{}` leads nowhere, and ends the game", game.tree[id].typed);
            return Err(self
                .fault(id, detail, true)
                .with_help("Tell the player, and ask again.")
                .at(self.line_that_leaves(id)));
        }
        let wrong_moves =
            self.turns_at_move_prompts().filter(|(_, _, it)| it.is_refused && words::direction_in(&it.typed).is_some());
        Ok(Some(format!("{} left the player in place", count(wrong_moves.count().max(1), "wrong move"))))
    }

    /// Some games are lost by a false step in one dangerous room. It is a fault where it happens in several with no loss told,
    /// or anywhere in silence.
    fn ends_the_game_for_nothing(&self, is_wrong: impl Fn(NodeId, &Node) -> bool) -> Option<NodeId> {
        let is_told = |node: &Node| {
            wording::tone(&node.text) != Tone::Unclear
                || self.endings.iter().any(|it| it.is_win && std::ptr::eq(&raw const self.game.tree[it.node], node))
        };
        let ended: Vec<_> = self
            .turns_at_move_prompts()
            .filter(|&(from, _, it)| it.is_over && !is_told(it) && is_wrong(from, it))
            .collect();
        let says_nothing =
            |text: &str| text.trim().is_empty() || (wording::is_refusal(text) && text.split_whitespace().count() < 6);
        let rooms: BTreeSet<_> = ended.iter().map(|&(from, ..)| &self.game.positions[from].room).collect();
        self.shortest(ended.iter().filter(|(.., it)| rooms.len() > 1 || says_nothing(&it.text)).map(|&(_, id, _)| id))
    }

    pub(super) fn bad_command(&self) -> Outcome {
        if let Some(id) = self.ends_the_game_for_nothing(|_, node| node.typed == NO_ITEM) {
            let fault = self.fault(id, "a word that the game does not know ends it", true);
            return Err(fault
                .with_help("Tell the player that the command is not valid, and ask again.")
                .at(self.line_that_leaves(id)));
        }
        Ok(Some("a blank line, a verb by itself and an unknown word did no harm".into()))
    }

    pub(super) fn bad_item(&self) -> Outcome {
        let Some((id, mistake)) = self.first_mistake(|it| !matches!(it, Mistake::Moved | Mistake::Twice(_))) else {
            return Ok((!self.items.is_empty()).then(|| "only the item that lies in a room can be taken there".into()));
        };
        let typed = &self.game.tree[id].typed;
        let typed = if typed.trim().is_empty() { "a blank line".into() } else { format!("`{typed}`") };
        let detail = match mistake {
            Mistake::PartOfName(part) => {
                format!("{typed} puts `{part}` in the bag, which is only part of the item's name")
            }
            Mistake::FromElsewhere(name) => format!("{typed} takes {name}, which lies in another room"),
            Mistake::NoItem(word) if word.trim().is_empty() => format!("{typed} puts an empty text in the bag"),
            Mistake::NoItem(word) => format!("{typed} puts `{word}` in the bag, which is not an item"),
            Mistake::Moved | Mistake::Twice(_) => return Ok(None),
        };
        let help = "Add an item only if the room has one and its name is equal (`==`) to what the player typed.";
        Err(self.fault(id, detail, true).with_help(help).at(self.line_that_takes(id)))
    }

    pub(super) fn item_twice(&self) -> Outcome {
        match self.first_mistake(|mistake| matches!(mistake, Mistake::Twice(_))) {
            Some((id, Mistake::Twice(name))) => {
                let help = "Remove the item from its room when it is taken, or check that it is not in the bag yet.";
                Err(self
                    .fault(id, format!("{name} can be taken twice"), true)
                    .with_help(help)
                    .at(self.line_that_takes(id)))
            }
            _ => Ok((!self.items.is_empty()).then(|| "each item can be taken only once".into())),
        }
    }
}
