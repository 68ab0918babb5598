//! Corrections that look like typos, but could change the game. They are offered, and never made without asking.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::Reading;
use crate::diagnostic::{Fix, Rule};
use crate::game::model::{ExitOrigin, Span, World};
use crate::text::name_key;

/// The words and proper names in SCOWL's American and British lists of size 50, as Debian's `wamerican` and `wbritish`
/// 2020.12.07 have them. `LICENSE` says which are left out.
static WORDS: LazyLock<FxHashSet<&str>> =
    LazyLock::new(|| include_str!("words.txt").split_ascii_whitespace().collect());

pub(super) fn make_risky_fixes_suggestions(reading: &mut Reading) {
    if reading.diagnostics.iter().all(|fault| fault.proposal.is_none()) {
        return;
    }
    let (source, world) = (&reading.source, reading.draft.as_ref().and_then(|draft| draft.world()));
    let doubled = world.map(doubled_exits).unwrap_or_default();
    let rooms = world.into_iter().flat_map(|world| world.rooms.iter());
    let rooms: FxHashMap<&str, Span> = rooms.map(|room| (source.slice(room.span), room.span)).collect();
    let is_doubled = |name: Span| {
        let before = &doubled[..doubled.partition_point(|exit| exit.start <= name.start)];
        before.last().is_some_and(|exit| name.start < exit.end)
    };
    for fault in &mut reading.diagnostics {
        let Some(fix) = fault.proposal.as_mut().filter(|_| fault.rule != Rule::SYNTAX) else { continue };
        let is_name = matches!(fault.rule, Rule::UNKNOWN_ROOM | Rule::UNKNOWN_NAME);
        let swaps_words = fix.edits.iter().any(|it| replaces_a_word(source.slice(it.span), &it.text, is_name));
        let is_room = fault.rule == Rule::UNKNOWN_ROOM;
        let doubles_an_exit = is_room && is_doubled(fault.span);
        if is_room
            && fix.sure
            && swaps_words
            && !doubles_an_exit
            && let [edit] = &fix.edits[..]
            && let Some(&declared) = rooms.get(&*edit.text)
            && !replaces_a_word(&edit.text, source.slice(edit.span), true)
        {
            let (typed, name) = (source.slice(edit.span), source.slice(declared));
            fault.help += " If the typo is in that room's own name, correct it there.";
            fault.related.push((declared, "this name may have the typo".into()));
            **fix = Fix::replace(format!("rename the room `{name}` to `{typed}`"), declared, typed, false);
            continue;
        }
        fix.sure &= !swaps_words && !doubles_an_exit;
        if is_name && !fix.sure && fault.help.ends_with('?') {
            fault.help += " If not, the design still lacks it, so add it.";
        }
    }
}

/// The exits that lead back into their own room, or to the same room as another of its exits, in the order of the
/// source. A draft has each mistyped exit as it would be once corrected.
fn doubled_exits(world: &World) -> Vec<Span> {
    let doubled = world.exits().filter(|&(from, exit)| {
        let alike = world.rooms[from].exits.iter().filter(|other| other.to == exit.to);
        exit.origin != ExitOrigin::Supplied && (exit.to == from || alike.count() > 1)
    });
    let mut spans: Vec<Span> = doubled.map(|(_, exit)| exit.span).collect();
    spans.sort();
    spans
}

/// Whether a real word would be replaced by another word, as `Cave` by `Nave`. A plural, an accent or a space makes no
/// other word. A key such as `eats` is no thing that is yet to be written, so there the order of letters does not either.
fn replaces_a_word(typed: &str, meant: &str, is_name: bool) -> bool {
    let (typed, meant) = (words(typed), words(meant));
    let letters = |word: &str| {
        let mut letters = word.as_bytes().to_vec();
        letters.sort_unstable();
        letters
    };
    let is_alike = |one: &str, other: &str| {
        one.trim_end_matches('s') == other.trim_end_matches('s') || (!is_name && letters(one) == letters(other))
    };
    let is_real = |word: &str| WORDS.contains(word) || word.strip_suffix('s').is_some_and(|stem| WORDS.contains(stem));
    typed.concat() != meant.concat()
        && typed.iter().any(|word| !meant.iter().any(|other| is_alike(word, other)) && is_real(word))
}

/// In small letters, with no accents or punctuation.
fn words(text: &str) -> Vec<String> {
    let plain = |word: &str| word.nfd().filter(|c| c.is_alphanumeric()).collect();
    name_key(text).split([' ', '-', '_']).map(plain).collect()
}

#[cfg(test)]
mod tests {
    use super::replaces_a_word;

    #[test]
    fn a_real_word_is_told_from_a_typo() {
        for (typed, meant) in [
            ("Cave", "Nave"),
            ("Old Tower", "Old Bower"),
            ("Dairy", "Diary"),
            ("Stables", "Tables"),
            ("Iraq", "Iran"),
            ("Tim's Room", "Tom's Room"),
            ("Inspiration", "Inspection"),
        ] {
            assert!(replaces_a_word(typed, meant, true), "{typed}");
        }
        for (typed, meant) in [
            ("Libary", "Library"),
            ("Cafe", "Café"),
            ("Gardens", "Garden"),
            ("Bath room", "Bathroom"),
            ("Kings Hall", "\"King's Hall\""),
            ("Rom number 1", "Room number 1"),
        ] {
            assert!(!replaces_a_word(typed, meant, true), "{typed}");
        }
        assert!(!replaces_a_word("eats", "east", false) && replaces_a_word("forth", "north", false));
    }
}
