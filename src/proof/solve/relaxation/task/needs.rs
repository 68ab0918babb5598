//! What a `when` needs of the gauges. A need may ask for less than its condition does, and never for more.

use super::{Gauges, Need, Raise, TaskWriter, Trigger};
use crate::game::engine::Layout;
use crate::game::model::{Clause, Comparison, Condition, CounterId, ItemId, RoomId, Test};
use crate::proof::solve::rules::{meanings, opposite};

/// In each of these, `room` is where the player stands, if that is known.
impl TaskWriter<'_, '_> {
    pub(super) fn needs_of(&mut self, when: &[Clause], room: Option<RoomId>) -> Vec<Need> {
        let (game, mut needs) = (self.game, Vec::new());
        for clause in when {
            let ways = meanings(game, clause.options()).map(|option| self.ask(option, room)).collect();
            needs.extend(self.choice(ways));
        }
        needs
    }

    /// What it takes for a `when` not to hold.
    pub(super) fn needs_to_fail(&mut self, when: &[Clause], room: Option<RoomId>) -> Vec<Need> {
        let game = self.game;
        let failing = |clause: &Clause| {
            meanings(game, clause.options()).flat_map(|option| self.ask(opposite(option), room)).collect()
        };
        let ways = when.iter().map(failing).collect();
        self.choice(ways)
    }

    pub(super) fn holding(&self, item: ItemId) -> Need {
        let world = self.game.world;
        (self.task.gauges.up(self.game.layout.item(world.first_copy(item))), world.items[item].copy as i64 + 1)
    }

    fn ask(&mut self, Condition { negated, test }: Condition, room: Option<RoomId>) -> Vec<Need> {
        let (gauges, layout) = (self.task.gauges, &self.game.layout);
        match test {
            Test::Has(item) => {
                let (held, count) = self.holding(item);
                vec![if negated { (held + 1, 1 - count) } else { (held, count) }]
            }
            Test::Flag(flag) if negated => vec![(gauges.down(Layout::flag(flag)), 0)],
            Test::Flag(flag) => vec![(gauges.up(Layout::flag(flag)), 1)],
            Test::In(named) => match room {
                Some(room) if (room == named) == negated => self.choice(Vec::new()),
                None if !negated => vec![(Gauges::room(named), 1)],
                _ => Vec::new(),
            },
            Test::Drawn(random, value) if (self.game.draw[random] == value) == negated => self.choice(Vec::new()),
            Test::Drawn(..) => Vec::new(),
            Test::Counter(id, comparison, n) => {
                let (slot, n) = (layout.counter(id), i64::from(n));
                let above = |_: &mut Self, gap| vec![(gauges.up(slot), n + gap)];
                self.compare(comparison, negated, above, |_, gap| vec![(gauges.down(slot), gap - n)])
            }
            Test::Counters(one, comparison, other) => self.compare(
                comparison,
                negated,
                |writer, gap| writer.apart(other, gap, one),
                |writer, gap| writer.apart(one, gap, other),
            ),
        }
    }

    /// `above` and `below` give the needs for the left side to be so by at least a gap.
    fn compare(
        &mut self,
        comparison: Comparison,
        negated: bool,
        above: impl Fn(&mut Self, i64) -> Vec<Need>,
        below: impl Fn(&mut Self, i64) -> Vec<Need>,
    ) -> Vec<Need> {
        match (comparison, negated) {
            (Comparison::AtLeast, false) | (Comparison::Below, true) => above(self, 0),
            (Comparison::Above, false) | (Comparison::AtMost, true) => above(self, 1),
            (Comparison::AtMost, false) | (Comparison::Above, true) => below(self, 0),
            (Comparison::Below, false) | (Comparison::AtLeast, true) => below(self, 1),
            (Comparison::Equal, false) => [above(self, 0), below(self, 0)].concat(),
            (Comparison::Equal, true) => {
                let ways = vec![above(self, 1), below(self, 1)];
                self.choice(ways)
            }
        }
    }

    /// For `low + gap <= high`. The values of `low` are cut into bands, each of which is one way for that to hold.
    fn apart(&mut self, low: CounterId, gap: i64, high: CounterId) -> Vec<Need> {
        const MOST_BANDS: u64 = 128;
        let (gauges, layout, counter) = (self.task.gauges, &self.game.layout, &self.game.world.counters[low]);
        let (least, most) = (i64::from(counter.min), i64::from(counter.max));
        let width = ((most - least + 1) as u64).div_ceil(MOST_BANDS) as i64;
        let band = |first: i64| {
            vec![(gauges.down(layout.counter(low)), 1 - first - width), (gauges.up(layout.counter(high)), first + gap)]
        };
        self.choice((least..=most).step_by(width as usize).map(band).collect())
    }

    /// The need for one of several lists of needs to be met. With none, it never is.
    fn choice(&mut self, mut ways: Vec<Vec<Need>>) -> Vec<Need> {
        if let [only] = &mut ways[..] {
            return std::mem::take(only);
        }
        let gauge = self.task.gauge_count;
        self.task.gauge_count += 1;
        for needs in ways {
            self.add(Trigger::Nothing, needs, vec![(gauge, Raise::To(1))], 0);
        }
        vec![(gauge, 1)]
    }
}
