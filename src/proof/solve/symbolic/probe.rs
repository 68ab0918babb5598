//! Learns what each command does by running the engine on slots whose values are decided only when it asks.
//!
//! Each run ends in a rule: for these values of the slots it asked about, write those. So the symbolic search needs
//! no rules of play of its own.

use std::cell::RefCell;
use std::ops::Range;

use super::counts::Counts;
use crate::game::engine::{Command, Game, Layout, Silent, Slots, Status};
use crate::game::model::{Effect, Id, ItemId, Place, RoomId};
use crate::proof::solve::choices::Choices;
use crate::proof::solve::search::SlotAnalysis;
use crate::proof::solve::{Budget, Exhausted};

/// What a rule asks of one slot, and what it leaves there.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SlotAccess {
    pub slot: usize,
    pub before: Vec<i32>,
    /// `None` leaves the value as it was.
    pub after: Option<i32>,
}

#[derive(Clone, Debug)]
pub(super) struct Transition {
    /// `None` for the reset of a clock.
    pub command: Option<Command>,
    pub touches: Vec<SlotAccess>,
    pub wins: bool,
}

/// The values that each slot can have in the relaxed game.
pub(super) fn domains(
    game: &Game<'_>,
    analysis: &SlotAnalysis,
    from: &[i32],
    budget: &mut Budget<'_>,
) -> Result<Vec<Vec<i32>>, Exhausted> {
    let world = game.world;
    let mut roams = world.items.map(|_| world.limits.can_drop());
    let is_removed = world.removed_items();
    for effect in world.effects() {
        match effect {
            Effect::Place(item) => roams[item] = true,
            Effect::Give(item) => roams[item] |= world.limits.carry.is_some(),
            _ => {}
        }
    }
    let mut domains = vec![Vec::new(); game.layout.ranges.len()];
    analysis.fixed_when_relaxed.iter().for_each(|&(slot, value)| domains[slot] = vec![value]);
    for (id, item) in world.items.entries() {
        let slot = game.layout.item(id);
        let (start, domain) = (Layout::encode(item.start), &mut domains[slot]);
        if analysis.is_scenery[id] && from[slot] != Layout::BAG {
            domain.push(from[slot]);
            continue;
        }
        domain.extend((is_removed[id] || start == Layout::NOWHERE).then_some(Layout::NOWHERE));
        domain.push(Layout::BAG);
        if roams[world.first_copy(id)] {
            domain.extend(world.rooms.ids().map(|room| Layout::encode(Place::Room(room))));
        } else if let Place::Room(_) = item.start {
            domain.push(start);
        }
        budget.spend(domain.len() as u64)?;
    }
    for (domain, range) in domains.iter_mut().zip(&game.layout.ranges).filter(|(domain, _)| domain.is_empty()) {
        domain.extend(range.clone());
        budget.spend(domain.len() as u64)?;
    }
    Ok(domains)
}

/// The rules of every turn that does not lose, and of resetting clocks.
pub(super) fn rules(
    game: &Game<'_>,
    analysis: &SlotAnalysis,
    (domains, counts): (&[Vec<i32>], &Counts),
    budget: &mut Budget<'_>,
) -> Result<Vec<Transition>, Exhausted> {
    let world = game.world;
    let mut rules = Vec::new();
    for room in world.rooms.ids().filter(|&room| Some(room) != world.villain_room()) {
        budget.spend(world.items.len() as u64 / 4)?;
        let here = Layout::encode(Place::Room(room));
        let may_lie_here = world.items.ids().filter(|&item| {
            let slot = game.layout.item(item);
            match counts.of_copy(slot) {
                Some(tally) => slot == tally.copies.start && tally.slot(here).is_some(),
                None => domains[slot].len() > 1 && domains[slot].binary_search(&here).is_ok(),
            }
        });
        let handling = |item: ItemId| [Command::Get(item), Command::Drop(item)];
        let walking = world.rooms[room].exits.iter().map(|exit| Command::Go(exit.direction));
        for command in walking.chain(world.actions_in(room).map(Command::Act)).chain(may_lie_here.flat_map(handling)) {
            let known = rules.len();
            learn(game, (domains, counts), (room, command), budget, &mut rules)?;
            budget.spend(((1 + rules.len() - known) * analysis.longest_turn / 32) as u64)?;
        }
    }
    rules.extend(analysis.resettable_clocks.iter().map(|&(slot, start)| Transition {
        command: None,
        touches: vec![SlotAccess { slot, before: domains[slot].clone(), after: Some(start) }],
        wins: false,
    }));
    Ok(rules)
}

