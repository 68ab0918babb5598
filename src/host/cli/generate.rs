//! `roomwright generate`

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use rayon::prelude::*;

use super::input::show_faults;
use super::out_folder::OutFolder;
use super::output::{Exit, Failure, note, print};
use crate::diagnostic::Rule;
use crate::formats::Source;
use crate::game::model::Kind;
use crate::host::files;
use crate::limits;
use crate::output::generate::{self, Answers, Difficulty, Options, Rejected, Request, RequestError, Theme};
use crate::text::{count, excerpt, guess, join, printable};

const ANSWER_KEY: &str = "answer-key.md";

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The kind of design
    #[arg(long, default_value = "pitch", ignore_case = true, value_parser = kind_parser())]
    kind: Kind,
    /// The number of rooms [default: 8 for a pitch, 10 for a quest, or as many as the items need]
    #[arg(long, value_name = "N")]
    rooms: Option<usize>,
    /// The number of items [default: two fewer than the rooms for a pitch, up to half of them for a quest]
    #[arg(long, value_name = "N")]
    items: Option<usize>,
    /// The same seed and options give the same design [default: a random one, shown on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long, value_name = "NAME|FILE", help = theme_help())]
    theme: Option<PathBuf>,
    /// How hard the game is: the length of the route, the number of locks in a row, and the limits
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    difficulty: DifficultyArgument,
    /// Leave a quest's hazards and switches to luck
    #[arg(long)]
    dice: bool,
    /// Let the player of a quest drop items [default: only in the smallest and the largest quests]
    #[arg(long)]
    drop: bool,
    /// Add one mistake that breaks this rule, for a "find the bug" exercise
    #[arg(long, value_name = "RULE", value_parser = super::explain::parse_rule)]
    flaw: Option<Rule>,
    /// The number of designs. The seed goes up by one for each design
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// Write the designs and answer-key.md into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace other files of the same names in that folder. One that was edited is kept under another name
    #[arg(long, requires = "out")]
    force: bool,
    /// Print a built-in theme's file, to start your own from
    #[arg(long, value_name = "NAME", exclusive = true)]
    print_theme: Option<String>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum DifficultyArgument {
    /// Many loops, a short route, few locks in a row, and high limits
    Easy,
    /// Some loops, and enough time for a few wrong moves
    #[default]
    Normal,
    /// Few loops, a long route, each key behind the previous door, and low limits
    Hard,
}

impl From<DifficultyArgument> for Difficulty {
    fn from(difficulty: DifficultyArgument) -> Self {
        match difficulty {
            DifficultyArgument::Easy => Self::Easy,
            DifficultyArgument::Normal => Self::Normal,
            DifficultyArgument::Hard => Self::Hard,
        }
    }
}

impl From<RequestError> for Failure {
    fn from(error: RequestError) -> Self {
        Self::bad_call(match error {
            RequestError::Cavern => format!("{error}. Use `new --kind cavern`"),
            RequestError::RoomsAgainstItems { .. } => format!("{error}. Give only one of `--rooms` and `--items`"),
            RequestError::FlawOfOtherKind { kind, .. } => format!("{error}. Add `--kind {}`", kind.name()),
            RequestError::OnlyInQuest(_) => format!("{error}. Add `--kind quest`"),
            _ => error.to_string(),
        })
    }
}

fn kind_parser() -> impl TypedValueParser<Value = Kind> {
    let kinds = Kind::ALL.map(|kind| clap::builder::PossibleValue::new(kind.name()).hide(kind == Kind::Cavern));
    PossibleValuesParser::new(kinds)
        .map(|name| Kind::ALL.into_iter().find(|kind| name.eq_ignore_ascii_case(kind.name())).unwrap_or_default())
}

