//! The procedures of a pitch or a quest, in the order of events that the engine follows.

use super::{Procedure, Step, Words, change, either, ending, output, say, when};
use crate::game::model::{Place, Villain, WinRule, World};
use crate::text::{capitalised, count, join, join_some};

pub(super) const LOCKS: &str = "Check the Lock";
pub(super) const ARRIVAL: &str = "Enter a Room";
const CLOCK: &str = "Run the Clock";
const TURNS: &str = "Count the Turn";

pub(super) struct ProcedureWriter<'w> {
    pub world: &'w World,
    pub words: Words<'w>,
    pub spoilers: bool,
    /// What the player's things are kept in.
    bag: &'static str,
    /// The condition that the player holds all that the ending needs.
    has_all: String,
    /// Whether something other than `get` can leave the player holding all that is needed.
    has_other_ways: bool,
}

impl<'w> ProcedureWriter<'w> {
    pub fn new(world: &'w World, spoilers: bool) -> Self {
        let is_simple = world.limits.carry.is_none() && world.conditions().next().is_none() && world.scripts.is_empty();
        let bag = if is_simple { "the inventory" } else { "the bag" };
        let needs = world.needed_items();
        let needed = match needs.len() {
            _ if !spoilers => "every item that is needed".to_owned(),
            0 => "all that is needed (nothing)".to_owned(),
            all if all == world.items.len() && all > 2 => format!("all {all} items"),
            _ => join_some(world.item_names(needs.iter().copied())),
        };
        let carried = |id| world.copies_of(id).filter(|&copy| world.items[copy].start == Place::Bag).count();
        let has_other_ways = !world.scripts.is_empty() || needs.iter().all(|&id| carried(id) > world.items[id].copy);
        Self { world, words: Words(world), spoilers, bag, has_all: format!("{bag} holds {needed}"), has_other_ways }
    }

    pub fn procedures(&self) -> Vec<Procedure> {
        let mut procedures = vec![self.moving(), self.getting()];
        procedures.extend(self.actions());
        procedures.extend(self.locks());
        procedures.extend(self.arrivals());
        procedures.extend([self.bag(), self.clock(), self.turns()].into_iter().flatten());
        procedures
    }

    fn moving(&self) -> Procedure {
        let world = self.world;
        let mut walk = vec![change("SET the current room TO the room in that direction")];
        if world.exits().any(|(_, exit)| !exit.when.is_empty()) {
            let check = self.spoilers.then(|| Step::Call(LOCKS.into()));
            let passing = either("the exit is unlocked", walk, vec![output("why the way is blocked")]);
            walk = check.into_iter().chain([passing]).collect();
        }
        let heading =
            either("the current room has an exit in that direction", walk, vec![say("You can't go that way.")]);
        let asking = vec![
            output("the current room and its exits"),
            Step::Input("a command: \"go\" and a direction".into()),
            either(
                format!("the direction is {}", join(world.directions_in_play(), "or")),
                vec![heading],
                vec![say("That is not a direction.")],
            ),
        ];
        let mut steps = vec![Step::Repeat(asking, "the player has moved".into())];
        steps.push(output("the name of the new room and what is in it"));
        steps.extend(self.has_clock().then(|| Step::Call(CLOCK.into())));
        steps.extend(self.meeting());
        steps.extend((self.spoilers && self.has_arrival_rules()).then(|| Step::Call(ARRIVAL.into())));
        steps.extend(self.end_of_turn(self.has_other_ways));
        let start = &world.rooms[world.start].name;
        let purpose = format!("Asks for a direction until the player has moved. The current room starts as {start}.");
        Procedure::new("move", "Move Between Rooms", purpose, steps)
    }

    /// What happens if the player has just come into the villain's room.
    pub fn meeting(&self) -> Option<Step> {
        let villain = self.world.villain.as_ref()?;
        let (name, room) = if self.spoilers {
            (villain.name.as_str(), self.world.rooms[villain.room].name.as_str())
        } else {
            (Villain::UNNAMED, "the villain's room")
        };
        let won = vec![say(format!("You have beaten {name}. You win!")), ending(true)];
        let lost = vec![say(format!("{} has caught you. You lose.", capitalised(name))), ending(false)];
        // In a game of collecting, picking up the last item has won before the villain can be met.
        let can_win_here = villain.win == WinRule::Confront || self.has_other_ways;
        let outcome = if can_win_here { vec![either(&self.has_all, won, lost)] } else { lost };
        Some(when(format!("the current room is {room}"), outcome))
    }

