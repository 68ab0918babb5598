//! Whether the games came to an end, and the shortest that seems to have been won.

use rustc_hash::FxHashSet;

use super::diagnosis::place_in;
use super::game::{Built, Game, Turn};
use super::player::is_refused;
use super::{menu, shrink};
use crate::course::playtest::fault::{Fault, Outcome};
use crate::course::playtest::reply::End;
use crate::course::playtest::wording::{Tone, offers_another_game, tells_of_an_ending, tone};
use crate::formats::code::Code;
use crate::text::count;

/// Leaving from the opening menu takes fewer, and shows nothing about the game.
const FEWEST_TURNS: usize = 3;
/// Far more moves than any time limit allows.
const ENDLESS: usize = 1_500;

/// Whether it came to an end that the player did not ask for: it exited, or it told of an ending and went back to a menu.
pub(super) fn was_played_out(game: &Game) -> bool {
    let opening = menu::choices(&game.opening);
    let is_over = |reply: &str| {
        let choices = menu::choices(reply);
        let is_back = choices.len() < 4 && choices.iter().any(menu::Choice::is_quitting) && choices == opening;
        offers_another_game(reply)
            || (is_back && !is_refused(reply) && (tells_of_an_ending(reply) || has_moved_on(game)))
    };
    let has_quit = game.turns.iter().rev().take(FEWEST_TURNS).any(|turn| turn.is_quitting);
    let has_exited = game.end == End::Exited && game.turns.len() >= FEWEST_TURNS && !has_quit;
    has_exited || game.turns.iter().skip(FEWEST_TURNS).any(|turn| !turn.is_quitting && is_over(&turn.reply))
}

/// Whether some stretch of the game was spent away from its opening menu.
fn has_moved_on(game: &Game) -> bool {
    let opening = menu::choices(&game.opening);
    game.turns.split(|turn| menu::choices(&turn.reply) == opening).any(|away| away.len() > 2 * FEWEST_TURNS)
}

/// `has_faults` tells that games were cut short by something that another check reports.
pub(super) fn check(built: &Built<'_>, games: &[Game], has_faults: bool) -> Outcome {
    let played_out = games.iter().filter(|game| was_played_out(game)).count();
    if played_out > 0 {
        return Ok(Some(format!("{played_out} of {} came to an end", count(games.len(), "game"))));
    }
    if games.iter().any(|game| game.end == End::Exited && game.turns.len() >= FEWEST_TURNS) {
        return Ok(Some("the player can quit, but no game ended by itself, so no time limit was seen".into()));
    }
    let Some(longest) = games.iter().max_by_key(|game| game.turns.len()).filter(|_| !has_faults) else {
        return Ok(None);
    };
    // It is sure only where each prompt was understood, and nothing new had come up for a long time.
    let understood = longest.turns.iter().filter(|turn| turn.is_offered && !turn.reply.trim().is_empty()).count();
    let accepted = longest.turns.iter().filter(|turn| !is_refused(&turn.reply)).count();
    let others = games.iter().filter(|game| game.seed != longest.seed).flat_map(|game| &game.turns);
    let (early, late) = longest.turns.split_at(longest.turns.len() / 2);
    let known: FxHashSet<String> = early.iter().chain(others).flat_map(|it| it.reply.lines()).map(plain).collect();
    let has_news = late.iter().flat_map(|it| it.reply.lines()).any(|line| !known.contains(&plain(line)));
    let is_small = built.code.cavern().radius <= 3;
    let is_long = understood >= ENDLESS && 2 * accepted >= ENDLESS;
    let is_sure = is_long && !has_news && is_small && !counts_down(longest) && !has_unseen_part(built.code, games);

    let turns = count(longest.turns.len(), "turn");
    let detail = if is_sure {
        format!("the game never ends: it still asked for more after {turns}, with nothing new to see")
    } else {
        format!("no game came to an end, and the longest had {turns}. The playtest may have lost its way")
    };
    let (earlier, last) = longest.turns.split_at(longest.turns.len().saturating_sub(FEWEST_TURNS));
    let opening = earlier.last().map_or(&longest.opening, |turn| &turn.reply).clone();
    let close = Game { opening, turns: last.to_vec(), ..Game::default() };
    let fault =
        Fault::new(detail, is_sure, format!("  [{}]\n{}", count(earlier.len(), "earlier turn"), close.transcript()));
    let help = "Leave the main loop when the player has won or lost, or has run out of time.";
    let calls = || longest.report.lines().rev().filter_map(|line| place_in(line, built.code));
    Err(fault.with_help(help).within(calls().find_map(|call| loop_around(built.code, call)).or(calls().next())))
}

