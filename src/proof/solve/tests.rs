//! Every fast path and reduction, held equal to a plain search of the engine on seeded random designs.

use proptest::prelude::*;

use super::Wanted;
use super::search::{DiceModel, Search, SlotAnalysis};
use super::win::WinSearch;
use super::{Answer, Budget, Path, Solved, dead_end};
use crate::game::engine::{Command, Game, Silent, State, Status, Stream};
use crate::game::model::World;
use crate::testing::brute::Brute;
use crate::testing::{self, config, random};

fn replay(game: &Game<'_>, path: &Path) -> State {
    let (mut state, mut dice) = (game.start(), path.scripted_dice());
    for &command in &path.commands {
        game.play(&mut state, command, &mut dice, &mut Silent).unwrap();
    }
    state
}

fn wins(game: &Game<'_>, commands: &[Command], mut stream: Stream) -> bool {
    let mut state = game.start();
    commands.iter().all(|&command| game.play(&mut state, command, &mut stream, &mut Silent).is_ok())
        && state.status == Status::Won
}

fn assert_verdict_is_right(yaml: &str) {
    let world = testing::world(yaml);
    let games: Vec<Game<'_>> = world.draws().map(|draw| Game::new(&world, draw)).collect();
    let Some(truths) = games.iter().map(Brute::of).collect::<Option<Vec<_>>>() else { return };
    let verdict = super::verdict(&world, &mut Budget::default());
    let winnable = truths.iter().all(|truth| truth.shortest_win.is_some());
    assert_eq!(verdict.winnable, if winnable { Answer::Yes } else { Answer::No }, "{yaml}");
    if winnable {
        let nearest = truths.iter().filter_map(|truth| truth.nearest_dead_end).min();
        assert_eq!(verdict.dead_ends, Some(if nearest.is_some() { Answer::Yes } else { Answer::No }), "{yaml}");
        assert_eq!(verdict.dead_end.as_ref().map(|(_, path)| path.commands.len()), nearest, "{yaml}");
    }
    if let Some((draw, path)) = verdict.dead_end {
        let index = games.iter().position(|game| game.draw == draw).unwrap();
        assert!(truths[index].is_dead_end(&replay(&games[index], &path)), "{yaml}");
    }
}

fn assert_solution_is_shortest(yaml: &str, seed: u64) {
    let world = testing::world(yaml);
    let (game, stream) = Game::deal(&world, seed);
    let Some(truth) = testing::brute::shortest_seeded_win(&game, &stream) else { return };
    match super::shortest_win(&game, &game.start(), &stream, &mut Budget::default()) {
        Solved::Won(solution) => {
            assert!(wins(&game, &solution.commands, stream), "{yaml}");
            assert_eq!((Some(solution.commands.len()), solution.optimal), (truth, true), "{yaml}");
        }
        other => assert_eq!((other, truth), (Solved::Unwinnable, None), "{yaml}"),
    }
}

