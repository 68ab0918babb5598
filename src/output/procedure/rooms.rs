//! The procedures of a pitch or a quest, in the order of events that the engine follows.

use super::{Procedure, Step, Words, call, change, either, ending, input, output, say, when};
use crate::game::model::{Description, Design, Kind, Place, Villain, WinRule, World};
use crate::text::{capitalised, join, join_some};

pub(super) const LOCKS: &str = "Check the Lock";
pub(super) const ARRIVAL: &str = "Enter a Room";
pub(super) const ACTIONS: &str = "Take an Action";
pub(super) const DESCRIBE: &str = "Describe the Room";
pub(super) const CLOCK: &str = "Run the Clock";
pub(super) const BLOCKED: &str = "The way is blocked.";
const MOVE: &str = "Move Between Rooms";
const GET: &str = "Get an Item";
const SET_UP: &str = "Set Up the Game";
const BAG: &str = "Manage the Bag";

pub(super) struct ProcedureWriter<'w> {
    pub world: &'w World,
    pub words: Words<'w>,
    pub spoilers: bool,
    /// A quest is played from a numbered menu, which offers only what is at hand.
    has_menu: bool,
    /// What the player's input is called.
    pub order: &'static str,
    /// What the player's things are kept in.
    bag: &'static str,
    /// The condition that the player holds all that the ending needs.
    pub has_all: String,
    /// Whether something other than `get` can leave the player holding all that is needed.
    has_other_ways: bool,
    /// The step that follows each arrival, if some room's description can change.
    pub describing: Option<Step>,
}

impl<'w> ProcedureWriter<'w> {
    pub fn new(design: &Design, world: &'w World, spoilers: bool) -> Self {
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
        let (has_menu, has_all) = (design.kind == Kind::Quest, format!("{bag} holds {needed}"));
        let order = if has_menu { "choice" } else { "command" };
        let of_types = world.types.iter().map(|it| &it.description);
        let has_changing_rooms =
            spoilers && world.rooms.iter().map(|it| &it.description).chain(of_types).any(Description::can_change);
        Self {
            world,
            words: Words(world),
            spoilers,
            has_menu,
            order,
            bag,
            has_all,
            has_other_ways,
            describing: has_changing_rooms.then(|| call(DESCRIBE)),
        }
    }

    pub fn procedures(&self) -> Vec<Procedure> {
        let actions = self.actions();
        // More would leave the flowchart of the loop too tall to read.
        let (opening, set_up) = match self.setting_up() {
            few if few.len() <= 3 => (few, None),
            many => (vec![call(SET_UP)], Some(Procedure::new("set-up", SET_UP, "Runs once, before play.", many))),
        };
        let mut procedures = vec![self.main(opening, !actions.is_empty()).assigned()];
        // Only the pitch's assignment asks for these two by name.
        procedures.extend([self.moving(), self.getting()].map(|it| if self.has_menu { it } else { it.assigned() }));
        procedures.extend(set_up);
        procedures.extend(actions);
        procedures.extend(self.locks());
        procedures.extend(self.arrivals());
        procedures.extend(self.descriptions());
        procedures.extend(self.turn_rules());
        procedures.extend([self.bag(), self.clock(), self.counters(), self.turns()].into_iter().flatten());
        procedures
    }

    fn main(&self, mut steps: Vec<Step>, has_actions: bool) -> Procedure {
        let (world, order, can_drop) = (self.world, self.order, self.world.limits.can_drop());
        let mut round = vec![output(format!("the current room, its exits and its items, and {}", self.bag))];
        round.extend((world.limits.carry.is_some() && !can_drop).then(|| call(BAG)));
        // What the menu lists, what such a choice is, and the word that is typed instead.
        let kinds = [
            Some(("each exit", "an exit", "go", MOVE)),
            Some(("each item in the room", "an item in the room", "get", GET)),
            can_drop.then_some(("each item in the bag", "an item in the bag", "drop", BAG)),
            has_actions.then_some(("each available action", "an available action", "", ACTIONS)),
        ];
        let kinds = || kinds.into_iter().flatten();
        let mut arms = Vec::new();
        for (_, choice, word, title) in kinds() {
            let what = if self.has_menu || word.is_empty() { choice.to_owned() } else { format!("\"{word}\"") };
            arms.push((format!("the {order} is {what}"), vec![call(title)]));
        }
        let (prompt, complaint) = if self.has_menu {
            let entries = join(kinds().map(|(entry, ..)| entry).chain(["\"quit\""]), "and");
            (output(format!("a numbered menu of {entries}")), "That is not on the menu.")
        } else {
            let words = kinds().map(|(_, _, word, _)| if word.is_empty() { "an action" } else { word });
            (say(format!("Enter {}.", join(words.chain(["quit"]), "or"))), "That is not a command.")
        };
        arms.push((format!("the {order} is not \"quit\""), vec![say(complaint)]));
        round.extend([prompt, input(&format!("the {order}")), Step::If(arms, Vec::new())]);

        steps.push(output("the story and the goal"));
        steps.extend(self.describing.clone());
        steps.extend([Step::Repeat(round, format!("the {order} is \"quit\"")), say("Thanks for playing.")]);
        let mut purpose = "The game loop. It runs until the player quits, or until a procedure that it calls reaches \
                           STOP, which ends the game with a win or a loss."
            .to_owned();
        if world.has_copies() && !world.scripts.is_empty() {
            purpose += " A rule that moves one copy of an item takes a spare copy if there is one, then the nearest. \
                        One that removes a copy looks in the bag first.";
        }
        Procedure::new("main", "Main", purpose, steps)
    }

