//! `roomwright render`

use std::path::{Path, PathBuf};

use super::input::{self, BudgetArgument, DesignArgument};
use super::out_folder::OutFolder;
use super::output::{Exit, Failure, print, warn};
use super::running::RunOption;
use crate::formats::Source;
use crate::host::SYSTEM_FONTS;
use crate::host::files;
use crate::limits;
use crate::output::render::{Options, RenderError, Renderer, template_names};
use crate::proof::check::Assignment;
use crate::text::{guess, join, join_some, printable};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The folder to write into [default: out/<the design's file name without its ending>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write only these files. Give a whole name (`map.dot`), or a name without its ending (`map`)
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,
    /// A folder of `.tera` templates that replace the built-in ones of the same names
    #[arg(long, value_name = "DIR")]
    templates: Option<PathBuf>,
    /// Number the winning route on the map
    #[arg(long, conflicts_with = "no_spoilers")]
    route: bool,
    /// Leave out the items, the villain and the solution
    #[arg(long)]
    no_spoilers: bool,
    /// The seed of the game to show, if the board, the goal or the dice depend on chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    budget: BudgetArgument,
    #[command(flatten)]
    design: DesignArgument,
    #[command(flatten)]
    running: RunOption,
}

impl From<RenderError> for Failure {
    fn from(error: RenderError) -> Self {
        Self::bad_call(error.to_string())
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let mut reading = input::read_path(&arguments.design.path, &arguments.design.python)?;
    arguments.running.runner(Assignment::Pitch)?.complete(&mut reading, &arguments.design.path)?;
    let design = input::loaded(reading)?;
    let mut inputs = arguments.design.files();
    let templates = arguments.templates.as_deref().map(|folder| read_templates(folder, &mut inputs));
    let templates = templates.transpose()?.unwrap_or_default();
    let overrides: Vec<String> = templates.iter().map(|(name, _)| name.clone()).collect();
    let (seed, route, spoilers, budget) =
        (arguments.seed, arguments.route, !arguments.no_spoilers, arguments.budget.budget);
    let renderer =
        Renderer::new(design.model(), Options { seed, route, spoilers, budget, templates, more_fonts: SYSTEM_FONTS })?;
    warn_of_unused(&overrides, &renderer.files());
    let names = if arguments.only.is_empty() { renderer.files() } else { renderer.select(&arguments.only)? };
    if !overrides.is_empty() {
        // A trial run, so that a broken template leaves the folder as it was without all files being held in memory.
        names.iter().try_for_each(|name| renderer.file(name).map(drop))?;
    }

    let folder = arguments.out.clone().unwrap_or_else(|| arguments.design.usual_out_folder());
    let out = OutFolder::new(&folder, inputs);
    out.refuse_inputs(&names)?;
    let mut listing = String::new();
    for name in &names {
        out.write_over(name, &renderer.file(name)?, |old| renderer.is_as_made(name, old))?;
        listing.extend([&printable(&folder.join(name).to_string_lossy()), "\n"]);
    }
    warn_of_old_flowcharts(&out, &renderer.files());
    for warning in renderer.warnings() {
        warn(&warning);
    }
    if renderer.is_unwinnable() {
        warn("this game cannot be won, so it is not ready to hand in. `roomwright validate` says why");
    }
    if !spoilers && folder.join("walkthrough.md").exists() {
        warn(&format!("{} still holds spoilers from an earlier render, such as walkthrough.md", folder.display()));
    }
    print(&listing)?;
    Ok(Exit::Passed)
}

fn warn_of_old_flowcharts(out: &OutFolder, files: &[String]) {
    let is_old = |name: &str| name.starts_with("flow-") && !files.iter().any(|file| file == name);
    let mut old = out.left_behind("");
    old.retain(|path| path.file_name().is_some_and(|name| is_old(&name.to_string_lossy())));
    if !old.is_empty() {
        let paths = join_some(old.iter().map(|path| path.display()));
        warn(&format!("some flowcharts are not of this design, so do not hand them in: {paths}"));
    }
}

/// The name and text of each template in a folder. `map.dot` counts as `map.dot.tera` where that is absent.
/// Their paths are added to `inputs`.
fn read_templates(folder: &Path, inputs: &mut Vec<PathBuf>) -> Result<Vec<(String, String)>, Failure> {
    let mut templates = Vec::new();
    for entry in std::fs::read_dir(folder).map_err(|error| Failure::cannot_read(folder, &error))? {
        let path = entry.map_err(|error| Failure::cannot_read(folder, &error))?.path();
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let name = format!("{}.tera", file.trim_end_matches(".tera"));
        let stands_in = template_names().any(|built_in| built_in == name) && !folder.join(&name).exists();
        if file.starts_with('.') || !path.is_file() || (file != name && !stands_in) {
            continue;
        }
        let bytes = files::read(&path, limits::DESIGN_BYTES).map_err(|error| Failure::cannot_read(&path, &error))?;
        let source = Source::decode(&name, &bytes)
            .map_err(|fault| Failure::bad_call(format!("{} is not a template: {}", path.display(), fault.message)))?;
        templates.push((name, source.text.replace("\r\n", "\n").replace('\r', "\n")));
        inputs.push(path);
    }
    if templates.is_empty() {
        let names = join(template_names(), "and");
        return Err(Failure::bad_call(format!("{} holds no templates. Their names are {names}", folder.display())));
    }
    templates.sort();
    Ok(templates)
}

/// A name that begins with `_` is for other templates to include.
fn warn_of_unused(overrides: &[String], files: &[String]) {
    let is_used = |name: &str| {
        name.starts_with('_')
            || template_names().any(|built_in| built_in == name)
            || files.iter().any(|file| Some(file.as_str()) == name.strip_suffix(".tera"))
    };
    for name in overrides.iter().filter(|name| !is_used(name)) {
        let hint = guess(name, template_names()).map(|guess| format!(". Did you mean `{}`?", guess.name));
        warn(&format!("no file of this design is made from the template `{name}`{}", hint.unwrap_or_default()));
    }
}