fn plain(text: &str) -> String {
    text.chars().filter(|c| c.is_alphabetic()).collect()
}

/// Whether the source has a menu, or half of its text, that no game showed. A puzzle may stand in the way.
fn has_unseen_part(code: &Code, games: &[Game]) -> bool {
    let screens = games.iter().flat_map(|game| game.turns.iter().map(|turn| &turn.reply).chain([&game.opening]));
    let lines: FxHashSet<String> = screens.flat_map(|screen| screen.lines()).map(plain).collect();
    let texts = code.all("string_literal").filter(|(_, it)| !it.ancestors().any(|up| up.kind() == "preproc_include"));
    let texts: Vec<String> =
        texts.map(|(_, it)| it.text().trim_matches('"').replace("\\n", "\n").replace("\\t", " ")).collect();
    let written: Vec<&str> = texts.iter().flat_map(|text| text.lines()).filter(|line| plain(line).len() >= 5).collect();
    let is_unseen = |text: &&&str| {
        let letters = plain(text);
        !lines.iter().any(|line| line.contains(&letters))
    };
    let unseen: Vec<&&str> = written.iter().filter(is_unseen).collect();
    2 * unseen.len() > written.len() || unseen.iter().any(|text| !menu::choices(text).is_empty())
}

/// The first line of the outermost loop that a line stands in.
fn loop_around(code: &Code, (file, line): (usize, u32)) -> Option<(usize, u32)> {
    let own = &code.files[file];
    let loops = ["while_statement", "do_statement", "for_statement"].into_iter().flat_map(|kind| own.tree.all(kind));
    let lines = loops.map(|it| [it.span().start, it.span().end].map(|at| own.source.line_of(at) as u32));
    lines.filter(|[first, last]| (first..=last).contains(&&line)).map(|[first, _]| (file, first)).min()
}

/// Whether some number on the screen has moved one way all through the game, as a long time limit would.
fn counts_down(game: &Game) -> bool {
    let largest = |turns: &[Turn]| {
        let words = turns.iter().flat_map(|turn| turn.reply.split(|c: char| !c.is_ascii_digit() && c != '-'));
        words.filter_map(|word| word.parse::<i64>().ok()).max()
    };
    let stretches: Vec<_> = game.turns.chunks(game.turns.len().div_ceil(4).max(1)).map(largest).collect();
    stretches.len() > 1 && stretches.windows(2).all(|pair| pair[1] < pair[0])
}

/// Words can mislead, so this is only ever shown to a person.
pub(super) fn shortest_win(built: &Built<'_>, games: &[Game], is_late: &dyn Fn() -> bool) -> Option<String> {
    let up_to_the_win = |game: &Game| {
        let is_win = |reply: &str| tone(reply) == Tone::Won && tells_of_an_ending(reply);
        let is_last = |at: usize| game.end != End::Waiting && at + 2 >= game.turns.len();
        let mut wins = game.turns.iter().enumerate().filter(|(_, turn)| !turn.is_quitting && is_win(&turn.reply));
        let (at, _) = wins.find(|&(at, turn)| is_last(at) || offers_another_game(&turn.reply))?;
        Some(Game { turns: game.turns[..=at].to_vec(), ..game.clone() })
    };
    let won = games.iter().filter_map(up_to_the_win).min_by_key(|game| game.turns.len())?;
    let shorter = shrink::shortest(built, &won, &|game| up_to_the_win(game).is_some(), is_late);
    Some(shorter.as_ref().unwrap_or(&won).transcript())
}
