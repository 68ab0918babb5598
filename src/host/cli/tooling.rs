//! `roomwright schema`, `completions` and `man`: what editors and shells need to know.

use clap::CommandFactory;

use super::output::{self, Exit, Failure};
use crate::formats;
use crate::output::report::json;

pub(super) fn schema() -> Result<Exit, Failure> {
    output::print(&json::pretty(&formats::schema())).map(|()| Exit::Passed)
}

pub(super) fn completions(shell: clap_complete::Shell) -> Result<Exit, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut super::Arguments::command(), "roomwright", &mut script);
    output::print(&String::from_utf8_lossy(&script)).map(|()| Exit::Passed)
}

/// One page for the command and all its subcommands.
pub(super) fn man() -> Result<Exit, Failure> {
    let mut command = super::Arguments::command().disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let mut write = || -> std::io::Result<()> {
        let whole = clap_mangen::Man::new(command.clone());
        whole.render_title(&mut page)?;
        whole.render_name_section(&mut page)?;
        whole.render_synopsis_section(&mut page)?;
        whole.render_extra_section(&mut page)?;
        for subcommand in command.get_subcommands() {
            let (part, mut sections) = (clap_mangen::Man::new(subcommand.clone()), Vec::new());
            part.render_description_section(&mut sections)?;
            part.render_synopsis_section(&mut sections)?;
            part.render_options_section(&mut sections)?;
            let heading = format!(".SH {}", subcommand.get_name().to_uppercase());
            page.extend(
                String::from_utf8_lossy(&sections).replace(".SH ", ".SS ").replace(".SS DESCRIPTION", &heading).bytes(),
            );
        }
        Ok(())
    };
    write().map_err(|error| Failure::bad_call(error.to_string()))?;
    output::print(&String::from_utf8_lossy(&page)).map(|()| Exit::Passed)
}
