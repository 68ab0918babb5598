//! `roomwright export`

use std::path::{Path, PathBuf};

use super::input::DesignArgument;
use super::out_folder::OutFolder;
use super::output::{Exit, Failure, print};
use crate::host::files;
use crate::output::export::{self, ExportError, Language, MARK};
use crate::text::printable;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The language to write
    #[arg(long, value_name = "LANGUAGE", ignore_case = true)]
    lang: LanguageArgument,
    /// The folder to write into [default: out/<the design's file name without its ending>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Go on even where a file of the same name was not written by `export`. That file is kept under another name
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    design: DesignArgument,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LanguageArgument {
    /// game.py, for a plain pitch
    #[value(alias = "py")]
    Python,
    /// C++17 sources, for any design with rooms
    #[value(alias = "c++")]
    Cpp,
    /// Cavern.java, for a cavern
    Java,
}

impl From<ExportError> for Failure {
    fn from(error: ExportError) -> Self {
        let instead = match error {
            ExportError::NotACavern { is_plain: true } => "`--lang python` or `--lang cpp`",
            ExportError::NotPlain(_) | ExportError::NotACavern { .. } => "`--lang cpp`",
            ExportError::NoRooms => "`--lang java`",
            ExportError::Crowded { .. } | ExportError::WideKey(_) => {
                return Self::Said(Exit::Failed, error.to_string());
            }
            ExportError::Template(_) => return Self::bad_call(error.to_string()),
        };
        Self::bad_call(format!("{error}. Use {instead}"))
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let language = match arguments.lang {
        LanguageArgument::Python => Language::Python,
        LanguageArgument::Cpp => Language::Cpp,
        LanguageArgument::Java => Language::Java,
    };
    let sources = export::export(arguments.design.load()?.model(), language)?;
    let folder = arguments.out.clone().unwrap_or_else(|| arguments.design.usual_out_folder());
    let paths: Vec<PathBuf> = sources.iter().map(|source| folder.join(source.name)).collect();
    let out = OutFolder::new(&folder, arguments.design.files());
    out.refuse_inputs(sources.iter().map(|source| source.name))?;
    if let Some(path) = paths.iter().find(|path| !arguments.force && is_someones_work(path)) {
        return Err(Failure::bad_call(format!(
            "{} exists and was not written by `export`. Choose another folder with `--out`, or replace it with `--force`",
            path.display()
        )));
    }
    sources.iter().try_for_each(|source| out.write(source.name, source.text.as_bytes()))?;
    let listing: String =
        paths.iter().flat_map(|path| [printable(&path.to_string_lossy()).into_owned(), "\n".into()]).collect();
    print(&listing)?;
    Ok(Exit::Passed)
}

fn is_someones_work(path: &Path) -> bool {
    const OPENING_COMMENT_BYTES: usize = 1_000;
    path.is_file()
        && files::read(path, OPENING_COMMENT_BYTES)
            .is_ok_and(|opening| !opening.is_empty() && !String::from_utf8_lossy(&opening).contains(MARK))
}
