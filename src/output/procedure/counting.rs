//! A change to a counter, in words.

use crate::game::model::{Amount, Change, Counter, CounterId, World};

/// Whether a change can take a counter to its least value, and to its greatest.
pub(super) fn reach(world: &World, id: CounterId, how: Change, amount: Amount) -> [bool; 2] {
    let (counter, (least, most)) = (&world.counters[id], amount.range(&world.counters).into_inner());
    match how {
        Change::Add => [least < 0, most > 0],
        Change::Subtract => [most > 0, least < 0],
        Change::Assign => [least <= counter.min, most >= counter.max],
    }
}

/// Whether a change is told as a subtraction. Adding -2 is.
pub(super) fn is_lowering(how: Change, amount: Amount) -> bool {
    match amount {
        Amount::Fixed(number) => how.apply(0, number) < 0,
        Amount::Dice { .. } | Amount::Counter(_) => how == Change::Subtract,
    }
}

pub(super) fn counting(world: &World, id: CounterId, how: Change, amount: Amount) -> String {
    let Counter { name, min, max, .. } = &world.counters[id];
    let shown = match amount {
        Amount::Fixed(number) if how == Change::Assign => return format!("SET {name} TO {}", number.clamp(*min, *max)),
        Amount::Fixed(number) => number.abs().to_string(),
        Amount::Dice { count: 1, sides } => format!("a random number from 1 to {sides}"),
        Amount::Dice { count, sides } => format!("a roll of {count} dice with {sides} sides"),
        Amount::Counter(other) => world.counters[other].name.clone(),
    };
    let both_bounds = format!("kept between {min} and {max}");
    let may_turn_round = matches!(amount, Amount::Counter(other) if world.counters[other].min < 0);
    let bound = |usual: String| if may_turn_round { both_bounds.clone() } else { usual };
    match how {
        Change::Assign => format!("SET {name} TO {shown}, {both_bounds}"),
        _ if is_lowering(how, amount) => format!("SUBTRACT {shown} FROM {name}, {}", bound(format!("down to {min}"))),
        _ => format!("ADD {shown} TO {name}, {}", bound(format!("up to {max}"))),
    }
}
