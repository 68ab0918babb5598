//! Whether a cavern shows the player's status as the game goes on. It goes by the numbers, so any wording will do.

use rustc_hash::{FxHashMap, FxHashSet};

use super::game::{Game, Turn};
use crate::course::playtest::fault::{Fault, FaultKind, Outcome};
use crate::course::playtest::reply::End;

/// The row, the column, the treasure, the dragons that were met and the points.
const NUMBERS_OF_A_STATUS: usize = 5;
const FEWEST_MOVES: usize = 40;
const HELP: &str =
    "After each move, print where the player is, their treasure, the dragons they have met and their points.";

pub(super) fn check(games: &[Game]) -> Outcome {
    let is_move = |turn: &&Turn| !turn.is_bad && turn.typed.len() == 1 && "wasdWASD".contains(&turn.typed);
    let going_on = games.iter().flat_map(|game| game.turns.split_last().map_or(&[][..], |(_, rest)| rest));
    let moves: Vec<&Turn> = going_on.filter(is_move).collect();
    let Some(example) = games.iter().find(|game| game.turns.iter().filter(is_move).count() > 2) else {
        return Ok(None);
    };
    let transcript = || Game { turns: example.turns.iter().take(3).cloned().collect(), ..example.clone() }.transcript();

    // A line of the status is one that most moves print, whatever its numbers are.
    let mut lines = FxHashMap::<String, (usize, FxHashSet<&str>)>::default();
    for line in moves.iter().flat_map(|turn| turn.reply.lines()).filter(|line| numbers_in(line) > 0) {
        let (times, forms) = lines.entry(line.replace(|c: char| c.is_ascii_digit() || c == '-', "")).or_default();
        *times += 1;
        forms.insert(line);
    }
    let usual: Vec<_> = lines.values().filter(|(times, _)| 10 * times >= 3 * moves.len()).map(|it| &it.1).collect();
    if usual.iter().any(|forms| forms.len() > 2) {
        let most_in = |forms: &&FxHashSet<&str>| forms.iter().map(|line| numbers_in(line)).max().unwrap_or(0);
        if usual.iter().map(most_in).sum::<usize>() < NUMBERS_OF_A_STATUS - 1 {
            let fault = Fault::new("the status has only a few numbers, so a part may be missing", true, transcript());
            return Err(fault.with_help(HELP).of_kind(FaultKind::Advice));
        }
        return Ok(Some("the status is shown as the player moves".into()));
    }
    // A longer reply may be a board that shows the player's place without numbers.
    let short = moves.iter().filter(|turn| turn.reply.lines().filter(|it| !it.trim().is_empty()).count() <= 5).count();
    let has_moved =
        games.iter().any(|game| game.end == End::Exited && game.turns.last().is_some_and(|it| is_move(&it)));
    let is_sure = moves.len() >= FEWEST_MOVES && 2 * short > moves.len() && has_moved;
    let detail = if is_sure { "no status is shown after a move" } else { "no status was recognised after a move" };
    Err(Fault::new(detail, is_sure, transcript()).with_help(HELP))
}

fn numbers_in(line: &str) -> usize {
    line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count()
}
