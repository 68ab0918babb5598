//! The rule language of a quest: conditions, effects, and the scripts made of them.

use super::{CounterId, Draw, FlagId, ItemId, RandomId, RoomId, Span};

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
    Dice { count: u32, sides: u32 },
}

impl Amount {
    pub fn range(self) -> std::ops::RangeInclusive<i32> {
        match self {
            Self::Fixed(amount) => amount..=amount,
            Self::Dice { count, sides } => count as i32..=(count * sides) as i32,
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
    pub when: Vec<Phrase<Condition>>,
    pub outcome: Outcome,
}

/// An action, or an `on_enter` rule.
#[derive(Clone, Debug, Default)]
pub(crate) struct Script {
    /// Empty for an `on_enter` rule.
    pub name: String,
    pub span: Span,
    pub when: Vec<Phrase<Condition>>,
    pub once: bool,
    pub outcome: Outcome,
    pub roll: Vec<Branch>,
    pub then: Vec<FollowUp>,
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
        self.when.iter().chain(self.then.iter().flat_map(|follow_up| &follow_up.when))
    }
}
