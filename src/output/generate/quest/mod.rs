//! Turns a dressed map into a quest: a chain of locks, switches and trades, then the items that the villain asks for.
//!
//! What opens a door always lies before it, a key is used up only by its own door, and no door closes again. A key
//! that can be picked up can also be used at once, so even a bag that cannot be emptied never jams. Hence the quest
//! can be won, and has no dead end.

mod pace;
mod rules;

use super::draft::Draft;
use super::names::Register;
use super::plan::{FloorPlan, Lair};
use super::sampling::Sampling;
use super::theme::{Barrier, QuestKit, Theme, Trade};
use super::{Request, is_small};
use crate::game::engine::Stream;
use crate::game::model::{Amount, Effect, Flag, FlagId, IdVec, ItemId, Kind, Place, RoomId, Test};
pub(super) use rules::ScriptWriter;

/// The turns that a limit allows for a switch that does not work the first time.
const SPARE_TRIES: usize = 2;

/// One turn's work in a room, which may open the way into a zone. A list of them is in an order that wins.
#[derive(Clone, Copy)]
struct Errand {
    room: RoomId,
    opens: Option<usize>,
}

impl Errand {
    fn at(room: RoomId) -> Self {
        Self { room, opens: None }
    }
}

#[derive(Clone, Copy)]
enum Puzzle<'t> {
    /// The key is found, or is had from a trader.
    Lock(Option<&'t Trade>),
    Switch,
}

pub(super) fn build<'t>(request: &Request<'_>, theme: &'t Theme, kit: &'t QuestKit, stream: &mut Stream) -> Draft<'t> {
    const LATE_ZONES: usize = 5;
    let (rooms, difficulty) = (request.rooms, request.difficulty);
    let needed = ((request.items + 1) / 3).clamp(1, 3);
    let puzzles = puzzles(request, request.items - needed, kit, stream);
    let plan = FloorPlan::grow(rooms, puzzles.len(), Lair::Last, difficulty, stream);
    let draft = Draft::new(Kind::Quest, theme, plan, stream);
    let mut words = Register::default();
    let clock = words.claim(&kit.clock, '_');
    let mut builder = QuestBuilder {
        crowding: draft.world.rooms.map(|_| 0),
        locks: Deck::new(&kit.locks, stream),
        switches: Deck::new(&kit.switches, stream),
        opened_before: vec![vec![0]],
        side_zones: Vec::new(),
        most_side_zones: difficulty.choose([2, 1, 0]).min(needed),
        first_late_zone: puzzles.len().saturating_sub(LATE_ZONES),
        errands: Vec::new(),
        hints: Vec::new(),
        has_dice: request.dice,
        draft,
        words,
        stream,
    };
    for (index, puzzle) in puzzles.into_iter().enumerate() {
        builder.bar_zone(index + 1, puzzle);
    }
    let can_drop = request.drop || request.is_large_quest() || is_small(request.kind, rooms, request.items);
    let carry = (needed + difficulty.choose([2, 1, usize::from(!can_drop)])).max(2);
    builder.arm_against_villain(needed, carry > needed);

    let QuestBuilder { mut draft, errands, hints, .. } = builder;
    let villain = draft.villain_in_words().unwrap_or_default();
    draft.goal = Some(format!("Find {}, and face {villain} {}.", draft.needs_in_words(), kit.deadline));
    (draft.world.limits.carry, draft.world.limits.drop) = (Some(carry as i32), can_drop);
    let toll = if request.dice { Amount::Dice { count: 1, sides: 3 } } else { Amount::Fixed(2) };
    let pace = pace::measure(&draft, &errands, *toll.range(&draft.world.counters).end() as usize, difficulty);
    rules::add_types(&mut draft, kit, (clock, pace.clock), toll, &hints);
    draft.world.limits.turns = Some(pace::turn_limit(&draft, pace.turns, difficulty));
    draft
}

