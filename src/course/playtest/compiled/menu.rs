//! The choices that a program shows, in whatever form its author wrote them.

use crate::course::playtest::wording::{has_any, is_pause, is_yes_or_no, spaced, yes_or_no};

/// A menu is among the last lines before the prompt.
const LINES: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Choice {
    pub key: String,
    /// The words beside it, if there are any.
    pub label: String,
}

impl Choice {
    pub fn bare(key: impl Into<String>) -> Self {
        Self { key: key.into(), label: String::new() }
    }

    /// "Exit the cellar" is a move, and "Exit" is not.
    pub fn is_quitting(&self) -> bool {
        let is_short = spaced(&self.label).split_whitespace().count() == 1 || has_any(&self.label, "game|program");
        has_any(&self.label, "quit|give up") || (is_short && has_any(&self.label, "exit|end|leave"))
    }
}

pub(super) fn last_line(screen: &str) -> &str {
    screen.lines().rfind(|line| line.contains(char::is_alphanumeric)).unwrap_or_default()
}

pub(super) fn choices(screen: &str) -> Vec<Choice> {
    let lines: Vec<&str> = screen.lines().filter(|line| !line.trim().is_empty()).collect();
    let (lines, prompt) = (&lines[lines.len().saturating_sub(LINES)..], last_line(screen));
    let mut found: Vec<Choice> = Vec::new();
    for line in lines {
        add_labelled(line, &mut found);
    }
    let mut own = Vec::new();
    add_labelled(prompt, &mut own);
    let pauses = is_pause(prompt) || (has_any(prompt, "any key|press enter|hit enter") && !has_any(prompt, "then|and"));
    if own.is_empty() && pauses {
        return vec![Choice::bare("")];
    }
    let listed = prompt.split(' ').find_map(listed_keys);
    if let Some(keys) = listed.or_else(|| range(prompt).filter(|_| own.is_empty())).filter(|_| own.len() < 2) {
        let with_label = |key: String| found.iter().find(|it| it.key == key).cloned().unwrap_or(Choice::bare(key));
        return keys.into_iter().map(with_label).collect();
    }
    if own.is_empty() && has_any(prompt, "4 digit|4 digits|four digit|four digits") {
        return vec![Choice::bare("1234")];
    }
    if found.is_empty() && is_yes_or_no(prompt) {
        let answers = [true, false].map(|is_yes| yes_or_no(prompt, is_yes));
        return answers.into_iter().chain(["y".into(), "n".into()]).map(Choice::bare).collect();
    }
    let shows_keys = |line: &&str| has_any(line, "wasd") || ["w", "a", "s", "d"].iter().all(|key| has_any(line, key));
    if lines.iter().any(shows_keys) {
        let missing =
            ["w", "a", "s", "d"].into_iter().filter(|key| found.iter().all(|it| !it.key.eq_ignore_ascii_case(key)));
        found.extend(missing.map(Choice::bare).collect::<Vec<_>>());
    }
    found
}

/// Adds choices such as `1. North`, `(N)orth`, `w - up` and `Press 2 to quit`. A key that comes again starts a new menu.
fn add_labelled(line: &str, found: &mut Vec<Choice>) {
    let words: Vec<&str> = line.split_whitespace().skip_while(|word| !word.contains(char::is_alphanumeric)).collect();
    let mut keys: Vec<(usize, &str, &str)> = Vec::new();
    for at in 0..words.len() {
        let last = keys.last().map(|it| it.1).or(found.last().map(|it| it.key.as_str()));
        let next = last.and_then(|key| key.parse::<u32>().ok()).map_or(1, |number| number + 1).to_string();
        keys.extend(key_at(&words, at, &next).map(|(key, rest)| (at, key, rest)));
    }
    for (index, &(at, key, rest)) in keys.iter().enumerate() {
        let end = keys.get(index + 1).map_or(words.len(), |next| next.0);
        let opening = if rest.is_empty() || key.starts_with(|c: char| c.is_ascii_digit()) { "" } else { key };
        let label = format!("{opening}{rest} {}", words[at + 1..end].join(" "));
        let label = spaced(&label).trim().trim_start_matches("to ").trim_start_matches("for ").to_owned();
        if label.chars().filter(|c| c.is_alphabetic()).count() >= 2 {
            if found.iter().any(|it| it.key == key) {
                found.clear();
            }
            found.push(Choice { key: key.into(), label });
        }
    }
}

