//! Where a room should lie from another, for a corridor that is not straight.

use crate::game::model::Direction;
use crate::output::layout::{Corridor, Point};

/// The step along each axis. `None` is one step either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bearing([Option<i32>; 2]);

impl Bearing {
    /// Any side will do.
    pub const BESIDE: Self = Self([None, None]);

    /// Stairs slant, so as not to pass for north or south.
    pub fn of(corridor: &Corridor<'_>) -> Self {
        let [Some(out), back] = corridor.directions() else { return Self::BESIDE };
        let Some((east, south)) = out.offset() else {
            return Self([None, Some(if out.drawn_as() == Direction::Up { -1 } else { 1 })]);
        };
        let (back_east, back_south) = back.and_then(Direction::offset).unwrap_or((-east, -south));
        match [east - back_east, south - back_south].map(i32::signum) {
            // Both doors face the same way, so the rooms stand shoulder to shoulder.
            [0, 0] if south == 0 => Self([Some(0), None]),
            [0, 0] => Self([None, Some(0)]),
            step => Self(step.map(Some)),
        }
    }

    pub fn reversed(self) -> Self {
        Self(self.0.map(|step| step.map(|step| -step)))
    }

    /// A point of the compass matters more than which side a stair is on.
    pub fn strictness(self) -> i32 {
        1 + i32::from(self.0.iter().all(Option::is_some))
    }

    /// How badly a step fits. Going the wrong way counts for more than going too far.
    pub fn astray(self, step: Point) -> i32 {
        if self == Self::BESIDE {
            return (step[0].abs() + step[1].abs() - 1).abs();
        }
        let along = |(step, wanted): (i32, Option<i32>)| {
            let wanted = wanted.unwrap_or(if step < 0 { -1 } else { 1 });
            (step - wanted).abs() + 3 * (step.signum() - wanted).abs() * wanted.abs()
        };
        step.into_iter().zip(self.0).map(along).sum()
    }

    /// The steps of at most `reach` along each axis, best first.
    pub fn steps(self, reach: i32) -> Vec<Point> {
        let mut steps: Vec<Point> =
            (-reach..=reach).rev().flat_map(|x| (-reach..=reach).map(move |y| [x, y])).collect();
        steps.sort_by_key(|&step| self.astray(step));
        steps
    }
}
