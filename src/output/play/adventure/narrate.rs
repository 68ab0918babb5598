//! Telling the player what happened, and where things stand.

use super::progress::Progress;
use super::request::{FREE_COMMANDS, NotUnderstood};
use crate::game::engine::{Command, Event, Loss, Refusal, Status};
use crate::game::model::{Direction, Exit, ItemId, Place, RoomId, WinRule, World};
use crate::output::play::words::{list, the};
use crate::output::play::{Reply, Tone};
use crate::text::{capitalised, count, join, join_some};

pub(super) const GAME_OVER: &str = "The game is over. You can undo, load or quit.";

pub(super) struct Narrator<'a, 'w> {
    pub progress: &'a Progress<'w>,
    pub menu: bool,
    pub can_save: bool,
    pub reply: &'a mut Reply,
}

impl<'w> Narrator<'_, 'w> {
    fn world(&self) -> &'w World {
        self.progress.game.world
    }

    fn name(&self, item: ItemId) -> &'w str {
        &self.world().items[item].name
    }

    /// `the Lamp`, or `one Coin` where there are copies.
    fn one(&self, id: ItemId) -> String {
        let item = &self.world().items[id];
        if item.copies == 1 { the(&item.name) } else { item.one() }
    }

    /// `the Lamp and Coin x2`.
    fn some_of(&self, items: impl Iterator<Item = ItemId>) -> String {
        let counted = |(item, count)| if count == 1 { self.one(item) } else { self.world().items[item].counted(count) };
        join_some(self.world().tally(items).into_iter().map(counted))
    }

    /// How the game is won, where a villain decides it, and how to play.
    pub fn instructions(&mut self) {
        let world = self.world();
        if let Some(villain) = &world.villain {
            let needs = &self.progress.game.needs;
            let (wanted, them) = match needs.len() {
                1 => (self.one(needs[0]), "it"),
                all if all == world.items.len() && all > 2 => (format!("all {all} items"), "them"),
                _ => (self.some_of(needs.iter().copied()), "them"),
            };
            let name = self.progress.fill(&villain.name);
            self.reply.say(match villain.win {
                _ if needs.is_empty() => format!("Find {name} to win."),
                WinRule::Confront => {
                    format!("Collect {wanted}, then face {name}. Arrive without {them} and you lose.")
                }
                WinRule::Collect => format!("Collect {wanted} to win. Meet {name} first and you lose."),
            });
        }
        let how = if self.menu {
            "Type the number of a choice and press Enter. Type \"help\" for more.".into()
        } else {
            let way = self.example_direction();
            format!(
                "Move with \"go {way}\" (or just \"{}\"), and pick things up with \"get\" and their name. \
                 Type \"help\" for more, or \"quit\" to stop.",
                way.short_name()
            )
        };
        self.reply.add(Tone::Aside, how).gap();
    }

    fn example_direction(&self) -> Direction {
        self.world().directions_in_play().first().copied().unwrap_or(Direction::North)
    }

    pub fn help(&mut self) {
        let (world, way) = (self.world(), self.example_direction());
        let short = if way.is_named() { String::new() } else { format!(", {}", way.short_name()) };
        let moving = format!("go {way}, {way}{short}");
        let commands = [
            (self.menu, "1, 2, 3 ...", "choose from the menu"),
            (true, moving.as_str(), "move; the other directions work the same way"),
            (true, "get NAME, get all", "pick up an item; also take, pick up"),
            (world.limits.can_drop(), "drop NAME", "put an item down"),
            (!world.scripts.is_empty(), "an action's name", "do it, where it is offered"),
            (true, "look, l", "describe the room again; look at NAME for an item"),
            (true, "inventory, i", "list what you carry"),
            (true, "map, m", "draw the rooms you have seen"),
            (true, "hint, h", "get the next step towards a win"),
            (true, "undo, z", "take back a turn"),
            (self.can_save, "save, load", "save or continue a game; you can add a file name"),
            (true, "quit, q", "stop playing"),
        ];
        for (_, command, meaning) in commands.into_iter().filter(|&(applies, ..)| applies) {
            self.reply.add(Tone::Drawing, format!("  {command:19} {meaning}"));
        }
        let unless = if world.has_even_turns() { "" } else { ", unless the action says otherwise" };
        let turns = format!("Moving, getting, dropping and doing an action each take a turn{unless}.");
        self.reply.gap().add(Tone::Aside, format!("{turns} Other commands do not."));
    }

    pub fn event(&mut self, event: Event<'_>) {
        let item = |item| self.one(item);
        let has_copies = |item: ItemId| self.world().items[item].copies > 1;
        let detail = |item: ItemId| {
            let description = self.progress.described(&self.world().items[item].description);
            description.map(|text| format!(" {text}")).unwrap_or_default()
        };
        let text = match event {
            Event::Entered(room) => return self.heading(room),
            Event::MetVillain => return self.villain(),
            Event::Described(view) => return view.into_iter().flatten().for_each(|it| self.event(Event::Said(it))),
            Event::Changed(..) => return,
            Event::CounterChanged { counter, .. } if self.world().counters[counter].is_hidden => return,
            Event::Said(text) => self.progress.fill(text),
            Event::Took(id) => format!("You pick up {}.{}", item(id), detail(id)),
            Event::Dropped(id) => format!("You drop {}.", item(id)),
            Event::Received(id) if has_copies(id) => format!("You get {}.{}", item(id), detail(id)),
            Event::Surrendered(id) if has_copies(id) => format!("You give up {}.", item(id)),
            Event::Received(id) => format!("You now have {}.{}", item(id), detail(id)),
            Event::Overflowed(id) => format!("Your bag has no room for {}, so you leave it on the floor.", item(id)),
            Event::Surrendered(id) => format!("You no longer have {}.", item(id)),
            Event::Appeared(id) => format!("You notice {}.", item(id)),
            Event::CounterChanged { counter, from, to } => {
                self.reply
                    .add(Tone::Aside, format!("({} {:+}, now {to})", self.world().counters[counter].name, to - from));
                return;
            }
        };
        self.reply.say(text);
    }

    pub fn heading(&mut self, room: RoomId) {
        let name = &self.world().rooms[room].name;
        self.reply.gap().add(Tone::Heading, name);
    }

    fn villain(&mut self) {
        let Some(villain) = &self.world().villain else { return };
        let is_missing = |&item: &ItemId| self.progress.held(item) <= self.world().items[item].copy;
        let missing = self.some_of(self.progress.game.needs.iter().copied().filter(is_missing));
        let name = self.progress.fill(&villain.name);
        self.reply.gap().say(if missing.is_empty() {
            format!("You face {name} with everything you need, and you win the fight.")
        } else {
            format!("You face {name} without {missing}, and you lose the fight.")
        });
    }

    pub fn refusal(&mut self, command: Command, refusal: Refusal) {
        let world = self.world();
        let text = match (refusal, command) {
            (Refusal::GameOver, _) => GAME_OVER.into(),
            (Refusal::NoExit, Command::Go(direction)) => format!("You cannot go {direction} from here."),
            (Refusal::Blocked, Command::Go(direction)) => {
                let blocked = world.rooms[self.progress.room()].exit(direction).and_then(|exit| exit.blocked.as_ref());
                blocked.map_or_else(|| format!("The way {direction} is blocked."), |text| self.progress.fill(text))
            }
            (Refusal::NotHere, Command::Get(item)) if world.items[item].copies > 1 => {
                format!("You see no {} here.", self.name(item))
            }
            (Refusal::NotHere, Command::Get(item)) if self.progress.holds(item) => {
                format!("You already have {}.", the(self.name(item)))
            }
            (Refusal::NotHere, Command::Get(item)) => format!("You do not see {} here.", the(self.name(item))),
            (Refusal::BagFull, Command::Get(item)) => format!(
                "Your bag has no room for {} (weight {}).{}",
                the(self.name(item)),
                world.items[item].weight,
                if world.limits.can_drop() && self.progress.bag().len() > 0 { " Drop something first." } else { "" }
            ),
            (Refusal::NotCarried, Command::Drop(item)) => format!("You are not carrying {}.", the(self.name(item))),
            (Refusal::NoTime, _) => {
                let turns = count(self.progress.game.turns_of(command) as usize, "turn");
                format!("That takes {turns}, and you do not have so many left.")
            }
            (Refusal::CannotDrop, _) => NotUnderstood::NoDropping.to_string(),
            _ => NotUnderstood::NotNow.to_string(),
        };
        self.reply.refuse(text);
    }

    /// The commands that would do something, for a player who has no menu to show them.
    pub fn possibilities(&mut self) {
        if !self.menu {
            let choices: Vec<_> = self.progress.choices().into_iter().map(|it| self.progress.game.spell(it)).collect();
            let free = FREE_COMMANDS.into_iter().filter(|it| self.can_save || !["save", "load"].contains(it));
            let listed = [list(choices.iter().map(String::as_str)), join(free, "or")];
            let listed: Vec<_> = listed.into_iter().filter(|part| !part.is_empty()).collect();
            self.reply.add(Tone::Aside, format!("You can: {}.", listed.join(", ")));
        }
    }

    pub fn inventory(&mut self) {
        self.reply.say(if self.progress.bag().len() == 0 { "You are carrying nothing." } else { "You are carrying:" });
        for (item, count) in self.world().tally(self.progress.bag()) {
            self.reply.say(format!("  {}", self.details(item, count)));
        }
    }

    pub fn examine(&mut self, item: ItemId) {
        let plain = self.progress.described(&self.world().items[item].description).is_none();
        self.reply.say(self.details(item, 1) + if plain { ": you notice nothing special." } else { "" });
    }

    fn details(&self, id: ItemId, count: usize) -> String {
        let item = &self.world().items[id];
        let each = if count > 1 { " each" } else { "" };
        let weight = self.world().limits.carry.map(|_| format!(" (weight {}{each})", item.weight));
        let description = self.progress.described(&item.description).map(|text| format!(": {text}"));
        [Some(item.counted(count)), weight, description].into_iter().flatten().collect()
    }

    /// What closes a turn: the ending, or else what is in view and what can be done.
    pub fn situation(&mut self) {
        if self.progress.state.status != Status::Playing {
            return self.ending();
        }
        if self.progress.floor().len() > 0 {
            self.reply
                .add(Tone::Status, format!("You see: {}", self.progress.listed(Place::Room(self.progress.room()))));
        }
        if !self.menu {
            self.exits_and_actions();
        }
        self.belongings();
        self.menu();
    }

    fn exits_and_actions(&mut self) {
        let exits: Vec<_> =
            self.progress.exits().map(|exit| format!("{}{}", exit.direction, self.remark(exit))).collect();
        self.reply
            .add(Tone::Status, format!("Exits: {}", if exits.is_empty() { "none".into() } else { exits.join(", ") }));
        let actions = self.progress.offered().into_iter().map(|action| self.with_duration(Command::Act(action)));
        let actions = actions.collect::<Vec<_>>().join(", ");
        if !actions.is_empty() {
            self.reply.add(Tone::Status, format!("Actions: {actions}"));
        }
    }

    /// A command, and how long it takes if that is not one turn.
    fn with_duration(&self, command: Command) -> String {
        let spelt = self.progress.game.spell(command);
        match self.progress.game.turns_of(command) {
            0 => format!("{spelt} (no turn)"),
            1 => spelt,
            turns => format!("{spelt} ({turns} turns)"),
        }
    }

    /// What the player knows of an exit.
    fn remark(&self, exit: &Exit) -> String {
        let known = self.progress.seen[exit.to].then(|| self.world().rooms[exit.to].name.as_str());
        let remarks: Vec<_> = known.into_iter().chain(self.progress.is_blocked(exit).then_some("blocked")).collect();
        if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join(", ")) }
    }

    fn belongings(&mut self) {
        let (world, Progress { game, state, .. }) = (self.world(), self.progress);
        let bag = self.progress.bag();
        let tally = match world.limits.carry {
            Some(carry) => format!(" (load {} of {carry})", state.load()),
            None if !game.needs.is_empty() && game.needs.len() == world.items.len() => {
                format!(" ({} of {})", bag.len(), game.needs.len())
            }
            None => String::new(),
        };
        let held = if bag.len() == 0 { "empty".into() } else { self.progress.listed(Place::Bag) };
        self.reply.add(Tone::Status, format!("Inventory{tally}: {held}"));

        let turns = world.limits.turns.map(|limit| format!("Turns left: {}", limit - state.turn));
        let counters = world.counters.entries().filter(|(_, counter)| !counter.is_hidden).map(|(id, counter)| {
            let limit = counter.lose_at.map(|limit| format!(" (lose at {limit})")).unwrap_or_default();
            format!("{}: {}{limit}", capitalised(&counter.name), game.counter(state, id))
        });
        let gauges: Vec<_> = turns.into_iter().chain(counters).collect();
        self.reply.add(Tone::Status, gauges.join(" | "));
    }

    /// The numbered choices, in menu play.
    pub fn menu(&mut self) {
        if !self.menu || self.progress.state.status != Status::Playing {
            return;
        }
        self.reply.gap();
        let room = &self.world().rooms[self.progress.room()];
        for (number, choice) in (1..).zip(self.progress.choices()) {
            let exit = if let Command::Go(direction) = choice { room.exit(direction) } else { None };
            let remark = exit.map(|exit| self.remark(exit)).unwrap_or_default();
            self.reply.say(format!("{number:3}. {}{remark}", self.with_duration(choice)));
        }
        let saving = if self.can_save { " save, load," } else { "" };
        self.reply.add(Tone::Aside, format!("  or l look, i inventory, m map, h hint, z undo,{saving} ? help, q quit"));
    }

    fn ending(&mut self) {
        let (world, state) = (self.world(), &self.progress.state);
        let turns = count(state.turn as usize, "turn");
        self.reply.gap();
        let Status::Lost(loss) = state.status else {
            self.reply.add(Tone::Victory, format!("*** You win! *** ({turns})"));
            return;
        };
        match loss {
            Loss::OutOfTurns => self.reply.say("You have run out of turns."),
            Loss::Counter(id) => {
                let value = self.progress.game.counter(state, id);
                self.reply.say(format!("{} has reached {value}.", capitalised(&world.counters[id].name)))
            }
            Loss::Villain | Loss::Scripted | Loss::Cliff => self.reply,
        };
        self.reply.add(Tone::Defeat, format!("*** You lose. Game over. *** ({turns})"));
    }
}
