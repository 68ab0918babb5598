//! Cuts turns out of a game for as long as it still shows the same thing. The seed is fixed, so a replay is the same
//! game.

use super::diagnosis::Trouble;
use super::game::{Built, Game, Turn};
use super::menu;
use crate::course::playtest::reply::End;
use crate::formats::code::Language;

const MOST_REPLAYS: usize = 60;
/// Java takes far longer to start than a turn does.
const MOST_JAVA_REPLAYS: usize = 16;
const MOST_TURNS: usize = 3_000;

/// A shorter game with the same trouble on the same line.
pub(super) fn fault(built: &Built<'_>, game: &Game, trouble: &Trouble, is_late: &dyn Fn() -> bool) -> Option<Game> {
    // Each replay of these would use up a whole cap.
    if matches!(game.end, End::Stuck | End::TimedOut | End::OutOfMemory) {
        return None;
    }
    let is_same = |other: &Game| {
        Trouble::of(other, built).is_some_and(|it| it.place == trouble.place && it.check(other) == trouble.check(game))
    };
    shortest(built, game, &is_same, is_late)
}

pub(super) fn shortest(
    built: &Built<'_>,
    game: &Game,
    shows_it: &dyn Fn(&Game) -> bool,
    is_late: &dyn Fn() -> bool,
) -> Option<Game> {
    let is_java = built.code.language == Language::Java;
    let (mut replays, mut turns) = (if is_java { MOST_JAVA_REPLAYS } else { MOST_REPLAYS }, MOST_TURNS);
    let mut best = game.clone();
    let mut attempt = |best: &mut Game, kept: Vec<Turn>| -> Option<bool> {
        if kept.len() >= best.turns.len() {
            return Some(false);
        }
        (replays, turns) = (replays.checked_sub(1).filter(|_| !is_late())?, turns.checked_sub(kept.len())?);
        let shorter = replay(built, game.seed, kept).filter(shows_it);
        Some(shorter.map(|shorter| *best = shorter).is_some())
    };
    let mut search = || -> Option<()> {
        // Most faults need only the last answer, at the first prompt of its kind.
        let last = best.turns.last()?.clone();
        let good: Vec<Turn> = best.turns[..best.turns.len() - 1].iter().filter(|it| !it.is_bad).cloned().collect();
        for length in [0, 1, 2, good.len()].into_iter().filter(|&length| length <= good.len()) {
            if attempt(&mut best, good[..length].iter().chain([&last]).cloned().collect())? {
                break;
            }
        }
        let mut chunk = best.turns.len().div_ceil(2);
        while chunk > 0 {
            let mut at = 0;
            while at + chunk < best.turns.len() {
                let kept = best.turns[..at].iter().chain(&best.turns[at + chunk..]).cloned().collect();
                at += if attempt(&mut best, kept)? { 0 } else { chunk };
            }
            chunk = if chunk == 1 { 0 } else { chunk.div_ceil(2) };
        }
        Some(())
    };
    search();
    (best.turns.len() < game.turns.len()).then_some(best)
}

/// A choice that is no longer on the menu is left out, so that valid play stays valid.
fn replay(built: &Built<'_>, seed: usize, turns: Vec<Turn>) -> Option<Game> {
    let mut running = built.start(seed).ok()?;
    for turn in turns {
        let choices = menu::choices(running.game.screen());
        let is_gone = turn.is_offered && !choices.is_empty() && choices.iter().all(|it| it.key != turn.typed);
        if running.is_waiting() && !is_gone {
            running.take(turn);
        }
    }
    Some(running.game)
}
