//! Turns a dressed map into a quest: a chain of locks, switches and trades, then the items that the villain asks for.
//!
//! What opens a door always lies before it, a key is used up only by its own door, and no door closes again. So the
//! quest can be won and has no dead end, wherever the player drops things.

mod pace;
mod rules;

use super::draft::Draft;
use super::luck::Luck;
use super::names::Register;
use super::plan::{Lair, Plan};
use super::theme::{Barrier, QuestKit, Theme, Trade};
use super::{Difficulty, Request};
use crate::engine::Stream;
use crate::model::{Effect, Flag, FlagId, IdVec, ItemId, Kind, Place, RoomId, Test};
pub(super) use rules::Rules;

/// One thing that the player must do, in an order that works.
#[derive(Clone, Copy)]
enum Errand {
    Fetch(ItemId),
    /// An action in a room, which may use an item up, give another, and open the way into a zone.
    Act {
        room: RoomId,
        spends: Option<ItemId>,
        gains: Option<ItemId>,
        opens: Option<usize>,
    },
}

#[derive(Clone, Copy)]
enum Puzzle<'t> {
    /// The key is found, or is had from a trader.
    Lock(Option<&'t Trade>),
    Switch,
}

pub(super) fn build<'t>(request: &Request<'_>, theme: &'t Theme, kit: &'t QuestKit, stream: &mut Stream) -> Draft<'t> {
    let (rooms, difficulty) = (request.rooms, request.difficulty);
    let needed = ((request.items + 1) / 3).clamp(1, 3);
    let puzzles = puzzles(request, request.items - needed, kit, stream);
    let plan = Plan::grow(rooms, puzzles.len(), Lair::Last, difficulty, stream);
    let draft = Draft::new(Kind::Quest, theme, plan, stream);
    let mut words = Register::default();
    let clock = words.claim(&kit.clock, '_');
    let mut builder = Builder {
        crowding: draft.world.rooms.map(|_| 0),
        locks: Deck::new(&kit.locks, stream),
        switches: Deck::new(&kit.switches, stream),
        errands: Vec::new(),
        hints: Vec::new(),
        draft,
        words,
        stream,
    };
    for (index, puzzle) in puzzles.into_iter().enumerate() {
        builder.bar_zone(index + 1, puzzle, difficulty);
    }
    builder.arm_against_villain(needed);

    let Builder { mut draft, errands, hints, .. } = builder;
    let villain = draft.villain_in_words().unwrap_or_default();
    draft.goal = Some(format!("Find {}, and face {villain} {}.", draft.needs_in_words(), kit.deadline));
    let carry = (needed + difficulty.choose([2, 1, 0])).max(2);
    draft.world.limits.carry = Some(carry as i32);
    let pace = pace::measure(&draft, &errands, carry, difficulty);
    rules::add_types(&mut draft, kit, clock, pace.clock, &hints);
    draft.world.limits.turns = Some(pace::turn_limit(&draft.world, pace.turns, difficulty));
    draft
}

/// One puzzle for each locked door, which together use exactly `items` items.
fn puzzles<'t>(request: &Request<'_>, items: usize, kit: &'t QuestKit, stream: &mut Stream) -> Vec<Puzzle<'t>> {
    const MOST_SWITCHES: usize = 6;
    let mut trades = stream.shuffled(&kit.trades);
    trades.truncate((items + 1) / 3);
    let locks = items - trades.len();
    let switches = request.difficulty.choose([1, 1 + request.rooms / 12, 2 + request.rooms / 8]);
    let switches = switches.min(MOST_SWITCHES).min(request.rooms - 2 - locks);
    let locks = (0..locks).map(|index| Puzzle::Lock(trades.get(index).copied()));
    stream.shuffled(locks.chain(std::iter::repeat_n(Puzzle::Switch, switches)))
}

/// A theme's locks or switches, dealt in a shuffled order and then over again.
struct Deck<'t> {
    cards: Vec<&'t (String, Barrier)>,
    dealt: usize,
}

impl<'t> Deck<'t> {
    fn new(cards: &'t [(String, Barrier)], stream: &mut Stream) -> Self {
        Self { cards: stream.shuffled(cards), dealt: 0 }
    }

    /// The next card, and how often it has been dealt before.
    fn deal(&mut self) -> (&'t (String, Barrier), usize) {
        self.dealt += 1;
        (self.cards[(self.dealt - 1) % self.cards.len()], (self.dealt - 1) / self.cards.len())
    }
}

struct Builder<'t, 's> {
    draft: Draft<'t>,
    /// How many things have been put in each room.
    crowding: IdVec<RoomId, usize>,
    locks: Deck<'t>,
    switches: Deck<'t>,
    /// The names of flags and of the clock.
    words: Register,
    errands: Vec<Errand>,
    /// What a lookout says while each door is shut.
    hints: Vec<(FlagId, String)>,
    stream: &'s mut Stream,
}