/// One puzzle for each locked door, which together use exactly `items` items.
fn puzzles<'t>(request: &Request<'_>, items: usize, kit: &'t QuestKit, stream: &mut Stream) -> Vec<Puzzle<'t>> {
    const MOST_SWITCHES: usize = 6;
    let mut trades = stream.shuffled(&kit.trades);
    trades.truncate((items + 1) / 3);
    let locks = items - trades.len();
    let switches = request.difficulty.choose([1, 1 + request.rooms / 12, 2 + request.rooms / 8]);
    let most = if request.is_large_quest() { request.rooms } else { MOST_SWITCHES };
    let switches = switches.min(most).min(request.rooms - 2 - locks);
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

struct QuestBuilder<'t, 's> {
    draft: Draft<'t>,
    /// How many things have been put in each room.
    crowding: IdVec<RoomId, usize>,
    locks: Deck<'t>,
    switches: Deck<'t>,
    /// The names of flags and of the clock.
    words: Register,
    /// For each zone so far, those that a player inside it must have opened, itself included.
    opened_before: Vec<Vec<usize>>,
    /// Zones off the chain, which can be opened at any time. Each doubles the states that a proof must cover.
    side_zones: Vec<usize>,
    most_side_zones: usize,
    /// Side zones and the villain's items lie no earlier than this, so that they multiply only the last states.
    first_late_zone: usize,
    errands: Vec<Errand>,
    /// What a lookout says while each door is shut.
    hints: Vec<(FlagId, String)>,
    has_dice: bool,
    stream: &'s mut Stream,
}

impl QuestBuilder<'_, '_> {
    fn bar_zone(&mut self, zone: usize, puzzle: Puzzle<'_>) {
        let sites = &self.draft.plan.sites;
        let Some((beyond, door)) =
            sites.entries().find(|(_, site)| site.zone == zone).map(|(id, site)| (id, site.parent))
        else {
            return;
        };
        let source = self.source_zone(self.draft.plan.sites[door].zone);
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
                    self.errands.push(Errand::at(spot));
                    format!("It was last seen in the {place}.")
                };
                let hint = format!("The {name} is wanted in the {door_name}. {whereabouts}");
                (door, Some(key), hint, format!(" Only the {name} will do for this one."))
            }
        };
        let mut rules = ScriptWriter(&mut self.draft.world);
        let when = key.map_or((false, Test::Flag(flag)), |key| (true, Test::Has(key)));
        let effects: Vec<Effect> = key.map(Effect::Remove).into_iter().chain([Effect::Set(flag)]).collect();
        let action = rules.script(&barrier.action, &[when], &effects, &barrier.say);
        if self.has_dice && key.is_none() {
            rules.leave_to_chance(action);
            self.errands.extend([Errand::at(room); SPARE_TRIES]);
        }
        let lock = rules.conditions(&[(true, Test::Flag(flag))]);
        self.draft.world.rooms[room].actions.push(action);
        if let Some(exit) = self.draft.exit_mut(door, beyond) {
            exit.when = lock.into();
            exit.blocked = Some(format!("{}{}", barrier.blocked, if repeats > 0 { &which } else { "" }).into());
        }
        self.errands.push(Errand { room, opens: Some(zone) });
        self.hints.push((flag, hint));
    }

    /// The zone for what opens the next door: the latest, which deepens the chain, or else the door's own.
    fn source_zone(&mut self, of_door: usize) -> usize {
        let latest = self.opened_before.len() - 1;
        let may_branch =
            latest != of_door && latest >= self.first_late_zone && self.side_zones.len() < self.most_side_zones;
        let source = if may_branch || !self.opened_before[latest].contains(&of_door) { of_door } else { latest };
        self.side_zones.extend((source != latest).then_some(latest));
        let mut opened = self.opened_before[source].clone();
        opened.push(latest + 1);
        self.opened_before.push(opened);
        source
    }

    /// Puts a trader with the key in a room, and what they want nearby. Returns a hint at both.
    fn sell(&mut self, key: ItemId, opened: FlagId, trade: &Trade, stall: RoomId, zone: usize) -> String {
        let spot = self.quiet_room(zone, stall);
        let price = self.draft.add_item(&trade.wants, Place::Room(spot));
        self.describe(stall, &trade.sight);
        let world = &mut self.draft.world;
        let (price_name, trader) = (world.items[price].name.clone(), &trade.trader);
        let mut rules = ScriptWriter(world);
        let not_yet = [(false, Test::Has(key)), (false, Test::Flag(opened))];
        let ask = rules.script(&format!("talk to {trader}"), &not_yet, &[], &trade.asks);
        let swap = [Effect::Remove(price), Effect::Give(key)];
        let pay =
            rules.script(&format!("give the {price_name} to {trader}"), &[(true, Test::Has(price))], &swap, &trade.say);
        world.rooms[stall].actions.extend([ask, pay]);
        self.errands.extend([spot, stall].map(Errand::at));
        let (stall, spot) = (&world.rooms[stall].name, &world.rooms[spot].name);
        format!("Ask {trader} in the {stall}, and take along the {price_name} from the {spot}.")
    }

    /// Puts what the villain asks for in each side zone, so that every door has a purpose, and in other quiet rooms.
    fn arm_against_villain(&mut self, count: usize, has_spare_place: bool) {
        let Draft { plan, world, .. } = &self.draft;
        let mut rooms = self.stream.shuffled(plan.middle());
        let is_early = |room: RoomId| plan.sites[room].zone < self.first_late_zone;
        rooms.sort_by_key(|&room| (is_early(room), self.crowding[room], world.rooms[room].exits.len()));
        let in_zone = |&zone: &usize| rooms.iter().copied().find(|&room| plan.sites[room].zone == zone);
        let aside: Vec<RoomId> = self.side_zones.iter().filter_map(in_zone).collect();
        let others = rooms.iter().filter(|room| !aside.contains(room));
        let mut chosen: Vec<RoomId> = aside.iter().chain(others).copied().take(count).collect();
        chosen.sort();

        let mut needs = Vec::new();
        for room in chosen {
            let Some(item) = self.draft.furnish(room, self.stream) else { continue };
            // Fetched as soon as its zone is open if that leaves a place for keys, and otherwise last.
            let zone = Some(self.draft.plan.sites[room].zone);
            let opening = self.errands.iter().position(|errand| errand.opens == zone);
            let at = if has_spare_place { opening.map_or(0, |index| index + 1) } else { self.errands.len() };
            self.errands.insert(at, Errand::at(room));
            needs.push(item);
        }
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
        let description = &mut self.draft.world.rooms[room].description;
        *description = format!("{} {sentence}", description.fixed().unwrap_or_default()).into();
    }
}
