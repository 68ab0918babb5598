//! The commands that a game's own instructions offer. A word in the story is not an offer, so each needs a cue:
//! quotes, a word such as "type", or a list of commands.

use super::words::{self, MOVE_VERBS, TAKE_VERBS};
use crate::course::playtest::wording::has_any;
use crate::game::model::Direction;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Offer {
    /// `example` is there where the instructions spell out a whole move.
    Move {
        verb: &'static str,
        example: Option<String>,
    },
    Take {
        verb: &'static str,
    },
    /// In quotes, it must work in that very letter case.
    Quit {
        word: String,
        is_exact: bool,
    },
    Other {
        word: &'static str,
    },
}

const OTHER_COMMANDS: [&str; 9] = ["help", "inventory", "map", "status", "look", "instructions", "hint", "use", "drop"];
const OPENERS: [char; 8] = ['\'', '"', '‘', '“', '`', '[', '<', '('];

/// One word of a line, with what stands round it.
struct Word<'t> {
    text: &'t str,
    before: &'t str,
    after: &'t str,
}

impl Offer {
    pub fn word(&self) -> &str {
        match self {
            Self::Move { verb, .. } | Self::Take { verb } | Self::Other { word: verb } => verb,
            Self::Quit { word, .. } => word,
        }
    }
}

pub(crate) fn offers(text: &str) -> Vec<Offer> {
    let mut offers: Vec<Offer> = text.lines().flat_map(offers_in_line).collect();
    offers.sort();
    offers.dedup();
    offers
}

fn offers_in_line(line: &str) -> Vec<Offer> {
    let pieces = line.split(|c: char| !c.is_alphabetic()).filter(|text| !text.is_empty());
    let words = pieces.map(|text| {
        let start = text.as_ptr().addr() - line.as_ptr().addr();
        Word { text, before: &line[..start], after: &line[start + text.len()..] }
    });
    let is_list = has_any(line, "command|commands|controls|options") && line.contains(':');
    words
        .filter_map(|word| word.as_move(is_list).or_else(|| word.as_take(is_list)).or_else(|| word.as_command(is_list)))
        .collect()
}