fn learn(
    game: &Game<'_>,
    (domains, counts): (&[Vec<i32>], &Counts),
    (room, command): (RoomId, Command),
    budget: &mut Budget<'_>,
    rules: &mut Vec<Transition>,
) -> Result<(), Exhausted> {
    let choices = RefCell::new(Choices::default());
    loop {
        let in_room = SlotAccess { slot: Layout::ROOM, before: vec![room.index() as i32], after: None };
        let mut probe = Probe {
            domains,
            counts,
            choices: &choices,
            touches: vec![in_room],
            found: Vec::new(),
            adds_up: true,
            work: 8,
        };
        let status = game.step(&mut probe, command, &mut &choices, &mut Silent);
        budget.spend(probe.work)?;
        let mut touches = probe.touches;
        // A slot with one value is fixed: whatever a turn does to it is undone.
        touches.retain(|touch| domains[touch.slot].len() > 1);
        // A load that the items in the bag could not add up to belongs to no real state.
        let is_real = touches
            .iter()
            .all(|touch| touch.after.is_none_or(|after| domains[touch.slot].binary_search(&after).is_ok()));
        if is_real && probe.adds_up && matches!(status, Ok(Status::Playing | Status::Won)) {
            rules.push(Transition { command: Some(command), touches, wins: status == Ok(Status::Won) });
        }
        if !choices.borrow_mut().advance() {
            return Ok(());
        }
    }
}

struct Probe<'a> {
    domains: &'a [Vec<i32>],
    counts: &'a Counts,
    choices: &'a RefCell<Choices>,
    touches: Vec<SlotAccess>,
    /// The copies that the engine has found, each with its place. Any copy may stand for any that is not yet found.
    found: Vec<(usize, i32)>,
    /// False if the counts left a copy with no place to be.
    adds_up: bool,
    work: u64,
}

impl Probe<'_> {
    fn touch(&mut self, slot: usize) -> &mut SlotAccess {
        self.work += 1 + self.touches.len() as u64 / 16;
        let index = self.touches.iter().position(|touch| touch.slot == slot).unwrap_or_else(|| {
            self.work += 4 + self.domains[slot].len() as u64 / 4;
            self.touches.push(SlotAccess { slot, before: self.domains[slot].clone(), after: None });
            self.touches.len() - 1
        });
        &mut self.touches[index]
    }

    /// Decides no more of a slot's value than whether it passes a test.
    fn passes(&mut self, slot: usize, test: impl Fn(i32) -> bool) -> bool {
        let choices = self.choices;
        let SlotAccess { before, after, .. } = self.touch(slot);
        if let Some(written) = *after {
            return test(written);
        }
        let passing = before.iter().filter(|&&value| test(value)).count();
        let passes = passing > 0 && (passing == before.len() || choices.borrow_mut().choose(2) == 0);
        before.retain(|&value| test(value) == passes);
        passes
    }

    fn place_of(&self, copy: usize) -> Option<i32> {
        self.found.iter().find(|found| found.0 == copy).map(|found| found.1)
    }

    fn add_to_count(&mut self, count: Option<usize>, change: i32) {
        let Some(count) = count else { return self.adds_up = false };
        let value = self.read(count);
        self.write(count, value + change);
    }
}

impl Slots for Probe<'_> {
    fn read(&mut self, slot: usize) -> i32 {
        if let Some(tally) = self.counts.of_copy(slot) {
            let place = tally.places.iter().copied().find(|&place| self.holds(slot, place));
            self.adds_up &= place.is_some();
            return place.unwrap_or(Layout::NOWHERE);
        }
        let choices = self.choices;
        let SlotAccess { before, after, .. } = self.touch(slot);
        after.unwrap_or_else(|| {
            *before = vec![before[choices.borrow_mut().choose(before.len() as u32) as usize]];
            before[0]
        })
    }

    fn write(&mut self, slot: usize, value: i32) {
        let Some(tally) = self.counts.of_copy(slot) else { return self.touch(slot).after = Some(value) };
        let from = self.read(slot);
        if from != value && self.adds_up {
            self.add_to_count(tally.slot(from), -1);
            self.add_to_count(tally.slot(value), 1);
            self.found.retain(|found| found.0 != slot);
            self.found.push((slot, value));
        }
    }

    fn holds(&mut self, slot: usize, value: i32) -> bool {
        let Some(tally) = self.counts.of_copy(slot) else { return self.passes(slot, |candidate| candidate == value) };
        if let Some(place) = self.place_of(slot) {
            return place == value;
        }
        let known = self.found.iter().filter(|(copy, place)| tally.copies.contains(copy) && *place == value).count();
        let is_one_more = tally.slot(value).is_some_and(|count| self.passes(count, |there| there > known as i32));
        self.found.extend(is_one_more.then_some((slot, value)));
        is_one_more
    }

    fn earliest_elsewhere(&mut self, copies: Range<usize>, here: i32) -> Option<usize> {
        let mut rooms = self.counts.of_copy(copies.start)?.places.iter().filter(|&&it| it > Layout::BAG && it != here);
        rooms.find_map(|&room| copies.clone().find(|&slot| self.holds(slot, room)))
    }
}