/// Runs a check on each draw that is small enough for brute force.
fn for_each_game(world: &World, check: impl Fn(&Game<'_>, &SlotAnalysis, &Brute)) {
    for game in world.draws().map(|draw| Game::new(world, draw)) {
        Brute::of(&game).inspect(|truth| check(&game, &SlotAnalysis::of(&game), truth));
    }
}

/// A method that may give up must still never claim too much.
fn assert_hunt_is_sound(yaml: &str, method: impl Fn(&mut WinSearch<'_, '_>), must_win_without_limits: bool) {
    let world = testing::world(yaml);
    for_each_game(&world, |game, analysis, truth| {
        let start = game.start();
        let mut win_search = WinSearch::new(Search::for_wins(game, analysis, DiceModel::Any), &start, Wanted::Shortest);
        method(&mut win_search);
        match (win_search.result(), truth.shortest_win) {
            (Solved::Won(found), Some(turns)) => {
                assert!((found.lower_bound as usize..=found.commands.len()).contains(&turns), "{yaml}");
            }
            (Solved::Unknown { lower_bound }, turns) => {
                assert!(turns.is_none_or(|turns| lower_bound as usize <= turns), "{yaml}");
                let has_limits =
                    world.limits.turns.is_some() || world.counters.iter().any(crate::game::model::Counter::is_clock);
                assert!(has_limits || !must_win_without_limits, "{yaml}");
            }
            (result, turns) => assert_eq!((result, turns), (Solved::Unwinnable, None), "{yaml}"),
        }
    });
}

fn assert_diagrams_find_dead_ends(yaml: &str) {
    for_each_game(&testing::world(yaml), |game, analysis, truth| {
        if truth.shortest_win.is_some() {
            let found = dead_end::by_sets(game, analysis, &mut Budget::default()).unwrap();
            assert_eq!(found.map(|path| path.commands.len()), truth.nearest_dead_end, "{yaml}");
        }
    });
}

fn pitch_with_copies(seed: u64) -> String {
    random::with_copies(&random::pitch(seed), seed)
}

fn quest_with_copies(seed: u64) -> String {
    random::with_copies(&random::quest(seed), seed)
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn the_graph_verdict_of_a_plain_pitch_equals_brute_force(seed: u64) {
        assert_verdict_is_right(&random::pitch(seed));
    }

    #[test]
    fn the_route_of_a_plain_pitch_is_shortest_and_wins(seed: u64) {
        assert_solution_is_shortest(&random::pitch(seed), 0);
    }

    #[test]
    fn the_verdict_of_a_quest_equals_brute_force(seed: u64) {
        assert_verdict_is_right(&random::quest(seed));
    }

    #[test]
    fn the_solution_of_a_dealt_quest_is_shortest_and_wins(seed: u64) {
        assert_solution_is_shortest(&random::quest(seed), seed);
    }

    #[test]
    fn decision_diagrams_find_the_dead_ends_that_brute_force_does(seed: u64) {
        assert_diagrams_find_dead_ends(&random::quest(seed));
    }

    #[test]
    fn the_guided_search_decides_what_has_no_limits(seed: u64) {
        assert_hunt_is_sound(&random::quest(seed), |win_search| win_search.guided(&mut Budget::default()), true);
    }

    #[test]
    fn a_greedy_win_is_a_real_one(seed: u64) {
        assert_hunt_is_sound(&random::quest(seed), |win_search| win_search.greedy(&mut Budget::default()), false);
    }

    #[test]
    fn forgetting_where_items_were_dropped_gives_true_bounds(seed: u64) {
        assert_hunt_is_sound(&random::quest(seed), |win_search| win_search.without_drop_places(&mut Budget::default()), false);
    }

    #[test]
    fn leaving_out_hopeless_states_keeps_the_shortest_seeded_win(seed: u64) {
        let world = testing::world(&random::quest(seed));
        let (game, stream) = Game::deal(&world, seed);
        if let Some(truth) = testing::brute::shortest_seeded_win(&game, &stream).filter(|_| world.has_dice()) {
            let (analysis, start) = (SlotAnalysis::of(&game), game.start());
            let mut win_search = WinSearch::new(Search::for_wins(&game, &analysis, DiceModel::Seeded(&stream)), &start, Wanted::Shortest);
            win_search.past_endless_dice(&mut Budget::default());
            match win_search.result() {
                Solved::Won(found) => assert_eq!(Some(found.commands.len()), truth),
                other => assert_eq!((other, truth), (Solved::Unwinnable, None)),
            }
        }
    }

    #[test]
    fn copies_and_named_directions_keep_verdicts_and_solutions_right(seed: u64) {
        for yaml in [pitch_with_copies(seed), quest_with_copies(seed)] {
            assert_verdict_is_right(&yaml);
            assert_solution_is_shortest(&yaml, seed);
        }
    }

    #[test]
    fn copies_keep_each_method_sound(seed: u64) {
        let yaml = quest_with_copies(seed);
        assert_diagrams_find_dead_ends(&yaml);
        assert_hunt_is_sound(&yaml, |win_search| win_search.guided(&mut Budget::default()), true);
        assert_hunt_is_sound(&yaml, |win_search| win_search.greedy(&mut Budget::default()), false);
        assert_hunt_is_sound(&yaml, |win_search| win_search.without_drop_places(&mut Budget::default()), false);
    }

    #[test]
    fn a_small_budget_gives_unknown_and_never_another_answer(seed: u64, budget in 0..3000u64) {
        let world = testing::world(&random::quest(seed));
        let (small, full) = (super::verdict(&world, &mut Budget::new(budget)), super::verdict(&world, &mut Budget::default()));
        assert!([Answer::Unknown, full.winnable].contains(&small.winnable));
        assert!([None, Some(Answer::Unknown), full.dead_ends].contains(&small.dead_ends));
    }
}

/// The properties above would pass on designs that are all alike, or all too large for brute force.
#[test]
fn the_random_designs_cover_every_verdict() {
    let writers = [random::pitch, random::quest, pitch_with_copies, quest_with_copies];
    for (write, most_too_large) in writers.into_iter().zip([20, 20, 20, 50]) {
        let mut tally = [0; 4];
        for seed in 0..200 {
            let world = testing::world(&write(seed));
            let truth = Brute::of(&Game::deal(&world, seed).0);
            tally[truth.map_or(3, |truth| {
                truth.shortest_win.map_or(0, |_| 1 + usize::from(truth.nearest_dead_end.is_some()))
            })] += 1;
        }
        let [unwinnable, clean, with_dead_end, too_large] = tally;
        assert!(unwinnable.min(clean).min(with_dead_end) >= 20 && too_large <= most_too_large, "{tally:?}");
    }
}

/// `remove` takes the copy in the earliest room, so a search may not forget where the other one was dropped.
#[test]
fn a_dropped_copy_is_safe_while_an_earlier_room_has_one() {
    let yaml = "{start: A, limits: {carry: 1}, flags: [paid], items: {Coin: {copies: 2}}, carrying: [Coin], rooms: {
        Vault: {item: Coin},
        A: {east: B, actions: {name: leave, when: [paid, has Coin], do: win}},
        B: {actions: {name: pay, when: not has Coin, do: [remove Coin, set paid]}}}}";
    assert_hunt_is_sound(yaml, |win_search| win_search.without_drop_places(&mut Budget::default()), true);
    assert_solution_is_shortest(yaml, 0);
}
