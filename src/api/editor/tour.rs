//! A win or a dead end, played through so that it can be shown on the map one step at a time.

use serde::Serialize;
use serde_json::{Value, json};

use super::input::{SEED, TIPS};
use crate::diagnostic::Witness;
use crate::game::engine::{Chance, Event, Game, State};
use crate::game::model::{Branch, Cavern, Design, Place, Setting, World};
use crate::output::play::{Options, Session, Tone};
use crate::proof::solve::{self, Answer, Budget};
use crate::text::tidy;

#[derive(Serialize)]
pub(super) struct Step {
    /// Empty for the start.
    command: String,
    /// Where the player is afterwards.
    place: String,
    bag: Vec<String>,
    said: String,
}

pub(super) fn shortest_win(design: &Design, budget: u64) -> Value {
    let found = solve::solve(design, SEED, &mut Budget::new(budget));
    let steps = match &design.setting {
        _ if found.winnable != Answer::Yes => None,
        Setting::Rooms(world) => {
            let (game, mut stream) = Game::deal(world, SEED);
            through_rooms(&game, &found.commands, &mut stream)
        }
        Setting::Cavern(cavern) => through_cavern(design, cavern, &found.commands),
    };
    json!({"steps": steps, "optimal": found.optimal})
}

pub(super) fn of_witness(world: &World, witness: &Witness) -> Option<Vec<Step>> {
    let draw = world.randoms.map(|random| {
        let drawn = witness.draw.iter().find(|(name, _)| *name == random.name);
        drawn.and_then(|(_, drawn)| random.values.iter().position(|value| value == drawn)).unwrap_or(0)
    });
    through_rooms(&Game::new(world, draw), witness.commands.as_ref()?, &mut Recorded(witness.rolls.iter()))
}

/// The rolls of a witness.
struct Recorded<'w>(std::slice::Iter<'w, u32>);

impl Chance for Recorded<'_> {
    fn dice(&mut self, count: u32, _: u32) -> u32 {
        self.0.next().copied().unwrap_or(count)
    }

    fn branch(&mut self, _: &[Branch]) -> usize {
        self.0.next().map_or(0, |number| *number as usize - 1)
    }
}

fn through_rooms(game: &Game<'_>, commands: &[String], chance: &mut impl Chance) -> Option<Vec<Step>> {
    let (world, mut state, mut candidates) = (game.world, game.start(), Vec::new());
    let step = |command: &str, state: &State, said: String| Step {
        command: command.into(),
        place: world.rooms[state.room()].name.clone(),
        bag: world.item_names(game.items_at(state, Place::Bag)),
        said,
    };
    let mut steps = vec![step("", &state, String::new())];
    for spelt in commands {
        let mut events = Vec::new();
        game.candidates(&state.slots, &mut candidates);
        // Actions may share a name, and all but one are then refused.
        let mut namesakes = candidates.iter().filter(|&&command| game.spell(command) == *spelt);
        namesakes.find(|&&command| game.play(&mut state, command, chance, &mut events).is_ok())?;
        let said = events.iter().filter_map(|event| match event {
            Event::Said(text) => Some(tidy(&world.fill(text, &game.draw))),
            _ => None,
        });
        steps.push(step(spelt, &state, said.collect::<Vec<_>>().join(" ")));
    }
    Some(steps)
}

fn through_cavern(design: &Design, cavern: &Cavern, commands: &[String]) -> Option<Vec<Step>> {
    let (mut session, _) = Session::start(design, Options::new(design.kind, SEED, TIPS))?;
    let (cells, start): (Vec<_>, _) = (cavern.cells().collect(), cavern.start.to_string());
    let mut steps = vec![Step { command: String::new(), place: start, bag: Vec::new(), said: String::new() }];
    for command in commands {
        let reply = session.respond(command);
        let said = reply.lines().first().filter(|line| line.tone == Tone::Prose).map(|line| line.text.clone());
        let place = cells[session.scene().here].to_string();
        steps.push(Step { command: command.clone(), place, bag: Vec::new(), said: said.unwrap_or_default() });
    }
    Some(steps)
}
