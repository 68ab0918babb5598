//! From a typed line to what the player wants.

use rustc_hash::{FxHashMap, FxHashSet};

use super::progress::Progress;
use super::request::{FREE_COMMANDS, NotUnderstood, PlayerRequest, Verb};
use crate::game::engine::{Command, Game};
use crate::game::model::ItemId;
use crate::output::play::words::{cleaned, essentials, key, the};
use crate::text::{guess, join, join_some, name_key, tidy};

/// A request, or why the line is not one.
type Parsed = Result<PlayerRequest, NotUnderstood>;

/// The names of one game, by their keys.
pub(super) struct GameNames {
    items: FxHashMap<String, ItemId>,
    actions: FxHashSet<String>,
}

impl GameNames {
    pub fn new(game: &Game<'_>) -> Self {
        let world = game.world;
        Self {
            items: world.distinct_items().map(|(id, item)| (key(&item.name), id)).collect(),
            actions: world.scripts.ids().map(|action| key(&game.spell(Command::Act(action)))).collect(),
        }
    }

    /// The command that [`Game::spell`] spells this way. No shorthand can take such a line's meaning from it.
    pub fn spelt(&self, progress: &Progress<'_>, line: &str) -> Option<Command> {
        let typed = key(line);
        let mut offered = progress.offered().into_iter().map(Command::Act);
        offered.find(|&action| key(&progress.game.spell(action)) == typed).or_else(|| {
            let (verb, object) = first_word(line);
            match verb.as_str() {
                "go" => progress.game.world.direction(object).map(Command::Go),
                "get" => self.item(object).map(|item| progress.getting(item)),
                "drop" => self.item(object).map(|item| progress.dropping(item)),
                _ => None,
            }
        })
    }

    fn item(&self, name: &str) -> Option<ItemId> {
        self.items.get(&key(name)).copied()
    }
}

pub(super) struct CommandParser<'a, 'w> {
    pub vocabulary: &'a GameNames,
    pub progress: &'a Progress<'w>,
    pub menu: bool,
}

impl CommandParser<'_, '_> {
    pub fn parse(&self, raw: &str) -> Parsed {
        let line = cleaned(raw);
        if let Some(command) = [raw, &line].into_iter().find_map(|line| self.vocabulary.spelt(self.progress, line)) {
            return Ok(turn(command));
        }
        let parsed = self.built_in(&line, raw);
        let names_an_action = || !line.is_empty() && self.vocabulary.actions.contains(&key(&line));
        match parsed {
            // "save the cat" must not write a file just because the cat is in another room.
            Err(_) | Ok(PlayerRequest::Save(Some(_)) | PlayerRequest::Load(Some(_))) => {
                match self.loosely_named_action(&line) {
                    Some(action) => Ok(turn(action)),
                    None if names_an_action() => Err(NotUnderstood::NotNow),
                    None => parsed,
                }
            }
            understood => understood,
        }
    }

    fn built_in(&self, line: &str, raw: &str) -> Parsed {
        let whole = name_key(line);
        if let Some(direction) = self.progress.game.world.direction(&whole) {
            return Ok(turn(Command::Go(direction)));
        }
        let (verb, object) = first_word(line);
        match (verb.as_str(), object) {
            ("", _) => Err(NotUnderstood::Blank { has_menu: self.menu }),
            (number, "") if self.menu && number.bytes().all(|byte| byte.is_ascii_digit()) => self.choice(number),
            ("look" | "l", "" | "around") => Ok(PlayerRequest::Look),
            ("inventory" | "inv" | "i" | "bag", "") => Ok(PlayerRequest::Inventory),
            ("map" | "m", "") => Ok(PlayerRequest::Map),
            ("help" | "?", _) => Ok(PlayerRequest::Help),
            ("hint" | "h", "") => Ok(PlayerRequest::Hint),
            ("undo" | "z", "") => Ok(PlayerRequest::Undo),
            ("quit" | "q" | "exit", "") => Ok(PlayerRequest::Quit),
            ("save", _) => Ok(PlayerRequest::Save(file_name(raw))),
            ("load" | "restore", _) => Ok(PlayerRequest::Load(file_name(raw))),
            ("go" | "move" | "walk" | "run" | "head", _) => self.go(object),
            ("get" | "take" | "grab", _) => self.get(object),
            ("pick", _) => self.get(without_word("up", object)),
            ("drop", _) => self.drop(object),
            ("look" | "l" | "examine" | "x" | "inspect" | "read", _) => self.examine(without_word("at", object)),
            _ => Err(self.not_understood(line)),
        }
    }

    fn choice(&self, number: &str) -> Parsed {
        let choices = self.progress.choices();
        let chosen = number.parse::<usize>().ok().and_then(|number| choices.get(number.checked_sub(1)?));
        chosen.copied().map(turn).ok_or_else(|| NotUnderstood::NoSuchChoice(number.into()))
    }

    /// Takes a direction, or the name of a neighbouring room that has been seen.
    fn go(&self, object: &str) -> Parsed {
        let world = self.progress.game.world;
        let exits = &world.rooms[self.progress.room()].exits;
        let wanted = essentials(without_word("to", object));
        let named = exits.iter().find(|exit| {
            !wanted.is_empty() && self.progress.seen[exit.to] && essentials(&world.rooms[exit.to].name) == wanted
        });
        let direction = world.direction(object).or_else(|| world.direction(&wanted.concat()));
        let direction = direction.or(named.map(|exit| exit.direction));
        direction.map(|direction| turn(Command::Go(direction))).ok_or_else(|| {
            if object.is_empty() {
                return NotUnderstood::NoDirection;
            }
            let meant = guess(object, exits.iter().map(|exit| exit.direction.name()));
            NotUnderstood::NotADirection { typed: object.into(), meant: meant.map(|it| format!("go {}", it.name)) }
        })
    }

