//! The order of a diagram's levels, which decides its size.

use std::collections::BTreeSet;

use super::probe::Transition;
use crate::game::engine::{Command, Layout};

/// The slots that vary, from the top level down.
///
/// Slots that many rules share go at the bottom, then those that decide where the player can walk, since saturation
/// works upward. Slots that change together stay side by side.
pub(super) fn levels(domains: &[Vec<i32>], rules: &[Transition]) -> Vec<usize> {
    const MANY_PARTNERS: usize = 5;
    let is_common = |slot: usize| slot == Layout::ROOM || slot == Layout::LOAD;
    let own_slots =
        |rule: &Transition| rule.touches.iter().map(|touch| touch.slot).filter(|&slot| !is_common(slot)).collect();
    let groups: BTreeSet<Vec<usize>> = rules.iter().filter(|rule| !rule.wins).map(own_slots).collect();
    let mut partners = vec![BTreeSet::new(); domains.len()];
    for group in groups.iter().filter(|group| group.len() <= MANY_PARTNERS) {
        for &slot in group {
            partners[slot].extend(group.iter().copied().filter(|&other| other != slot));
        }
    }
    let is_shared = |slot: usize| is_common(slot) || partners[slot].len() >= MANY_PARTNERS;

    let mut upward: Vec<usize> = (0..domains.len()).filter(|&slot| is_shared(slot)).collect();
    let mut is_placed: Vec<bool> = (0..domains.len()).map(is_shared).collect();
    let walking = rules.iter().filter(|rule| matches!(rule.command, Some(Command::Go(_))) && !rule.wins);
    for first in walking.flat_map(own_slots).chain(0..domains.len()) {
        let mut open = vec![first];
        while let Some(slot) = open.pop() {
            if !std::mem::replace(&mut is_placed[slot], true) {
                upward.push(slot);
                open.extend(&partners[slot]);
            }
        }
    }
    upward.into_iter().rev().filter(|&slot| domains[slot].len() > 1).collect()
}
