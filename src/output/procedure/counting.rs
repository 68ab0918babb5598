//! A change to a counter, in words.

use crate::game::model::{Amount, Change, Counter};

/// Whether a change can take a counter to its least value, and to its greatest.
pub(super) fn reach(counter: &Counter, how: Change, amount: Amount) -> [bool; 2] {
    let (least, most) = amount.range().into_inner();
    match how {
        Change::Add => [least < 0, most > 0],
        Change::Subtract => [most > 0, least < 0],
        Change::Assign => [least <= counter.min, most >= counter.max],
    }
}

pub(super) fn counting(counter: &Counter, how: Change, amount: Amount) -> String {
    let Counter { name, min, max, .. } = counter;
    let shown = match amount {
        Amount::Fixed(number) if how == Change::Assign => return format!("SET {name} TO {}", number.clamp(*min, *max)),
        Amount::Fixed(number) => number.abs().to_string(),
        Amount::Dice { count: 1, sides } => format!("a random number from 1 to {sides}"),
        Amount::Dice { count, sides } => format!("a roll of {count} dice with {sides} sides"),
    };
    match (how, reach(counter, how, amount)) {
        (Change::Assign, _) => format!("SET {name} TO {shown}, kept between {min} and {max}"),
        (_, [true, _]) => format!("SUBTRACT {shown} FROM {name}, down to {min}"),
        _ => format!("ADD {shown} TO {name}, up to {max}"),
    }
}