fn theme_help() -> String {
    format!("A theme file, or one of {} [default: chosen by the seed]", join(Theme::names(), "and"))
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    if let Some(name) = &arguments.print_theme {
        print(Theme::text_of(name).ok_or_else(|| no_such_theme(name, "a built-in theme"))?)?;
        return Ok(Exit::Passed);
    }
    let from_file;
    let theme = match &arguments.theme {
        Some(name) if let Some(built_in) = Theme::named(&name.to_string_lossy()) => Some(built_in),
        Some(path) => {
            from_file = read_theme(path)?;
            Some(&from_file)
        }
        None => None,
    };
    let &Arguments { kind, rooms, items, difficulty, flaw, dice, drop, .. } = arguments;
    let request = Request::new(Options { kind, rooms, items, difficulty: difficulty.into(), theme, flaw, dice, drop })?;
    if arguments.count > 1 && arguments.out.is_none() {
        return Err(Failure::bad_call("several designs need a folder to go in. Add `--out DIR`"));
    }
    if let Some(flaw @ (Rule::TOO_FEW_ROOMS | Rule::TOO_FEW_ITEMS)) = flaw
        && rooms.or(items).is_some()
    {
        note(&format!("note: `{flaw}` sets the size itself, so `--rooms` and `--items` are not used\n"));
    }
    let seed = arguments.seed.unwrap_or_else(|| {
        let seed = rand::random_range(0..1_000_000_000);
        note(&format!("seed: {seed}\n"));
        seed
    });
    match &arguments.out {
        Some(folder) => write_class_set(&request, seed, arguments, folder)?,
        None => print(&generate::generate(&request, seed).map_err(show_rejection)?.source.text)?,
    }
    Ok(Exit::Passed)
}

fn no_such_theme(name: &str, what: &str) -> Failure {
    let advice = guess(name, Theme::names()).map_or_else(
        || format!("The built-in themes are {}", join(Theme::names(), "and")),
        |guess| format!("Did you mean `{}`?", guess.name),
    );
    Failure::bad_call(format!("`{}` is not {what}. {advice}", excerpt(name)))
}

fn read_theme(path: &Path) -> Result<Theme, Failure> {
    let name = path.to_string_lossy();
    let bytes = files::read(path, limits::DESIGN_BYTES).map_err(|error| match error.kind() {
        std::io::ErrorKind::NotFound if path.extension().is_none() => {
            no_such_theme(&name, "a built-in theme or a file")
        }
        _ => Failure::cannot_read(path, &error),
    })?;
    let show = |source: &Source, faults| {
        show_faults(source, faults);
        Failure::Shown(Exit::BadCall)
    };
    let source =
        Source::decode(&name, &bytes).map_err(|fault| show(&Source::new(&name, String::new()), vec![*fault]))?;
    Theme::read(&source).map_err(|faults| show(&source, faults))
}

fn show_rejection(rejected: Rejected) -> Failure {
    let failure = Failure::Said(Exit::Failed, rejected.to_string());
    if let Rejected::UnwantedFault(_, report) = rejected {
        show_faults(&report.source, report.diagnostics);
    }
    failure
}

/// Nothing is written until every design has been made and no other work is in the way.
fn write_class_set(
    request: &Request<'_>,
    first_seed: u64,
    arguments: &Arguments,
    folder: &Path,
) -> Result<(), Failure> {
    let designs = arguments.count as usize;
    let most = limits::CLASS_SET_ROOMS / request.rooms;
    if designs > most {
        return Err(Failure::bad_call(format!(
            "a set has at most {most} designs of {} rooms, not {designs}",
            request.rooms
        )));
    }
    let digits = designs.to_string().len().max(2);
    let make = |index: usize| {
        let seed = first_seed.wrapping_add(index as u64);
        let report = generate::generate(request, seed)?;
        let answers = Answers::new(format!("{}-{:0digits$}.yaml", request.kind.name(), index + 1), seed, &report);
        Ok(((answers.file.clone(), report.source.text), answers))
    };
    let (mut outputs, answers): (Vec<_>, Vec<_>) =
        (0..designs).into_par_iter().map(make).collect::<Result<_, _>>().map_err(show_rejection)?;
    let key = generate::answer_key(&answers)
        .map_err(|error| Failure::bad_call(format!("a built-in template failed: {error}")))?;

    outputs.push((ANSWER_KEY.into(), key));
    let out = OutFolder::new(folder, &arguments.theme);
    out.refuse_inputs(outputs.iter().map(|(name, _)| name))?;
    let in_the_way = |(name, text): &(String, String)| {
        let differs = |path: &PathBuf| files::read(path, text.len()).is_ok_and(|old| old != text.as_bytes());
        Some(folder.join(name)).filter(|path| !arguments.force && path.is_file() && differs(path))
    };
    if let Some(path) = outputs.iter().find_map(in_the_way) {
        return Err(Failure::bad_call(format!(
            "{} exists and holds something else. Choose another folder with `--out`, or replace it with `--force`",
            path.display()
        )));
    }
    outputs.par_iter().try_for_each(|(name, text)| out.write(name, text.as_bytes()))?;
    print(&format!("Wrote {} and {ANSWER_KEY} to {}\n", count(designs, "design"), printable(&folder.to_string_lossy())))
}
