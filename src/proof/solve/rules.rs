//! The rules of one draw as the analyses read them: where each script is offered, and which slots it touches.

use crate::game::engine::{Game, Layout};
use crate::game::model::{Amount, Condition, Effect, Outcome, Phrase, RoomId, ScriptId, Test, World};

/// A script, and a place where it is offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Site {
    pub script: ScriptId,
    /// `None` for an action that every room offers, and for an `each_turn` rule.
    pub room: Option<RoomId>,
    /// Otherwise it is an `on_enter` or `each_turn` rule.
    pub is_action: bool,
}

impl Site {
    /// The slot that says a `once` script has been used here.
    pub fn once_slot(self, game: &Game<'_>) -> Option<usize> {
        game.world.scripts[self.script].once.then(|| game.layout.once(self.script, self.room.unwrap_or_default()))
    }
}

/// The rooms in which a turn can begin.
pub(super) fn playable_rooms(world: &World) -> impl Iterator<Item = RoomId> + '_ {
    world.rooms.ids().filter(|&room| Some(room) != world.villain_room())
}

/// Every site at which a script can run.
pub(super) fn sites(world: &World) -> impl Iterator<Item = Site> + '_ {
    let everywhere = world.actions.iter().map(|&script| Site { script, room: None, is_action: true });
    let each_turn = world.each_turn.iter().map(|&script| Site { script, room: None, is_action: false });
    everywhere.chain(each_turn).chain(playable_rooms(world).flat_map(move |id| {
        let (room, here) = (&world.rooms[id], Some(id));
        let of_type = room.room_type.into_iter().flat_map(|it| &world.types[it].actions);
        let actions =
            room.actions.iter().chain(of_type).map(move |&script| Site { script, room: here, is_action: true });
        actions.chain(world.on_enter(id).map(move |script| Site { script, room: here, is_action: false }))
    }))
}

/// The actions of the same name that come before this one, and hide it while they are available.
pub(super) fn rivals<'a>(game: &'a Game<'_>, site: Site) -> impl Iterator<Item = ScriptId> + 'a {
    let world = game.world;
    let local = site.room.into_iter().flat_map(|room| world.actions_in(room));
    let offered = local.chain(world.actions.iter().copied()).take_while(move |&other| other != site.script);
    offered.filter(move |&other| game.namesake[other] == game.namesake[site.script])
}

pub(super) fn meanings<'a, T: Copy + 'a>(
    game: &'a Game<'_>,
    phrases: impl IntoIterator<Item = &'a Phrase<T>> + 'a,
) -> impl Iterator<Item = T> + 'a {
    phrases.into_iter().map(|phrase| phrase.meaning(&game.draw))
}

pub(super) fn opposite(condition: Condition) -> Condition {
    Condition { negated: !condition.negated, ..condition }
}

/// The first copy's slot stands for all the copies of an item.
pub(super) fn tested_slots(game: &Game<'_>, test: Test) -> impl Iterator<Item = usize> + use<> {
    let slots = match test {
        Test::Has(item) => [Some(game.layout.item(game.world.first_copy(item))), None],
        Test::Flag(flag) => [Some(Layout::flag(flag)), None],
        Test::Counter(counter, ..) => [Some(game.layout.counter(counter)), None],
        Test::Counters(one, _, other) => [one, other].map(|counter| Some(game.layout.counter(counter))),
        Test::In(_) | Test::Drawn(..) => [None, None],
    };
    slots.into_iter().flatten()
}

/// Whether a test asks about these slots alone, and not about where the player is.
pub(super) fn tests_only(game: &Game<'_>, test: Test, is_among: impl Fn(usize) -> bool) -> bool {
    !matches!(test, Test::In(_)) && tested_slots(game, test).all(is_among)
}

/// The slot of the counter that an effect takes its amount from.
pub(super) fn amount_slot(game: &Game<'_>, effect: Effect) -> Option<usize> {
    if let Effect::Counter(_, _, Amount::Counter(id)) = effect { Some(game.layout.counter(id)) } else { None }
}

pub(super) fn written_slot(game: &Game<'_>, effect: Effect) -> Option<usize> {
    match effect {
        Effect::Give(item) | Effect::Remove(item) | Effect::Place(item) => Some(game.layout.item(item)),
        Effect::Set(flag) | Effect::Clear(flag) => Some(Layout::flag(flag)),
        Effect::Counter(counter, ..) => Some(game.layout.counter(counter)),
        Effect::Go(_) | Effect::Win | Effect::Lose => None,
    }
}

/// Whether an outcome always loses the game.
pub(super) fn is_fatal(game: &Game<'_>, outcome: &Outcome) -> bool {
    let lair = game.world.villain_room().map(Effect::Go);
    let is_ending = |&effect: &Effect| matches!(effect, Effect::Win | Effect::Lose) || Some(effect) == lair;
    meanings(game, &outcome.effects).find(is_ending) == Some(Effect::Lose)
}