    fn setting_up(&self) -> Vec<Step> {
        let world = self.world;
        let set = |name: &str, value: &str| change(format!("SET {name} TO {value}"));
        let carried = world.item_names(world.items.ids().filter(|&item| world.items[item].start == Place::Bag));
        let carried = match carried.len() {
            0 => "empty".to_owned(),
            _ if self.spoilers => join(carried, "and"),
            _ => "what the player starts with".to_owned(),
        };
        let mut steps = vec![set("the current room", &world.rooms[world.start].name), set(self.bag, &carried)];
        steps.extend(world.limits.turns.map(|_| set("the turns taken", "0")));
        steps.extend(world.counters.iter().map(|counter| set(&counter.name, &counter.start.to_string())));
        if self.spoilers {
            let flags = join(world.flags.iter().map(|flag| &flag.name), "and");
            steps.extend((!flags.is_empty()).then(|| set(&flags, "false")));
            for random in world.randoms.iter() {
                steps.push(set(&format!("[{}]", random.name), &format!("{}, at random", join(&random.values, "or"))));
            }
        }
        steps
    }

    fn moving(&self) -> Procedure {
        let world = self.world;
        let mut walk =
            vec![change("SET the current room TO the room in that direction"), output("the name of the new room")];
        walk.extend(self.has_clock().then(|| call(CLOCK)));
        walk.extend(self.describing.clone());
        walk.extend(self.meeting());
        walk.extend((self.spoilers && self.has_arrival_rules()).then(|| call(ARRIVAL)));
        walk.extend(self.end_of_turn(self.has_other_ways));
        if world.exits().any(|(_, exit)| !exit.when.is_empty()) {
            walk = if self.spoilers {
                vec![call(LOCKS), when("the exit is unlocked", walk)]
            } else {
                vec![either("the exit is unlocked", walk, vec![say(BLOCKED)])]
            };
        }
        if self.has_menu {
            walk.insert(0, change("SET the direction TO that of the chosen exit"));
            return Procedure::new("move", MOVE, "Takes the exit that was chosen from the menu.", walk);
        }
        let directions = join(world.directions_in_play(), "or");
        let asking_again = vec![say(format!("That is not a direction. Enter {directions}.")), input("the direction")];
        let steps = vec![
            say("Which direction?"),
            input("the direction"),
            Step::While(format!("the direction is not {directions}"), asking_again),
            either("the current room has an exit in that direction", walk, vec![say("You can't go that way.")]),
        ];
        let purpose = "Asks until it is given a direction, and moves the player if an exit leads that way.";
        Procedure::new("move", MOVE, purpose, steps)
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

    fn getting(&self) -> Procedure {
        let (world, bag) = (self.world, self.bag);
        let mut take = vec![
            change(format!("ADD the item TO {bag}")),
            change("REMOVE the item FROM the current room"),
            output(format!("the item picked up, and all that is in {bag}")),
        ];
        take.extend(self.end_of_turn(true));
        if let Some(carry) = world.limits.carry {
            let fits = format!("the weight in the bag plus the item's weight is at most {carry}");
            take = vec![either(fits, take, vec![say("Your bag is too full.")])];
        }
        if self.has_menu {
            take.insert(0, change("SET the item TO the chosen one"));
            return Procedure::new(
                "get-item",
                GET,
                format!("Moves the item that was chosen from the menu to {bag}."),
                take,
            );
        }
        let asking_again = vec![say("That is not here. Name an item, or press Enter for none."), input("the item")];
        let steps = vec![
            say("Which item?"),
            input("the item"),
            Step::While("the item is not in the current room and is not blank".into(), asking_again),
            either("the item is blank", vec![say("You pick up nothing.")], take),
        ];
        let mut purpose = format!("Asks until it is given an item in the current room, and moves that to {bag}.");
        if self.spoilers && !world.items.is_empty() {
            purpose = format!("{purpose} The game has {}.", join_some(world.distinct_items().map(|(_, it)| &it.name)));
        }
        Procedure::new("get-item", GET, purpose, steps)
    }

    fn bag(&self) -> Option<Procedure> {
        let carry = self.world.limits.carry?;
        let load = output(format!("the weight in the bag, out of {carry}"));
        let mut dropping =
            vec![change("REMOVE the item FROM the bag"), change("ADD the item TO the current room"), load.clone()];
        dropping.extend(self.end_of_turn(false));
        let (does, steps) = match (self.world.limits.can_drop(), self.has_menu) {
            (false, _) => ("Shows how full the bag is, since nothing can be dropped", vec![load]),
            (true, true) => ("Drops an item", [vec![change("SET the item TO the chosen one")], dropping].concat()),
            (true, false) => {
                let checking = either("the item is in the bag", dropping, vec![say("You are not carrying that.")]);
                ("Drops an item", vec![say("Which item?"), input("the item"), checking])
            }
        };
        Some(Procedure::new("bag", BAG, format!("{does}. The bag holds a total weight of {carry}."), steps))
    }
}
