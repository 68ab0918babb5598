//! What a program's words say: what a prompt asks for, and whether an ending is a win.

use rustc_hash::FxHashSet;

use crate::game::model::Direction;
use crate::text::name_key;

/// Words that no game knows. Neither starts like a direction.
pub(super) const NO_DIRECTION: &str = "Zigzag";
pub(super) const NO_ITEM: &str = "Xyzzy";

pub(super) fn has_nonsense(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    text.contains("zigzag") || text.contains("xyzzy")
}

/// A text as lower-case words, with one space before, between and after them.
pub(super) fn spaced(text: &str) -> String {
    let text = text.replace(['\'', '’'], "");
    let key = if text.is_ascii() { text.to_ascii_lowercase() } else { name_key(&text) };
    let words = key.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.fold(" ".to_owned(), |spaced, word| spaced + word + " ")
}

/// Whether a text has a name in it as whole words. Scripts that put no spaces between words are matched anywhere.
pub(super) fn mentions(text: &str, name: &str) -> bool {
    times_mentioned(text, name) > 0
}

pub(super) fn times_mentioned(text: &str, name: &str) -> usize {
    match spaced(name) {
        _ if !name.contains(|c: char| c.is_ascii_alphanumeric()) => name_key(text).matches(&name_key(name)).count(),
        name => spaced(text).replace(' ', "  ").matches(&format!(" {} ", name.trim().replace(' ', "  "))).count(),
    }
}

pub(super) fn has_any(text: &str, phrases: &str) -> bool {
    let text = spaced(text);
    phrases.split('|').any(|phrase| {
        text.match_indices(phrase)
            .any(|(at, _)| text[..at].ends_with(' ') && text[at + phrase.len()..].starts_with(' '))
    })
}

pub(super) fn asks_for_a_move(prompt: &str) -> bool {
    has_any(prompt, "move|direction|directions|command|action|north|where|way|to do|you do")
}

pub(super) fn is_pause(prompt: &str) -> bool {
    let says_press = has_any(prompt, "press|hit|push|tap") && has_any(prompt, "enter|return|key|anything");
    (says_press || has_any(prompt, "enter to continue|key to continue"))
        && !asks_for_a_move(prompt)
        && !has_any(prompt, "or|type|name")
}

pub(super) fn is_yes_or_no(prompt: &str) -> bool {
    let is_question = has_any(prompt, "would you like to|do you want to|are you ready|do you wish to|will you");
    let is_open = asks_for_a_move(prompt) || has_any(prompt, "what|which|how|who");
    (has_any(prompt, "y|yes") && has_any(prompt, "n|no")) || (is_question && !is_open)
}

pub(super) fn offers_an_item(prompt: &str) -> bool {
    is_yes_or_no(prompt) && has_any(prompt, "pick|pickup|take|grab|get|collect|add|keep") && !asks_for_a_move(prompt)
}

pub(super) fn offers_another_game(prompt: &str) -> bool {
    let is_again = has_any(prompt, "play again|playing again|replay|restart|another game|another round|start over");
    (is_again && !asks_for_a_move(prompt)) || (is_yes_or_no(prompt) && has_any(prompt, "try again|retry|new game"))
}

/// What a program says once a game is over, as in "Type exit to leave".
pub(super) fn shows_the_way_out(prompt: &str) -> bool {
    (has_any(prompt, "type|press|enter") || is_yes_or_no(prompt))
        && has_any(prompt, "exit|quit|leave|close|again|restart")
}

/// A short answer where the prompt shows one, as in `(y/n)`.
pub(super) fn yes_or_no(prompt: &str, is_yes: bool) -> String {
    let (long, short) = if is_yes { ("yes", "y") } else { ("no", "n") };
    let mut words = prompt.split(|c: char| !c.is_alphabetic());
    let shown = words.rfind(|word| word.eq_ignore_ascii_case(long) || word.eq_ignore_ascii_case(short));
    shown.unwrap_or(long).to_owned()
}

/// Answers to try at a question that is no part of the game, likeliest first.
pub(super) fn answers(text: &str, prompt: &str) -> Vec<String> {
    let mut answers = Vec::new();
    if is_yes_or_no(prompt) {
        let yes = yes_or_no(prompt, true);
        answers.extend([yes.clone(), yes.to_lowercase(), yes_or_no(prompt, false), "y".into(), "Yes".into()]);
    }
    let quoted = prompt.split(['\'', '"']).skip(1).step_by(2);
    let listed = prompt.split(['(', '[']).skip(1).filter_map(|rest| rest.split(['/', ',', ')', ']', ' ']).next());
    let words: Vec<&str> = prompt.split_whitespace().collect();
    let told =
        words.windows(3).filter(|it| has_any(it[0], "enter|type|press") && has_any(it[2], "to|or|if")).map(|it| it[1]);
    let offered = words.windows(3).filter(|it| has_any(it[0], "you|to") && words.contains(&"or")).map(|it| it[1]);
    let choices = listed
        .chain(quoted)
        .chain(told)
        .chain(offered)
        .filter(|choice| (1..20).contains(&choice.len()) && !is_about_the_game(choice));
    answers.extend(choices.map(str::to_owned));
    let has_menu = text.lines().any(|line| spaced(line).starts_with(" 1 "));
    let usual = if has_menu && !has_any(prompt, "name") { ["1", "Player"] } else { ["Player", "1"] };
    answers.extend(usual.into_iter().chain(["start", "yes", "play", ""]).map(str::to_owned));
    let mut seen = FxHashSet::default();
    answers.retain(|answer| seen.insert(answer.clone()));
    answers
}

