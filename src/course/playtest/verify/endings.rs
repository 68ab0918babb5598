//! The game is won with every item in any order, is lost with fewer, and is over after either.

use std::collections::BTreeSet;

use super::Judge;
use crate::course::playtest::explore::endings::{Ending, tone_of};
use crate::course::playtest::explore::tree::{Node, NodeId, OPENING};
use crate::course::playtest::explore::words;
use crate::course::playtest::fault::{Fault, FaultKind, Outcome};
use crate::course::playtest::memory::{Text, Value};
use crate::course::playtest::wording::{self, NO_ITEM, Tone, has_any, mentions};
use crate::formats::python::is_placeholder;
use crate::text::{count, join_some, name_key};

const USE_BREAK: &str = "Leave the game's loop after the last message, for example with `break`.";

impl Judge<'_> {
    pub fn wins(&self) -> impl Iterator<Item = &Ending> + Clone {
        self.endings.iter().filter(|ending| ending.is_win)
    }

    pub fn losses(&self) -> impl Iterator<Item = &Ending> + Clone {
        self.endings.iter().filter(|ending| !ending.is_win)
    }

    /// The shortest of the wins that have the most items.
    fn best_win(&self) -> Option<&Ending> {
        self.wins().min_by_key(|win| std::cmp::Reverse(win.items))
    }

    pub fn shortest_win(&self) -> Outcome {
        let Some(win) = self.best_win() else { return Err(self.no_win()) };
        self.check_tells_no_loss(win)?;
        self.check_is_over(win)?;
        Ok(Some(format!(
            "won with {} in {}",
            count(win.items, "item"),
            count(self.game.tree[win.node].depth, "command")
        )))
    }

    /// Words that come with both endings may be a farewell, so they count only where they tell of a loss.
    fn check_tells_no_loss(&self, win: &Ending) -> Result<(), Fault> {
        let is_told_too =
            |loss: &&Ending| loss.items < win.items && win.says_all_of(loss) && tone_of(win.beyond(loss)) == Tone::Won;
        let is_plain =
            |loss: &Ending| loss.tone() == Tone::Lost || loss.lines.values().any(|it| wording::tells_of_harm(it));
        let is_sure = self.losses().filter(is_told_too).any(is_plain);
        let detail = match self.losses().filter(is_told_too).find(|loss| loss.says_any("game over|gameover")) {
            _ if is_sure => "with every item, the game prints both the win and the loss",
            Some(_) => "with every item, the game prints the win and also all that a player who loses is told",
            None => return Ok(()),
        };
        let help = "Put the loss under an `else`, so that only one of the two runs.";
        Err(self.fault(win.node, detail, is_sure).with_help(help).at(self.line_that_decides(win.node)))
    }

    /// The game must not wait for one more move before it ends, nor start again when the player says no.
    fn check_is_over(&self, ending: &Ending) -> Result<(), Fault> {
        let (tree, prompts) = (&self.game.tree, &self.game.move_prompts);
        let last = &tree[ending.node];
        let no = wording::yes_or_no(last.prompt(), false);
        let asked = tree.entries().filter(|(_, it)| {
            it.is_over
                && it.place() == last.place()
                && wording::is_yes_or_no(it.prompt())
                && wording::offers_another_game(it.prompt())
        });
        let mut answers = asked.filter_map(|(id, _)| tree.child(id, &no));
        if let Some(id) = answers.find(|&id| tree[id].is_playing() && prompts.contains(tree[id].place())) {
            let fault =
                self.fault(id, format!("the game goes on after it has ended and the player has answered `{no}`"), true);
            return Err(fault.with_help(USE_BREAK).at(last.inside.line));
        }
        let (positions, start) = (&self.game.positions, self.game.start);
        let is_in_play = |id: NodeId| {
            let is_usual = |(_, before, it): (_, &Node, &Node)| {
                before.is_playing() && it.is_playing() && it.place() == tree[id].place()
            };
            tree[id].is_playing()
                && positions[id].room == ending.room
                && ending.room != positions[start].room
                && tree.turns().any(is_usual)
        };
        if let Some(id) = tree.child(ending.node, NO_ITEM).filter(|&id| is_in_play(id)) {
            let fault =
                self.fault(id, format!("the game goes on from where it ended if the player answers `{NO_ITEM}`"), true);
            return Err(fault.with_help("Ask again until the answer is yes or no.").at(last.inside.line));
        }
        Ok(())
    }

    fn no_win(&self) -> Fault {
        let (game, doubt) = (self.game, self.reason_to_doubt());
        let fullest = self.endings.iter().min_by_key(|ending| std::cmp::Reverse(ending.items));
        let last_seen = game.main.best.last().copied().unwrap_or(game.start);
        let test = fullest.and_then(|it| self.line_that_decides(it.node)).map_or("", |line| self.program.line(line));
        let is_with_a_list = test.contains("==")
            && !test.contains("len(")
            && game.roles.bag_variable().is_some_and(|bag| test.contains(bag.key()));
        let count_items = if is_with_a_list {
            "A list equals only a list with the same items in the same order. Count the items with `len`."
        } else {
            "Check that the number of items that the win asks for is the number that the map has."
        };
        let (node, detail, help) = match (self.told_but_goes_on(Tone::Won), fullest) {
            (Some(id), _) => (id, "the game goes on after it says that the player has won".into(), USE_BREAK),
            (_, Some(ending)) if ending.items == self.total && self.total > 0 => {
                let is_as_early = self.losses().any(|early| early.items < ending.items && early.says_all_of(ending));
                let how = if is_as_early { "ends just as it does for a player with fewer" } else { "ends in a loss" };
                (ending.node, format!("with every item, the game {how}"), count_items)
            }
            _ if self.total == 0 => {
                let node = fullest.map_or(last_seen, |ending| ending.node);
                (
                    node,
                    "no item can be taken, and the game cannot be won".into(),
                    "Add a command that takes an item, and a win for a player who has them all.",
                )
            }
            _ => (
                last_seen,
                format!("with all {} that can be taken, nothing wins the game", count(self.total, "item")),
                count_items,
            ),
        };
        let plain = self.fault(node, detail, true).with_help(help).at(self.line_that_decides(node));
        match doubt {
            _ if self.told_but_goes_on(Tone::Won).is_some() => plain.of_kind(FaultKind::CannotWin),
            None => self.item_that_cannot_be_taken().unwrap_or(plain).of_kind(FaultKind::CannotWin),
            Some((doubt, tip)) => {
                let mut fault = self.fault(node, doubt, false);
                fault.tip = tip;
                fault
            }
        }
    }

    /// A name that a room keeps as other rooms keep their items, and that was asked for there in vain.
    fn item_that_cannot_be_taken(&self) -> Option<Fault> {
        let (game, memory) = (self.game, self.game.tree[self.game.start].memory());
        let is_item = |name: &Text| self.items.contains_key(name_key(name).as_str());
        let named = || memory.iter().filter_map(|(it, value)| Some((it.owner()?, it.key(), value.text()?)));
        let keys: BTreeSet<&str> = named().filter(|(.., name)| is_item(name)).map(|(_, key, _)| key).collect();
        let is_lair = |room: &str| self.endings.iter().any(|ending| &*ending.room == room);
        let mut left = named().filter(|&(room, key, name)| {
            keys.contains(key) && !is_item(name) && !is_placeholder(name) && !is_lair(room)
        });
        left.find_map(|(room, _, name)| {
            let asks_for_it = |&id: &NodeId| {
                let typed = &game.tree[id].typed;
                &*game.positions[id].room == room
                    && mentions(typed, name)
                    && words::starts_with_one_of(typed, &words::TAKE_VERBS)
            };
            let attempt = self.shortest(game.tree.turns().map(|(id, ..)| id).filter(asks_for_it))?;
            let help = "Check that the whole name is compared, with all its words and in the same letter case.";
            let fault = self.fault(attempt, format!("the game cannot be won, and no command takes {name}"), true);
            Some(fault.with_help(help).at(game.tree[attempt].inside.line))
        })
    }

    fn opening_text(&self) -> String {
        self.game.tree.back_from(self.game.start).map(|id| self.game.tree[id].text.as_str()).collect()
    }

    /// A turn that tells of an ending, after which the player can still walk about.
    fn told_but_goes_on(&self, tone: Tone) -> Option<NodeId> {
        let (game, prompts) = (self.game, &self.game.move_prompts);
        let opening = self.opening_text();
        let goes_on = |&id: &NodeId| {
            let node = &game.tree[id];
            let news = || node.text.lines().filter(|line| !opening.contains(line)).collect::<Vec<_>>().join("\n");
            let is_told = |news: &str| {
                wording::tells_of_an_ending(news) && (wording::tone(news) == Tone::Won) == (tone == Tone::Won)
            };
            let has_enough = tone != Tone::Won || (self.total > 0 && game.positions[id].takings.len() >= self.total);
            has_enough
                && prompts.contains(node.place())
                && is_told(&news())
                && !game.is_doomed(id)
                && !game.has_restarted(id)
        };
        self.shortest(game.sound_turns().filter(goes_on))
    }

    pub fn early_villain(&self) -> Outcome {
        // Where any word can be taken, what was taken says nothing of how many items there are.
        if !self.takes_any_word() {
            self.check_no_short_win()?;
        }
        let lost_in = |id: &NodeId| self.losses().any(|loss| loss.room == self.game.positions[*id].room);
        let has_no_loss = self.losses().next().is_none();
        let is_in_the_winning_room = |id: &NodeId| self.wins().any(|win| win.room == self.game.positions[*id].room);
        if let Some(id) =
            self.told_but_goes_on(Tone::Lost).filter(|id| has_no_loss || (is_in_the_winning_room(id) && !lost_in(id)))
        {
            let fault = self.fault(id, "the game goes on after it says that the player has lost", true);
            return Err(fault.with_help(USE_BREAK).at(self.line_that_decides(id)));
        }
        let Some(loss) = self.losses().min_by_key(|loss| loss.items) else { return self.no_loss() };
        self.check_is_over(loss)?;
        Ok(Some(format!("lost with {}, and no win has too few", count(loss.items, "item"))))
    }

    fn no_loss(&self) -> Outcome {
        let Some(win) = self.best_win() else { return Ok(None) };
        let game = self.game;
        let (from, typed) = (game.tree[win.node].parent.unwrap_or(OPENING), &game.tree[win.node].typed);
        let is_the_same_move_too_soon = |&(id, _, node): &(NodeId, &_, &Node)| {
            let is_from_there = node.parent.is_some_and(|it| game.positions[it].room == game.positions[from].room);
            node.typed == *typed && is_from_there && game.positions[id].takings.len() < win.items
        };
        let attempt =
            self.shortest(game.tree.turns().filter(is_the_same_move_too_soon).map(|(id, ..)| id)).unwrap_or(win.node);
        let is_sure = !game.tree.is_exhausted() && !self.program.has_chance;
        let detail = if is_sure { "the game cannot be lost" } else { "no way to lose the game was found" };
        let help = "A player who meets the villain without every item must lose, and the game must end there.";
        Err(self.fault(attempt, detail, is_sure).with_help(help).at(self.line_that_decides(win.node)))
    }

    fn check_no_short_win(&self) -> Result<(), Fault> {
        let game = self.game;
        let is_short = |win: &&Ending| {
            let could_hold_more = game.most_taken() > win.items || game.positions[win.node].just_taken > 0;
            win.items < self.total && could_hold_more && !self.names_what_is_needed(win)
        };
        if let Some(win) = self.wins().filter(is_short).min_by_key(|win| win.items) {
            let missing =
                self.items.iter().filter(|(key, (_, copies))| game.positions[win.node].copies_of(key) < *copies);
            let detail = match (win.items, self.total - win.items) {
                (0, _) => "meeting the villain without the items wins".into(),
                (_, 1) => format!(
                    "the game can be won one item short, without {}",
                    join_some(missing.map(|(_, it)| &it.0.name))
                ),
                (held, _) => format!("the game can be won with only {held} of the {} items", self.total),
            };
            let help = format!("Let the player win only with all {}.", count(self.total, "item"));
            return Err(self
                .fault(win.node, detail, !self.may_have_extra_items(win))
                .with_help(help)
                .at(self.line_that_decides(win.node)));
        }
        self.check_no_loss_reads_as_a_win()
    }

    /// A villain may offer congratulations in scorn, so only the plainest words are sure.
    fn check_no_loss_reads_as_a_win(&self) -> Result<(), Fault> {
        let suspects = self.losses().filter(|loss| {
            loss.items < self.total && loss.tone() == Tone::Won && self.wins().all(|win| win.items > loss.items)
        });
        let may_be_swapped = self.best_win().is_some_and(|win| win.tone() != Tone::Won);
        let is_plain = |loss: &&Ending| {
            loss.says_any("you win|you won|you have won")
                || (may_be_swapped && loss.says_any("you beat|you defeated|you have defeated|youve defeated"))
        };
        let (loss, detail, is_sure) = match (suspects.clone().find(is_plain), suspects.clone().next()) {
            (Some(loss), _) => (loss, "meeting the villain without every item wins", true),
            (None, Some(loss)) if may_be_swapped => {
                (loss, "the win and the loss seem to be the wrong way round", false)
            }
            _ => return Ok(()),
        };
        let help = "Print the win only for a player who has every item.";
        Err(self.fault(loss.node, detail, is_sure).with_help(help).at(self.line_that_decides(loss.node)))
    }

    /// A list of just the items that this win had may be meant, unless it looks as if one was forgotten.
    fn may_have_extra_items(&self, win: &Ending) -> bool {
        let (game, position) = (self.game, &self.game.positions[win.node]);
        let lists = game.tree[game.start].memory().values().filter_map(Value::list);
        let is_all_held = |list: &[Text]| list.iter().all(|name| position.copies_of(&name_key(name)) > 0);
        lists.filter(|list| list.len() > 2 && list.len() + 2 <= self.total).any(is_all_held)
    }

    /// A game may have extra items, if it tells the player by name which ones the win needs.
    fn names_what_is_needed(&self, win: &Ending) -> bool {
        let game = self.game;
        let opening = self.opening_text();
        let is_needed = |key: &Text| self.wins().all(|win| game.positions[win.node].copies_of(key) > 0);
        let mut goals = opening.lines().filter(|line| has_any(line, "need|collect|find|gather|bring"));
        win.items > 0
            && goals.any(|line| {
                self.items.iter().all(|(key, (item, _))| mentions(line, &item.name) == is_needed(key))
                    && self.items.keys().any(is_needed)
            })
    }

    pub(super) fn any_order(&self) -> Outcome {
        let game = self.game;
        let Some(win) = self.best_win().filter(|win| win.items > 1) else { return Ok(None) };
        let is_full_loss = |loss: &&Ending| {
            let is_the_usual_loss = self.losses().any(|early| early.items < loss.items && early.says_all_of(loss));
            let is_same_move = game.tree[loss.node].typed == game.tree[win.node].typed;
            loss.items == self.total && loss.room == win.room && is_the_usual_loss && is_same_move
        };
        let order = |ending: &Ending| game.positions[ending.node].takings.clone();
        let Some(loss) =
            self.losses().filter(is_full_loss).find(|loss| self.wins().all(|win| order(win) != order(loss)))
        else {
            let orders: BTreeSet<_> = self.wins().filter(|it| it.items == win.items).map(order).collect();
            return Ok((orders.len() > 1).then(|| "the items also win when they are taken in another order".into()));
        };
        let fault = self.fault(
            loss.node,
            "the same items lose when they are taken in another order",
            !self.program.has_chance && self.differ_only_in_order(win, loss),
        );
        let help = "Two lists are equal only in the same order. Count the items with `len`, or compare them as sets.";
        Err(fault.with_help(help).at(self.line_that_decides(loss.node)))
    }

    /// Nothing else, such as health or a lever, tells the two games apart on the turn before they end.
    fn differ_only_in_order(&self, one: &Ending, other: &Ending) -> bool {
        let tree = &self.game.tree;
        let before = |ending: &Ending| &tree[tree[ending.node].parent.unwrap_or(OPENING)];
        let changes = tree.changes(before(one), before(other));
        changes.iter().all(|change| {
            change.new.is_some_and(|it| it.list().is_some()) || change.variable.parts().any(words::is_for_the_past)
        })
    }
}