impl Builder<'_, '_> {
    fn bar_zone(&mut self, zone: usize, puzzle: Puzzle<'_>, difficulty: Difficulty) {
        let sites = &self.draft.plan.sites;
        let Some((beyond, door)) =
            sites.entries().find(|(_, site)| site.zone == zone).map(|(id, site)| (id, site.parent))
        else {
            return;
        };
        // A key just behind the door before makes the chain as deep as it can be.
        let is_deep = self.stream.percent(difficulty.choose([0, 70, 100]));
        let source = zone.saturating_sub(if is_deep { 1 } else { 2 });
        let deck = if matches!(puzzle, Puzzle::Switch) { &mut self.switches } else { &mut self.locks };
        let ((word, barrier), repeats) = deck.deal();
        let flag = self.draft.world.flags.push(Flag { name: self.words.claim(&barrier.flag, '_') });
        let spot = self.quiet_room(source, door);
        let place = self.draft.world.rooms[spot].name.clone();

        let (room, key, hint, which) = match puzzle {
            Puzzle::Switch => {
                self.describe(spot, word);
                let hint = format!("Someone ought to {} in the {place}.", barrier.action);
                (spot, None, hint, format!(" You will have to go to the {place} for this one."))
            }
            Puzzle::Lock(trade) => {
                let key = self.draft.add_item(&self.draft.districts.qualify(word, repeats), Place::Nowhere);
                let (name, door_name) =
                    (self.draft.world.items[key].name.clone(), self.draft.world.rooms[door].name.clone());
                let whereabouts = if let Some(trade) = trade {
                    self.sell(key, flag, trade, spot, source)
                } else {
                    self.draft.move_item(key, Place::Room(spot));
                    self.errands.push(Errand::Fetch(key));
                    format!("It was last seen in the {place}.")
                };
                let hint = format!("The {name} is wanted in the {door_name}. {whereabouts}");
                (door, Some(key), hint, format!(" Only the {name} will do for this one."))
            }
        };
        let mut rules = Rules(&mut self.draft.world);
        let when = key.map_or((false, Test::Flag(flag)), |key| (true, Test::Has(key)));
        let effects: Vec<Effect> = key.map(Effect::Remove).into_iter().chain([Effect::Set(flag)]).collect();
        let action = rules.script(&barrier.action, &[when], &effects, &barrier.say);
        let lock = rules.conditions(&[(true, Test::Flag(flag))]);
        self.draft.world.rooms[room].actions.push(action);
        if let Some(exit) = self.draft.exit_mut(door, beyond) {
            exit.when = lock.into();
            exit.blocked = Some(format!("{}{}", barrier.blocked, if repeats > 0 { &which } else { "" }).into());
        }
        self.errands.push(Errand::Act { room, spends: key, gains: None, opens: Some(zone) });
        self.hints.push((flag, hint));
    }

    /// Puts a trader with the key in a room, and what they want nearby. Returns a hint at both.
    fn sell(&mut self, key: ItemId, opened: FlagId, trade: &Trade, stall: RoomId, zone: usize) -> String {
        let spot = self.quiet_room(zone, stall);
        let price = self.draft.add_item(&trade.wants, Place::Room(spot));
        self.describe(stall, &trade.sight);
        let world = &mut self.draft.world;
        let (price_name, trader) = (world.items[price].name.clone(), &trade.trader);
        let mut rules = Rules(world);
        let not_yet = [(false, Test::Has(key)), (false, Test::Flag(opened))];
        let ask = rules.script(&format!("talk to {trader}"), &not_yet, &[], &trade.asks);
        let swap = [Effect::Remove(price), Effect::Give(key)];
        let pay =
            rules.script(&format!("give the {price_name} to {trader}"), &[(true, Test::Has(price))], &swap, &trade.say);
        world.rooms[stall].actions.extend([ask, pay]);
        self.errands.extend([
            Errand::Fetch(price),
            Errand::Act { room: stall, spends: Some(price), gains: Some(key), opens: None },
        ]);
        let (stall, spot) = (&world.rooms[stall].name, &world.rooms[spot].name);
        format!("Ask {trader} in the {stall}, and take along the {price_name} from the {spot}.")
    }

    fn arm_against_villain(&mut self, count: usize) {
        let mut rooms = self.stream.shuffled(self.draft.plan.middle());
        rooms.sort_by_key(|&room| (self.crowding[room], self.draft.world.rooms[room].exits.len()));
        rooms.truncate(count);
        rooms.sort();
        let needs: Vec<ItemId> = rooms.into_iter().filter_map(|room| self.draft.furnish(room, self.stream)).collect();
        self.errands.extend(needs.iter().copied().map(Errand::Fetch));
        if let Some(villain) = &mut self.draft.world.villain {
            villain.needs = Some(needs);
        }
    }

    /// A room of the zone with little in it, out of the way, and if possible neither the start nor `avoid`.
    fn quiet_room(&mut self, zone: usize, avoid: RoomId) -> RoomId {
        let Draft { plan, world, .. } = &self.draft;
        let rooms = self.stream.shuffled(plan.sites.ids().filter(|&room| plan.sites[room].zone == zone));
        let unfitness = |&room: &RoomId| {
            (
                self.crowding[room] + usize::from(room == world.start) + 2 * usize::from(room == avoid),
                world.rooms[room].exits.len(),
            )
        };
        let room = rooms.into_iter().min_by_key(unfitness).unwrap_or(world.start);
        self.crowding[room] += 1;
        room
    }

    fn describe(&mut self, room: RoomId, sentence: &str) {
        self.draft.world.rooms[room].description.get_or_insert_default().extend([" ", sentence]);
    }
}
