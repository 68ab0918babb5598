//! What takes time, and what gives a game a time limit.

use super::{Amount, Change, Counter, CounterId, Effect, IdVec, Outcome, Phrase, ScriptId, World};

impl World {
    /// Whether a turn limit, or a counter that every move drains, can end the game.
    pub fn is_timed(&self) -> bool {
        self.limits.turns.is_some() || self.timers().next().is_some()
    }

    /// Whether every command takes one turn.
    pub fn has_even_turns(&self) -> bool {
        self.scripts.iter().all(|script| script.turns == 1)
    }

    /// The most turns that one command takes.
    pub fn most_turns(&self) -> u32 {
        self.scripts.iter().map(|script| script.turns).fold(1, u32::max)
    }

    /// The clocks, and the counters that rules take nearer to their `lose_at` with every move.
    pub fn timers(&self) -> impl Iterator<Item = (CounterId, &Counter)> {
        let drain = Drain { world: self, least: self.least_values() };
        self.counters.entries().filter(move |&(id, counter)| counter.is_clock() || drain.on_every_move(id))
    }

    /// For each counter, a value that it never falls below.
    fn least_values(&self) -> IdVec<CounterId, i32> {
        let mut least = self.counters.map(|counter| if counter.per_move < 0 { counter.min } else { counter.start });
        for effect in self.effects() {
            let Effect::Counter(id, change, amount) = effect else { continue };
            let (low, high) = amount.range(&self.counters).into_inner();
            let floor = match change {
                Change::Add if low >= 0 => continue,
                Change::Subtract if high <= 0 => continue,
                Change::Assign => low.max(self.counters[id].min),
                _ => self.counters[id].min,
            };
            least[id] = least[id].min(floor);
        }
        least
    }
}

struct Drain<'w> {
    world: &'w World,
    least: IdVec<CounterId, i32>,
}

impl Drain<'_> {
    fn on_every_move(&self, id: CounterId) -> bool {
        let world = self.world;
        let drains = |script| self.is_certain(script, id);
        // Meeting the villain ends the game before any rule runs.
        let mut entered =
            world.exits().map(|(_, exit)| exit.to).filter(|&to| Some(to) != world.villain_room()).peekable();
        world.counters[id].lose_at.is_some()
            && (world.each_turn.iter().copied().any(drains)
                || entered.peek().is_some() && entered.all(|room| world.on_enter(room).any(drains)))
    }

    fn is_certain(&self, script: ScriptId, id: CounterId) -> bool {
        let (script, counter) = (&self.world.scripts[script], &self.world.counters[id]);
        let falls = counter.lose_at == Some(counter.min);
        let is_drain = |effect: &Effect| match *effect {
            Effect::Counter(changed, how @ (Change::Add | Change::Subtract), amount) if changed == id => {
                let (least, most) = amount.range(&self.world.counters).into_inner();
                let least = if let Amount::Counter(other) = amount { self.least[other] } else { least };
                if (how == Change::Subtract) == falls { least > 0 } else { most < 0 }
            }
            Effect::Win | Effect::Lose => true,
            _ => false,
        };
        let drains =
            |outcome: &Outcome| outcome.effects.iter().any(|it: &Phrase<Effect>| it.meanings.iter().all(is_drain));
        let every_branch = !script.roll.is_empty() && script.roll.iter().all(|branch| drains(&branch.outcome));
        let follows = script.then.iter().any(|it| it.when.is_empty() && drains(&it.outcome));
        script.when.is_empty() && !script.once && (drains(&script.outcome) || every_branch || follows)
    }
}
