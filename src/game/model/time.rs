//! What gives a game a time limit.

use super::{Change, Counter, CounterId, Effect, Outcome, Phrase, RoomId, Script, World};

impl World {
    /// Whether a turn limit, or a counter that every move drains, can end the game.
    pub fn is_timed(&self) -> bool {
        self.limits.turns.is_some() || self.timers().next().is_some()
    }

    /// The clocks, and the counters that `on_enter` rules take nearer to their `lose_at` with every move.
    pub fn timers(&self) -> impl Iterator<Item = (CounterId, &Counter)> {
        self.counters.entries().filter(|&(id, counter)| counter.is_clock() || self.drains_on_every_move(id))
    }

    fn drains_on_every_move(&self, id: CounterId) -> bool {
        // Meeting the villain ends the game before any rule runs.
        let mut entered =
            self.exits().map(|(_, exit)| exit.to).filter(|&to| Some(to) != self.villain_room()).peekable();
        self.counters[id].lose_at.is_some() && entered.peek().is_some() && entered.all(|room| self.drains_in(room, id))
    }

    fn drains_in(&self, room: RoomId, id: CounterId) -> bool {
        let counter = &self.counters[id];
        let falls = counter.lose_at == Some(counter.min);
        let is_drain = |effect: &Effect| match *effect {
            Effect::Counter(changed, how @ (Change::Add | Change::Subtract), amount) if changed == id => {
                let least = *amount.range().start();
                least != 0 && ((least > 0) == (how == Change::Subtract)) == falls
            }
            Effect::Win | Effect::Lose => true,
            _ => false,
        };
        let drains =
            |outcome: &Outcome| outcome.effects.iter().any(|it: &Phrase<Effect>| it.meanings.iter().all(is_drain));
        let always_drains = |script: &Script| {
            let every_branch = !script.roll.is_empty() && script.roll.iter().all(|branch| drains(&branch.outcome));
            let follows = script.then.iter().any(|it| it.when.is_empty() && drains(&it.outcome));
            script.when.is_empty() && !script.once && (drains(&script.outcome) || every_branch || follows)
        };
        self.on_enter(room).any(|script| always_drains(&self.scripts[script]))
    }
}
