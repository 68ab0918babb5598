//! Input from a person at a terminal: edited lines, or single keys in a cavern.

use std::collections::VecDeque;
use std::io;

use console::{Key, Term};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use super::input_failure;
use crate::host::cli::output::{Failure, print};
use crate::output::play::{Awaiting, Session};
use crate::text::{name_key, printable};

pub(super) const PROMPT: &str = "> ";

pub(super) struct Keyboard {
    /// `None` where single keys are read.
    editor: Option<Editor<Commands, DefaultHistory>>,
    /// The rest of several lines that were pasted at once.
    pasted: VecDeque<String>,
}

impl Keyboard {
    pub fn new(single_keys: bool) -> io::Result<Self> {
        #[cfg(unix)]
        restore_terminal_on_signal()?;
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
        let editor = (!single_keys).then(|| Editor::with_config(config)).transpose().map_err(io::Error::other)?;
        Ok(Self { editor, pasted: VecDeque::new() })
    }

    /// The next command. `None` for Ctrl-C or Ctrl-D.
    pub fn read(&mut self, session: &Session<'_>) -> Result<Option<String>, Failure> {
        if let Some(line) = self.pasted.pop_front() {
            print(&format!("{PROMPT}{}\n", printable(&line)))?;
            return Ok(Some(line));
        }
        let Some(editor) = &mut self.editor else {
            return if session.awaiting() == Awaiting::Guess { read_guess() } else { read_move() };
        };
        editor.set_helper(Some(Commands(session.completions())));
        match editor.readline(PROMPT) {
            Ok(text) => {
                self.pasted = text.lines().map(str::to_owned).collect();
                Ok(Some(self.pasted.pop_front().unwrap_or_default()))
            }
            Err(ReadlineError::Interrupted | ReadlineError::Eof) => Ok(None),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Some(char::REPLACEMENT_CHARACTER.into()))
            }
            Err(error) => Err(input_failure(&io::Error::other(error))),
        }
    }
}

/// `None` for Ctrl-C or Ctrl-D. The terminal is in raw mode only while this waits.
fn read_key() -> Result<Option<Key>, Failure> {
    match Term::stdout().read_key_raw() {
        Ok(Key::CtrlC | Key::Char('\x04')) => Ok(None),
        Ok(key) => Ok(Some(key)),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
        Err(error) => Err(input_failure(&error)),
    }
}

fn read_move() -> Result<Option<String>, Failure> {
    while let Some(key) = read_key()? {
        return Ok(Some(match key {
            Key::ArrowUp => "up".into(),
            Key::ArrowDown => "down".into(),
            Key::ArrowRight => "right".into(),
            Key::ArrowLeft => "left".into(),
            Key::Char(key) => key.into(),
            _ => continue,
        }));
    }
    Ok(None)
}

/// Reads up to Enter by single keys too, since a line editor would swallow the moves typed ahead.
fn read_guess() -> Result<Option<String>, Failure> {
    let mut typed = String::new();
    print(PROMPT)?;
    loop {
        match read_key()? {
            None => return print("\n").map(|()| None),
            Some(Key::Enter) => return print("\n").map(|()| Some(typed)),
            Some(Key::Backspace) if typed.pop().is_some() => print("\x08 \x08")?,
            Some(Key::Char(key)) if key.is_ascii_graphic() => {
                typed.push(key);
                print(&key.to_string())?;
            }
            Some(_) => {}
        }
    }
}

/// Ctrl-C arrives as a key, but a signal from elsewhere would end the process with the terminal still in raw mode.
#[cfg(unix)]
fn restore_terminal_on_signal() -> io::Result<()> {
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

    use crate::host::interrupt;

    let original = tcgetattr(io::stdin())?;
    let hold = interrupt::hold();
    std::thread::Builder::new().spawn(move || {
        while !interrupt::is_requested() {
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
        // A terminal that has gone needs no restoring.
        let _ = tcsetattr(io::stdin(), OptionalActions::Now, &original);
        drop(hold);
    })?;
    Ok(())
}

/// What Tab completes to.
struct Commands(Vec<String>);

impl Completer for Commands {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = &line[..cursor];
        let start = name_key(typed) + if typed.ends_with(' ') && !typed.trim().is_empty() { " " } else { "" };
        let matching = self.0.iter().filter(|command| name_key(command).starts_with(&start));
        Ok((0, matching.map(|command| printable(command).into_owned()).collect()))
    }
}

impl rustyline::hint::Hinter for Commands {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Commands {}
impl rustyline::validate::Validator for Commands {}
impl rustyline::Helper for Commands {}
