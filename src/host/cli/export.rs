//! `roomwright export`

use std::path::{Path, PathBuf};

use super::input::DesignArgument;
use super::output::{Exit, Failure, print, write_file};
use crate::host::files;
use crate::output::export::{self, ExportError, MARK, Target};
use crate::text::printable;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The language to write
    #[arg(long, value_name = "LANGUAGE", ignore_case = true)]
    lang: Target,
    /// The folder to write into [default: out/<the design's file stem>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace files of the same names even if they were not written by `export`
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    design: DesignArgument,
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let (design, _) = arguments.design.load()?;
    let sources = export::export(&design, arguments.lang).map_err(|error| match error {
        ExportError::WrongTarget(reason) => Failure::bad_call(reason),
        ExportError::Unfit(reason) => Failure::Said(Exit::Failed, reason),
        ExportError::Template(error) => Failure::bad_call(format!("a built-in template failed: {error}")),
    })?;
    let folder = arguments.out.clone().unwrap_or_else(|| arguments.design.usual_out_folder());
    let paths: Vec<PathBuf> = sources.iter().map(|source| folder.join(source.name)).collect();
    if let Some(path) = paths.iter().find(|path| !arguments.force && is_someones_work(path)) {
        return Err(Failure::bad_call(format!(
            "{} exists and was not written by `export`. Choose another folder with `--out`, or replace it with `--force`",
            path.display()
        )));
    }
    for (path, source) in paths.iter().zip(&sources) {
        write_file(path, source.text.as_bytes())?;
    }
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