    /// `may_complete` says whether the turn could have left the player holding all that is needed.
    pub fn end_of_turn(&self, may_complete: bool) -> Vec<Step> {
        let collects = self.world.villain.as_ref().is_some_and(|villain| villain.win == WinRule::Collect);
        let victory = || when(&self.has_all, vec![say("You have found everything. You win!"), ending(true)]);
        let counting = self.world.limits.turns.map(|_| Step::Call(TURNS.into()));
        (collects && may_complete).then(victory).into_iter().chain(counting).collect()
    }

    fn getting(&self) -> Procedure {
        let (world, bag) = (self.world, self.bag);
        let mut take = vec![
            change(format!("ADD the item TO {bag}")),
            change("REMOVE the item FROM the current room"),
            output(format!("the item picked up, and all that is in {bag}")),
        ];
        take.extend(self.end_of_turn(true));
        if let Some(carry) = world.limits.carry {
            let fits = format!("the load plus the item's weight is at most {carry}");
            take = vec![either(fits, take, vec![say("Your bag is too full.")])];
        }
        let named = match world.distinct_items().count() {
            1..=10 if self.spoilers => join(world.distinct_items().map(|(_, item)| &item.name), "or"),
            all @ 1.. if self.spoilers => format!("one of the {}", count(all, "item")),
            _ => "an item of the game".to_owned(),
        };
        let lying_here = either("that item is in the current room", take, vec![say("That is not here.")]);
        let asking = vec![
            output("the items in the current room"),
            Step::Input("a command: \"get\" and a name".into()),
            either(format!("the name is {named}"), vec![lying_here], vec![say("There is no such item.")]),
        ];
        let steps = vec![Step::Repeat(asking, "an item is picked up, or the player moves on".into())];
        let purpose = format!("Moves an item from the current room to {bag}. A wrong command costs nothing.");
        Procedure::new("get-item", "Get an Item", purpose, steps)
    }

    fn bag(&self) -> Option<Procedure> {
        let carry = self.world.limits.carry?;
        let mut steps = vec![
            change("SET the load TO the total weight of the items in the bag"),
            output(format!("the items in the bag, and the load out of {carry}")),
            Step::Input("a command: \"drop\" and a name".into()),
        ];
        let mut dropping = vec![
            change("REMOVE the item FROM the bag"),
            change("ADD the item TO the current room"),
            output("the item dropped"),
        ];
        dropping.extend(self.end_of_turn(false));
        steps.push(if self.world.limits.can_drop() {
            either("that item is in the bag", dropping, vec![say("You are not carrying that.")])
        } else {
            say("Nothing can be dropped in this game.")
        });
        let purpose = format!("The bag holds a total weight of {carry}.");
        Some(Procedure::new("bag", "Manage the Bag", purpose, steps))
    }

    fn has_clock(&self) -> bool {
        self.world.counters.iter().any(|counter| counter.per_move != 0)
    }

    fn clock(&self) -> Option<Procedure> {
        let ticking = || self.world.counters.iter().filter(|counter| counter.per_move != 0);
        let mut steps = Vec::new();
        for counter in ticking() {
            let name = &counter.name;
            steps.push(change(match counter.per_move {
                up @ 1.. => format!("ADD {up} TO {name}, up to {}", counter.max),
                down => format!("SUBTRACT {} FROM {name}, down to {}", -down, counter.min),
            }));
            let lost = || vec![say("Time has run out. You lose."), ending(false)];
            steps.extend(counter.lose_at.map(|limit| when(format!("{name} is {limit}"), lost())));
        }
        steps.push(output(format!("the value of {}", join_some(ticking().map(|counter| &counter.name)))));
        let starts = join_some(ticking().map(|counter| format!("{} is {}", counter.name, counter.start)));
        let purpose = format!("Runs after every move. At the start, {starts}.");
        self.has_clock().then(|| Procedure::new("clock", CLOCK, purpose, steps))
    }

    fn turns(&self) -> Option<Procedure> {
        let limit = self.world.limits.turns?;
        let lost = vec![say("You are out of turns. You lose."), ending(false)];
        let steps = vec![
            change("ADD 1 TO the turns taken"),
            either(format!("the turns taken have reached {limit}"), lost, Vec::new()),
            output("the turns left"),
        ];
        let purpose = format!("Runs after every turn that has not ended the game. The limit is {limit}.");
        Some(Procedure::new(if self.has_clock() { "turns" } else { "clock" }, TURNS, purpose, steps))
    }
}
