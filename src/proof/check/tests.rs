use proptest::prelude::*;

use super::*;
use crate::game::engine::Game;
use crate::game::model::Kind;
use crate::testing::brute::Brute;
use crate::testing::{self, config, random, timed};

fn checked(yaml: &str, budget: u64) -> Report {
    check(testing::reading(yaml), Some(&RuleSet::of(Kind::Quest)), &mut Budget::new(budget))
}

fn decision(report: &Report, rule: Rule) -> Option<Decision> {
    report.decisions.iter().find(|(listed, _)| *listed == rule).map(|&(_, decision)| decision)
}

fn assert_no_budget_hides_a_finding(yaml: &str) {
    let full = checked(yaml, Budget::DEFAULT);
    for budget in [0, 3, 10, 30, 100, 200, 300, 1_000, 3_000, 10_000, 100_000] {
        let small = checked(yaml, budget);
        for rule in full.diagnostics.iter().map(|found| found.rule) {
            let is_told = small.diagnostics.iter().any(|found| found.rule == rule);
            assert!(is_told || small.undecided_rules().any(|it| it == rule), "{rule} at budget {budget}:\n{yaml}");
        }
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn a_smaller_budget_never_turns_a_finding_into_silence(seed: u64) {
        assert_no_budget_hides_a_finding(&random::quest(seed));
        assert_no_budget_hides_a_finding(&random::pitch(seed));
    }

    #[test]
    fn what_is_called_out_of_reach_rules_out_a_win(seed: u64) {
        let plain = [random::pitch(seed), random::quest(seed), timed::with_time(&random::quest(seed), seed)];
        for yaml in plain.map(|yaml| random::with_copies(&yaml, seed)) {
            let world = testing::world(&yaml);
            let game = Game::deal(&world, seed).0;
            let start = game.start();
            let relaxed = reachability::RelaxedReachability::new(&game, &start, false, &mut Budget::default()).unwrap();
            if relaxed.lacking_for_win().is_some() {
                assert!(Brute::of(&game).is_none_or(|truth| truth.shortest_win.is_none()), "{yaml}");
                assert_eq!(decision(&checked(&yaml, Budget::DEFAULT), Rule::UNWINNABLE), Some(Decision::Broken), "{yaml}");
            }
        }
    }
}

const LOCKED_VAULT: &str = "{start: Hall, villain: {room: Cave}, flags: [open], rooms: {Vault: , Cave: ,
    Hall: {item: Axe, north: Cave, east: {to: Vault, when: open}}}";

#[test]
fn a_lock_that_never_opens_is_found_or_named_as_undecided() {
    let yaml = format!("{LOCKED_VAULT}}}");
    assert_no_budget_hides_a_finding(&yaml);
    assert_eq!(decision(&checked(&yaml, 200), Rule::UNREACHABLE_ROOM), Some(Decision::Broken));
    assert_eq!(decision(&checked(&yaml, 20), Rule::UNREACHABLE_ROOM), Some(Decision::OutOfBudget));
}

#[test]
fn randoms_that_no_rule_uses_cost_nothing_to_find_a_lock() {
    let ten = "[a, b, c, d, e, f, g, h, i, j]";
    let yaml = format!("{LOCKED_VAULT}, random: {{p: {ten}, q: {ten}, r: {ten}, s: {ten}}}}}");
    assert_eq!(decision(&checked(&yaml, 200), Rule::UNREACHABLE_ROOM), Some(Decision::Broken));
}

#[test]
fn a_rule_that_another_fault_keeps_from_being_checked_is_not_met() {
    let mistyped = checked("{start: Hall, rooms: {Hall: {north: Nowhere}}}", Budget::DEFAULT);
    assert_eq!(decision(&mistyped, Rule::UNWINNABLE), Some(Decision::NotReached));
    let unparsed = checked("[", Budget::DEFAULT);
    assert!(unparsed.decisions.iter().all(|&(_, decision)| decision != Decision::Met));
    let crowded = check(testing::reading("{kind: cavern, cavern: {dragons: 30}}"), None, &mut Budget::default());
    assert_eq!(decision(&crowded, Rule::UNWINNABLE), Some(Decision::NotReached));
}

#[test]
fn no_two_rules_share_a_name() {
    assert_eq!(Rule::names().collect::<std::collections::BTreeSet<_>>().len(), Rule::all().count());
}