impl Word<'_> {
    fn previous(&self) -> String {
        self.before.trim_end().rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default().to_lowercase()
    }

    fn is_in_quotes(&self) -> bool {
        self.before.ends_with(OPENERS) && !self.before.trim_end_matches(OPENERS).ends_with(char::is_alphabetic)
    }

    /// After "type", in quotes, or as an entry of a list of commands.
    fn is_cued(&self, is_list: bool) -> bool {
        let is_entry = self.before.trim_end().ends_with([':', ',', '|', '/', ';']) || self.previous() == "or";
        self.is_in_quotes() || ["type", "typing", "input"].contains(&&*self.previous()) || (is_list && is_entry)
    }

    /// In "N = Go North" and "press 1 to go north", the words only say what the key does.
    fn explains_a_key(&self) -> bool {
        let before = self.before.trim_end().trim_end_matches(" to").trim_end_matches(" for");
        let key = before.split(|c: char| !c.is_alphanumeric()).rfind(|word| !word.is_empty()).unwrap_or_default();
        before.ends_with('=') || key.chars().count() == 1
    }

    /// The rest of the line, if it starts with this verb and a space.
    fn after_verb(&self, verb: &str) -> Option<String> {
        let rest = format!("{}{}", self.text, self.after);
        rest.get(..=verb.len())
            .filter(|start| start.eq_ignore_ascii_case(&format!("{verb} ")))
            .map(|start| rest[start.len()..].into())
    }

    fn as_move(&self, is_list: bool) -> Option<Offer> {
        let (verb, rest) = MOVE_VERBS.into_iter().find_map(|verb| Some((verb, self.after_verb(verb)?)))?;
        let object = rest.trim_start_matches(OPENERS).split(|c: char| !c.is_alphabetic()).next()?;
        let is_direction = object.len() > 2 && Direction::parse(object).is_some_and(Direction::is_compass);
        let line = format!("{}{}{}", self.before, self.text, self.after).to_lowercase();
        let is_repeated =
            ["north", "south", "east", "west"].iter().filter(|way| line.contains(&format!("{verb} {way}"))).count() > 2;
        let is_placeholder = object.eq_ignore_ascii_case("direction");
        let is_plain = |text: &str| text.chars().skip(1).all(char::is_lowercase);
        let is_literal = is_direction && !rest.starts_with(OPENERS) && is_plain(object) && is_plain(self.text);
        let example = (is_literal && (self.is_in_quotes() || is_repeated) && !self.before.trim().is_empty())
            .then(|| format!("{} {object}", self.text));
        ((is_direction || is_placeholder) && (self.is_cued(is_list) || is_repeated) && !self.explains_a_key())
            .then_some(Offer::Move { verb, example })
    }

    fn as_take(&self, is_list: bool) -> Option<Offer> {
        let (verb, rest) = TAKE_VERBS.into_iter().find_map(|verb| Some((verb, self.after_verb(verb)?)))?;
        let object = rest.trim_start_matches(OPENERS).to_lowercase();
        let names_an_item = object.starts_with("item") && !object.starts_with("items");
        let is_marked = rest.starts_with(OPENERS) || object.starts_with("item name");
        let is_heading = self.after.trim_start_matches(|c: char| c.is_alphabetic() || c == ' ').starts_with(':');
        (names_an_item && !is_heading && (self.is_cued(is_list) || is_marked)).then_some(Offer::Take { verb })
    }

    fn as_command(&self, is_list: bool) -> Option<Offer> {
        let lower = self.text.to_lowercase();
        let stands_alone = !self.after.starts_with(' ')
            || has_any(self.after.split_whitespace().next().unwrap_or("to"), "to|or|at|if|for|anytime")
            || self.after.trim_start().starts_with(OPENERS);
        let is_cued = self.is_cued(is_list) || ["enter", "select", "choose"].contains(&&*self.previous());
        let is_heading = self.after.starts_with(':') && !self.is_in_quotes();
        // In "(Q)uit" and "[exit: north]" the marks are not quotes.
        let is_quoted = self.is_in_quotes() && self.after.starts_with(['\'', '"', '’', '”', '`']);
        let is_marked_otherwise =
            self.is_in_quotes() && !is_quoted && !has_any(self.before, "type|enter|command|commands|or");
        if !stands_alone || !is_cued || is_heading || is_marked_otherwise {
            None
        } else if ["exit", "quit"].contains(&&*lower) {
            let is_spoken_of =
                has_any(self.before, "type|typing|enter|input|command|commands|or|say|use|select|choose")
                    || has_any(self.after, "to quit|to exit|to leave|to end|to stop");
            is_spoken_of.then(|| Offer::Quit {
                word: self.text.into(),
                is_exact: is_quoted && self.text.chars().any(char::is_lowercase),
            })
        } else {
            let is_spoken_of = has_any(self.before, "type|typing|enter|input|command|commands");
            OTHER_COMMANDS.into_iter().find(|word| *word == lower && is_spoken_of).map(|word| Offer::Other { word })
        }
    }
}

/// Whether two moves have the same verb, and their directions in the same letter case.
pub(crate) fn is_spelt_like(typed: &str, example: &str) -> bool {
    let shape = |line: &str| {
        line.rsplit_once(' ')
            .map(|(verb, way)| (verb.to_owned(), way.chars().take(2).map(char::is_uppercase).collect::<Vec<_>>()))
    };
    words::direction_in(typed).is_some() && shape(typed) == shape(example)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offered(text: &str) -> Vec<String> {
        let mut words: Vec<String> = offers(text).iter().map(|offer| offer.word().to_lowercase()).collect();
        words.dedup();
        words
    }

    #[test]
    fn a_command_needs_a_cue() {
        assert_eq!(offered("Commands: go North, get Item, exit"), ["go", "get", "exit"]);
        assert_eq!(
            offered("Add to Inventory: get 'item name'\nType 'quit' to stop, or \"help\"."),
            ["get", "quit", "help"]
        );
        assert_eq!(offered("Move with go South, go North, go East, go West"), ["go"]);
    }

    #[test]
    fn the_story_offers_nothing() {
        for story in [
            "Find the exit before it is too late, or quit trying.",
            "You can go North, South or East. Collect items to win.",
            "Enter a direction to move north or south. Add item: walk over it",
            "A sign says 'Exit' above the door, and 'help' is scratched on it.",
            "Enter the exit with the map. Inventory: []",
            "N = Go North  S = Go South  E = Go East  W = Go West",
        ] {
            assert_eq!(offered(story), [""; 0], "{story}");
        }
    }
}