/// The key that a word shows, and what follows it in that word. `next` is the number that the menu has come to.
fn key_at<'w>(words: &[&'w str], at: usize, next: &str) -> Option<(&'w str, &'w str)> {
    let word = words[at].trim_start_matches(['*', '|', '#', '>']);
    let inner = word.trim_start_matches(['(', '[', '<', '\'', '"']);
    let (key, after) = inner.split_at(inner.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(inner.len()));
    let is_number = (1..=2).contains(&key.len()) && key.parse::<u8>().is_ok();
    let rest = after.trim_start_matches(|c: char| !c.is_alphanumeric());
    if !(is_number || key.len() == 1) || rest.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let before = at.checked_sub(1).map(|at| words[at]);
    let is_told = before.is_none_or(|it| it.ends_with(',') || has_any(it, "press|enter|type|hit|or|choose|select"));
    let follows = words.get(at + 1).copied().unwrap_or_default();
    let is_range = words.get(at + 2).is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()));
    let is_key = match after.chars().next() {
        Some(')' | ']' | '>' | '\'' | '"') if inner.len() < word.len() => true,
        Some(')' | ':') => is_told || key == next,
        Some('.' | '-' | '=') => key == next || (before.is_none() && (is_number || rest.is_empty())),
        Some(_) => false,
        None if ["-", "--", "=", ":", "->", "to", "for", "if"].contains(&follows) => {
            (is_told || key == next) && !is_range && (key != "I" || follows != "if")
        }
        None => before.is_none() && key == next && words.len() <= 5,
    };
    is_key.then_some((key, rest))
}

/// As in `(y/n)` and `w,a,s,d`.
fn listed_keys(word: &str) -> Option<Vec<String>> {
    let parts: Vec<&str> = word.trim_matches(|c: char| !c.is_alphanumeric()).split(['/', ',']).collect();
    let is_key = |it: &&str| it.len() == 1 || it.eq_ignore_ascii_case("yes") || it.eq_ignore_ascii_case("no");
    let is_fraction = parts.len() == 2 && parts.iter().all(|it| it.parse::<u8>().is_ok());
    (parts.len() > 1 && parts.iter().all(is_key) && !is_fraction).then(|| parts.into_iter().map(Into::into).collect())
}

/// As in `(1-4)` and `between 1 and 100`. A wide range gives its two ends and its middle.
fn range(prompt: &str) -> Option<Vec<String>> {
    let text = spaced(&prompt.replace('-', " to "));
    let words: Vec<&str> = text.split_whitespace().collect();
    let (low, high) = words.windows(3).rev().find_map(|it| {
        let ends: (u32, u32) = (it[0].parse().ok()?, it[2].parse().ok()?);
        (["to", "and", "through", "or"].contains(&it[1]) && ends.0 < ends.1).then_some(ends)
    })?;
    let numbers = if high - low < 20 { (low..=high).collect() } else { vec![low, low.midpoint(high), high] };
    Some(numbers.iter().map(u32::to_string).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn menus_are_read_in_the_forms_that_students_write() {
        for (screen, keys) in [
            ("You have 25 steps.\n1. Up\n2) Down\n 3 - Left\n[4] Right\n5:Look\n> ", "1 2 3 4 5"),
            ("Bag:\n1. Rope\n2. Key\n3. Map\n* 1.Go on *\n* 2.Quit *", "1 2"),
            ("Press 1 to play, 2 to quit", "1 2"),
            ("(N)orth, (S)outh or [q] quit?", "N S q"),
            ("Health 3/5 at (4, 1)\nMove (w up, s down, a right, d left): ", "w a s d"),
            ("1. Play\n2. Quit\nOpen the door? (y/n)", "y n"),
            ("Pick a door (1-3): ", "1 2 3"),
            ("Guess the number, from 1000 to 9999: ", "1000 5499 9999"),
            ("Guess the 4-digit number: ", "1234"),
            ("1. Play\n2. Quit\nPress Enter to continue.", ""),
        ] {
            let found: Vec<String> = choices(screen).into_iter().map(|it| it.key).collect();
            assert_eq!(found.join(" "), keys, "{screen}");
        }
        assert_eq!(choices("[ ][X][ ]\nI see 2 rats. It's a trap. What is your name?"), []);
    }

    #[test]
    fn leaving_a_room_is_not_quitting() {
        let menu = choices("1. Exit the cellar\n2. Exit\n3. Leave the game\n(Q)uit");
        assert_eq!(menu.iter().map(Choice::is_quitting).collect::<Vec<_>>(), [false, true, true, true]);
    }
}
