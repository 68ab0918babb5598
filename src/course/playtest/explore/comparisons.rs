//! Finds commands that are neither on the screen nor whole in the source, by asking the program.
//!
//! Nonsense is typed, and the harness tells what each part of it was compared with. Those words take the place of the
//! nonsense, one test after another, until none is left: `Xyzzy Zigzag` becomes `get Zigzag`, and then `get Sword`.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::phrasebook::{distinct, is_phrase};
use super::tree::{NodeId, Tree};
use crate::course::playtest::reply::Comparison;
use crate::course::playtest::wording::{NO_DIRECTION, NO_ITEM, has_nonsense};

const MOST_QUESTIONS: usize = 40;
const MOST_OBJECTS: usize = 3;
const MOST_WORDS: usize = 6;

/// The lines that the program tests for at a node.
pub(super) fn commands(tree: &mut Tree<'_>, from: NodeId) -> Vec<String> {
    let mut questions = VecDeque::from([format!("{NO_ITEM} {NO_DIRECTION}"), NO_ITEM.to_owned()]);
    let (mut asked, mut answered, mut commands) = (FxHashSet::default(), FxHashSet::default(), Vec::new());
    let mut longer = VecDeque::new();
    while let Some(question) = questions.pop_front().or_else(|| longer.pop_front()) {
        if asked.len() >= MOST_QUESTIONS || !asked.insert(question.clone()) {
            continue;
        }
        for comparison in tree.comparisons(from, &question) {
            let lines = with_the_wanted_words(&question, &comparison);
            if lines.is_empty() || !answered.insert((comparison.line, comparison.wanted)) {
                continue;
            }
            for line in lines {
                if has_nonsense(&line) {
                    questions.push_back(line);
                } else {
                    longer.extend((line.split(' ').count() < MOST_WORDS).then(|| format!("{line} {NO_DIRECTION}")));
                    commands.push(line);
                }
            }
        }
    }
    distinct(commands).collect()
}

/// What the program would take after a verb, which may be a placeholder for no item.
pub(super) fn objects(tree: &mut Tree<'_>, from: NodeId, verb: &str) -> Vec<String> {
    let question = format!("{verb}{NO_DIRECTION}");
    let comparisons = tree.comparisons(from, &question);
    let lines = comparisons.iter().filter_map(|it| with_the_wanted_words(&question, it).into_iter().next());
    let has_the_verb = |line: &String| line.to_lowercase().starts_with(&verb.to_lowercase()) && !has_nonsense(line);
    distinct(lines.filter(has_the_verb)).take(MOST_OBJECTS).collect()
}

/// The wanted words stand for all the nonsense that was compared, as in `==`, or for its first word, as in `startswith`.
fn with_the_wanted_words(question: &str, Comparison { part, wanted, .. }: &Comparison) -> Vec<String> {
    let (lower, wanted) = (question.to_ascii_lowercase(), wanted.trim());
    let Some(at) = lower.rfind(part).filter(|_| is_phrase(wanted) && !has_nonsense(wanted)) else { return Vec::new() };
    let start = lower[..at].rfind(' ').map_or(0, |space| space + 1);
    let end = lower[at + part.len()..].find(' ').map_or(lower.len(), |space| at + part.len() + space);
    let Some(nonsense) = question[start..end].split(' ').find(|word| has_nonsense(word)) else { return Vec::new() };
    let in_place_of_all = format!("{}{wanted}{}", &question[..start], &question[end..]);
    distinct([in_place_of_all, question.replacen(nonsense, wanted, 1)]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(question: &str, part: &str, wanted: &str) -> Vec<String> {
        with_the_wanted_words(question, &Comparison { line: 1, part: part.into(), wanted: wanted.into() })
    }

    #[test]
    fn the_wanted_words_take_the_place_of_nonsense() {
        assert_eq!(lines("Xyzzy Zigzag", "xyzzy", "get"), ["get Zigzag"]);
        assert_eq!(lines("Xyzzy Zigzag", "xyz", "get "), ["get Zigzag"]);
        assert_eq!(lines("Xyzzy Zigzag", "xyzzy zigzag", "pull"), ["pull", "pull Zigzag"]);
        assert_eq!(lines("get Zigzag", "zigzag", "Old Lamp"), ["get Old Lamp"]);
        assert_eq!(lines("get Zigzag", "get", "go"), [""; 0]);
    }
}
