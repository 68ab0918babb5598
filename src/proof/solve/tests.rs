//! Every fast path and reduction, held equal to a plain search of the engine on seeded random designs.

use proptest::prelude::*;

use super::Wanted;
use super::dead_end::{Hunt, Proof};
use super::plan::Planner;
use super::relaxation::Relaxation;
use super::safety::{self, Suspect};
use super::search::{DiceModel, Search, SlotAnalysis};
use super::win::WinSearch;
use super::{Answer, Budget, Path, Solved, dead_end};
use crate::game::engine::{Command, Game, Layout, Silent, State, Status, Stream};
use crate::game::model::{Id, RoomId, World};
use crate::testing::brute::Brute;
use crate::testing::{self, config, puzzles, random, timed};

const SMALL_BUDGET: u64 = 100_000;

fn replay(game: &Game<'_>, path: &Path) -> State {
    let (mut state, mut dice) = (game.start(), path.scripted_dice());
    for &command in &path.commands {
        game.play(&mut state, command, &mut dice, &mut Silent).unwrap();
    }
    state
}

fn turns_to_win(game: &Game<'_>, commands: &[Command], mut stream: Stream) -> Option<u32> {
    let mut state = game.start();
    commands.iter().try_for_each(|&command| game.play(&mut state, command, &mut stream, &mut Silent)).ok()?;
    (state.status == Status::Won).then_some(state.turn)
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
        let turns = |path: &Path| games[0].turns_in(&path.commands);
        let visiting = |game| dead_end::by_states(game, &SlotAnalysis::of(game), &mut Budget::default()).unwrap();
        assert_eq!(games.iter().filter_map(visiting).map(|path| turns(&path)).min(), nearest, "{yaml}");
        // With a bag that can be emptied, the verdict soon gives up on visiting states and takes any dead end.
        if !world.limits.can_drop() {
            assert_eq!(verdict.dead_end.as_ref().map(|(_, path)| turns(path)), nearest, "{yaml}");
        }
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
            assert_eq!(turns_to_win(&game, &solution.commands, stream), Some(solution.turns), "{yaml}");
            assert_eq!((Some(solution.turns), solution.optimal), (truth, true), "{yaml}");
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
fn assert_claims_no_more_than_is_true(yaml: &str, method: impl Fn(&mut WinSearch<'_, '_>, Budget<'_>)) {
    for_each_game(&testing::world(yaml), |game, analysis, truth| {
        let start = game.start();
        let mut win_search = WinSearch::new(Search::for_wins(game, analysis, DiceModel::Any), &start, Wanted::Shortest);
        method(&mut win_search, Budget::new(SMALL_BUDGET));
        match (win_search.result(), truth.shortest_win) {
            (Solved::Won(found), Some(turns)) => {
                assert!((found.lower_bound..=found.turns).contains(&turns), "{yaml}");
            }
            (Solved::Unknown { lower_bound }, turns) => {
                assert!(turns.is_none_or(|turns| lower_bound <= turns), "{yaml}");
            }
            (result, turns) => assert_eq!((result, turns), (Solved::Unwinnable, None), "{yaml}"),
        }
    });
}

fn assert_diagrams_find_dead_ends(yaml: &str) {
    for_each_game(&testing::world(yaml), |game, analysis, truth| {
        if truth.shortest_win.is_some() {
            let budget = &mut Budget::default();
            let planner = &mut Planner::new(game, analysis, DiceModel::Any, budget).unwrap();
            let hunt = &mut Hunt { planner, suspects: &[], proof: Proof::Quick };
            let found = dead_end::by_sets(analysis, None, hunt, budget).unwrap();
            assert_eq!(found.map(|path| game.turns_in(&path.commands)), truth.nearest_dead_end, "{yaml}");
        }
    });
}

fn assert_relaxation_reaches_all_that_play_does(yaml: &str) {
    for_each_game(&testing::world(yaml), |game, analysis, truth| {
        let budget = &mut Budget::new(u64::MAX);
        let mut relaxation = Relaxation::new(game, analysis, budget).unwrap();
        let in_reach = relaxation.rooms_in_reach(&game.start().slots, budget).unwrap();
        for slots in &truth.states {
            assert!(in_reach[RoomId::new(slots[Layout::ROOM] as usize)], "{slots:?}\n{yaml}");
            let is_called_lost = !relaxation.may_win(slots, budget).unwrap();
            assert!(!(is_called_lost && truth.can_win.contains(slots)), "{slots:?}\n{yaml}");
        }
    });
}

/// Beside the suspects, whether every other command is called safe.
fn suspects(game: &Game<'_>, analysis: &SlotAnalysis) -> (Vec<Suspect>, bool) {
    let (mut suspects, budget) = (Vec::new(), &mut Budget::new(u64::MAX));
    let mut relaxation = Relaxation::new(game, analysis, budget).unwrap();
    let is_complete = safety::list_suspects(game, analysis, &mut relaxation, &mut suspects, budget).unwrap();
    (suspects, is_complete)
}

/// This asks more than a right verdict does, since one suspect would hide a wrong claim about any other command.
fn assert_every_blunder_is_a_suspect(yaml: &str) {
    for_each_game(&testing::world(yaml), |game, analysis, truth| {
        let (suspects, true) = suspects(game, analysis) else { return };
        for blunder @ (room, command) in truth.blunders(game) {
            let is_listed = |&it: &Suspect| it == blunder || it.1 == command && matches!(command, Command::Get(_));
            assert!(suspects.iter().any(is_listed), "`{}` in {room:?}\n{yaml}", game.spell(command));
        }
    });
}

fn hunted_dead_end(game: &Game<'_>, analysis: &SlotAnalysis) -> Option<Path> {
    let budget = &mut Budget::new(SMALL_BUDGET);
    let planner = &mut Planner::new(game, analysis, DiceModel::Any, budget).unwrap();
    let mut hunt = Hunt { planner, suspects: &suspects(game, analysis).0, proof: Proof::Thorough(analysis) };
    hunt.try_suspects(budget).ok()?.or_else(|| hunt.wander(0..4, budget).ok()?)
}

fn assert_a_hunted_dead_end_is_real(yaml: &str) {
    for_each_game(&testing::world(yaml), |game, analysis, truth| {
        if let Some(path) = truth.shortest_win.and_then(|_| hunted_dead_end(game, analysis)) {
            assert!(truth.is_dead_end(&replay(game, &path)), "{yaml}");
        }
    });
}

/// One design from each of the writers of quests.
fn quests(seed: u64) -> [String; 6] {
    [random::quest, quest_with_copies, timed_quest, puzzles::adventure, adventure_with_copies, timed_adventure]
        .map(|write| write(seed))
}

fn timed_quest(seed: u64) -> String {
    timed::with_time(&if seed.is_multiple_of(4) { quest_with_copies(seed) } else { random::quest(seed) }, seed)
}

fn timed_adventure(seed: u64) -> String {
    timed::with_time(&if seed.is_multiple_of(4) { adventure_with_copies(seed) } else { puzzles::adventure(seed) }, seed)
}

fn adventure_with_copies(seed: u64) -> String {
    random::with_copies(&puzzles::adventure(seed), seed)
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
    fn leaving_out_hopeless_states_keeps_the_shortest_seeded_win(seed: u64) {
        let world = testing::world(&random::quest(seed));
        let (game, stream) = Game::deal(&world, seed);
        if let Some(truth) = testing::brute::shortest_seeded_win(&game, &stream).filter(|_| world.has_dice()) {
            let (analysis, start) = (SlotAnalysis::of(&game), game.start());
            let mut win_search = WinSearch::new(Search::for_wins(&game, &analysis, DiceModel::Seeded(&stream)), &start, Wanted::Shortest);
            win_search.past_endless_dice(&mut Budget::default());
            match win_search.result() {
                Solved::Won(found) => assert_eq!(Some(found.turns), truth),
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
    fn the_verdict_and_the_solution_of_an_adventure_equal_brute_force(seed: u64) {
        assert_verdict_is_right(&puzzles::adventure(seed));
        assert_solution_is_shortest(&puzzles::adventure(seed), seed);
    }

    #[test]
    fn time_and_choices_keep_verdicts_and_solutions_right(seed: u64) {
        for yaml in [timed_quest(seed), timed_adventure(seed)] {
            assert_verdict_is_right(&yaml);
            assert_solution_is_shortest(&yaml, seed);
        }
    }

    #[test]
    fn a_small_budget_gives_unknown_and_never_another_answer(seed: u64, budget in 0..3000u64) {
        let world = testing::world(&random::quest(seed));
        let (small, full) = (super::verdict(&world, &mut Budget::new(budget)), super::verdict(&world, &mut Budget::default()));
        assert!([Answer::Unknown, full.winnable].contains(&small.winnable));
        assert!([None, Some(Answer::Unknown), full.dead_ends].contains(&small.dead_ends));
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn decision_diagrams_find_the_dead_ends_that_brute_force_does(seed: u64) {
        for yaml in quests(seed) {
            assert_diagrams_find_dead_ends(&yaml);
            assert_claims_no_more_than_is_true(&yaml, |search, mut budget| search.guided(&mut budget));
        }
    }

    #[test]
    fn forgetting_where_items_were_dropped_gives_true_bounds(seed: u64) {
        for yaml in quests(seed) {
            assert_claims_no_more_than_is_true(&yaml, |search, mut budget| search.without_drop_places(&mut budget));
        }
    }

    #[test]
    fn a_planned_win_is_a_real_one(seed: u64) {
        for yaml in quests(seed) {
            assert_claims_no_more_than_is_true(&yaml, |search, mut budget| search.plan(&mut budget));
        }
    }

    #[test]
    fn the_relaxation_reaches_all_that_play_does(seed: u64) {
        for yaml in quests(seed) {
            assert_relaxation_reaches_all_that_play_does(&yaml);
        }
    }

    #[test]
    fn every_command_that_can_lose_the_win_is_a_suspect(seed: u64) {
        for yaml in quests(seed) {
            assert_every_blunder_is_a_suspect(&yaml);
        }
    }

    #[test]
    fn a_hunted_dead_end_is_a_real_one(seed: u64) {
        for yaml in quests(seed) {
            assert_a_hunted_dead_end_is_real(&yaml);
        }
    }
}

/// The properties above would pass on methods that always give up.
#[test]
fn the_methods_that_may_give_up_seldom_do() {
    // For planning, the relaxation, safety and the hunt: how often each was asked, and how often it answered.
    let mut tally = [[0, 0]; 4];
    for yaml in (0..100).flat_map(|seed| [random::quest(seed), puzzles::adventure(seed)]) {
        let world = testing::world(&yaml);
        let game = Game::deal(&world, 0).0;
        let Some(truth) = Brute::of(&game) else { continue };
        let (analysis, start) = (SlotAnalysis::of(&game), game.start());
        let mut win_search = WinSearch::new(Search::for_wins(&game, &analysis, DiceModel::Any), &start, Wanted::AnyWin);
        win_search.plan(&mut Budget::new(SMALL_BUDGET));
        let mut count = |method: usize, has_answered| {
            tally[method] = [tally[method][0] + 1, tally[method][1] + usize::from(has_answered)];
        };
        count(usize::from(truth.shortest_win.is_none()), win_search.result().answer() != Answer::Unknown);
        match (truth.shortest_win, truth.nearest_dead_end) {
            (None, _) => {}
            (_, None) => count(2, suspects(&game, &analysis) == (Vec::new(), true)),
            (_, Some(_)) => count(3, hunted_dead_end(&game, &analysis).is_some()),
        }
    }
    for ([asked, answered], percent) in tally.into_iter().zip([95, 60, 25, 90]) {
        assert!(asked >= 20 && 100 * answered >= percent * asked, "{tally:?}");
    }
}

/// The properties above would pass on designs that are all alike, or all too large for brute force.
#[test]
fn the_random_designs_cover_every_verdict() {
    let writers = [random::pitch, random::quest, pitch_with_copies, quest_with_copies, puzzles::adventure, timed_quest];
    for (write, most_too_large) in writers.into_iter().zip([20, 20, 20, 50, 20, 50]) {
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
    assert_claims_no_more_than_is_true(yaml, |search, mut budget| search.without_drop_places(&mut budget));
    assert_solution_is_shortest(yaml, 0);
}

/// A thief who takes a coin from the bag, and otherwise one from the vault, makes it a mistake to pick one up early.
#[test]
fn picking_up_a_copy_is_not_always_a_gain() {
    let yaml = "{start: A, flags: [robbed], items: {Coin: {copies: 2}}, rooms: {
        Vault: {item: Coin},
        A: {item: Coin, east: B, actions: {name: leave, when: [robbed, has Coin], do: win}},
        B: {on_enter: {when: not robbed, do: [remove Coin, set robbed]}}}}";
    assert_every_blunder_is_a_suspect(yaml);
    assert_verdict_is_right(yaml);
}

#[test]
fn planning_ends_though_every_dropped_item_comes_back() {
    let yaml = "{start: A, limits: {carry: 1}, carrying: [Burr], each_turn: {do: give Burr},
        rooms: {A: {actions: {name: leave, when: not has Burr, do: win}}}}";
    assert_claims_no_more_than_is_true(yaml, |search, mut budget| search.plan(&mut budget));
    assert_verdict_is_right(yaml);
}

/// The property on suspects would pass if no tide were ever called harmless.
#[test]
fn a_tide_is_harmless_only_if_it_comes_round_and_the_player_can_wait() {
    let is_harmless = |yaml: &String| {
        let world = testing::world(yaml);
        let game = Game::deal(&world, 0).0;
        let analysis = SlotAnalysis::of(&game);
        !analysis.is_inert[game.layout.counter(world.counters.ids().last().unwrap())] && suspects(&game, &analysis).1
    };
    let tides = (0..300).map(timed_adventure).filter(|yaml| yaml.contains("tide += 1"));
    let harmless: Vec<String> = tides.filter(is_harmless).collect();
    assert!(harmless.len() >= 10, "{}", harmless.len());
    assert!(harmless.iter().all(|yaml| yaml.contains("name: wait") && yaml.contains("tide = 0")));
}

#[test]
fn an_item_is_no_gain_if_it_lets_a_rooms_action_hide_one_of_the_top_level() {
    let yaml =
        "{start: A, actions: {name: pray, do: win}, rooms: {A: {item: Idol, actions: {name: pray, when: has Idol}}}}";
    assert_every_blunder_is_a_suspect(yaml);
    assert_verdict_is_right(yaml);
}
