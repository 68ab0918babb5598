//! `roomwright play`.

mod keyboard;
mod lines;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;

use anstyle::{AnsiColor, Style};

use super::input::{BudgetArgument, DesignArgument};
use super::output::{Exit, Failure, note, print};
use crate::formats;
use crate::game::model::{Design, Setting};
use crate::host::TIPS;
use crate::host::saves::SaveFiles;
use crate::output::play::{self, Awaiting, Options, Reply, ReplyLine, Session, Tone};
use crate::text::{excerpt, printable};
use keyboard::Keyboard;
use lines::Lines;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The number that decides all chance in the game [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Offer numbered choices, as a quest does by default
    #[arg(long, conflicts_with = "typed")]
    menu: bool,
    /// Take typed commands with no menu, as a pitch does by default. In a cavern, wait for Enter after each key
    #[arg(long)]
    typed: bool,
    /// What to print
    #[arg(long, value_enum, default_value_t = PlayFormat::Text)]
    format: PlayFormat,
    #[command(flatten)]
    budget: BudgetArgument,
    #[command(flatten)]
    design: DesignArgument,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum PlayFormat {
    /// The game, for a person to read
    Text,
    /// One object a line: at the start, and after each line of input
    Json,
}

/// A seed that is picked for the player is short enough to type again.
const PICKED_SEEDS: u64 = 1_000_000;

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let loaded = arguments.design.load()?;
    let design = loaded.model();
    if arguments.design.path == Path::new("-") {
        note(
            "note: the design was read from standard input, so commands cannot be read from there too. Play it from a file.\n",
        );
    }
    let on_terminal = arguments.format == PlayFormat::Text && io::stdin().is_terminal() && io::stdout().is_terminal();
    let pick_seed = || if play::has_chance(design) { rand::random_range(0..PICKED_SEEDS) } else { 0 };
    let usual = Options::new(design.kind, arguments.seed.unwrap_or_else(pick_seed), TIPS);
    let single_keys = on_terminal && !arguments.typed && design.world().is_none();
    let options = Options {
        menu: arguments.menu || (usual.menu && !arguments.typed),
        single_keys,
        saves: Some(Arc::new(SaveFiles { stem: formats::stem(&arguments.design.path.to_string_lossy()) })),
        budget: arguments.budget.budget,
        ..usual
    };
    let (session, opening) = Session::start(design, options).ok_or_else(|| cannot_deal(design))?;
    if arguments.format == PlayFormat::Json {
        play_json(session, opening)?;
    } else if on_terminal {
        let mut keyboard = Keyboard::new(single_keys).map_err(|error| input_failure(&error))?;
        let width = console::Term::stdout().size().1.clamp(30, 101) - 1;
        play_text(session, opening, Some(width.into()), |session| keyboard.read(session))?;
    } else {
        let mut lines = Lines::new(io::stdin().lock());
        play_text(session, opening, None, |_| read_and_echo(&mut lines))?;
    }
    Ok(Exit::Passed)
}

fn cannot_deal(design: &Design) -> Failure {
    let counts = match &design.setting {
        Setting::Cavern(it) => format!(" ({} pieces, {} free cells)", it.pieces(), it.free_cells().count()),
        Setting::Rooms(_) => String::new(),
    };
    let fix = "Raise `radius`, or ask for fewer dragons and traps.";
    Failure::Said(Exit::Failed, format!("the cavern is too small for its dragons, traps and exits{counts}. {fix}"))
}

fn input_failure(error: &io::Error) -> Failure {
    Failure::cannot_read(Path::new("the commands"), error)
}

/// Answers every line, even after an ending, so that a program can count on one object for each.
fn play_json(mut session: Session<'_>, mut reply: Reply) -> Result<(), Failure> {
    let mut lines = Lines::new(io::stdin().lock());
    loop {
        let object = serde_json::to_string(&session.snapshot(&reply));
        print(&(object.map_err(|error| Failure::bad_call(error.to_string()))? + "\n"))?;
        if session.awaiting() == Awaiting::Exit {
            return Ok(());
        }
        let Some(line) = lines.read().map_err(|error| input_failure(&error))? else { return Ok(()) };
        reply = session.respond(&line);
    }
}

/// Plays until an ending, `quit`, or `read` has no more. Prose is wrapped to `width`, if there is one.
fn play_text(
    mut session: Session<'_>,
    mut reply: Reply,
    width: Option<usize>,
    mut read: impl FnMut(&Session<'_>) -> Result<Option<String>, Failure>,
) -> Result<(), Failure> {
    // After a loss, a typo must not throw a person out, and the rest of a script is not worth answering.
    let is_person = io::stdin().is_terminal();
    let stays =
        |session: &Session<'_>, line: &str| session.is_second_chance(line) || (is_person && !line.trim().is_empty());
    loop {
        print(&reply.lines().iter().map(|line| styled(line, width)).collect::<String>())?;
        let awaiting = session.awaiting();
        match awaiting {
            Awaiting::Nothing | Awaiting::Exit => return Ok(()),
            Awaiting::SecondChance => print("Type \"undo\" to take back the last turn, or press Enter to leave.\n\n")?,
            Awaiting::Command | Awaiting::Key | Awaiting::Guess => print("\n")?,
        }
        match read(&session)? {
            Some(line) if awaiting != Awaiting::SecondChance || stays(&session, &line) => {
                reply = session.respond(&line);
            }
            _ => return Ok(()),
        }
    }
}

/// Shows each piped command after the prompt, so that the output reads as a transcript.
fn read_and_echo(lines: &mut Lines<io::StdinLock<'_>>) -> Result<Option<String>, Failure> {
    print(keyboard::PROMPT)?;
    let line = lines.read().map_err(|error| input_failure(&error))?;
    if line.is_none() || !io::stdin().is_terminal() {
        print(&format!("{}\n", printable(&excerpt(line.as_deref().unwrap_or_default()))))?;
    }
    Ok(line)
}

fn styled(ReplyLine { tone, text }: &ReplyLine, width: Option<usize>) -> String {
    let style = match tone {
        Tone::Prose | Tone::Drawing => Style::new(),
        Tone::Title => Style::new().bold().underline(),
        Tone::Heading => Style::new().bold(),
        Tone::Status => AnsiColor::Cyan.on_default(),
        Tone::Aside => Style::new().dimmed(),
        Tone::Refusal => AnsiColor::Yellow.on_default(),
        Tone::Victory => AnsiColor::Green.on_default().bold(),
        Tone::Defeat => AnsiColor::Red.on_default().bold(),
    };
    match width.filter(|_| *tone != Tone::Drawing) {
        Some(width) => {
            let wrapping = textwrap::Options::new(width).wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
            format!("{style}{}{style:#}\n", textwrap::fill(text, wrapping))
        }
        None => format!("{style}{text}{style:#}\n"),
    }
}
