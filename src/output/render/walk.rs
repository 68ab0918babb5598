//! The shortest win, played through so that each command can be shown with what it does.

use serde::Serialize;

use crate::game::engine::cavern::{Board, Encounter};
use crate::game::engine::{Command, Event, Game};
use crate::game::model::{Cavern, Design, Direction, Id, ItemId, Setting, World};
use crate::output::layout::Style;
use crate::proof::solve::{self, Answer, Budget, Solved};
use crate::text::{capitalised, count, join, tidy};

#[derive(Serialize)]
pub(super) struct Walk {
    title: String,
    author: Option<String>,
    pub summary: String,
    /// Empty where no win was found.
    pub steps: Vec<WalkthroughTurn>,
    /// The places stood in, from the start on.
    #[serde(skip)]
    pub stops: Vec<RouteStop>,
}

#[derive(Serialize)]
pub(super) struct WalkthroughTurn {
    /// The turn that it ends. Empty for a command that takes none.
    turn: String,
    command: String,
    /// Where the player is afterwards.
    place: String,
    result: String,
}

pub(super) struct RouteStop {
    /// The number of a room or a cell.
    pub place: usize,
    /// The exit that led here.
    pub by: Option<Direction>,
}

impl Walk {
    pub fn find(design: &Design, seed: u64, budget: &mut Budget<'_>) -> Self {
        let mut walk = Self {
            title: design.title.clone(),
            author: design.author.clone(),
            summary: String::new(),
            steps: Vec::new(),
            stops: Vec::new(),
        };
        walk.summary = match &design.setting {
            Setting::Rooms(world) => walk.through_rooms(world, seed, budget),
            Setting::Cavern(cavern) => walk.through_cavern(cavern, seed, &solve::solve(design, seed, budget)),
        };
        walk
    }

    /// Fills in the steps, and gives the summary.
    fn through_rooms(&mut self, world: &World, seed: u64, budget: &mut Budget<'_>) -> String {
        let (game, mut stream) = Game::deal(world, seed);
        let mut state = game.start();
        let this_game = if world.has_chance() { format!("the game with seed {seed}") } else { "this game".into() };
        let solution = match solve::shortest_win(&game, &state, &stream, budget) {
            Solved::Won(solution) => solution,
            Solved::Unwinnable => {
                return format!("No commands win {this_game}. Check the design to learn why.");
            }
            Solved::Unknown { .. } => {
                return format!("The search ran out of budget before it could tell whether {this_game} can be won.");
            }
        };
        self.stops.push(RouteStop { place: world.start.index(), by: None });
        for &command in &solution.commands {
            let mut events = Vec::new();
            game.play(&mut state, command, &mut stream, &mut events).expect("a solution can be played");
            let mut by = if let Command::Go(direction) = command { Some(direction) } else { None };
            for event in &events {
                if let Event::Entered(room) = event {
                    self.stops.push(RouteStop { place: room.index(), by: by.take() });
                }
            }
            let result = events.iter().filter_map(|&event| tell(&game, event)).collect::<Vec<_>>().join(" ");
            self.steps.push(WalkthroughTurn {
                turn: if game.turns_of(command) == 0 { String::new() } else { state.turn.to_string() },
                command: game.spell(command),
                place: world.rooms[state.room()].name.clone(),
                result,
            });
        }
        self.end_in_victory();
        let moves = solution.commands.iter().filter(|command| matches!(command, Command::Go(_))).count();
        let drawn = world.randoms.entries().map(|(id, it)| format!("{} is {}", it.name, it.values[game.draw[id]]));
        format!(
            "Starting in {}, {this_game} is won in {} ({}). {}{}",
            world.rooms[world.start].name,
            count(solution.turns as usize, "turn"),
            count(moves, "move"),
            if solution.optimal {
                "No win is shorter.".into()
            } else if 2 * solution.lower_bound < solution.turns {
                "There may be a shorter win.".into()
            } else {
                format!("No win takes fewer than {} turns.", solution.lower_bound)
            },
            if world.randoms.is_empty() { String::new() } else { format!(" In it, {}.", join(drawn, "and")) },
        )
    }

