//! The rule language of a quest: conditions, effects, and the scripts made of them.

use std::ops::RangeInclusive;

use super::{Counter, CounterId, Draw, FlagId, IdVec, ItemId, RandomId, RoomId, Span};

/// A condition or an effect as written, with its meaning for each draw of the `$name`s in it.
#[derive(Clone, Debug)]
pub(crate) struct Phrase<T> {
    pub text: String,
    pub span: Span,
    /// The randoms that the text names, each with its number of values. Most phrases name none.
    pub randoms: Vec<(RandomId, usize)>,
    /// One meaning for each combination of those values, the last random changing fastest.
    pub meanings: Vec<T>,
}

impl<T: Copy> Phrase<T> {
    pub fn meaning(&self, draw: &Draw) -> T {
        self.meanings[self.randoms.iter().fold(0, |index, &(random, values)| index * values + draw[random])]
    }
}

/// One entry of a `when`. All of a `when`'s clauses must hold.
#[derive(Clone, Debug)]
pub(crate) enum Clause {
    One(Phrase<Condition>),
    /// Two or more conditions, of which one is enough.
    Any(Vec<Phrase<Condition>>),
}

impl Clause {
    pub fn options(&self) -> &[Phrase<Condition>] {
        match self {
            Self::One(only) => std::slice::from_ref(only),
            Self::Any(options) => options,
        }
    }

    /// The condition, if there is no choice.
    pub fn only(&self) -> Option<&Phrase<Condition>> {
        if let Self::One(only) = self { Some(only) } else { None }
    }
}

/// Every condition that a `when` might test.
pub(crate) fn mentioned(when: &[Clause]) -> impl Iterator<Item = &Phrase<Condition>> + Clone {
    when.iter().flat_map(Clause::options)
}

/// The conditions that are sure to hold whenever a `when` does.
pub(crate) fn required(when: &[Clause]) -> impl Iterator<Item = &Phrase<Condition>> + Clone {
    when.iter().filter_map(Clause::only)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Condition {
    pub negated: bool,
    pub test: Test,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    /// The bag holds the item or, for its nth copy, at least n of it.
    Has(ItemId),
    In(RoomId),
    Flag(FlagId),
    Counter(CounterId, Comparison, i32),
    Counters(CounterId, Comparison, CounterId),
    /// The random was drawn as the value with this index.
    Drawn(RandomId, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Below,
    AtMost,
    Above,
    AtLeast,
    Equal,
}

impl Comparison {
    pub const ALL: [Self; 5] = [Self::Below, Self::AtMost, Self::Above, Self::AtLeast, Self::Equal];

    pub fn symbol(self) -> &'static str {
        ["<", "<=", ">", ">=", "=="][self as usize]
    }

    pub fn holds(self, left: i32, right: i32) -> bool {
        match self {
            Self::Below => left < right,
            Self::AtMost => left <= right,
            Self::Above => left > right,
            Self::AtLeast => left >= right,
            Self::Equal => left == right,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Give(ItemId),
    Remove(ItemId),
    Place(ItemId),
    Set(FlagId),
    Clear(FlagId),
    Counter(CounterId, Change, Amount),
    Go(RoomId),
    Win,
    Lose,
}

impl Effect {
    pub fn throws_dice(self) -> bool {
        matches!(self, Self::Counter(_, _, Amount::Dice { .. }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Add,
    Subtract,
    Assign,
}

impl Change {
    pub const ALL: [Self; 3] = [Self::Add, Self::Subtract, Self::Assign];

    pub fn symbol(self) -> &'static str {
        ["+=", "-=", "="][self as usize]
    }

    /// The new value, before it is clamped.
    pub fn apply(self, value: i32, amount: i32) -> i32 {
        match self {
            Self::Add => value + amount,
            Self::Subtract => value - amount,
            Self::Assign => amount,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Amount {
    Fixed(i32),
    Dice {
        count: u32,
        sides: u32,
    },
    /// The value that a counter has at that moment.
    Counter(CounterId),
}

impl Amount {
    pub fn range(self, counters: &IdVec<CounterId, Counter>) -> RangeInclusive<i32> {
        match self {
            Self::Fixed(amount) => amount..=amount,
            Self::Dice { count, sides } => count as i32..=(count * sides) as i32,
            Self::Counter(id) => counters[id].min..=counters[id].max,
        }
    }
}

/// A `do` with its `say`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    pub effects: Vec<Phrase<Effect>>,
    pub say: Option<String>,
}

/// One entry of a `roll`.
#[derive(Clone, Debug)]
pub(crate) struct Branch {
    pub odds: u32,
    pub outcome: Outcome,
}

/// One entry of a `then`.
#[derive(Clone, Debug)]
pub(crate) struct FollowUp {
    pub when: Vec<Clause>,
    pub outcome: Outcome,
}

/// An action, or an `on_enter` or `each_turn` rule.
#[derive(Clone, Debug)]
pub(crate) struct Script {
    /// Only an action has one.
    pub name: String,
    pub span: Span,
    pub when: Vec<Clause>,
    pub once: bool,
    /// How many turns an action takes.
    pub turns: u32,
    pub outcome: Outcome,
    pub roll: Vec<Branch>,
    pub then: Vec<FollowUp>,
}

impl Default for Script {
    fn default() -> Self {
        let (name, span, when, outcome, roll, then) = Default::default();
        Self { name, span, when, once: false, turns: 1, outcome, roll, then }
    }
}

impl Script {
    /// Every effect that the script might run.
    pub fn effects(&self) -> impl Iterator<Item = &Phrase<Effect>> {
        self.outcomes().flat_map(|outcome| &outcome.effects)
    }

    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        let rolled = self.roll.iter().map(|branch| &branch.outcome);
        let following = self.then.iter().map(|follow_up| &follow_up.outcome);
        std::iter::once(&self.outcome).chain(rolled).chain(following)
    }

    /// Every condition that the script might test.
    pub fn conditions(&self) -> impl Iterator<Item = &Phrase<Condition>> {
        mentioned(&self.when).chain(self.then.iter().flat_map(|follow_up| mentioned(&follow_up.when)))
    }

    pub fn has_dice(&self) -> bool {
        !self.roll.is_empty() || self.effects().flat_map(|phrase| &phrase.meanings).any(|effect| effect.throws_dice())
    }
}
