//! How time passes: the end of a turn, the clocks, and the turn limit.

use super::counting::counting;
use super::rooms::{CLOCK, ProcedureWriter};
use super::{Procedure, Step, call, change, either, ending, output, say, when};
use crate::game::model::{Amount, Change, Counter, WinRule};
use crate::text::join_some;

pub(super) const COUNTERS: &str = "Check the Counters";
pub(super) const EACH_TURN: &str = "Follow the Rules of Each Turn";
const TURNS: &str = "Count the Turn";
const COST: &str = "the cost in turns";

impl ProcedureWriter<'_> {
    /// `may_complete` says whether the turn could have left the player holding all that is needed.
    pub fn end_of_turn(&self, may_complete: bool) -> Vec<Step> {
        self.victory().filter(|_| may_complete).into_iter().chain(self.one_turn()).collect()
    }

    fn victory(&self) -> Option<Step> {
        let collects = self.world.villain.as_ref().is_some_and(|villain| villain.win == WinRule::Collect);
        collects.then(|| when(&self.has_all, vec![say("You have found everything. You win!"), ending(true)]))
    }

    fn one_turn(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        if self.spoilers && !self.world.each_turn.is_empty() {
            steps.push(call(EACH_TURN));
            steps.extend(self.victory());
        }
        steps.extend(self.world.limits.turns.map(|_| call(TURNS)));
        steps
    }

    /// Whether some action does not take one turn, and that makes a difference.
    fn counts_costs(&self) -> bool {
        !self.world.has_even_turns() && !self.one_turn().is_empty()
    }

    /// The choice among the actions, and then the turns that the chosen one takes.
    pub fn taking_time(&self, choosing: Step) -> Vec<Step> {
        if !self.counts_costs() {
            return [vec![choosing], self.end_of_turn(true)].concat();
        }
        let mut passing = self.one_turn();
        if self.world.most_turns() > 1 {
            passing.push(change(format!("SUBTRACT 1 FROM {COST}, down to 0")));
            passing = vec![Step::Repeat(passing, format!("{COST} is 0"))];
        }
        let usual = if self.spoilers { "1" } else { "that of the action" };
        let opening = [change(format!("SET {COST} TO {usual}")), choosing];
        opening.into_iter().chain(self.victory()).chain([when(format!("{COST} is over 0"), passing)]).collect()
    }

    /// The steps of an action that takes so many turns.
    pub fn costing(&self, turns: u32, steps: Vec<Step>) -> Vec<Step> {
        if turns == 1 || !self.counts_costs() {
            return steps;
        }
        let cost = |turns| change(format!("SET {COST} TO {turns}"));
        let steps = [vec![cost(turns)], steps].concat();
        let Some(limit) = self.world.limits.turns.filter(|_| turns > 1) else { return steps };
        let is_too_late = format!("the turns taken have reached {}", (limit + 1).saturating_sub(turns));
        vec![either(is_too_late, vec![say("There is not enough time left."), cost(0)], steps)]
    }

    pub fn has_clock(&self) -> bool {
        self.world.counters.iter().any(|counter| counter.per_move != 0)
    }

    pub fn clock(&self) -> Option<Procedure> {
        let ticking = || self.world.counters.entries().filter(|(_, counter)| counter.per_move != 0);
        let mut steps = Vec::new();
        for (id, counter) in ticking() {
            steps.push(change(counting(self.world, id, Change::Add, Amount::Fixed(counter.per_move))));
            steps.extend(losing(counter));
        }
        steps.push(output(format!("the value of {}", join_some(ticking().map(|(_, counter)| &counter.name)))));
        self.has_clock().then(|| Procedure::new("clock", CLOCK, "Runs after every move.", steps))
    }

    pub fn counters(&self) -> Option<Procedure> {
        let is_called = self.spoilers && self.world.effects().any(|effect| self.may_be_fatal(effect));
        let steps = self.world.counters.iter().filter_map(losing).collect();
        is_called.then(|| Procedure::new("counters", COUNTERS, "Runs after a rule has changed a counter.", steps))
    }

    pub fn turns(&self) -> Option<Procedure> {
        let limit = self.world.limits.turns?;
        let lost = vec![say("You are out of turns. You lose."), ending(false)];
        let steps = vec![
            change("ADD 1 TO the turns taken"),
            either(format!("the turns taken have reached {limit}"), lost, Vec::new()),
            output("the turns left"),
        ];
        let purpose = format!("Runs after every turn that has not ended the game. The limit is {limit}.");
        Some(Procedure::new(if self.has_clock() { "turns" } else { "clock" }, TURNS, purpose, steps))
    }
}

fn losing(Counter { name, lose_at, .. }: &Counter) -> Option<Step> {
    let limit = (*lose_at)?;
    Some(when(
        format!("{name} is {limit}"),
        vec![say(format!("Your {name} has reached {limit}. You lose.")), ending(false)],
    ))
}