    fn get(&self, object: &str) -> Parsed {
        let floor: Vec<_> = self.progress.floor().collect();
        let items = self.items(Verb::Get, object, &floor)?;
        Ok(PlayerRequest::Turns(items.into_iter().map(Command::Get).collect()))
    }

    fn drop(&self, object: &str) -> Parsed {
        if !self.progress.game.world.limits.can_drop() {
            return Err(NotUnderstood::NoDropping);
        }
        let bag: Vec<_> = self.progress.bag().collect();
        let items = self.items(Verb::Drop, object, &bag)?;
        Ok(PlayerRequest::Turns(items.into_iter().map(Command::Drop).collect()))
    }

    fn examine(&self, object: &str) -> Parsed {
        let in_view: Vec<_> = self.progress.floor().chain(self.progress.bag()).collect();
        match self.items(Verb::Examine, object, &in_view).as_deref() {
            Ok([item]) if in_view.contains(item) => Ok(PlayerRequest::Examine(*item)),
            _ if object.is_empty() => Err(NotUnderstood::NothingToExamine),
            _ => Err(NotUnderstood::NothingToNotice),
        }
    }

    /// The items meant: by a full name, by `all` or `it`, or by some words of the name of one that is at hand.
    fn items(&self, verb: Verb, object: &str, at_hand: &[ItemId]) -> Result<Vec<ItemId>, NotUnderstood> {
        let world = self.progress.game.world;
        if let Some(item) = self.vocabulary.item(object) {
            return Ok(vec![world.copies_of(item).find(|copy| at_hand.contains(copy)).unwrap_or(item)]);
        }
        let (every_copy, mut at_hand) = (at_hand, at_hand.to_vec());
        let mut is_seen = FxHashSet::default();
        at_hand.retain(|&item| is_seen.insert(world.first_copy(item)));
        let name = |item: &ItemId| world.items[*item].name.as_str();
        let wanted = essentials(object);
        let matching = |fits: &dyn Fn(&[String]) -> bool| -> Vec<ItemId> {
            at_hand.iter().copied().filter(|item| !wanted.is_empty() && fits(&essentials(name(item)))).collect()
        };
        let mut meant = matching(&|words| words.concat() == wanted.concat());
        if meant.is_empty() {
            meant = matching(&|words| wanted.iter().all(|word| words.contains(word)));
        }
        match (&meant[..], name_key(object).as_str()) {
            _ if at_hand.is_empty() => Err(NotUnderstood::NothingAtHand(verb)),
            (_, "all" | "everything") => Ok(every_copy.to_vec()),
            ([_], _) => Ok(meant),
            ([], "it" | "item") if at_hand.len() == 1 => Ok(at_hand),
            ([], "" | "it" | "item") => {
                Err(NotUnderstood::NoItem { verb, at_hand: join_some(at_hand.iter().map(name).map(the)) })
            }
            ([], _) => {
                let meant = guess(object, at_hand.iter().map(name)).map(|it| format!("{verb} {}", it.name));
                Err(NotUnderstood::NoSuchItem { verb, typed: object.into(), meant })
            }
            _ => Err(NotUnderstood::SeveralItems(join(meant.iter().take(8).map(name).map(the), "or"))),
        }
    }

    /// The one action on offer whose name differs from the line only in articles, accents and punctuation.
    fn loosely_named_action(&self, line: &str) -> Option<Command> {
        let wanted = essentials(line);
        let offered = self.progress.offered().into_iter().map(Command::Act);
        let mut named = offered.filter(|&action| essentials(&self.progress.game.spell(action)) == wanted);
        named.next().filter(|_| !wanted.is_empty() && named.next().is_none())
    }

    fn not_understood(&self, line: &str) -> NotUnderstood {
        let mut known: Vec<_> = self.progress.choices().into_iter().map(|it| self.progress.game.spell(it)).collect();
        known.extend(FREE_COMMANDS.map(String::from));
        let meant = guess(line, known.iter().map(String::as_str)).map(|it| it.name.to_owned());
        NotUnderstood::Unknown { typed: line.into(), meant }
    }
}

fn turn(command: Command) -> PlayerRequest {
    PlayerRequest::Turns(vec![command])
}

/// The key of the first word, and the rest as typed.
fn first_word(line: &str) -> (String, &str) {
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line, ""));
    (name_key(word), rest.trim())
}

/// A phrase without a particle at its start or else at its end: `pick up lamp`, `pick lamp up`.
fn without_word<'p>(particle: &str, phrase: &'p str) -> &'p str {
    match (first_word(phrase), phrase.rsplit_once(' ')) {
        ((first, rest), _) if first == particle => rest,
        (_, Some((rest, last))) if last.eq_ignore_ascii_case(particle) => rest,
        _ => phrase,
    }
}

/// What follows `save` or `load`, with its own letter case and spaces.
fn file_name(line: &str) -> Option<String> {
    let (_, rest) = first_word(line.trim_start_matches(|c: char| !c.is_alphabetic()));
    let name = rest.trim_matches(|c: char| c.is_control() || "\"'‘’“”".contains(c));
    (!matches!(tidy(name).as_str(), "" | "game")).then(|| name.to_owned())
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_action_can_take_the_name_of_a_free_command() {
        assert!(super::FREE_COMMANDS.iter().all(|command| crate::game::model::BUILT_IN_COMMANDS.contains(command)));
    }
}
