//! What the finished program must show the player: its commands, and the status of the game.

use std::collections::{BTreeMap, BTreeSet};

use super::Judge;
use crate::course::playtest::explore::roles::Bag;
use crate::course::playtest::explore::tree::NodeId;
use crate::course::playtest::explore::view::screen;
use crate::course::playtest::explore::words;
use crate::course::playtest::fault::{Fault, Outcome};
use crate::course::playtest::memory::Text;
use crate::course::playtest::wording::{has_any, mentions, spaced};

impl Judge<'_> {
    pub(super) fn instructions(&self) -> Outcome {
        let game = self.game;
        let first_move = self.shortest(game.exits().map(|it| it.node)).unwrap_or(game.start);
        let opening: String = game.tree.back_from(first_move).skip(1).map(|id| game.tree[id].text.as_str()).collect();
        let verb_of = |id: NodeId| game.tree[id].typed.split(' ').next().unwrap_or_default();
        let says_how_to_move =
            has_any(&opening, "north|south|east|west|n s e w|direction|directions|commands|controls|help")
                || game.exits().any(|it| {
                    game.tree[it.node].typed.split(' ').all(|word| word.len() > 1 && mentions(&opening, word))
                })
                || verb_of(first_move).parse::<u8>().is_ok();
        if says_how_to_move {
            return Ok(Some("the game says which commands to type".into()));
        }
        let fault = self.fault(game.start, "the game does not tell the player which commands to type", true);
        Err(fault
            .with_help("Before the first prompt, print how to move and how to take an item.")
            .at(game.tree[game.start].inside.line))
    }

    pub(super) fn status(&self) -> Outcome {
        self.check_shows_the_room()?;
        self.check_shows_the_inventory()?;
        self.check_shows_the_item()?;
        Ok(Some("the room, the inventory and the item in view are all shown".into()))
    }

    fn not_shown(&self, id: NodeId, what: &str) -> Fault {
        let fault = self.fault(id, format!("the status does not show {what}"), true).at(self.game.tree[id].inside.line);
        fault.with_help("Before each prompt, print the room, the inventory, and the item that lies there.")
    }

    /// A description of its own will do for a room's name.
    fn check_shows_the_room(&self) -> Result<(), Fault> {
        let (game, mask) = (self.game, self.game.mask());
        let mut lines = BTreeMap::<&Text, BTreeSet<&str>>::new();
        for id in game.sound_turns() {
            lines.entry(&game.positions[id].room).or_default().extend(game.tree[id].text.lines());
        }
        let masked: BTreeMap<_, BTreeSet<String>> =
            lines.iter().map(|(room, all)| (*room, all.iter().map(|it| mask.line(it)).collect())).collect();
        let is_shown = |room: &Text| {
            let is_its_own =
                |line: &String| masked.iter().all(|(other, lines)| *other == room || !lines.contains(line));
            lines
                .get(room)
                .is_none_or(|all| all.iter().any(|line| mentions(line, room)) || masked[room].iter().any(is_its_own))
        };
        let unshown: Vec<&Text> = lines.keys().copied().filter(|room| !is_shown(room)).collect();
        let arrival = self.shortest(game.sound_turns().filter(|&id| unshown.contains(&&game.positions[id].room)));
        arrival
            .filter(|_| 2 * unshown.len() > lines.len())
            .map_or(Ok(()), |id| Err(self.not_shown(id, "which room the player is in")))
    }

    fn check_shows_the_inventory(&self) -> Result<(), Fault> {
        let game = self.game;
        let carried =
            |id: NodeId| game.positions[id].takings.iter().find(|taking| taking.room != game.positions[id].room);
        let is_a_move = |id: &NodeId| {
            game.tree.back_from(*id).take(2).any(|it| words::direction_in(&game.tree[it].typed).is_some())
        };
        let later: Vec<NodeId> = game.sound_turns().filter(|&id| carried(id).is_some()).filter(is_a_move).collect();
        let shows_it = |&id: &NodeId| {
            let (text, held) = (&game.tree[id].text, game.positions[id].takings.len().to_string());
            let has_no_names = !matches!(game.roles.bag, Bag::List(_));
            carried(id).is_some_and(|item| mentions(text, &item.name))
                || (has_no_names && (mentions(text, &held) || has_any(text, "inventory")))
        };
        self.shortest(later.iter().copied())
            .filter(|_| !later.iter().any(shows_it))
            .map_or(Ok(()), |id| Err(self.not_shown(id, "the inventory")))
    }

    fn check_shows_the_item(&self) -> Result<(), Fault> {
        let game = self.game;
        let takes = game.sound_turns().filter(|&id| game.positions[id].just_taken == 1);
        let by_command = takes
            .filter_map(|id| Some((id, game.tree[id].parent?)))
            .filter(|&(id, from)| game.positions[id].room == game.positions[from].room);
        let by_command: Vec<(NodeId, NodeId)> = by_command.filter(|&(_, from)| from != game.start).collect();
        let is_in_view = |&(id, from): &(NodeId, NodeId)| {
            let (shown, name) = (spaced(&screen(&game.tree, from)), spaced(&game.positions[id].new_takings()[0].name));
            !matches!(game.roles.bag, Bag::List(_))
                || name.split_whitespace().any(|word| word.len() > 2 && shown.contains(word))
                || shown.contains(&name)
        };
        let unseen =
            self.shortest(by_command.iter().map(|&(_, from)| from)).filter(|_| !by_command.iter().any(is_in_view));
        unseen.map_or(Ok(()), |id| Err(self.not_shown(id, "the item that lies in the room")))
    }
}