pub(super) fn is_refusal(line: &str) -> bool {
    has_any(line, "invalid|try again|not a valid|not valid|cant|cannot|dont understand|dont see|not here|unknown")
}

pub(super) fn is_quitting(line: &str) -> bool {
    has_any(line, "quit|exit|q|x|give up|surrender")
        || [" end ", " stop ", " leave ", " end game "].contains(&&*spaced(line))
}

/// A command about the game, such as `save`, and not one that is played in it.
pub(super) fn is_about_the_game(command: &str) -> bool {
    is_quitting(command) || has_any(command, "stop|end|restart|save|load|undo")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tone {
    Won,
    Lost,
    Unclear,
}

const WINNING_WORDS: &str = "you win|you won|have won|youve won|congratulations|congrats|victory|victorious|winner|\
    you escaped|player wins|mission accomplished|you defeated|you have defeated|youve defeated";
const LOSING_WORDS: &str = "you lose|you loose|you lost|have lost|youve lost|you died|you die|have died|youve died|you are dead|\
    youre dead|player dies|you failed|have failed|you have been defeated|youve been defeated|you are defeated|you were defeated|\
    you have been killed|youve been killed|you were killed|killed you|kills you|defeats you|defeated you|mission failed|\
    better luck|try again|nom nom";

/// "Game over" counts for little, because many programs print it after a win too.
pub(super) fn tone(text: &str) -> Tone {
    match (has_any(text, WINNING_WORDS), has_losing_words(text)) {
        (true, false) => Tone::Won,
        (false, true) => Tone::Lost,
        _ => Tone::Unclear,
    }
}

/// "You lost a shoe" is no loss, and "you lost the game" is.
fn has_losing_words(text: &str) -> bool {
    let is_about_a_thing =
        |sentence| has_any(sentence, "lost a|lost an|lost some|lost one|lose a|lose an|lose some|lose one");
    text.split(['\n', '.', '!', ',']).any(|clause| has_any(clause, LOSING_WORDS) && !is_about_a_thing(clause))
}

/// What villains do to the player. By itself it tells no loss, since a winner may be spared it.
pub(super) fn tells_of_harm(line: &str) -> bool {
    let harms = "eats you|ate you|devours you|devoured you|catches you|caught you|crushes you|got you|gets you|\
        you are eaten|you were eaten|you have been eaten|you are caught|you were caught|you have been caught";
    has_any(line, harms) && !has_any(line, "if|before|unless|never|almost|nearly")
}

/// Whether some line says that the game has ended, and is not a rule about how it might.
pub(super) fn tells_of_an_ending(text: &str) -> bool {
    let is_a_rule =
        |line| has_any(line, "if|or|before|unless|otherwise|must|will|youll|to win|until|when|once|try again");
    let tells = |line| has_any(line, "game over|gameover") || has_any(line, WINNING_WORDS) || has_losing_words(line);
    text.split(['\n', '.', '!']).any(|sentence| tells(sentence) && !is_a_rule(sentence))
}

/// Leaves out of a line all that changes from turn to turn: names, directions and numbers.
pub(super) struct Mask(FxHashSet<String>);

impl Mask {
    pub fn new<'n>(names: impl IntoIterator<Item = &'n str>) -> Self {
        let names =
            names.into_iter().chain(Direction::NAMES).chain(Direction::SHORT_NAMES).chain([NO_DIRECTION, NO_ITEM]);
        Self(names.flat_map(|name| spaced(name).split(' ').map(str::to_owned).collect::<Vec<_>>()).collect())
    }

    pub fn line(&self, line: &str) -> String {
        let is_kept = |word: &&str| !self.0.contains(*word) && !word.chars().all(char::is_numeric);
        spaced(line).split(' ').filter(is_kept).collect::<Vec<_>>().join(" ")
    }

    /// Each line with anything left of it, masked and whole.
    pub fn lines<'t>(&self, text: &'t str) -> impl Iterator<Item = (String, &'t str)> {
        text.lines().map(|line| (self.line(line), line)).filter(|(masked, _)| !masked.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_mentioned_only_as_whole_words() {
        assert_eq!(times_mentioned("Bag: ['Old Key', 'old key'], a keyhole", "Old Key"), 2);
        assert_eq!(times_mentioned("rope rope", "Rope"), 2);
        assert!(!mentions("a keyhole", "Key"));
        assert!(mentions("你在大厅里", "大厅"));
    }

    #[test]
    fn prompts_are_told_apart() {
        assert!(is_pause("Press <Enter> to begin...") && !is_pause("Type your move and press Enter:"));
        assert!(offers_an_item("Pick up the Rope? (Y/N)") && !offers_an_item("What do you want to get?"));
        assert!(offers_another_game("Try again? y/n") && !offers_another_game("Invalid move, try again:"));
        assert_eq!(yes_or_no("Take it? (Y/N)", false), "N");
        assert_eq!(answers("", "Choose your class (Mage/Warrior):")[0], "Mage");
    }
}