    fn through_cavern(&mut self, cavern: &Cavern, seed: u64, solved: &solve::Walkthrough) -> String {
        let Some((board, mut stream)) = Board::deal(cavern, seed).filter(|_| solved.winnable == Answer::Yes) else {
            return "The pieces do not fit on the board, so the game cannot start.".into();
        };
        let cells: Vec<_> = cavern.cells().collect();
        let stop = |cell| RouteStop { place: cells.partition_point(|&other| other < cell), by: None };
        let mut explorer = board.start();
        self.stops.push(stop(explorer.position));
        for command in &solved.commands {
            let result = if let Some(riddle) = explorer.riddle {
                board.guess(&mut explorer, riddle.number);
                format!("The guess is right. You have {} treasure.", explorer.treasure)
            } else {
                let heading = command.chars().next().and_then(|key| cavern.heading(key));
                let encounter = heading.and_then(|heading| board.walk(&mut explorer, heading, &mut stream));
                self.stops.push(stop(explorer.position));
                match encounter {
                    Some(Encounter::Pile) => "A pile of treasure waits for a guess.".into(),
                    Some(Encounter::Dragon { bribe, paid: true }) => format!("You pay a dragon {bribe}."),
                    Some(Encounter::Dragon { bribe, .. }) => format!("A dragon demands {bribe}, and you cannot pay."),
                    Some(Encounter::Trap { lost: 0 }) => "You step in a trap, but you have nothing to lose.".into(),
                    Some(Encounter::Trap { lost }) => format!("A trap takes {lost} treasure."),
                    Some(Encounter::Escape) => format!("You escape with {} points.", explorer.points),
                    _ => String::new(),
                }
            };
            let (turn, place) = ((self.steps.len() + 1).to_string(), explorer.position.to_string());
            self.steps.push(WalkthroughTurn { turn, command: command.clone(), place, result });
        }
        self.end_in_victory();
        let (turns, moves) = (count(self.steps.len(), "turn"), count(solved.moves, "move"));
        format!("Starting at {}, the player escapes the cavern with seed {seed} in {turns} ({moves}).", cavern.start)
    }

    fn end_in_victory(&mut self) {
        if let Some(last) = self.steps.last_mut() {
            last.result = tidy(&format!("{} You win.", last.result));
        }
    }
}

fn tell(game: &Game<'_>, event: Event<'_>) -> Option<String> {
    let world = game.world;
    let name = |item: ItemId| world.items[item].one();
    let subject = |item| if world.items[item].copies > 1 { capitalised(&name(item)) } else { name(item) };
    Some(match event {
        Event::Entered(_) | Event::Described(_) | Event::Changed(..) => return None,
        Event::MetVillain => format!("You face {}.", world.villain.as_ref()?.name),
        Event::Said(text) => tidy(&world.fill(text, &game.draw)),
        Event::Took(item) | Event::Received(item) => format!("{} is in the bag.", subject(item)),
        Event::Dropped(item) | Event::Overflowed(item) | Event::Appeared(item) => {
            format!("{} lies here.", subject(item))
        }
        Event::Surrendered(item) => format!("You give up {}.", name(item)),
        Event::CounterChanged { counter, to, .. } => {
            format!("{} is now {to}.", capitalised(&world.counters[counter].name))
        }
    })
}

/// For each place, the text that numbers the visits to it. The start is visit 1.
pub(super) fn badges(route: &[RouteStop], places: usize) -> Vec<Option<(Style, String)>> {
    const VISITS_SHOWN: usize = 24;
    let mut visits = vec![Vec::new(); places];
    for (number, stop) in (1_usize..).zip(route) {
        match visits[stop.place].len() {
            ..VISITS_SHOWN => visits[stop.place].push(number.to_string()),
            VISITS_SHOWN => visits[stop.place].push("…".to_owned()),
            _ => {}
        }
    }
    visits.iter().map(|numbers| (!numbers.is_empty()).then(|| (Style::Badge, numbers.join(", ")))).collect()
}
